"""Functions of known growth, for measuring how often the profiler names the right class.

All labels are model-labelled, from an analysis of each function. A label is the growth of
running time in CPython for a first call on a fresh input from the case's maker, with any
generator consumed to its end. Hash table operations count as constant time.

`first` to `seventh` are independent batches of functions of one size. `two_sizes` holds functions
of two sizes, and `shapes` holds functions whose class depends on the order or repetition of
their input. Each has a `CASES` list.
"""
