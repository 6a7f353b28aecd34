"""Everything that is measured for one result: one study, or three when there are two sizes."""

from __future__ import annotations

from collections.abc import Callable

from ..measure.protocol import Runner, Subject
from ..workload.sizes import Ladder, geometric
from .plan import Budget, Plan
from .sampler import Sampler
from .study import Study


class Inquiry:
    def __init__(self, runner: Runner, subject: Subject, plan: Plan, budget: Budget) -> None:
        self.runner, self.subject = runner, subject
        self.description = runner.describe(subject)
        self.plan = plan
        # Why this shape was measured in place of random input, if it was.
        self.stands_in_for: str | None = None

        def study(ladder: Ladder | None, sizes_at: Callable[[int], dict[str, int]]) -> Study:
            return Study(Sampler(runner, subject, sizes_at, plan, budget), ladder, plan)

        if len(plan.sizes) < 2:
            self.studies = [study(plan.sizes.get("n"), lambda size: {"n": size})]
        else:
            (first, firsts), (second, seconds) = plan.sizes.items()
            low, other_low = firsts.sizes[0], seconds.sizes[0]
            top = min(firsts.sizes[-1], low * seconds.sizes[-1] // other_low)
            self.studies = [
                study(firsts, lambda size: {first: size, second: other_low}),
                study(seconds, lambda size: {first: low, second: size}),
                study(
                    Ladder(geometric(low, max(top, low + 1)), exact=False),
                    lambda size: {first: size, second: max(1, size * other_low // low)},
                ),
            ]

    @property
    def axes(self) -> list[Study]:
        """The studies whose sizes were asked for. The diagonal goes only as far as it needs."""
        return self.studies[:2]

    @property
    def measurable(self) -> bool:
        return all(study.measurable for study in self.studies)
