"""Reads the output of pytest-benchmark, Google Benchmark and hyperfine into one form."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..errors import ProbeError
from ..units import SECONDS_IN
from .columns import find_name, is_numeric
from .headers import words_of
from .numbers import read_numbers
from .table import Table

Record = dict[str, Any]

# Parts of a Google Benchmark name that say how it was run.
_RUN_SETTINGS = ("repeats", "iterations", "min_time", "min_warmup_time")
_CLOCKS = ("real_time", "manual_time", "process_time")
_AGGREGATE = re.compile(r"(.*)_(mean|median|stddev|cv|BigO|RMS)")


@dataclass
class Benchmark:
    """The readings at one setting of the parameters."""

    name: str
    parameters: dict[str, str]
    readings: list[float] = field(default_factory=list)
    failure: str | None = None


@dataclass
class Benchmarks:
    tool: str
    measure: str
    timed: bool  # in seconds; otherwise a counter
    entries: list[Benchmark]


def benchmarks_in_json(content: Any, source: str, y: str | None) -> Benchmarks:
    content = content if isinstance(content, dict) else {}
    records = content.get("benchmarks", content.get("results"))
    first = records[0] if isinstance(records, list) and records else None
    readers = {"stats": _pytest_benchmark, "command": _hyperfine, "name": _google_benchmark}
    for key, reader in readers.items():
        if isinstance(first, dict) and key in first:
            return _guarded(reader, records, source, y)
    if "schema" in content:
        raise ProbeError(f"{source} is a saved run. Show it with: probe report {source}")
    raise ProbeError(
        f"{source} has no benchmarks of pytest-benchmark, Google Benchmark or hyperfine. "
        "Save other numbers as CSV."
    )


def benchmarks_in_table(table: Table, y: str | None, decimal: str | None) -> Benchmarks | None:
    """The tools' own CSV, which has the fields of their JSON, perhaps by way of a spreadsheet."""
    names = ["_".join(words_of(name)) for name in table.header]
    google = {"name", "iterations", "real_time", "cpu_time", "time_unit"} <= set(names)
    if not google and not {"command", "mean", "stddev", "min", "user", "system"} <= set(names):
        return None
    columns: list[list[Any]] = [list(map(str.strip, table.column(at))) for at in range(len(names))]
    numeric = [at for at in range(len(names)) if is_numeric(table, at)]
    for at, numbers in zip(numeric, read_numbers(table, numeric, decimal), strict=True):
        columns[at] = ["" if math.isnan(each) else f"{each:.15g}" for each in numbers.values]
    records = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
    for record in records:
        keys = [key for key in record if key.startswith("parameter_")]
        record["parameters"] = {key.removeprefix("parameter_"): record.pop(key) for key in keys}
    return _guarded(_google_benchmark if google else _hyperfine, records, table.source, y)


def _guarded(
    reader: Callable[[Any, str | None], Benchmarks], records: Any, source: str, y: str | None
) -> Benchmarks:
    try:
        return reader(records, y)
    except ProbeError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise ProbeError(f"{source} is damaged: {cause}. Export it again.") from None


def _field(y: str, names: list[str]) -> str:
    return names[find_name(y, names, "--y", "field")]


def _floats(values: Any) -> list[float]:
    return [float(each) for each in (values if isinstance(values, list) else [values])]


def _pytest_benchmark(records: list[Record], y: str | None) -> Benchmarks:
    statistic = y and _field(y, ["min", "mean", "median", "max"])
    entries = []
    for record in records:
        stats = record["stats"]
        # The rounds themselves are only saved on request.
        readings = stats[statistic] if statistic else stats.get("data") or stats["min"]
        parameters = {name: str(value) for name, value in (record.get("params") or {}).items()}
        name = record.get("fullname") or record["name"]
        entries.append(Benchmark(name.partition("[")[0], parameters, _floats(readings)))
    return Benchmarks("pytest-benchmark", statistic or "time", True, entries)


