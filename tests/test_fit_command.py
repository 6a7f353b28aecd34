"""`probe fit` from the command line."""

import io
import json
import os
import re
from pathlib import Path

import pytest
from fit_support import SHARED, fit_text, needs_shared

from complexity_probe.analysis.external import fitted_lines
from complexity_probe.cli.main import run
from complexity_probe.formats.saved_run import load_run
from complexity_probe.report.html_result import sizes_table

TIMINGS = str(Path(__file__).parents[1] / "examples" / "sort_timings.csv")


@needs_shared
def test_cars_is_a_regression_with_no_class(capsys):
    assert run(["fit", str(SHARED / "cars.csv"), "--x", "speed", "--y", "dist"]) == 0
    report = capsys.readouterr().out
    assert "dist = -17.579 + 3.932·speed" in report
    assert "speed 3.932409 0.41551 9.464 1.49e-12" in " ".join(report.split())
    assert "O(" not in report


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 0),
        (["--expect", "n^3"], 0),
        (["--expect", "n"], 1),
        (["--expect", "fast"], 2),
        (["--expect", ""], 2),
    ],
)
def test_exit_status(options, status):
    assert run(["fit", TIMINGS, *options]) == status


def test_standard_input_to_json(monkeypatch, capsys):
    content = b"n,ms\n1000,1\n1100,1.1\n1200,1.2\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert run(["fit", "-", "--expect", "n", "--json", "-"]) == 3
    output = capsys.readouterr()
    assert json.loads(output.out)["results"][0]["sizes"] == {"n": [1000, 1100, 1200]}
    assert "wider range" in output.err


def test_a_saved_regression_gives_the_same_line_and_headers_stay_text(tmp_path, capsys):
    data, saved, plot = (tmp_path / name for name in ("data.csv", "run.json", "plot.svg"))
    data.write_text("[red]a,$b_$\n-1.5,2\n0,2.9\n2,5\n3.5,6.1\n")
    assert run(["fit", str(data), "--json", str(saved), "--plot", str(plot)]) == 0
    assert "·[red]a" in capsys.readouterr().out
    (result,) = load_run(saved).results
    assert result.rows.x == [-1.5, 0, 2, 3.5]
    assert fitted_lines(result)["linear"].b1 == result.fits["linear"].b1
    assert "<svg" in plot.read_text(encoding="utf-8")


def test_the_input_is_not_overwritten(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("x,y\n1,2\n2,4\n3,7\n")
    assert run(["fit", str(data), "--json", str(data)]) == 2
    assert data.read_text().startswith("x,y")


@pytest.mark.parametrize("name", ["lines", "calls", "time", "readings"])
def test_a_size_that_is_named_like_a_column_of_ours_is_shown(tmp_path, name):
    rows = "".join(f"{n},{n}\n{n},{n + 1}\n" for n in (12, 345, 6789))
    (result,) = fit_text(tmp_path, f"{name},seconds\n{rows}", x=name, cost=True)
    assert re.search(r"\n +345 ", str(result))
    assert "<td>345</td>" in sizes_table(result, readings=True)


@pytest.mark.skipif(os.name == "nt", reason="a closed pipe is another error there")
@pytest.mark.parametrize("options", [[], ["--json", "-"], ["--markdown", "-"]])
def test_a_closed_pipe_changes_no_status_and_loses_no_file(tmp_path, monkeypatch, options):
    reading, writing = os.pipe()
    os.close(reading)
    saved = ["--markdown" if "--json" in options else "--json", str(tmp_path / "saved")]
    with open(writing, "w", encoding="utf-8") as pipe, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", pipe)
        assert run(["fit", TIMINGS, *options, *saved]) == 0
    assert (tmp_path / "saved").exists()
