"""Builds inputs from type hints. The outermost collection has n items; inner ones stay small."""

from __future__ import annotations

import collections.abc as abc
import dataclasses
import datetime
import enum
import inspect
import random
import sys
import types
import typing
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import replace
from decimal import Decimal
from typing import Any, Callable

from . import inputs
from .inputs import Source

Column = Callable[[int], list[Any]]

# The length of a collection inside another: constant, so that n counts one thing.
_INNER_LENGTH = 3
# Hints nested deeper than this are taken to refer to themselves.
_MAX_DEPTH = 6

_SEQUENCES: dict[Any, Callable[[Any], Any]] = {
    **dict.fromkeys([list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection], list),
    **dict.fromkeys([abc.Reversible, abc.Sized, abc.Container], list),
    **dict.fromkeys([set, abc.Set, abc.MutableSet], set),
    **dict.fromkeys([abc.Iterator, abc.Generator], iter),
    **{kind: kind for kind in (tuple, frozenset, deque)},
}
_MAPPINGS: dict[Any, Callable[[Any], Any]] = {
    **dict.fromkeys([dict, abc.Mapping, abc.MutableMapping], dict),
    OrderedDict: OrderedDict,
    Counter: lambda pairs: Counter(dict(pairs)),
    defaultdict: lambda pairs: defaultdict(None, pairs),
}
_START = datetime.datetime(2000, 1, 1)
_FROM_INT: dict[Any, Callable[[int], Any]] = {
    bool: lambda value: value % 2 == 0,
    complex: complex,
    Decimal: Decimal,
    datetime.datetime: lambda value: _START + datetime.timedelta(seconds=value),
    datetime.date: lambda value: _START.date() + datetime.timedelta(days=value % 36_500),
    type(None): lambda value: None,
}


class UnknownHint(Exception):
    """No input can be built for this hint."""


def resolve(annotation: Any, owner: Any) -> Any:
    """The hint that an annotation of `owner` means, or None. One bad hint spoils no other."""
    if annotation is inspect.Parameter.empty:
        return None
    owner = inspect.unwrap(owner)
    module = sys.modules.get(getattr(owner, "__module__", ""))
    names = getattr(owner, "__globals__", None) or getattr(module, "__dict__", {})
    holder = types.SimpleNamespace(__annotations__={"hint": annotation})
    generics = {each.__name__: each for each in getattr(owner, "__type_params__", ())}
    try:
        # Names imported only under TYPE_CHECKING are mostly typing's own.
        hint = typing.get_type_hints(holder, {**vars(typing), **names}, generics)["hint"]
    except Exception:
        raise UnknownHint(annotation) from None
    hint = plain(hint)
    return None if hint in (Any, object) or isinstance(hint, typing.TypeVar) else hint


def plain(hint: Any) -> Any:
    """The hint without Optional, aliases and the like; of a union, the first member."""
    if typing.get_origin(hint) in (typing.Union, getattr(types, "UnionType", typing.Union)):
        return plain(next(each for each in typing.get_args(hint) if each is not type(None)))
    for wrapped in ("__supertype__", "__value__"):
        if hasattr(hint, wrapped) and not _is_array(hint):
            return plain(getattr(hint, wrapped))
    return hint


def written(hint: Any) -> str:
    if inspect.isclass(hint) and not typing.get_args(hint):
        return hint.__name__
    if isinstance(hint, list):
        return f"[{', '.join(map(written, hint))}]"
    if _is_array(hint):
        return "ndarray"
    name = getattr(typing.get_origin(hint), "__name__", "")
    arguments = ["..." if each is ... else written(each) for each in typing.get_args(hint)]
    return f"{name}[{', '.join(arguments)}]" if name and arguments else name or str(hint)


def sized_source(hint: Any) -> Source:
    """An input of size n for a collection, a string or a record that holds one."""
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint is str:
        return inputs.TEXT
    if hint in (bytes, bytearray, memoryview):
        return replace(inputs.BYTES, pack=lambda items: hint(bytes(items)))
    if _is_array(hint):
        whole = "int" in str(arguments[-1:])
        kind = "numpy array of {n} distinct random integers"
        return Source(kind, inputs.distinct_ints, inputs.ARRAY.pack) if whole else inputs.ARRAY
    if str(getattr(origin, "__module__", "")).startswith("pandas"):
        series = Source("pandas series of {n} random floats", inputs.floats, origin)
        return inputs.FRAME if origin.__name__ == "DataFrame" else series
    if _fields(hint) or (origin is tuple and len(arguments) > 1 and arguments[1] is not ...):
        return _sized_record(hint)
    if origin in _MAPPINGS:
        if _is_graph(arguments):
            return inputs.BUILT_IN["graph"]
        label = f"{written(hint)} of {{n}} random entries"
        return Source(label, _items(hint, 0), _MAPPINGS[origin])
    if origin not in _SEQUENCES:
        raise UnknownHint(hint)
    item = plain(arguments[0]) if arguments else int
    if origin is list and _is_row(item):
        cells = _items(item, 0)
        label = f"{{n}} by {{n}} matrix of {_plural(typing.get_args(item)[0])}, as lists"
        return Source(label, lambda n: [cells(n) for _ in range(n)], shaped=False)
    pack = _SEQUENCES[origin]
    label = f"{'iterator' if pack is iter else pack.__name__} of {{n}} {_plural(item)}"
    return Source(label, _items(hint, 0), None if pack is list else pack, shaped=pack is not set)


