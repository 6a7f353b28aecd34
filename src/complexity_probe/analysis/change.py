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
# The peak of the same call moves by a few small objects, or by this share.
_PEAK_BYTES, _PEAK_SHARE = 250, 0.02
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


def runs_other_lines(old: Result, new: Result) -> bool:
    """Whether the exact line counts show that the code has changed."""
    return any(each.old != each.new for each in _pairs(old.samples, new.samples, "steps"))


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
        direction, found = _weigh_worse_class(old, new), _class_change(old, new)
        return direction, {
            "worse": found,
            "same": f"{found} only by measuring further: the costs match at the old sizes",
            "unknown": f"{found}, but the sizes that both runs measured do not show whether that "
            "term is new; measure both with larger sizes",
        }[direction]
    rise = max(_exponent_rise(old, new, name) for name in new.result.sizes)
    if rise >= LARGE_EXPONENT_CHANGE and not new.result.doubt:
        return "worse", f"the exponent rose by {rise:.2f}"
    if "pass" in statuses:
        return "same", ""
    reasons = (check.reason for check in checks if check.status == "inconclusive")
    return "unknown", next(reasons, "the old run has no class")


def _class_change(old: _Cost, new: _Cost) -> str:
    return f"{big_o(old.growth)} became {big_o(new.growth)}"


def _weigh_worse_class(old: _Cost, new: _Cost) -> Direction:
    """A run that looks further can find a term that was always there. The costs tell which."""
    samples = old.result.samples, new.result.samples
    costs = _pairs(*samples, new.reading)
    if new.unit != "s":
        if _match(costs, new.unit):
            return "same"
        return "worse" if len(costs) < _LEAST_SHARED or _climbs(costs, new.unit) else "unknown"
    evidence, steps = new.result.evidence, _pairs(*samples, "steps")
    out_of_reach = len(costs) < _LEAST_SHARED and _reach(new.result) <= _reach(old.result)
    counted = evidence == "steps" and _climbs(steps, "lines")
    # A sort shows in its comparisons at any size, so the old run would have seen it.
    if _climbs(costs, "s") or out_of_reach or counted or evidence == "comparisons":
        return "worse"
    if _match(steps, "lines"):
        # The same lines run, in the same time. Work inside C may yet differ further up.
        return "unknown" if evidence in _TIMED_EVIDENCE else "same"
    # Other lines run, and a thorough old run looked as far as this one without finding the term.
    looked = old.result.settings.thorough and (steps or evidence not in _TIMED_EVIDENCE)
    return "worse" if looked else "unknown"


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


def _climbs(pairs: list[_Pair], unit: str) -> bool:
    """Whether the ratio at the largest size is above its usual value at the smaller sizes."""
    ratios = [each.new / each.old for each in pairs]
    climb = _CLIMB.get(unit, _CLIMB_OF_COUNTS)
    return len(ratios) >= _LEAST_SHARED and ratios[-1] >= climb * median(ratios[: len(ratios) // 2])


def _match(pairs: list[_Pair], unit: str) -> bool:
    """Whether counts, or peak bytes, are those of the same code. One size could be chance."""
    share, amount = (_PEAK_SHARE, _PEAK_BYTES) if unit == "B" else (0, 0)
    return len(pairs) > 1 and all(
        math.isclose(each.old, each.new, rel_tol=share, abs_tol=amount) for each in pairs
    )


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
