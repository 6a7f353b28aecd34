"""The regression core, against certified values, scipy and simulation."""

import math

import numpy as np
import pytest
from fit_support import SHARED, needs_shared
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from complexity_probe import fit_line
from complexity_probe.errors import ProbeError


def columns(name):
    return np.loadtxt(SHARED / name, delimiter=",", skiprows=1).T


@needs_shared
def test_cars():
    line = fit_line(*columns("cars.csv"))
    assert (line.b0, line.b1, line.r_squared) == pytest.approx(
        (-17.579095, 3.932409, 0.651079), abs=1e-6
    )


@needs_shared
def test_norris_to_ten_digits():
    y, x = columns("norris.csv")
    line = fit_line(x, y)
    found = (line.b0, line.se_b0, line.b1, line.se_b1, line.s, line.r_squared)
    certified = (-0.262323073774029, 0.232818234301152, 1.00211681802045, 0.000429796848199937)
    certified += (0.884796396144373, 0.999993745883712)
    assert found == pytest.approx(certified, rel=1e-10, abs=0)


def test_worked_example():
    x = np.array([70, 100, 100, 110, 120, 160])
    line = fit_line(x, 42 + 0.3 * x + np.array([0, 2, -2, 0, 0, 0]))
    assert (line.x_mean, line.y_mean, line.sxy, line.sxx) == pytest.approx((110, 75, 1320, 4400))
    assert (line.b0, line.b1, line.predict(120)) == pytest.approx((42, 0.30, 78))
    assert (line.rss, line.s_squared) == pytest.approx((8, 2))
    assert line.residuals == pytest.approx([0, 2, -2, 0, 0, 0])


eighths = st.integers(-8000, 8000).map(lambda each: each / 8)


@pytest.mark.parametrize("offset", [0, 1e9])
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(eighths, eighths), min_size=3, max_size=30))
def test_agrees_with_scipy(offset, points):
    x, y = np.array(points).T
    assume(np.ptp(x) >= 1 and np.ptp(y) >= 1)
    line, theirs = fit_line(x + offset, y), stats.linregress(x + offset, y)
    # scipy takes its errors from 1 − r², which loses their digits in a near-perfect fit.
    assume(line.r_squared < 0.9999)
    assert line.b1 == pytest.approx(theirs.slope, rel=1e-6, abs=1e-9)
    assert line.b0 == pytest.approx(theirs.intercept, rel=1e-6, abs=1e-6 + offset * 1e-9)
    assert line.r_squared == pytest.approx(theirs.rvalue**2, abs=1e-7)
    assert line.se_b1 == pytest.approx(theirs.stderr, rel=1e-5)
    assert line.se_b0 == pytest.approx(theirs.intercept_stderr, rel=1e-5)
    assert line.t_test()[1] == pytest.approx(theirs.pvalue, abs=1e-5)


def test_intervals_and_bands_cover_95_percent():
    random, x, trials = np.random.default_rng(0), np.array([1.0, 2, 4, 7, 8]), 3000
    hits = np.zeros(4)
    for _ in range(trials):
        line = fit_line(x, 3 + 2 * x + random.normal(size=len(x)))
        intervals = [line.b0_interval(), line.b1_interval()]
        intervals += [line.confidence_band(10), line.prediction_band(10)]
        truths = [3, 2, 23, 23 + random.normal()]
        hits += [low < truth < high for (low, high), truth in zip(intervals, truths, strict=True)]
    assert hits / trials == pytest.approx([0.95] * 4, abs=0.013)


def test_a_weight_counts_like_repeated_points():
    weighted = fit_line([1, 2, 4], [1, 5, 6], [1, 3, 1])
    repeated = fit_line([1, 2, 2, 2, 4], [1, 5, 5, 5, 6])
    assert (weighted.b0, weighted.b1) == pytest.approx((repeated.b0, repeated.b1))


def test_a_perfect_line_has_no_nan():
    line = fit_line([1, 2, 3], [2, 4, 6])
    assert (line.r_squared, line.t_test(), line.t_test(2)) == (1, (math.inf, 0), (0, 1))


@pytest.mark.parametrize("level", [0.1, 0.7, 5, 1e9 + 0.1])
def test_a_constant_y_has_no_slope(level):
    line = fit_line(range(7), [level] * 7)
    assert (line.b0, line.b1, line.r_squared, line.t_test()) == (level, 0, 0, (0, 1))


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 2], [1, 2], "Too few points"),
        ([0.1, 0.1, 0.1], [1, 2, 3], "x is constant"),
        ([1, 2, math.nan], [1, 2, 3], r"x\[2\] is nan, which is not finite"),
        ([1, 2, 3], [1, math.inf, 3], r"y\[1\] is inf, which is not finite"),
        ([1, 2, 3], [1, 2], "lengths must match"),
        (["a", "b", "c"], [1, 2, 3], "sequence of numbers"),
        ([[1, 2, 3]], [1, 2, 3], "one-dimensional"),
    ],
)
def test_bad_input_is_named(x, y, message):
    with pytest.raises(ProbeError, match=message):
        fit_line(x, y)
