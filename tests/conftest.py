import compileall
from pathlib import Path

import pytest

import complexity_probe

pytest_plugins = ["pytester"]


def pytest_sessionstart():
    # As an install does. Under PYTHONDONTWRITEBYTECODE every worker would compile the package.
    compileall.compile_dir(Path(complexity_probe.__file__).parent, quiet=2)


@pytest.fixture
def undrawn(monkeypatch):
    """Pages with empty pictures, for tests of what surrounds them."""
    monkeypatch.setattr("complexity_probe.report.html_result.figure_of_one", lambda panel: None)
    monkeypatch.setattr("complexity_probe.report.html_result.encode", lambda figure, kind: b"")
