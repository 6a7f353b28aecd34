"""Work that sets in at some size: a loop over windows, or divide and conquer with a cutoff.

Just past that size, n - 500 and n·log(n/64) climb like a power or worse. Between doublings the
second climbs in stairs.
"""

from __future__ import annotations

from itertools import pairwise

from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Series
from .degree import Climb, at_doublings
from .finding import Wants

# No power that is met in practice raises the count for each item this much in one step.
_JUMP = 6
# Nor do caches and page faults together raise its time this much.
_CLIFF = 200
# The first level is a part of one, and the rest tell even steps from growing ones.
_ENOUGH_LEVELS = 5


def cutoff_in(counts: Series) -> int:
    """The size at which a count jumped from next to nothing to a loop over the items, or 0."""
    steps = _steps_per_item(counts)
    return max(
        (size for size, old, new in steps if old < 1 <= new and new >= _JUMP * old), default=0
    )


def cliff_in(time: Series) -> int:
    """The size at which other code must have taken over, or 0."""
    return max((size for size, old, new in _steps_per_item(time) if new > _CLIFF * old), default=0)


def _steps_per_item(series: Series) -> list[tuple[int, float, float]]:
    """Each size, with the cost for each item at the size before it and at itself."""
    return [(high, series[low] / low, series[high] / high) for low, high in pairwise(series)]


def past(cutoff: int, series: Series) -> Series:
    return {size: value for size, value in series.items() if size >= cutoff}


def by_levels(counts: Series) -> Series:
    """The counts past any cutoff that are a doubling apart, and so one level apart."""
    return past(cutoff_in(counts), at_doublings(counts))


def idle_items(counts: Series) -> float:
    """The 500 of a count that goes as n - 500 from a cutoff on, or 0."""
    cutoff = cutoff_in(counts)
    started = past(cutoff, counts)
    if not cutoff or len(started) < MIN_POINTS:
        return 0
    line = fit_line(list(started), list(started.values()))
    idle = -line.b0 / line.b1 if line.b1 > 0 else 0
    return idle if max(counts.keys() - started.keys()) <= round(idle) < cutoff else 0


def to_get_past_a_cutoff(steps: Series) -> Wants:
    cutoff = cutoff_in(steps)
    if not cutoff or len(by_levels(steps)) >= _ENOUGH_LEVELS:
        return {}
    return {"steps": Climb.PROBABLY if len(past(cutoff, steps)) < MIN_POINTS else Climb.PERHAPS}
