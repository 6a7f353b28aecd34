"""The marker for existing benchmarks: one more test, which fits the sizes that they timed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from ..errors import ComplexityError, ProbeError
from ..growth_parser import parse_joint
from ..units import parse_count
from ..workload.sizes import MIN_SIZES
from . import BENCHMARK_MARKER, MARKER
from .benchmark_bridge import Bridge
from .check import Occasion

_USAGE = f'Write @pytest.mark.{BENCHMARK_MARKER}("n log n", size="PARAMETER").'


@dataclass(eq=False)
class _Group:
    """The cases of one benchmark that differ only in size."""

    name: str
    bound: str | None = None
    sizes: dict[pytest.Item, int] = field(default_factory=dict)
    mistake: str | None = None


class BenchmarkGroups:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._groups: dict[tuple[Any, ...], _Group] = {}
        self._group_of: dict[pytest.Item, _Group] = {}
        self._namesakes: Counter[tuple[Any, str]] = Counter()

    def add(self, item: pytest.Item) -> None:
        function = getattr(item, "originalname", item.name)
        values = item.callspec.params if hasattr(item, "callspec") else {}
        bound, size, others, mistake = None, 0, {}, None
        try:
            bound, parameter = _read_marker(item, list(values))
            size = parse_count(values[parameter])
            others = {name: value for name, value in values.items() if name != parameter}
        except ProbeError as error:
            mistake = str(error)
        key = (item.parent, function, bound, mistake, *map(_identity, others.values()))
        if key not in self._groups:
            name = f"{function}[{'-'.join([*map(_label, others.values()), 'complexity'])}]"
            self._namesakes[item.parent, name] += 1
            if (count := self._namesakes[item.parent, name]) > 1:
                name = f"{name[:-1]}-{count}]"
            self._groups[key] = _Group(name, bound, mistake=mistake)
        self._groups[key].sizes[item] = size
        self._group_of[item] = self._groups[key]

    def insert_fits(self, items: list[pytest.Item]) -> list[BenchmarkFit]:
        """Put each group's fit after the last of its cases that was selected, and list them."""
        last = {self._group_of[item]: item for item in items if item in self._group_of}
        fits = {
            item: BenchmarkFit.from_parent(
                item.parent,  # type: ignore[arg-type]
                name=group.name,
                group=group,
                bridge=self._bridge,
            )
            for group, item in last.items()
        }
        items[:] = [each for item in items for each in (item, fits.get(item)) if each]
        return list(fits.values())


class BenchmarkFit(pytest.Item):
    occasion: Occasion

    def __init__(self, *, group: _Group, bridge: Bridge, **node: Any) -> None:
        super().__init__(**node)
        self._group, self._bridge = group, bridge
        self.add_marker(MARKER)

    def runtest(self) -> None:
        from ..analysis.external import add_check, result_from_timings
        from .verdict import demand_pass

        occasion, bound = self.occasion, self._group.bound
        occasion.unmeasured = False
        result = result_from_timings(occasion.name, self._readings())
        if bound:
            add_check(result, bound)
        occasion.results = [result]
        if occasion.baseline and not occasion.recording:
            occasion.comparisons = occasion.baseline.compare([result], occasion.max_slowdown)[:1]
        demand_pass(occasion)

    def _readings(self) -> dict[int, list[float]]:
        group = self._group
        wanted = len(set(group.sizes.values()))
        if group.mistake or wanted < MIN_SIZES:
            raise ProbeError(
                group.mistake
                or f"A fit needs at least {MIN_SIZES} sizes, and this benchmark has {wanted}. "
                "Parametrize it with more."
            )
        if self._bridge.why_off:
            pytest.skip(f"nothing to fit: {self._bridge.why_off}")
        timings = self._bridge.timings()
        readings: dict[int, list[float]] = {}
        for item, size in group.sizes.items():
            if item.nodeid in timings:
                readings.setdefault(size, []).extend(timings[item.nodeid])
        if len(readings) < MIN_SIZES:
            pytest.skip(f"nothing to fit: only {len(readings)} of its {wanted} sizes were timed")
        for size, seconds in readings.items():
            if min(seconds) <= 0:
                raise ProbeError(
                    f"A round at size {size:,} was too quick for the timer, and a fit needs times "
                    "above zero. Give it more iterations, or larger sizes."
                )
        return readings

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, ComplexityError | ProbeError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, next(iter(self._group.sizes)).reportinfo()[1] or 0, self.name


def _read_marker(item: pytest.Item, parameters: list[str]) -> tuple[str | None, str]:
    """The bound, and the parameter that is the size."""
    marker = next(item.iter_markers(BENCHMARK_MARKER))
    given = {**dict(zip(("bound", "size"), marker.args, strict=False)), **marker.kwargs}
    plain = all(isinstance(each, str | None) for each in given.values())
    if not (plain and given.keys() <= {"bound", "size"} and len(marker.args) <= 2):
        raise ProbeError(f"The marker takes a bound and size=, both as text. {_USAGE}")
    if "benchmark" not in getattr(item, "fixturenames", ()):
        raise ProbeError(
            f"{BENCHMARK_MARKER} goes on a test that uses the benchmark fixture. For any other, "
            "use the decorator complexity_probe.complexity."
        )
    if given.get("bound") is not None:
        parse_joint(given["bound"], ("n",))
    likely = [each for each in parameters if each in ("n", "size")] or parameters
    size = given.get("size") or (likely[0] if len(likely) == 1 else None)
    if size not in parameters:
        has = ", ".join(parameters) or "none"
        raise ProbeError(f"Cannot tell which parameter is the size; it has: {has}. {_USAGE}")
    return given.get("bound"), size


def _identity(value: object) -> object:
    """Equal for the same value in two cases, even one that has no hash, such as an array."""
    try:
        hash(value)
    except TypeError:
        return repr(value) if type(value) in (list, dict, set) else id(value)
    return type(value), value


def _label(value: object) -> str:
    """The same in every run, as the name of a test must be."""
    if isinstance(value, str | int | float | None):
        return ascii(str(value))[1:-1]
    return str(getattr(value, "__name__", type(value).__name__))
