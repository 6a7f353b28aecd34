"""Tables as people save them give the clean table's result, or an error that names the row."""

import pytest
from fit_support import codes, fit_text, values

from complexity_probe.errors import ProbeError
from complexity_probe.formats import table

CLEAN = "n,seconds\n1000,0.0015\n2000,0.006\n4000,0.024\n8000,0.096\n"
SECONDS = {1000: 0.0015, 2000: 0.006, 4000: 0.024, 8000: 0.096}
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
MILLISECONDS = "\n1000,1.5\n2000,6\n4000,24\n8000,96\n"

SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": "  n   seconds\n 1000  0.0015\n2000 0.006 \n4000   .024\n8000 9.6e-2",
    "gnuplot": "# " + CLEAN.replace(",", " "),
    "markdown": "|n|seconds|\n|--|--:|\n|1000|0.0015|\n|2000|0.006|\n|4000|0.024|\n|8000|0.096|",
    "decimal commas": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "dotted thousands": SEMICOLONS.replace("000;", ".000;"),
    "spaced thousands": SEMICOLONS.replace("000;", "\xa0000;"),
    "quoted thousands": 'n,seconds\n"1,000",0.0015\n"2,000",0.006\n"4,000",0.024\n"8,000",0.096',
    "thousands as k": CLEAN.replace("000,", "k,"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Sorting, second try\n\nLoad: 0.4, 0.3, 0.1\n" + CLEAN,
    "padded title": "Run 7,\n,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,\n"),
    "comments": CLEAN.replace("\n", "\n# warm\n"),
    "header again": CLEAN.replace("4000,", "n,seconds\n4000,"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "upper case": CLEAN.upper(),
    "row numbers": ",seconds,n\n0,0.0015,1000\n1,0.006,2000\n2,0.024,4000\n3,0.096,8000",
    "unit in brackets": "Input size,Time (ms)" + MILLISECONDS,
    "unit after underscore": "n,time_ms" + MILLISECONDS,
    "unit in camel case": "inputSize,elapsedMs" + MILLISECONDS,
    "unit per call": "n,ms/op" + MILLISECONDS,
    "unit in cells": "n,time\n1000,1.5 ms\n2000,6 ms\n4000,24 ms\n8000,96 ms",
    "mixed units in cells": "n,time\n1000,1500 µs\n2000,6ms\n4000,24 ms\n8000,0.096 s",
    "column of units": "n,time,unit\n1000,1500,us\n2000,6,ms\n4000,24,ms\n8000,0.096,s",
}


@pytest.mark.parametrize("form", SAME)
def test_same_result_as_a_clean_table(tmp_path, form):
    (result,) = fit_text(tmp_path, SAME[form])
    assert (result.growth, result.unit) == ("n^2", "s")
    assert values(result) == pytest.approx(SECONDS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("0.0015", "n/a"), "line 2: seconds is 'n/a'.*--skip-missing"),
        (CLEAN.replace("0.024", ""), "line 4: seconds is empty"),
        (CLEAN.replace("0.024", "slow"), "line 4: seconds is 'slow', which is not a number"),
        (CLEAN.replace("0.024", "inf"), "line 4: seconds is 'inf'"),
        (CLEAN.replace("0.024", "1e999"), "line 4.*too large"),
        (CLEAN.replace("0.024", "0,024"), "line 4: there are 3 cells"),
        (CLEAN.replace("0.024", "24 ms"), "line 4.*Give a unit in all"),
        (CLEAN.replace("0.024", '"0.024'), "from line 4.*quotes"),
        (CLEAN.replace("4000", "#4000"), "line 4: n is '#4000'"),
        (CLEAN.replace("4000,0.024", "#N/A,#N/A"), "line 4: n is .#N/A"),
        (CLEAN + "Total,0.1275\n", "line 6: n is 'Total'"),
        (SEMICOLONS.replace("0,024", "0.024"), "line 4.*decimal mark here is ','"),
        ("n;ms\n1.000;2\n2.000;4\n4.000;8\n", "line 2: n is '1.000'.*--decimal"),
        ('n,ms\n"1,000",2\n"2,000",4\n"4,000",8\n', "line 2: n is '1,000'.*--decimal"),
        ("input size time\n1 2\n2 4\n3 6\n", "line 2: there are 2 cells"),
        ("n,time (µs)\n1,2\n2,4\n3,6\n".encode("cp1252"), "line 1.*--encoding"),
        ("a,b,c\n1,2,3\n2,4,5\n3,7,9\n", "--x and --y.*a, b, c"),
        ("x,y\n1,2\n1,3\n1,4\n", "x is constant"),
        ("x,y\n1,2\n2,3\n", "needs 3 rows"),
        ("", "it is empty"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, content, message):
    with pytest.raises(ProbeError, match=message):
        fit_text(tmp_path, content)


def test_options_settle_what_is_unclear(tmp_path):
    content = "n;µs\n1.000;2\n2.000;4\n4.000;8\n8.000;\n".encode("cp1252")
    options = {"decimal": ",", "encoding": "cp1252", "skip_missing": True, "expect": "n"}
    (result,) = fit_text(tmp_path, content, **options)
    assert values(result) == pytest.approx({1000: 2e-6, 2000: 4e-6, 4000: 8e-6})
    assert "skipped" in codes(result)
    assert result.status == "inconclusive", "the missing size may have timed out"


