"""Functions of two sizes. `make(n, m)` returns a tuple, which is passed as the one argument.

The makers work for any n and m from 100 to 10000, chosen independently.
"""

import bisect
import heapq
import random
from collections import Counter, deque
from itertools import accumulate, combinations

import numpy as np

from . import makers
from .case import case

CASES = []


def two_texts(n, m):
    return "".join(random.choices("ACGT", k=n)), "".join(random.choices("ACGT", k=m))


def two_lists(n, m):
    return [random.random() for _ in range(n)], [random.random() for _ in range(m)]


def two_arrays(n, m):
    return makers.float_array(n), makers.float_array(m)


def _increasing(rng, count):
    """Spread over 0 to 1 whatever the count, so that two such lists interleave throughout."""
    totals = list(accumulate(rng.random() + 0.01 for _ in range(count)))
    return [total / totals[-1] for total in totals]


def two_sorted_lists(n, m):
    rng = random.Random(f"{n},{m}")
    return _increasing(rng, n), _increasing(rng, m)


def values_and_sorted(n, m):
    rng = random.Random(f"{n},{m}")
    return [rng.random() for _ in range(n)], _increasing(rng, m)


def sorted_and_values(n, m):
    return values_and_sorted(m, n)[::-1]


def sales_and_customers(n, m):
    """Each of n sales belongs to exactly one of m customers."""
    rng = random.Random(f"{n},{m}")
    sales = [(rng.randrange(m), rng.randrange(10_000)) for _ in range(n)]
    return sales, [(key, makers.word(rng)) for key in rng.sample(range(m), m)]


def vertices_and_edges(n, m):
    """n vertices and m edges; loops and parallel edges are allowed."""
    return list(range(n)), [(random.randrange(n), random.randrange(n)) for _ in range(m)]


def words_and_stop_set(n, m):
    return makers.words(n), set(makers.words(m))


def table_and_keys(n, m):
    rng = random.Random(f"{n},{m}")
    return {key: rng.random() for key in range(n)}, [rng.randrange(n) for _ in range(m)]


@case("n*m", two_texts)
def edit_distance(pair):
    source, target = pair
    above = list(range(len(target) + 1))
    for i, a in enumerate(source, 1):
        row = [i]
        for j, b in enumerate(target):
            row.append(min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1))
        above = row
    return above[-1]


@case("n*m", sales_and_customers)
def nested_loop_join(tables):
    sales, customers = tables
    return [(name, cents) for buyer, cents in sales for key, name in customers if key == buyer]


@case("n*m", two_lists)
def missing_from_list(pair):
    """Each membership test scans the whole second list."""
    wanted, stocked = pair
    return [item for item in wanted if item not in stocked]


@case("n*m", two_arrays)
def full_convolution(pair):
    return np.convolve(*pair)


@case("n + m", two_sorted_lists)
def merge_sorted_lists(pair):
    return list(heapq.merge(*pair))


@case("n + m", sales_and_customers)
def hash_join(tables):
    sales, customers = tables
    names = {}
    for key, name in customers:
        names.setdefault(key, []).append(name)
    return [(name, cents) for buyer, cents in sales for name in names.get(buyer, ())]


@case("n + m", vertices_and_edges)
def breadth_first_components(graph):
    vertices, edges = graph
    neighbours = {vertex: [] for vertex in vertices}
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    component = {}
    for start in vertices:
        if start in component:
            continue
        component[start] = start
        queue = deque([start])
        while queue:
            for other in neighbours[queue.popleft()]:
                if other not in component:
                    component[other] = start
                    queue.append(other)
    return component


@case("n log m", values_and_sorted)
def assign_brackets(pair):
    values, thresholds = pair
    return [bisect.bisect_right(thresholds, value) for value in values]


@case("m log n", sorted_and_values)
def first_departures(pair):
    timetable, arrivals = pair
    chosen = []
    for arrival in arrivals:
        low, high = 0, len(timetable) - 1
        while low < high:
            middle = (low + high) // 2
            if timetable[middle] < arrival:
                low = middle + 1
            else:
                high = middle
        chosen.append(timetable[low])
    return chosen


@case("n", words_and_stop_set)
def drop_stop_words(pair):
    """The set is already built, so its size does not matter."""
    words, stop_words = pair
    return [word for word in words if word.lower() not in stop_words]


@case("m", table_and_keys)
def price_basket(pair):
    """The table is already built, so its size does not matter."""
    prices, basket = pair
    return sum(round(prices[item] * 1.2, 2) for item in basket)


@case("n log n + m", two_lists)
def share_above_median(pair):
    baseline, observed = pair
    median = sorted(baseline)[len(baseline) // 2]
    return sum(value > median for value in observed) / len(observed)


@case("n^2 + m", two_lists)
def count_below_smallest_gap(pair):
    marks, widths = pair
    smallest = min(abs(a - b) for a, b in combinations(marks, 2))
    return sum(width < smallest for width in widths)


@case("n + m", two_texts)
def can_spell_from(pair):
    message, tiles = pair
    return Counter(message) <= Counter(tiles)
