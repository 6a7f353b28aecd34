"""Graphs, trees and geometry."""

import heapq
import math
from collections import defaultdict, deque
from itertools import combinations

from .. import makers
from ..case import case

CASES = []


@case("n", makers.dependencies)
def build_order(needs):
    waiting = {task: len(required) for task, required in needs.items()}
    unlocks = defaultdict(list)
    for task, required in needs.items():
        for other in required:
            unlocks[other].append(task)
    ready = deque(task for task, count in waiting.items() if not count)
    order = []
    while ready:
        order.append(ready.popleft())
        for task in unlocks[order[-1]]:
            waiting[task] -= 1
            if not waiting[task]:
                ready.append(task)
    return order


@case("n", makers.bushy_tree)
def tree_height(node):
    return 1 + max((tree_height(child) for child in node.children), default=0)


@case("n log n", makers.weighted_graph)
def dijkstra(graph):
    distance, frontier = {}, [(0.0, 0)]
    while frontier:
        reached, vertex = heapq.heappop(frontier)
        if vertex in distance:
            continue
        distance[vertex] = reached
        for other, weight in graph[vertex]:
            if other not in distance:
                heapq.heappush(frontier, (reached + weight, other))
    return distance


@case("n log n", makers.distinct_ints)
def build_search_tree(keys):
    """Keys in random order give a tree of logarithmic depth."""
    root = makers.SearchNode(keys[0])
    for key in keys[1:]:
        node = root
        while (child := node.left if key < node.key else node.right) is not None:
            node = child
        if key < node.key:
            node.left = makers.SearchNode(key)
        else:
            node.right = makers.SearchNode(key)
    return root


@case("n log n", makers.points)
def convex_hull(points):
    def chain(ordered):
        hull = []
        for x, y in ordered:
            while len(hull) > 1:
                (ax, ay), (bx, by) = hull[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                hull.pop()
            hull.append((x, y))
        return hull[:-1]

    ordered = sorted(points)
    return chain(ordered) + chain(reversed(ordered))


@case("n^2", makers.weighted_graph)
def bellman_ford(graph):
    """Always makes n - 1 rounds over about 6n directed edges."""
    distance = [0.0] + [math.inf] * (len(graph) - 1)
    for _ in range(len(graph) - 1):
        for vertex, edges in enumerate(graph):
            for other, weight in edges:
                distance[other] = min(distance[other], distance[vertex] + weight)
    return distance


@case("n^2", makers.points)
def closest_pair_by_trying_all(points):
    return min(combinations(points, 2), key=lambda pair: math.dist(*pair))
