"""Chooses sizes at which the exponent of a counted power is not bent by lower terms or noise."""

from __future__ import annotations

import math

from ..analysis.curves import local_exponent
from ..analysis.fits import loglog_fit
from .ladder import FINE_UNTIL
from .study import Study

# An exponent this near its class needs nothing more, and one this far is worth long calls.
_NEAR, _FAR = 0.04, 0.08
_SHORT_SECONDS, _LONG_SECONDS = 0.02, 0.4
# Where the exponent of the counts is itself off by more than this share, no size in reach helps.
_PURE = 0.05
# A root's calls are so short that larger sizes cost nothing.
_ROOT_SECONDS = 1e-3
# Sizes between the last few keep the fit to where lower terms are least.
_HALVED_STEPS = 3
# Repeats help only an exponent whose standard error is above this.
_NOISY, _ROUNDS = 0.012, 2


def sharpen(study: Study) -> None:
    if study.ladder.requested or study.plan.meter != "auto" or not study.measurable:
        return
    verdict = study.verdict()
    power = verdict.growth.power
    counted = verdict.evidence == "steps" and not verdict.findings[0].key
    if not counted or verdict.growth.logs or power in (0, math.inf):
        return
    if power != 1:
        _go_further(study, power)
    for _ in range(_ROUNDS):
        fit = loglog_fit(study.series())
        if fit and abs(fit.b1 - power) > _FAR and fit.se_b1 > _NOISY:
            _repeat(study, _SHORT_SECONDS if power == 1 else _LONG_SECONDS / 4)


def _go_further(study: Study, power: float) -> None:
    def flattened_by() -> float:
        fit = loglog_fit(study.series())
        return power - fit.b1 if fit else 0

    ladder, first_top = study.ladder, study.ladder.timed[-1]
    while power < 1 and ladder.extend(_ROOT_SECONDS):
        pass
    while abs(flattened_by()) > _NEAR and ladder.extend(_SHORT_SECONDS):
        pass
    if ladder.timed[-1] > first_top:
        _repeat(study, _SHORT_SECONDS)
    if abs(local_exponent(study.samples.series("steps")) / power - 1) > _PURE:
        return
    # Halving costs the same at 48 as at 64, so a fractional power is read at powers of two.
    while power % 1 and min(study.series()) < FINE_UNTIL and ladder.extend(_LONG_SECONDS / 4):
        pass
    # Below a fractional power, the next term fades too slowly for long calls to help.
    while not power % 1 and flattened_by() > _FAR and ladder.extend(_LONG_SECONDS):
        pass
    if flattened_by() > _FAR:
        ladder.halve_steps(_HALVED_STEPS)


def _repeat(study: Study, seconds: float) -> None:
    for size in reversed(study.series()):
        study.repeat(size, seconds)
