"""`probe report RUN`: draw a saved run again."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import ProbeError, did_you_mean
from .main import HELP
from .outputs import Outputs

if TYPE_CHECKING:
    from ..formats.saved_run import Run


@click.command(context_settings=HELP)
@click.argument("saved", metavar="RUN.json")
@click.option("--report", "-o", metavar="FILE.html", help="Write the page here. Default: RUN.html.")
@click.option("--plot", metavar="FILE", help="Draw the plots: .png, .svg or .pdf.")
@click.option("--markdown", metavar="PATH", help="Write a summary for a pull request.")
@click.option(
    "--only",
    multiple=True,
    metavar="NAME",
    help="Keep the result with this id, or else those whose ids contain it.",
)
def command(saved: str, only: tuple[str, ...], **given: Any) -> None:
    """Draw a run that --json saved, as a page of HTML that works offline.

    Nothing is measured or judged again, so the exit status is 0 even if the run failed a check.

    \b
      probe report run.json
      probe report run.json --only test_merge --plot merge.svg
    """
    from ..formats.saved_run import load_run

    run = _selected(load_run(saved), only)
    if all(path is None for path in given.values()):
        given["report"] = _default_page(saved)
    outputs = Outputs.take_from(given)
    outputs.spare(saved)
    _write(run, outputs)


def _default_page(saved: str) -> str:
    """Beside the run. A file that nobody named is replaced only if it is one of our pages."""
    from ..report.html import SIGNATURE

    page = Path("report" if saved == "-" else saved).with_suffix(".html")
    try:
        with page.open("rb") as file:
            ours = file.read(len(SIGNATURE)) == SIGNATURE.encode()
    except OSError:
        ours = not os.path.exists(page)
    if not ours:
        raise ProbeError(f"{page} exists, and is no report. Name the page with --report FILE.html.")
    return str(page)


def _selected(run: Run, names: tuple[str, ...]) -> Run:
    from dataclasses import replace

    ids = list(dict.fromkeys(each["id"] for each in (*run.results, *run.comparisons)))
    kept = set() if names else set(ids)
    for name in names:
        matches = [name] if name in ids else [each for each in ids if name in each]
        if not matches:
            remedy = did_you_mean(name, ids) or " Leave out --only to see them all."
            raise ProbeError(f"No result in the run has {name!r} in its id.{remedy}")
        kept.update(matches)
    return replace(
        run,
        results=[each for each in run.results if each.id in kept],
        comparisons=[each for each in run.comparisons if each.id in kept],
    )


def _write(run: Run, outputs: Outputs) -> None:
    from ..formats.files import write_output
    from ..report.console import show, text
    from ..report.html import save_report
    from ..report.markdown import summary
    from ..report.plots import save_plot
    from ..report.selection import overall_title

    if outputs.markdown:
        write_output(outputs.markdown, summary(run.results, run.comparisons).encode())
    if outputs.report:
        save_report(run.results, outputs.report, run.comparisons, run.machine)
    if outputs.plot:
        save_plot(run.results, outputs.plot, run.comparisons)
    written = [text(f"Wrote {path}") for path in vars(outputs).values() if path not in (None, "-")]
    verdict = text(overall_title(run.results, run.comparisons), "bold")
    show([verdict, *written], stderr=outputs.markdown == "-")
