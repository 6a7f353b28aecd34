"""The Python front: `probe()` and `race()`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypedDict, Unpack

from .analysis.bounds import check_bound, worst_of
from .errors import ComplexityError, ProbeError, did_you_mean
from .probing.options import Options, Target
from .probing.workers import measure_targets
from .result import Result
from .workload.spec import InputSpec


class ProbeOptions(TypedDict, total=False):
    input: InputSpec | Mapping[str, InputSpec] | None
    args: Mapping[str, object] | None
    setup: str
    sizes: Any
    budget: float | str
    max_memory: float | str
    expect: str | None
    expect_memory: str | None
    meter: str | Callable[[], float]
    shapes: str | Iterable[str] | None
    amortised: bool
    consume: bool
    seed: int | None
    predict: float | str | Iterable[float | str] | None
    deadline: float | str | None
    python: str | None


def probe(function: Target, /, **options: Unpack[ProbeOptions]) -> Result:
    """Measure how `function` grows, in a worker process, and return the result.

        probe(lambda xs: sorted(set(xs)), sizes="1e3..1e5", expect="n log n").status

    The options are those of the command line. With several `shapes`, the result is the worst.
    Raises ProbeError for bad usage, or when nothing could be measured.
    """
    results = _measure([function], options)
    worst = worst_of(results)
    if len(results) > 1:
        worst.shapes = {result.settings.shape or "random": result.growth for result in results}
    # Kept out of the fields, so that it is not saved: only a live result can measure again.
    vars(worst)["_measure_again"] = lambda **bounds: probe(function, **{**options, **bounds})
    return worst


def race(*functions: Target, **options: Unpack[ProbeOptions]) -> list[Result]:
    """Measure several functions interleaved on the same inputs. See each result's `crossovers`."""
    if len(functions) < 2:
        raise ProbeError("A race needs at least two functions. For one, call probe().")
    return _measure(functions, options)


def assert_within(result: Result, bound: str | None, memory: str | None) -> None:
    __tracebackhide__ = True
    bounds = {kind: each for kind, each in (("time", bound), ("memory", memory)) if each}
    if not bounds:
        raise ProbeError('Give a bound: assert_within("n"), or assert_within(memory="1").')
    judged = replace(
        result, checks=[check_bound(result, each, kind) for kind, each in bounds.items()]
    )
    measure_again = vars(result).get("_measure_again")
    if judged.status != "pass" and measure_again:
        judged = measure_again(expect=bound, expect_memory=memory)
    if judged.status != "pass":
        from .report.terminal import failure_text

        raise ComplexityError(failure_text(judged))


def _measure(functions: Sequence[Target], given: ProbeOptions) -> list[Result]:
    known = [field.name for field in fields(Options)]
    for name in given.keys() - set(known):
        raise ProbeError(f"There is no option {name!r}.{did_you_mean(name, known)}")
    options = Options(**given)
    plan = options.plan()
    # A fork keeps this process's string hashing, so it cannot honour a seed or repeat a count.
    may_fork = options.seed is None and plan.meter != "steps"
    path = [] if options.python else [os.getcwd(), *map(os.path.abspath, sys.path)]
    results = measure_targets(functions, options, plan, path, may_fork)
    for result in results:
        if result.stopped and result.stopped.reason == "interrupted":
            print(result, file=sys.stderr)
            raise KeyboardInterrupt
        if result.growth is None:
            raise ProbeError(f"{result.id}: {result.notes[0].text}")
    return results
