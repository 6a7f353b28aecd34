"""Background work that resembles an accidental quadratic but is linear or n log n."""

import copy
import heapq
import json
import random
import shlex
import tempfile
import time
import zlib
from collections import OrderedDict
from dataclasses import dataclass
from string import Template

from ..case import case
from ..makers import REGIONS, word, words


@dataclass(order=True)
class Deadline:
    due: float
    attempt: int


def job_overrides(n):
    return [{"name": name, "region": random.choice(REGIONS)} for name in words(n)]


def command_history(n):
    return [f"deploy --name '{word(random)} {word(random)}' --retries {i % 5}" for i in range(n)]


def length_prefixed_records(n):
    bodies = (json.dumps({"id": i, "name": word(random)}).encode() for i in range(n))
    return b"".join(len(body).to_bytes(2, "big") + body for body in bodies)


def deadlines(n):
    return [Deadline(random.random(), 0) for _ in range(n)]


@case("n", job_overrides)
def expand_job_defaults(overrides):
    """What is copied for each job has a fixed size."""
    defaults = {"limits": {"cpu": 2, "memory": 512}, "tags": ["batch"], "log": "$region/$name.log"}
    jobs = []
    for override in overrides:
        job = copy.deepcopy(defaults) | override
        job["tags"].insert(0, job["region"])
        job["log"] = Template(job["log"]).substitute(job)
        jobs.append(job)
    return jobs


@case("n", command_history)
def parse_with_bounded_cache(commands):
    """The cache never holds more than 64 entries."""
    cache = OrderedDict()
    parsed = []
    for command in commands:
        if command not in cache:
            cache[command] = shlex.split(command)
            if len(cache) > 64:
                cache.popitem(last=False)
        cache.move_to_end(command)
        parsed.append(cache[command])
    return parsed


@case("n", length_prefixed_records)
def consume_receive_buffer(received):
    """Deleting from the front of a bytearray takes amortised constant time."""
    buffer = bytearray(received)
    records = []
    while buffer:
        end = 2 + int.from_bytes(buffer[:2], "big")
        records.append(json.loads(buffer[2:end]))
        del buffer[:end]
    return records


@case("n", words)
def send_with_pacing(messages):
    """Nearly all the time is a fixed wait after each message."""
    sent = []
    for message in messages:
        sent.append(zlib.crc32(message.encode()))
        time.sleep(0.0002)
    return sent


@case("n", job_overrides)
def spool_in_batches(jobs):
    """The pending text is copied for each job, but written out once it reaches 2 KB."""
    state = {"pending": b""}
    with tempfile.TemporaryFile() as spool:
        for job in jobs:
            state["pending"] += json.dumps(job, sort_keys=True).encode() + b"\n"
            if len(state["pending"]) >= 2048:
                spool.write(state["pending"])
                spool.flush()
                state["pending"] = b""
        spool.write(state["pending"])
        return spool.tell()


@case("n", words)
def checkpoint_when_doubled(events):
    """The whole state is serialised only when it has doubled since the last checkpoint."""
    state, checkpoints = {}, []
    saved = 1
    for position, event in enumerate(events):
        state[f"{event}-{position}"] = Template("$event at $position").substitute(
            event=event.title(), position=position
        )
        if len(state) >= 2 * saved:
            checkpoints.append(json.dumps(dict(state)))
            saved = len(state)
    return checkpoints


@case("n log n", deadlines)
def run_deadlines_with_one_retry(pending):
    """The queue grows while it is drained, but each entry comes back only once."""
    queue = list(pending)
    heapq.heapify(queue)
    fired = []
    while queue:
        deadline = heapq.heappop(queue)
        fired.append(deadline.due)
        if deadline.attempt == 0:
            heapq.heappush(queue, Deadline(deadline.due + 0.5, 1))
    return fired
