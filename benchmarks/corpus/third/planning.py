"""Graphs, trees, scheduling and dynamic programming."""

import bisect
import functools
import graphlib
import math
import random
from operator import itemgetter

from .. import makers
from ..case import case

CASES = []


def paid_jobs(n):
    return [(start, end, random.uniform(1, 50)) for start, end in makers.intervals(n)]


def packing_job(n):
    """n items and a capacity of 3n."""
    rng = random.Random(n)
    return [(rng.randint(1, 10), rng.random()) for _ in range(n)], 3 * n


@case("log n", makers.balanced_tree)
def key_range(root):
    lowest = highest = root
    while lowest.left:
        lowest = lowest.left
    while highest.right:
        highest = highest.right
    return lowest.key, highest.key


@case("n", makers.dependencies)
def critical_path_length(needs):
    finish = {}
    for task in graphlib.TopologicalSorter(needs).static_order():
        finish[task] = 1 + max((finish[other] for other in needs[task]), default=0)
    return max(finish.values())


@case("n", makers.sparse_graph)
def greedy_colouring(graph):
    """Looks at each of about 2n edges twice."""
    colours = {}
    for vertex, neighbours in graph.items():
        taken = {colours[other] for other in neighbours if other in colours}
        colours[vertex] = next(colour for colour in range(len(taken) + 1) if colour not in taken)
    return colours


@case("n", makers.prices)
def best_non_adjacent_total(rewards):
    """Memoised, and filled from the bottom to keep the recursion shallow."""

    @functools.cache
    def best(i):
        return 0.0 if i < 0 else max(best(i - 1), best(i - 2) + rewards[i])

    return max(best(i) for i in range(len(rewards)))


@case("n log n", paid_jobs)
def most_profitable_schedule(jobs):
    jobs.sort(key=itemgetter(1))
    ends, best = [end for _, end, _ in jobs], [0.0]
    for start, _, pay in jobs:
        best.append(max(best[-1], best[bisect.bisect_right(ends, start)] + pay))
    return best[-1]


@case("n log n", makers.balanced_tree)
def root_to_leaf_paths(root):
    """About n / 2 leaves, each path passed up through log n generators."""

    def paths(node, above):
        here = (*above, node.key)
        if not node.left and not node.right:
            yield here
        for child in (node.left, node.right):
            if child:
                yield from paths(child, here)

    yield from paths(root, ())


@case("n log n", makers.points)
def build_quadtree(points):
    """Uniform points are split log n times each."""

    def build(inside, x, y, reach):
        if len(inside) <= 2:
            return inside
        quadrants = {(dx, dy): [] for dx in (-1, 1) for dy in (-1, 1)}
        for point in inside:
            quadrants[1 if point[0] >= x else -1, 1 if point[1] >= y else -1].append(point)
        return [
            build(part, x + dx * reach, y + dy * reach, reach / 2)
            for (dx, dy), part in quadrants.items()
        ]

    return build(points, 0.5, 0.5, 0.25)


@case("n^2", packing_job)
def knapsack(job):
    """The capacity grows with the number of items."""
    items, capacity = job
    best = [0.0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + value)
    return best[capacity]


@case("n^2", makers.points)
def nearest_neighbour_tour(stops):
    tour = [stops.pop()]
    while stops:
        nearest = min(range(len(stops)), key=lambda i: math.dist(tour[-1], stops[i]))
        tour.append(stops.pop(nearest))
    return tour


@case("n^1.5", makers.number)
def partitions_modulo_prime(n):
    """Euler's recurrence has about sqrt k terms for each k."""
    ways = [1]
    for total in range(1, n + 1):
        count, k = 0, 1
        while (gap := k * (3 * k - 1) // 2) <= total:
            term = ways[total - gap] + (ways[total - gap - k] if gap + k <= total else 0)
            count += term if k % 2 else -term
            k += 1
        ways.append(count % 1_000_003)
    return ways[n]


@case("exp", makers.number)
def hanoi_moves(discs):
    def move(count, source, target, spare):
        if count:
            yield from move(count - 1, source, spare, target)
            yield source, target
            yield from move(count - 1, spare, target, source)

    yield from move(discs, "left", "right", "middle")
