"""Heaps, trees and graphs."""

import heapq
import random
from collections import deque
from itertools import combinations

from .. import makers
from ..case import case

CASES = []


def job_heap(n):
    heap = makers.measurements(n)
    heapq.heapify(heap)
    return heap


def dense_graph(n):
    """n sets of neighbours, with half of all possible edges."""
    neighbours = [set() for _ in range(n)]
    for a, b in combinations(range(n), 2):
        if random.random() < 0.5:
            neighbours[a].add(b)
            neighbours[b].add(a)
    return neighbours


def terrain(n):
    """An n by n grid of step costs."""
    rng = random.Random(n)
    return [[rng.randint(1, 9) for _ in range(n)] for _ in range(n)]


@case("log n", job_heap)
def earliest_path(heap):
    """Follows the smaller child from the root of a heap to a leaf."""
    i, path = 0, [heap[0]]
    while (i := 2 * i + 1) < len(heap):
        if i + 1 < len(heap) and heap[i + 1] < heap[i]:
            i += 1
        path.append(heap[i])
    return path


@case("n", makers.balanced_tree)
def keys_in_order(node):
    stack = []
    while stack or node:
        while node:
            stack.append(node)
            node = node.left
        node = stack.pop()
        yield node.key
        node = node.right


@case("n", makers.bushy_tree)
def roll_up_totals(node):
    node.value += sum(roll_up_totals(child) for child in node.children)
    return node.value


@case("n", makers.identifiers)
def build_trie(names):
    root = {}
    for name in names:
        node = root
        for letter in name[:6]:
            node = node.setdefault(letter, {})
        node[""] = node.get("", 0) + 1
    return root


@case("n log n", makers.weighted_graph)
def kruskal(graph):
    parent = list(range(len(graph)))

    def find(vertex):
        while parent[vertex] != vertex:
            parent[vertex] = parent[parent[vertex]]
            vertex = parent[vertex]
        return vertex

    edges = sorted((weight, a, b) for a, out in enumerate(graph) for b, weight in out if a < b)
    total = 0.0
    for weight, a, b in edges:
        a, b = find(a), find(b)
        if a != b:
            parent[a] = b
            total += weight
    return total


@case("n log n", makers.measurements)
def build_sparse_table(values):
    """log n rows of nearly n minima."""
    table, width = [values], 1
    while 2 * width <= len(values):
        row = table[-1]
        table.append([min(row[i], row[i + width]) for i in range(len(row) - width)])
        width *= 2
    return table


@case("n log n", makers.prices)
def heapsort_in_place(values):
    def sift(root, end):
        while (child := 2 * root + 1) < end:
            if child + 1 < end and values[child] < values[child + 1]:
                child += 1
            if values[root] >= values[child]:
                return
            values[root], values[child] = values[child], values[root]
            root = child

    for root in reversed(range(len(values) // 2)):
        sift(root, len(values))
    for end in reversed(range(1, len(values))):
        values[0], values[end] = values[end], values[0]
        sift(0, end)


@case("n^2", makers.sparse_graph)
def graph_diameter(graph):
    """One breadth-first search from every vertex."""
    longest = 0
    for source in graph:
        hops, queue = {source: 0}, deque([source])
        while queue:
            vertex = queue.popleft()
            for other in graph[vertex]:
                if other not in hops:
                    hops[other] = hops[vertex] + 1
                    queue.append(other)
        longest = max(longest, *hops.values())
    return longest


@case("n^2", terrain)
def cheapest_descent(grid):
    """One step for each of n^2 cells."""
    best = grid[0]
    for row in grid[1:]:
        best = [cost + min(best[max(j - 1, 0) : j + 2]) for j, cost in enumerate(row)]
    return min(best)


@case("n^3", dense_graph)
def count_triangles(neighbours):
    """About n^2 / 4 edges, each intersecting two sets of n / 2."""
    shared = sum(
        len(near & neighbours[b]) for a, near in enumerate(neighbours) for b in near if a < b
    )
    return shared // 3
