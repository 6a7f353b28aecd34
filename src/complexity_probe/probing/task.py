"""One target with its own options: what a baseline, a revision or a listed check measures."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ..analysis.comparison import Comparison
from ..measure.process import WorkerRunner
from ..measure.protocol import Subject
from ..result import Result
from ..workload.spec import Description, Workload
from .baseline import Baseline, record
from .options import Options
from .plan import Plan
from .workers import open_worker

Prepare = Callable[[Workload], Workload]


@dataclass(frozen=True)
class Task:
    target: str
    options: Options
    name: str | None = None  # replaces the id that the target would give
    path: tuple[str, ...] = ()  # searched for modules after the current folder

    def open(self, plan: Plan, prepare: Prepare | None = None) -> WorkerRunner:
        workload = replace(self.options.workload(self.target, plan, self.name), prepare=prepare)
        return open_worker([workload], plan, self.options.python, search_path(self.path))

    def parts(self, plan: Plan, prepare: Prepare | None = None) -> list[tuple[Description, Plan]]:
        """One for each shape, of the plan's or of those that the target declares."""
        # Nothing is measured here, so no valgrind is needed.
        with self.open(replace(plan, meter="auto"), prepare) as runner:
            shapes = plan.with_declared(runner.describe(Subject()).declared).shapes
            plans = by_shape(replace(plan, shapes=shapes))
            return [(runner.describe(subject_of(each)), each) for each in plans]

    def measure(self, plan: Plan) -> list[Result]:
        with self.open(plan) as runner:
            from .session import run_session

            return run_session([(runner, 0)], plan)

    def check(
        self, plan: Plan, baseline: Baseline, max_slowdown: float | None
    ) -> Iterator[Comparison]:
        """Each measurement has a worker of its own, since a worker takes its seed as it starts."""

        def measure(replayed: Plan) -> Result:
            seed = replayed.seed if self.options.seed is None else plan.seed
            return self.measure(replace(replayed, seed=seed))[0]

        for description, part in self.parts(plan):
            yield baseline.check(baseline.known_as(description.id), part, measure, max_slowdown)

    def record(self, plan: Plan, baseline: Baseline) -> Iterator[Comparison]:
        """For an update. It finds its own sizes, since the old ones suited the old growth."""
        for _, part in self.parts(plan):
            yield baseline.compare([record(part, lambda each: self.measure(each)[0])])[0]


def search_path(folders: Iterable[str]) -> list[str]:
    """Where a worker looks for modules."""
    return [os.getcwd(), *map(os.path.abspath, folders)]


def subject_of(plan: Plan) -> Subject:
    return Subject(0, plan.shapes[0] if plan.shapes else None)


def by_shape(plan: Plan) -> list[Plan]:
    """A plan for each shape, since each has an id of its own. They share the budget."""
    budget = plan.budget / max(1, len(plan.shapes))
    return [replace(plan, shapes=(shape,), budget=budget) for shape in plan.shapes] or [plan]
