"""Complexity checks that pass. Run them with `pytest examples/test_orders.py`."""

import bisect
import heapq
import random

import pytest

from complexity_probe import Args, complexity, measured


def dedupe(orders):
    return list(dict.fromkeys(orders))


def join(orders, customers):
    known = set(customers)
    return [order for order in orders if order in known]


def make_orders(n):
    return [f"order-{random.randrange(n)}" for _ in range(n)]


@complexity("n", memory="n", input=make_orders)
def test_dedupe(orders):
    dedupe(orders)


@pytest.mark.parametrize("k", [1, 10])
@complexity("n log n")
def test_largest(amounts: list[float], k):
    with measured():
        largest = heapq.nlargest(k, amounts)
    assert largest == sorted(amounts, reverse=True)[:k]


@complexity("log n", input=lambda n: Args(range(n), n // 3))
def test_lookup(numbers, wanted):
    assert bisect.bisect_left(numbers, wanted) == wanted


@complexity("n + m", sizes={"n": "100..3200", "m": "100..3200"})
def test_join(orders: list[int], customers: list[int]):
    join(orders, customers)


def order_file(n, tmp_path):
    path = tmp_path / "orders.txt"
    path.write_text("\n".join(make_orders(n)))
    yield path
    path.unlink()


@complexity("n", input=order_file)
def test_dedupe_a_file(path):
    dedupe(path.read_text().splitlines())
