"""`probe TARGET...`: measure."""

from __future__ import annotations

import re
from typing import Any

import click

from .. import __version__
from .main import COMMANDS, HELP
from .outputs import Outputs, live_progress, output_options
from .regression import Regression, regression_options
from .status import ExitStatus, status_of_run

_OTHER_COMMANDS = "\b\nOther commands:\n" + "\n".join(
    f"  probe {name:<8} {purpose}" for name, purpose in COMMANDS.items()
)
_NAMED = re.compile(r"\s*([^\W\d]\w*)\s*=(?!=)(.*)", re.DOTALL)


@click.command(
    no_args_is_help=True,
    epilog=_OTHER_COMMANDS,
    context_settings=HELP,
)
@click.argument("targets", metavar="TARGET...", nargs=-1, required=True)
@click.option(
    "--sizes",
    multiple=True,
    metavar="SIZES",
    help="1e3..1e6 or 100,200,400; for two sizes, n=... and m=.... Default: found by itself.",
)
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="[NAME=]SPEC",
    help="A name from `probe inputs`, module:function, or an expression in n. "
    "Default: from the parameter's hint or name.",
)
@click.option("--arg", "arguments", multiple=True, metavar="NAME=VALUE", help="Fix a parameter.")
@click.option(
    "--setup", multiple=True, metavar="CODE", help="Run before a lambda or an expression."
)
@click.option("--shapes", metavar="all|LIST", help="Try sorted, reversed, all-equal... input too.")
@click.option(
    "--amortised",
    "--amortized",
    is_flag=True,
    help="The cost of one operation on a structure of size n.",
)
@click.option("--no-consume", is_flag=True, help="Do not run a returned generator or iterator.")
@click.option(
    "--meter",
    default="auto",
    metavar="METER",
    help="time, steps, memory, instructions, or module:function for a counter. "
    "Default: time, explained by lines and bytes.",
)
@click.option("--expect", metavar="CLASS", help='An upper bound, such as "n log n".')
@click.option("--expect-memory", metavar="CLASS", help="An upper bound on peak memory.")
@click.option("--predict", multiple=True, metavar="N", help="Extrapolate time and memory to N.")
@click.option("--deadline", metavar="TIME", help="Find the largest n that fits, such as 1s.")
@click.option("--budget", metavar="SECONDS", help="For the whole measurement. Default: 10.")
@click.option("--max-memory", metavar="BYTES", help="Stop the function there. Default: 2GB.")
@click.option("--seed", type=int, help="Seeds inputs and string hashing. Default: 0.")
@click.option("--python", metavar="PATH", help="Measure in this interpreter.")
@regression_options
@output_options
@click.version_option(__version__, message="complexity-probe %(version)s")
def command(targets: tuple[str, ...], **given: Any) -> ExitStatus:
    """Measure how a Python function's cost grows, and find the line to blame.

    TARGET is module:name, path/to/file.py:name or a lambda. Several are raced.

    \b
      probe mymodule:sort_fn --sizes 1e3..1e6 --plot growth.png
      probe "lambda xs: sorted(set(xs))" --expect "n log n"
      probe mymodule:sort_fn --against main
    """
    from dataclasses import replace

    from ..probing.options import Options
    from ..probing.workers import measure_targets

    outputs = Outputs.take_from(given)
    regression = Regression.take_from(given, outputs)
    options = Options(**_as_options(given))
    plan = options.plan()
    if regression.reference:
        from ..probing.task import Task
        from ..report.suite import render_targets

        # Each has its own sizes to replay, so they are not raced.
        targets = tuple(dict.fromkeys(targets))
        shared = replace(options, budget=plan.budget / len(targets))
        return regression.run([Task(each, shared) for each in targets], outputs, render_targets)
    with live_progress() as on_progress:
        results = measure_targets(targets, options, replace(plan, on_progress=on_progress))

    from ..report.terminal import render

    outputs.write(results, render(results))
    return status_of_run(results)


def _as_options(given: dict[str, Any]) -> dict[str, Any]:
    from ..workload.spec import Written

    arguments = _by_name("--arg", given.pop("arguments"))
    if "" in arguments:
        raise click.UsageError(f"--arg takes NAME=VALUE, such as k=10; got {arguments['']!r}.")
    given["args"] = {name: Written(value) for name, value in arguments.items()}
    given["input"] = _by_name("--input", given.pop("inputs"))
    given["setup"] = "\n".join(given["setup"])
    given["consume"] = not given.pop("no_consume")
    return {name: value for name, value in given.items() if value not in (None, ())}


def _by_name(option: str, values: tuple[str, ...]) -> dict[str, str]:
    """NAME=VALUE pairs. A value without a name goes under the empty one."""
    named: dict[str, str] = {}
    for value in values:
        match = _NAMED.fullmatch(value)
        name, rest = match.groups() if match else ("", value)
        if name in named:
            raise click.UsageError(f"{option} is given twice. Name each: {option} NAME=....")
        named[name] = rest
    return named
