"""`--against`: measures an old revision and the working tree in turns, and compares them."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..analysis.comparison import Comparison, compare
from ..errors import ProbeError
from ..result import Result
from ..workload.old_imports import Trees
from ..workload.sides import Absent, OldSide, WorkingSide
from ..workload.spec import Declared
from .baseline import confirmed
from .plan import Plan
from .session import run_session
from .task import Task, subject_of


def check_against(
    task: Task, plan: Plan, trees: Trees, max_slowdown: float | None = None
) -> Iterator[Comparison]:
    """A comparison for each shape."""
    # Ahead of any installed copy of the project, which would be the same on both sides.
    layouts = ("src", os.path.join(trees.working, "src"), trees.working)
    task = replace(task, path=(*task.path, *layouts))

    def attempt(part: Plan, old_side: OldSide, thorough: bool) -> Comparison:
        old, new = _measure_both(task, replace(part, thorough=thorough), old_side)
        comparison = compare(old, new, max_slowdown)
        if old is None:
            comparison.reason = f"it does not exist at {trees.revision}"
        return comparison

    for description, part in task.parts(plan, WorkingSide(trees)):
        old_side = OldSide(trees, description.declared not in (None, Declared()))
        yield confirmed(partial(attempt, part, old_side))


def _measure_both(task: Task, plan: Plan, old_side: OldSide) -> tuple[Result | None, Result]:
    trees = old_side.trees
    with task.open(plan, WorkingSide(trees)) as working, task.open(plan, old_side) as revision:
        try:
            revision.describe(subject_of(plan))
        except Absent:
            return None, run_session([(working, 0)], plan)[0]
        except ProbeError as error:
            raise ProbeError(f"At {trees.revision}: {_as_in_checkout(error, trees)}") from None
        old, new = run_session([(revision, 0), (working, 0)], plan)
    old.crossovers, new.crossovers, old.checks = [], [], []
    for culprit in old.culprits:
        culprit.file = _as_in_checkout(culprit.file, trees)
        for caller in culprit.callers:
            caller.file = _as_in_checkout(caller.file, trees)
    for note in old.notes:
        note.text = _as_in_checkout(note.text, trees)
    if old.stopped:
        old.stopped.detail = _as_in_checkout(old.stopped.detail, trees)
    return old, new


def _as_in_checkout(text: object, trees: Trees) -> str:
    """The export will be gone, so its files are named as git names them: main:src/orders.py."""
    return str(text).replace(trees.old + os.sep, f"{trees.revision}:")
