"""A class in two sizes, from three ladders: along each size, and along both together.

Along n alone, n + m and n·m are both linear. Along the diagonal the first stays linear and the
second is quadratic.
"""

from __future__ import annotations

from itertools import product

from ..growth import CONSTANT, LINEAR, LOGARITHMIC, QUADRATIC, Growth, JointGrowth, Term
from ..samples import Samples
from .counts import count_class

_FACTORS = (CONSTANT, LOGARITHMIC, LINEAR, LINEAR * LOGARITHMIC, QUADRATIC)
# The busiest lines carry every term that matters.
_LINES_EXAMINED = 10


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
