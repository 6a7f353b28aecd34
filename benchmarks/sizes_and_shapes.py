"""How often the class is right for functions of two sizes, and for each shape of input."""

import statistics

from common import print_table, share, timed
from corpus import shapes, two_sizes

from complexity_probe import probe
from complexity_probe.growth_parser import parse_joint


def two_size_answers():
    for case in two_sizes.CASES:
        sizes = {"n": "1e2..1e4", "m": "1e2..1e4"}
        result, seconds = timed(probe, case.run, input=case.make, sizes=sizes)
        yield case.name, str(parse_joint(case.growth, ("n", "m"))), result.growth, seconds


def shape_answers():
    for case in shapes.CASES:
        result, seconds = timed(probe, case.run, shapes="all")
        for shape, growth in case.growths.items():
            yield f"{case.name} on {shape}", growth, result.shapes[shape], seconds


def main():
    kinds = {"two sizes": list(two_size_answers()), "shapes": list(shape_answers())}
    rows = [
        [
            kind,
            share(truth == found for _, truth, found, _ in answers),
            f"{statistics.mean(answer[-1] for answer in answers):.2f}",
        ]
        for kind, answers in kinds.items()
    ]
    print_table(["cases", "right class", "seconds a function"], rows)
    for answers in kinds.values():
        for name, truth, found, _ in answers:
            if truth != found:
                print(f"Wrong  {name}: {truth}, answered {found}")


if __name__ == "__main__":
    main()
