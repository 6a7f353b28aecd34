"""Billing, ledgers and back-office reports."""

import math
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_EVEN, Decimal
from operator import attrgetter
from typing import NamedTuple

from ..case import case
from ..makers import REGIONS, points, word

CENT = Decimal("0.01")
TAX_RATES = dict(zip(REGIONS, map(Decimal, ("0.2", "0.07", "0.19", "0")), strict=True))


@dataclass(frozen=True)
class Money:
    amount: Decimal

    def __add__(self, other):
        return Money(self.amount + other.amount)

    def __mul__(self, factor):
        return Money((self.amount * factor).quantize(CENT, ROUND_HALF_EVEN))

    def __str__(self):
        return f"EUR {self.amount:,.2f}"


@dataclass(frozen=True)
class Invoice:
    number: str
    customer: str
    region: str
    issued: date
    lines: tuple

    def net(self):
        return sum((price * quantity for price, quantity in self.lines), Money(Decimal(0)))


def invoices(n):
    return [
        Invoice(
            number=f"INV-{i}",
            customer=f"{word(random).title()} {word(random).title()}",
            region=random.choice(REGIONS),
            issued=date(2024, 1, 1) + timedelta(random.randrange(366)),
            lines=tuple(
                (Money(random.randrange(1, 10**6) * CENT), random.randint(1, 9))
                for _ in range(random.randint(1, 6))
            ),
        )
        for i in range(n)
    ]


def payments(n):
    """(reference, cents) pairs, with amounts that are all different and in no order."""
    return [(f"PAY-{i}", cents) for i, cents in enumerate(random.sample(range(100 * n), n))]


@case("n", invoices)
def tax_return_rows(issued):
    rows = []
    for invoice in issued:
        net = invoice.net()
        tax = net * TAX_RATES[invoice.region]
        rows.append({**asdict(invoice), "tax": str(tax), "gross": str(net + tax)})
    return rows


class WorkingCalendar:
    HOLIDAYS = ((1, 1), (5, 1), (12, 25), (12, 26))

    def is_open(self, day):
        return day.weekday() < 5 and (day.month, day.day) not in self.HOLIDAYS

    def advance(self, day, count):
        while count:
            day += timedelta(days=1)
            count -= self.is_open(day)
        return day


@case("n", invoices)
def reminder_calendar(issued):
    """The inner loop steps over 20 working days, and the sort is of at most a year of dates."""
    calendar = WorkingCalendar()
    due = defaultdict(list)
    for invoice in issued:
        due[calendar.advance(invoice.issued, 20)].append(invoice.number)
    return [f"{day:%a %d %b}: {', '.join(due[day])}" for day in sorted(due)]


@dataclass
class Bid:
    reference: str
    cents: int


class Ranking:
    def __init__(self, limit=None):
        self.bids = []
        self._limit = limit

    def offer(self, bid):
        self.bids.append(bid)
        self.bids.sort(key=attrgetter("cents"), reverse=True)
        if self._limit is not None:
            del self.bids[self._limit :]


@case("n", payments)
def shortlist_bids(offers):
    """Sorts again after each insertion, but never more than 51 bids."""
    ranking = Ranking(limit=50)
    for offer in offers:
        ranking.offer(Bid(*offer))
    return ranking.bids


@case("n^2", payments)
def median_bid_ticker(offers):
    """Each sort is of an ordered list with one new item, which takes linear time."""
    ranking = Ranking()
    ticker = []
    for offer in offers:
        ranking.offer(Bid(*offer))
        ticker.append(str(Money(ranking.bids[len(ranking.bids) // 2].cents * CENT)))
    return ticker


def customer_names(n):
    return [(f"{word(random).title()} {word(random).title()}",) for _ in range(n)]


def _by_surname(left, right):
    left, right = (name.casefold().split()[::-1] for name in (left, right))
    return (left > right) - (left < right)


@case("n log n", customer_names)
def customer_directory(names):
    """SQLite's sort calls the Python collation for each comparison."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.create_collation("surname", _by_surname)
        database.execute("CREATE TABLE customer (name TEXT)")
        database.executemany("INSERT INTO customer VALUES (?)", names)
        return database.execute(
            "SELECT name FROM customer ORDER BY name COLLATE surname"
        ).fetchall()


@case("n^2", payments)
def settle_payments(received):
    """The reference column has no index, so each UPDATE scans the table."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE due (reference TEXT, cents INTEGER)")
        database.executemany("INSERT INTO due VALUES (?, ?)", received)
        for reference, cents in received:
            database.execute(
                "UPDATE due SET cents = cents - ? WHERE reference = ?", (cents, reference)
            )
        return database.execute("SELECT total(cents) FROM due").fetchone()


class Snapshot(NamedTuple):
    cents: int
    reference: str
    lower: "Snapshot | None" = None
    higher: "Snapshot | None" = None


def _with_payment(node, cents, reference):
    if node is None:
        return Snapshot(cents, reference)
    if cents < node.cents:
        return node._replace(lower=_with_payment(node.lower, cents, reference))
    return node._replace(higher=_with_payment(node.higher, cents, reference))


@case("n log n", payments)
def immutable_payment_index(received):
    """Each insertion copies one path of a search tree whose keys arrive in random order."""
    root = None
    for reference, cents in received:
        root = _with_payment(root, cents, reference)
    return root


class PriceLevels:
    """Running totals in a segment tree."""

    def __init__(self, size):
        self._size = size
        self._totals = [Decimal(0)] * (2 * size)

    def add(self, level, amount):
        node = level + self._size
        while node:
            self._totals[node] += amount
            node //= 2

    def below(self, level):
        total, low, high = Decimal(0), self._size, level + self._size
        while low < high:
            if low % 2:
                total += self._totals[low]
            if high % 2:
                total += self._totals[high - 1]
            low, high = (low + 1) // 2, high // 2
        return total


@case("n log n", payments)
def value_queued_ahead(received):
    """A sort, then one segment-tree query and one update for each payment."""
    level_of = {cents: i for i, cents in enumerate(sorted(cents for _, cents in received))}
    levels = PriceLevels(len(level_of))
    ahead = {}
    for reference, cents in received:
        ahead[reference] = levels.below(level_of[cents])
        levels.add(level_of[cents], cents * CENT)
    return ahead


class Shipments:
    def __init__(self, weights):
        self._weights = weights

    def vans_needed(self, capacity):
        vans, load = 1, 0
        for weight in self._weights:
            if load + weight > capacity:
                vans, load = vans + 1, 0
            load += weight
        return vans


def parcel_weights(n):
    return [random.randint(1, 9) for _ in range(n)]


@case("n log n", parcel_weights)
def smallest_van_capacity(weights):
    """A full pass for each step of a binary search over a range of about 5n capacities."""
    shipments = Shipments(weights)
    low, high = max(weights), sum(weights)
    while low < high:
        middle = (low + high) // 2
        if shipments.vans_needed(middle) <= 3:
            high = middle
        else:
            low = middle + 1
    return low


class Depot:
    def __init__(self, place):
        self.place = place
        self.customers = 0

    def distance(self, address):
        return math.dist(self.place, address)


@case("n^1.5", points)
def assign_to_depots(addresses):
    """Each of n addresses is compared with each of sqrt n depots."""
    depots = [Depot(place) for place in addresses[: math.isqrt(len(addresses))]]
    for address in addresses:
        min(depots, key=lambda depot: depot.distance(address)).customers += 1
    return [depot.customers for depot in depots]
