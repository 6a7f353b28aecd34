"""Lines are costed at sizes too slow to trace, and the alarm clock is left as it was found."""

import math
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from simulation import DOUBLINGS, reading_of, samples_of

from complexity_probe.analysis.verdict import judge

needs_alarm = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm clock")
TRACED, GLIMPSED = DOUBLINGS[:6], DOUBLINGS[-3:]


def copying(n):
    kept = [None] * 4000
    for _ in range(n):
        time.sleep(1e-5)
        kept = kept[:]


def by_source(reading, kind):
    return {reading.sites[key].source.strip(): cost for key, cost in reading.by_line[kind].items()}


@needs_alarm
def test_glimpses_see_each_line_of_a_loop_and_leave_the_rest_untraced():
    traced = []

    def loop(n):
        for _ in range(n):
            time.sleep(1e-5)
            traced.append(sys.gettrace() is not None)

    assert len(reading_of(loop, "glimpses", 2000, usual=0.2).by_line["seconds"]) == 3
    assert set(traced[-1500:]) == {True, False}


@needs_alarm
def test_glimpses_weigh_a_line():
    weights = by_source(reading_of(copying, "byte glimpses", 1000, usual=0.02), "glimpsed bytes")
    assert weights["kept = kept[:]"] == pytest.approx(8 * 4000, rel=0.1)


@needs_alarm
def test_a_timeout_keeps_its_handler_and_the_time_that_it_had_left():
    def on_timeout(number, frame):
        pytest.fail("A glimpse reached the timeout's handler.")

    handler, alarm = signal.signal(signal.SIGALRM, on_timeout), signal.alarm(100)
    try:
        assert reading_of(copying, "glimpses", 500, usual=0.01).value
        assert signal.getsignal(signal.SIGALRM) is on_timeout
        assert 50 < signal.getitimer(signal.ITIMER_REAL)[0] < 100
    finally:
        signal.alarm(alarm)
        signal.signal(signal.SIGALRM, handler)


@needs_alarm
def test_only_a_main_thread_that_has_no_use_for_the_alarm_is_glimpsed():
    def with_its_own_timeout(n):
        return signal.SIGALRM

    assert "glimpses" in reading_of(copying, "steps", 4).facts
    assert "glimpses" not in reading_of(with_its_own_timeout, "steps", 4).facts
    with ThreadPoolExecutor(1) as pool:
        assert "glimpses" not in pool.submit(reading_of, copying, "steps", 4).result().facts


def heavy(line, glimpsed_seconds=lambda n: 300e-9):
    """A loop of 500 lines an item, traced to 128 and glimpsed to 8,192."""
    lines = {"work()": {"runs": lambda n: 500 * n}, "line": {"runs": lambda n: n, **line}}
    samples = samples_of(lambda n: n * 15e-6, lines, TRACED)
    for size in GLIMPSED * 2:
        samples.add("glimpses", size, 10_000)
        samples.add_lines("glimpsed runs", size, {"work()": 9980, "line": 20})
        samples.add_lines("seconds", size, {"work()": 220e-9, "line": glimpsed_seconds(size)})
    return samples


@pytest.mark.parametrize(("cap", "growth"), [(math.inf, "n^2"), (500, "n"), (1500, "n")])
def test_a_scan_behind_heavy_python_is_told_from_a_window(cap, growth):
    def seconds(n):
        return 300e-9 + 1e-9 * sum(min(i, cap) for i in range(n)) / n

    assert str(judge(heavy({"seconds": seconds}, seconds), "auto").growth) == growth


@pytest.mark.parametrize(("cap", "growth"), [(math.inf, "n^2"), (500, "n")])
def test_a_copy_is_told_from_a_window_whatever_its_header(cap, growth):
    def copied(n):
        return 20_000 + 8 * sum(min(i, cap) for i in range(n)) / n

    samples = heavy({"bytes": copied})
    assert "byte glimpses" in judge(samples, "auto").wants
    for size in (2048, 4096):
        samples.add("byte glimpses", size, 10_000)
        samples.add_lines("glimpsed bytes", size, {"line": copied(size)})
    assert str(judge(samples, "auto").growth) == growth


def test_a_loop_that_only_runs_at_large_sizes_is_traced_there():
    samples = heavy({})
    assert not judge(samples, "auto").wants
    samples.add_lines("glimpsed runs", 8192, {"for old in everything:": 600})
    assert "steps" in judge(samples, "auto").wants


@pytest.mark.parametrize(("far", "growth"), [([530, 980, 2100], "n^2"), ([900, 1400, 1000], "n")])
def test_a_copy_that_hid_among_the_headers_is_found_by_glimpses(far, growth):
    samples = heavy({"bytes": lambda n: 312})
    for size, copied in zip((256, 512, 1024), far, strict=True):
        samples.add("byte glimpses", size, 10_000)
        samples.add_lines("glimpsed bytes", size, {"line": 312 + 10 * copied})
    assert str(judge(samples, "auto").growth) == growth
