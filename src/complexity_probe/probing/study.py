"""One function along one ladder of sizes: what to measure first, and what to measure more."""

from __future__ import annotations

import math

from ..analysis.curves import local_exponent
from ..analysis.degree import Climb
from ..analysis.memory import judge_memory
from ..analysis.verdict import Verdict, judge
from ..growth import Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from ..workload.sizes import Ladder
from . import state
from .exact import ExactLadder
from .plan import Plan
from .sampler import Sampler
from .timing import ENOUGH_SIZES, TimeLadder
from .tracing import Tracer

# What one more reading may cost while the verdict is open, at the first level of effort.
_MORE_SECONDS = {"steps": 0.2, "counts": 0.1, "repeats": 0.01, "time": 0.04, "memory": 0.06}
_MORE_SECONDS_OTHERWISE = 0.1
# A higher class that is likely, and not just possible, is worth this many times as much.
_LIKELY_EFFORT = 8
# Where a missed term would be a false pass, even a possible one is worth this many times.
_CHECKED_EFFORT = 2
# What a test of a finding by untraced timing may cost: in passing, and when all depends on it.
_TEST_SECONDS, _MUST_TEST_SECONDS = 0.015, 0.6
# Open questions close within a few doublings, or not at all.
_MAX_STEPS = 16
# The least of this many readings is usually, or nearly always, of the machine at its best.
_ENOUGH_READINGS, _MOST_READINGS = 3, 5
# A ladder that was cut short has shown a class if its cost has grown this much, or got this far.
_GROWN, _FLAT_UP_TO = 4, 256
# A failure is confirmed out to calls this long, in case its growth levels off.
_CONFIRM_SECONDS = 0.12
# An exponent that far below the class is worth calls that long, and then a finer ladder.
_EXPONENT_SLACK, _SHARPEN_SECONDS, _HALVED_STEPS = (0.04, 0.1), (0.02, 0.2), 3
_ROOT_SECONDS = 1e-3
# A prediction starts from calls this long, which have met most of their cache effects.
_PREDICTION_SECONDS = 0.25


