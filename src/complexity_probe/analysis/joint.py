"""A class in two sizes, from three ladders: along each size, and along both together.

Along n alone, n + m and n·m are both linear. Along the diagonal the first stays linear and the
second is quadratic.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from ..growth import (
    CONSTANT,
    LINEAR,
    LINEARITHMIC,
    LOGARITHMIC,
    QUADRATIC,
    Growth,
    JointGrowth,
    Term,
)
from ..result import Culprit
from ..samples import Samples
from .counts import count_class, runs_class
from .verdict import Verdict

_FACTORS = (CONSTANT, LOGARITHMIC, LINEAR, LINEARITHMIC, QUADRATIC)
# The busiest lines carry every term that matters.
_LINES_EXAMINED = 10


def joint_plausible(
    names: tuple[str, ...], verdicts: list[Verdict], known: list[Term], firm: bool = False
) -> list[str]:
    """The best class first. With `firm`, only those that do not rest on noisy timing alone."""
    choices = [
        [
            growth
            for growth in dict.fromkeys([verdict.growth, *verdict.plausible])
            if not (firm and growth in verdict.suggested)
        ]
        for verdict in verdicts
    ]
    classes = (joint_classes(names, (n, m, both), known) for n, m, both in product(*choices))
    return list(dict.fromkeys(str(each) for group in classes for each in group))


def joint_classes(
    names: tuple[str, ...], along: tuple[Growth, Growth, Growth], known: list[Term]
) -> list[JointGrowth]:
    """The classes that fit the three ladders and hold the `known` terms, the likeliest first."""
    first, second, diagonal = along
    terms: list[Term] = [(first, CONSTANT), (CONSTANT, second)]
    terms += [term for term in known if term[0] <= first and term[1] <= second]
    if any(diagonal.within(one * other) for one, other in terms):
        return [JointGrowth.of(names, terms)]
    if (first * second).within(diagonal) and diagonal.within(first * second):
        return [JointGrowth.of(names, [(first, second)])]
    splits = [pair for pair in product(_FACTORS, repeat=2) if pair[0] * pair[1] == diagonal]
    seen = [pair for pair in splits if pair[0] <= first and pair[1] <= second]
    # Growth that shows only when both sizes rise, as min(n, m) does, is within either.
    crossed = seen or [(diagonal, CONSTANT), (CONSTANT, diagonal)]
    return [JointGrowth.of(names, [*terms, term]) for term in reversed(crossed)]


def product_terms(ladders: list[Samples]) -> list[Term]:
    """Products that single lines show, such as the n log m inside (n + m) log m."""
    terms: list[Term] = []
    for kind in ("runs", "comparisons"):
        lines = ladders[-1].by_line.get(kind, {})
        for key in sorted(lines, key=lambda key: -max(lines[key].values()))[:_LINES_EXAMINED]:
            found = [count_class(samples.line_series(kind, key)) for samples in ladders]
            first, second, diagonal = (each.growth for each in found)
            if first * second == diagonal and all(len(each.plausible) == 1 for each in found):
                terms.append((first, second))
    return terms


def in_two_sizes(culprit: Culprit, whole: JointGrowth, ladders: list[Samples]) -> Culprit:
    """A culprit that was found along the diagonal, with its classes in both sizes."""
    sites = ladders[-1].sites.items()

    def runs_of(line: int) -> JointGrowth:
        place = culprit.file, line, culprit.function
        key = next(key for key, site in sites if (site.file, site.line, site.function) == place)
        first, second, diagonal = (runs_class(samples, key) for samples in ladders)
        return joint_classes(whole.names, (first, second, diagonal), [])[0]

    runs = runs_of(culprit.line)
    leading = max(whole.terms, key=lambda term: term[0] * term[1])
    each = min(
        (tuple(map(Growth.__truediv__, leading, term)) for term in runs.terms),
        key=lambda term: term[0] * term[1],
    )
    growth = str(JointGrowth.of(whole.names, [leading]))
    excerpt = [
        replace(line, growth=growth if line.line == culprit.line else str(runs_of(line.line)))
        for line in culprit.excerpt
    ]
    costs = str(JointGrowth.of(whole.names, [each]))
    return replace(
        culprit, growth=growth, runs=str(runs), each=costs, excerpt=excerpt, takes_over=None
    )
