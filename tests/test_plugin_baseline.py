# ruff: noqa: F811
import pytest
from plugin_support import project  # noqa: F401

COMPARE = "--probe-baseline=base.json"
UPDATE = (COMPARE, "--probe-update-baseline")


def suite(**costs):
    return "".join(f"@counted()\ndef test_{name}(n): {cost}\n" for name, cost in costs.items())


@pytest.fixture
def saved(project):
    project.write(suite(a="work(n)", b="work(n * n)"))
    project.run(*UPDATE).assert_outcomes(passed=2)
    return (project.path / "base.json").read_bytes()


def test_worse_growth_fails_better_growth_passes_and_the_file_is_only_read(project, saved):
    project.write(suite(a="work(n * n)", b="work(n)"))
    run = project.run(COMPARE)
    run.assert_outcomes(passed=1, failed=1)
    run.stdout.fnmatch_lines(["E *test_a regressed*", "*test_b *O(n²) → O(n) *IMPROVED"])
    assert (project.path / "base.json").read_bytes() == saved


def test_a_constant_factor_fails_only_with_a_limit(project, saved):
    project.write(suite(a="work(3 * n)"))
    project.run(COMPARE).assert_outcomes(passed=1)
    project.run(COMPARE, "--probe-max-slowdown=2").assert_outcomes(failed=1)


def test_new_and_deselected_entries_are_listed(project, saved):
    project.write(suite(a="work(n)", c="work(n)"))
    run = project.run(COMPARE)
    run.assert_outcomes(passed=2)
    run.stdout.fnmatch_lines(["*test_c *NEW", "*test_b *DESELECTED"])


def test_another_input_is_no_pass(project, saved):
    project.write("@counted(input='2 * n')\ndef test_a(n): work(n)")
    project.run(COMPARE).stdout.fnmatch_lines(["E *is inconclusive: other input*"])


def test_sizes_and_seed_are_replayed_for_each_shape(project):
    source = "@counted(shapes='sorted,reversed', {})\ndef test_a(items): work(len(items))"
    project.write(source.format("sizes='10,30,90,270,810', seed=5"))
    project.run(*UPDATE)
    project.write(source.format("sizes=None"))
    project.run(COMPARE, "--probe-json=run.json").assert_outcomes(passed=1)
    results = project.saved("run.json")
    assert list(results) == ["test_suite:test_a[sorted]", "test_suite:test_a[reversed]"]
    for result in results.values():
        assert (result["sizes"], result["settings"]["seed"]) == ({"n": [10, 30, 90, 270, 810]}, 5)


def test_an_update_merges_only_what_passed(project, saved):
    project.write(suite(a="work(n**3)", c="work(n)") + "@counted('1')\ndef test_b(n): work(n)")
    project.run(*UPDATE, "-k", "not test_c").stdout.fnmatch_lines(["Left out*test_b."])
    growths = {name: each["growth"] for name, each in project.saved("base.json").items()}
    assert growths == {"test_suite:test_a": "n^3", "test_suite:test_b": "n^2"}


@pytest.mark.parametrize("stop", ["raise KeyboardInterrupt", "pytest.exit('enough', returncode=0)"])
def test_no_update_follows_an_interrupted_run(project, saved, stop):
    project.write(suite(a="work(n**3)", b=stop))
    run = project.run(*UPDATE, no_reraise_ctrlc=True)
    run.stdout.fnmatch_lines(["*was not updated: the run did not finish."])
    assert (project.path / "base.json").read_bytes() == saved


def test_ids_do_not_move_with_the_root_folder(project, saved):
    run = project.run(COMPARE, "--rootdir=..")
    run.stdout.fnmatch_lines(["Against the baseline: 2 unchanged"])
