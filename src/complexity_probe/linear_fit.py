"""Simple linear regression. Every line in the product is fitted here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ProbeError

Floats = NDArray[np.float64]

# Two points fix a line and leave no degree of freedom for its error.
MIN_POINTS = 3


@dataclass(frozen=True, eq=False)
class LineFit:
    """The least-squares line y = b0 + b1·x, with b1 = Sxy/Sxx and b0 = ȳ − b1·x̄."""

    x: Floats
    y: Floats
    b0: float
    b1: float
    x_mean: float
    y_mean: float
    sxx: float
    sxy: float
    syy: float
    rss: float
    residuals: Floats
    total_weight: float

    @property
    def degrees_of_freedom(self) -> int:
        return len(self.x) - 2

    @property
    def s_squared(self) -> float:
        """The variance of the errors: RSS/(m − 2) for m points."""
        return self.rss / self.degrees_of_freedom

    @property
    def s(self) -> float:
        return math.sqrt(self.s_squared)

    @property
    def r_squared(self) -> float:
        """1 − RSS/Syy; 0 for a constant y, which leaves nothing to explain."""
        return max(0.0, 1 - self.rss / self.syy) if self.syy else 0.0

    @property
    def se_b0(self) -> float:
        return self.s * math.sqrt(self.leverage(0.0))

    @property
    def se_b1(self) -> float:
        return self.s / math.sqrt(self.sxx)

    def t_test(self, b1: float = 0.0) -> tuple[float, float]:
        """The t statistic and two-sided p-value for the hypothesis that the slope is `b1`."""
        return self._test(self.b1 - b1, self.se_b1)

    def t_test_b0(self, b0: float = 0.0) -> tuple[float, float]:
        """The same test for the intercept."""
        return self._test(self.b0 - b0, self.se_b0)

    def b0_interval(self, level: float = 0.95) -> tuple[float, float]:
        margin = self.t_quantile(level) * self.se_b0
        return self.b0 - margin, self.b0 + margin

    def b1_interval(self, level: float = 0.95) -> tuple[float, float]:
        margin = self.t_quantile(level) * self.se_b1
        return self.b1 - margin, self.b1 + margin

    def predict(self, x: ArrayLike) -> Any:
        """The line's height at `x`: a float for a number, an array for several."""
        height = self.y_mean + self.b1 * (np.asarray(x, dtype=float) - self.x_mean)
        return height if height.ndim else float(height)

    def leverage(self, x: ArrayLike) -> Any:
        """1/m + (x − x̄)²/Sxx: the variance of the line's height at `x`, in units of s²."""
        return 1 / self.total_weight + (np.asarray(x, dtype=float) - self.x_mean) ** 2 / self.sxx

    def confidence_band(self, x: ArrayLike, level: float = 0.95) -> tuple[Any, Any]:
        """Bounds on the mean of y at `x`."""
        return self._band(x, self.leverage(x), level)

    def prediction_band(self, x: ArrayLike, level: float = 0.95) -> tuple[Any, Any]:
        """Bounds on one new observation (of weight 1) at `x`."""
        return self._band(x, 1 + self.leverage(x), level)

    def _band(self, x: ArrayLike, variance: Any, level: float) -> tuple[Any, Any]:
        margin = self.t_quantile(level) * self.s * np.sqrt(variance)
        height = self.predict(x)
        return height - margin, height + margin

    def _test(self, difference: float, error: float) -> tuple[float, float]:
        # scipy takes longer to import than most fits take, and a slope alone does not need it.
        from scipy.special import stdtr

        if not difference:
            return 0.0, 1.0
        t = difference / error if error else math.copysign(math.inf, difference)
        return t, float(2 * stdtr(self.degrees_of_freedom, -abs(t)))

    def t_quantile(self, level: float) -> float:
        """How many standard errors an interval at `level` reaches to each side."""
        from scipy.special import stdtrit

        if not 0 < level < 1:
            raise ProbeError(f"A confidence level lies between 0 and 1, like 0.95; got {level}.")
        return float(stdtrit(self.degrees_of_freedom, (1 + level) / 2))


def fit_line(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> LineFit:
    """Fit y = b0 + b1·x by least squares. `weights`, if given, are inverse variances.

    >>> fit_line([100, 110, 120], [72, 75, 78]).predict(130)
    81.0
    """
    xs, ys = _column("x", x), _column("y", y)
    ws = np.ones(len(xs)) if weights is None else _column("weights", weights)
    if len(ys) != len(xs) or len(ws) != len(xs):
        name, other = ("y", ys) if len(ys) != len(xs) else ("weights", ws)
        raise ProbeError(f"x has {len(xs)} values and {name} has {len(other)}; lengths must match.")
    if len(xs) < MIN_POINTS:
        raise ProbeError(f"Too few points: a fit needs at least {MIN_POINTS}, got {len(xs)}.")
    if xs.min() == xs.max():
        raise ProbeError(f"x is constant (always {xs[0]:g}), so there is no slope. Vary x.")
    if ws.min() <= 0:
        raise ProbeError("weights must be positive.")
    total = float(ws.sum())
    # Summed from its first value, a constant y has exactly that mean, and so no slope of rounding.
    x_mean, y_mean = float(ws @ xs) / total, float(ys[0] + ws @ (ys - ys[0]) / total)
    # Centring first keeps the digits that raw sums of squares lose when x is far from zero.
    dx, dy = xs - x_mean, ys - y_mean
    weighted_dx = ws * dx
    with np.errstate(over="ignore", invalid="ignore"):  # Refused just below, in our own words.
        sxx, sxy, syy = float(weighted_dx @ dx), float(weighted_dx @ dy), float((ws * dy) @ dy)
    if not (0 < sxx < math.inf and syy < math.inf):
        raise ProbeError("The values are too large or too small to square. Rescale them.")
    b1 = sxy / sxx
    residuals = dy - b1 * dx
    rss = float((ws * residuals) @ residuals)
    b0 = y_mean - b1 * x_mean
    return LineFit(xs, ys, b0, b1, x_mean, y_mean, sxx, sxy, syy, rss, residuals, total)


def _column(name: str, values: ArrayLike) -> Floats:
    try:
        column = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ProbeError(f"{name} must be a sequence of numbers: {error}.") from None
    if column.ndim != 1:
        raise ProbeError(f"{name} must be one-dimensional; its shape is {column.shape}.")
    finite = np.isfinite(column)
    if not finite.all():
        index = int(finite.argmin())
        raise ProbeError(f"{name}[{index}] is {column[index]}, which is not finite. Remove it.")
    return column
