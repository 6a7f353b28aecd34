"""Judges a result against an upper bound."""

from __future__ import annotations

from collections.abc import Sequence

from ..growth import Term, big_o
from ..growth_parser import parse_joint
from ..result import Check, Result, Status


def check_bound(result: Result, bound: str, kind: str = "time") -> Check:
    """Pass when every plausible class is within `bound`, fail when none is.

    `kind` is "memory" for the memory class, and "time" for that of the result's own meter.
    """
    names = tuple(result.sizes)
    expected = parse_joint(bound, names)

    def check(status: Status, reason: str) -> Check:
        return Check(kind, str(expected), status, reason)

    plausible = result.memory.plausible if kind == "memory" else result.plausible
    if not plausible:
        return check(
            "inconclusive", result.doubt or "too little was measured; raise budget or lower sizes"
        )
    beyond = [each for each in plausible if not parse_joint(each, names).within(expected)]
    found = " or ".join(map(big_o, plausible))
    drifted = any(note.code == "drift" for note in result.notes)
    if len(beyond) == len(plausible) and not drifted:
        return check("fail", f"found {found}")
    if result.doubt:
        return check("inconclusive", result.doubt)
    if not beyond:
        return check("pass", f"found {found}")
    if kind != "memory" and set(beyond) <= set(result.suggested):
        return check("pass", f"only noisy timing suggests {' or '.join(map(big_o, beyond))}")
    return check("inconclusive", f"it is {found}; raise budget, or give larger sizes, to settle it")


def worst_of(results: Sequence[Result]) -> Result:
    """Of one function's results on several shapes, the one that a bound is held against."""

    def badness(result: Result) -> tuple[int, Term, float]:
        leading = max(parse_joint(result.growth or "1", tuple(result.sizes)).terms)
        by_status = ("pass", None, "inconclusive", "fail").index(result.status)
        trend = result.trend
        # Within a class, the larger constant factor. That of an exponential comes out as 0.
        return by_status, leading, trend.value / leading[0].at(trend.size) if trend else 0

    return max(results, key=badness)
