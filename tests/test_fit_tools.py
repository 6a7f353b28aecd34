"""The files in data/ were written by the real tools; only the machine's details were removed."""

import json

import pytest
from fit_support import DATA, codes, fit, fit_text, values

from complexity_probe.errors import ProbeError


def by_id(name, **options):
    return {result.id: result for result in fit(DATA / name, **options)}


def loaded(name):
    return json.loads((DATA / name).read_text())


def test_google_benchmark():
    results = by_id("google_benchmark.json", expect="n")
    assert list(results) == [
        *("BM_Sum", "BM_Pairs/real_time", "BM_Grid[depth=2]", "BM_Grid[depth=4]", "BM_Broken")
    ]
    total, pairs = results["BM_Sum"], results["BM_Pairs/real_time"]
    assert (total.growth, total.status, pairs.growth, pairs.status) == ("n", "pass", "n^2", "fail")
    assert values(total)[64] == pytest.approx(61.837e-9, rel=1e-4)
    assert values(pairs)[32] == pytest.approx(1e-6, rel=0.2), "it was reported in microseconds"
    assert [len(point.samples) for point in pairs.samples] == [2] * 5, "aggregates are no readings"
    assert any("BM_Plain" in note.text for note in total.notes)


def test_a_failed_benchmark_passes_no_bound():
    broken = by_id("google_benchmark.json", expect="n^2")["BM_Broken"]
    assert (broken.sizes["n"], broken.status) == ([16, 64, 256], "inconclusive")
    assert "out of space" in broken.checks[0].reason
    (command,) = fit(DATA / "hyperfine_failures.json", expect="n")
    assert (command.sizes["n"], command.status) == ([1, 10], "inconclusive")


def test_google_benchmark_with_only_aggregates():
    (result,) = fit(DATA / "google_benchmark_aggregates.json")
    assert (result.growth, result.sizes["n"]) == ("n^2", [32, 64, 128, 256, 512])


def test_google_benchmark_csv():
    growths = {id: result.growth for id, result in by_id("google_benchmark.csv").items()}
    assert growths == {"BM_Sum": "n", "BM_Pairs/real_time": "n^2"}


def test_x_and_y_choose_the_parameter_and_the_clock():
    result = by_id("google_benchmark.json", y=("cpu_time",))["BM_Sum"]
    assert values(result)[64] == pytest.approx(61.852e-9, rel=1e-4)
    assert by_id("google_benchmark.json", x="depth")["BM_Grid[width=64]"].sizes["n"] == [2, 4]


def test_pytest_benchmark(tmp_path):
    total, pairs = fit(DATA / "pytest_benchmark.json", expect="n")
    assert pairs.id == "test_speed.py::test_count[function=pairs]"
    assert (total.status, pairs.status, pairs.growth) == ("pass", "fail", "n^2")
    assert len(total.samples[0].samples) == 5
    content = loaded("pytest_benchmark.json")
    for each in content["benchmarks"]:
        del each["stats"]["data"]  # as --benchmark-save leaves it
    assert values(fit_text(tmp_path, json.dumps(content))[1]) == values(pairs)


def test_two_lambdas_stay_two_series(tmp_path):
    text = (DATA / "pytest_benchmark.json").read_text()
    text = text.replace("function total", "function <lambda>")
    first, second = fit_text(tmp_path, text.replace("function pairs", "function <lambda>"))
    assert first.id != second.id
    assert (first.growth, second.growth) == ("n", "n^2")


def test_hyperfine_json_and_csv_agree(tmp_path):
    results = by_id("hyperfine.json")
    assert list(results) == ["seq {n}", "shuf -i 1-{n}"]
    assert results["seq {n}"].samples[0].samples == loaded("hyperfine.json")["results"][0]["times"]
    original = (DATA / "hyperfine.csv").read_text()
    for text in (original, original.replace(",", ";").replace(".", ",").replace("min", "Min")):
        for result, expected in zip(fit_text(tmp_path, text), results.values(), strict=True):
            assert values(result) == pytest.approx(values(expected))


def test_a_value_that_is_in_the_command_by_chance(tmp_path):
    runs = [
        {"command": f"head -n 10 {n}.txt", "times": [n], "parameters": {"n": str(n)}}
        for n in (10, 100, 1000)
    ]
    (result,) = fit_text(tmp_path, json.dumps({"results": runs}))
    assert (result.id, codes(result)) == ("head -n 10 {n}.txt", [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"results": [{"command": "ls", "times": [1]}]}', "No benchmark.*has a size"),
        ('{"benchmarks": [{"name": "BM/8"}]}', "damaged: 'real_time' is missing"),
        ('{"benchmarks": [', "not valid JSON"),
        ('{"schema": 1, "results": []}', "probe report"),
        ('[{"n": 1}]', "Save other numbers as CSV"),
    ],
)
def test_other_json_is_refused(tmp_path, content, message):
    with pytest.raises(ProbeError, match=message):
        fit_text(tmp_path, content)
