"""Which plots suit a result, a race or a comparison. Figures and pages show the same ones."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..result import Point, Result
from . import phrases
from .plot_data import Curve, Panel, curve_of, ladders_of
from .plot_fits import fit_panel, quantiles_panel, residuals_panel
from .plot_forecast import forecast_panels
from .plot_growth import local_exponent_panel, overlay_panel, per_item_panel, semilog_panel
from .plot_solids import surface_panel
from .plot_style import label
from .selection import Entry

_NAME_LETTERS = 26


def panels_of(result: Result) -> list[Panel]:
    """In rows of three: a fit, its residuals, and a further check."""
    if len(result.sizes) > 1:
        return _two_size_panels(result)
    curve = curve_of(result)
    linear, loglog = ([fit_panel(curve, log), residuals_panel(curve, log)] for log in (False, True))
    if not curve.linear:
        return linear[:1]
    if not (result.is_cost and curve.loglog):
        logs = [*loglog, quantiles_panel(curve, log=True)] if curve.loglog else []
        return [*linear, quantiles_panel(curve, log=False), *logs]
    memory_checked = any(check.kind == "memory" for check in result.checks)
    return [
        *loglog,
        local_exponent_panel({"measured": curve}),
        *linear,
        quantiles_panel(curve, log=True),
        *([semilog_panel(curve)] if "exp" in result.plausible else []),
        *(_memory_panels({"measured": result}) if memory_checked else []),
        *forecast_panels(curve),
    ]


def shared_panels(results: Mapping[str, Result]) -> list[Panel]:
    """Results on the same axes, by the names to show for them."""
    panels = []
    sizes = next(iter(results.values())).sizes
    for size in sizes:
        curves = _named_curves(results, size)
        panels += [overlay_panel(curves, log=True), local_exponent_panel(curves)]
        if len(sizes) == 1:
            panels += [overlay_panel(curves, log=False), per_item_panel(curves)]
    return panels


def change_panels(entry: Entry) -> list[Panel]:
    """Old against new, with their memory where its growth changed."""
    if not entry.sides:
        return []
    memory = entry.comparison.memory if entry.comparison else None
    changed = memory and memory.direction in ("worse", "better")
    return shared_panels(entry.sides) + (_memory_panels(entry.sides) if changed else [])


def small_panel(entry: Entry, letters: int) -> Panel:
    """The one plot that stands for an entry among many, with a title of at most `letters`."""
    result = entry.result
    if entry.sides:
        panel = overlay_panel(_named_curves(entry.sides), log=True)
    else:
        curve = curve_of(result)
        panel = fit_panel(curve, log=result.is_cost and curve.loglog is not None, keyed=False)
    growth = phrases.classes(result.growth, []) if result.is_cost else ""
    verdict = f" {growth} {(entry.status or '').upper()}".rstrip()
    return replace(panel, title=label(result.id, max(letters - len(verdict), 12)) + verdict)


def _named_curves(results: Mapping[str, Result], size: str | None = None) -> dict[str, Curve]:
    curves: dict[str, Curve] = {}
    for place, (name, each) in enumerate(results.items(), 1):
        key = f"{label(name, _NAME_LETTERS)} {phrases.classes(each.growth, [])}"
        curves[f"{place}. {key}" if key in curves else key] = curve_of(each, size)
    return curves


def _memory_panels(results: Mapping[str, Result]) -> list[Panel]:
    peaks = {
        name: replace(
            each,
            unit="B",
            growth=each.memory.growth,
            crossovers=[],
            samples=[Point(p.size, p.peak_bytes, []) for p in each.samples if p.peak_bytes],
        )
        for name, each in results.items()
        if each.unit != "B" and any(point.peak_bytes for point in each.samples)
    }
    return [overlay_panel(_named_curves(peaks), log=True)] if peaks else []


def _two_size_panels(result: Result) -> list[Panel]:
    ladders = ladders_of(result)
    first, second = result.sizes
    either = {
        name: replace(curve, x_name=f"the size that grows ({first}, where both do)")
        for name, curve in ladders.items()
    }
    overlay = overlay_panel(either, log=True)
    panels = [
        *([surface_panel(ladders)] if any(p.value > 0 for p in result.samples) else []),
        replace(overlay, title="Each size alone, and both together"),
        local_exponent_panel(either),
    ]
    for name, other in ((first, second), (second, first)):
        curve = ladders[f"{name} alone"]
        held = f", at {other} = {curve.points[0].size[other]:,}" if curve.points else ""
        row = [fit_panel(curve, log=True), residuals_panel(curve, True), fit_panel(curve, False)]
        panels += [replace(panel, title=panel.title + held) for panel in row]
    return panels
