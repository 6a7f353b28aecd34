"""What the cost of each line says: work inside C that line counts cannot see.

One line has far less else going on than the whole call, so a term shows here while it is still
a small share of the time.
"""

from __future__ import annotations

import math
from itertools import pairwise
from statistics import median_low

from ..growth import CONSTANT, LINEAR, Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from .counts import runs_class
from .curves import local_exponent
from .degree import Climb, Degree, degree_of, envelope
from .finding import Finding
from .pace import Paces
from .shifts import shift_findings

# The tracer's own cost is in every run, and dilutes what caches can do to this much.
_TRACED_STEP = 2.5
# A run has to lose more than a few cache misses would cost it.
_CACHE_MISSES_SECONDS = 0.3e-6
# Moving a list of a thousand items costs about this, and a trace is noisy below it.
_NOTABLE_SECONDS = 50e-9
# All but a few lines of any function have a fixed cost, and none loses this much more than they do.
_SCANNING_LINES, _ABOVE_ORDINARY = 3, 2.5
_MOST_MISSES_SECONDS = 0.8e-6
# And all its runs together more than the cold start after building a large input.
_COLD_START_SECONDS = 20e-6
# With this many runs, the mean cost of a line is steady.
_MANY_RUNS = 32
# A line is looked into when two doublings raised its cost by this much.
_NOTABLE_RISE = 1.15
# A proportional excess is negligible this many times below the top size.
_FIXED_BELOW = 32
# It doubles with n, give or take noise.
_LEAST_SLOPE, _MOST_SLOPE = 0.55, 1.6
# Caches can add this share of the fixed part. To be believed, a line's excess and a root's have to
# be this many times what they can add, at a size where a line's data is still in cache.
_EXCESS_SHARE, _LINE_HEIGHT, _ROOT_HEIGHT, _CACHED_SIZE = 0.6, 1.4, 2.5, 16_384
# One more doubling would bring it there.
_NEARLY = 0.55
# For each item: about the quickest search or move of memory. Less than that is a cache.
_LEAST_SCAN_SECONDS = 0.02e-9
# Halfway from a root to a line, and a little more, since taking off the fixed part steepens both.
_NOT_A_ROOT, _A_LINE = 0.78, 0.9
# Above what the integers and small tuples of one line come to.
_SMALL_OBJECT_BYTES = 64
# A copy this large shows its power without its header being taken off.
_HEADERLESS_BYTES = 500
_COPY_POWERS, _POWER_SCATTER = (0.5, 1, 2), 0.35
# As fast as memory is ever copied, so that a cost in bytes is not overstated.
_BYTES_PER_SECOND = 40e9
_SLOW_COPY = 2
# More than the halvings of any traced size.
_SEVERAL_RUNS = 16

_ROOT = Growth(0.5)


def line_findings(samples: Samples, floor: Growth) -> tuple[list[Finding], Climb]:
    """The lines whose cost outgrows `floor`, and how likely any other is to turn out to."""
    by_time, suspicion = _time_findings(samples, floor)
    exact = [*shift_findings(samples, floor), *_bytes_findings(samples, floor)]
    findings = {finding.key: finding for finding in exact}
    for timed in by_time:
        # Exact evidence names the class of a line that both have seen, and time gives its cost.
        found = findings.setdefault(timed.key, timed)
        # Page faults can make a copy far dearer in one trace than it is as a rule.
        most = _SLOW_COPY * found.cost(timed.size) if found.evidence == "line bytes" else math.inf
        found.size, found.seconds = timed.size, min(timed.seconds, most)
    return list(findings.values()), suspicion


def _time_findings(samples: Samples, floor: Growth) -> tuple[list[Finding], Climb]:
    sizes = list(samples.series("steps"))
    if len(sizes) < MIN_POINTS or floor.exponential:
        return [], Climb.NO
    top = sizes[-1]
    paces = Paces(samples, sizes)
    cache_noise = _cache_noise(samples, top)
    findings, suspicion = [], Climb.NO
    for key, seconds in samples.by_line.get("seconds", {}).items():
        runs = samples.by_line["runs"][key]
        if len(seconds) < MIN_POINTS or seconds.get(top, 0) < _NOTABLE_SECONDS + min(
            seconds.values()
        ):
            continue
        pace = paces.beside(key)
        each = envelope({size: seconds[size] / pace[size] for size in sizes if size in seconds})
        before = list(each)[-3]
        ratio = each[top] / max(each[before], 1e-12)
        beyond_floor = ratio * runs[top] / runs[before] * floor.at(before) / floor.at(top)
        if min(ratio, beyond_floor) < _NOTABLE_RISE:
            continue
        excess = each[top] - min(each.values())
        if excess < _NOTABLE_SECONDS or excess * runs[top] < _COLD_START_SECONDS:
            continue
        run_growth = runs_class(samples, key)
        allowed = floor / run_growth
        degree = _degree_of_run(each, allowed, runs[top], cache_noise)
        growth = run_growth * degree.growth
        if degree.growth == allowed or growth.within(floor):
            suspicion = max(suspicion, degree.open)
            continue
        plausible = tuple(run_growth * rival for rival in degree.plausible)
        unsure = len(plausible) > 1 or degree.growth.power % 1 != 0
        findings.append(
            Finding("line time", growth, plausible, top, excess * runs[top], key, unsure)
        )
    return findings, suspicion


