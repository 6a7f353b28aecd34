"""Real worker processes: they come back, and leave nothing behind."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from complexity_probe import ComplexityError, ProbeError, probe, race
from complexity_probe.cli.main import run

AWKWARD = Path(__file__).parents[2] / "shared" / "corpus" / "awkward.py"
PROBE = [sys.executable, "-m", "complexity_probe"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

MODULE = """
import ctypes, os, subprocess, sys, time

def linear(n):
    return sum(i for i in range(n))

def sort_fn(xs):
    return sorted(xs)

def noisy(n):
    print("chatter")
    os.write(1, b"raw")
    return linear(n)

def shout(data):
    return data.upper()

def crashes(n):
    return ctypes.string_at(0) if n > 3000 else linear(n)

def hangs(n):
    return sum(range(10**15)) if n > 3000 else linear(n)

def balloons(n):
    return [bytes([1]) * 10**7 for _ in range(10**4)] if n > 3000 else linear(n)

def stalls(n):
    if n > 3000:
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        with open("pids.tmp", "w") as file:
            file.write(f"{os.getpid()} {child.pid}")
        os.replace("pids.tmp", "pids")
        sum(range(10**15))
    return linear(n)

def by_hash(n):
    return linear(n + hash("word") % 1000)

def reads(path):
    with open("seen", "w") as file:
        file.write(path)
    return len(open(path).readlines())
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "mymodule.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)


def saved(*arguments):
    status = run([*arguments, "--json", "run.json"])
    return status, json.loads(Path("run.json").read_text())["results"][0]


def test_the_main_job():
    command = [*PROBE, "mymodule:sort_fn", "--sizes", "1e3..1e5", "--plot", "growth.png"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.startswith("mymodule:sort_fn is O(n log n)\n")
    assert all(
        words in done.stdout for words in ("95%", "linear?", "ln T =", "100,000", "mymodule.py:8")
    )
    assert "\x1b" not in done.stdout
    assert done.stderr == ""
    assert Path("growth.png").read_bytes().startswith(b"\x89PNG")


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *PROBE[1:], "--help"], capture_output=True, text=True
    )
    assert "--sizes" in done.stdout
    assert not any(f" {name}\n" in done.stderr for name in ("numpy", "rich", "scipy", "matplotlib"))


def test_what_the_function_prints_stays_out_of_the_json():
    done = subprocess.run(
        [*PROBE, "mymodule:noisy", "--json", "-"], capture_output=True, check=True
    )
    assert json.loads(done.stdout)["results"][0]["growth"] == "n"


def test_exit_statuses():
    bounds = ("n", "log n", "soon")
    assert [run(["mymodule:linear", "--expect", bound]) for bound in bounds] == [0, 1, 2]


def test_a_wrong_guess_shows_the_input_that_mends_it(capsys):
    assert run(["mymodule:shout"]) == 2
    said = capsys.readouterr().err
    assert "--input text" in said
    assert "data.upper()" in said
    assert "complexity_probe" not in said


