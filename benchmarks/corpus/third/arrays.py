"""Numerical work."""

import math
import random

import numpy as np

from .. import makers
from ..case import case

CASES = []


def polynomial_pair(n):
    rng = random.Random(n)
    return [rng.random() for _ in range(n)], [rng.random() for _ in range(n)]


def integer_matrix(n):
    """n rows of n small ints."""
    return np.random.default_rng(random.getrandbits(64)).integers(0, 2, (n, n))


@case("log n", makers.number)
def to_base_three(n):
    digits = []
    while n:
        n, digit = divmod(n, 3)
        digits.append(str(digit))
    return "".join(reversed(digits))


@case("sqrt n", makers.number)
def sum_of_quotients(n):
    """n // k takes about 2 sqrt n different values."""
    total, k = 0, 1
    while k <= n:
        quotient = n // k
        last = n // quotient
        total += quotient * (last - k + 1)
        k = last + 1
    return total


@case("n", makers.signal)
def softmax(scores):
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


@case("n", makers.float_array)
def fit_trend(samples):
    """Least squares with two unknowns."""
    return np.polyfit(np.arange(len(samples)), samples, 1)


@case("n log n", makers.float_array)
def label_encode(samples):
    """np.unique sorts to find the inverse."""
    return np.unique(samples, return_inverse=True)


@case("n log n", makers.signal)
def two_sample_gap(samples):
    """The Kolmogorov-Smirnov statistic of the two halves: two sorts and n searches in each."""
    before, after = (np.sort(half) for half in np.array_split(samples, 2))
    below_before = np.searchsorted(before, samples, side="right") / len(before)
    below_after = np.searchsorted(after, samples, side="right") / len(after)
    return np.abs(below_before - below_after).max()


@case("n^2", makers.signal)
def expanding_z_scores(samples):
    """Each step takes the mean and spread of the whole prefix, behind numpy's cost per call."""
    return [(samples[i] - samples[:i].mean()) / samples[:i].std() for i in range(2, len(samples))]


@case("n^2", makers.big_int_pair)
def reduce_big_ratio(pair):
    """CPython finds a greatest common divisor by Lehmer's quadratic method."""
    divisor = math.gcd(*pair)
    return pair[0] // divisor, pair[1] // divisor


@case("n^2", makers.points)
def kendall_tau(pairs):
    agreement = 0
    for i, (x, y) in enumerate(pairs):
        for earlier_x, earlier_y in pairs[:i]:
            agreement += 1 if (x - earlier_x) * (y - earlier_y) > 0 else -1
    return agreement / math.comb(len(pairs), 2)


@case("n^1.58", polynomial_pair)
def karatsuba_polynomials(pair):
    """Three products of half the size."""
    a, b = pair
    product = [0.0] * (2 * len(a) - 1)
    if len(a) <= 4:
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                product[i + j] += x * y
        return product
    half = (len(a) + 1) // 2

    def fold(terms):
        return [x + y for x, y in zip(terms[:half], [*terms[half:], 0.0], strict=False)]

    low = karatsuba_polynomials((a[:half], b[:half]))
    high = karatsuba_polynomials((a[half:], b[half:]))
    for i, term in enumerate(karatsuba_polynomials((fold(a), fold(b)))):
        product[half + i] += term
    for offset, part in ((0, low), (2 * half, high)):
        for i, term in enumerate(part):
            product[offset + i] += term
            product[half + i] -= term
    return product


@case("n^2 log n", makers.number)
def factorial_by_loop(n):
    """n small multiplications of an integer that grows to n log n bits."""
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product


@case("n^3", integer_matrix)
def two_step_walks(adjacency):
    """numpy multiplies integer matrices with a plain triple loop."""
    return adjacency @ adjacency