def _cache_noise(samples: Samples, top: int) -> float:
    """The excess in a run that caches may explain. They slow many lines, and a scan only a few."""
    runs = samples.by_line.get("runs", {})
    excesses = sorted(
        seconds[top] - min(seconds.values())
        for key, seconds in samples.by_line.get("seconds", {}).items()
        if runs[key].get(top, 0) >= _MANY_RUNS and top in seconds
    )
    ordinary = excesses[-_SCANNING_LINES - 1] if len(excesses) > 2 * _SCANNING_LINES else 0
    return max(_CACHE_MISSES_SECONDS, min(_ABOVE_ORDINARY * ordinary, _MOST_MISSES_SECONDS))


def _degree_of_run(each: Series, allowed: Growth, runs: float, noise: float) -> Degree:
    if allowed != CONSTANT:
        return degree_of(each, allowed, noise)
    degree = degree_of(each, CONSTANT, noise, _TRACED_STEP)
    if runs < _MANY_RUNS:
        return degree
    # The mean of many runs is steady enough to take its fixed part off, which leaves a pure power.
    top = max(each)
    fixed = [cost for size, cost in each.items() if size * _FIXED_BELOW <= top]
    base = median_low(fixed or [min(each.values())])
    excess = {size: max(cost - base, 1e-12) for size, cost in list(each.items())[-3:]}
    if degree.growth == CONSTANT:
        climbing = _keeps_climbing(excess, base, noise)
        if climbing is not Climb.YES:
            return Degree(CONSTANT, (CONSTANT,), climbing)
    elif degree.growth > LINEAR:
        return degree
    power = local_exponent(excess, back=2)
    growth = LINEAR if power >= _NOT_A_ROOT else _ROOT
    # Doublings that disagree leave both open, unless together they are plainly a line.
    split = len({slope >= _NOT_A_ROOT for slope in _last_slopes(excess)}) > 1
    return Degree(growth, (_ROOT, LINEAR) if split and power < _A_LINE else (growth,), Climb.NO)


def _last_slopes(series: Series) -> list[float]:
    return [local_exponent(dict(pair)) for pair in pairwise(list(series.items())[-3:])]


def _keeps_climbing(excess: Series, base: float, noise: float) -> Climb:
    """Whether the excess is a power of n. That shows well before it outweighs `base`."""
    top = max(excess)
    if excess[top] < _LEAST_SCAN_SECONDS * top:
        return Climb.NO
    before, last = _last_slopes(excess)
    least, most, mean = min(before, last), max(before, last), (before + last) / 2
    # 1 where the excess is as much as caches explain.
    height = excess[top] / max(noise, base * _EXCESS_SHARE)
    # A root climbs half as fast as a line, and so is nearer to what caches do.
    as_line, as_root = least >= _LEAST_SLOPE, least >= _LEAST_SLOPE / 2
    needed = _LINE_HEIGHT if as_line and mean >= _NOT_A_ROOT else _ROOT_HEIGHT
    if as_root and height >= needed and most <= _MOST_SLOPE and top <= _CACHED_SIZE:
        return Climb.YES
    if as_root and height >= needed * _NEARLY:
        return Climb.PROBABLY
    return Climb(last >= _LEAST_SLOPE and height >= 1 / 4)


def _bytes_findings(samples: Samples, floor: Growth) -> list[Finding]:
    """The lines that copy more on every run as n grows: slices, `+`, `dict(d)`."""
    findings = []
    for key in samples.by_line.get("bytes", {}):
        each = samples.line_series("bytes", key)
        top = max(each)
        runs = samples.line_series("runs", key).get(top, 0)
        if len(each) <= MIN_POINTS or each[top] - min(each.values()) < _SMALL_OBJECT_BYTES:
            continue
        # A line that runs a few times is judged by its time, which is then large enough.
        power = _power_of_increments(each) if runs >= _SEVERAL_RUNS else None
        if power is None:
            continue
        growth = runs_class(samples, key) * power
        if growth.power > floor.power:
            seconds = (each[top] - min(each.values())) * runs / _BYTES_PER_SECOND
            findings.append(Finding("line bytes", growth, (growth,), top, seconds, key))
    return findings


def _power_of_increments(each: Series) -> Growth | None:
    """The power that the last increments all agree on. Those of a step agree on none."""
    points = list(each.items())[-4:]
    if points[-2][1] >= _HEADERLESS_BYTES and _agreed_power(_last_slopes(each)) == LINEAR:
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
