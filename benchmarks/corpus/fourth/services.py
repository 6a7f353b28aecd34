"""Network services: routing, framing, logging, queues and monitoring."""

import copy
import heapq
import ipaddress
import json
import logging
import random
import statistics
import struct
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ..case import case
from ..makers import REGIONS, identifiers, measurements, word


@dataclass(frozen=True)
class Request:
    id: str
    client: str
    path: str
    status: int
    seconds: float


def requests(n):
    return [
        Request(
            id=f"req-{i}",
            client=str(ipaddress.IPv4Address(random.getrandbits(32))),
            path="/" + "/".join(word(random) for _ in range(random.randint(1, 4))),
            status=random.choices((200, 304, 404, 500), (80, 10, 7, 3))[0],
            seconds=random.lognormvariate(-3, 1),
        )
        for i in range(n)
    ]


class RoutingTable:
    PREFIXES = (28, 24, 20, 16, 8, 0)

    def __init__(self):
        self._hops = {ipaddress.IPv4Network((0, 0)): "uplink"}

    def add(self, address, prefix, hop):
        self._hops[ipaddress.IPv4Network((address, prefix), strict=False)] = hop

    def matches(self, address):
        for prefix in self.PREFIXES:
            network = ipaddress.IPv4Network((address, prefix), strict=False)
            if network in self._hops:
                yield network, self._hops[network]


def routing_table(n):
    table = RoutingTable()
    for i in range(n):
        table.add(random.getrandbits(32), random.choice((20, 24, 28)), f"eth{i % 8}")
    return table


@case("1", routing_table)
def explain_routes(table):
    """Six hash look-ups for each of three addresses, however many routes there are."""
    return {
        address: [f"{network} via {hop}" for network, hop in table.matches(address)]
        for address in ("192.0.2.17", "198.51.100.4", "203.0.113.250")
    }


@case("1", requests)
def health_summary(history):
    """Reads no more than the last 40 requests."""
    recent = history[-40:]
    durations = [request.seconds for request in recent]
    return json.dumps(
        {
            "served": len(history),
            "statuses": Counter(f"{request.status // 100}xx" for request in recent),
            "median": statistics.median(durations),
            "spread": statistics.stdev(durations),
        },
        indent=2,
    )


class AccessFormatter(logging.Formatter):
    def format(self, record):
        record = copy.copy(record)
        record.network = ipaddress.ip_network(f"{record.client}/24", strict=False)
        return super().format(record)


@case("n", requests)
def format_access_log(history):
    formatter = AccessFormatter("%(asctime)s %(levelname)-7s %(network)s %(message)s")
    lines = []
    for request in history:
        level = logging.ERROR if request.status >= 500 else logging.INFO
        details = (request.path, request.status, request.seconds * 1000)
        record = logging.LogRecord("access", level, "app.py", 1, "GET %s %d %.1fms", details, None)
        record.client = request.client
        lines.append(formatter.format(record))
    return "\n".join(lines)


class ReplayGuard:
    def __init__(self, size):
        self._size = size
        self._recent = []

    def admit(self, key):
        if key in self._recent:
            return False
        self._recent.append(key)
        if len(self._recent) > self._size:
            self._recent.pop(0)
        return True


def deliveries(n):
    return [
        {"id": f"evt-{max(0, i - random.randint(1, 20)) if random.random() < 0.1 else i}"}
        for i in range(n)
    ]


@case("n", deliveries)
def drop_redeliveries(events):
    """The list that is searched and popped from the front holds at most 128 keys."""
    guard = ReplayGuard(128)
    return [json.dumps(event) for event in events if guard.admit(event["id"])]


HEADER = struct.Struct("!BH")


def wire_bytes(n):
    bodies = (random.randbytes(random.randint(8, 56)) for _ in range(n))
    return b"".join(HEADER.pack(random.randrange(4), len(body)) + body for body in bodies)


