"""The shift meter: how many items of a list `pop(0)`, `insert`, `del` and the like move.

Moving an item takes a tenth of a nanosecond, which hides in the noise of any timing until the
list is very long. But a look at the list before and after the line shows it at any size.
Indexing a deque walks to the item from the nearer end, which is cheaper still and is counted too.
"""

from __future__ import annotations

import functools
import re
import sys
from collections import defaultdict, deque
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..samples import Site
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
_INDEXES = re.compile(r"(?<![\w.)\]])([A-Za-z_][\w.]*)\[((?:len\([\w.]+\)|[\w.+*/% -])+)\]")


class _Watch(NamedTuple):
    """Expressions for what a line shifts, if that is a list, or indexes, if that is a deque."""

    lists: list[CodeType]
    indexings: list[tuple[CodeType, CodeType]]


@functools.cache
def _watch_for(source: str, has_deque: bool) -> _Watch | None:
    def compiled(expression: str) -> CodeType:
        return compile(expression.strip(), "<watched>", "eval")

    indexings = _INDEXES.findall(source) if has_deque else []
    try:
        watch = _Watch(
            [compiled("".join(each.groups(""))) for each in _SHIFTS.finditer(source)],
            [(compiled(items), compiled(index)) for items, index in indexings],
        )
    except SyntaxError:  # It was prose, in a comment or a string.
        return None
    return watch if any(watch) else None


def _watch_at(site: Site, sites: Sites) -> _Watch | None:
    return _watch_for(site.source, site.routine in sites.with_deque)


def may_shift(reading: Reading, sites: Sites) -> bool:
    return any(_watch_at(site, sites) for site in reading.sites.values())


def _value(expression: CodeType, frame: FrameType) -> Any:
    try:
        return eval(expression, frame.f_globals, frame.f_locals)
    except Exception:
        return None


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
        # For each kind of work on a line: the items that each run passed, and their total.
        self._runs: dict[tuple[str, CodeType, int], list[tuple[int, int]]] = defaultdict(list)
        # By the id of their code, which `sites` keeps alive.
        self._lines: dict[int, dict[int, _Watch]] = defaultdict(dict)
        for site in sites.seen():
            if site.routine in sites.code_seen and (watch := _watch_at(site, sites)):
                self._lines[id(sites.code_seen[site.routine][0])][site.line] = watch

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

    def _tracer(self, lines: dict[int, _Watch]) -> Any:
        looks: list[tuple[int, _Look]] = []

        def on_event(frame: FrameType, event: str, arg: Any) -> None:
            while looks:
                line, look = looks.pop()
                self._runs["moved", frame.f_code, line].append((look.moved(), look.length))
            if event == "line" and (line := frame.f_lineno) in lines:
                for expression in lines[line].lists:
                    if type(items := _value(expression, frame)) is list:
                        looks.append((line, _Look(items)))
                for expression, index in lines[line].indexings:
                    if type(items := _value(expression, frame)) is deque:
                        self._note_walk(frame, len(items), _value(index, frame))

        return on_event

    def _note_walk(self, frame: FrameType, length: int, index: Any) -> None:
        if type(index) is int and abs(index) < length:
            distance = min(abs(index), length - abs(index))
            self._runs["walked", frame.f_code, frame.f_lineno].append((distance, length))

    def read(self) -> Reading:
        """For each line: the items moved or walked past, all the items, and the most at once."""
        reading = Reading()
        for (kind, code, line), runs in self._runs.items():
            passed, lengths = zip(*runs)
            if any(passed):
                key = self._sites.key(code, routine_of(code), line)
                totals = {kind: sum(passed), "spanned": sum(lengths), "longest": max(lengths)}
                for name, total in totals.items():
                    reading.by_line.setdefault(name, {})[key] = total
                reading.value += sum(passed)
                reading.sites.update(self._sites.describe([key]))
        return reading
