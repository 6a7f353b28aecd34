import dataclasses
import json
import os
from pathlib import Path

import pytest
from regression_support import built

from complexity_probe import ProbeError
from complexity_probe import result as result_module
from complexity_probe.analysis.change import Change
from complexity_probe.analysis.comparison import Comparison, compare_runs
from complexity_probe.formats.saved_run import Run, encode_run, load_run, save_run


def test_results_and_comparisons_come_back_whole(tmp_path):
    results = [built("n^2", id="a", input="[\n 1, 2\n]"), built(id="new")]
    comparisons = compare_runs([built(id="a", input="[\n 1, 2\n]"), built(id="gone")], results)
    save_run(results, tmp_path / "run.json", comparisons)
    run = load_run(tmp_path / "run.json")
    assert (run.results, run.comparisons) == (results, comparisons)


def test_one_changed_value_is_one_changed_line():
    changed = built()
    changed.samples[0].samples += [1.0, 2.0]
    before, after = (encode_run([each]).splitlines() for each in (built(), changed))
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(*paths):
        raise OSError(28, "No space left on device")

    save_run([built()], tmp_path / "run.json")
    monkeypatch.setattr(os, "replace", full_disk)
    with pytest.raises(ProbeError, match="No space left"):
        save_run([built("n^2")], tmp_path / "run.json")
    assert load_run(tmp_path / "run.json").results == [built()]
    assert os.listdir(tmp_path) == ["run.json"]


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ('"schema": 1', '"schema": 2', "schema 2, which is newer"),
        ('"schema": 1,', "", "schema"),
        ('"results": [', '"results": [[', "Expecting"),
        ('"growth": "n"', '"growth": "fast"', "Cannot read 'fast'"),
        ('"growth": "n"', '"growth": ""', "Cannot read ''"),
        ('"n": 256', '"n": 0', "a size below 1"),
        ('"n": 256', '"m": 256', "do not match"),
        ('"sizes": null', '"sizes": {"m": [1]}', "do not match its settings"),
        ('"sizes": null', '"sizes": {"n": []}', "do not match its settings"),
        ('"steps": 512', '"steps": NaN', "the number NaN"),
        ('"steps": 512', '"steps": 1e999', "the number 1e999"),
        ('"unit": "s"', '"unit": 3', r"results\[0\].unit"),
    ],
)
def test_a_damaged_run_is_refused_with_the_cause(tmp_path, before, after, cause):
    text = encode_run([built()]).decode()
    assert before in text
    (tmp_path / "run.json").write_text(text.replace(before, after, 1))
    with pytest.raises(ProbeError, match=cause):
        load_run(tmp_path / "run.json")


def test_keys_from_a_later_release_of_the_same_schema_are_ignored(tmp_path):
    content = json.loads(encode_run([built()]))
    content["results"][0]["added_later"] = 1
    (tmp_path / "run.json").write_text(json.dumps(content), encoding="utf-16")
    assert load_run(tmp_path / "run.json").results == [built()]


def test_every_saved_key_is_documented():
    page = (Path(__file__).parent.parent / "docs" / "saved-runs.md").read_text(encoding="utf-8")
    records = [
        Run,
        Comparison,
        Change,
        *filter(dataclasses.is_dataclass, vars(result_module).values()),
    ]
    keys = {field.name for record in records for field in dataclasses.fields(record)}
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_text_that_is_no_unicode_does_not_lose_the_run(tmp_path):
    save_run([built(id="caf\udce9:é")], tmp_path / "run.json")
    assert load_run(tmp_path / "run.json").results == [built(id="caf?:é")]
