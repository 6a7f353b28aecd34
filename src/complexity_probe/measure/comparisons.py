"""The comparison meter: the work of sorts, heaps and bisection, which C hides from line counts.

A log factor is too small for timing to tell from a cache. But the cost of these primitives is
documented, so it is enough to see what each is given: a heap operation or a bisection costs
log2 of the length, and a sort costs log2 of the number of ordered runs for each item.
"""

from __future__ import annotations

import bisect
import builtins
import functools
import heapq
import math
import operator
import sys
from collections import defaultdict
from types import CodeType, FrameType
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
_SORT_METHODS = frozenset(("sort", "argsort"))
_NAMES = _SORT_METHODS | {"sorted", "bisect", "insort", *(each.__name__ for each in _LOG_COST)}


def may_compare(sites: Sites) -> bool:
    """Whether the code that was traced names a primitive. With no code, it may be one itself."""
    primitives = set(map(id, (*_LOG_COST, _SORTED)))
    return not sites.code_seen or any(
        name in _NAMES or id(namespace.get(name)) in primitives
        for code, namespace in sites.code_seen.values()
        for name in code.co_names
    )


class ComparisonMeter(Meter):
    """Counts through stand-ins that pass their arguments on unchanged.

    A method cannot be replaced, so `sort` is watched with a profile hook, in the calling thread.
    """

    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._counts: dict[tuple[CodeType, int], float] = defaultdict(float)
        self._stand_ins = {id(each): self._logarithmic(each) for each in _LOG_COST}
        self._stand_ins[id(_SORTED)] = self._sorted
        self._unsorted: list[list[Any]] = []
        seen = sites.code_seen.values()
        names = {name for code, _ in seen for name in code.co_names}
        self._watches_methods = not names.isdisjoint(_SORT_METHODS)
        namespaces = [*map(vars, (builtins, heapq, bisect)), *(space for _, space in seen)]
        self._replaced = [
            (namespace, name, namespace[name])
            for namespace in {id(each): each for each in namespaces}.values()
            for name in names & namespace.keys()
            if id(namespace[name]) in self._stand_ins
        ]

    def adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if function is list.sort:
            return self._sorted
        if type(function) is functools.partial:
            return functools.partial(self.adapt(function.func), *function.args, **function.keywords)
        return self._stand_ins.get(id(function), function)

    def start(self, frame: FrameType | None = None) -> None:
        for namespace, name, original in self._replaced:
            namespace[name] = self._stand_ins[id(original)]
        self._displaced = sys.getprofile()
        # A profiler written in C cannot be put back, so it is left alone.
        if self._watches_methods and (self._displaced is None or callable(self._displaced)):
            sys.setprofile(self._on_event)

    def stop(self) -> None:
        if sys.getprofile() == self._on_event:
            sys.setprofile(self._displaced)
        for namespace, name, original in self._replaced:
            namespace[name] = original

    def read(self) -> Reading:
        counts: dict[str, float] = defaultdict(float)
        for (code, line), count in self._counts.items():
            direct = is_ours(code.co_filename)
            counts["" if direct else self._sites.key(code, routine_of(code), line)] += count
        by_line = {"comparisons": dict(counts)}
        return Reading(sum(counts.values()), by_line=by_line, sites=self._sites.describe(counts))

    def _on_event(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call" and frame.f_code.co_name == "argsort":
            # From numpy 2.6, this function reaches the array's method without leaving C.
            self._count_array(frame, frame.f_locals.get("a"))
        if event[:2] != "c_" or function.__name__ not in _SORT_METHODS:
            return
        items: Any = getattr(function, "__self__", None)
        if isinstance(items, list) and event == "c_call":
            self._unsorted.append(items[:])
        elif isinstance(items, list) and self._unsorted:
            self._count(frame, _sorting_cost(self._unsorted.pop(), items))
        elif event == "c_call":
            self._count_array(frame, items)

    def _count_array(self, frame: FrameType, items: Any) -> None:
        if getattr(items, "shape", None):
            self._count(frame, items.size * math.log2(items.shape[-1] or 1))

    def _count(self, frame: FrameType, comparisons: float) -> None:
        self._counts[frame.f_code, frame.f_lineno] += comparisons

    def _sorted(self, iterable: Any, /, **options: Any) -> list[Any]:
        before = list(iterable)
        after = _SORTED(before, **options)
        self._count(sys._getframe(1), _sorting_cost(before, after))
        return after

    def _logarithmic(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def stand_in(*arguments: Any, **options: Any) -> Any:
            length = operator.length_hint(arguments[0]) if arguments else 0
            self._count(sys._getframe(1), 1 + math.log2(length or 1))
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
