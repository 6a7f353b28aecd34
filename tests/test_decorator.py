"""The decorator, called directly: no test runner is needed to run a check."""

import asyncio
import inspect
import itertools
import os
import random
import re
import subprocess
import sys
import threading
import time
import traceback
import unittest
from dataclasses import replace
from unittest import mock

import pytest

from complexity_probe import Args, ComplexityError, ProbeError, complexity, measured, probe
from complexity_probe.testing import trial
from complexity_probe.testing.failures import as_arguments

SMALL = "16..512"
# For tests of how calls are made. No noise in timing takes constant work beyond it.
LAX = "n^3"
# A size from which a test hangs, above enough others to give a forecast.
HANGS_FROM = 64


def quadratic(items):
    return sum(1 for _ in items for _ in items)


def failure_of(test, kind=ComplexityError, **fixtures):
    with pytest.raises(kind) as raised:
        test(**fixtures)
    return raised.value


def files_in(error):
    return {frame.filename for frame in traceback.extract_tb(error.__traceback__)}


def run_case(case):
    outcome = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(case).run(outcome)
    return outcome


def test_a_failure_shows_expected_found_sizes_culprit_and_seed():
    @complexity("n", seed=7, sizes="16..256")
    def test(items):
        quadratic(items)

    error = failure_of(test)
    assert "is O(n²), expected O(n)" in str(error)
    assert "for _ in items for _ in items" in str(error)
    assert re.search(r"\n +256 ", str(error))
    assert "seed 7" in str(error)
    assert files_in(error) == {__file__}


def test_faster_than_declared_passes_after_real_calls():
    sizes = set()

    @complexity(LAX, sizes=SMALL)
    def test(items):
        sizes.add(len(items))
        sum(items)

    test()
    assert sizes >= {16, 512}


def test_a_memory_bound_is_checked():
    @complexity(memory="1", input="n", sizes="1e3..3e4")
    def test(n):
        bytearray(n)

    assert "memory within O(1): found O(n)" in str(failure_of(test))


@pytest.mark.parametrize("kind", [AssertionError, KeyError])
def test_the_tests_own_error_is_the_failure(kind):
    @complexity("n", sizes=SMALL)
    def test(items):
        if len(items) > 100:
            raise kind("too long")

    error = failure_of(test, kind)
    assert error.__notes__ == ["at n = 128"]
    assert files_in(error) == {__file__}
    assert error.__context__ is None


def test_ctrl_c_is_raised_again():
    @complexity("n", sizes=SMALL)
    def test(items):
        if len(items) > 100:
            raise KeyboardInterrupt

    failure_of(test, KeyboardInterrupt)


def test_each_call_has_setup_then_teardown_and_its_fixtures():
    def rows(log, n):
        log.append(("setup", n))
        yield n
        log.append(("teardown", n))

    @complexity(LAX, input=rows, sizes=SMALL)
    def test(count, log):
        log.append(("call", count))

    log = []
    test(log=log)
    assert log == [(step, n) for _, n in log[::3] for step in ("setup", "call", "teardown")]
    assert {n for _, n in log} >= {16, 512}


def test_the_signature_asks_for_fixtures_only():
    @complexity("n", input=lambda size, db: size, args={"k": 3}, meter=lambda log: len(log))
    def test(items, k, tmp_path): ...

    assert list(inspect.signature(test).parameters) == ["tmp_path", "db", "log"]


@pytest.mark.parametrize(
    "options",
    [
        {"input": lambda n: Args([0] * n, "right"), "args": {"k": 3}},
        {"input": lambda n: Args([0] * n, k=3, right="right")},
        {"input": {"left": lambda n: [0] * n, "right": lambda n: "right"}, "args": {"k": 3}},
        {"args": {"k": 3, "right": "right"}},
    ],
)
def test_several_arguments(options):
    seen = set()

    @complexity(LAX, sizes=SMALL, **options)
    def test(left, right, k, fixture):
        seen.add((type(left), right, k, fixture))

    test(fixture="value")
    assert seen == {(list, "right", 3, "value")}


def test_two_sizes():
    @complexity("n + m", sizes={"n": "8..128", "m": "8..128"})
    def test(left: list[int], right: list[int]):
        for _ in left:
            for _ in right:
                pass

    assert "expected O(n + m)    FAIL" in str(failure_of(test))


def test_the_worst_shape_decides():
    @complexity("n", shapes="sorted,reversed", sizes="16..256")
    def test(items):
        if items[0] > items[-1]:
            quadratic(items)

    assert str(failure_of(test)).startswith("test_decorator:test[reversed] is O(n²)")


