import importlib.machinery
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from regression_support import (
    COUNTED,
    LINEAR_CODE,
    QUADRATIC_CODE,
    declaring_shapes,
    git,
    repository,
    write,
)

from complexity_probe.cli.main import run
from complexity_probe.formats.saved_run import load_run

pytestmark = pytest.mark.skipif(shutil.which("git") is None, reason="needs git")

# As setuptools installs one for a project whose folder is not named after its package.
EDITABLE_FINDER = """
import importlib.util, sys

class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name == "shop":
            return importlib.util.spec_from_file_location(name, {file!r})

sys.meta_path.append(Finder)
"""
BASKET = """
class Basket:
    def __init__(self, n):
        self.items = list(range(n))

    def total(self):
        return work(self.items)

def check_out(basket):
    return basket.total()
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "my project"
    root.mkdir()
    monkeypatch.chdir(root)
    for variable in ("GITHUB_ACTIONS", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(root.parent))
    return root


@pytest.fixture
def against(root):
    def measure(*arguments):
        """The exit status, and the old and new class."""
        saved = root.parent / "run.json"
        status = run([*arguments, *COUNTED, "--against", "main", "--json", str(saved)])
        (comparison,) = load_run(saved).comparisons
        return status, comparison.old and comparison.old.growth, comparison.new.growth

    return measure


def environment(root):
    """An empty virtual environment inside the checkout: its interpreter and its site-packages."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / ".venv"], check=True)
    python = root / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    return str(python), next((root / ".venv").rglob("site-packages"))


def package(folder, code):
    return {f"{folder}/__init__.py": "from .core import *", f"{folder}/core.py": code}


IMPROVED = (0, "n^2", "n")


def test_a_regression_is_found_and_the_checkout_is_untouched(root, against):
    repository(root, {"shop.py": LINEAR_CODE}, {"shop.py": QUADRATIC_CODE, "staged.txt": ""})
    git(root, "add", "staged.txt")

    def everything():
        return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}

    before = everything()
    assert against("shop:work") == (1, "n", "n^2")
    assert everything() == before


@pytest.mark.parametrize(
    ("folder", "arguments"),
    [
        (".", ["shop:work"]),
        ("src/shop", ["core.py:work"]),
        ("src", ["lambda xs: shop.work(xs)", "--setup", "import shop"]),
    ],
)
def test_each_side_imports_its_own_src_layout(root, against, monkeypatch, folder, arguments):
    committed = {**package("src/shop", QUADRATIC_CODE), ".gitattributes": "src export-ignore"}
    repository(root, committed, package("src/shop", LINEAR_CODE))
    monkeypatch.chdir(folder)
    assert against(*arguments) == IMPROVED
    old = load_run(root.parent / "run.json").comparisons[0].old
    assert Path(old.culprits[0].file) == Path("main:src/shop/core.py")


def test_every_declared_shape_is_compared(root, capsys):
    repository(root, {"shop.py": declaring_shapes(False)}, {"shop.py": declaring_shapes(True)})
    assert run(["shop:work", *COUNTED, "--against", "main"]) == 1
    assert "Against main: 1 unchanged, 1 regressed" in capsys.readouterr().out


def test_a_package_that_moved_into_src(root, against):
    repository(root, package("shop", QUADRATIC_CODE), package("src/shop", LINEAR_CODE))
    shutil.rmtree(root / "shop")
    assert against("shop.core:work") == IMPROVED


@pytest.mark.parametrize("kind", ["path", "finder"])
def test_each_side_of_an_editable_install_imports_its_own(root, against, kind):
    folder = "lib/shop" if kind == "path" else "lib"
    repository(root, package(folder, QUADRATIC_CODE), package(folder, LINEAR_CODE))
    python, site = environment(root)
    finder = EDITABLE_FINDER.format(file=str(root / "lib" / "__init__.py"))
    line = str(root / "lib") if kind == "path" else "import shop_finder"
    write(site, {"shop.pth": line, "shop_finder.py": finder})
    assert against("shop:work", "--python", python) == IMPROVED


