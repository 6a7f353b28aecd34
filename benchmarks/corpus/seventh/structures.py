"""Graphs, trees and textbook algorithms."""

import heapq
import random
from collections import deque

from ..case import case
from ..makers import distinct_ints, measurements, number, points, sparse_graph


def rotated_readings(n):
    ordered = sorted(measurements(n))
    turn = random.randrange(n)
    return ordered[turn:] + ordered[:turn]


@case("log n", rotated_readings)
def start_of_ring_buffer(values):
    low, high = 0, len(values) - 1
    while low < high:
        middle = (low + high) // 2
        if values[middle] > values[high]:
            low = middle + 1
        else:
            high = middle
    return low


def fenwick_tree(n):
    """The tree of n counts that are all 1."""
    return [i & -i for i in range(n + 1)], random.randint(1, n)


@case("log n", fenwick_tree)
def slot_of_kth_item(query):
    tree, wanted = query
    slot, step = 0, 1 << (len(tree) - 1).bit_length()
    while step:
        if slot + step < len(tree) and tree[slot + step] < wanted:
            slot += step
            wanted -= tree[slot]
        step >>= 1
    return slot + 1


@case("n", sparse_graph)
def page_rank_ten_rounds(graph):
    rank = dict.fromkeys(graph, 1 / len(graph))
    for _ in range(10):
        following = dict.fromkeys(graph, 0.15 / len(graph))
        for page, links in graph.items():
            for link in links:
                following[link] += 0.85 * rank[page] / len(links)
        rank = following
    return rank


@case("n", measurements)
def largest_rectangle_under_bars(heights):
    stack, best = [], 0.0
    for i, height in enumerate([*heights, float("-inf")]):
        start = i
        while stack and stack[-1][1] > height:
            start, taller = stack.pop()
            best = max(best, taller * (i - start))
        stack.append((start, height))
    return best


@case("n log n", points)
def build_kd_tree(cloud):
    """Both orders are sorted once and then partitioned at each level."""

    def build(along, across):
        if not along:
            return None
        middle = len(along) // 2
        before, after = set(along[:middle]), set(along[middle + 1 :])
        return (
            along[middle],
            build([point for point in across if point in before], along[:middle]),
            build([point for point in across if point in after], along[middle + 1 :]),
        )

    return build(sorted(cloud), sorted(cloud, key=lambda point: point[1]))


@case("n log n", distinct_ints)
def three_way_quicksort(values):
    if len(values) < 2:
        return values
    pivot = values[len(values) // 2]
    return (
        three_way_quicksort([value for value in values if value < pivot])
        + [value for value in values if value == pivot]
        + three_way_quicksort([value for value in values if value > pivot])
    )


def jobs_and_machines(n):
    return [random.uniform(1, 100) for _ in range(n)], max(1, n // 4)


@case("n log n", jobs_and_machines)
def longest_job_first_makespan(problem):
    durations, machines = problem
    loads = [0.0] * machines
    for duration in sorted(durations, reverse=True):
        heapq.heapreplace(loads, loads[0] + duration)
    return max(loads)


@case("n^2", sparse_graph)
def harmonic_centrality(graph):
    scores = {}
    for source in graph:
        hops, queue = {source: 0}, deque([source])
        while queue:
            vertex = queue.popleft()
            for other in graph[vertex]:
                if other not in hops:
                    hops[other] = hops[vertex] + 1
                    queue.append(other)
        scores[source] = sum(1 / distance for distance in hops.values() if distance)
    return scores


@case("n^2", measurements)
def cocktail_shaker_sort(values):
    values = list(values)
    low, high = 0, len(values) - 1
    while low < high:
        for i in range(low, high):
            if values[i] > values[i + 1]:
                values[i], values[i + 1] = values[i + 1], values[i]
        for i in range(high - 1, low, -1):
            if values[i - 1] > values[i]:
                values[i - 1], values[i] = values[i], values[i - 1]
        low, high = low + 1, high - 1
    return values


@case("exp", number)
def option_price_without_memo(steps):
    def value(price, left):
        if left == 0:
            return max(price - 100, 0.0)
        return 0.4995 * (value(price * 1.02, left - 1) + value(price / 1.02, left - 1))

    return value(100.0, steps)


def three_literal_clauses(n):
    """n variables and 20 clauses."""
    return n, [[(random.randrange(n), random.getrandbits(1)) for _ in range(3)] for _ in range(20)]


@case("exp", three_literal_clauses)
def count_satisfying_assignments(formula):
    variables, clauses = formula
    return sum(
        all(any((bits >> index) & 1 == wanted for index, wanted in clause) for clause in clauses)
        for bits in range(1 << variables)
    )
