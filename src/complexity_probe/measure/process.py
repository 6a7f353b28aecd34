"""Runs workloads in a worker process, which is killed when it overruns its time or memory."""

from __future__ import annotations

import contextlib
import pickle
import queue
import signal
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from ..errors import ProbeError
from ..workload.spec import Description, Workload
from .launch import Child, Environment, launch, startup_log
from .protocol import CallFailed, Reading, Request, Subject
from .worker import PICKLE_PROTOCOL, READY

# Memory fills at a few GB a second, so between looks it overshoots by some tens of MB.
_POLL_SECONDS = 0.02
# Finding its children means reading every process, which would disturb a short call.
_POLLS_PER_CENSUS = 10
# The worker notices an endless iterator by itself, if given a moment.
_GRACE_SECONDS = 0.03
_CLOSED = object()


class WorkerRunner:
    """A `Runner`. After a crash or a kill, the next request starts a new worker."""

    def __init__(
        self,
        workloads: list[Workload],
        environment: Environment,
        max_memory: int,
        load_seconds: float,
    ) -> None:
        self._workloads, self._environment = workloads, environment
        self._max_memory, self._load_seconds = max_memory, load_seconds
        self._folder = tempfile.TemporaryDirectory(prefix="probe-", ignore_cleanup_errors=True)
        self._child: Child | None = None
        self._loading: Subject | None = None
        self._loaded: dict[Subject, Description] = {}

    def __enter__(self) -> WorkerRunner:
        """Start the worker, and let it load the first workload while the caller gets ready."""
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()
        self._folder.cleanup()

    def describe(self, subject: Subject) -> Description:
        if self._child is None:
            self._start()
        while subject not in self._loaded:
            if self._loading is None:
                self._begin_loading(subject)
            loading, self._loading = self._loading, None
            assert loading is not None
            try:
                self._loaded[loading] = self._receive(self._load_seconds, watch_memory=False)
            except CallFailed as failure:
                raise self._load_error(failure) from None
        return self._loaded[subject]

    def measure(self, request: Request) -> Reading:
        self.describe(request.subject)
        self._send(request)
        reading: Reading = self._receive(request.limit + _GRACE_SECONDS)
        return reading

    def _start(self) -> None:
        child = self._child = launch(self._workloads, self._environment, self._folder.name)
        self._loaded.clear()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # A thread, since Windows cannot wait on a pipe with a timeout.
        self._reader = threading.Thread(target=_relay, args=(child, self._replies), daemon=True)
        self._reader.start()
        if child.job:
            self._send(child.job)
        self._begin_loading(Subject())

    def _begin_loading(self, subject: Subject) -> None:
        self._loading = subject
        self._send(subject)

    def _send(self, message: object) -> None:
        assert self._child
        # If the worker has died, the reader reports it.
        with contextlib.suppress(OSError):
            pickle.dump(message, self._child.requests, PICKLE_PROTOCOL)
            self._child.requests.flush()

    def _receive(self, seconds: float, watch_memory: bool = True) -> Any:
        deadline = time.monotonic() + seconds
        try:
            reply = self._wait(deadline, watch_memory)
        except BaseException:
            self._stop(busy=True)
            raise
        if reply is _CLOSED:
            raise CallFailed("crash", _ending(self._stop()))
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _wait(self, deadline: float, watch_memory: bool) -> Any:
        polls = 0
        while True:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=_POLL_SECONDS)
            if time.monotonic() > deadline:
                raise CallFailed("timeout")
            polls += 1
            with_children = not polls % _POLLS_PER_CENSUS
            if watch_memory and self._memory_in_use(with_children) > self._max_memory:
                raise CallFailed("memory")

    def _memory_in_use(self, with_children: bool) -> int:
        import psutil

        assert self._child
        try:
            worker = psutil.Process(self._child.pid)
            # A fork starts out sharing our pages, which cost nothing more.
            inherited = 0 if self._child.job else psutil.Process().memory_info().rss
            family = [worker, *(worker.children(recursive=True) if with_children else ())]
            return int(sum(each.memory_info().rss for each in family) - inherited)
        except psutil.Error:
            return 0

    def _stop(self, busy: bool = False) -> int:
        child, self._child = self._child, None
        if child is None:
            return 0
        if busy:
            _kill_descendants(child.pid)
        child.containment.kill()
        status = child.wait()
        with contextlib.suppress(OSError):
            child.requests.close()
        self._reader.join(_POLL_SECONDS)
        return status

    def _load_error(self, failure: CallFailed) -> ProbeError:
        if failure.reason == "timeout":
            return ProbeError(
                f"Importing the target took more than {self._load_seconds:g} s. Put work that "
                'runs on import under `if __name__ == "__main__":`, or raise --budget.'
            )
        log = Path(startup_log(self._folder.name))
        said = log.read_text(errors="replace").strip() if log.exists() else ""
        python = self._environment.python or "The worker"
        return ProbeError(
            f"{python} {failure.detail} before the target was loaded.\n{said}".strip()
        )


def _relay(child: Child, replies: queue.SimpleQueue[Any]) -> None:
    with child.replies, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        if any(line.endswith(READY) for line in child.replies):
            while True:
                replies.put(pickle.load(child.replies))
    replies.put(_CLOSED)


def _kill_descendants(pid: int) -> None:
    """Reaches those that left the worker's process group."""
    import psutil

    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


def _ending(status: int) -> str:
    if -status in signal.valid_signals() and status:
        return f"was killed by {getattr(signal.Signals(-status), 'name', status)}"
    return f"exited with status {status}"
