"""The fourth batch: 40 functions shaped like library and application code. Model-labelled."""

from . import accounts, devtools, publishing, services

CASES = [*accounts.CASES, *devtools.CASES, *publishing.CASES, *services.CASES]
