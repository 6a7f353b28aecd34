"""The pytest hooks that collect and run checks. Under pytest-xdist they run in the workers."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator
from contextlib import suppress
from importlib import import_module
from typing import Any

import pytest

from ..errors import ProbeError
from ..growth_parser import parse_joint
from . import BENCHMARK_MARKER, CHECK_ATTRIBUTE, MARKER, REPORT_ATTRIBUTE
from .benchmark_bridge import Bridge
from .benchmark_fit import BenchmarkFit, BenchmarkGroups
from .check import Check, Occasion
from .decorator import as_test
from .naming import result_id
from .parameters import LEFT_TO_INPUT
from .settings import Settings

_OCCASION = pytest.StashKey[Occasion]()


def collect_as_test(collector: Any, name: str, function: Any) -> Any:
    """Collect a decorated function whose name or file did not show it to be a test."""
    check: Check = vars(function)[CHECK_ATTRIBUTE]
    if check.parameters or not collector.istestfunction(function, name):
        return None
    test = as_test(Check(function, check.options))
    setattr(collector.obj, name, test)
    return collector.ihook.pytest_pycollect_makeitem(collector=collector, name=name, obj=test)


def _check_of(item: pytest.Item) -> Check | None:
    return getattr(getattr(item, "obj", None), CHECK_ATTRIBUTE, None)


def _is_fixture(name: str, item: pytest.Item) -> bool:
    return name == "request" or bool(item.session._fixturemanager.getfixturedefs(name, item))


class Items:
    def __init__(self, config: pytest.Config, settings: Settings) -> None:
        self._settings = settings
        self._bridge = Bridge(config)
        self._groups = BenchmarkGroups(self._bridge)

    def adopt(self, item: pytest.Item) -> None:
        """Take on a test that is decorated or marked."""
        if not item.get_closest_marker(MARKER):
            item.add_marker(MARKER)
        if item.get_closest_marker(BENCHMARK_MARKER):
            self._groups.add(item)
        else:
            self._skip_if_asked(item)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        with self._bridge.counted_as_benchmarks([item for item in items if _check_of(item)]):
            yield
        for fit in self._groups.insert_fits(items):
            self._skip_if_asked(fit)

    def _skip_if_asked(self, item: pytest.Item) -> None:
        if self._settings.skip:
            item.add_marker(pytest.mark.skip(reason="complexity checks are off (--probe-skip)"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        check = _check_of(item)
        if not (check and check.parameters and isinstance(item, pytest.Function)):
            return
        if check.parameters.may_spread:
            taken = {*_parametrized(item), *check.parameters.wanted_by_helpers}
            for name in item._fixtureinfo.argnames:
                if name not in taken and not _is_fixture(name, item):
                    item.funcargs[name] = LEFT_TO_INPUT
        if not self._settings.skip:
            # Before any fixture can mock a clock or the file system under our imports.
            import_module(".trial", __package__)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None]:
        __tracebackhide__ = True
        check = _check_of(item)
        _refuse_misuse(item, check)
        if isinstance(item, BenchmarkFit):
            item.stash[_OCCASION] = item.occasion = self._occasion_for(item)
        if check is None:
            return (yield)
        item.stash[_OCCASION] = check.occasion = self._occasion_for(item)
        try:
            return (yield)
        finally:
            self._bridge.add_rows(item, check.occasion)
            check.occasion = None

    def _occasion_for(self, item: pytest.Item) -> Occasion:
        settings = self._settings
        return Occasion(
            result_id(item),
            frozenset(name for name in _parametrized(item) if not _is_fixture(name, item)),
            unmeasured=self._bridge.disabled_by_user,
            baseline=settings.baseline,
            recording=settings.baseline_to_update is not None,
            max_slowdown=settings.max_slowdown,
        )

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        """Run an async check that no async plugin has taken."""
        test: Callable[..., Any] = pyfuncitem.obj
        if not (_check_of(pyfuncitem) and inspect.iscoroutinefunction(test)):
            return None
        import asyncio

        names = pyfuncitem._fixtureinfo.argnames
        asyncio.run(test(**{name: pyfuncitem.funcargs[name] for name in names}))
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        occasion = item.stash.get(_OCCASION, None)
        if call.when == "call" and occasion and (occasion.results or occasion.unmeasured):
            from msgspec import to_builtins

            setattr(report, REPORT_ATTRIBUTE, to_builtins([occasion.results, occasion.comparisons]))
        return report


def _parametrized(item: pytest.Item) -> dict[str, Any]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def _states_a_bound(mark: pytest.Mark) -> bool:
    """A suite may have had a marker of this name before, with arguments of its own."""
    for argument in (*mark.args, *mark.kwargs.values()):
        with suppress(ProbeError):
            if isinstance(argument, str) and parse_joint(argument, ("n", "m")):
                return True
    return False


def _refuse_misuse(item: pytest.Item, check: Check | None) -> None:
    if any(map(_states_a_bound, item.iter_markers(MARKER))):
        pytest.fail(
            f"The marker {MARKER} only selects tests, and checks no bound. Use the decorator "
            f"complexity_probe.complexity, or on a benchmark, the marker {BENCHMARK_MARKER}.",
            pytrace=False,
        )
    if not (check and check.parameters and isinstance(item, pytest.Function)):
        return
    takes_fixtures = not getattr(item, "nofuncargs", False)
    for name in check.parameters.inputs if takes_fixtures else ():
        if _is_fixture(name, item):
            pytest.fail(
                f"The parameter {name} of {item.originalname} gets the input of size n, but a "
                f"fixture has that name. Put a parameter for the input first, as in "
                f"def {item.originalname}(items, {name}), or rename it.",
                pytrace=False,
            )
    if "benchmark" in item._fixtureinfo.argnames:
        pytest.fail(
            "The benchmark fixture works once, and a check calls its test many times. Call the "
            "code directly: each size gets a row in the benchmark table anyway.",
            pytrace=False,
        )
