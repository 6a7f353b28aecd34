"""Tells the user's code from libraries and from ours, and shows errors without our frames."""

from __future__ import annotations

import os
import traceback

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# The innermost frames say what went wrong; a runaway recursion has a thousand.
_FRAMES_SHOWN = 12


def is_ours(file: str) -> bool:
    return file.startswith(PACKAGE_FOLDER)


def is_users(file: str) -> bool:
    installed = "site-packages" in file or "dist-packages" in file
    return not (installed or file.startswith((_STANDARD_LIBRARY, PACKAGE_FOLDER, "<frozen")))


def users_traceback(error: BaseException) -> str:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_ours(frame.filename) and "importlib" not in frame.filename
    ]
    lines = traceback.format_list(frames[-_FRAMES_SHOWN:])
    return "".join([*lines, *traceback.format_exception_only(type(error), error)]).rstrip()
