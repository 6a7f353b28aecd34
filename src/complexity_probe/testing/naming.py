"""The names under which a test's results are saved."""

from __future__ import annotations

import hashlib
import re

import pytest

# File systems allow 255 bytes, and Windows 260 characters for the whole path.
_MAX_FILE_STEM = 100


def result_id(item: pytest.Item) -> str:
    """module:Class.test[parameters]. Unlike a node id, it does not move with pytest's rootdir."""
    chain = item.listchain()
    classes = [each.name for each in chain if isinstance(each, pytest.Class)]
    module = item.getparent(pytest.Module)
    return f"{module.obj.__name__}:{'.'.join([*classes, item.name])}" if module else item.nodeid


def file_stems(ids: list[str]) -> dict[str, str]:
    """A file name for each id: safe on every system, and distinct even where case is ignored."""
    stems = {each: re.sub(r"[^\w.]+", "-", each, flags=re.ASCII).strip("-.") for each in ids}
    folded = [stem.lower() for stem in stems.values()]
    for name, stem in stems.items():
        if len(stem) > _MAX_FILE_STEM or folded.count(stem.lower()) > 1:
            digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
            stems[name] = f"{stem[:_MAX_FILE_STEM]}-{digest}"
    return stems
