"""Accidental quadratics in text and archive handling, each behind a costly linear part."""

import html
import io
import random
import re
import shlex
import textwrap
import zipfile

from ..case import case
from ..makers import word

EMPHASIS = re.compile(r"\*(\w+)\*")
FOOTNOTE = re.compile(r"\[\^\w+\]")


def emphasised_text(n):
    return "".join(f"{word(random)} & {word(random)} *{word(random)}* " for _ in range(n))


@case("n^2", emphasised_text)
def render_inline_markup(text):
    """Every rule searches again after each token, and one that never matches reads to the end."""
    position, output = 0, []
    while found := [m for rule in (EMPHASIS, FOOTNOTE) if (m := rule.search(text, position))]:
        match = min(found, key=re.Match.start)
        output.append(html.escape(textwrap.fill(text[position : match.start()], 72)))
        output.append(f"<em>{match[1]}</em>" if match.re is EMPHASIS else f"<sup>{match[0]}</sup>")
        position = match.end()
    return "".join(output) + html.escape(text[position:])


def shell_transcript(n):
    return "".join(f"<KBD>{word(random)} --name '{word(random)}'</KBD>\n" for _ in range(n))


@case("n^2", shell_transcript)
def commands_in_transcript(page):
    """The whole page is lowered for each case-insensitive search."""
    position, commands = 0, []
    while (start := page.lower().find("<kbd>", position)) >= 0:
        position = page.index("<", start + 5)
        commands.append(shlex.split(page[start + 5 : position]))
    return commands


def changelog_entries(n):
    return [" ".join(word(random) for _ in range(8)) for _ in range(n)]


@case("n^2", changelog_entries)
def emit_with_source_map(entries):
    """The current offset is found by copying out everything written so far."""
    output, offsets = io.StringIO(), []
    for entry in entries:
        offsets.append(len(output.getvalue()))
        output.write(textwrap.fill(entry, 30, initial_indent="- ", subsequent_indent="  ") + "\n")
    return output.getvalue(), offsets


def package_members(n):
    return [(f"{word(random)}/{i}.txt", word(random).encode() * 20) for i in range(n)]


@case("n^2", package_members)
def build_wheel_without_duplicates(members):
    """`namelist` builds a new list on each call."""
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            if name not in archive.namelist():
                archive.writestr(name, content)
    return target.getvalue()


def caption_lines(n):
    return [f"{word(random)} '{word(random)} {word(random)}' {word(random)}" for _ in range(n)]


@case("n^2", caption_lines)
def intern_cell_styles(lines, table_size=400):
    """The first 400 styles go in a dict, and later ones in a list searched by a Python loop."""
    table, overflow, numbers = {}, [], []
    for line in lines:
        style = tuple(shlex.split(line))
        if style in table or len(table) < table_size:
            numbers.append(table.setdefault(style, len(table)))
            continue
        for slot, known in enumerate(overflow):
            if known == style:
                numbers.append(table_size + slot)
                break
        else:
            numbers.append(table_size + len(overflow))
            overflow.append(style)
    return numbers
