"""What lies beyond the measured sizes. It is always dashed, and called an extrapolation."""

from __future__ import annotations

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from ..analysis.prediction import predict_size
from ..growth import big_o
from ..linear_fit import Floats
from ..result import Prediction
from ..units import format_value
from .plot_data import Curve, Panel, positive
from .plot_fits import scatter
from .plot_legend import legend
from .plot_style import FIT, MUTED

# A size or a cost this many times the last would flatten all that was measured.
_FARTHEST_SIZE, _FARTHEST_COST = 1e9, 1e24
_LINE_POINTS = 40


def forecast_panels(curve: Curve) -> list[Panel]:
    """One panel if the result has predictions that a chart can hold, and otherwise none."""
    shown = [each for each in curve.result.predictions if within_reach(curve, each.size)]
    reading = "The shaded sizes were not measured: the dashed line continues the leading term."
    paint = partial(_paint, curve=curve, predictions=shown)
    return [Panel("Predictions", reading, paint, stretches=True)] if shown else []


def within_reach(curve: Curve, size: int) -> bool:
    if not (curve.result.trend and 0 < size < _FARTHEST_SIZE * curve.x[-1]):
        return False
    _, low, high = costs_at(curve, [size])[:, 0]
    return bool(low > 0 and high < _FARTHEST_COST * curve.y.max())


def sizes_between(low: float, high: float) -> list[int]:
    return sorted({round(size) for size in np.geomspace(low, high, _LINE_POINTS)})


def costs_at(curve: Curve, sizes: list[int]) -> Floats:
    """Rows of estimates, lows and highs."""
    costs = (predict_size(curve.result, size).cost for size in sizes)
    return np.array([(cost.estimate, cost.low, cost.high) for cost in costs if cost]).T


def _paint(axes: Axes, curve: Curve, predictions: list[Prediction]) -> None:
    result, wanted = curve.result, [each.size for each in predictions]
    curve.set_axes(axes, log_x=result.growth != "exp", log_y=True)
    scatter(axes, *positive(curve.x, curve.y), "measured")
    key = f"extrapolated as {big_o(result.growth)}, {predictions[0].confidence:.0%} interval"
    for low, high in ((min(wanted), curve.x[0]), (curve.x[-1], max(wanted))):
        if low < high:
            sizes = sizes_between(low, high)
            estimates, lows, highs = costs_at(curve, sizes)
            axes.axvspan(low, high, color=MUTED, alpha=0.07, lw=0)
            axes.fill_between(sizes, lows, highs, color=FIT, alpha=0.18, lw=0)
            axes.plot(sizes, estimates, "--", color=FIT, lw=1.3, label=key)
            key = ""
    for each, cost in zip(predictions, costs_at(curve, wanted)[0], strict=True):
        if each.deadline:
            marker, words = "s", f"n = {each.size:,} within {format_value(each.deadline, 's')}"
        elif each.size == max(other.size for other in predictions if not other.deadline):
            marker, words = "D", f"{format_value(cost, result.unit)} at n = {each.size:,}"
        else:
            marker, words = "o", ""
        axes.plot(each.size, cost, marker, color=FIT, mfc="white", zorder=5, label=words)
    legend(axes)
