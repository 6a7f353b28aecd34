import json
from dataclasses import replace

import pytest
from regression_support import (
    COUNTED,
    LINEAR_CODE,
    QUADRATIC_CODE,
    SIZES,
    built,
    declaring_shapes,
    undecided,
    write,
)

from complexity_probe import ProbeError
from complexity_probe.cli.main import run
from complexity_probe.formats.baseline_file import update_baseline
from complexity_probe.formats.saved_run import load_run, save_run
from complexity_probe.probing.baseline import Baseline, record
from complexity_probe.probing.options import Options
from complexity_probe.probing.plan import Plan
from complexity_probe.probing.task import Task
from complexity_probe.result import Check, Settings, Stop

ID = "shop:dedupe"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def test_sizes_and_seed_are_replayed_unless_sizes_are_given():
    baseline = Baseline({ID: built(seed=7)})
    plan = baseline.replay(ID, Plan())
    assert (plan.seed, plan.sizes["n"].sizes, plan.sizes["n"].replayed) == (7, SIZES, True)
    assert baseline.replay(ID, Options(sizes="1,2,3").plan()).sizes["n"].sizes == (1, 2, 3)
    assert baseline.replay("other", Plan()) == Plan()


@pytest.mark.parametrize(
    ("measurements", "status"),
    [
        (["n"], "unchanged"),
        (["n^2", "n"], "unchanged"),
        (["n^2", "n^2"], "regressed"),
        (["open", "open"], "inconclusive"),
        (["open", "n^2", "n^2"], "regressed"),
        (["open", "n^2", "n"], "unchanged"),
        (["n^2", "open", "open"], "inconclusive"),
    ],
)
def test_a_regression_has_to_be_seen_twice(measurements, status):
    efforts = []

    def measure(plan):
        growth = measurements[len(efforts)]
        efforts.append(plan.thorough)
        return undecided() if growth == "open" else built(growth)

    assert Baseline({ID: built()}).check(ID, Plan(), measure).status == status
    assert efforts == [False, True, True][: len(measurements)]


@pytest.mark.parametrize(("more_lines", "status"), [(0, "unchanged"), (2, "regressed")])
def test_changed_code_is_measured_as_far_as_its_baseline_was(more_lines, status):
    def measure(plan):
        result = built("n^2" if plan.thorough else "n", power=1, evidence="line time")
        for point in result.samples:
            point.steps += more_lines
        return result

    baseline = Baseline({ID: built(settings=Settings(thorough=True))})
    assert baseline.check(ID, Plan(), measure).status == status


def test_a_shape_that_stood_in_for_random_input_is_replayed():
    def measure(plan):
        return built(id=f"{ID}[{plan.shapes[0]}]", input=plan.shapes[0])

    old = built(input="sorted", settings=Settings(shape="sorted"))
    comparison = Baseline({ID: old}).check(ID, Plan(), measure)
    assert (comparison.status, comparison.new.id) == ("unchanged", ID)


def test_a_baseline_is_recorded_as_a_regression_will_be_confirmed():
    def measure(plan):
        replayed = plan.sizes and plan.sizes["n"].sizes == SIZES
        return built("n^2", power=1) if plan.thorough and replayed else built("n")

    saved = record(Plan(), measure)
    assert (saved.growth, saved.settings.thorough) == ("n^2", True)


def test_an_update_merges_in_the_order_of_ids():
    update_baseline("base.json", [built(id="c"), built(id="b")])
    update_baseline("base.json", [built("n^2", id="c"), built(id="a")])
    saved = [(each.id, each.growth) for each in load_run("base.json").results]
    assert saved == [("a", "n"), ("b", "n"), ("c", "n^2")]


@pytest.mark.parametrize(
    "flaw", [{"stopped": Stop("interrupted", 8)}, {"growth": None}, {"doubt": "drift"}]
)
def test_a_flawed_run_updates_nothing(tmp_path, flaw):
    update_baseline("base.json", [built()])
    before = (tmp_path / "base.json").read_bytes()
    with pytest.raises(ProbeError, match="was not updated"):
        update_baseline("base.json", [built(id="sound"), replace(built(), **flaw)])
    assert (tmp_path / "base.json").read_bytes() == before


