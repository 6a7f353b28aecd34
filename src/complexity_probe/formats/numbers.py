"""Reads columns of numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5 or 12 ms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from ..linear_fit import Floats
from .headers import unit_named

if TYPE_CHECKING:
    from .table import Table

MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none"})

# Spaces and apostrophes only ever group thousands.
_GROUPING = re.compile(r"(?<=\d)[ \xa0\u202f\u2009'\u2019](?=\d{3}(?!\d))")
_QUANTITY = re.compile(r"([-+−]?[.,]?\d[\d.,_]*(?:[eE][-+−]?\d+)?)\s*(%|[^\W\d_]*)")
_MULTIPLES = {"": 1.0, "k": 1e3, "K": 1e3, "M": 1e6}
_OTHER_MARK = {".": ",", ",": "."}
# Digits that could be the first group of a number with thousands.
_GROUP = r"[-+−]?[1-9]\d{0,2}"


@dataclass
class Numbers:
    values: Floats  # NaN where a cell is missing
    unit: str | None = None  # "s", "B" or "%" where the cells had units, and were converted


def _unit(suffix: str) -> tuple[str, float] | None:
    return ("%", 1) if suffix == "%" else unit_named(suffix)


def looks_numeric(cell: str) -> bool:
    match = _QUANTITY.fullmatch(_GROUPING.sub("", cell.strip()))
    return bool(match and (match[2] in _MULTIPLES or _unit(match[2])))


def read_numbers(table: Table, places: list[int], decimal: str | None) -> Iterator[Numbers]:
    """The columns at `places`. One whose decimal mark is in doubt follows the others."""
    columns = {place: table.column(place) for place in places}
    texts = {place: "\n".join(cells) for place, cells in columns.items()}
    marks = {place: decimal or _evident_mark(text) for place, text in texts.items()}
    agreed = set(filter(None, marks.values()))
    for place, cells in columns.items():
        mark = marks[place] or (min(agreed) if len(agreed) == 1 else _usual_mark(table, place))
        yield _plain(cells, texts[place], mark) or _written(table, place, cells, mark)


def _evident_mark(text: str) -> str | None:
    """The decimal mark, from the first number that can be read in only one way."""
    if "." not in text and "," not in text:
        return None
    for number in re.finditer(r"\d*[.,][\d.,]*\d(?:[eE][-+−]?\d)?", text):
        marks = re.findall("[.,]", number[0])
        if len(marks) > 1:
            return marks[-1] if marks[0] != marks[-1] else _OTHER_MARK[marks[0]]
        if not re.fullmatch(rf"{_GROUP}[.,]\d{{3}}", number[0]):
            return str(marks[0])
    return None


def _usual_mark(table: Table, place: int) -> str:
    """A point, unless a cell like 1,234 leaves it open; between semicolons, 1.234 does too."""
    for row, cell in enumerate(table.column(place)):
        if ("," in cell or (table.delimiter == ";" and "." in cell)) and looks_numeric(cell):
            remedy = "Give the decimal mark: --decimal . or --decimal ,"
            table.refuse(row, place, f"which may have decimals or thousands. {remedy}")
    return "."


def _plain(cells: list[str], text: str, mark: str) -> Numbers | None:
    """A whole column at once, if its numbers are bare or all end in the same unit."""
    first = _QUANTITY.fullmatch(cells[0])
    suffix = first[2] if first and _unit(first[2]) else ""
    ending, rows = f"{suffix}\n", len(cells)
    if _OTHER_MARK[mark] in text or f"{text}\n".count(ending) != rows:
        return None
    listed = text.removesuffix(suffix).replace(",", ".").replace(ending, ",")
    try:
        # A JSON parser is several times as fast as float(), and what it rejects is read by cell.
        values = np.array(msgspec.json.decode(f"[{listed}]", type=list[float]))
    except msgspec.DecodeError:
        return None
    unit, scale = _unit(suffix) or (None, 1)
    return Numbers(values * scale, unit) if len(values) == rows else None


def _written(table: Table, place: int, cells: list[str], mark: str) -> Numbers:
    group = _OTHER_MARK[mark]
    # Groups are of three, or of two and then three as in India.
    grouped = re.compile(rf"{_GROUP}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}(?:[{mark}]\d*)?")
    signs = str.maketrans({group: "", mark: ".", "−": "-"})
    values = np.full(len(cells), np.nan)
    units: set[str | None] = set()
    for row, cell in enumerate(map(str.strip, cells)):
        match = _QUANTITY.fullmatch(cell) or _QUANTITY.fullmatch(_GROUPING.sub("", cell))
        if not match and cell.lower() in MISSING:
            continue
        digits, suffix = match.groups() if match else ("", "")
        if group in digits and not grouped.fullmatch(digits):
            table.refuse(row, place, f"but the decimal mark here is {mark!r}. Use one throughout.")
        try:
            unit, scale = _unit(suffix) or (None, _MULTIPLES[suffix])
            values[row] = value = float(digits.translate(signs)) * scale
        except (KeyError, ValueError):
            table.refuse(row, place, "which is not a number. Correct it, or remove the row.")
        if abs(value) == np.inf:
            table.refuse(row, place, "which is too large. Correct it, or remove the row.")
        units.add(unit)
        if len(units) > 1:
            table.refuse(row, place, "unlike the rows above it. Give a unit in all, or in none.")
    return Numbers(values, units.pop() if units else None)
