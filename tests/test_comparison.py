from dataclasses import replace
from itertools import zip_longest

import pytest
from regression_support import SIZES, built, undecided

from complexity_probe.analysis.comparison import compare, compare_runs
from complexity_probe.probing.options import Options
from complexity_probe.result import Memory, Point, Settings, Stop, Trend
from complexity_probe.workload.binding import bind


def test_a_worse_class_regresses_and_a_better_one_passes():
    worse, better = compare(built("n"), built("n^2")), compare(built("n^2"), built("n"))
    assert (worse.status, worse.outcome, worse.reason) == ("regressed", "fail", "O(n) became O(n²)")
    assert (better.status, better.outcome) == ("improved", "pass")
    assert better.reason == "O(n²) became O(n)"


def test_memory_regresses_by_itself_even_where_time_improves():
    comparison = compare(built("n^2", memory=0), built("n", memory=1))
    assert (comparison.status, comparison.reason) == ("regressed", "memory: O(1) became O(n)")
    assert comparison.time.direction == "better"


def test_a_machine_three_times_faster_is_only_a_constant_factor():
    old, new = built(scale=1e-7), built(scale=3e-7, seed=1)
    assert compare(old, new).status == "unchanged"
    assert compare(old, new).ratio == pytest.approx(3, rel=0.06)
    assert compare(old, new, max_slowdown=2).status == "slower"
    assert compare(old, new, max_slowdown=4).status == "unchanged"


@pytest.mark.parametrize(
    ("power", "status"), [(1.1, "unchanged"), (1.3, "unchanged"), (1.5, "regressed")]
)
def test_within_a_class_an_exponent_change_has_to_be_large(power, status):
    assert compare(built("n"), built("n", power=power, seed=1)).status == status


def test_a_large_exponent_change_has_to_be_significant():
    new = built("n")
    new.samples[-1].value *= 30
    assert compare(built("n"), new).status == "unchanged"


def test_an_exponent_that_falls_is_an_improvement():
    comparison = compare(built("n", power=1.6), built("n"))
    assert (comparison.status, comparison.reason) == ("improved", "the exponent fell by 0.59")


def test_removing_an_overhead_steepens_the_curve_but_is_no_regression():
    assert compare(built(overhead=0.01), built()).outcome == "pass"


def test_the_cold_start_of_a_quick_call_is_no_regression():
    assert compare(built("1"), built("1", power=0.5)).status == "unchanged"


def test_a_log_factor_that_only_timing_suggests_is_no_regression():
    new = built("n log n", power=1.1, plausible=["n", "n log n"], suggested=["n log n"])
    assert compare(built("n"), new).status == "unchanged"


def test_a_class_left_open_is_inconclusive_unless_the_costs_are_the_old_ones():
    assert compare(built("n"), undecided()).status == "inconclusive"
    assert compare(built("n"), built("n", plausible=["n", "n^2"])).status == "unchanged"


def test_peaks_from_other_sizes_are_held_to_the_old_trend():
    def weighed(growth, size, peak):
        result = built()
        for point in result.samples:
            point.peak_bytes = None
        trend = Trend(size, peak, growth, "1", 1.0)
        return replace(result, memory=Memory(growth, [growth], trend=trend))

    # Recorded from np.histogram, whose buffer grows with n until it is one block long.
    below_a_block, above_it = weighed("n", 4096, 141_784), weighed("1", 2**20, 2_296_440)
    assert compare(above_it, below_a_block).status == "inconclusive"
    assert compare(below_a_block, above_it).status == "unchanged"
    assert compare(weighed("1", 2**20, 500), below_a_block).status == "regressed"


@pytest.mark.parametrize(
    ("evidence", "other_lines", "thorough", "status"),
    [
        ("steps", False, False, "unchanged"),
        ("line bytes", False, True, "unchanged"),
        ("line time", False, True, "inconclusive"),
        ("line time", True, False, "inconclusive"),
        ("line bytes", True, False, "inconclusive"),
        ("line time", True, True, "regressed"),
        ("comparisons", False, False, "regressed"),
    ],
)
def test_a_worse_class_that_the_times_do_not_show(evidence, other_lines, thorough, status):
    new = built("n^2", power=1, evidence=evidence)
    for point in new.samples:
        point.steps += other_lines
    assert compare(built("n", settings=Settings(thorough=thorough)), new).status == status


