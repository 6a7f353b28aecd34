"""numpy, statistics and arithmetic."""

import cmath
import math
import random

import numpy as np

from ..case import case
from ..makers import float_array, measurements, number, points


@case("1", float_array)
def mean_of_latest_readings(readings):
    return float(readings[-32:].mean())


@case("log n", number)
def weather_after_n_days(n):
    """The distribution of a two-state Markov chain after n steps, by repeated squaring."""
    step = np.array([[0.9, 0.1], [0.4, 0.6]])
    state = np.array([1.0, 0.0])
    while n:
        if n & 1:
            state = state @ step
        step = step @ step
        n >>= 1
    return state


@case("sqrt n", number)
def runs_of_consecutive_summands(n):
    """Every (first, length) of a run of consecutive positive integers that adds up to n."""
    runs, length = [], 1
    while (rest := n - length * (length - 1) // 2) > 0:
        if rest % length == 0:
            runs.append((rest // length, length))
        length += 1
    return runs


def gps_track(n):
    return 50 + float_array(n), 8 + float_array(n)


@case("n", gps_track)
def track_length_km(track):
    latitude, longitude = np.radians(track[0]), np.radians(track[1])
    chord = (
        np.sin(np.diff(latitude) / 2) ** 2
        + np.cos(latitude[:-1]) * np.cos(latitude[1:]) * np.sin(np.diff(longitude) / 2) ** 2
    )
    return float(2 * 6371 * np.arcsin(np.sqrt(chord)).sum())


@case("n", measurements)
def solve_heat_step(temperatures):
    """One implicit step of the heat equation, by the Thomas algorithm."""
    uppers, values = [], []
    upper = value = 0.0
    for temperature in temperatures:
        pivot = 2.0 + 0.5 * upper
        upper, value = -0.5 / pivot, (temperature + 0.5 * value) / pivot
        uppers.append(upper)
        values.append(value)
    for i in range(len(values) - 2, -1, -1):
        values[i] -= uppers[i] * values[i + 1]
    return values


def scored_labels(n):
    scores = float_array(n)
    return scores, float_array(n) < scores


@case("n log n", scored_labels)
def average_precision(predictions):
    scores, labels = predictions
    hits = labels[np.argsort(-scores, kind="stable")]
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return float((precision * hits).sum() / max(1, hits.sum()))


@case("n log n", measurements)
def radix_two_spectrum(samples):
    """Pads to a power of two, so the time rises in steps."""

    def transform(values):
        if len(values) == 1:
            return values
        even, odd = transform(values[::2]), transform(values[1::2])
        turned = [cmath.exp(-2j * math.pi * k / len(values)) * x for k, x in enumerate(odd)]
        pairs = list(zip(even, turned, strict=True))
        return [a + b for a, b in pairs] + [a - b for a, b in pairs]

    size = 1 << (len(samples) - 1).bit_length()
    return transform(samples + [0.0] * (size - len(samples)))


@case("n^2", points)
def gravitational_pulls(bodies):
    pulls = []
    for x, y in bodies:
        pull_x = pull_y = 0.0
        for other_x, other_y in bodies:
            dx, dy = other_x - x, other_y - y
            strength = (dx * dx + dy * dy + 1e-6) ** -1.5
            pull_x += dx * strength
            pull_y += dy * strength
        pulls.append((pull_x, pull_y))
    return pulls


@case("n^2", float_array)
def count_of_successes_distribution(chances):
    """The Poisson binomial distribution, in logarithms so that nothing underflows."""
    logs = np.zeros(1)
    for chance in np.clip(chances, 0.01, 0.99):
        failure = np.append(logs + math.log1p(-chance), -np.inf)
        success = np.append(-np.inf, logs + math.log(chance))
        logs = np.logaddexp(failure, success)
    return logs


def covariance_matrix(n):
    """n rows of n floats, symmetric and diagonally dominant."""
    loadings = [random.random() for _ in range(n)]
    return [[a * b + n * (i == j) for j, b in enumerate(loadings)] for i, a in enumerate(loadings)]


@case("n^3", covariance_matrix)
def cholesky_factor(matrix):
    lower = [[0.0] * len(matrix) for _ in matrix]
    for i, row in enumerate(matrix):
        for j in range(i + 1):
            rest = row[j]
            for k in range(j):
                rest -= lower[i][k] * lower[j][k]
            lower[i][j] = math.sqrt(rest) if i == j else rest / lower[j][j]
    return lower


@case("n^1.5", measurements)
def newey_west_variance(series):
    """Autocovariances up to a lag of sqrt n, with one pass for each."""
    size = len(series)
    mean = sum(series) / size
    centred = [value - mean for value in series]
    lags = math.isqrt(size)
    total = 0.0
    for lag in range(lags):
        covariance = sum(centred[i] * centred[i - lag] for i in range(lag, size)) / size
        total += covariance * (2 * (1 - lag / lags) if lag else 1)
    return total
