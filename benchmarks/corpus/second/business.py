"""Reports, schedules and exports."""

import heapq
import json
import sqlite3
import statistics
from contextlib import closing
from dataclasses import asdict
from decimal import Decimal
from itertools import groupby, pairwise
from operator import attrgetter

from .. import makers
from ..case import case

CASES = []


@case("1", makers.orders)
def preview_latest(orders):
    return [f"#{order.id} {order.customer} {order.cents / 100:.2f}" for order in orders[-4:]]


@case("n", makers.orders)
def export_json_lines(orders):
    return "\n".join(json.dumps(asdict(order), sort_keys=True) for order in orders)


@case("n", makers.timestamps)
def split_into_visits(stamps):
    visit = [stamps[0]]
    for before, after in pairwise(stamps):
        if after - before > 7:
            yield visit
            visit = []
        visit.append(after)
    yield visit


@case("n log n", makers.orders)
def customer_statements(orders):
    by_customer = attrgetter("customer")
    return {
        customer: sum(order.cents for order in group)
        for customer, group in groupby(sorted(orders, key=by_customer), by_customer)
    }


@case("n log n", makers.prices)
def price_deciles(prices):
    """statistics.quantiles sorts its data."""
    return statistics.quantiles(prices, n=10)


@case("n log n", makers.intervals)
def rooms_needed(meetings):
    ends = []
    for start, end in sorted(meetings):
        if ends and ends[0] <= start:
            heapq.heapreplace(ends, end)
        else:
            heapq.heappush(ends, end)
    return len(ends)


@case("n^2", makers.employees)
def direct_reports(staff):
    return {
        boss.id: [person.name for person in staff if person.manager == boss.id] for boss in staff
    }


@case("n^2", makers.orders)
def index_invoices(orders):
    """The dict is copied for each order, behind costly decimal arithmetic."""
    invoices = {}
    for order in orders:
        net = Decimal(order.cents) * order.quantity / 100
        tax = (net * Decimal("0.19")).quantize(Decimal("0.01"))
        invoices = {**invoices, order.id: f"{order.customer}: {net:,.2f} + {tax:,.2f}"}
    return invoices


@case("n^2", makers.prices)
def running_balance_in_sql(amounts):
    """The correlated subquery sums all earlier rows again for each row."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE entry (id INTEGER PRIMARY KEY, amount REAL)")
        db.executemany("INSERT INTO entry VALUES (?, ?)", enumerate(amounts))
        return db.execute(
            "SELECT id, (SELECT sum(amount) FROM entry WHERE id <= e.id) FROM entry AS e"
        ).fetchall()
