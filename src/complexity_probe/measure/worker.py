"""The worker process: loads workloads and takes readings until its pipe closes.

Needs only the standard library, so that it starts fast and runs in any environment.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import sys
import traceback
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ..errors import ProbeError
from ..workload.inputs import scratch
from ..workload.spec import Workload
from .harness import Harness
from .protocol import CallFailed, Request, Subject

# Sent first, so that anything an interpreter prints while starting can be skipped.
READY = b"complexity-probe worker\n"
PICKLE_PROTOCOL = 4


@dataclass
class Job:
    workloads: list[Workload] | bytes  # pickled apart, since loading them needs the path
    folder: str
    path: list[str] = field(default_factory=list)  # goes before the interpreter's own


def main() -> None:
    """Serve over standard input and output, which the measured function then cannot reach."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    serve(requests, replies, None)


def serve(requests: BinaryIO, replies: BinaryIO, job: Job | None) -> None:
    _silence()
    replies.write(READY)
    replies.flush()
    job = job or pickle.load(requests)
    scratch.folder = job.folder
    sys.path[:0] = job.path
    harnesses: dict[Subject, Harness] = {}
    while True:
        try:
            message = pickle.load(requests)
        except EOFError:
            return
        try:
            reply = _answer(message, job, harnesses)
        except (ProbeError, CallFailed) as error:
            reply = error
        except KeyboardInterrupt:
            reply = CallFailed("error", "KeyboardInterrupt")
        except BaseException:
            reply = RuntimeError(f"The worker failed:\n{traceback.format_exc()}")
        pickle.dump(reply, replies, PICKLE_PROTOCOL)
        replies.flush()


def _answer(message: Subject | Request, job: Job, harnesses: dict[Subject, Harness]) -> Any:
    if isinstance(message, Request):
        return harnesses[message.subject].measure(message)
    if isinstance(job.workloads, bytes):
        job.workloads = _unpickle(job.workloads)
    workload = job.workloads[message.place]
    workload = workload.prepare(workload) if workload.prepare else workload
    harnesses[message] = Harness(workload, message.shape)
    # The harness collects what each reading leaves. Walking the rest would only cost time.
    gc.disable()
    return harnesses[message].binding.description


def _unpickle(data: bytes) -> list[Workload]:
    try:
        return pickle.loads(data)  # type: ignore[no-any-return]
    except Exception as error:
        raise ProbeError(
            f"The function could not be loaded in the worker ({type(error).__name__}: {error}). "
            'Put it in a module and name it as "module:function".'
        ) from None


def _silence() -> None:
    """Reading gets end-of-file at once, and printing goes nowhere."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdin = open(nowhere, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = open(nowhere, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    faulthandler.disable()
    sys.argv = sys.argv[:1]
