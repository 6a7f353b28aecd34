"""Finds a function's caches, so that every call can start without them."""

from __future__ import annotations

import functools
import inspect
import sys
from collections import deque
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, Callable

from ..workload.tracebacks import is_ours, is_users

# Bounds the search in a program whose functions reach thousands of others.
_MAX_OBJECTS = 2000
# A table that holds this much before the first call is data and not a memo.
_MAX_TABLE = 100_000
_TABLES = (dict, list, set)
# A subclass from elsewhere may not survive being cleared and refilled.
_TABLE_MODULES = ("builtins", "collections")
_SCALARS = (int, float, bool, type(None))
CachedFunction = type(functools.cache(len))


class Caches:
    """The `functools` caches and the containers that a function can reach by name.

    The caches are always cleared. A container is put back only once it has proved to be a memo.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._package = str(getattr(function, "__module__", "")).partition(".")[0]
        self._clearers: list[Callable[[], None]] = []
        self._tables: list[tuple[Any, Any]] = []
        self._scalars: list[tuple[dict[str, Any], str, Any]] = []
        self._memos: list[tuple[Any, Any]] = []
        self._function = function
        self._known: set[int] = set()
        self.search()

    def search(self) -> None:
        """Take note of all that is within reach, and was not before."""
        queue: deque[tuple[Any, bool]] = deque([(self._function, True)])
        seen: set[int] = set()
        while queue and len(seen) < _MAX_OBJECTS:
            value, ours_to_reset = queue.popleft()
            if id(value) not in seen:
                seen.add(id(value))
                queue.extend(self._visit(value, ours_to_reset))

    def _is_new(self, value: object) -> bool:
        new = id(value) not in self._known
        self._known.add(id(value))
        return new

    def clear(self) -> None:
        for clear in self._clearers:
            clear()
        if self._memos:
            self.restore(self._memos)

    @property
    def any(self) -> bool:
        return bool(self._clearers or self._memos)

    def take_grown(self) -> list[tuple[Any, Any]]:
        """The containers that have grown, each with its first content. Each is given once."""
        grown = [pair for pair in self._tables if len(pair[0]) > len(pair[1])]
        if grown:
            self._tables = [pair for pair in self._tables if len(pair[0]) <= len(pair[1])]
        return grown

    def restore(self, tables: list[tuple[Any, Any]]) -> None:
        for table, content in tables:
            table.clear()
            (table.extend if isinstance(table, list) else table.update)(content)
        # A memo often comes with a global that says how far it is filled.
        for namespace, name, value in self._scalars:
            namespace[name] = value

    def keep_cold(self, tables: list[tuple[Any, Any]]) -> None:
        self._memos += tables

    def _visit(self, value: Any, resettable: bool) -> list[tuple[Any, bool]]:
        """What `value` leads to. Only its type is asked: any other question wakes a lazy proxy."""
        kind = type(value)
        if issubclass(kind, _TABLES):
            plain = resettable and kind.__module__ in _TABLE_MODULES and len(value) <= _MAX_TABLE
            if plain and self._is_new(value):
                self._tables.append((value, dict(value) if issubclass(kind, dict) else [*value]))
            return []
        if kind is FunctionType:
            return self._visit_function(value)
        if issubclass(kind, functools.partial):
            # A test's fixtures are bound this way.
            return [
                (each, resettable) for each in (value.func, *value.args, *value.keywords.values())
            ]
        if kind is MethodType:
            return [(value.__func__, resettable), (value.__self__, resettable)]
        if kind in (staticmethod, classmethod):
            return [(value.__func__, resettable)]
        if kind is CachedFunction:
            # A cached function of no arguments is set-up that is meant to happen once.
            if self._is_new(value) and _takes_arguments(value.__wrapped__):
                self._clearers.append(value.cache_clear)
            return [(value.__wrapped__, resettable)]
        owner = value if issubclass(kind, type) else kind
        if not _is_users_module(owner.__module__):
            return []
        members = own_attributes(value).items()
        held = [member for name, member in members if callable(member) or name[:2] != "__"]
        return [(each, True) for each in (owner, *owner.__bases__, *held)]

    def _visit_function(self, function: Any) -> list[tuple[Any, bool]]:
        namespace, file = function.__globals__, function.__code__.co_filename
        held = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        held += [*vars(function).values(), *map(_cell_content, function.__closure__ or ())]
        subject = is_users(file) or str(namespace.get("__name__")).split(".")[0] == self._package
        if not subject or is_ours(file):
            # A library's own tables are left alone, but its wrappers hold the user's caches.
            return [(each, hasattr(function, "__wrapped__")) for each in held]
        names = _names(function.__code__)
        named = {name: namespace[name] for name in names & namespace.keys()}
        self._scalars += [
            (namespace, name, value)
            for name, value in named.items()
            if type(value) in _SCALARS and id(function) not in self._known
        ]
        self._known.add(id(function))
        imported_inside = [sys.modules[name] for name in names if _is_users_module(name)]
        for module in [
            each for each in (*named.values(), *imported_inside) if type(each) is ModuleType
        ]:
            members = [vars(module)[name] for name in names & vars(module).keys()]
            own = _is_users_module(module.__name__)
            held += [member for member in members if own or callable(member)]
        return [(each, True) for each in (*named.values(), *held)]


def _takes_arguments(function: Any) -> bool:
    try:
        return bool(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return True


def own_attributes(value: Any) -> dict[str, Any]:
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return {}


def _is_users_module(name: str) -> bool:
    file = getattr(sys.modules.get(name), "__file__", None)
    return is_users(file) if file else name == "__main__" and name in sys.modules


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _cell_content(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None
