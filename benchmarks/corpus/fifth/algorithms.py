"""Parsers, graphs, searches and number theory."""

import random
import struct
from collections import deque
from itertools import product
from math import inf, isqrt

from ..case import case
from ..makers import number, sparse_graph, square_matrix, words


def archive_with_trailer(n):
    return random.randbytes(16 * n) + struct.pack("<4sQQ", b"INDX", n, 8 * n)


def netstring_stream(n):
    return "".join(f"{len(text)}:{text}," for text in words(n)).encode()


def build_results(n):
    first_failure = random.randrange(1, n)
    return [{"revision": i, "passed": i < first_failure} for i in range(n)]


def option_constraints(n):
    """n boolean options and six clauses of three literals each."""
    clauses = [
        [(option, random.random() < 0.5) for option in random.sample(range(n), 3)] for _ in range(6)
    ]
    return n, clauses


def rna_strand(n):
    return "".join(random.choices("ACGU", k=n))


@case("1", archive_with_trailer)
def locate_archive_index(archive):
    magic, entries, offset = struct.unpack_from("<4sQQ", archive, len(archive) - 20)
    if magic != b"INDX":
        raise ValueError("not an archive")
    return entries, memoryview(archive)[offset:-20]


@case("log n", build_results)
def first_failing_revision(builds):
    good, bad = 0, len(builds) - 1
    tried = []
    while bad - good > 1:
        middle = (good + bad) // 2
        tried.append(f"r{builds[middle]['revision']}")
        if builds[middle]["passed"]:
            good = middle
        else:
            bad = middle
    return bad, tried


@case("log n", number)
def cover_with_aligned_blocks(n):
    """Cover 1..n with aligned power-of-two blocks: between log n and 2 log n of them."""
    blocks = []
    start = 1
    while start <= n:
        size = min(start & -start, 1 << ((n - start + 1).bit_length() - 1))
        blocks.append((start, size))
        start += size
    return blocks


@case("sqrt n", number)
def squarest_process_grid(n):
    shapes = [(rows, n // rows) for rows in range(1, isqrt(n) + 1) if n % rows == 0]
    return shapes[-1]


@case("n", netstring_stream)
def parse_netstrings(stream):
    items = []
    position = 0
    while position < len(stream):
        colon = stream.index(b":", position)
        end = colon + 1 + int(stream[position:colon])
        if stream[end : end + 1] != b",":
            raise ValueError(f"unterminated item at {position}")
        items.append(stream[colon + 1 : end])
        position = end + 1
    return items


@case("n", sparse_graph)
def links_that_break_two_colouring(graph):
    side = {0: False}
    waiting = deque([0])
    clashes = []
    while waiting:
        vertex = waiting.popleft()
        for other in graph[vertex]:
            if other not in side:
                side[other] = not side[vertex]
                waiting.append(other)
            elif side[other] == side[vertex] and vertex < other:
                clashes.append((vertex, other))
    return clashes


@case("n log n", number)
def divisor_sums_by_sieve(n):
    """The inner loop runs n/1 + n/2 + ... + n/n times."""
    sums = [0] * (n + 1)
    for divisor in range(1, n + 1):
        for multiple in range(divisor, n + 1, divisor):
            sums[multiple] += divisor
    return sums


@case("n^1.5", number)
def count_two_square_forms(n):
    """For each total up to n, try every first square up to the total."""
    counts = []
    for total in range(n + 1):
        ways = 0
        for first in range(isqrt(total) + 1):
            rest = total - first * first
            ways += isqrt(rest) ** 2 == rest
        counts.append(ways)
    return counts


@case("n^3", square_matrix)
def all_pairs_latency(direct):
    best = [row[:] for row in direct]
    for via, onward in enumerate(best):
        for row in best:
            first_leg = row[via]
            for target, second_leg in enumerate(onward):
                row[target] = min(row[target], first_leg + second_leg)
    return best


@case("n^3", rna_strand)
def most_base_pairs(strand):
    n = len(strand)
    best = [[0] * (n + 1) for _ in range(n + 1)]
    for length in range(2, n + 1):
        for start in range(n - length + 1):
            end = start + length
            pairs = strand[start] + strand[end - 1] in {"AU", "UA", "CG", "GC"}
            score = best[start + 1][end - 1] + 1 if pairs else -inf
            for split in range(start + 1, end):
                score = max(score, best[start][split] + best[split][end])
            best[start][end] = score
    return best[0][n]


@case("exp", option_constraints)
def count_valid_configurations(problem):
    options, clauses = problem
    return sum(
        all(any(chosen[option] == wanted for option, wanted in clause) for clause in clauses)
        for chosen in product((False, True), repeat=options)
    )
