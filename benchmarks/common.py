"""What the benchmarks share: their cases, a busy machine, and Markdown tables."""

import contextlib
import importlib
import os
import subprocess
import sys
import time
from pathlib import Path

SHARED_CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
BATCHES = ("shared", "first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def load_cases(batches):
    """The cases of each batch by its name. The shared one is left out where it is absent."""
    found = {}
    for batch in batches:
        if batch != "shared":
            found[batch] = importlib.import_module(f"corpus.{batch}").CASES
        elif SHARED_CORPUS.is_dir():
            sys.path.append(str(SHARED_CORPUS))
            found[batch] = importlib.import_module("known").CASES
        else:
            print(f"{SHARED_CORPUS} is absent, so its cases are left out.", file=sys.stderr)
    return found


def all_cases(batches):
    return [case for cases in load_cases(batches).values() for case in cases]


@contextlib.contextmanager
def busy_cores(busy=True):
    """Keep every core occupied by another process, which ends by itself if we are killed."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sorted(range(50_000, 0, -1), key=str)"
    count = os.cpu_count() if busy else 0
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def timed(function, *arguments, **options):
    began = time.perf_counter()
    value = function(*arguments, **options)
    return value, time.perf_counter() - began


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}/{len(flags)})" if flags else "none"


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
