import shutil
import subprocess
from dataclasses import fields
from pathlib import Path

import pytest
from regression_support import LINEAR_CODE, QUADRATIC_CODE, repository, write
from timing_support import unless_seen_twice

from complexity_probe.cli.main import run
from complexity_probe.formats.config import ListedCheck
from complexity_probe.formats.saved_run import load_run
from complexity_probe.probing.options import Options

EXAMPLE = Path(__file__).parent.parent / "examples" / "ci"
DEFAULTS = """
[tool.probe]
meter = "steps"
sizes = [8, 16, 32, 64, 128]
path = ["lib"]
"""
CHECK = '[[tool.probe.checks]]\ntarget = "{}:work"\n{}\n'


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    write(tmp_path, {"lib/fast.py": LINEAR_CODE, "lib/slow.py": QUADRATIC_CODE})
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def configure(*parts):
    write(".", {"pyproject.toml": "".join(parts)})


def test_every_check_runs_whatever_happens_to_the_others(tmp_path, monkeypatch, capsys):
    checks = [("absent", ""), ("slow", ""), ("fast", ""), ("slow", 'name = "lax"\nexpect = "n^3"')]
    configure(DEFAULTS, 'expect = "n^1.5"\n', *(CHECK.format(*each) for each in checks))
    monkeypatch.chdir("lib")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
    assert run(["check", "--json", "run.json", "--markdown", "summary.md"]) == 1
    statuses = {each.id: each.status for each in load_run("run.json").results}
    assert statuses == {
        "absent:work": None,
        "slow:work": "fail",
        "fast:work": "pass",
        "lax": "pass",
    }
    assert "2 failed, 2 passed" in Path("summary.md").read_text(encoding="utf-8")
    shown = capsys.readouterr().out
    assert "Cannot find the module absent" in shown
    assert f"::error file={tmp_path.name}/lib/slow.py,line=" in shown


def test_a_check_with_nothing_to_hold_it_to_is_not_called_a_pass(capsys):
    configure(DEFAULTS, CHECK.format("fast", ""))
    assert run(["check"]) == 0
    assert "Checks: 1 measured but not checked" in capsys.readouterr().out


def test_a_check_that_failed_nothing_still_shows_its_crash_and_its_prediction(capsys):
    write(".", {"lib/frail.py": "def work(items): assert len(items) < 100, 'too long'"})
    configure(DEFAULTS, CHECK.format("frail", ""), CHECK.format("fast", "predict = 1e6"))
    run(["check"])
    shown = capsys.readouterr().out
    assert "frail:work: The function raised an error at n = 128" in shown
    assert "fast:work: n = 1,000,000 would take" in shown


def test_the_listed_baseline_is_used_and_left_out_checks_are_shown(capsys):
    shaped = CHECK.format("fast", 'shapes = ["sorted", "reversed"]')
    configure(DEFAULTS, 'baseline = "base.json"\n', shaped, CHECK.format("slow", ""))
    assert run(["check"]) == 2
    assert run(["check", "--update-baseline"]) == 0
    write(".", {"lib/fast.py": QUADRATIC_CODE})
    assert run(["check", "fast"]) == 1
    assert "Against base.json: 2 regressed, 1 deselected" in capsys.readouterr().out


@pytest.mark.skipif(shutil.which("git") is None, reason="needs git")
def test_against_takes_the_place_of_the_listed_baseline(tmp_path, capsys):
    configure(DEFAULTS, 'baseline = "missing.json"\n', CHECK.format("slow", ""))
    repository(tmp_path, {}, {"lib/slow.py": LINEAR_CODE})
    assert run(["check", "--against", "main"]) == 0
    assert "slow:work improved: O(n²) became O(n)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[tool.probe]\nbudgte = 1", "Did you mean budget?"),
        (CHECK.format("fast", 'expect_memory = "1"'), "Did you mean expect-memory"),
        (CHECK.format("fast", 'baseline = "a.json"'), "Unknown key 'baseline' in check 1"),
        (CHECK.format("fast", 'seed = "one"'), "Expected `int | null`, got `str`"),
        (CHECK.format("fast", 'expect = "quick"'), "In the check fast:work"),
        (CHECK.format("fast", "") * 2, "lists fast:work twice"),
        ('[[tool.probe.checks]]\nexpect = "n"', "missing required field `target`"),
        ("[tool]\nprobe = 1", "Cannot use [tool.probe]"),
        ("[tool.probe", "not valid TOML"),
        ("[project]", "lists no checks"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(capsys, content, message):
    configure(content)
    assert run(["check"]) == 2
    assert message in capsys.readouterr().err


def test_a_name_that_selects_nothing_is_an_error(capsys):
    configure(CHECK.format("fast", ""))
    assert run(["check", "fats:work"]) == 2
    assert "Did you mean fast:work?" in capsys.readouterr().err


def test_every_option_can_be_listed():
    assert {each.name for each in fields(Options)} <= set(ListedCheck.__struct_fields__)


def test_the_example_passes_until_its_set_becomes_a_list(tmp_path, capsys):
    def exits_with(status, *names):
        assert run(["check", "--config", "example/pyproject.toml", *names]) == status

    shutil.copytree(EXAMPLE, "example")
    unless_seen_twice(lambda: exits_with(0))
    module = Path("example/invoices.py")
    module.write_text(module.read_text().replace("set()", "[]").replace("seen.add", "seen.append"))
    unless_seen_twice(lambda: exits_with(1, "drop_duplicates"))
    assert 'if invoice["number"] not in seen:' in capsys.readouterr().out


@pytest.mark.skipif(shutil.which("actionlint") is None, reason="needs actionlint")
def test_the_example_workflow_passes_actionlint():
    done = subprocess.run(["actionlint", EXAMPLE / "workflow.yml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
