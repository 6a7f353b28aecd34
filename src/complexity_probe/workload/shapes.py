"""Shapes: the same items in the orders and repetitions that bring out a worst case."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from typing import Any

from ..errors import ProbeError, did_you_mean

SHAPES = ("random", "sorted", "reversed", "all-equal", "few-distinct", "nearly-sorted")

# The shapes that keep a loop going.
SLOW_SHAPES = ("sorted", "reversed", "all-equal")
# The worst case of an integer. It is tried unasked, where an even one lets a function leave early.
PRIME = "prime"

_FEW = 4
# In nearly sorted input, one item in this many has changed places with its neighbour.
_ITEMS_PER_SWAP = 20


def parse_shapes(given: str | Iterable[str] | None) -> tuple[str, ...]:
    if given is None:
        return ()
    parts = given.split(",") if isinstance(given, str) else given
    names = ["-".join(part.lower().replace("_", " ").split()) for part in parts]
    for name in names:
        if name not in (*SHAPES, "all"):
            hint = did_you_mean(name, SHAPES) or f" Choose from all, {', '.join(SHAPES)}."
            raise ProbeError(f"There is no shape {name!r}.{hint}")
    return SHAPES if "all" in names else tuple(dict.fromkeys(names))


def arrange(items: Any, shape: str) -> Any:
    if shape == "random":
        return items
    if shape in ("all-equal", "few-distinct"):
        # Spaces would turn a text into no words at all.
        distinct = {repr(item): item for item in items[: 8 * _FEW] if item != " "}
        pool = list(distinct.values()) or list(items)
        return random.choices(pool[: 1 if shape == "all-equal" else _FEW], k=len(items))
    ordered = sorted(items, key=_sort_key(items[0]), reverse=shape == "reversed")
    if shape == "nearly-sorted":
        for place in random.sample(range(len(ordered) - 1), len(ordered) // _ITEMS_PER_SWAP):
            ordered[place], ordered[place + 1] = ordered[place + 1], ordered[place]
    return ordered


def prime_at_most(n: int) -> int:
    odd = range((n - 1) | 1, 2, -2)
    return next((k for k in odd if all(k % d for d in range(3, math.isqrt(k) + 1, 2))), n)


def _sort_key(item: Any) -> Any:
    """Records have no order of their own, so they are ordered by their fields."""
    if isinstance(item, dict):
        return lambda record: list(record.values())
    fields = getattr(item, "__dataclass_fields__", None)
    return (lambda record: [getattr(record, name) for name in fields]) if fields else None
