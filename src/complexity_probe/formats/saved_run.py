"""Saved runs: JSON that diffs well, is written atomically, and is only ever read as data."""

from __future__ import annotations

import json
import math
import os
import platform
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from .. import __version__
from ..analysis.comparison import Comparison
from ..errors import ProbeError
from ..growth_parser import parse_joint
from ..result import Result
from .files import read_bytes, write_output

SCHEMA = 1
# A list of numbers goes on one line, so that it is one change in a diff. No string has a line end.
_NUMBERS = re.compile(rb"\[\n([-+\d.e,\s]+)\]")


def _this_machine() -> dict[str, str]:
    return {
        "python": platform.python_version(),
        "system": sys.platform,
        "processor": platform.machine(),
        "cores": str(os.cpu_count()),
    }


@dataclass(kw_only=True)
class Run:
    schema: int = SCHEMA
    version: str = __version__
    machine: dict[str, str] = field(default_factory=dict)
    results: list[Result]
    comparisons: list[Comparison] = field(default_factory=list)


@dataclass
class _Header:
    schema: int


def encode_run(
    results: Sequence[Result],
    comparisons: Sequence[Comparison] = (),
    machine: dict[str, str] | None = None,
) -> bytes:
    """NaN and infinity become null. `machine` is where it was measured, if not here."""
    # The new side of a comparison is among the results, so it is not saved twice.
    saved = [replace(each, new=None) for each in comparisons]
    run = Run(machine=machine or _this_machine(), results=list(results), comparisons=saved)
    indented = msgspec.json.format(_as_json(run), indent=1)
    return _NUMBERS.sub(lambda match: b"[%b]" % b" ".join(match[1].split()), indented) + b"\n"


def _as_json(run: Run) -> bytes:
    try:
        return msgspec.json.encode(run)
    except UnicodeEncodeError:
        # A file's name, or an error's text, can hold bytes that are no Unicode. They become "?".
        text = json.dumps(msgspec.to_builtins(run), ensure_ascii=False)
        return msgspec.json.encode(json.loads(text.encode(errors="replace")))


def save_run(
    results: Sequence[Result],
    path: str | Path,
    comparisons: Sequence[Comparison] = (),
    machine: dict[str, str] | None = None,
) -> None:
    """Save to `path`, where "-" is standard output."""
    write_output(path, encode_run(results, comparisons, machine))


def load_run(path: str | Path) -> Run:
    data = read_bytes(path)
    remedy = "Restore it, or measure again with --json."
    try:
        # json.loads takes bytes in any of the encodings that editors and shells save.
        content = json.loads(data, parse_float=_finite, parse_constant=_finite)
        schema = msgspec.convert(content, _Header).schema
        run = msgspec.convert(content, Run) if schema == SCHEMA else None
        if run:
            _link(run)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ProbeError(f"{path} is damaged, or is no saved run: {error}. {remedy}") from None
    if run is None:
        age = "newer than" if schema > SCHEMA else "unknown to"
        raise ProbeError(
            f"{path} has schema {schema}, which is {age} this complexity-probe (schema {SCHEMA}). "
            "Upgrade complexity-probe."
        )
    return run


def _link(run: Run) -> None:
    """Check every result, and give each comparison its new side back."""
    by_id = {result.id: result for result in run.results}
    for result in [*run.results, *(each.old for each in run.comparisons if each.old)]:
        _validate(result)
    for comparison in run.comparisons:
        if comparison.status != "deselected":
            if comparison.id not in by_id:
                raise ValueError(f"{comparison.id} is compared, but has no result")
            comparison.new = by_id[comparison.id]


def _validate(result: Result) -> None:
    if not result.sizes or any(
        point.size.keys() != result.sizes.keys() for point in result.samples
    ):
        raise ValueError(f"the sizes of {result.id} do not match its samples")
    asked = result.settings.sizes
    if asked and not (asked.keys() == result.sizes.keys() and all(asked.values())):
        raise ValueError(f"the sizes of {result.id} do not match its settings")
    sizes = [size for point in result.samples for size in point.size.values()]
    sizes += [trend.size for trend in (result.trend, result.memory.trend) if trend]
    if not all(1 <= size <= sys.float_info.max for size in sizes):
        raise ValueError(f"{result.id} has a size below 1, or too large to be one")
    classes = [result.growth, result.memory.growth, *result.plausible, *result.memory.plausible]
    for growth in [*classes, *result.suggested, *(check.expected for check in result.checks)]:
        if growth is not None:
            parse_joint(growth, tuple(result.sizes))


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"it holds the number {text}")
    return number
