"""Comparisons in words, and for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..analysis.comparison import Comparison
from ..growth import big_o
from . import terminal
from .console import STATUS_STYLES, indented, plain, table, text

COLUMNS = ("", "growth", "memory", "constant factor", "")

# On a shared machine, timings of the same code differ by up to this factor; counts, hardly at all.
_NOISE = {"s": 1.5, "B": 1.5}
_NOISE_OF_COUNTS = 1.01


def cells(comparison: Comparison) -> list[str]:
    """A row under COLUMNS, as plain text."""
    sides = [each for each in (comparison.old, comparison.new) if each]
    return [
        comparison.id,
        _classes([each.growth for each in sides]),
        _classes([each.memory.growth for each in sides]),
        constant_factor(comparison),
        comparison.status,
    ]


def _classes(sides: list[str | None]) -> str:
    names = dict.fromkeys(big_o(each) if each else "unknown" for each in sides)
    return " → ".join(names) if any(sides) else ""


def constant_factor(comparison: Comparison) -> str:
    """Empty where growth changed, since the ratio of the costs is then no constant."""
    time, memory, new = comparison.time, comparison.memory, comparison.new
    if not (new and time and time.ratio and time.direction == "same"):
        return ""
    words = _factor(time.ratio, new.unit, always=comparison.status == "slower")
    words = words or f"about the same ({time.ratio:.2f}×)"
    if memory and memory.ratio and memory.direction == "same" and _factor(memory.ratio, "B"):
        words += f", {_factor(memory.ratio, 'B')} memory"
    return words


def _factor(ratio: float, unit: str, always: bool = False) -> str:
    factor = max(ratio, 1 / ratio)
    if factor < _NOISE.get(unit, _NOISE_OF_COUNTS) and not always:
        return ""
    more, less = ("slower", "faster") if unit == "s" else ("more", "less")
    return f"{factor:,.2f}× {more if ratio > 1 else less}"


def headline(comparison: Comparison) -> str:
    verbs = {"regressed": "regressed", "improved": "improved"}
    words = f"{comparison.id} {verbs.get(comparison.status, f'is {comparison.status}')}"
    return f"{words}: {comparison.reason}" if comparison.reason else words


def tally(comparisons: Sequence[Comparison]) -> str:
    """1 regressed, 3 unchanged."""
    counts = Counter(each.status for each in comparisons)
    return ", ".join(f"{count} {status}" for status, count in counts.items())


def status_label(comparison: Comparison) -> Text:
    return text(comparison.status.upper(), STATUS_STYLES.get(comparison.outcome or "", "dim"))


def summary(comparisons: Sequence[Comparison]) -> Iterator[RenderableType]:
    """A row for each comparison, then the reason for each that is not plain from its row."""
    rows: list[list[str | Text]] = [
        [text(each.id, "bold"), *cells(each)[1:-1], status_label(each)] for each in comparisons
    ]
    yield table(rows, COLUMNS)
    explained = [each for each in comparisons if each.outcome and each.reason]
    if explained:
        yield Text()
    for each in explained:
        yield indented(text(headline(each)))


def render(comparisons: Sequence[Comparison], against: str = "") -> Iterator[RenderableType]:
    lead = f"Against {against}" if against else "Compared"
    yield text(f"{lead}: {tally(comparisons) or 'nothing'}", "bold")
    if comparisons:
        yield Text()
        yield from summary(comparisons)


def failure_text(comparison: Comparison) -> str:
    """What a regression shows in a test: the change, then the evidence of the new run."""
    evidence = f"\n\n{terminal.failure_text(comparison.new)}" if comparison.new else ""
    return plain([text(headline(comparison))]) + evidence
