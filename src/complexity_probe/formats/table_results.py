"""Turns a table into results: classes where it holds costs, and plain regressions otherwise."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from ..analysis.external import add_doubt, result_from_columns, result_from_costs
from ..errors import ProbeError
from ..linear_fit import MIN_POINTS, Floats
from ..result import Note, Result
from . import headers
from .columns import choose_axes, find_name, unit_column
from .fit_request import FitRequest
from .numbers import Numbers, read_numbers
from .series import Places, evident_series, split_rows
from .table import Table

# Sizes are varied by factors. Years, ages and speeds are not.
_SIZE_SPAN = 10
# Whole numbers are exact in a float up to here.
_LARGEST_SIZE = 2**53
# A cost that ends below this share of where it began is more likely a rate or an error.
_FALLING = 0.5


@dataclass
class _Column:
    place: int
    name: str
    values: Floats
    # As a cost: what it measures, its unit, and how many of that unit each value is.
    meter: str | None
    unit: str
    scale: float


def results_of_table(table: Table, request: FitRequest) -> list[Result]:
    if len(table.lines) < MIN_POINTS:
        count = len(table.lines)
        raise ProbeError(f"A fit needs {MIN_POINTS} rows; {table.source} has {count}. Add more.")
    by = [find_name(name, table.header, "--by") for name in request.by]
    x_place, y_places = choose_axes(table, request.x, request.y, by)
    places = [x_place, *y_places]
    x, *ys = (
        _column(table, place, numbers, request, is_y=place != x_place)
        for place, numbers in zip(places, read_numbers(table, places, request.decimal), strict=True)
    )
    units = unit_column(table)
    used = places if units is None else [*places, units]
    results = []
    for y in ys:
        cost, notes = _is_cost(table, x, y, request)
        split = by or ([] if request.pool else evident_series(table, x.values, used, cost))
        columns = " and ".join(table.header[place] for place in split)
        # Whoever names both columns of a regression expects a line through all the rows.
        if split and not by and not cost and request.x and request.y:
            text = f"All rows are fitted together, though {columns} sorts them into series."
            notes.append(Note("series", f"{text} To fit each, add --by."))
            split = []
        if table.title_end:
            text = f"The text above the header, to line {table.title_end}, was taken as a title."
            notes.append(Note("title", text))
        for name, rows in split_rows(table, split):
            parts = filter(None, [name, y.name if len(ys) > 1 else ""])
            result = _result(
                table, ": ".join(parts) or PurePath(table.source).name, x, y, rows, cost
            )
            result.input += f", split by {columns}" if split else ""
            result.notes += notes
            results.append(result)
    return results


def _column(table: Table, place: int, numbers: Numbers, request: FitRequest, is_y: bool) -> _Column:
    name, values, unit = table.header[place], numbers.values, numbers.unit
    missing = np.isnan(values)
    if missing.any() and not request.skip_missing:
        remedy = "Fill it in, or leave such rows out with --skip-missing."
        table.refuse(int(missing.argmax()), place, f"so a value is missing. {remedy}")
    if is_y and not unit and not headers.unit_of(name):
        values, unit = _in_units_of_rows(table, values)
    if unit:
        meter = {"s": "time", "B": "memory"}.get(unit)
        name = f"{' '.join(headers.bare_name(name))} ({unit})".strip()
        return _Column(place, name, values, meter, unit, 1)
    return _Column(place, name, values, headers.meter_of(name), *headers.unit_of(name) or (name, 1))


def _in_units_of_rows(table: Table, values: Floats) -> tuple[Floats, str | None]:
    """`values` in seconds or bytes, if a column says what each row is in."""
    place = unit_column(table)
    if place is None:
        return values, None
    cells = [cell.strip() for cell in table.column(place)]
    units = {cell: headers.unit_of(f"({cell})") for cell in dict.fromkeys(cells)}
    first = units[cells[0]]
    for cell, unit in units.items():
        if cell != cells[0] and not (unit and first and unit[0] == first[0]):
            problem = f"which cannot be converted to {cells[0]!r}. Fit one unit at a time."
            table.refuse(cells.index(cell), place, problem)
    if not first:
        return values, None
    scales = {cell: unit[1] for cell, unit in units.items() if unit}
    return values * np.array([scales[cell] for cell in cells]), first[0]


def _is_cost(table: Table, x: _Column, y: _Column, request: FitRequest) -> tuple[bool, list[Note]]:
    """A class is claimed only where y is a cost, x is a size, and the values bear that out."""
    if request.cost is False:
        return False, []
    sized = headers.is_size(x.name)
    costly = bool(y.meter or request.expect or x.name.lower() == "n")
    spread = np.nanmax(x.values) >= _SIZE_SPAN * np.nanmin(x.values)
    if not request.cost and not (costly and (sized or spread) and not headers.is_rate(y.name)):
        why = f"nothing shows that {y.name} is a cost and {x.name} a size"
        if request.expect:
            raise ProbeError(f"--expect bounds a cost, but {why}. If they are, add --cost.")
        return False, [Note("no-class", f"No class is given: {why}. If they are, add --cost.")]
    unfit = [
        (
            x,
            (x.values < 1) | (x.values % 1 > 0) | (x.values > _LARGEST_SIZE),
            "a whole size from 1",
        ),
        (y, y.values <= 0, "a cost above zero"),
    ]
    for column, rows, needed in unfit:
        if rows.any():
            row = int(rows.argmax())
            if request.cost or request.expect:
                table.refuse(
                    row, column.place, f"but a class needs {needed}. Remove or rescale it."
                )
            where = f"line {table.lines[row]} has {column.name} = {column.values[row]:g}"
            return False, [Note("no-class", f"No class is given: it needs {needed}, and {where}.")]
    if not request.cost and not y.meter and _falls(x.values, y.values):
        why = f"{y.name} falls as {x.name} grows"
        if request.expect:
            raise ProbeError(f"--expect bounds a cost, but {why}. If it is one, add --cost.")
        return False, [Note("no-class", f"No class is given: {why}. If it is a cost, add --cost.")]
    return True, []


def _falls(x: Floats, y: Floats) -> bool:
    known = ~np.isnan(x + y)
    x, y = x[known], y[known]
    return bool(known.any() and y[x == x.max()].max() < _FALLING * y[x == x.min()].min())


def _result(table: Table, id: str, x: _Column, y: _Column, rows: Places, cost: bool) -> Result:
    known = ~np.isnan(x.values[rows] + y.values[rows])
    xs, ys = x.values[rows[known]], y.values[rows[known]]
    if cost and len(xs):
        # A cost of no known kind gets the caution that is due to a timing.
        result = result_from_costs(id, xs, ys * y.scale, y.unit, y.meter or "time")
        result.labels = {"x": x.name, "y": y.name}
    else:
        try:
            result = result_from_columns(id, xs, ys, x.name, y.name)
        except ProbeError as error:
            raise ProbeError(f"Cannot fit {y.name} against {x.name} in {id}. {error}") from None
    result.input = f"{y.name} against {x.name}, from {PurePath(table.source).name}"
    if not known.all():
        first = table.lines[rows[known.argmin()]]
        text = f"Rows with a missing value were left out: {(~known).sum():,}, from line {first}."
        result.notes.append(Note("skipped", text))
        if cost and np.nanmax(x.values[rows]) > xs.max():
            add_doubt(result, "the largest size has no value, so it may have timed out")
    return result
