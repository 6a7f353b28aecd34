"""Takes readings along one ladder, within the budget, and keeps what they showed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..measure.protocol import CallFailed, Reading, Request, Runner, Subject
from ..samples import Samples
from ..units import format_size
from .draws import draws_for, mean_of
from .ladder import FINE_UNTIL, forecast
from .plan import Budget, Plan
from .reading_cost import seconds_for

# A call is started only when it should end with this much to spare.
_SAFETY = 1.15
# A call that has run this many times its forecast, and this long, is hung and not just slow.
_HUNG_FACTOR, _HUNG_SECONDS = 10, 0.25
# No program fills memory faster, so a shorter call needs no look at its memory first.
_FILL_BYTES_PER_SECOND = 10e9
# tracemalloc leaves out the allocator's own overhead.
_MEMORY_OVERHEAD = 1.2
# The whole footprint is traced at sizes this quick, since tracing slows building tenfold.
_FOOTPRINT_SECONDS = 5e-3
# A reading this far above its forecast is taken again, if that is this quick.
_SPIKE, _SPIKE_SECONDS = 1.7, 0.05
# A call that is quicker than this, on an input that takes longer to build, is mostly cold start.
_COLD_SECONDS = 200e-6


@dataclass(frozen=True)
class Obstacle:
    """What kept a size from being measured."""

    reason: str  # a CallFailed reason other than timeout, or budget, hang or interrupted
    size: int
    detail: str = ""
    foreseen: bool = False
    cause: BaseException | None = None


class Sampler:
    def __init__(
        self,
        runner: Runner,
        subject: Subject,
        sizes_at: Callable[[int], dict[str, int]],
        plan: Plan,
        budget: Budget,
    ) -> None:
        self._runner, self._subject, self._plan = runner, subject, plan
        self.sizes_at, self.budget = sizes_at, budget
        self.samples = Samples()
        self.facts: dict[str, str] = {}
        self.primed = False
        self.averaged = False  # over several random inputs of each size
        self.obstacle: Obstacle | None = None  # the lowest that timing met
        self.least = 0  # below this, sizes were not asked for and may be invalid
        self.pending = 0  # the size being measured
        self._ceilings: dict[str, int] = {}

    def ceiling(self, meter: str) -> float:
        """The least size that is known not to work."""
        return min(self._ceilings.get(meter, math.inf), self._ceilings.get("time", math.inf))

    def forecast(self, meter: str, size: int) -> float:
        """The seconds that a reading would take, with the building of its input."""
        return seconds_for(self.samples, meter, size) * self._draws_for(meter, size)

    def _draws_for(self, meter: str, size: int) -> int:
        return draws_for(meter, seconds_for(self.samples, meter, size)) if self.averaged else 1

    def affords(self, meter: str, size: int, seconds: float = math.inf) -> bool:
        needed = self.forecast(meter, size)
        return size < self.ceiling(meter) and needed <= min(seconds, self.budget.left() / _SAFETY)

    def time(self, size: int, share: float = 1) -> bool:
        """Time a new size, which may take `share` of what is left. Notes what prevents it."""
        if size >= self.ceiling("time"):
            return False
        if not self._fits_memory(size):
            return self._blocked(Obstacle("memory", size, foreseen=True))
        if not self.affords("time", size):
            return self._blocked(Obstacle("budget", size, foreseen=True))
        expected = forecast(self.samples.series("time"), size)
        reading = self.take("time", size, share)
        if reading and _SPIKE * expected < reading.value and reading.spent < _SPIKE_SECONDS:
            self.take("time", size)
        return reading is not None

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """For a size between two that worked: a function may refuse it, and that ends nothing."""
        before = self.obstacle, dict(self._ceilings)
        yield
        if (
            self.obstacle is None
            or self.obstacle.foreseen
            or self.obstacle.reason in ("error", "input")
        ):
            self.obstacle, self._ceilings = before

    def retry(self, size: int) -> None:
        """Let a size that timed out be tried again, if the forecast now says that it fits."""
        if self._ceilings.get("time") == size and self.forecast("time", size) < self.budget.left():
            del self._ceilings["time"]

    def give_up(self, size: int) -> None:
        """Note that a size which could be timed is too slow for the meter that was asked for."""
        self._ceilings["time"] = min(size + 1, self._ceilings.get("time", size + 1))
        self._blocked(Obstacle("budget", size, foreseen=True))

    def take(self, meter: str, size: int, share: float = 1) -> Reading | None:
        reading = self.peek(meter, size, share)
        if reading is None or (meter == "reused" and "reused" not in reading.facts):
            return None
        samples = self.samples
        samples.add(meter, size, reading.value)
        if meter == "time":
            samples.add("building", size, reading.building)
            if self.obstacle and self.obstacle.size <= size:
                self.obstacle = None
        for name, value in reading.extras.items():
            samples.add(name, size, value)
        for kind, values in reading.by_line.items():
            samples.add_lines(kind, size, values)
        if reading.callers and size == max(samples.readings[meter]):
            samples.callers = reading.callers
        return reading

    def take_if_affordable(self, meter: str, size: int) -> bool:
        return self.affords(meter, size) and self.take(meter, size) is not None

    def peek(self, meter: str, size: int, share: float = 1, primed: bool = False) -> Reading | None:
        """A reading that is not kept."""
        readings = []
        for draw in range(self._draws_for(meter, size)):
            if not (reading := self.peek_at_draw(draw, meter, size, share, primed)):
                return None
            readings.append(reading)
        return mean_of(readings) if len(readings) > 1 else readings[0]

    def peek_at_draw(
        self, draw: int, meter: str, size: int, share: float = 1, primed: bool = False
    ) -> Reading | None:
        if self.budget.left_in_all() <= 0:
            return None
        expected = self.forecast(meter, size)
        overdue = max(_HUNG_FACTOR * expected, _HUNG_SECONDS)
        # Even the last call gets long enough to show a hang, or a hang would pass as no time left.
        most = max(self.budget.left_in_all(), _HUNG_SECONDS)
        limit = min(most, max(self.budget.left() * share, overdue))
        request = self._request(draw, meter, size, limit, primed or self.primed)
        self.pending = size
        if self._plan.on_progress:
            self._plan.on_progress(f"{meter} at {format_size(request.size)}")
        try:
            reading = self._runner.measure(request)
        except CallFailed as caught:
            failure = caught
        else:
            self.samples.sites.update(reading.sites)
            self.facts.update(reading.facts)
            return reading
        # Out of the handler, so that the function's own exception keeps its own context.
        self._failed(meter, size, failure, hung=limit >= overdue)
        return None

    def _request(self, draw: int, meter: str, size: int, limit: float, primed: bool) -> Request:
        time, building, lines, calls = map(
            self.samples.series, ("time", "building", "steps", "calls")
        )
        usual, traced = forecast(time, size), max(lines, default=0)
        cold = meter == "time" and usual < _COLD_SECONDS < forecast(building, size)
        return Request(
            self._subject,
            "time" if meter == "reused" else meter,
            self.sizes_at(size),
            limit,
            draw=draw,
            reuse=meter == "reused",
            primed=primed,
            rehearsal=self.sizes_at(min(time)) if cold else None,
            usual=usual,
            events=(lines[traced] + calls[traced]) / traced if traced else 0,
        )

    def _failed(self, meter: str, size: int, failure: CallFailed, hung: bool) -> None:
        timed, reason = self.samples.readings.get("time", {}), failure.reason
        own_fault = meter == self._plan.meter and reason not in ("timeout", "recursion", "memory")
        if meter != "time" and not own_fault:
            # A tracer is slow, deep and large by itself, and that is no fault of the function.
            self._ceilings[meter] = min(size, self._ceilings.get(meter, size))
            return
        if self._plan.reraise and size >= self.least and isinstance(failure.cause, AssertionError):
            failure.cause.add_note(f"at {format_size(self.sizes_at(size))}")
            raise failure.cause
        if reason == "timeout":
            reason = "hang" if hung and timed else "budget"
            if size in timed and reason == "budget":
                return
        obstacle = Obstacle(reason, size, failure.detail, cause=failure.cause)
        # Many functions have a least size, or want a power of two.
        early = size < FINE_UNTIL or all(size < each for each in timed)
        if not (early and reason in ("error", "input") and size not in timed):
            self._ceilings["time"] = size
        if self.obstacle is None or self.obstacle.foreseen or size == self._ceilings.get("time"):
            self.obstacle = obstacle

    def _blocked(self, obstacle: Obstacle) -> bool:
        if self.obstacle is None or (self.obstacle.foreseen and obstacle.size < self.obstacle.size):
            self.obstacle = obstacle
        return False

    def _fits_memory(self, size: int) -> bool:
        limit = self._plan.max_memory
        if self.forecast("time", size) * _FILL_BYTES_PER_SECOND < limit:
            return True
        timed = self.samples.series("time")
        if not self.samples.series("footprint"):
            cheap = [each for each in timed if self.forecast("time", each) < _FOOTPRINT_SECONDS]
            for each in cheap[-2:]:
                self.take("footprint", each)
        footprint = self.samples.series("footprint")
        if len(footprint) < 2:
            return True
        # Whole powers only: a resize between two sizes must not be extrapolated.
        last = max(footprint)
        power = max(
            1, round(math.log(footprint[last] / min(footprint.values()), last / min(footprint)))
        )
        return bool(footprint[last] * (size / last) ** power * _MEMORY_OVERHEAD <= limit)
