"""The class of an exact count."""

from __future__ import annotations

import math
from dataclasses import replace

from ..growth import CONSTANT, EXPONENTIAL, LINEAR, LINEARITHMIC, LOGARITHMIC, Growth
from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Samples, Series
from .caps import constants, counted_from, set_in_at
from .curves import EVERY_CLASS, SMALLEST_WIDE_SIZE, Classification, classify, local_exponent
from .cutoffs import by_levels, cutoff_in, past

# Counts are exact, but a third term or a random input still leaves about this much.
COUNT_TOLERANCE = 0.01
# A fit this close leaves nothing for another reading of the counts to explain.
_EXACT_FIT = 0.001
# Added to every count, since the relative error of a small one is mostly its rounding.
_ROUNDING = 10
# A fit that is worse than this rests on noisy counts, which more sizes would steady.
_CLEAN_FIT = 0.07
# The uncommon classes lie close to the common ones, and far less noise can mimic them.
_CLEAN_UNCOMMON_FIT = 0.015
# Fewer runs than this are mostly chance.
MIN_RUNS = 8
# A count that stays below this, and falls now and then, shows no power.
_FEW_RUNS = 32
# Independent events scatter with a variance equal to their count. Those of real data come in
# clumps, so allow this many times that.
_CHANCE_DISPERSION = 3
# A loop with this share of all lines speaks for the total.
LEADING_SHARE = 0.15
# Fewer points fit anything somewhat better, but not this many times.
_FAR_BETTER = 2.5
# Standard errors. Over half a dozen sizes, luck gives a slope this steep about once in fifty.
_SIGNIFICANT = 3


def count_class(series: Series) -> Classification:
    found = _classified(series)
    if found.best.misfit < _EXACT_FIT:
        return found
    others = (_a_doubling_apart(series, found), _as_a_late_line(series, found))
    better = (each for each in others if each and _is_far_better(each, found))
    found = next(better, found)
    if found.plausible == (LINEARITHMIC,) and _log_could_be_luck(series, found):
        return replace(found, plausible=(LINEAR, LINEARITHMIC))
    return found


def _classified(series: Series, prices: dict[Growth, float] = EVERY_CLASS) -> Classification:
    counts = {size: count + _ROUNDING for size, count in series.items()}
    return classify(counts, COUNT_TOLERANCE, prices)


def _is_far_better(one: Classification, other: Classification) -> bool:
    return one.best.misfit * _FAR_BETTER < other.best.misfit


def _a_doubling_apart(series: Series, found: Classification) -> Classification | None:
    """Divide and conquer climbs in stairs, and fits its class only at such sizes."""
    levels = by_levels(series)
    if found.best.misfit < COUNT_TOLERANCE or not MIN_POINTS <= len(levels) < len(series):
        return None
    even = _classified(levels)
    exact = len(levels) > MIN_POINTS and even.best.misfit < COUNT_TOLERANCE
    return even if exact or even.growth == LINEARITHMIC else None


def _as_a_late_line(series: Series, found: Classification) -> Classification | None:
    """A count such as n - 500 starts out steeper than any power."""
    started = past(cutoff_in(series), series)
    if found.growth <= LINEAR or len(started) < MIN_POINTS:
        return None
    line = _classified(started, {LINEAR: 0})
    return line if line.best.misfit < COUNT_TOLERANCE / 2 else None


def _log_could_be_luck(series: Series, found: Classification) -> bool:
    """A constant that the input draws afresh at each size can rise for a few in a row."""
    sizes = [size for size in series if size >= SMALLEST_WIDE_SIZE]
    if found.best.misfit < COUNT_TOLERANCE or len(sizes) <= MIN_POINTS:
        return False
    fit = fit_line([math.log(size) for size in sizes], [series[size] / size for size in sizes])
    return abs(fit.b1) < _SIGNIFICANT * fit.se_b1


def class_past_caps(counts: Series, samples: Samples) -> Classification:
    """Where work sets in or levels off at a constant in the code, the items past it decide."""
    found = count_class(counts)
    if onset := set_in_at(counts, samples):
        later = count_class(counted_from(onset, counts))
        fits = found.best.misfit < max(_CLEAN_FIT, _FAR_BETTER * later.best.misfit)
        levels = fits and found.growth == LINEARITHMIC
        return found if levels or _is_far_better(found, later) else later
    for cap in constants(samples):
        added = counted_from(cap, counts)
        if found.best.misfit > _CLEAN_FIT and len(added) > MIN_POINTS and min(added.values()) > 0:
            later = count_class(added)
            found = later if _is_far_better(later, found) else found
    return found


def runs_class(samples: Samples, key: str) -> Growth:
    runs = samples.line_series("runs", key)
    most = max(runs.values(), default=0)
    if most < MIN_RUNS:
        return CONSTANT
    wavers = most < _FEW_RUNS and list(runs.values()) != sorted(runs.values())
    growth = count_class(runs).growth
    return min(growth, LOGARITHMIC) if wavers else growth


def runs_at(samples: Samples, key: str, size: int) -> float:
    """Glimpses count nothing, so at their sizes the counts are carried on."""
    counted = samples.line_series("runs", key)
    if size in counted or not counted:
        return counted.get(size, 0)
    last = max(counted)
    return float(counted[last] * (size / last) ** local_exponent(counted, back=2))


def unsettled(found: Classification) -> bool:
    common = found.growth.power % 1 == 0 and found.growth.logs < 2
    clean = _CLEAN_FIT if common or found.growth.exponential else _CLEAN_UNCOMMON_FIT
    return len(found.plausible) > 1 or found.best.misfit > clean


def could_be_chance(counts: Series, growth: Growth) -> bool:
    """Whether `counts` stray from `growth` no more than those of a random input do.

    Among a thousand lines, some look steeper than the rest by luck.
    """
    if not LINEAR <= growth < EXPONENTIAL:
        return False
    variances = [count + 1 for count in counts.values()]
    x = [growth.at(size) for size in counts]
    fit = fit_line(x, list(counts.values()), [1 / variance for variance in variances])
    return fit.s_squared < _CHANCE_DISPERSION
