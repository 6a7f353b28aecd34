"""The sixth batch: 60 functions that a maintainer might put a check on. Model-labelled.

`arithmetic` and `everyday` hold 22 ordinary functions, and `operations` holds 6 single operations
on a structure of size n. `documents`, `registries` and `records` hold 16 accidental quadratics
behind a costly linear part. `bounded` and `bulk` hold 16 look-alikes that are linear or n log n.
"""

from . import arithmetic, bounded, bulk, documents, everyday, operations, records, registries

CASES = [
    *arithmetic.CASES,
    *everyday.CASES,
    *operations.CASES,
    *documents.CASES,
    *registries.CASES,
    *records.CASES,
    *bounded.CASES,
    *bulk.CASES,
]
