"""One target with its own options: what a baseline, a revision or a listed check measures."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..analysis.comparison import Comparison
from ..measure.process import WorkerRunner
from ..measure.protocol import Subject
from ..result import Result
from ..workload.spec import Workload
from .baseline import Baseline, record
from .options import Options
from .plan import Plan
from .workers import open_worker


@dataclass(frozen=True)
class Task:
    target: str
    options: Options
    name: str | None = None  # replaces the id that the target would give
    path: tuple[str, ...] = ()  # searched for modules after the current folder

    def open(
        self, plan: Plan, prepare: Callable[[Workload], Workload] | None = None
    ) -> WorkerRunner:
        workload = replace(self.options.workload(self.target, plan, self.name), prepare=prepare)
        folders = [os.getcwd(), *map(os.path.abspath, self.path)]
        return open_worker([workload], plan, self.options.python, folders)

    def measure(self, plan: Plan) -> list[Result]:
        with self.open(plan) as runner:
            from .session import run_session

            return run_session([(runner, 0)], plan)

    def check(self, plan: Plan, baseline: Baseline, max_slowdown: float | None) -> Comparison:
        """Against a baseline, on at most one shape. Each measurement has a worker of its own."""
        # The id says which seed to replay, and a worker takes its seed when it starts.
        with self.open(plan) as runner:
            id = baseline.known_as(runner.describe(subject_of(plan)).id)

        def measure(replayed: Plan) -> Result:
            seed = replayed.seed if self.options.seed is None else plan.seed
            return self.measure(replace(replayed, seed=seed))[0]

        return baseline.check(id, plan, measure, max_slowdown)

    def record(self, plan: Plan, baseline: Baseline) -> Comparison:
        """For an update. It finds its own sizes, since the old ones suited the old growth."""
        return baseline.compare([record(plan, lambda each: self.measure(each)[0])])[0]


def subject_of(plan: Plan) -> Subject:
    return Subject(0, plan.shapes[0] if plan.shapes else None)


def by_shape(plan: Plan) -> list[Plan]:
    """A plan for each shape, since each has an id of its own. They share the budget."""
    budget = plan.budget / max(1, len(plan.shapes))
    return [replace(plan, shapes=(shape,), budget=budget) for shape in plan.shapes] or [plan]
