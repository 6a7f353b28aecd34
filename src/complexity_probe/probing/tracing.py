"""Gathers the evidence that timing cannot give: lines, comparisons, shifts, bytes and memory."""

from __future__ import annotations

import math
from functools import partial
from itertools import pairwise

from ..analysis.counts import step_findings
from ..analysis.curves import local_exponent
from ..analysis.degree import about_doubling
from ..growth import LINEAR
from ..linear_fit import MIN_POINTS
from ..samples import Series
from .ladder import EXPLOSIVE, forecast
from .sampler import Sampler
from .timing import TimeLadder

# Two more than a class has coefficients, and one to spare.
_ENOUGH_TRACES, _FEWEST_TRACES = 5, 4
# With this many lines counted, lower terms no longer blur the leading one.
_ENOUGH_STEPS = 20_000
# The cheapest hidden scan, moving a list, shows in a line's time from about this size...
_SCREENING_SIZE = 2048
# ...which is worth this long a trace, unless the counts are already this steep.
_SCREENING_SECONDS, _STEEP_EXPONENT, _STEEP_SECONDS = 0.12, 1.4, 0.04
# Few lines are cheap to follow further, where still cheaper scans show.
_FAR_SIZE, _FAR_SECONDS = 8192, 0.005
# A scan that adds half a microsecond to a line in a call this long takes over near n = 50,000.
_GLIMPSED_SECONDS = 0.025
# A time is judged on two doublings, and bytes, which are exact, on one.
_GLIMPSED_SIZES = {"glimpses": 3, "byte glimpses": 2}
# Requested sizes are traced if a call takes less than this. Otherwise smaller sizes are.
_TRACEABLE_SECONDS, _TRACEABLE_IF_EXACT = 0.01, 0.05
# Sizes are traced a doubling apart, or closer when the time would grow more than this.
_COST_STEP, _NOISE_SECONDS = 10, 20e-6
_FLAT_RISE, _FLAT_STRIDE = 2, 16
# Smaller sizes than these are outside the window that is classified.
_GAPS_FILLED = 4
# A slice of one-byte characters has outgrown its header by this size.
_BYTES_SIZE, _BYTES_SIZES, _BYTES_SECONDS = 256, 4, 0.025
# If even the smallest sizes take this long, copying is left for the times of lines to show.
_BYTES_LIMIT = 0.4
_FEW_STEPS, _CUBIC_EXPONENT = 24, 2.5
_MEMORY_SIZE, _MEMORY_SIZES, _MEMORY_SECONDS = 4096, 5, 0.008
_COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS = 8, 1024, 0.02


def _loops(steps: Series) -> bool:
    return len(steps) > 1 and max(steps.values()) - min(steps.values()) >= _FEW_STEPS


