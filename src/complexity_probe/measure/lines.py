"""The line meter: how often each line runs, and what one run of it costs in time or in bytes.

It uses `sys.settrace`, whose line events scale with one-line loops and comprehensions and agree
across Python versions, which those of `sys.monitoring` do not.
"""

from __future__ import annotations

import sys
import threading
import time
import tracemalloc
from collections import defaultdict
from types import FrameType
from typing import Any, Callable

from ..workload.tracebacks import is_ours, is_users
from .meter import Meter
from .protocol import Reading
from .sites import Sites, extended_variable, leaves_a_loop, routine_of

Tracer = Callable[[FrameType, str, Any], Any]
Costs = list[float]  # of each run of one line

# Bound now, so that a test which mocks the clock does not mock ours.
_now = time.perf_counter

# This many runs of a line estimate its mean to a few percent.
_RUNS_SAMPLED = 200
# The costliest runs are left out: they are preemptions, and resizes that amortise away.
_RUNS_PER_OUTLIER = 16
_RUNS_FOR_AN_OUTLIER = 4


class _Routine:
    """What one thread saw of one code object."""

    def __init__(self, frame: FrameType) -> None:
        self.code = frame.f_code  # held, so that its id stays its own
        self.namespace = frame.f_globals
        self.not_text: set[str] = set()
        self.lines: dict[int, Costs] = defaultdict(list)
        self.callers: dict[int, int] = defaultdict(int)  # by the id of the calling line's costs
        self.tracer: Tracer | None = None

    def note_locals(self, frame: FrameType) -> None:
        """Of the variables that its lines extend, note those that hold no string."""
        names = {extended_variable(self.code.co_filename, line or 0) for line in self.lines}
        if not names.isdisjoint(self.code.co_varnames):
            held = frame.f_locals
            self.not_text = {name for name in names if name and type(held.get(name, "")) is not str}


class _Thread:
    """Traces one thread. A line's cost leaves out the Python functions that it calls."""

    def __init__(self, gauge: Callable[[], float], mark: Callable[[], float]) -> None:
        self.routines: dict[int, _Routine] = {}
        self.depth = 0
        routines = self.routines
        waiting: list[tuple[Costs, float]] = []
        # Takes the cost between a call and its first line, which is no line's.
        unowned: Costs = []
        current, began, depth = unowned, 0.0, 0

        # Closures, since these run for every line and a cell is the cheapest state.
        def line_tracer(routine: _Routine) -> Tracer:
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
                routine = routines[id(frame.f_code)] = _Routine(frame)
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

        self.on_call: Tracer = on_call


def _peak_bytes() -> int:
    return tracemalloc.get_traced_memory()[1]


def _restart_peak() -> int:
    now = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    return now


class LineMeter(Meter):
    """Counts lines in the calling thread and in threads that the call starts.

    With `in_bytes`, a run's cost is the memory that it allocates, and not its time.
    """

    def __init__(self, sites: Sites, in_bytes: bool = False) -> None:
        self._sites, self._in_bytes = sites, in_bytes
        clock = _now
        self._gauges = (_peak_bytes, _restart_peak) if in_bytes else (clock, clock)
        self._threads = [_Thread(*self._gauges)]

    def start(self, frame: FrameType | None = None) -> None:
        # Coverage and debuggers trace too, and get their hooks back.
        self._displaced = sys.gettrace(), getattr(threading, "_trace_hook", None)
        self._block, self._block_tracer = frame, frame and frame.f_trace
        self._owns_tracemalloc = self._in_bytes and not tracemalloc.is_tracing()
        if self._owns_tracemalloc:
            tracemalloc.start()
        threading.settrace(self._on_new_thread)
        if frame:
            frame.f_trace = self._threads[0].on_call(frame, "call", None)
        sys.settrace(self._threads[0].on_call)

    def stop(self) -> None:
        sys.settrace(None)
        threading.settrace(self._displaced[1])
        if self._owns_tracemalloc:
            tracemalloc.stop()
        if self._block:
            self._block.f_trace(self._block, "return", None)  # type: ignore[misc]
            self._block.f_trace = self._block_tracer
        sys.settrace(self._displaced[0])

    def _routines(self) -> list[_Routine]:
        return [each for thread in self._threads for each in list(thread.routines.values())]

    def _on_new_thread(self, frame: FrameType, event: str, arg: Any) -> Any:
        thread = _Thread(*self._gauges)
        self._threads.append(thread)
        sys.settrace(thread.on_call)
        return thread.on_call(frame, event, arg)

    def read(self) -> Reading:
        reading = Reading()
        costs: dict[str, Costs] = {}
        keys: dict[int, str] = {}
        routines = self._routines()
        in_place: dict[str, float] = {}
        for routine in routines:
            name = routine_of(routine.code)
            if routine.tracer:
                self._sites.code_seen[name] = routine.code, routine.namespace
            for line, values in list(routine.lines.items()):
                if line and values:
                    key = keys[id(values)] = self._sites.key(routine.code, name, line)
                    costs[key] = costs[key] + values if key in costs else values
                    extended = extended_variable(routine.code.co_filename, line)
                    if extended in routine.code.co_varnames and extended not in routine.not_text:
                        in_place[key] = 1
        runs = {key: float(len(values)) for key, values in costs.items()}
        reading.value = sum(runs.values())
        reading.sites = self._sites.describe(runs)
        # With several threads, a line's cost includes whatever the others did meanwhile.
        if len(self._threads) == 1:
            kind = "bytes" if self._in_bytes else "seconds"
            reading.by_line[kind] = {key: _typical(each) for key, each in costs.items()}
        if not self._in_bytes:
            reading.by_line.update({"runs": runs, "in-place": in_place})
            reading.extras["depth"] = self._threads[0].depth
            reading.extras["calls"] = sum(sum(each.callers.values()) for each in routines)
            for routine in routines:
                callers = reading.callers.setdefault(routine_of(routine.code), {})
                for caller, calls in list(routine.callers.items()):
                    key = keys.get(caller, "")
                    callers[key] = callers.get(key, 0) + calls
            reading.facts.update(_early_exit(routines))
        return reading


def _typical(costs: Costs) -> float:
    """The mean of an even sample of the runs, without the costliest."""
    # An odd stride does not lock on to every second run.
    sample = sorted(costs[:: len(costs) // _RUNS_SAMPLED | 1])
    outliers = len(sample) // _RUNS_PER_OUTLIER + (len(sample) >= _RUNS_FOR_AN_OUTLIER)
    kept = sample[: len(sample) - outliers]
    return sum(kept) / len(kept)


def _early_exit(routines: list[_Routine]) -> dict[str, str]:
    """A line of the user's by which a loop was left, in a function that was called once."""
    for routine in routines:
        file = routine.code.co_filename
        if is_users(file) and sum(routine.callers.values()) == 1:
            for line, costs in routine.lines.items():
                if len(costs) == 1 and line and leaves_a_loop(file, line):
                    return {"left-early": f"line {line} of {routine.code.co_name}"}
    return {}
