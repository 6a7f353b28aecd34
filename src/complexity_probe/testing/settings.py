"""The plugin's command-line options, checked before any test runs."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pytest

from ..analysis.comparison import parse_slowdown
from ..errors import ProbeError
from ..formats.files import check_writable

if TYPE_CHECKING:
    from ..probing.baseline import Baseline

_PATHS = ("json", "report", "markdown", "plots", "baseline")


@dataclass(frozen=True)
class Settings:
    skip: bool
    json: str | None
    report: str | None
    markdown: str | None
    plots: str | None
    baseline: Baseline | None
    baseline_to_update: str | None
    max_slowdown: float | None


def read_settings(config: pytest.Config) -> Settings:
    try:
        return _read(config)
    except ProbeError as error:
        raise pytest.UsageError(str(error)) from None


def _read(config: pytest.Config) -> Settings:
    paths = _paths(config)
    updating, slowdown = config.option.probe_update_baseline, config.option.probe_max_slowdown
    baseline = None
    if "baseline" in paths:
        from ..probing.baseline import Baseline

        baseline = Baseline.load(paths["baseline"], missing_ok=updating)
    elif updating or slowdown:
        flag = "--probe-update-baseline" if updating else "--probe-max-slowdown"
        raise ProbeError(f"{flag} needs a baseline. Add --probe-baseline=PATH.")
    for name, path in paths.items():
        if name != "baseline" or updating:
            check_writable(os.path.join(path, "plot.png") if name == "plots" else path)
    return Settings(
        skip=config.option.probe_skip,
        json=paths.get("json"),
        report=paths.get("report"),
        markdown=paths.get("markdown"),
        plots=paths.get("plots"),
        baseline=baseline,
        baseline_to_update=paths["baseline"] if updating else None,
        max_slowdown=parse_slowdown(slowdown),
    )


def _paths(config: pytest.Config) -> dict[str, str]:
    """Absolute, since a test may change the folder."""
    paths: dict[str, str] = {}
    owners: dict[str, str] = {}
    for name in _PATHS:
        given = config.getoption(f"probe_{name}")
        if given in ("", "-"):
            raise ProbeError(f"--probe-{name} needs a path: pytest has the standard streams.")
        if given:
            paths[name] = str(config.invocation_params.dir / os.path.expanduser(given))
            other = owners.setdefault(os.path.realpath(paths[name]), name)
            if other != name:
                raise ProbeError(
                    f"--probe-{other} and --probe-{name} are both {given}. Give each its own path."
                )
    return paths
