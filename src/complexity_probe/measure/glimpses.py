"""The glimpse meter: what one run of each line costs, at sizes too slow to trace in full.

The call runs untraced. Now and then the alarm clock turns the tracer on for some hundred lines.
"""

from __future__ import annotations

import math
import signal
import sys
import threading
import tracemalloc
from collections import defaultdict
from time import monotonic
from types import FrameType

from ..workload.tracebacks import is_ours
from .meter import Meter
from .protocol import Reading, Request
from .sites import Sites, routine_of
from .tracer import Costs, Routine, ThreadTracer, Tracer, gauges, typical

# Spread evenly over the call, a dozen give the mean of a rising cost to a tenth. A longer call gets
# more, as long as they take less time than it does.
_FEWEST_GLIMPSES, _MOST_GLIMPSES, _EVENT_SECONDS = 12, 48, 0.8e-6
# A glimpse spans whole items, since the alarm is always taken just after the slowest line. An item
# counts as at least this many events, so that the tracer warms up on a short loop.
_ITEMS, _BYTE_ITEMS, _LEAST_EVENTS = 3.2, 2.1, 50
# The longer the tracer was off, the slower it starts, so this share of a line's runs is dropped.
_COLD_SHARE = 0.3
# The mean of fewer runs is mostly chance.
_LEAST_RUNS = 8
# Unlike their mean, the large copies stop growing as soon as a window is full, and they depend
# little on where the glimpses fell. The very largest may be a resize.
_LARGE_QUANTILE = 0.8
# Taking a signal costs a good part of this.
_LEAST_GAP_SECONDS = 20e-6
_ALARM_NAMES = frozenset(("alarm", "setitimer", "SIGALRM"))


def can_glimpse(sites: Sites) -> bool:
    """Only Unix's main thread has the alarm clock, and the function may need it for itself."""
    return (
        sys.platform != "win32"
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None
        and all(_ALARM_NAMES.isdisjoint(code.co_names) for code, _ in sites.code_seen.values())
    )


class GlimpseMeter(Meter):
    def __init__(self, sites: Sites, request: Request, in_bytes: bool = False) -> None:
        self._sites, self._in_bytes = sites, in_bytes
        # Bytes are the same in a cold tracer, and far slower to read.
        events = round(max(request.events, _LEAST_EVENTS) * (_BYTE_ITEMS if in_bytes else _ITEMS))
        affordable = 0 if in_bytes else request.usual / (events * _EVENT_SECONDS)
        glimpses = min(max(affordable, _FEWEST_GLIMPSES), _MOST_GLIMPSES)
        self._gap = max(request.usual / glimpses, _LEAST_GAP_SECONDS)
        self._owns_tracemalloc = in_bytes and not tracemalloc.is_tracing()
        self._running = False
        self._borrowed: list[tuple[FrameType, Tracer | None]] = []
        self._kept: dict[tuple[Routine, int], Costs] = defaultdict(list)
        gauge, mark = gauges(in_bytes)
        left = events

        def counted_mark() -> float:
            nonlocal left
            left -= 1
            if not left:
                left = events
                self._collect()
                self._look_away(self._gap)
            return mark()

        self._tracer = ThreadTracer(gauge, counted_mark)

    def start(self, frame: FrameType | None = None) -> None:
        # A test's timeout may hold the alarm clock, and gets it back with the time that is left.
        self._alarm, self._began = signal.setitimer(signal.ITIMER_REAL, 0), monotonic()
        self._displaced = signal.signal(signal.SIGALRM, self._look), sys.gettrace()
        signal.siginterrupt(signal.SIGALRM, False)
        self._running = True
        self._look_away(self._gap / 2)

    def stop(self) -> None:
        self._running = False
        self._look_away(0)
        self._collect()
        signal.signal(signal.SIGALRM, self._displaced[0])
        left, interval = self._alarm
        if left:
            left = max(left - (monotonic() - self._began), _LEAST_GAP_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, left, interval)
        sys.settrace(self._displaced[1])

    def _look(self, number: int, frame: FrameType | None) -> None:
        if not self._running:
            return
        while frame and not is_ours(frame.f_code.co_filename):
            self._borrowed.append((frame, frame.f_trace))
            frame.f_trace = self._tracer.on_call(frame, "call", None)
            frame = frame.f_back
        self._tracer.lose_track()
        if self._owns_tracemalloc:
            tracemalloc.start()
        sys.settrace(self._tracer.on_call)

    def _look_away(self, seconds: float) -> None:
        sys.settrace(None)
        # An event loop's frames outlive the call, and coverage may be tracing them.
        while self._borrowed:
            frame, tracer = self._borrowed.pop()
            frame.f_trace = tracer
        if self._owns_tracemalloc:
            tracemalloc.stop()
        signal.setitimer(signal.ITIMER_REAL, seconds if self._running else 0)

    def _collect(self) -> None:
        for routine in self._tracer.routines.values():
            for line, costs in routine.lines.items():
                cold = 0 if self._in_bytes else math.ceil(len(costs) * _COLD_SHARE)
                if line and len(costs) > cold:
                    self._kept[routine, line] += costs[cold:]
                costs.clear()

    def read(self) -> Reading:
        costs = {
            self._sites.key(routine.code, routine_of(routine.code), line): each
            for (routine, line), each in self._kept.items()
            if len(each) >= _LEAST_RUNS
        }
        seen = {key: float(len(each)) for key, each in costs.items()}
        if self._in_bytes:
            by_line = {"glimpsed bytes": {key: _large(each) for key, each in costs.items()}}
        else:
            by_line = {"seconds": {key: typical(each) for key, each in costs.items()}}
            by_line["glimpsed runs"] = seen
        return Reading(sum(seen.values()), by_line=by_line, sites=self._sites.describe(seen))


def _large(costs: Costs) -> float:
    return sorted(costs)[int(len(costs) * _LARGE_QUANTILE)]
