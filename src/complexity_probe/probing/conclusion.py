"""Turns what an inquiry measured into its result."""

from __future__ import annotations

import zlib
from dataclasses import replace

from ..analysis.bounds import check_bound
from ..analysis.culprits import find_culprits
from ..analysis.fits import linear_fit, linearity, loglog_fit, slope_estimate, summarise
from ..analysis.joint import in_two_sizes, joint_plausible, product_terms
from ..analysis.prediction import predict_deadline, predict_size, trend_of
from ..analysis.verdict import Verdict, judge
from ..growth import CONSTANT, LINEAR, Growth
from ..growth_parser import parse_joint
from ..result import Memory, Point, Result, Settings, Stop
from ..samples import Samples, Series
from ..units import format_size
from .inquiry import Inquiry
from .notes import notes_on
from .plan import UNITS
from .stops import doubt_from, obstacle_of
from .study import Study


def conclude(inquiry: Inquiry) -> Result:
    plan, description = inquiry.plan, inquiry.description
    # An amortised study measures n operations, and is reported for one.
    per = LINEAR if plan.amortised else CONSTANT
    points = {tuple(p.size.values()): p for study in inquiry.studies for p in _points(study, per)}
    requested = {name: list(ladder.sizes) for name, ladder in plan.sizes.items()}
    result = Result(
        id=description.id,
        meter=plan.meter,
        unit=UNITS[plan.meter],
        input=description.input,
        sizes={
            name: list(study.series())
            for name, study in zip(plan.variables, inquiry.axes, strict=True)
        },
        samples=list(points.values()),
        settings=Settings(
            plan.seed, plan.budget, requested or None, inquiry.subject.shape, plan.amortised
        ),
    )
    stopped = obstacle_of(inquiry)
    if stopped:
        study, obstacle = stopped
        if plan.reraise and obstacle.cause and obstacle.reason in ("error", "input", "exit"):
            obstacle.cause.add_note(f"at {format_size(study.sampler.sizes_at(obstacle.size))}")
            raise obstacle.cause
        result.stopped = Stop(obstacle.reason, obstacle.size, obstacle.detail)
    result.doubt = doubt_from(inquiry)
    verdicts = [study.verdict() for study in inquiry.studies] if inquiry.measurable else []
    if verdicts:
        _add_fits(result)
        _set_classes(result, inquiry, verdicts, per)
        if len(verdicts) == 1:
            _explain(result, inquiry, verdicts[0], per)
        else:
            _explain_joint(result, inquiry, verdicts[-1])
    result.notes = notes_on(result, inquiry, verdicts)
    bounds = {"time": plan.expect, "memory": plan.expect_memory}
    result.checks = [check_bound(result, bound, kind) for kind, bound in bounds.items() if bound]
    if plan.meter == "steps" and verdicts:
        _doubt_steps(result, inquiry, per)
    return result


def _scaled(series: Series, per: Growth) -> Series:
    return {size: value / per.at(size) for size, value in series.items()}


def _points(study: Study, per: Growth) -> list[Point]:
    samples = study.samples
    steps, peaks = (_scaled(samples.series(meter), per) for meter in ("steps", "memory"))
    return [
        Point(
            study.sampler.sizes_at(size),
            value,
            [each / per.at(size) for each in samples.readings[study.meter][size]],
            steps.get(size),
            peaks.get(size),
            _checksum(samples, size) if size in steps else None,
        )
        for size, value in _scaled(study.series(), per).items()
    ]


def _checksum(samples: Samples, size: int) -> int:
    ran = [key for key, runs in samples.by_line.get("runs", {}).items() if size in runs]
    text = "\n".join(sorted({samples.sites[key].source.strip() for key in ran}))
    return zlib.crc32(text.encode(errors="replace"))


def _add_fits(result: Result) -> None:
    along = {name: {p.size[name]: p.value for p in result.along(name)} for name in result.sizes}
    for name, series in along.items():
        if exponent := slope_estimate(loglog_fit(series)):
            result.exponents[name] = exponent
    series = next(iter(along.values()))
    result.fits = {"linear": summarise(linear_fit(series)), "loglog": summarise(loglog_fit(series))}


def _names(classes: tuple[Growth, ...], per: Growth) -> list[str]:
    return [str(growth) for growth in sorted({each / per for each in classes})]


def _set_classes(result: Result, inquiry: Inquiry, verdicts: list[Verdict], per: Growth) -> None:
    result.evidence = verdicts[-1].evidence
    if len(verdicts) == 1:
        result.growth = str(verdicts[0].growth / per)
        result.plausible = _names(verdicts[0].plausible, per)
        result.suggested = _names(verdicts[0].suggested, per)
        return
    names, known = inquiry.plan.variables, product_terms([s.samples for s in inquiry.studies])
    result.plausible = joint_plausible(names, verdicts, known)
    result.growth = result.plausible[0]
    firm = joint_plausible(names, verdicts, known, firm=True)
    result.suggested = [each for each in result.plausible if each not in firm]


def _explain(result: Result, inquiry: Inquiry, verdict: Verdict, per: Growth) -> None:
    (study,), plan = inquiry.studies, inquiry.plan
    growth, series = verdict.growth / per, _scaled(study.series(), per)
    result.linear = linearity(series, growth, tuple(each / per for each in verdict.plausible))
    leading = verdict.findings[0] if verdict.findings and per == CONSTANT else None
    result.trend = trend_of(series, growth, leading if result.unit == "s" else None)
    if verdict.growth > LINEAR and plan.meter in ("auto", "steps"):
        result.culprits = find_culprits(study.samples, verdict, per)
    memory = study.memory_verdict()
    if memory:
        peaks = _scaled(study.samples.series("memory"), per)
        result.memory = Memory(
            str(memory.growth / per),
            _names(memory.plausible, per),
            slope_estimate(loglog_fit(peaks)),
            trend_of(peaks, memory.growth / per),
        )
    sizes = list(plan.predict)
    unreached = [size for size in plan.sizes["n"].sizes if size > max(series)] if plan.sizes else []
    if unreached and not result.doubt:
        sizes += unreached
    result.predictions = [predict_size(result, size) for size in sorted(set(sizes))]
    if plan.deadline:
        result.predictions.append(predict_deadline(result, plan.deadline))


def _explain_joint(result: Result, inquiry: Inquiry, diagonal: Verdict) -> None:
    names, studies = inquiry.plan.variables, inquiry.studies
    ladders = [study.samples for study in studies]
    memories = [memory for study in studies if (memory := study.memory_verdict())]
    if len(memories) == len(studies):
        classes = joint_plausible(names, memories, [])
        result.memory = Memory(classes[0], classes)
    if diagonal.growth > LINEAR and inquiry.plan.meter in ("auto", "steps"):
        result.culprits = [
            in_two_sizes(culprit, parse_joint(result.plausible[0], names), ladders)
            for culprit in find_culprits(ladders[-1], diagonal)
        ]


def _doubt_steps(result: Result, inquiry: Inquiry, per: Growth) -> None:
    """Line counts pass no bound that the work inside C would break."""
    whole = replace(result)
    _set_classes(whole, inquiry, [judge(study.samples, "auto") for study in inquiry.studies], per)
    for check in result.checks:
        passed = check.kind == "time" and check.status == "pass"
        if passed and check_bound(whole, check.expected).status != "pass":
            check.status = "inconclusive"
            check.reason = "the lines are within it, but work inside C is not; drop the meter"
