"""The time meter: wall time, less any time for which the system ran someone else."""

from __future__ import annotations

import sys
from time import perf_counter, thread_time
from types import FrameType

from .meter import Meter
from .protocol import Reading

if sys.platform == "linux":
    from resource import RUSAGE_THREAD, getrusage

    def _switches() -> tuple[int, int]:
        usage = getrusage(RUSAGE_THREAD)
        return usage.ru_nvcsw, usage.ru_nivcsw

else:

    def _switches() -> tuple[int, int]:
        return 0, 0


class Timer(Meter):
    """Waiting is cost, so the wall clock is the rule. But a call that never waited and was
    pushed off its core took exactly its CPU time, however busy the machine is.
    """

    def __init__(self) -> None:
        self._seconds = 0.0

    def start(self, frame: FrameType | None = None) -> None:
        self._waits, self._preemptions = _switches()
        self._cpu = thread_time()
        self._began = perf_counter()

    def stop(self) -> None:
        seconds = perf_counter() - self._began
        cpu = thread_time() - self._cpu
        waits, preemptions = _switches()
        if waits == self._waits and preemptions > self._preemptions:
            seconds = min(seconds, cpu)
        self._seconds += seconds

    def read(self) -> Reading:
        return Reading(self._seconds)
