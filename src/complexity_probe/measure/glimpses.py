"""The glimpse meter: what one run of each line costs, at sizes too slow to trace in full.

The call runs untraced. Now and then the alarm clock turns the tracer on for some hundred lines.
"""

from __future__ import annotations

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
# What one item is taken to be: enough of a short loop to warm up on, and no more than a glimpse.
_LEAST_EVENTS, _MOST_EVENTS = 50, 3000
# The longer the tracer was off, the slower its first run of each line, so that item is dropped.
# Whole items follow, since the alarm is always taken just after the slowest line.
_ITEMS_DROPPED, _ITEMS_KEPT = 1.2, 2
# The mean of fewer runs is mostly chance.
_LEAST_RUNS = 8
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
        item = min(max(request.events, _LEAST_EVENTS), _MOST_EVENTS)
        # Bytes are the same in a cold tracer, and far slower to read.
        dropped = 1 if in_bytes else round(_ITEMS_DROPPED * item)
        kept = round(item if in_bytes else _ITEMS_KEPT * item)
        affordable = 0 if in_bytes else request.usual / ((dropped + kept) * _EVENT_SECONDS)
        glimpses = min(max(affordable, _FEWEST_GLIMPSES), _MOST_GLIMPSES)
        self._gap = max(request.usual / glimpses, _LEAST_GAP_SECONDS)
        self._owns_tracemalloc = in_bytes and not tracemalloc.is_tracing()
        self._running = False
        self._borrowed: list[tuple[FrameType, Tracer | None]] = []
        self._kept: dict[tuple[Routine, int], Costs] = defaultdict(list)
        gauge, mark = gauges(in_bytes)
        left, warm = dropped, False

        def counted_mark() -> float:
            nonlocal left, warm
            left -= 1
            if not left:
                self._collect(keep=warm)
                if warm:
                    self._look_away(self._gap)
                left, warm = dropped if warm else kept, not warm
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

    def _collect(self, keep: bool) -> None:
        for routine in self._tracer.routines.values():
            for line, costs in routine.lines.items():
                if keep and line and costs:
                    self._kept[routine, line] += costs
                costs.clear()

    def read(self) -> Reading:
        costs = {
            self._sites.key(routine.code, routine_of(routine.code), line): each
            for (routine, line), each in self._kept.items()
            if len(each) >= _LEAST_RUNS
        }
        seen = {key: float(len(each)) for key, each in costs.items()}
        means = {key: typical(each) for key, each in costs.items()}
        by_line = {"seconds": means, "glimpsed runs": seen}
        return Reading(
            sum(seen.values()),
            by_line={"glimpsed bytes": means} if self._in_bytes else by_line,
            sites=self._sites.describe(seen),
        )
