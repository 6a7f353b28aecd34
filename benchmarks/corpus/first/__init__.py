"""The first batch: 50 functions of one size."""

from . import algorithms, graphs, numeric, records, text

CASES = [*algorithms.CASES, *graphs.CASES, *numeric.CASES, *records.CASES, *text.CASES]
