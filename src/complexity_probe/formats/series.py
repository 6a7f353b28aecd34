"""Splits a table's rows into series."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from ..errors import ProbeError
from ..linear_fit import MIN_POINTS, Floats
from . import headers
from .columns import is_numeric
from .table import Table

# Past this, a column identifies rows and not series, and no one would read the report.
MAX_SERIES = 500

Places = NDArray[np.intp]


def _coded(table: Table, place: int) -> tuple[list[str], Places]:
    """The column's distinct values in order of appearance, and which of them each row has."""
    codes: defaultdict[str, int] = defaultdict(lambda: len(codes))
    cells = map(str.strip, table.column(place))
    rows = np.fromiter(map(codes.__getitem__, cells), np.intp, len(table.lines))
    values, counts = list(codes), np.bincount(rows)
    # In other letter case, a name with too few rows to be a series is a slip of the keys.
    usual = {values[code].casefold(): code for code in np.argsort(counts)}
    meant = [usual[v.casefold()] if counts[at] < MIN_POINTS else at for at, v in enumerate(values)]
    return values, np.array(meant)[rows]


def _members(codes: Places) -> list[Places]:
    order = np.argsort(codes, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
    return sorted(groups, key=lambda rows: int(rows[0]))


def split_rows(table: Table, by: list[int]) -> list[tuple[str, Places]]:
    """The name and the rows of each series. Without `by`, one series with no name."""
    codes, shown = np.zeros(len(table.lines), np.intp), []
    for place in by:
        values, own = _coded(table, place)
        if "" in values:
            row = int((own == values.index("")).argmax())
            table.refuse(row, place, "so the row is in no series. Fill it in, or add --pool.")
        distinct, codes = np.unique(codes * len(values) + own, return_inverse=True)
        if len(distinct) > MAX_SERIES:
            name = table.header[place]
            raise ProbeError(f"{name} makes over {MAX_SERIES} series. Choose another with --by.")
        # A bare 4 says nothing, where threads=4 does.
        prefix = f"{table.header[place]}=" if is_numeric(table, place) else ""
        shown.append(([prefix + value for value in values], own))
    return [
        (", ".join(values[own[rows[0]]] for values, own in shown), rows) for rows in _members(codes)
    ]


def evident_series(table: Table, x: Floats, used: list[int], by_number: bool) -> list[int]:
    """The columns that sort the rows into runs along x: words, or with `by_number` settings too.

    Fitting several series as one would let the cheapest hide the others.
    """
    found: list[int] = []
    codes = np.zeros(len(x), np.intp)
    for place, name in enumerate(table.header):
        if place in used or headers.is_incidental(name):
            continue
        numeric = is_numeric(table, place)
        if numeric and (not by_number or headers.meter_of(name) or headers.is_centre(name)):
            continue
        if len(set(table.column(place, MIN_POINTS * MAX_SERIES))) > MAX_SERIES:
            continue
        values, own = _coded(table, place)
        finer = np.unique(codes * len(values) + own, return_inverse=True)[1]
        if not codes.max() < finer.max() < MAX_SERIES:
            continue
        groups = [x[rows] for rows in _members(finer)]
        in_runs = sum(len(each) for each in groups if len(each) >= MIN_POINTS and np.ptp(each) != 0)
        runs = 2 * in_runs >= len(x)
        # A setting is tried at the same sizes as another; a number that follows the size is not.
        if runs and (not numeric or sum(len(np.unique(g)) for g in groups) > len(np.unique(x))):
            found.append(place)
            codes = finer
    return found
