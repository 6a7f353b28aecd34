"""What was measured, as plain data. Analysis is a pure function of this."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

Series = dict[int, float]


class Site(NamedTuple):
    """A line of source that ran. Sites are keyed by `file:line:function`."""

    file: str
    line: int
    function: str
    source: str
    own: bool
    routine: str  # shared by the lines of one function


@dataclass
class Samples:
    """The readings of one function along one ladder of sizes."""

    # meter -> size -> readings, in the order taken
    readings: dict[str, dict[int, list[float]]] = field(default_factory=dict)
    # kind -> site key -> size -> value. The line meter gives runs, seconds and bytes; "in-place",
    # which marks the lines that extend a local string; and "constants", keyed by the number itself.
    # The other meters name their own kinds.
    by_line: dict[str, dict[str, Series]] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    # routine -> key of a calling site ("" for the harness) -> calls at the largest traced size
    callers: dict[str, dict[str, int]] = field(default_factory=dict)
    version: int = 0  # rises whenever the readings change
    _least: dict[str, Series] = field(default_factory=dict, repr=False, compare=False)

    def add(self, meter: str, size: int, value: float) -> None:
        self.readings.setdefault(meter, {}).setdefault(size, []).append(value)
        self._changed(meter)

    def forget(self, *meters: str) -> None:
        for meter in meters:
            if self.readings.pop(meter, None):
                self._changed(meter)

    def _changed(self, meter: str) -> None:
        self.version += 1
        self._least.pop(meter, None)

    def add_lines(self, kind: str, size: int, values: dict[str, float]) -> None:
        lines = self.by_line.setdefault(kind, {})
        for key, value in values.items():
            series = lines.setdefault(key, {})
            series[size] = min(value, series.get(size, value))

    def series(self, meter: str) -> Series:
        """The least reading at each size, in order of size.

        Interference from the machine only ever adds to a cost, so of several calls on equal
        inputs the cheapest is the nearest to the truth.
        """
        if meter not in self._least:
            taken = sorted(self.readings.get(meter, {}).items())
            self._least[meter] = {size: min(values) for size, values in taken}
        return self._least[meter]

    def line_series(self, kind: str, key: str) -> Series:
        return dict(sorted(self.by_line.get(kind, {}).get(key, {}).items()))
