"""Measure how a Python function's cost grows, and find the line to blame.

PYTEST_DONT_REWRITE: pytest would otherwise warn if this were imported before it started.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import probe, race
    from .errors import ComplexityError, ProbeError
    from .linear_fit import LineFit, fit_line
    from .measure.block import measured
    from .result import Result
    from .testing.decorator import complexity
    from .workload.spec import Args

__version__ = "0.1.0"

__all__ = [
    "Args",
    "ComplexityError",
    "LineFit",
    "ProbeError",
    "Result",
    "complexity",
    "fit_line",
    "measured",
    "probe",
    "race",
]

# Imported on first use, so that the pytest plugin and the worker load no numpy.
_HOMES = {
    "Args": "workload.spec",
    "ComplexityError": "errors",
    "LineFit": "linear_fit",
    "ProbeError": "errors",
    "Result": "result",
    "complexity": "testing.decorator",
    "fit_line": "linear_fit",
    "measured": "measure.block",
    "probe": "api",
    "race": "api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
