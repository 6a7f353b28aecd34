"""The commands and code in the README, the docs and the examples run as written."""

import ast
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from complexity_probe.cli.main import run
from complexity_probe.cli.run import command as run_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [path for path in sorted((ROOT / "examples").glob("*.py")) if "test_" not in path.name]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def commands(text, prefix):
    lines = text.replace("\\\n", " ").splitlines()
    found = (re.fullmatch(rf"{prefix}((probe|pytest|python) .*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def execute(words):
    if words[0] == "probe":
        return run(words[1:])
    start = [sys.executable, "-m", "pytest"] if words[0] == "pytest" else [sys.executable]
    return subprocess.run([*start, *words[1:]], check=False).returncode


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda p: p.name
)
def test_commands_in_the_docs(page, capfd):
    """Where a page shows a verdict, it is the one that the command gives."""
    for block in blocks(page, "console"):
        for words in commands(block, r"\$ "):
            assert execute(words) in (0, 1), words
        printed = capfd.readouterr().out
        for verdict in re.findall(r"^(?:E +)?(\S+ is O\(.*?\))", block, re.MULTILINE):
            assert verdict in printed


@pytest.mark.parametrize(
    "code",
    [pytest.param(code, id=page.name) for page in PAGES for code in blocks(page, "python")],
)
def test_code_in_the_docs(code):
    Path("test_snippet.py").write_text(code, "utf-8")
    assert execute(["pytest" if "def test_" in code else "python", "test_snippet.py"]) == 0


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_commands_in_the_examples(example):
    found = commands(ast.get_docstring(ast.parse(example.read_text("utf-8"))), r"\s*")
    assert found
    for words in found:
        # One example shows a bound being exceeded.
        assert execute(words) == ("--shapes" in words), words


def test_every_option_is_documented():
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    options = [each.opts[0] for each in run_command.params if each.opts[0].startswith("--")]
    assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
