"""Readings of several random inputs of one size, for a cost that hangs on the luck of the draw."""

from __future__ import annotations

from dataclasses import replace
from statistics import fmean

from ..measure.protocol import Reading

# The mean of this many brings a search that may end anywhere to within about 15%.
DRAWS = 16
# Long calls are timed on fewer inputs, so that a size which was asked for still fits the budget.
_DRAWS_SECONDS = 0.05
# What one run of a line costs hardly depends on the draw, as long as the line gets to run.
_BY_RUN, _DRAWS_BY_RUN = ("bytes", "glimpses", "byte glimpses"), 4
# What a line adds up to over a call is nothing in a call that it did not run in.
_TOTALS = ("runs", "glimpsed runs", "comparisons", "moved", "walked", "spanned")


def draws_for(meter: str, seconds_each: float) -> int:
    if meter == "time" and seconds_each * DRAWS > _DRAWS_SECONDS:
        return max(1, int(_DRAWS_SECONDS / seconds_each))
    return _DRAWS_BY_RUN if meter in _BY_RUN else DRAWS


def mean_of(readings: list[Reading]) -> Reading:
    def means(tables: list[dict[str, float]], missing_is_zero: bool) -> dict[str, float]:
        found: dict[str, list[float]] = {}
        for table in tables:
            for key, value in table.items():
                found.setdefault(key, []).append(value)
        return {
            key: sum(values) / (len(tables) if missing_is_zero else len(values))
            for key, values in found.items()
        }

    kinds = {kind for each in readings for kind in each.by_line}
    return replace(
        max(readings, key=lambda each: each.value),
        value=fmean(each.value for each in readings),
        building=fmean(each.building for each in readings),
        spent=sum(each.spent for each in readings),
        extras=means([each.extras for each in readings], missing_is_zero=False),
        by_line={
            kind: means([each.by_line.get(kind, {}) for each in readings], kind in _TOTALS)
            for kind in kinds
        },
    )
