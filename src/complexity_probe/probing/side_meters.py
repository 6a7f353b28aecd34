"""Gathers what neither timing nor line counts show: comparisons, shifts, bytes and line times."""

from __future__ import annotations

import math
from functools import partial

from ..analysis.copies import may_copy
from ..analysis.curves import local_exponent
from ..analysis.degree import about_doubling
from ..analysis.pace import Paces
from ..linear_fit import MIN_POINTS
from ..samples import Series
from .sampler import Sampler
from .timing import TimeLadder
from .tracing import FAR_SECONDS, FAR_SIZE, FEWEST_TRACES

# A scan that adds half a microsecond to a line in a call this long takes over near n = 50,000.
_GLIMPSED_SECONDS = 0.025
# Glimpsing a call takes up to this many times as long as the call.
_GLIMPSE_COST = 3
# Here a copy of one pointer for each item is well above any header.
_FAR_BYTES_SIZE = 512
# A time is judged on two doublings, and bytes, which are exact, on one.
_GLIMPSED_SIZES = {"glimpses": 3, "byte glimpses": 2}
# A slice of one-byte characters has outgrown its header by this size.
_BYTES_SIZE, _BYTES_SIZES, _BYTES_SECONDS = 256, 4, 0.025
# If even the smallest sizes take this long, copying is left for the times of lines to show.
_BYTES_LIMIT = 0.4
# Counts that differ by less come from branches and not from a loop.
FEW_STEPS = 24
_CUBIC_EXPONENT = 2.5
# For each meter: the largest size, how many sizes, and what one may cost. Exact readings show
# their class at small sizes, once the headers and the small integers are behind.
_MEMORY_SIZE, _MEMORY_SIZES, _MEMORY_SECONDS = 4096, 5, 0.008
_COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS = 8, 1024, 0.02


def _loops(steps: Series) -> bool:
    return len(steps) > 1 and max(steps.values()) - min(steps.values()) >= FEW_STEPS


class SideMeters:
    def __init__(self, sampler: Sampler, ladder: TimeLadder) -> None:
        self._sampler, self._ladder = sampler, ladder

    @property
    def _traced(self) -> list[int]:
        return list(self._sampler.samples.series("steps"))

    def count_comparisons(self) -> None:
        if "comparisons" in self._sampler.facts:
            self._read("comparisons", _COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS)

    def count_shifts(self) -> None:
        """Most such lines turn out to work on a dict, which the largest size alone shows."""
        sampler = self._sampler
        sizes = about_doubling(self._traced)[-MIN_POINTS:] if "shifts" in sampler.facts else []
        for size in reversed(sizes):
            taken = sampler.take_if_affordable("shifts", size)
            if not (taken and any(sampler.samples.series("shifts").values())):
                break

    def weigh_lines(self) -> None:
        steps = self._sampler.samples.series("steps")
        # Only a loop can hide a term behind its bytes, and not inside a cubic.
        if not _loops(steps) or local_exponent(steps, back=2) >= _CUBIC_EXPONENT:
            return
        forecast_at = partial(self._sampler.forecast, "bytes")
        if sum(map(forecast_at, list(steps)[:_BYTES_SIZES])) < _BYTES_LIMIT:
            # A loop over large chunks runs often enough only at large sizes, which then are cheap.
            cheap = [size for size in steps if forecast_at(size) < FAR_SECONDS]
            self._read("bytes", _BYTES_SIZES, max([_BYTES_SIZE, *cheap]), _BYTES_SECONDS)

    def weigh_calls(self) -> None:
        self._read("memory", _MEMORY_SIZES, _MEMORY_SIZE, _MEMORY_SECONDS)

    def screen(self, effort: float) -> bool:
        """Glimpse a loop at sizes where a scan inside C shows in the time of its line.

        False if the glimpses saw nothing.
        """
        steps, ladder = self._sampler.samples.series("steps"), self._ladder
        if "glimpses" not in self._sampler.facts or not _loops(steps):
            return False
        seconds, far = _GLIMPSED_SECONDS * effort, FAR_SIZE * effort
        while ladder.timed[-1] < far and ladder.extend(seconds):
            pass
        self.glimpse("glimpses", _GLIMPSE_COST * seconds, far)
        self._screen_bytes()
        glimpsed = self._sampler.samples.series("glimpses")
        for size in glimpsed.keys() & Paces(self._sampler.samples).disturbed:
            self._sampler.take_if_affordable("glimpses", size)
        return any(glimpsed.values())

    def _screen_bytes(self) -> None:
        """In heavy code, bytes are traced at sizes so small that a copy hides among the headers."""
        sampler = self._sampler
        near = max(sampler.samples.series("bytes"), default=_BYTES_SIZE)
        sizes = about_doubling([size for size in self._ladder.timed if size <= _FAR_BYTES_SIZE])
        sizes = [size for size in sizes[-MIN_POINTS:] if size > near]
        for size in reversed(sizes if near < _BYTES_SIZE / 2 else []):
            taken = sampler.take_if_affordable("byte glimpses", size)
            if not (taken and may_copy(sampler.samples)):
                break

    def glimpse(self, meter: str, seconds: float, most: float = math.inf) -> bool:
        """Read `meter` at the largest sizes within `seconds`, or if it has been, one further."""
        sampler, ladder = self._sampler, self._ladder
        if "glimpses" not in sampler.facts:
            return False
        whole = sampler.samples.series("steps" if meter == "glimpses" else "bytes")
        if sampler.samples.series(meter):
            return self.extend(meter, seconds, above=max(whole))
        if ladder.timed[-1] <= max(whole):
            ladder.extend(seconds)
        quick = [n for n in ladder.timed if n <= most and sampler.affords(meter, n, seconds)]
        sizes = [n for n in about_doubling(quick)[-_GLIMPSED_SIZES[meter] :] if n > max(whole)]
        return bool(sizes) and all(self._sampler.take_if_affordable(meter, size) for size in sizes)

    def extend(self, meter: str, seconds: float, above: int = 0) -> bool:
        """Read `meter` at about twice its largest size, if that should take at most `seconds`."""
        last = max([above, *self._sampler.samples.series(meter)])
        size = self._ladder.next_above(last)
        if not (size and self._sampler.affords(meter, size, seconds) and self._ladder.reach(size)):
            return False
        return self._sampler.take_if_affordable(meter, size)

    def _read(self, meter: str, count: int, top: int, seconds: float) -> None:
        """Read `count` traced sizes that end at `top`, or below it if that would be slow."""
        sizes = self._traced or self._ladder.timed
        doublings = about_doubling(sizes)
        sizes = doublings if len(doublings) >= FEWEST_TRACES else sizes
        quick = [n for n in sizes if n <= top and self._sampler.forecast(meter, n) <= seconds]
        for size in sizes[: max(len(quick), FEWEST_TRACES)][-count:]:
            self._sampler.take_if_affordable(meter, size)