def column(hint: Any, depth: int = 0) -> Column:
    """A maker of any number of small values of the hinted type, distinct where they can be."""
    hint = plain(hint)
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if depth > _MAX_DEPTH:
        raise UnknownHint(hint)
    if hint in (int, Any, object, abc.Hashable, typing.Hashable) or type(hint) is typing.TypeVar:
        return inputs.distinct_ints
    if hint is float or hint is str:
        return inputs.floats if hint is float else inputs.words
    if hint is bytes:
        return lambda n: [word.encode() for word in inputs.words(n)]
    if hint in _FROM_INT:
        return lambda n: list(map(_FROM_INT[hint], inputs.distinct_ints(n)))
    if origin is typing.Literal or isinstance(hint, enum.EnumMeta):
        choices = list(arguments or hint)
        return lambda n: random.choices(choices, k=n)
    parts = _fields(hint)
    if parts:
        columns = {name: column(part, depth + 1) for name, part in parts.items()}
        return lambda n: [
            hint(**dict(zip(columns, row))) for row in zip(*(make(n) for make in columns.values()))
        ]
    if origin is tuple and arguments and arguments[-1] is not ...:
        members = [column(each, depth + 1) for each in arguments]
        return lambda n: list(zip(*(make(n) for make in members)))
    pack = _SEQUENCES.get(origin) or _MAPPINGS.get(origin)
    if pack is None:
        raise UnknownHint(hint)
    items = _items(hint, depth + 1)

    def chunks(n: int) -> list[Any]:
        flat = items(n * _INNER_LENGTH)
        return [pack(flat[at : at + _INNER_LENGTH]) for at in range(0, len(flat), _INNER_LENGTH)]

    return chunks


def _items(collection: Any, depth: int) -> Column:
    """The items of a collection; for a mapping, its pairs."""
    arguments = typing.get_args(collection)
    if (typing.get_origin(collection) or collection) in _MAPPINGS:
        key, value = (*arguments, int)[:2] if arguments else (str, int)
        keys, values = column(key, depth), column(value, depth)
        return lambda n: list(zip(keys(n), values(n)))
    return column(arguments[0] if arguments else int, depth)


def _fields(hint: Any) -> dict[str, Any]:
    """The hints of a record's fields, but for those that have defaults."""
    if not inspect.isclass(hint):
        return {}
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        needed = list(inspect.signature(hint).parameters.values())
        names = [each.name for each in needed if each.default is each.empty]
        names = names or [each.name for each in needed]
    else:
        names = sorted(getattr(hint, "__required_keys__", ()))
    if not names:
        return {}
    try:
        hints = typing.get_type_hints(hint)
    except Exception:
        raise UnknownHint(hint) from None
    return {name: hints.get(name, int) for name in names}


def _sized_record(hint: Any) -> Source:
    """A record or tuple whose collections all have n items."""
    named = _fields(hint)
    parts = [plain(part) for part in named.values() or typing.get_args(hint)]
    sources: dict[int, Source] = {}
    for place, part in enumerate(parts):
        if part is not str and not _fields(part):
            try:
                sources[place] = sized_source(part)
            except UnknownHint:
                continue
    sources = sources or {place: inputs.TEXT for place, part in enumerate(parts) if part is str}
    if not sources:
        raise UnknownHint(hint)
    small = {place: column(part) for place, part in enumerate(parts) if place not in sources}

    def build(n: int) -> Any:
        values = [
            sources[i].build(n) if i in sources else small[i](1)[0] for i in range(len(parts))
        ]
        return hint(**dict(zip(named, values))) if named else tuple(values)

    holding = " and a ".join(source.description for source in sources.values())
    return Source(f"{written(hint)} holding a {holding}", build, shaped=False)


def _is_array(hint: Any) -> bool:
    origin = typing.get_origin(hint) or hint
    return getattr(origin, "__name__", "") in ("ndarray", "NDArray")


def _is_row(hint: Any) -> bool:
    return typing.get_origin(hint) is list and typing.get_args(hint) in ((int,), (float,))


def _is_graph(arguments: tuple[Any, ...]) -> bool:
    """dict[int, list[int]]: its values must be among its keys, in case it is a graph."""
    return arguments[:1] == (int,) and arguments[1:] == (list[int],)


def _plural(item: Any) -> str:
    names = {int: "distinct random integers", float: "random floats", str: "random words"}
    return names.get(int if type(item) is typing.TypeVar else item, f"random {written(item)}")
