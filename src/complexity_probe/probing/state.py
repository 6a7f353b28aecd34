"""Experiments on inputs and state: how much the draw matters, and what a call changes."""

from __future__ import annotations

import math
from itertools import pairwise

from ..analysis.counts import count_class
from ..analysis.whole_call import fresh_degree
from ..growth import CONSTANT
from .draws import DRAWS
from .ladder import FINE_UNTIL
from .sampler import Sampler
from .side_meters import FEW_STEPS

# A look at the input is not worth a call that is longer than this.
_LOOK_SECONDS = 0.05
# A first operation that is this many times dearer than the next, and this long, paid for a resize.
_RESIZE_FACTOR, _RESIZE_SECONDS = 8, 5e-6
# Below this size an input is in cache when it is built, so nothing is gained by reusing it.
_REUSE_FROM_SIZE = 4096
# A cold start takes about this long, so a longer call gains little by reuse.
_QUICK_SECONDS = 20e-6
# A factor and an amount: more than noise and a cold start do to the least of several readings.
_DRIFT = {"time": (3.0, 20e-6), "counter": (1.5, 0.0)}
_DRIFT_READINGS = 3
# Counts that scatter this much about their class are tried on this many inputs of one size. It
# has to be quick to trace, and large enough for the luck of single items to cancel out.
_SCATTER, _DRAWS_TRIED, _DRAW_STEPS, _DRAW_SIZE = 0.02, 5, 6000, 32
# Scatter this wide can pass for any class, and five inputs may be alike by chance.
_WIDE_SCATTER = 0.1
# The dearest of them is this many times the cheapest, beyond what is left of that luck, which goes
# as this over the root of n.
_LUCK, _LUCK_OF_ITEMS = 1.25, 3


def pays_for_resize(sampler: Sampler) -> bool:
    """An operation that adds one item may meet a full buffer in every fresh structure."""
    time = sampler.samples.series("time")
    small = max([size for size in time if size <= FINE_UNTIL] or [min(time)])
    if sampler.affords("time", small, _LOOK_SECONDS):
        sampler.peek("effect", small)
    dearest = max(time, key=time.__getitem__)
    if "adds-one" not in sampler.facts or time[dearest] < _RESIZE_SECONDS:
        return False
    second = sampler.peek("time", dearest, primed=True)
    return second is not None and second.value * _RESIZE_FACTOR < time[dearest]


def hangs_on_luck(sampler: Sampler) -> bool:
    """Whether inputs of one size differ widely in cost, as for a search or a pivot."""
    steps = sampler.samples.series("steps")
    size = max([size for size in steps if steps[size] <= _DRAW_STEPS], default=0)
    scatter = count_class(steps).best.misfit
    if size < _DRAW_SIZE or scatter < _SCATTER:
        return False
    counts = [steps[size]]
    for draw in range(1, DRAWS if scatter > _WIDE_SCATTER else _DRAWS_TRIED):
        affordable = sampler.affords("steps", size, _LOOK_SECONDS)
        if not (affordable and (reading := sampler.peek_at_draw(draw, "steps", size))):
            return False
        counts.append(reading.value)
    # Counts that rise from call to call are of state that piles up.
    piling = all(low < high for low, high in pairwise(counts))
    ratio = _LUCK + _LUCK_OF_ITEMS / math.sqrt(size)
    return max(counts) > ratio * min(counts) + FEW_STEPS and not piling


def reuse_if_safe(sampler: Sampler) -> None:
    """Time a call that is too quick to have read its input many times over on one input.

    Its cost on a fresh input is mostly the cold start. That it is quick when fresh shows that it
    has nothing to cache, which comparing the input with a copy could not.
    """
    samples = sampler.samples
    time = samples.series("time")
    top = max(time)
    quick = top >= _REUSE_FROM_SIZE and time[top] < _QUICK_SECONDS
    safe = quick and "unchanged" in sampler.facts and fresh_degree(samples).growth == CONSTANT
    missing = [size for size in time if size not in samples.series("reused")]
    there_and_back = [*missing, *reversed(missing)]
    taken = (sampler.affords("time", n) and sampler.take("reused", n) for n in there_and_back)
    if not (safe and all(taken)):
        samples.forget("reused")


def drift(sampler: Sampler, meter: str) -> float | None:
    """How many times dearer the first size has become, if state piles up between calls."""
    meter = meter if meter in _DRIFT else "time"
    factor, slack = _DRIFT[meter]
    for size, (first, *_) in list(sampler.samples.readings.get(meter, {}).items())[:1]:
        least = math.inf
        for _ in range(_DRIFT_READINGS):
            reading = sampler.affords(meter, size) and sampler.peek(meter, size)
            if not reading or reading.value <= first * factor + slack:
                return None
            least = min(least, reading.value)
        return least / first if first else least
    return None
