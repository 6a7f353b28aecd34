"""Parsing, searching and comparing text."""

import difflib
import functools
import random
import re
import textwrap
from collections import defaultdict
from html.parser import HTMLParser

from .. import makers
from ..case import case

CASES = []


def html_page(n):
    items = (
        f'<li><a href="/{makers.word(random)}">{makers.word(random)}</a></li>' for _ in range(n)
    )
    return f"<html><body><ul>{''.join(items)}</ul></body></html>"


def s_expression(n):
    rng = random.Random(n)
    forms = (f"(set {makers.word(rng)} (+ {rng.randrange(99)} 1))" for _ in range(n))
    return f"(begin {' '.join(forms)})"


def padded_line(n):
    return makers.word(random) + " " * n + makers.word(random)


def source_file(n):
    rng = random.Random(n)
    return "".join(f"{makers.word(rng)} = load()  # TODO {makers.word(rng)}\n" for _ in range(n))


def repetitive_text(n):
    return "a" * n + "!"


class LinkCollector(HTMLParser):
    def __init__(self):
        super().__init__()
        self.links = []

    def handle_starttag(self, tag, attrs):
        if tag == "a":
            self.links.append(dict(attrs)["href"])


@case("n", html_page)
def extract_links(page):
    collector = LinkCollector()
    collector.feed(page)
    return collector.links


@case("n", s_expression)
def read_s_expression(source):
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", source):
        if token == "(":
            stack.append([])
        elif token == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        else:
            stack[-1].append(int(token) if token.isdigit() else token)
    return stack[0][0]


@case("n", makers.prose)
def wrap_paragraph(text):
    return textwrap.fill(text, width=72)


@case("n", makers.words)
def group_anagrams(words):
    """Sorts only the letters of each word, at most ten."""
    groups = defaultdict(list)
    for word in words:
        groups["".join(sorted(word))].append(word)
    return list(groups.values())


@case("n", makers.words)
def suggest_spelling(dictionary):
    """One comparison of bounded cost for each word."""
    return difflib.get_close_matches("recieve", dictionary)


@case("n log n", makers.identifiers)
def natural_order(names):
    def key(name):
        return [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", name)]

    return sorted(names, key=key)


@case("n^2", padded_line)
def strip_trailing_space(line):
    """The pattern rescans the run of spaces from each of its positions."""
    return re.sub(r"\s+$", "", line)


@case("n^2", source_file)
def locate_todos(source):
    """Counts the newlines from the start of the text for every match."""
    return [
        (source.count("\n", 0, match.start()) + 1, match.group(1))
        for match in re.finditer(r"# TODO (\w+)", source)
    ]


@case("n^2", makers.dna_pair)
def longest_shared_stretch(pair):
    """Each letter of one text matches a quarter of the other's positions."""
    return difflib.SequenceMatcher(None, *pair, autojunk=False).find_longest_match()


@case("exp", repetitive_text)
def is_word_list(text):
    """Nested repetition tries every way to split the letters before it fails."""
    return re.fullmatch(r"(\w+\s?)+", text) is not None


@case("n", makers.prose)
def count_syllables(text):
    """Memoised over a vocabulary of fixed size."""

    @functools.cache
    def syllables(word):
        return max(1, len(re.findall(r"[aeiouy]+", word.lower())))

    return sum(syllables(word) for word in text.split())
