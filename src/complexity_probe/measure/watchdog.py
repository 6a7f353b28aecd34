"""Interrupts a call that runs past its limit, in the thread that made the call."""

from __future__ import annotations

import asyncio
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from .protocol import CallFailed

# Each look at the clock takes the interpreter's lock from the call being timed, so they are few.
_LEAST_WAIT_SECONDS = 0.25
# An interruption is repeated after this long, in case it was swallowed. Teardown runs meanwhile.
_GRACE_SECONDS = 1.0


class _Overrun(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it through."""


class Watchdog:
    """A signal also ends a sleep or a regular expression, but only Unix's main thread takes one.

    It is that of the CPU timer, since pytest-timeout and users' own code have the alarm clock.
    """

    def __init__(self) -> None:
        self._deadline: float | None = None
        self._thread_id = threading.get_ident()
        self._stranded: asyncio.AbstractEventLoop | None = None
        self._signals = False
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            self._signals = True
            self._displaced = signal.signal(signal.SIGVTALRM, self._on_signal)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        if sys.platform != "win32" and self._signals:
            signal.signal(signal.SIGVTALRM, self._displaced or signal.SIG_DFL)

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Raise CallFailed if the block takes longer than `seconds`."""
        try:
            try:
                self._deadline = monotonic() + seconds
                self._set_cpu_timer(max(seconds, _LEAST_WAIT_SECONDS))
                yield
            finally:
                self._deadline = None
                self._set_cpu_timer(0)
        except _Overrun:
            self._unwind_stranded()
            raise CallFailed("timeout") from None

    def _set_cpu_timer(self, seconds: float) -> None:
        # A regular expression never lets the watching thread run, so the system has to signal.
        if sys.platform != "win32" and self._signals:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _LEAST_WAIT_SECONDS if seconds else 0)

    def _left(self) -> float:
        deadline = self._deadline
        return _LEAST_WAIT_SECONDS if deadline is None else deadline - monotonic()

    def _on_signal(self, *_: object) -> None:
        if self._left() < 0:
            self._deadline = monotonic() + _GRACE_SECONDS
            self._stranded = asyncio._get_running_loop()
            raise _Overrun

    def _watch(self) -> None:
        while not self._closed.wait(max(self._left(), _LEAST_WAIT_SECONDS)):
            if self._left() >= 0:
                continue
            if sys.platform != "win32" and self._signals:
                signal.pthread_kill(self._thread_id, signal.SIGVTALRM)
            else:
                self._deadline = monotonic() + _GRACE_SECONDS
                thread, error = ctypes.c_ulong(self._thread_id), ctypes.py_object(_Overrun)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _unwind_stranded(self) -> None:
        """A loop that was stopped while idle still holds the call, which owes its teardown."""
        loop, self._stranded = self._stranded, None
        if loop is None or loop.is_closed() or loop.is_running():
            return
        for task in asyncio.all_tasks(loop):
            task.cancel()
            with suppress(asyncio.CancelledError, Exception):
                loop.run_until_complete(task)
