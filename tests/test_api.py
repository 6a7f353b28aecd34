"""`probe()`, `race()` and what a result can do. A counter makes the verdicts exact."""

import pickle

import pytest

from complexity_probe import ComplexityError, ProbeError, probe, race
from complexity_probe.analysis.external import result_from_columns

SIZES = "1000,2000,4000,8000,16000"


def counted(cost):
    """A function that adds `cost(items)` to a counter, and the options that read it."""
    total = [0]

    def function(items):
        total[0] += cost(items)

    return function, {"meter": lambda: total[0], "sizes": SIZES}


def test_assert_within_holds_a_result_to_the_bound():
    function, options = counted(lambda items: len(items) ** 2)
    result = probe(function, **options)
    result.assert_within("n^2")
    with pytest.raises(ComplexityError, match=r"is O\(n²\) in counts, expected O\(n\)"):
        result.assert_within("n")
    with pytest.raises(ProbeError, match="Cannot read ''"):
        result.assert_within("n^2", memory="")


def test_assert_within_judges_a_shape_that_crashed():
    def cost(items):
        if items[0] < items[-1]:
            return len(items) ** 2
        if len(items) > 10_000:
            raise KeyError
        return len(items)

    function, options = counted(cost)
    result = probe(function, shapes="sorted,reversed", **options)
    assert result.settings.shape == "sorted"
    with pytest.raises(ComplexityError, match=r"\[reversed\].*INCONCLUSIVE"):
        result.assert_within("n^3")


def test_assert_within_judges_the_memory_of_every_shape():
    def function(items):
        if items[0] > items[-1]:
            return bytearray(100 * len(items))
        for _ in items:
            pass

    result = probe(function, shapes="sorted,reversed", meter="steps", sizes="100..1600")
    assert (result.settings.shape, result.memory.growth) == ("sorted", "1")
    with pytest.raises(ComplexityError, match=r"\[reversed\].*its memory is O\(n\)"):
        result.assert_within(memory="1")


def test_a_live_result_can_be_pickled():
    function, options = counted(len)
    result = probe(function, **options)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_regression_prints_as_one():
    text = str(result_from_columns("cars", [100, 110, 120, 130], [72, 75, 78, 81], "speed", "dist"))
    assert text.startswith("cars: dist = 42.000 + 0.3000·speed")
    assert "std. error" in text


def test_bad_usage_is_named():
    with pytest.raises(ProbeError, match="Did you mean sizes"):
        probe(sorted, size=SIZES)
    with pytest.raises(ProbeError, match="at least two functions"):
        race(sorted)
