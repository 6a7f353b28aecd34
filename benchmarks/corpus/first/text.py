"""Tokenisers, parsers and string algorithms."""

import configparser
import functools
import random
import re
import struct
import zlib
from collections import deque
from datetime import datetime
from itertools import groupby

from .. import makers
from ..case import case

CASES = []

TOKEN = re.compile(r"(?P<number>\d+)|(?P<name>[a-z]+)|(?P<operator>[-+*/()])|(?P<space>\s+)")
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}


def expression(n):
    terms = (
        f"({makers.word(random)} {random.choice('+-')} {random.randrange(100)})"
        f" {random.choice('+-*/')} "
        for _ in range(n)
    )
    return "".join(terms) + "1"


def expression_tokens(n):
    return expression(n).replace("(", "( ").replace(")", " )").split()


def ini_text(n):
    rng = random.Random(n)
    return "".join(
        f"[service{i}]\nowner = {makers.word(rng)}\nretries = {rng.randrange(9)}\n\n"
        for i in range(n)
    )


@case("n", expression)
def tokenise_expression(source):
    for match in TOKEN.finditer(source):
        if match.lastgroup != "space":
            yield match.lastgroup, match.group(), match.start()


@case("n", expression_tokens)
def to_postfix(tokens):
    output, pending = [], []
    for token in tokens:
        if token in PRECEDENCE:
            while pending and PRECEDENCE.get(pending[-1], 0) >= PRECEDENCE[token]:
                output.append(pending.pop())
            pending.append(token)
        elif token == "(":
            pending.append(token)
        elif token == ")":
            while (top := pending.pop()) != "(":
                output.append(top)
        else:
            output.append(token)
    return output + pending[::-1]


@case("n", ini_text)
def read_retry_settings(text):
    parser = configparser.ConfigParser()
    parser.read_string(text)
    return {name: parser.getint(name, "retries") for name in parser.sections()}


@case("n", makers.prose)
def slugify(title):
    return re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-")


@case("n", makers.letters)
@functools.lru_cache(maxsize=32)
def run_length_encode(text):
    """A repeated call with an equal text is answered from the cache."""
    return "".join(f"{sum(1 for _ in run)}{letter}" for letter, run in groupby(text))


@case("n", makers.letters)
def prefix_function(text):
    """The inner loop only undoes steps that the outer loop took."""
    border = [0] * len(text)
    for i in range(1, len(text)):
        length = border[i - 1]
        while length and text[i] != text[length]:
            length = border[length - 1]
        border[i] = length + (text[i] == text[length])
    return border


@case("n^2", makers.dna_pair)
def longest_common_subsequence(pair):
    left, right = pair
    above = [0] * (len(right) + 1)
    for a in left:
        row = [0]
        for j, b in enumerate(right):
            row.append(above[j] + 1 if a == b else max(row[j], above[j + 1]))
        above = row
    return above[-1]


@case("n^2", makers.log_lines)
def frame_messages(lines):
    """Adding to bytes copies everything framed so far."""
    packet = b""
    for line in lines:
        body = line.encode()
        packet += struct.pack("!HI", len(body), zlib.crc32(body)) + body
    return packet


@case("n^2", makers.log_lines)
def newest_first(lines):
    """Each insert at the front moves the whole list, behind a costly parse of every line."""
    entries = []
    for line in lines:
        stamp, level, rest = line.split(" ", 2)
        fields = dict(item.split("=") for item in rest.split())
        entries.insert(0, (datetime.fromisoformat(stamp), level, fields))
    return entries


@case("n", makers.log_lines)
def errors_with_context(lines):
    recent = deque(maxlen=3)
    for line in lines:
        if " ERROR " in line:
            yield (*recent, line)
        recent.append(line)
