"""Follows one thread line by line, and keeps what each run of a line cost in time or in bytes.

It uses `sys.settrace`, whose line events scale with one-line loops and comprehensions and agree
across Python versions, which those of `sys.monitoring` do not.
"""

from __future__ import annotations

import time
import tracemalloc
from collections import defaultdict, deque
from types import FrameType
from typing import Any, Callable

from ..workload.tracebacks import is_ours, is_users
from .constants import constants_among, known_to
from .sites import extended_variable

Tracer = Callable[[FrameType, str, Any], Any]
Costs = list[float]  # of each run of one line

# Bound now, so that a test which mocks the clock does not mock ours.
_now = time.perf_counter

# This many runs of a line estimate its mean to a few percent.
_RUNS_SAMPLED = 200
# The costliest runs are left out: they are preemptions, and resizes that amortise away.
_RUNS_PER_OUTLIER = 16
_RUNS_FOR_AN_OUTLIER = 4


class Routine:
    """What one thread saw of one code object."""

    def __init__(self, frame: FrameType) -> None:
        self.code = frame.f_code  # held, so that its id stays its own
        self.namespace = frame.f_globals
        self.not_text: set[str] = set()
        self.constants: set[int] = set()
        self.has_deque = False
        self.lines: dict[int, Costs] = defaultdict(list)
        self.callers: dict[int, int] = defaultdict(int)  # by the id of the calling line's costs
        self.tracer: Tracer | None = None

    def note_locals(self, frame: FrameType) -> None:
        """Note its constants and deques, and which variables that it extends hold no string."""
        if is_users(self.code.co_filename):
            known = known_to(frame)
            self.constants = constants_among(known)
            self.has_deque = deque in map(type, (*known, *frame.f_locals.values()))
        names = {extended_variable(self.code.co_filename, line or 0) for line in self.lines}
        if not names.isdisjoint(self.code.co_varnames):
            held = frame.f_locals
            self.not_text = {name for name in names if name and type(held.get(name, "")) is not str}


class ThreadTracer:
    """Traces one thread. A line's cost leaves out the Python functions that it calls."""

    def __init__(self, gauge: Callable[[], float], mark: Callable[[], float]) -> None:
        self.routines: dict[int, Routine] = {}
        self.depth = 0
        routines = self.routines
        waiting: list[tuple[Costs, float]] = []
        # Takes the cost between a call and its first line, which is no line's.
        unowned: Costs = []
        current, began, depth = unowned, 0.0, 0

        # Closures, since these run for every line and a cell is the cheapest state.
        def line_tracer(routine: Routine) -> Tracer:
            lines, returned = routine.lines, False

            # Returning None leaves a frame's tracer in place.
            def on_event(frame: FrameType, event: str, arg: Any) -> None:
                nonlocal current, began, returned
                if event == "line":
                    current.append(gauge() - began)
                    current = lines[frame.f_lineno]
                    began = mark()
                elif event == "return":
                    current.append(gauge() - began)
                    if not returned:
                        # Only now: in 3.13.0, reading a finished coroutine's locals crashes.
                        returned = True
                        routine.note_locals(frame)
                    current, cost = waiting.pop() if waiting else (unowned, 0.0)
                    began = mark() - cost

            return on_event

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal current, began, depth
            cost = gauge() - began
            try:
                routine = routines[id(frame.f_code)]
            except KeyError:
                routine = routines[id(frame.f_code)] = Routine(frame)
                if not is_ours(routine.code.co_filename):
                    routine.tracer = line_tracer(routine)
            if routine.tracer is None:
                began = mark() - cost
                return None
            routine.callers[id(current)] += 1
            waiting.append((current, cost))
            current = unowned
            if len(waiting) > depth:
                self.depth = depth = len(waiting)
            return routine.tracer

        def lose_track() -> None:
            """After a pause in tracing, the lines that were under way have no known cost."""
            nonlocal current
            current = unowned
            waiting.clear()

        self.on_call: Tracer = on_call
        self.lose_track = lose_track


def _peak_bytes() -> int:
    return tracemalloc.get_traced_memory()[1]


def _restart_peak() -> int:
    now = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    return now


def gauges(in_bytes: bool) -> tuple[Callable[[], float], Callable[[], float]]:
    """What is read as a line ends, and as it begins."""
    return (_peak_bytes, _restart_peak) if in_bytes else (_now, _now)


def typical(costs: Costs) -> float:
    """The mean of an even sample of the runs, without the costliest."""
    # An odd stride does not lock on to every second run.
    sample = sorted(costs[:: len(costs) // _RUNS_SAMPLED | 1])
    outliers = len(sample) // _RUNS_PER_OUTLIER + (len(sample) >= _RUNS_FOR_AN_OUTLIER)
    kept = sample[: len(sample) - outliers]
    return sum(kept) / len(kept)
