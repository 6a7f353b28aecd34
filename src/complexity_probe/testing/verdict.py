"""Turns results into a test's outcome."""

from __future__ import annotations

from dataclasses import replace

from ..analysis.bounds import worst_of
from ..errors import ComplexityError
from ..report import comparison, terminal
from ..report.console import plain
from .check import Occasion
from .failures import as_arguments


def demand_pass(occasion: Occasion) -> None:
    """Raise unless each of a test's results, one for each shape, passed and did not regress."""
    __tracebackhide__ = True
    results = occasion.results
    for note in (note for result in results for note in result.notes):
        note.text = as_arguments(note.text)
    # With no bound there is no status, but a run that broke off is still no pass.
    bad = [
        each
        for each in results
        if each.status not in ("pass", None) or each.growth is None or each.doubt
    ]
    worse = [each for each in occasion.comparisons if each.outcome not in ("pass", None)]
    if bad:
        parts = [terminal.failure_text(worst_of([replace(each) for each in bad]))]
        parts += [plain(terminal.summary(results))] if len(results) > 1 else []
    elif worse:
        parts = [comparison.failure_text(each) for each in worse]
        parts.append("If that is intended, run pytest again with --probe-update-baseline.")
    else:
        return
    raise ComplexityError("\n\n".join(parts))
