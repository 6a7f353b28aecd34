"""Takes the further readings that an open verdict asks for."""

from __future__ import annotations

from ..analysis.caps import FULL_MULTIPLE
from ..analysis.degree import Climb
from ..analysis.verdict import Verdict
from .sampler import Sampler
from .side_meters import SideMeters
from .timing import TimeLadder
from .tracing import Tracer

# What one more reading may cost while the verdict is open, at the first level of effort.
_MORE_SECONDS = {"steps": 0.2, "counts": 0.1, "repeats": 0.01, "time": 0.04, "memory": 0.06}
_MORE_SECONDS_OTHERWISE = 0.1
# A higher class that is likely, and not just possible, is worth this many times as much.
_LIKELY_EFFORT = 8
# Where a missed term would be a false pass, even a possible one is worth this many times.
_CHECKED_EFFORT = 2
# And one that little points to is looked into only there, since it takes a larger size to show.
_FAINT_EFFORT = 3
# What a test of a finding by untraced timing may cost: in passing, and when all depends on it.
_TEST_SECONDS, _MUST_TEST_SECONDS = 0.015, 0.6
# Seeing a window level off takes this many times the call that fills it, and is worth this long.
_CAP_COST, _CAP_SECONDS = 10, 0.5
# The least of this many readings is usually, or nearly always, of the machine at its best.
_ENOUGH_READINGS, _MOST_READINGS = 3, 5


class Pursuit:
    def __init__(self, sampler: Sampler, ladder: TimeLadder, checked: bool) -> None:
        self._sampler, self._ladder = sampler, ladder
        self._tracer, self._meters = Tracer(sampler, ladder), SideMeters(sampler, ladder)
        self._checked, self.care = checked, _CHECKED_EFFORT if checked else 1

    def pursue(self, verdict: Verdict, effort: float) -> bool:
        """Take one of the readings that `verdict` wants. False if none is affordable."""
        if verdict.test_at > self._ladder.timed[-1]:
            seconds = _MUST_TEST_SECONDS if verdict.must_test else _TEST_SECONDS * effort
            within_reach = self._sampler.forecast("time", verdict.test_at) <= seconds
            if within_reach and self._ladder.extend(2 * seconds):
                return True
        if self._pass_cap(verdict, _CAP_SECONDS * effort * self.care):
            return True
        worth = {
            Climb.NO: _FAINT_EFFORT if self._checked else 0,
            Climb.PERHAPS: self.care,
            Climb.PROBABLY: _LIKELY_EFFORT,
        }
        wanted = {meter: worth[need] for meter, need in verdict.wants.items()}
        return any(each and self._more(meter, effort * each) for meter, each in wanted.items())

    def _pass_cap(self, verdict: Verdict, seconds: float) -> bool:
        caps = verdict.caps
        if not caps or self._sampler.forecast("time", caps[0]) * _CAP_COST > seconds:
            return False
        telling = self._ladder.timed[-1] >= FULL_MULTIPLE * caps[0]
        return (telling and self._again("time", seconds, last=1)) or self._ladder.extend(seconds)

    def _more(self, meter: str, effort: float) -> bool:
        """Go to a larger size, or where there is none to be had, read the last ones again."""
        seconds = _MORE_SECONDS.get(meter, _MORE_SECONDS_OTHERWISE) * effort
        if meter == "repeats":
            timing = "reused" if self._sampler.samples.series("reused") else "time"
            return self._again(timing, seconds, _ENOUGH_READINGS, last=0)
        if meter.endswith(" again"):
            return self._again(meter.removesuffix(" again"), seconds)
        if meter == "counts":
            tracer = self._tracer
            return tracer.fill_in(cheap=True) or tracer.extend(seconds) or tracer.fill_in()
        if meter == "glimpses" and "glimpses" not in self._sampler.facts:
            return self._more("steps", effort)
        if meter.endswith("glimpses"):
            further = self._meters.glimpse(meter, seconds)
            return further or (effort > 1 and self._again(meter, seconds))
        if meter == "steps":
            return self._tracer.extend(seconds) or (effort > 1 and self._again(meter, seconds))
        if meter != "time":
            return self._meters.extend(meter, seconds)
        # The last readings decide, and nothing larger vouches for them, so they come first.
        return (
            self._again(meter, seconds, readings=2)
            or self._ladder.extend(seconds)
            or (effort > 1 and self._again(meter, seconds, _MOST_READINGS))
        )

    def _again(self, meter: str, seconds: float, readings: int = 2, last: int = 2) -> bool:
        """Read the `last` sizes (0 for all) once more, where they have fewer than `readings`."""
        taken = self._sampler.samples.readings.get(meter, {})
        few = [size for size in sorted(taken)[-last:] if len(taken[size]) < readings]
        few = [size for size in few if self._sampler.affords(meter, size, seconds)]
        return bool(few) and all(self._sampler.take(meter, size) for size in few)
