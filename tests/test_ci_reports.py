from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from regression_support import built, culprit, write

from complexity_probe.analysis.bounds import check_bound
from complexity_probe.analysis.comparison import compare, compare_runs
from complexity_probe.report import comparison, github, markdown, terminal
from complexity_probe.report.console import plain
from complexity_probe.report.selection import overall_title
from complexity_probe.result import Caller


def checked(result, bound="n", kind="time"):
    return replace(result, checks=[check_bound(result, bound, kind)])


def as_html(text):
    return MarkdownIt("commonmark").enable("table").render(text)


@pytest.fixture(autouse=True)
def _in_a_workspace(tmp_path, monkeypatch):
    write(tmp_path, {"app/a,b.py": "", "app/shop.py": "", ".venv/site-packages/lib.py": ""})
    monkeypatch.chdir(tmp_path / "app")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))


def test_a_failure_annotates_the_culprits_line_from_the_repositorys_root():
    result = checked(built("n^2", id="m:f[100%\n::x]", culprits=[culprit("a,b.py")]))
    (line,) = github.annotations([checked(built()), result])
    assert line.startswith(
        "::error file=app/a%2Cb.py,line=14,title=Complexity of m%3Af[100%25%0A%3A%3Ax]"
        "::m:f[100%25%0A::x] is O(n²), expected O(n)%0A"
    )


def test_a_culprit_in_a_library_annotates_the_line_that_calls_it():
    callers = [Caller("shop.py", 3, "outer", ""), Caller("shop.py", 9, "inner", "")]
    result = built("n^2", culprits=[culprit("../.venv/site-packages/lib.py", callers=callers)])
    (line,) = github.annotations([result], [compare(built(), result)])
    assert line.startswith("::error file=app/shop.py,line=9,")


def test_a_memory_failure_does_not_blame_the_line_behind_the_time():
    (line,) = github.annotations([checked(built("n^2", culprits=[culprit()]), "1", "memory")])
    assert line.startswith("::error title=")


def test_failures_come_before_warnings():
    undecided, failed = checked(built(id="a", plausible=["n", "n^2"])), checked(built("n^2"))
    kinds = [line.split()[0] for line in github.annotations([undecided, failed])]
    assert kinds == ["::error", "::warning"]


def test_the_summary_leads_with_the_verdict_and_shows_the_culprit():
    results = [built(id="a"), built("n^2", id="b", culprits=[culprit()]), built(id="c")]
    text = markdown.summary(results, compare_runs([built(id="a"), built(id="b")], results))
    assert text.startswith("### Complexity: 1 failed, 1 passed, 1 measured but not checked\n")
    assert "shop.py:14 in dedupe: runs O(n) times, each O(n)\n    if item not in seen:" in text
    assert "| `b` | O(n) → O(n²) | O(n) |  | **regressed** |" in text


def test_users_text_stays_text_in_markdown():
    odd = "`<b>a|b</b> *x* [y](z)\n```\n# @someone"
    result = checked(built("n^2", id=odd, culprits=[culprit(source=odd)]))
    html = as_html(markdown.summary([result], [compare(None, result)]))
    assert not any(tag in html for tag in ("<b>", "<em>", "<a ", "<h1>"))
    assert html.count("<td><code>`&lt;b&gt;a|b&lt;/b&gt; *x* [y](z) ``` # @someone</code>") == 2


def test_a_summary_too_long_for_a_comment_is_cut_and_says_so():
    results = [checked(built("n^2", id=f"m:f{each}", culprits=[culprit()])) for each in range(600)]
    text = markdown.summary(results)
    assert len(text) <= 65_536
    assert "<em>The rest was cut" in as_html(text)


def test_a_constant_factor_is_shown_apart_from_growth():
    old = [built(id="slower"), built("n^2", id="better")]
    new = [built(id="slower", scale=3e-7), built(id="better")]
    lines = plain(comparison.render(compare_runs(old, new), "main")).splitlines()
    assert lines[0] == "Against main: 1 unchanged, 1 improved"
    assert " ".join(lines[3].split()) == "slower O(n) O(n) 3.00× slower UNCHANGED"
    assert " ".join(lines[4].split()) == "better O(n²) → O(n) O(n) IMPROVED"


def test_a_bound_on_memory_is_called_one_in_every_summary():
    results = [checked(built(), "n", "memory")]
    assert "O(n) memory" in plain(terminal.summary(results))
    assert "O(n) memory" in markdown.summary(results)


def test_a_title_does_not_hide_an_exceeded_bound_behind_no_change():
    result = checked(built("n^2"))
    title = overall_title([result], [compare(built("n^2"), result)])
    assert title == "Compared: 1 unchanged; 1 beyond the expected class"
