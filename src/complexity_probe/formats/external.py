"""Reads a file of numbers from elsewhere, whatever its format, and gives its results."""

from __future__ import annotations

import json
import re
from collections import Counter

from ..analysis.external import add_check
from ..errors import ProbeError
from ..growth_parser import parse_growth
from ..result import Result
from .benchmark_results import results_of_benchmarks
from .benchmark_tools import Benchmarks, benchmarks_in_json, benchmarks_in_table
from .files import read_bytes
from .fit_request import FitRequest
from .table import read_table
from .table_results import results_of_table

# A title may start with a bracket too, but not like this.
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')


def fit_file(path: str, request: FitRequest) -> list[Result]:
    """A result for each series in `path`, where "-" is standard input."""
    if request.expect is not None:
        parse_growth(request.expect)
        if request.cost is False:
            raise ProbeError("--expect bounds a cost, and --no-cost says there is none. Drop one.")
    source = "standard input" if path == "-" else path
    text = _decode(read_bytes(path), source, request.encoding)
    y = request.y[0] if request.y else None
    if _JSON_START.match(text):
        results = _fit_benchmarks(
            benchmarks_in_json(_parse(text, source), source, y), source, request
        )
    else:
        table = read_table(text, source)
        # Asked for a regression, or for columns, a tool's CSV is a table like any other.
        plain = request.cost is False or request.by or request.x in table.header
        benchmarks = None if plain else benchmarks_in_table(table, y, request.decimal)
        if benchmarks:
            results = _fit_benchmarks(benchmarks, source, request)
        else:
            results = results_of_table(table, request)
    _tell_apart(results)
    if request.expect:
        for result in results:
            add_check(result, request.expect)
    return results


def _decode(content: bytes, source: str, encoding: str | None) -> str:
    try:
        # The standard library's rule for JSON: UTF-8, or what a byte-order mark says.
        return content.decode(encoding or json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ProbeError(
            f"{source}, line {line}: this is not {error.encoding} text. Save it as CSV in UTF-8, "
            "or name its encoding, such as --encoding cp1252."
        ) from None
    except (LookupError, UnicodeError):
        raise ProbeError(f"Cannot read text as {encoding}. Try cp1252 or utf-16.") from None


def _parse(text: str, source: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ProbeError(f"{source} is not valid JSON: {error}. Export it again.") from None


def _fit_benchmarks(benchmarks: Benchmarks, source: str, request: FitRequest) -> list[Result]:
    unusable = {
        "--by": request.by,
        "--pool": request.pool,
        "--no-cost": request.cost is False,
        "a second --y": request.y[1:],
    }
    for option, given in unusable.items():
        if given:
            raise ProbeError(
                f"{option} is for tables. {benchmarks.tool}'s file has one cost for each "
                "benchmark, split by its parameters; choose the size with --x."
            )
    return results_of_benchmarks(benchmarks, source, request.x)


def _tell_apart(results: list[Result]) -> None:
    """Two lambdas, or two columns, can have one name, but an id must be unique."""
    seen: Counter[str] = Counter()
    for result in results:
        seen[result.id] += 1
        result.id += f" #{seen[result.id]}" * (seen[result.id] > 1)
