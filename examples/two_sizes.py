"""Functions of two sizes. Each parameter takes one, or an input function takes both.

    probe examples/two_sizes.py:edit_distance --sizes n=30..500 --sizes m=30..500 --expect "n*m"
    probe examples/two_sizes.py:merge --input sorted --input right=sorted \
        --sizes n=1e2..1e4 --sizes m=1e2..1e4
    probe examples/two_sizes.py:join_by_loop --sizes n=50..2000 --sizes m=50..2000
    probe examples/two_sizes.py:join_by_hash --sizes n=1e2..1e4 --sizes m=1e2..1e4
    probe examples/two_sizes.py:components --input examples/two_sizes.py:make_graph \
        --sizes vertices=1e2..1e4 --sizes edges=1e2..1e4 --expect "vertices + edges"
"""

import random
from collections import deque
from dataclasses import dataclass


@dataclass
class Row:
    key: int
    label: str


def edit_distance(source: str, target: str) -> int:
    row = list(range(len(target) + 1))
    for i, letter in enumerate(source, 1):
        above, row = row, [i]
        for j, other in enumerate(target):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != other)))
    return row[-1]


def merge(left: list[int], right: list[int]) -> list[int]:
    merged, i, j = [], 0, 0
    while i < len(left) or j < len(right):
        if j == len(right) or (i < len(left) and left[i] <= right[j]):
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged


def join_by_loop(orders: list[Row], customers: list[Row]) -> list[tuple[Row, Row]]:
    return [(order, who) for order in orders for who in customers if order.key == who.key]


def join_by_hash(orders: list[Row], customers: list[Row]) -> list[tuple[Row, Row]]:
    by_key = {who.key: who for who in customers}
    return [(order, by_key[order.key]) for order in orders if order.key in by_key]


def make_graph(vertices: int, edges: int) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(vertices)]
    for _ in range(edges):
        start, end = random.randrange(vertices), random.randrange(vertices)
        neighbours[start].append(end)
        neighbours[end].append(start)
    return neighbours


def components(neighbours: list[list[int]]) -> int:
    """Breadth-first search from every vertex that has not been reached."""
    reached, count = set(), 0
    for root in range(len(neighbours)):
        if root not in reached:
            count += 1
            reached.add(root)
            queue = deque([root])
            while queue:
                for vertex in neighbours[queue.popleft()]:
                    if vertex not in reached:
                        reached.add(vertex)
                        queue.append(vertex)
    return count
