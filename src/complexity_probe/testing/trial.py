"""Runs one decorated test: measures it, and raises unless its bounds are shown to hold."""

from __future__ import annotations

import sys
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..errors import ProbeError
from ..measure.in_process import InProcessRunner
from ..measure.protocol import CallFailed, Request, Subject
from ..probing.baseline import Baseline, record
from ..probing.plan import Plan
from ..probing.session import run_session
from ..probing.task import by_shape, search_path, subject_of
from ..probing.workers import open_worker
from ..result import Result
from ..workload.spec import Workload
from ..workload.targets import name_of
from .check import Check, Occasion
from .failures import as_arguments
from .parameters import Parameters
from .verdict import demand_pass

# Where a test is only run and not measured: large enough for most inputs to make sense.
_UNMEASURED_SIZE = 16


class Trial:
    def __init__(
        self, check: Check, parameters: Parameters, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._function = check.function
        self._occasion = check.occasion or Occasion(name_of(check.function))
        self._values = parameters.values(args, kwargs)
        self._options = parameters.supplied(self._values)
        self._target = parameters.target(args, kwargs)
        self._plan = replace(self._options.plan(), reraise=True)
        self._runner = InProcessRunner([self._workload(self._plan)])

    def run(self) -> None:
        with self._in_test_terms(), self._runner:
            self._conduct(asynchronous=False)

    async def run_async(self) -> None:
        with self._in_test_terms(), self._runner:
            await self._runner.serve(lambda: self._conduct(asynchronous=True))

    def _workload(self, plan: Plan) -> Workload:
        return self._options.workload(self._target, plan, self._occasion.name)

    def _conduct(self, asynchronous: bool) -> None:
        occasion = self._occasion
        if occasion.unmeasured:
            self._call_once(asynchronous)
            return
        if occasion.baseline:
            self._measure_against(occasion.baseline)
        else:
            occasion.results = self._measure(self._plan)
        self._runner.show_to_tracer()
        demand_pass(occasion)

    def _measure(self, plan: Plan) -> list[Result]:
        if plan.meter == "instructions":
            results = self._measure_in_worker(plan)
        else:
            results = run_session([(self._runner, self._runner.add(self._workload(plan)))], plan)
        if any(result.interrupted for result in results):
            raise KeyboardInterrupt
        return results

    def _measure_against(self, baseline: Baseline) -> None:
        occasion = self._occasion

        def measure(plan: Plan) -> Result:
            seed = self._options.seed
            return self._measure(plan if seed is None else replace(plan, seed=seed))[0]

        for plan in by_shape(self._plan):
            if occasion.recording:
                occasion.results.append(record(plan, measure))
                continue
            name = self._runner.describe(subject_of(plan)).id
            comparison = baseline.check(name, plan, measure, occasion.max_slowdown)
            occasion.comparisons.append(comparison)
            occasion.results += [comparison.new] if comparison.new else []

    def _measure_in_worker(self, plan: Plan) -> list[Result]:
        held_here = [
            name
            for name, value in self._values.items()
            if name not in self._occasion.parametrized
            and (name != "self" or isinstance(value, unittest.TestCase))
        ]
        if held_here:
            raise ProbeError(
                'meter="instructions" runs the test in another process, under valgrind, where '
                f"{' and '.join(held_here)} cannot follow. Build what it needs in the input "
                "function, or drop meter=."
            )
        with open_worker([self._workload(plan)], plan, path=search_path(sys.path)) as runner:
            return run_session([(runner, 0)], plan)

    def _call_once(self, asynchronous: bool) -> None:
        plan = self._plan
        size = {name: ladder.sizes[0] for name, ladder in plan.sizes.items()}
        # Each runs the body once: a coroutine's first call is only a look at what it returns.
        meter = "counter" if asynchronous else "effect"
        request = Request(Subject(), meter, size or {"n": _UNMEASURED_SIZE}, plan.budget)
        try:
            with self._runner.traced():
                self._runner.measure(request)
        except CallFailed as failure:
            endless = ProbeError(
                "One call did not end. Look for an endless loop, or raise budget=."
            )
            raise failure.cause or endless  # noqa: B904 - the cause is what is raised

    @contextmanager
    def _in_test_terms(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, ProbeError):
                error.args = (as_arguments(str(error)),)
            unfilled = f"{self._function.__qualname__}() missing"
            if isinstance(error, TypeError) and str(error).startswith(unfilled):
                raise ProbeError(
                    f"{error}. That is no fixture, and the input does not fill it. Check its "
                    "spelling, give it in args=, or return Args from the input function."
                ) from None
            raise
