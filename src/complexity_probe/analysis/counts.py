"""What exact counts say: of Python lines, and of comparisons inside sorts, heaps and bisection."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from ..growth import CONSTANT, EXPONENTIAL, LINEAR, Growth
from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Samples, Series
from .caps import constants, counted_from, set_in_at
from .curves import Classification, classify, local_exponent
from .degree import Climb
from .finding import Finding

# Counts are exact, but a third term or a random input still leaves about this much.
COUNT_TOLERANCE = 0.01
# Added to every count, since the relative error of a small one is mostly its rounding.
_ROUNDING = 10
# A fit that is worse than this rests on noisy counts, which more sizes would steady.
_CLEAN_FIT = 0.07
# And one that is worse than this is of a line that runs when chance has it.
_CHANCE_FIT = 0.15
# A log factor adds about 0.1 to the local exponent at the sizes that are traced.
_STEEPER = 0.06
# Fewer runs than this are mostly chance.
_MIN_RUNS = 8
# A branch that is taken ever more often looks steep until it is always taken. So a line has to
# run this many times for each item before its own growth is believed.
_RUNS_PER_ITEM = 1.5
# About what the interpreter spends on one simple line.
_SECONDS_PER_STEP = 25e-9
# A line that outgrows the total does so plainly, so the most promising few are enough.
_LINES_EXAMINED = 12
# Independent events scatter with a variance equal to their count. Those of real data come in
# clumps, so allow this many times that.
_CHANCE_DISPERSION = 3
# A loop with this share of all lines speaks for the total.
_LEADING_SHARE = 0.15
# Fewer points fit anything somewhat better, but not this many times.
_FAR_BETTER = 2.5
# A short loop that fills one glimpse has this share of their lines. Slow lines are glimpsed more
# often than they run, but seldom by this much.
_NEW_LOOP_SHARE, _NEW_LOOP_RISE = 0.01, 8
_FIRST_TWO_DIGIT_SIZE, _FAR_CLOSER = 16, 0.5

_MORE_COUNTS = {"counts": Climb.PERHAPS}
_LOOP = re.compile(r"\b(for|while)\b")


def count_class(series: Series) -> Classification:
    return classify({size: count + _ROUNDING for size, count in series.items()}, COUNT_TOLERANCE)


def runs_class(samples: Samples, key: str) -> Growth:
    runs = samples.line_series("runs", key)
    return count_class(runs).growth if max(runs.values(), default=0) >= _MIN_RUNS else CONSTANT


def runs_at(samples: Samples, key: str, size: int) -> float:
    """Glimpses count nothing, so at their sizes the counts are carried on."""
    counted = samples.line_series("runs", key)
    if size in counted or not counted:
        return counted.get(size, 0)
    last = max(counted)
    return float(counted[last] * (size / last) ** local_exponent(counted, back=2))


def unsettled(found: Classification) -> bool:
    return len(found.plausible) > 1 or found.best.misfit > _CLEAN_FIT


def step_findings(samples: Samples) -> list[Finding]:
    """The class of all lines together, then that of any loop which outgrows it."""
    steps = samples.series("steps")
    if len(steps) < MIN_POINTS:
        return []
    top = max(steps)
    total = _class_past_caps(_without_late_lines(steps, samples), samples)
    seconds = samples.series("time").get(top, 0)
    pace = min(_SECONDS_PER_STEP, seconds / steps[top]) if steps[top] else 0

    def finding(found: Classification, runs: float, key: str | None) -> Finding:
        cost = runs * pace * min(1, found.best.share)
        wants = _MORE_COUNTS if unsettled(found) else {}
        return Finding("steps", found.growth, found.plausible, top, cost, key, wants)

    whole, others = finding(total, steps[top], None), []
    if _follows_length(steps, total.growth, samples):
        others.append(replace(whole, evidence="length"))
        total = count_class({size: size for size in steps})
        whole = finding(total, steps[top], None)
    loops = {key: samples.line_series("runs", key) for key in _steep_loops(samples, steps, total)}
    classes = {key: _class_past_caps(runs, samples) for key, runs in loops.items()}
    # Where the total is a blur of several terms, a single loop may show the class cleanly.
    clean = [
        found
        for key, found in classes.items()
        if not unsettled(found) and loops[key][top] >= _LEADING_SHARE * steps[top]
    ]
    leader = max(clean, key=lambda found: found.growth, default=None)
    if leader and leader.growth in total.plausible:
        total, whole = leader, finding(leader, steps[top], None)
    elif any(found.growth == total.growth and not unsettled(found) for found in classes.values()):
        whole.plausible, whole.wants = (total.growth,), {}
    for key, found in classes.items():
        runs = loops[key]
        fitted = len(runs) >= MIN_POINTS
        if fitted and (found.growth.within(total.growth) or _could_be_chance(runs, total.growth)):
            continue
        often = total.growth < LINEAR or runs[top] >= _RUNS_PER_ITEM * top
        # A cache that fills makes its hits climb for a while, and then fall back into step.
        usual = local_exponent({size: total.growth.at(size) for size in runs})
        still_steeper = local_exponent(runs) > usual + _STEEPER / 2
        believed = often and still_steeper and found.best.misfit < _CHANCE_FIT
        if _follows_length(runs, found.growth, samples):
            others.append(replace(finding(found, runs[top], key), evidence="length"))
        elif believed and fitted and not min(found.plausible).within(total.growth):
            others.append(finding(found, runs[top], key))
        else:
            # A loop that has only just set in, and is already busy, is no chance.
            new = not fitted and runs[top] >= _RUNS_PER_ITEM * top
            whole.wants = {"counts": Climb.PROBABLY} if new else whole.wants or _MORE_COUNTS
            if believed:
                whole.plausible = tuple(sorted({*whole.plausible, found.growth}))
    # A value that is yielded through a chain of generators resumes each, and runs no line.
    calls = samples.series("calls")
    resumed = count_class(calls)
    if resumed.growth > total.growth and not unsettled(resumed) and calls[top] > steps[top] / 2:
        others.append(finding(resumed, calls[top], None))
    return [whole, *others]


def _without_late_lines(steps: Series, samples: Samples) -> Series:
    """Lines that set in at a constant put a kink into the total, and are judged by themselves."""
    lines = samples.by_line.get("runs", {}).values() if constants(samples) else ()
    late = [runs for runs in lines if set_in_at(runs, samples)]
    return {size: count - sum(runs.get(size, 0) for runs in late) for size, count in steps.items()}


def _class_past_caps(counts: Series, samples: Samples) -> Classification:
    """Where work sets in or levels off at a constant in the code, the items past it decide."""
    if onset := set_in_at(counts, samples):
        return count_class(counted_from(onset, counts))
    found = count_class(counts)
    for cap in constants(samples):
        past = counted_from(cap, counts)
        if found.best.misfit > _CLEAN_FIT and len(past) > MIN_POINTS and min(past.values()) > 0:
            later = count_class(past)
            found = later if later.best.misfit * _FAR_BETTER < found.best.misfit else found
    return found


def has_new_loop(samples: Samples) -> bool:
    """Whether glimpses of a large size keep meeting a line that hardly ran at the smaller ones."""
    glimpses, steps = samples.series("glimpses"), samples.series("steps")
    if not glimpses or max(glimpses) <= max(steps):
        return False
    first, last, traced = min(glimpses), max(glimpses), max(steps)
    for key, seen in samples.by_line["glimpsed runs"].items():
        share = seen.get(last, 0) / max(glimpses[last], 1)
        counted = samples.by_line["runs"].get(key, {}).get(traced, 0) / max(steps[traced], 1)
        before = max(counted, seen.get(first, 0) / max(glimpses[first], 1))
        if share > max(_NEW_LOOP_SHARE, _NEW_LOOP_RISE * before):
            return True
    return False


def _could_be_chance(counts: Series, growth: Growth) -> bool:
    """Whether `counts` stray from `growth` no more than those of a random input do.

    Among a thousand lines, some look steeper than the rest by luck.
    """
    if not LINEAR <= growth < EXPONENTIAL:
        return False
    variances = [count + 1 for count in counts.values()]
    x = [growth.at(size) for size in counts]
    fit = fit_line(x, list(counts.values()), [1 / variance for variance in variances])
    return fit.s_squared < _CHANCE_DISPERSION


def _follows_length(counts: Series, growth: Growth, samples: Samples) -> bool:
    """Whether a log factor is the input's own: numbered items take more digits as n grows.

    Digits come in steps, at powers of ten, so such counts follow the length of the input far
    more closely than they follow ln n.
    """
    lengths = samples.series("length")
    sizes = [size for size in counts if size in lengths and size >= _FIRST_TWO_DIGIT_SIZE]
    per_item = [lengths[size] / size for size in sizes]
    if not LINEAR < growth < Growth(1.5) or len(sizes) <= MIN_POINTS or len(set(per_item)) < 2:
        return False
    runs = [counts[size] / size for size in sizes]
    by_length, by_log = fit_line(per_item, runs), fit_line([math.log(n) for n in sizes], runs)
    return by_length.b1 > 0 and by_length.rss < _FAR_CLOSER * by_log.rss


def _steep_loops(samples: Samples, steps: Series, total: Classification) -> list[str]:
    """Loop headers, and each function's busiest line, whose counts rise faster than `total`.

    Any other line runs at most as often as one of these.
    """
    if total.growth.exponential:
        return []
    top = max(steps)
    lines = {key: runs for key, runs in samples.by_line.get("runs", {}).items() if top in runs}
    busiest: dict[str, float] = {}
    for key, runs in lines.items():
        routine = samples.sites[key].routine
        busiest[routine] = max(runs[top], busiest.get(routine, 0))
    expected = local_exponent({size: total.growth.at(size) for size in steps}, back=2)
    # An unsettled total is also helped by the loops that only keep up with it.
    least = expected - _STEEPER if unsettled(total) else expected + _STEEPER
    steep = {}
    for key, runs in lines.items():
        site = samples.sites[key]
        leads = runs[top] == busiest[site.routine] or not site.source or _LOOP.search(site.source)
        if leads and runs[top] >= _MIN_RUNS:
            exponent = local_exponent({size: runs.get(size, 0.5) for size in steps}, back=2)
            if exponent > least:
                steep[key] = runs[top] * 2**exponent
    return sorted(steep, key=steep.__getitem__, reverse=True)[:_LINES_EXAMINED]


def comparison_findings(samples: Samples) -> list[Finding]:
    findings = []
    for key in samples.by_line.get("comparisons", {}):
        counts = samples.line_series("comparisons", key)
        top = max(counts)
        if len(counts) >= MIN_POINTS and counts[top] >= _MIN_RUNS:
            found = count_class(counts)
            if found.growth > LINEAR and _could_be_chance(counts, LINEAR):
                continue
            wants = {"comparisons": Climb.PERHAPS} if len(found.plausible) > 1 else {}
            findings.append(
                Finding("comparisons", found.growth, found.plausible, top, 0, key, wants)
            )
    return findings
