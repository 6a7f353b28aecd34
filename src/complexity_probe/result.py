"""The result of a measurement. Its fields are the keys of a saved run."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Status = Literal["pass", "fail", "inconclusive"]

# Where a live result keeps the means to measure again. It is neither saved nor pickled.
ORIGIN_ATTRIBUTE = "_origin"


def worst_status(statuses: Iterable[Status | None]) -> Status | None:
    order: tuple[Status | None, ...] = ("fail", "inconclusive", "pass", None)
    return min(statuses, key=order.index, default=None)


class Record:
    """Reads by attribute or by key, so that code for the JSON works on the objects too."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]


@dataclass
class Estimate(Record):
    estimate: float
    low: float
    high: float


@dataclass
class Fit(Record):
    b0: float
    b1: float
    r_squared: float
    se_b0: float
    se_b1: float
    p_value: float


@dataclass
class Linearity(Record):
    """The answer to "is it a straight line?"; `answer` is None when it cannot be told."""

    answer: bool | None
    reason: str


@dataclass
class Point(Record):
    """One size. `value` is the least of `samples`."""

    size: dict[str, int]
    value: float
    samples: list[float]
    steps: float | None = None
    peak_bytes: float | None = None
    checksum: int | None = None  # of the text of the lines that ran


@dataclass
class Rows(Record):
    """The data of a plain regression, as two columns."""

    x: list[float]
    y: list[float]


@dataclass
class Trend(Record):
    """How a cost continues past its last point, where `growth` makes up `share` of `value`.

    The rest grows as `lower`. An exponential cost grows by `rate` in its logarithm per unit of n.
    """

    size: int
    value: float
    growth: str
    lower: str
    share: float
    rate: float = 0.0


@dataclass
class Memory(Record):
    growth: str | None = None
    plausible: list[str] = field(default_factory=list)
    exponent: Estimate | None = None
    trend: Trend | None = None


@dataclass
class Caller(Record):
    file: str
    line: int
    function: str
    source: str


@dataclass
class SourceLine(Record):
    line: int
    source: str
    growth: str | None


@dataclass
class Culprit(Record):
    """A line that runs `runs` times at a cost of `each`. `callers` starts at the outermost."""

    file: str
    line: int
    function: str
    source: str
    growth: str
    runs: str
    each: str
    evidence: str
    takes_over: int | None = None
    callers: list[Caller] = field(default_factory=list)
    excerpt: list[SourceLine] = field(default_factory=list)


@dataclass
class Check(Record):
    kind: str
    expected: str
    status: Status
    reason: str = ""


@dataclass
class Stop(Record):
    """Why measuring ended early. `size` is the first size that was not measured."""

    reason: str
    size: int
    detail: str = ""


@dataclass
class Note(Record):
    code: str
    text: str


@dataclass
class Prediction(Record):
    """The cost at `size`. With a `deadline`, `size` is the largest that meets it."""

    size: int
    cost: Estimate | None
    memory: Estimate | None = None
    deadline: float | None = None
    size_range: tuple[int, int] | None = None
    extrapolated: bool = True
    confidence: float = 0.9


@dataclass
class Crossover(Record):
    """From `size` up, `faster` beats `slower`. Without a size, it does so throughout."""

    faster: str
    slower: str
    size: int | None
    extrapolated: bool = False
    tied: bool = False  # one class, and within noise of each other at the largest common size


@dataclass
class Settings(Record):
    """What it takes to measure the same thing again."""

    seed: int = 0
    budget: float | None = None
    sizes: dict[str, list[int]] | None = None
    shape: str | None = None
    amortised: bool = False
    # Measured as far as the confirmation of a regression goes, as an updated baseline is.
    thorough: bool = False


@dataclass
class Result(Record):
    """What was found about one function on one kind of input."""

    id: str
    meter: str
    unit: str
    input: str
    sizes: dict[str, list[int]]
    growth: str | None = None
    plausible: list[str] = field(default_factory=list)
    evidence: str = ""
    # Classes in `plausible` that only noisy timing suggests. They fail no bound.
    suggested: list[str] = field(default_factory=list)
    # Why this run can pass no bound, whatever its class.
    doubt: str | None = None
    exponents: dict[str, Estimate] = field(default_factory=dict)
    fits: dict[str, Fit | None] = field(default_factory=lambda: {"linear": None, "loglog": None})
    linear: Linearity | None = None
    memory: Memory = field(default_factory=Memory)
    culprits: list[Culprit] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    stopped: Stop | None = None
    notes: list[Note] = field(default_factory=list)
    trend: Trend | None = None
    predictions: list[Prediction] = field(default_factory=list)
    crossovers: list[Crossover] = field(default_factory=list)
    # The other input shapes that `probe(shapes=...)` tried; this result is the worst.
    shapes: dict[str, str | None] = field(default_factory=dict)
    samples: list[Point] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    # The names of the "x" and "y" columns of fitted data. Empty for a measured run.
    labels: dict[str, str] = field(default_factory=dict)
    # False for plain regression data, which has fits but no class.
    is_cost: bool = True
    rows: Rows | None = None

    @property
    def unmeasured(self) -> bool:
        """Whether too little was measured to give the class that a cost should have."""
        return self.is_cost and self.growth is None

    @property
    def interrupted(self) -> bool:
        return self.stopped is not None and self.stopped.reason == "interrupted"

    @property
    def exponent(self) -> float | None:
        """b1 of the log-log fit, where there is one size."""
        estimates = list(self.exponents.values())
        return estimates[0].estimate if len(estimates) == len(self.sizes) == 1 else None

    @property
    def status(self) -> Status | None:
        """The worst status of the checks, or None without any."""
        return worst_status(check.status for check in self.checks)

    def along(self, name: str) -> list[Point]:
        """The points at which only the size `name` varies, the others being at their least."""
        asked = self.settings.sizes or self.sizes
        fixed = {other: min(values) for other, values in asked.items() if other != name}
        wanted = set(self.sizes[name])
        found = [
            p for p in self.samples if fixed.items() <= p.size.items() and p.size[name] in wanted
        ]
        return sorted(found, key=lambda point: point.size[name])

    def assert_within(self, bound: str | None = None, *, memory: str | None = None) -> None:
        """Raise ComplexityError unless the evidence shows growth within the bounds."""
        __tracebackhide__ = True
        from .api import assert_within

        assert_within(self, bound, memory)

    def predict(self, size: str | float) -> Prediction:
        """The cost and memory at `size`, from the leading term."""
        from .analysis.prediction import predict_size
        from .units import parse_count

        return predict_size(self, parse_count(size))

    def plot(self) -> Figure:
        """The diagnostic plots, as a matplotlib figure."""
        from .report.plots import draw

        return draw([self])

    def _repr_html_(self) -> str:
        from .report.html import notebook_view

        return notebook_view(self)

    def __str__(self) -> str:
        from .report.console import plain
        from .report.external import render_fits

        return plain(render_fits([self]))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != ORIGIN_ATTRIBUTE}

    def __repr__(self) -> str:
        return f"<Result {self.id}: growth={self.growth!r}, plausible={self.plausible!r}>"
