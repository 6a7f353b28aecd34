"""One result on a page: the verdict, the plots, the lines to blame and the samples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..analysis.external import fitted_lines
from ..growth import big_o
from ..result import Culprit, Result, SourceLine
from . import phrases, regression, tables
from .markup import Markup, badge, image, join, table, tag
from .plot_choice import change_panels, panels_of
from .plot_data import Panel, curve_of
from .plot_solids import rss_panels
from .plots import encode, figure_of_one
from .selection import Entry, has_data

# Nobody reads a longer table, and the saved run has every value.
_MAX_ROWS, _MAX_READINGS = 60, 12


def findings(result: Result) -> Markup:
    """What follows the headline: the checks that it does not cover, the facts and the notes."""
    checks = (
        tag("p", badge(each.status), " ", phrases.check(each))
        for each in phrases.checks_beyond_headline(result)
    )
    notes = (tag("p", note.text, class_="note") for note in result.notes)
    if not result.is_cost:
        return join(_regression(result), notes)
    rows = tables.facts(result)
    rows += [(f"on {shape}", phrases.classes(each, [])) for shape, each in result.shapes.items()]
    rows += [
        ("to blame", f"{each.file}:{each.line} in {each.function}") for each in result.culprits[:1]
    ]
    return join(checks, table(rows, kind="facts"), notes)


def _regression(result: Result) -> Markup:
    line = fitted_lines(result)["linear"]
    if not line:
        return Markup()
    coefficients = regression.coefficient_rows(line, result.labels.get("x", "x"))
    rows = [*regression.facts(result, line), ("input", result.input)]
    header = regression.COEFFICIENT_HEADER
    return join(table(coefficients, header, "numbers"), table(rows, kind="facts"))


def predictions(result: Result) -> Markup:
    items = [tag("li", phrases.prediction(each, result.unit)) for each in result.predictions]
    return tag("ul", items) if items else Markup()


def evidence(entry: Entry, heading: str, plotted: bool = True) -> Iterator[Markup]:
    """The sections under the verdict, with titles at the level `heading`."""
    result = entry.result
    if plotted and entry.sides:
        yield join(tag(heading, "Old against new"), gallery(change_panels(entry), "pairs"))
    if plotted and has_data(result):
        solid = rss_panels(curve_of(result)) if len(result.sizes) == 1 else []
        yield join(tag(heading, "Plots"), gallery([*panels_of(result), *solid]))
    if result.culprits:
        yield join(tag(heading, "Where the cost is"), culprits(result))
    if result.predictions:
        yield join(tag(heading, "Predictions"), predictions(result))
    if result.samples:
        # Numbers from a file have no seed.
        measured = (
            None if result.labels else tag("p", phrases.measured_range(result), class_="muted")
        )
        yield join(tag(heading, "Samples"), sizes_table(result, readings=True), measured)


def culprits(result: Result) -> Markup:
    return join(map(_culprit, result.culprits))


def gallery(panels: Iterable[Panel], kind: str = "") -> Markup:
    """Each plot is a picture of its own, so that they flow into as many columns as fit."""
    figures = (
        tag(
            "figure",
            tag("strong", panel.title),
            image(encode(figure_of_one(panel), "svg"), "image/svg+xml", panel.title),
            tag("figcaption", panel.how_to_read),
        )
        for panel in panels
    )
    return tag("div", figures, class_=f"gallery {kind}")


def _culprit(culprit: Culprit) -> Markup:
    lines = culprit.excerpt or [SourceLine(culprit.line, culprit.source, culprit.growth)]
    rows = []
    for before, line in zip([lines[0], *lines], lines, strict=False):
        if line.line > before.line + 1:
            rows.append(tag("tr", tag("td", "⋮"), tag("td"), tag("td")))
        growth = big_o(line.growth) if line.growth else ""
        cells = (tag("td", cell) for cell in (str(line.line), growth, tag("code", line.source)))
        rows.append(tag("tr", cells, class_="blamed" * (line.line == culprit.line)))
    callers = [
        tag("li", f"from {each.file}:{each.line} in {each.function}: ", tag("code", each.source))
        for each in reversed(culprit.callers)
    ]
    place = tag("code", f"{culprit.file}:{culprit.line}")
    return join(
        tag("p", place, f" in {culprit.function}: {phrases.culprit_cost(culprit)}"),
        tag("div", tag("table", rows, class_="source"), class_="scroll"),
        callers and tag("ul", callers, class_="muted"),
    )


def sizes_table(result: Result, readings: bool = False) -> Markup:
    count = len(result.samples)
    if not count:
        return Markup()
    places = sorted({round(step * (count - 1) / (_MAX_ROWS - 1)) for step in range(_MAX_ROWS)})
    shown = replace(result, samples=[result.samples[place] for place in places])
    columns = tables.size_columns(shown)
    repeated = readings and any(len(point.samples) > 1 for point in shown.samples)
    if repeated:
        listed = [
            ", ".join(tables.bare_value(each, result) for each in point.samples[:_MAX_READINGS])
            + ", …" * (len(point.samples) > _MAX_READINGS)
            for point in shown.samples
        ]
        columns.append(("readings", listed))
    titles, cells = zip(*columns, strict=True)
    rest = f"{len(places)} of the {count:,} sizes are listed; --json saves them all."
    return join(
        table(zip(*cells, strict=True), titles, "numbers" + " readings" * repeated),
        tag("p", rest, class_="muted") if count > _MAX_ROWS else None,
    )
