"""The commands and code in the README, the docs and the examples run as written."""

import ast
import re
import runpy
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from plugin_support import project  # noqa: F401
from timing_support import unless_seen_twice

from complexity_probe.cli.main import run
from complexity_probe.cli.run import command as run_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [path for path in sorted((ROOT / "examples").glob("*.py")) if "test_" not in path.name]
# A command with one of these words shows a bound being exceeded. Every other has to succeed.
FAILING = {"examples/sorting.py:quicksort", "examples/sort_timings.csv", "--runxfail"}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def commands(text, prefix):
    lines = text.replace("\\\n", " ").splitlines()
    found = (re.fullmatch(rf"{prefix}((probe|pytest|python) .*)", line) for line in lines)
    return [tuple(shlex.split(match[1], comments=True)) for match in found if match]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=ignored)
    return folder


@pytest.fixture(scope="module")
def printed_by():
    """What each command printed, so that one which several pages give runs once."""
    return {}


@pytest.fixture
def execute(request, checkout, printed_by, monkeypatch, capsys):
    """Runs commands, which have to end as they should and to print `verdicts`."""
    monkeypatch.chdir(checkout)

    def output_of(words):
        program, *arguments = words
        if program == "python":
            runpy.run_path(*arguments, run_name="__main__")
        elif program == "probe":
            assert run(arguments) == bool(FAILING & set(words)), words
        else:
            # Only here, since pytester unloads every module that is imported while it is in use.
            runner = request.getfixturevalue("project")
            with chdir(checkout):
                outcome = runner.run(*arguments, plugins=["benchmark"])
            assert outcome.ret == bool(FAILING & set(words)), words
        return capsys.readouterr().out

    def check(listed, verdicts):
        printed = {words: printed_by.pop(words, None) or output_of(words) for words in listed}
        for verdict in verdicts:
            assert verdict in "".join(printed.values())
        for words, output in printed.items():
            # A run that also drew a plot has shown that the rest of its command works.
            printed_by[words[:-2] if words[-2] == "--plot" else words] = output

    return lambda listed, verdicts=(): unless_seen_twice(lambda: check(listed, verdicts))


@pytest.mark.parametrize(
    "block",
    [pytest.param(block, id=page.name) for page in PAGES for block in blocks(page, "console")],
)
def test_commands_in_the_docs(execute, block):
    """Where a page shows a verdict, it is the one that the command gives."""
    found = commands(block, r"\$ ")
    assert found
    execute(found, re.findall(r"^(?:E +)?(\S+ is O\(.*?\))", block, re.MULTILINE))


@pytest.mark.parametrize(
    "code",
    [pytest.param(code, id=page.name) for page in PAGES for code in blocks(page, "python")],
)
def test_code_in_the_docs(execute, tmp_path, code):
    snippet = tmp_path / "test_snippet.py"
    snippet.write_text(code, "utf-8")
    execute([("pytest" if "def test_" in code else "python", str(snippet))])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_commands_in_the_examples(execute, example):
    found = commands(ast.get_docstring(ast.parse(example.read_text("utf-8"))), r"\s*")
    assert found
    execute(found)


def test_every_option_is_documented():
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    options = [each.opts[0] for each in run_command.params if each.opts[0].startswith("--")]
    assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
