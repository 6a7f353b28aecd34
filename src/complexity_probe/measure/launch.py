"""Starts a worker: as a new interpreter anywhere, or by a quicker fork where that is safe."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from ..errors import ProbeError
from ..workload.spec import Workload
from . import worker
from .containment import Containment
from .instructions import valgrind_command

_BOOTSTRAP = os.path.join(os.path.dirname(__file__), "bootstrap.py")
# Set to "spawn", it turns forking off.
START_VARIABLE = "COMPLEXITY_PROBE_START"


@dataclass(frozen=True)
class Environment:
    """Where a worker runs."""

    python: str | None = None
    path: tuple[str, ...] = ()  # searched for modules before the interpreter's own path
    hash_seed: int = 0
    may_fork: bool = False  # a fork keeps this process's string hashing
    valgrind: bool = False


@dataclass
class Child:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    containment: Containment
    wait: Callable[[], int]
    job: worker.Job | None  # still to be sent


def launch(workloads: list[Workload], environment: Environment, folder: str) -> Child:
    child = _fork(workloads, environment, folder) if environment.may_fork else None
    if child:
        return child
    try:
        pickled = _pickled(workloads, environment)
    except ProbeError:
        child = None if environment.may_fork else _fork(workloads, environment, folder)
        if child:
            return child
        raise
    return _spawn(worker.Job(pickled, folder, list(environment.path)), environment)


def _pickled(workloads: list[Workload], environment: Environment) -> bytes:
    parts = [
        part
        for each in workloads
        for group in (each.inputs, each.arguments)
        for part in (each.target, each.input, each.counter, *group.values())
    ]
    # By-value pickles need cloudpickle on the other side, which another Python may lack.
    if not any(map(callable, parts)):
        dumps = pickle.dumps
    elif environment.python:
        raise ProbeError('With another Python, name functions as text: "module:function".')
    else:
        from .pickling import dumps  # type: ignore[assignment]
    try:
        return dumps(workloads, worker.PICKLE_PROTOCOL)
    except Exception as error:
        raise ProbeError(
            f"The function or its input cannot be sent to a worker process ({error}). Create "
            "that object inside the input function, or use @complexity, which measures in place."
        ) from None


def _spawn(job: worker.Job, environment: Environment) -> Child:
    python = environment.python or sys.executable
    prefix = valgrind_command(job.folder) if environment.valgrind else []
    variables = {**os.environ, "PYTHONHASHSEED": str(environment.hash_seed % 2**32)}
    try:
        with open(startup_log(job.folder), "wb") as log:
            process = subprocess.Popen(
                [*prefix, python, _BOOTSTRAP],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=variables,
                # Ctrl-C is for us to handle, so the worker is kept out of the terminal's group.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
    except OSError as error:
        raise ProbeError(
            f"Cannot start {python}: {error.strerror}. Give --python the path of an interpreter, "
            "such as .venv/bin/python."
        ) from None
    assert process.stdin and process.stdout
    containment = Containment(process.pid, job.folder)
    return Child(process.pid, process.stdin, process.stdout, containment, process.wait, job)


def startup_log(folder: str) -> str:
    return os.path.join(folder, "startup.log")


def _fork(workloads: list[Workload], environment: Environment, folder: str) -> Child | None:
    """A forked worker, or None where another thread could leave it a held lock."""
    same_interpreter = not (environment.python or environment.valgrind)
    allowed = same_interpreter and os.environ.get(START_VARIABLE) != "spawn"
    if sys.platform != "linux" or not allowed or threading.active_count() > 1:
        return None
    (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pid = os.fork()
    if pid == 0:
        try:
            os.setsid()
            os.close(our_out)
            os.close(our_in)
            sys.settrace(None)
            job = worker.Job(workloads, folder, list(environment.path))
            worker.serve(open(their_in, "rb"), open(their_out, "wb"), job)  # noqa: SIM115
        finally:
            os._exit(0)
    os.close(their_in)
    os.close(their_out)

    def wait() -> int:
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    pipes = open(our_out, "wb"), open(our_in, "rb")  # noqa: SIM115
    child = Child(pid, *pipes, Containment(pid, folder), wait, None)
    # A library that is safe to fork, as OpenBLAS is, has stopped its threads by now.
    if len(os.listdir("/proc/self/task")) == 1:
        return child
    child.containment.kill()
    wait()
    for pipe in pipes:
        pipe.close()
    return None
