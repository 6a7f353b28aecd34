"""Why measuring ended early, in words, and whether that leaves a run able to pass."""

from __future__ import annotations

import re

from ..result import Note
from ..units import format_size, format_value
from .inquiry import Inquiry
from .sampler import Obstacle
from .study import Study

# What an error's text gives away about the input that the function wanted.
_WANTED = (
    (r"'list' object cannot be interpreted as an integer|'list' and 'int'|'int' and 'list'", "n"),
    (r"real number, not list|not supported between instances of 'list'", "n"),
    (r"bytes-like object is required|no attribute 'decode'", "bytes"),
    (r"'list' object has no attribute '(items|keys|values|get)'", "dict"),
    (r"'list' object has no attribute '(shape|dtype|mean|sum|T|reshape|size|astype)'", "array"),
    (r"'list' object has no attribute '(add|discard|union)'", "set"),
    (r"'list' object has no attribute '(popleft|appendleft)'", "deque"),
    (r"'list' object has no attribute|expected string|must be str.*not list", "text"),
    (r"'int' object has no attribute|expected str instance, int", "words"),
    (r"cannot unpack non-iterable int", "pairs"),
)


def obstacle_of(inquiry: Inquiry) -> tuple[Study, Obstacle] | None:
    """The obstacle worth reporting. A ladder of our own may end wherever the budget does."""
    for study in inquiry.studies:
        obstacle = study.sampler.obstacle
        asked = obstacle and study.ladder.asked_for(obstacle.size) and study in inquiry.axes
        if obstacle and (asked or not obstacle.foreseen or not study.measurable):
            return study, obstacle
        if not study.measurable:
            return study, Obstacle("budget", study.sampler.pending, foreseen=True)
    return None


def doubt_from(inquiry: Inquiry) -> str | None:
    """Why no bound can pass, if there is a reason."""
    for study in inquiry.studies:
        obstacle = study.sampler.obstacle
        if study.drift:
            return "state piles up between calls (drift); reset it in the input function"
        if obstacle is None or obstacle.foreseen or obstacle.reason == "budget":
            if study.measurable and study.thin:
                return "too little was measured; raise budget"
            continue
        if obstacle.reason == "recursion" and not study.ladder.asked_for(obstacle.size):
            continue  # Every ladder of our own reaches the limit of a recursive function.
        if obstacle.reason == "interrupted":
            return "the run was interrupted"
        at = format_size(study.sampler.sizes_at(obstacle.size))
        return f"measuring ended at {at} ({obstacle.reason}); mend that, or give sizes below it"
    return None


def stop_notes(inquiry: Inquiry) -> list[Note]:
    stopped = obstacle_of(inquiry)
    if stopped is None:
        return []
    study, obstacle = stopped
    text = _describe(inquiry, study, obstacle)
    if not inquiry.measurable:
        timed = len(study.ladder.timed)
        lead = f"Only {timed} of the 3 sizes that a fit needs" if timed else "Nothing"
        return [Note(obstacle.reason, f"{lead} could be measured. {text}")]
    notes = [Note(obstacle.reason, text)]
    requested, series = study.ladder.requested, study.series()
    if requested and min(series) < requested.sizes[0]:
        notes.append(
            Note(
                "below-range",
                f"Too few of the sizes asked for were in reach, so it was measured below the "
                f"range, from {min(series):,} to {max(series):,}.",
            )
        )
    return notes


def _describe(inquiry: Inquiry, study: Study, obstacle: Obstacle) -> str:
    plan, description = inquiry.plan, inquiry.description
    at = format_size(study.sampler.sizes_at(obstacle.size))
    budget, memory = format_value(plan.budget, "s"), format_value(plan.max_memory, "B")
    if obstacle.reason in ("error", "input"):
        who = "The function" if obstacle.reason == "error" else "Building the input"
        remedy = _remedy(obstacle.detail, description.guessed and obstacle.reason == "error")
        return (
            f"{who} raised an error at {at}, on {description.input}:\n\n{obstacle.detail}{remedy}"
        )
    return {
        "budget": f"{at} does not fit the budget of {budget}. Raise --budget to go further.",
        "hang": f"The call at {at} ran far past its predicted time and was stopped at the budget. "
        "Look for an endless loop or a cliff in cost at that size.",
        "memory": f"{at} does not fit the memory limit of {memory}. Raise --max-memory to go on.",
        "recursion": f"It raised RecursionError at {at}. Raise the limit with "
        "sys.setrecursionlimit, or use a loop.",
        "crash": f"The worker {obstacle.detail} at {at}. Run the function at that size under "
        "`python -X faulthandler` to see where.",
        "exit": f"The function called sys.exit at {at}. Probe the function that does the work.",
        "unending": f"The iterator that it returned did not end (over {obstacle.detail} at {at}). "
        "Pass --no-consume to measure only the call, or probe a slice of it.",
        "interrupted": f"Interrupted at {at}.",
    }[obstacle.reason]


def _remedy(traceback: str, guessed: bool) -> str:
    last = traceback.rpartition("\n")[2]
    if last.startswith("EOFError"):
        return "\n\nIt reads standard input, which is closed while measuring. Pass it the data."
    unknown = re.match(r"NameError: name '(\w+)'", last)
    if unknown and re.search('"<(target|input)', traceback):
        return f'\n\nIf that is a module, add --setup "import {unknown[1]}".'
    if "required positional argument" in last:
        return "\n\nAn input is one argument, even a tuple. Return Args(a, b), or use --arg."
    if not guessed:
        return ""
    kind = next((kind for pattern, kind in _WANTED if re.search(pattern, last)), None)
    choice = f"--input {kind}" if kind else "--input NAME (`probe inputs` lists them)"
    return f"\n\nThat input was a guess. Try {choice}, or --input module:function for your own."
