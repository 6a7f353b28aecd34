"""What the loop asks of whoever runs the function, and what comes back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ..samples import Site
from ..workload.spec import Description


class Subject(NamedTuple):
    """A workload, by its place in the runner's list, on input of one shape."""

    place: int = 0
    shape: str | None = None


@dataclass(frozen=True)
class Request:
    """One reading of one meter at one size."""

    subject: Subject
    meter: str
    size: dict[str, int]
    limit: float  # seconds, after which the call is stopped
    draw: int = 0  # which of the random inputs of this size
    reuse: bool = False  # call many times on one input, if that is seen to leave it unchanged
    primed: bool = False  # make one unmeasured call on each input first
    rehearsal: dict[str, int] | None = None  # a size to make one unmeasured call at, just before
    usual: float = 0.0  # seconds that the call takes untraced
    events: float = 0.0  # lines and calls that a tracer meets for each item


@dataclass
class Reading:
    value: float = 0.0
    building: float = 0.0  # seconds to build one input
    spent: float = 0.0  # seconds for the whole request
    extras: dict[str, float] = field(default_factory=dict)  # other meters, read in passing
    by_line: dict[str, dict[str, float]] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    callers: dict[str, dict[str, int]] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)  # what was seen of the function's habits


class CallFailed(Exception):
    """A request gave no reading.

    `reason` is error, input (its builder raised), recursion, exit, unending, memory, crash or
    timeout. `cause` is the user's exception, where it was raised in this process.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail
        self.cause: BaseException | None = None

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return CallFailed, (self.reason, self.detail)


class Runner(Protocol):
    def describe(self, subject: Subject) -> Description:
        """Load the workload, or raise ProbeError."""

    def measure(self, request: Request) -> Reading:
        """Take a reading, or raise CallFailed."""
