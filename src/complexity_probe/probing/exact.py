"""Reads a meter that needs no repeats: lines, bytes, instructions or the user's counter."""

from __future__ import annotations

import math

from .ladder import next_size
from .sampler import Sampler
from .side_meters import SideMeters
from .timing import ENOUGH_SIZES, TimeLadder

# Far enough for work that is done in batches of a thousand to show, or else calls this long.
_TOP_SIZE, _TOP_SECONDS = 8192, 0.1
# The line counter stops at this many lines, if they have grown this many times over.
_TOP_STEPS, _GROWN = 50_000, 6


class ExactLadder:
    def __init__(self, meter: str, sampler: Sampler, ladder: TimeLadder, side: SideMeters) -> None:
        self._meter, self._sampler, self._ladder, self._side = meter, sampler, ladder, side
        # Readings above this were taken for other evidence, and vary from run to run.
        self.top = math.inf

    def climb(self) -> None:
        if self._ladder.requested:
            self.catch_up()
        elif self._meter == "steps":
            self._climb_by_steps()
        else:
            self._read([size for size in self._ladder.timed if size <= _TOP_SIZE])
            readings = self._sampler.samples.readings
            while max(readings.get(self._meter, [_TOP_SIZE])) < _TOP_SIZE:
                if not self._side.extend(self._meter, _TOP_SECONDS):
                    break

    def catch_up(self) -> None:
        """Read each requested size that has been timed."""
        self._read(self._ladder.reported(self._ladder.timed))

    def _read(self, sizes: list[int]) -> None:
        meter, sampler = self._meter, self._sampler
        for size in sizes:
            read = size in sampler.samples.series(meter)
            if not (read or sampler.take_if_affordable(meter, size)):
                sampler.give_up(size)
                return

    def _climb_by_steps(self) -> None:
        """By the counts alone, so that one seed always gives the same sizes."""
        sampler = self._sampler
        size = next_size({}, self._ladder.timed[0] - 1)
        while size <= _TOP_SIZE and sampler.affords("steps", size):
            reading = self._ladder.reach(size) and sampler.take("steps", size)
            steps = sampler.samples.series("steps")
            if reading:
                self.top = size
                enough = max(_TOP_STEPS, _GROWN * min(steps.values()))
                if reading.value >= enough and len(steps) >= ENOUGH_SIZES:
                    return
            size = next_size(steps, size)
