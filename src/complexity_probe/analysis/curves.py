"""Names the class of a series of costs.

Each candidate g is fitted as y = b0·h(n) + b1·g(n), with h a lower class. Divided through by h,
that is a simple linear regression, weighted so that errors are relative. A candidate's score is
its misfit as a negative log-likelihood, plus a price for being an uncommon class and for leaning
on h, since any class can mimic a lower one that way. The lowest score wins, and those near it
stay plausible.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..growth import CONSTANT, EXPONENTIAL, LINEAR, LINEARITHMIC, Growth
from ..linear_fit import MIN_POINTS, Floats, fit_line
from ..samples import Series

# The price of each class, in the units of a log-likelihood: how surprising it is in real code.
POWERS = {Growth(power): 0.0 for power in (0, 1, 2, 3)} | {
    Growth(0.5): 1.0,
    Growth(1.5): 1.0,
    Growth(1.58): 2.5,
    Growth(4): 0.5,
    Growth(5): 1.0,
    EXPONENTIAL: 0.0,
}
EVERY_CLASS = POWERS | {
    Growth(0, 1): 0.5,
    LINEARITHMIC: 0.5,
    Growth(2, 1): 1.0,
    Growth(0, 2): 3.0,
    Growth(1, 2): 3.0,
    Growth(3, 1): 3.0,
    Growth(2.5): 2.5,
    Growth(2.81): 2.5,
}
# The price of a power that is read off the data, for when no named class fits.
_FREE_POWER_PRICE = 5.5
# It has to be clear of the named powers, and steeper than a logarithm.
_NAMED_WITHIN, _LEAST_FREE_POWER = 0.06, 0.2
# Classes within this much of the best score are at least a tenth as likely.
_PLAUSIBLE_MARGIN = 2.3
# The price of a leading term that is nothing at the top size. A constant overhead is ordinary; a
# lower power that still carries much of the cost means that the class is a guess.
_PRICE_OF_CONSTANT, _PRICE_OF_LOWER_POWER = 1.5, 6.0
# n·log2(n/4) is an everyday count, so a log term is free to carry this much more or less.
_FREE_LOG_SHARE = 0.3
# n·log2(n/64) is less common, but no guess: it is divide and conquer with a cutoff.
_PRICE_OF_CUTOFF = 1.0
_MIN_SHARE = 0.05
# Growth is judged on the last five doublings, or where they are noisy or flat, on the last nine.
_TAIL_RATIO, _WIDE_RATIO = 33, 520
_TAIL_POINTS = 5
_FLAT_RATIO = 16
# Below this size, rounding and special cases swamp the pattern.
SMALLEST_WIDE_SIZE = 16
# A misfit this many times the tolerance is noise or a change of behaviour, not rounding.
_POOR_FIT = 3
_WILD_FIT = 0.15
_FAR_WORSE = 2
# An exponential is considered once the local exponent has passed that of any common polynomial.
_STEEP = 3.2


@dataclass(frozen=True)
class Curve:
    """One candidate's fit. At the top size, `growth` carries `share`, and `lower` the rest."""

    growth: Growth
    lower: Growth
    share: float
    misfit: float
    score: float


@dataclass(frozen=True)
class Classification:
    best: Curve
    plausible: tuple[Growth, ...]

    @property
    def growth(self) -> Growth:
        return self.best.growth


def local_exponent(series: Series, back: int = 1) -> float:
    """The slope of ln y on ln n from the point `back` places before the last, to the last."""
    points = list(series.items())
    (low, small), (high, large) = points[max(0, len(points) - 1 - back)], points[-1]
    return (
        math.log(large / small) / math.log(high / low) if min(small, large) > 0 < high - low else 0
    )


def last_slopes(series: Series) -> list[float]:
    """The local exponents of the last two steps."""
    return [local_exponent(dict(pair)) for pair in pairwise(list(series.items())[-3:])]


def classify(
    series: Series, tolerance: float, prices: dict[Growth, float] = EVERY_CLASS
) -> Classification:
    """The class of `series`, whose relative errors up to `tolerance` mean nothing."""
    return _classify(tuple(series.items()), tolerance, tuple(prices.items()))


Points = tuple[tuple[int, float], ...]
Prices = tuple[tuple[Growth, float], ...]


@lru_cache(maxsize=4096)
def _classify(points: Points, tolerance: float, prices: Prices) -> Classification:
    points = tuple(point for point in points if point[1] > 0)
    if len(points) < MIN_POINTS:
        return Classification(Curve(CONSTANT, CONSTANT, 1, 0, 0), (CONSTANT,))
    found = _in_best_window(points, tolerance, prices)
    if found.best.misfit > _WILD_FIT and len(points) > _TAIL_POINTS:
        # Among wild values, one last outlier can pass for a steep term setting in.
        shorter = _in_best_window(points[:-1], tolerance, prices)
        return shorter if shorter.growth < found.growth else found
    return found