@pytest.mark.parametrize(
    ("name", "reason", "options"),
    [
        pytest.param("crashes", "crash", [], marks=posix_only),
        ("hangs", "hang", ["--budget", "1.5"]),
        ("balloons", "memory", ["--max-memory", "200MB"]),
    ],
)
def test_a_run_that_ends_badly_keeps_its_sizes_and_passes_nothing(name, reason, options):
    status, result = saved(f"mymodule:{name}", "--sizes", "64..8192", "--expect", "n^2", *options)
    assert (status, result["sizes"]["n"][-1]) == (3, 2048)
    assert (result["stopped"]["reason"], result["stopped"]["size"]) == (reason, 4096)


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_probe(name):
    command = [*PROBE, "mymodule:stalls", "--sizes", "64..8192", "--budget", "60"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        # A test run in the background starts with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_until(Path("pids").exists)
        process.send_signal(getattr(signal, name))
        report = process.communicate()[0]
    wait_until(lambda: all(is_gone(int(pid)) for pid in Path("pids").read_text().split()))
    if name == "SIGINT":
        assert process.returncode == 130
        assert "Measured n = 64 to 2,048" in report


def test_the_seed_makes_line_counts_exact():
    def counts(seed):
        _, result = saved("mymodule:by_hash", "--meter", "steps", "--seed", seed)
        return [(point["size"], point["value"]) for point in result["samples"]]

    assert counts("1") == counts("1") != counts("2")


def test_input_files_are_cleaned_up():
    assert run(["mymodule:reads", "--input", "file", "--sizes", "10..1000"]) == 0
    assert not Path(Path("seen").read_text()).parent.exists()


def test_another_python_needs_none_of_our_dependencies(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    python = tmp_path / "bare" / ("Scripts" if os.name == "nt" else "bin") / "python"
    assert saved("mymodule:linear", "--python", str(python))[1]["growth"] == "n"
    assert run(["lambda n: n", "--setup", "import numpy", "--python", str(python)]) == 2


@pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")
def test_instructions_see_inside_c():
    arguments = (
        "builtins:sorted",
        "--meter",
        "instructions",
        "--sizes",
        "128..4096",
        "--budget",
        "60",
    )
    assert saved(*arguments)[1]["plausible"] == ["n log n"]


def test_instructions_without_valgrind(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert run(["builtins:sorted", "--meter", "instructions"]) == 2
    assert "apt-get install valgrind" in capsys.readouterr().err


@pytest.mark.parametrize("start", ["", "spawn"])
def test_probe_takes_closures_by_either_start(start, monkeypatch):
    monkeypatch.setenv("COMPLEXITY_PROBE_START", start)
    repeats = 3
    result = probe(
        lambda xs: [x for x in xs for _ in range(repeats)], input=lambda n: [0] * n, expect="n"
    )
    assert (result.growth, result.status, result["checks"][0]["status"]) == ("n", "pass", "pass")


def test_probe_needs_no_main_guard():
    Path("script.py").write_text(
        "from complexity_probe import probe\n"
        "def pairs(xs): return [a for a in xs for b in xs]\n"
        "print(probe(pairs, seed=1).growth)\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "n^2\n"


def test_what_cannot_be_sent_to_a_worker_is_named(monkeypatch):
    monkeypatch.setenv("COMPLEXITY_PROBE_START", "spawn")
    lock = threading.Lock()
    with pytest.raises(ProbeError, match="cannot be sent"):
        probe(lambda n: lock.locked())


def test_assert_within():
    result = probe(lambda xs: [a for a in xs for _ in xs])
    result.assert_within("n^2")
    with pytest.raises(ComplexityError, match=r"is O\(n²\), expected O\(n\)"):
        result.assert_within("n")


def test_race_and_shapes_from_python():
    slow, quick = race("lambda xs: [xs.index(x) for x in xs]", "mymodule:sort_fn")
    assert (slow.growth, [each.slower for each in quick.crossovers]) == ("n^2", [slow.id])
    assert probe(sorted, shapes="random,sorted").shapes["random"] == "n log n"


def test_an_unknown_option():
    with pytest.raises(ProbeError, match="Did you mean sizes"):
        probe(sorted, size="1..9")


@pytest.mark.skipif(not AWKWARD.exists(), reason="the shared corpus is absent")
@pytest.mark.parametrize(
    ("name", "status", "growth", "words"),
    [
        ("sleeps", 0, "n", ""),
        ("lazy", 0, "n^2", ""),
        ("awaited", 0, "n", ""),
        ("threaded", 0, "n^2", ""),
        ("recurses", 0, "n", "RecursionError at n ="),
        ("hoards_memory", 0, "n^2", ""),
        ("endless", 2, None, "--no-consume"),
        ("always_raises", 2, None, "no such column"),
        ("exits", 2, None, "sys.exit"),
        ("reads_stdin", 2, None, "standard input"),
        ("leaves_a_child", 2, None, "budget"),
    ],
)
def test_awkward_functions(name, status, growth, words):
    found, result = saved(f"{AWKWARD}:{name}", "--budget", "1" if status else "5")
    assert (found, result["growth"]) == (status, growth)
    assert words in " ".join(note["text"] for note in result["notes"])


def test_a_scripts_cached_function_reaches_a_new_interpreter():
    Path("script.py").write_text(
        "import functools\n"
        "from complexity_probe import probe\n"
        "@functools.cache\n"
        "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
        "print(probe(fib, seed=1).growth)\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "n\n"


def test_source_is_never_written_over():
    assert run(["mymodule:linear", "--json", "mymodule.py"]) == 2
    assert Path("mymodule.py").read_text() == MODULE


def test_a_baseline_is_found_by_path_and_not_passed_at_tiny_sizes():
    assert run(["mymodule:linear", "--json", "base.json"]) == 0
    Path("mymodule.py").write_text(MODULE.replace("range(n))", "range(n * n))"))
    assert run(["mymodule.py:linear", "--baseline", "base.json"]) == 1
    assert run(["mymodule:linear", "--baseline", "base.json", "--sizes", "2,4,8"]) == 3


@posix_only
def test_a_closed_pipe_loses_no_file():
    with subprocess.Popen(
        [*PROBE, "mymodule:linear", "--json", "run.json"], stdout=subprocess.PIPE
    ) as process:
        process.stdout.close()
    assert (process.returncode, Path("run.json").exists()) == (0, True)
