"""Takes one reading of one function. The worker and the decorator both measure through this.

The methods are coroutines so that one code path serves plain and async functions. For a plain
function nothing in them ever waits, and no event loop runs.
"""

from __future__ import annotations

import gc
import math
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Callable

from ..errors import ProbeError
from ..workload.binding import bind
from ..workload.inputs import scratch
from ..workload.spec import Workload
from ..workload.tracebacks import users_traceback
from .block import measured
from .calls import Stage, fingerprint, lengths_of, seed_inputs, text_length
from .cold import Caches
from .comparisons import ComparisonMeter, may_compare
from .glimpses import GlimpseMeter, can_glimpse
from .instructions import InstructionMeter
from .lazy import finish, is_lazy, needs_event_loop, run_without_loop
from .lines import LineMeter
from .memory import MemoryMeter
from .meter import Counter, Difference, Meter
from .protocol import CallFailed, Reading, Request
from .shifts import ShiftMeter, may_shift
from .sites import Sites
from .timer import Timer

# Bound now, so that a test which mocks the clock does not mock ours.
_now, _monotonic = time.perf_counter, time.monotonic

# A batch lasts this long: some hundred ticks of the coarsest common clock. Longer batches of equal
# inputs would teach the processor their branches.
_BATCH_SECONDS = 25e-6
_MAX_BATCH = 200
# The inputs of one batch may take this long to build.
_BATCH_BUILD_SECONDS = 0.3e-3
# Up to this size, even n! and n^7 items are fewer than _ENDLESS_ITEMS.
_TINY_SIZE = 8
_ENDLESS_ITEMS = 3e6


class _NeedsLoop(Exception):
    """The function turned out to be asynchronous."""


