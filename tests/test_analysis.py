"""The verdict on samples that are written out as formulas, with no clock."""

import math
import random

import pytest
from simulation import DOUBLINGS, samples_of

from complexity_probe.analysis.bounds import check_bound
from complexity_probe.analysis.counts import count_class
from complexity_probe.analysis.culprits import find_culprits
from complexity_probe.analysis.degree import degree_of
from complexity_probe.analysis.memory import judge_memory
from complexity_probe.analysis.verdict import judge
from complexity_probe.growth import LINEAR
from complexity_probe.result import Result
from complexity_probe.samples import Samples

LOOP = {"for item in items:": {"runs": lambda n: n + 1}}
TO_A_MILLION = [2**power for power in range(2, 21)]


def series(formula, sizes=DOUBLINGS):
    return {size: formula(size) for size in sizes}


def names(classes):
    return [str(growth) for growth in classes]


@pytest.mark.parametrize(
    ("growth", "formula"),
    [
        ("1", lambda n: 7),
        ("1", lambda n: min(n, 100)),
        ("log n", lambda n: 4 * n.bit_length() + 3),
        ("sqrt n", math.isqrt),
        ("n", lambda n: 3 * n + 500),
        ("n", lambda n: -(-n // 500)),
        ("n", lambda n: sum(min(i, 200) for i in range(n))),
        ("n log n", lambda n: n * math.log2(n) - 1.25 * n),
        ("n log n", lambda n: sum(n // d for d in range(1, n + 1))),
        ("n^1.5", lambda n: sum(map(math.isqrt, range(n)))),
        ("n^1.58", lambda n: 3 ** n.bit_length() - 2 * n),
        ("n^2", lambda n: n * (n - 1) / 2 + 30 * n),
        ("n^2 log n", lambda n: n * n * math.log2(n)),
        ("n^2.81", lambda n: 7 ** n.bit_length()),
        ("n^3", lambda n: math.comb(n, 3)),
        ("n^1.3", lambda n: 5 * n**1.3),
    ],
)
def test_exact_counts_have_one_class(growth, formula):
    assert names(count_class(series(formula)).plausible) == [growth]


@pytest.mark.parametrize("formula", [lambda n: 1.6**n, lambda n: n * 2**n, math.factorial])
def test_exponential_counts(formula):
    assert count_class(series(formula, range(4, 18, 2))).growth.exponential


def test_one_outlier_among_wild_counts_is_no_class():
    wild = dict(zip(DOUBLINGS, [9, 20, 12, 40, 15, 31, 10, 25, 14, 33, 18, 150], strict=True))
    assert str(count_class(wild).growth) == "1"


def test_caches_are_not_a_higher_degree():
    def hash_table(n):
        return n * 21e-9 * min(6.5, max(1, (n / 4000) ** 0.34))

    assert names(degree_of(series(hash_table, TO_A_MILLION)).plausible) == ["n"]


@pytest.mark.parametrize("jump_at", [512, 1024, 2048])
def test_page_faults_are_not_a_higher_degree(jump_at):
    def table(n):
        return n * n * 1e-9 * (20 if n >= jump_at else 1) + 1e-6

    assert str(degree_of(series(table, DOUBLINGS[:10])).growth) == "n^2"


@pytest.mark.parametrize("power", [1, 2, 3])
def test_degree_survives_noise(power):
    draw = random.Random(power)
    for _ in range(50):
        noisy = series(lambda n: (n**power * 1e-8 + 1e-7) * draw.uniform(1, 1.3))
        assert degree_of(noisy).growth.power == power


def test_a_climb_too_high_for_a_cache_is_never_dismissed():
    erratic = [1, 1, 1.1, 1.3, 1.6, 2.5, 4, 5.5, 5.4, 13, 19, 27]
    degree = degree_of({n: n * r * 1e-7 for n, r in zip(DOUBLINGS, erratic, strict=True)}, LINEAR)
    assert max(degree.plausible) > LINEAR


def test_a_scan_in_c_is_found_while_it_is_a_small_share():
    pop = {"runs": lambda n: n, "seconds": lambda n: 400e-9 + n * 0.1e-9}
    samples = samples_of(lambda n: n * 5e-6 + n * n * 0.1e-9, {**LOOP, "items.pop(0)": pop})
    verdict = judge(samples, "auto")
    (culprit,) = find_culprits(samples, verdict)
    assert (culprit.source, culprit.growth, culprit.runs, culprit.each) == (
        "items.pop(0)",
        "n^2",
        "n",
        "n",
    )
    assert culprit.takes_over == pytest.approx(50_000, rel=0.15)


def test_a_slow_machine_during_one_trace_blames_no_line():
    def paced(n):
        return 300e-9 * {4096: 1.4, 8192: 1.95}.get(n, 1)

    lines = {f"line {i}": {"runs": lambda n: n, "seconds": paced} for i in range(3)}
    assert names(judge(samples_of(lambda n: n * 1e-7, lines), "auto").plausible) == ["n"]


def test_one_preemption_blames_no_line():
    once = {"runs": lambda n: 1, "seconds": lambda n: 4e-3 if n == 8192 else 1e-6}
    verdict = judge(samples_of(lambda n: n * 1e-6, {**LOOP, "setup()": once}), "auto")
    assert verdict.growth == LINEAR


@pytest.mark.parametrize(
    ("time", "growth"), [(lambda n: n * 40e-9, "n"), (lambda n: n * 40e-9 + n * n * 2e-11, "n^2")]
)
def test_copying_under_the_tracer_stands_only_if_plain_timing_agrees(time, growth):
    append = {"runs": lambda n: n, "bytes": lambda n: 49 + n / 2, "in-place": lambda n: 1}
    samples = samples_of(time, {**LOOP, "out += letter": append}, DOUBLINGS[:8], TO_A_MILLION[:15])
    assert str(judge(samples, "auto").growth) == growth


def test_a_term_that_takes_over_beyond_any_run_is_set_aside():
    copy = {"runs": lambda n: n, "bytes": lambda n: 49 + n / 2}
    verdict = judge(samples_of(lambda n: n * 1e-3, {**LOOP, "rest = text[i:]": copy}), "auto")
    assert (verdict.growth, list(verdict.set_aside)) == (LINEAR, ["far"])


def test_growth_that_levels_off_is_judged_by_its_tail():
    window = {"runs": lambda n: n * min(n, 2000) / 2}
    lines = {**LOOP, "for other in recent:": window}
    samples = samples_of(lambda n: n * min(n, 2000) * 2e-8, lines, DOUBLINGS[:8], TO_A_MILLION)
    assert judge(samples, "auto").growth == LINEAR


def test_a_rare_inner_loop_is_found_behind_a_busy_outer_one():
    lines = {
        "work()": {"runs": lambda n: 200 * n},
        "for j in seen:": {"runs": lambda n: n * n / 1000},
    }
    assert str(judge(samples_of(lambda n: n * 5e-6, lines), "auto").growth) == "n^2"


def test_a_branch_that_is_taken_ever_more_often_is_no_loop():
    repeats = {"runs": lambda n: n - 20_000 * (1 - math.exp(-n / 20_000))}
    samples = samples_of(lambda n: n * 1e-7, {**LOOP, "duplicates += 1": repeats})
    assert names(judge(samples, "auto").plausible) == ["n"]


@pytest.mark.parametrize("numbered", [True, False])
def test_longer_numerals_are_no_log_factor_but_a_sort_of_them_is(numbered):
    def digits(n):
        return sum(len(str(i)) for i in range(n))

    inner = digits if numbered else lambda n: n * math.log2(n)
    samples = samples_of(lambda n: n * 1e-6, {**LOOP, "while inner:": {"runs": inner}})
    for size in DOUBLINGS:
        samples.add("length", size, 5 * size + digits(size))
    assert str(judge(samples, "auto").growth) == ("n" if numbered else "n log n")


@pytest.mark.parametrize(
    ("growth", "peak"),
    [
        ("1", lambda n: 400 + 32 * (n > 256)),
        ("n", lambda n: 56 + 8 * n + 32 * max(0, n - 256)),
        ("n", lambda n: 200 + 64 * 4 ** math.ceil(math.log(n, 4))),
        ("n^2", lambda n: 8 * n * n + 56 * n),
    ],
)
@pytest.mark.parametrize("top", [512, 4096])
def test_memory(growth, peak, top):
    samples = Samples()
    for size in [size for size in DOUBLINGS if size <= top][-5:]:
        samples.add("memory", size, peak(size))
    assert str(judge_memory(samples).growth) == growth


@pytest.mark.parametrize(
    ("found", "status"),
    [
        ({"plausible": ["log n"]}, "pass"),
        ({"plausible": ["n"]}, "pass"),
        ({"plausible": ["n log n"]}, "fail"),
        ({"plausible": ["n", "n^2"]}, "inconclusive"),
        ({"plausible": ["n", "n log n"]}, "inconclusive"),
        ({"plausible": ["n", "n log n"], "suggested": ["n log n"]}, "pass"),
        ({"plausible": ["n"], "doubt": "it crashed"}, "inconclusive"),
        ({"plausible": ["n^2"], "doubt": "it crashed"}, "fail"),
        ({"plausible": []}, "inconclusive"),
    ],
)
def test_what_a_bound_means(found, status):
    assert check_bound(Result("f", "auto", "s", "", {"n": []}, **found), "n").status == status


def test_a_line_that_is_steeper_only_by_chance_is_no_finding():
    lucky = dict(zip(DOUBLINGS, [8, 15, 25, 39, 90, 198, 426], strict=False))
    lines = {"work()": {"runs": lambda n: 1000 * n}, "for e in args:": {"runs": lucky.get}}
    samples = samples_of(lambda n: n * 1e-4, lines, list(lucky), list(lucky))
    assert names(judge(samples, "auto").plausible) == ["n"]


def test_cache_misses_in_many_lines_blame_none():
    def missing(share):
        return {"runs": lambda n: n, "seconds": lambda n: 300e-9 + share * n * 0.07e-9}

    lines = {f"line {i}": missing(share) for i, share in enumerate([0, 0, 0, 0, 0.5, 0.6, 0.7, 1])}
    assert judge(samples_of(lambda n: n * 3e-6, lines), "auto").growth == LINEAR


def test_page_faults_over_two_doublings_are_not_a_higher_degree():
    per_cell = {256: 17e-9, 512: 71e-9}
    samples = samples_of(
        lambda n: n * n * per_cell.get(n, 4e-9), LOOP, DOUBLINGS[:8], DOUBLINGS[:8]
    )
    for size in DOUBLINGS[3:8]:
        samples.add("memory", size, 100 * size * size)
    assert names(judge(samples, "auto").plausible) == ["n^2"]


@pytest.mark.parametrize(("scan", "expected"), [(0, ["n"]), (5e-9, ["n^2"])])
def test_page_faults_on_a_deep_stack_are_not_a_higher_degree(scan, expected):
    per_frame = {128: 100e-9, 256: 199e-9, 512: 240e-9}
    sizes = DOUBLINGS[:8]
    samples = samples_of(lambda n: n * (per_frame.get(n, 60e-9) + scan * n), LOOP, sizes, sizes)
    for size in sizes:
        samples.add("depth", size, size + 1)
    assert names(judge(samples, "auto").plausible) == expected


def test_hits_in_a_cache_that_has_filled_are_no_log_factor():
    hits = dict(zip(DOUBLINGS, [4, 8, 16, 50, 112, 284, 682, 1590, 3180], strict=False))
    lines = {"work()": {"runs": lambda n: 340 * n}, "for part in cached:": {"runs": hits.get}}
    samples = samples_of(lambda n: n * 3e-5, lines, list(hits), list(hits))
    assert names(judge(samples, "auto").plausible) == ["n"]


@pytest.mark.parametrize("lines", [lambda n: 1, lambda n: 5 * n.bit_length()])
def test_a_cheap_scan_that_is_still_climbing_is_not_dismissed_as_a_cold_start(lines):
    recorded = [0.3, 0.42, 0.48, 0.3, 0.58, 0.57, 0.56, 0.89, 1.16, 1.46, 2.7, 3.85, 7.91, 12.6]
    time = {n: each * 1e-6 for n, each in zip(TO_A_MILLION, recorded, strict=False)}
    samples = samples_of(time.get, {"work()": {"runs": lines}}, timed=list(time))
    samples.add("building", max(time), 0.19)
    assert LINEAR in judge(samples, "auto").plausible


def test_a_loop_that_wanders_out_of_the_caches_is_not_given_a_root():
    per_item = {2048: 0.91, 4096: 0.95, 8192: 1.57, 16384: 1.65, 32768: 2.24}
    lines = {"for other in graph[vertex]:": {"runs": lambda n: 17 * n}}
    samples = samples_of(lambda n: n * per_item.get(n, 0.6) * 1e-6, lines, timed=TO_A_MILLION[:14])
    assert judge(samples, "auto").growth == LINEAR


def test_a_window_that_has_filled_is_not_a_quadratic():
    def filled(n):
        return n * 0.4e-6 + 10e-9 * sum(min(i, 500) for i in range(n))

    assert degree_of(series(filled, DOUBLINGS[:10]), LINEAR).growth == LINEAR


def test_a_steady_climb_out_of_the_near_caches_leaves_nothing_open():
    per_item = {190: 258, 370: 281, 720: 292, 1400: 313, 2700: 344, 5200: 429, 10_000: 560}
    degree = degree_of({n: n * each * 1e-9 for n, each in per_item.items()}, LINEAR)
    assert names(degree.plausible) == ["n"]


def test_a_loop_is_not_set_aside_as_far_while_it_may_be_a_quadratic():
    def skipped(n):
        return sum(min(offset + 20, n) for offset in range(0, n, 20))

    traced = [4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256]
    lines = {"work()": {"runs": lambda n: 230 * n}, "for line in lines": {"runs": skipped}}
    verdict = judge(samples_of(lambda n: n * 44e-6, lines, traced, traced), "auto")
    assert max(verdict.plausible).power == 2


def test_one_big_multiplication_keeps_its_power():
    def seconds(n):
        return 2e-7 + 4e-9 * n**1.585

    samples = samples_of(seconds, {"return a * b": {"runs": lambda n: 1, "seconds": seconds}})
    assert "n^1.58" in names(judge(samples, "auto").plausible)


def test_a_constant_that_rises_by_luck_leaves_linear_open():
    recorded = [31, 54, 123, 233, 511, 899, 1795, 3523, 8155, 16423]
    found = count_class(dict(zip(DOUBLINGS, recorded, strict=False)))
    assert "n" in names(found.plausible)
