"""Gathers a suite's results and reports them. Under pytest-xdist that is the controller's job."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
import pytest

from ..analysis.comparison import Comparison
from ..errors import ProbeError
from ..formats.baseline_file import update_baseline
from ..formats.files import write_atomically
from ..formats.saved_run import save_run
from ..report import comparison, github, markdown, terminal
from ..report.console import plain, text
from ..report.problems import warnings_in
from ..result import Result
from . import REPORT_ATTRIBUTE
from .items import Items
from .naming import file_stems
from .settings import read_settings

_COMPLETE = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)


@dataclass
class _Finished:
    outcome: str
    results: list[Result]
    comparisons: list[Comparison]


class Suite:
    def __init__(self, config: pytest.Config) -> None:
        self._settings = read_settings(config)
        self._tests: dict[str, _Finished] = {}
        self._messages: list[str] = []
        self._interrupted = False
        self._is_worker = hasattr(config, "workerinput")
        self.items = Items(config, self._settings)
        config.pluginmanager.register(self.items, "complexity-probe-items")
        if not (self._is_worker or config.option.collectonly):
            config.pluginmanager.register(self, "complexity-probe-suite")

    def receive(self, report: pytest.TestReport) -> None:
        if not self._is_worker:
            sent = getattr(report, REPORT_ATTRIBUTE)
            results, comparisons = msgspec.convert(sent, tuple[list[Result], list[Comparison]])
            self._tests[report.nodeid] = _Finished(report.outcome, results, comparisons)

    def pytest_keyboard_interrupt(self) -> None:
        self._interrupted = True

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        self._interrupted |= exitstatus not in _COMPLETE
        for write in self._writings():
            try:
                write()
            except ProbeError as error:
                self._messages.append(f"ERROR: {error}")
                session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        lines = list(self._summary())
        if lines:
            terminalreporter.section("complexity")
            terminalreporter.write_line("\n".join(lines))
        if github.is_active():
            # A failure that was expected is no news.
            for line in github.annotations(self._results("failed"), self._compared("failed")):
                terminalreporter.write_line(line)

    def _finished(self, outcome: str | None) -> list[_Finished]:
        """In the order of their names, however the tests were spread."""
        tests = [self._tests[name] for name in sorted(self._tests)]
        return [test for test in tests if outcome in (None, test.outcome)]

    def _results(self, outcome: str | None = None) -> list[Result]:
        return [result for test in self._finished(outcome) for result in test.results]

    def _compared(self, outcome: str | None = None) -> list[Comparison]:
        return [each for test in self._finished(outcome) for each in test.comparisons]

    def _comparisons(self) -> list[Comparison]:
        """With the baseline's entries that no test measured."""
        baseline, compared = self._settings.baseline, self._compared()
        seen = {each.id for each in compared}
        everything = (
            baseline.compare([]) if baseline and not self._settings.baseline_to_update else []
        )
        return compared + [each for each in everything if each.id not in seen]

    def _summary(self) -> Iterator[str]:
        results, comparisons = self._results(), self._comparisons()
        if results:
            yield plain(terminal.summary(results))
        notes = warnings_in(self._results("passed"))
        if unmeasured := sum(not test.results for test in self._tests.values()):
            notes.append(f"Run once and not checked, as --benchmark-disable asks: {unmeasured}.")
        if comparisons:
            yield ""
            yield plain(comparison.render(comparisons, "the baseline"))
        if notes or self._messages:
            yield ""
            yield from (text(each).plain for each in (*notes, *self._messages))

    def _writings(self) -> Iterator[Callable[[], None]]:
        """Each on its own, so that one which fails does not lose the others."""
        settings, results, comparisons = self._settings, self._results(), self._comparisons()
        if settings.baseline_to_update:
            yield partial(self._update_baseline, settings.baseline_to_update)
        if settings.json:
            yield partial(save_run, results, settings.json, comparisons)
        if settings.markdown:
            page = markdown.summary(results, comparisons)
            yield partial(write_atomically, settings.markdown, page.encode())
        if settings.report:
            from ..report.html import save_report

            yield partial(save_report, results, settings.report, comparisons)
        if settings.plots:
            from ..report.plots import save_plot

            drawn = [test for test in self._finished(None) if _drawable(test.results)]
            stems = file_stems([test.results[0].id for test in drawn])
            for test in drawn:
                path = os.path.join(settings.plots, f"{stems[test.results[0].id]}.png")
                yield partial(save_plot, test.results, path, test.comparisons)

    def _update_baseline(self, path: str) -> None:
        passed = self._results("passed")
        if self._interrupted or not passed:
            why = "the run did not finish" if self._interrupted else "no check passed"
            self._messages.append(f"{path} was not updated: {why}.")
            return
        update_baseline(path, passed)
        self._messages.append(f"Updated {path}: {len(passed)} of its entries written.")
        if left_out := [each.id for each in self._results() if each not in passed]:
            self._messages.append(f"Left out, since they did not pass: {', '.join(left_out)}.")


def _drawable(results: list[Result]) -> bool:
    return any(result.samples for result in results)
