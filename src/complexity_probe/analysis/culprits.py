"""Names the lines that a class comes from."""

from __future__ import annotations

from ..growth import CONSTANT, Growth
from ..result import Caller, Culprit, SourceLine
from ..samples import Samples
from .counts import runs_class
from .finding import Finding
from .verdict import Verdict

MAX_CULPRITS = 5
# Among the costliest lines there are always a few from each function that matters.
_LINES_EXAMINED = 40
# A line with less of the traced time is not why the call is slow.
_NOTABLE_SHARE = 0.2
_EXCERPT_RADIUS = 8
# A term that leads from this size on has, for any user, always led.
_EARLY_TAKEOVER = 100


def find_culprits(samples: Samples, verdict: Verdict, per: Growth = CONSTANT) -> list[Culprit]:
    """One line for each function at fault, the user's own first. Classes are divided by `per`."""
    steps = samples.series("steps")
    if not steps:
        return []
    top = max(steps)
    seconds = samples.by_line.get("seconds", {})
    costs = {
        key: runs[top] * seconds.get(key, {}).get(top, 1e-9)
        for key, runs in samples.by_line.get("runs", {}).items()
        if top in runs
    }
    costliest = sorted(costs, key=costs.__getitem__, reverse=True)
    blamed: dict[str, Finding] = {}
    for finding in verdict.findings:
        for key in _lines_of(finding, samples, costliest, costs):
            blamed.setdefault(key, finding)

    def rank(key: str) -> tuple[bool, float]:
        return not samples.sites[key].own, -costs.get(key, 0)

    culprits: dict[object, Culprit] = {}
    for key in sorted(blamed, key=rank):
        site, finding = samples.sites[key], blamed[key]
        # The lines of one loop are one fault, but two costly calls in a function are two.
        fault = site.routine if finding.evidence == "steps" else key
        same_line = any(
            (each.file, each.line) == (site.file, site.line) for each in culprits.values()
        )
        if fault not in culprits and not same_line and len(culprits) < MAX_CULPRITS:
            culprits[fault] = _culprit(samples, key, finding, blamed, per)
    return list(culprits.values())


def _lines_of(
    finding: Finding, samples: Samples, costliest: list[str], costs: dict[str, float]
) -> list[str]:
    if finding.evidence == "steps":
        pool = costliest[:_LINES_EXAMINED]
        if finding.key:
            routine = samples.sites[finding.key].routine
            pool = [key for key in costliest if samples.sites[key].routine == routine]
        steep = [key for key in pool if finding.growth.within(runs_class(samples, key))]
        return steep or ([finding.key] if finding.key else costliest[:1])
    if finding.key is not None:
        return [finding.key] if finding.key else []
    total = sum(costs.values())
    return [key for key in costliest if costs[key] >= _NOTABLE_SHARE * total] or costliest[:1]


def _culprit(
    samples: Samples, key: str, finding: Finding, blamed: dict[str, Finding], per: Growth
) -> Culprit:
    site = samples.sites[key]
    runs = finding.growth if finding.evidence == "steps" else runs_class(samples, key)
    nearby = {
        other: each
        for other, each in samples.sites.items()
        if each.routine == site.routine and abs(each.line - site.line) <= _EXCERPT_RADIUS
    }
    excerpt = [
        SourceLine(
            each.line,
            each.source,
            str((blamed[other].growth if other in blamed else runs_class(samples, other)) / per),
        )
        for other, each in sorted(nearby.items(), key=lambda pair: pair[1].line)
    ]
    return Culprit(
        file=site.file,
        line=site.line,
        function=site.function,
        source=site.source.strip(),
        growth=str(finding.growth / per),
        runs=str(runs / per),
        each=str(finding.growth / runs),
        evidence=finding.evidence,
        takes_over=late if (late := finding.takes_over or 0) > _EARLY_TAKEOVER else None,
        callers=_call_path(samples, site.routine, {site.routine}) or [],
        excerpt=excerpt,
    )


def _call_path(samples: Samples, routine: str, visited: set[str]) -> list[Caller] | None:
    """The busiest way into `routine`, outermost first, that goes round no recursion."""
    callers = samples.callers.get(routine, {})
    for key in sorted(callers, key=callers.__getitem__, reverse=True):
        if not key:
            return []
        site = samples.sites[key]
        if site.routine not in visited:
            visited.add(site.routine)
            outer = _call_path(samples, site.routine, visited)
            if outer is not None:
                return [*outer, Caller(site.file, site.line, site.function, site.source.strip())]
    return None
