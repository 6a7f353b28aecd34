"""Linear functions whose cost for each item rises until a window, cache or batch is full."""

import random
import shlex
from functools import lru_cache
from itertools import combinations

import numpy as np

from ..case import case
from ..makers import float_array, measurements, points, word, words


@case("n", words)
def reject_replayed_nonces(nonces, remembered=2000):
    recent, accepted = [], []
    for nonce in nonces:
        if nonce not in recent:
            accepted.append(nonce)
            recent.append(nonce)
            del recent[:-remembered]
    return accepted


@case("n", words)
def thumbnails_with_eviction(names, capacity=300):
    """Eviction scans the whole cache, which never holds more than 300 entries."""
    last_used, evicted = {}, []
    for tick, name in enumerate(names):
        last_used[name] = tick
        if len(last_used) > capacity:
            oldest = min(last_used, key=last_used.get)
            del last_used[oldest]
            evicted.append(oldest)
    return evicted


@case("n", points)
def near_duplicates_per_upload(places, batch=150):
    """All pairs are compared, but only within a batch."""
    close = 0
    for start in range(0, len(places), batch):
        for (x, y), (u, v) in combinations(places[start : start + batch], 2):
            close += abs(x - u) + abs(y - v) < 0.01
    return close


@case("n", float_array)
def trailing_tail_latency(latencies, window=1200):
    tails = np.empty(len(latencies))
    for i in range(len(latencies)):
        recent = np.sort(latencies[max(0, i - window) : i + 1])
        tails[i] = recent[len(recent) * 99 // 100]
    return tails


@case("n", measurements)
def live_leaderboard(scores, places=60):
    """The board is copied and sorted for each score, then cut back to 60 places."""
    board, cutoffs = [], []
    for player, score in enumerate(scores):
        board = sorted([*board, (player, score)], key=lambda entry: -entry[1])[:places]
        cutoffs.append(board[-1][1])
    return cutoffs


def repeated_filters(n):
    filters = [f"{word(random)} = '{word(random)}'" for _ in range(max(1, n // 8))]
    return random.choices(filters, k=n)


@case("n", repeated_filters)
def compile_filters(filters):
    """The miss rate climbs from an eighth towards one as the filters outgrow the cache."""
    parse = lru_cache(maxsize=128)(shlex.split)
    return [parse(text) for text in filters]


class Datagram:
    def __init__(self):
        self.body = b""
        self.metrics = 0


@case("n", words)
def pack_metric_datagrams(names, per_datagram=1000):
    """Each append copies the body, and a new body starts every 1,000 metrics."""
    datagrams = [Datagram()]
    for name in names:
        if datagrams[-1].metrics == per_datagram:
            datagrams.append(Datagram())
        current = datagrams[-1]
        current.body += f"service.requests.{name}:1|c|#region:north,tier:web\n".encode()
        current.metrics += 1
    return datagrams


@case("n", measurements)
def break_lines_evenly(widths, lookback=500):
    """A dynamic programme over earlier break points, of which it tries at most 500."""
    edges, best = [0.0], [0.0]
    for end, width in enumerate(widths, 1):
        edge = edges[-1] + width
        starts = range(max(0, end - lookback), end)
        best.append(min(best[start] + abs(edge - edges[start] - 4000) for start in starts))
        edges.append(edge)
    return best[-1]
