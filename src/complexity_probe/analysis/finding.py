"""One piece of evidence for a class, and what untraced timing makes of it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from ..growth import CONSTANT, Growth
from ..samples import Series
from .curves import classify
from .degree import TIMING_TOLERANCE, Climb

# A term that has not taken over by this size, or by the time that a call lasts this long, is
# no part of anyone's experience of the function.
_FAR_SIZE = 10**9
_FAR_SECONDS = 60.0
# Powers closer than this are two readings of one term, and neither takes over from the other.
_DISTINCT = 0.4
# More of the time than caches could pass off as a higher term.
_VISIBLE_SHARE = 0.5
# Costs seen under a tracer are good to about a factor of two.
_CONTRADICTING_SHARE = 0.45

# The meters that would settle something, and how strongly each is called for. NO means that
# little points to it, and it is only worth ruling out for a check.
Wants = dict[str, Climb]


@dataclass
class Finding:
    """A term of class `growth` that costs about `seconds` at `size`; 0 when that is unknown."""

    # steps, comparisons, time, line time, line bytes, line shifts, or length (of the input)
    evidence: str
    growth: Growth
    plausible: tuple[Growth, ...]
    size: int
    seconds: float
    key: str | None = None  # the line, when it is a single one
    wants: Wants = field(default_factory=dict)
    lower: Growth = CONSTANT  # the class of everything else
    takes_over: int | None = None

    def cost(self, size: float) -> float:
        if self.growth.exponential:
            return 0.0
        return self.seconds * self.growth.at(size) / self.growth.at(self.size)

    def contradicted_by(self, time: Series) -> bool:
        """Whether a whole call took far less than this term alone should have."""
        top = max(time)
        return time[top] < _CONTRADICTING_SHARE * self.cost(top)

    def locate_takeover(self, time: Series, lower: Growth) -> bool:
        """Find where this term overtakes the rest. False if that is out of anyone's reach."""
        self.lower = lower
        if not self.seconds or not _DISTINCT <= self.growth.power - lower.power < math.inf:
            return True
        curve = classify(time, TIMING_TOLERANCE, {self.growth: 0}).best
        if curve.lower == lower and curve.share >= _VISIBLE_SHARE:
            # It is large enough to show in the whole call, which knows its cost better.
            self.size, self.seconds = max(time), min(1, curve.share) * time[max(time)]
        rest = min(seconds / lower.at(size) for size, seconds in time.items())
        size = float(min(time))
        while self.cost(size) < rest * lower.at(size) and size < _FAR_SIZE**2:
            size *= 1.1
        self.takes_over = int(float(f"{size:.2g}"))
        return size < _FAR_SIZE and rest * lower.at(size) < _FAR_SECONDS
