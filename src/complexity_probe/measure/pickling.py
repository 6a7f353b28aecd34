"""Pickles functions by value where a worker could not import them."""

from __future__ import annotations

import functools
import io
from typing import Any

import cloudpickle

from .cold import CachedFunction


def cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A cached function pickles by its name, even one from a script or a notebook.
        if type(value) is CachedFunction and (
            value.__module__ == "__main__" or "<" in getattr(value, "__qualname__", "<")
        ):
            return cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def dumps(value: object, protocol: int) -> bytes:
    file = io.BytesIO()
    _Pickler(file, protocol).dump(value)
    return file.getvalue()
