"""Reports as HTML: one file that needs no network and no script, and the view in a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from .. import __version__
from ..analysis.comparison import Comparison
from ..formats.files import write_atomically
from ..result import Result
from . import comparison as comparing
from . import phrases
from .html_method import method
from .html_result import culprits, evidence, findings, gallery, predictions, sizes_table
from .html_summary import anchor, badges, summary
from .markup import Markup, image, join, tag
from .plot_choice import shared_panels, small_panel
from .plots import MAX_SMALL_PLOTS, NOTEBOOK_DPI, draw, encode
from .selection import Entry, entries_of, has_data, overall_title, share_axes, short_names, title_of

# How every page starts, by which one can be told from a file that is not ours to replace.
SIGNATURE = "<!doctype html><!-- A report by complexity-probe -->"
# A result's plots cost about 0.4 s and 200 kB, and the rest of it a hundredth of that.
MAX_PLOTTED = 8
_NAME_LETTERS = 80

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def save_report(
    results: Sequence[Result],
    path: str | Path,
    comparisons: Sequence[Comparison] = (),
    machine: Mapping[str, str] | None = None,
) -> None:
    """Write the page. `machine` is that of a saved run."""
    write_atomically(path, page(results, comparisons, machine or {}).encode())


def page(
    results: Sequence[Result], comparisons: Sequence[Comparison], machine: Mapping[str, str]
) -> str:
    title, entries = overall_title(results, comparisons), entries_of(results, comparisons)
    if len(entries) == 1 and all(each is entries[0].comparison for each in comparisons):
        (entry,) = entries
        verdict = tag("p", title_of(entry.result)) if entry.comparison else None
        heading = tag("h1", title, " ", badges(entry))
        body = join(heading, verdict, findings(entry.result), evidence(entry, "h2"))
    else:
        body = join(tag("h1", title), _several(results, entries, comparisons))
    head = join(
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        tag("style", _style()),
    )
    main = tag("main", body, method(results, bool(comparisons), machine), class_="probe page")
    footer = tag("footer", f"complexity-probe {__version__}", class_="probe page")
    return f"{SIGNATURE}\n{tag('html', tag('head', head), tag('body', main, footer), lang='en')}\n"


def notebook_view(result: Result) -> str:
    """A fragment whose style reaches nothing outside it. PNG, since some viewers drop SVG."""
    title, plot = title_of(result), None
    if has_data(result):
        plot = image(encode(draw([result]), "png", NOTEBOOK_DPI), "image/png", title)
    heading = tag("h3", title, " ", badges(Entry(result)))
    content = join(
        heading, findings(result), culprits(result), sizes_table(result), predictions(result), plot
    )
    # MathJax would otherwise typeset a pair of dollar signs.
    untypeset = "probe tex2jax_ignore mathjax_ignore"
    return str(tag("div", tag("style", _style()), content, class_=untypeset))


def _style() -> Markup:
    return Markup(resources.files(__package__).joinpath("report.css").read_text("utf-8"))


def _several(
    results: Sequence[Result], entries: Sequence[Entry], comparisons: Sequence[Comparison]
) -> Iterator[Markup]:
    yield summary(entries, comparisons)
    crossovers = [each for result in results for each in result.crossovers]
    if crossovers and phrases.crossover(crossovers[0]) != overall_title(results, comparisons):
        yield tag("ul", (tag("li", phrases.crossover(each)) for each in crossovers))
    measured = [result for result in results if has_data(result)]
    if share_axes(measured) and not comparisons:
        named = dict(zip(short_names(measured), measured, strict=True))
        yield join(tag("h2", "Side by side"), gallery(shared_panels(named), "pairs"))
    elif 1 < len(measured) <= MAX_SMALL_PLOTS:
        panels = [small_panel(each, _NAME_LETTERS) for each in entries if has_data(each.result)]
        yield tag("h2", "At a glance")
        yield tag("p", panels[0].how_to_read, class_="muted")
        yield gallery(replace(panel, how_to_read="") for panel in panels)
    if entries:
        yield tag("h2", "Each result")
    plotted = _plotted(entries)
    if len(plotted) < len(measured):
        yield tag(
            "p",
            f"In a run this large, full plots are drawn for the first {MAX_PLOTTED} results that "
            "failed or are undecided. For any other, save the run with --json and use ",
            tag("code", "probe report RUN.json --only NAME"),
            ".",
            class_="muted",
        )
    for place, entry in enumerate(entries):
        compared = tag("p", comparing.headline(entry.comparison)) if entry.comparison else None
        content = join(compared, findings(entry.result), evidence(entry, "h3", entry in plotted))
        yield tag(
            "details",
            tag("summary", title_of(entry.result), " ", badges(entry)),
            # A link to something inside a closed section opens it.
            tag("div", content, id=anchor(place)),
            open="open" * (entry.needs_attention and place < MAX_PLOTTED),
        )


def _plotted(entries: Sequence[Entry]) -> list[Entry]:
    """All of a few; of many, the first that need attention."""
    measured = [entry for entry in entries if has_data(entry.result)]
    if len(measured) <= MAX_PLOTTED:
        return measured
    return [entry for entry in measured if entry.needs_attention][:MAX_PLOTTED]
