"""Prints users' text as text: no markup is read in it, and no control character gets through."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..formats.files import tolerating_closed_pipe

STATUS_STYLES = {"pass": "bold green", "fail": "bold red", "inconclusive": "bold yellow"}

# In a pipe nothing is wrapped, so that each sentence can be searched for.
_UNWRAPPED = 10_000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def text(words: str, style: str = "") -> Text:
    return Text(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], words), style)


def indented(content: RenderableType, columns: int = 2) -> Padding:
    return Padding(content, (0, 0, 0, columns), expand=False)


def table(
    rows: Iterable[Sequence[str | Text]], header: Sequence[str] = (), right: Sequence[int] = ()
) -> Padding:
    """A table without rules. The columns in `right` are numbers."""
    cells = [[text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    grid = Table(box=None, show_header=bool(header), padding=(0, 3, 0, 0), pad_edge=True)
    for place in range(max(map(len, [header, *cells]))):
        title = text(header[place], "dim") if header else ""
        grid.add_column(title, justify="right" if place in right else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    return indented(grid)


def plain(parts: Iterable[RenderableType]) -> str:
    """As text for a pipe, a log or an exception."""
    file = io.StringIO()
    console = Console(file=file, width=_UNWRAPPED, color_system=None, force_jupyter=False)
    console.print(*parts, sep="\n")
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines()).strip("\n")


def show(parts: Iterable[RenderableType], stderr: bool = False) -> None:
    console = Console(stderr=stderr)
    if console.is_terminal:
        console.print(*parts, sep="\n")
    else:
        with tolerating_closed_pipe(console.file):
            print(plain(parts), file=console.file)


def show_error(error: Exception) -> None:
    show([text(f"Error: {error}")], stderr=True)
