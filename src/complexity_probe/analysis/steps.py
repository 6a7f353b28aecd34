"""What the counts of Python lines say, all together and loop by loop."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from ..growth import LINEAR, Growth
from ..linear_fit import MIN_POINTS, fit_line
from ..samples import Samples, Series
from .caps import constants, set_in_at
from .counts import (
    LEADING_SHARE,
    MIN_RUNS,
    class_past_caps,
    could_be_chance,
    count_class,
    unsettled,
)
from .curves import Classification, local_exponent
from .cutoffs import by_levels, cutoff_in, past
from .degree import Climb
from .finding import Finding

# A fit that is worse than this is of a line that runs when chance has it.
_CHANCE_FIT = 0.15
# A log factor adds about 0.1 to the local exponent at the sizes that are traced.
_STEEPER = 0.06
# A branch that is taken ever more often looks steep until it is always taken. So a line has to
# run this many times for each item before its own growth is believed.
_RUNS_PER_ITEM = 1.5
# About what the interpreter spends on one simple line.
_SECONDS_PER_STEP = 25e-9
# A line that outgrows the total does so plainly, so the most promising few are enough.
_LINES_EXAMINED = 12
# A short loop that fills one glimpse has this share of their lines. Slow lines are glimpsed more
# often than they run, but seldom by this much.
_NEW_LOOP_SHARE, _NEW_LOOP_RISE = 0.01, 8
_FIRST_TWO_DIGIT_SIZE, _FAR_CLOSER = 16, 0.5
_MORE_COUNTS = {"counts": Climb.PERHAPS}
_LOOP = re.compile(r"\b(for|while)\b")


def step_findings(samples: Samples) -> list[Finding]:
    """The class of all lines together, then that of any loop which outgrows it."""
    steps = samples.series("steps")
    if len(steps) < MIN_POINTS:
        return []
    top = max(steps)
    total = class_past_caps(_without_late_lines(steps, samples), samples)
    if cutoff_in(steps) and len(by_levels(steps)) < MIN_POINTS and unsettled(total):
        # All that a loop's first counts show is that there is one.
        return [Finding("steps", LINEAR, (LINEAR,), top, 0)]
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
    classes = {key: class_past_caps(runs, samples) for key, runs in loops.items()}
    # Where the total is a blur of several terms, a single loop may show the class cleanly.
    clean = [
        found
        for key, found in classes.items()
        if not unsettled(found) and loops[key][top] >= LEADING_SHARE * steps[top]
    ]
    leader = max(clean, key=lambda found: found.growth, default=None)
    if leader and leader.growth in total.plausible:
        total, whole = leader, finding(leader, steps[top], None)
    elif any(found.growth == total.growth and not unsettled(found) for found in classes.values()):
        whole.plausible, whole.wants = (total.growth,), {}
    for key, found in classes.items():
        runs = loops[key]
        fitted = len(runs) >= MIN_POINTS
        if fitted and (found.growth.within(total.growth) or could_be_chance(runs, total.growth)):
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
            if len(by_levels(runs)) < MIN_POINTS:  # Any class fits the start of a staircase.
                others[-1].wants = {"steps": Climb.PROBABLY}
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
    """Lines that set in at a constant put a kink into the total, and are judged by themselves.

    Where no loop ran before them, the total is theirs.
    """
    if (cutoff := cutoff_in(steps)) and len(past(cutoff, steps)) >= MIN_POINTS:
        return past(cutoff, steps)
    lines = samples.by_line.get("runs", {}).values() if constants(samples) else ()
    late = [runs for runs in lines if set_in_at(runs, samples)]
    return {size: count - sum(runs.get(size, 0) for runs in late) for size, count in steps.items()}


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
        if leads and runs[top] >= MIN_RUNS:
            exponent = local_exponent({size: runs.get(size, 0.5) for size in steps}, back=2)
            if exponent > least:
                steep[key] = runs[top] * 2**exponent
    return sorted(steep, key=steep.__getitem__, reverse=True)[:_LINES_EXAMINED]
