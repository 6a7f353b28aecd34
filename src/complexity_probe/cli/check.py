"""`probe check`: run the checks listed in pyproject.toml."""

from __future__ import annotations

import contextlib
import os
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import ProbeError, did_you_mean
from .main import HELP
from .outputs import Outputs, output_options
from .regression import Regression, regression_options
from .status import ExitStatus

if TYPE_CHECKING:
    from ..formats.config import Config
    from ..probing.task import Task


@click.command(context_settings=HELP)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--config", metavar="FILE", help="Default: the nearest pyproject.toml.")
@regression_options
@output_options
def command(names: tuple[str, ...], config: str | None, **given: Any) -> ExitStatus:
    """Run the checks under [tool.probe] in pyproject.toml.

    With NAMEs, only the checks whose name or target contains one of them.

    \b
      [[tool.probe.checks]]
      target = "orders:dedupe"
      expect = "n log n"
    """
    from ..formats.config import find_config, load_config
    from ..report.suite import render

    file = find_config() if config is None else Path(config)
    listed = load_config(file)
    tasks = _selected(_tasks(listed, file), names)
    project = file.absolute().parent
    # Checks run in the project's folder, while paths on the command line start from here.
    for name in ("baseline", *(each.name for each in fields(Outputs))):
        if given[name] and given[name] != "-" and project != Path.cwd():
            given[name] = os.path.abspath(given[name])
    if given["against"] is None and given["baseline"] is None:
        given["baseline"] = listed.baseline
    if (given["against"] or given["baseline"]) and given["max_slowdown"] is None:
        given["max_slowdown"] = listed.max_slowdown
    with contextlib.chdir(project):
        outputs = Outputs.take_from(given)
        outputs.spare(file.name)
        return Regression.take_from(given, outputs).run(tasks, outputs, render)


def _tasks(config: Config, file: Path) -> list[Task]:
    """Every check is read before any is measured, so that a slip in the last costs no time."""
    from ..probing.options import Options
    from ..probing.task import Task

    tasks: list[Task] = []
    seen: set[tuple[str, str, str | None]] = set()
    for check in config.checks:
        options = Options(**config.options_of(check))
        try:
            shapes = options.plan().shapes
        except ProbeError as error:
            raise ProbeError(f"In the check {check.label} of {file}: {error}") from None
        arguments = repr(sorted((options.args or {}).items()))
        ids = {(check.label, arguments, shape) for shape in shapes or [None]}
        if ids & seen:
            raise ProbeError(
                f'{file} lists {check.label} twice. Tell them apart with name = "...".'
            )
        seen |= ids
        tasks.append(Task(check.target, options, check.name, tuple(config.path)))
    return tasks


def _selected(tasks: list[Task], names: tuple[str, ...]) -> list[Task]:
    def matches(task: Task, name: str) -> bool:
        return name in task.target or name in (task.name or "")

    labels = [task.name or task.target for task in tasks]
    for name in names:
        if not any(matches(task, name) for task in tasks):
            hint = did_you_mean(name, labels) or f" The checks are: {', '.join(labels)}."
            raise ProbeError(f"No check matches {name!r}.{hint}")
    return [task for task in tasks if not names or any(matches(task, name) for name in names)]
