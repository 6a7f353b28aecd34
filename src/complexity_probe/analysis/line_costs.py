"""What the cost of each line says: work inside C that line counts cannot see.

One line has far less else going on than the whole call, so a term shows here while it is still
a small share of the time.
"""

from __future__ import annotations

import functools
import math
from statistics import median_low

from ..growth import CONSTANT, LINEAR, Growth
from ..linear_fit import MIN_POINTS
from ..samples import Samples, Series
from .caps import UNCAPPED_SIZE, to_rule_out_a_cap
from .copies import copy_findings
from .counts import runs_at, runs_class
from .curves import last_slopes, local_exponent
from .cutoffs import cutoff_in, past
from .degree import Climb, Degree, degree_of, envelope
from .finding import Finding, Wants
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
# However it rises, an excess that is this share of the call is followed before a check passes, up
# to the size at which it would be plain.
_WEIGHTY_SHARE, _WEIGHTY_UNTIL = 0.08, 32_768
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
_LONG_SPAN = 4
# A cost that rises less than this over the last doubling has met its cap. A root's is 0.5.
_STILL_GROWING = 0.3
# Page faults can make a copy far dearer in one trace than it is as a rule, which is at most this.
_SLOW_COPY = 2

_ROOT = Growth(0.5)


def line_findings(samples: Samples, floor: Growth) -> tuple[list[Finding], Wants]:
    """The lines whose cost outgrows `floor`, and how likely a meter is to show that others do."""
    exact = [*shift_findings(samples, floor), *copy_findings(samples, floor)]
    findings = {finding.key: finding for finding in exact}
    by_time, suspicions = _time_findings(samples, floor)
    for timed in by_time:
        # Exact evidence names the class of a line that both have seen, and time gives its cost.
        found = findings.setdefault(timed.key, timed)
        most = _SLOW_COPY * found.cost(timed.size) if found.evidence == "line bytes" else math.inf
        found.size, found.seconds = timed.size, min(timed.seconds, most)
    return list(findings.values()), suspicions


def _time_findings(samples: Samples, floor: Growth) -> tuple[list[Finding], Wants]:
    traced, glimpsed = samples.series("steps"), samples.series("glimpses")
    if len(traced) < MIN_POINTS or floor.exponential:
        return [], {}
    paces = Paces(samples)
    cache_noise = functools.cache(functools.partial(_cache_noise, samples))
    findings: list[Finding] = []
    suspicions: Wants = {}
    cutoff = cutoff_in(traced)
    for key, at_every_size in samples.by_line.get("seconds", {}).items():
        seconds, counted = past(cutoff, at_every_size), samples.by_line["runs"].get(key, {})
        if len(seconds) < MIN_POINTS or max(traced) not in counted:
            continue
        top = max(seconds)
        if seconds[top] < _NOTABLE_SECONDS + min(seconds.values()):
            continue
        pace = paces.beside(key)
        each = envelope({size: seconds[size] / pace[size] for size in sorted(seconds)})
        runs = {size: runs_at(samples, key, size) for size in each}
        if not _is_notable(each, runs, floor):
            continue
        run_growth = runs_class(samples, key)
        allowed = floor / run_growth
        degree = _degree_of_run(each, allowed, runs[top], cache_noise(top))
        growth = run_growth * degree.growth
        cost = (each[top] - min(each.values())) * runs[top]
        seen_by = "steps" if top in traced else "glimpses"
        # Glimpses are the cheaper way to follow a busy line, unless they have missed it.
        busy = runs[top] >= _MANY_RUNS
        follow_by = "glimpses" if busy and top >= max(glimpsed, default=0) else "steps"
        if degree.growth == allowed or growth.within(floor):
            weighty = cost > _WEIGHTY_SHARE * samples.series("time").get(top, math.inf)
            if degree.open or (weighty and busy and top < _WEIGHTY_UNTIL):
                suspicions[follow_by] = max(suspicions.get(follow_by, Climb.NO), degree.open)
            continue
        plausible = tuple(run_growth * rival for rival in degree.plausible)
        unsure = len(plausible) > 1 or degree.growth.power % 1 != 0
        wants = to_rule_out_a_cap(follow_by, top, samples) if busy else {}
        if unsure:
            wants = {follow_by: Climb.PROBABLY if wants else Climb.PERHAPS}
        if len(samples.readings[seen_by][top]) < 2:
            # One disturbed trace is enough to make such a finding, so it takes two.
            wants[f"{seen_by} again"] = Climb.PROBABLY
        findings.append(Finding("line time", growth, plausible, top, cost, key, wants))
    return findings, suspicions


