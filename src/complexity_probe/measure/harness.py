"""Takes one reading of one function. The worker and the decorator both measure through this.

The methods are coroutines so that one code path serves plain and async functions. For a plain
function nothing in them ever waits, and no event loop runs.
"""

from __future__ import annotations

import gc
import time
from dataclasses import replace
from typing import Any, Callable

from ..errors import ProbeError
from ..workload.binding import bind
from ..workload.inputs import scratch
from ..workload.spec import Workload
from .caller import Caller, NeedsLoop, failure_of
from .comparisons import ComparisonMeter, may_compare
from .glimpses import GlimpseMeter, can_glimpse
from .instructions import InstructionMeter
from .lazy import run_without_loop
from .lines import LineMeter
from .memory import MemoryMeter
from .meter import Counter, Difference, Meter
from .protocol import CallFailed, Reading, Request
from .shifts import ShiftMeter, may_shift
from .sites import Sites
from .stage import Stage, fingerprint, lengths_of
from .timer import Timer

# Bound now, so that a test which mocks the clock does not mock ours.
_now = time.perf_counter

# A batch lasts this long: some hundred ticks of the coarsest common clock. Longer batches of equal
# inputs would teach the processor their branches.
_BATCH_SECONDS = 25e-6
_MAX_BATCH = 200
# The inputs of one batch may take this long to build.
_BATCH_BUILD_SECONDS = 0.3e-3


class Harness:
    def __init__(
        self, workload: Workload, shape: str | None = None, clock: Callable[[], float] | None = None
    ) -> None:
        self._timer: Callable[[], Meter] = (lambda: Difference(clock)) if clock else Timer
        self.binding = bind(replace(workload, shape=shape))
        self._caller = Caller(self.binding, self._timer)
        self._once, self._caches = self._caller.once, self._caller.caches
        self._sites = Sites()
        self._loop: Any = None
        self._warm = False

    def measure(self, request: Request) -> Reading:
        """Take a reading where no event loop is running."""
        if self._loop is None:
            try:
                return run_without_loop(self._guarded(request))
            except NeedsLoop:
                import asyncio

                self._loop = asyncio.new_event_loop()
        return self._loop.run_until_complete(self.measure_async(request))  # type: ignore[no-any-return]

    async def measure_async(self, request: Request) -> Reading:
        self._caller.on_loop = True
        return await self._guarded(request)

    def close(self) -> None:
        if self._loop is not None:
            self._loop.close()

    async def _guarded(self, request: Request) -> Reading:
        began, collecting = _now(), gc.isenabled()
        # The cyclic collector adds steps to the timings of code that allocates.
        gc.disable()
        try:
            reading = await self._reading(request)
        except (CallFailed, ProbeError, NeedsLoop):
            raise
        except (Exception, SystemExit) as error:
            raise failure_of(error, "error") from None
        finally:
            gc.collect(0)
            if collecting:
                gc.enable()
        reading.facts.update(self._caller.facts)
        reading.spent = _now() - began
        return reading

    async def _reading(self, request: Request) -> Reading:
        if request.meter == "effect":
            return await self._effect_on_input(request)
        if request.meter == "footprint":
            whole = MemoryMeter()
            whole.start()
            try:
                await self._once(request, self._timer())
            finally:
                whole.stop()
            return whole.read()
        if request.reuse and self._caller.batchable:
            return await self._once(replace(request, primed=True), self._timer(), _MAX_BATCH)
        while True:
            habits = self._warm, self._caller.habits
            reading = await self._once(request, self._meter(request))
            # The first call also pays for imports and for filling the interpreter's caches.
            if not self._warm:
                self._warm = True
                self._caches.search()  # The call may have imported more.
            found_memo = await self._look_for_memo(request)
            if not found_memo and habits == (self._warm, self._caller.habits):
                break
        if request.meter == "steps":
            reading.facts.update(self._further_meters(reading))
        batch = _batch_size(reading) if request.meter == "time" and self._caller.batchable else 1
        if batch > 1:
            reading.value = (await self._once(request, self._timer(), batch)).value
        return reading

    def _further_meters(self, traced: Reading) -> dict[str, str]:
        """The meters that could add something to a trace."""
        useful = {
            "comparisons": may_compare(self._sites),
            "shifts": may_shift(traced, self._sites),
            "glimpses": "seconds" in traced.by_line and can_glimpse(self._sites),
        }
        return {meter: "" for meter in useful if useful[meter]}

    def _meter(self, request: Request) -> Meter:
        meters: dict[str, Callable[[], Meter]] = {
            "time": self._timer,
            "steps": lambda: LineMeter(self._sites),
            "bytes": lambda: LineMeter(self._sites, in_bytes=True),
            "glimpses": lambda: GlimpseMeter(self._sites, request),
            "byte glimpses": lambda: GlimpseMeter(self._sites, request, in_bytes=True),
            "comparisons": lambda: ComparisonMeter(self._sites),
            "shifts": lambda: ShiftMeter(self._sites),
            "memory": MemoryMeter,
            "instructions": lambda: InstructionMeter(scratch.folder),
            "counter": lambda: Counter(self.binding.counter or float),
        }
        return meters[request.meter]()

    async def _look_for_memo(self, request: Request) -> bool:
        """A container that grew is a memo if it saves the next equal call some work."""
        grown = self._caches.take_grown()
        if not grown:
            return False
        filled = await self._once(request, LineMeter(Sites()))
        lengths = [len(table) for table, _ in grown]
        await self._once(request, self._timer())
        # A log or a queue grows with every call. A memo has nothing to add.
        steady = [pair for pair, length in zip(grown, lengths) if len(pair[0]) == length]
        if not steady:
            return False
        self._caches.restore(steady)
        if (await self._once(request, LineMeter(Sites()))).value <= filled.value:
            return False
        self._caches.keep_cold(steady)
        return True

    async def _effect_on_input(self, request: Request) -> Reading:
        """What one call does to its input: nothing that shows, or adding one item."""
        stage = Stage(self.binding, request.size)
        reading = Reading()
        try:
            (values,) = await self._caller.build(stage, request, 1)
            before, lengths = fingerprint(values), lengths_of(values)
            self._caches.clear()
            call = stage.call(self.binding.function, values)
            await self._caller.call([call], self._timer(), request)
            if before is not None and before == fingerprint(values):
                reading.facts["unchanged"] = ""
                self._caller.keeps_input = True
            if any(new == old + 1 for old, new in zip(lengths, lengths_of(values))):
                reading.facts["adds-one"] = ""
        finally:
            await stage.close()
        return reading


def _batch_size(single: Reading) -> int:
    affordable = _BATCH_BUILD_SECONDS / max(single.building, 1e-9)
    return int(min(_BATCH_SECONDS / max(single.value, 1e-9), affordable, _MAX_BATCH))
