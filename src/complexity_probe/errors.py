"""The errors that users see."""

from __future__ import annotations

from collections.abc import Iterable


class ProbeError(ValueError):
    """Bad usage, or nothing could be measured. The message names the cause and the remedy."""


class ComplexityError(AssertionError):
    """A bound is exceeded, or could not be shown to hold."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error: the choices nearest to `word`, or nothing."""
    from difflib import get_close_matches

    near = get_close_matches(word, list(choices))
    return f" Did you mean {' or '.join(near)}?" if near else ""
