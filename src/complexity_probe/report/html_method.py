"""The section that says how a page's figures were reached. It holds only what applies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..result import Result
from .markup import Markup, join, tag

_MEASURED = (
    "The function ran on inputs of growing size. Building and freeing an input is not measured, "
    "and the sizes are interleaved, so that drift in the machine does not become slope."
)
_ELSEWHERE = "Numbers read from a file were measured elsewhere, and are taken as given."
_LEAST = (
    "The cost at each size is the least of its readings, since noise only adds. Lines are fitted "
    "on that one value: repeats say how noisy a size is, and are no more evidence about a slope."
)
_FITS = (
    "Lines are fitted by ordinary least squares: y = b0 + b1·x, and where the values are above "
    "zero, ln y = b0 + b1·ln x, whose slope b1 is the exponent. Intervals and bands are at 95%, "
    "and assume independent normal errors of one spread."
)
_CLASS = (
    "The class is not read off the exponent, which caches inflate and a costly lower term hides. "
    "It is the candidate that best fits the evidence named beside it, with any rivals that the "
    "evidence leaves open. It describes the sizes and the input measured, and is no proof."
)
_CHECKS = (
    "An expected class is an upper bound. A check passes when every plausible class is within it, "
    "fails when none is, and is otherwise inconclusive. A log factor that only noisy timing "
    "suggests fails no check."
)
_PREDICTIONS = "Predictions continue the leading term. Their intervals widen with the distance."
_COMPARED = (
    "A comparison asks whether growth changed. A constant factor is given apart, and between "
    "different machines it mostly compares the machines."
)


def method(results: Sequence[Result], compared: bool, machine: Mapping[str, str]) -> Markup:
    costs = [result for result in results if result.is_cost]
    applies = {
        _MEASURED: any(not result.labels for result in costs),
        _ELSEWHERE: any(result.labels for result in results),
        _LEAST: costs,
        _FITS: results,
        _CLASS: costs,
        _CHECKS: any(result.checks for result in results),
        _PREDICTIONS: any(result.predictions for result in results),
        _COMPARED: compared,
    }
    where = ", ".join(f"{key} {value}" for key, value in machine.items())
    return join(
        tag("h2", "Method"),
        tag("ol", (tag("li", step) for step, holds in applies.items() if holds)),
        where and tag("p", f"The run was saved on: {where}.", class_="muted"),
    )
