"""The whole numbers that a function is given or names. One may be the length of a window."""

from __future__ import annotations

from collections import deque
from types import FrameType

from .cold import own_attributes

# A shorter window fills at the sizes that are measured anyway, and a longer one out of reach.
_LEAST, _MOST = 50, 10_000


def constants_of(frame: FrameType) -> set[int]:
    code, held = frame.f_code, frame.f_locals
    names = (*code.co_varnames[: code.co_argcount + code.co_kwonlyargcount], *code.co_freevars)
    given = [held.get(name) for name in names]
    named = [frame.f_globals.get(name) for name in code.co_names]
    fields = [each for value in given for each in own_attributes(value).values()]
    values = [*code.co_consts, *given, *named, *fields]
    values += [each.maxlen for each in values if type(each) is deque]
    return {abs(each) for each in values if type(each) is int and _LEAST <= abs(each) <= _MOST}
