"""Quantities as people write and read them."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

from .errors import ProbeError

_TIME_SCALES = (
    ("years", 31_557_600.0),
    ("days", 86_400.0),
    ("hours", 3600.0),
    ("minutes", 60.0),
    ("s", 1.0),
    ("ms", 1e-3),
    ("µs", 1e-6),
    ("ns", 1e-9),
)
_BYTE_SCALES = (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3), ("B", 1.0))

SECONDS_IN = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ms": 1e-3, "s": 1.0, "sec": 1.0}
SECONDS_IN |= {"m": 60.0, "min": 60.0, "h": 3600.0}
_COUNT_IN = {"k": 1e3, "m": 1e6, "g": 1e9}
_BYTES_IN = {"b": 1.0, **_COUNT_IN, "kb": 1e3, "mb": 1e6, "gb": 1e9}
_BYTES_IN |= {"kib": 2.0**10, "mib": 2.0**20, "gib": 2.0**30}


def format_value(value: float, unit: str) -> str:
    """Three significant digits in a fitting scale: 83.0 µs, 1.50 MB, 12,400 lines."""
    scales = {"s": _TIME_SCALES, "B": _BYTE_SCALES}.get(unit)
    if scales:
        rounded = abs(float(f"{value:.3g}"))
        unit, scale = next((pair for pair in scales if rounded >= pair[1]), scales[-1])
        value /= scale
    digits = f"{value:,.0f}" if 100 <= abs(value) < 1e12 else f"{value:.3g}"
    singular = digits == "1" and len(unit) > 3
    return f"{digits} {unit.removesuffix('s') if singular else unit}".strip()


def format_size(size: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value:,}" for name, value in size.items())


def parse_seconds(value: str | float) -> float:
    return _parse(value, SECONDS_IN, "a time", "10, 1.5s or 200ms")


def parse_bytes(value: str | float) -> int:
    return int(_parse(value, _BYTES_IN, "an amount of memory", "500MB or 2GiB"))


def parse_count(value: str | float) -> int:
    count = _parse(value, _COUNT_IN, "a size", "1000, 1_000, 1e3 or 1k")
    if count < 1 or not math.isclose(count, round(count)):
        raise ProbeError(f"A size is a whole number from 1 up; got {value!r}.")
    return round(count)


def _parse(value: str | float, scales: Mapping[str, float], kind: str, examples: str) -> float:
    text = str(value).strip().lower()
    match = re.fullmatch(r"([\d_.]+(?:e[+-]?\d+)?)\s*(\D*)", text)
    try:
        amount = float(match[1]) * (scales[match[2]] if match[2] else 1) if match else 0
    except (ValueError, KeyError):
        amount = 0
    if not 0 < amount < math.inf:
        raise ProbeError(f"Cannot read {value!r} as {kind} above zero. Write one like {examples}.")
    return amount
