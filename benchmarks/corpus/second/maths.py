"""Number theory, exact arithmetic and numpy."""

import math
from fractions import Fraction

import numpy as np

from .. import makers
from ..case import case

CASES = []


@case("1", makers.number)
def loan_payment(months):
    rate = 1e-9
    return 250_000 * rate / -math.expm1(-months * math.log1p(rate))


@case("sqrt n", makers.number)
def lattice_points_in_circle(n):
    """One step for each column of a circle of radius sqrt n."""
    radius = math.isqrt(n)
    return sum(2 * math.isqrt(n - x * x) + 1 for x in range(-radius, radius + 1))


@case("n", makers.signal)
def zero_crossings(samples):
    return np.flatnonzero(np.diff(np.signbit(samples)))


@case("n", makers.float_array)
def bucket_counts(samples):
    return np.histogram(samples, bins=32, range=(0, 1))[0]


@case("n log n", makers.float_array)
def gini_coefficient(incomes):
    ordered, count = np.sort(incomes), len(incomes)
    return ((2 * np.arange(1, count + 1) - count - 1) * ordered).sum() / (count * ordered.sum())


@case("n^2", makers.signal)
def autocorrelation(samples):
    """np.correlate works directly, with one dot product for each lag."""
    return np.correlate(samples, samples, mode="full")[len(samples) - 1 :]


@case("n^2", makers.number)
def exact_harmonic_number(n):
    """The running sum's numerator and denominator have about 1.44k bits after k terms."""
    return sum(Fraction(1, k) for k in range(1, n + 1))


@case("n^1.5", makers.number)
def fewest_squares(n):
    """Each total up to n tries every square below it."""
    fewest = [0]
    for total in range(1, n + 1):
        fewest.append(1 + min(fewest[total - k * k] for k in range(1, math.isqrt(total) + 1)))
    return fewest[n]


@case("n^2 log n", makers.points)
def neighbours_by_distance(points):
    """Sorts all n points once for each point."""
    return [sorted(points, key=lambda other: math.dist(point, other))[1:4] for point in points]


@case("n^3", makers.square_matrix)
def determinant(matrix):
    result = 1.0
    for i in range(len(matrix)):
        best = max(range(i, len(matrix)), key=lambda r: abs(matrix[r][i]))
        if best != i:
            matrix[i], matrix[best] = matrix[best], matrix[i]
            result = -result
        pivot = matrix[i]
        result *= pivot[i]
        for row in matrix[i + 1 :]:
            factor = row[i] / pivot[i]
            for j in range(i, len(row)):
                row[j] -= factor * pivot[j]
    return result
