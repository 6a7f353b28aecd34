"""Chooses an input for a parameter that was given none: by its hint, else by its name."""

from __future__ import annotations

import inspect
import re
from dataclasses import dataclass, replace
from typing import Any

from ..errors import ProbeError
from . import hints, inputs
from .inputs import BUILT_IN, Source

# A made-up value for one of these could touch a file, a host or a shell.
_NEVER_GUESSED = frozenset(
    "path paths pathname filepath file files filename filenames fname dir dirname directory folder "
    "dst dest url urls uri endpoint host hostname address cmd command commands argv popenargs "
    "script sql".split()
)
_BY_NAME = {
    name: BUILT_IN[kind]
    for kind, names in {
        "n": "n m size count length num number limit depth",
        "text": "text s string str sentence word doc document source content message haystack",
        "words": "words strings names lines tokens",
        "bytes": "bytes blob payload buffer",
        "floats": "floats",
        "matrix": "matrix grid",
        "graph": "graph adjacency adj",
        "edges": "edges",
        "pairs": "pairs points intervals",
        "dict": "dict mapping",
        "frame": "df frame dataframe",
    }.items()
    for name in names.split()
}
_SOUGHT = frozenset(
    "target needle key value val item element object x query pattern prefix sub".split()
)
_SMALL = frozenset("k top window width step batch chunk index".split())
_NO_CLUE = "by default"
# Enough to make a top-k or a window do its work, and far below the sizes that decide the class.
_SMALL_NUMBER = 10
# No built-in input holds these, so a search for one runs to the end.
_ABSENT: dict[Any, Any] = {int: -1, float: -1.0, str: "#", bytes: b"#" * 8}


@dataclass(frozen=True)
class Guess:
    """Either a `source` that grows with a size, or a fixed `value`."""

    why: str
    source: Source | None = None
    value: Any = None
    values: hints.Column | None = None  # others like it, for a run of operations


def guess_inputs(
    parameters: list[inspect.Parameter], owner: Any, sizes_wanted: int, operation: bool = False
) -> dict[str, Guess]:
    """A guess for each parameter. At least `sizes_wanted` of them grow, if that many exist.

    An `operation` on a structure takes single values beside it, whatever they are called.
    """
    hinted = {each.name: _hint(each, owner) for each in parameters}
    growing = {name: _growing(name, hint) for name, hint in hinted.items()}
    if sizes_wanted and parameters and parameters[0].name == "x" and hinted["x"] is None:
        growing["x"] = _forced("x", None)  # First in line, x is the data and not a value sought.
    for name, hint in hinted.items():
        if sum(map(bool, growing.values())) < sizes_wanted and not growing[name]:
            growing[name] = _forced(name, hint)
    guesses: dict[str, Guess] = {}
    leads: list[Source] = []
    for name, guess in growing.items():
        lead = leads[0] if leads else None
        if guess and len(leads) >= sizes_wanted:
            # Beside a collection, a string is something to look for and not a second collection.
            sought = guess.source is inputs.TEXT and lead not in (inputs.TEXT, inputs.SIZE)
            guess = None if operation or sought else guess
        if guess and guess.why == _NO_CLUE and lead:
            guess = replace(guess, source=lead)
        if guess and guess.source:
            leads.append(guess.source)
            guesses[name] = guess
    lead = leads[0] if leads else None
    return {name: guesses.get(name) or _fixed(name, hinted[name], lead) for name in hinted}


def has_size(parameter: inspect.Parameter, owner: Any) -> bool:
    """Whether the parameter can be the one that grows, and is not just a value to act on."""
    hint = _hint(parameter, owner)
    counts = hint is int and _words(parameter.name)[-1] not in _SOUGHT
    return counts or _growing(parameter.name, hint) is not None


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()) or [name]


def _hint(parameter: inspect.Parameter, owner: Any) -> Any:
    name = parameter.name
    try:
        hint = hints.resolve(parameter.annotation, owner)
    except hints.UnknownHint:
        raise _cannot_build(name, str(parameter.annotation)) from None
    is_path = hasattr(hint, "__fspath__")
    if is_path or (_words(name)[-1] in _NEVER_GUESSED and hint not in (int, float)):
        raise ProbeError(
            f"The parameter {name} looks like a path, URL or command, and those are never "
            f"guessed. Pass --input {name}=file for a temporary file of n lines, "
            f"--input {name}=module:function to build your own, or --arg {name}=VALUE."
        )
    return hint


def _cannot_build(name: str, hint: str) -> ProbeError:
    return ProbeError(
        f"Cannot build an input for {name}: {hint}. Pass --input {name}=module:function, a "
        f"function of n that returns one, or fix it with --arg {name}=VALUE."
    )


def _growing(name: str, hint: Any) -> Guess | None:
    """The guess for a parameter that clearly has a size, or else None."""
    words = _words(name)
    by_name = _BY_NAME.get(words[-1])
    scalar_name = words[-1] in _SOUGHT or not _SMALL.isdisjoint(words)
    if hint is int:
        return Guess("from the hint int", inputs.SIZE) if name in ("n", "m") else None
    if hint is None:
        if scalar_name:
            return None
        source = by_name or inputs.INTS
        why = f"from the name {name}" if by_name else _NO_CLUE
    else:
        if scalar_name and hint in (str, bytes):
            return None
        try:
            source = hints.sized_source(hint)
        except hints.UnknownHint:
            return None
        why = f"from the hint {hints.written(hint)}"
    if "sorted" in words and source.shaped:
        items = source.items
        label = f"{source.description}, ascending"
        source = replace(source, description=label, items=lambda n: sorted(items(n)))
    return Guess(why, source)


def _forced(name: str, hint: Any) -> Guess | None:
    """The guess for a parameter that has to grow, since no other does."""
    if hint is None:
        return Guess(_NO_CLUE, inputs.SIZE if name in _SMALL else inputs.INTS)
    source = {int: inputs.SIZE, float: inputs.SIZE, str: inputs.TEXT, bytes: inputs.BYTES}.get(hint)
    return Guess(f"from the hint {hints.written(hint)}", source) if source else None


def _fixed(name: str, hint: Any, lead: Source | None) -> Guess:
    words = _words(name)
    textual = lead in (inputs.TEXT, inputs.WORDS)
    if hint in (int, None) and words[-1] not in _SOUGHT:
        return Guess("a small number", value=_SMALL_NUMBER)
    kind = hint or (str if textual else int)
    try:
        values = hints.column(kind)
    except hints.UnknownHint:
        raise _cannot_build(name, hints.written(hint)) from None
    if kind in _ABSENT and (words[-1] in _SOUGHT or kind is not float):
        return Guess("absent from the input", value=_ABSENT[kind], values=values)
    return Guess(f"from the hint {hints.written(hint)}", value=values(1)[0], values=values)
