"""Measuring in a worker process, as the command line and `probe()` do."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..measure.launch import Environment
from ..measure.process import WorkerRunner
from ..result import Result
from ..workload.spec import Workload
from .options import Options, Target
from .plan import Plan

# Importing is not measuring, so it has an allowance of its own: the budget, or this if more.
_LEAST_LOAD_SECONDS = 5.0
# valgrind runs a program about this many times slower.
_VALGRIND_SLOWDOWN = 30


def open_worker(
    workloads: list[Workload],
    plan: Plan,
    python: str | None = None,
    path: Sequence[str] = (),
    may_fork: bool = False,
) -> WorkerRunner:
    """A runner to use in a `with`. Modules are found in `path`, or else in the current folder."""
    valgrind = plan.meter == "instructions"
    environment = Environment(python, tuple(path or [os.getcwd()]), plan.seed, may_fork, valgrind)
    load_seconds = max(plan.budget, _LEAST_LOAD_SECONDS) * (_VALGRIND_SLOWDOWN if valgrind else 1)
    return WorkerRunner(workloads, environment, plan.max_memory, load_seconds)


def measure_targets(
    targets: Sequence[Target],
    options: Options,
    plan: Plan,
    path: Sequence[str] = (),
    may_fork: bool = False,
) -> list[Result]:
    workloads = [options.workload(target, plan) for target in targets]
    with open_worker(workloads, plan, options.python, path, may_fork) as runner:
        # Imported only now, so that numpy loads while the worker starts.
        from .session import run_session

        return run_session([(runner, place) for place in range(len(targets))], plan)
