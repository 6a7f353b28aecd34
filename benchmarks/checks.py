"""Whether checks cry wolf, or pass what they should not: the decorator's path, and baselines."""

import argparse
import collections
import itertools
import random
import statistics
import sys
from dataclasses import replace

from common import BATCHES, all_cases, busy_cores, print_table, timed

from complexity_probe.growth import Growth
from complexity_probe.growth_parser import parse_growth
from complexity_probe.measure.in_process import InProcessRunner
from complexity_probe.probing.baseline import Baseline
from complexity_probe.probing.options import Options
from complexity_probe.probing.session import run_session


def measure(case, plan):
    """As the decorator does: in this thread."""
    workload = Options(input=case.make).workload(case.run, plan)
    with InProcessRunner([workload]) as runner:
        return run_session([(runner, 0)], replace(plan, reraise=True))[0]


def within_right_bound(case, seed):
    return measure(case, Options(expect=case.growth, seed=seed).plan()).status


def within_low_bound(case, seed):
    growth = parse_growth(case.growth)
    lower = Growth(3) if growth.exponential else Growth(round(growth.power - 1, 2), growth.logs)
    return measure(case, Options(expect=str(lower), seed=seed).plan()).status


def against_itself(case, seed):
    plan = Options(seed=seed).plan()
    old = measure(case, plan)
    return Baseline({old.id: old}).check(old.id, plan, lambda plan: measure(case, plan)).outcome


def tally(title, trial, cases, count, wanted, busy):
    statuses, seconds = collections.Counter(), []
    with busy_cores(busy):
        for done, case in enumerate(itertools.islice(itertools.cycle(cases), count)):
            status, spent = timed(trial, case, seed=done + count * busy)
            statuses[status] += 1
            seconds.append(spent)
            if status != wanted:
                print(f"{title}: {case.name} gave {status}", flush=True)
    counts = [statuses[status] for status in ("pass", "fail", "inconclusive")]
    row = [title, "busy" if busy else "idle", *counts, f"{statistics.median(seconds):.2f}"]
    print(*row, file=sys.stderr)
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="a share of the usual counts")
    parser.add_argument("--batches", nargs="+", choices=BATCHES, default=BATCHES)
    options = parser.parse_args()
    cases = all_cases(options.batches)
    random.Random(0).shuffle(cases)  # The shorter trials draw from every batch.
    steep = [case for case in cases if parse_growth(case.growth).power >= 1]
    trials = [
        ("right bound", within_right_bound, cases, 500, "pass"),
        ("bound one degree too low", within_low_bound, steep, 100, "fail"),
        ("own baseline", against_itself, cases, 100, "pass"),
    ]
    rows = [
        # The busy half goes through the cases backwards, so that the halves overlap least.
        tally(title, trial, some[::-1] if busy else some, int(count * options.scale), wanted, busy)
        for title, trial, some, count, wanted in trials
        for busy in (False, True)
    ]
    print_table(["check", "cores", "pass", "fail", "inconclusive", "median seconds"], rows)


if __name__ == "__main__":
    main()
