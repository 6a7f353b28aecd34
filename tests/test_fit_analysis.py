"""The classes of costs from elsewhere, and the diagnostics of a regression."""

import math

import numpy as np
import pytest
from fit_support import SHARED, codes, fit, needs_shared

from complexity_probe.analysis.external import add_check, result_from_columns, result_from_timings

WIDE = [1000 * 2**step for step in range(11)]


def timed(cost, sizes=WIDE, noise=0.0, seed=0, expect=None, unit="s"):
    random = np.random.default_rng(seed)
    readings = {n: [cost(n) * 1e-9 * math.exp(random.normal(0, noise))] for n in sizes}
    result = result_from_timings("f", readings, unit)
    if expect:
        add_check(result, expect)
    return result


@needs_shared
def test_each_haskell_series_gets_its_class():
    assert [result.growth for result in fit(SHARED / "haskell_timings.csv")] == [
        *("1", "log n", "log^2 n", "log^6 n", "sqrt n", "n", "n log n", "n log^2 n", "n^2"),
        *("n^2 log^4 n", "n^3", "n^4", "n^1.58", "n^2.81", "n"),
    ]


@pytest.mark.parametrize(
    ("cost", "sizes", "growth"),
    [
        (lambda n: n * math.log(n) ** 3, WIDE, "n log^3 n"),
        (lambda n: n**1.3, WIDE, "n^1.3"),
        (lambda n: n**7, WIDE, "n^7"),
        (lambda n: n + n * n / 2e5, WIDE, "n^2"),
        (lambda n: n * n, WIDE[-4:], "n^2"),
        (lambda n: 1.6**n, range(20, 31), "exp"),
    ],
)
def test_clean_timings_name_their_class(cost, sizes, growth):
    result = timed(cost, sizes, expect="n")
    assert (result.growth, result.status) == (growth, "fail")


@pytest.mark.parametrize("step", [0.3, 5])
def test_a_cache_step_fails_no_linear_bound(step):
    assert timed(lambda n: n * (1 + step / (1 + 6e4 / n)), expect="n").status != "fail"


def test_a_log_factor_needs_clean_timings_or_counts_to_fail():
    def cost(n):
        return n * math.log(n)

    assert timed(cost, expect="n").status == "fail"
    assert timed(cost, WIDE[:5], expect="n", unit="steps").status == "fail"
    noisy = timed(cost, noise=0.08, expect="n")
    assert (noisy.status, codes(noisy)) == ("pass", ["log-factor"])


@pytest.mark.parametrize("sizes", [[10, 20], [1000, 1100, 1200], WIDE[:3], WIDE[-4:], WIDE])
@pytest.mark.parametrize("power", [1.5, 2])
def test_no_false_pass_however_few_the_sizes(sizes, power):
    results = [timed(lambda n: n**power, sizes, 0.05, seed, "n") for seed in range(10)]
    assert "pass" not in {result.status for result in results}


def test_narrow_sizes_leave_several_classes():
    result = timed(lambda n: n, [1000, 1100, 1200], expect="n^3")
    assert {"1", "n", "n^2"} <= set(result.plausible)
    assert result.status == "inconclusive"


@needs_shared
def test_anscombes_sets_are_told_apart():
    results = fit(SHARED / "anscombe.csv")
    assert [result.linear.answer for result in results] == [True, False, False, None]
    assert [codes(result)[:-1] for result in results] == [[], ["curved"], ["outlier"], ["leverage"]]


X = np.linspace(1, 10, 200)
NOISE = np.random.default_rng(0).normal(size=len(X))


@pytest.mark.parametrize(
    ("x", "y", "answer", "notes"),
    [
        (X, 9 + 2 * X + NOISE, True, []),
        (X, 0.1 + 0.3 * X, True, []),
        (X, 9 + X**2 + NOISE, False, ["curved"]),
        (X, 9 + X + 3 * np.sin(2 * X) + NOISE, False, ["curved"]),
        (X, 30 + 9 * X + X * NOISE, True, ["spread"]),
        (X, 9 + NOISE, None, []),
        (X - 5, 9 + 2 * X + NOISE, True, ["no-loglog"]),
        ([1, 2, 3, 4], [2, 5, 6, 9], None, []),
        ([1, 1, 1, 2, 2, 2], [1, 2, 3, 7, 8, 9], None, []),
    ],
)
def test_diagnostics(x, y, answer, notes):
    result = result_from_columns("data", x, y)
    assert (result.linear.answer, codes(result)) == (answer, notes)
    assert (result.fits["loglog"] is None) == ("no-loglog" in notes)


def test_straight_data_is_seldom_doubted():
    random, x = np.random.default_rng(1), np.arange(1.0, 31)
    results = [result_from_columns("", x, 9 + x + random.normal(size=30)) for _ in range(200)]
    assert sum(result.linear.answer is not True for result in results) <= 10
