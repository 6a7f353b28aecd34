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
_CLEAN_TOLERANCE = 0.004
_CLEAN_MISFIT = 0.035
# A curve has two free coefficients, so it takes this many sizes to put it to a test.
_TESTING_SIZES = 4
# A cache can mimic a log factor or a fractional power for a while, but not this long.
_LONG_SIZES, _LONG_SPAN = 6, 100
# A small step passes for a log term on top of a larger constant, so the term must carry the cost.
_LEADING_SHARE = 0.7
# Over less than two doublings, a fixed cost or a step can pass for any other class.
MIN_SPAN = 4
# Below this size, rounding and special cases swamp the pattern.
_SMALLEST_SIZE = 16
# Over a long range, higher powers of the logarithm can be told apart. Each is rarer than the last.
_MANY_LOGS = {Growth(power, logs): 2 + logs / 2 for power in range(4) for logs in range(1, 9)}
_UNNAMED_POWER_PRICE = 7.0
# The confidence in a slope, and the same in standard deviations where those are known.
_LEVEL, _SIGMAS = 0.95, 2
_ROUND_CLASSES = [Growth(power) for power in range(6)]
_COMMON_POWERS = [*_ROUND_CLASSES, Growth(0.5), Growth(1.5)]


def verdict_on(series: Series, timed: bool) -> Verdict:
    """The verdict on at least three costs above zero. Counts and bytes are not `timed`."""
    usable = {size: cost for size, cost in series.items() if size >= _SMALLEST_SIZE}
    usable = usable if len(usable) >= _TESTING_SIZES else series
    long = len(usable) >= _LONG_SIZES and max(usable) >= _LONG_SPAN * min(usable)
    fine = classify(series, _CLEAN_TOLERANCE, _fine_prices(series, long))
    misfit = _misfit_throughout(usable, fine.best)
    firm = long and (not fine.growth.logs or fine.best.share > _LEADING_SHARE)
    if misfit < _CLEAN_MISFIT and (firm or not timed):
        return Verdict(fine.growth, fine.plausible)

    found = classify(series, TIMING_TOLERANCE)
    if found.growth.exponential and not _bends_upward(usable):
        found = classify(series, TIMING_TOLERANCE, _fine_prices(series, long=False))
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
        # On top of a higher power, a cache is a likelier cause of a slow climb than a log is.
        growth = Growth(growth.power) if growth.power > 1 else growth
    return Verdict(growth, tuple(sorted(plausible)), tuple(sorted(suggested)))


def _fine_prices(series: Series, long: bool) -> dict[Growth, float]:
    """No exponential: it is fitted to the steep end alone, so it explains no whole series."""
    unnamed = Growth(max(0, round(local_exponent(series, len(series) // 2), 2)))
    prices = {unnamed: _UNNAMED_POWER_PRICE} | (_MANY_LOGS if long else {}) | EVERY_CLASS
    return {growth: price for growth, price in prices.items() if not growth.exponential}


def _misfit_throughout(series: Series, curve: Curve) -> float:
    """The relative error of `curve` over all the sizes; it was chosen on the largest alone."""
    if len(series) < _TESTING_SIZES:
        return math.inf
    if curve.growth == curve.lower:
        return float(np.log(list(series.values())).std(ddof=1))
    shape = [curve.growth.at(size) / curve.lower.at(size) for size in series]
    costs = np.array([cost / curve.lower.at(size) for size, cost in series.items()])
    return fit_line(shape, costs / costs[-1], (costs[-1] / costs) ** 2).s


def _bends_upward(series: Series) -> bool:
    """Whether the upper half of the sizes is straighter on a semi-log plot than on a log-log."""
    sizes, costs = np.array(list(series.items())[-max(_TESTING_SIZES, len(series) // 2) :], float).T
    return fit_line(sizes, np.log(costs)).rss < fit_line(np.log(sizes), np.log(costs)).rss


def _allowing_for_caches(
    series: Series, growth: Growth, plausible: set[Growth]
) -> tuple[Growth, set[Growth]]:
    """The cautious verdict, and beside it the curves that a cost still rising may follow."""
    cautious = judge(Samples({"time": {size: [cost] for size, cost in series.items()}}), "time")
    if climb(series, Growth(cautious.growth.power)) is Climb.NO:
        plausible = {each for each in plausible if each.power <= cautious.growth.power}
    return growth if growth in plausible else cautious.growth, {*plausible, *cautious.plausible}


def _unresolved(series: Series, growth: Growth, misfit: float) -> set[Growth]:
    """The common powers within the error of a slope through these sizes, which few can mislead."""
    line = fit_line(np.log(np.array(list(series), dtype=float)), np.log(list(series.values())))
    if max(series) < MIN_SPAN * min(series):
        misfit = max(misfit, TIMING_TOLERANCE)
    spread = max(_SIGMAS * TIMING_TOLERANCE, line.t_quantile(_LEVEL) * misfit)
    slope = growth.power + growth.logs / max(1, line.x_mean)
    error = spread / math.sqrt(line.sxx)
    # Through a few sizes, a class with a negative constant can match one that is steeper.
    steepest = max(slope, line.b1) if len(series) < _LONG_SIZES else slope
    return {each for each in _COMMON_POWERS if slope - error < each.power < steepest + error}
