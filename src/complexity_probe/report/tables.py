"""A result's facts and sizes as rows of plain text, for any report to lay out."""

from __future__ import annotations

from ..result import Result
from ..units import format_value
from . import phrases


def cost_name(result: Result) -> str:
    """What the values are of."""
    measured = {"s": "time", "B": "peak memory"}.get(result.unit, result.unit)
    # Times and bytes were converted, so a header's own unit, as in "time (ms)", would mislead.
    return measured if result.unit in ("s", "B") else result.labels.get("y", measured)


def facts(result: Result) -> list[tuple[str, str]]:
    several = len(result.sizes) > 1
    rows = [
        (f"exponent of {name}" if several else "exponent", phrases.exponent(estimate))
        for name, estimate in result.exponents.items()
    ]
    rows += [("linear?", phrases.linearity(result))] if result.linear else []
    name = next(iter(result.sizes))
    if fit := result.fits.get("loglog"):
        words = phrases.loglog_equation(fit, name)
        rows.append(("log-log fit", f"{words}    R² {fit.r_squared:.4f}"))
    if fit := result.fits.get("linear"):
        words = phrases.linear_equation(fit, result.unit, name)
        rows.append(("linear fit", f"{words}    R² {fit.r_squared:.4f}"))
    if result.memory.growth:
        rows.append(("memory", phrases.classes(result.memory.growth, result.memory.plausible)))
    rows.append(("input", result.input))
    return rows + ([("class from", phrases.evidence(result))] if result.evidence else [])


def size_columns(result: Result) -> dict[str, list[str]]:
    """The table of sizes, without the columns that would be empty."""
    points = result.samples
    columns = {
        result.labels.get("x", name): [f"{point.size[name]:,}" for point in points]
        for name in result.sizes
    }
    unit = result.unit if result.unit in ("s", "B") else ""
    columns[cost_name(result)] = [format_value(point.value, unit) for point in points]
    if len(result.sizes) == 1:
        per_item = (point.value / max(point.size.values()) for point in points)
        columns["per item"] = [format_value(value, unit) for value in per_item]
    if result.unit == "s":
        columns["calls"] = [str(len(point.samples)) for point in points]
        columns["lines"] = ["" if p.steps is None else format_value(p.steps, "") for p in points]
    return {title: cells for title, cells in columns.items() if any(cells)}
