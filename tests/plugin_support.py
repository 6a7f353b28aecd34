"""Runs pytest on small suites. They count with a counter, so that their verdicts are exact."""

import json
import shutil
from textwrap import dedent

# pytester unloads whatever its run imported, and compiled modules cannot be loaded twice.
import matplotlib.backends.backend_agg  # noqa: F401
import pytest

import complexity_probe.report.html
import complexity_probe.testing.trial  # noqa: F401

PRELUDE = """
import asyncio, os, unittest
import pytest
from complexity_probe import Args, complexity, measured

total = [0]

def work(amount):
    total[0] += amount

def counted(bound=None, **options):
    return complexity(bound, **{"meter": lambda: total[0], "sizes": "8..256", **options})
"""


class Project:
    def __init__(self, pytester):
        self.pytester, self.path = pytester, pytester.path

    def write(self, source, name="test_suite"):
        # Bytecode would outlive an edit that is made within the same second.
        shutil.rmtree(self.path / "__pycache__", ignore_errors=True)
        self.pytester.makepyfile(**{name: PRELUDE + dedent(source)})

    def run(self, *arguments, plugins=(), apart=False, **options):
        """With this plugin and `plugins` only, by the names of their entry points."""
        named = [word for name in ("complexity_probe", *plugins) for word in ("-p", name)]
        run = self.pytester.runpytest_subprocess if apart else self.pytester.runpytest_inprocess
        return run(*named, *arguments, **options)

    def saved(self, name):
        results = json.loads((self.path / name).read_text("utf-8"))["results"]
        return {result["id"]: result for result in results}


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE", "PYTEST_XDIST_WORKER"):
        monkeypatch.delenv(name, raising=False)
    return Project(pytester)