class Harness:
    def __init__(
        self, workload: Workload, shape: str | None = None, clock: Callable[[], float] | None = None
    ) -> None:
        self._timer: Callable[[], Meter] = (lambda: Difference(clock)) if clock else Timer
        self.binding = bind(replace(workload, shape=shape))
        self._workload = self.binding.workload
        self._caches = Caches(self.binding.function)
        self._sites = Sites()
        providers = self.binding.providers.values()
        self._staged = any(provider.staged for provider in providers)
        self._async_input = any(provider.asynchronous for provider in providers)
        self._loop: Any = None
        self._on_loop = False
        # Habits that a call reveals. A reading taken before one was known is taken again.
        self._warm = self._lazy = self._has_block = self._keeps_input = False
        self._facts: dict[str, str] = {}

    def measure(self, request: Request) -> Reading:
        """Take a reading where no event loop is running."""
        if self._loop is None:
            try:
                return run_without_loop(self._guarded(request))
            except _NeedsLoop:
                import asyncio

                self._loop = asyncio.new_event_loop()
        return self._loop.run_until_complete(self.measure_async(request))  # type: ignore[no-any-return]

    async def measure_async(self, request: Request) -> Reading:
        self._on_loop = True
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
        except (CallFailed, ProbeError, _NeedsLoop):
            raise
        except (Exception, SystemExit) as error:
            raise _failure(error, "error") from None
        finally:
            gc.collect(0)
            if collecting:
                gc.enable()
        reading.facts.update(self._facts)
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
        if request.reuse and self._batchable:
            return await self._once(replace(request, primed=True), self._timer(), _MAX_BATCH)
        while True:
            habits = self._warm, self._lazy, self._has_block
            reading = await self._once(request, self._meter(request))
            # The first call also pays for imports and for filling the interpreter's caches.
            if not self._warm:
                self._warm = True
                self._caches.search()  # The call may have imported more.
            found_memo = await self._look_for_memo(request)
            if not found_memo and habits == (self._warm, self._lazy, self._has_block):
                break
        if request.meter == "steps":
            reading.facts.update(self._further_meters(reading))
        if request.meter == "time" and self._batchable and (batch := _batch_size(reading)) > 1:
            reading.value = (await self._once(request, self._timer(), batch)).value
        return reading

    def _further_meters(self, traced: Reading) -> dict[str, str]:
        """The meters that could add something to a trace."""
        useful = {
            "comparisons": may_compare(self._sites),
            "shifts": may_shift(traced),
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

    @property
    def _batchable(self) -> bool:
        """Inputs that are alive together could share a database, and calls in a row a cache."""
        return not (self._staged or self._caches.any or self._has_block)

    async def _once(self, request: Request, meter: Meter, batch: int = 1) -> Reading:
        """Set up, call and tear down. Only the call is metered, and results are freed after."""
        stage = Stage(self.binding, request.size)
        function = meter.adapt(self.binding.function)
        prepare = stage.operations if self._workload.amortised else stage.call
        reuse = request.reuse and batch > 1
        # A block that was never traced looks new when it is resized, even to a smaller one.
        trace_input = isinstance(meter, MemoryMeter) and not (
            self._keeps_input or tracemalloc.is_tracing()
        )
        if trace_input:
            tracemalloc.start()
        try:
            spare = await self._spare_input(request)
            builder = Timer()
            builder.start()
            inputs = await self._build(stage, request, 1 if reuse else batch)
            builder.stop()
            length = text_length(list(inputs[0].values())) if request.meter == "steps" else 0
            calls = [prepare(function, values) for values in inputs]
            # Inputs of equal length may be one and the same, which a call would use up.
            if spare and lengths_of(spare) != lengths_of(inputs[0]):
                with suppress(Exception):
                    await self._call([stage.call(function, spare)], self._timer(), request)
            if request.primed:
                for call in calls:
                    call()
            self._caches.clear()
            await self._call(calls * batch if reuse else calls, meter, request)
        finally:
            if trace_input:
                tracemalloc.stop()
            await stage.close()
        reading = meter.read()
        reading.value /= batch
        reading.building = builder.read().value / len(inputs)
        if length:
            reading.extras["length"] = length
        if reuse:
            reading.facts["reused"] = ""
        return reading

    async def _spare_input(self, request: Request) -> dict[str, Any] | None:
        """A small input. A call on it brings back the code that building a large one evicted."""
        if not (request.rehearsal and self._batchable):
            return None
        stage = Stage(self.binding, request.rehearsal)
        return (await self._build(stage, replace(request, size=request.rehearsal), 1))[0]

    async def _build(self, stage: Stage, request: Request, count: int) -> list[dict[str, Any]]:
        if self._async_input and not self._on_loop:
            raise _NeedsLoop
        seed_inputs(self._workload.seed, request.size)
        try:
            return [await stage.values() for _ in range(count)]
        except ProbeError:
            raise
        except (Exception, SystemExit) as error:
            raise _failure(error, "input") from None

    async def _call(self, calls: list[Callable[[], Any]], meter: Meter, request: Request) -> None:
        consume, lazy, whole = self._workload.consume, self._lazy, not self._has_block
        most = _ENDLESS_ITEMS if max(request.size.values()) <= _TINY_SIZE else math.inf
        deadline = _monotonic() + request.limit
        measured.meter, measured.entered = None if whole else meter, False
        results: list[Any] = []
        keep = results.append
        if lazy and not self._on_loop and "asynchronous" in self._facts:
            raise _NeedsLoop
        if whole:
            meter.start()
        try:
            if lazy:
                for call in calls:
                    keep(await finish(call(), consume, most, deadline))
            else:
                for call in calls:
                    keep(call())
        finally:
            if whole:
                meter.stop()
            measured.meter = None
        self._has_block |= measured.entered
        if not lazy:
            self._inspect(results[0])

    def _inspect(self, result: Any) -> None:
        self._lazy = is_lazy(result, self._workload.consume)
        if self._lazy and needs_event_loop(result):
            self._facts["asynchronous"] = ""
            getattr(result, "close", tuple)()
        if not self._lazy and isinstance(result, Iterator):
            self._facts["unconsumed"] = type(result).__name__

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
            (values,) = await self._build(stage, request, 1)
            before, lengths = fingerprint(values), lengths_of(values)
            self._caches.clear()
            call = stage.call(self.binding.function, values)
            await self._call([call], self._timer(), request)
            if before is not None and before == fingerprint(values):
                reading.facts["unchanged"] = ""
                self._keeps_input = True
            if any(new == old + 1 for old, new in zip(lengths, lengths_of(values))):
                reading.facts["adds-one"] = ""
        finally:
            await stage.close()
        return reading


def _batch_size(single: Reading) -> int:
    affordable = _BATCH_BUILD_SECONDS / max(single.building, 1e-9)
    return int(min(_BATCH_SECONDS / max(single.value, 1e-9), affordable, _MAX_BATCH))


def _failure(error: BaseException, reason: str) -> CallFailed:
    kinds = {RecursionError: "recursion", MemoryError: "memory", SystemExit: "exit"}
    failure = CallFailed(kinds.get(type(error), reason), users_traceback(error))
    failure.cause = error
    return failure
