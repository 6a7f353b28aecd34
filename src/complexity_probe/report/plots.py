"""Lays plots out as a figure, and saves it.

No display is needed: figures are made without pyplot, and leave matplotlib's settings alone.
"""

from __future__ import annotations

import io
import math
import textwrap
from collections.abc import Sequence
from pathlib import Path

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from ..analysis.comparison import Comparison
from ..errors import ProbeError
from ..formats.files import write_atomically
from ..result import Result
from .plot_choice import change_panels, panels_of, shared_panels, small_panel
from .plot_data import Panel, curve_of
from .plot_fits import residuals_panel
from .plot_formats import check_plot_path
from .plot_style import MUTED, label, styled
from .selection import entries_of, has_data, overall_title, share_axes, short_names

# A larger sheet cannot be read on a page or a screen.
MAX_SMALL_PLOTS, _MAX_COLUMNS = 24, 4
_PANEL_INCHES = (4.3, 3.3)
_DPI, NOTEBOOK_DPI = 150, 90
# How many letters fit across one panel in the figure's title, a panel's title and small print.
_TITLE_LETTERS, _PANEL_LETTERS, _SMALL_LETTERS = 36, 42, 62
# As shares of a lone plot's width: a margin that holds ticks this long, and each letter more.
_LEFT_MARGIN, _TICK_LETTERS, _LETTER_WIDTH = 0.185, 6, 0.018
# Without dates, the same run gives the same file.
_METADATA: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Sheet(Figure):
    """A figure that keeps its look whoever saves it, and that a notebook shows without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        with styled():
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return encode(self, "png", NOTEBOOK_DPI)


def draw(results: Sequence[Result], comparisons: Sequence[Comparison] = ()) -> Figure:
    """One result's diagnostics, a few results on shared axes, or a small plot for each of many."""
    measured = [result for result in results if has_data(result)]
    if not measured:
        raise ProbeError("There is nothing to plot, since no size was measured. See the notes.")
    entries = entries_of(measured, comparisons)
    title = overall_title(results, comparisons)
    small_print = [f"{each.id} was not measured." for each in results if not has_data(each)]
    if len(measured) == 1 and entries[0].sides:
        panels, columns = change_panels(entries[0]), 2
    elif len(measured) == 1:
        panels, columns = panels_of(measured[0]), 3
        title += f": {measured[0].status.upper()}" if measured[0].status else ""
    elif share_axes(measured) and not comparisons:
        panels, columns = shared_panels(dict(zip(short_names(measured), measured, strict=True))), 2
    else:
        panels = [small_panel(entry, _PANEL_LETTERS) for entry in entries[:MAX_SMALL_PLOTS]]
        columns = min(_MAX_COLUMNS, math.ceil(math.sqrt(len(panels))))
        if len(panels) < len(entries):
            small_print.insert(0, f"{len(panels)} of {len(entries)} are drawn, failures first.")
        elif len(panels) <= _MAX_COLUMNS and not any(each.is_cost for each in measured):
            columns = len(panels)
            panels += [residuals_panel(curve_of(entry.result), log=False) for entry in entries]
    if len({result.input for result in measured}) == 1:
        small_print.insert(0, f"Input: {measured[0].input}.")
    if len(measured) <= len(panels):
        small_print += [_stop(each, named=len(results) > 1) for each in measured if each.stopped]
    return _figure_of(panels, columns, title, " ".join(small_print))


def save_plot(
    results: Sequence[Result], path: str | Path, comparisons: Sequence[Comparison] = ()
) -> None:
    kind = check_plot_path(path)
    write_atomically(path, encode(draw(results, comparisons), kind))


def figure_of_one(panel: Panel) -> Figure:
    """For a page, which supplies the title."""
    with styled():
        figure = Sheet(_PANEL_INCHES)
        if panel.solid:
            panel.paint(figure.add_axes((0.06, 0.07, 0.94, 0.93), projection="3d"))
            return figure
        # Set margins line the plots up, and take half the time of finding the best ones.
        axes = figure.add_subplot()
        figure.subplots_adjust(left=_LEFT_MARGIN, bottom=0.135, right=0.955, top=0.92)
        panel.paint(axes)
        ticks = axes.yaxis.get_major_formatter().format_ticks(list(axes.get_yticks()))
        extra = max([_TICK_LETTERS, *map(len, ticks)]) - _TICK_LETTERS
        figure.subplots_adjust(left=_LEFT_MARGIN + extra * _LETTER_WIDTH)
    return figure


def encode(figure: Figure, kind: str, dpi: int = _DPI) -> bytes:
    file = io.BytesIO()
    with styled():
        figure.savefig(file, format=kind, dpi=dpi, metadata=_METADATA.get(kind))
    return file.getvalue()


def _stop(result: Result, named: bool) -> str:
    assert result.stopped
    who = f"{result.id} stopped" if named else "Stopped"
    return f"{who} before size {result.stopped.size:,} ({result.stopped.reason})."


def _wrapped(words: str, letters: int) -> str:
    return textwrap.fill(label(words, 3 * letters), letters)


def _figure_of(panels: Sequence[Panel], columns: int, title: str, small_print: str) -> Figure:
    """`panels` in rows, where the last is stretched over any cells that are left."""
    across = max(2, min(columns, len(panels)))
    rows = math.ceil(len(panels) / across)
    title = _wrapped(title, _TITLE_LETTERS * across)
    small_print = _wrapped(small_print, _SMALL_LETTERS * across)
    margins = 0.15 + 0.22 * len(title.splitlines()) + 0.17 * len(small_print.splitlines())
    width, height = _PANEL_INCHES
    with styled():
        layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1)
        figure = Sheet((width * across, height * rows + margins), layout=layout)
        figure.suptitle(title, x=0.01, ha="left", size=13, weight="bold")
        figure.supxlabel(small_print, x=0.01, ha="left", size=8.5, color=MUTED)
        grid = figure.add_gridspec(rows, across)
        for place, panel in enumerate(panels):
            row, column = divmod(place, across)
            stretched = place == len(panels) - 1 and panel.stretches
            cell = grid[row, column:] if stretched else grid[row, column]
            axes = figure.add_subplot(cell, projection="3d" if panel.solid else None)
            panel.paint(axes)
        for place, (axes, panel) in enumerate(zip(figure.axes, panels, strict=True)):
            # A fit's equation is its axes' title, and the headings of its row go above that.
            neighbours = figure.axes[place - place % across :][:across]
            lift = 19 if any(each.get_title("left") for each in neighbours) else 8
            where = {"xycoords": "axes fraction", "textcoords": "offset points"}
            heading = label(panel.title, _PANEL_LETTERS + 2)
            axes.annotate(heading, (0, 1), (0, lift), size=10, weight="bold", **where)  # type: ignore[arg-type]
    return figure
