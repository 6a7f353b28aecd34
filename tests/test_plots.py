"""Plots draw the lines that results report, for every kind of result."""

import io
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.text import Text
from report_support import AWKWARD, SIZES, linear, measured, race, shapes, suite, two_sizes

from complexity_probe import fit_line
from complexity_probe.analysis.comparison import compare_runs
from complexity_probe.analysis.external import result_from_columns
from complexity_probe.errors import ProbeError
from complexity_probe.report import plots
from complexity_probe.report.plot_data import curve_of
from complexity_probe.report.plot_formats import check_plot_path
from complexity_probe.report.plot_growth import local_exponents
from complexity_probe.report.plot_solids import rss_at
from complexity_probe.report.plot_style import log_ticks, tick_text
from complexity_probe.report.plots import draw, encode, save_plot
from complexity_probe.result import Check, Stop

pytestmark = pytest.mark.filterwarnings("error")


def words(figure):
    return "\n".join(each.get_text() for each in figure.findobj(Text))


def panel(figure, title):
    return next(a for a in figure.axes if any(t.get_text().startswith(title) for t in a.texts))


def line(axes, label):
    return next(each for each in axes.lines if each.get_label().startswith(label)).get_xydata().T


def svg_words(figure):
    return "\n".join(ElementTree.fromstring(encode(figure, "svg")).itertext())


def test_the_drawn_lines_are_the_reported_fits():
    result = measured()
    figure, straight, power = result.plot(), result.fits["linear"], result.fits["loglog"]
    x, y = line(panel(figure, "Linear"), "fit")
    assert y == pytest.approx(straight.b0 + straight.b1 * x)
    x, y = line(panel(figure, "Log-log"), "fit")
    assert np.log(y) == pytest.approx(power.b0 + power.b1 * np.log(x))
    assert len(line(panel(figure, "Log-log"), "every reading")[0]) == 3 * len(SIZES)
    residuals = [p.value - straight.b0 - straight.b1 * p.size["n"] for p in result.samples]
    drawn = panel(figure, "Residuals of the linear").lines[-1].get_ydata()
    assert drawn == pytest.approx(residuals)
    for expected in ("Residuals of the log-log", "Normal Q-Q", "Local exponent", "95% prediction"):
        assert expected in words(figure)


def test_the_band_is_the_fits_prediction_band():
    x, y = [1, 2, 3, 4, 5], [1.2, 1.9, 3.3, 3.8, 5.1]
    axes = panel(draw([result_from_columns("data", x, y)]), "Linear")
    band = next(each for each in axes.collections if each.get_label() == "95% prediction")
    corners = band.get_paths()[0].vertices
    at_start = corners[corners[:, 0] == 1, 1]
    assert (at_start.min(), at_start.max()) == pytest.approx(fit_line(x, y).prediction_band(1))


def test_local_exponents_skip_sizes_that_nearly_coincide():
    result = measured(
        lambda n: n**2 * (1.2 if n == 101 else 1), sizes=(100, 101, 200, 400), noise=0
    )
    assert local_exponents(curve_of(result))[1] == pytest.approx([2, 2])


