"""Sizes, budgets, races and predictions, on an injected clock."""

import math

import pytest
from simulation import Clock, codes, measure, measure_all, simulate

from complexity_probe import ProbeError


@pytest.mark.parametrize(
    ("growth", "seconds"),
    [
        ("1", lambda n: 50e-9),
        ("n", lambda n: 50e-9 + n * 1e-9),
        ("n", lambda n: 2e-3 + n * 1e-6),
        ("n log n", lambda n: 1e-7 + n * math.log2(n) * 1e-8),
        ("n^2", lambda n: 1e-7 + n * n * 1e-8),
        ("n^3", lambda n: 1e-7 + n**3 * 1e-8),
        ("exp", lambda n: 1e-7 + 2.0**n * 1e-8),
    ],
)
def test_finds_its_own_range(growth, seconds):
    result = simulate(seconds)
    assert result.growth == growth
    assert len(result.sizes["n"]) >= 5
    assert result.samples[-1].value < 1


def test_both_fits_are_those_of_the_samples():
    result = simulate(lambda n: 0.001 + 2e-6 * n, sizes="1e3..1e5")
    assert (result.fits["linear"].b0, result.fits["linear"].b1) == pytest.approx((0.001, 2e-6))
    assert result.linear.answer is True
    quadratic = simulate(lambda n: 1e-11 * n * n, sizes="1e3..1e5")
    assert quadratic.exponent == pytest.approx(2)
    assert quadratic.fits["linear"].r_squared > 0.9
    assert quadratic.linear.answer is False


def test_every_requested_size_is_measured_and_none_above():
    clock, seen = Clock(), []

    def function(n):
        seen.append(n)
        clock.now += n * n * 1e-9

    result = measure(function, clock, sizes=[100, 200, 400, 3000], expect="n")
    assert result.sizes == {"n": [100, 200, 400, 3000]}
    assert set(seen) == {100, 200, 400, 3000}
    assert result.status == "fail"


def test_sizes_are_interleaved():
    clock, seen = Clock(), []

    def function(n):
        seen.append(n)
        clock.now += n * 1e-6

    measure(function, clock, sizes=[100, 200, 400], meter="time")
    assert seen.index(100, seen.index(400)) < len(seen) - seen[::-1].index(400)


def test_a_narrow_range_is_no_false_pass():
    assert simulate(lambda n: n * n * 1e-9, sizes="1000,1100,1200", expect="n").status == "fail"


def test_a_quadratic_stops_at_the_budget_and_predicts_the_rest():
    result = simulate(lambda n: n * n * 1e-8, sizes="1e3..1e6")
    assert (result.growth, result.stopped.reason, result.stopped.size) == ("n^2", "budget", 32_000)
    assert result.sizes["n"][-1] == 16_000
    farthest = result.predictions[-1]
    assert (farthest.size, farthest.extrapolated) == (10**6, True)
    assert farthest.cost.estimate == pytest.approx(1e4, rel=0.01)


def test_too_deep_at_the_first_size_is_measured_below_the_range():
    def recurse(n):
        return n and 1 + recurse(n - 1)

    result = measure(recurse, sizes="1e5..1e6", expect="n", meter="steps")
    assert (result.growth, result.stopped.reason) == ("n", "recursion")
    assert "below-range" in codes(result)
    assert result.status == "inconclusive"


def test_a_least_size_is_no_obstacle():
    def tenth(xs):
        return xs[10] + sum(x for x in xs)

    result = measure(tenth, expect="n", meter="steps")
    assert (result.status, result.stopped) == ("pass", None)


def test_an_error_at_a_large_size_passes_no_bound():
    def fragile(n):
        return [i for i in range(n)][n - 1 if n < 1000 else n]  # noqa: C416

    result = measure(fragile, sizes="10..1e4", expect="n^2")
    assert (result.status, result.stopped.reason) == ("inconclusive", "error")
    assert "IndexError" in result.notes[0].text


def test_state_that_piles_up_is_named_and_decides_nothing():
    clock, rows = Clock(), [0]

    def function(n):
        rows[0] += n
        clock.now += rows[0] * 1e-6

    result = measure(function, clock, meter="time", expect="n")
    assert "drift" in codes(result)
    assert result.status == "inconclusive"


def test_flat_work_under_a_higher_bound_is_pointed_out():
    result = simulate(lambda n: 1e-5, expect="n")
    assert (result.status, codes(result)) == ("pass", ["no-growth"])


@pytest.mark.parametrize(("sizes", "extrapolated"), [("1e2..1e5", False), ("10..500", True)])
def test_a_race_finds_the_crossover(sizes, extrapolated):
    clock = Clock()
    entrants = [clock.costing(lambda n: n * n * 1e-10), clock.costing(lambda n: n * 3e-7)]
    quadratic, linear = measure_all(entrants, clock, meter="time", sizes=sizes)
    (crossover,) = linear.crossovers
    assert (crossover.faster, crossover.slower) == (linear.id, quadratic.id)
    assert crossover.size == pytest.approx(3000, rel=0.02)
    assert crossover.extrapolated is extrapolated


def test_a_race_with_no_crossover():
    clock = Clock()
    entrants = [clock.costing(lambda n: n * 1e-7), clock.costing(lambda n: n * 3e-7)]
    quick, slow = measure_all(entrants, clock, meter="time")
    assert ([each.size for each in quick.crossovers], slow.crossovers) == ([None], [])


def test_predictions_follow_the_leading_term():
    result = simulate(lambda n: n * 1e-6 + n * n * 1e-9, predict="1e8", deadline="1000s")
    at_size, within_deadline = result.predictions
    assert at_size.cost.low < at_size.cost.estimate < at_size.cost.high
    assert at_size.cost.estimate == pytest.approx(1e7, rel=0.05)
    assert within_deadline.size == pytest.approx(1e6, rel=0.05)
    assert within_deadline.size_range[0] < within_deadline.size < within_deadline.size_range[1]


def test_a_prediction_needs_one_size():
    with pytest.raises(ProbeError, match="one size"):
        simulate(lambda n: 1, sizes={"n": "1..9", "m": "1..9"}, predict=5)


def test_a_hang_is_no_pass_however_little_budget_is_left():
    def hangs(n):
        while n >= 64:
            pass

    result = measure(hangs, budget=0.1, expect="n")
    assert (result.status, result.stopped.reason) == ("inconclusive", "hang")


def test_a_ladder_cut_short_is_no_pass():
    result = simulate(lambda n: 2e-3 * n**3 if n > 8 else 0.5, budget=8, expect="n^4")
    assert result.status == "inconclusive"


def test_equal_entrants_are_level():
    clock = Clock()
    results = measure_all([clock.costing(lambda n: n * 1e-7)] * 2, clock, meter="time")
    assert [each.tied for result in results for each in result.crossovers] == [True]
