"""How often the class is right, and how long that takes, beside the peers in the same run.

python benchmarks/scoreboard.py [--runs 5] [--busy] [--peer-runs 2] [--batches third fourth]
"""

import argparse
import collections
import importlib
import statistics

from common import BATCHES, busy_cores, load_cases, print_table, share, timed

from complexity_probe import probe
from complexity_probe.growth_parser import parse_growth

OURS = "complexity-probe"
Answer = collections.namedtuple("Answer", "batch case growth seconds result")


def collect(batches, runs, peers, peer_runs):
    """Each function goes through every tool before the next does, so that all meet one machine."""
    answers = collections.defaultdict(list)
    for batch, cases in batches.items():
        for case in cases:
            sizes = peers and peers.good_sizes(case)
            for run in range(runs):
                result, seconds = timed(probe, case.run, input=case.make)
                answers[OURS].append(Answer(batch, case, result.growth, seconds, result))
                for name, peer in peers.PEERS.items() if peers and run < peer_runs else ():
                    growth, seconds = timed(peer, case, sizes)
                    answers[name].append(Answer(batch, case, growth, seconds, None))
    return answers


def right(answers):
    return share(answer.growth == answer.case.growth for answer in answers)


def steady(answers):
    seen = collections.defaultdict(set)
    for answer in answers:
        seen[answer.batch, answer.case.name].add(answer.growth)
    runs = len(answers) // len(seen)
    same = share(len(growths) == 1 for growths in seen.values())
    return f"{same} in {runs} runs" if runs > 1 else ""


def mean_seconds(answers):
    return statistics.mean(answer.seconds for answer in answers)


def report(answers, batches):
    print_table(
        ["tool", "right class", "same answer", "seconds a function"],
        [
            [name, right(each), steady(each), f"{mean_seconds(each):.3f}"]
            for name, each in answers.items()
        ],
    )
    rows = []
    for batch in [*batches, "all"]:
        part = {
            name: [a for a in each if batch in (a.batch, "all")] for name, each in answers.items()
        }
        ours = part.pop(OURS)
        fastest = min(map(mean_seconds, part.values()), default=None)
        rows.append(
            [
                batch,
                right(ours),
                share(a.case.growth not in a.result.plausible for a in ours),
                share(len(a.result.plausible) > 1 for a in ours),
                f"{mean_seconds(ours):.3f}",
                f"{mean_seconds(ours) / fastest:.2f}" if fastest else "",
            ]
        )
    header = ["batch", "right class", "truth not plausible", "several plausible", "seconds"]
    print_table([*header, "× fastest peer"], rows)

    powers = [a for a in answers[OURS] if _is_python_power(a)]
    errors = [abs(a.result.exponent - parse_growth(a.case.growth).power) for a in powers]
    print(f"Exponent within 0.1 where Python lines are the cost: {share(e <= 0.1 for e in errors)}")
    wrong = collections.Counter(
        f"{a.case.name}: {a.case.growth}, answered {' or '.join(a.result.plausible)}"
        for a in answers[OURS]
        if a.growth != a.case.growth
    )
    for text, count in wrong.items():
        print(f"Wrong {count}×  {text}")


def _is_python_power(answer):
    """A whole or fractional power whose line count is that power too, at every size fitted."""
    growth = parse_growth(answer.case.growth)
    counted = [point for point in answer.result.samples if point.steps]
    if growth.logs or growth.exponential or not growth.power or len(counted) < 2:
        return False
    per_unit = [point.steps / growth.at(point.size["n"]) for point in counted]
    mostly_python = counted[-1].value / counted[-1].steps < 100e-9
    return mostly_python and max(per_unit) / min(per_unit) < 1.25


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--busy", action="store_true", help="keep every core busy meanwhile")
    parser.add_argument("--peer-runs", type=int, default=1, help="of those; 0 leaves the peers out")
    parser.add_argument("--batches", nargs="+", choices=BATCHES, default=BATCHES)
    options = parser.parse_args()
    peers = importlib.import_module("peers") if options.peer_runs else None
    batches = load_cases(options.batches)
    probe(len)  # Imports are paid once in a process, by the peers too.
    with busy_cores(options.busy):
        answers = collect(batches, options.runs, peers, options.peer_runs)
    report(answers, batches)


if __name__ == "__main__":
    main()
