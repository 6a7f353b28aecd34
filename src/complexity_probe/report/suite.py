"""The report on several separate checks: a row for each, and the evidence for those in trouble."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..analysis.comparison import Comparison
from ..result import Result
from . import comparison as compared
from . import phrases, terminal
from .console import indented, text
from .problems import problems_in, verdict, warnings_in


def render(
    results: Sequence[Result], comparisons: Sequence[Comparison] = ()
) -> Iterator[RenderableType]:
    yield text(f"Checks: {verdict(results, comparisons)}", "bold")
    if results:
        yield Text()
        yield from terminal.summary(results)
    troubled = [problem.result for problem in problems_in(results, comparisons)]
    for result in troubled:
        yield Text()
        yield from evidence(result)
    others = [result for result in results if result not in troubled]
    remarks = warnings_in(others) + [
        f"{result.id}: {phrases.prediction(each, result.unit)}"
        for result in others
        for each in result.predictions
    ]
    if remarks:
        yield Text()
        yield from (indented(text(each)) for each in remarks)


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
