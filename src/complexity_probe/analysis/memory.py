"""The class of a call's memory: its peak on the heap, or the depth of its stack."""

from __future__ import annotations

import math

from ..growth import CONSTANT, LINEAR, LOGARITHMIC, Growth
from ..samples import Samples, Series
from .counts import COUNT_TOLERANCE, count_class
from .curves import EVERY_CLASS, classify, local_exponent
from .degree import Climb, Degree, degree_of
from .finding import Finding
from .verdict import Verdict

# Large integers move a constant peak by about this much.
_SMALL_OBJECT_BYTES = 250
# A list of integers goes from 8 to 40 bytes an item as they pass 256, and a set grows fourfold.
_RESIZE_STEP = 5.0
# Above its least, a peak that grows at all doubles.
_GROWING_STEP = 2.0
# Resizing leaves a sawtooth, so a peak is read as finely as a count only when it fits this well.
_CLEAN_FIT, _CLEAN_POINTS, _CLEAN_SPAN = 0.02, 5, 12
_NEARLY_QUADRATIC = 1.7
_CLASSES = {each: price for each, price in EVERY_CLASS.items() if each.power in (0, 0.5, 1, 2, 3)}
# What a doubling adds grows as n to this power or less for a logarithm (0), and not a line (1).
_BELOW_LINEAR = 0.35
# A stack that deepens by less has only taken another branch.
_DEEPER_FRAMES = 4


def judge_memory(samples: Samples) -> Verdict:
    peaks = samples.series("memory")
    degree = _heap_degree(peaks)
    growth, plausible = degree.growth, degree.plausible
    depths = samples.series("depth")
    if depths and max(depths.values()) - min(depths.values()) >= _DEEPER_FRAMES:
        stack = count_class(depths).growth
        if stack > growth:
            growth, plausible = stack, (stack,)
    finding = Finding("memory", growth, plausible, max(peaks), 0)
    wants = {"memory": degree.open} if degree.open else {}
    return Verdict(growth, plausible, findings=[finding], wants=wants)


def _heap_degree(peaks: Series) -> Degree:
    least = min(peaks.values())
    growing = {size: peak - least + _SMALL_OBJECT_BYTES for size, peak in peaks.items()}
    degree = degree_of(growing, CONSTANT, _SMALL_OBJECT_BYTES, _GROWING_STEP)
    if degree.growth == CONSTANT:
        *_, third, second, last = peaks.values()
        return Degree(CONSTANT, degree.plausible, max(degree.open, Climb(third < second < last)))
    whole = {size: peak + _SMALL_OBJECT_BYTES for size, peak in peaks.items()}
    exact = classify(whole, COUNT_TOLERANCE, _CLASSES)
    clean = exact.best.misfit < _CLEAN_FIT and _wide(peaks)
    if clean and len(exact.plausible) == 1 and exact.growth != CONSTANT:
        return Degree(exact.growth, exact.plausible, Climb.NO)
    if _adds_evenly(peaks):
        return Degree(LOGARITHMIC, (LOGARITHMIC,), Climb.PERHAPS)
    # Taking off a constant steepens what is left, so a higher degree is read from the peaks.
    degree = degree_of(whole, LINEAR, _SMALL_OBJECT_BYTES, _RESIZE_STEP)
    if degree.growth == LINEAR and local_exponent(whole) < _NEARLY_QUADRATIC:
        return Degree(LINEAR, (LINEAR,), min(degree.open, Climb.PERHAPS))
    if degree.growth.power % 1 and not degree.growth.exponential:
        rounded = Growth(math.ceil(degree.growth.power))
        return Degree(rounded, tuple(sorted({rounded, *degree.plausible})), Climb.PERHAPS)
    return degree


def _wide(peaks: Series) -> bool:
    return len(peaks) >= _CLEAN_POINTS and max(peaks) >= _CLEAN_SPAN * min(peaks)


def _adds_evenly(peaks: Series) -> bool:
    """Whether the later doublings add about as much as the earlier ones, as for a logarithm."""
    if not _wide(peaks):
        return False
    first, middle, last = min(peaks), list(peaks)[len(peaks) // 2], max(peaks)
    early = (peaks[middle] - peaks[first]) / math.log(middle / first)
    late = (peaks[last] - peaks[middle]) / math.log(last / middle)
    return bool(late < early * math.sqrt(last / first) ** _BELOW_LINEAR)
