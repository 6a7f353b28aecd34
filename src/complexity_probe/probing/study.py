"""One function along one ladder of sizes: what to measure first, and what to measure more."""

from __future__ import annotations

import math

from ..analysis.memory import judge_memory
from ..analysis.verdict import Verdict, judge
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from ..workload.sizes import Ladder
from . import state
from .exact import ExactLadder
from .plan import Plan
from .pursuit import Pursuit
from .sampler import Sampler
from .side_meters import SideMeters
from .timing import ENOUGH_SIZES, TimeLadder
from .tracing import Tracer

# Open questions close within a few doublings, or not at all.
_MAX_STEPS = 16
# A ladder that was cut short has shown a class if its cost has grown this much, or got this far.
_GROWN, _FLAT_UP_TO = 4, 256
# A failure is confirmed out to calls this long, in case its growth levels off.
_CONFIRM_SECONDS = 0.12
# A prediction starts from calls this long, which have met most of their cache effects.
_PREDICTION_SECONDS = 0.25
# With less left than this, starting again on many inputs of each size would not get far.
_AVERAGING_SECONDS = 0.5


class Study:
    def __init__(self, sampler: Sampler, requested: Ladder | None, plan: Plan) -> None:
        self.sampler, self.plan = sampler, plan
        self.ladder = TimeLadder(sampler, requested)
        self._tracer = Tracer(sampler, self.ladder)
        self._meters = SideMeters(sampler, self.ladder)
        self._pursuit = Pursuit(sampler, self.ladder, checked=bool(plan.expect or plan.thorough))
        self.drift: float | None = None
        self.report_from = math.inf
        timed = plan.meter in ("auto", "time")
        self._exact = None if timed else ExactLadder(plan.meter, sampler, self.ladder, self._meters)
        self._judged: tuple[int, Verdict] | None = None
        self._traces = plan.meter in ("auto", "steps", "memory")

    @property
    def samples(self) -> Samples:
        return self.sampler.samples

    @property
    def meter(self) -> str:
        """The meter whose readings are fitted."""
        if self._exact:
            return self.plan.meter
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
        if self.plan.meter == "auto" and len(self.samples.series("steps")) < MIN_POINTS:
            return self.sampler.ceiling("steps") > timed[0]  # unless it cannot be traced at all
        if obstacle is None or obstacle.reason not in ("budget", "memory"):
            return False
        time = self.samples.series("time")
        grown = time[timed[-1]] >= _GROWN * min(time.values())
        return len(timed) < ENOUGH_SIZES - 1 or not (grown or timed[-1] >= _FLAT_UP_TO)

    def verdict(self) -> Verdict:
        samples, meter = self.samples, self.plan.meter
        if self._judged is None or self._judged[0] != samples.version:
            found = judge_memory(samples) if meter == "memory" else judge(samples, meter)
            self._judged = samples.version, found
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
        if not self.plan.amortised and state.pays_for_resize(self.sampler):
            self.sampler.primed = True
            self.samples.forget(*self.samples.readings)
            self.ladder.climb()
        self._count()
        if self._traces:
            if self.sampler.budget.left() > _AVERAGING_SECONDS and state.hangs_on_luck(
                self.sampler
            ):
                self._start_again_with_means()
            if len(self.ladder.timed) < MIN_POINTS:
                return
            self._meters.weigh_calls()
        if self.plan.meter in ("auto", "steps"):
            self._meters.count_comparisons()
            self._meters.count_shifts()
            self._meters.weigh_lines()
            # What is already steep shows any scan in it at the sizes that were traced.
            steep = judge(self.samples, "auto").growth.power > 1
            if not (steep or self._meters.screen(self._pursuit.care)):
                self._tracer.climb()
        if self.plan.predict or self.plan.deadline:
            while self.ladder.extend(_PREDICTION_SECONDS):
                pass
            while self._traces and self._meters.extend("memory", _PREDICTION_SECONDS / 2):
                pass

    def _count(self) -> None:
        if self._exact:
            self._exact.climb()
        if self._traces:
            self._tracer.count_lines()

    def _start_again_with_means(self) -> None:
        samples = self.samples
        slow = not self.sampler.affords("time", self.ladder.timed[-1], _CONFIRM_SECONDS)
        kept = ("time", "building") if slow else ()
        samples.forget(*samples.readings.keys() - kept)
        samples.by_line.clear()
        self.sampler.averaged = True
        if not slow:
            self.ladder.climb()
        if len(self.ladder.timed) >= MIN_POINTS:
            self._count()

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
            if self.plan.meter == "steps":
                verdicts.append(judge(self.samples, "auto"))
            if memory := self.memory_verdict():
                verdicts.append(memory)
            before = self.samples.version
            pursued = any(self._pursuit.pursue(verdict, effort) for verdict in verdicts)
            # A meter that proved too dear may still have timed a new size on its way.
            if not pursued and self.samples.version == before:
                break
        self._reuse_if_safe()

    def confirm(self) -> None:
        """Measure again, and further, before a failure is reported."""
        while self.ladder.extend(_CONFIRM_SECONDS):
            pass
        meters = {"steps" if self._traces else self.plan.meter, "time"}
        if self.plan.expect_memory or self.plan.meter == "memory":
            meters.add("memory")
        for meter in meters:
            sizes = self.samples.series(meter)
            for size in [n for n in sizes if self.sampler.affords(meter, n, _CONFIRM_SECONDS)][-2:]:
                self.sampler.take(meter, size)

    def look_for_drift(self) -> None:
        self.drift = state.drift(self.sampler, self.plan.meter)

    def _reuse_if_safe(self) -> None:
        if not self._exact:
            state.reuse_if_safe(self.sampler)
