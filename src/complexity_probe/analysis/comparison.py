"""Compares results with older ones: did growth get worse, in time or in memory?"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..errors import ProbeError
from ..result import Record, Result, Status
from .change import Change, change_in

ComparisonStatus = Literal[
    "regressed", "slower", "inconclusive", "improved", "unchanged", "new", "deselected"
]

_OUTCOMES: dict[ComparisonStatus, Status] = {
    "regressed": "fail",
    "slower": "fail",
    "inconclusive": "inconclusive",
    "improved": "pass",
    "unchanged": "pass",
}
# What an input's description says besides the input: why it was guessed, the parameter that it
# goes to, and the address of an object.
_INCIDENTAL = re.compile(
    r", (from the (hint|name) [^;]*|by default|a small number)|(^|(?<=; ))\w+: "
    r"|<[^;]*(0x|\.\.\.)[^;]*>"
)


@dataclass
class Comparison(Record):
    """One id in two runs. "slower" is a constant factor above the limit that was asked for.

    `old` is None for a new entry, and `new` for a deselected one. `time` is in the results' own
    meter. `ratio` is its new cost over its old, which across machines mostly compares those.
    """

    id: str
    status: ComparisonStatus
    old: Result | None = None
    new: Result | None = None
    time: Change | None = None
    memory: Change | None = None
    ratio: float | None = None
    reason: str = ""

    @property
    def outcome(self) -> Status | None:
        """Pass, fail or inconclusive; None for an entry that only one run has."""
        return _OUTCOMES.get(self.status)


def parse_slowdown(given: str | float | None) -> float | None:
    if given is None:
        return None
    text = str(given).strip()
    try:
        factor = 1 + float(text[:-1]) / 100 if text.endswith("%") else float(text.rstrip("x×"))
    except ValueError:
        factor = math.nan
    if not 1 <= factor < math.inf:
        raise ProbeError(f"A slowdown is a factor from 1 up, like 1.5 or 50%; got {given!r}.")
    return factor


def compare_runs(
    old: Sequence[Result], new: Sequence[Result], max_slowdown: float | None = None
) -> list[Comparison]:
    """One comparison for each new result, then one for each old result that was left out."""
    before, measured = {result.id: result for result in old}, {result.id for result in new}
    comparisons = [compare(before.get(result.id), result, max_slowdown) for result in new]
    return comparisons + [
        Comparison(name, "deselected", old=result, reason="not measured in this run")
        for name, result in before.items()
        if name not in measured
    ]


def compare(old: Result | None, new: Result, max_slowdown: float | None = None) -> Comparison:
    if old is None:
        return Comparison(new.id, "new", new=new, reason="nothing to compare it with")
    if obstacle := why_incomparable(old, new):
        return Comparison(new.id, "inconclusive", old, new, reason=obstacle)
    time = change_in("time", old, new)
    has_memory = old.memory.growth is not None and new.meter != "memory"
    memory = change_in("memory", old, new) if has_memory else None
    changes = {"": time, "memory: ": memory} if memory else {"": time}

    def reasons(direction: str) -> str:
        found = ((label, each) for label, each in changes.items() if each.direction == direction)
        return "; ".join(label + each.reason for label, each in found if each.reason)

    status: ComparisonStatus
    if reason := reasons("worse"):
        status = "regressed"
    elif max_slowdown and time.ratio and time.ratio > max_slowdown and not new.doubt:
        status = "slower"
        reason = f"it costs {time.ratio:.2f}× as much, above the limit of {max_slowdown:g}×"
    elif reason := new.doubt or reasons("unknown"):
        status = "inconclusive"
    elif max_slowdown and time.ratio is None and time.direction != "better":
        status = "inconclusive"
        reason = "the runs share no size at which to judge a slowdown; give both the same sizes"
    else:
        status = "improved" if reasons("better") else "unchanged"
        reason = reasons("better") or reasons("same")
    return Comparison(new.id, status, old, new, time, memory, time.ratio, reason)


def why_incomparable(old: Result, new: Result) -> str | None:
    for side, result in (("old", old), ("new", new)):
        if result.interrupted:
            return f"the {side} run was interrupted; measure it again"
        if result.growth is None:
            return f"the {side} run has no class"
    if old.doubt:
        return f"the old run is in doubt: {old.doubt}"
    for what, before, after in (
        ("meter", old.meter, new.meter),
        ("unit", old.unit, new.unit),
        ("set of sizes", ", ".join(sorted(old.sizes)), ", ".join(sorted(new.sizes))),
        ("kind of cost", _kind_of_cost(old), _kind_of_cost(new)),
        ("input", _INCIDENTAL.sub("", old.input), _INCIDENTAL.sub("", new.input)),
    ):
        if before != after:
            return (
                f"other {what}: it was {before!r} and is {after!r}; "
                "measure as before, or update the baseline"
            )
    for name, asked in (new.settings.sizes or {}).items():
        if old.sizes[name] and max(asked) < min(old.sizes[name]):
            return f"other sizes: all are below the old {min(old.sizes[name]):,}; drop the sizes"
    return None


def _kind_of_cost(result: Result) -> str:
    return "amortised" if result.settings.amortised else "one call"
