"""Weighs all the evidence about one ladder of sizes into one class.

Every kind of evidence is a lower bound on the growth, and each is blind to something. So the
class is the highest finding that untraced timing does not contradict.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..growth import CONSTANT, LINEAR, QUADRATIC, Growth
from ..samples import Samples, Series
from .caps import bends_at, has_filled, open_caps
from .counts import count_class, runs_class, unsettled
from .curves import classify
from .cutoffs import to_get_past_a_cutoff
from .degree import Climb, held_at
from .finding import Finding, Wants
from .line_costs import line_findings
from .sorts import comparison_findings
from .steps import has_new_loop, step_findings
from .whole_call import log_factor_in_c, whole_call_degree

# At this many times the size where a term takes over, it must be most of the time.
_DECISIVE_MULTIPLE = 3
# Hash tables resize in steps, which moves instructions per item by a few percent.
_INSTRUCTION_TOLERANCE = 0.025
_TIMINGS = ("time", "building", "reused")


@dataclass
class Verdict:
    growth: Growth = CONSTANT
    plausible: tuple[Growth, ...] = (CONSTANT,)
    suggested: tuple[Growth, ...] = ()  # by noisy timing alone
    findings: list[Finding] = field(default_factory=list)  # those of the winning class
    set_aside: dict[str, Finding] = field(default_factory=dict)  # by reason
    # The meters that a larger size would help, and how strongly it is called for. "counts" is the
    # line meter too, but is helped by any further size; "steps again" wants its top sizes
    # again, and "repeats" wants every size timed again.
    wants: Wants = field(default_factory=dict)
    # A size at which untraced timing would test the finding, and whether it has to.
    test_at: int = 0
    must_test: bool = False
    caps: list[int] = field(default_factory=list)  # constants at which the growth may yet end

    @property
    def evidence(self) -> str:
        return self.findings[0].evidence if self.findings else "time"

    def leave_open(self, *classes: Growth) -> None:
        self.plausible = tuple(sorted({*self.plausible, *classes}))


def judge(samples: Samples, meter: str) -> Verdict:
    """The verdict on `meter`. For "auto", that is on time, with whatever else was measured."""
    if meter == "auto":
        return _Weighing(samples).verdict
    if meter == "time":
        timings = {name: each for name, each in samples.readings.items() if name in _TIMINGS}
        return _Weighing(Samples(timings)).verdict
    if meter == "steps":
        return _Weighing(samples, timed=False).verdict
    series = samples.series(meter)
    found = (
        classify(series, _INSTRUCTION_TOLERANCE) if meter == "instructions" else count_class(series)
    )
    finding = Finding(meter, found.growth, found.plausible, max(series), 0)
    wants = {meter: Climb.PERHAPS} if unsettled(found) else {}
    return Verdict(found.growth, found.plausible, findings=[finding], wants=wants)


def _is_sharp(finding: Finding, samples: Samples) -> bool:
    """Outside a loop, a line knows a fractional power no better than the whole call does."""
    looped = runs_class(samples, finding.key or "") != CONSTANT
    return len(finding.plausible) == 1 and (looped or finding.growth.power % 1 == 0)


class _Weighing:
    def __init__(self, samples: Samples, timed: bool = True) -> None:
        self._samples = samples
        self._time: Series = samples.series("time") if timed else {}
        self.verdict = verdict = Verdict()
        self._weigh(step_findings(samples))
        if timed:
            self._weigh_beyond_steps()
        for meter, need in to_get_past_a_cutoff(samples.series("steps")).items():
            verdict.wants[meter] = max(need, verdict.wants.get(meter, need))

    def _weigh_beyond_steps(self) -> None:
        verdict, samples = self.verdict, self._samples
        self._weigh(comparison_findings(samples))
        self._weigh_whole_time()
        self._weigh_lines()
        verdict.caps = open_caps(samples, verdict.growth)
        if any(bends_at(cap, samples, verdict.growth) for cap in verdict.caps):
            verdict.leave_open(verdict.growth.whole_power_below())
        if not verdict.set_aside:
            self._weigh_log_factor()

    def _weigh_lines(self) -> None:
        verdict, samples = self.verdict, self._samples
        floor = verdict.growth
        fractional = verdict.evidence == "time" and floor.power % 1 > 0
        # A whole power that is still taking over looks fractional. Its own line does not.
        floor = floor.whole_power_below() if fractional else floor
        by_line, suspicions = line_findings(samples, floor)
        sharper = (each for each in by_line if _is_sharp(each, samples))
        if fractional and any(not each.contradicted_by(self._time) for each in sharper):
            verdict.growth, verdict.plausible, verdict.findings = floor, (floor,), []
        self._weigh(by_line)
        if has_new_loop(samples):
            verdict.wants["steps"] = Climb.PROBABLY
        if not suspicions or (by_line and verdict.growth > floor):
            return
        if floor >= QUADRATIC:  # Above which there is seldom anything more to find.
            verdict.wants = dict.fromkeys(suspicions, Climb.PERHAPS) | verdict.wants
            return
        for meter, suspicion in suspicions.items():
            verdict.wants[meter] = max(suspicion, verdict.wants.get(meter, Climb.NO))
        if "time" in verdict.wants and any(suspicions.values()):
            # Two faint signs of one thing, and the whole call is the cheaper to follow.
            verdict.wants["time"] = Climb.PROBABLY
        if Climb.PROBABLY in suspicions.values():
            verdict.leave_open(floor.whole_power_above())

    def _weigh(self, findings: list[Finding]) -> None:
        verdict = self.verdict
        floor = verdict.growth
        for finding in findings:
            lower = verdict.growth if finding.evidence == "steps" else floor
            if finding.evidence == "steps" and finding.key is None:
                lower = finding.growth.whole_power_below()
            if not verdict.growth.within(finding.growth) or not self._stands(finding, lower):
                continue
            if finding.growth.within(verdict.growth) and verdict.findings:
                verdict.findings.append(finding)
                # Both are lower bounds, so what either rules out from below is out.
                least = max(min(verdict.plausible), min(finding.plausible))
                verdict.plausible = tuple(each for each in verdict.plausible if each >= least)
                continue
            verdict.plausible = tuple(each for each in finding.plausible if each >= verdict.growth)
            verdict.growth, verdict.findings = finding.growth, [finding]
            verdict.wants = dict(finding.wants)

    def _stands(self, finding: Finding, lower: Growth) -> bool:
        time, verdict = self._time, self.verdict
        if finding.evidence == "length":
            verdict.set_aside["length"] = finding
            return False
        if not time or finding.growth.power <= lower.power:
            return True
        if finding.growth.power > 1 and has_filled(self._samples, finding.growth, finding.size):
            verdict.set_aside["levelled"] = finding
            if finding.evidence.startswith("line"):
                verdict.wants |= finding.wants  # It may be another term, hidden by the window.
            return False
        if finding.key is None and lower == CONSTANT:
            lower = finding.growth  # Lines are no measure of a fixed cost, so nothing takes over.
        # CPython extends a local string in place, but not while it is traced.
        in_place = self._samples.by_line.get("in-place", {})
        fragile = finding.evidence.startswith("line") and finding.key in in_place
        if finding.contradicted_by(time):
            verdict.set_aside["traced" if fragile else "levelled"] = finding
            return False
        steepest = replace(finding, growth=max(finding.plausible))
        if not (finding.locate_takeover(time, lower) or steepest.locate_takeover(time, lower)):
            verdict.set_aside["far"] = finding
            return False
        decisive = _DECISIVE_MULTIPLE * (finding.takes_over or 0)
        if finding.evidence.startswith("line") and decisive > max(time):
            verdict.test_at = max(verdict.test_at, decisive)
            if fragile:
                verdict.must_test = True
                verdict.set_aside["untested"] = finding
                return False
        return True

    def _weigh_whole_time(self) -> None:
        verdict = self.verdict
        degree = whole_call_degree(self._samples, verdict.growth)
        if degree.growth > max(verdict.growth, LINEAR) and has_filled(self._samples, degree.growth):
            degree = held_at(max(verdict.growth, degree.growth.whole_power_below()), Climb.NO)
        if degree.growth != verdict.growth:
            self._weigh([Finding("time", degree.growth, degree.plausible, max(self._time), 0)])
        else:
            verdict.leave_open(*degree.plausible)
        if verdict.evidence == "time" and len(self._samples.readings["time"][max(self._time)]) < 2:
            verdict.wants["time again"] = Climb.PROBABLY
        if degree.open:
            verdict.wants["time"] = degree.open

    def _weigh_log_factor(self) -> None:
        verdict = self.verdict
        evidence = log_factor_in_c(self._samples, verdict.growth)
        if evidence is Climb.NO:
            return
        with_log = Growth(verdict.growth.power, 1)
        verdict.suggested = () if with_log in verdict.plausible else (with_log,)
        verdict.leave_open(with_log)
        verdict.wants["repeats"] = Climb.PERHAPS
        # Where Python loops, the loop's own small effects can add up to such a climb.
        if evidence is Climb.YES and count_class(self._samples.series("steps")).growth == CONSTANT:
            verdict.growth = with_log
            verdict.findings = [Finding("time", with_log, verdict.plausible, max(self._time), 0)]
