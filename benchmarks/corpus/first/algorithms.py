"""Searching, counting and dynamic programming."""

import bisect
import functools
import heapq
import math
import random
from collections import deque

from .. import makers
from ..case import case

CASES = []


def block_queries(n):
    spans = [(random.randrange(n // 2), random.randrange(n // 2, n) + 1) for _ in range(n)]
    return makers.measurements(n), spans


def matrix_dimensions(n):
    rng = random.Random(n)
    return [rng.randint(2, 40) for _ in range(n + 1)]


@case("log n", makers.balanced_tree)
def ceiling_key(node):
    """Walks from the root to a leaf: the target is not in the tree."""
    target, best = node.key + 0.01, None
    while node:
        if node.key >= target:
            best, node = node.key, node.left
        else:
            node = node.right
    return best


@case("sqrt n", makers.timestamps)
def jump_search(stamps):
    """Looks for the last item, in jumps of sqrt n."""
    target, step, start = stamps[-1], math.isqrt(len(stamps)), 0
    while start + step < len(stamps) and stamps[start + step] <= target:
        start += step
    return stamps.index(target, start)


@case("n", makers.prices)
def best_single_trade(prices):
    cheapest, profit = math.inf, 0.0
    for price in prices:
        cheapest = min(cheapest, price)
        profit = max(profit, price - cheapest)
    return profit


@case("n", makers.measurements)
def sliding_window_peaks(values):
    """The window grows with n, but each index enters and leaves the queue once."""
    width, candidates = len(values) // 4, deque()
    for i, value in enumerate(values):
        while candidates and values[candidates[-1]] <= value:
            candidates.pop()
        candidates.append(i)
        if candidates[0] <= i - width:
            candidates.popleft()
        yield values[candidates[0]]


@case("n", makers.prices)
def ten_dearest(prices):
    """The heap never holds more than ten items."""
    return heapq.nlargest(10, prices)


@case("n log n", makers.permutation)
def longest_increasing_length(values):
    """Bisects a list of about sqrt n piles for each value."""
    piles = []
    for value in values:
        at = bisect.bisect_left(piles, value)
        if at == len(piles):
            piles.append(value)
        else:
            piles[at] = value
    return len(piles)


@case("n log n", makers.permutation)
def count_inversions(values):
    tree, inversions = [0] * (len(values) + 1), 0
    for value in reversed(values):
        i = value
        while i:
            inversions += tree[i]
            i -= i & -i
        i = value + 1
        while i < len(tree):
            tree[i] += 1
            i += i & -i
    return inversions


@case("n log n", makers.prices)
def huffman_cost(weights):
    heapq.heapify(weights)
    cost = 0.0
    while len(weights) > 1:
        joined = heapq.heappop(weights) + heapq.heappop(weights)
        cost += joined
        heapq.heappush(weights, joined)
    return cost


@case("n^2", makers.letters)
def fewest_palindrome_cuts(text):
    size = len(text)
    cuts, mirrored = list(range(-1, size)), [False] * (size + 1)
    for end in range(size):
        for start in range(end + 1):
            mirrored[start] = text[start] == text[end] and (end - start < 2 or mirrored[start + 1])
            if mirrored[start]:
                cuts[end + 1] = min(cuts[end + 1], cuts[start] + 1)
    return cuts[-1]


@case("n^1.5", block_queries)
def range_minima_by_blocks(job):
    """n queries, each over about sqrt n blocks and sqrt n loose items."""
    values, spans = job
    width = math.isqrt(len(values))
    blocks = [min(values[i : i + width]) for i in range(0, len(values), width)]
    answers = []
    for low, high in spans:
        first, last = -(-low // width), high // width
        if first >= last:
            answers.append(min(values[low:high]))
        else:
            loose = values[low : first * width] + values[last * width : high]
            answers.append(min(blocks[first:last] + loose))
    return answers


@case("n^3", matrix_dimensions)
def matrix_chain_cost(sides):
    """n^2 memoised spans, each trying up to n splits."""

    @functools.cache
    def cost(i, j):
        if j - i < 2:
            return 0
        return min(
            cost(i, k) + cost(k, j) + sides[i] * sides[k] * sides[j] for k in range(i + 1, j)
        )

    # Short spans first, to keep the recursion shallow.
    for span in range(2, len(sides)):
        for i in range(len(sides) - span):
            cost(i, i + span)
    return cost(0, len(sides) - 1)


@case("exp", makers.prices)
def fairest_split(weights):
    def smallest_gap(i, gap):
        if i == len(weights):
            return abs(gap)
        return min(smallest_gap(i + 1, gap + weights[i]), smallest_gap(i + 1, gap - weights[i]))

    return smallest_gap(0, 0.0)
