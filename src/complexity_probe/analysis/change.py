"""Whether one cost, time or memory, grows worse in one result than in another.

Two runs are compared through the ratio of their costs at the sizes that both measured. A faster
machine scales that ratio, and only a change of growth makes it climb with n.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import median
from typing import Literal

from ..growth import big_o
from ..growth_parser import parse_growth, parse_joint
from ..result import Record, Result
from .bounds import check_bound
from .pairs import LEAST_SHARED, climbs, least_climb, match, paired

Direction = Literal["worse", "better", "same", "unknown"]

# Caches and overheads move the exponent of the same code by up to 0.3 between runs and machines.
LARGE_EXPONENT_CHANGE = 0.4
SIGNIFICANCE = 0.01
# Below these, a cost is mostly the cold start of a call, or the interpreter's own small blocks.
_TOO_SMALL = {"s": 20e-6, "B": 4096}
_TIMED_EVIDENCE = ("time", "line time")


@dataclass
class Change(Record):
    """`ratio` is the new cost over the old, at the larger sizes that both runs measured."""

    direction: Direction
    old: str | None
    new: str | None
    ratio: float | None = None
    reason: str = ""


def change_in(kind: str, old: Result, new: Result) -> Change:
    """`kind` is "memory" for peak memory, and "time" for the cost in the results' own meter."""
    before, after = _Cost(old, kind), _Cost(new, kind)
    pairs = paired(old.samples, new.samples, after.reading)
    ratio = median(each.new / each.old for each in pairs[len(pairs) // 2 :]) if pairs else None
    direction, reason = _direction(before, after)
    if direction == "same" and (opposite := _direction(after, before))[0] == "worse":
        direction, reason = "better", _class_change(before, after)
        if before.growth == after.growth:
            reason = opposite[1].replace("rose", "fell")
    return Change(direction, before.growth, after.growth, ratio, reason)


def runs_other_lines(old: Result, new: Result) -> bool:
    """Whether the number or the text of the lines that ran shows that the code has changed."""
    exact = (paired(old.samples, new.samples, reading) for reading in ("steps", "checksum"))
    return any(each.old != each.new for pairs in exact for each in pairs)


class _Cost:
    """The time or the memory of a result, under the same names."""

    def __init__(self, result: Result, kind: str) -> None:
        self.result, self.kind = result, kind
        in_memory = kind == "memory"
        self.growth = result.memory.growth if in_memory else result.growth
        self.plausible = result.memory.plausible if in_memory else result.plausible
        self.trend = result.memory.trend if in_memory else result.trend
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
    # An open class that includes the old one is no news about code that costs what it did.
    if "pass" in statuses or (new.plausible and _same_costs(old, new)):
        return "same", ""
    reasons = (check.reason for check in checks if check.status == "inconclusive")
    return "unknown", next(reasons, "the old run has no class")


def _same_costs(old: _Cost, new: _Cost) -> bool:
    """Whether the exact readings match, and the timings keep in step."""
    samples = old.result.samples, new.result.samples
    costs = paired(*samples, new.reading)
    if new.unit != "s":
        return match(costs, new.unit)
    in_step = len(costs) >= LEAST_SHARED and not climbs(costs, "s")
    counted = match(paired(*samples, "steps"), "lines")
    return in_step and counted and not runs_other_lines(old.result, new.result)


def _class_change(old: _Cost, new: _Cost) -> str:
    return f"{big_o(old.growth)} became {big_o(new.growth)}"


def _weigh_worse_class(old: _Cost, new: _Cost) -> Direction:
    """A run that looks further can find a term that was always there. The costs tell which."""
    samples = old.result.samples, new.result.samples
    costs = paired(*samples, new.reading)
    if new.unit != "s":
        if _same_costs(old, new):
            return "same"
        shown = climbs(costs, new.unit) if len(costs) >= LEAST_SHARED else _outgrows(old, new)
        return "worse" if shown else "unknown"
    evidence, steps = new.result.evidence, paired(*samples, "steps")
    out_of_reach = len(costs) < LEAST_SHARED and _reach(new.result) <= _reach(old.result)
    counted = evidence == "steps" and climbs(steps, "lines")
    # A sort shows in its comparisons at any size, so the old run would have seen it.
    if climbs(costs, "s") or out_of_reach or counted or evidence == "comparisons":
        return "worse"
    if _same_costs(old, new):
        # The same lines run, in the same time. Work inside C may yet differ further up.
        return "unknown" if evidence in _TIMED_EVIDENCE else "same"
    # Other lines run, and a thorough old run looked as far as this one without finding the term.
    looked = old.result.settings.thorough and (steps or evidence not in _TIMED_EVIDENCE)
    return "worse" if looked else "unknown"


def _outgrows(old: _Cost, new: _Cost) -> bool:
    """Whether the last count or peak is above the old run's trend: no machine changes those."""
    if not (old.trend and new.trend):
        return True
    growth = parse_growth(old.trend.growth)
    expected = old.trend.value * growth.at(new.trend.size) / growth.at(old.trend.size)
    return new.trend.value >= expected * least_climb(new.unit)


def _reach(result: Result) -> int:
    return max((math.prod(point.size.values()) for point in result.samples), default=0)


def _exponent_rise(old: _Cost, new: _Cost, name: str) -> float:
    """How much steeper the cost is in the size `name`, or 0 if that is not significant."""
    from ..linear_fit import fit_line

    pairs = paired(old.result.along(name), new.result.along(name), new.reading)
    if len(pairs) < LEAST_SHARED or pairs[-1].new < _TOO_SMALL.get(new.unit, 0):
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