@pytest.mark.parametrize("target", ["shop:work", "bench:wrapper"])
def test_an_installed_copy_is_refused(root, capsys, target):
    wrapper = "import shop\ndef wrapper(items): return shop.work(items)"
    repository(root, {**package("lib/shop", LINEAR_CODE), "bench.py": wrapper})
    python, site = environment(root)
    record = {
        "shop-1.dist-info/direct_url.json": json.dumps({"url": root.as_uri(), "dir_info": {}}),
        "shop-1.dist-info/RECORD": "shop/__init__.py,,\nshop/core.py,,\n",
    }
    write(site, {**package("shop", LINEAR_CODE), **record})
    assert run([target, "--python", python, "--against", "main"]) == 2
    assert "both sides would be the same" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("reference", "file", "code"),
    [
        ("shop.core:make", "shop/core.py", "from .text import ONE\ndef make(n): return Basket(n)"),
        ("shop:make", "shop/core.py", "def make(n): return Basket(n)"),
        ("bench:make", "bench.py", "from shop.core import Basket\ndef make(n): return Basket(n)"),
        ("b/in.py:make", "b/in.py", "import shop.core\ndef make(n): return shop.core.Basket(n)"),
    ],
)
def test_a_new_input_function_builds_old_objects(root, against, reference, file, code):
    committed = {**package("shop", QUADRATIC_CODE + BASKET), "shop/text.py": ""}
    working = {"shop/core.py": LINEAR_CODE + BASKET, "shop/text.py": "ONE = 1"}
    repository(root, committed, {**working, file: working.get(file, "") + code})
    assert against("shop.core:check_out", "--input", reference) == IMPROVED


@pytest.mark.parametrize("arguments", [["--input", "shop:make"], []])
def test_a_changed_input_function_is_the_working_trees_on_both_sides(root, against, arguments):
    module = "from complexity_probe import complexity\nfrom makers import make\n"
    module += "@complexity('n^2', input=make)" + LINEAR_CODE
    committed = {"shop.py": module, "makers.py": "def make(n): return range(n * n)"}
    repository(root, committed, {"makers.py": "def make(n): return range(n)"})
    assert against("shop:work", *arguments) == (0, "n", "n")


@pytest.mark.parametrize("target", ["shop:added", "fresh:work", "fresh.py:work"])
def test_a_target_that_the_revision_lacks_is_new(root, against, target):
    working = {"shop.py": LINEAR_CODE + "added = work", "fresh.py": LINEAR_CODE}
    repository(root, {"shop.py": LINEAR_CODE}, working)
    assert against(target) == (0, None, "n")


def test_a_generated_module_is_shared_but_a_compiled_one_is_refused(root, against, capsys):
    imports = "from . import _version\ntry:\n from . import _fast\nexcept Exception:\n pass\n"
    committed = {**package("shop", imports + QUADRATIC_CODE), ".gitignore": "_version.py\n_fast*"}
    repository(root, committed, {"shop/_version.py": "", "shop/core.py": imports + LINEAR_CODE})
    assert against("shop:work") == IMPROVED
    write(root, {f"shop/_fast{importlib.machinery.EXTENSION_SUFFIXES[0]}": ""})
    assert run(["shop:work", "--against", "main"]) == 2
    assert "shop._fast is a compiled extension" in capsys.readouterr().err


def test_a_submodule_is_taken_at_its_old_commit(root, against):
    repository(root / "vendor", {"core.py": QUADRATIC_CODE})
    repository(root, {"shop.py": "from vendor.core import work"}, {"vendor/core.py": LINEAR_CODE})
    assert against("shop:work") == IMPROVED


def test_a_revision_that_does_not_load_is_an_error_and_not_new(root, capsys):
    repository(root, {"shop.py": "import dropped_dependency"}, {"shop.py": LINEAR_CODE})
    assert run(["shop:work", "--against", "main"]) == 2
    assert "At main: Importing shop failed" in capsys.readouterr().err


def test_a_missing_repository_or_revision_says_what_to_do(root, capsys, monkeypatch):
    def refusal(revision):
        assert run(["shop:work", f"--against={revision}"]) == 2
        return capsys.readouterr().err

    assert "needs a git checkout" in refusal("main")
    repository(root, {"shop.py": LINEAR_CODE})
    assert "Git has no revision '--help'" in refusal("--help")
    git(root, "commit", "--allow-empty", "--message", "Go on")
    git(root, "checkout", "-b", "topic")
    for name, depth, advice in [
        ("whole", [], "origin/main?"),
        ("cut", ["--depth=1"], "fetch-depth"),
    ]:
        git(root.parent, "clone", *depth, root.as_uri(), name)
        monkeypatch.chdir(root.parent / name)
        assert advice in refusal("main")
