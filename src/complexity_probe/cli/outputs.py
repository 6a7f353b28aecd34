"""The output options that commands share, and the writing of those outputs."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..errors import ProbeError

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..analysis.comparison import Comparison
    from ..result import Result

F = TypeVar("F", bound=Callable[..., Any])


def output_options(command: F) -> F:
    """Adds an option for each field of `Outputs`."""
    options = [
        click.option("--json", metavar="PATH", help="Save the run; - is standard output."),
        click.option("--plot", metavar="FILE", help="Draw the plots: .png, .svg or .pdf."),
        click.option("--report", metavar="FILE.html", help="Write a report of one HTML file."),
        click.option("--markdown", metavar="PATH", help="Write a summary for a pull request."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Outputs:
    json: str | None = None
    plot: str | None = None
    report: str | None = None
    markdown: str | None = None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> Outputs:
        """Remove the output options from a command's, and refuse any that could not be written."""
        from ..formats.files import check_writable

        outputs = cls(**{field.name: options.pop(field.name, None) for field in fields(cls)})
        for name, path in vars(outputs).items():
            if path == "":
                raise ProbeError(f"--{name} is empty. Is a variable unset?")
        if "-" in (outputs.plot, outputs.report):
            raise ProbeError("Only --json and --markdown go to standard output. Name a file.")
        if outputs.plot:
            from ..report.plot_formats import check_plot_path

            check_plot_path(outputs.plot)
        written: dict[str, str] = {}
        for option, path in outputs._paths().items():
            check_writable(path)
            other = written.setdefault(os.path.realpath(path), option)
            if other != option:
                raise ProbeError(f"{other} and {option} both write to {path}. Give each its own.")
        return outputs

    def spare(self, *paths: str) -> None:
        """Refuse to write over a file that the command reads."""
        kept = {os.path.realpath(path) for path in paths if path != "-"}
        for option, path in self._paths().items():
            if os.path.realpath(path) in kept:
                raise ProbeError(f"{option} would overwrite {path}, an input. Name another file.")

    def write(
        self,
        results: Sequence[Result],
        report: Iterable[RenderableType],
        comparisons: Sequence[Comparison] = (),
        machine: dict[str, str] | None = None,
    ) -> None:
        """Print `report`, out of the way of any file on standard output, and write the files."""
        from ..formats.files import tolerating_closed_pipe, write_output
        from ..report import github
        from ..report.console import show

        unmeasured = bool(results) and all(result.unmeasured for result in results)
        piped = "-" in (self.json, self.markdown)
        show(report, stderr=piped or unmeasured)
        with tolerating_closed_pipe(sys.stderr if piped else sys.stdout):
            for line in github.annotations(results, comparisons) if github.is_active() else ():
                click.echo(line, err=piped)
        if self.json:
            from ..formats.saved_run import save_run

            save_run(results, self.json, comparisons, machine)
        if self.markdown:
            from ..report.markdown import summary

            write_output(self.markdown, summary(results, comparisons).encode())
        if self.plot and results and not unmeasured:
            from ..report.plots import save_plot

            save_plot(results, self.plot, comparisons)
        if self.report:
            from ..report.html import save_report

            save_report(results, self.report, comparisons, machine)

    def _paths(self) -> dict[str, str]:
        return {f"--{name}": path for name, path in vars(self).items() if path}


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
