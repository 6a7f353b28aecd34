"""Linear and n log n functions that are heavy, bursty, large in memory or mostly waiting."""

import copy
import csv
import heapq
import io
import json
import math
import random
import time
import zlib
from dataclasses import asdict

from ..case import case
from ..makers import bushy_tree, distinct_ints, orders, points, words


@case("n", points)
def propagate_orbits(starts, steps=120):
    finals = []
    for x, y in starts:
        x, speed_x, speed_y = x + 1, 0.0, 0.8
        for _ in range(steps):
            pull = 0.01 / math.hypot(x, y) ** 3
            speed_x, speed_y = speed_x - pull * x, speed_y - pull * y
            x, y = x + 0.01 * speed_x, y + 0.01 * speed_y
        finals.append((x, y))
    return finals


def redirect_ring(n):
    paths = [f"/{name}/{i}" for i, name in enumerate(words(n))]
    links = list(zip(paths, paths[1:] + paths[:1], strict=True))
    random.shuffle(links)
    return dict(links)


@case("n", redirect_ring)
def trace_redirect_loop(redirects):
    """Each step lands somewhere else in a big dict, so steps slow as it outgrows the CPU caches."""
    path, hops = next(iter(redirects)), {}
    while path not in hops:
        hops[path] = len(hops)
        path = redirects[path]
    return len(hops) - hops[path]


@case("n", bushy_tree)
def clone_scene_graph(root):
    return copy.deepcopy(root)


@case("n", words)
def fill_chained_table(keys):
    """Every key is placed again whenever the table quadruples."""
    buckets = [[] for _ in range(64)]
    for size, key in enumerate(keys, 1):
        buckets[zlib.crc32(key.encode()) % len(buckets)].append(key)
        if size > len(buckets):
            old, buckets = buckets, [[] for _ in range(4 * len(buckets))]
            for bucket in old:
                for moved in bucket:
                    buckets[zlib.crc32(moved.encode()) % len(buckets)].append(moved)
    return buckets


@case("n", orders)
def nightly_order_export(placed):
    rows = [asdict(order) for order in placed]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    packed = zlib.compress(sheet.getvalue().encode(), 9)
    restored = list(csv.DictReader(io.StringIO(zlib.decompress(packed).decode())))
    return json.dumps(restored, indent=1)


@case("n", words)
def poll_paged_listing(names, per_page=40):
    """A fixed wait to connect, then a shorter one for each page."""
    time.sleep(0.003)
    listed = []
    for start in range(0, len(names), per_page):
        time.sleep(0.0005)
        listed.extend(names[start : start + per_page])
    return listed


@case("n log n", distinct_ints)
def compact_sorted_runs(keys, memtable=64):
    """Runs of equal length are merged, so each key is rewritten once for each level."""
    runs = []
    for start in range(0, len(keys), memtable):
        run = sorted(keys[start : start + memtable])
        while runs and len(runs[-1]) <= len(run):
            run = list(heapq.merge(runs.pop(), run))
        runs.append(run)
    return runs


def pairwise_merges(n):
    """Links that join n accounts in rounds, each link between groups of about the same size."""
    accounts = random.sample(range(n), n)
    strides = (1 << level for level in range((n - 1).bit_length()))
    return [(accounts[i - s], accounts[i]) for s in strides for i in range(s, n, 2 * s)]


@case("n log n", pairwise_merges)
def merge_linked_accounts(links):
    """A merge relabels a whole group, but always the smaller of the two."""
    group_of = {}
    for left, right in links:
        kept, moved = group_of.setdefault(left, [left]), group_of.setdefault(right, [right])
        if kept is moved:
            continue
        if len(kept) < len(moved):
            kept, moved = moved, kept
        for account in moved:
            group_of[account] = kept
            kept.append(account)
    return group_of
