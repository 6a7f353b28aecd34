"""One function along one ladder of sizes: what to measure first, and what to measure more."""

from __future__ import annotations

from ..analysis.degree import Climb
from ..analysis.memory import judge_memory
from ..analysis.verdict import COLD_START_SECONDS, Verdict, fresh_degree, judge
from ..growth import CONSTANT
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from ..workload.sizes import Ladder
from .ladder import FINE_UNTIL, next_size
from .plan import Plan
from .sampler import Sampler
from .timing import ENOUGH_SIZES, TimeLadder
from .tracing import Tracer

# What one more reading may cost while the verdict is open, at the first level of effort.
_MORE_SECONDS = {"steps": 0.15, "time": 0.04, "memory": 0.06}
_MORE_SECONDS_OTHERWISE = 0.1
# A higher class that is likely, and not just possible, is worth this many times as much.
_LIKELY_EFFORT = 8
# What a test of a finding by untraced timing may cost: in passing, and when all depends on it.
_TEST_SECONDS, _MUST_TEST_SECONDS = 0.015, 1.5
# Open questions close within a few doublings, or not at all.
_MAX_STEPS = 16
# A failure is confirmed out to calls this long, in case its growth levels off.
_CONFIRM_SECONDS = 0.12
# A prediction starts from calls this long, which have met most of their cache effects.
_PREDICTION_SECONDS = 0.25
# An exact meter climbs to this size or this long a call; the line counter, to this many lines.
_EXACT_SIZE, _EXACT_SECONDS, _EXACT_STEPS = 8192, 0.1, 50_000
# Below this size an input is in cache when it is built, so nothing is gained by reusing it.
_REUSE_FROM_SIZE = 4096
# A first operation that is this many times dearer than the next, and this long, paid for a resize.
_RESIZE_FACTOR, _RESIZE_SECONDS = 8, 5e-6
# More than noise does to the least of several timings, and more than a cold start takes.
_DRIFT_FACTOR, _DRIFT_SECONDS, _DRIFT_READINGS = 3, 20e-6, 3
_DRIFT_FACTOR_OF_COUNTS = 1.5


