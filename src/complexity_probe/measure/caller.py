"""Makes one metered call, or one batch of them: set-up, call and teardown."""

from __future__ import annotations

import math
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Callable

from ..errors import ProbeError
from ..workload.binding import Binding
from ..workload.tracebacks import users_traceback
from .block import measured
from .cold import Caches
from .lazy import finish, is_lazy, needs_event_loop
from .memory import MemoryMeter
from .meter import Meter
from .protocol import CallFailed, Reading, Request
from .stage import Stage, lengths_of, seed_inputs, text_length
from .timer import Timer

# Bound now, so that a test which mocks the clock does not mock ours.
_monotonic = time.monotonic

# Up to this size, even n! and n^7 items are fewer than _ENDLESS_ITEMS.
_TINY_SIZE = 8
_ENDLESS_ITEMS = 3e6


class NeedsLoop(Exception):
    """The function turned out to be asynchronous."""


class Caller:
    def __init__(self, binding: Binding, timer: Callable[[], Meter]) -> None:
        self.binding, self._workload, self.timer = binding, binding.workload, timer
        self.caches = Caches(binding.function)
        providers = binding.providers.values()
        self._staged = any(provider.staged for provider in providers)
        self._async_input = any(provider.asynchronous for provider in providers)
        self.on_loop = self.keeps_input = self._lazy = self._has_block = False
        self.facts: dict[str, str] = {}

    @property
    def habits(self) -> tuple[bool, bool]:
        """What only a call reveals. A reading taken before one was known is taken again."""
        return self._lazy, self._has_block

    @property
    def batchable(self) -> bool:
        """Inputs that are alive together could share a database, and calls in a row a cache."""
        return not (self._staged or self.caches.any or self._has_block)

    async def once(self, request: Request, meter: Meter, batch: int = 1) -> Reading:
        """Set up, call and tear down. Only the call is metered, and results are freed after."""
        stage = Stage(self.binding, request.size)
        function = meter.adapt(self.binding.function)
        prepare = stage.operations if self._workload.amortised else stage.call
        reuse = request.reuse and batch > 1
        # A block that was never traced looks new when it is resized, even to a smaller one.
        trace_input = isinstance(meter, MemoryMeter) and not (
            self.keeps_input or tracemalloc.is_tracing()
        )
        if trace_input:
            tracemalloc.start()
        try:
            spare = await self._spare_input(request)
            builder = Timer()
            builder.start()
            inputs = await self.build(stage, request, 1 if reuse else batch)
            builder.stop()
            length = text_length(list(inputs[0].values())) if request.meter == "steps" else 0
            calls = [prepare(function, values) for values in inputs]
            # Inputs of equal length may be one and the same, which a call would use up.
            if spare and lengths_of(spare) != lengths_of(inputs[0]):
                with suppress(Exception):
                    await self.call([stage.call(function, spare)], self.timer(), request)
            if request.primed:
                for call in calls:
                    call()
            self.caches.clear()
            await self.call(calls * batch if reuse else calls, meter, request)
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
        if not (request.rehearsal and self.batchable):
            return None
        stage = Stage(self.binding, request.rehearsal)
        return (await self.build(stage, replace(request, size=request.rehearsal), 1))[0]

    async def build(self, stage: Stage, request: Request, count: int) -> list[dict[str, Any]]:
        if self._async_input and not self.on_loop:
            raise NeedsLoop
        seed_inputs(self._workload.seed, request.size, request.draw)
        try:
            return [await stage.values() for _ in range(count)]
        except ProbeError:
            raise
        except (Exception, SystemExit) as error:
            raise failure_of(error, "input") from None

    async def call(self, calls: list[Callable[[], Any]], meter: Meter, request: Request) -> None:
        consume, lazy, whole = self._workload.consume, self._lazy, not self._has_block
        most = _ENDLESS_ITEMS if max(request.size.values()) <= _TINY_SIZE else math.inf
        deadline = _monotonic() + request.limit
        measured.meter, measured.entered = None if whole else meter, False
        results: list[Any] = []
        keep = results.append
        if lazy and not self.on_loop and "asynchronous" in self.facts:
            raise NeedsLoop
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
            self.facts["asynchronous"] = ""
            getattr(result, "close", tuple)()
        if not self._lazy and isinstance(result, Iterator):
            self.facts["unconsumed"] = type(result).__name__


def failure_of(error: BaseException, reason: str) -> CallFailed:
    kinds = {RecursionError: "recursion", MemoryError: "memory", SystemExit: "exit"}
    failure = CallFailed(kinds.get(type(error), reason), users_traceback(error))
    failure.cause = error
    return failure
