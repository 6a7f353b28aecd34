"""The table at the top of a page of several results."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..analysis.comparison import Comparison
from ..result import Result
from . import comparison as comparing
from . import phrases
from .markup import Content, Markup, badge, table, tag
from .regression import equation
from .selection import Entry
from .tables import summary_cells

_SPARK_WIDTH, _SPARK_HEIGHT, _SPARK_POINTS = 80, 24, 24
# A sparkline that fills its height rises by this exponent, so steepness compares across rows.
_SPARK_EXPONENT = 2
# In order. A column that no row fills is left out.
_TITLES = (
    *("status", "result", "class", "expected", "exponent", "line", "R²", "linear?", "memory"),
    *("constant factor", "log-log"),
)


def anchor(place: int) -> str:
    return f"result-{place}"


def summary(entries: Sequence[Entry], comparisons: Sequence[Comparison]) -> Markup:
    """A row for each entry that links to its section, then those that only the old run has."""
    rows = [_row(entry, place) for place, entry in enumerate(entries)]
    rows += [
        {
            "status": badge(each.status),
            "result": tag("span", each.id, class_="name"),
            **_change(each),
        }
        for each in comparisons
        if each.status == "deselected"
    ]
    titles = [title for title in _TITLES if any(row.get(title) for row in rows)]
    listing = table(([row.get(title) for title in titles] for row in rows), titles, "summary")
    return tag("div", listing, class_="overview")


def badges(entry: Entry) -> Markup:
    compared = (
        [badge(entry.comparison.status, entry.comparison.outcome)] if entry.comparison else []
    )
    return Markup(" ".join([*compared, badge(entry.result.status)]).strip())


def _row(entry: Entry, place: int) -> dict[str, Content]:
    result = entry.result
    row: dict[str, Content] = {
        "status": badges(entry),
        "result": tag("a", result.id, href=f"#{anchor(place)}", class_="name"),
    }
    if not result.is_cost:
        fit = result.fits.get("linear")
        row["linear?"] = tag("span", phrases.linearity(result), class_="name")
        return row | ({"line": equation(result, fit), "R²": f"{fit.r_squared:.4f}"} if fit else {})
    row |= {**summary_cells(result), "log-log": _sparkline(result)}
    return row | (_change(entry.comparison) if entry.comparison else {})


def _change(comparison: Comparison) -> dict[str, Content]:
    _, growth, memory, factor, _ = comparing.cells(comparison)
    return {"class": growth, "memory": memory, "constant factor": factor}


def _sparkline(result: Result) -> Markup:
    """Drawn without matplotlib, so that every result of a large suite can afford one."""
    name = next(iter(result.sizes))
    points = [point for point in result.along(name) if point.value > 0 < point.size[name]]
    points = points[:: 1 + len(points) // _SPARK_POINTS]
    logs = [(math.log(point.size[name]), math.log(point.value)) for point in points]
    if len({x for x, _ in logs}) < 2:
        return Markup()
    xs, ys = zip(*logs, strict=True)
    across = max(xs) - min(xs)
    up = max(max(ys) - min(ys), _SPARK_EXPONENT * across)
    line = " ".join(
        f"{1 + (x - min(xs)) / across * (_SPARK_WIDTH - 2):.1f},"
        f"{_SPARK_HEIGHT - 1 - (y - min(ys)) / up * (_SPARK_HEIGHT - 2):.1f}"
        for x, y in logs
    )
    return tag("svg", tag("polyline", points=line), class_="spark", aria_hidden="true")
