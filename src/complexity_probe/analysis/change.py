"""Whether one cost, time or memory, grows worse in one result than in another.

Two runs are compared through the ratio of their costs at the sizes that both measured. A faster
machine scales that ratio, and only a change of growth makes it climb with n.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import median
from typing import Literal, NamedTuple

from ..growth import big_o
from ..growth_parser import parse_joint
from ..result import Point, Record, Result
from .bounds import check_bound

Direction = Literal["worse", "better", "same", "unknown"]

# Caches and overheads move the exponent of the same code by up to 0.3 between runs and machines.
LARGE_EXPONENT_CHANGE = 0.4
SIGNIFICANCE = 0.01
# How far the ratio must climb to bear out a worse class. Counts repeat exactly, peak bytes nearly.
_CLIMB = {"s": 1.5, "B": 1.1}
_CLIMB_OF_COUNTS = 1.02
# Below these, a cost is mostly the cold start of a call, or the interpreter's own small blocks.
_TOO_SMALL = {"s": 20e-6, "B": 4096}
_TIMED_EVIDENCE = ("time", "line time")
# The notes of a run that saw a steeper term, and let timing decide that it does not count.
_SET_ASIDE = {"far", "levelled", "traced", "untested"}
# A line through fewer has no error estimate.
_LEAST_SHARED = 3


@dataclass
class Change(Record):
    """`ratio` is the new cost over the old, at the larger sizes that both runs measured."""

    direction: Direction
    old: str | None
    new: str | None
    ratio: float | None = None
    reason: str = ""


class _Pair(NamedTuple):
    size: int
    old: float
    new: float


def change_in(kind: str, old: Result, new: Result) -> Change:
    """`kind` is "memory" for peak memory, and "time" for the cost in the results' own meter."""
    before, after = _Cost(old, kind), _Cost(new, kind)
    pairs = _pairs(old.samples, new.samples, after.reading)
    ratio = median(each.new / each.old for each in pairs[len(pairs) // 2 :]) if pairs else None
    direction, reason = _direction(before, after)
    if direction == "same" and (opposite := _direction(after, before))[0] == "worse":
        direction, reason = "better", _class_change(before, after)
        if before.growth == after.growth:
            reason = opposite[1].replace("rose", "fell")
    return Change(direction, before.growth, after.growth, ratio, reason)


class _Cost:
    """The time or the memory of a result, under the same names."""

    def __init__(self, result: Result, kind: str) -> None:
        self.result, self.kind = result, kind
        in_memory = kind == "memory"
        self.growth = result.memory.growth if in_memory else result.growth
        self.plausible = result.memory.plausible if in_memory else result.plausible
        self.unit = "B" if in_memory else result.unit
        self.reading = "peak_bytes" if in_memory else "value"


def _direction(old: _Cost, new: _Cost) -> tuple[Direction, str]:
    """Worse, same or unknown. The old run's highest plausible class is the new run's bound."""
    checks = [check_bound(new.result, bound, new.kind) for bound in old.plausible]
    statuses = {check.status for check in checks}
    if statuses == {"fail"}:
        if _is_new_term(old, new):
            return "worse", _class_change(old, new)
        return "unknown", (
            f"{_class_change(old, new)}, but the sizes that both runs measured do not show whether "
            "that term is new; measure both with larger sizes"
        )
    rise = max(_exponent_rise(old, new, name) for name in new.result.sizes)
    if rise >= LARGE_EXPONENT_CHANGE and not new.result.doubt:
        return "worse", f"the exponent rose by {rise:.2f}"
    if "pass" in statuses:
        return "same", ""
    reasons = (check.reason for check in checks if check.status == "inconclusive")
    return "unknown", next(reasons, "the old run has no class")


def _class_change(old: _Cost, new: _Cost) -> str:
    return f"{big_o(old.growth)} became {big_o(new.growth)}"


def _is_new_term(old: _Cost, new: _Cost) -> bool:
    """A run that looks further can find a term that was always there. The costs tell which."""
    samples = old.result.samples, new.result.samples
    costs = _pairs(*samples, new.reading)
    evidence = new.result.evidence if new.unit == "s" else "the cost itself"
    if len(costs) < _LEAST_SHARED:
        return evidence not in _TIMED_EVIDENCE or _reach(new.result) <= _reach(old.result)
    if _climb(costs) >= _CLIMB.get(new.unit, _CLIMB_OF_COUNTS):
        return True
    if new.unit != "s" or evidence in _TIMED_EVIDENCE:
        return False
    if evidence == "steps" and len(steps := _pairs(*samples, "steps")) >= _LEAST_SHARED:
        return _climb(steps) >= _CLIMB_OF_COUNTS
    # Exact evidence, which the old run would have seen too.
    return _SET_ASIDE.isdisjoint(note.code for note in old.result.notes)


def _reach(result: Result) -> int:
    return max((math.prod(point.size.values()) for point in result.samples), default=0)


def _pairs(old: list[Point], new: list[Point], reading: str) -> list[_Pair]:
    """The readings at the sizes that both have, the smallest size first."""
    before = {frozenset(point.size.items()): point[reading] for point in old}
    pairs = (
        _Pair(
            math.prod(p.size.values()), before.get(frozenset(p.size.items())) or 0, p[reading] or 0
        )
        for p in new
    )
    return sorted(each for each in pairs if each.old > 0 and each.new > 0)


def _climb(pairs: list[_Pair]) -> float:
    """The ratio at the largest size, over its usual value at the smaller half of the sizes."""
    ratios = [each.new / each.old for each in pairs]
    return ratios[-1] / median(ratios[: len(ratios) // 2])


def _exponent_rise(old: _Cost, new: _Cost, name: str) -> float:
    """How much steeper the cost is in the size `name`, or 0 if that is not significant."""
    from ..linear_fit import fit_line

    pairs = _pairs(old.result.along(name), new.result.along(name), new.reading)
    if len(pairs) < _LEAST_SHARED or pairs[-1].new < _TOO_SMALL.get(new.unit, 0):
        return 0
    sizes = [math.log(each.size) for each in pairs]
    ratio = fit_line(sizes, [math.log(each.new / each.old) for each in pairs])
    if ratio.b1 < LARGE_EXPONENT_CHANGE or ratio.t_test()[1] > SIGNIFICANCE:
        return 0
    # Removing an overhead steepens a curve too, but only up to the exponent of its class.
    names = tuple(old.result.sizes)
    terms = parse_joint(old.growth or "1", names).terms
    own = max(term[names.index(name)] for term in terms)
    exponent = fit_line(sizes, [math.log(each.new) for each in pairs]).b1
    return ratio.b1 if own.exponential else min(ratio.b1, exponent - own.power)
