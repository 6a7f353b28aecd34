"""Ordinary functions: builtins, numpy, text, generators, classes and coroutines."""

import asyncio
import math
import random
import re
from collections import Counter
from itertools import pairwise

import numpy as np

from ..case import case
from ..makers import distinct_ints, float_array, measurements, points, prose, word, words


@case("1", float_array)
def reversed_even_samples(samples):
    """Slices of an array are views."""
    return samples[::2][::-1]


def cumulative_weights(n):
    return np.cumsum(float_array(n)), random.random()


@case("log n", cumulative_weights)
def weighted_pick(wheel):
    totals, draw = wheel
    target = draw * totals[-1]
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if totals[middle] < target:
            low = middle + 1
        else:
            high = middle
    return low


def camel_case_source(n):
    return " ".join(word(random) + word(random).title() for _ in range(n))


@case("n", camel_case_source)
def camel_to_snake(source):
    return re.sub(r"(?<=[a-z])([A-Z])", r"_\1", source).lower()


@case("n", prose)
def commonest_bigrams(text):
    return Counter(pairwise(text)).most_common(10)


@case("n", measurements)
def running_variance(values):
    mean = squares = 0.0
    for seen, value in enumerate(values, 1):
        step = value - mean
        mean += step / seen
        squares += step * (value - mean)
        yield squares / seen


@case("n", words)
def relay_through_queue(messages):
    async def produce(queue):
        for message in messages:
            await queue.put(message)
        await queue.put(None)

    async def relay():
        queue, received = asyncio.Queue(maxsize=8), []
        producer = asyncio.create_task(produce(queue))
        while (message := await queue.get()) is not None:
            received.append(message.upper())
        await producer
        return received

    return asyncio.run(relay())


class Release:
    def __init__(self, major, minor):
        self.parts = major, minor

    def __lt__(self, other):
        return self.parts < other.parts


def shuffled_releases(n):
    return [Release(*divmod(serial, 100)) for serial in distinct_ints(n)]


@case("n log n", shuffled_releases)
def order_releases(releases):
    return sorted(releases)


@case("n log n", float_array)
def rank_transform(values):
    return np.argsort(np.argsort(values, kind="stable"), kind="stable")


@case("n log n", measurements)
def largest_subarray_by_halving(values):
    def best_run(indices):
        total, best = 0.0, -math.inf
        for i in indices:
            total += values[i]
            best = max(best, total)
        return best

    def solve(low, high):
        if high - low == 1:
            return values[low]
        middle = (low + high) // 2
        across = best_run(range(middle - 1, low - 1, -1)) + best_run(range(middle, high))
        return max(solve(low, middle), solve(middle, high), across)

    return solve(0, len(values))


@case("n^1.5", points)
def assign_to_root_n_clusters(places):
    centres = places[: math.isqrt(len(places))]
    return [min(centres, key=lambda centre: math.dist(centre, place)) for place in places]


@case("n^2", float_array)
def kernel_density(samples):
    return np.exp(-50 * (samples[:, None] - samples) ** 2).mean(axis=1)


def bracket_string(n):
    return random.choices("()", k=n)


@case("n^3", bracket_string)
def fewest_brackets_to_insert(text):
    n = len(text)
    cost = [[0] * (n + 1) for _ in range(n + 1)]
    for width in range(1, n + 1):
        for low in range(n - width + 1):
            high = low + width
            best = width
            if text[low] == "(" and text[high - 1] == ")":
                best = cost[low + 1][high - 1]
            for split in range(low + 1, high):
                best = min(best, cost[low][split] + cost[split][high])
            cost[low][high] = best
    return cost[0][n]
