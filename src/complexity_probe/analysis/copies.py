"""What the bytes of each line say: the lines that copy more on every run as n grows."""

from __future__ import annotations

import math
from itertools import pairwise

from ..growth import LINEAR, Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from .caps import to_rule_out_a_cap
from .counts import runs_at, runs_class
from .curves import last_slopes, local_exponent
from .finding import Finding

# Above what the integers and small tuples of one line come to.
_SMALL_OBJECT_BYTES = 64
# A copy this large shows its power without its header being taken off.
_HEADERLESS_BYTES = 500
_COPY_POWERS, _POWER_SCATTER = (0.5, 1, 2), 0.35
# A copy that rises by less than this share of its power has met its cap.
_STILL_GROWING = 0.45
# As fast as memory is ever copied, so that a cost in bytes is not overstated.
_BYTES_PER_SECOND = 40e9
# More than the halvings of any traced size.
_SEVERAL_RUNS = 16


def copy_findings(samples: Samples, floor: Growth) -> list[Finding]:
    """Slices, `+`, `dict(d)` and the like."""
    followed = max([0, *samples.series("bytes"), *samples.series("byte glimpses")])
    wants = to_rule_out_a_cap("byte glimpses", followed, samples)
    findings = []
    for key in samples.by_line.get("bytes", {}):
        each, far = samples.line_series("bytes", key), _far_copies(samples, key)
        copied = {size: value - min(each.values()) for size, value in each.items()}
        power = _near_power(each, samples.line_series("runs", key).get(max(each), 0))
        if len(far) > 1 and (power is None or _has_levelled(far, power)):
            copied, power = far, _far_power(far)
        if power is None:
            continue
        top, growth = max(copied), runs_class(samples, key) * power
        if growth.power > floor.power:
            seconds = copied[top] * runs_at(samples, key, top) / _BYTES_PER_SECOND
            findings.append(Finding("line bytes", growth, (growth,), top, seconds, key, wants))
    return findings


def _far_copies(samples: Samples, key: str) -> Series:
    """The bytes that glimpses saw a line allocate, beyond what it does at any size."""
    fixed = min(samples.line_series("bytes", key).values(), default=math.inf)
    return {n: size - fixed for n, size in samples.line_series("glimpsed bytes", key).items()}


def may_copy(samples: Samples) -> bool:
    """Whether glimpses saw any line allocate far more than it did at small sizes."""
    lines = samples.by_line.get("glimpsed bytes", {})
    return any(max(_far_copies(samples, key).values()) >= _HEADERLESS_BYTES for key in lines)


def _near_power(each: Series, runs: float) -> Growth | None:
    grown = each[max(each)] - min(each.values()) >= _SMALL_OBJECT_BYTES
    # A line that runs a few times is judged by its time, which is then large enough.
    judged = grown and len(each) > MIN_POINTS and runs >= _SEVERAL_RUNS
    return _power_of_increments(each) if judged else None


def _far_power(far: Series) -> Growth | None:
    """A glimpse is a sample, so only a large copy that follows n for two doublings is believed."""
    large = len(far) >= MIN_POINTS and far[max(far)] >= _HEADERLESS_BYTES
    steady = large and _agreed_power([local_exponent(far, back=2)]) == LINEAR
    return LINEAR if steady and not _has_levelled(far, LINEAR) else None


def _has_levelled(far: Series, power: Growth) -> bool:
    return local_exponent(far) < _STILL_GROWING * power.power


def _power_of_increments(each: Series) -> Growth | None:
    """The power that the last increments all agree on. Those of a step agree on none."""
    points = list(each.items())[-4:]
    if points[-2][1] >= _HEADERLESS_BYTES and _agreed_power(last_slopes(each)) == LINEAR:
        return LINEAR
    slopes = [(high[1] - low[1]) / math.log(high[0] / low[0]) for low, high in pairwise(points)]
    middles = [math.sqrt(low[0] * high[0]) for low, high in pairwise(points)]
    if min(slopes) <= 0:
        return None
    steps = pairwise(zip(middles, slopes, strict=True))
    powers = [math.log(high[1] / low[1], high[0] / low[0]) for low, high in steps]
    return _agreed_power(powers)


def _agreed_power(powers: list[float]) -> Growth | None:
    named = min(_COPY_POWERS, key=lambda power: abs(power - sum(powers) / len(powers)))
    agreed = all(abs(power - named) <= _POWER_SCATTER * named for power in powers)
    return Growth(named) if agreed else None
