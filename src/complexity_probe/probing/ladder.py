"""Chooses the next size, and forecasts what it will cost."""

from __future__ import annotations

import math

from ..analysis.curves import local_exponent
from ..samples import Series

FIRST_SIZE = 4
# Up to here sizes rise by half-doublings, so that an exponential shows itself in time.
FINE_UNTIL = 64
# Above the exponent of any common polynomial.
EXPLOSIVE = 4.5
# On an explosive ladder, each size costs about this many times the last.
_COST_STEP = 3.0
# With one point there is no slope, so assume the commonest bad one.
_ASSUMED_EXPONENT = 2.0
# A cost that grew less than this over a doubling is flat, and if it is also slow, worth skipping.
_FLAT_EXPONENT = 0.15


def next_on_grid(size: int) -> int:
    """4, 6, 8, 12, ... 48, 64, 128, 256, ..."""
    power = 1 << size.bit_length()
    between = power * 3 // 4
    return between if size < between and power <= FINE_UNTIL else power


def next_size(series: Series, after: int, slow: bool = False) -> int:
    """The size to try after `after`. A `slow` function climbs faster while its cost is flat."""
    if after < FIRST_SIZE:
        return FIRST_SIZE
    known = {size: value for size, value in series.items() if size <= after}
    exponent = local_exponent(known) if len(known) > 1 else _ASSUMED_EXPONENT
    if exponent > EXPLOSIVE:
        step = max(1, round(math.log(_COST_STEP) / _rate(known)))
        return min(after + step, next_on_grid(after))
    if slow and max(exponent, local_exponent(known, back=2)) < _FLAT_EXPONENT:
        return 1 << (after.bit_length() + 1)
    return next_on_grid(after)


def _rate(series: Series) -> float:
    (low, small), (high, large) = list(series.items())[-2:]
    return math.log(large / small) / (high - low)


def forecast(series: Series, size: int) -> float:
    """The value at `size`, from the sizes below it. It errs on the high side."""
    if size in series or not series:
        return series.get(size, 0.0)
    known = {each: value for each, value in series.items() if each < size}
    if not known:
        return series[min(series)]
    last = max(known)
    exponent = max(0, local_exponent(known)) if len(known) > 1 else _ASSUMED_EXPONENT
    if exponent > EXPLOSIVE and _still_steepening(known):
        return known[last] * math.exp(min(_rate(known) * (size - last), 100))
    if len(known) > 2:
        # One noisy step should not rule out a size that would fit.
        exponent = min(exponent, max(0, local_exponent(known, back=2)) + 0.3)
    return float(known[last] * (size / last) ** min(exponent, 20))


def _still_steepening(series: Series) -> bool:
    earlier = dict(list(series.items())[:-1])
    return len(earlier) < 2 or local_exponent(series) > local_exponent(earlier)
