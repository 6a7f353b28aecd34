"""The terminal report of `probe fit`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..result import Result
from .console import table, text
from .regression import render_regression
from .terminal import render, summary


def render_fits(results: Sequence[Result]) -> Iterator[RenderableType]:
    """Several costs get a row each: series from one file seldom share sizes, as a race does."""
    costs = [result for result in results if result.is_cost]
    if len(results) == len(costs) == 1:
        yield from render(results)
        return
    sections = [render_regression(result) for result in results if not result.is_cost]
    for section in [summary(costs)] * bool(costs) + sections:
        yield from section
        yield Text()
    yield table(_remarks(results))


def _remarks(results: Sequence[Result]) -> Iterator[tuple[Text, str]]:
    """Inputs, open checks and notes. One that holds for every series is said once."""
    ids: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for result in results:
        reasons = [each.reason for each in result.checks if each.status == "inconclusive"]
        remarks = [("input", result.input)] + [("note", note.text) for note in result.notes]
        remarks += [("undecided", reason) for reason in reasons if reason != result.doubt]
        for remark in remarks:
            ids[remark].append(result.id)
    for (label, words), whose in sorted(ids.items(), key=lambda pair: pair[0][0]):
        shared = len(whose) == len(results) or label == "input"
        style = "dim" if label == "input" else "yellow"
        yield text(label, style), words if shared else f"{'; '.join(whose)}: {words}"
