"""What a function is given or names: a whole number may be the length of a window."""

from __future__ import annotations

from collections import deque
from types import FrameType
from typing import Any

from .cold import own_attributes

# A shorter window fills at the sizes that are measured anyway, and a longer one out of reach.
_LEAST, _MOST = 50, 10_000
# One function with more such numbers than this holds a table of data, and not settings.
_TABLE = 32


def known_to(frame: FrameType) -> list[Any]:
    """Its literals, arguments and globals, and the arguments' attributes. No code is run."""
    code, held = frame.f_code, frame.f_locals
    names = (*code.co_varnames[: code.co_argcount + code.co_kwonlyargcount], *code.co_freevars)
    given = [held.get(name) for name in names]
    named = [frame.f_globals.get(name) for name in code.co_names]
    fields = [each for value in given for each in own_attributes(value).values()]
    return [*code.co_consts, *given, *named, *fields]


def constants_among(values: list[Any]) -> set[int]:
    values = [each.maxlen if type(each) is deque else each for each in values]
    found = {abs(each) for each in values if type(each) is int and _LEAST <= abs(each) <= _MOST}
    return found if len(found) <= _TABLE else set()
