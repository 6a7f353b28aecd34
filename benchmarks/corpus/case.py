"""Labelled cases, and the decorators that register them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """The time taken by `run(make(n))`, or by `run(make(n, m))`, grows as `growth`."""

    name: str
    growth: str
    run: Callable
    make: Callable


@dataclass(frozen=True)
class ShapedCase:
    """`growths` maps the name of an input shape to the growth of `run` on that shape."""

    name: str
    growths: dict
    run: Callable


def _cases_beside(run):
    # Not `run.__globals__`: a function wrapped by functools.cache has none.
    return vars(sys.modules[run.__module__]).setdefault("CASES", [])


def case(growth, make):
    """Append a Case to the defining module's CASES and return the function unchanged."""

    def register(run):
        _cases_beside(run).append(Case(run.__name__, growth, run, make))
        return run

    return register


def shaped(growths):
    """Append a ShapedCase to the defining module's CASES and return the function unchanged."""

    def register(run):
        _cases_beside(run).append(ShapedCase(run.__name__, dict(growths), run))
        return run

    return register
