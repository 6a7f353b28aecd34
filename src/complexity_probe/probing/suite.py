"""Runs tasks one after another, each on its own or against a baseline or a git revision."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..analysis.comparison import Comparison
from ..errors import ProbeError
from ..result import Note, Result
from .against import check_against
from .baseline import Baseline
from .plan import UNITS, Plan
from .revision import exported
from .task import Task

Check = Callable[[Task, Plan], Iterator[Comparison]]


@dataclass
class Outcome:
    results: list[Result] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    interrupted: bool = False


@contextlib.contextmanager
def checker(
    baseline: Baseline | None, revision: str | None, max_slowdown: float | None, updating: bool
) -> Iterator[Check | None]:
    """The way to measure a task and compare it, or None with nothing to compare it with."""
    if revision:
        with exported(revision) as trees:
            yield partial(check_against, trees=trees, max_slowdown=max_slowdown)
    elif baseline and updating:
        yield partial(Task.record, baseline=baseline)
    elif baseline:
        yield partial(Task.check, baseline=baseline, max_slowdown=max_slowdown)
    else:
        yield None


def run_tasks(
    tasks: Sequence[Task], check: Check | None, on_progress: Callable[[str], None] | None = None
) -> Outcome:
    """A task that cannot be run gets a result without a class, and the others go on."""
    outcome = Outcome()
    plans = [replace(task.options.plan(), on_progress=on_progress) for task in tasks]
    for task, plan in zip(tasks, plans, strict=True):
        try:
            _run(task, plan, check, outcome)
        except ProbeError as error:
            outcome.results.append(_not_run(task, plan, error))
        except KeyboardInterrupt:
            outcome.interrupted = True
            break
    return outcome


def _run(task: Task, plan: Plan, check: Check | None, outcome: Outcome) -> None:
    if check is None:
        outcome.results += task.measure(plan)
        _stop_if_interrupted(outcome)
        return
    for comparison in check(task, plan):
        outcome.comparisons.append(comparison)
        outcome.results += filter(None, [comparison.new])
        _stop_if_interrupted(outcome)


def _stop_if_interrupted(outcome: Outcome) -> None:
    if outcome.results[-1].interrupted:
        raise KeyboardInterrupt


def _not_run(task: Task, plan: Plan, error: ProbeError) -> Result:
    return Result(
        id=task.name or task.target,
        meter=plan.meter,
        unit=UNITS[plan.meter],
        input="",
        sizes={name: [] for name in plan.variables},
        notes=[Note("not-run", str(error))],
    )
