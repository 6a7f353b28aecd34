"""The plots of a regression: the points with their line and bands, and its diagnostics."""

from __future__ import annotations

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from scipy.special import ndtri

from ..linear_fit import Floats, LineFit
from .plot_data import Curve, Panel, is_exact, positive
from .plot_legend import legend
from .plot_style import DATA, FIT, MUTED, say, set_ticks

# More marks than this hide each other and swell a vector file, so their density is drawn.
MAX_MARKS = 1000
_DENSITY_CELLS = (110, 80)
# Even the palest cell shows, so that one outlier among a million points is seen.
_DENSITY_COLOURS = LinearSegmentedColormap.from_list("density", ["#8fc3e3", DATA, "#04263b"])
_LINE_POINTS = 60
# The share of the data's height that a band may add above and below them.
_BAND_REACH = 0.4
# The exponential of more is no float.
_LARGEST_LOG = 700
_EXACT = "Every point lies on the line."


def fit_panel(curve: Curve, log: bool, keyed: bool = True) -> Panel:
    x, y = curve.x_name, curve.y_name
    reading = (
        "A power law is straight on these axes, and the slope is its exponent."
        if log
        else "Points that follow the line are linear; the darker band holds the true line, and "
        "the paler a new point, each with 95% confidence."
    )
    title = f"{'Log-log' if log else 'Linear'}: {y} against {x}"
    return Panel(title, reading, partial(_paint_fit, curve=curve, log=log, keyed=keyed))


def residuals_panel(curve: Curve, log: bool) -> Panel:
    reading = (
        "A bend means that no single exponent holds across the range."
        if log
        else "A line that suits leaves no pattern here; an arc means curvature, whatever R² says."
    )
    title = f"Residuals of the {'log-log' if log else 'linear'} fit"
    return Panel(title, reading, partial(_paint_residuals, curve=curve, log=log))


def quantiles_panel(curve: Curve, log: bool) -> Panel:
    return Panel(
        f"Normal Q-Q of the {'log-log' if log else 'linear'} residuals",
        "Points near the diagonal mean normal errors, which the intervals assume.",
        partial(_paint_quantiles, curve=curve, log=log),
    )


def scatter(axes: Axes, x: Floats, y: Floats, name: str = "", faint: bool = False) -> None:
    """Marks, or for a crowd its density. The scales of `axes` must be set by now."""
    if len(x) <= MAX_MARKS:
        size, alpha = (3, 0.3) if faint else (4.5 if len(x) < 100 else 2.5, 1)
        axes.plot(x, y, "o", color=DATA, ms=size, alpha=alpha, mew=0, label=name, zorder=4 - faint)
        return
    scales = axes.xaxis.get_transform(), axes.yaxis.get_transform()
    cells, edges = [], []
    for values, scale, count in zip((x, y), scales, _DENSITY_CELLS, strict=True):
        spread = scale.transform(values)
        low, width = spread.min(), (np.ptp(spread) or 1.0) / count
        cells.append(np.minimum(((spread - low) / width).astype(int), count - 1))
        edges.append(scale.inverted().transform(low + width * np.arange(count + 1)))
    columns, rows = _DENSITY_CELLS
    counts = np.bincount(cells[1] * columns + cells[0], minlength=rows * columns)
    axes.use_sticky_edges = False
    axes.pcolormesh(
        *edges,
        np.ma.masked_equal(counts.reshape(rows, columns), 0),
        cmap=_DENSITY_COLOURS,
        norm=LogNorm(1, max(2, counts.max())),
        alpha=0.45 if faint else 1,
        rasterized=True,
        zorder=2.5,
    )
    key = name and f"{name} (density)"
    axes.plot([], [], "s", color=DATA, alpha=0.3 if faint else 1, mew=0, label=key)
    # An unseen outline of the crowd's top, which a key then keeps clear of.
    tops = np.zeros(columns, dtype=int)
    np.maximum.at(tops, cells[0], cells[1] + 1)
    axes.plot(edges[0][1:], edges[1][tops], visible=False)


def _no_line(curve: Curve, log: bool) -> str:
    if log and curve.linear:
        return "No log-log fit:\nzero and negative values have no logarithm."
    return "No fit: too few sizes were measured."


