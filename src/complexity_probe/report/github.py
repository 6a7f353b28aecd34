"""Annotations for GitHub Actions, which show a failure on the line to blame."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..analysis.comparison import Comparison
from ..result import Culprit, Result
from . import phrases
from .problems import problems_in

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}
# A virtual environment inside the checkout is no part of the pull request.
_INSTALLED = {"site-packages", "dist-packages"}


def is_active() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def annotations(results: Sequence[Result], comparisons: Sequence[Comparison] = ()) -> list[str]:
    """Lines to print: one for each result that did not pass, since a step shows only ten."""
    lines = []
    for problem in problems_in(results, comparisons):
        places = filter(None, map(_place_in_repository, problem.culprits))
        properties = {**next(places, {}), "title": f"Complexity of {problem.result.id}"}
        blamed = [
            f"{each.file}:{each.line}: {phrases.culprit_cost(each)}" for each in problem.culprits
        ]
        message = "\n".join([*problem.sentences, *blamed]).translate(_IN_MESSAGE)
        written = ",".join(f"{k}={v.translate(_IN_PROPERTY)}" for k, v in properties.items())
        lines.append(f"::{'error' if problem.failed else 'warning'} {written}::{message}")
    return lines


def _place_in_repository(culprit: Culprit) -> dict[str, str] | None:
    """The culprit's line, or for a library's, the repository's line that leads to it."""
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    for name, line in [(culprit.file, culprit.line)] + [
        (caller.file, caller.line) for caller in reversed(culprit.callers)
    ]:
        file = Path(os.path.realpath(name))
        if file.is_relative_to(root) and os.path.isfile(file):
            inside = file.relative_to(root)
            if _INSTALLED.isdisjoint(inside.parts):
                return {"file": inside.as_posix(), "line": str(line)}
    return None