def test_the_bowl_is_the_residual_sum_of_squares():
    x, y = np.array([1.0, 2, 4, 7]), np.array([2.0, 1, 5, 6])
    assert rss_at(fit_line(x, y), 0.3, -2.0) == pytest.approx(((y - 0.3 + 2 * x) ** 2).sum())


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (measured(lambda n: 0.0, "1", unit="counts"), "Every point lies on the line."),
        (measured(lambda n: 7.0, "1", unit="queries", noise=0), "queries against n"),
        (measured(lambda n: float(n // 400), "n", unit="counts", noise=0), "Log-log"),
        (measured(lambda n: 80.0 * n, "n", unit="B"), "100 kB"),
        (measured(lambda n: 1e-7 * 1.6**n, "exp", sizes=(4, 8, 12, 16, 20)), "Semi-log"),
        (measured(sizes=(1, 10, 100), noise=3), "95% confidence"),
        (measured(growth=None, sizes=(100, 200)), "too few sizes"),
        (measured(growth=None, sizes=(100,)), "has no class"),
        (replace(measured(), stopped=Stop("budget", 6400)), "Stopped before size 6,400 (budget)"),
        (replace(measured(), checks=[Check("memory", "1", "fail")]), "peak memory against n"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_every_kind_of_result_is_drawn(result, expected):
    assert expected in svg_words(draw([result]))


def test_nothing_measured_is_an_error_that_leaves_no_file(tmp_path):
    with pytest.raises(ProbeError, match="nothing to plot"):
        save_plot([measured(growth=None, sizes=())], tmp_path / "plot.png")
    assert not list(tmp_path.iterdir())


def test_predictions_are_marked_as_extrapolation():
    result = measured()
    result.predictions = [result.predict(10**6), result.predict(10**17)]
    axes = panel(result.plot(), "Predictions")
    x, y = line(axes, "extrapolated as O(n²), 90% interval")
    assert (x[0], x[-1]) == (SIZES[-1], 10**6)
    assert y[-1] == pytest.approx(result.predictions[0].cost.estimate)


def test_an_exponential_forecast_beyond_any_chart_is_left_out():
    result = measured(lambda n: 1e-7 * 1.6**n, "exp", sizes=(4, 8, 12, 16, 20))
    result.predictions = [result.predict(10**6)]
    assert "Predictions" not in words(result.plot())


@pytest.mark.parametrize(("slope", "size", "beyond"), [(1e-6, 500, False), (1e-3, 500_000, True)])
def test_a_race_marks_where_the_curves_cross(slope, size, beyond):
    figure = draw(race(slope))
    x, y = line(panel(figure, "Log-log"), "crossover")
    assert (x[0], y[0]) == pytest.approx((size, slope * size), rel=0.01)
    assert ("(extrapolated)" in words(panel(figure, "Log-log"))) == beyond


def test_shapes_are_named_by_shape_and_the_key_covers_no_point():
    figure = draw(shapes())
    assert "shop:sort is O(n) on sorted; O(n²) on reversed" in words(figure)
    figure.draw_without_rendering()
    for axes in figure.axes:
        key = axes.get_legend()
        assert [each.get_text() for each in key.get_texts()] == ["sorted O(n)", "reversed O(n²)"]
        points = np.concatenate([each.get_xydata() for each in axes.lines])
        assert not key.get_window_extent().count_contains(axes.transData.transform(points))


def test_two_sizes_have_a_solid_view_and_a_fit_for_each():
    result = two_sizes()
    figure = draw([result])
    assert figure.axes[0].name == "3d"
    for name, estimate in result.exponents.items():
        x, y = np.log(line(panel(figure, f"Log-log: time against {name}"), "fit"))
        assert (y[-1] - y[0]) / (x[-1] - x[0]) == pytest.approx(estimate.estimate)
    together = line(panel(figure, "Local exponent"), "both together")[1]
    assert together == pytest.approx(3, abs=0.1)


def test_old_is_drawn_against_new():
    old, new = measured(linear, "n"), measured()
    axes = panel(draw([new], compare_runs([old], [new])), "Log-log")
    assert line(axes, "old O(n)")[1] == pytest.approx([point.value for point in old.samples])
    assert line(axes, "new O(n²)")[1] == pytest.approx([point.value for point in new.samples])


def test_different_units_never_share_an_axis():
    figure = draw([measured(), measured(unit="B", id="shop:other")])
    assert [axes.get_ylabel() for axes in figure.axes] == ["time", "peak memory"]


def test_a_large_suite_draws_its_failures_first(monkeypatch):
    monkeypatch.setattr(plots, "MAX_SMALL_PLOTS", 4)
    figure = draw(suite(12, failing=[11]))
    assert len(figure.axes) == 4
    assert "case_011 O(n²) FAIL" in words(figure.axes[0])
    assert "4 of 12 are drawn" in words(figure)


def test_a_crowd_is_drawn_as_density_and_keeps_its_outlier():
    x = np.linspace(-5, 5, 200_000)
    y = 2 * x + np.random.default_rng(0).normal(size=len(x))
    y[1234] = 90
    result = result_from_columns("crowd", x, y, "speed", "dist")
    figure = draw([result])
    axes = panel(figure, "Linear: dist against speed")
    counts = axes.collections[0].get_array()
    assert (counts.sum(), counts[-1].sum()) == (len(x), 1)
    along, height = line(axes, "fit")
    assert height == pytest.approx(result.fits["linear"].b0 + result.fits["linear"].b1 * along)
    assert "O(" not in words(figure)
    assert "Log-log" not in words(figure)
    assert len(encode(figure, "svg")) < 300_000


def test_names_stay_text():
    entrants = [measured(id=AWKWARD), measured(linear, "n", id="bell\a\ud800 排序")]
    drawn = svg_words(draw(entrants))
    assert f"{AWKWARD} O(n²)" in drawn
    assert r"bell\x07\ud800 排序" in drawn
    columns = result_from_columns("data", [-1, 2, 3], [1, 5, 4], AWKWARD, AWKWARD)
    figure = draw([columns])
    assert AWKWARD in svg_words(figure).splitlines()
    figure.savefig(io.BytesIO())  # Under the user's settings, which would parse $x\oops$.


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("new/a.pdf", b"%PDF")]
)
def test_each_format_is_written_the_same_every_time(tmp_path, name, start):
    result, contents = measured(growth=None, sizes=(100, 200)), set()
    for _ in range(2):
        save_plot([result], tmp_path / name)
        contents.add((tmp_path / name).read_bytes())
    (content,) = contents
    assert content.startswith(start)


@pytest.mark.parametrize("name", ["plot.jpg", "plot", "png"])
def test_other_formats_are_refused(name):
    with pytest.raises(ProbeError, match=r"\.png, \.svg or \.pdf"):
        check_plot_path(name)


def test_the_users_settings_are_neither_used_nor_changed():
    result = measured(growth=None, sizes=(100, 200))
    plain = result.plot()._repr_png_()
    with matplotlib.rc_context({"text.usetex": True, "axes.facecolor": "black", "font.size": 30}):
        before = matplotlib.rcParams.copy()
        assert result.plot()._repr_png_() == plain
        assert dict.__eq__(matplotlib.rcParams, before)


def test_checking_a_name_loads_no_matplotlib_and_drawing_no_pyplot():
    code = """
import sys
from complexity_probe.report.plot_formats import check_plot_path
check_plot_path("a.png")
assert "matplotlib" not in sys.modules
from complexity_probe.analysis.external import result_from_columns
result_from_columns("data", [0, 1, 2], [1, 3, 4]).plot()._repr_png_()
assert "matplotlib.pyplot" not in sys.modules
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        (1e-5, "s", "10 µs"),
        (-0.02, "s", "−20 ms"),
        (1e4, "s", "10⁴ s"),
        (2.5e6, "B", "2.5 MB"),
        (5e5, "lines", "500k"),
        (2e-7, "", "2×10⁻⁷"),
    ],
)
def test_ticks_read_as_quantities(value, unit, expected):
    assert tick_text(value, unit) == expected


@pytest.mark.parametrize(("low", "high"), [(1001, 1009), (6, 20), (30, 900), (1e-9, 1e20)])
def test_a_log_axis_of_any_span_has_a_few_ticks(low, high):
    assert 3 <= len(log_ticks(low, high)) <= 8


def test_a_small_misfit_beside_large_values_is_not_called_exact():
    result = result_from_columns("data", [-1, 0, 1, 3], 1e12 + np.array([1, 3, 2, 7]))
    figure = draw([result])
    assert "lies on the line" not in words(figure)
    ticks = [each.get_text() for each in figure.axes[0].get_yticklabels()]
    assert len(set(ticks)) == len(ticks) > 2


def test_two_sizes_with_a_counter_that_stays_at_zero():
    result = two_sizes()
    result.samples = [replace(point, value=0.0, samples=[0.0]) for point in result.samples]
    assert "Every value is zero" in words(draw([result]))
