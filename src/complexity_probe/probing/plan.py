"""What to find out about a workload, and how long that may take."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import monotonic

from ..errors import ProbeError, did_you_mean
from ..growth_parser import parse_joint
from ..workload.shapes import parse_shapes
from ..workload.sizes import Ladder, parse_sizes
from ..workload.spec import Declared

DEFAULT_BUDGET = 10.0
# Room for a few million objects, and little enough to leave a laptop usable.
DEFAULT_MAX_MEMORY = 2 * 10**9

UNITS = {
    "auto": "s",
    "time": "s",
    "steps": "lines",
    "memory": "B",
    "instructions": "instructions",
    "counter": "counts",
}


@dataclass(frozen=True)
class Plan:
    sizes: dict[str, Ladder] = field(default_factory=dict)
    meter: str = "auto"
    budget: float = DEFAULT_BUDGET
    max_memory: int = DEFAULT_MAX_MEMORY
    expect: str | None = None
    expect_memory: str | None = None
    shapes: tuple[str, ...] = ()
    amortised: bool = False
    seed: int = 0
    predict: tuple[int, ...] = ()
    deadline: float | None = None
    # Measure again before a failure is reported, even with no bound: for baselines.
    thorough: bool = False
    # In a test, the function's own exception is the outcome.
    reraise: bool = False
    on_progress: Callable[[str], None] | None = None

    def __post_init__(self) -> None:
        if self.meter not in UNITS:
            raise ProbeError(
                f"There is no meter {self.meter!r}.{did_you_mean(self.meter, UNITS)} Choose time, "
                "steps, memory or instructions, or a counter of your own as module:function."
            )
        if not 0 < self.budget < math.inf:
            raise ProbeError(f"The budget is a number of seconds above zero; got {self.budget}.")
        for bound in (self.expect, self.expect_memory):
            if bound is not None:
                parse_joint(bound, self.variables)
        if len(self.variables) > 1 and (self.predict or self.deadline):
            raise ProbeError("A prediction needs one size. Vary one, and fix the other with --arg.")
        if self.deadline and UNITS[self.meter] != "s":
            raise ProbeError(
                f"A deadline is a time, which the meter {self.meter} does not measure."
            )

    def with_declared(self, declared: Declared | None) -> Plan:
        """A function that carries `@complexity` is held to it, unless the caller says otherwise."""
        if declared is None:
            return self
        sizes = parse_sizes(declared.sizes)
        if self.sizes and len(sizes) > len(self.sizes):
            raise ProbeError("The function declares two sizes. Give both with --sizes, or neither.")
        if self.meter == "auto" and declared.meter == "instructions":
            raise ProbeError("The function declares its bound in instructions. Pass that --meter.")
        return replace(
            self,
            sizes=self.sizes or sizes,
            expect=self.expect or declared.bound,
            expect_memory=self.expect_memory or declared.memory,
            meter=str(declared.meter) if self.meter == "auto" else self.meter,
            shapes=self.shapes or parse_shapes(declared.shapes),
            amortised=self.amortised or declared.amortised,
        )

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.sizes) or ("n",)


class Budget:
    """The time that is left, of which one piece of work may be allowed a share."""

    def __init__(self, seconds: float) -> None:
        self.total = seconds
        self._end = self._share_end = monotonic() + seconds

    def allow(self, share: float) -> None:
        now = monotonic()
        self._share_end = now + (self._end - now) * share

    def left(self) -> float:
        return self._share_end - monotonic()

    def left_in_all(self) -> float:
        return self._end - monotonic()
