"""`probe compare OLD NEW`: compare two saved runs."""

from __future__ import annotations

from typing import Any

import click

from .main import HELP
from .outputs import Outputs, output_options
from .regression import max_slowdown_option
from .status import ExitStatus, status_of_run


@click.command(context_settings=HELP)
@click.argument("old")
@click.argument("new")
@max_slowdown_option
@output_options
def command(old: str, new: str, max_slowdown: str | None, **given: Any) -> ExitStatus:
    """Compare two runs that were saved with --json. Exits with 1 if growth got worse.

    Nothing is measured again. To have a regression confirmed, measure with --baseline OLD.
    """
    from ..analysis.comparison import compare_runs, parse_slowdown
    from ..formats.saved_run import load_run
    from ..report.console import text
    from ..report.suite import render_compared

    limit = parse_slowdown(max_slowdown)
    outputs = Outputs.take_from(given)
    outputs.spare(old, new)
    before, after = load_run(old), load_run(new)
    comparisons = compare_runs(before.results, after.results, limit)
    report = list(render_compared(comparisons, old))
    status = status_of_run([], comparisons)
    if not any(each.outcome for each in comparisons):
        status = ExitStatus.UNDECIDED
        report.append(text("\nThe runs have no id in common, so nothing was compared."))
    elif before.machine != after.machine:
        report.append(text("\nThe machines differ, so constant factors compare those too.", "dim"))
    outputs.write(after.results, report, comparisons, after.machine)
    return status
