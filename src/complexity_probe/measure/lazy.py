"""Finishes the work that a call only promised: generators, lazy iterators and coroutines."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Coroutine, Iterator
from itertools import islice
from time import monotonic
from typing import Any, TypeVar

from .protocol import CallFailed

T = TypeVar("T")

# Iterators from elsewhere may be files, sockets or cursors, which are not ours to drain.
_LAZY_MODULES = ("builtins", "itertools")
# Between looks at the clock.
_CHUNK = 10_000
_DONE = object()


def is_lazy(value: Any, consume: bool) -> bool:
    if inspect.isawaitable(value):
        return True
    plain = isinstance(value, Iterator) and type(value).__module__ in _LAZY_MODULES
    return consume and (plain or inspect.isasyncgen(value))


def needs_event_loop(value: Any) -> bool:
    return inspect.isawaitable(value) or inspect.isasyncgen(value)


async def finish(value: Any, consume: bool, most_items: float, deadline: float) -> Any:
    """Await and exhaust `value`. Raises CallFailed when it seems to have no end."""
    while inspect.isawaitable(value):
        value = await value
    if not is_lazy(value, consume):
        return value
    items = 0
    if inspect.isasyncgen(value):
        async for _ in value:
            items += 1
            if not items % _CHUNK:
                _check_progress(items, most_items, deadline)
        return value
    while True:
        deque(islice(value, _CHUNK), maxlen=0)
        if next(value, _DONE) is _DONE:
            return value
        items += _CHUNK
        _check_progress(items, most_items, deadline)


def _check_progress(items: int, most_items: float, deadline: float) -> None:
    if items > most_items:
        raise CallFailed("unending", f"{items:,} items")
    if monotonic() > deadline:
        raise CallFailed("timeout")


def run_without_loop(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that awaits nothing real, so that the function can start its own loop."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    raise RuntimeError("the harness awaited something without an event loop")
