"""Helpers for the tests of `probe fit`."""

from pathlib import Path

import pytest

from complexity_probe.formats.external import fit_file
from complexity_probe.formats.fit_request import FitRequest

DATA = Path(__file__).parent / "data"
SHARED = Path(__file__).parents[2] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data is absent")


def fit(path, **options):
    return fit_file(str(path), FitRequest(**options))


def fit_text(folder, content, **options):
    path = folder / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return fit(path, **options)


def values(result):
    return {point.size["n"]: point.value for point in result.samples}


def codes(result):
    return [note.code for note in result.notes]
