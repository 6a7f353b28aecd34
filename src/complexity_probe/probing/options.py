"""The options that every front shares, and the workloads and plan that they make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import ProbeError
from ..units import parse_bytes, parse_count, parse_seconds
from ..workload.shapes import parse_shapes
from ..workload.sizes import parse_sizes
from ..workload.spec import InputSpec, Workload
from ..workload.targets import is_counter
from .plan import DEFAULT_BUDGET, DEFAULT_MAX_MEMORY, Plan

Target = str | Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    """As users give them. docs/python.md describes each."""

    input: InputSpec | Mapping[str, InputSpec] | None = None
    args: Mapping[str, object] | None = None
    setup: str = ""
    sizes: Any = None
    budget: float | str = DEFAULT_BUDGET
    max_memory: float | str = DEFAULT_MAX_MEMORY
    expect: str | None = None
    expect_memory: str | None = None
    meter: str | Callable[[], float] = "auto"
    shapes: str | Iterable[str] | None = None
    amortised: bool = False
    consume: bool = True
    seed: int | None = None
    predict: float | str | Iterable[float | str] | None = None
    deadline: float | str | None = None
    python: str | None = None

    def plan(self) -> Plan:
        predict = [self.predict] if isinstance(self.predict, str | int | float) else self.predict
        if not isinstance(self.seed, int | None):
            raise ProbeError(f"A seed is a whole number; got {self.seed!r}.")
        plan = Plan(
            sizes=parse_sizes(self.sizes),
            meter="counter" if is_counter(self.meter) else str(self.meter),
            budget=parse_seconds(self.budget),
            max_memory=parse_bytes(self.max_memory),
            expect=self.expect,
            expect_memory=self.expect_memory,
            shapes=parse_shapes(self.shapes),
            amortised=self.amortised,
            seed=self.seed or 0,
            predict=tuple(map(parse_count, predict or ())),
            deadline=None if self.deadline is None else parse_seconds(self.deadline),
        )
        if self.meter == "counter":
            raise ProbeError("Give the counter itself as the meter: module:function.")
        if self.amortised and len(plan.variables) > 1:
            raise ProbeError("An amortised cost is in one size: that of the structure.")
        return plan

    def workload(self, target: Target, plan: Plan, name: str | None = None) -> Workload:
        inputs: dict[str, InputSpec] = {}
        whole = self.input
        if isinstance(whole, Mapping):
            # The command line gives an input without a name under the empty name.
            inputs = dict(whole)
            whole = inputs.pop("", None)
        return Workload(
            target=target,
            input=whole,
            inputs=inputs,
            arguments=dict(self.args or {}),
            setup=self.setup,
            variables=plan.variables,
            amortised=self.amortised,
            consume=self.consume,
            counter=self.meter if is_counter(self.meter) else None,
            seed=plan.seed,
            name=name,
        )
