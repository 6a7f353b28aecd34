"""List items that a line moves are counted exactly, however cheap that is."""

import bisect
from collections import deque
from types import SimpleNamespace

import pytest
from simulation import DOUBLINGS, measure, reading_of, samples_of

from complexity_probe import measured
from complexity_probe.analysis.verdict import judge


def pop_first(n):
    items = list(range(n))
    return items.pop(0)


def insert_first(n):
    queue = SimpleNamespace(lanes={"fast": list(range(n))})
    queue.lanes["fast"].insert(0, -1)


def delete_middle(n):
    items = list(range(n))
    del items[n // 2]


def prepend_by_slice(n):
    items = list(range(n))
    items[:0] = [-1]


def insort_first(n):
    items = list(range(n))
    bisect.insort(items, -1)


def rotate(n):
    items = list(range(n))
    items.append(items.pop(0))


def in_a_block(n):
    items = list(range(n))
    items.remove(1)
    with measured():
        items.remove(0)


def at_the_end(n):
    items = list(range(n))
    items.pop(-1)
    items.insert(len(items), -1)
    del items[n // 2 :]


def index_a_deque(n):
    items = deque(range(n))
    return items[len(items) // 2] + items[-9] + items[0]


def index_a_list_beside_a_deque(n):
    items, recent = list(range(n)), deque(range(n))
    return items[n // 2] + recent[0]


def not_a_list(n):
    table = dict.fromkeys(range(n))
    table.pop(0)  # Prose such as class.pop(0) or missing.pop(0) is no code.
    del table[1]


@pytest.mark.parametrize(
    ("function", "moved"),
    [
        (pop_first, 1024),
        (insert_first, 1024),
        (delete_middle, 512),
        (prepend_by_slice, 1024),
        (insort_first, 1024),
        (rotate, 1024),
        (in_a_block, 1023),
        (at_the_end, 0),
        (index_a_deque, 512 + 9),
        (index_a_list_beside_a_deque, 0),
        (not_a_list, 0),
    ],
)
def test_items_moved(function, moved):
    assert reading_of(function, "shifts", 1024).value == moved


def shifting(longest, moved_share=1.0, sizes=DOUBLINGS[-3:]):
    samples = samples_of(lambda n: n * 5e-6, {"items.pop(0)": {"runs": lambda n: n}})
    for size in sizes:
        spanned = size * longest(size) / 2
        samples.add("shifts", size, spanned * moved_share)
        kinds = {"longest": longest(size), "spanned": spanned, "moved": spanned * moved_share}
        for kind, value in kinds.items():
            samples.add_lines(kind, size, {"items.pop(0)": value})
    return judge(samples, "auto")


@pytest.mark.parametrize(
    ("longest", "moved_share", "growth"),
    [
        (lambda n: n, 1, "n^2"),
        (lambda n: 8 * n**0.5, 1, "n"),
        (lambda n: min(n, 2000), 1, "n"),
        (lambda n: n, 0.01, "n"),
    ],
)
def test_only_a_list_that_keeps_growing_and_is_moved_whole_counts(longest, moved_share, growth):
    assert str(shifting(longest, moved_share).growth) == growth


def test_a_short_list_is_followed_further_in_case_it_is_a_window():
    assert "shifts" in shifting(lambda n: n, sizes=[64, 128, 256]).wants
    assert not shifting(lambda n: n).wants


class Queue:
    def __init__(self):
        self.items = []

    def push(self, x: int):
        self.items.insert(0, x)


def test_a_cheap_shift_in_a_structure_that_is_slow_to_build():
    result = measure(Queue.push, expect="1", sizes="64..2048")
    assert (result.status, result.growth) == ("fail", "n")


@pytest.mark.parametrize(("container", "status"), [(deque, "fail"), (list, "pass")])
def test_indexing_all_through_a_deque(container, status):
    def labels(items):
        return [f"{items[at] / 7:.3f}".center(20) for at in range(len(items))]

    result = measure(labels, input=lambda n: container(range(n)), expect="n")
    assert result.status == status
