"""Chooses the sizes at which every line is traced."""

from __future__ import annotations

from itertools import pairwise

from ..analysis.curves import local_exponent
from ..analysis.steps import step_findings
from ..growth import LINEAR, LINEARITHMIC
from .ladder import EXPLOSIVE, forecast
from .sampler import Sampler
from .timing import TimeLadder

# Two more than a class has coefficients, and one to spare.
_ENOUGH_TRACES, FEWEST_TRACES = 5, 4
# With this many lines counted, lower terms no longer blur the leading one.
_ENOUGH_STEPS = 20_000
# Without glimpses, a cheap scan inside C shows in a line's time from about this size...
_SCREENING_SIZE = 2048
# ...which is worth this long a trace, unless the counts are already this steep.
_SCREENING_SECONDS, _STEEP_EXPONENT, _STEEP_SECONDS = 0.12, 1.4, 0.04
# Few lines are cheap to follow further, where still cheaper scans show.
FAR_SIZE, FAR_SECONDS = 8192, 0.005
# A log factor that lasts to this size is more than a cache that fills.
_SETTLED_LOG_SIZE = 512
# Requested sizes are traced if a call takes less than this. Otherwise smaller sizes are.
_TRACEABLE_SECONDS, _TRACEABLE_IF_EXACT = 0.01, 0.05
# Sizes are traced a doubling apart, or closer when the time would grow more than this.
_COST_STEP, _NOISE_SECONDS = 10, 20e-6
_FLAT_RISE, _FLAT_STRIDE = 2, 16
# Smaller sizes than these are outside the window that is classified.
_GAPS_FILLED = 4


class Tracer:
    def __init__(self, sampler: Sampler, ladder: TimeLadder) -> None:
        self._sampler, self._ladder = sampler, ladder

    @property
    def traced(self) -> list[int]:
        return list(self._sampler.samples.series("steps"))

    def count_lines(self) -> None:
        self._make_room()
        self._sampler.take("steps", self._ladder.timed[0])
        self.climb(until_glimpses_will_do=True)
        if len(self.traced) < _ENOUGH_TRACES:
            self.fill_in(cheap=True)

    def climb(self, until_glimpses_will_do: bool = False) -> None:
        while self.traced and not (until_glimpses_will_do and self._glimpses_will_do()):
            if not ((seconds := self._worth()) and self.extend(seconds)):
                break

    def _make_room(self) -> None:
        requested, time = self._ladder.requested, self._sampler.samples.series("time")
        if requested and not requested.replayed:
            limit = _TRACEABLE_IF_EXACT if requested.exact else _TRACEABLE_SECONDS
            quick = [size for size in requested.sizes if forecast(time, size) < limit]
            if len(quick) < min(FEWEST_TRACES, len(requested.sizes)):
                self._ladder.look_below()

    def _worth(self) -> float:
        """How many seconds the next trace is worth."""
        steps = self._sampler.samples.series("steps")
        top = max(steps)
        if len(steps) < FEWEST_TRACES:
            return self._sampler.budget.left() / 4
        time = self._sampler.samples.series("time")
        steep = max(local_exponent(steps), local_exponent(time, back=3)) > _STEEP_EXPONENT
        if top < _SCREENING_SIZE and not steep:
            return _SCREENING_SECONDS
        if top < _SCREENING_SIZE and steps[top] < _ENOUGH_STEPS:
            return _STEEP_SECONDS
        return FAR_SECONDS if top < FAR_SIZE or len(steps) < _ENOUGH_TRACES else 0

    def _glimpses_will_do(self) -> bool:
        """Whether the counts are settled and not steep, so that only the costs are still open."""
        samples, top = self._sampler.samples, self.traced[-1]
        most = LINEARITHMIC if top >= _SETTLED_LOG_SIZE else LINEAR
        return (
            len(self.traced) >= _ENOUGH_TRACES
            and samples.series("steps")[top] >= _ENOUGH_STEPS
            and "glimpses" in self._sampler.facts
            and all(each.growth <= most and not each.wants for each in step_findings(samples))
        )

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
        take = self._sampler.take_if_affordable
        return sum(ladder.try_between(size) and take("steps", size) for size in between) > 0
