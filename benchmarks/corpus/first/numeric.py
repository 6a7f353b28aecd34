"""Arrays, matrices and big integers."""

import numpy as np

from .. import makers
from ..case import case

CASES = []


@case("1", makers.float_array)
def split_channels(samples):
    """Slices of an array are views."""
    return samples[::2], samples[1::2]


@case("log n", makers.number)
def modular_power(exponent):
    result, base, modulus = 1, 48_271, 2**31 - 1
    while exponent:
        if exponent & 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent >>= 1
    return result


@case("n", makers.signal)
def smooth(samples):
    """The window has a fixed width."""
    window = np.hanning(15)
    return np.convolve(samples, window / window.sum(), mode="same")


@case("n", makers.float_array)
def standardise_in_place(samples):
    samples -= samples.mean()
    samples /= samples.std()


@case("n log n", makers.signal)
def percentile_ranks(samples):
    ranks = np.empty(len(samples))
    ranks[np.argsort(samples)] = np.linspace(0, 100, len(samples))
    return ranks


@case("n^2", makers.float_array)
def mean_absolute_difference(samples):
    return sum(np.abs(samples - sample).sum() for sample in samples) / len(samples) ** 2


@case("n^2", makers.prices)
def collect_log_prices(prices):
    """np.append copies the whole array each time."""
    logs = np.array([])
    for price in prices:
        logs = np.append(logs, np.log(price))
    return logs


@case("n^2", makers.number)
def exact_fibonacci(n):
    """n additions of integers whose length grows in proportion to n."""
    current, following = 0, 1
    for _ in range(n):
        current, following = following, current + following
    return current


@case("n^1.58", makers.big_int_pair)
def multiply_big_ints(pair):
    """CPython multiplies long integers by Karatsuba's method."""
    return pair[0] * pair[1]


@case("n^2 log n", makers.square_matrix)
def row_medians(matrix):
    """Sorts n rows of n values."""
    return [sorted(row)[len(row) // 2] for row in matrix]


@case("n^3", makers.square_matrix)
def square_a_matrix(matrix):
    columns = list(zip(*matrix, strict=True))
    return [
        [sum(a * b for a, b in zip(row, column, strict=True)) for column in columns]
        for row in matrix
    ]
