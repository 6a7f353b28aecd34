"""What the user says about a file of numbers from elsewhere."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class FitRequest:
    """The options of `probe fit`. What is left out is read from the file."""

    x: str | None = None
    y: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    pool: bool = False
    cost: bool | None = None
    expect: str | None = None
    skip_missing: bool = False
    decimal: str | None = None
    encoding: str | None = None
