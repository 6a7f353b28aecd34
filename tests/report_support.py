"""Built results for the tests of plots and pages."""

import random
from dataclasses import replace

from complexity_probe.analysis.bounds import check_bound
from complexity_probe.analysis.fits import linear_fit, loglog_fit, slope_estimate, summarise
from complexity_probe.analysis.prediction import crossovers, trend_of
from complexity_probe.growth_parser import parse_growth
from complexity_probe.result import Caller, Culprit, Note, Point, Result, Settings, SourceLine

SIZES = (100, 200, 400, 800, 1600, 3200)
# Markup in HTML, in rich, in matplotlib (where \oops is also an error) and in Markdown.
AWKWARD = r'_<b>"[red]$x\oops$|&amp;'


def quadratic(n):
    return 2e-9 * n * n


def linear(n):
    return 1e-6 * n


def measured(
    cost=quadratic, growth="n^2", id="shop:dedupe", sizes=SIZES, unit="s", expect=None, noise=0.05
):
    """A result whose values are `cost(n)`, a little disturbed."""
    rng = random.Random(1)
    readings = {n: [cost(n) * (1 + noise * rng.random()) for _ in range(3)] for n in sizes}
    series = {n: min(values) for n, values in readings.items()}
    result = Result(
        id,
        "auto" if unit == "s" else "counter",
        unit,
        "list of n integers",
        {"n": list(sizes)},
        samples=[Point({"n": n}, series[n], readings[n], peak_bytes=80.0 * n) for n in sizes],
    )
    if growth:
        result.growth, result.plausible, result.evidence = growth, [growth], "time"
        _add_fits(result, {"n": series})
        result.trend = trend_of(series, parse_growth(growth))
    if expect:
        result.checks = [check_bound(result, expect)]
    return result


def _add_fits(result, ladders):
    first = next(iter(ladders.values()))
    result.fits = {"linear": summarise(linear_fit(first)), "loglog": summarise(loglog_fit(first))}
    slopes = {name: slope_estimate(loglog_fit(series)) for name, series in ladders.items()}
    result.exponents = {name: slope for name, slope in slopes.items() if slope}


def two_sizes(id="shop:join", scale=1e-9):
    """Linear in n and quadratic in m."""
    low = SIZES[0]
    pairs = dict.fromkeys(pair for s in SIZES for pair in ((s, low), (low, s), (s, s)))
    costs = {(n, m): scale * n * m * m * (1 + (n + m) % 7 / 100) for n, m in pairs}
    points = [Point({"n": n, "m": m}, cost, [cost]) for (n, m), cost in costs.items()]
    sizes = {"n": list(SIZES), "m": list(SIZES)}
    result = Result(id, "auto", "s", "two lists", sizes, "n*m^2", ["n*m^2"], samples=points)
    result.settings = Settings(sizes=sizes)
    along = {"n": {s: costs[s, low] for s in SIZES}, "m": {s: costs[low, s] for s in SIZES}}
    _add_fits(result, along)
    return result


def race(slope=1e-6):
    """The linear entrant overtakes the quadratic one at n = slope / 2e-9."""
    results = [measured(noise=0), measured(lambda n: slope * n, "n", "shop:with_set", noise=0)]
    series = [{point.size["n"]: point.value for point in each.samples} for each in results]
    results[1].crossovers = crossovers(results, series)
    return results


def shapes():
    return [
        replace(measured(cost, growth, f"shop:sort[{shape}]"), settings=Settings(shape=shape))
        for shape, cost, growth in (("sorted", linear, "n"), ("reversed", quadratic, "n^2"))
    ]


def suite(count, failing=()):
    return [
        measured(
            *((quadratic, "n^2") if place in failing else (linear, "n")),
            id=f"tests/test_shop.py::test_case_{place:03}",
            expect="n",
        )
        for place in range(count)
    ]


def blamed(words="if item not in seen:", **options):
    """A result with `words` wherever a user's text can be."""
    result = measured(**options)
    excerpt = [SourceLine(13, "for item in items:", "n"), SourceLine(14, f"    {words}", "n^2")]
    callers = [Caller(words, 3, words, words)]
    culprit = Culprit(words, 14, words, words, "n^2", "n", "n", "time", None, callers, excerpt)
    return replace(result, input=words, culprits=[culprit], notes=[Note("any", words)])
