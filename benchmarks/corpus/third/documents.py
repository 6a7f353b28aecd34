"""Documents, source code and encodings."""

import ast
import base64
import functools
import hashlib
import random
import re
import string
from collections import defaultdict
from xml.etree import ElementTree

from .. import makers
from ..case import case

CASES = []


def python_module(n):
    rng = random.Random(n)
    return "".join(
        f"def step_{i}(x):\n    return do_{makers.word(rng)}(x) + {rng.randrange(99)}\n"
        for i in range(n)
    )


def xml_catalogue(n):
    items = (f'<item sku="{i}"><price>{random.uniform(1, 99):.2f}</price></item>' for i in range(n))
    return f"<catalogue>{''.join(items)}</catalogue>"


def payload(n):
    return random.randbytes(n)


def template_and_values(n):
    rng = random.Random(n)
    values = {f"field{i}": makers.word(rng) for i in range(n)}
    return " ".join(f"{makers.word(rng)} {{{name}}}" for name in values), values


@case("1", payload)
def read_header(data):
    """A memoryview slice copies nothing."""
    view = memoryview(data)
    return int.from_bytes(view[:4], "big"), view[4:]


@case("n", python_module)
def called_names(source):
    return {node.func.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)}


@case("n", xml_catalogue)
def catalogue_prices(document):
    root = ElementTree.fromstring(document)
    return {item.get("sku"): float(item.findtext("price")) for item in root.iter("item")}


@case("n", payload)
def encode_attachment(data):
    return hashlib.sha256(data).hexdigest(), base64.b64encode(data)


@case("n", makers.prose)
def inverted_index(text):
    positions = defaultdict(list)
    for position, word in enumerate(text.lower().split()):
        positions[word.strip(string.punctuation)].append(position)
    return positions


@case("n", makers.log_lines)
def redact_users(lines):
    for i, line in enumerate(lines):
        lines[i] = re.sub(r"user=\w+", "user=***", line)


@case("n", makers.letters)
def longest_stretch_without_repeats(text):
    last_seen, start, longest = {}, 0, 0
    for i, letter in enumerate(text):
        start = max(start, last_seen.get(letter, -1) + 1)
        last_seen[letter] = i
        longest = max(longest, i - start + 1)
    return longest


@case("n log n", lambda n: tuple(makers.identifiers(n)))
@functools.lru_cache(maxsize=8)
def alphabetical_glossary(terms):
    """A repeated call with equal terms only hashes and compares them."""
    return "\n".join(sorted(terms, key=str.casefold))


@case("n^2", template_and_values)
def fill_template(job):
    """Each of n replacements scans and copies the whole text."""
    text, values = job
    for name, value in values.items():
        text = text.replace("{" + name + "}", value)
    return text


@case("n^2", makers.words)
def repeated_words(words):
    """list.count scans every word for each word."""
    return {word for word in words if words.count(word) > 1}


@case("n^2", makers.dna_pair)
def local_alignment_score(pair):
    query, reference = pair
    best, above = 0, [0] * (len(reference) + 1)
    for a in query:
        row = [0]
        for j, b in enumerate(reference):
            row.append(max(0, above[j] + (2 if a == b else -1), above[j + 1] - 2, row[j] - 2))
        best, above = max(best, *row), row
    return best
