"""Business records."""

import csv
import io
import random
import sqlite3
from collections import OrderedDict, defaultdict
from contextlib import closing
from dataclasses import replace

from .. import makers
from ..case import case

CASES = []


def page_cache(n):
    return OrderedDict((key, makers.word(random)) for key in makers.distinct_ints(n))


def result_pages(n):
    rng = random.Random(n)
    return [[rng.randrange(10**6) for _ in range(5)] for _ in range(n)]


@case("1", page_cache)
def refresh_oldest_entry(cache):
    key = next(iter(cache))
    cache.move_to_end(key)
    return cache[key]


@case("n", makers.orders)
def revenue_by_customer(orders):
    revenue = defaultdict(int)
    for order in orders:
        revenue[order.customer] += order.quantity * order.cents
    return dict(revenue)


@case("n", makers.csv_text)
def total_by_region(text):
    totals = dict.fromkeys(makers.REGIONS, 0.0)
    for row in csv.DictReader(io.StringIO(text)):
        totals[row["region"]] += float(row["amount"])
    return totals


@case("n", makers.employees)
def give_raises(staff):
    return [replace(person, salary=round(person.salary * 1.03, 2)) for person in staff]


@case("n log n", makers.employees)
def payroll_listing(staff):
    return sorted(staff, key=lambda person: (person.team, -person.salary))


@case("n log n", makers.words)
def load_indexed_table(names):
    """Each row goes into a B-tree at a random place."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE account (name TEXT)")
        db.execute("CREATE INDEX by_name ON account (name)")
        db.executemany("INSERT INTO account VALUES (?)", ((name,) for name in names))
        return db.execute("SELECT min(name) FROM account").fetchone()


@case("n log n", makers.intervals)
def merge_bookings(bookings):
    bookings.sort()
    merged = []
    for start, end in bookings:
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return merged


@case("n^2", makers.intervals)
def clashing_bookings(bookings):
    for i, (start, end) in enumerate(bookings):
        for j in range(i):
            if bookings[j][0] < end and start < bookings[j][1]:
                yield j, i


@case("n^2", result_pages)
def join_pages(pages):
    """Each addition copies all the pages before it."""
    return sum(pages, [])  # noqa: RUF017


@case("n^2", makers.prices)
def league_positions(scores):
    """list.index scans the table for each score."""
    table = sorted(scores, reverse=True)
    return [table.index(score) + 1 for score in scores]
