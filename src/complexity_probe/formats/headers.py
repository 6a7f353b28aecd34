"""What the name of a column, or of a benchmark's parameter, says about its values."""

from __future__ import annotations

import re
from functools import lru_cache

from ..units import SECONDS_IN

# A bare "m" or "min" is as often metres or a minimum as minutes.
_TIMES = {name: scale for name, scale in SECONDS_IN.items() if name not in ("m", "min")}
_TIMES |= {"secs": 1, "seconds": 1, "minutes": 60, "mins": 60, "hours": 3600, "nanos": 1e-9}
_TIMES |= {"msec": 1e-3, "millis": 1e-3, "usec": 1e-6, "micros": 1e-6, "nsec": 1e-9}
_TIMES |= {"milliseconds": 1e-3, "microseconds": 1e-6, "nanoseconds": 1e-9}
_BYTES = {"b": 1, "bytes": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9}
_BYTES |= {"kib": 2**10, "mib": 2**20, "gib": 2**30}

_SIZE = set(
    "n size sizes length len count items elements rows records nodes vertices edges keys".split()
)
_TIME = set("t time times timing runtime duration elapsed latency wall walltime cpu".split())
_MEMORY = set("memory mem rss heap alloc allocated".split())
_WORK = set(
    "cost steps comparisons operations ops instructions cycles calls swaps allocations".split()
)
_RATE = set("throughput rate speed speedup bandwidth qps rps fps".split())
_CENTRE = set("mean median avg average min best".split())
_SPREAD = set("std stddev stdev sd sem err error var variance iqr ci max worst".split())
_REPEAT = set(
    "run runs rep reps repeat repeats repetition trial trials round rounds iteration iterations "
    "iter sample seed attempt id index date timestamp note notes comment comments remark".split()
)
_CALL = {"op", "call", "iter", "iteration", "run", "loop"}


def words_of(name: str) -> list[str]:
    """Time (ms), time_ms and timeMs are all: time, ms."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).replace("/", " per ")
    return re.findall(r"[^\W_]+", parted.lower())


@lru_cache
def unit_named(word: str) -> tuple[str, float] | None:
    """The unit, "s" or "B", and how many of it one `word` is."""
    word = word.lower()
    return (
        ("s", _TIMES[word]) if word in _TIMES else ("B", _BYTES[word]) if word in _BYTES else None
    )


def _quantity(name: str) -> list[str]:
    """The words of an amount for one call: none for a rate, such as ops/s or ns per item."""
    words = words_of(name)
    if "per" in words:
        place = words.index("per")
        # Physicists write a unit as in "t/ms".
        if place and words[place - 1] in _TIME and all(map(unit_named, words[place + 1 :])):
            return words
        return words[:place] + words[place + 2 :] if _CALL & set(words[place + 1 :][:1]) else []
    return [] if _RATE & set(words) else words


def unit_of(name: str) -> tuple[str, float] | None:
    words = _quantity(name)
    if re.search(r"[(\[]\s*min\s*[)\]]", name.lower()) and _TIME & set(words):
        return "s", 60
    # One letter is a unit only beside a word that calls for one, or in brackets: not in "plan b".
    vouched = (_TIME | _MEMORY | _CENTRE) & set(words) or re.search(r"[(\[]\w[)\]]", name)
    units = [unit_named(word) for word in words if len(word) > 1 or vouched]
    units = [each for each in units if each and not (each[0] == "B" and _TIME & set(words))]
    return units[-1] if units else None


def bare_name(name: str) -> list[str]:
    """The words without any unit."""
    return [word for word in words_of(name) if not unit_named(word)]


def meter_of(name: str) -> str | None:
    """For the name of a cost: "time", "memory" or "counter"."""
    words, unit = set(_quantity(name)), unit_of(name)
    if unit:
        return "time" if unit[0] == "s" else "memory"
    kinds = {"time": _TIME, "memory": _MEMORY, "counter": _WORK}
    return next((meter for meter, known in kinds.items() if words & known), None)


def is_size(name: str) -> bool:
    words = set(words_of(name))
    return bool(words & _SIZE) and not words & (_TIME | _MEMORY | _WORK | _REPEAT)


def is_rate(name: str) -> bool:
    return bool(words_of(name)) and not _quantity(name)


def is_centre(name: str) -> bool:
    return bool(_CENTRE & set(words_of(name)))


def is_incidental(name: str) -> bool:
    """A column that counts or describes the repeats, and so is no x, y or series."""
    words = set(words_of(name))
    return bool(words & _SPREAD or (words & _REPEAT and not meter_of(name)))
