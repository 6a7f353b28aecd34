"""Real quadratic bugs in PyPI packages: every slow release must fail, and every fixed one pass.

python ../shared/corpus/regressions/install.py FOLDER
python benchmarks/regressions.py FOLDER
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from common import SHARED_CORPUS, busy_cores, print_table, share, timed

PAIRS = SHARED_CORPUS / "regressions"


def check(name, release_folder):
    command = [sys.executable, "-m", "complexity_probe", f"{name}:run", "--input", f"{name}:make"]
    path = os.pathsep.join(map(str, [PAIRS, release_folder]))
    done = subprocess.run(
        [*command, "--expect", "n log n", "--json", "-"],
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        check=False,
    )
    return json.loads(done.stdout)["results"][0]


def blames(result, function):
    frames = [frame for each in result["culprits"][:3] for frame in (each, *each["callers"])]
    return any(frame["function"] == function for frame in frames)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--busy", action="store_true")
    options = parser.parse_args()
    rows = []
    with busy_cores(options.busy):
        for pair in json.loads((PAIRS / "pairs.json").read_text()):
            slow, fixed = (
                [
                    timed(check, pair["name"], options.folder.resolve() / pair["name"] / release)
                    for _ in range(options.runs)
                ]
                for release in ("slow", "fixed")
            )
            rows.append(
                [
                    f"{pair['package']} {pair['slow']} → {pair['fixed']}",
                    share(result["checks"][0]["status"] == "fail" for result, _ in slow),
                    share(result["checks"][0]["status"] == "pass" for result, _ in fixed),
                    share(blames(result, pair["function"]) for result, _ in slow),
                    f"{max(seconds for _, seconds in slow + fixed):.1f}",
                ]
            )
    print_table(["package", "slow fails", "fixed passes", "fix is blamed", "longest, s"], rows)


if __name__ == "__main__":
    main()