def _paint_fit(axes: Axes, curve: Curve, log: bool, keyed: bool) -> None:
    line = curve.line(log)
    if log and curve.linear and not line:
        return say(axes, _no_line(curve, log))
    points, readings = (positive(*p) if log else p for p in ((curve.x, curve.y), curve.readings))
    if not len(points[0]):
        return say(axes, _no_line(curve, log))
    curve.set_axes(axes, log, log)
    repeated = len(readings[0]) > len(points[0])
    if repeated:
        scatter(axes, *readings, "every reading", faint=True)
    scatter(axes, *points, "least at each size" if repeated else "measured")
    if curve.result.is_cost:
        keep_proportion(axes, *points, log)
    if not line:
        axes.set_title(_no_line(curve, log), color=MUTED)
        return None
    along = np.linspace(line.x.min(), line.x.max(), _LINE_POINTS)
    shown = np.exp if log else np.asarray
    axes.plot(shown(along), shown(line.predict(along)), color=FIT, lw=1.3, label="fit", zorder=3)
    if not is_exact(line):
        _paint_bands(axes, line, along, log)
    axes.set_title(curve.equation(log), color=MUTED)
    if keyed:
        legend(axes)
    return None


def _paint_bands(axes: Axes, line: LineFit, along: Floats, log: bool) -> None:
    shown = np.exp if log else np.asarray
    bands = {"confidence": line.confidence_band(along), "prediction": line.prediction_band(along)}
    # With three points a band is vast, so it may run off the plot and leave the data legible.
    reach = _BAND_REACH * np.ptp(line.y)
    ends = np.clip(bands["prediction"], line.y.min() - reach, line.y.max() + reach)
    axes.update_datalim([(shown(along[0]), shown(end)) for end in (ends.min(), ends.max())])
    axes.autoscale_view()
    axes.set_autoscaley_on(False)
    for (kind, band), alpha in zip(bands.items(), (0.22, 0.09), strict=True):
        low, high = shown(np.clip(band, -_LARGEST_LOG, _LARGEST_LOG) if log else band)
        axes.fill_between(
            shown(along), low, high, color=FIT, alpha=alpha, lw=0, label=f"95% {kind}"
        )


def keep_proportion(axes: Axes, x: Floats, y: Floats, log: bool) -> None:
    """A level cost should look level: keep zero in view, or on a log axis a factor of two."""
    heights = (y.mean() / 2**0.5, y.mean() * 2**0.5) if log else (0, y.max() or 1)
    axes.update_datalim([(x[0], height) for height in heights])


def _paint_residuals(axes: Axes, curve: Curve, log: bool) -> None:
    line = curve.line(log)
    if not line or is_exact(line):
        return say(axes, _EXACT if line else _no_line(curve, log))
    curve.set_x_axis(axes, log)
    set_ticks(axes.yaxis, curve.result.unit if curve.result.is_cost and not log else None)
    axes.set_ylabel("ln(measured / fitted)" if log else "measured − fitted")
    axes.axhline(0, color=FIT, lw=1.3, zorder=3)
    x = np.exp(line.x) if log else line.x
    if curve.result.is_cost and len(x) <= MAX_MARKS:
        axes.plot(x, line.residuals, color=DATA, lw=0.8, alpha=0.35)
    scatter(axes, x, line.residuals)


def _paint_quantiles(axes: Axes, curve: Curve, log: bool) -> None:
    line = curve.line(log)
    if not line or is_exact(line):
        return say(axes, _EXACT if line else _no_line(curve, log))
    count = len(line.residuals)
    # Blom's positions, which are near the expected order statistics of a normal sample.
    expected = ndtri((np.arange(1, count + 1) - 0.375) / (count + 0.25))
    seen = np.sort(line.residuals) / line.s
    if count > MAX_MARKS:
        # Even steps along the axis thin the middle and keep the tails.
        kept = np.unique(expected.searchsorted(np.linspace(expected[0], expected[-1], 200)))
        expected, seen = expected[kept], seen[kept]
    axes.plot(expected[[0, -1]], expected[[0, -1]], color=FIT, lw=1.3)
    scatter(axes, expected, seen)
    axes.set(xlabel="normal quantile", ylabel="standardised residual")
    set_ticks(axes.xaxis, None)
    set_ticks(axes.yaxis, None)
