"""Measuring against a baseline: replay its sizes and seed, compare, and confirm a regression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from ..analysis.change import runs_other_lines
from ..analysis.comparison import Comparison, compare, compare_runs, why_incomparable
from ..formats.baseline_file import read_baseline, why_unfit
from ..result import Result
from ..workload.sizes import MIN_SIZES, Ladder
from .plan import Plan

# Two measurements that disagree are settled by a third.
_MAX_MEASUREMENTS = 3


@dataclass(frozen=True)
class Baseline:
    results: dict[str, Result]

    @classmethod
    def load(cls, path: str | Path, missing_ok: bool = False) -> Baseline:
        return cls({result.id: result for result in read_baseline(path, missing_ok)})

    def known_as(self, id: str) -> str:
        """The saved id of the same function, where one of the two is written as a path."""
        same = [each for each in self.results if _same_target(each, id) or _same_target(id, each)]
        return same[0] if id not in self.results and len(same) == 1 else id

    def replay(self, id: str, plan: Plan) -> Plan:
        """`plan` with the saved seed, and with the saved sizes unless it names its own."""
        old = self.results.get(id)
        if old is None:
            return plan
        saved = {name: tuple(sorted(set(sizes))) for name, sizes in old.sizes.items()}
        fitting = tuple(saved) == plan.variables and min(map(len, saved.values())) >= MIN_SIZES
        if fitting and not plan.sizes:
            ladders = {name: Ladder(saved[name], exact=True, replayed=True) for name in saved}
            plan = replace(plan, sizes=ladders)
        return replace(plan, seed=old.settings.seed)

    def compare(
        self, results: Sequence[Result], max_slowdown: float | None = None
    ) -> list[Comparison]:
        """Judges only, and lists new and deselected entries too. `check` also measures."""
        return compare_runs(list(self.results.values()), results, max_slowdown)

    def check(
        self,
        id: str,
        plan: Plan,
        measure: Callable[[Plan], Result],
        max_slowdown: float | None = None,
    ) -> Comparison:
        """Replay, measure and compare. The result to report is the comparison's `new`."""

        def attempt(thorough: bool) -> Comparison:
            new = self._measure(id, replace(plan, thorough=thorough or plan.thorough), measure)
            return compare(self.results.get(id), new, max_slowdown)

        return confirmed(attempt)

    def _measure(self, id: str, plan: Plan, measure: Callable[[Plan], Result]) -> Result:
        old, plan = self.results.get(id), self.replay(id, plan)
        if old and old.settings.shape and not plan.shapes:
            # Random input let the old code leave early, so this shape stood in for it.
            plan = replace(plan, shapes=(old.settings.shape,))
        return replace(measure(plan), id=id)


def _same_target(by_path: str, other: str) -> bool:
    """Whether src/shop/cart.py:total is shop.cart:total, or that path spelt another way."""
    path, found, name = by_path.partition(".py:")
    dotted = ".".join(PurePath(path).parts) + f":{name}"
    return bool(found) and f".{dotted}".endswith("." + other.replace(".py:", ":").replace("/", "."))


def record(plan: Plan, measure: Callable[[Plan], Result]) -> Result:
    """A result to save in a baseline: at quick sizes, but with the class of a thorough run.

    It is measured just as a regression will be confirmed, so that the confirmation cannot find
    a term that was there all along.
    """
    first = measure(plan)
    if why_unfit(first):
        return first
    result = Baseline({first.id: first})._measure(first.id, replace(plan, thorough=True), measure)
    return replace(result, settings=replace(result.settings, thorough=True))


def confirmed(attempt: Callable[[bool], Comparison]) -> Comparison:
    """A failure stands once it is seen twice. `attempt(thorough)` measures afresh and compares."""
    failures = 0
    for done in range(_MAX_MEASUREMENTS):
        comparison = attempt(done > 0)
        old, new = comparison.old, comparison.new
        if not (old and new) or why_incomparable(old, new):
            return comparison
        if comparison.outcome == "pass":
            # Changed code may hide a term further up, so it is measured as far as the old was.
            if done or not (old.settings.thorough and runs_other_lines(old, new)):
                return comparison
            continue
        failures += comparison.outcome == "fail"
        if failures > 1 or (done and not failures):
            return comparison
    if comparison.outcome == "fail":
        reason = f"{comparison.reason} in one measurement of three; raise budget to settle it"
        return replace(comparison, status="inconclusive", reason=reason)
    return comparison
