"""Finds the function that a name or an expression stands for."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import inspect
import linecache
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

from ..errors import ProbeError, did_you_mean
from .tracebacks import users_traceback

_REFERENCE = re.compile(r"(?P<home>[\w.\-]+|.+\.py):(?P<name>[\w.]+)")
# Input functions that were loaded from elsewhere than their reference would lead.
STAND_INS: dict[str, Callable[..., Any]] = {}


class NotFound(ProbeError):
    """A reference leads nowhere, as opposed to code that is there and fails to load."""


@dataclass(frozen=True)
class Target:
    id: str
    function: Callable[..., Any]
    owner: type | None = None  # the class, when `function` still needs its `self`


def is_reference(text: str) -> bool:
    return _REFERENCE.fullmatch(text) is not None


def is_counter(meter: object) -> bool:
    return callable(meter) or is_reference(str(meter))


def run_setup(code: str) -> dict[str, Any]:
    """The namespace that lambdas and input expressions see."""
    namespace: dict[str, Any] = {"__name__": "__probe__"}
    try:
        exec(compile_shown(code, "<setup>", "exec"), namespace)
    except (Exception, SystemExit) as error:
        raise ProbeError(f"--setup failed:\n\n{users_traceback(error)}") from None
    return namespace


def compile_shown(source: str, label: str, mode: str) -> Any:
    """Compile `source` so that tracebacks and culprits can show its text."""
    lines = source.splitlines(keepends=True)
    while label in linecache.cache and linecache.getlines(label) != lines:
        label = f"<{label[1:-1]}'>"
    linecache.cache[label] = (len(source), None, lines, label)
    return compile(source, label, mode)


def find_target(given: str | Callable[..., Any], namespace: dict[str, Any]) -> Target:
    if not isinstance(given, str):
        return Target(name_of(given), _callable(given, repr(given)), _owner_by_name(given))
    if not is_reference(given):
        function = _callable(_evaluate(given, namespace), given)
        return Target(given, function, _owner_by_name(function))
    parent, function = _look_up(given)
    unbound = inspect.isclass(parent) and _needs_self(parent, given.rpartition(".")[2])
    return Target(given, _callable(function, given), parent if unbound else None)


def find_function(reference: str) -> Callable[..., Any]:
    return _callable(STAND_INS.get(reference) or _look_up(reference)[1], reference)


def name_of(function: Any) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    named = function if hasattr(function, "__qualname__") else type(function)
    name = named.__qualname__.rpartition("<locals>.")[2]
    return f"{getattr(named, '__module__', None) or 'builtins'}:{name}"


def _callable(value: Any, label: str) -> Callable[..., Any]:
    if not callable(value):
        raise ProbeError(f"{label} is a {type(value).__name__}, not a function. Name a function.")
    return value  # type: ignore[no-any-return]


def _needs_self(owner: type, name: str) -> bool:
    member = inspect.getattr_static(owner, name, None)
    return hasattr(member, "__get__") and not isinstance(member, (staticmethod, classmethod))


def _owner_by_name(function: Any) -> type | None:
    """The class of a method that was passed as `Class.method`."""
    owner: Any = getattr(function, "__objclass__", None)
    if inspect.isfunction(function) and "." in function.__qualname__:
        first, *middle, _ = function.__qualname__.split(".")
        owner = function.__globals__.get(first)
        for part in middle:
            owner = getattr(owner, part, None)
    return owner if inspect.isclass(owner) and _needs_self(owner, function.__name__) else None


def _evaluate(text: str, namespace: dict[str, Any]) -> Any:
    try:
        return eval(compile_shown(text, "<target>", "eval"), namespace)
    except Exception as error:
        if re.fullmatch(r"[\w./\\-]+", text):
            home, dot, name = text.rpartition(".")
            guess = f"{home}:{name}" if dot and name != "py" else f"{text}:FUNCTION"
            raise ProbeError(f"A target is module:name. Did you mean {guess}?") from None
        raise ProbeError(
            f"Cannot read the target {text!r} ({type(error).__name__}: {error}). Write "
            'module:name, path/to/file.py:name or "lambda xs: ...", with --setup for its imports.'
        ) from None


def _look_up(reference: str) -> tuple[Any, Any]:
    home, _, path = reference.rpartition(":")
    parent, value = None, _import(home)
    for name in path.split("."):
        if not hasattr(value, name):
            names = [each for each in dir(value) if not each.startswith("__")]
            callables = [each for each in names if callable(vars(value).get(each))]
            hint = did_you_mean(name, names) or f" It has: {', '.join(callables[:12]) or 'none'}."
            raise NotFound(f"Cannot find {reference}: there is no {name!r} there.{hint}")
        parent, value = value, getattr(value, name)
    return parent, value


def _import(home: str) -> ModuleType:
    if home.endswith(".py") and not os.path.isfile(home):
        near = did_you_mean(home, map(str, Path(home).parent.glob("*.py")))
        raise NotFound(f"There is no file {home} (looking from {os.getcwd()}).{near}")
    try:
        return _import_file(Path(home)) if home.endswith(".py") else importlib.import_module(home)
    except ModuleNotFoundError as error:
        if not f"{home}.".startswith(f"{error.name}."):
            raise ProbeError(
                f"Importing {home} failed: {error}. Install it, or measure in the project's own "
                "environment with --python PATH."
            ) from None
        raise NotFound(_no_module(home, error.name or home)) from None
    except (Exception, SystemExit) as error:
        raise ProbeError(f"Importing {home} failed:\n\n{users_traceback(error)}") from None


def _no_module(home: str, missing: str) -> str:
    import pkgutil

    package, dot, _ = missing.rpartition(".")
    places = getattr(sys.modules[package], "__path__", []) if package else None
    names = (module.name for module in pkgutil.iter_modules(places, package + dot))
    remedy = did_you_mean(missing, names) or " Run from its folder, or write path/to/file.py:name."
    return f"Cannot find the module {home} (looking from {os.getcwd()}).{remedy}"


def make_importable(path: Path) -> str:
    """Put the folder above a file's package on the path, and return its module's name."""
    root, parts = path.parent, [] if path.stem == "__init__" else [path.stem]
    while (root / "__init__.py").is_file():
        parts.insert(0, root.name)
        root = root.parent
    if str(root) not in sys.path:
        sys.path.insert(0, str(root))
    return ".".join(parts)


def _import_file(path: Path) -> ModuleType:
    """Import a file under its package's name, so that its relative imports work."""
    path = path.resolve()
    name = make_importable(path)
    if "." in name or path.stem == "__init__":
        return importlib.import_module(name)
    # Another module may hold the name already: two files of one name can be raced.
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(path):
            return sys.modules[name]
        name += "_"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
