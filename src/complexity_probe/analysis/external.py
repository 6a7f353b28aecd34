"""Makes results from numbers that were measured elsewhere.

A result holds its data in one of two ways, and both survive saving.

* Costs (`is_cost`) are held like any measured run. `samples` has a point for each size, which is
  always called n, and the lines are fitted on the least value of each, since repeats at one size
  are no more evidence about a slope. Times are in seconds and memory in bytes where the unit is
  known; otherwise `unit` is the column's name.
* Plain regression (not `is_cost`) has every row in `rows`, in the file's order and units, and its
  lines are fitted on all of them. It has no `samples`, no sizes, no unit and no class.

`labels` has the names of the "x" and "y" columns. `fitted_lines` gives the very lines that `fits`
summarises, with their points, residuals and bands.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

import numpy as np
from numpy.typing import ArrayLike

from ..growth import big_o
from ..linear_fit import MIN_POINTS, Floats, LineFit, fit_line
from ..result import Note, Point, Result, Rows
from ..samples import Series
from .bounds import check_bound
from .diagnostics import diagnose
from .external_class import MIN_SPAN, verdict_on
from .fits import linear_fit, linearity, loglog_fit, slope_estimate, summarise
from .prediction import trend_of

# More sizes than this add nothing to a class, and no one reads a table of them.
MAX_SIZES = 60
# Noise does not make the typical reading grow this much faster than the least one.
_DIVERGING = 3
_METERS = {"s": "time", "B": "memory"}
_MORE_SIZES = "measure more sizes, over a wider range"


def result_from_timings(
    id: str, readings: Mapping[int, Sequence[float]], unit: str = "s", meter: str | None = None
) -> Result:
    """The fits and the class of costs above zero, given as size -> readings."""
    points = [Point({"n": n}, min(each), list(each)) for n, each in sorted(readings.items())]
    series = {point.size["n"]: point.value for point in points}
    meter = meter or _METERS.get(unit, "counter")
    result = Result(id, meter, unit, "measured elsewhere", {"n": list(series)}, samples=points)
    if len(series) < MIN_POINTS:
        add_doubt(
            result, f"a fit needs {MIN_POINTS} sizes, and it has {len(series)}; {_MORE_SIZES}"
        )
    else:
        _add_fits(result)
        _add_class(result, series)
        add_doubt(result, _doubt(points))
    return result


def result_from_costs(id: str, sizes: Floats, costs: Floats, unit: str, meter: str) -> Result:
    """The same for a column of whole sizes and one of costs, however long."""
    order = np.argsort(sizes, kind="stable")
    sizes, costs = sizes[order], costs[order]
    distinct, starts = np.unique(sizes, return_index=True)
    if len(distinct) <= MAX_SIZES:
        repeats = zip(distinct, np.split(costs, starts[1:]), strict=True)
        return result_from_timings(id, {int(n): each.tolist() for n, each in repeats}, unit, meter)
    # Geometric means keep a power law exact, however wide the band.
    log_sizes, log_costs = np.log(distinct), np.log(np.minimum.reduceat(costs, starts))
    edges = np.linspace(log_sizes[0], log_sizes[-1], MAX_SIZES + 1)[:-1]
    bands = np.unique(np.searchsorted(log_sizes, edges))
    counts = np.diff(bands, append=len(distinct))
    means = (np.exp(np.add.reduceat(each, bands) / counts) for each in (log_sizes, log_costs))
    pooled = {round(n): [float(cost)] for n, cost in zip(*means, strict=True)}
    result = result_from_timings(id, pooled, unit, meter)
    text = f"The {len(distinct):,} sizes are pooled into {len(pooled)} bands, by geometric mean."
    result.notes.append(Note("pooled", f"{text} For a line through every row, add --no-cost."))
    return result


def result_from_columns(
    id: str, x: ArrayLike, y: ArrayLike, x_name: str = "x", y_name: str = "y"
) -> Result:
    """The plain regression of `y` on `x`."""
    line = fit_line(x, y)
    result = Result(id, "regression", "", f"{len(line.x):,} rows", {"n": []}, is_cost=False)
    result.labels = {"x": x_name, "y": y_name}
    result.rows = Rows(line.x.tolist(), line.y.tolist())
    _add_fits(result, {"linear": line, "loglog": _loglog_line(line)})
    result.linear, result.notes = diagnose(line, x_name, y_name)
    counts = ((x_name, int((line.x <= 0).sum())), (y_name, int((line.y <= 0).sum())))
    if where := " and ".join(f"{count:,} in {name}" for name, count in counts if count):
        text = "There is no log-log fit, since zero and negative values have no logarithm"
        result.notes.append(Note("no-loglog", f"{text}: {where}."))
    return result


def fitted_lines(result: Result) -> dict[str, LineFit | None]:
    """The "linear" and "loglog" lines of `result.fits`; the second is fitted to ln x and ln y."""
    if result.rows:
        line = fit_line(result.rows.x, result.rows.y)
        return {"linear": line, "loglog": _loglog_line(line)}
    name = next(iter(result.sizes))
    series = {point.size[name]: point.value for point in result.along(name)}
    if len(series) < MIN_POINTS:
        return {"linear": None, "loglog": None}
    return {"linear": linear_fit(series), "loglog": loglog_fit(series)}


def add_doubt(result: Result, reason: str | None) -> None:
    if reason:
        result.doubt = reason
        result.notes.append(Note("doubt", f"No bound can pass: {reason}."))


def add_check(result: Result, bound: str) -> None:
    """Judge `result` against `bound`, with the remedies that apply to numbers from elsewhere."""
    check = check_bound(result, bound)
    result.checks.append(check)
    if (
        check.status == "pass"
        and check_bound(replace(result, suggested=[]), bound).status != "pass"
    ):
        text = (
            "The timings suggest a log factor beyond the bound. Caches can mimic one, so it passes."
        )
        result.notes.append(Note("log-factor", text))
    if check.status == "inconclusive":
        found = " or ".join(map(big_o, result.plausible))
        check.reason = result.doubt or f"it is {found}; {_MORE_SIZES}, to settle it"


def _loglog_line(line: LineFit) -> LineFit | None:
    positive = min(line.x.min(), line.y.min()) > 0
    # Far from zero, distinct values of x can share one logarithm.
    if positive and np.log(line.x.min()) < np.log(line.x.max()):
        return fit_line(np.log(line.x), np.log(line.y))
    return None


def _add_fits(result: Result, lines: dict[str, LineFit | None] | None = None) -> None:
    lines = lines or fitted_lines(result)
    result.fits = {name: summarise(line) for name, line in lines.items()}
    if exponent := slope_estimate(lines["loglog"]):
        result.exponents = {"n": exponent}


def _add_class(result: Result, series: Series) -> None:
    verdict = verdict_on(series, timed=result.meter == "time")
    result.growth, result.evidence = str(verdict.growth), result.meter
    result.plausible = [str(each) for each in verdict.plausible]
    result.suggested = [str(each) for each in verdict.suggested]
    result.linear = linearity(series, verdict.growth, verdict.plausible)
    result.trend = trend_of(series, verdict.growth)


def _doubt(points: list[Point]) -> str | None:
    span = points[-1].size["n"] / points[0].size["n"]
    if span < MIN_SPAN:
        return f"the largest size is only {span:.3g}× the smallest; {_MORE_SIZES}"
    excess = [median(point.samples) / point.value for point in points]
    if min(excess[-2:]) > _DIVERGING * min(excess):
        return "the readings at one size draw apart as n grows; if they mix series, split them"
    return None
