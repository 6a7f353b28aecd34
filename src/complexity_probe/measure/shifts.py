"""The shift meter: how many items of a list `pop(0)`, `insert`, `del` and the like move.

Moving an item takes a tenth of a nanosecond, which hides in the noise of any timing until the
list is very long. But a look at the list before and after the line shows it at any size.
"""

from __future__ import annotations

import functools
import re
import sys
from collections import defaultdict
from types import CodeType, FrameType
from typing import Any

from .meter import Meter
from .protocol import Reading
from .sites import Sites, routine_of

# Names, attributes and plain subscripts. With no call in it, it can be evaluated once more.
_LIST = r"""(?<![\w.)\]])([A-Za-z_][\w.]*(?:\[[\w.'"-]+\][\w.]*)*)"""
_SHIFTS = re.compile(
    "|".join(
        (
            rf"{_LIST}\.(?:insert\(|remove\(|pop\((?!\)))",
            rf"\bdel {_LIST}\[",
            rf"\binsort\w*\({_LIST},",
            rf"{_LIST}\[[^][]*:[^][]*\] *=(?!=)",
        )
    )
)


@functools.cache
def _lists_in(source: str) -> tuple[CodeType, ...]:
    """An expression for each thing that a line shifts, if that thing is a list."""
    try:
        found = _SHIFTS.finditer(source)
        return tuple(compile("".join(each.groups("")), "<list>", "eval") for each in found)
    except SyntaxError:  # It was prose, in a comment or a string.
        return ()


def may_shift(reading: Reading) -> bool:
    return any(_lists_in(site.source) for site in reading.sites.values())


class _Look:
    """A list as it was before a line ran: its first item, its middle one, and so on to the end."""

    def __init__(self, items: list[Any]) -> None:
        self._items, self.length = items, len(items)
        tails = (self.length >> halvings for halvings in range(self.length.bit_length()))
        self._before = [(self.length - tail, items[-tail]) for tail in tails]

    def moved(self) -> int:
        """How many items have left their places since: at least half the true number."""
        items = self._items
        changed = (at for at, item in self._before if at < len(items) and items[at] is not item)
        return self.length - next(changed, self.length)


class ShiftMeter(Meter):
    """Traces only the functions that have such a line, in the calling thread."""

    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self._runs: dict[tuple[CodeType, int], list[tuple[int, int]]] = defaultdict(list)
        # By the id of their code, which `sites` keeps alive.
        self._lines: dict[int, dict[int, tuple[CodeType, ...]]] = defaultdict(dict)
        for site in sites.seen():
            if site.routine in sites.code_seen and (lists := _lists_in(site.source)):
                self._lines[id(sites.code_seen[site.routine][0])][site.line] = lists

    def start(self, frame: FrameType | None = None) -> None:
        self._displaced = sys.gettrace()
        self._block, self._block_tracer = frame, frame and frame.f_trace
        if frame:
            frame.f_trace = self._on_call(frame, "call", None)
        sys.settrace(self._on_call)

    def stop(self) -> None:
        sys.settrace(self._displaced)
        if self._block:
            self._block.f_trace = self._block_tracer

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        lines = self._lines.get(id(frame.f_code))
        return self._tracer(lines) if lines else None

    def _tracer(self, lines: dict[int, tuple[CodeType, ...]]) -> Any:
        looks: list[tuple[int, _Look]] = []

        def on_event(frame: FrameType, event: str, arg: Any) -> None:
            while looks:
                line, look = looks.pop()
                self._runs[frame.f_code, line].append((look.moved(), look.length))
            if event == "line" and (line := frame.f_lineno) in lines:
                for expression in lines[line]:
                    try:
                        items = eval(expression, frame.f_globals, frame.f_locals)
                    except Exception:
                        continue
                    if type(items) is list:
                        looks.append((line, _Look(items)))

        return on_event

    def read(self) -> Reading:
        """For each line: the items moved, the items in its lists, and the longest of those."""
        by_line: dict[str, dict[str, float]] = {"moved": {}, "spanned": {}, "longest": {}}
        for (code, line), runs in self._runs.items():
            moves, lengths = zip(*runs)
            if any(moves):
                key = self._sites.key(code, routine_of(code), line)
                by_line["moved"][key], by_line["spanned"][key] = sum(moves), sum(lengths)
                by_line["longest"][key] = max(lengths)
        moved = by_line["moved"]
        return Reading(sum(moved.values()), by_line=by_line, sites=self._sites.describe(moved))
