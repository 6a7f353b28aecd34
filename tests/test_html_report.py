"""The page of HTML, `probe report`, and the view in a notebook."""

import base64
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from report_support import AWKWARD, blamed, linear, measured, race, suite, two_sizes

from complexity_probe.analysis.comparison import compare_runs
from complexity_probe.analysis.external import result_from_columns, result_from_timings
from complexity_probe.cli.main import run
from complexity_probe.formats.saved_run import save_run
from complexity_probe.report import html
from complexity_probe.report.html import page
from complexity_probe.result import Note

pytestmark = pytest.mark.filterwarnings("error")


class Page(HTMLParser):
    """The elements of a page, and the text that a reader sees."""

    def __init__(self, source):
        super().__init__()
        self.source, self.elements, self.text = source, [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.elements and self.elements[-1][0] not in ("style", "title"):
            self.text += data

    def all(self, name):
        return [attributes for tag, attributes in self.elements if tag == name]

    def plot(self, title):
        source = next(each["src"] for each in self.all("img") if each["alt"].startswith(title))
        return "\n".join(ElementTree.fromstring(base64.b64decode(source.split(",")[1])).itertext())


def read(results, comparisons=()):
    return Page(page(results, comparisons, {}))


@pytest.fixture(scope="module")
def single():
    return read([blamed(expect="n")])


def test_the_verdict_comes_first_and_the_method_last(single):
    assert single.text.startswith("shop:dedupe is O(n²), expected O(n) FAIL")
    places = [single.text.index(each) for each in ("Plots", "Where the cost", "Samples", "Method")]
    assert places == sorted(places)
    assert "13O(n)for item in items:14O(n²)    if item not in seen:" in single.text


def test_every_plot_has_a_line_on_how_to_read_it(single):
    assert len(re.findall(r"<figcaption>\w", single.source)) == len(single.all("img")) == 7


def test_the_page_needs_no_other_file_and_no_script(single):
    links = [v for _, each in single.elements for k, v in each.items() if k in ("src", "href")]
    assert links
    assert all(link.startswith(("data:", "#")) for link in links)
    assert not single.all("script")
    assert not re.search(r"url\(|@import", single.source)


def test_the_bowl_marks_the_reported_fit(single):
    fit = blamed().fits["loglog"]
    assert f"minimum at b0 = {fit.b0:.4g}, b1 = {fit.b1:.4g}" in single.plot("Residual sum")


def test_two_sizes_have_their_own_solid_view():
    found = read([two_sizes()])
    assert "both together" in found.plot("Cost over n and m")
    assert "exponent of m" in found.text


def test_users_words_stay_text(undrawn):
    def pages(words):
        one = blamed(words, id=words, unit=words)
        other = replace(one, id=f"{words} again")
        columns = result_from_columns(words, [1, 2, 3], [1, 5, 4], words, f"{words} too")
        compared = compare_runs([one, other], [one])
        return [read([one]), read([one, other]), read([one], compared), read([columns])]

    for awkward, plain in zip(pages(AWKWARD), pages("Zebra"), strict=True):
        assert [tag for tag, _ in awkward.elements] == [tag for tag, _ in plain.elements]
        assert AWKWARD in awkward.text
    assert pages(AWKWARD)[0].text == pages("Zebra")[0].text.replace("Zebra", AWKWARD)


def test_text_that_cannot_be_encoded_is_spelt_out(undrawn, tmp_path):
    html.save_report([blamed("caf\udce9\x1b.py")], tmp_path / "page.html")
    assert r"caf\udce9\x1b.py" in (tmp_path / "page.html").read_text("utf-8")


def test_a_race_leads_with_its_crossover(undrawn):
    found = read(race())
    assert re.match(r"shop:with_set overtakes shop:dedupe near n = (499|500)\.", found.text)
    assert "Side by side" in found.text


def test_a_comparison_leads_with_what_regressed(undrawn):
    new = suite(3, failing=[2])
    found = read(new, compare_runs(suite(4), new))
    assert found.text.startswith("Compared: 1 regressed, 2 unchanged, 1 deselected")
    assert found.text.index("case_002") < found.text.index("case_000")
    for expected in ("O(n) → O(n²)", "Old against new", "DESELECTEDtests/test_shop.py"):
        assert expected in found.text


@pytest.mark.parametrize(("failing", "plotted"), [([], 0), ([150, 199], 2), (range(200), 8)])
def test_a_large_suite_lists_all_and_plots_what_needs_attention(undrawn, failing, plotted):
    found = read(suite(200, failing))
    assert len(found.all("details")) == len(found.all("polyline")) == 200
    assert len(found.all("img")) == 7 * plotted
    assert sum("open" in each for each in found.all("details")) == plotted
    targets = {f"#{each['id']}" for each in found.all("div") if "id" in each}
    assert {each["href"] for each in found.all("a")} == targets
    assert len(found.source) < 600_000


def test_a_dozen_series_get_a_plot_each(undrawn):
    assert len(read(suite(12)).all("img")) == 12


def test_a_result_with_nothing_measured_says_why():
    result = replace(measured(growth=None, sizes=()), notes=[Note("error", "It raised KeyError.")])
    for found in (read([result]), Page(result._repr_html_())):
        assert "shop:dedupe has no class" in found.text
        assert "It raised KeyError." in found.text
        assert not found.all("img")


def test_plain_regression_claims_no_class(undrawn):
    result = result_from_columns("cars", [100, 110, 120, 130], [72, 75, 78, 81], "speed", "dist")
    found = read([result])
    assert found.text.startswith("cars: dist = 42.000 + 0.3000·speed")
    assert "std. error" in found.text
    assert "O(" not in found.text
    assert "class" not in found.text


def test_a_long_table_of_sizes_is_thinned_and_says_so(undrawn):
    found = read([result_from_timings("many", {n: [1e-6 * n] for n in range(1, 2001)})])
    assert "60 of the 2,000 sizes" in found.text
    assert "2,0002 ms" in found.text


def test_a_notebook_shows_a_table_and_a_plot_and_styles_nothing_else():
    found = Page(blamed(AWKWARD)._repr_html_())
    assert AWKWARD in found.text
    assert "3,200" in found.text
    (picture,) = found.all("img")
    assert base64.b64decode(picture["src"].split(",")[1]).startswith(b"\x89PNG")
    style = re.search(r"<style>/\*.*?\*/(.*)</style>", found.source, re.DOTALL)[1]
    selectors = re.findall(r"^\s*([^@\n{]+)\{", style, re.MULTILINE)
    assert len(selectors) > 20
    assert all(".probe" in each for each in selectors)


@pytest.fixture
def saved(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    results = [measured(expect="n"), measured(linear, "n", "shop:dedupe_fast")]
    save_run(results, "run.json", compare_runs([measured(linear, "n")], results))
    return tmp_path


def test_report_writes_a_page_beside_the_run_and_again(saved, capsys):
    assert run(["report", "run.json"]) == run(["report", "run.json"]) == 0
    assert "Wrote run.html" in capsys.readouterr().out
    found = Page((saved / "run.html").read_text("utf-8"))
    assert found.text.startswith("Compared: 1 regressed, 1 new")
    assert "saved on: python 3." in found.text


def test_report_writes_only_what_is_asked_for(saved):
    assert run(["report", "run.json", "--plot", "a.svg", "--markdown", "a.md"]) == 0
    assert sorted(each.name for each in saved.iterdir()) == ["a.md", "a.svg", "run.json"]


@pytest.mark.parametrize(("name", "start"), [("shop:dedupe", "regressed"), ("fast", "is new")])
def test_only_prefers_a_whole_id(saved, name, start):
    assert run(["report", "run.json", "--only", name, "-o", "one.html"]) == 0
    assert re.match(rf"shop:\w+ {start}", Page((saved / "one.html").read_text("utf-8")).text)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run.json"], "run.html exists, and is no report"),
        (["run.json", "-o", "run.json"], "would overwrite run.json"),
        (["run.json", "--only", "shop:dedup3"], "Did you mean shop:dedupe"),
        (["run.json", "--plot", "a.gif"], ".png, .svg or .pdf"),
        (["run.html"], "no saved run"),
        (["absent.json"], "Cannot read absent.json"),
    ],
)
def test_report_refuses_bad_usage_and_loses_nothing(saved, capsys, arguments, message):
    (saved / "run.html").write_text("<p>my own page</p>")
    before = {each: each.read_bytes() for each in saved.iterdir()}
    assert run(["report", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert {each: each.read_bytes() for each in saved.iterdir()} == before


def test_a_real_run_writes_its_plot_and_page(tmp_path):
    plot, report = tmp_path / "a.png", tmp_path / "a.html"
    target = "lambda xs: [x for x in xs for y in xs]"
    options = ["--meter", "steps", "--sizes", "8..128", "--plot", plot, "--report", report]
    assert run([target, *map(str, options)]) == 0
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert "is O(n²) in Python lines" in Page(report.read_text("utf-8")).text
