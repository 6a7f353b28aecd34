"""The plots of how costs grow: several side by side, per item, and their local exponents."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..linear_fit import Floats
from .plot_data import Curve, Panel, positive
from .plot_fits import MAX_MARKS, keep_proportion
from .plot_forecast import costs_at, sizes_between, within_reach
from .plot_legend import legend
from .plot_style import COLOURS, FIT, MARKERS, say, set_ticks

Curves = Mapping[str, Curve]

# Between sizes that nearly coincide a slope is all noise, so a range has at most this many steps.
_MAX_STEPS = 20
# With more crossovers than this, a key to each would crowd out the plot.
_MAX_NAMED = 3
# A longer key takes too much room to repeat on every plot.
_MAX_REPEATED = 4


def overlay_panel(curves: Curves, log: bool) -> Panel:
    first = next(iter(curves.values()))
    return Panel(
        f"{'Log-log' if log else 'Even axes'}: {first.y_name} against {first.x_name}",
        "A steeper curve grows faster, and a lower one is cheaper at that size."
        if log
        else "On even axes, the gap at the largest sizes appears in its true proportion.",
        partial(_paint_overlay, curves=curves, log=log, leading=log),
    )


def per_item_panel(curves: Curves) -> Panel:
    x_name = next(iter(curves.values())).x_name
    each = {
        name: replace(curve, y=curve.y / curve.x, y_name=f"{curve.y_name} / {x_name}")
        for name, curve in curves.items()
    }
    return Panel(
        "Cost per item",
        "Level is linear. A step that levels off again is usually a cache; a steady climb is not.",
        partial(_paint_overlay, curves=each, log=True),
    )


def local_exponent_panel(curves: Curves) -> Panel:
    return Panel(
        "Local exponent",
        "The log-log slope between neighbouring sizes. Where it settles is the degree.",
        partial(_paint_local_exponents, curves=curves),
    )


def semilog_panel(curve: Curve) -> Panel:
    def paint(axes: Axes) -> None:
        curve.set_axes(axes, log_x=False, log_y=True)
        axes.plot(*positive(curve.x, curve.y), "o-", color=COLOURS[0], lw=1.3)

    return Panel(
        f"Semi-log: {curve.y_name} against {curve.x_name}",
        "Exponential growth is straight on these axes, and any polynomial bends down.",
        paint,
        stretches=True,
    )


def local_exponents(curve: Curve) -> tuple[Floats, Floats]:
    """Each step's geometric middle, and the slope of ln y on ln x across it."""
    x, y = np.log(positive(curve.x, curve.y))
    kept, place = [], 0
    while place < len(x):
        kept.append(place)
        place = int(x.searchsorted(x[place] + np.ptp(x) / _MAX_STEPS, "right"))
    x, y = x[kept], y[kept]
    return np.exp((x[1:] + x[:-1]) / 2), np.diff(y) / np.diff(x)


def _styled(curves: Curves) -> Iterator[tuple[str, Curve, dict[str, Any]]]:
    for (name, curve), colour, marker in zip(curves.items(), cycle(COLOURS), cycle(MARKERS)):
        yield name, curve, {"color": colour, "marker": marker, "lw": 1.3, "ms": 4}


def _paint_overlay(axes: Axes, curves: Curves, log: bool, leading: bool = False) -> None:
    """The `leading` plot of a group has the crossovers, and always a key."""
    if log and not any((curve.y > 0).any() for curve in curves.values()):
        return say(axes, "Every value is zero, which has no logarithm.")
    next(iter(curves.values())).set_axes(axes, log, log)
    for name, curve, look in _styled(curves):
        x, y = positive(curve.x, curve.y) if log else (curve.x, curve.y)
        kept = slice(None, None, 1 + len(x) // MAX_MARKS)
        if len(x):
            keep_proportion(axes, x, y, log)
        name += " (all zero)" if log and not len(x) else ""
        axes.plot(x[kept], y[kept], label=name, markevery=1 + len(x[kept]) // _MAX_STEPS, **look)
    if leading:
        _mark_crossovers(axes, curves)
    if leading or len(curves) <= _MAX_REPEATED:
        legend(axes)


def _mark_crossovers(axes: Axes, curves: Curves) -> None:
    by_id = {curve.result.id: (curve, look) for _, curve, look in _styled(curves)}
    crossovers = [each for curve in curves.values() for each in curve.result.crossovers]
    pairs = [
        (each, by_id[each.faster], by_id[each.slower])
        for each in crossovers
        if all(
            name in by_id and within_reach(by_id[name][0], each.size or 0)
            for name in (each.faster, each.slower)
        )
    ]
    for place, (crossover, *pair) in enumerate(pairs):
        size = crossover.size or 0
        for curve, look in pair:
            if size > curve.x[-1]:
                sizes = sizes_between(curve.x[-1], size)
                axes.plot(sizes, costs_at(curve, sizes)[0], "--", color=look["color"], lw=1)
        words = f"crossover near n = {size:,}" + " (extrapolated)" * crossover.extrapolated
        words, width = (words, 11) if len(pairs) <= _MAX_NAMED else ("crossover" * (not place), 6)
        faster, look = pair[0]
        cost = costs_at(faster, [size])[0]
        # The ring has the colour of the one that is ahead from there on.
        axes.plot(size, cost, "o", ms=width, mfc="none", mec=look["color"], zorder=5, label=words)


def _paint_local_exponents(axes: Axes, curves: Curves) -> None:
    steps = {name: local_exponents(curve) for name, curve in curves.items()}
    slopes = np.concatenate([slope for _, slope in steps.values()])
    if not len(slopes):
        return say(axes, "No slope: that takes two values above zero.")
    first = next(iter(curves.values()))
    first.set_x_axis(axes, log=True)
    for name, _, look in _styled(curves):
        axes.plot(*steps[name], label=name, **look)
    if len(curves) == 1 and first.loglog:
        low, high = first.loglog.b1_interval()
        axes.axhline(first.loglog.b1, color=FIT, lw=1.3, zorder=1.9, label="fitted exponent, 95%")
        axes.axhspan(low, high, color=FIT, alpha=0.15, lw=0)
    # At least one whole degree is in view, so that noise is not magnified into a trend.
    low, high = min(slopes.min(), round(slopes.min())), max(slopes.max(), round(slopes.max()))
    margin = max(0.5 - (high - low) / 2, 0.12 * (high - low))
    axes.set_ylim(low - margin, high + margin)
    axes.update_datalim([(size, low) for curve in curves.values() for size in curve.x[:1]])
    axes.update_datalim([(size, low) for curve in curves.values() for size in curve.x[-1:]])
    axes.autoscale_view(scaley=False)
    axes.set_ylabel("slope between neighbours")
    set_ticks(axes.yaxis, None)
    if len(curves) <= _MAX_REPEATED:
        legend(axes)
