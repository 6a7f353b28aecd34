"""The readings of two runs at the sizes that both measured, and what their ratio does."""

from __future__ import annotations

import math
from statistics import median
from typing import NamedTuple

from ..result import Point

# How far the ratio must climb to bear out a worse class. Counts repeat exactly, peak bytes nearly.
_CLIMB = {"s": 1.5, "B": 1.1}
_CLIMB_OF_COUNTS = 1.02
# The peak of the same call moves by a few small objects, or by this share.
_PEAK_BYTES, _PEAK_SHARE = 250, 0.02
# A line through fewer has no error estimate.
LEAST_SHARED = 3


class Pair(NamedTuple):
    size: int
    old: float
    new: float


def paired(old: list[Point], new: list[Point], reading: str) -> list[Pair]:
    """The readings at the sizes that both have, the smallest size first."""
    before = {frozenset(point.size.items()): point[reading] for point in old}
    pairs = (
        Pair(
            math.prod(p.size.values()), before.get(frozenset(p.size.items())) or 0, p[reading] or 0
        )
        for p in new
    )
    return sorted(each for each in pairs if each.old > 0 and each.new > 0)


def climbs(pairs: list[Pair], unit: str) -> bool:
    """Whether the ratio at the largest size is above its usual value at the smaller sizes."""
    ratios = [each.new / each.old for each in pairs]
    climb = least_climb(unit)
    return len(ratios) >= LEAST_SHARED and ratios[-1] >= climb * median(ratios[: len(ratios) // 2])


def match(pairs: list[Pair], unit: str) -> bool:
    """Whether counts, or peak bytes, are those of the same code. One size could be chance."""
    share, amount = (_PEAK_SHARE, _PEAK_BYTES) if unit == "B" else (0, 0)
    return len(pairs) > 1 and all(
        math.isclose(each.old, each.new, rel_tol=share, abs_tol=amount) for each in pairs
    )


def least_climb(unit: str) -> float:
    return _CLIMB.get(unit, _CLIMB_OF_COUNTS)