def _in_best_window(points: Points, tolerance: float, prices: Prices) -> Classification:
    narrow = _window(points, _TAIL_RATIO)
    tail = _compare(narrow, tolerance, prices)
    poor = tail.best.misfit > _POOR_FIT * tolerance
    if poor and len(points) > _TAIL_POINTS:
        # Growth that has just levelled off, or just set in, is clean at the very end.
        end = _compare(points[1 - _TAIL_POINTS :], tolerance, prices)
        if end.best.misfit < tolerance / 2 and abs(end.best.share - 1) < 1 / 2:
            return end
    if tail.growth < LINEAR:
        # A cost that stopped rising some doublings ago is bounded, however it began.
        flat = _compare(_window(points, _FLAT_RATIO), tolerance, prices)
        if flat.growth == CONSTANT and flat.best.misfit < _WILD_FIT / 2:
            return flat
    wide = tuple(each for each in _window(points, _WIDE_RATIO) if each[0] >= SMALLEST_WIDE_SIZE)
    if len(wide) > len(narrow) and (poor or CONSTANT < tail.growth < LINEAR):
        found = _compare(wide, tolerance, prices)
        # Noise is alike at all sizes. A far worse fit has met a change of behaviour.
        return tail if poor and found.best.misfit > _FAR_WORSE * tail.best.misfit else found
    return tail


def _window(points: Points, ratio: float) -> Points:
    inside = sum(size * ratio >= points[-1][0] for size, _ in points)
    return points[-max(inside, _TAIL_POINTS) :]


def _compare(points: Points, tolerance: float, prices: Prices) -> Classification:
    sizes, values = np.array(points, dtype=float).T
    series = dict(points)
    slopes = [local_exponent(series, back) for back in (1, 2, len(points))]
    candidates = dict(prices)
    free = Growth(round(slopes[1], 2))
    unnamed = all(abs(free.power - each.power) > _NAMED_WITHIN for each in candidates)
    if unnamed and free.power > _LEAST_FREE_POWER and candidates == EVERY_CLASS:
        candidates[free] = _FREE_POWER_PRICE
    near = [each for each in candidates if min(slopes) - 0.9 < each.power < max(slopes) + 1.01]
    if EXPONENTIAL in candidates and max(slopes) > _STEEP:
        near.append(EXPONENTIAL)
    curves = [
        curve
        for growth in near or candidates
        for curve in _curves(sizes, values, growth, tolerance, candidates[growth])
    ]
    curves = curves or [Curve(min(candidates), CONSTANT, 1, 1, 0)]
    best = min(curves, key=lambda curve: curve.score)
    close = {each.growth for each in curves if each.score <= best.score + _PLAUSIBLE_MARGIN}
    return Classification(best, tuple(sorted(close)))


def _curves(
    sizes: Floats, values: Floats, growth: Growth, tolerance: float, price: float
) -> list[Curve]:
    def curve(lower: Growth, share: float, rss: float, leaning: float = 0) -> Curve:
        misfit = math.sqrt(rss / (len(sizes) - (1 if growth == CONSTANT else 2)))
        surprise = (len(sizes) - 1) * math.log(math.hypot(misfit, tolerance))
        return Curve(growth, lower, share, misfit, surprise + price + leaning)

    logs = np.log(values)
    if growth == CONSTANT:
        return [curve(CONSTANT, 1, float(logs.var() * len(logs)))]
    if growth.exponential:
        # Only the steep end counts, since overhead hides the start. n·ln n is a factorial's shape.
        fits = [fit_line(x, logs, values / values[-1]) for x in (sizes, sizes * np.log(sizes))]
        return [curve(CONSTANT, 1, fit.rss * len(sizes) / fit.total_weight) for fit in fits]
    curves = []
    leading = _values(growth, sizes)
    for lower in _lower_classes(growth):
        base = _values(lower, sizes)
        scaled = values / base
        fit = fit_line(leading / base, scaled / scaled[-1], (scaled[-1] / scaled) ** 2)
        top = fit.b1 * leading[-1] / base[-1]
        share = float(top / (top + fit.b0)) if top + fit.b0 > 0 else 0
        if share > _MIN_SHARE:
            # No cost has a negative overhead, so a fit that needs one is bending to noise.
            owed = max(0, -fit.b0 * scaled[-1] / scaled[0]) if lower == CONSTANT else 0
            leaning = _leaning(growth, lower, share) + _PRICE_OF_CONSTANT * min(1, owed)
            curves.append(curve(lower, share, fit.rss, leaning))
    return curves


def _values(growth: Growth, sizes: Floats) -> Floats:
    return sizes**growth.power * np.log2(np.maximum(sizes, 1.5)) ** growth.logs  # type: ignore[no-any-return]


def _lower_classes(growth: Growth) -> set[Growth]:
    if growth.logs:
        return {CONSTANT, Growth(growth.power, growth.logs - 1)}
    return {CONSTANT, growth.whole_power_below()}


def _leaning(growth: Growth, lower: Growth, share: float) -> float:
    off = abs(1 - share)
    if growth.logs and lower.power == growth.power:
        price = _PRICE_OF_LOWER_POWER * 2 * max(0, off - _FREE_LOG_SHARE)
        return min(price, _PRICE_OF_CUTOFF) if share > 1 and growth == LINEARITHMIC else price
    return off * (_PRICE_OF_CONSTANT if lower == CONSTANT else _PRICE_OF_LOWER_POWER)
