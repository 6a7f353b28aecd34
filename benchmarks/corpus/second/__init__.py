"""The second batch: 40 functions of one size."""

from . import business, maths, parsing, structures

CASES = [*business.CASES, *maths.CASES, *parsing.CASES, *structures.CASES]
