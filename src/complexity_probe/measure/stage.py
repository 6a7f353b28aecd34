"""Prepares calls: builds fresh, seeded arguments, and tears them down afterwards."""

from __future__ import annotations

import functools
import inspect
import operator
import pickle
import random
import sys
from collections.abc import Sized
from itertools import islice
from typing import Any, Callable

from ..errors import ProbeError
from ..workload.binding import Binding
from ..workload.providers import Size
from ..workload.spec import Args

_DONE = object()
# A longer tuple is a sequence, and not a few things that were returned together.
_TUPLE_FIELDS = 8
# Arguments, a list, a record and its fields.
_TEXT_DEPTH, _TEXT_ITEMS_TRIED = 3, 4


def seed_inputs(seed: int, size: Size, draw: int) -> None:
    """Equal sizes get equal inputs, in every repeat and for every function of a race."""
    # Further draws share their seed across sizes, so that much of their luck cancels in a slope.
    mixed = hash((seed, 0, draw) if draw else (seed, *size.values())) % 2**32
    random.seed(mixed)
    numpy_random = sys.modules.get("numpy.random")
    if numpy_random:
        numpy_random.seed(mixed)


class Stage:
    """The inputs of one reading, with the teardowns that they still owe."""

    def __init__(self, binding: Binding, size: Size) -> None:
        self._binding, self._size = binding, size
        self._open: list[Any] = []

    async def values(self) -> dict[str, Any]:
        values = {}
        for name, provider in self._binding.providers.items():
            value = provider.build(self._size)
            if provider.staged and inspect.isawaitable(value):
                value = await value
            elif provider.staged:
                self._open.append(value)
                value = await _advance(value)
                if value is _DONE:
                    raise ProbeError("The input function ended without yielding an input.")
            values[name] = value
        return values

    async def close(self) -> None:
        while self._open:
            if await _advance(self._open.pop()) is not _DONE:
                raise ProbeError(
                    "The input function yielded twice. It may yield once, between set-up and "
                    "teardown. To pass an iterator as the input, return it."
                )

    def call(self, function: Callable[..., Any], values: dict[str, Any]) -> Callable[[], Any]:
        arguments = self._binding.arguments(values)
        return functools.partial(function, *arguments.positional, **arguments.named)

    def operations(self, function: Callable[..., Any], values: dict[str, Any]) -> Callable[[], Any]:
        """n operations on one structure of size n: enough to include a resize, if it has any."""
        count = max(self._size.values())
        streams = {
            name: provider.many(count)
            for name, provider in self._binding.providers.items()
            if provider.many
        }
        rows: list[Args] = [self._binding.arguments(values)] * count
        if streams:
            changes = (dict(zip(streams, row)) for row in zip(*streams.values()))
            rows = [self._binding.arguments({**values, **change}) for change in changes]

        def operate() -> None:
            for row in rows:
                function(*row.positional, **row.named)

        return operate


async def _advance(generator: Any) -> Any:
    if not inspect.isasyncgen(generator):
        return next(generator, _DONE)
    try:
        return await generator.__anext__()
    except StopAsyncIteration:
        return _DONE


def fingerprint(values: dict[str, Any]) -> bytes | None:
    try:
        return pickle.dumps(values)
    except Exception:
        return None


def lengths_of(values: dict[str, Any]) -> list[int]:
    """The length of each argument, and of an object or a pair, its lengths and counts."""
    arguments = [
        each
        for value in values.values()
        for each in (value.positional if isinstance(value, Args) else [value])
    ]
    held = [each for value in arguments for each in getattr(value, "__dict__", {}).values()]
    counts = [each for each in held if type(each) is int]
    held += [each for value in arguments if type(value) is tuple for each in value[:_TUPLE_FIELDS]]
    sized = [each for each in (*arguments, *held) if isinstance(each, Sized)]
    return counts + [operator.length_hint(each) for each in sized]


def text_length(value: Any, depth: int = _TEXT_DEPTH) -> int:
    """The characters in an input. A collection is searched if its first items have any."""
    kind = type(value)
    if kind in (str, bytes):
        return len(value)
    if kind is Args:
        return text_length([*value.positional, *value.named.values()], depth)
    if not depth or kind not in (list, tuple, set, dict):
        return 0
    items = [*value, *value.values()] if kind is dict else value
    if not any(text_length(item, depth - 1) for item in islice(items, _TEXT_ITEMS_TRIED)):
        return 0
    return sum(text_length(item, depth - 1) for item in items)
