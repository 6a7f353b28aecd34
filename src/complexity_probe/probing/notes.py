"""Every note on a result: what was seen, its likely cause, and what to do."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..analysis.finding import Finding
from ..analysis.verdict import Verdict, judge
from ..growth import CONSTANT, QUADRATIC, Growth, big_o
from ..growth_parser import parse_joint
from ..result import Note, Result
from ..samples import Samples
from .draws import DRAWS
from .inquiry import Inquiry
from .stops import stop_notes

# b1 and the class's own exponent differ by less than this through lower terms and noise alone.
_EXPONENT_GAP = 0.15
# Below this size everything fits the caches, and a scan inside C costs next to nothing.
_SMALL_SIZE = 1000


def notes_on(result: Result, inquiry: Inquiry, verdicts: list[Verdict]) -> list[Note]:
    notes = stop_notes(inquiry)
    if verdicts:
        notes += _on_evidence(result, inquiry, verdicts)
        notes += _on_leaving_early(result, inquiry, verdicts[-1].growth)
        notes += _on_habits(inquiry, verdicts)
    if len(verdicts) == 1 and not inquiry.plan.amortised:
        notes += _on_exponent(result, verdicts[0])
    return list({note.code: note for note in notes}.values())


def _place(samples: Samples, finding: Finding) -> str:
    site = samples.sites.get(finding.key or "")
    return f"{site.file}:{site.line}" if site else "The function"


def _on_evidence(result: Result, inquiry: Inquiry, verdicts: list[Verdict]) -> Iterator[Note]:
    if len(result.plausible) > 1:
        classes = " and ".join(map(big_o, result.plausible))
        remedy = "Larger --sizes or a larger --budget would settle it."
        if result.suggested:
            remedy = (
                "Only timing suggests the log factor, and caches can do the same. "
                "--meter instructions would settle it."
            )
        yield Note("ambiguous", f"The evidence does not separate {classes}. {remedy}")
    top = max(sizes[-1] for sizes in result.sizes.values())
    below_quadratic = verdicts[-1].growth < QUADRATIC
    if inquiry.plan.sizes and result.meter == "auto" and top < _SMALL_SIZE and below_quadratic:
        yield Note(
            "small-sizes",
            f"The class holds up to n = {top:,}. A cheap scan inside C, such as str.find, shows "
            "only from a few thousand: give larger --sizes, or none.",
        )
    for study, verdict in zip(inquiry.studies, verdicts, strict=True):
        for reason, finding in verdict.set_aside.items():
            if finding.growth <= verdict.growth:
                continue
            place, growth = _place(study.samples, finding), big_o(finding.growth)
            near = f"near n = {finding.takes_over or 0:,}"
            texts = {
                "far": f"{place} is {growth}, but that would only take over {near}, far beyond "
                "any size that could be run.",
                "length": f"{place} is {growth} only because the text of the input is: its "
                "items get longer as n grows. The work is linear in that text.",
                "levelled": f"{place} grows as {growth} up to n = {finding.size:,}, then levels "
                "off. The class is that of the largest sizes.",
                "traced": f"{place} looks {growth} only while it is traced; plain timing shows "
                "that CPython appends in place.",
                "untested": f"{place} looks {growth} while it is traced, but it extends a local "
                "string, which CPython does in place unless another name holds it. If one does, "
                f"that takes over {near}; sizes three times that would tell.",
            }
            yield Note(reason, texts[reason])
        if (
            result.meter == "steps"
            and (whole := judge(study.samples, "auto").growth) > verdict.growth
        ):
            yield Note(
                "work-in-c",
                f"Line counts miss work inside C, which makes the time {big_o(whole)}. "
                "Drop --meter, or use --meter instructions.",
            )
        if study.drift:
            yield Note(
                "drift",
                f"Drift: the first size cost {study.drift:.1f}× as much at the end as at the "
                "start, so state piles up between calls and the class may be wrong. Reset it in "
                "the input function, which can yield and then tear down.",
            )


def _on_leaving_early(result: Result, inquiry: Inquiry, growth: Growth) -> Iterator[Note]:
    facts = inquiry.studies[0].sampler.facts
    description = inquiry.description
    reads_input = description.generated and result.meter not in ("counter", "memory")
    remedy = "If other data would keep it going, pass that with --input."
    if inquiry.stands_in_for:
        yield Note(
            "early-exit",
            f"On the usual input it leaves early and looks {big_o(inquiry.stands_in_for)}, so this "
            f"is its class on {inquiry.subject.shape} input. --shapes all shows each.",
        )
    elif not (description.generated or description.slow_shapes) or inquiry.subject.shape:
        return
    elif "left-early" in facts:
        yield Note("early-exit", f"It left a loop early at {facts['left-early']}. {remedy}")
    elif growth == CONSTANT and reads_input and "adds-one" not in facts:
        yield Note("early-exit", f"It finished early, without reading all its input. {remedy}")


def _on_habits(inquiry: Inquiry, verdicts: list[Verdict]) -> Iterator[Note]:
    sampler, expect = inquiry.studies[0].sampler, inquiry.plan.expect
    facts = sampler.facts
    if sampler.primed:
        yield Note(
            "resize",
            "The first call on a fresh structure pays for a one-off resize, so the second was "
            "measured. --amortised gives the average cost with the resizes included.",
        )
    if any(study.sampler.averaged for study in inquiry.studies):
        yield Note(
            "averaged",
            "Random inputs of one size differ widely in cost, so each reading is a mean over up "
            f"to {DRAWS} of them. The class is that of the average case.",
        )
    if "unconsumed" in facts:
        yield Note(
            "unconsumed",
            f"It returns an iterator ({facts['unconsumed']}) that was not consumed, so the work "
            "of iterating is not counted. Wrap the call in list() to count it.",
        )
    flat = all(verdict.growth == CONSTANT for verdict in verdicts)
    if (
        flat
        and expect
        and not sampler.obstacle
        and str(parse_joint(expect, inquiry.plan.variables)) != "1"
    ):
        yield Note(
            "no-growth",
            "The work does not grow at all, so this check may measure nothing. Make sure that "
            "the input reaches the code, or tighten the bound to 1.",
        )


def _on_exponent(result: Result, verdict: Verdict) -> Iterator[Note]:
    """Why b1 of the log-log fit is not what the class would give."""
    exponent, sizes, growth = result.exponent, result.sizes["n"], verdict.growth
    if exponent is None:
        return
    if growth.exponential:
        yield Note("exponent", "No one exponent fits exponential growth: b1 rises with n.")
        return
    own = math.log(growth.at(sizes[-1]) / growth.at(sizes[0])) / math.log(sizes[-1] / sizes[0])
    takes_over = next((each.takes_over for each in verdict.findings if each.takes_over), None)
    lead = f"The exponent is {exponent:.2f} although the class is {big_o(growth)}:"
    if exponent < own - _EXPONENT_GAP and takes_over and takes_over > sizes[0]:
        yield Note("takes-over", f"{lead} that term only takes over near n = {takes_over:,}.")
    elif exponent < own - _EXPONENT_GAP:
        yield Note("overhead", f"{lead} fixed costs and lower terms flatten the small sizes.")
    elif exponent > own + _EXPONENT_GAP and "levelled" not in verdict.set_aside:
        cause = "lower terms and noise bend sizes this small."
        cached = result.unit == "s" and sizes[-1] >= _SMALL_SIZE
        if cached:
            cause = "each step gets dearer as the data outgrows the processor's caches."
        yield Note("caches" if cached else "lower-terms", f"{lead} {cause}")
