"""What the comparisons inside sorts, heaps and bisection say."""

from __future__ import annotations

from ..growth import LINEAR
from ..linear_fit import MIN_POINTS
from ..samples import Samples
from .counts import LEADING_SHARE, MIN_RUNS, could_be_chance, count_class
from .degree import Climb
from .finding import Finding


def comparison_findings(samples: Samples) -> list[Finding]:
    findings, totals = [], samples.series("comparisons")
    for key in samples.by_line.get("comparisons", {}):
        counts = samples.line_series("comparisons", key)
        top = max(counts)
        # A line that no longer runs at the largest size was a path for small inputs.
        runs_on = top >= max(totals, default=0)
        if runs_on and len(counts) >= MIN_POINTS and counts[top] >= MIN_RUNS:
            found = count_class(counts)
            if found.growth > LINEAR and could_be_chance(counts, LINEAR):
                continue
            # A handful of runs, less one, is enough to bend a logarithm into its square.
            minor = counts[top] < LEADING_SHARE * totals.get(top, 0)
            if minor and found.growth.logs > 1:
                continue
            wants = {"comparisons": Climb.PERHAPS} if len(found.plausible) > 1 else {}
            findings.append(
                Finding("comparisons", found.growth, found.plausible, top, 0, key, wants)
            )
    return findings
