"""Day-to-day processing of records."""

import copy
import csv
import hashlib
import heapq
import io
from dataclasses import astuple

from .. import makers
from ..case import case

CASES = []


@case("n", makers.employees)
def write_staff_csv(staff):
    out = io.StringIO()
    csv.writer(out).writerows(astuple(person) for person in staff)
    return out.getvalue()


@case("n", makers.orders)
def discounted_copy(orders):
    draft = copy.deepcopy(orders)
    for order in draft:
        if order.quantity >= 10:
            order.cents = order.cents * 9 // 10
    return draft


@case("n log n", makers.orders)
def dispatch_by_value(orders):
    queue = []
    for order in orders:
        heapq.heappush(queue, (-order.cents, order.id))
    while queue:
        yield heapq.heappop(queue)[1]


@case("n log n", makers.csv_text)
def sort_csv_by_name(text):
    header, *rows = csv.reader(io.StringIO(text))
    column = header.index("name")
    rows.sort(key=lambda row: row[column])
    return [header, *rows]


@case("n^2", makers.log_lines)
def audit_trail(lines):
    """The tuple is copied for each entry, behind the cost of hashing it."""
    trail, digest = (), b""
    for line in lines:
        digest = hashlib.sha256(digest + line.encode()).digest()
        trail += (digest.hex(),)
    return trail


@case("n^2", makers.distinct_ints)
def close_even_tickets(open_tickets):
    """list.remove scans past all the odd tickets before each even one."""
    for ticket in [ticket for ticket in open_tickets if ticket % 2 == 0]:
        open_tickets.remove(ticket)
