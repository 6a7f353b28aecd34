"""What a plot draws from a result: its points, and the very lines that the result reports."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes

from ..analysis.external import fitted_lines
from ..analysis.fits import summarise
from ..linear_fit import Floats, LineFit
from ..result import Point, Result
from . import phrases, regression
from .plot_style import label, set_ticks
from .tables import cost_name

_AXIS_LETTERS, _EQUATION_LETTERS = 40, 11
# Residuals this small beside the terms that they are the difference of are floats' rounding.
_ROUNDING = 16 * np.finfo(float).eps


@dataclass(frozen=True)
class Panel:
    """One plot, with a line on how to read it."""

    title: str
    how_to_read: str
    paint: Callable[[Axes], None]
    solid: bool = False  # drawn in three dimensions
    stretches: bool = False  # reads well across a whole row


@dataclass(frozen=True, eq=False)
class Curve:
    """The values `y` that are fitted against `x`, and all the readings that they came from."""

    result: Result
    points: list[Point]
    x_name: str
    y_name: str
    x: Floats
    y: Floats
    readings: tuple[Floats, Floats]
    linear: LineFit | None = None
    loglog: LineFit | None = None

    def line(self, log: bool) -> LineFit | None:
        return self.loglog if log else self.linear

    def equation(self, log: bool) -> str:
        """As the other reports write it, with names short enough to leave room for the numbers."""
        fit, result = summarise(self.line(log)), self.result
        assert fit
        name = label(self.x_name, _EQUATION_LETTERS)
        if not result.is_cost:
            labels = {"x": name, "y": label(self.y_name, _EQUATION_LETTERS)}
            words = regression.equation(replace(result, labels=labels), fit, log)
        elif log:
            words = phrases.loglog_equation(fit, name)
        else:
            words = phrases.linear_equation(fit, result.unit, name)
        return f"{words}; R² {fit.r_squared:.4f}"

    def set_axes(self, axes: Axes, log_x: bool, log_y: bool) -> None:
        self.set_x_axis(axes, log_x)
        axes.set_yscale("log" if log_y else "linear")
        axes.set_ylabel(self.y_name)
        set_ticks(axes.yaxis, self.result.unit if self.result.is_cost else None, log_y)

    def set_x_axis(self, axes: Axes, log: bool) -> None:
        axes.set_xscale("log" if log else "linear")
        axes.set_xlabel(self.x_name)
        set_ticks(axes.xaxis, "" if self.result.is_cost else None, log)


def curve_of(result: Result, name: str | None = None) -> Curve:
    """Along the size `name`, which is the first unless given."""
    name = name or next(iter(result.sizes))
    lines = fitted_lines(replace(result, sizes={name: result.sizes[name], **result.sizes}))
    curve = curve_through(result, name, result.along(name))
    curve = replace(curve, linear=lines["linear"], loglog=lines["loglog"])
    if curve.linear and not result.is_cost:
        return replace(curve, x=curve.linear.x, y=curve.linear.y)
    return curve


def curve_through(result: Result, name: str, points: list[Point]) -> Curve:
    points = sorted(points, key=lambda point: point.size[name])
    x = np.array([point.size[name] for point in points], dtype=float)
    y = np.array([point.value for point in points], dtype=float)
    readings = np.array([each for point in points for each in point.samples], dtype=float)
    sizes = np.repeat(x, [len(point.samples) for point in points])
    x_name = label(result.labels.get("x", name), _AXIS_LETTERS)
    y_name = label(cost_name(result), _AXIS_LETTERS)
    return Curve(result, points, x_name, y_name, x, y, (sizes, readings))


def ladders_of(result: Result) -> dict[str, Curve]:
    """With two sizes: each alone, and both together against the first."""
    first, second = result.sizes
    alone = {name: result.along(name) for name in result.sizes}
    corner = [point for point in alone[first] if point in alone[second]]
    rest = [p for p in result.samples if p not in alone[first] and p not in alone[second]]
    curves = {f"{name} alone": curve_of(result, name) for name in result.sizes}
    return curves | {"both together": curve_through(result, first, corner + rest)}


def positive(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The points that logarithmic axes can show."""
    kept = (x > 0) & (y > 0)
    return x[kept], y[kept]


def is_exact(line: LineFit) -> bool:
    terms = np.abs(line.y).max() + abs(line.b1) * np.abs(line.x).max()
    return bool(np.abs(line.residuals).max() <= _ROUNDING * terms)
