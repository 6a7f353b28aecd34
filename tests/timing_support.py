"""For examples that have to run as written, and so on the real clock."""

from contextlib import suppress


def unless_seen_twice(check):
    """Run `check`, and again if it fails. A wrong example fails both times; noise seldom does."""
    with suppress(AssertionError):
        return check()
    return check()
