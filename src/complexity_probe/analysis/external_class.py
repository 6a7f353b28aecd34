"""Names the class of costs that were measured elsewhere, and cannot be measured again.

The usual verdict on timing blames a doubtful rise on caches, and asks for larger sizes. Here none
will come, so the doubt has to stay in the answer. On the other hand a good benchmark tool gives
cleaner numbers over more decades, and a class that explains all of them needs no such caution.
"""

from __future__ import annotations

import math

import numpy as np

from ..growth import Growth
from ..linear_fit import fit_line
from ..samples import Samples, Series
from .curves import EVERY_CLASS, Curve, classify, local_exponent
from .degree import TIMING_TOLERANCE, Climb, climb
from .verdict import Verdict, judge

# What a benchmark tool achieves on a quiet machine. A cache step does not hide within it.
_CLEAN_TOLERANCE = 0.01
_CLEAN_MISFIT = 0.035
# A curve has two free coefficients, so it takes this many sizes to put it to a test.
_TESTING_SIZES = 4
# A cache can mimic a log factor or a fractional power for a while, but not this long.
_LONG_SIZES, _LONG_SPAN = 6, 100
# Below this size, rounding and special cases swamp the pattern.
_SMALLEST_SIZE = 16
# Over a long range, higher powers of the logarithm can be told apart. Each is rarer than the last.
_MANY_LOGS = {Growth(power, logs): 2 + logs / 2 for power in range(4) for logs in range(1, 9)}
_UNNAMED_POWER_PRICE = 7.0
# An error of this many standard deviations is rare.
_SIGMAS = 2
_ROUND_CLASSES = [Growth(power) for power in range(6)]


def verdict_on(series: Series, timed: bool) -> Verdict:
    """The verdict on at least three costs above zero. Counts and bytes are not `timed`."""
    usable = {size: cost for size, cost in series.items() if size >= _SMALLEST_SIZE}
    usable = usable if len(usable) >= _TESTING_SIZES else series
    long = len(usable) >= _LONG_SIZES and max(usable) >= _LONG_SPAN * min(usable)
    fine = classify(series, _CLEAN_TOLERANCE, _long_prices(series) if long else EVERY_CLASS)
    misfit = _misfit_throughout(usable, fine.best)
    if misfit < _CLEAN_MISFIT and (long or not timed):
        return Verdict(fine.growth, fine.plausible)

    found = classify(series, TIMING_TOLERANCE)
    growth, plausible = found.growth, set(found.plausible)
    if timed and not growth.exponential:
        whole = fine.growth in _ROUND_CLASSES and misfit < 2 * TIMING_TOLERANCE
        if whole:
            growth, plausible = fine.growth, {fine.growth, *plausible}
        else:
            growth, plausible = _allowing_for_caches(series, growth, plausible)
    if not growth.exponential:
        plausible |= _unresolved(series, growth, found.best.misfit)
    suggested = [each for each in plausible if each.logs and timed]
    if timed:
        plausible |= {Growth(each.power) for each in suggested}
    return Verdict(growth, tuple(sorted(plausible)), tuple(sorted(suggested)))


def _long_prices(series: Series) -> dict[Growth, float]:
    unnamed = Growth(max(0, round(local_exponent(series, len(series) // 2), 2)))
    return {unnamed: _UNNAMED_POWER_PRICE} | _MANY_LOGS | EVERY_CLASS


def _misfit_throughout(series: Series, curve: Curve) -> float:
    """The relative error of `curve` over all the sizes; it was chosen on the largest alone."""
    if len(series) < _TESTING_SIZES or curve.growth.exponential:
        return math.inf
    if curve.growth == curve.lower:
        return float(np.log(list(series.values())).std(ddof=1))
    shape = [curve.growth.at(size) / curve.lower.at(size) for size in series]
    costs = np.array([cost / curve.lower.at(size) for size, cost in series.items()])
    return fit_line(shape, costs / costs[-1], (costs[-1] / costs) ** 2).s


def _allowing_for_caches(
    series: Series, growth: Growth, plausible: set[Growth]
) -> tuple[Growth, set[Growth]]:
    """The cautious verdict, and beside it the curves that a cost still rising may follow."""
    cautious = judge(Samples({"time": {size: [cost] for size, cost in series.items()}}), "time")
    if climb(series, Growth(cautious.growth.power)) is Climb.NO:
        plausible = {each for each in plausible if each.power <= cautious.growth.power}
    return growth if growth in plausible else cautious.growth, {*plausible, *cautious.plausible}


def _unresolved(series: Series, growth: Growth, misfit: float) -> set[Growth]:
    """The whole powers that lie within the error of a slope through these sizes."""
    sxx = float(np.log(np.array(list(series), dtype=float)).var()) * len(series)
    error = _SIGMAS * max(misfit, TIMING_TOLERANCE) / math.sqrt(sxx) if sxx else math.inf
    return {each for each in _ROUND_CLASSES if abs(each.power - growth.power) < error}
