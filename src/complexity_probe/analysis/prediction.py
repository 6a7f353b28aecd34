"""Extrapolates a cost from its leading term, and finds where two costs cross."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import combinations

from ..errors import ProbeError
from ..growth import CONSTANT, Growth
from ..growth_parser import parse_growth
from ..linear_fit import fit_line
from ..result import Crossover, Estimate, Prediction, Result, Trend
from ..samples import Series
from .curves import classify
from .degree import TIMING_TOLERANCE
from .finding import Finding

CONFIDENCE = 0.9
# How far the truth may lie below and above the estimate: a factor at the measured sizes, and a
# further one for each tenfold step beyond them. Caches only ever make it worse, so it is lopsided.
# benchmarks/predictions.py checks that these give CONFIDENCE.
_NOISE = 1.15
_BELOW_PER_DECADE, _ABOVE_PER_DECADE = 1.2, 1.9
# An exponential's rate is good to about this share.
_RATE_ERROR = 0.1
# No answer is sought beyond what a 64-bit size can count, nor a cost beyond a float.
_LARGEST_SIZE, _LARGEST_LOG = 1e18, 690
# Two timings that differ by less are a tie.
_TIE = 1.1


def trend_of(series: Series, growth: Growth, finding: Finding | None = None) -> Trend:
    top = max(series)
    value = series[top]
    if growth.exponential:
        end = list(series.items())[-3:]
        rate = fit_line([size for size, _ in end], [math.log(cost) for _, cost in end]).b1
        return Trend(top, value, str(growth), str(CONSTANT), 1.0, rate)
    if finding and finding.takes_over and finding.takes_over > top:
        # Still too small to fit in the whole, so its share comes from its own line.
        share = min(1.0, finding.cost(top) / value)
        return Trend(top, value, str(growth), str(finding.lower), share)
    curve = classify(series, TIMING_TOLERANCE, {growth: 0}).best
    return Trend(top, value, str(growth), str(curve.lower), min(1.0, curve.share))


def _cost_at(trend: Trend, size: float, rate_factor: float = 1) -> float:
    growth, lower = parse_growth(trend.growth), parse_growth(trend.lower)
    if growth.exponential:
        exponent = trend.rate * rate_factor * (size - trend.size) + math.log(trend.value)
        return math.exp(min(exponent, _LARGEST_LOG))
    leading = trend.share * growth.at(size) / growth.at(trend.size)
    return trend.value * (leading + (1 - trend.share) * lower.at(size) / lower.at(trend.size))


def estimate_at(trend: Trend, series: Series, size: float) -> Estimate:
    """Between measured sizes the measurements answer, and beyond them the trend."""
    below = [each for each in series if each <= size]
    above = [each for each in series if each > size]
    if below and above and series[below[-1]] > 0 < series[above[0]]:
        along = math.log(size / below[-1]) / math.log(above[0] / below[-1])
        value = series[below[-1]] * (series[above[0]] / series[below[-1]]) ** along
        return Estimate(value, value / _NOISE, value * _NOISE)
    decades = abs(math.log10(size / trend.size))
    ends = [_cost_at(trend, size, 1 + sign * _RATE_ERROR) for sign in (-1, 1)]
    low = min(ends) / _NOISE / _BELOW_PER_DECADE**decades
    return Estimate(_cost_at(trend, size), low, max(ends) * _NOISE * _ABOVE_PER_DECADE**decades)


def _series(result: Result, memory: bool = False) -> Series:
    values = {p.size["n"]: p.peak_bytes if memory else p.value for p in result.samples}
    return {size: value for size, value in values.items() if value is not None}


def _trend(result: Result) -> Trend:
    if result.trend is None:
        raise ProbeError(
            f"{result.id} has no prediction: that needs a class in one size. "
            "Vary one size, and fix the other with --arg."
        )
    return result.trend


def predict_size(result: Result, size: int) -> Prediction:
    trend, memory = _trend(result), result.memory.trend
    return Prediction(
        size,
        estimate_at(trend, _series(result), size),
        estimate_at(memory, _series(result, memory=True), size) if memory else None,
        extrapolated=not result.sizes["n"][0] <= size <= trend.size,
        confidence=CONFIDENCE,
    )


def predict_deadline(result: Result, deadline: float) -> Prediction:
    """The largest size whose call takes at most `deadline` seconds; 0 if there is none."""
    trend, series = _trend(result), _series(result)
    if result.unit != "s":
        raise ProbeError(f"--deadline is a time, but the meter counts {result.unit}. Drop --meter.")

    def largest(bound: str) -> int:
        return _last_size(lambda size: estimate_at(trend, series, size)[bound] <= deadline, 1)

    size = largest("estimate")
    prediction = predict_size(result, size) if size else Prediction(0, None)
    prediction.deadline, prediction.size_range = deadline, (largest("high"), largest("low"))
    return prediction


def _last_size(holds: Callable[[float], bool], start: int) -> int:
    """The largest size from `start` up at which `holds`, which stays false once it is."""
    low, high = start - 1, int(_LARGEST_SIZE)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return int(float(f"{low:.3g}"))


def crossovers(results: list[Result], series: list[Series]) -> list[Crossover]:
    """For each pair, which is faster in the end, and from what size. `series` has all timings."""
    entrants = [pair for pair in zip(results, series, strict=True) if pair[0].trend]
    return [_crossover(*first, *second) for first, second in combinations(entrants, 2)]


def _crossover(one: Result, ones: Series, other: Result, others: Series) -> Crossover:
    def ratio(size: float) -> float:
        costs = estimate_at(_trend(one), ones, size), estimate_at(_trend(other), others, size)
        return max(costs[0].estimate, 1e-300) / max(costs[1].estimate, 1e-300)

    start, common = max(min(ones), min(others)), min(max(ones), max(others))
    classes = [parse_growth(_trend(each).growth) for each in (one, other)]
    one_wins = classes[0] < classes[1] if classes[0] != classes[1] else ratio(common) < 1
    faster, slower = (one, other) if one_wins else (other, one)

    def behind(size: float, margin: float = 1) -> bool:
        return (ratio(size) if one_wins else 1 / ratio(size)) > margin

    if classes[0] == classes[1] and 1 / _TIE < ratio(common) < _TIE:
        return Crossover(faster.id, slower.id, None, tied=True)
    if behind(common):
        size = _last_size(behind, common)
        return Crossover(faster.id, slower.id, size, extrapolated=True)
    measured = [size for size in sorted({*ones, *others}) if start <= size <= common]
    lost = [size for size in measured if behind(size, _TIE)]
    if not lost:
        return Crossover(faster.id, slower.id, None)
    won = next(size for size in measured if size > lost[-1] and not behind(size))
    return Crossover(faster.id, slower.id, _last_size(lambda n: n < won and behind(n), lost[-1]))
