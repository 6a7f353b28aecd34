"""Numerical work, sequences and dynamic programming."""

import random
from math import inf, isqrt, log

import numpy as np

from ..case import case
from ..makers import float_array, measurements, points


def stereo_recording(n):
    return float_array(2 * n).reshape(n, 2)


def coin_flips(n):
    return random.choices((0, 1), k=n)


def visits_and_ranges(n):
    visitors = random.choices(range(50), k=n)
    return visitors, [tuple(sorted(random.sample(range(n + 1), 2))) for _ in range(n)]


def two_traces(n):
    return measurements(n), measurements(n)


@case("1", stereo_recording)
def framed_left_channel(recording):
    """Every step makes a view, so no sample is copied."""
    return np.lib.stride_tricks.sliding_window_view(recording[:, 0], 4)[::2]


@case("sqrt n", measurements)
def systematic_sample_spread(values):
    """Read every isqrt(n)-th value."""
    count, mean, squares = 0, 0.0, 0.0
    for position in range(0, len(values), isqrt(len(values))):
        count += 1
        step = values[position] - mean
        mean += step / count
        squares += step * (values[position] - mean)
    return mean, squares / (count - 1)


@case("n", coin_flips)
def likeliest_hidden_states(flips):
    emit = [(log(0.5), log(0.5)), (log(0.1), log(0.9))]
    move = [(log(0.95), log(0.05)), (log(0.1), log(0.9))]
    scores = [0.0, 0.0]
    trail = []
    for flip in flips:
        best = [max((scores[old] + move[old][new], old) for old in (0, 1)) for new in (0, 1)]
        scores = [score + emit[state][flip] for state, (score, _) in enumerate(best)]
        trail.append([old for _, old in best])
    path = [scores.index(max(scores))]
    for previous in reversed(trail[1:]):
        path.append(previous[path[-1]])
    return path[::-1]


@case("n", float_array)
def drawdown_curve(noise):
    level = np.cumsum(noise - 0.5)
    return np.maximum.accumulate(level) - level


@case("n log n", points)
def pareto_front(candidates):
    front = []
    for cost, error in sorted(candidates):
        if not front or error < front[-1][1]:
            front.append((cost, error))
    return front


@case("n^1.5", visits_and_ranges)
def distinct_visitors_by_range(problem):
    """Mo's ordering: the two ends move about sqrt n places for each of n ranges."""
    visitors, ranges = problem
    block = isqrt(len(visitors))
    inside = [0] * 50
    low = high = 0
    answers = {}
    for start, end in sorted(ranges, key=lambda pair: (pair[0] // block, pair[1])):
        while high < end:
            inside[visitors[high]] += 1
            high += 1
        while low > start:
            low -= 1
            inside[visitors[low]] += 1
        while high > end:
            high -= 1
            inside[visitors[high]] -= 1
        while low < start:
            inside[visitors[low]] -= 1
            low += 1
        answers[start, end] = len(inside) - inside.count(0)
    return answers


@case("n^2", two_traces)
def time_warping_distance(traces):
    first, second = traces
    above = [0.0] + [inf] * len(second)
    for value in first:
        row = [inf]
        for column, other in enumerate(second):
            row.append(abs(value - other) + min(above[column], above[column + 1], row[-1]))
        above = row
    return above[-1]


@case("n^2", float_array)
def median_pairwise_slope(series):
    """The median of n(n-1)/2 slopes is found by selection, not by sorting."""
    earlier, later = np.triu_indices(len(series), 1)
    return np.median((series[later] - series[earlier]) / (later - earlier))


@case("exp", measurements)
def exact_sign_flip_test(values):
    differences = [value - 50 for value in values]
    observed = abs(sum(differences))

    def as_extreme(position, total):
        if position == len(differences):
            return abs(total) >= observed
        step = differences[position]
        return as_extreme(position + 1, total + step) + as_extreme(position + 1, total - step)

    return as_extreme(0, 0.0) / 2 ** len(values)
