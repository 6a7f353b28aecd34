"""Against the real pytest-benchmark, since the bridge uses its private parts."""

# ruff: noqa: F811
import json

import pytest
from plugin_support import project  # noqa: F401

pytest.importorskip("pytest_benchmark")

TIMED = """
@pytest.mark.parametrize("kind", ["list"])
@complexity("n^3", sizes="100,400,1600,6400")
def test_sum(items, kind):
    print("called with", len(items))
    sum(items)

def test_plain():
    pass
"""

# The benchmark's clock is the counter, so its timings are exact.
EXISTING = """
@pytest.mark.benchmark_complexity({marker})
@pytest.mark.benchmark(timer=lambda: total[0] * 1e-6)
@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("length", {sizes})
def test_old(benchmark, length, power):
    benchmark.pedantic(work, [length**power], rounds=3)
"""


@pytest.fixture
def run(project):
    # Describing the processor takes pytest-benchmark a second.
    project.pytester.makeconftest("def pytest_benchmark_generate_machine_info(): return {}")
    return lambda *flags: project.run(*flags, plugins=["benchmark"])


def existing(marker='"n", size="length"', sizes=(100, 200, 400, 800, 1600, 3200)):
    return EXISTING.format(marker=marker, sizes=sizes)


def test_each_size_is_a_row_in_the_table_the_json_and_comparisons(project, run):
    project.write(TIMED)
    first = run("--benchmark-json=rows.json", "--benchmark-save=first", "--probe-json=run.json")
    first.stdout.fnmatch_lines(["*benchmark 'test_suite:test_sum[[]list]': 4 tests*"])
    rows = json.loads((project.path / "rows.json").read_text())["benchmarks"]
    (result,) = project.saved("run.json").values()
    assert [(row["params"], row["stats"]["data"]) for row in rows] == [
        ({"kind": "list", **point["size"]}, point["samples"]) for point in result["samples"]
    ]
    assert rows[0]["fullname"] == "test_suite.py::test_sum[list-n=100]"
    second = run("--benchmark-compare")
    second.stdout.fnmatch_lines_random(["*n=6400] (0001_first)*", "*n=6400] (NOW)*"])


def test_skip_and_only_count_a_check_as_a_benchmark(project, run):
    project.write(TIMED)
    run("--benchmark-skip", "-v").stdout.fnmatch_lines(["*test_sum*SKIPPED*", "*plain PASSED*"])
    run("--benchmark-only", "-v").stdout.fnmatch_lines(["*test_sum*PASSED*", "*plain SKIPPED*"])


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_disable_runs_the_test_once_and_says_so(project, run, kind):
    project.write(TIMED.replace("def test_sum", f"{kind} test_sum"))
    outcome = run("--benchmark-disable", "-s")
    outcome.assert_outcomes(passed=2)
    assert outcome.stdout.str().count("called with") == 1
    outcome.stdout.fnmatch_lines(["Run once and not checked*"])
    outcome.stdout.no_fnmatch_line("*Name (time in*")


def test_disable_still_fails_an_assertion_and_enable_overrides_it(project, run):
    project.write(
        "@counted('n')\ndef test_a(n): assert n < 0\n@counted('1')\ndef test_b(n): work(n)"
    )
    run("--benchmark-disable").assert_outcomes(passed=1, failed=1)
    run("--benchmark-disable", "--benchmark-enable").assert_outcomes(failed=2)


def test_a_check_cannot_take_the_benchmark_fixture(project, run):
    project.write("@counted('n')\ndef test_it(n, benchmark): benchmark(work, n)")
    run().stdout.fnmatch_lines(["The benchmark fixture works once*"])


def test_the_marker_fits_each_group_of_an_existing_benchmark(project, run):
    project.write(existing())
    outcome = run("--probe-json=run.json", "--benchmark-only")
    outcome.assert_outcomes(passed=13, failed=1)
    outcome.stdout.fnmatch_lines(["*test_old[[]2-complexity] is O(n²), expected O(n)*"])
    exponents = [each["exponents"]["n"]["estimate"] for each in project.saved("run.json").values()]
    assert exponents == pytest.approx([1, 2])


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--benchmark-disable", {"passed": 12, "skipped": 2}),
        ("--benchmark-skip", {"skipped": 14}),
        ("--probe-skip", {"passed": 12, "skipped": 2}),
        ("-k100", {"passed": 2, "skipped": 2, "deselected": 10}),
    ],
)
def test_a_fit_without_timings_is_skipped(project, run, flag, expected):
    project.write(existing())
    run(flag).assert_outcomes(**expected)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (existing('"n"'), "Cannot tell which parameter is the size; it has: length, power*"),
        (existing('"n lg", size="length"'), "*n lg*"),
        (existing('"n", sizes="length"'), "The marker takes a bound and size=*"),
        (existing(sizes=[10, 20]), "A fit needs at least 3 sizes*"),
        (existing(sizes=[0.5, 1.5, 2.5]), "A size is a whole number*"),
        (existing().replace("1e-6", "0.0"), "A round at size 100 was too quick*"),
    ],
    ids=["no size", "bound", "keyword", "few sizes", "fractions", "no time"],
)
def test_a_mistake_in_the_marker_fails(project, run, source, message):
    project.write(source)
    outcome = run()
    assert outcome.ret == pytest.ExitCode.TESTS_FAILED
    outcome.stdout.fnmatch_lines([message])
