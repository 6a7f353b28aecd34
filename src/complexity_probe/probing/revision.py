"""Exports a git revision to a temporary folder, without touching the checkout or its index."""

from __future__ import annotations

import contextlib
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..errors import ProbeError
from ..workload.old_imports import Trees

# Each of these would write to the repository, or leave files out of the export.
_PLAIN = ("splitIndex", "fsmonitor", "sparseCheckout")
_SUBMODULE_MODE = "160000"


@contextlib.contextmanager
def exported(revision: str) -> Iterator[Trees]:
    """The repository around the current folder, and beside it its files at `revision`."""
    root = Path(_git(Path.cwd(), "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
    commit = _commit(root, revision)
    if commit is None:
        raise ProbeError(_no_revision(root, revision))
    with tempfile.TemporaryDirectory(prefix="probe-", ignore_cleanup_errors=True) as folder:
        old = Path(folder).resolve() / "tree" / root.name
        _export(root, commit, old, index=Path(folder, "index"))
        listed = _git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        modules = (name for name in listed.split("\0") if name.endswith(".py"))
        added = frozenset(str(root / name) for name in modules if not (old / name).exists())
        yield Trees(revision, str(root), str(old), added)


def _export(repository: Path, commit: str, destination: Path, index: Path) -> None:
    """Through an index of its own, since `git archive` leaves out what is marked export-ignore."""
    destination.mkdir(parents=True, exist_ok=True)
    _git(repository, "read-tree", commit, index=index)
    _git(repository, "checkout-index", "--all", f"--prefix={destination.as_posix()}/", index=index)
    for entry in _git(repository, "ls-files", "-z", "--stage", index=index).split("\0"):
        fields, _, name = entry.partition("\t")
        if fields.startswith(_SUBMODULE_MODE) and (repository / name / ".git").exists():
            pinned = fields.split()[1]
            if _commit(repository / name, pinned) is None:
                raise ProbeError(
                    f"The submodule {name} lacks the commit {pinned[:12]} that the revision uses. "
                    f"Fetch it: git -C {name} fetch origin {pinned}"
                )
            _export(repository / name, pinned, destination / name, index)


def _commit(repository: Path, revision: str) -> str | None:
    try:
        named = f"{revision}^{{commit}}"
        return _git(repository, "rev-parse", "--verify", "--end-of-options", named).strip()
    except ProbeError:
        return None


def _no_revision(root: Path, revision: str) -> str:
    lead = f"Git has no revision {revision!r} in {root}."
    if _commit(root, f"origin/{revision}"):
        return f"{lead} Did you mean --against origin/{revision}?"
    if _git(root, "rev-parse", "--is-shallow-repository").strip() == "true":
        return (
            f"{lead} This is a shallow clone. Fetch the rest with `git fetch --unshallow origin "
            "'+refs/heads/*:refs/remotes/origin/*'`; under GitHub Actions, give actions/checkout "
            "`fetch-depth: 0`."
        )
    return f"{lead} Name a branch, a tag or a commit; `git fetch` brings those of the remote."


def _git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    settings = [f"core.{name}=false" for name in _PLAIN] + [f"core.hooksPath={os.devnull}"]
    try:
        done = subprocess.run(
            ["git", *(word for each in settings for word in ("-c", each)), *arguments],
            cwd=folder,
            env={**os.environ, "GIT_INDEX_FILE": str(index)} if index else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise ProbeError(
            f"--against needs git, which did not start: {error.strerror}. Install it, or use "
            "--baseline."
        ) from None
    if done.returncode:
        raise ProbeError(
            f"--against needs a git checkout, and in {folder} git said:\n\n"
            f"{done.stderr.decode(errors='replace').strip()}\n\nRun it in one, or use --baseline."
        )
    return os.fsdecode(done.stdout)