class Tracer:
    def __init__(self, sampler: Sampler, ladder: TimeLadder) -> None:
        self._sampler, self._ladder = sampler, ladder

    @property
    def traced(self) -> list[int]:
        return list(self._sampler.samples.series("steps"))

    def count_lines(self) -> None:
        self._make_room()
        self._sampler.take("steps", self._ladder.timed[0])
        while self.traced and (seconds := self._worth()) and self.extend(seconds):
            pass
        if len(self.traced) < _ENOUGH_TRACES:
            self.fill_in(cheap=True)

    def _make_room(self) -> None:
        requested, time = self._ladder.requested, self._sampler.samples.series("time")
        if requested and not requested.replayed:
            limit = _TRACEABLE_IF_EXACT if requested.exact else _TRACEABLE_SECONDS
            quick = [size for size in requested.sizes if forecast(time, size) < limit]
            if len(quick) < min(_FEWEST_TRACES, len(requested.sizes)):
                self._ladder.look_below()

    def _worth(self) -> float:
        """How many seconds the next trace is worth."""
        steps = self._sampler.samples.series("steps")
        top = max(steps)
        if len(steps) < _FEWEST_TRACES:
            return self._sampler.budget.left() / 4
        time = self._sampler.samples.series("time")
        steep = max(local_exponent(steps), local_exponent(time, back=3)) > _STEEP_EXPONENT
        if (
            steps[top] >= _ENOUGH_STEPS
            and len(steps) >= _ENOUGH_TRACES
            and self._glimpses_will_do()
        ):
            return 0
        if top < _SCREENING_SIZE and not steep:
            return _SCREENING_SECONDS
        if top < _SCREENING_SIZE and steps[top] < _ENOUGH_STEPS:
            return _STEEP_SECONDS
        return _FAR_SECONDS if top < _FAR_SIZE or len(steps) < _ENOUGH_TRACES else 0

    def _glimpses_will_do(self) -> bool:
        """Whether the counts are plainly at most linear, so that only the costs are still open."""
        if "glimpses" not in self._sampler.facts:
            return False
        found = step_findings(self._sampler.samples)
        return all(each.growth <= LINEAR and not each.wants for each in found)

    def screen(self, effort: float) -> None:
        """Glimpse a loop at sizes where a scan inside C shows in the time of its line."""
        steps, ladder = self._sampler.samples.series("steps"), self._ladder
        if "glimpses" not in self._sampler.facts or not _loops(steps):
            return
        seconds, far = _GLIMPSED_SECONDS * effort, _FAR_SIZE * effort
        while ladder.timed[-1] < far and ladder.extend(seconds):
            pass
        if local_exponent(self._sampler.samples.series("time"), back=2) < _STEEP_EXPONENT:
            self.glimpse("glimpses", 2 * seconds, far)

    def glimpse(self, meter: str, seconds: float, most: float = math.inf) -> bool:
        """Read `meter` at the largest sizes within `seconds`, or if it has been, one further."""
        sampler, ladder = self._sampler, self._ladder
        if "glimpses" not in sampler.facts:
            return False
        whole = sampler.samples.series("steps" if meter == "glimpses" else "bytes")
        if sampler.samples.series(meter):
            return self.extend_meter(meter, seconds, above=max(whole))
        if ladder.timed[-1] <= max(whole):
            ladder.extend(seconds)
        quick = [n for n in ladder.timed if n <= most and sampler.affords(meter, n, seconds)]
        sizes = [n for n in about_doubling(quick)[-_GLIMPSED_SIZES[meter] :] if n > max(whole)]
        return bool(sizes) and all(self._take(meter, size) for size in sizes)

    def extend(self, seconds: float) -> bool:
        """Trace one size more, if it should take at most `seconds`."""
        sampler, ladder = self._sampler, self._ladder
        if not self.traced:
            return False
        last = self.traced[-1]
        time = sampler.samples.series("time")
        # A large fixed cost is paid in every trace, so then few sizes are traced, far apart.
        far = max(size for size in time if size <= _FLAT_STRIDE * last)
        costly = sampler.samples.series("steps")[last] > _ENOUGH_STEPS
        fixed = costly and time[far] < _FLAT_RISE * time[last]
        reach = [
            size for size in time if last < size <= (max(far, 2 * last) if fixed else 2 * last)
        ]
        gentle = [n for n in reach if time[n] <= _COST_STEP * max(time[last], _NOISE_SECONDS)]
        explosive = local_exponent(time) > EXPLOSIVE
        size = (0 if explosive else max(gentle, default=0)) or ladder.next_above(last)
        if not (size and sampler.affords("steps", size, seconds) and ladder.reach(size)):
            return False
        return sampler.affords("steps", size, seconds) and sampler.take("steps", size) is not None

    def fill_in(self, cheap: bool = False) -> bool:
        """Trace sizes between those traced, or with `cheap`, between all but the last two."""
        traced, ladder = self.traced, self._ladder
        gaps = list(pairwise(traced[: len(traced) - cheap]))[-_GAPS_FILLED:]
        between = [(low + high) // 2 for low, high in gaps if high == 2 * low]
        return any([ladder.try_between(size) and self._take("steps", size) for size in between])  # noqa: C419

    def count_comparisons(self) -> None:
        if "comparisons" in self._sampler.facts:
            self._read("comparisons", _COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS)

    def count_shifts(self) -> None:
        """Most such lines turn out to work on a dict, which the largest size alone shows."""
        if "shifts" in self._sampler.facts:
            for size in reversed(about_doubling(self.traced)[-MIN_POINTS:]):
                if not (self._take("shifts", size) and self._sampler.samples.by_line["moved"]):
                    break

    def weigh_lines(self) -> None:
        steps = self._sampler.samples.series("steps")
        # Only a loop can hide a term behind its bytes, and not inside a cubic.
        if not _loops(steps) or local_exponent(steps, back=2) >= _CUBIC_EXPONENT:
            return
        forecast_at = partial(self._sampler.forecast, "bytes")
        if sum(map(forecast_at, list(steps)[:_BYTES_SIZES])) < _BYTES_LIMIT:
            # A loop over large chunks runs often enough only at large sizes, which then are cheap.
            cheap = [size for size in steps if forecast_at(size) < _FAR_SECONDS]
            self._read("bytes", _BYTES_SIZES, max([_BYTES_SIZE, *cheap]), _BYTES_SECONDS)

    def weigh_calls(self) -> None:
        self._read("memory", _MEMORY_SIZES, _MEMORY_SIZE, _MEMORY_SECONDS)

    def extend_meter(self, meter: str, seconds: float, above: int = 0) -> bool:
        """Read `meter` at about twice its largest size, if that should take at most `seconds`."""
        last = max([above, *self._sampler.samples.series(meter)])
        size = self._ladder.next_above(last)
        if not (size and self._sampler.affords(meter, size, seconds) and self._ladder.reach(size)):
            return False
        return self._take(meter, size)

    def _read(self, meter: str, count: int, top: int, seconds: float) -> None:
        """Read `count` traced sizes that end at `top`, or below it if that would be slow."""
        sizes = self.traced or self._ladder.timed
        doublings = about_doubling(sizes)
        sizes = doublings if len(doublings) >= _FEWEST_TRACES else sizes
        quick = [n for n in sizes if n <= top and self._sampler.forecast(meter, n) <= seconds]
        for size in sizes[: max(len(quick), _FEWEST_TRACES)][-count:]:
            self._take(meter, size)

    def _take(self, meter: str, size: int) -> bool:
        return self._sampler.affords(meter, size) and self._sampler.take(meter, size) is not None
