"""Input makers shared by the batches. Each works for every n >= 4.

About half draw from the global `random` module, which the caller is expected to seed. The rest
use their own `random.Random(n)`, so they build an equal input every time.
"""

import random
import string
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

REGIONS = ("north", "south", "east", "west")
TEAMS = ("design", "finance", "legal", "platform", "sales", "support")


@dataclass
class Order:
    id: int
    customer: str
    region: str
    quantity: int
    cents: int


@dataclass
class Employee:
    id: int
    name: str
    team: str
    salary: float
    manager: int | None


@dataclass
class Node:
    value: int
    children: list = field(default_factory=list)


@dataclass
class SearchNode:
    key: float
    left: "SearchNode | None" = None
    right: "SearchNode | None" = None


def word(rng, shortest=3, longest=9):
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(shortest, longest)))


def number(n):
    return n


# Drawn from the global random module.


def distinct_ints(n):
    return random.sample(range(10 * n), n)


def measurements(n):
    return [random.gauss(50, 15) for _ in range(n)]


def words(n):
    """n words, nearly all different."""
    return [word(random, 6, 10) for _ in range(n)]


def prose(n):
    """n words from a vocabulary of 200, in sentences."""
    vocabulary = [word(random) for _ in range(200)]
    chosen = random.choices(vocabulary, k=n)
    return " ".join(" ".join(chosen[i : i + 9]).capitalize() + "." for i in range(0, n, 9))


def dna_pair(n):
    return "".join(random.choices("ACGT", k=n)), "".join(random.choices("ACGT", k=n))


def points(n):
    return [(random.random(), random.random()) for _ in range(n)]


def intervals(n):
    starts = [random.uniform(0, 10 * n) for _ in range(n)]
    return [(start, start + random.uniform(1, 20)) for start in starts]


def sparse_graph(n):
    """Adjacency lists of a connected undirected graph with n vertices and about 2n edges."""
    graph = {vertex: [] for vertex in range(n)}
    for vertex in range(1, n):
        for other in {random.randrange(vertex), random.randrange(vertex)}:
            graph[vertex].append(other)
            graph[other].append(vertex)
    return graph


def square_matrix(n):
    """n rows of n floats."""
    return [[random.random() for _ in range(n)] for _ in range(n)]


def orders(n):
    return [
        Order(
            id=order_id,
            customer=f"customer-{random.randrange(n // 2):08d}",
            region=random.choice(REGIONS),
            quantity=random.randint(1, 12),
            cents=random.randrange(100, 10**8),
        )
        for order_id in distinct_ints(n)
    ]


def float_array(n):
    return np.random.default_rng(random.getrandbits(64)).random(n)


def balanced_tree(n):
    """A search tree of least height with n keys, none below zero."""
    keys = list(accumulate(random.random() + 0.1 for _ in range(n)))

    def build(low, high):
        if low == high:
            return None
        middle = (low + high) // 2
        return SearchNode(keys[middle], build(low, middle), build(middle + 1, high))

    return build(0, n)


# Drawn from their own random.Random(n).


def prices(n):
    rng = random.Random(n)
    return [rng.uniform(1, 500) for _ in range(n)]


def permutation(n):
    return random.Random(n).sample(range(n), n)


def timestamps(n):
    """n strictly increasing ints."""
    rng = random.Random(n)
    return list(accumulate(rng.randint(1, 9) for _ in range(n)))


def identifiers(n):
    """n different snake_case names, in no order."""
    rng = random.Random(n)
    return [f"{word(rng)}_{word(rng)}_{i}" for i in range(n)]


def letters(n):
    return "".join(random.Random(n).choices(string.ascii_lowercase, k=n))


def log_lines(n):
    rng = random.Random(n)
    return [
        f"2024-{rng.randint(1, 12):02d}-{rng.randint(1, 28):02d}"
        f"T{rng.randrange(24):02d}:{rng.randrange(60):02d}:{rng.randrange(60):02d} "
        f"{rng.choice(('INFO', 'WARN', 'ERROR'))} user={word(rng)} took={rng.randrange(900)}ms"
        for _ in range(n)
    ]


def csv_text(n):
    rng = random.Random(n)
    rows = (
        f'{i},"{word(rng)}, {word(rng)}",{rng.choice(REGIONS)},{rng.uniform(1, 900):.2f}\n'
        for i in range(n)
    )
    return "id,name,region,amount\n" + "".join(rows)


def weighted_graph(n):
    """Lists of (neighbour, weight) for a connected undirected graph with about 3n edges."""
    rng = random.Random(n)
    graph = [[] for _ in range(n)]
    for vertex in range(1, n):
        for other in {rng.randrange(vertex) for _ in range(3)}:
            weight = rng.uniform(1, 10)
            graph[vertex].append((other, weight))
            graph[other].append((vertex, weight))
    return graph


def dependencies(n):
    """An acyclic graph: each of n tasks needs up to three tasks with lower numbers."""
    rng = random.Random(n)
    return {task: {rng.randrange(task) for _ in range(min(task, 3))} for task in range(n)}


def bushy_tree(n):
    """The root of a tree of n nodes and logarithmic depth."""
    rng = random.Random(n)
    nodes = [Node(rng.randrange(1000)) for _ in range(n)]
    for i in range(1, n):
        nodes[rng.randrange(i)].children.append(nodes[i])
    return nodes[0]


def employees(n):
    rng = random.Random(n)
    return [
        Employee(
            id=i,
            name=word(rng, 6, 10).title(),
            team=rng.choice(TEAMS),
            salary=rng.uniform(30_000, 200_000),
            manager=rng.randrange(i) if i else None,
        )
        for i in range(n)
    ]


def signal(n):
    return np.random.default_rng(random.Random(n).getrandbits(64)).normal(size=n)


def big_int_pair(n):
    """Two integers of 64n bits each."""
    rng = random.Random(n)
    top = 1 << (64 * n - 1)
    return rng.getrandbits(64 * n) | top, rng.getrandbits(64 * n) | top
