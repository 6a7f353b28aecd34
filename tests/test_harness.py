"""What is and is not counted in a call. Counts are exact, so these need no clock."""

import asyncio
import bisect
import functools
import heapq
import io
import itertools
import random
import sys

import numpy as np
import pytest
from simulation import Clock, codes, measure, reading_of

from complexity_probe import measured

SMALL = "16..512"


def count(n):
    return sum(1 for _ in range(n))


def steps(function, **given):
    return measure(function, **{"meter": "steps", "sizes": SMALL, **given})


def test_building_and_freeing_are_not_timed():
    clock = Clock()

    class Costly:
        def __init__(self, n=1000):
            self.n = n
            clock.now += n * n

        def __del__(self):
            clock.now += self.n

    def function(data):
        clock.now += 1e-4
        return data

    result = measure(function, clock, input=Costly, meter="time", sizes=SMALL)
    assert [point.value for point in result.samples] == pytest.approx([1e-4] * 6, rel=1e-3)


def test_a_function_that_changes_its_input_always_gets_a_fresh_one():
    lengths = []

    def drain(xs):
        lengths.append(len(xs))
        xs.clear()

    measure(drain, sizes="1e3..3e4")
    assert min(lengths) == 1000


def test_a_function_that_caches_on_an_unchanged_input_is_measured_cold():
    class Opaque:
        def __init__(self, n):
            self.n, self.total = n, None

        def __reduce__(self):
            return Opaque, (self.n,)

    def total(data):
        data.total = data.total or sum(range(data.n))

    assert measure(total, input=Opaque).growth == "n"


cached_count = functools.cache(count)
MEMO = {}


def by_global(n):
    if n not in MEMO:
        MEMO[n] = count(n)
    return MEMO[n]


def by_default(n, memo={}):  # noqa: B006
    if n not in memo:
        memo[n] = count(n)
    return memo[n]


@pytest.mark.parametrize(
    "function", [cached_count, lambda n: cached_count(n), by_global, by_default]
)
def test_memoised_functions_are_measured_cold(function):
    result = steps(function)
    assert all(point.value > point.size["n"] for point in result.samples)


def test_a_record_of_calls_is_no_memo():
    seen = set()
    steps(lambda n: seen.add(n) or count(n), sizes=[10, 20, 40])
    assert seen == {10, 20, 40}


def test_a_lazy_proxy_is_not_woken():
    class Proxy:
        def __getattribute__(self, name):
            raise RuntimeError("not configured")

    settings = Proxy()
    assert steps(lambda n: count(n) if n else settings).growth == "n"


async def waits(n):
    for _ in range(n):
        await asyncio.sleep(0)


async def streams(n):
    for i in range(n):
        yield i


@pytest.mark.parametrize(
    "function",
    [lambda n: (i for i in range(n)), lambda n: map(lambda i: i, range(n)), waits, streams],  # noqa: C417
)
def test_lazy_work_is_finished(function):
    assert steps(function).growth == "n"


def test_no_consume():
    assert steps(lambda n: (i for i in range(n)), consume=False).growth == "1"


def test_a_file_is_not_consumed():
    files = []
    result = steps(lambda n: files.append(io.StringIO("a\n" * n)) or files[-1])
    assert {file.tell() for file in files} == {0}
    assert "unconsumed" in codes(result)


def test_an_endless_iterator_has_no_class():
    result = measure(lambda n: itertools.count(n))
    assert result.growth is None
    assert "--no-consume" in result.notes[0].text


def test_only_the_measured_block_counts():
    def function(n):
        count(n * n)
        with measured():
            count(n)

    assert steps(function, sizes="8..128").growth == "n"


def test_the_seed_decides_the_inputs_and_leaves_the_callers_generator_alone():
    def inputs(seed):
        seen = []
        steps(seen.append, input=lambda n: random.random(), sizes=[1, 2, 4], seed=seed)
        return seen[0]

    state = random.getstate()
    assert inputs(1) == inputs(1) != inputs(2)
    assert random.getstate() == state


def test_hooks_and_primitives_are_put_back():
    before = sys.gettrace(), sys.getprofile(), sorted, heapq.heappop
    measure(lambda xs: [sorted(xs), heapq.heappop(xs), xs.sort()], sizes=SMALL)
    assert (sys.gettrace(), sys.getprofile(), sorted, heapq.heappop) == before


def heap_sort(xs):
    heapq.heapify(xs)
    return [heapq.heappop(xs) for _ in range(len(xs))]


@pytest.mark.parametrize(
    ("function", "given", "growth"),
    [
        (sorted, "floats", "n log n"),
        (lambda xs: xs.sort(key=abs), "floats", "n log n"),
        (heap_sort, "floats", "n log n"),
        (lambda array: np.argsort(array), "array", "n log n"),
        (lambda xs: bisect.bisect(xs, 5), "sorted", "log n"),
    ],
)
def test_log_factors_inside_c_come_from_exact_evidence(function, given, growth):
    result = measure(function, input=given, sizes="32..2048")
    assert (result.growth, result.evidence) == (growth, "comparisons")


