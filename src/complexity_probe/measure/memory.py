"""The memory meter: the most that a call holds at once, beyond what existed before it."""

from __future__ import annotations

import gc
import tracemalloc
from types import FrameType

from .meter import Meter
from .protocol import Reading


class MemoryMeter(Meter):
    """Sees Python objects and numpy buffers, but not `mmap` or a C library's own `malloc`."""

    def __init__(self) -> None:
        self._peak = 0

    def start(self, frame: FrameType | None = None) -> None:
        # Objects from the interpreter's free lists are not traced. A full collection empties
        # those lists, and with everything frozen it has nothing else to do.
        gc.freeze()
        gc.collect()
        gc.unfreeze()
        self._owns_tracemalloc = not tracemalloc.is_tracing()
        tracemalloc.start()
        tracemalloc.reset_peak()
        self._before = tracemalloc.get_traced_memory()[0]

    def stop(self) -> None:
        self._peak = max(self._peak, tracemalloc.get_traced_memory()[1] - self._before)
        if self._owns_tracemalloc:
            tracemalloc.stop()

    def read(self) -> Reading:
        return Reading(self._peak)
