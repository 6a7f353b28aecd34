"""Makes a worker import a repository's modules from an export of an old revision.

The interpreter's own finders still do the finding, so a folder on the path, a .pth file and the
finder of an editable install all work. Only their answers are moved.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from pathlib import Path

from ..errors import ProbeError
from .tracebacks import is_ours

_INSTALLED = {"site-packages", "dist-packages"}


@dataclass(frozen=True)
class Trees:
    """`added` holds the working tree's files that the revision lacks, but no ignored ones."""

    revision: str
    working: str
    old: str
    added: frozenset[str] = frozenset()

    def in_old(self, file: str | None) -> bool:
        return bool(file) and Path(os.path.realpath(file or "")).is_relative_to(self.old)

    def in_working(self, file: str | None) -> bool:
        """Not counting an environment that is kept inside the checkout."""
        path = Path(os.path.realpath(file or ""))
        if file is None or not path.is_relative_to(self.working) or self.in_old(file):
            return False
        python = Path(os.path.realpath(sys.base_prefix))
        if python.is_relative_to(self.working) and path.is_relative_to(python):
            return False
        return _INSTALLED.isdisjoint(path.relative_to(self.working).parts) and not is_ours(file)

    def to_old(self, file: str) -> str:
        return _moved(file, self.working, self.old) if self.in_working(file) else file

    def to_working(self, file: str) -> str:
        return _moved(file, self.old, self.working) if self.in_old(file) else file


def _moved(file: str, source: str, destination: str) -> str:
    return str(destination / Path(os.path.realpath(file)).relative_to(source))


class OldImports:
    """A finder for the front of `sys.meta_path`."""

    def __init__(self, trees: Trees) -> None:
        self.trees = trees
        # Off while the target loads, so that a module added since is never taken for an old one.
        self.lends_added = False
        # Kept, because a package may catch the error and fall back on slower code.
        self.refusal: ProbeError | None = None

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        trees = self.trees
        spec = self._ask_others(name, path, old=True) or self._ask_others(name, path, old=False)
        file = spec.origin if spec and spec.has_location else None
        if file is None or trees.in_old(file):
            return spec
        package = sys.modules.get(name.partition(".")[0])
        if trees.in_working(file):
            if moved := self._at_old_revision(name, trees.to_old(file)):
                return moved
        elif not trees.in_old(getattr(package, "__file__", None)):
            return spec
        if file.endswith(tuple(EXTENSION_SUFFIXES)):
            self.refusal = ProbeError(
                f"{name} is a compiled extension, and --against cannot build it as it was at "
                f"{trees.revision}. Build and install that revision, save a run of it with "
                "--json old.json, then measure the working tree with --baseline old.json."
            )
            raise self.refusal
        if os.path.realpath(file) in trees.added and not self.lends_added:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        # What is left is generated, such as a version file, or is wanted by an input function.
        return spec

    def working_file(self, name: str) -> str | None:
        """The file that the working tree's side would import as `name`."""
        spec, path = None, None
        parts = name.split(".")
        for length in range(1, len(parts) + 1):
            spec = self._ask_others(".".join(parts[:length]), path, old=False)
            if spec is None:
                return None
            path = list(spec.submodule_search_locations or ())
        return spec.origin if spec and spec.has_location else None

    def _ask_others(self, name: str, path: Sequence[str] | None, old: bool) -> ModuleSpec | None:
        move = self.trees.to_old if old else self.trees.to_working
        folders = [move(os.fspath(each)) for each in (sys.path if path is None else path)]
        for finder in sys.meta_path:
            if finder is not self and hasattr(finder, "find_spec"):
                searches_folders = finder is PathFinder or path is not None
                if spec := finder.find_spec(name, folders if searches_folders else None):
                    return spec
        return None

    @staticmethod
    def _at_old_revision(name: str, file: str) -> ModuleSpec | None:
        if os.path.isfile(file):
            return importlib.util.spec_from_file_location(name, file)
        # A module may have become a package since, or a package a module.
        place = Path(file).parent if Path(file).stem == "__init__" else Path(file)
        spec = PathFinder.find_spec(name, [str(place.parent)])
        return spec if spec and spec.has_location else None
