"""The report for a terminal: the answer, then the evidence, then what to do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from ..analysis.bounds import worst_of
from ..result import Culprit, Result
from ..units import format_value
from . import phrases
from .console import STATUS_STYLES, indented, plain, table, text
from .tables import facts, size_columns, summary_cells

Parts = Iterator[RenderableType]

# The ends of a call path say who called and what was reached; the middle is plumbing.
_PATH_ENDS = 3
_PREDICTIONS_IN_FULL = 3


def failure_text(result: Result) -> str:
    """What a failed check shows in a test: the report without its fits."""
    brief = table(row for row in facts(result) if row[0] in ("input", "memory"))
    sections = [_verdict(result), iter([brief]), _sizes(result), _culprits(result), _advice(result)]
    return plain(_spaced(sections))


def render(results: Sequence[Result]) -> Parts:
    if len(results) == 1:
        (result,) = results
        sections = [_verdict, _facts, _culprits, _sizes, _advice]
        return _spaced([section(result) for section in sections])
    # A shape that has nothing to add is said in full by its row.
    details = [
        _details(result)
        for result in results
        if result.settings.shape in (None, results[0].settings.shape)
        or result.status == "inconclusive"
        or any([result.culprits, result.notes, result.predictions])
    ]
    return _spaced([summary(results), _side_by_side(results), _standings(results), *details])


def summary(results: Sequence[Result]) -> Parts:
    """A row for each result."""
    rows: list[list[str | Text]] = [
        [text(result.id, "bold"), *summary_cells(result).values(), status_label(result.status)]
        for result in results
    ]
    memory = "memory" if any(result.memory.growth for result in results) else ""
    expected = "expected" if any(result.checks for result in results) else ""
    yield table(rows, ["", "class", "exponent", memory, expected, ""], [2])


def status_label(status: str | None) -> Text:
    return text(status.upper(), STATUS_STYLES[status]) if status else Text()


def _spaced(sections: list[Parts]) -> Parts:
    first = True
    for parts in map(list, sections):
        if parts:
            yield from parts if first else [Text(), *parts]
            first = False


def _verdict(result: Result) -> Parts:
    yield Text.assemble(text(phrases.headline(result), "bold"), "    ", status_label(result.status))
    for check in phrases.checks_beyond_headline(result):
        yield indented(Text.assemble(status_label(check.status), " ", text(phrases.check(check))))


def _facts(result: Result) -> Parts:
    yield table((text(label, "dim"), value) for label, value in facts(result))


def _culprits(result: Result) -> Parts:
    for culprit in result.culprits:
        place = text(phrases.place(culprit), "cyan")
        yield indented(
            Text.assemble(
                place, text(f" in {culprit.function}: "), text(phrases.culprit_cost(culprit))
            )
        )
        if culprit.source:
            yield indented(text(culprit.source, "bold"), 6)
        if culprit is result.culprits[0] or culprit.callers[-1:] != result.culprits[0].callers[-1:]:
            yield from _call_path(culprit)


def _call_path(culprit: Culprit) -> Parts:
    steps = [
        f"from {phrases.place(each)} in {each.function}" + f": {each.source}" * bool(each.source)
        for each in reversed(culprit.callers)
    ]
    if len(steps) > 2 * _PATH_ENDS + 1:
        steps[_PATH_ENDS:-_PATH_ENDS] = [f"... {len(steps) - 2 * _PATH_ENDS} more calls"]
    for step in steps:
        yield indented(text(step, "dim"), 6)


def _sizes(result: Result) -> Parts:
    if result.samples:
        titles, cells = zip(*size_columns(result), strict=True)
        yield table(zip(*cells, strict=True), titles, range(len(titles)))


def _advice(result: Result, with_range: bool = True) -> Parts:
    if with_range and result.samples:
        repeated = result.unit == "s" and any(len(point.samples) > 1 for point in result.samples)
        estimator = " Each time is the least of its calls: noise only adds." * repeated
        yield indented(text(phrases.measured_range(result) + estimator, "dim"))
    yield from _predictions(result)
    for note in result.notes:
        yield table([(text("note", "yellow"), note.text)])


def _predictions(result: Result) -> Parts:
    """The farthest size gets a sentence, and any before it share one."""
    at_sizes = [each for each in result.predictions if each.deadline is None]
    nearer = at_sizes[:-1] if len(at_sizes) > _PREDICTIONS_IN_FULL else []
    costs = [f"{p.size:,}: {format_value(p.cost.estimate, result.unit)}" for p in nearer if p.cost]
    if costs:
        yield indented(text(f"Predicted for n = {'; '.join(costs)}."))
    for prediction in result.predictions[len(nearer) :]:
        yield indented(text(phrases.prediction(prediction, result.unit)))


def _details(result: Result) -> Parts:
    yield from _verdict(result)
    yield indented(text(f"input: {result.input}", "dim"))
    yield from _culprits(result)
    yield from _advice(result, with_range=False)


def _side_by_side(results: Sequence[Result]) -> Parts:
    values = [{tuple(p.size.values()): p.value for p in result.samples} for result in results]
    rows = [
        [
            ", ".join(f"{each:,}" for each in size),
            *(
                format_value(column[size], result.unit) if size in column else ""
                for result, column in zip(results, values, strict=True)
            ),
        ]
        for size in sorted(set().union(*values))
    ]
    one_function = len({result.id.partition("[")[0] for result in results}) == 1
    titles = [(one_function and result.settings.shape) or result.id for result in results]
    if rows:
        yield table(rows, [", ".join(results[0].sizes), *titles], range(len(results) + 1))


def _standings(results: Sequence[Result]) -> Parts:
    if len({result.settings.shape for result in results}) > 1:
        worst = worst_of(results)
        growth = phrases.classes(worst.growth, worst.plausible)
        yield indented(text(f"The worst case is {worst.id}: {growth}.", "bold"))
    for result in results:
        for crossover in result.crossovers:
            yield indented(text(phrases.crossover(crossover), "bold"))
