"""The kinds of picture file. Checking a name loads no plotting library."""

from __future__ import annotations

from pathlib import Path

from ..errors import ProbeError

PLOT_FORMATS = ("png", "svg", "pdf")


def check_plot_path(path: str | Path) -> str:
    """The format that `path` asks for."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in PLOT_FORMATS:
        raise ProbeError(
            f"Cannot tell what kind of picture {path} should be. "
            "End its name with .png, .svg or .pdf."
        )
    return kind
