"""The options for regression checks that commands share, and the running of tasks under them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

from ..errors import ProbeError
from .outputs import F, Outputs, live_progress
from .status import ExitStatus, first_of, status_of_run

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ..analysis.comparison import Comparison
    from ..probing.suite import Outcome
    from ..probing.task import Task
    from ..result import Result

    Render = Callable[[Sequence[Result], Sequence[Comparison]], Iterator[RenderableType]]

max_slowdown_option = click.option(
    "--max-slowdown",
    metavar="FACTOR",
    help="Also fail on a constant factor above this: 1.5 or 50%. For runs on one machine.",
)


def regression_options(command: F) -> F:
    """Adds an option for each field of `Regression`."""
    options = [
        click.option("--baseline", metavar="FILE", help="Fail if growth is worse than saved here."),
        click.option("--update-baseline", is_flag=True, help="Merge this run into --baseline."),
        click.option("--against", metavar="REVISION", help="Fail if growth is worse than in git."),
        max_slowdown_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Regression:
    baseline: str | None = None
    update_baseline: bool = False
    against: str | None = None
    max_slowdown: float | None = None

    @classmethod
    def take_from(cls, options: dict[str, Any], outputs: Outputs) -> Regression:
        """Remove these options from a command's, and refuse what cannot work before measuring."""
        from ..analysis.comparison import parse_slowdown
        from ..formats.files import check_writable

        options["max_slowdown"] = parse_slowdown(options["max_slowdown"])
        chosen = cls(**{each.name: options.pop(each.name) for each in fields(cls)})
        if "" in (chosen.baseline, chosen.against):
            raise ProbeError("--baseline or --against is empty. Is a variable unset?")
        if chosen.baseline and chosen.against:
            raise ProbeError("Compare with one thing: give --baseline or --against, not both.")
        if chosen.update_baseline and chosen.baseline in (None, "-"):
            raise ProbeError("--update-baseline needs the file to update: --baseline FILE.")
        if chosen.max_slowdown and not chosen.reference:
            raise ProbeError("--max-slowdown needs a comparison: add --baseline or --against.")
        if chosen.baseline:
            outputs.spare(chosen.baseline)
            if chosen.update_baseline:
                check_writable(chosen.baseline)
        return chosen

    @property
    def reference(self) -> str | None:
        return self.baseline or self.against

    def run(self, tasks: Sequence[Task], outputs: Outputs, render: Render) -> ExitStatus:
        """Measure, compare, report and, if asked, update the baseline."""
        from ..formats.baseline_file import update_baseline
        from ..report import comparison
        from ..report.console import show, show_error, text

        outcome = self._measure(tasks)
        # An update accepts the changes, so they are shown but fail nothing.
        judged = [] if self.update_baseline else outcome.comparisons
        report = list(render(outcome.results, judged))
        if self.reference and outcome.comparisons:
            report += [text(""), *comparison.render(outcome.comparisons, self.reference)]
        outputs.write(outcome.results, report, judged)
        if outcome.interrupted:
            kept = f" {self.baseline} was not updated." if self.update_baseline else ""
            show([text(f"Interrupted.{kept}")], stderr=True)
            return ExitStatus.INTERRUPTED
        status = status_of_run(outcome.results, judged)
        if self.baseline and self.update_baseline:
            try:
                update_baseline(self.baseline, outcome.results)
            except ProbeError as error:
                show_error(error)
                return first_of([status, ExitStatus.UNUSABLE])
            show([text(f"Updated {self.baseline}.")], stderr=True)
        return status

    def _measure(self, tasks: Sequence[Task]) -> Outcome:
        from ..probing.baseline import Baseline
        from ..probing.suite import checker, run_tasks

        saved = Baseline.load(self.baseline, self.update_baseline) if self.baseline else None
        checking = checker(saved, self.against, self.max_slowdown, self.update_baseline)
        with checking as check, live_progress() as on_progress:
            outcome = run_tasks(tasks, check, on_progress)
        listed = saved.compare(outcome.results) if saved else []
        outcome.comparisons += [each for each in listed if each.status == "deselected"]
        return outcome