def test_an_interrupt_between_targets_keeps_the_results_and_the_baseline(tmp_path, monkeypatch):
    def measure(task, plan):
        if task.target == "shop:second":
            raise KeyboardInterrupt
        return [built(id=task.target)]

    monkeypatch.setattr(Task, "parts", lambda task, plan: [(None, plan)])
    monkeypatch.setattr(Task, "measure", measure)
    updating = ["--baseline", "base.json", "--update-baseline", "--json", "run.json"]
    assert run(["shop:first", "shop:second", *updating]) == 130
    assert not (tmp_path / "base.json").exists()
    assert [each.id for each in load_run("run.json").results] == ["shop:first"]


def test_the_life_of_a_baseline(tmp_path, capsys):
    command = ["shop:work", "--meter", "steps", "--baseline", "base.json"]
    write(tmp_path, {"shop.py": LINEAR_CODE})
    assert run([*command, *COUNTED[2:], "--seed", "5", "--update-baseline"]) == 0
    before = (tmp_path / "base.json").read_bytes()
    assert run(command) == 0

    write(tmp_path, {"shop.py": QUADRATIC_CODE})
    assert run([*command, "--json", "new.json"]) == 1
    assert "shop:work regressed: O(n) became O(n²)" in capsys.readouterr().out
    (new,) = load_run("new.json").results
    assert (new.settings.seed, new.sizes) == (5, {"n": [8, 16, 32, 64, 128]})
    assert (tmp_path / "base.json").read_bytes() == before

    assert run([*command, *COUNTED[2:], "--update-baseline"]) == 0
    assert load_run("base.json").results[0].growth == "n^2"


def test_every_declared_shape_is_recorded_and_checked(tmp_path, capsys):
    command = ["shop:work", *COUNTED, "--baseline", "base.json"]
    write(tmp_path, {"shop.py": declaring_shapes(slow=False)})
    assert run([*command, "--update-baseline"]) == 0
    write(tmp_path, {"shop.py": declaring_shapes(slow=True)})
    assert run(command) == 1
    assert "Against base.json: 1 unchanged, 1 regressed" in capsys.readouterr().out


def test_a_refused_update_does_not_hide_an_exceeded_bound(monkeypatch, capsys):
    failed = built("n^2", checks=[Check("time", "n", "fail")], doubt="it crashed")
    monkeypatch.setattr(Task, "parts", lambda task, plan: [(None, plan)])
    monkeypatch.setattr(Task, "measure", lambda task, plan: [failed])
    assert run([ID, "--baseline", "base.json", "--update-baseline"]) == 1
    assert "base.json was not updated" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--baseline", "missing.json"], "There is no baseline missing.json"),
        (["--baseline", ""], "is empty"),
        (["--baseline", "base.json", "--json", "./base.json"], "would overwrite"),
        (["--baseline", "base.json", "--against", "main"], "not both"),
        (["--baseline", "base.json", "--max-slowdown", "0.2"], "a factor from 1 up"),
        (["--baseline", "damaged.json", "--update-baseline"], "is damaged"),
        (["--json", ""], "--json is empty"),
        (["--json", "a" * 300 + "/run.json"], "Cannot write"),
        (["--update-baseline"], "needs the file"),
        (["--max-slowdown", "2"], "needs a comparison"),
        (["--json", "-", "--markdown", "-"], "both write to"),
    ],
)
def test_bad_usage_is_refused_before_measuring(tmp_path, capsys, options, message):
    save_run([built()], "base.json")
    (tmp_path / "damaged.json").write_text("{")
    assert run(["no_such_module:work", *options]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("new", "options", "status"),
    [
        (built("n^2"), [], 1),
        (built("1"), [], 0),
        (built(scale=3e-7), [], 0),
        (built(scale=3e-7), ["--max-slowdown", "50%"], 1),
        (built(scale=3e-7), ["--max-slowdown", "4x"], 0),
        (built(meter="time"), [], 3),
        (built(id="unrelated"), [], 3),
    ],
)
def test_the_exit_status_of_compare(new, options, status):
    save_run([built()], "old.json")
    save_run([new], "new.json")
    assert run(["compare", "old.json", "new.json", *options]) == status


def test_compare_saves_what_it_found_under_the_machine_that_measured(capsys):
    save_run([built()], "old.json")
    save_run([built("n^2")], "new.json", machine={"system": "elsewhere"})
    run(["compare", "old.json", "new.json", "--json", "-"])
    saved = json.loads(capsys.readouterr().out)
    assert (saved["machine"], saved["comparisons"][0]["status"]) == (
        {"system": "elsewhere"},
        "regressed",
    )
