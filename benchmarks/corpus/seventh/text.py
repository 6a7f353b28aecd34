"""Parsers and string functions."""

import configparser
import random
import unicodedata
from itertools import groupby
from urllib.parse import parse_qsl, urlencode

from ..case import case
from ..makers import dna_pair, letters, prose, word, words


def encoded_document(n):
    return prose(n).encode(random.choice(("utf-8-sig", "utf-16")))


@case("1", encoded_document)
def sniff_byte_order_mark(data):
    for mark, encoding in (
        (b"\xef\xbb\xbf", "utf-8-sig"),
        (b"\xff\xfe", "utf-16-le"),
        (b"\xfe\xff", "utf-16-be"),
    ):
        if data.startswith(mark):
            return encoding
    return "utf-8"


def ini_text(n):
    return "".join(
        f"[host-{i:08d}]\nuser = {word(random)}\nport = {random.randrange(1024, 65536)}\n\n"
        for i in range(n)
    )


@case("n", ini_text)
def ports_from_ini(text):
    parser = configparser.ConfigParser()
    parser.read_string(text)
    return {name: parser.getint(name, "port") for name in parser.sections()}


def fasta_lines(n):
    lines = []
    for i in range(n):
        lines.append(f">read{i:08d} sample={word(random)}")
        lines.extend("".join(random.choices("ACGT", k=60)) for _ in range(random.randint(1, 3)))
    return lines


@case("n", fasta_lines)
def gc_content_of_reads(lines):
    name = None
    for is_header, group in groupby(lines, key=lambda line: line.startswith(">")):
        if is_header:
            name = next(group)[1:].split()[0]
        else:
            bases = "".join(group)
            yield name, (bases.count("G") + bases.count("C")) / len(bases)


def accented_text(n):
    return "".join(random.choices("abcdefghilmnoprstu  éèüñåç", k=n))


@case("n", accented_text)
def remove_accents(text):
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def query_string(n):
    return urlencode([(random.choice(("utm_", "f_")) + key, word(random)) for key in words(n)])


@case("n", query_string)
def drop_tracking_parameters(query):
    return urlencode([pair for pair in parse_qsl(query) if not pair[0].startswith("utm_")])


@case("n", letters)
def palindrome_radii(text):
    """Manacher's algorithm: the right edge only moves forwards."""
    padded = "^#" + "#".join(text) + "#$"
    radii = [0] * len(padded)
    centre = edge = 0
    for i in range(1, len(padded) - 1):
        if i < edge:
            radii[i] = min(edge - i, radii[2 * centre - i])
        while padded[i + radii[i] + 1] == padded[i - radii[i] - 1]:
            radii[i] += 1
        if i + radii[i] > edge:
            centre, edge = i, i + radii[i]
    return radii


def file_paths(n):
    return [f"{word(random)}/{word(random)}/{word(random)}.py" for _ in range(n)]


@case("n log n", file_paths)
def front_code_paths(paths):
    coded, previous = [], ""
    for path in sorted(paths):
        shared = 0
        for old, new in zip(previous, path, strict=False):
            if old != new:
                break
            shared += 1
        coded.append((shared, path[shared:]))
        previous = path
    return coded


@case("n^2", dna_pair)
def mismatches_at_every_rotation(pair):
    reference, plasmid = pair
    return [
        sum(a != b for a, b in zip(reference, plasmid[shift:] + plasmid[:shift], strict=True))
        for shift in range(len(plasmid))
    ]


def tagged_sentence(n):
    return random.choices(("noun", "verb", "preposition"), k=n)


@case("n^3", tagged_sentence)
def best_parse_score(tags):
    """CYK over a weighted grammar in which any two neighbouring spans may be joined."""
    size = len(tags)
    score = [[0.0] * (size + 1) for _ in range(size + 1)]
    for width in range(2, size + 1):
        for start in range(size - width + 1):
            end = start + width
            best = float("-inf")
            for split in range(start + 1, end):
                rule = -0.5 if tags[split - 1] != tags[split] else -2.0
                best = max(best, score[start][split] + score[split][end] + rule)
            score[start][end] = best
    return score[0][size]
