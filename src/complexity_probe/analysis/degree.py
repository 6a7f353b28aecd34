"""The degree of a noisy cost: a time, or a memory peak with its resizing steps.

Caches and allocators bend such a series, but their effect is a bounded step. A higher degree is
a climb that does not stop. So a series outgrows a class only when its cost per unit of that class
has risen by more than a step explains, and is still rising at the end.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, pairwise

from ..growth import CONSTANT, EXPONENTIAL, LINEAR, Growth
from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Series
from .curves import POWERS, classify, local_exponent

# The scatter of a best-of-several timing, with room for a gentle cache slope.
TIMING_TOLERANCE = 0.04
# Outside Python loops, about the only fractional power is that of multiplying big integers.
_PRICES = POWERS | {Growth(1.5): 3.5, Growth(1.58): 2.0}
# Inside one, it is a scan of a root of the items.
_LOOP_PRICES = {each: POWERS[each] for each in POWERS if each.power != 1.58} | {Growth(1.5): 3.0}
# While the data fits the near caches, they change the cost of an item less than this...
_SMALL_STEP, CACHED_SIZE = 4.0, 8192
# ...and all the way out to main memory, less than this (about 10× for a hash table).
_LARGE_STEP, _LARGE_SIZE = 16.0, 131_072
# Only cheap items are slowed that much: ten misses to main memory add no more than this.
_MISSES_SECONDS = 1e-6
# No higher term is cheaper than this for each unit: of n, a tenth of the fastest copy of as many
# bytes, and of its root, one processor cycle. At large sizes that is more than caches add.
_LEAST_SCAN_SECONDS, _LEAST_ROOT_SECONDS = 2e-12, 0.25e-9
# Half of the smallest gap between two powers.
_RISING = 0.25
# Nearly that whole gap.
_RISING_AS_A_ROOT = 0.4
# Nearly the gap between whole powers: steeper than caches sustain.
_RISING_FAST = 0.7
# A rise that is worth a look at larger sizes.
_NOTABLE_RISE = 1.4
# More than a busy machine and the near caches do together.
_CLEAR_RISE = 3.0
# Noise makes one doubling of a steady climb about this much steeper than the others.
_UNEVENNESS = 0.5
_ABOUT_DOUBLE = 1.8
# Caches and page faults together come to about two steps. A rise of three may be a staircase.
_STEPS_IN_A_STAIRCASE = 3
# A class that misses the times by this much has met a step, and may be one.
_NO_FIT = 0.3
# An exponential's local exponent passes this and stays there, where a step's falls back.
_EXPLOSIVE, _EXPLOSIVE_STEPS = 3.5, 3

# A log factor is looked for where caches do not yet matter, and overhead no longer does.
_LOG_SIZES = (32, 16_384)
# The power of ln n in the cost per unit: 0 without a log factor, 1 with one.
_LOG_POSSIBLE, _LOG_LIKELY, _LOG_TOO_STEEP = 0.4, 0.7, 2.5
_LOG_POINTS = 5
_TINY_SIZE = 8
# A steady climb leaves little of its variance unexplained, where a step or a sawtooth leaves much.
_STEADY, _VERY_STEADY = 0.85, 0.93


class Climb(IntEnum):
    NO = 0
    PERHAPS = 1  # worth measuring further
    PROBABLY = 2  # and if that cannot be done, it stays plausible
    YES = 3


@dataclass(frozen=True)
class Degree:
    growth: Growth
    plausible: tuple[Growth, ...]
    open: Climb  # how strongly a larger size is called for


def envelope(series: Series) -> Series:
    """No size costs more than a larger one did. That removes the spikes, except at the end."""
    least = list(accumulate(reversed(series.values()), min))
    return dict(zip(series, reversed(least), strict=True))


def _step_allowed(size: int, seconds_per_unit: float) -> float:
    along = math.log(size / CACHED_SIZE) / math.log(_LARGE_SIZE / CACHED_SIZE)
    by_size = _SMALL_STEP * (_LARGE_STEP / _SMALL_STEP) ** min(1, max(0, along))
    return float(min(by_size, max(_CLEAR_RISE, 1 + _MISSES_SECONDS / seconds_per_unit)))


def climb(series: Series, base: Growth, blind: float = 0, step: float | None = None) -> Climb:
    """Whether `series` outgrows `base`. An excess below `blind` is no evidence.

    `step` is the rise that needs no explaining. Without it, the series is of whole calls' times.
    """
    if len(series) < MIN_POINTS or base.exponential or min(series.values()) <= 0:
        return Climb.NO
    per_unit = {size: value / base.at(size) for size, value in series.items()}
    top = max(series)
    least = min(per_unit.values())
    rise = per_unit[top] / least
    if rise < _NOTABLE_RISE or series[top] - least * base.at(top) < blind:
        return Climb.NO
    cheapest_term = min(_LEAST_SCAN_SECONDS * top, _LEAST_ROOT_SECONDS * math.sqrt(top))
    if step is None and base >= LINEAR and per_unit[top] - least < cheapest_term:
        return Climb.NO
    slopes, span = _doubling_slopes(per_unit)
    last, recent = slopes[-1], sum(slopes[-2:]) / len(slopes[-2:])
    if max(last, recent) < _RISING:
        return Climb.NO
    # A step is one jump, so the steepest doubling counts for little more than the next steepest.
    *_, second, steepest = sorted([0, 0, *slopes[-3:]])
    smooth_rise = rise / 2 ** max(0, steepest - second - _UNEVENNESS)
    step = step or _step_allowed(top, least)
    # A step also starts from level ground, so a climb from the very first size needs less height.
    if math.log(smooth_rise) >= _RISING_FAST * span:
        step = min(step, _CLEAR_RISE)
    if smooth_rise >= step and min(last, second) >= _RISING:
        return Climb.YES
    climbing = recent >= _RISING and sum(slopes[-3:]) >= 3 * _RISING_AS_A_ROOT
    if climbing and smooth_rise >= step**_STEPS_IN_A_STAIRCASE:
        return Climb.YES
    long = min(slopes[-3:]) >= _RISING and recent >= _RISING_AS_A_ROOT and rise >= _CLEAR_RISE
    sustained = long or (last >= _RISING_FAST and second >= _RISING)
    if recent >= _RISING and (smooth_rise >= step or sustained):
        return Climb.PROBABLY
    return Climb.PERHAPS


def about_doubling(sizes: list[int]) -> list[int]:
    """The largest of `sizes`, and those below it that are about a doubling apart or more."""
    spaced = sizes[-1:]
    for size in reversed(sizes):
        if size * _ABOUT_DOUBLE <= spaced[-1]:
            spaced.append(size)
    return spaced[::-1]


def at_doublings(series: Series) -> Series:
    return {size: series[size] for size in about_doubling(list(series))}


def _doubling_slopes(series: Series) -> tuple[list[float], float]:
    """The log-log slopes between sizes about a doubling apart, and the log of their whole span."""
    sizes = list(series)
    spaced = about_doubling(sizes)
    spaced = spaced if len(spaced) >= MIN_POINTS else sizes
    slopes = [math.log(series[high] / series[low], high / low) for low, high in pairwise(spaced)]
    return slopes, math.log(sizes[-1] / sizes[0])


def degree_of(
    series: Series, floor: Growth = CONSTANT, blind: float = 0, step: float | None = None
) -> Degree:
    """The class of `series` without log factors, given that it is at least `floor`."""
    series = envelope(series)
    above_floor = climb(series, floor, blind, step)
    if above_floor is not Climb.YES:
        return held_at(floor, above_floor)
    prices = _PRICES if floor < LINEAR else _LOOP_PRICES
    higher = {growth: price for growth, price in prices.items() if growth.power > floor.power}
    ends = pairwise(list(series.items())[-_EXPLOSIVE_STEPS - 1 :])
    if min(local_exponent(dict(pair)) for pair in ends) < _EXPLOSIVE:
        del higher[EXPONENTIAL]
    if not higher:
        return held_at(floor, Climb.PERHAPS)
    found = classify(series, TIMING_TOLERANCE, higher)
    growth = found.growth
    if growth.exponential:
        return Degree(growth, found.plausible, Climb(len(found.plausible) > 1))
    below = growth.whole_power_below()
    for power in range(math.floor(floor.power) + 1, int(below.power) + 1):
        if (evidence := climb(series, Growth(power), blind, step)) is not Climb.YES:
            return held_at(Growth(power), evidence)
    # What a cache could explain is no rival, and what the series outgrows is none either.
    rivals = tuple(
        each
        for each in found.plausible
        if each == growth or (each > below and not (each > growth and growth.power % 1 == 0))
    )
    # No amount of timing tells n^1.5 from n^1.58, but it does tell either from n².
    apart = max(rivals).power - min(rivals).power > _RISING
    unsure = Climb.PROBABLY if apart or found.best.misfit > _NO_FIT else Climb.NO
    return Degree(
        growth, rivals, max(unsure, min(climb(series, growth, blind, step), Climb.PERHAPS))
    )


def held_at(growth: Growth, evidence: Climb) -> Degree:
    higher = (growth.whole_power_above(),) if evidence is Climb.PROBABLY else ()
    return Degree(growth, (growth, *higher), evidence)


def log_factor(series: Series, base: Growth) -> Climb:
    """Whether the cost per unit of `base` climbs as steadily as ln n."""
    # At the very smallest sizes, at least half of a call is overhead.
    overhead = min(series.values()) / 2 if base != CONSTANT and min(series) <= _TINY_SIZE else 0
    low, high = _LOG_SIZES if base != CONSTANT else (0, math.inf)
    sizes = [size for size in series if low <= size <= high]
    per_unit = [(series[size] - overhead) / base.at(size) for size in sizes]
    # Overhead makes the cost per unit fall at first.
    start = per_unit.index(min(per_unit)) if per_unit else 0
    sizes, per_unit = sizes[start:], per_unit[start:]
    if len(sizes) < _LOG_POINTS or sizes[-1] < 2 ** (_LOG_POINTS - 1) * sizes[0]:
        return Climb.NO
    fit = fit_line([math.log(size) for size in sizes], per_unit)
    power = fit.b1 * fit.x_mean / fit.y_mean
    if fit.r_squared < _STEADY or not _LOG_POSSIBLE <= power <= _LOG_TOO_STEEP:
        return Climb.NO
    if power >= _LOG_LIKELY and fit.r_squared >= _VERY_STEADY:
        return Climb.YES
    # A call of a few nanoseconds climbs that much when its integers merely get larger.
    return Climb.NO if base == CONSTANT else Climb.PROBABLY
