"""Gathers the evidence that timing cannot give: lines, comparisons, bytes and memory."""

from __future__ import annotations

import re

from ..analysis.curves import local_exponent
from .sampler import Sampler
from .timing import TimeLadder

# Two more than a class has coefficients, and one to spare.
_ENOUGH_TRACES, _FEWEST_TRACES = 5, 4
# With this many lines counted, lower terms no longer blur the leading one.
_ENOUGH_STEPS = 20_000
# The cheapest hidden scan, moving a list, shows in a line's time from about this size...
_SCREENING_SIZE = 2048
# ...which is worth this long a trace, unless the counts are already this steep.
_SCREENING_SECONDS, _STEEP_EXPONENT = 0.3, 1.4
# Few lines are cheap to follow further, where still cheaper scans show.
_FAR_SIZE, _FAR_SECONDS = 8192, 0.005
# Requested sizes are traced if a call takes less than this. Otherwise smaller sizes are.
_TRACEABLE_SECONDS, _TRACEABLE_IF_EXACT = 0.01, 0.05
# Sizes are traced a doubling apart, or closer when the time has grown this much.
_COST_STEP = 5
# A slice of one-byte characters has outgrown its header by this size.
_BYTES_SIZE, _BYTES_SIZES, _BYTES_SECONDS = 512, 4, 0.04
_MEMORY_SIZE, _MEMORY_SIZES, _MEMORY_SECONDS = 4096, 5, 0.008
_COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS = 6, 2048, 0.03

_COMPARES = re.compile(r"sort|heap|bisect|push|pop\b")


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
            self.fill_in()

    def _make_room(self) -> None:
        requested, time = self._ladder.requested, self._sampler.samples.series("time")
        if requested:
            limit = _TRACEABLE_IF_EXACT if requested.exact else _TRACEABLE_SECONDS
            quick = [size for size, seconds in time.items() if seconds < limit]
            if len(quick) < min(_FEWEST_TRACES, len(requested.sizes)):
                obstacle = self._sampler.obstacle
                self._ladder.climb_from_below(requested.sizes[0], until_enough=True)
                self._sampler.obstacle = obstacle

    def _worth(self) -> float:
        """How many seconds the next trace is worth."""
        steps = self._sampler.samples.series("steps")
        top = max(steps)
        if len(steps) < _FEWEST_TRACES:
            return self._sampler.budget.left() / 4
        steep = local_exponent(steps) > _STEEP_EXPONENT
        if top < _SCREENING_SIZE and (not steep or steps[top] < _ENOUGH_STEPS):
            return _SCREENING_SECONDS
        return _FAR_SECONDS if top < _FAR_SIZE or len(steps) < _ENOUGH_TRACES else 0

    def extend(self, seconds: float) -> bool:
        """Trace one size more, if it should take at most `seconds`."""
        sampler, ladder = self._sampler, self._ladder
        if not self.traced:
            return False
        last = self.traced[-1]
        time = sampler.samples.series("time")
        size = ladder.next_above(last)
        while size and size < 1.8 * last and time.get(size, float("inf")) < _COST_STEP * time[last]:
            following = ladder.next_above(size)
            if following is None:
                break
            size = following
        if not (size and sampler.affords("steps", size, seconds) and ladder.reach(size)):
            return False
        return sampler.affords("steps", size, seconds) and sampler.take("steps", size) is not None

    def fill_in(self) -> bool:
        """Trace the timed sizes that were stepped over."""
        traced = self.traced
        skipped = [size for size in self._ladder.timed if traced and size < traced[-1]]
        skipped = [size for size in skipped if size not in traced and size * 32 >= traced[-1]]
        return any([self._take("steps", size) for size in skipped])  # noqa: C419 - takes them all

    def count_comparisons(self) -> None:
        sites = self._sampler.samples.sites.values()
        # With no Python line at all, the target may itself be a sort.
        if not sites or any(_COMPARES.search(site.source) or not site.source for site in sites):
            for size in self._spread(
                "comparisons", _COMPARISON_SIZES, _COMPARISON_SIZE, _COMPARISON_SECONDS
            ):
                self._take("comparisons", size)

    def weigh_lines(self) -> None:
        steps = self._sampler.samples.series("steps")
        # Only a line that runs often can hide a term behind its bytes.
        if len(steps) > 1 and local_exponent(steps, back=2) > 0.3:
            for size in self._spread("bytes", _BYTES_SIZES, _BYTES_SIZE, _BYTES_SECONDS):
                self._take("bytes", size)

    def weigh_calls(self) -> None:
        for size in self._spread("memory", _MEMORY_SIZES, _MEMORY_SIZE, _MEMORY_SECONDS):
            self._take("memory", size)

    def extend_meter(self, meter: str, seconds: float) -> bool:
        """Read `meter` at about twice its largest size, if that should take at most `seconds`."""
        last = max(self._sampler.samples.series(meter), default=0)
        size = self._ladder.next_above(last)
        if not (size and self._sampler.affords(meter, size, seconds) and self._ladder.reach(size)):
            return False
        return self._take(meter, size)

    def _spread(self, meter: str, count: int, size: int, seconds: float) -> list[int]:
        """`count` traced sizes that end at about `size`, or below it if that would be slow."""
        sizes = self.traced or self._ladder.timed
        quick = [n for n in sizes if n <= size and self._sampler.forecast(meter, n) <= seconds]
        return sizes[: max(len(quick), min(count, _FEWEST_TRACES))][-count:]

    def _take(self, meter: str, size: int) -> bool:
        return self._sampler.affords(meter, size) and self._sampler.take(meter, size) is not None
