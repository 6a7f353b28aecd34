"""`probe fit FILE`: fit numbers that were measured elsewhere."""

from __future__ import annotations

from typing import Any

import click

from .main import HELP
from .outputs import Outputs, output_options
from .status import ExitStatus, status_of_run


@click.command(
    no_args_is_help=True,
    context_settings=HELP,
)
@click.argument("file")
@click.option("--x", metavar="COLUMN", help="The size: a column, or a benchmark's parameter.")
@click.option("--y", multiple=True, metavar="COLUMN", help="The cost or response. May be repeated.")
@click.option("--by", multiple=True, metavar="COLUMN", help="Fit a series for each of its values.")
@click.option("--pool", is_flag=True, help="Fit all rows as one series.")
@click.option(
    "--cost/--no-cost",
    default=None,
    help="Name a growth class, or fit a plain regression. Default: from the columns.",
)
@click.option("--expect", metavar="CLASS", help='An upper bound, such as "n log n".')
@click.option("--skip-missing", is_flag=True, help="Leave out rows with an empty or NA value.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if in doubt.")
@click.option("--encoding", metavar="NAME", help="Such as cp1252. Default: UTF-8 or UTF-16.")
@output_options
def command(file: str, **given: Any) -> ExitStatus:
    """Fit numbers that were measured elsewhere.

    FILE is a CSV or TSV table of up to 10 million rows, or the JSON of pytest-benchmark, Google
    Benchmark or hyperfine; - is standard input. Costs get a growth class, and other data a plain
    regression with its diagnostics.

    \b
      probe fit timings.csv --expect "n log n" --plot growth.png
      probe fit cars.csv --x speed --y dist
    """
    from ..formats.external import fit_file
    from ..formats.fit_request import FitRequest
    from ..report.external import render_fits

    outputs = Outputs.take_from(given)
    outputs.spare(file)
    request = FitRequest(**given)
    if request.by and request.pool:
        raise click.UsageError("--by splits the rows, and --pool keeps them together. Drop one.")
    results = fit_file(file, request)
    outputs.write(results, render_fits(results))
    return status_of_run(results)