def test_a_counter_is_a_meter():
    queries = []
    result = measure(
        lambda n: queries.extend(range(n + 1)), meter=queries.__len__, sizes=SMALL, expect="1"
    )
    assert [point.value for point in result.samples] == [17, 33, 65, 129, 257, 513]
    assert result.status == "fail"


def test_a_counter_that_stays_at_zero_is_constant():
    result = measure(count, meter=lambda: 0, sizes=SMALL, expect="1")
    assert (result.status, result.exponent, result.fits["loglog"]) == ("pass", None, None)


def test_steps_pass_no_bound_that_work_in_c_breaks():
    result = steps(lambda xs: [x in xs for x in xs], sizes="64..2048", expect="n")
    assert (result.growth, result.status) == ("n", "inconclusive")
    assert "work-in-c" in codes(result)


@pytest.mark.parametrize(
    ("function", "growth"),
    [(count, "1"), (lambda n: [0] * n, "n"), (lambda n: [[0] * n for _ in range(n)], "n^2")],
)
def test_memory_is_a_meter_and_a_bound(function, growth):
    assert measure(function, meter="memory", sizes=SMALL).growth == growth
    result = measure(function, sizes=SMALL, expect_memory="n")
    assert (result.memory.growth, result.status) == (growth, "fail" if growth == "n^2" else "pass")


def test_a_deep_stack_is_memory():
    def recurse(n):
        return n and recurse(n - 1)

    assert measure(recurse, sizes="8..256").memory.growth == "n"


def test_a_culprit_in_a_library_comes_with_the_path_to_it():
    import copy

    def snapshots(xs):
        return [copy.deepcopy(xs) for _ in xs]

    first = measure(snapshots, sizes="4..64").culprits[0]
    assert first.file.endswith("copy.py")
    assert (first.growth, first.runs, first.each) == ("n^2", "n^2", "1")
    assert "copy.deepcopy(xs)" in first.callers[0].source


def test_shrinking_the_input_takes_no_memory():
    def drain(xs):
        while xs:
            xs.pop()

    assert measure(drain, expect_memory="1").status == "pass"


@pytest.mark.parametrize("sizes", [range(100, 501, 100), range(100, 1001, 100), "100..1000"])
@pytest.mark.parametrize("function", [lambda xs: [x for x in xs], lambda n: list(range(n))])  # noqa: C416
def test_memory_at_narrow_sizes(function, sizes):
    assert measure(function, sizes=sizes).memory.plausible == ["n"]


def test_a_memo_on_a_bound_object_is_measured_cold():
    class Service:
        def __init__(self):
            self.known = {}

        def total(self, n):
            if n not in self.known:
                self.known[n] = count(n)

    assert steps(functools.partial(lambda service, n: service.total(n), Service())).growth == "n"


def test_a_memo_in_a_module_that_the_call_imports_is_measured_cold(tmp_path, monkeypatch):
    (tmp_path / "late_import.py").write_text(
        "known = {}\n"
        "def total(n):\n"
        "    if n not in known:\n"
        "        known[n] = sum(i for i in range(n))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    def function(n):
        import late_import

        late_import.total(n)

    assert steps(function, sizes=None).growth == "n"


def test_a_sort_behind_partial_is_seen():
    assert measure(functools.partial(sorted, reverse=True)).evidence == "comparisons"


@pytest.mark.parametrize(("piece", "growth"), [("x", "n"), (b"x", "n^2"), ((1,), "n^2")])
def test_only_a_local_string_is_extended_in_place(piece, growth):
    def build(n):
        out = piece[:0]
        for _ in range(n):
            sum(range(200))
            out += piece
        return out

    assert measure(build).growth == growth


def test_a_copy_for_each_large_chunk_is_found_by_its_bytes():
    class Sink:
        data = b""

    def collect(payload):
        sink = Sink()
        for start in range(0, len(payload), 8000):
            sink.data += payload[start : start + 8000]

    assert measure(collect, input=lambda n: b"x" * 80 * n).growth == "n^2"


@pytest.mark.parametrize("shared", [False, True])
def test_a_rehearsal_never_uses_up_the_measured_input(shared):
    held, seen = [], []

    def make(n):
        items = held if shared else []
        items[:] = range(n)
        return items

    def drain(items):
        seen.append(len(items))
        items.clear()

    reading_of(drain, "time", 100_000, given=make, rehearsal={"n": 4})
    assert seen[-1] == 100_000
    assert (seen[-2] == 4) != shared


def test_the_checksum_follows_the_text_that_ran_and_not_its_place():
    def first(xs):
        return xs.pop(0)

    def moved(xs):
        return xs.pop(0)

    def last(xs):
        return xs.pop(-1)

    one, same, other = (steps(each).samples[0].checksum for each in (first, moved, last))
    assert one == same != other
