"""What a decorated function carries, and what a test runner may tell it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..probing.options import Options
from .parameters import Parameters

if TYPE_CHECKING:
    from ..analysis.comparison import Comparison
    from ..probing.baseline import Baseline
    from ..result import Result


@dataclass
class Occasion:
    """One run of a check. The pytest plugin fills this in; any other runner gets the defaults."""

    name: str
    parametrized: frozenset[str] = frozenset()  # arguments that are plain values, not fixtures
    unmeasured: bool = False  # call it once, at a small size
    baseline: Baseline | None = None
    recording: bool = False  # measure for the baseline, and compare nothing with it
    max_slowdown: float | None = None
    results: list[Result] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)


@dataclass(eq=False)
class Check:
    function: Callable[..., Any]
    options: Options
    parameters: Parameters | None = None  # known once the function is taken for a test
    occasion: Occasion | None = None

    def lay_out(self) -> Parameters:
        __tracebackhide__ = True
        self.parameters = Parameters(self.function, self.options)
        return self.parameters
