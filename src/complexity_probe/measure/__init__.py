"""How to run it: the worker, its limits and the meters. Knows no statistics."""
