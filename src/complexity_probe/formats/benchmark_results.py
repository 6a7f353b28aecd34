"""Groups a tool's benchmarks into series along one parameter, and makes a result of each."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from ..analysis.external import add_doubt, result_from_timings
from ..errors import ProbeError
from ..result import Note, Result
from ..units import parse_count
from . import headers
from .benchmark_tools import Benchmark, Benchmarks
from .columns import find_name

# More threads are not more input.
_NO_SIZES = ("threads", "workers", "jobs", "seed")
# How pytest-benchmark writes a parameter that JSON cannot hold.
_OBJECT = re.compile(
    r"UNSERIALIZABLE\[<?(?:(?:built-in )?function |class )?'?(.+?)'?(?: at 0x.*)?>?\]"
)
_LISTED, _VALUE_LETTERS = 5, 40


def results_of_benchmarks(benchmarks: Benchmarks, source: str, x: str | None) -> list[Result]:
    families: defaultdict[tuple[str, ...], list[Benchmark]] = defaultdict(list)
    for entry in benchmarks.entries:
        families[entry.name, *sorted(entry.parameters)].append(entry)
    names = list(dict.fromkeys(name for each in benchmarks.entries for name in each.parameters))
    x = names[find_name(x, names, "--x", "parameter")] if x and names else None
    results, sizeless = [], []
    for entries in families.values():
        size = _size_parameter(entries, x)
        if size is None:
            sizeless.append(entries[0].name)
            continue
        for id, members in _series(entries, size):
            result = _result(id, members, size, benchmarks)
            result.input = f"{benchmarks.measure} against {size}, from {benchmarks.tool}'s "
            result.input += PurePath(source).name
            results.append(result)
    if not results:
        raise ProbeError(
            f"No benchmark in {source} has a size. Run each at several values of a whole-number "
            "parameter: with pytest.mark.parametrize, ->Range(...) or hyperfine -L."
        )
    if sizeless:
        listed = ", ".join(sizeless[:_LISTED]) + ", ..." * (len(sizeless) > _LISTED)
        for result in results:
            result.notes.append(Note("no-size", f"Left out, for want of a size: {listed}."))
    return results


def _size_of(value: str) -> int | None:
    try:
        return 0 if value == "0" else parse_count(value)
    except ProbeError:
        return None


def _size_parameter(entries: list[Benchmark], x: str | None) -> str | None:
    """The one asked for; else one named like a size; else the one with the most values."""
    values = {name: {each.parameters[name] for each in entries} for name in entries[0].parameters}
    whole = [name for name in values if None not in map(_size_of, values[name])]
    if x in values and x not in whole:
        odd = min(value for value in values[x] if _size_of(value) is None)
        raise ProbeError(f"{entries[0].name} has {x} = {odd}, which is no size. Choose another.")
    if x:
        return x if x in values else None
    ranks = {
        name: (len(values[name]) > 1, headers.is_size(name), len(values[name]))
        for name in whole
        if name not in _NO_SIZES and (len(values[name]) > 1 or headers.is_size(name))
    }
    best = [name for name in ranks if ranks[name] == max(ranks.values())]
    if len(best) > 1:
        choices = " or ".join(f"--x {name}" for name in best)
        raise ProbeError(f"{entries[0].name} has several sizes. Choose the one to vary: {choices}.")
    return best[0] if best else None


def _series(entries: list[Benchmark], size: str) -> Iterator[tuple[str, list[Benchmark]]]:
    """One for each setting of the other parameters, bar those that go hand in hand with `size`."""

    def distinct(*names: str) -> int:
        return len({tuple(each.parameters[name] for name in names) for each in entries})

    others = [
        name
        for name in entries[0].parameters
        if distinct(name) > 1 and not distinct(name) == distinct(size) == distinct(name, size)
    ]
    series: defaultdict[tuple[str, ...], list[Benchmark]] = defaultdict(list)
    for entry in entries:
        series[tuple(entry.parameters[name] for name in others)].append(entry)
    for values, members in series.items():
        shown = (_OBJECT.sub(r"\1", value)[:_VALUE_LETTERS] for value in values)
        setting = ", ".join(f"{name}={value}" for name, value in zip(others, shown, strict=True))
        yield entries[0].name + f"[{setting}]" * bool(setting), members


def _result(id: str, entries: list[Benchmark], size: str, benchmarks: Benchmarks) -> Result:
    readings: defaultdict[int, list[float]] = defaultdict(list)
    notes, doubt = [], None
    # A command such as grep may exit with 1 at every size, and still have done its work.
    all_failed = all(entry.failure for entry in entries)
    for entry in entries:
        n = _size_of(entry.parameters[size])
        where = f"{size} = {entry.parameters[size]}"
        usable = [each for each in entry.readings if 0 < each < math.inf]
        if entry.failure:
            doubt = doubt or f"the run at {where} failed ({entry.failure}); mend it and run again"
        elif not all(map(math.isfinite, entry.readings)):
            raise ProbeError(f"{id} has a reading at {where} that is no number. Run it again.")
        elif not n or len(usable) < len(entry.readings):
            text = f"Readings at {where} were left out: a class needs sizes and costs above zero."
            notes.append(Note("skipped", text))
        if n and usable and (all_failed or not entry.failure):
            readings[n] += usable
    result = result_from_timings(id, readings, "s" if benchmarks.timed else benchmarks.measure)
    result.labels = {"x": size, "y": benchmarks.measure}
    result.notes += notes
    add_doubt(result, doubt)
    return result
