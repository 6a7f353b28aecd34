"""Everything that reaches into pytest-benchmark, which has no public way to add or read rows."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import pytest

from .check import Occasion

if TYPE_CHECKING:
    from ..result import Point, Result


class Bridge:
    """Does nothing where pytest-benchmark is absent."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    @property
    def _session(self) -> Any:
        return getattr(self._config, "_benchmarksession", None)

    @property
    def disabled_by_user(self) -> bool:
        """pytest-benchmark also turns itself off under xdist, where checks still have to run."""
        option = self._config.getoption
        return bool(option("benchmark_disable", False) and not option("benchmark_enable", False))

    @property
    def why_off(self) -> str | None:
        """Why no benchmark is timed in this run, if there is a reason."""
        if self._session is None:
            return "pytest-benchmark is not loaded"
        if self._session.skip or self._session.disabled:
            return "benchmarks are skipped or disabled, as they always are under xdist"
        return None

    @contextmanager
    def counted_as_benchmarks(self, items: list[Any]) -> Iterator[None]:
        """--benchmark-skip and --benchmark-only know a benchmark by its fixture."""
        selecting = self._session and (self._session.skip or self._session.only)
        own = {item: item.fixturenames for item in items} if selecting else {}
        for item, names in own.items():
            item.fixturenames = [*names, "benchmark"]
        try:
            yield
        finally:
            for item, names in own.items():
                item.fixturenames = names

    def timings(self) -> dict[str, list[float]]:
        """The seconds of each round of each benchmark so far, by node id."""
        rows = self._session.benchmarks
        return {row.fullname: list(row.stats.data) for row in rows if row and not row.has_error}

    def add_rows(self, item: pytest.Item, occasion: Occasion) -> None:
        """A row for each size that was timed, in a group for each test and shape."""
        if self.why_off:
            return
        for result in occasion.results:
            for point in result.samples if result.unit == "s" else ():
                self._session.benchmarks.append(_row(item, result, point, occasion.name))


def _row(item: pytest.Item, result: Result, point: Point, test_id: str) -> Any:
    from pytest_benchmark.stats import Metadata

    callspec, marker = getattr(item, "callspec", None), item.get_closest_marker("benchmark")
    labels = [callspec.id if callspec else "", result.id.removeprefix(test_id).strip("[]")]
    sizes = [f"{name}={size}" for name, size in point.size.items()]
    param = "-".join(filter(None, [*labels, *sizes]))
    fixture = SimpleNamespace(
        name=f"{item.name.partition('[')[0]}[{param}]",
        fullname=f"{item.nodeid.removesuffix(item.name)}{item.name.partition('[')[0]}[{param}]",
        group=(marker and marker.kwargs.get("group")) or result.id,
        param=param,
        params={**(callspec.params if callspec else {}), **point.size},
        extra_info={"growth": result.growth},
        cprofile_stats=None,
        has_error=False,
    )
    row = Metadata(fixture, iterations=1, options={"disable_gc": True, "timer": "perf_counter"})  # type: ignore[no-untyped-call]
    for seconds in point.samples:
        row.update(seconds)  # type: ignore[no-untyped-call]
    return row
