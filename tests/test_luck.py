"""A cost that hangs on the luck of the input is read as a mean over several inputs."""

import random

import pytest
from simulation import Clock, codes, measure

from complexity_probe.measure.protocol import Reading
from complexity_probe.probing.draws import mean_of


def searching(clock, passes):
    def search(n):
        for _ in range(random.randrange(n)):
            for _ in passes(n):
                clock.now += 1e-6

    return search


@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_may_end_anywhere_is_linear(seed):
    clock = Clock()
    result = measure(searching(clock, lambda n: [0]), clock, seed=seed, sizes="16..1024")
    assert result.growth == "n"
    assert "averaged" in codes(result)


def test_luck_hides_no_quadratic():
    clock = Clock()
    result = measure(searching(clock, range), clock, expect="n", sizes="8..128")
    assert (result.growth, result.status) == ("n^2", "fail")


def test_luck_that_cancels_out_is_read_once():
    def evens(items):
        for item in items:
            if item % 2:
                continue
            yield item

    assert "averaged" not in codes(measure(evens, input="ints"))


def test_a_line_that_did_not_run_adds_no_runs_and_has_no_cost():
    ran = Reading(10, by_line={"runs": {"rare": 8}, "seconds": {"rare": 3.0}})
    mean = mean_of([ran, Reading(2, by_line={"runs": {}, "seconds": {}})])
    assert mean.value == 6
    assert mean.by_line == {"runs": {"rare": 4}, "seconds": {"rare": 3.0}}
