"""The shape of a meter, and those that only subtract one running total from another."""

from __future__ import annotations

import numbers
from types import FrameType
from typing import Any, Callable

from ..errors import ProbeError
from .protocol import Reading


class Meter:
    """Measures what runs between `start` and `stop`, which may alternate several times."""

    def adapt(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function to call in place of the target."""
        return function

    def start(self, frame: FrameType | None = None) -> None:
        """`frame` is the user's running frame, when only a block of it is measured."""
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError

    def read(self) -> Reading:
        raise NotImplementedError


class Difference(Meter):
    """How far a running total moved."""

    def __init__(self, total: Callable[[], float]) -> None:
        self._total = total
        self._moved = self._began = 0.0

    def start(self, frame: FrameType | None = None) -> None:
        self._began = self._total()

    def stop(self) -> None:
        self._moved += self._total() - self._began

    def read(self) -> Reading:
        return Reading(self._moved)


class Counter(Difference):
    """The user's own count of queries, requests or comparisons."""

    def __init__(self, counter: Callable[[], float]) -> None:
        def total() -> float:
            value = counter()
            if not isinstance(value, numbers.Real):
                raise ProbeError(
                    f"The counter returned a {type(value).__name__}. A counter is a function of "
                    "no arguments that returns its running total as a number."
                )
            return float(value)

        super().__init__(total)

    def read(self) -> Reading:
        if not 0 <= self._moved < float("inf"):
            raise ProbeError(
                f"The counter moved by {self._moved:g} during a call. It must be a running "
                "total: do not reset it."
            )
        return super().read()
