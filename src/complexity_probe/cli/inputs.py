"""`probe inputs`: list the built-in inputs."""

from __future__ import annotations

import click

from .main import HELP

_SAMPLE_SIZE = 3
_SAMPLE_WIDTH = 44


@click.command(context_settings=HELP)
def command() -> None:
    """List the built-in inputs, each with a sample at n = 3."""
    import random
    import re
    import textwrap

    from ..errors import ProbeError
    from ..report.console import show, table, text
    from ..workload.inputs import BUILT_IN
    from ..workload.shapes import SHAPES

    rows = []
    for name, source in BUILT_IN.items():
        random.seed(0)
        try:
            # A file's lines say more than its path would.
            value = source.items(_SAMPLE_SIZE) if name == "file" else source.build(_SAMPLE_SIZE)
        except ProbeError:
            sample = "(needs pandas)"
        else:
            rounded = re.sub(r"(\.\d\d)\d+", r"\1", repr(value))
            sample = textwrap.shorten(rounded, _SAMPLE_WIDTH, placeholder=" ...")
        rows.append((text(name, "bold"), source.description.replace("{n}", "n"), sample))
    listing = table(rows, ["--input", "what n counts", f"at n = {_SAMPLE_SIZE}"])
    show([listing, text(f"\n  --shapes: {', '.join(SHAPES)}")])
