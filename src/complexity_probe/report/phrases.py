"""The sentences that every report shares. They are plain text: each report escapes its own."""

from __future__ import annotations

import re

from ..growth import big_o
from ..result import Caller, Check, Crossover, Culprit, Estimate, Fit, Prediction, Result
from ..units import format_value

_EVIDENCE = {
    "steps": "exact counts of Python lines",
    "comparisons": "comparisons made in sorts, heaps and bisection",
    "time": "timing",
    "line time": "the time of each line",
    "line shifts": "the items that each line moves or walks past",
    "line bytes": "the bytes that each line copies",
    "memory": "peak bytes",
    "instructions": "machine instructions",
    "counter": "your counter",
}
# The search for a deadline's size ends here.
_ANY_SIZE = 10**18
# An exponential is only followed as far as a float goes, so a cost this large is a lower bound.
_UNCOUNTABLE = 1e100
_INSTALL_FOLDER = re.compile(r".*[/\\]((site|dist)-packages|lib[/\\]python3[\d.]+)[/\\]")


def classes(growth: str | None, plausible: list[str]) -> str:
    """O(n), or with rivals: O(n log n) or O(n)."""
    if growth is None:
        return "unknown"
    return " or ".join(map(big_o, [growth, *(each for each in plausible if each != growth)]))


def headline(result: Result) -> str:
    if result.growth is None:
        return f"{result.id} has no class"
    what = "" if result.meter in ("auto", "time") else f" in {_meter_noun(result)}"
    what += " per operation, amortised" if result.settings.amortised else ""
    expected = [big_o(check.expected) for check in result.checks if check.kind == "time"]
    text = f"{result.id} is {classes(result.growth, result.plausible)}{what}"
    text += f", expected {expected[0]}" if expected else ""
    for each in result.checks:
        if each.kind == "memory" and each.status != "pass":
            found = classes(result.memory.growth, result.memory.plausible)
            text += f"; its memory is {found}, expected {big_o(each.expected)}"
    return text


def checks_beyond_headline(result: Result) -> list[Check]:
    """All but a lone bound on time that was decided."""
    return [
        each
        for each in result.checks
        if each.kind != "time" or each.status == "inconclusive" or len(result.checks) > 1
    ]


def _meter_noun(result: Result) -> str:
    return {"steps": "Python lines", "memory": "memory"}.get(result.meter, result.unit)


def evidence(result: Result) -> str:
    if result.labels and result.evidence == "counter":
        return "the counts"
    return _EVIDENCE.get(result.evidence, result.evidence)


def exponent(estimate: Estimate) -> str:
    return f"{estimate.estimate:z.2f}  (95%: {estimate.low:z.2f} to {estimate.high:z.2f})"


def _sign(value: float) -> str:
    return "-" if value < 0 else "+"


def loglog_equation(fit: Fit, name: str = "n") -> str:
    return f"ln T = {fit.b0:z.2f} {_sign(fit.b1)} {abs(fit.b1):.2f} ln {name}"


def linear_equation(fit: Fit, unit: str, name: str = "n") -> str:
    unit = unit if unit in ("s", "B") else ""
    slope = format_value(abs(fit.b1), unit)
    return f"T = {format_value(fit.b0, unit)} {_sign(fit.b1)} {slope}·{name}"


def linearity(result: Result) -> str:
    if result.linear is None:
        return ""
    answer = {True: "yes", False: "no", None: "cannot tell"}[result.linear.answer]
    return f"{answer}: {result.linear.reason}"


def place(line: Culprit | Caller) -> str:
    """file:line, without the folder that a library is installed in."""
    return f"{_INSTALL_FOLDER.sub('', line.file)}:{line.line}"


def culprit_cost(culprit: Culprit) -> str:
    text = f"runs {big_o(culprit.runs)} times, each {big_o(culprit.each)}"
    return f"{text}; takes over near n = {culprit.takes_over:,}" if culprit.takes_over else text


def check(each: Check) -> str:
    return f"{each.kind} within {big_o(each.expected)}: {each.reason}"


def measured_range(result: Result) -> str:
    spans = [f"{name} = {ns[0]:,} to {ns[-1]:,}" for name, ns in result.sizes.items() if ns]
    seed = "" if result.labels else f", seed {result.settings.seed}"
    return f"Measured {' and '.join(spans)}{seed}." if spans else ""


def _about(estimate: Estimate, unit: str) -> str:
    if estimate.high >= _UNCOUNTABLE:
        return f"more than {format_value(min(estimate.low, _UNCOUNTABLE), unit)}"
    values = (estimate.estimate, estimate.low, estimate.high)
    return "about {} ({} to {})".format(*(format_value(value, unit) for value in values))


def prediction(each: Prediction, unit: str) -> str:
    how = (
        f"{'extrapolated' if each.extrapolated else 'interpolated'}, {each.confidence:.0%} interval"
    )
    if each.deadline is not None:
        within = f"Within {format_value(each.deadline, 's')}"
        if not each.size or each.size >= _ANY_SIZE:
            return f"{within}: {'any n' if each.size else 'no size'} fits ({how})."
        low, high = each.size_range or (each.size, each.size)
        return f"{within}: n up to about {each.size:,} ({low:,} to {high:,}); {how}."
    text = f"n = {each.size:,} would take {_about(each.cost, unit) if each.cost else 'unknown'}"
    if each.memory and unit != "B":
        text += f" and {_about(each.memory, 'B')}"
    return f"{text}; {how}."


def crossover(each: Crossover) -> str:
    if each.tied:
        return f"{each.faster} and {each.slower} are level: one class, and times within noise."
    if each.size is None:
        return f"{each.faster} is at least as fast as {each.slower} at every size measured."
    if each.size >= _ANY_SIZE:
        return f"{each.faster} grows more slowly than {each.slower}, but never overtakes it."
    how = " (extrapolated)" if each.extrapolated else ""
    return f"{each.faster} overtakes {each.slower} near n = {each.size:,}{how}."