class PacketDecoder:
    def __init__(self):
        self._buffer = b""

    def feed(self, data):
        self._buffer += data
        while (packet := self._next_packet()) is not None:
            yield packet

    def _next_packet(self):
        if len(self._buffer) < HEADER.size:
            return None
        channel, length = HEADER.unpack_from(self._buffer)
        end = HEADER.size + length
        if len(self._buffer) < end:
            return None
        body, self._buffer = self._buffer[HEADER.size : end], self._buffer[end:]
        return channel, body


@case("n", wire_bytes)
def meter_chunked_stream(data):
    """The decoder re-slices its buffer, but is fed only 4 KiB at a time."""
    decoder = PacketDecoder()
    volume = Counter()
    for start in range(0, len(data), 4096):
        for channel, body in decoder.feed(data[start : start + 4096]):
            volume[channel] += len(body)
    return volume


@case("n^2", wire_bytes)
def dump_capture(data):
    """The decoder is fed everything at once, and copies the remainder after each packet."""
    return [f"ch{channel} {body.hex(' ', 2)}" for channel, body in PacketDecoder().feed(data)]


DEFAULT_SETTINGS = {
    "limits": {"requests": 100, "burst": 20, "upload": {"megabytes": 8, "types": ["png", "pdf"]}},
    "retry": {"delays": [1, 2, 5, 15], "jitter": True},
    "regions": list(REGIONS),
}


def tenant_overrides(n):
    choices = (
        lambda: {},
        lambda: {"limits": {"burst": random.randrange(99)}},
        lambda: {"limits": {"upload": {"megabytes": random.randrange(99)}}, "regions": ["east"]},
    )
    return {f"tenant{i}": random.choice(choices)() for i in range(n)}


def _overlay(base, changes):
    merged = copy.deepcopy(base)
    for key, value in changes.items():
        merged[key] = _overlay(base[key], value) if isinstance(value, dict) else value
    return merged


@case("n", tenant_overrides)
def effective_tenant_settings(tenants):
    """What is deep-copied for each tenant has a fixed size."""
    return {name: _overlay(DEFAULT_SETTINGS, changes) for name, changes in tenants.items()}


@dataclass(order=True)
class Timer:
    due: float
    name: str = field(compare=False)
    attempts_left: int = field(compare=False)


class Reactor:
    def __init__(self):
        self._timers = []

    def schedule(self, timer):
        heapq.heappush(self._timers, timer)

    def expiries(self):
        while self._timers:
            yield heapq.heappop(self._timers)


def retry_plans(n):
    return [(f"job{i}", random.uniform(0, 600), random.randrange(3)) for i in range(n)]


@case("n log n", retry_plans)
def simulate_retries(plans):
    """About 2n pops from a heap of up to n timers, which are compared in Python."""
    reactor = Reactor()
    for name, due, attempts in plans:
        reactor.schedule(Timer(due, name, attempts))
    finished = {}
    for timer in reactor.expiries():
        if timer.attempts_left:
            reactor.schedule(Timer(timer.due + 90, timer.name, timer.attempts_left - 1))
        else:
            finished[timer.name] = timer.due
    return finished


class Outbox:
    def __init__(self, messages):
        self._waiting = list(messages)

    def batches(self, size):
        while self._waiting:
            yield [self._waiting.pop(0) for _ in range(min(size, len(self._waiting)))]


@case("n^2", identifiers)
def drain_outbox(topics):
    """Each pop(0) moves every message that is still waiting."""
    outbox = Outbox({"topic": topic, "sequence": i} for i, topic in enumerate(topics))
    return [json.dumps(batch) for batch in outbox.batches(25)]


class Gauge:
    def __init__(self):
        self.samples = np.empty(0)

    def observe(self, value):
        self.samples = np.append(self.samples, value)

    def smoothed(self):
        return float(self.samples[-5:].mean())


@case("n^2", measurements)
def gauge_alerts(readings):
    """np.append copies the whole history for each reading."""
    gauge = Gauge()
    alerts = []
    for position, reading in enumerate(readings):
        gauge.observe(reading)
        if (level := gauge.smoothed()) > 60:
            alerts.append(f"sample {position}: level {level:.1f}")
    return alerts
