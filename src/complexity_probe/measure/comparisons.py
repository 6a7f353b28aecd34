"""The comparison meter: the work of sorts, heaps and bisection, which C hides from line counts.

A log factor is too small for timing to tell from a cache. But the cost of these primitives is
documented, so it is enough to see what each is given: a heap operation or a bisection costs
log2 of the length, and a sort costs log2 of the number of ordered runs for each item.
"""

from __future__ import annotations

import bisect
import builtins
import heapq
import math
import operator
import sys
from types import FrameType
from typing import Any, Callable

from ..workload.tracebacks import is_ours
from .meter import Meter
from .protocol import Reading
from .sites import Sites, routine_of

_SORTED = sorted
_LOG_COST: list[Callable[..., Any]] = [
    *(heapq.heappush, heapq.heappop, heapq.heapreplace, heapq.heappushpop),
    *(bisect.bisect_left, bisect.bisect_right, bisect.insort_left, bisect.insort_right),
]


class ComparisonMeter(Meter):
    """Counts in the calling thread, through stand-ins that pass their arguments on unchanged."""

    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._counts: dict[str, float] = {}
        self._stand_ins = {id(each): self._logarithmic(each) for each in _LOG_COST}
        self._stand_ins[id(_SORTED)] = self._sorted
        self._replaced: list[tuple[dict[str, Any], str, Any]] = []
        self._visited: set[int] = set()
        self._unsorted: list[list[Any]] = []

    def adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if function is list.sort:
            return self._sorted
        return self._stand_ins.get(id(function), function)

    def start(self, frame: FrameType | None = None) -> None:
        for module in (builtins, heapq, bisect):
            self._replace_in(vars(module))
        if frame:
            self._replace_in(frame.f_globals)
        self._displaced = sys.getprofile()
        # A profiler written in C cannot be put back, so it is left alone.
        if self._displaced is None or callable(self._displaced):
            sys.setprofile(self._on_event)

    def stop(self) -> None:
        if sys.getprofile() == self._on_event:
            sys.setprofile(self._displaced)
        for namespace, name, original in self._replaced:
            namespace[name] = original
        self._replaced.clear()
        self._visited.clear()

    def read(self) -> Reading:
        by_line = {"comparisons": self._counts}
        return Reading(sum(self._counts.values()), by_line=by_line, sites=self._sites.take_new())

    def _replace_in(self, namespace: dict[str, Any]) -> None:
        self._visited.add(id(namespace))
        if is_ours(str(namespace.get("__file__", ""))):
            return
        for name, value in list(namespace.items()):
            if id(value) in self._stand_ins:
                self._replaced.append((namespace, name, value))
                namespace[name] = self._stand_ins[id(value)]

    def _on_event(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call":
            if id(frame.f_globals) not in self._visited:
                self._replace_in(frame.f_globals)
        elif event != "return" and getattr(function, "__name__", "") in ("sort", "argsort"):
            items = getattr(function, "__self__", None)
            if isinstance(items, list) and event == "c_call":
                self._unsorted.append(items[:])
            elif isinstance(items, list) and self._unsorted:
                self._count(frame, _sorting_cost(self._unsorted.pop(), items))
            elif event == "c_call" and getattr(items, "shape", None):
                self._count(frame, items.size * math.log2(items.shape[-1] or 1))  # type: ignore[union-attr]

    def _count(self, frame: FrameType, comparisons: float) -> None:
        code = frame.f_code
        direct = is_ours(code.co_filename)
        key = "" if direct else self._sites.key(code, routine_of(code), frame.f_lineno)
        self._counts[key] = self._counts.get(key, 0) + comparisons

    def _sorted(self, iterable: Any, /, **options: Any) -> list[Any]:
        before = list(iterable)
        after = _SORTED(before, **options)
        self._count(sys._getframe(1), _sorting_cost(before, after))
        return after

    def _logarithmic(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def stand_in(*arguments: Any, **options: Any) -> Any:
            length = operator.length_hint(arguments[0]) if arguments else 0
            self._count(sys._getframe(1), math.log2(length + 1))
            return original(*arguments, **options)

        return stand_in


def _sorting_cost(before: list[Any], after: list[Any]) -> float:
    """Timsort's comparisons, from where each item ended up. No key or item is touched."""
    if len(before) < 2 or len(before) != len(after):
        return len(before)
    place = {id(item): index for index, item in enumerate(after)}
    ranks = [place.get(id(item), 0) for item in before]
    ascents = sum(map(operator.lt, ranks, ranks[1:]))
    descents = sum(map(operator.gt, ranks, ranks[1:]))
    return len(before) * (1 + math.log2(1 + min(ascents, descents)))
