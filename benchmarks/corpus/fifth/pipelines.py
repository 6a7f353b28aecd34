"""Data processing that resembles an accidental quadratic but is linear or n log n."""

import bisect
import difflib
import json
import random
import re
import statistics
from datetime import datetime
from fractions import Fraction

import numpy as np

from ..case import case
from ..makers import log_lines, measurements, word, words


def revised_titles(n):
    return [(f"{text} {word(random)}", f"{word(random)} {text}") for text in words(n)]


def sample_rows(n):
    return [",".join(f"{random.random():.4f}" for _ in range(4)) for _ in range(n)]


def ragged_source(n):
    return "".join(f"{word(random)} = {word(random)}  # {word(random)}\n" for _ in range(n))


def snapshot_pair(n):
    """Two listings of n paths each, which share half of them."""
    paths = [f"{word(random)}/{word(random)}/{i}" for i in range(n + n // 2)]
    return [[(path, random.randrange(3)) for path in part] for part in (paths[:n], paths[-n:])]


def vote_shares(n):
    return [Fraction(random.randrange(10**9), random.randrange(1, 10**9)) for _ in range(n)]


@case("n", revised_titles)
def score_title_revisions(pairs):
    """The matcher is quadratic in the length of a title, which is bounded."""
    return [difflib.SequenceMatcher(None, old, new).ratio() for old, new in pairs]


@case("n", measurements)
def despike_with_short_window(values):
    """`pop(0)`, `remove` and `insort` all act on at most 15 values."""
    window, ordered, cleaned = [], [], []
    for value in values:
        if len(window) == 15:
            ordered.remove(window.pop(0))
        window.append(value)
        bisect.insort(ordered, value)
        middle = statistics.median(ordered)
        cleaned.append(middle if abs(value - middle) > 30 else value)
    return cleaned


@case("n", sample_rows)
def load_rows_by_doubling(lines):
    """The table is copied only when it doubles."""
    table = np.empty((1, 4))
    for used, line in enumerate(lines):
        if used == len(table):
            table = np.vstack([table, np.empty_like(table)])
        row = np.array(line.split(","), dtype=float)
        table[used] = row / (np.linalg.norm(row) or 1)
    return table[: len(lines)]


@case("n", ragged_source)
def comment_positions(source):
    """Each count of newlines starts where the last one ended."""
    line, counted = 1, 0
    found = []
    for match in re.finditer(r"#\s*(\w+)", source):
        line += source.count("\n", counted, match.start())
        counted = match.start()
        column = counted - source.rfind("\n", 0, counted)
        found.append(json.dumps({"line": line, "column": column, "text": match[1]}))
    return found


@case("n", snapshot_pair)
def compare_snapshots(snapshots):
    """Membership tests go to big dicts."""
    old, new = map(dict, snapshots)
    changes = [("deleted", path) for path in old if path not in new]
    for path, version in new.items():
        if path not in old:
            changes.append(("added", path))
        elif old[path] != version:
            changes.append(("changed", path))
    return changes


@case("n", log_lines)
def tally_by_level_and_weekday(lines):
    """`in` and `index` scan a list of at most 21 keys."""
    keys, totals = [], []
    for line in lines:
        stamp, level, _, took = line.split()
        key = (level, datetime.strptime(stamp, "%Y-%m-%dT%H:%M:%S").weekday())
        if key not in keys:
            keys.append(key)
            totals.append(0)
        totals[keys.index(key)] += int(took[5:-2])
    return dict(zip(keys, totals, strict=True))


@case("n log n", vote_shares)
def rank_exact_shares(shares):
    """A binary search stands where `index` might; the comparisons run in Python."""
    ordered = sorted(shares)
    return [len(ordered) - bisect.bisect_left(ordered, share) for share in shares]


@case("n log n", words)
def build_tiered_index(terms):
    """Runs merge only with runs of their own length, so a term is copied log n times."""
    runs = []
    for term in terms:
        run = [term]
        while runs and len(runs[-1]) == len(run):
            older, merged, taken = runs.pop(), [], 0
            for item in run:
                while taken < len(older) and older[taken] <= item:
                    merged.append(older[taken])
                    taken += 1
                merged.append(item)
            run = merged + older[taken:]
        runs.append(run)
    return runs
