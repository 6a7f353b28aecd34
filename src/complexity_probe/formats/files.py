"""Reads and writes whole files, with errors that name the cause and the remedy."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ..errors import ProbeError

# Ten million rows of timings. Reading more would need gigabytes of memory.
MAX_FILE_BYTES = 500 * 10**6


def read_bytes(path: str | Path) -> bytes:
    """The content of `path`, where "-" is standard input."""
    too_large = ProbeError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Pass less.")
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            if path != "-" and os.path.getsize(path) > MAX_FILE_BYTES:
                raise too_large
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ProbeError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > MAX_FILE_BYTES:
        raise too_large
    return content


def check_writable(path: str | Path) -> None:
    """Fail now, and not after the measuring."""
    place = Path(path).absolute()
    if place.suffix == ".py":
        raise ProbeError(
            f"{path} is Python source, which is never written over. Name another file."
        )
    try:
        nearest = next(each for each in (place, *place.parents) if each.exists())
    except OSError as error:
        raise _unwritable(path, error) from None
    if path != "-" and (nearest.is_dir() == (nearest == place) or not os.access(nearest, os.W_OK)):
        raise ProbeError(f"Cannot write {path}. Name a file in a folder that you can write to.")


@contextlib.contextmanager
def tolerating_closed_pipe(stream: IO[str]) -> Iterator[None]:
    """A reader that has seen enough, such as `head`, costs no file and no exit status."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_output(path: str | Path, content: bytes) -> None:
    """Write to `path`, where "-" is standard output."""
    if str(path) == "-":
        with tolerating_closed_pipe(sys.stdout):
            sys.stdout.flush()
            sys.stdout.buffer.write(content)
    else:
        write_atomically(path, content)


def write_atomically(path: str | Path, content: bytes) -> None:
    """A reader sees the old file or the new one, whatever happens in between."""
    place = Path(os.path.realpath(path))
    draft = place.with_name(f".{place.name}.{os.getpid()}.tmp")
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(content)  # A device or a pipe cannot be replaced.
            return
        place.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        if place.exists():
            shutil.copymode(place, draft)
        os.replace(draft, place)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _unwritable(path: str | Path, error: OSError) -> ProbeError:
    return ProbeError(f"Cannot write {path}: {error.strerror}. Choose another path.")
