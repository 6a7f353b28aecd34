"""What the cost of each line says: work inside C that line counts cannot see.

One line has far less else going on than the whole call, so a term shows here while it is still
a small share of the time.
"""

from __future__ import annotations

import re
from statistics import median_low

from ..growth import CONSTANT, LINEAR, Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from .counts import runs_class
from .curves import POWERS, classify
from .degree import Climb, climb, degree_of, envelope
from .finding import Finding

# The tracer's own cost is in every run, and dilutes what caches can do to this much.
_TRACED_STEP = 3.5
# A run has to lose more than a few cache misses would cost it.
_CACHE_MISSES_SECONDS = 0.3e-6
# And all its runs together more than the cold start after building a large input.
_COLD_START_SECONDS = 20e-6
# Lines with this many runs show the pace of the machine during a trace.
_RUNS_FOR_PACE = 32
# A line is looked into when one doubling raised its cost by this much.
_NOTABLE_DOUBLING = 1.1
# Above what the integers and small tuples of one line come to.
_SMALL_OBJECT_BYTES = 100
_BYTES_TOLERANCE = 0.03
# As fast as memory is ever copied, so that a cost in bytes is not overstated.
_BYTES_PER_SECOND = 40e9

_APPENDS = re.compile(r"(^|:)\s*(\w+)\s*(\+=|=\s*\2\s*\+)")


def tracing_may_slow(samples: Samples, finding: Finding) -> bool:
    """CPython extends a local string in place, but not while it is traced."""
    by_cost = finding.evidence in ("line time", "line bytes")
    return by_cost and _APPENDS.search(samples.sites[finding.key or ""].source) is not None


def line_time_findings(samples: Samples, floor: Growth) -> tuple[list[Finding], bool]:
    """The lines whose time outgrows `floor`, and whether any other may yet turn out to."""
    sizes = list(samples.series("steps"))
    if len(sizes) < MIN_POINTS or floor.exponential:
        return [], False
    before, top = sizes[-2:]
    floor_ratio = floor.at(top) / floor.at(before)
    all_runs = samples.by_line.get("runs", {})
    pace = _pace(samples, sizes)
    findings, suspicious = [], False
    for key, seconds in samples.by_line.get("seconds", {}).items():
        runs = all_runs[key]
        if top not in seconds or before not in seconds:
            continue
        ratio = seconds[top] / pace[top] / max(seconds[before] / pace[before], 1e-12)
        if min(ratio, ratio * runs[top] / runs[before] / floor_ratio) < _NOTABLE_DOUBLING:
            continue
        each = envelope({size: seconds[size] / pace[size] for size in sizes if size in seconds})
        rising = climb(each, CONSTANT, 0, _TRACED_STEP)
        excess = each[top] - min(each.values())
        if rising is Climb.NO or excess * runs[top] < _COLD_START_SECONDS:
            continue
        run_growth = runs_class(samples, key)
        allowed = floor / run_growth
        step = _TRACED_STEP if allowed == CONSTANT else None
        degree = degree_of(each, allowed, _CACHE_MISSES_SECONDS, step)
        growth = run_growth * degree.growth
        if degree.growth == allowed or growth.within(floor):
            suspicious |= climb(each, allowed, 0, step) is not Climb.NO
            continue
        plausible = tuple(run_growth * each for each in degree.plausible)
        unsure = len(plausible) > 1 or degree.growth.power % 1 != 0
        findings.append(
            Finding("line time", growth, plausible, top, excess * runs[top], key, unsure)
        )
    return findings, suspicious


def _pace(samples: Samples, sizes: list[int]) -> Series:
    """How much slower than its best the machine ran during each trace, by the typical line."""
    slowdowns: dict[int, list[float]] = {size: [] for size in sizes}
    for key, seconds in samples.by_line.get("seconds", {}).items():
        runs = samples.by_line["runs"][key]
        busy = {size: cost for size, cost in seconds.items() if runs[size] >= _RUNS_FOR_PACE}
        least = min(busy.values(), default=0)
        for size, cost in busy.items() if least > 0 else ():
            slowdowns[size].append(cost / least)
    # Past a factor of two it is the lines that slowed down, and not the machine.
    return {
        size: min(2, median_low(each)) if len(each) > 1 else 1 for size, each in slowdowns.items()
    }


def line_bytes_findings(samples: Samples, floor: Growth) -> list[Finding]:
    """The lines that copy more on every run as n grows: slices, `+`, `dict(d)`."""
    findings = []
    for key in samples.by_line.get("bytes", {}):
        each = samples.line_series("bytes", key)
        top = max(each)
        runs = samples.line_series("runs", key).get(top, 0)
        if len(each) <= MIN_POINTS or each[top] - min(each.values()) < _SMALL_OBJECT_BYTES:
            continue
        # A line that runs a few times is judged by its time, which is then large enough.
        if runs < _RUNS_FOR_PACE or not _keeps_doubling(each):
            continue
        found = classify(each, _BYTES_TOLERANCE, POWERS)
        growth = runs_class(samples, key) * found.growth
        if found.growth >= LINEAR and growth.power > floor.power:
            seconds = (each[top] - min(each.values())) * runs / _BYTES_PER_SECOND
            findings.append(Finding("line bytes", growth, (growth,), top, seconds, key))
    return findings


def _keeps_doubling(each: Series) -> bool:
    """Whether each of the last increments is well above the one before, as no step's are."""
    first, second, third, fourth = list(each.values())[-4:]
    return 0 < 1.4 * (second - first) <= third - second <= (fourth - third) / 1.4
