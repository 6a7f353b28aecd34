"""Keys that cover no data, and show users' names as they are written."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from .plot_style import label

_LETTERS = 48
# What matplotlib calls an artist that was given no label.
_UNLABELLED = re.compile(r"(_child\d+|_nolegend_)?")
# As shares of the axes: the gap around a key, and the least height that is left for the data.
_GAP, _LEAST_HEIGHT = 0.03, 0.4
_POINTS_PER_SEGMENT = 8


def legend(axes: Axes) -> None:
    """In the upper corner that has more room. The y axis is lengthened if that is too little.

    Call it last, when the limits are settled.
    """
    key = key_of(axes)
    axes.get_xlim(), axes.get_ylim()  # Scaling is lazy, and the transforms need it done.
    box = key.get_window_extent().transformed(axes.transAxes.inverted())
    x, y = _ink(axes).T
    left, right = (y[side].max(initial=0) for side in (x < box.x1 + _GAP, 1 - x < box.x1 + _GAP))
    room = max(box.y0 - _GAP, _LEAST_HEIGHT)
    if left > max(room, right):
        key.set_loc("upper right")
    stretch = min(left, right, 1) / room
    if stretch > 1:
        axes.set_ylim(top=(axes.transAxes - axes.transData).transform((0, stretch))[1])


def key_of(axes: Axes) -> Legend:
    """Labels are set afterwards, since matplotlib skips any that starts with an underscore."""
    labelled = {each: str(each.get_label()) for each in (*axes.lines, *axes.collections)}
    names = {each: name for each, name in labelled.items() if not _UNLABELLED.fullmatch(name)}
    key = axes.legend(list(names), ["-"] * len(names), loc="upper left")
    for entry, name in zip(key.get_texts(), names.values(), strict=True):
        entry.set_text(label(name, _LETTERS))
    return key


def _ink(axes: Axes) -> Any:
    """Points along every line, as shares of the axes' width and height."""
    found = [np.empty((0, 2))]
    for line in axes.lines:
        path = (line.get_transform() - axes.transAxes).transform_path(line.get_path())
        joined = line.get_linestyle() != "None" and len(path) > 1
        found.append(
            np.asarray((path.interpolated(_POINTS_PER_SEGMENT) if joined else path).vertices)
        )
    return np.concatenate(found)
