"""Chooses a table's x, y and series columns: those asked for, or else the obvious ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..errors import ProbeError, did_you_mean
from . import headers
from .numbers import MISSING, looks_numeric
from .table import Table

# Enough rows to tell a column of numbers from one of words.
_SAMPLE_ROWS = 200
_LISTED = 20


def find_name(wanted: str, names: Sequence[str], option: str, kind: str = "column") -> int:
    """The place of `wanted`, where letter case, punctuation and a unit need not match."""
    forms: list[Callable[[str], object]] = [str, headers.words_of]
    # "time" finds "time (ms)", but "time (s)" does not.
    forms += [] if headers.unit_of(wanted) else [headers.bare_name]
    for form in forms:
        places = [at for at, name in enumerate(names) if form(name) == form(wanted) and form(name)]
        if len(places) == 1:
            return places[0]
        if places:
            found = " and ".join(f"{names[at]} ({kind} {at + 1})" for at in places)
            raise ProbeError(f"{option} {wanted} matches {found}. Give the full name or number.")
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise ProbeError(
        f"{option} {wanted}: there is no such {kind}.{did_you_mean(wanted, names)} "
        f"The {kind}s are: {', '.join(names[:_LISTED])}."
    )


def choose_axes(
    table: Table, x: str | None, ys: Sequence[str], by: list[int]
) -> tuple[int, list[int]]:
    """The place of x, and those of the y columns."""
    names = table.header
    x_place = None if x is None else find_name(x, names, "--x")
    y_places = list(dict.fromkeys(find_name(y, names, "--y") for y in ys))
    if x_place in y_places:
        raise ProbeError(f"--x and --y are both {x}. Name two different columns.")
    numeric = [at for at in range(len(names)) if at not in by and is_numeric(table, at)]
    free = [at for at in numeric if at != x_place and at not in y_places]
    if len(numeric) > 2:
        free = [at for at in free if not _is_bookkeeping(table, at)]

    def those(test: Callable[[str], object]) -> list[int]:
        return [at for at in free if at != x_place and test(names[at])]

    def unclear(option: str) -> ProbeError:
        listed = ", ".join(names[at] for at in numeric[:_LISTED])
        return ProbeError(
            f"Cannot tell which column of {table.source} is {option}. Name them with --x and --y. "
            f"The columns of numbers are: {listed}."
        )

    if x_place is None:
        others = those(lambda name: name.lower() != "y" and not headers.meter_of(name))
        choices = those(lambda name: name.lower() in ("x", "n")) or those(headers.is_size) or others
        # Of two columns that say nothing, the first is x.
        if len(free) + len(y_places) == 2:
            choices = (choices or free)[:1]
        if len(choices) != 1:
            raise unclear("x")
        (x_place,) = choices
    y_places = y_places or those(lambda name: name.lower() == "y") or those(headers.meter_of)
    y_places = y_places or those(headers.is_centre)[:1]
    if not y_places and (len(those(str)) == 1 or headers.is_size(names[x_place])):
        y_places = those(str)
    if not y_places:
        raise unclear("y")
    return x_place, y_places


def is_numeric(table: Table, place: int) -> bool:
    """Mostly numbers, so that a stray word is reported and does not hide its column."""
    cells = [
        cell for cell in table.column(place, _SAMPLE_ROWS) if cell.strip().lower() not in MISSING
    ]
    return bool(cells) and 2 * sum(map(looks_numeric, cells)) >= len(cells)


def _is_bookkeeping(table: Table, place: int) -> bool:
    """Repeat counts, spreads, and the unnamed row numbers that data frames write."""
    cells = [cell.strip() for cell in table.column(place, _SAMPLE_ROWS)]
    counting = any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))
    name = table.header[place]
    return headers.is_incidental(name) or (counting and name == f"column {place + 1}")


def unit_column(table: Table) -> int | None:
    """A column that gives each row's unit."""
    named = [headers.words_of(name)[-1:] in (["unit"], ["units"]) for name in table.header]
    return named.index(True) if any(named) else None
