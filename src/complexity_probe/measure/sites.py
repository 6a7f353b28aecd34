"""Names the source lines that the tracing meters see."""

from __future__ import annotations

import linecache
import os
import re
from collections.abc import Collection, Iterable
from types import CodeType
from typing import Any

from ..samples import Site
from ..workload.tracebacks import is_users

# A minified or generated line can be megabytes long.
_MAX_SOURCE = 200
_LEAVES = re.compile(r"(^|:)\s*(return|break)\b")
_EXTENDS = re.compile(r"(^|[:;])\s*(\w+)\s*(\+=|=\s*\2\s*\+)")
_BLOCK = re.compile(r"\s*(?:async )?(for|def)\b")


def routine_of(code: CodeType) -> str:
    return f"{code.co_filename}:{code.co_firstlineno}:{code.co_name}"


class Sites:
    """Gives each line a key and a description, and remembers the code that has been seen."""

    def __init__(self) -> None:
        self._keys: dict[tuple[str, int], str] = {}
        self._sites: dict[str, Site] = {}
        self.code_seen: dict[str, tuple[CodeType, dict[str, Any]]] = {}  # with its globals
        self.with_deque: set[str] = set()  # routines

    def key(self, code: CodeType, routine: str, line: int) -> str:
        key = self._keys.get((routine, line))
        if key is None:
            name = getattr(code, "co_qualname", code.co_name)
            key = self._keys[routine, line] = f"{code.co_filename}:{line}:{name}"
            source = linecache.getline(code.co_filename, line).rstrip()[:_MAX_SOURCE]
            file = _shortened(code.co_filename)
            self._sites[key] = Site(file, line, name, source, is_users(code.co_filename), routine)
        return key

    def seen(self) -> Collection[Site]:
        return self._sites.values()

    def describe(self, keys: Iterable[str]) -> dict[str, Site]:
        return {key: self._sites[key] for key in keys if key}


def _shortened(file: str) -> str:
    return file.removeprefix(os.getcwd() + os.sep)


def extended_variable(file: str, line: int) -> str | None:
    """The `text` of `text += more` or `text = text + more`."""
    match = _EXTENDS.search(linecache.getline(file, line)[:_MAX_SOURCE])
    return match[2] if match else None


def leaves_a_loop(file: str, line: int) -> bool:
    """Whether the line returns or breaks inside a `for` loop, going by the indentation."""
    *above, text = linecache.getlines(file)[:line] or [""]
    if not _LEAVES.search(text):
        return False
    indent = _indentation(text)
    for outer in reversed(above):
        if outer.strip() and _indentation(outer) < indent:
            indent = _indentation(outer)
            if block := _BLOCK.match(outer):
                return block[1] == "for"
    return False


def _indentation(text: str) -> int:
    return len(text) - len(text.lstrip())
