"""Loads input functions from the working tree, in a worker that imports an old revision."""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib
import importlib.util
import inspect
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ..errors import ProbeError
from .old_imports import OldImports
from .targets import make_importable
from .tracebacks import users_traceback


class WorkingCopies:
    """The working tree's version of single modules, loaded beside the old ones."""

    def __init__(self, imports: OldImports) -> None:
        self._imports, self._trees = imports, imports.trees
        self._copies: dict[str, ModuleType] = {}

    def look_up(self, reference: str) -> Any:
        home, _, path = reference.rpartition(":")
        try:
            with self._lending_new_names():
                file = os.path.realpath(home) if home.endswith(".py") else None
                name = make_importable(Path(file)) if file else home
                return functools.reduce(getattr, path.split("."), self._copy(name, file))
        except (Exception, SystemExit) as error:
            raise self._imports.refusal or ProbeError(
                f"The working tree's {reference} cannot be loaded beside the old code:\n\n"
                f"{users_traceback(error)}\n\nMove the input function to a file of its own."
            ) from None

    def input_function(self, function: Any) -> Any:
        """`function`, or if an import led to an old one, the working tree's of that name."""
        home = sys.modules.get(getattr(function, "__module__", None) or "")
        if not (home and inspect.isfunction(function)):
            return function
        if self._trees.in_old(vars(home).get("__file__")) and "<" not in function.__qualname__:
            function = self.look_up(f"{home.__name__}:{function.__qualname__}")
        for name, copy in self._copies.items():
            if function.__module__ == copy.__name__:
                function.__module__ = name  # It is part of the input's description.
        return function

    def _copy(self, name: str, file: str | None = None) -> ModuleType:
        if name in self._copies:
            return self._copies[name]
        if parent := name.rpartition(".")[0]:
            importlib.import_module(parent)
        file = file or self._imports.working_file(name)
        if file is None or not self._trees.in_working(file):
            return importlib.import_module(name)
        package = name if Path(file).stem == "__init__" else parent
        # Under another name in the same package: relative imports work, and no old code finds it.
        alias = f"{package}._working_{name.replace('.', '_')}".lstrip(".")
        spec = importlib.util.spec_from_file_location(alias, file, submodule_search_locations=None)
        assert spec and spec.loader
        copy = self._copies[name] = sys.modules[alias] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(copy)
        # An object of a new class would carry the new code into the old side's calls.
        for key, old in vars(sys.modules.get(name, copy)).items():
            if inspect.isclass(old) and old.__module__ == name and key in vars(copy):
                setattr(copy, key, old)
        return copy

    @contextlib.contextmanager
    def _lending_new_names(self) -> Iterator[None]:
        """A copy may import a name that its old neighbour does not have yet, or `*`."""
        plain_import = builtins.__import__

        def lending(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            module = plain_import(name, globals, locals, fromlist, level)
            missing = [each for each in fromlist or () if not hasattr(module, each)]
            if not missing or not self._trees.in_old(getattr(module, "__file__", None)):
                return module
            if self._trees.in_old((globals or {}).get("__file__")):
                return module  # Old code that tries an import has to see it fail as it did.
            copy = vars(self._copy(module.__name__))
            olds = {key: value for key, value in vars(module).items() if key != "__all__"}
            return SimpleNamespace(**{**copy, **olds})

        builtins.__import__ = lending
        try:
            yield
        finally:
            builtins.__import__ = plain_import