def _is_notable(each: Series, runs: Series, floor: Growth) -> bool:
    before, _, top = list(each)[-3:]
    ratio = each[top] / max(each[before], 1e-12)
    beyond_floor = ratio * runs[top] / runs[before] * floor.at(before) / floor.at(top)
    excess = each[top] - min(each.values())
    large = excess >= _NOTABLE_SECONDS and excess * runs[top] >= _COLD_START_SECONDS
    return large and min(ratio, beyond_floor) >= _NOTABLE_RISE


def _cache_noise(samples: Samples, top: int) -> float:
    """The excess in a run that caches may explain. They slow many lines, and a scan only a few."""
    runs = samples.by_line["runs"]
    excesses = sorted(
        seconds[top] - min(seconds.values())
        for key, seconds in samples.by_line["seconds"].items()
        if top in seconds and runs.get(key, {}).get(top, _MANY_RUNS) >= _MANY_RUNS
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
    excess = {size: max(cost - base, 1e-12) for size, cost in each.items()}
    if degree.growth == CONSTANT:
        climbing = _keeps_climbing(excess, base, noise)
        if climbing is not Climb.YES:
            return Degree(CONSTANT, (CONSTANT,), climbing)
    elif local_exponent(excess) < _STILL_GROWING:
        return Degree(CONSTANT, (CONSTANT,), Climb.PERHAPS)
    elif degree.growth > LINEAR:
        return degree
    # Far out, the excess is plain over more doublings, which steadies its power.
    power = local_exponent(excess, back=_LONG_SPAN if top > _CACHED_SIZE else 2)
    growth = LINEAR if power >= _NOT_A_ROOT else _ROOT
    # Small sizes or doublings that disagree leave both open, unless they plainly show a line.
    split = len({slope >= _NOT_A_ROOT for slope in last_slopes(excess)}) > 1
    unsure = power < _A_LINE and (top < UNCAPPED_SIZE or (split and top <= _CACHED_SIZE))
    return Degree(growth, (_ROOT, LINEAR) if unsure else (growth,), Climb.NO)


def _keeps_climbing(excess: Series, base: float, noise: float) -> Climb:
    """Whether the excess is a power of n. That shows well before it outweighs `base`."""
    top = max(excess)
    if excess[top] < _LEAST_SCAN_SECONDS * top:
        return Climb.NO
    before, last = last_slopes(excess)
    least, most, mean = min(before, last), max(before, last), (before + last) / 2
    # 1 where the excess is as much as caches explain.
    height = excess[top] / max(noise, base * _EXCESS_SHARE)
    # A root climbs half as fast as a line, and so is nearer to what caches do.
    as_line, as_root = least >= _LEAST_SLOPE, least >= _LEAST_SLOPE / 2
    needed = _LINE_HEIGHT if as_line and mean >= _NOT_A_ROOT else _ROOT_HEIGHT
    if as_root and height >= needed and most <= _MOST_SLOPE and top <= _CACHED_SIZE:
        return Climb.YES
    high = last >= _LEAST_SLOPE and height >= _ROOT_HEIGHT
    if high or (as_root and height >= needed * _NEARLY):
        return Climb.PROBABLY
    return Climb(max(last, mean) >= _LEAST_SLOPE and height >= 1 / 4)
