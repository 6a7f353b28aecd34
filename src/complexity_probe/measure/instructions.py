"""The instruction meter. The worker runs under valgrind's callgrind, which does the counting."""

from __future__ import annotations

import glob
import os
import re
import shutil
from types import FrameType

from ..errors import ProbeError
from .meter import Meter
from .protocol import Reading

# Callgrind writes out its count, and starts again, on entering this C function. Python calls it
# for `os.getpriority` alone, so it serves as a mark without a compiled helper.
_MARK = "getpriority"
_DUMP = "instructions"


def valgrind_command(folder: str) -> list[str]:
    valgrind = shutil.which("valgrind")
    if valgrind is None:
        raise ProbeError(
            "--meter instructions needs valgrind, which is not on PATH. On Debian or Ubuntu: "
            "sudo apt-get install valgrind. It does not run on Windows or on recent macOS."
        )
    output = os.path.join(folder, f"{_DUMP}.%p")
    # The pipes for a debugger would be left behind whenever the worker is killed.
    options = ["--quiet", "--vgdb=no", "--dump-line=no", f"--dump-before={_MARK}"]
    return [valgrind, "--tool=callgrind", *options, f"--callgrind-out-file={output}"]


class InstructionMeter(Meter):
    def __init__(self, folder: str) -> None:
        self._pattern = os.path.join(glob.escape(folder), f"{_DUMP}.{os.getpid()}.*")

    def start(self, frame: FrameType | None = None) -> None:
        os.getpriority(os.PRIO_PROCESS, 0)

    def stop(self) -> None:
        os.getpriority(os.PRIO_PROCESS, 0)

    def read(self) -> Reading:
        counts = []
        for path in sorted(glob.glob(self._pattern), key=lambda name: int(name.rsplit(".")[-1])):
            with open(path, "rb") as dump:
                counts += re.findall(rb"^summary: (\d+)", dump.read(), re.MULTILINE)
            os.remove(path)
        if not counts:
            raise ProbeError("valgrind wrote no count. Try a newer valgrind, or --meter steps.")
        # Dumps alternate: what led up to a start, and what lay between it and its stop.
        return Reading(sum(map(int, counts[1::2])))
