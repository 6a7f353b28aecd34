"""A result's facts and sizes as rows of plain text, for any report to lay out."""

from __future__ import annotations

from ..growth import big_o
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


def bare_value(value: float, result: Result) -> str:
    """Times and bytes with their unit. That of a count is its column's title."""
    return format_value(value, result.unit if result.unit in ("s", "B") else "")


def size_columns(result: Result) -> list[tuple[str, list[str]]]:
    """The titles and cells of the table of sizes. A user's title may be the same as one of ours."""
    points = result.samples
    columns = [
        (result.labels.get("x", name), [f"{point.size[name]:,}" for point in points])
        for name in result.sizes
    ]
    columns.append((cost_name(result), [bare_value(point.value, result) for point in points]))
    if len(result.sizes) == 1:
        per_item = (point.value / max(point.size.values()) for point in points)
        columns.append(("per item", [bare_value(value, result) for value in per_item]))
    if result.unit == "s":
        lines = ["" if point.steps is None else format_value(point.steps, "") for point in points]
        columns += [("calls", [str(len(point.samples)) for point in points]), ("lines", lines)]
    return [(title, cells) for title, cells in columns if any(cells)]


def summary_cells(result: Result) -> dict[str, str]:
    """A cost's row in a table of several."""
    bounds = (big_o(each.expected) + " memory" * (each.kind == "memory") for each in result.checks)
    return {
        "class": phrases.classes(result.growth, result.plausible),
        "exponent": ", ".join(f"{each.estimate:z.2f}" for each in result.exponents.values()),
        "memory": big_o(result.memory.growth) if result.memory.growth else "",
        "expected": ", ".join(bounds),
    }
