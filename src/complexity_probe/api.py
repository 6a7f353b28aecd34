"""The Python front: `probe()` and `race()`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Unpack

from .analysis.bounds import check_bound, worst_of
from .errors import ComplexityError, ProbeError, did_you_mean
from .probing.keywords import SharedOptions
from .probing.options import Options, Target
from .probing.task import search_path
from .probing.workers import measure_targets
from .result import ORIGIN_ATTRIBUTE, Result


class ProbeOptions(SharedOptions, total=False):
    expect: str | None
    expect_memory: str | None
    meter: str | Callable[[], float]
    predict: float | str | Iterable[float | str] | None
    deadline: float | str | None
    python: str | None


@dataclass(frozen=True)
class _Origin:
    """The call of `probe()` that gave a result, and what it found on every shape."""

    function: Target
    options: ProbeOptions
    results: list[Result]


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
    vars(worst)[ORIGIN_ATTRIBUTE] = _Origin(function, options, results)
    return worst


def race(*functions: Target, **options: Unpack[ProbeOptions]) -> list[Result]:
    """Measure several functions interleaved on the same inputs. See each result's `crossovers`."""
    if len(functions) < 2:
        raise ProbeError("A race needs at least two functions. For one, call probe().")
    return _measure(functions, options)


def assert_within(result: Result, bound: str | None, memory: str | None) -> None:
    __tracebackhide__ = True
    given = {"time": bound, "memory": memory}
    bounds = {kind: each for kind, each in given.items() if each is not None}
    if not bounds:
        raise ProbeError('Give a bound: assert_within("n"), or assert_within(memory="1").')
    origin: _Origin | None = vars(result).get(ORIGIN_ATTRIBUTE)
    # The shape that is worst in time need not be the worst in memory, or the one that crashed.
    judged = worst_of(
        [
            replace(shape, checks=[check_bound(shape, each, kind) for kind, each in bounds.items()])
            for shape in (origin.results if origin else [result])
        ]
    )
    if judged.status != "pass" and origin:
        bounded: ProbeOptions = {**origin.options, "expect": bound, "expect_memory": memory}
        judged = probe(origin.function, **bounded)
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
    path = [] if options.python else search_path(sys.path)
    results = measure_targets(functions, options, plan, path, may_fork)
    for result in results:
        if result.interrupted:
            print(result, file=sys.stderr)
            raise KeyboardInterrupt
        if result.growth is None:
            raise ProbeError(f"{result.id}: {result.notes[0].text}")
    return results
