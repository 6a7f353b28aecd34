"""Growth that a constant in the code may end: a window, a batch or a cache that fills.

Until it is full such code is exactly a quadratic, so only a size well past the constant tells.
"""

from __future__ import annotations

from ..growth import LINEAR, Growth
from ..samples import Samples, Series
from .curves import local_exponent
from .degree import Climb, at_doublings, envelope
from .finding import Wants

# Above the usual windows, also those whose length is no constant of the user's.
UNCAPPED_SIZE = 4000
# At twice its length, a window has taken 0.4 off the exponent, which noise can hide or mimic.
_BENDING_MULTIPLE, _BEND = 2, 0.25
# From here it has taken this much off that of the last doubling, and of the last two.
FULL_MULTIPLE, _FALLS = 3.3, (0.6, 0.5)
# A bend that has not become a fall by this multiple was something else.
_LAST_MULTIPLE = 10
# A term that is a third of the time adds this much to the exponent of the rest.
_DOMINANT = 0.35


def open_caps(samples: Samples, growth: Growth) -> list[int]:
    """The constants that timing has not gone far enough past, to rule them out as caps."""
    time = _doublings(samples)
    if not time or growth.power <= LINEAR.power or growth.exponential:
        return []
    top = max(time)
    # A single reading that was disturbed hides a bend.
    unsure = len(samples.readings["time"][top]) < 2
    return [
        cap
        for cap in constants(samples)
        if top < cap * FULL_MULTIPLE
        or (top < cap * _LAST_MULTIPLE and (unsure or bends_at(cap, samples, growth, by=0)))
    ]


def bends_at(cap: int, samples: Samples, growth: Growth, by: float = _BEND) -> bool:
    """Whether the time rose as `growth` up to `cap`, and now rises less steeply.

    A term that is taking over steepens it, so even a bend `by` nothing is worth following.
    """
    time = _doublings(samples)
    filling = {size: seconds for size, seconds in time.items() if size < _BENDING_MULTIPLE * cap}
    rose = local_exponent(filling, back=2) if filling else 0
    dominant = rose >= growth.power - 1 + _DOMINANT
    return dominant and local_exponent(time) < min(rose - by, growth.power - _BEND)


def has_filled(samples: Samples, growth: Growth, seen_at: int = 0) -> bool:
    """Whether growth that was `seen_at` a size was only that of a window filling."""
    time = _doublings(samples)
    falls = enumerate(_FALLS, 1)
    fallen = all(local_exponent(time, back) < growth.power - fall for back, fall in falls)
    passed = [cap for cap in constants(samples) if seen_at < FULL_MULTIPLE * cap <= max(time)]
    return fallen and any(bends_at(cap, samples, growth) for cap in passed)


def set_in_at(counts: Series, samples: Samples) -> int:
    """The constant at which a line began to run, or 0."""
    first = min(counts)
    absent = max((size for size in samples.series("steps") if size < first), default=first)
    caps = constants(samples) if absent < first else ()
    return max((cap for cap in caps if absent <= cap < first), default=0)


def to_rule_out_a_cap(meter: str, reached: float, samples: Samples) -> Wants:
    """What a line's finding wants, when its list or its size has `reached` so far."""
    if reached >= UNCAPPED_SIZE:
        return {}
    named = any(reached < FULL_MULTIPLE * cap for cap in constants(samples))
    return {meter: Climb.PROBABLY if named else Climb.NO}


def counted_from(cap: int, counts: Series) -> Series:
    """What the items past `cap` add, by their number."""
    below = {size: count for size, count in counts.items() if size <= cap}
    at_cap = below[max(below)] * (cap / max(below)) ** local_exponent(below) if below else 0
    return {size - cap: count - at_cap for size, count in counts.items() if size > cap}


def _doublings(samples: Samples) -> Series:
    return at_doublings(envelope(samples.series("time")))


def constants(samples: Samples) -> list[int]:
    """A number that differs between two sizes is data, or the size itself."""
    last = list(samples.series("steps"))[-2:]
    seen = samples.by_line.get("constants", {})
    return sorted(int(number) for number, at in seen.items() if all(size in at for size in last))
