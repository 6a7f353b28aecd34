"""Says in words whether a straight line suits the data. R² cannot: Anscombe's sets share one."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc, stdtr

from ..linear_fit import Floats, LineFit, fit_line
from ..result import Linearity, Note

# Several tests are made, so each is strict.
_SIGNIFICANT = 0.01
# With many rows any flaw is significant. It must also account for this share of the scatter.
_NOTABLE_SHARE = 0.05
# The usual level for the test of the slope, as in its 95% interval.
_SLOPE_LEVEL = 0.05
# With fewer rows, the tests would miss even a plain curve.
_ENOUGH_ROWS = 6
# A row with this leverage drags the line through itself, wherever it lies.
_DECISIVE_LEVERAGE = 0.9
# Cook's distance at which leaving a row out moves the line by about its own uncertainty.
_INFLUENTIAL = 0.5
# Residuals this small beside the values are those of floating point.
_ROUNDING = 1e-12
# Waves and steps are sought in the mean residual of this many stretches of x.
_STRETCHES, _ROWS_PER_STRETCH = 10, 4


@dataclass
class _Outlier:
    row: int
    share: float  # of the RSS, which leaving the row out removes
    influential: bool


def diagnose(line: LineFit, x_name: str, y_name: str) -> tuple[Linearity, list[Note]]:
    """The answer to "is it linear?", and a note with a remedy for each flaw."""

    def row(index: int) -> str:
        return f"{x_name} = {line.x[index]:g}, {y_name} = {line.y[index]:g}"

    if not line.syy:
        return Linearity(True, f"{y_name} is constant, so the line is level"), []
    if line.s <= _ROUNDING * np.abs(line.y).max():
        return Linearity(True, "every row lies on the line"), []
    leverage = line.leverage(line.x)
    outlier, bend = _outlier(line, leverage), _bend(line)
    if bend and not (outlier and outlier.share > bend):
        remedy = "Its errors and p-values do not hold. Try the log-log fit, or a narrower range."
        note = Note("curved", f"A curve accounts for {bend:.0%} of what the line misses. {remedy}")
        return Linearity(False, "the residuals curve, so a line is the wrong shape"), [note]
    notes = []
    answer = Linearity(True, "the residuals scatter about the line with no pattern")
    if len(line.x) < _ENOUGH_ROWS:
        answer = Linearity(None, f"{len(line.x)} rows are too few to show a pattern")
    elif len(np.unique(line.x)) == 2:
        answer = Linearity(None, f"{x_name} has only two values, and any two lie on a line")
    elif line.t_test()[1] > _SLOPE_LEVEL:
        answer = Linearity(None, f"there is no clear sign that {y_name} changes with {x_name}")
    if leverage.max() > _DECISIVE_LEVERAGE and len(line.x) >= _ENOUGH_ROWS:
        far = int(leverage.argmax())
        answer = Linearity(None, "the slope rests on one row with high leverage")
        text = f"The row with {row(far)} lies so far out in {x_name} that the line must pass by it."
        notes.append(Note("leverage", f"{text} Add rows between it and the others."))
    elif outlier:
        others = fit_line(np.delete(line.x, outlier.row), np.delete(line.y, outlier.row))
        if outlier.influential:
            answer = Linearity(False, "one outlier pulls the line away from the other rows")
        text = f"The row with {row(outlier.row)} is an outlier. Without it the slope is"
        notes.append(Note("outlier", f"{text} {others.b1:.4g}, not {line.b1:.4g}. Check that row."))
    if widening := _widening(line):
        if answer.answer:
            answer.reason = "the residuals do not curve, though their spread is uneven"
        text = f"The scatter {'widens' if widening > 0 else 'narrows'} as {x_name} grows"
        notes.append(Note("spread", f"{text}, so the errors and bands are only rough."))
    return answer, notes


def _outlier(line: LineFit, leverage: Floats) -> _Outlier | None:
    """The row with the largest studentised residual, if chance would rarely give any as large."""
    rows, freedom = len(line.x), line.degrees_of_freedom - 1
    if rows < _ENOUGH_ROWS:
        return None
    free = np.where(leverage > _DECISIVE_LEVERAGE, np.inf, 1 - leverage)
    removed = line.residuals**2 / free
    row = int(removed.argmax())
    share = min(1.0, float(removed[row]) / line.rss)
    t = math.sqrt(freedom * share / (1 - share)) if share < 1 else math.inf
    if share < _NOTABLE_SHARE or 2 * rows * stdtr(freedom, -t) > _SIGNIFICANT:
        return None
    cook = removed[row] / line.s_squared * leverage[row] / free[row] / 2
    return _Outlier(row, share, bool(cook > _INFLUENTIAL))


def _bend(line: LineFit) -> float:
    """The share of the RSS that a parabola, or a level for each stretch of x, explains; or 0."""
    rows, along = len(line.x), (line.x - line.x.min()) / np.ptp(line.x)
    # What is left of x² once its own line is taken out is the pure bend.
    parabola = fit_line(along, along**2).residuals
    shares = []
    if np.ptp(parabola) > math.sqrt(_ROUNDING):
        shares.append((fit_line(parabola, line.residuals).r_squared, 1))
    count = min(_STRETCHES, rows // _ROWS_PER_STRETCH)
    if count > 2:
        stretch = np.minimum(along * count, count - 1).astype(int)
        sizes, sums = np.bincount(stretch), np.bincount(stretch, line.residuals)
        explained = (sums[sizes > 0] ** 2 / sizes[sizes > 0]).sum()
        shares.append((float(explained) / line.rss, int((sizes > 0).sum()) - 1))
    return max((share for share, terms in shares if _is_real(share, terms, rows)), default=0.0)


def _widening(line: LineFit) -> float:
    """The slope of the residuals' size on x, or 0 where there is no clear one."""
    spread = fit_line(line.x, np.abs(line.residuals))
    return spread.b1 if _is_real(spread.r_squared, 1, len(line.x)) else 0.0


def _is_real(share: float, terms: int, rows: int) -> bool:
    """The F-test for `terms` more coefficients that explain `share` of what the line leaves."""
    freedom = rows - 2 - terms
    if freedom < 1 or share < _NOTABLE_SHARE:
        return False
    f = share / terms / (1 - share) * freedom if share < 1 else math.inf
    return bool(fdtrc(terms, freedom, f) < _SIGNIFICANT)
