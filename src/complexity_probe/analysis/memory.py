"""The class of a call's memory: its peak on the heap, or the depth of its stack."""

from __future__ import annotations

from ..growth import CONSTANT, Growth
from ..samples import Samples
from .counts import count_class, unsettled
from .degree import degree_of
from .finding import Finding
from .verdict import Verdict

# Large integers and free lists move a constant peak by about this much.
_SMALL_OBJECT_BYTES = 200
# A list of integers goes from 8 to 40 bytes an item as they pass 256, and a set grows fourfold.
_RESIZE_STEP = 6.0
# A stack that deepens by less has only taken another branch.
_DEEPER_FRAMES = 4


def judge_memory(samples: Samples) -> Verdict:
    peaks = samples.series("memory")
    least = min(peaks.values())
    growing = {size: peak - least + _SMALL_OBJECT_BYTES for size, peak in peaks.items()}
    degree = degree_of(growing, CONSTANT, _SMALL_OBJECT_BYTES, step=2)
    if degree.growth != CONSTANT:
        # Taking off a constant steepens what is left, so the degree is read from the peaks.
        whole = {size: peak + _SMALL_OBJECT_BYTES for size, peak in peaks.items()}
        lowest = Growth(min(1, degree.growth.power))
        degree = degree_of(whole, lowest, _SMALL_OBJECT_BYTES, _RESIZE_STEP)
    growth, plausible = degree.growth, degree.plausible
    exact = count_class(peaks)
    # Resizing leaves a sawtooth, so a log factor counts only when the fit is clean.
    if exact.growth.logs and exact.growth.power == growth.power > 0 and not unsettled(exact):
        if exact.best.misfit < 0.02 and len(peaks) > 4:
            growth, plausible = exact.growth, exact.plausible
    depths = samples.series("depth")
    if depths and max(depths.values()) - min(depths.values()) >= _DEEPER_FRAMES:
        stack = count_class(depths).growth
        if stack > growth:
            growth, plausible = stack, (stack,)
    finding = Finding("memory", growth, plausible, max(peaks), 0)
    wants = {"memory"} if degree.wants_more else set()
    return Verdict(growth, plausible, findings=[finding], wants=wants)