def test_a_table_without_a_header_keeps_its_first_row(tmp_path):
    (result,) = fit_text(tmp_path, "-1,5%\n0,7%\n1.5,10%\n")
    assert (result.rows.x, result.rows.y) == ([-1, 0, 1.5], [5, 7, 10])


@pytest.mark.parametrize("y", ["time", "TIME (MS)", "time_ms", "3"])
def test_a_column_is_found_by_any_form_of_its_name(tmp_path, y):
    (result,) = fit_text(tmp_path, "N,other,Time (ms)\n1,9,2\n4,9,8\n16,9,32", x="n", y=(y,))
    assert values(result)[4] == pytest.approx(0.008)


def test_a_misspelt_column_gets_a_suggestion(tmp_path):
    with pytest.raises(ProbeError, match="Did you mean seconds"):
        fit_text(tmp_path, CLEAN, y=("second",))


def two_series(header, first, second):
    rows = [f"{first},{n},{n}\n{second},{n},{n * n}" for n in (10, 100, 1000, 10000)]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        (two_series("algorithm,n,ns", "a", "b"), ["a", "b"]),
        (two_series("algorithm,n,ns", "a", "b").replace("b,100,", "B ,100,"), ["a", "b"]),
        (two_series("depth,n,ns", 1, 2), ["depth=1", "depth=2"]),
        ("n,a,b\n10,1,1\n100,10,100\n1000,100,10000\n", ["a", "b"]),
    ],
)
def test_series_are_split_so_that_the_fast_one_hides_none(tmp_path, content, ids):
    results = fit_text(tmp_path, content, expect="n")
    assert [result.id for result in results] == ids
    assert [result.status for result in results] == ["pass", "fail"]


def test_series_that_are_pooled_pass_no_bound(tmp_path):
    (result,) = fit_text(tmp_path, two_series("name,n,ns", "a", "b"), pool=True, expect="n")
    assert result.status == "inconclusive"


def test_repeats_are_one_series_and_no_evidence_about_the_slope(tmp_path):
    rows = [f"{run},{n},{t * (1 + run / 10)}" for run in range(3) for n, t in SECONDS.items()]
    (result,) = fit_text(tmp_path, "\n".join(["run,n,seconds", *rows]))
    assert result.fits == fit_text(tmp_path, CLEAN)[0].fits
    assert [len(point.samples) for point in result.samples] == [3] * 4


@pytest.mark.parametrize(
    "content",
    [
        "year,time\n1990,130\n2000,127\n2010,124\n2020,122",
        "size,price\n50,100\n100,210\n400,790\n900,1800",
        "n,ops/s\n10,5\n100,50\n1000,500\n10000,900",
        "n,loss\n10,500\n100,50\n1000,5\n10000,1",
        "n,seconds\n0,0\n100,1\n1000,10\n10000,100",
        "n,seconds\n1.5,1\n100,2\n1000,10\n10000,100",
    ],
)
def test_what_is_no_cost_gets_no_class(tmp_path, content):
    (result,) = fit_text(tmp_path, content)
    assert (result.is_cost, result.growth, result.plausible) == (False, None, [])
    assert "no-class" in codes(result)


def test_expect_on_what_is_no_cost_is_refused(tmp_path):
    with pytest.raises(ProbeError, match="add --cost"):
        fit_text(tmp_path, "speed,dist\n4,2\n10,20\n25,85", expect="n")
    with pytest.raises(ProbeError, match=r"line 2: seconds is '0'.*above zero"):
        fit_text(tmp_path, CLEAN.replace("0.0015", "0"), expect="n")


def test_many_sizes_are_pooled_and_keep_their_exponent(tmp_path):
    (result,) = fit_text(tmp_path, "n,ns\n" + "\n".join(f"{n},{n * n}" for n in range(1, 5000)))
    assert (result.growth, codes(result)) == ("n^2", ["pooled"])
    assert result.exponent == pytest.approx(2, abs=0.01)


def test_past_the_limit_it_refuses(tmp_path):
    with pytest.raises(ProbeError, match="limit of 10,000,000 rows"):
        fit_text(tmp_path, "x,y\n" + "1,2\n" * (table.MAX_ROWS + 1))


def test_a_short_series_is_not_merged_into_a_long_one(tmp_path):
    long, short = fit_text(tmp_path, "name,n,ns\na,10,1\na,100,100\na,1000,10000\nb,1000,1")
    assert (long.growth, short.growth) == ("n^2", None)


def test_series_that_share_a_name_keep_their_rows_and_get_ids_of_their_own(tmp_path):
    content = two_series("kind;mode;n;ns", "a+b;c", "a;b+c").replace(",", ";").replace("+", ", ")
    results = fit_text(tmp_path, content, by=("kind", "mode"))
    assert [(each.id, each.growth) for each in results] == [("a, b, c", "n"), ("a, b, c #2", "n^2")]
