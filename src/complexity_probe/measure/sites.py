"""Names the source lines that the tracing meters see."""

from __future__ import annotations

import ast
import functools
import linecache
import os
from collections.abc import Iterable
from types import CodeType
from typing import Any

from ..samples import Site
from ..workload.tracebacks import is_users

# A minified or generated line can be megabytes long.
_MAX_SOURCE = 200


def routine_of(code: CodeType) -> str:
    return f"{code.co_filename}:{code.co_firstlineno}:{code.co_name}"


class Sites:
    """Gives each line a key and a description, and remembers the code that has been seen."""

    def __init__(self) -> None:
        self._keys: dict[tuple[str, int], str] = {}
        self._sites: dict[str, Site] = {}
        self.code_seen: dict[str, tuple[CodeType, dict[str, Any]]] = {}  # with its globals

    def key(self, code: CodeType, routine: str, line: int) -> str:
        key = self._keys.get((routine, line))
        if key is None:
            name = getattr(code, "co_qualname", code.co_name)
            key = self._keys[routine, line] = f"{code.co_filename}:{line}:{name}"
            source = linecache.getline(code.co_filename, line).rstrip()[:_MAX_SOURCE]
            file = _shortened(code.co_filename)
            self._sites[key] = Site(file, line, name, source, is_users(code.co_filename), routine)
        return key

    def describe(self, keys: Iterable[str]) -> dict[str, Site]:
        return {key: self._sites[key] for key in keys if key}


@functools.lru_cache(maxsize=None)  # noqa: UP033
def _shortened(file: str) -> str:
    return file.removeprefix(os.getcwd() + os.sep)


@functools.lru_cache(maxsize=None)  # noqa: UP033
def leaves_a_loop(file: str, line: int) -> bool:
    """Whether the line is a `return` or a `break` inside a `for` loop."""
    if not linecache.getline(file, line).strip().startswith(("return", "break")):
        return False
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:
        return False
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For))
    return any(loop.lineno < line <= (loop.body[-1].end_lineno or 0) for loop in loops)
