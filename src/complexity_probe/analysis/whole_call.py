"""What the time of the whole call says, once cold starts and page faults are allowed for."""

from __future__ import annotations

from dataclasses import replace

from ..growth import CONSTANT, LINEAR, Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from .curves import local_exponent
from .cutoffs import cliff_in, cutoff_in, idle_items, past
from .degree import (
    CACHED_SIZE,
    Climb,
    Degree,
    about_doubling,
    at_doublings,
    climb,
    degree_of,
    envelope,
    held_at,
    log_factor,
)

# The first call after building a large input finds its code and data out of cache. That costs at
# most this share of the building, and at most a few microseconds or this many warm calls.
_COLD_SHARE_OF_BUILDING = 0.01
_COLD_SECONDS, _COLD_SECONDS_PER_ITEM, _COLD_FACTOR = 12e-6, 0.1e-9, 10
# An input that is built within this time evicts nothing.
_FREE_INPUT_SECONDS = 50e-6
# A lookup that has to go to main memory.
_MISS_SECONDS = 200e-9
# A local exponent that a cold start keeps up for a doubling or two, and a scan for good.
_LIKE_A_SCAN = 0.7
# Memory that is fresh from the system costs up to this, in a virtual machine.
_FAULT_SECONDS_PER_BYTE = 2e-9
# A frame with a few dozen locals. CPython maps a deep stack afresh for every call.
_FRAME_BYTES = 400
# A loop that has reached this share of its lines for each item adds no notable rise.
_UNDER_WAY = 0.8
# With less time than this for each Python line, the lines account for the call.
_MOSTLY_PYTHON_SECONDS = 150e-9


def whole_call_degree(samples: Samples, floor: Growth) -> Degree:
    degree = fresh_degree(samples, floor)
    time, reused = samples.series("time"), samples.series("reused")
    # An exponential inside C is all cliffs.
    cliff = 0 if degree.growth.exponential else cliff_in(envelope(time))
    if (cutoff := max(cutoff_in(samples.series("steps")), cliff)) and not floor.exponential:
        return _past_cutoff(samples, floor, cutoff)
    if degree.growth.power == 0:
        # Only a larger size can tell a cheap scan from a cold start, which levels off.
        flat, blind = degree.growth, _COLD_SECONDS / 4 if reused else _MISS_SECONDS * 2
        least = envelope(time)
        rising = min(climb(least, flat, blind), Climb.PROBABLY)
        # One noisy reading flattens a step, but not that step and the two together.
        steep = max(local_exponent(least, back) for back in (1, 2)) > _LIKE_A_SCAN
        if reused:
            degree = replace(degree, open=Climb(steep and rising > 0))
        else:
            likely = steep and rising is Climb.PROBABLY
            degree = Degree(flat, (flat, LINEAR) if likely else (flat,), rising)
    if reused and degree.growth == floor and (warm := degree_of(reused, floor)).growth != floor:
        return warm
    stack = {size: depth * _FRAME_BYTES for size, depth in samples.series("depth").items()}
    for peaks in (samples.series("memory"), stack):
        degree = _without_page_faults(peaks, time, degree, floor)
    return _without_misses(samples, degree, floor)


def fresh_degree(samples: Samples, floor: Growth = CONSTANT) -> Degree:
    """The degree of the time on fresh inputs, allowing for their cold start."""
    time = samples.series("time")
    if floor >= LINEAR:
        return degree_of(_time_under_way(samples, floor), floor)
    building = max(samples.series("building").values(), default=0)
    by_size = _COLD_SECONDS + _COLD_SECONDS_PER_ITEM * max(time)
    cold = min(building * _COLD_SHARE_OF_BUILDING, max(by_size, _COLD_FACTOR * min(time.values())))
    # A fixed number of lookups in a large structure can each miss the cache.
    lookups = max(samples.series("steps").values(), default=0) * _MISS_SECONDS
    return degree_of(time, floor, cold + min(lookups, building))


def _time_under_way(samples: Samples, growth: Growth) -> Series:
    """Leaves out the sizes at which a loop, such as one over n - 100 windows, is still starting."""
    time, steps = samples.series("time"), samples.series("steps")
    if not steps or growth.exponential:
        return time
    per_unit = {size: count / growth.at(size) for size, count in steps.items()}
    start = min(size for size in steps if per_unit[size] >= _UNDER_WAY * per_unit[max(steps)])
    return past(min(start, about_doubling(list(time))[-MIN_POINTS:][0]), time)


def _past_cutoff(samples: Samples, floor: Growth, cutoff: int) -> Degree:
    """A switch to other code, as from C to a loop in Python, is no climb."""
    floor = max(floor, LINEAR)
    time = past(cutoff, _time_under_way(samples, floor))
    if floor == LINEAR and (idle := idle_items(samples.series("steps"))):
        time = {size: seconds * size / (size - idle) for size, seconds in time.items()}
    doublings = at_doublings(time)
    if len(doublings) >= MIN_POINTS:
        return _without_misses(samples, degree_of(time, floor), floor)
    guess = max(floor, Growth(round(local_exponent(doublings))))
    return Degree(guess, (floor, max(guess, floor.whole_power_above())), Climb.PROBABLY)


def _without_page_faults(peaks: Series, time: Series, degree: Degree, floor: Growth) -> Degree:
    """Filling memory gets many times dearer once the allocator has to ask the system for it."""
    if len(peaks) < MIN_POINTS or degree.growth.exponential:
        return degree
    filling = Growth(round(local_exponent(peaks)))
    if not LINEAR <= filling < max(degree.plausible) or filling < floor:
        return degree
    top, known = max(time), max(peaks)
    faults = peaks[known] * filling.at(top) / filling.at(known) * _FAULT_SECONDS_PER_BYTE
    if _excess(time, filling) > faults:
        return degree
    growth = min(filling, degree.growth)
    return Degree(growth, (growth,), Climb.PERHAPS)


def _without_misses(samples: Samples, degree: Degree, floor: Growth) -> Degree:
    """A loop that wanders over a large structure slows for many doublings."""
    steps, time = samples.series("steps"), samples.series("time")
    top, traced = max(time), max(steps, default=0)
    if not (degree.growth != floor and traced and floor >= LINEAR and top > CACHED_SIZE):
        return degree
    misses = steps[traced] * floor.at(top) / floor.at(traced) * _MISS_SECONDS
    return held_at(floor, Climb.PROBABLY) if _excess(time, floor) < misses else degree


def _excess(time: Series, growth: Growth) -> float:
    """What the largest size costs beyond the cheapest multiple of `growth`."""
    least = min(seconds / growth.at(size) for size, seconds in time.items())
    return time[max(time)] - least * growth.at(max(time))


def log_factor_in_c(samples: Samples, base: Growth) -> Climb:
    """Whether timing suggests a log factor on `base` that no count could have seen."""
    steps, time = samples.series("steps"), samples.series("time")
    top = max(steps, default=0)
    in_python = steps and time.get(top, 0) < _MOSTLY_PYTHON_SECONDS * steps[top]
    if base not in (CONSTANT, LINEAR) or (in_python and base == LINEAR):
        return Climb.NO
    series = samples.series("reused") or (_time_under_way(samples, base) if base.power else time)
    # A cold start grows with n too, so a constant is only doubted where there is none.
    built = samples.series("building").get(max(series), 0) > _FREE_INPUT_SECONDS
    return Climb.NO if base == CONSTANT and built and series is time else log_factor(series, base)
