"""The degree of a noisy cost: a time, or a memory peak with its resizing steps.

Caches and allocators bend such a series, but their effect is a bounded step. A higher degree is
a climb that does not stop. So a series outgrows a class only when its cost per unit of that class
has risen by more than a step explains, and is still rising at the end.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate

from ..growth import CONSTANT, Growth
from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Series
from .curves import POWERS, classify

# The scatter of a best-of-several timing, with room for a gentle cache slope.
TIMING_TOLERANCE = 0.06
# While the data fits the near caches, they change the cost of an item less than this...
_SMALL_STEP, _SMALL_SIZE = 4.0, 8192
# ...and all the way out to main memory, less than this (about 10× for a hash table).
_LARGE_STEP, _LARGE_SIZE = 16.0, 131_072
# Half of the smallest gap between two powers.
_RISING = 0.25
# Nearly the gap between whole powers: steeper than caches sustain.
_RISING_FAST = 0.7
# A rise that is worth a look at larger sizes.
_NOTABLE_RISE = 1.4

# A log factor is looked for where caches do not yet matter, and overhead no longer does.
_LOG_SIZES = (32, 16_384)
# The power of ln n in the cost per unit: 0 without a log factor, 1 with one.
_LOG_POSSIBLE, _LOG_LIKELY = 0.4, 0.6
# A steady climb leaves little of its variance unexplained, where a step or a sawtooth leaves much.
_STEADY = 0.85


class Climb(Enum):
    NO = 0
    PERHAPS = 1  # worth measuring further
    PROBABLY = 2  # and if that cannot be done, it stays plausible
    YES = 3


@dataclass(frozen=True)
class Degree:
    growth: Growth
    plausible: tuple[Growth, ...]
    wants_more: bool


def envelope(series: Series) -> Series:
    """No size costs more than a larger one did. That removes the spikes, except at the end."""
    least = list(accumulate(reversed(series.values()), min))
    return dict(zip(series, reversed(least), strict=True))


def _step_allowed(size: int) -> float:
    along = math.log(size / _SMALL_SIZE) / math.log(_LARGE_SIZE / _SMALL_SIZE)
    return float(_SMALL_STEP * (_LARGE_STEP / _SMALL_STEP) ** min(1, max(0, along)))


def climb(series: Series, base: Growth, blind: float = 0, step: float | None = None) -> Climb:
    """Whether `series` outgrows `base`. An excess below `blind` is no evidence."""
    if len(series) < MIN_POINTS or base.exponential or min(series.values()) <= 0:
        return Climb.NO
    per_unit = {size: value / base.at(size) for size, value in series.items()}
    top = max(series)
    least = min(per_unit.values())
    rise = per_unit[top] / least
    if rise < _NOTABLE_RISE or series[top] - least * base.at(top) < blind:
        return Climb.NO
    middle = _halfway_down(list(series), top, spare=1)
    low = _halfway_down(list(series), middle, spare=0)
    last, before, both = (
        math.log(per_unit[large] / per_unit[small]) / math.log(large / small)
        for small, large in ((middle, top), (low, middle), (low, top))
    )
    step = step or _step_allowed(top)
    # A rise beyond any two steps may come as a staircase.
    if (rise >= step and min(last, before) >= _RISING) or (rise >= step**2 and both >= _RISING):
        return Climb.YES
    if last >= _RISING_FAST and before >= _RISING:
        return Climb.PROBABLY
    return Climb.PERHAPS if last >= _RISING else Climb.NO


def _halfway_down(sizes: list[int], size: int, spare: int) -> int:
    """The largest size that is about half of `size` or less, with `spare` sizes below it."""
    return max([each for each in sizes if each * 1.8 <= size] + [sizes[spare]])


def degree_of(
    series: Series, floor: Growth = CONSTANT, blind: float = 0, step: float | None = None
) -> Degree:
    """The class of `series` without log factors, given that it is at least `floor`."""
    series = envelope(series)
    above_floor = climb(series, floor, blind, step)
    if above_floor is not Climb.YES:
        return _held_at(floor, above_floor)
    higher = {growth: price for growth, price in POWERS.items() if growth.power > floor.power}
    found = classify(series, TIMING_TOLERANCE, higher)
    growth = found.growth
    if growth.exponential:
        return Degree(growth, found.plausible, len(found.plausible) > 1)
    below = Growth(math.ceil(growth.power) - 1)
    above_below = climb(series, below, blind, step) if below > floor else Climb.YES
    if above_below is not Climb.YES:
        return _held_at(below, above_below)
    # What a cache could explain is no rival, and what the series outgrows is none either.
    rivals = tuple(
        each
        for each in found.plausible
        if each == growth or (each > below and not (each > growth and growth.power % 1 == 0))
    )
    still_rising = climb(series, growth, blind, step) is not Climb.NO
    return Degree(growth, rivals, still_rising or len(rivals) > 1 or growth.power % 1 != 0)


def _held_at(growth: Growth, evidence: Climb) -> Degree:
    higher = (Growth(math.floor(growth.power) + 1),) if evidence is Climb.PROBABLY else ()
    return Degree(growth, (growth, *higher), evidence is not Climb.NO)


def log_factor(series: Series, base: Growth) -> Climb:
    """Whether the cost per unit of `base` climbs as steadily as ln n."""
    overhead = min(series.values()) / 2 if base != CONSTANT else 0
    low, high = _LOG_SIZES if base != CONSTANT else (0, math.inf)
    sizes = [size for size in series if low <= size <= high]
    per_unit = [(series[size] - overhead) / base.at(size) for size in sizes]
    # Overhead makes the cost per unit fall at first.
    start = per_unit.index(min(per_unit)) if per_unit else 0
    sizes, per_unit = sizes[start:], per_unit[start:]
    if len(sizes) < 5 or sizes[-1] < 16 * sizes[0] or per_unit[0] <= 0:
        return Climb.NO
    fit = fit_line([math.log(size) for size in sizes], per_unit)
    power = fit.b1 * fit.x_mean / fit.y_mean
    if fit.r_squared < _STEADY or power < (
        _LOG_POSSIBLE if base != CONSTANT else _LOG_POSSIBLE / 2
    ):
        return Climb.NO
    return (
        Climb.YES
        if power >= (_LOG_LIKELY if base != CONSTANT else _LOG_POSSIBLE)
        else Climb.PROBABLY
    )
