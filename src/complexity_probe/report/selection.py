"""Which results share a plot, which come first, and what to call them together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ..analysis.comparison import Comparison, ComparisonStatus
from ..result import Result, Status, worst_status
from . import comparison as comparing
from . import phrases, regression
from .problems import problems_in, verdict

# There are this many colours that can be told apart.
MAX_OVERLAID = 8
# A title that lists more is no longer taken in at a glance.
_MAX_CLASSES = 4


@dataclass(frozen=True, eq=False)
class Entry:
    """A result, with its comparison if it has one."""

    result: Result
    comparison: Comparison | None = None
    needs_attention: bool = False

    @property
    def status(self) -> Status | None:
        """The worse of the result's checks and its comparison."""
        return worst_status(
            [self.result.status, self.comparison.outcome if self.comparison else None]
        )

    @property
    def sides(self) -> dict[str, Result]:
        """The old and new results, if one plot can hold both."""
        old = self.comparison.old if self.comparison else None
        return {"old": old, "new": self.result} if old and share_axes([old, self.result]) else {}


def entries_of(results: Sequence[Result], comparisons: Sequence[Comparison]) -> list[Entry]:
    """Failures, then what is undecided, then the rest; otherwise in the order given."""
    by_id = {each.id: each for each in comparisons}
    ranks = {id(each.result): rank for rank, each in enumerate(problems_in(results, comparisons))}
    ordered = sorted(results, key=lambda result: ranks.get(id(result), len(ranks)))
    return [Entry(result, by_id.get(result.id), id(result) in ranks) for result in ordered]


def has_data(result: Result) -> bool:
    return bool(result.samples or result.rows)


def share_axes(results: Sequence[Result]) -> bool:
    """Whether these are a few costs in one unit over the same sizes, as in a race."""
    kinds = {(each.unit, tuple(each.sizes)) for each in results}
    costs = all(each.is_cost and each.samples for each in results)
    return 1 < len(results) <= MAX_OVERLAID and len(kinds) == 1 and costs


def title_of(result: Result) -> str:
    fit = result.fits.get("linear")
    if result.is_cost or not fit:
        return phrases.headline(result)
    return f"{result.id}: {regression.equation(result, fit)}"


def overall_title(results: Sequence[Result], comparisons: Sequence[Comparison] = ()) -> str:
    """The verdict on them all."""
    counts = Counter(result.status for result in results)
    failed = f"; {counts['fail']} beyond the expected class" if counts["fail"] else ""
    alone = comparisons[0] if len(comparisons) == len(results) == 1 else None
    if alone and alone.new and (alone.outcome == "fail" or not failed):
        return comparing.headline(alone)
    if comparisons:
        order = get_args(ComparisonStatus)
        worst_first = sorted(comparisons, key=lambda each: order.index(each.status))
        return f"Compared: {comparing.tally(worst_first)}{failed}"
    if len(results) == 1:
        return title_of(results[0])
    if function := _function_of_shapes(results):
        shapes: dict[str, list[str]] = {}
        for result in results:
            shapes.setdefault(_class_of(result), []).append(result.settings.shape or "")
        parts = (f"{growth} on {', '.join(names)}" for growth, names in shapes.items())
        checked = f" ({verdict(results, ())})" if counts[None] < len(results) else ""
        return f"{function} is {'; '.join(parts)}{checked}"
    if counts[None] < len(results):
        return f"{len(results)} results: {verdict(results, ())}"
    crossovers = [each for result in results for each in result.crossovers]
    if len(crossovers) == 1:
        return phrases.crossover(crossovers[0])
    classes = Counter(_class_of(result) for result in results if result.is_cost)
    if not classes:
        return f"{len(results)} fitted lines" if results else "Nothing was measured"
    if len(classes) > _MAX_CLASSES:
        return f"{len(results)} results in {len(classes)} classes"
    tally = ", ".join(f"{count} × {growth}" for growth, count in classes.most_common())
    return f"{len(results)} results: {tally}"


def short_names(results: Sequence[Result]) -> list[str]:
    """Names that tell `results` apart: shapes, or ids without the module that they share."""
    by_shape = _function_of_shapes(results)
    modules = {"".join(result.id.rpartition(":")[:2]) for result in results}
    shared = modules.pop() if len(modules) == 1 else ""
    names = [(by_shape and each.settings.shape) or each.id.removeprefix(shared) for each in results]
    unique = len(set(names)) == len(names)
    return names if unique else [f"{place}. {name}" for place, name in enumerate(names, 1)]


def _class_of(result: Result) -> str:
    return phrases.classes(result.growth, [])


def _function_of_shapes(results: Sequence[Result]) -> str:
    """The one function that `results` tried on a shape each, if that is what they are."""
    functions = {result.id.partition("[")[0] for result in results}
    shapes = {result.settings.shape for result in results} - {None}
    return functions.pop() if len(functions) == 1 and len(shapes) == len(results) else ""
