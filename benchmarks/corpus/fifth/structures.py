"""Single operations on a structure of size n that takes far longer to build than to use."""

import bisect
import hashlib
import heapq
import ipaddress
import random
import sqlite3
import uuid
from collections import deque
from dataclasses import dataclass

from ..case import case
from ..makers import REGIONS, word


@dataclass(order=True)
class Timer:
    due: float
    name: str


def token():
    return str(uuid.UUID(int=random.getrandbits(128), version=4))


def login_table(n):
    table = {token(): {"user": word(random), "hits": 0} for _ in range(n)}
    return table, random.choice(list(table))


def backend_ring(n):
    return deque(f"{ipaddress.IPv4Address(random.getrandbits(32))}:443" for _ in range(n))


def prefix_trie(n):
    """A trie of n addresses, four levels deep whatever n is."""
    root = {}
    for _ in range(n):
        address = ipaddress.IPv4Address(random.getrandbits(32))
        node = root
        for octet in address.packed:
            node = node.setdefault(octet, {})
        node["owner"] = word(random)
    return root, str(address)


def timer_heap(n):
    heap = []
    for _ in range(n):
        heapq.heappush(heap, Timer(random.random(), token()))
    return heap


def digest_tree(n):
    """A binary hash tree in one list, with its n leaves at n..2n-1."""
    tree = [b""] * n + [hashlib.sha256(token().encode()).digest() for _ in range(n)]
    for node in range(n - 1, 0, -1):
        tree[node] = hashlib.sha256(tree[2 * node] + tree[2 * node + 1]).digest()
    return tree


def score_table(n):
    return sorted((random.random(), token()) for _ in range(n))


def print_queue(n):
    return [
        {"id": token(), "title": word(random), "pages": random.randint(1, 40)} for _ in range(n)
    ]


def ticket_database(n):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE ticket (id TEXT PRIMARY KEY, region TEXT, age INTEGER)")
    rows = ((token(), random.choice(REGIONS), random.randrange(90)) for _ in range(n))
    database.executemany("INSERT INTO ticket VALUES (?, ?, ?)", rows)
    database.commit()
    return database


def port_leases(n):
    return {token(): 1024 + i for i in range(n)}


@case("1", login_table)
def touch_login(state):
    table, key = state
    entry = table[key]
    entry["hits"] += 1
    return entry["user"]


@case("1", backend_ring)
def next_backend(ring):
    ring.rotate(-1)
    host, _, port = ring[0].rpartition(":")
    return host, int(port)


@case("1", prefix_trie)
def owner_of_address(state):
    node, address = state
    for octet in address.split("."):
        node = node[int(octet)]
    return node["owner"]


@case("log n", timer_heap)
def rearm_earliest_timer(heap):
    """The new timer is the latest, so it sinks to a leaf."""
    return heapq.heapreplace(heap, Timer(heap[0].due + 1, heap[0].name))


@case("log n", digest_tree)
def rehash_changed_leaf(tree):
    node = len(tree) - 1
    tree[node] = hashlib.sha256(tree[node]).digest()
    while node > 1:
        node //= 2
        tree[node] = hashlib.sha256(tree[2 * node] + tree[2 * node + 1]).digest()
    return tree[1]


@case("n", score_table)
def record_low_score(table):
    """The search is logarithmic, but the insertion shifts nine tenths of the list."""
    bisect.insort(table, (0.1, "guest"))


@case("n", print_queue)
def send_first_job_to_back(queue):
    """`pop(0)` shifts every other job."""
    job = queue.pop(0)
    queue.append(job)
    return job["id"]


@case("n", ticket_database)
def count_stale_tickets(database):
    """No index covers the condition, so the table is scanned."""
    query = "SELECT count(*) FROM ticket WHERE region = ? AND age > ?"
    return database.execute(query, ("north", 60)).fetchone()[0]


@case("n", port_leases)
def port_is_free(leases):
    """The port is absent, so every value is compared."""
    return 80 not in leases.values()


@case("n", login_table)
def with_guest_login(state):
    """Copy on write."""
    table, _ = state
    return {**table, "guest": {"user": "guest", "hits": 0}}