def test_amortised_cost():
    @complexity("1", amortised=True, sizes="16..256")
    def test(items: list[int]):
        for _ in items:
            pass

    assert "is O(n) per operation, amortised" in str(failure_of(test))


def test_only_the_measured_block_counts():
    @complexity("n^1.5", sizes="8..128")
    def test_outside(items):
        quadratic(items)
        with measured():
            for _ in items:
                pass
        quadratic(items)

    @complexity("n", sizes="16..256")
    def test_inside(items):
        with measured():
            quadratic(items)

    test_outside()
    assert "is O(n²)" in str(failure_of(test_inside))


def test_drift_is_named_and_never_passes():
    rows, scanned = [], [0]

    @complexity("n^3", meter=lambda: scanned[0], sizes=SMALL)
    def test(items):
        rows.extend(items)
        scanned[0] += len(rows)

    message = str(failure_of(test))
    assert "INCONCLUSIVE" in message
    assert "Drift" in message


@pytest.mark.parametrize("bound", ["n", None])
def test_too_little_evidence_names_the_argument_to_change(bound):
    @complexity(bound, budget=0.05)
    def test(items):
        time.sleep(0.06)

    message = str(failure_of(test))
    assert "budget=" in message
    assert "--" not in message


def spin():
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


HANGS = {
    "loop": spin,
    "sleep": lambda: time.sleep(60),
    "regex": lambda: re.match(r"(a+)+b", "a" * 40),
}


def hanging(hang, log):
    def staged(n):
        yield n
        log.append(n)

    @complexity("n", input=staged, budget=0.8)
    def test(n):
        if n >= HANGS_FROM:
            hang()

    return test


@pytest.mark.parametrize("name", ["loop"] if sys.platform == "win32" else HANGS)
def test_a_hang_is_interrupted_and_torn_down(name):
    log = []
    assert "INCONCLUSIVE" in str(failure_of(hanging(HANGS[name], log)))
    assert max(log) >= HANGS_FROM


def test_a_hang_is_interrupted_off_the_main_thread():
    errors = []
    thread = threading.Thread(
        target=lambda: errors.append(failure_of(hanging(spin, []))), daemon=True
    )
    thread.start()
    thread.join(30)
    assert "INCONCLUSIVE" in str(errors[0])


@pytest.mark.parametrize("asynchronous", [True, False])
def test_an_endless_wait_is_cancelled_and_torn_down(asynchronous):
    if sys.platform == "win32" and not asynchronous:
        pytest.skip("only a signal wakes an idle loop")
    log = []

    async def staged(n):
        yield n
        log.append(n)

    async def test_async(n):
        await asyncio.sleep(60 * (n >= HANGS_FROM))

    def test_sync(n):
        return test_async(n)

    test = complexity("n", input=staged, budget=0.8)(test_async if asynchronous else test_sync)
    error = failure_of((lambda: asyncio.run(test())) if asynchronous else test)
    assert "INCONCLUSIVE" in str(error)
    assert max(log) >= HANGS_FROM


def test_it_runs_in_the_tests_thread_and_leaves_no_trace():
    threads = set()

    @complexity(LAX, sizes=SMALL)
    async def test(items):
        threads.add(threading.get_ident())

    before = random.getstate(), sys.gettrace(), threading.active_count()
    asyncio.run(test())
    assert threads == {threading.get_ident()}
    assert (random.getstate(), sys.gettrace(), threading.active_count()) == before


def test_unittest_cases():
    class Case(unittest.IsolatedAsyncioTestCase):
        async def asyncSetUp(self):
            self.loop, self.item = asyncio.get_running_loop(), "row"

        def rows(self, n):
            return [self.item] * n

        @complexity(LAX, input=rows, sizes=SMALL)
        def test_passes(self, items):
            self.assertEqual(items[0], "row")

        @complexity("n", sizes="16..256")
        async def test_fails(self, items):
            self.assertIs(asyncio.get_running_loop(), self.loop)
            await asyncio.sleep(0)
            quadratic(items)

        @complexity("n")
        def test_skips(self, items):
            self.skipTest("not here")

    outcome = run_case(Case)
    ((failed, text),) = outcome.failures
    assert (outcome.testsRun, outcome.errors, len(outcome.skipped)) == (3, [], 1)
    assert failed.id().endswith("test_fails")
    assert "is O(n²)" in text
    assert "trial.py" not in text
    assert "decorator.py" not in text.replace("test_decorator.py", "")


