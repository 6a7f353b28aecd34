"""The line meter: how often each line runs, and what one run of it costs in time or in bytes."""

from __future__ import annotations

import sys
import threading
import tracemalloc
from types import FrameType
from typing import Any

from ..workload.tracebacks import is_users
from .meter import Meter
from .protocol import Reading
from .sites import Sites, extended_variable, leaves_a_loop, routine_of
from .tracer import Costs, Routine, ThreadTracer, gauges, typical


class LineMeter(Meter):
    """Counts lines in the calling thread and in threads that the call starts.

    With `in_bytes`, a run's cost is the memory that it allocates, and not its time.
    """

    def __init__(self, sites: Sites, in_bytes: bool = False) -> None:
        self._sites, self._in_bytes = sites, in_bytes
        self._gauges = gauges(in_bytes)
        self._threads = [ThreadTracer(*self._gauges)]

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

    def _routines(self) -> list[Routine]:
        return [each for thread in self._threads for each in list(thread.routines.values())]

    def _on_new_thread(self, frame: FrameType, event: str, arg: Any) -> Any:
        thread = ThreadTracer(*self._gauges)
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
            if routine.has_deque:
                self._sites.with_deque.add(name)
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
            reading.by_line[kind] = {key: typical(each) for key, each in costs.items()}
        if not self._in_bytes:
            constants = {str(number): 1.0 for each in routines for number in each.constants}
            reading.by_line.update({"runs": runs, "in-place": in_place, "constants": constants})
            reading.extras["depth"] = self._threads[0].depth
            reading.extras["calls"] = sum(sum(each.callers.values()) for each in routines)
            for routine in routines:
                callers = reading.callers.setdefault(routine_of(routine.code), {})
                for caller, calls in list(routine.callers.items()):
                    key = keys.get(caller, "")
                    callers[key] = callers.get(key, 0) + calls
            reading.facts.update(_early_exit(routines))
        return reading


def _early_exit(routines: list[Routine]) -> dict[str, str]:
    """A line of the user's by which a loop was left, in a function that was called once."""
    for routine in routines:
        file = routine.code.co_filename
        if is_users(file) and sum(routine.callers.values()) == 1:
            for line, costs in routine.lines.items():
                if len(costs) == 1 and line and leaves_a_loop(file, line):
                    return {"left-early": f"line {line} of {routine.code.co_name}"}
    return {}
