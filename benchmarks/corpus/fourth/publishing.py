"""Mail, markup and page layout."""

import email
import email.policy
import html
import random
import re
import textwrap
import unicodedata
import xml.etree.ElementTree as ET
from collections import defaultdict
from dataclasses import dataclass
from email.utils import parseaddr
from html.parser import HTMLParser

from ..case import case
from ..makers import word


def _sentence(shortest=4, longest=14):
    return " ".join(word(random) for _ in range(random.randint(shortest, longest)))


def paragraphs(n):
    return [_sentence(8, 30) for _ in range(n)]


def raw_messages(n):
    return [
        f"From: {word(random).title()} <user{random.randrange(n)}@example.org>\n"
        f"Subject: {random.choice(('', 'Re: '))}{_sentence(2, 6)}\n"
        f"Date: {random.randint(1, 28)} Mar 2024 {random.randrange(24):02d}:15:00 +0100\n"
        f"Content-Type: text/plain; charset=utf-8\n\n{_sentence(5, 40)}\n"
        for _ in range(n)
    ]


@dataclass
class Preview:
    subject: str
    sent: str
    opening: str

    @classmethod
    def of(cls, message):
        return cls(
            subject=str(message["Subject"]).removeprefix("Re: "),
            sent=message["Date"].datetime.isoformat(),
            opening=textwrap.shorten(message.get_content(), 50),
        )


@case("n", raw_messages)
def inbox_previews(messages):
    by_sender = defaultdict(list)
    for raw in messages:
        message = email.message_from_string(raw, policy=email.policy.default)
        by_sender[message["From"].addresses[0].addr_spec].append(Preview.of(message))
    return by_sender


def address_headers(n):
    return [
        f'"{word(random).title()}" <Member{random.randrange(4 * n)}@example.org>' for _ in range(n)
    ]


class MailingList:
    def __init__(self):
        self.addresses = []
        self.names = {}

    def subscribe(self, header):
        name, address = parseaddr(header)
        address = address.casefold()
        if address not in self.addresses:
            self.addresses.append(address)
            self.names[address] = name


@case("n^2", address_headers)
def import_subscribers(headers):
    """Most addresses are new, and each is sought in a list of those before it."""
    members = MailingList()
    for header in headers:
        members.subscribe(header)
    return members.names


def comment_markup(n):
    forms = (
        "<p>{} &amp; <em>more</em></p>",
        '<div class="note"><p style="color:red">{}</p></div>',
        '<ul><li><a href="/next" target="_top">{}</a></li></ul>',
    )
    return "\n".join(random.choice(forms).format(_sentence()) for _ in range(n))


class Tidier(HTMLParser):
    TAGS = ("a", "em", "li", "p", "ul")

    def __init__(self):
        super().__init__()
        self.pieces = []
        self._open = []

    def handle_starttag(self, tag, attrs):
        if tag in self.TAGS:
            kept = "".join(f' href="{html.escape(text)}"' for key, text in attrs if key == "href")
            self._open.insert(0, tag)
            self.pieces.append(f"<{tag}{kept}>")

    def handle_endtag(self, tag):
        while tag in self._open:
            self.pieces.append(f"</{self._open.pop(0)}>")

    def handle_data(self, data):
        self.pieces.append(html.escape(data))


@case("n", comment_markup)
def tidy_comments(markup):
    """The list of open tags is never more than three long."""
    tidier = Tidier()
    tidier.feed(markup)
    tidier.close()
    return "".join(tidier.pieces)


def feed_entries(n):
    return [
        {
            "id": f"entry-{i}",
            "title": _sentence(2, 6),
            "author": {"name": word(random), "team": word(random)},
            "category": [word(random) for _ in range(random.randrange(5))],
        }
        for i in range(n)
    ]


def _attach(parent, tag, value):
    if isinstance(value, list):
        for member in value:
            _attach(parent, tag, member)
    elif isinstance(value, dict):
        element = ET.SubElement(parent, tag)
        for key, member in value.items():
            _attach(element, key, member)
    else:
        ET.SubElement(parent, tag).text = value


@case("n", feed_entries)
def serialise_feed(entries):
    root = ET.Element("feed")
    _attach(root, "entry", entries)
    ET.indent(root)
    return ET.tostring(root, encoding="unicode")


def sitemap_text(n):
    pages = (
        f'<page state="{random.choice(("draft", "live"))}"><loc>/post/{i}</loc></page>'
        for i in range(n)
    )
    return f"<site>{''.join(pages)}</site>"


@case("n^2", sitemap_text)
def withdraw_drafts(text):
    """Element.remove scans past every page kept so far, and half the pages are removed."""
    root = ET.fromstring(text)
    for page in root.findall("page[@state='draft']"):
        root.remove(page)
    return ET.tostring(root)


class Galley:
    def __init__(self, width):
        self.text = ""
        self._wrapper = textwrap.TextWrapper(width, subsequent_indent="    ")

    def write(self, line):
        self.text += line + "\n"

    def clause(self, number, body):
        for line in self._wrapper.wrap(f"{number}. {body}"):
            self.write(line)


@case("n^2", paragraphs)
def typeset_clauses(clauses):
    """+= on a string held in an attribute copies all of it each time."""
    galley = Galley(60)
    for number, body in enumerate(clauses, 1):
        galley.clause(number, body)
    return galley.text


def release_headings(n):
    return random.choices(("Added", "Bug fixes", "Changed", "Known issues", "Removed"), k=n)


class Anchors:
    def __init__(self):
        self._taken = set()

    def claim(self, heading):
        stem = re.sub(r"\W+", "-", unicodedata.normalize("NFKC", heading)).lower()
        anchor, suffix = stem, 0
        while anchor in self._taken:
            suffix += 1
            anchor = f"{stem}-{suffix}"
        self._taken.add(anchor)
        return anchor


@case("n^2", release_headings)
def link_headings(headings):
    """Five headings repeat, and the search for a free suffix starts again from 1 each time."""
    anchors = Anchors()
    return [f'<h3 id="{anchors.claim(text)}">{html.escape(text)}</h3>' for text in headings]


def label_boxes(n):
    corners = ((random.random(), random.random()) for _ in range(n))
    return [Box(x, y, x + 0.01, y + 0.002) for x, y in corners]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    def union(self, other):
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


@case("n log n", label_boxes)
def hit_test_hierarchy(boxes):
    """One sort, then log n levels of halving, each of which unites all n boxes afresh."""

    def build(group):
        bounds = group[0]
        for box in group:
            bounds = bounds.union(box)
        if len(group) == 1:
            return bounds, ()
        middle = len(group) // 2
        return bounds, (build(group[:middle]), build(group[middle:]))

    return build(sorted(boxes, key=lambda box: box.top))
