"""Runs workloads in the caller's own thread, where a test's fixtures and mocks live."""

from __future__ import annotations

import ctypes
import queue
import random
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..workload.inputs import scratch
from ..workload.spec import Description, Workload
from .harness import Harness
from .protocol import CallFailed, Reading, Request, Subject

T = TypeVar("T")

_monotonic = time.monotonic
# How often the watchdog looks at the clock, and repeats an interruption that was swallowed.
_WATCH_SECONDS = 0.05


class _Overrun(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it through."""


class _Watchdog:
    """Interrupts the thread that made it, once a call passes its deadline.

    A signal also wakes a sleep or a regular expression, but only the main thread can take one.
    """

    def __init__(self) -> None:
        self.deadline: float | None = None
        self._thread_id = threading.get_ident()
        self._signal = getattr(signal, "SIGUSR2", None)
        if threading.current_thread() is not threading.main_thread():
            self._signal = None
        if self._signal:
            self._displaced = signal.signal(self._signal, self._on_signal)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        if self._signal:
            signal.signal(self._signal, self._displaced or signal.SIG_DFL)

    def _overdue(self) -> bool:
        deadline = self.deadline
        return deadline is not None and _monotonic() > deadline

    def _on_signal(self, *_: object) -> None:
        if self._overdue():
            # Leaves the input's teardown time to run.
            self.deadline = _monotonic() + 1
            raise _Overrun

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            if self._overdue() and self._signal:
                signal.pthread_kill(self._thread_id, self._signal)
            elif self._overdue():
                self.deadline = _monotonic() + 1
                thread, error = ctypes.c_ulong(self._thread_id), ctypes.py_object(_Overrun)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


class InProcessRunner:
    """A `Runner` that cannot kill: a call is interrupted when it next runs a line of Python."""

    def __init__(self, workloads: list[Workload], clock: Callable[[], float] | None = None) -> None:
        self._workloads, self._clock = workloads, clock
        self._harnesses: dict[Subject, Harness] = {}
        self._requests: queue.SimpleQueue[Request | None] | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def __enter__(self) -> InProcessRunner:
        numpy_random = sys.modules.get("numpy.random")
        self._random_states = random.getstate(), numpy_random and numpy_random.get_state()
        self._folder = tempfile.TemporaryDirectory(prefix="probe-", ignore_cleanup_errors=True)
        scratch.folder = self._folder.name
        self._watchdog = _Watchdog()
        return self

    def __exit__(self, *exception: object) -> None:
        self._watchdog.close()
        for harness in self._harnesses.values():
            harness.close()
        self._folder.cleanup()
        random.setstate(self._random_states[0])
        if self._random_states[1]:
            sys.modules["numpy.random"].set_state(self._random_states[1])

    def describe(self, subject: Subject) -> Description:
        return self._harness(subject).binding.description

    def measure(self, request: Request) -> Reading:
        if self._requests is None:
            with self._limited(request):
                return self._harness(request.subject).measure(request)
        self._requests.put(request)
        reply = self._replies.get()
        if isinstance(reply, BaseException):
            raise reply
        return reply  # type: ignore[no-any-return]

    async def serve(self, plan: Callable[[], T]) -> T:
        """Run `plan`, which uses this runner, while its calls are awaited on the running loop."""
        from concurrent.futures import ThreadPoolExecutor

        requests = self._requests = queue.SimpleQueue()
        with ThreadPoolExecutor(1) as pool:
            outcome = pool.submit(plan)
            outcome.add_done_callback(lambda _: requests.put(None))
            while True:
                try:
                    if not (request := requests.get()):
                        break
                    with self._limited(request):
                        reply: Any = await self._awaited(request)
                except BaseException as error:
                    reply = error
                self._replies.put(reply)
        return outcome.result()

    async def _awaited(self, request: Request) -> Reading:
        import asyncio

        reading = self._harness(request.subject).measure_async(request)
        if asyncio._get_running_loop() is None:
            return await reading
        # An interruption that found the loop idle would end the loop, and not the call.
        assert self._watchdog.deadline
        self._watchdog.deadline += 2 * _WATCH_SECONDS
        try:
            async with asyncio.timeout(request.limit):
                return await reading
        except TimeoutError:
            raise CallFailed("timeout") from None

    def _harness(self, subject: Subject) -> Harness:
        if subject not in self._harnesses:
            self._harnesses[subject] = Harness(
                self._workloads[subject.place], subject.shape, self._clock
            )
        return self._harnesses[subject]

    @contextmanager
    def _limited(self, request: Request) -> Iterator[None]:
        try:
            try:
                self._watchdog.deadline = _monotonic() + request.limit
                yield
            finally:
                self._watchdog.deadline = None
        except _Overrun:
            raise CallFailed("timeout") from None
