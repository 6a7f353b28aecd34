"""Accidental quadratics, of kinds that turn up in bug reports."""

import random
import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field

from ..case import case
from ..makers import employees, identifiers, word, words
from .application import placed_orders


def padded_header(n):
    return "text/html" + " " * n + "charset=utf-8"


@case("n^2", padded_header)
def split_header_on_commas(header):
    """The pattern rescans a run of spaces from each of its positions."""
    return re.split(r"\s*,\s*", header)


def posts_with_tags(n):
    return [[word(random) for _ in range(3)] for _ in range(n)]


@case("n^2", posts_with_tags)
def all_tags_by_sum(posts):
    """Each addition copies the list so far."""
    return sum(posts, [])  # noqa: RUF017


def uploads_with_common_names(n):
    return random.choices(("image", "scan", "untitled"), k=n)


@case("n^2", uploads_with_common_names)
def give_uploads_free_names(stems):
    """The search for a free suffix starts again from 1 for every upload."""
    taken = {}
    for position, stem in enumerate(stems):
        name, suffix = f"{stem}.png", 0
        while name in taken:
            suffix += 1
            name = f"{stem} ({suffix}).png"
        taken[name] = position
    return list(taken)


def sitemap(n):
    entries = (
        f'<url status="{random.choice((200, 404))}"><loc>/{slug}</loc></url>' for slug in words(n)
    )
    return f"<urlset>{''.join(entries)}</urlset>"


@case("n^2", sitemap)
def prune_dead_sitemap_entries(text):
    """Element.remove searches the children from the start."""
    root = ET.fromstring(text)
    for entry in root.findall("url"):
        if entry.get("status") == "404":
            root.remove(entry)
    return len(root)


@dataclass
class Sheet:
    cells: dict = field(default_factory=dict)

    @property
    def last_row(self):
        return max((row for row, _ in self.cells), default=0)

    def append(self, values):
        row = self.last_row + 1
        for column, value in enumerate(values):
            self.cells[row, column] = value


@case("n^2", placed_orders)
def orders_to_spreadsheet(placed):
    """The `last_row` property scans every cell."""
    sheet = Sheet()
    for order in placed:
        sheet.append((order.id, order.customer, order.cents / 100))
    return sheet


@case("n^2", employees)
def reduce_hires_into_state(staff):
    """The reducer copies the whole state for each action."""

    def reducer(state, person):
        return {**state, person.id: {"name": person.name, "team": person.team}}

    state = {}
    for person in staff:
        state = reducer(state, person)
    return state


def header_and_selection(n):
    header = identifiers(n)
    return header, random.sample(header, (n + 1) // 2)


@case("n^2", header_and_selection)
def select_wide_table_columns(table):
    """list.index is called for each selected column."""
    header, selected = table
    return {name: header.index(name) for name in selected}
