"""The views in three dimensions: a cost over two sizes, and what least squares minimises."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from matplotlib import colormaps, ticker

from ..linear_fit import Floats, LineFit
from .plot_data import Curve, Panel, is_exact
from .plot_growth import Curves
from .plot_legend import key_of
from .plot_style import COLOURS, FIT, MARKERS, RULE, log_ticks, tick_text

# The bowl is drawn this many standard errors to each side of its bottom.
_REACH = 3
_RINGS, _SPOKES = 9, 37
# Three or four ticks are all that a slanted axis has room for.
_TICKS = 4


def rss_panels(curve: Curve) -> list[Panel]:
    """For the log-log fit of a cost, or else the linear one. No panel where there is no fit."""
    log = curve.result.is_cost and curve.loglog is not None
    line = curve.line(log)
    title = f"Residual sum of squares of the {'log-log' if log else 'linear'} fit"
    reading = (
        "Every intercept b0 and slope b1 misses the points by some amount; the fit is the lowest "
        "point. A long valley means that one can be traded for the other."
    )
    return [Panel(title, reading, partial(_paint_rss, line=line), solid=True)] if line else []


def surface_panel(curves: Curves) -> Panel:
    result = next(iter(curves.values())).result
    return Panel(
        "Cost over {} and {}, log scales".format(*result.sizes),
        "Where both sizes grow together, the slopes of a product add up; those of a sum do not. "
        "The surface only joins the measured points.",
        partial(_paint_surface, curves=curves),
        solid=True,
    )


def rss_at(line: LineFit, b0: Floats, b1: Floats) -> Floats:
    """Σ(y − b0 − b1·x)², from the fit's sums and with no pass over its points."""
    shift = b0 - line.b0 + (b1 - line.b1) * line.x_mean
    return line.rss + line.total_weight * shift**2 + line.sxx * (b1 - line.b1) ** 2


def _tidy(axes: Any, azimuth: float) -> None:
    axes.view_init(elev=24, azim=azimuth)
    axes.set_box_aspect((4, 4, 3), zoom=0.92)
    axes.computed_zorder = False
    axes.tick_params(labelsize=7.5, pad=0)
    axes.tick_params(axis="z", pad=4)
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_pane_color("white")
        axis.line.set_color(RULE)
        axis.labelpad = 10 if axis is axes.zaxis else 2


def _paint_rss(axes: Any, line: LineFit) -> None:
    # An exact fit has no error to set the scale, so the spread of y does.
    error = 0.1 * (line.y.std() or 1) if is_exact(line) else line.s
    # Rings of equal RSS make a bowl; a square grid would show only the valley's steep walls.
    radius, angle = np.meshgrid(
        np.linspace(0, _REACH * error, _RINGS), np.linspace(0, 2 * np.pi, _SPOKES)
    )
    tilt = radius * np.cos(angle) / np.sqrt(line.sxx)
    b0 = line.b0 + radius * np.sin(angle) / np.sqrt(line.total_weight) - tilt * line.x_mean
    b1 = line.b1 + tilt
    rss = rss_at(line, b0, b1)
    floor = rss.min() - 0.25 * np.ptp(rss)
    for ring in range(2, _RINGS, 2):
        axes.plot(b0[:, ring], b1[:, ring], floor, color=COLOURS[0], lw=0.6, alpha=0.5)
    look = {"cmap": colormaps["Blues_r"], "alpha": 0.6, "lw": 0.2, "edgecolor": COLOURS[0]}
    axes.plot_surface(b0, b1, rss, zorder=3, **look)
    axes.plot([line.b0] * 2, [line.b1] * 2, [floor, line.rss], color=FIT, lw=1, zorder=4)
    where = f"minimum at b0 = {line.b0:z.4g}, b1 = {line.b1:z.4g}"
    axes.plot([line.b0], [line.b1], [line.rss], "o", color=FIT, ms=6, zorder=5, label=where)
    axes.set(xlabel="intercept b0", ylabel="slope b1", zlabel="RSS", zlim=(floor, rss.max()))
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_major_locator(ticker.MaxNLocator(_TICKS - 1))
        axis.set_major_formatter(lambda value, _: f"{value:z.6g}".replace("-", "−"))
    # Seen across the valley, which runs one way or the other with the sign of x̄.
    _tidy(axes, -122 if line.x_mean >= 0 else -58)
    key_of(axes)


def _paint_surface(axes: Any, curves: Curves) -> None:
    first = next(iter(curves.values()))
    result = first.result
    # Matplotlib's solid axes have no log scale, so logarithms are drawn and labelled as values.
    ladders = {
        name: np.log10(
            [[*map(p.size.__getitem__, result.sizes), p.value] for p in curve.points if p.value > 0]
        ).reshape(-1, 3)
        for name, curve in curves.items()
    }
    points = np.concatenate(list(ladders.values()))
    if np.linalg.matrix_rank(points[:, :2] - points[0, :2]) == 2:
        axes.plot_trisurf(*points.T, color="#9ecae1", alpha=0.35, lw=0, shade=False, zorder=2)
    for (name, ladder), colour, marker in zip(ladders.items(), COLOURS, MARKERS, strict=False):
        axes.plot(*ladder.T, color=colour, marker=marker, ms=4, lw=1.3, zorder=3, label=name)
    units = ("", "", result.unit)
    for axis, values, unit in zip(
        (axes.xaxis, axes.yaxis, axes.zaxis), points.T, units, strict=True
    ):
        ticks = log_ticks(10 ** values.min() / 1.01, 10 ** values.max() * 1.01)
        ticks = ticks[:: 1 + (len(ticks) - 1) // (_TICKS + 1)]
        axis.set_ticks(np.log10(ticks), [tick_text(tick, unit) for tick in ticks])
    axes.set(**dict(zip(("xlabel", "ylabel"), result.sizes, strict=True)), zlabel=first.y_name)
    _tidy(axes, -125)
    key_of(axes)
