"""Times a function on a ladder of sizes: the one that was asked for, or one found by climbing."""

from __future__ import annotations

import math
from itertools import pairwise

from ..analysis.curves import local_exponent
from ..linear_fit import MIN_POINTS
from ..workload.sizes import Ladder
from .ladder import next_size
from .sampler import Sampler

# Enough for a fit with an honest interval, and for the class to be read off the tail.
ENOUGH_SIZES = 6
# A call this long, and this many times the cheapest, has left its overheads behind.
_LONG_SECONDS, _OVER_OVERHEAD = 1e-3, 16
# A cost that is still flat at this size, once the sizes get slow to try, is taken to be flat.
_LARGE_SIZE, _SLOW_SECONDS = 16_384, 2e-3
# For an input that is free to build, such as n itself.
_LARGEST_SIZE = 2**20
# No evidence is sought beyond this size, unless it was asked for.
_FARTHEST_SIZE = 2**26
# A function that has failed at every size up to here is not waiting for a larger one.
_GIVE_UP_SIZE = 1024
# Requested sizes up to this long are timed before the tracing, and the others after it.
_QUICK_SECONDS = 0.02
# The first requested size has no forecast, and must leave time for a ladder below it.
_FIRST_SIZE_SHARE = 0.35
# A hang on the way up leaves time to trace the sizes below it.
_CLIMB_SHARE = 0.8
# Sizes that span less than this show no class, so smaller ones are added as evidence.
_NARROW_LIST, _NARROW_RANGE = 4, 16
_FLAT = 0.4


class TimeLadder:
    def __init__(self, sampler: Sampler, requested: Ladder | None) -> None:
        self._sampler, self.requested = sampler, requested
        sampler.least = requested.sizes[0] if requested else 0

    @property
    def timed(self) -> list[int]:
        return sorted(self._sampler.samples.readings.get("time", ()))

    def asked_for(self, size: int) -> bool:
        return self.requested is not None and size <= self.requested.sizes[-1]

    def climb(self) -> None:
        """Time the sizes that are quick, so that there is a forecast for everything else."""
        sampler = self._sampler
        if self.requested is None or self.requested.replayed:
            # A replay gathers its evidence as the first run did, and then adds that run's sizes.
            self._climb_from_below(math.inf)
            if self.requested is None or len(self.timed) >= MIN_POINTS:
                return
            sampler.obstacle = None
        for size in self.requested.sizes:
            quick = len(self.timed) < MIN_POINTS or sampler.forecast("time", size) < _QUICK_SECONDS
            if not (quick and self._sampler.time(size, _FIRST_SIZE_SHARE)):
                break
        self.fill_below()
        span = self.requested.sizes[-1] / self.requested.sizes[0]
        narrow = span < (_NARROW_LIST if self.requested.exact else _NARROW_RANGE)
        # A logarithm shows only over many doublings, and its small sizes cost nothing.
        time = sampler.samples.series("time")
        flat = (
            len(time) > 1 and local_exponent(time, len(time)) < _FLAT and not self.requested.exact
        )
        if time and (narrow or flat):
            self.look_below()

    def fill_below(self) -> None:
        """Measure below the requested sizes if too few of them were in reach."""
        obstacle = self._sampler.obstacle
        out_of_reach = obstacle and (
            self.timed or obstacle.reason not in ("error", "input", "exit")
        )
        if obstacle and out_of_reach and len(self.timed) < ENOUGH_SIZES - 1:
            self.look_below(obstacle.size)

    def look_below(self, ceiling: int = 0) -> None:
        """Add a ladder of our own below the requested one. What fails there is no news."""
        assert self.requested
        obstacle = self._sampler.obstacle
        self._climb_from_below(ceiling or self.requested.sizes[0])
        if len(self.timed) >= MIN_POINTS:
            self._sampler.obstacle = obstacle

    def _climb_from_below(self, ceiling: float) -> None:
        sampler, size = self._sampler, 0
        while (size := self._after(size)) < min(ceiling, sampler.ceiling("time")):
            if size in self.timed or sampler.time(size, _CLIMB_SHARE):
                if self._enough([each for each in self.timed if each <= size]):
                    return
            elif size >= _GIVE_UP_SIZE or not sampler.obstacle or sampler.obstacle.foreseen:
                return

    def _after(self, size: int) -> int:
        series = self._sampler.samples.series("time")
        return next_size(series, size, slow=series.get(size, 0) > _LONG_SECONDS)

    def _enough(self, sizes: list[int]) -> bool:
        samples, size = self._sampler.samples, sizes[-1]
        series, building = samples.series("time"), samples.series("building")[size]
        if len(sizes) < ENOUGH_SIZES:
            return False
        grown = series[size] >= max(_LONG_SECONDS, _OVER_OVERHEAD * min(series.values()))
        # An input that is slow to build at a small size, such as a matrix, is given more time.
        slow_input = building >= _SLOW_SECONDS * max(1, math.sqrt(_LARGE_SIZE / size))
        large = size >= _LARGE_SIZE and series[size] + building >= _SLOW_SECONDS
        return grown or slow_input or large or size >= _LARGEST_SIZE

    def next_above(self, size: int) -> int | None:
        """The next size on the ladder, timed yet or not; None past its end."""
        known = [each for each in self.timed if each > size]
        if known:
            return known[0]
        if self.requested and not self.requested.replayed:
            return next((each for each in self.requested.sizes if each > size), None)
        following = self._after(size)
        return following if following <= _FARTHEST_SIZE else None

    def reach(self, size: int) -> bool:
        """Make sure that `size` is timed."""
        return size in self.timed or self._sampler.time(size)

    def extend(self, seconds: float) -> bool:
        """Time one size more, if it should take at most `seconds`."""
        size = self.next_above(self.timed[-1])
        return bool(
            size and self._sampler.affords("time", size, seconds) and self._sampler.time(size)
        )

    def halve_steps(self, count: int) -> None:
        """Time a size between each of the last `count` pairs, so that the last few span less."""
        for low, high in pairwise(self.timed[-count - 1 :]):
            self.try_between((low + high) // 2)

    def try_between(self, size: int) -> bool:
        """Time a size that is off the ladder, unless only listed ones are wanted."""
        if self.requested and self.requested.exact and not self.requested.replayed:
            return size in self.timed
        with self._sampler.forgiving():
            return self.reach(size)

    def next_requested(self) -> bool:
        """Time the least requested size that is still missing. False when none can be."""
        missing = (
            [size for size in self.requested.sizes if size not in self.timed]
            if self.requested
            else []
        )
        obstacle = self._sampler.obstacle
        if not missing or not self.timed or (obstacle and obstacle.reason in ("error", "input")):
            return False
        if obstacle and obstacle.reason == "budget" and not obstacle.foreseen:
            # It ran out of its share, and may yet fit into the whole.
            self._sampler.retry(missing[0])
        return self._sampler.time(missing[0])

    def reported(self, read: list[int]) -> list[int]:
        """Of the sizes that were read, those that the fits are made on."""
        asked = [size for size in read if self.requested and size in self.requested.sizes]
        whole = self.requested is not None and len(asked) == len(self.requested.sizes)
        return asked if whole or len(asked) >= ENOUGH_SIZES - 1 else read[-ENOUGH_SIZES:]
