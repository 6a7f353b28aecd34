"""Finds the shape of input that keeps a function going, where random input let it leave early."""

from __future__ import annotations

import math
from dataclasses import replace

from ..growth import LINEAR
from ..measure.protocol import Subject
from ..workload.shapes import PRIME
from .inquiry import Inquiry
from .plan import Budget

# A shape is worth a study of its own when it is this many times dearer.
_DEARER = 6
_TRIAL_SHARE = 0.25
# The root of an integer has to be large enough to show.
_PRIME_SIZE = 2**16
# For each meter: a size that is safe for a quadratic, and a cost below which nothing counts.
_TRIALS = {"steps": (256, 10), "time": (1024, 1e-6)}


def dearer_shape(inquiry: Inquiry, budget: Budget) -> Inquiry | None:
    """An inquiry, not yet measured, into the shape that costs far more than random input does."""
    study, description = inquiry.studies[0], inquiry.description
    eligible = description.slow_shapes and not inquiry.plan.shapes
    if not (eligible and len(inquiry.studies) == 1 and study.measurable):
        return None
    growth = study.verdict().growth
    if growth >= LINEAR and "left-early" not in study.sampler.facts:
        return None

    def on(shape: str) -> Inquiry:
        return Inquiry(inquiry.runner, Subject(inquiry.subject.place, shape), inquiry.plan, budget)

    factors = {shape: _dearer_by(on(shape), inquiry) for shape in description.slow_shapes}
    shape = max(factors, key=factors.__getitem__)
    if factors[shape] < _DEARER:
        return None
    rival = on(shape)
    rival.stands_in_for = str(growth)
    rival.description = replace(rival.description, id=description.id)
    return rival


def _dearer_by(rival: Inquiry, usual: Inquiry) -> float:
    sampler, factor = rival.studies[0].sampler, 0.0
    for meter, (limit, least) in _TRIALS.items():
        series = usual.studies[0].samples.series(meter)
        if series and factor < _DEARER:
            top = _PRIME_SIZE if rival.subject.shape == PRIME else limit
            size = max([each for each in series if each <= top] or [min(series)])
            reading = sampler.peek(meter, size, share=_TRIAL_SHARE)
            factor = max(factor, reading.value / max(series[size], least) if reading else 0)
    overran = sampler.obstacle and sampler.obstacle.reason in ("budget", "recursion")
    return math.inf if overran else factor
