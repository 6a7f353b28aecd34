"""What a run needs a person to look at, for the reports that CI shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..analysis.comparison import Comparison
from ..result import Culprit, Result
from . import comparison as compared
from . import phrases

# The notes that say a check which passed may not have checked what its author meant.
_WARNINGS = ("no-growth", "unconsumed", "below-range", "budget", "memory", "recursion", "drift")


@dataclass
class Problem:
    """`failed` is False for a check that could not be decided."""

    result: Result
    failed: bool
    sentences: list[str]
    culprits: list[Culprit]


def problems_in(results: Sequence[Result], comparisons: Sequence[Comparison]) -> list[Problem]:
    """At most one for each result, the failures first."""
    by_id = {each.id: each for each in comparisons}
    found = (_problem(result, by_id.get(result.id)) for result in results)
    return sorted(filter(None, found), key=lambda problem: not problem.failed)


def verdict(results: Sequence[Result], comparisons: Sequence[Comparison]) -> str:
    """1 failed, 3 passed. What has no bound and no comparison has passed nothing."""
    problems = problems_in(results, comparisons)
    troubled = {id(problem.result) for problem in problems}
    compared_ids = {each.id for each in comparisons if each.outcome}
    words = ["failed" if problem.failed else "inconclusive" for problem in problems]
    words += [
        "passed" if result.checks or result.id in compared_ids else "measured but not checked"
        for result in results
        if id(result) not in troubled
    ]
    return ", ".join(f"{count} {word}" for word, count in Counter(words).items()) or "none ran"


def warnings_in(results: Iterable[Result]) -> list[str]:
    """What has to be said of results that get only a row, since nothing in them failed."""
    return [
        f"{result.id}: {note.text}"
        for result in results
        for note in result.notes
        if note.code in _WARNINGS or (result.stopped and note.code == result.stopped.reason)
    ]


def _problem(result: Result, comparison: Comparison | None) -> Problem | None:
    if result.unmeasured:
        notes = [note.text for note in result.notes[:1]]
        return Problem(result, True, [phrases.headline(result), *notes], [])
    checks = [check for check in result.checks if check.status != "pass"]
    sentences = [
        phrases.headline(result)
        if (check.kind, check.status) == ("time", "fail")
        else f"{result.id}: {phrases.check(check)}"
        for check in checks
    ]
    failed = result.status == "fail"
    # Culprits are the lines behind the time's class, so they say nothing about memory.
    blames_time = any(check.kind == "time" for check in checks)
    if comparison and comparison.outcome in ("fail", "inconclusive"):
        sentences.append(compared.headline(comparison))
        failed |= comparison.outcome == "fail"
        blames_time |= bool(comparison.time and comparison.time.direction in ("worse", "unknown"))
    if not sentences:
        return None
    return Problem(result, failed, sentences, result.culprits if blames_time else [])
