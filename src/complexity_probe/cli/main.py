"""The entry point: picks a command, and turns every way of ending into its exit status."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from ..errors import ProbeError
from .status import ExitStatus

# Each is a module here with a `command`. Anything else on the command line is a target.
COMMANDS = {
    "check": "run the checks listed in pyproject.toml",
    "compare": "compare two saved runs",
    "fit": "fit numbers that were measured elsewhere",
    "report": "draw a saved run again",
    "inputs": "list the built-in inputs",
}
HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    named = bool(arguments) and arguments[0] in COMMANDS
    command: click.Command = import_module(
        f"{__package__}.{arguments[0] if named else 'run'}"
    ).command
    program = f"probe {arguments[0]}" if named else "probe"
    try:
        return int(command.main(arguments[named:], program, standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return ExitStatus.UNUSABLE
    except ProbeError as error:
        from ..report.console import show_error

        show_error(error)
        return ExitStatus.UNUSABLE
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        return ExitStatus.INTERRUPTED
    except Exception:
        import traceback

        traceback.print_exc()
        click.echo("This is a fault in complexity-probe. Please report it.", err=True)
        return ExitStatus.OUR_FAULT
