"""The fifth batch: 60 functions that a maintainer might put a check on. Model-labelled.

`algorithms` and `analysis` hold 20 ordinary functions, and `structures` holds 10 single operations
on something slow to build. `importers` and `tooling` hold 15 accidental quadratics behind a costly
linear part. `pipelines` and `workers` hold 15 look-alikes that are linear or n log n.
"""

from . import algorithms, analysis, importers, pipelines, structures, tooling, workers

CASES = [
    *algorithms.CASES,
    *analysis.CASES,
    *structures.CASES,
    *importers.CASES,
    *tooling.CASES,
    *pipelines.CASES,
    *workers.CASES,
]
