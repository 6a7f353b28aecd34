"""How plots look: colours, ticks and labels. Users' words are drawn as they are written."""

from __future__ import annotations

import contextlib
import logging
import math
import warnings
from collections.abc import Iterator

from matplotlib import font_manager, style, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis, YAxis

from .console import text

# Okabe and Ito's colours, which stay apart for colour-blind readers. Markers do so in print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#333333")
MARKERS = "os^DvPX*"
DATA, FIT = COLOURS[:2]
INK, MUTED, RULE = "#1f2328", "#59636e", "#e4e7eb"

_STYLE = {
    "font.size": 9,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "lines.markersize": 4.5,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "legend.labelspacing": 0.3,
    "svg.fonttype": "none",
    # With a fixed salt, the same run gives the same file.
    "svg.hashsalt": "complexity-probe",
    "pdf.fonttype": 42,
}
# Matplotlib's own font has no Chinese, Japanese or Korean. These come with the usual systems.
_CJK_FONTS = (
    "Noto Sans CJK JP",
    "WenQuanYi Micro Hei",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Malgun Gothic",
)
_PREFIXES = {
    "s": {-9: " ns", -6: " µs", -3: " ms", 0: " s"},
    "B": {0: " B", 3: " kB", 6: " MB", 9: " GB", 12: " TB"},
    "": {0: "", 3: "k", 6: "M", 9: "G", 12: "T"},
}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TICKS, _PLAIN_DIGITS = 6, 4
# A log axis that spans fewer decades than these is ticked evenly, or at 1, 2 and 5.
_EVEN_DECADES, _STEPPED_DECADES = 0.9, 2.4


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Our settings in place of the user's, which come back afterwards."""
    installed = set(font_manager.get_font_names())
    fonts = {"font.family": ["sans-serif", *(each for each in _CJK_FONTS if each in installed)]}
    with style.context(["default", _STYLE, fonts]), warnings.catch_warnings():
        # A letter that no font has is drawn as a box, which says so plainly enough.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        # Nor is it news that a fallback font has no bold.
        log, hush = logging.getLogger("matplotlib.font_manager"), logging.Filter("nothing")
        log.addFilter(hush)
        try:
            yield
        finally:
            log.removeFilter(hush)


def label(words: str, letters: int) -> str:
    """`words` on one line, without its middle if too long: ids differ at their ends."""
    line = " ".join(text(words).plain.split())
    half = (letters - 1) // 2
    return line if len(line) <= letters else f"{line[:half]}…{line[-half:]}"


def tick_text(value: float, unit: str | None) -> str:
    """10 µs, 2.5 MB, 500k; 10⁴ s where no prefix serves."""
    prefixes = _PREFIXES.get(unit or "", _PREFIXES[""])
    if not value:
        return "0"
    power = math.floor(math.log10(abs(value)) + 1e-9)
    if unit is None and abs(power) <= _PLAIN_DIGITS:
        return f"{value:.13g}".replace("-", "−")
    if min(prefixes) - 3 <= power < max(prefixes) + 3:
        scale = max(min(prefixes), power - power % 3)
        return f"{value / 10**scale:.13g}{prefixes[scale]}".replace("-", "−")
    digits = f"{value / 10.0**power:.13g}×".removeprefix("1×").replace("-", "−")
    return f"{digits}10{str(power).translate(_RAISED)}{prefixes[0]}"


class _LogTicks(ticker.LogLocator):
    """Round values however narrow the range; the usual ticks can leave an axis bare."""

    def tick_values(self, vmin: float, vmax: float) -> list[float]:
        decades = math.log10(vmax) - math.log10(vmin)
        if decades < _EVEN_DECADES:
            return list(ticker.MaxNLocator(_TICKS - 1, steps=[1, 2, 5]).tick_values(vmin, vmax))
        steps = (1, 2, 5) if decades < _STEPPED_DECADES else (1,)
        stride = math.ceil(decades / (_TICKS + 1))
        powers = range(math.floor(math.log10(vmin)), math.ceil(math.log10(vmax)) + 1)
        return [step * 10.0**power for power in powers if not power % stride for step in steps]


def log_ticks(low: float, high: float) -> list[float]:
    return [tick for tick in _LogTicks().tick_values(low, high) if low <= tick <= high]


def set_ticks(axis: Axis, unit: str | None, log: bool = False) -> None:
    """Without a unit, ordinary numbers are written out: the year 2000 is not 2k."""
    axis.set_major_locator(_LogTicks() if log else ticker.MaxNLocator(_TICKS + 1, steps=[1, 2, 5]))
    axis.set_minor_locator(ticker.NullLocator())
    # Matplotlib's own labels share a factor or an offset, which on a y axis runs into the title.
    if log or unit is not None or isinstance(axis, YAxis):
        axis.set_major_formatter(lambda value, _: tick_text(value, unit))


def say(axes: Axes, words: str) -> None:
    """Words in place of a plot that cannot be drawn."""
    axes.set(xticks=[], yticks=[])
    axes.text(0.5, 0.5, words, ha="center", va="center", color=MUTED, transform=axes.transAxes)