class Study:
    def __init__(self, sampler: Sampler, requested: Ladder | None, plan: Plan) -> None:
        self.sampler, self._plan = sampler, plan
        self.ladder = TimeLadder(sampler, requested)
        self._tracer = Tracer(sampler, self.ladder)
        self.drift: float | None = None
        self._exact_top = float("inf")
        self._exact = plan.meter not in ("auto", "time")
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
        series, requested = self.samples.series(self.meter), self.ladder.requested
        asked = [size for size in series if requested and size in requested.sizes]
        whole = requested is not None and len(asked) == len(requested.sizes)
        sizes = asked if whole or len(asked) >= ENOUGH_SIZES - 1 else list(series)[-ENOUGH_SIZES:]
        if self._exact and not requested:
            sizes = [size for size in series if size <= self._exact_top][-ENOUGH_SIZES:]
        return {size: series[size] for size in sizes}

    @property
    def measurable(self) -> bool:
        return len(self.samples.series(self.meter)) >= MIN_POINTS

    def verdict(self) -> Verdict:
        if self._plan.meter == "memory":
            return judge_memory(self.samples)
        return judge(self.samples, self._plan.meter)

    def memory_verdict(self) -> Verdict | None:
        return (
            judge_memory(self.samples) if len(self.samples.series("memory")) >= MIN_POINTS else None
        )

    def explore(self) -> None:
        """Everything that is quick."""
        self.ladder.climb()
        if len(self.ladder.timed) < MIN_POINTS:
            return
        self._look_for_resize()
        if self._exact:
            self._climb_exact()
        if self._traces:
            self._tracer.count_lines()
            self._tracer.weigh_calls()
        if self._plan.meter in ("auto", "steps"):
            self._tracer.count_comparisons()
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
            self._read_exact(self.ladder.reported())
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
        """Measure the first size again. State that piles up between calls makes it dearer."""
        meters: dict[str, tuple[float, float]] = {"time": (_DRIFT_FACTOR, _DRIFT_SECONDS)}
        if self._plan.meter == "counter":
            meters = {"counter": (_DRIFT_FACTOR_OF_COUNTS, 0)}
        for meter, (factor, slack) in meters.items():
            for size, values in list(self.samples.readings.get(meter, {}).items())[:1]:
                again = []
                for _ in range(_DRIFT_READINGS):
                    reading = self.sampler.affords(meter, size) and self.sampler.peek(meter, size)
                    if not reading or reading.value <= values[0] * factor + slack:
                        return
                    again.append(reading.value)
                self.drift = min(again) / values[0] if values[0] else float("inf")

    def _pursue(self, verdict: Verdict, effort: float) -> bool:
        if verdict.test_at > self.ladder.timed[-1]:
            seconds = _MUST_TEST_SECONDS if verdict.must_test else _TEST_SECONDS * effort
            within_reach = self.sampler.forecast("time", verdict.test_at) <= seconds
            if within_reach and self.ladder.extend(2 * seconds):
                return True
        return any(
            self._more(meter, effort * (_LIKELY_EFFORT if need is Climb.PROBABLY else 1))
            for meter, need in verdict.wants.items()
        )

    def _more(self, meter: str, effort: float) -> bool:
        seconds = _MORE_SECONDS.get(meter, _MORE_SECONDS_OTHERWISE) * effort
        if meter == "steps":
            return self._tracer.extend(seconds) or self._tracer.fill_in()
        if meter != "time":
            return self._tracer.extend_meter(meter, seconds)
        # The last readings decide, and nothing larger vouches for them, so they come first.
        readings = self.samples.readings["time"]
        once = [size for size in self.ladder.timed[-2:] if len(readings[size]) < 2]
        if once and self.sampler.affords("time", once[-1], seconds):
            return all(self.sampler.take("time", size) for size in once)
        return self.ladder.extend(seconds)

    def _climb_exact(self) -> None:
        meter, sampler = self._plan.meter, self.sampler
        if self.ladder.requested:
            self._read_exact(self.ladder.reported())
        elif meter == "steps":
            # By the counts alone, so that one seed always gives the same sizes.
            size = next_size({}, self.ladder.timed[0] - 1)
            while sampler.affords(meter, size) and size <= _EXACT_SIZE:
                reading = self.ladder.reach(size) and sampler.take(meter, size)
                steps = self.samples.series(meter)
                enough = max(_EXACT_STEPS, ENOUGH_SIZES * min(steps.values(), default=0))
                if reading and reading.value >= enough and len(steps) >= ENOUGH_SIZES:
                    break
                size = next_size(steps, size)
            self._exact_top = size
        else:
            self._read_exact([size for size in self.ladder.timed if size <= _EXACT_SIZE])
            while max(self.samples.series(meter), default=_EXACT_SIZE) < _EXACT_SIZE:
                if not self._tracer.extend_meter(meter, _EXACT_SECONDS):
                    break

    def _read_exact(self, sizes: list[int]) -> None:
        meter = self._plan.meter
        for size in sizes:
            read = size in self.samples.series(meter)
            if not (read or (self.sampler.affords(meter, size) and self.sampler.take(meter, size))):
                self.sampler.give_up(size)
                return

    def _effect_on_input(self) -> None:
        small = [size for size in self.ladder.timed if size <= FINE_UNTIL] or self.ladder.timed[:1]
        if self.sampler.affords("time", small[-1], _MORE_SECONDS["time"]):
            self.sampler.peek("effect", small[-1])

    def _look_for_resize(self) -> None:
        """An operation that adds one item may meet a full buffer in every fresh structure."""
        if self._plan.amortised:
            return
        self._effect_on_input()
        time = self.samples.series("time")
        dearest = max(time, key=time.__getitem__)
        if "adds-one" not in self.sampler.facts or time[dearest] < _RESIZE_SECONDS:
            return
        second = self.sampler.peek("time", dearest, primed=True)
        if second and second.value * _RESIZE_FACTOR < time[dearest]:
            self.sampler.primed = True
            self.samples.readings.clear()
            self.ladder.climb()

    def _reuse_if_safe(self) -> None:
        """Time a call that is too quick to have read its input many times over on one input.

        Its cost on a fresh input is mostly the cold start. That it is quick when fresh shows that
        it has nothing to cache, which comparing the input with a copy could not.
        """
        time = self.samples.series("time")
        top = max(time)
        quick = top >= _REUSE_FROM_SIZE and time[top] < COLD_START_SECONDS
        safe = "unchanged" in self.sampler.facts and not self._exact
        if not (quick and safe and fresh_degree(self.samples).growth == CONSTANT):
            self.samples.readings.pop("reused", None)
            return
        missing = [size for size in time if size not in self.samples.series("reused")]
        for size in [*missing, *reversed(missing)]:
            if not (self.sampler.affords("time", size) and self.sampler.take("reused", size)):
                self.samples.readings.pop("reused", None)
                return
