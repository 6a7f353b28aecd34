"""The two fits that every result reports, and the plain answer to "is it linear?"."""

from __future__ import annotations

import math

from ..growth import CONSTANT, LINEAR, Growth
from ..linear_fit import MIN_POINTS, LineFit, fit_line
from ..result import Estimate, Fit, Linearity
from ..samples import Series

# A cost per item that moves less than this across the sizes reads as level.
_LEVEL = 1.5


def linear_fit(series: Series) -> LineFit:
    """T = b0 + b1·n, on one value for each size: repeats are no evidence about a slope."""
    return fit_line(list(series), list(series.values()))


def loglog_fit(series: Series) -> LineFit | None:
    """ln T = b0 + b1·ln n, or None where too few values have a logarithm."""
    points = [(math.log(size), math.log(value)) for size, value in series.items() if value > 0]
    return fit_line(*zip(*points, strict=True)) if len(points) >= MIN_POINTS else None


def summarise(fit: LineFit | None) -> Fit | None:
    return (
        Fit(fit.b0, fit.b1, fit.r_squared, fit.se_b0, fit.se_b1, fit.t_test()[1]) if fit else None
    )


def slope_estimate(fit: LineFit | None) -> Estimate | None:
    return Estimate(fit.b1, *fit.b1_interval()) if fit else None


def linearity(series: Series, growth: Growth, plausible: tuple[Growth, ...]) -> Linearity:
    """R² cannot answer this: an exact n² has 0.93. The class and the cost per item can."""
    per_item = [value / size for size, value in series.items()]
    rise = per_item[-1] / min(per_item) if min(per_item) > 0 else 1
    if LINEAR in plausible and len(plausible) > 1:
        return Linearity(None, "the evidence leaves another class open")
    if growth == CONSTANT:
        return Linearity(False, "the cost does not grow with n")
    if growth < LINEAR:
        return Linearity(False, "it grows more slowly: the cost per item keeps falling")
    if growth == LINEAR and rise >= _LEVEL:
        return Linearity(True, f"the work is, though the cost per item steps up {rise:.1f}×")
    if growth == LINEAR:
        return Linearity(True, "the cost per item levels off")
    if rise < _LEVEL and growth.power == 1:
        return Linearity(False, "nearly, but the work per item grows by a log factor")
    if rise < _LEVEL:
        return Linearity(False, "it looks so at these sizes, but a steeper term is on its way")
    return Linearity(False, f"the residuals curve, and the cost per item rises {rise:,.1f}×")
