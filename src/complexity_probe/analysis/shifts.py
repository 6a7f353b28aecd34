"""What the shift meter says: the lines that pass more items on every run as n grows."""

from __future__ import annotations

from ..growth import LINEAR, Growth
from ..samples import Samples
from .caps import to_rule_out_a_cap
from .counts import runs_class
from .curves import local_exponent
from .finding import Finding

# Halfway from a root to a line. Moving a root of the items is too cheap ever to take over.
_NOT_A_ROOT = 0.75
# Runs that move less of their list than this work at its end, however long it gets.
_LEAST_SHARE = 1 / 16
# About the fastest that a list is moved, allowing for the meter's rounding down, and that a deque
# is walked, which goes by blocks of 64.
_SECONDS_PER_ITEM = {"moved": 0.15e-9, "walked": 0.02e-9}


def shift_findings(samples: Samples, floor: Growth) -> list[Finding]:
    return [each for kind in _SECONDS_PER_ITEM for each in _findings(kind, samples, floor)]


def _findings(kind: str, samples: Samples, floor: Growth) -> list[Finding]:
    top = max(samples.series("shifts"), default=0)
    findings = []
    for key, moved in samples.by_line.get(kind, {}).items():
        longest = samples.line_series("longest", key)
        if top not in moved or local_exponent(longest, back=2) < _NOT_A_ROOT:
            continue
        if moved[top] < _LEAST_SHARE * samples.by_line["spanned"][key][top]:
            continue
        growth = runs_class(samples, key) * LINEAR
        if growth.power > floor.power:
            seconds = moved[top] * _SECONDS_PER_ITEM[kind]
            wants = to_rule_out_a_cap("shifts", longest[top], samples)
            findings.append(Finding("line shifts", growth, (growth,), top, seconds, key, wants))
    return findings
