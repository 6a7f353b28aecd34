"""Growth that sets in or ends at a constant in the code."""

from collections import deque
from types import SimpleNamespace

import pytest
from simulation import DOUBLINGS, Clock, codes, measure, reading_of, samples_of

from complexity_probe.analysis.verdict import judge

RETRIES = 70


def test_constants_are_those_named_given_or_held():
    def function(store, window=300, small=7):
        return store.recent, RETRIES, 1200, 10**6

    def make(n):
        return SimpleNamespace(recent=deque(maxlen=64), limit=900)

    found = reading_of(function, "steps", 8, given=make).by_line["constants"]
    assert set(map(int, found)) == {64, 70, 300, 900, 1200}


@pytest.mark.parametrize("window", [300, 700, 2000])
@pytest.mark.parametrize("capped", [True, False])
def test_a_window_is_followed_until_it_has_filled(window, capped):
    clock = Clock()

    def function(n):
        held = min(n, window) if capped else n
        clock.now += 1e-6 + 20e-9 * (n * held - held * held / 2)

    result = measure(function, clock, expect="n")
    assert (result.growth, result.status) == (("n", "pass") if capped else ("n^2", "fail"))
    assert "ambiguous" not in codes(result)


def with_constant(constant, inner):
    lines = {"work()": {"runs": lambda n: 600 * n}, "for old in held:": {"runs": inner}}
    traced = [*DOUBLINGS[:8], 768, 1024]
    samples = samples_of(lambda n: (600 * n + inner(n)) * 3e-8, lines, traced, traced)
    for kind in ("runs", "seconds"):
        ran = samples.by_line[kind]["for old in held:"]
        samples.by_line[kind]["for old in held:"] = {n: ran[n] for n in ran if inner(n)}
    for size in traced:
        samples.add_lines("constants", size, {str(constant): 1})
    return samples


@pytest.mark.parametrize(
    ("inner", "growth"),
    [(lambda n: max(0, n - 400) ** 2 / 2, "n^2"), (lambda n: max(0, n - 400) * 400, "n")],
)
def test_a_loop_that_sets_in_late_is_counted_from_there(inner, growth):
    assert str(judge(with_constant(400, inner), "auto").growth) == growth


def test_batches_are_no_log_factor():
    def pairs(n):
        return (n // 150) * 150**2 + (n % 150) ** 2

    traced = [4, 8, 16, 32, 64, 96, 128, 192, 256, 384, 512, 768, 1024]
    samples = samples_of(lambda n: pairs(n) * 1e-7, {"for a, b in pairs:": {"runs": pairs}}, traced)
    for size in traced:
        samples.add_lines("constants", size, {"150": 1})
    assert str(judge(samples, "auto").growth) == "n"


def test_a_table_of_numbers_names_no_window():
    table = eval(f"lambda n: {' + '.join(f'n % {each}' for each in range(100, 200))}")
    assert reading_of(table, "steps", 8).by_line["constants"] == {}