def _google_benchmark(records: list[Record], y: str | None) -> Benchmarks:
    fields = dict.fromkeys(key for record in records for key in record)
    measure = _field(y, list(fields)) if y else "real_time"
    timed = measure in ("real_time", "cpu_time")
    entries = []
    for name, record in _google_runs(records):
        entry = Benchmark(*_google_name(name))
        if any(str(record.get(key)).lower() == "true" for key in ("error_occurred", "skipped")):
            entry.failure = record.get("error_message") or record.get("skip_message") or "skipped"
        elif timed:
            entry.readings = [float(record[measure]) * SECONDS_IN[record["time_unit"]]]
        elif record.get(measure, "") != "":
            entry.readings = [float(record[measure])]
        else:
            entry.failure = f"it has no {measure}"
        entries.append(entry)
    return Benchmarks("Google Benchmark", measure, timed, entries)


def _google_runs(records: list[Record]) -> Iterator[tuple[str, Record]]:
    """The runs, and the median of any that were reported only as aggregates."""
    seen = set()
    for record in records:
        aggregate = _AGGREGATE.fullmatch(record["name"])
        if record.get("run_type", "aggregate" if aggregate else "iteration") == "iteration":
            seen.add(record["name"])
            yield record["name"], record
        elif aggregate and aggregate[2] == "median" and aggregate[1] not in seen:
            yield aggregate[1], record


def _google_name(run_name: str) -> tuple[str, dict[str, str]]:
    """BM_Sort/random/1024/k:3/real_time is BM_Sort/random, with arg1 = 1024 and k = 3."""
    first, *parts = run_name.split("/")
    family, parameters = [first], dict[str, str]()
    for part in parts:
        argument = re.fullmatch(r"(?:(.+):)?(-?\d+)", part)
        if part in _CLOCKS or part.partition(":")[0] in _RUN_SETTINGS:
            family += [] if part.startswith("repeats:") else [part]
        elif argument:
            parameters[argument[1] or f"arg{len(parameters) + 1}"] = argument[2]
        else:
            family.append(part)
    return "/".join(family), parameters


def _hyperfine(records: list[Record], y: str | None) -> Benchmarks:
    statistic = y and _field(y, ["min", "mean", "median", "max", "user", "system"])
    entries = []
    for record in records:
        readings = record[statistic] if statistic else record.get("times") or record["min"]
        parameters = {name: str(value) for name, value in record.get("parameters", {}).items()}
        entry = Benchmark(record["command"], parameters, _floats(readings))
        if codes := [code for code in record.get("exit_codes", ()) if code != 0]:
            entry.failure = "it was killed" if codes[0] is None else f"exit status {codes[0]}"
        entries.append(entry)
    _restore_templates(entries)
    return Benchmarks("hyperfine", statistic or "time", True, entries)


def _restore_templates(entries: list[Benchmark]) -> None:
    """Name each after the command as it was typed, such as `head -n 10 {n}.txt`.

    hyperfine saves commands with the values filled in, and a value may also be there by chance.
    So each takes the commonest of the guesses that give its command back.
    """
    guesses = Counter(map(_guess_template, entries))
    ranked = sorted(guesses, key=lambda guess: (-guesses[guess], guess.count("{")))
    for entry in entries:
        matching = (each for each in ranked if _filled_in(each, entry.parameters) == entry.name)
        entry.name = next(matching, entry.name)


def _guess_template(entry: Benchmark) -> str:
    names = {value: name for name, value in entry.parameters.items() if value}
    values = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<!\d)(?:{values})(?!\d)"
    return re.sub(pattern, lambda hit: f"{{{names[hit[0]]}}}", entry.name) if names else entry.name


def _filled_in(template: str, parameters: dict[str, str]) -> str:
    return re.sub(r"\{([^{}]+)\}", lambda hit: parameters.get(hit[1], hit[0]), template)
