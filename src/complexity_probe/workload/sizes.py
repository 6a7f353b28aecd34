"""Sizes as people write them: 1e3..1e6, 1k..1M, 100,200,400, n=1e2..1e4."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import ProbeError
from ..units import parse_count

# A line through fewer has no error estimate.
MIN_SIZES = 3
# A narrow range is still split this many times, so that a curve can be told from a line.
MIN_RANGE_STEPS = 5
# A wider range climbs faster than by doubling.
MAX_RANGE_STEPS = 24
# Every size is called several times; more than this cannot be meant.
MAX_SIZES = 1000
# Past this a size has no exact float, and no input of that length exists.
MAX_SIZE = 10**15
MAX_VARIABLES = 2


@dataclass(frozen=True)
class Ladder:
    """Ascending sizes. `exact` when each was named, and not merely the two ends."""

    sizes: tuple[int, ...]
    exact: bool
    # Sizes from a baseline are the ones to report, but further evidence may come from above them.
    replayed: bool = False


def parse_sizes(given: Any) -> dict[str, Ladder]:
    """The ladder of each size by name; empty when sizes are left to the product."""
    if given is None:
        return {}
    if isinstance(given, str):
        given = [given]
    if not isinstance(given, Iterable):
        raise ProbeError(f'Sizes are a range like "1e3..1e6" or a list of sizes; got {given!r}.')
    if not isinstance(given, Mapping):
        given = _by_name(list(given))
    if len(given) > MAX_VARIABLES:
        raise ProbeError(f"At most {MAX_VARIABLES} sizes can vary. Fix the others with --arg.")
    for name in given:
        if not (isinstance(name, str) and name.isidentifier()):
            raise ProbeError(f"{name!r} cannot name a size. Write n=1e2..1e4.")
    if len(given) == 1 and "n" not in given:
        raise ProbeError(f"A single size is called n, not {next(iter(given))}. Drop the name.")
    return {name: _ladder(spec) for name, spec in given.items()}


def _by_name(items: list[Any]) -> dict[str, Any]:
    if not any(isinstance(item, str) and ("=" in item or len(items) == 1) for item in items):
        return {"n": items}
    named: dict[str, Any] = {}
    for item in items:
        name, _, spec = str(item).rpartition("=")
        name = name.strip() or "n"
        if name in named:
            raise ProbeError(f"The sizes of {name} are given twice. Name each: n=..., m=....")
        named[name] = spec
    return named


def _ladder(spec: Any) -> Ladder:
    if isinstance(spec, str) and ".." in spec:
        low, _, high = spec.partition("..")
        ladder = Ladder(geometric(_size(low), _size(high)), exact=False)
    else:
        items = spec.split(",") if isinstance(spec, str) else spec
        items = items if isinstance(items, Iterable) else [items]
        ladder = Ladder(tuple(sorted({_size(item) for item in items})), exact=True)
    if not MIN_SIZES <= len(ladder.sizes) <= MAX_SIZES:
        raise ProbeError(
            f"A fit needs from {MIN_SIZES} to {MAX_SIZES:,} different sizes; got "
            f"{len(ladder.sizes):,}. Write a range like 1e3..1e6, or a list like 100,200,400."
        )
    return ladder


def _size(value: Any) -> int:
    # A computed ladder, such as numpy's logspace, has fractions that mean nothing.
    size = parse_count(round(value) if isinstance(value, float) and math.isfinite(value) else value)
    if size > MAX_SIZE:
        raise ProbeError(f"The size {value} is above the limit of {MAX_SIZE:.0e}.")
    return size


def geometric(low: int, high: int) -> tuple[int, ...]:
    """Sizes that about double from `low` to `high`, both included."""
    if low >= high:
        raise ProbeError(f"A range of sizes must rise, but {low:,} is not below {high:,}.")
    steps = min(MAX_RANGE_STEPS, max(MIN_RANGE_STEPS, round(math.log2(high / low))))
    ratio = (high / low) ** (1 / steps)
    # Round figures read better, unless they would spoil a whole ratio or crowd a fine ladder.
    digits = 2 if ratio > 1.5 and not math.isclose(ratio, round(ratio)) else 15
    inner = (round(float(f"{low * ratio**step:.{digits}g}")) for step in range(1, steps))
    return tuple(sorted({low, *inner, high}))