@pytest.mark.parametrize("evidence", ["line bytes", "line shifts", "line time"])
def test_an_edit_that_keeps_the_number_of_lines_is_not_the_same_code(evidence):
    old, new = (
        built("n", settings=Settings(thorough=True)),
        built("n^2", power=1, evidence=evidence),
    )
    for result, checksum in ((old, 1), (new, 2)):
        for point in result.samples:
            point.checksum = checksum
    assert compare(old, new).status == "regressed"


def test_matching_peaks_are_no_memory_regression():
    # Recorded from two runs of difflib.get_close_matches, which called it O(1) and then O(n).
    old, new = built(memory=0), built(memory=1)
    for result, peaks in ((old, [3568, 2224]), (new, [3592, 2240, 2232, 3568, 3928])):
        for point, peak in zip_longest(result.samples, peaks):
            point.peak_bytes = peak
    assert compare(old, new).status == "unchanged"


def test_line_counts_bear_out_a_log_factor_that_timing_cannot():
    new = built("n log n", power=1, evidence="steps")
    for point in new.samples:
        point.steps *= point.size["n"].bit_length()
    assert compare(built("n"), new).status == "regressed"


def test_code_too_slow_for_the_old_sizes_still_regresses():
    assert compare(built("n"), built("n^2", sizes=(8, 16, 32, 64))).status == "regressed"


def test_a_slowdown_cannot_be_judged_without_a_shared_size():
    assert compare(built(), built(sizes=(10, 20, 30)), max_slowdown=2).status == "inconclusive"


def test_two_sizes_regress_from_a_sum_to_a_product():
    def joint(growth, cost):
        places = {(n, m) for size in SIZES for n, m in ((size, 256), (256, size), (size, size))}
        points = [Point({"n": n, "m": m}, 1e-7 * cost(n, m), []) for n, m in sorted(places)]
        result = built(growth, power=1, samples=points)
        return replace(result, sizes={"n": list(SIZES), "m": list(SIZES)}, memory=Memory())

    added, multiplied = joint("n + m", lambda n, m: n + m), joint("n*m", lambda n, m: n * m)
    assert compare(added, multiplied).status == "regressed"
    assert compare(added, added).status == "unchanged"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"input": "text of n characters"}, "other input"),
        ({"meter": "time"}, "other meter"),
        ({"settings": Settings(amortised=True)}, "other kind of cost"),
        ({"doubt": "it crashed"}, "it crashed"),
        ({"stopped": Stop("interrupted", 64)}, "interrupted"),
        ({"growth": None}, "no class"),
    ],
)
def test_what_cannot_be_compared_is_inconclusive_on_either_side(fields, cause):
    odd = replace(built(), **fields)
    for comparison in (compare(built(), odd), compare(odd, built())):
        assert comparison.status == "inconclusive"
        assert cause in comparison.reason


def test_memory_that_was_not_measured_again_is_no_pass():
    assert compare(built(), replace(built(), memory=Memory())).status == "inconclusive"


def test_a_hint_or_a_renamed_parameter_is_the_same_input():
    def bare(items, k, key):
        pass

    def hinted(values: list[int], k: int, key):
        pass

    def textual(items: str, k, key):
        pass

    def on(function):
        options = Options(args={"key": lambda item: item})
        return built(input=bind(options.workload(function, options.plan())).description.input)

    assert on(bare).input != on(hinted).input
    assert compare(on(bare), on(hinted)).status == "unchanged"
    assert compare(on(bare), on(textual)).status == "inconclusive"


def test_new_and_deselected_entries_are_listed_without_an_outcome():
    comparisons = compare_runs([built(id="a"), built(id="b")], [built(id="b"), built(id="c")])
    assert [(each.id, each.status, each.outcome) for each in comparisons] == [
        ("b", "unchanged", "pass"),
        ("c", "new", None),
        ("a", "deselected", None),
    ]


def test_an_expression_between_angle_brackets_is_part_of_the_input():
    old, new = (built(input=f"[x for x in range(n) if x < {k} or x > 9]") for k in (1, 5))
    assert "other input" in compare(old, new).reason
