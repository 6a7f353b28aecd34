"""The checks and defaults under [tool.probe] in pyproject.toml."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..errors import ProbeError, did_you_mean
from .files import read_bytes

_EXAMPLE = '\n\n[[tool.probe.checks]]\ntarget = "mymodule:function"\nexpect = "n log n"'


class _Measuring(msgspec.Struct, rename="kebab", kw_only=True):
    """The keys that a check can set, and the table itself as their defaults. None is unset."""

    input: str | dict[str, str] | None = None
    args: dict[str, Any] | None = None
    setup: str | None = None
    sizes: str | list[float | str] | dict[str, str | list[float | str]] | None = None
    budget: float | str | None = None
    max_memory: float | str | None = None
    expect: str | None = None
    expect_memory: str | None = None
    meter: str | None = None
    shapes: str | list[str] | None = None
    amortised: bool | None = None
    consume: bool | None = None
    seed: int | None = None
    predict: float | str | list[float | str] | None = None
    deadline: float | str | None = None
    python: str | None = None


class ListedCheck(_Measuring, kw_only=True):
    target: str
    name: str | None = None

    @property
    def label(self) -> str:
        return self.name or self.target


class Config(_Measuring, kw_only=True):
    checks: list[ListedCheck] = []
    path: list[str] = []
    baseline: str | None = None
    max_slowdown: float | str | None = None

    def options_of(self, check: ListedCheck) -> dict[str, Any]:
        """By the names of `Options`: the check's own settings over the defaults."""
        return {
            key: getattr(source, key)
            for source in (self, check)
            for key in _Measuring.__struct_fields__
            if getattr(source, key) is not None
        }


Table = TypeVar("Table", Config, ListedCheck)


def find_config() -> Path:
    """The nearest pyproject.toml, from the current folder up."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "pyproject.toml").is_file():
            return folder / "pyproject.toml"
    raise ProbeError(
        f"There is no pyproject.toml in {Path.cwd()} or above it. Name one with --config, or "
        f"write one that lists a check:{_EXAMPLE}"
    )


def load_config(path: Path) -> Config:
    content = read_bytes(path)
    try:
        tools = tomllib.loads(content.decode("utf-8-sig")).get("tool")
    except (ValueError, RecursionError) as error:
        raise ProbeError(f"{path} is not valid TOML: {error}. Mend it.") from None
    table = tools.get("probe", {}) if isinstance(tools, dict) else {}
    listed = table.get("checks") if isinstance(table, dict) else None
    for number, check in enumerate(listed if isinstance(listed, list) else (), 1):
        _converted(check, ListedCheck, f"check {number} of {path}")
    config = _converted(table, Config, f"[tool.probe] of {path}")
    if not config.checks:
        raise ProbeError(f"{path} lists no checks. Add one:{_EXAMPLE}")
    return config


def _converted(table: object, kind: type[Table], where: str) -> Table:
    keys = kind.__struct_encode_fields__
    for key in table if isinstance(table, dict) else ():
        if key not in keys:
            hint = did_you_mean(key, keys) or f" The keys are: {', '.join(sorted(keys))}."
            raise ProbeError(f"Unknown key {key!r} in {where}.{hint}")
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise ProbeError(f"Cannot use {where}: {error}. Mend that key.") from None
