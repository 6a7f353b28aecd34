"""Divide and conquer that leaves its small cases to other code, and so costs n·log(n/cutoff).

Just past the cutoff that climbs like a power, and between doublings it climbs in stairs.
"""

from __future__ import annotations

from itertools import pairwise

from ..samples import Series
from .degree import about_doubling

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
    return past(cutoff_in(counts), {size: counts[size] for size in about_doubling(list(counts))})


def is_just_past_a_cutoff(counts: Series) -> bool:
    return cutoff_in(counts) > 0 and len(by_levels(counts)) < _ENOUGH_LEVELS
