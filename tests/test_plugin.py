# ruff: noqa: F811
import json
import sys

import pytest
from plugin_support import project  # noqa: F401

from complexity_probe.testing.naming import file_stems

ONE_OF_EACH = """
@counted("n")
def test_linear(n):
    work(n)

@counted("n")
def test_quadratic(n):
    work(n * n)

def test_plain():
    pass
"""


def test_a_suite_without_checks_loads_next_to_nothing(project, monkeypatch):
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    project.pytester.makepyfile(
        """
        import sys

        def test_modules():
            assert {name for name in sys.modules if name.startswith(("numpy", "complexity_"))} == {
                "complexity_probe", "complexity_probe.testing", "complexity_probe.testing.plugin"
            }
        """
    )
    run = project.pytester.runpytest_subprocess()
    run.assert_outcomes(passed=1)
    run.stdout.no_fnmatch_line("*= complexity =*")


def test_fixtures_parameters_classes_and_mocks(project):
    project.write(
        """
        from unittest import mock

        @pytest.fixture(params=[2, 3])
        def scale(request):
            return request.param

        @pytest.mark.parametrize("power", [1, 2])
        @counted("n", input=lambda n, scale, power: scale * n**power)
        def test_helpers(amount, tmp_path):
            assert tmp_path.is_dir()
            work(amount)

        @counted("n", input=lambda n: Args(n, 2))
        def test_spread(n, factor, monkeypatch):
            work(n * factor)

        class TestClass:
            @mock.patch("os.getlogin")
            @counted("n")
            def test_method(self, n, login, tmp_path):
                assert os.getlogin is login and tmp_path.is_dir()
                work(n)

            @counted("n")
            @mock.patch("os.getlogin")
            def test_patched_inside(self, n, login, tmp_path):
                assert os.getlogin is login and tmp_path.is_dir()
                work(n)

            @counted("n")
            @staticmethod
            def test_static(n):
                work(n)

        class Case(unittest.TestCase):
            @counted("n")
            def test_case(self, n):
                work(n)
        """
    )
    run = project.run("--probe-json=run.json", "--strict-markers", "-W", "error")
    run.assert_outcomes(passed=7, failed=2)
    growths = {name: each["growth"] for name, each in project.saved("run.json").items()}
    assert growths["test_suite:Case.test_case"] == "n"
    assert growths["test_suite:test_helpers[3-2]"] == "n^2"
    assert len(growths) == 9


def test_a_projects_own_naming_rule(project):
    project.write("@counted('n')\ndef check_it(n, tmp_path): work(n * n)", name="checks")
    run = project.run("checks.py", "-o", "python_functions=check_")
    run.assert_outcomes(failed=1)
    run.stdout.fnmatch_lines(["*checks:check_it is O(n²)*"])


@pytest.mark.parametrize(
    ("plugins", "mark"),
    [((), ""), (["asyncio"], ""), (["asyncio"], "asyncio"), (["anyio"], "anyio")],
)
def test_async_tests(project, plugins, mark):
    if plugins:
        pytest.importorskip({"asyncio": "pytest_asyncio"}.get(plugins[0], plugins[0]))
    project.write(
        f"""
        pytestmark = [{mark and "pytest.mark." + mark}]

        @pytest.fixture
        def anyio_backend():
            return "asyncio"

        async def staged(n, power):
            await asyncio.sleep(0)
            yield n**power

        @pytest.mark.parametrize("power", [1, 2])
        @counted("n", input=staged)
        async def test_waits(amount):
            await asyncio.sleep(0)
            work(amount)
        """
    )
    run = project.run("-W", "ignore::pytest.PytestDeprecationWarning", plugins=plugins)
    run.assert_outcomes(passed=1, failed=1)
    run.stdout.fnmatch_lines(["*test_waits[[]*2*] is O(n²)*"])


@pytest.mark.parametrize("style", ["auto", "short"])
def test_a_failure_points_at_the_test_and_shows_no_frame_of_ours(project, style):
    project.write(ONE_OF_EACH + "@counted('n')\ndef test_asserts(n): assert n < 100")
    run = project.run(f"--tb={style}")
    run.stdout.fnmatch_lines(["*def test_quadratic(n):", "E *is O(n²) in counts, expected O(n)*"])
    run.stdout.fnmatch_lines(["E *assert 128 < 100", "E *at n = 128"])
    run.stdout.no_re_match_line(r".*complexity_probe[/\\]")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@counted('n')\ndef test_it(tmp_path): pass", "*tmp_path of test_it gets the input*"),
        ("@pytest.mark.complexity('n')\ndef test_it(): pass", "*only selects tests*"),
        ("@counted('n', input='n')\ndef test_it(n, tmp_pth): pass", "*'tmp_pth' not found*"),
        ("@counted('n', input=lambda n, db: n)\ndef test_it(n): pass", "*'db' not found*"),
        ("@counted('n lg')\ndef test_it(n): pass", "*ProbeError*n lg*"),
    ],
)
def test_misuse_never_passes(project, source, message):
    project.write(source)
    run = project.run()
    assert run.ret != 0
    run.stdout.fnmatch_lines([message])
    run.stdout.no_re_match_line(r".*complexity_probe[/\\]")


