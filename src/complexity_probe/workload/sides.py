"""The two sides of `--against`, as each worker sets itself up. See `Workload.prepare`.

The old side imports the old revision's code. Only the input function is the working tree's, and
what it builds is made of the old classes, so that none of the new code is timed on the old side.
"""

from __future__ import annotations

import functools
import inspect
import json
import random
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import ProbeError
from .old_imports import OldImports, Trees
from .spec import DECLARED_ATTRIBUTE, Workload
from .targets import STAND_INS, NotFound, find_target, is_reference, run_setup
from .tracebacks import is_ours
from .working_copies import WorkingCopies


class Absent(ProbeError):
    """The target does not exist at the old revision."""


@dataclass(frozen=True)
class WorkingSide:
    trees: Trees

    def __call__(self, workload: Workload) -> Workload:
        _begin(workload)
        function = find_target(workload.target, run_setup(workload.setup)).function
        files = _files_behind(str(workload.target), function)
        if not any(map(self.trees.in_working, files)):
            source = f"comes from {files[0]}" if len(files) == 1 else "imports nothing from there"
        elif copy := self._installed_copy():
            source = f"imports the installed copy {copy}"
        else:
            return workload
        raise ProbeError(
            f"--against compares the code in {self.trees.working}, but {workload.target} "
            f"{source}, so both sides would be the same. Install the project with "
            "`pip install -e .`, or name the target as path/to/file.py:name."
        )

    def _installed_copy(self) -> str | None:
        """An imported file that `pip install .` copied out of the checkout."""
        imported = set(_files_of(list(sys.modules.values())))
        for folder in sys.path:
            for record in Path(folder).glob("*.dist-info/direct_url.json"):
                origin = json.loads(record.read_bytes())
                copied = not origin.get("dir_info", {"editable": True}).get("editable")
                if copied and f"{origin['url']}/".startswith(
                    f"{Path(self.trees.working).as_uri()}/"
                ):
                    from importlib.metadata import PathDistribution

                    for file in PathDistribution(record.parent).files or ():
                        if str(file.locate()) in imported and not is_ours(str(file.locate())):
                            return str(file.locate())
        return None


@dataclass(frozen=True)
class OldSide:
    trees: Trees
    declared: bool  # the working tree's target carries @complexity, whose input is to be used

    def __call__(self, workload: Workload) -> Workload:
        _begin(workload)
        imports = _installed(self.trees)
        given, imports.lends_added = str(workload.target), False
        try:
            target, function = self._load(given, workload.setup)
        finally:
            if imports.refusal:
                raise imports.refusal
        imports.lends_added = True
        copies = WorkingCopies(imports)
        for spec in (workload.input, *workload.inputs.values()):
            if isinstance(spec, str) and is_reference(spec):
                STAND_INS[spec] = copies.input_function(copies.look_up(spec))
        if self.declared:
            declared = getattr(copies.look_up(given), DECLARED_ATTRIBUTE, None)
            if declared and inspect.isfunction(function):
                inputs = {name: copies.input_function(f) for name, f in declared.inputs.items()}
                whole = copies.input_function(declared.input)
                setattr(function, DECLARED_ATTRIBUTE, replace(declared, input=whole, inputs=inputs))
        return replace(workload, target=target, name=workload.name or given)

    def _load(self, given: str, setup: str) -> tuple[str, Any]:
        home, _, name = given.rpartition(":")
        is_file = is_reference(given) and home.endswith(".py")
        target = f"{self.trees.to_old(home)}:{name}" if is_file else given
        namespace = run_setup(setup)
        try:
            function = find_target(target, namespace).function
        except NotFound:
            raise Absent from None
        if not any(map(self.trees.in_old, _files_behind(target, function))):
            raise ProbeError(
                f"{given} is not among the files that git has. Commit it, or use --baseline."
            )
        return target, function


def _begin(workload: Workload) -> None:
    # Not even a __pycache__ is left in the checkout.
    sys.dont_write_bytecode = True
    # Data that a module draws on import is then the same on both sides.
    random.seed(workload.seed)


def _files_behind(target: str, function: Any) -> list[str]:
    """Where a named target came from. For a lambda, every file that has been imported."""
    modules: list[Any] = list(sys.modules.values())
    if is_reference(target):
        home = target.rpartition(":")[0]
        # What counts is where the function was defined, and not a module that passes it on.
        defined = sys.modules.get(getattr(inspect.unwrap(function), "__module__", None) or "")
        if home.endswith(".py") and not hasattr(defined, "__file__"):
            return [home]
        modules = [defined if hasattr(defined, "__file__") else sys.modules.get(home)]
    return _files_of(modules)


def _files_of(modules: list[Any]) -> list[str]:
    files = (vars(each).get("__file__") for each in modules if isinstance(each, ModuleType))
    return [file for file in files if file]


@functools.lru_cache(maxsize=None)  # noqa: UP033
def _installed(trees: Trees) -> OldImports:
    imports = OldImports(trees)
    sys.meta_path.insert(0, imports)
    return imports