@pytest.mark.parametrize("outside", [True, False])
def test_mock_patch_in_either_order(outside):
    calls = itertools.count()

    def test(items, dice, fixture):
        assert (random.triangular, fixture) == (dice, "value")
        next(calls)

    patch, check = mock.patch("random.triangular"), complexity(LAX, sizes="16..64")
    (patch(check(test)) if outside else check(patch(test)))(fixture="value")
    assert next(calls) > 3


@pytest.mark.parametrize("autospec", [True, None])
def test_a_mock_is_never_taken_for_the_input(autospec):
    total = [0]

    @mock.patch("shlex.quote", autospec=autospec)
    @complexity("1", meter=lambda: total[0], sizes=SMALL)
    def test(items, *mocks):
        total[0] += len(items) if isinstance(items, list) else 0

    assert "is O(n) in counts" in str(failure_of(test))


def test_a_fixture_is_never_taken_for_the_input():
    def test(rows): ...

    with pytest.raises(ProbeError, match="asks for a fixture of that name"):
        complexity("n", input=lambda n, rows: rows * n)(test)


def test_a_function_that_is_no_test_is_unchanged_and_probed_against_its_bound():
    def pairs(items):
        return quadratic(items)

    assert complexity("n", sizes="16..256")(pairs) is pairs
    assert pairs([1, 2]) == 4
    assert [(each.expected, each.status) for each in probe(pairs).checks] == [("n", "fail")]


def test_a_test_that_is_given_its_input_is_only_called():
    @complexity("1")
    def test(items, scale=2):
        return len(items) * scale

    assert (test([1, 2, 3]), test(items=[1])) == (6, 2)


def test_decorating_loads_neither_numpy_nor_the_measuring_code():
    code = """
import sys
from complexity_probe import complexity
@complexity("n log n", sizes="1e3..1e5")
def test_connection(items): return "called"
assert test_connection([]) == "called" and not hasattr(test_connection, "__wrapped__")
print([name for name in sys.modules if name.startswith(("numpy", "complexity_probe.measure"))])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("decorate", "message"),
    [
        (lambda: complexity("n lg"), "n lg"),
        (lambda: complexity("n", memory="lots"), "lots"),
        (lambda: complexity(1), "A bound is text"),
        (lambda: complexity(quadratic), "needs its parentheses"),
        (lambda: complexity("n", size=[1, 2, 3]), "Did you mean sizes"),
        (lambda: complexity("n", budget=0), "above zero"),
        (lambda: complexity("n", sizes=dict.fromkeys("abc", SMALL)), "with args="),
        (lambda: complexity("n")(sorted), "written in Python"),
        (lambda: complexity("n")(complexity("1")(lambda items: 0)), "applied twice"),
        (lambda: complexity("n")(test_two_sizes), "no parameter to take the input"),
    ],
)
def test_bad_usage_is_refused_when_decorating(decorate, message):
    with pytest.raises(ProbeError, match=message):
        decorate()


def test_a_parameter_that_nothing_fills_is_named():
    @complexity("n", input=lambda n: n, sizes=SMALL)
    def test(items, tmp_pth): ...

    error = failure_of(test, ProbeError)
    assert "'tmp_pth'. That is no fixture" in str(error)
    assert files_in(error) == {__file__}


def test_instructions_refuse_fixtures():
    @complexity("n", meter="instructions")
    def test(items, db): ...

    assert "db cannot follow" in str(failure_of(test, ProbeError, db=object()))


def test_instructions_are_counted_in_a_worker(monkeypatch):
    """Lines stand in for instructions. test_worker.py has valgrind, which takes seconds."""
    asked, here = [], os.getpid()

    def in_lines(real):
        def call(subjects, plan, **options):
            asked.append(plan.meter)
            return real(subjects, replace(plan, meter="steps"), **options)

        return call

    for name in ("open_worker", "run_session"):
        monkeypatch.setattr(trial, name, in_lines(getattr(trial, name)))

    @complexity("1", meter="instructions", sizes=SMALL, input="range(n)")
    def test(items):
        assert os.getpid() != here
        for _ in items:
            pass

    assert "is O(n) in Python lines" in str(failure_of(test))
    assert asked == ["instructions"] * 2


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("Raise --budget or --max-memory.", "Raise budget= or max_memory=."),
        ("Drop --meter, or use --meter instructions.", 'Drop meter=, or use meter="instructions".'),
        ("Try --input text, or --input module:function", 'Try input="text", or input=function'),
        ("--input path=file or --arg path=VALUE", 'input={"path": "file"} or args={"path": VALUE}'),
        ("Pass --no-consume to it", "Pass consume=False to it"),
    ],
)
def test_flags_are_spelt_as_arguments(flags, arguments):
    assert as_arguments(flags) == arguments
