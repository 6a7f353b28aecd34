"""The three Python peers, each handed a good range of sizes and otherwise left at its defaults."""

import atexit
import time
import warnings

import big_o
import bigO
import bigocheck
import numpy as np
from bigO import models

from complexity_probe import ProbeError
from complexity_probe.growth_parser import parse_growth

# It would save a data file in the current folder.
atexit.unregister(bigO.save_performance_data)

# The top size is the largest whose call and input take under this: long enough for clean timings.
TOP_SECONDS = 0.1
LARGEST_SIZE = 10**6
# As many as big-o takes by default.
SIZES = 10

BIG_O_CLASSES = {
    "Constant": "1",
    "Logarithmic": "log n",
    "Linear": "n",
    "Linearithmic": "n log n",
    "Quadratic": "n^2",
    "Cubic": "n^3",
    "Exponential": "exp",
}


def good_sizes(case):
    """Found before the clock starts, so the search costs the peers nothing."""
    top = size = 8
    while size <= LARGEST_SIZE:
        began = time.perf_counter()
        case.run(case.make(size))
        if time.perf_counter() - began > TOP_SECONDS:
            break
        top, size = size, size + 1 if case.growth == "exp" else int(size * 1.4)
    sizes = np.linspace(max(4, top // 100), max(top, 4 + SIZES // 2), SIZES)
    return sorted({int(size) for size in sizes})


def _power(exponent):
    """A fitted power counts as the class that it is within 0.1 of."""
    named = {0: "1", 0.5: "sqrt n", 1: "n", 1.5: "n^1.5", 1.58: "n^1.58", 2: "n^2", 3: "n^3"}
    nearest = min(named, key=lambda power: abs(power - exponent))
    return named[nearest] if abs(nearest - exponent) <= 0.1 else f"n^{exponent:.1f}"


def _named(text):
    try:
        return str(parse_growth(text))
    except ProbeError:
        return text


def with_big_o(case, sizes):
    best, _ = big_o.big_o(
        case.run, lambda n: case.make(int(n)), min_n=sizes[0], max_n=sizes[-1], n_measures=SIZES
    )
    return BIG_O_CLASSES.get(type(best).__name__) or _power(best.coeff[1])


def with_bigocheck(case, sizes):
    analysis = bigocheck.benchmark_function(case.run, sizes, setup=lambda n: ((case.make(n),), {}))
    return _named(analysis.best_label)


def with_bigo(case, sizes):
    """Its model selection on plain timings, without the cost of its allocation tracking."""
    times = []
    for size in sizes:
        data = case.make(size)
        began = time.perf_counter()
        case.run(data)
        times.append(time.perf_counter() - began)
    best = models.infer_bound(np.array(sizes), np.array(times)).models[0]
    return _power(best.params[-1]) if "k" in best.model.name else _named(best.model.name)


def _forgiving(peer):
    def answer(case, sizes):
        with warnings.catch_warnings(action="ignore"):
            try:
                return peer(case, sizes)
            except (ArithmeticError, ValueError, IndexError, np.linalg.LinAlgError):
                return "no answer"

    return answer


PEERS = {
    "big-o": _forgiving(with_big_o),
    "bigocheck": _forgiving(with_bigocheck),
    "bigo": _forgiving(with_bigo),
}
