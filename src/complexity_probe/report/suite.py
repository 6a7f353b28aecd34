"""The report on several separate checks: a row for each, and the evidence for those in trouble."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..analysis.comparison import Comparison
from ..result import Result
from . import comparison as compared
from . import terminal
from .console import indented, text
from .problems import problems_in, verdict


def render(
    results: Sequence[Result], comparisons: Sequence[Comparison] = ()
) -> Iterator[RenderableType]:
    yield text(f"Checks: {verdict(results, comparisons)}", "bold")
    if results:
        yield Text()
        yield from terminal.summary(results)
    for problem in problems_in(results, comparisons):
        yield Text()
        yield from evidence(problem.result)
    # A check that passes because nothing grows may be checking nothing.
    for result in results:
        for note in result.notes:
            if note.code == "no-growth":
                yield Text()
                yield indented(text(f"{result.id}: {note.text}"))


def render_targets(
    results: Sequence[Result], comparisons: Sequence[Comparison]
) -> Iterator[RenderableType]:
    """A single target gets its whole report, whatever its outcome."""
    return evidence(results[0]) if len(results) == 1 else render(results, comparisons)


def evidence(result: Result) -> Iterator[RenderableType]:
    if result.samples:
        yield from terminal.render([result])
    else:
        yield text(f"{result.id} could not be measured", "bold red")
        yield from (indented(text(note.text)) for note in result.notes)


def render_compared(comparisons: Sequence[Comparison], old: str) -> Iterator[RenderableType]:
    """Two saved runs: the changes, then the new side of each that regressed."""
    yield from compared.render(comparisons, old)
    for each in comparisons:
        if each.status == "regressed" and each.new:
            yield Text()
            yield from evidence(each.new)