def test_selecting_and_skipping(project):
    project.write(ONE_OF_EACH + "@pytest.mark.complexity('high')\ndef test_marked(): pass")
    project.run("-m", "complexity").assert_outcomes(passed=2, failed=1, deselected=1)
    project.run("-m", "not complexity").assert_outcomes(passed=1, deselected=3)
    project.run("--probe-skip").assert_outcomes(passed=1, skipped=3)


def test_the_summary_points_out_a_check_that_may_measure_nothing(project):
    project.write("@counted('n')\ndef test_idle(n): work(1)")
    run = project.run()
    run.assert_outcomes(passed=1)
    run.stdout.fnmatch_lines(
        ["*= complexity =*", "*test_idle *O(1) *O(n) *PASS", "*test_idle: *may measure nothing*"]
    )


def test_a_mocked_clock_changes_no_verdict(project):
    project.write(
        """
        @pytest.fixture(autouse=True)
        def frozen(monkeypatch):
            for name in ("perf_counter", "monotonic", "thread_time"):
                monkeypatch.setattr(f"time.{name}", lambda: 0.0)

        @complexity("1", meter="time", sizes="1e3..1e5")
        def test_it(n):
            sum(range(n))
        """
    )
    project.run(apart=True).stdout.fnmatch_lines(["E *is O(n*expected O(1)*FAIL"])


def test_every_output_under_xdist(project, monkeypatch, undrawn):
    pytest.importorskip("xdist")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    project.write(ONE_OF_EACH + "@counted('n')\ndef test_gone(n): work(n)")
    project.run("--probe-baseline=base.json", "--probe-update-baseline")
    project.write(ONE_OF_EACH.replace('"n"', "").replace("work(n)", "work(n**3)"))
    outputs = ["json=out/run.json", "plots=out", "report=out/run.html", "markdown=out/run.md"]
    flags = [f"--probe-{each}" for each in (*outputs, "baseline=base.json")]
    run = project.run("-n2", *flags, plugins=["xdist", "benchmark"])
    run.assert_outcomes(passed=2, failed=1)
    run.stdout.fnmatch_lines(
        ["Against the baseline: 1 regressed, 1 new, 1 deselected", "::error *test_linear::*"]
    )
    assert list(project.saved("out/run.json")) == [
        "test_suite:test_linear",
        "test_suite:test_quadratic",
    ]
    assert (project.path / "out/test_suite-test_linear.png").read_bytes().startswith(b"\x89PNG")
    for page in ("run.html", "run.md"):
        assert "test_quadratic" in (project.path / "out" / page).read_text("utf-8")


@pytest.mark.parametrize("core", ["ctrace", "sysmon"])
def test_coverage_keeps_its_data_and_changes_no_verdict(project, monkeypatch, core):
    pytest.importorskip("pytest_cov")
    if core == "sysmon" and sys.version_info < (3, 12):
        pytest.skip("sys.monitoring needs Python 3.12")
    monkeypatch.setenv("COVERAGE_CORE", core)
    project.pytester.makepyfile(
        library="""
        def join(words):
            text = ""
            for word in words:
                text += word
            if len(words) > 200:
                return "long"
            return text

        async def wait():
            return 1

        def later():
            return 2

        def never():
            return 3
        """
    )
    project.write(
        """
        import sys, library

        @complexity("n^1.5", input="['x' * 200] * n")
        def test_join(words):
            with measured():
                library.join(words)

        @counted("n")
        async def test_wait(n):
            work(await library.wait())

        def test_later():
            library.later()
        """
    )
    run = project.run("--cov=library", "--cov-report=json", plugins=["pytest_cov"], apart=True)
    run.assert_outcomes(passed=3, warnings=0)
    covered = json.loads((project.path / "coverage.json").read_text())["files"]["library.py"]
    assert covered["missing_lines"] == [16]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--probe-baseline=none.json"], "There is no baseline"),
        (["--probe-baseline=test_suite.py", "--probe-update-baseline"], "is damaged"),
        (["--probe-update-baseline"], "needs a baseline"),
        (["--probe-max-slowdown=2"], "needs a baseline"),
        (["--probe-baseline=b", "--probe-update-baseline", "--probe-max-slowdown=x"], "a factor"),
        (["--probe-baseline=b", "--probe-json=b"], "Give each its own"),
        (["--probe-baseline="], "needs a path"),
        (["--probe-json=."], "Cannot write"),
        (["--probe-plots=test_suite.py"], "Cannot write"),
    ],
)
def test_bad_options_are_refused_before_any_test(project, flags, message):
    project.write(ONE_OF_EACH)
    run = project.run(*flags)
    assert run.ret == pytest.ExitCode.USAGE_ERROR
    assert message in run.stderr.str()


def test_plot_names_are_safe_and_distinct():
    stems = file_stems(["m:t[a/b]", "m:t[a b]", "m:T[A-b]", "m:t[../x]", "m:" + "t" * 300])
    assert len({stem.lower() for stem in stems.values()}) == 5
    assert stems["m:t[../x]"] == "m-t-..-x"
    assert max(map(len, stems.values())) < 120
