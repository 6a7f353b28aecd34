"""The keyword arguments that `probe()` and `@complexity` have in common."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from ..workload.spec import InputSpec


class SharedOptions(TypedDict, total=False):
    input: InputSpec | Mapping[str, InputSpec] | None
    args: Mapping[str, object] | None
    setup: str
    sizes: Any
    budget: float | str
    max_memory: float | str
    shapes: str | Iterable[str] | None
    amortised: bool
    consume: bool
    seed: int | None
