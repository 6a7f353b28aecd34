"""The report of a plain regression: the line, its coefficient table, and whether it suits."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from ..analysis.external import fitted_lines
from ..linear_fit import LineFit
from ..result import Fit, Result
from . import phrases
from .console import table, text

COEFFICIENT_HEADER = ("", "estimate", "std. error", "t", "p", "95% interval")
# Smaller p-values are beyond the precision of their own assumptions.
_SMALLEST_P = 1e-16


def _digits(value: float, significant: int) -> str:
    """With its trailing zeros, which say how precise it is."""
    if 10**significant <= abs(value) * 10 < 1e13:
        return f"{value:.0f}"
    return f"{value:z#.{significant}g}"


def equation(result: Result, fit: Fit, log: bool = False) -> str:
    """dist = -17.579 + 3.932·speed"""
    x, y = result.labels.get("x", "x"), result.labels.get("y", "y")
    start = f"{_digits(fit.b0, 5)} {'-' if fit.b1 < 0 else '+'} {_digits(abs(fit.b1), 4)}"
    return f"ln {y} = {start}·ln {x}" if log else f"{y} = {start}·{x}"


def coefficient_rows(line: LineFit, x_name: str) -> list[list[str]]:
    terms = [
        ("intercept", line.b0, line.se_b0, line.t_test_b0(), line.b0_interval()),
        (x_name, line.b1, line.se_b1, line.t_test(), line.b1_interval()),
    ]
    return [
        [
            name,
            f"{estimate:z.7g}",
            f"{error:.5g}",
            f"{t:z.4g}",
            f"{p:.3g}" if p >= _SMALLEST_P else f"< {_SMALLEST_P:g}",
            f"{low:z.5g} to {high:z.5g}",
        ]
        for name, estimate, error, (t, p), (low, high) in terms
    ]


def render_regression(result: Result) -> Iterator[RenderableType]:
    line, fit = fitted_lines(result)["linear"], result.fits.get("linear")
    assert line and fit
    yield text(f"{result.id}: {equation(result, fit)}", "bold")
    yield Text()
    rows = coefficient_rows(line, result.labels.get("x", "x"))
    yield table(rows, COEFFICIENT_HEADER, range(1, len(COEFFICIENT_HEADER)))
    yield Text()
    yield table((text(label, "dim"), value) for label, value in facts(result, line))


def facts(result: Result, line: LineFit) -> list[tuple[str, str]]:
    rows = [
        ("linear?", phrases.linearity(result)),
        ("R²", f"{line.r_squared:.6f}"),
        ("residual s", f"{line.s:.6g} on {line.degrees_of_freedom:,} degrees of freedom"),
    ]
    if loglog := result.fits.get("loglog"):
        words = equation(result, loglog, log=True)
        rows.append(("log-log fit", f"{words}    R² {loglog.r_squared:.4f}"))
    return rows
