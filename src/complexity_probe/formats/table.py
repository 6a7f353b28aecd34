"""Splits a delimited text file into its header and cells. No row of data is ever left out."""

from __future__ import annotations

import csv
import io
import re
from array import array
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import NoReturn

from ..errors import ProbeError
from ..linear_fit import MIN_POINTS
from .numbers import looks_numeric

# Each cell takes about 60 bytes while it is read, so these keep to a few gigabytes.
MAX_ROWS, MAX_CELLS = 10_000_000, 40_000_000
# In order of preference: the later ones also turn up inside numbers and names.
_DELIMITERS = "\t;|, "
# The header is sought in this many rows.
_SAMPLE_ROWS = 200
_RULE = re.compile(r"[\s:=+|`-]*")


@dataclass
class Table:
    source: str
    delimiter: str
    header: list[str]
    cells: list[str]  # row after row
    lines: array[int]  # where each row ends in the file
    title_end: int = 0  # the last line with text above the header

    def column(self, place: int, rows: int | None = None) -> list[str]:
        width = len(self.header)
        return self.cells[place : rows and rows * width : width]

    def refuse(self, row: int, place: int, problem: str) -> NoReturn:
        cell = self.cells[row * len(self.header) + place].strip()
        value = repr(cell[:60]) if cell else "empty"
        where = f"{self.source}, line {self.lines[row]}"
        raise ProbeError(f"{where}: {self.header[place]} is {value}, {problem}")


def read_table(text: str, source: str) -> Table:
    lines = max(text.count("\n"), text.count("\r"))
    if lines > MAX_ROWS + 1:
        raise ProbeError(f"{source} is over the limit of {MAX_ROWS:,} rows. Fit a sample of them.")
    content = text.encode()
    samples = {each: _sample(content, each) for each in _DELIMITERS}
    delimiter = _choose_delimiter(samples)
    start, header = _find_header(samples[delimiter], source)
    if lines * len(header) > MAX_CELLS:
        raise ProbeError(f"{source} is over the limit of {MAX_CELLS:,} cells. Remove some columns.")
    table = Table(source, delimiter, [], [], array("I"))
    above = enumerate(samples[delimiter][:start], 1)
    table.title_end = max((line for line, row in above if not _is_blank(row)), default=0)
    table.header = [
        " ".join(name.lstrip("#").split()) or f"column {place}"
        for place, name in enumerate(header, 1)
    ]
    _read_rows(table, content, start, header)
    return table


def _lines(content: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")


def _sample(content: bytes, delimiter: str) -> list[list[str]]:
    reader = csv.reader(_lines(content), delimiter=delimiter, skipinitialspace=True)
    try:
        return list(islice(reader, _SAMPLE_ROWS))
    except csv.Error:
        return []


def _numbers_in(row: list[str]) -> int:
    return sum(map(looks_numeric, row))


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_blank(row: list[str]) -> bool:
    """Empty, or a rule of dashes."""
    return bool(_RULE.fullmatch("".join(row)))


def _choose_delimiter(samples: dict[str, list[list[str]]]) -> str:
    """The first that puts two numbers in nearly as many rows as any other does."""
    rows = {each: sum(_numbers_in(row) >= 2 for row in sample) for each, sample in samples.items()}
    return next(each for each in _DELIMITERS if 2 * rows[each] >= max(rows.values()))


def _find_header(sample: list[list[str]], source: str) -> tuple[int, list[str]]:
    """The place of the header, and its cells. Without one, the first row's place and no names."""
    widths = {place: len(row) for place, row in enumerate(sample) if _numbers_in(row) >= 2}
    if not widths:
        rows = [(line, row) for line, row in enumerate(sample, 1) if not _is_blank(row)][:2]
        seen = f"line {rows[-1][0]} reads {' '.join(rows[-1][1])[:60]!r}" if rows else "it is empty"
        raise ProbeError(
            f"{source} has no row with two numbers near its top; {seen}. Give a CSV or TSV table "
            "of plain numbers, or the JSON of pytest-benchmark, Google Benchmark or hyperfine."
        )
    # A title may have numbers in it too, but too few rows of them to be a table.
    usual = mode(widths.values())
    first = next(
        at for count, at in enumerate(widths, 1) if widths[at] == usual or count == MIN_POINTS
    )
    # A row with a number in it is passed over here, so that a faulty first row is read as data.
    for place in reversed(range(first)):
        row = sample[place]
        if _filled(row) >= 2 and not _numbers_in(row) and not _is_blank(row):
            shifted = row[0] == "#" and len(row) == len(sample[first]) + 1
            return place, row[shifted:]
    following = next((row for row in sample[first + 1 :] if _numbers_in(row) >= 2), [])
    if _numbers_in(following) > _numbers_in(sample[first]):
        return first, sample[first]  # Some of its names are numbers, as in "n,1,2,4".
    for place, row in enumerate(sample[:first]):
        if not _is_blank(row) and not row[0].startswith("#"):
            raise ProbeError(
                f"{source}, line {place + 1}: this is no header for the rows below it. "
                "Name each column, with the separator that the rows have."
            )
    return first, [""] * len(sample[first])


def _read_rows(table: Table, content: bytes, start: int, header: list[str]) -> None:
    reader = csv.reader(
        _lines(content), delimiter=table.delimiter, skipinitialspace=True, strict=True
    )
    width, cells, lines = len(header), table.cells, table.lines
    try:
        for row in islice(reader, start + any(header), None):
            # This loop is the slowest step, so an ordinary row is known by its first cell.
            first = row[0] if len(row) == width else ""
            if not first[-1:].isalnum() or first[0] == "#" or first == header[0]:
                # Not any "#": a spreadsheet writes #N/A for a value that it lacks.
                remark = row and row[0][:2] in ("#", "# ") and _numbers_in(row) < 2
                if remark or row == header or _is_blank(row):
                    continue
                if len(row) != width:
                    row = _fitted(row, table, reader.line_num)
            cells += row
            lines.append(reader.line_num)
    except csv.Error as error:
        line = lines[-1] + 1 if lines else reader.line_num
        raise ProbeError(f"{table.source}, from line {line}: {error}. Check the quotes.") from None


def _fitted(row: list[str], table: Table, line: int) -> list[str]:
    """`row` at the header's width. Only empty cells at its end may come or go."""
    width = len(table.header)
    # Between spaces an empty cell leaves no trace, so there is no telling which one is missing.
    if _filled(row[width:]) or (table.delimiter == " " and len(row) < width - 1 + _named(table)):
        raise ProbeError(
            f"{table.source}, line {line}: there are {len(row)} cells, but the header has {width}. "
            f"Put quotes round any cell with {table.delimiter!r} in it."
        )
    return (row + [""] * width)[:width]


def _named(table: Table) -> bool:
    """Whether the last column is a real one, and not the trace of a trailing separator."""
    return table.header[-1] != f"column {len(table.header)}"