class Study:
    def __init__(self, sampler: Sampler, requested: Ladder | None, plan: Plan) -> None:
        self.sampler, self._plan = sampler, plan
        self.ladder = TimeLadder(sampler, requested)
        self._tracer = Tracer(sampler, self.ladder)
        self.drift: float | None = None
        self.report_from = math.inf
        timed = plan.meter in ("auto", "time")
        self._exact = None if timed else ExactLadder(plan.meter, sampler, self.ladder, self._tracer)
        self._checked = bool(plan.expect or plan.thorough)
        self._judged: tuple[list[int], Verdict] | None = None
        self._traces = plan.meter in ("auto", "steps", "memory")

    @property
    def samples(self) -> Samples:
        return self.sampler.samples

    @property
    def meter(self) -> str:
        """The meter whose readings are fitted."""
        if self._exact:
            return self._plan.meter
        return "reused" if self.samples.series("reused") else "time"

    def series(self) -> Series:
        """The readings that are reported and fitted."""
        series = self.samples.series(self.meter)
        top = self._exact.top if self._exact else math.inf
        sizes = self.ladder.reported([size for size in series if size <= top])
        start = min([self.report_from, *sizes])
        shown = sizes if self.ladder.requested else [n for n in series if start <= n <= top]
        return {size: series[size] for size in shown}

    @property
    def measurable(self) -> bool:
        return len(self.samples.series(self.meter)) >= MIN_POINTS

    @property
    def thin(self) -> bool:
        """Whether the budget ended before there was enough to go on."""
        timed, obstacle = self.ladder.timed, self.sampler.obstacle
        if self._plan.meter == "auto" and len(self.samples.series("steps")) < MIN_POINTS:
            return self.sampler.ceiling("steps") > timed[0]  # unless it cannot be traced at all
        if obstacle is None or obstacle.reason not in ("budget", "memory"):
            return False
        time = self.samples.series("time")
        grown = time[timed[-1]] >= _GROWN * min(time.values())
        return len(timed) < ENOUGH_SIZES - 1 or not (grown or timed[-1] >= _FLAT_UP_TO)

    def verdict(self) -> Verdict:
        samples, meter = self.samples, self._plan.meter
        taken = [len(each) for sizes in samples.readings.values() for each in sizes.values()]
        if self._judged is None or self._judged[0] != taken:
            found = judge_memory(samples) if meter == "memory" else judge(samples, meter)
            self._judged = taken, found
        return self._judged[1]

    def memory_verdict(self) -> Verdict | None:
        return (
            judge_memory(self.samples) if len(self.samples.series("memory")) >= MIN_POINTS else None
        )

    def explore(self) -> None:
        """Everything that is quick."""
        self.ladder.climb()
        if len(self.ladder.timed) < MIN_POINTS:
            return
        if not self._plan.amortised and state.pays_for_resize(self.sampler):
            self.sampler.primed = True
            self.samples.forget(*self.samples.readings)
            self.ladder.climb()
        if self._exact:
            self._exact.climb()
        if self._traces:
            self._tracer.count_lines()
            self._tracer.weigh_calls()
        if self._plan.meter in ("auto", "steps"):
            self._tracer.screen(_CHECKED_EFFORT if self._checked else 1)
            self._tracer.count_comparisons()
            self._tracer.count_shifts()
            self._tracer.weigh_lines()
        if self._plan.predict or self._plan.deadline:
            while self.ladder.extend(_PREDICTION_SECONDS):
                pass
            while self._traces and self._tracer.extend_meter("memory", _PREDICTION_SECONDS / 2):
                pass

    def next_requested(self) -> bool:
        """Measure one more of the sizes that were asked for."""
        timed_more = self.ladder.next_requested()
        if not timed_more:
            self.ladder.fill_below()
        if self._exact and self.ladder.requested:
            self._exact.catch_up()
        return timed_more

    def repeat(self, size: int, seconds: float) -> None:
        """Time `size` again, if it was timed before and takes at most `seconds`."""
        if size in self.samples.readings.get("time", ()) and self.sampler.affords(
            "time", size, seconds
        ):
            self.sampler.take("time", size)

    def settle(self, effort: float = 1) -> None:
        """Measure more for as long as the verdict asks for something affordable."""
        if not self.measurable:
            return
        self._reuse_if_safe()
        for _ in range(_MAX_STEPS):
            verdicts = [self.verdict()]
            if self._plan.meter == "steps":
                verdicts.append(judge(self.samples, "auto"))
            if memory := self.memory_verdict():
                verdicts.append(memory)
            if not any(self._pursue(verdict, effort) for verdict in verdicts):
                break
        self._reuse_if_safe()

    def sharpen(self) -> None:
        """Choose sizes at which lower terms no longer flatten the exponent of a counted power."""
        if self.ladder.requested or self._plan.meter != "auto" or not self.measurable:
            return
        verdict = self.verdict()
        growth = verdict.growth
        counted = verdict.evidence == "steps" and not verdict.findings[0].key
        if not counted or growth.logs or growth.power in (0, 1, math.inf):
            return
        before = set(self.ladder.timed)
        # A root's calls are so short that larger sizes cost nothing, whichever way it is off.
        while growth.power < 1 and self.ladder.extend(_ROOT_SECONDS):
            pass
        for slack, seconds in zip(_EXPONENT_SLACK, _SHARPEN_SECONDS, strict=True):
            while self._flattened(growth, slack) and self.ladder.extend(seconds):
                pass
        if self._flattened(growth, _EXPONENT_SLACK[0]):
            self.ladder.halve_steps(_HALVED_STEPS)
        for size in sorted(self.series().keys() - before, reverse=True):
            self.repeat(size, _SHARPEN_SECONDS[0])

    def _flattened(self, growth: Growth, slack: float) -> bool:
        return local_exponent(self.series(), back=ENOUGH_SIZES) < growth.power - slack

    def confirm(self) -> None:
        """Measure again, and further, before a failure is reported."""
        while self.ladder.extend(_CONFIRM_SECONDS):
            pass
        meters = {"steps" if self._traces else self._plan.meter, "time"}
        if self._plan.expect_memory or self._plan.meter == "memory":
            meters.add("memory")
        for meter in meters:
            sizes = self.samples.series(meter)
            for size in [n for n in sizes if self.sampler.affords(meter, n, _CONFIRM_SECONDS)][-2:]:
                self.sampler.take(meter, size)

    def look_for_drift(self) -> None:
        self.drift = state.drift(self.sampler, self._plan.meter)

    def _reuse_if_safe(self) -> None:
        if not self._exact:
            state.reuse_if_safe(self.sampler)

    def _pursue(self, verdict: Verdict, effort: float) -> bool:
        if verdict.test_at > self.ladder.timed[-1]:
            seconds = _MUST_TEST_SECONDS if verdict.must_test else _TEST_SECONDS * effort
            within_reach = self.sampler.forecast("time", verdict.test_at) <= seconds
            if within_reach and self.ladder.extend(2 * seconds):
                return True
        otherwise = _CHECKED_EFFORT if self._checked else 1
        return any(
            self._more(meter, effort * (_LIKELY_EFFORT if need is Climb.PROBABLY else otherwise))
            for meter, need in verdict.wants.items()
        )

    def _more(self, meter: str, effort: float) -> bool:
        """Go to a larger size, or where there is none to be had, read the last ones again."""
        seconds = _MORE_SECONDS.get(meter, _MORE_SECONDS_OTHERWISE) * effort
        if meter == "repeats":
            timing = "reused" if self.samples.series("reused") else "time"
            return self._again(timing, seconds, _ENOUGH_READINGS, last=0)
        if meter.endswith(" again"):
            return self._again(meter.removesuffix(" again"), seconds)
        if meter == "counts":
            tracer = self._tracer
            return tracer.fill_in(cheap=True) or tracer.extend(seconds) or tracer.fill_in()
        if meter == "glimpses" and "glimpses" not in self.sampler.facts:
            return self._more("steps", effort)
        if meter.endswith("glimpses"):
            further = self._tracer.glimpse(meter, seconds)
            return further or (effort > 1 and self._again(meter, seconds))
        if meter == "steps":
            return self._tracer.extend(seconds) or (effort > 1 and self._again(meter, seconds))
        if meter != "time":
            return self._tracer.extend_meter(meter, seconds)
        # The last readings decide, and nothing larger vouches for them, so they come first.
        return (
            self._again(meter, seconds, readings=2)
            or self.ladder.extend(seconds)
            or (effort > 1 and self._again(meter, seconds, _MOST_READINGS))
        )

    def _again(self, meter: str, seconds: float, readings: int = 2, last: int = 2) -> bool:
        """Read the `last` sizes (0 for all) once more, where they have fewer than `readings`."""
        taken = self.samples.readings.get(meter, {})
        few = [size for size in sorted(taken)[-last:] if len(taken[size]) < readings]
        few = [size for size in few if self.sampler.affords(meter, size, seconds)]
        return bool(few) and all(self.sampler.take(meter, size) for size in few)
