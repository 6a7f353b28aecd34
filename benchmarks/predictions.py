"""How often the real time at ten times the largest measured size falls in the stated interval."""

import argparse
import statistics

from common import BATCHES, all_cases, print_table, share

from complexity_probe import probe
from complexity_probe.measure.protocol import CallFailed, Request, Subject
from complexity_probe.probing.options import Options
from complexity_probe.probing.workers import open_worker

FARTHER = 10
# A case whose real call would take longer is left out, and counted.
LONGEST_SECONDS = 5
REPEAT_BELOW_SECONDS = 1.5


def real_seconds(case, size):
    options = Options(input=case.make, max_memory="12GB")
    plan = options.plan()
    with open_worker([options.workload(case.run, plan)], plan, may_fork=True) as runner:
        # A small call first, since a first reading is taken twice.
        runner.measure(Request(Subject(), "time", {"n": 8}, LONGEST_SECONDS))
        request = Request(Subject(), "time", {"n": size}, 4 * LONGEST_SECONDS)
        first = runner.measure(request)
        again = runner.measure(request) if first.spent < REPEAT_BELOW_SECONDS else first
    return min(first.value, again.value)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", nargs="+", choices=BATCHES, default=BATCHES)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    inside, errors, left_out = [], [], 0
    for case in all_cases(options.batches):
        if case.growth in ("1", "log n", "exp"):
            continue  # The first two only meet a cold start there, and the last would never end.
        result = probe(case.run, input=case.make, predict="1e9")
        size = FARTHER * result.sizes["n"][-1]
        cost = result.predict(size).cost
        try:
            real = real_seconds(case, size) if cost.estimate < LONGEST_SECONDS else None
        except CallFailed:
            real = None
        if real is None:
            left_out += 1
            continue
        inside.append(cost.low <= real <= cost.high)
        errors.append(abs(cost.estimate - real) / real)
        if options.verbose:
            print(f"{case.name} {case.growth} {size} {real:.3g} ratio {real / cost.estimate:.2f}")
    confidence = f"{result.predictions[0].confidence:.0%}"
    row = [confidence, share(inside), f"{statistics.median(errors):.0%}", left_out]
    print_table(
        ["stated confidence", "inside the interval", "median error", "too slow to run"], [row]
    )


if __name__ == "__main__":
    main()
