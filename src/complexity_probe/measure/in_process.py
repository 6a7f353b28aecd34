"""Runs workloads in the caller's own thread, where a test's fixtures and mocks live."""

from __future__ import annotations

import asyncio
import math
import queue
import random
import sys
import tempfile
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..workload.inputs import scratch
from ..workload.spec import Description, Workload
from .harness import Harness
from .protocol import CallFailed, Reading, Request, Subject
from .watchdog import Watchdog

T = TypeVar("T")

# An interruption that found the event loop idle would end the loop and not the call, so a call
# that is awaited is cancelled first, and interrupted only this much later.
_CANCEL_SECONDS = 0.1
# A tracer is shown ever larger sizes until one takes this long.
_SHOWN_SECONDS = 0.1


class _Abandoned(BaseException):
    """Ends a plan whose calls are no longer being served."""


class InProcessRunner:
    """A `Runner` that cannot kill: a call is interrupted when it next runs a line of Python.

    A coverage tool's tracer is off during readings, since it slows each line and makes
    `text += x` quadratic. `show_to_tracer` lets it see the code afterwards.
    """

    def __init__(self, workloads: list[Workload], clock: Callable[[], float] | None = None) -> None:
        self._workloads, self._clock = list(workloads), clock
        self._harnesses: dict[Subject, Harness] = {}
        self._requests: queue.SimpleQueue[Request | None] | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._timed: dict[Subject, dict[tuple[int, ...], Request]] = defaultdict(dict)
        self._traced = False

    def __enter__(self) -> InProcessRunner:
        numpy_random = sys.modules.get("numpy.random")
        self._random_states = random.getstate(), numpy_random and numpy_random.get_state()
        self._folder = tempfile.TemporaryDirectory(prefix="probe-", ignore_cleanup_errors=True)
        self._outer_folder, scratch.folder = scratch.folder, self._folder.name
        self._tracer, self._thread_tracer = sys.gettrace(), threading.gettrace()
        self._watchdog = Watchdog()
        return self

    def __exit__(self, *exception: object) -> None:
        self._watchdog.close()
        for harness in self._harnesses.values():
            harness.close()
        self._folder.cleanup()
        scratch.folder = self._outer_folder
        random.setstate(self._random_states[0])
        if self._random_states[1]:
            sys.modules["numpy.random"].set_state(self._random_states[1])

    def add(self, workload: Workload) -> int:
        """Take on one more workload, and give its place."""
        self._workloads.append(workload)
        return len(self._workloads) - 1

    def describe(self, subject: Subject) -> Description:
        return self._harness(subject).binding.description

    def measure(self, request: Request) -> Reading:
        if self._requests is None:
            reading = self._called(request)
        else:
            self._requests.put(request)
            reading = self._replies.get()
            if isinstance(reading, BaseException):
                raise reading
        if request.meter == "time":
            self._timed[request.subject].setdefault(tuple(request.size.values()), request)
        return reading

    def show_to_tracer(self) -> None:
        """Call the function again at the sizes that were timed, under any tracer that is on."""
        if self._tracer is None:
            return
        # A tracer is slow and deep by itself, and a failure under it must change no verdict.
        with self.traced(), suppress(CallFailed):
            for requests in self._timed.values():
                for size in sorted(requests, key=math.prod):
                    if self.measure(requests[size]).spent > _SHOWN_SECONDS:
                        break

    @contextmanager
    def traced(self) -> Iterator[None]:
        """Leave any tracer on, for calls whose readings are not wanted."""
        self._traced = True
        try:
            yield
        finally:
            self._traced = False

    async def serve(self, plan: Callable[[], T]) -> T:
        """Run `plan`, which uses this runner, while its calls are awaited on the running loop."""
        requests = self._requests = queue.SimpleQueue()
        with ThreadPoolExecutor(1) as pool:
            outcome = pool.submit(plan)
            outcome.add_done_callback(lambda _: requests.put(None))
            try:
                while request := requests.get():
                    try:
                        self._replies.put(await self._awaited(request))
                    except CallFailed as failure:
                        self._replies.put(failure)
            except BaseException:
                # The plan is waiting for a reply, or soon will be.
                self._replies.put(_Abandoned())
                raise
        return outcome.result()

    # The tracer is taken off and put back within one frame, so that its own stack stays in step.
    def _called(self, request: Request) -> Reading:
        harness = self._harness(request.subject)
        self._trace_threads(self._traced)
        sys.settrace(self._tracer if self._traced else None)
        try:
            with self._watchdog.limit(request.limit):
                return harness.measure(request)
        finally:
            sys.settrace(self._tracer)
            self._trace_threads(True)

    async def _awaited(self, request: Request) -> Reading:
        harness = self._harness(request.subject)
        self._trace_threads(self._traced)
        sys.settrace(self._tracer if self._traced else None)
        try:
            with self._watchdog.limit(request.limit + _CANCEL_SECONDS):
                if asyncio._get_running_loop() is None:  # Another kind of loop, such as trio's.
                    return await harness.measure_async(request)
                async with asyncio.timeout(request.limit):
                    # A test that never waits would keep the loop from acting on Ctrl-C.
                    await asyncio.sleep(0)
                    return await harness.measure_async(request)
        except TimeoutError:
            raise CallFailed("timeout") from None
        finally:
            sys.settrace(self._tracer)
            self._trace_threads(True)

    def _trace_threads(self, traced: bool) -> None:
        threading.settrace(self._thread_tracer if traced else None)

    def _harness(self, subject: Subject) -> Harness:
        if subject not in self._harnesses:
            self._harnesses[subject] = Harness(
                self._workloads[subject.place], subject.shape, self._clock
            )
        return self._harnesses[subject]
