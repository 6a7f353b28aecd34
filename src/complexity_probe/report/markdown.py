"""A summary in GitHub's Markdown, for a pull request or a job's summary page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from ..analysis.comparison import Comparison
from ..result import Result
from . import comparison as compared
from . import phrases
from .console import text
from .problems import Problem, problems_in, verdict
from .regression import equation
from .tables import summary_cells

# A comment on a pull request holds 65,536 characters, and a job's summary more.
MAX_CHARACTERS = 65_000
_CUT = "\n\n*The rest was cut, to fit in a comment. The saved run (`--json`) has everything.*"


def summary(results: Sequence[Result], comparisons: Sequence[Comparison] = ()) -> str:
    """The verdict, then what failed and why, then a row for everything."""
    blocks = [f"### Complexity: {verdict(results, comparisons)}"]
    blocks += map(_explained, problems_in(results, comparisons))
    if results:
        blocks.append(_results_table(results))
    if comparisons:
        blocks += [f"Compared: {compared.tally(comparisons)}.", _comparisons_table(comparisons)]
    whole = "\n\n".join(blocks)
    if len(whole) > MAX_CHARACTERS:
        kept = whole[:MAX_CHARACTERS].rpartition("\n")[0]
        unclosed = re.findall(r"(?m)^`{3,}", kept)
        whole = kept + (f"\n{unclosed[-1]}" if len(unclosed) % 2 else "") + _CUT
    return whole + "\n"


def _explained(problem: Problem) -> str:
    lines = list(problem.sentences)
    for culprit in problem.culprits:
        place = f"{phrases.place(culprit)} in {culprit.function}"
        lines += ["", f"{place}: {phrases.culprit_cost(culprit)}", f"    {culprit.source.strip()}"]
    lines += ["", phrases.measured_range(problem.result)]
    body = text("\n".join(lines).strip()).plain
    # Indented by a space, no line of the body can be taken for one of our fences.
    body = re.sub(r"(?m)^`", " `", body)
    fence = _backticks(body, least=3)
    label = "Failed" if problem.failed else "Inconclusive"
    return f"**{label}:** {_code(problem.result.id)}\n\n{fence}text\n{body}\n{fence}"


def _results_table(results: Sequence[Result]) -> str:
    rows = [_row(result) for result in results]
    return _table(list(rows[0]), (list(row.values()) for row in rows))


def _row(result: Result) -> dict[str, str]:
    row = {"function": _code(result.id), **summary_cells(result)}
    if not result.is_cost and (line := result.fits.get("linear")):
        row["class"] = _code(equation(result, line))
    return row | {"status": _status(result.status or "", result.status != "pass")}


def _comparisons_table(comparisons: Sequence[Comparison]) -> str:
    rows = (
        [
            _code(each.id),
            *compared.cells(each)[1:-1],
            _status(each.status, each.outcome in ("fail", "inconclusive")),
        ]
        for each in comparisons
    )
    return _table(["function", *compared.COLUMNS[1:-1], "change"], rows)


def _status(word: str, stressed: bool) -> str:
    return f"**{word}**" if word and stressed else word


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    """Without the columns that are empty."""
    columns = [each for each in zip(header, *rows, strict=True) if any(each[1:])]

    def lines() -> Iterator[Iterable[str]]:
        titles, *body = zip(*columns, strict=True)
        yield titles
        yield ["---"] * len(titles)
        yield from ([cell.replace("|", "\\|") for cell in row] for row in body)

    return "\n".join(f"| {' | '.join(line)} |" for line in lines())


def _code(words: str) -> str:
    """In a code span nothing is markup, a link or a mention."""
    words = " ".join(text(words).plain.split())
    ticks, padding = _backticks(words, least=1), " " * ("`" in words)
    return f"{ticks}{padding}{words}{padding}{ticks}"


def _backticks(words: str, least: int) -> str:
    """A run of backticks that is longer than any in `words`."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", words))])
