"""Makes a failure read as a test's: arguments in place of flags, and none of our frames."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
from collections.abc import Callable
from itertools import dropwhile
from types import CodeType, TracebackType
from typing import Any

from ..errors import ComplexityError, ProbeError
from ..workload.tracebacks import is_ours, is_users

# In order: the first that matches a flag spells it.
_SPELLINGS = (
    (r"--input (\w+)=module:function", r'input={"\1": function}'),
    (r"--input (\w+)=(\w+)", r'input={"\1": "\2"}'),
    (r"--input module:function", "input=function"),
    (r"--input (NAME|ints|n|bytes|dict|array|set|deque|text|words|pairs)\b", r'input="\1"'),
    (r"--arg (\w+)=VALUE", r'args={"\1": VALUE}'),
    (r"--(meter instructions|shapes all)", lambda flag: '{}="{}"'.format(*flag[1].split())),
    (r"--no-consume", "consume=False"),
    (r"--amortised", "amortised=True"),
    (r"--max-memory", "max_memory="),
    (r"--arg\b", "args="),
    (r"--(budget|sizes|input|meter|shapes|setup|seed)\b", r"\1="),
)


def as_arguments(text: str) -> str:
    """`text`, with the command line's flags spelt as the decorator's arguments."""
    for flag, argument in _SPELLINGS:
        text = re.sub(flag, argument, text)
    return text


def users_frames(error: BaseException, test: Callable[..., Any]) -> TracebackType | None:
    """The traceback to show for an error that came out of `test`'s check."""
    code = inspect.unwrap(test).__code__
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next

    def leads_up(entry: TracebackType) -> bool:
        file = entry.tb_frame.f_code.co_filename
        return not (is_users(file) or file == code.co_filename)

    shown = [
        each
        for each in dropwhile(leads_up, entries)
        if not is_ours(each.tb_frame.f_code.co_filename)
    ]
    if not shown:
        # A fault of our own keeps its frames: they are what a bug report needs.
        expected = isinstance(error, ProbeError | ComplexityError)
        return _frame_at(code) if expected else error.__traceback__
    rebuilt = None
    for each in reversed(shown):
        rebuilt = TracebackType(rebuilt, each.tb_frame, each.tb_lasti, each.tb_lineno)
    return rebuilt


def _frame_at(code: CodeType) -> TracebackType | None:
    """One frame at the test's `def`, so that every runner shows the bound and where it is."""
    head = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    definitions = (at for at, line in enumerate(head) if re.match(r"\s*(async )?def ", line))
    tree = ast.parse("\n" * next(definitions, 0) + "raise LookupError")
    for node in ast.walk(tree):
        # No columns, so that nothing in the line is underlined.
        vars(node).update(col_offset=-1, end_col_offset=-1)
    raiser = compile(tree, code.co_filename, "exec")
    try:
        exec(raiser.replace(co_name=code.co_name, co_firstlineno=code.co_firstlineno), {})
    except LookupError as raised:
        return raised.__traceback__ and raised.__traceback__.tb_next
    return None
