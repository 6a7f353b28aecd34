"""A baseline on disk: a saved run, which is only ever changed by merging into it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import ProbeError
from ..result import Result
from .saved_run import load_run, save_run


def read_baseline(path: str | Path, missing_ok: bool = False) -> list[Result]:
    if str(path) == "-" or os.path.exists(path):
        return load_run(path).results
    if missing_ok:
        return []
    raise ProbeError(
        f"There is no baseline {path}. Check the path, or create it with --update-baseline "
        "(in pytest, --probe-update-baseline)."
    )


def update_baseline(path: str | Path, results: Sequence[Result]) -> None:
    """Replace the entries of `results` and keep the others. On any refusal nothing is written."""
    for result in results:
        if flaw := why_unfit(result):
            raise ProbeError(f"{path} was not updated, because of {result.id}: {flaw}.")
    merged = {each.id: each for each in [*read_baseline(path, missing_ok=True), *results]}
    # By id, so that the order of measuring never shows in a diff.
    save_run([merged[name] for name in sorted(merged)], path)


def why_unfit(result: Result) -> str | None:
    """Why nothing could later be compared with `result`, if there is a reason."""
    if result.interrupted:
        return "the run was interrupted; run it again"
    if result.growth is None:
        return "too little was measured to give it a class"
    return result.doubt
