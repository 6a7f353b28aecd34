"""Everyday application code: classes, generators and the standard library."""

import hashlib
import ipaddress
import random
import struct
from collections import OrderedDict, defaultdict
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations
from operator import attrgetter

from ..case import case
from ..makers import REGIONS, Order, distinct_ints, employees, number, word, words


class Warehouse:
    def __init__(self, skus):
        self.stock = {sku: random.randint(10**6, 10**7) for sku in skus}
        self.reserved = defaultdict(int)

    def reserve(self, sku, quantity):
        if self.stock[sku] - self.reserved[sku] < quantity:
            return False
        self.reserved[sku] += quantity
        return True


def warehouse_and_basket(n):
    skus = words(n)
    return Warehouse(skus), random.choices(skus, k=3)


@case("1", warehouse_and_basket)
def reserve_three_items(request):
    warehouse, basket = request
    return [warehouse.reserve(sku, 1) for sku in basket]


@case("1", number)
def weekdays_in_next_days(days):
    weeks, spare = divmod(days, 7)
    start = date(2024, 1, 3)
    ahead = [(start + timedelta(offset)).weekday() < 5 for offset in range(7)]
    return 5 * weeks + sum(ahead[:spare])


def placed_orders(n):
    """Unlike `makers.orders`, this works for n = 1."""
    return [
        Order(i, word(random), random.choice(REGIONS), random.randint(1, 9), random.getrandbits(20))
        for i in range(n)
    ]


@case("n", placed_orders)
def invoice_lines_with_vat(placed):
    lines = []
    for order in placed:
        net = Decimal(order.cents) / 100 * order.quantity
        vat = (net * Decimal("0.19")).quantize(Decimal("0.01"), ROUND_HALF_UP)
        lines.append(f"{order.customer:<20}{net:>16,.2f}{vat:>16,.2f}")
    return "\n".join(lines)


def client_addresses(n):
    return [str(ipaddress.IPv4Address(random.getrandbits(32))) for _ in range(n)]


@case("n", client_addresses)
def anonymise_client_addresses(addresses):
    for address in addresses:
        yield str(ipaddress.ip_network(f"{address}/24", strict=False).network_address)


def telemetry_bytes(n):
    return b"".join(struct.pack("<IHf", i, random.randrange(16), random.random()) for i in range(n))


@case("n", telemetry_bytes)
def peak_per_sensor(data):
    peaks = {}
    for _, sensor, value in struct.iter_unpack("<IHf", data):
        if value > peaks.get(sensor, -1.0):
            peaks[sensor] = value
    return peaks


def file_chunks(n):
    return [random.randbytes(64) for _ in range(n)]


@case("n", file_chunks)
def merkle_root(chunks):
    """The levels halve, so there are about 2n hashes."""
    level = [hashlib.sha256(chunk).digest() for chunk in chunks]
    while len(level) > 1:
        level = [
            hashlib.sha256(b"".join(level[i : i + 2])).digest() for i in range(0, len(level), 2)
        ]
    return level[0].hex()


def page_requests(n):
    return [random.randrange(n) for _ in range(n)]


@case("n", page_requests)
def simulated_hit_rate(requests):
    cache, capacity, hits = OrderedDict(), len(requests) // 4 + 1, 0
    for page in requests:
        if page in cache:
            cache.move_to_end(page)
            hits += 1
        else:
            cache[page] = None
            if len(cache) > capacity:
                cache.popitem(last=False)
    return hits / len(requests)


def service_settings(n):
    return {
        f"service{i:08d}": {
            "image": word(random),
            "limits": {"cpu": random.randint(1, 8), "memory": random.randint(1, 64)},
        }
        for i in range(n)
    }


@case("n", service_settings)
def flatten_to_dotted_keys(settings, prefix=""):
    flat = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            flat.update(flatten_to_dotted_keys(value, f"{prefix}{key}."))
        else:
            flat[prefix + key] = value
    return flat


@case("n log n", employees)
def staff_by_team_then_salary(staff):
    by_salary = sorted(staff, key=attrgetter("salary"), reverse=True)
    return sorted(by_salary, key=attrgetter("team"))


class Version:
    def __init__(self, text):
        self.parts = tuple(map(int, text.split(".")))

    def __lt__(self, other):
        return self.parts < other.parts


def version_strings(n):
    return [f"{build // 10_000}.{build // 100 % 100}.{build % 100}" for build in distinct_ints(n)]


@case("n log n", version_strings)
def migration_order(versions):
    return sorted(versions, key=Version)


def user_interests(n):
    return [frozenset(random.sample(range(100), 8)) for _ in range(n)]


@case("n^2", user_interests)
def mean_jaccard_similarity(interests):
    total = pairs = 0
    for first, second in combinations(interests, 2):
        total += len(first & second) / len(first | second)
        pairs += 1
    return total / max(pairs, 1)


@case("n^2", words)
def round_robin_fixtures(teams):
    ring = teams + [None] * (len(teams) % 2)
    for week in range(len(ring) - 1):
        for i in range(len(ring) // 2):
            if ring[i] and ring[-1 - i]:
                yield week, ring[i], ring[-1 - i]
        ring.insert(1, ring.pop())
