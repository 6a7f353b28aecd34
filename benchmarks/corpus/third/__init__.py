"""The third batch: 40 functions of one size."""

from . import arrays, documents, operations, planning

CASES = [*arrays.CASES, *documents.CASES, *operations.CASES, *planning.CASES]
