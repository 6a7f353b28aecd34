"""Built results and small projects for the tests of regression checks."""

import random
import subprocess
import textwrap
from pathlib import Path

from complexity_probe.result import Culprit, Memory, Point, Result, Settings

SIZES = (256, 512, 1024, 2048, 4096, 8192)

LINEAR_CODE = """
def work(items):
    total = 0
    for item in items:
        total += 1
    return total
"""
QUADRATIC_CODE = """
def work(items):
    total = 0
    for item in items:
        for other in items:
            total += 1
    return total
"""
# Exact counts on small inputs: quick, and the same on every machine.
COUNTED = ["--meter", "steps", "--sizes", "8,16,32,64,128"]


def built(
    growth="n", power=None, scale=1e-7, overhead=0.0, seed=0, memory=1, sizes=SIZES, **fields
):
    """A result that costs overhead + scale·n^power with 5% noise, and 8·n^memory bytes."""
    power = {"1": 0, "n": 1, "n^2": 2}[growth] if power is None else power
    rng, points = random.Random(seed), []
    for n in sizes:
        value = (overhead + scale * n**power) * (1 + 0.05 * rng.random())
        points.append(Point({"n": n}, value, [value], steps=2 * n, peak_bytes=8 * n**memory))
    memory_class = ["1", "n", "n^2"][memory]
    defaults = {
        "id": "shop:dedupe",
        "meter": "auto",
        "unit": "s",
        "input": "list of n random integers, by default",
        "sizes": {"n": list(sizes)},
        "growth": growth,
        "plausible": [growth],
        "evidence": "time",
        "memory": Memory(memory_class, [memory_class]),
        "samples": points,
        "settings": Settings(seed=seed),
    }
    return Result(**{**defaults, **fields})


def undecided():
    """Code that runs other lines than `built()` does, with its class left open."""
    result = built(plausible=["n", "n^2"])
    for point in result.samples:
        point.steps += 1
    return result


def culprit(file="shop.py", line=14, source="if item not in seen:", **fields):
    return Culprit(file, line, "dedupe", source, "n^2", "n", "n", "line time", **fields)


def write(root, files):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(content), encoding="utf-8")


def git(root, *arguments):
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"]
    command = ["git", *(word for each in settings for word in ("-c", each)), *arguments]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout


def repository(root, committed, working=None):
    """A repository with `committed` on main, and `working` written over it."""
    write(root, committed)
    git(root, "init", "--quiet", "--initial-branch=main")
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message", "Begin")
    write(root, working or {})
    return root


def declaring_shapes(slow):
    """Linear on the first shape that it declares, and if `slow`, quadratic on the second."""
    return f"""
    from complexity_probe import complexity

    @complexity(shapes="sorted,reversed")
    def work(items):
        for item in items:
            if {slow} and items[0] > items[-1]:
                for other in items:
                    pass
    """
