"""The pytest plugin. Every suite loads this file, so the rest is imported only on first use.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING, Any

import pytest

from . import BENCHMARK_MARKER, CHECK_ATTRIBUTE, MARKER, REPORT_ATTRIBUTE

if TYPE_CHECKING:
    from .suite import Suite

_FLAGS = {
    "--probe-skip": "Skip the complexity checks.",
    "--probe-update-baseline": "Merge this run into the --probe-baseline file, or create it.",
}
_VALUES = {
    "--probe-json": ("PATH", "Save the results."),
    "--probe-plots": ("DIR", "Draw each check's plots into this folder."),
    "--probe-report": ("FILE.html", "Write one HTML report of all the checks."),
    "--probe-markdown": ("PATH", "Write a summary for a pull request."),
    "--probe-baseline": ("PATH", "Fail a check whose growth is worse than in this saved run."),
    "--probe-max-slowdown": ("FACTOR", "Also fail a check this many times slower than baseline."),
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("complexity-probe", "complexity checks")
    for flag, purpose in _FLAGS.items():
        group.addoption(flag, action="store_true", help=purpose)
    for flag, (metavar, purpose) in _VALUES.items():
        group.addoption(flag, metavar=metavar, help=purpose)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{MARKER}: a complexity check. @complexity adds it.")
    config.addinivalue_line(
        "markers",
        f"{BENCHMARK_MARKER}(bound=None, size=NAME): fit a benchmark that is parametrized by "
        "size, and hold it to the bound.",
    )
    switch = _Switch(config)
    config.pluginmanager.register(switch, "complexity-probe-switch")
    if any(config.getoption(flag) not in (None, False) for flag in (*_FLAGS, *_VALUES)):
        switch.suite()


class _Switch:
    """Turns the rest of the plugin on, at the first sign of a check."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._suite: Suite | None = None

    def suite(self) -> Suite:
        if self._suite is None:
            from .suite import Suite

            self._suite = Suite(self._config)
        return self._suite

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, collector: Any, name: str, obj: object) -> Any:
        if type(obj) is FunctionType and CHECK_ATTRIBUTE in vars(obj):
            from .items import collect_as_test

            return collect_as_test(collector, name, obj)
        return None

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        decorated = hasattr(getattr(item, "obj", None), CHECK_ATTRIBUTE)
        if decorated or any(
            each.name in (MARKER, BENCHMARK_MARKER) for each in item.iter_markers()
        ):
            self.suite().items.adopt(item)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, REPORT_ATTRIBUTE):
            self.suite().receive(report)
