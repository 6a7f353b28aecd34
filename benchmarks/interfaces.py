"""The wall time of each way in, on small and on large inputs."""

import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from common import print_table, timed

PROBE = [sys.executable, "-m", "complexity_probe"]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:benchmark"]
CHECKS, DISTINCT_LINES, ROWS = 200, 5000, 10**6

MODULE = """
def total(xs):
    result = 0
    for x in xs:
        result += x
    return result

def sort_fn(xs):
    return sorted(xs)
"""
SUITE = f"""
import pytest
from complexity_probe import complexity

@pytest.mark.parametrize("step", range(1, {CHECKS + 1}))
@complexity("n")
def test_scale(xs, step):
    [x * step for x in xs]
"""


def write_inputs(folder):
    (folder / "easy.py").write_text(MODULE)
    (folder / "test_suite.py").write_text(SUITE)
    body = "".join(f"        total += x % {line + 2}\n" for line in range(DISTINCT_LINES))
    (folder / "wide.py").write_text(f"def run(xs):\n    total = 0\n    for x in xs:\n{body}")
    draw = random.Random(0).random
    rows = "".join(f"{x:.4f},{2 * x + draw():.4f}\n" for x in (100 * draw() for _ in range(ROWS)))
    (folder / "rows.csv").write_text(f"speed,dist\n{rows}")


COMMANDS = [
    ("`probe --help`", [*PROBE, "--help"], 9),
    ("an easy function", [*PROBE, "easy:total", "--json", "run.json"], 9),
    ("the same with `--plot`", [*PROBE, "easy:total", "--plot", "plot.png"], 3),
    ("the same with `--baseline`", [*PROBE, "easy:total", "--baseline", "run.json"], 3),
    ("a sort, `--sizes 1e3..1e6`", [*PROBE, "easy:sort_fn", "--sizes", "1e3..1e6"], 3),
    ("a sort, `--shapes all`", [*PROBE, "easy:sort_fn", "--shapes", "all"], 3),
    (f"a function of {DISTINCT_LINES:,} distinct lines", [*PROBE, "wide:run"], 3),
    (f"a suite of {CHECKS} checks", [*PYTEST, "--probe-json", "suite.json"], 1),
    ("`probe report` on that suite", [*PROBE, "report", "suite.json"], 3),
    (f"`probe fit` on {ROWS:,} rows", [*PROBE, "fit", "rows.csv"], 3),
]


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        for title, command, runs in COMMANDS:
            options = {"cwd": folder, "check": True, "stdout": subprocess.DEVNULL}
            seconds = [timed(subprocess.run, command, **options)[1] for _ in range(runs)]
            rows.append([title, f"{statistics.median(seconds):.2f}", runs])
    print_table(["command", "median seconds", "runs"], rows)


if __name__ == "__main__":
    main()
