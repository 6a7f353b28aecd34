"""Weighs all the evidence about one ladder of sizes into one class.

Every kind of evidence is a lower bound on the growth, and each is blind to something. So the
class is the highest finding that untraced timing does not contradict.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..growth import CONSTANT, LINEAR, QUADRATIC, Growth
from ..samples import Samples, Series
from .counts import comparison_findings, count_class, step_findings, unsettled
from .curves import classify, local_exponent
from .degree import Climb, Degree, climb, degree_of, envelope, log_factor
from .finding import Finding
from .line_costs import line_findings, tracing_may_slow

# The first call after building a large input finds its code and data out of cache. That costs at
# most this share of the building, and at most a few microseconds or this many warm calls.
_COLD_SHARE_OF_BUILDING = 0.01
_COLD_SECONDS, _COLD_SECONDS_PER_ITEM, _COLD_FACTOR = 12e-6, 0.1e-9, 10
# An input that is built within this time evicts nothing.
_FREE_INPUT_SECONDS = 50e-6
_MISS_SECONDS = 200e-9
_LIKE_A_SCAN = 0.7
# With less time than this for each Python line, the lines account for the call.
_MOSTLY_PYTHON_SECONDS = 150e-9
# At this many times the size where a term takes over, it must be most of the time.
_DECISIVE_MULTIPLE = 3
# Hash tables resize in steps, which moves instructions per item by a few percent.
_INSTRUCTION_TOLERANCE = 0.025


@dataclass
class Verdict:
    growth: Growth = CONSTANT
    plausible: tuple[Growth, ...] = (CONSTANT,)
    suggested: tuple[Growth, ...] = ()  # by noisy timing alone
    findings: list[Finding] = field(default_factory=list)  # those of the winning class
    set_aside: dict[str, Finding] = field(default_factory=dict)  # by reason
    # The meters that a larger size would help, and how strongly it is called for. "counts" is the
    # line meter too, but is helped by any further size; "retrace" wants its top size again.
    wants: dict[str, Climb] = field(default_factory=dict)
    # A size at which untraced timing would test the finding, and whether it has to.
    test_at: int = 0
    must_test: bool = False

    @property
    def evidence(self) -> str:
        return self.findings[0].evidence if self.findings else "time"


def judge(samples: Samples, meter: str) -> Verdict:
    """The verdict on `meter`. For "auto", that is on time, with whatever else was measured."""
    if meter == "auto":
        return _Weighing(samples).verdict
    if meter == "time":
        return _Weighing(
            Samples({"time": samples.readings["time"], **_timing_aids(samples)})
        ).verdict
    series = samples.series(meter)
    if meter == "steps":
        weighing = _Weighing(samples, timed=False)
        return weighing.verdict
    found = (
        classify(series, _INSTRUCTION_TOLERANCE) if meter == "instructions" else count_class(series)
    )
    finding = Finding(meter, found.growth, found.plausible, max(series), 0)
    wants = {meter: Climb.PERHAPS} if unsettled(found) else {}
    return Verdict(found.growth, found.plausible, findings=[finding], wants=wants)


def _timing_aids(samples: Samples) -> dict[str, dict[int, list[float]]]:
    return {
        name: samples.readings[name] for name in ("building", "reused") if name in samples.readings
    }


def _cold_start(samples: Samples) -> float:
    """The most that finding code and data out of cache can add to the call at the top size."""
    time = samples.series("time")
    top = max(time)
    building = samples.series("building").get(top, 0)
    by_code = max(_COLD_SECONDS + _COLD_SECONDS_PER_ITEM * top, _COLD_FACTOR * min(time.values()))
    return min(building * _COLD_SHARE_OF_BUILDING, by_code)


def fresh_degree(samples: Samples, floor: Growth = CONSTANT) -> Degree:
    """The degree of the time on fresh inputs, allowing for their cold start."""
    if floor >= LINEAR:
        return degree_of(samples.series("time"), floor)
    # A fixed number of lookups in a large structure can each miss the cache.
    lookups = max(samples.series("steps").values(), default=0) * _MISS_SECONDS
    building = max(samples.series("building").values(), default=0)
    return degree_of(samples.series("time"), floor, _cold_start(samples) + min(lookups, building))


class _Weighing:
    def __init__(self, samples: Samples, timed: bool = True) -> None:
        self._samples = samples
        self._time: Series = samples.series("time") if timed else {}
        self.verdict = verdict = Verdict()
        self._weigh(step_findings(samples))
        if not timed:
            return
        self._weigh(comparison_findings(samples))
        self._weigh_whole_time()
        floor = verdict.growth
        fractional = verdict.evidence == "time" and floor.power % 1 > 0
        # A whole power that is still taking over looks fractional. Its own line does not.
        floor = floor.whole_power_below() if fractional else floor
        by_line, suspicion = line_findings(samples, floor)
        sharper = [each for each in by_line if each.plausible == (each.growth,)]
        if fractional and any(not each.contradicted_by(self._time) for each in sharper):
            verdict.growth, verdict.plausible, verdict.findings = floor, (floor,), []
        self._weigh(by_line)
        traces = samples.readings.get("steps", {})
        if verdict.evidence == "line time" and len(traces[max(traces)]) < 2:
            # One disturbed trace is enough to make such a finding, so it takes two.
            verdict.wants = {"retrace": Climb.PROBABLY, **verdict.wants}
        if suspicion and not (by_line and verdict.growth > floor):
            # Above a quadratic there is seldom anything more to find.
            verdict.wants["steps"] = suspicion if floor < QUADRATIC else Climb.PERHAPS
            if suspicion is Climb.PROBABLY and floor < QUADRATIC:
                verdict.plausible = tuple(
                    sorted({*verdict.plausible, Growth(floor.power // 1 + 1)})
                )
        if not verdict.set_aside:
            self._weigh_log_factor()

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
            need = "counts" if finding.evidence == "steps" else "steps"
            verdict.wants = {need: Climb.PERHAPS} if finding.wants_more else {}

    def _stands(self, finding: Finding, lower: Growth) -> bool:
        time, verdict = self._time, self.verdict
        if finding.evidence == "length":
            verdict.set_aside["length"] = finding
            return False
        if not time or finding.growth.power <= lower.power:
            return True
        if finding.key is None and lower == CONSTANT:
            lower = finding.growth  # Lines are no measure of a fixed cost, so nothing takes over.
        fragile = tracing_may_slow(self._samples, finding)
        if finding.contradicted_by(time):
            verdict.set_aside["traced" if fragile else "levelled"] = finding
            return False
        if not finding.locate_takeover(time, lower):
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
        verdict, floor = self.verdict, self.verdict.growth
        degree = fresh_degree(self._samples, floor)
        reused = self._samples.series("reused")
        if degree.growth == CONSTANT:
            # Only a larger size can tell a cheap scan from a cold start, which levels off.
            rising = min(climb(envelope(self._time), CONSTANT, _COLD_SECONDS / 4), Climb.PROBABLY)
            steep = local_exponent(self._time) > _LIKE_A_SCAN
            degree = replace(degree, open=Climb(steep and rising > 0) if reused else rising)
        if reused and degree.growth == floor and (warm := degree_of(reused, floor)).growth != floor:
            degree = warm
        if degree.growth != floor:
            top = max(self._time)
            self._weigh([Finding("time", degree.growth, degree.plausible, top, 0)])
        else:
            verdict.plausible = tuple(sorted({*verdict.plausible, *degree.plausible}))
        if degree.open:
            verdict.wants["time"] = degree.open

    def _weigh_log_factor(self) -> None:
        verdict, base = self.verdict, self.verdict.growth
        steps = self._samples.series("steps")
        top = max(steps, default=0)
        in_python = steps and self._time.get(top, 0) < _MOSTLY_PYTHON_SECONDS * steps[top]
        if base.logs or base.power not in (0, 1) or (in_python and base != CONSTANT):
            return
        series = self._samples.series("reused") or self._time
        # A cold start grows with n too, so a constant is only doubted where there is none.
        built = self._samples.series("building").get(max(series), 0) > _FREE_INPUT_SECONDS
        if base == CONSTANT and built and series is self._time:
            return
        evidence = log_factor(series, base)
        if evidence is not Climb.NO:
            with_log = Growth(base.power, 1)
            verdict.suggested = () if with_log in verdict.plausible else (with_log,)
            verdict.plausible = tuple(sorted({*verdict.plausible, with_log}))
            # Where Python loops, the loop's own small effects can add up to such a climb.
            if evidence is Climb.YES and count_class(steps).growth == CONSTANT:
                verdict.growth = with_log
                verdict.findings = [Finding("time", with_log, verdict.plausible, max(series), 0)]
