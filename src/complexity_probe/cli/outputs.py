"""The output options that commands share, and the writing of those outputs."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..result import Result

F = TypeVar("F", bound=Callable[..., Any])


def output_options(command: F) -> F:
    """Adds an option for each field of `Outputs`."""
    options = [
        click.option("--json", metavar="PATH", help="Save the run; - is standard output."),
        click.option("--plot", metavar="FILE", help="Draw the plots: .png, .svg or .pdf."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Outputs:
    json: str | None = None
    plot: str | None = None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> Outputs:
        """Remove the output options from a command's, and refuse any that could not be written."""
        from ..formats.files import check_writable

        outputs = cls(**{field.name: options.pop(field.name, None) for field in fields(cls)})
        for path in filter(None, vars(outputs).values()):
            check_writable(path)
        return outputs

    def write(self, results: Sequence[Result], report: Iterable[RenderableType]) -> None:
        """Print `report`, out of the way of any JSON on standard output, and write the files."""
        from ..report.console import show

        unmeasured = all(result.growth is None for result in results)
        show(report, stderr=self.json == "-" or unmeasured)
        if self.json:
            from ..formats.saved_run import save_run

            save_run(results, self.json)
        if self.plot and not unmeasured:
            from ..report.plots import save_plot

            save_plot(results, self.plot)


@contextlib.contextmanager
def live_progress() -> Iterator[Callable[[str], None] | None]:
    """A callback that shows what is being measured, if anyone is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console

    from ..report.console import text

    # A slow refresh keeps the drawing off the core that is being timed.
    with Console(stderr=True).status("Loading", refresh_per_second=4) as status:
        yield lambda doing: status.update(text(f"Measuring {doing}"))
