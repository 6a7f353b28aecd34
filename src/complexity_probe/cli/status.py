"""Exit statuses."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..analysis.comparison import Comparison
    from ..result import Result


class ExitStatus(IntEnum):
    """In order: the first that applies is the one returned."""

    INTERRUPTED = 130
    OUR_FAULT = 70
    EXCEEDED = 1
    UNUSABLE = 2
    UNDECIDED = 3
    OK = 0


def first_of(statuses: Iterable[ExitStatus]) -> ExitStatus:
    return min(statuses, key=list(ExitStatus).index, default=ExitStatus.OK)


def _status_of(result: Result) -> ExitStatus:
    if result.interrupted:
        return ExitStatus.INTERRUPTED
    if result.status == "fail":
        return ExitStatus.EXCEEDED
    if result.unmeasured:
        return ExitStatus.UNUSABLE
    return ExitStatus.UNDECIDED if result.status == "inconclusive" else ExitStatus.OK


def status_of_run(results: Iterable[Result], comparisons: Iterable[Comparison] = ()) -> ExitStatus:
    by_outcome = {"fail": ExitStatus.EXCEEDED, "inconclusive": ExitStatus.UNDECIDED}
    compared = (by_outcome.get(each.outcome or "", ExitStatus.OK) for each in comparisons)
    return first_of([*map(_status_of, results), *compared])
