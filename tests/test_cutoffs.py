"""A function keeps its class, wherever it hands its small cases to other code."""

import heapq
import math

import pytest
from simulation import DOUBLINGS, measure, samples_of, simulate

from complexity_probe.analysis.counts import count_class, runs_class
from complexity_probe.analysis.verdict import judge


def merge_sort(cutoff):
    def sort(items):
        if len(items) <= cutoff:
            return sorted(items)
        middle = len(items) // 2
        return list(heapq.merge(sort(items[:middle]), sort(items[middle:])))

    return sort


def merge_all_at_once(cutoff):
    def sort(items):
        runs = [sorted(items[at : at + cutoff]) for at in range(0, len(items), cutoff)]
        return list(heapq.merge(*runs))

    return sort


@pytest.mark.parametrize("cutoff", [16, 50, 128])
@pytest.mark.parametrize("kind", [merge_sort, merge_all_at_once])
def test_real_sorts(kind, cutoff):
    result = measure(kind(cutoff), input="ints", expect="n log n")
    assert (result.growth, result.status) == ("n log n", "pass")


def levels(n, cutoff):
    return max(0, math.floor(math.log2(n / cutoff)))


@pytest.mark.parametrize("cutoff", [8, 32, 64, 256])
def test_a_staircase_is_read_at_doublings(cutoff):
    sizes = sorted({*DOUBLINGS, 768, 1536, 3072, 6144})
    found = count_class({n: 3 + 5 * n * levels(n, cutoff) for n in sizes})
    assert [str(each) for each in found.plausible] == ["n log n"]


@pytest.mark.parametrize(
    ("per_item", "growth"),
    [
        (lambda n: math.log2(n) * (math.log2(n) + 1), "n log^2 n"),
        (math.sqrt, "n^1.5"),
        (lambda n: (n > 128) * n, "n^2"),
        (lambda n: max(0, 1 - 128 / n) * 5, "n"),
    ],
)
def test_its_neighbours_keep_their_class(per_item, growth):
    lines = {"for item in items:": {"runs": lambda n: 3 + n * per_item(n)}}
    samples = samples_of(lambda n: 1e-6 + 40e-9 * n * per_item(n), lines)
    assert str(judge(samples, "auto").growth) == growth


def test_the_step_from_c_to_python_is_no_climb_and_is_followed():
    sizes = DOUBLINGS[:10]
    lines = {"while left and right:": {"runs": lambda n: 3 + 2.5 * n * levels(n, 128)}}
    samples = samples_of(lambda n: n * (60e-9 + 130e-9 * levels(n, 128)), lines, sizes, sizes)
    verdict = judge(samples, "auto")
    assert [str(each) for each in verdict.plausible] == ["n log n"]
    assert "steps" in verdict.wants


def test_a_power_that_climbs_in_stairs():
    def karatsuba(n):
        return 2 * n if n <= 64 else 3 * karatsuba(math.ceil(n / 2)) + 2 * n

    sizes = sorted({*DOUBLINGS[:10], 96, 192, 384})
    assert str(count_class({n: karatsuba(n) for n in sizes}).growth) == "n^1.58"


def test_a_sort_that_only_small_inputs_take_is_no_log_factor():
    assert measure(lambda items: heapq.nlargest(500, items), input="ints").growth == "n"


def test_a_handful_of_chance_runs_is_no_power():
    runs = dict(zip(DOUBLINGS[4:], [1, 1, 2, 2, 4, 3, 5, 10], strict=True))
    samples = samples_of(lambda n: n * 1e-7, {"items = kept": {"runs": runs.get}}, list(runs))
    assert runs_class(samples, "items = kept").power == 0


@pytest.mark.parametrize("cliff", [100, 500, 3000])
def test_a_quadratic_behind_a_cliff_never_passes_as_linear(cliff):
    result = simulate(lambda n: 3e-7 if n < cliff else 26e-9 * n * n, expect="n")
    assert "n^2" in result.plausible
    assert result.status != "pass"


@pytest.mark.parametrize(("scan", "plausible"), [(0, ["n"]), (5e-9, ["n^2"])])
def test_a_loop_over_windows_that_is_still_starting_is_no_climb(scan, plausible):
    def windows(n):
        return max(0, n - 31)

    def seconds(n):
        disturbed = {1024: 1.2, 2048: 1.45}.get(n, 1)
        return 5e-7 + windows(n) * (600e-9 * disturbed + scan * n)

    sizes = DOUBLINGS[:10]
    lines = {"max(items[at : at + 32])": {"runs": lambda n: 2 + windows(n)}}
    samples = samples_of(seconds, lines, sizes, sizes)
    assert [str(each) for each in judge(samples, "auto").plausible] == plausible


@pytest.mark.parametrize("further", [[1024], [1024, 2048, 4096]])
def test_the_first_windows_are_no_explosion(further):
    traced = [*DOUBLINGS[:8], 556, 586]
    lines = {"for at in window:": {"runs": lambda n: 3 + 504 * max(0, n - 500)}}
    samples = samples_of(lambda n: 4e-7 + 19e-6 * max(0, n - 500), lines, traced, traced + further)
    verdict = judge(samples, "auto")
    assert str(verdict.growth) == "n"
    assert ("time" in verdict.wants) == (len(further) == 1)
