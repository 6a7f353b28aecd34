"""The built-in inputs. Each draws from the global `random`, which the harness seeds."""

from __future__ import annotations

import importlib
import os
import random
import string
from array import array
from collections import deque
from dataclasses import dataclass, replace
from typing import Any, Callable

from ..errors import ProbeError
from .shapes import arrange

# Integers are spread over this many times n values: sparse enough that a set does not hold
# them in order, dense enough for a counting sort.
_SPREAD = 32
# The smallest length at which a million random words seldom repeat.
_WORD_LENGTH = 8
# Edges per vertex beyond the tree that keeps a graph connected.
_EXTRA_EDGES = 2
# About one character in six is a space, as in prose.
_TEXT_TABLE = bytes(ord((string.ascii_lowercase + " " * 6)[i % 32]) for i in range(256))
_LETTER_TABLE = bytes(ord(string.ascii_lowercase[i % 26]) for i in range(256))


@dataclass(frozen=True)
class Source:
    """A way to build one argument: `pack(items(n))`, with the items arranged in a shape."""

    description: str  # {n} stands for the size's name
    items: Callable[[int], Any]
    pack: Callable[[Any], Any] | None = None
    shaped: bool = True

    def build(self, n: int, shape: str | None = None) -> Any:
        items = self.items(n)
        if self.shaped and shape:
            items = arrange(items, shape)
        return self.pack(items) if self.pack else items


def distinct_ints(n: int) -> list[int]:
    """Drawn in bulk, which is several times as fast as random.sample."""
    top = _SPREAD * n
    found: dict[int, None] = {}
    while len(found) < n:
        draws = array("I", random.randbytes(4 * (n - len(found) + n // 16 + 1)))
        found.update(dict.fromkeys([draw % top for draw in draws]))
    values = list(found)
    del values[n:]
    return values


def floats(n: int) -> list[float]:
    draw = random.random
    return [draw() for _ in range(n)]


def text(n: int) -> str:
    return random.randbytes(n).translate(_TEXT_TABLE).decode()


def words(n: int) -> list[str]:
    letters = random.randbytes(n * _WORD_LENGTH).translate(_LETTER_TABLE).decode()
    return [letters[start : start + _WORD_LENGTH] for start in range(0, len(letters), _WORD_LENGTH)]


def edges(n: int) -> list[tuple[int, int]]:
    """A random tree on n vertices, and a few more edges for each vertex."""
    draw = random.random
    tree = [(int(draw() * vertex), vertex) for vertex in range(1, n)]
    extra = [(int(draw() * n), int(draw() * n)) for _ in range(_EXTRA_EDGES * n)]
    return list(
        dict.fromkeys(tree + [(min(edge), max(edge)) for edge in extra if len({*edge}) > 1])
    )


def graph(n: int) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {vertex: [] for vertex in range(n)}
    for start, end in edges(n):
        neighbours[start].append(end)
        neighbours[end].append(start)
    return neighbours


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise ProbeError(f"This input needs {name}. Install it where the function runs.") from None


class _Scratch:
    """The folder for input files. Whoever runs the harness names it, and removes it."""

    folder = ""


scratch = _Scratch()


def _write_lines(lines: list[str]) -> str:
    name = f"{len(lines)}-{random.getrandbits(64):x}.txt"
    path = os.path.join(scratch.folder, name)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def _frame(keys: list[int]) -> Any:
    columns = {"key": keys, "value": floats(len(keys)), "label": words(len(keys))}
    return library("pandas").DataFrame(columns)


SIZE = Source("the integer {n}", int, shaped=False)
INTS = Source("list of {n} distinct random integers", distinct_ints)
FLOATS = Source("list of {n} random floats", floats)
WORDS = Source("list of {n} random words", words)
TEXT = Source("text of {n} random letters and spaces", text, "".join)
BYTES = Source("{n} random bytes", random.randbytes, bytes)
ARRAY = Source("numpy array of {n} random floats", floats, lambda xs: library("numpy").array(xs))
FRAME = Source("pandas frame of {n} rows (key, value, label)", distinct_ints, _frame)
MATRIX = Source(
    "{n} by {n} matrix of floats, as lists", lambda n: [floats(n) for _ in range(n)], shaped=False
)

BUILT_IN = {
    "n": SIZE,
    "ints": INTS,
    "sorted": Source("list of {n} ascending integers", distinct_ints, sorted, shaped=False),
    "floats": FLOATS,
    "words": WORDS,
    "text": TEXT,
    "bytes": BYTES,
    "set": Source("set of {n} random integers", distinct_ints, set, shaped=False),
    "dict": Source(
        "dict of {n} random words to integers",
        lambda n: dict(zip(words(n), distinct_ints(n))),
        shaped=False,
    ),
    "deque": Source("deque of {n} distinct random integers", distinct_ints, deque),
    "pairs": Source(
        "list of {n} pairs of random integers",
        lambda n: list(zip(distinct_ints(n), distinct_ints(n))),
    ),
    "array": ARRAY,
    "frame": FRAME,
    "matrix": MATRIX,
    "array2d": replace(MATRIX, description="{n} by {n} numpy array of floats", pack=ARRAY.pack),
    "graph": Source(
        "connected graph of {n} vertices and about 3{n} edges, as a dict of neighbour lists",
        graph,
        shaped=False,
    ),
    "edges": Source("list of the edges of a connected graph of {n} vertices", edges),
    "file": Source("path of a temporary text file of {n} lines", words, _write_lines),
}
