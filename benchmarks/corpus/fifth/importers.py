"""Accidental quadratics in code that loads data: a cheap step in C behind costly work per item."""

import bisect
import ipaddress
import json
import random
import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from email.utils import parseaddr
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np

from ..case import case
from ..makers import log_lines, word


def crawled_urls(n):
    return [
        f"https://{word(random)}.Example.org/{i:07d}?q={word(random)}&utm_source=x&page={i % 9}"
        for i in range(n)
    ]


def statement_lines(n):
    return [
        f"{random.randint(1, 28):02d}/{random.randint(1, 12):02d}/2023;"
        f"{word(random)} {word(random)};{random.uniform(1, 9000):,.2f}"
        for _ in range(n)
    ]


def contact_lines(n):
    return [f'"{word(random)} {word(random)}" <{word(random)}{i}@example.org>' for i in range(n)]


def sensor_bursts(n):
    return [[random.gauss(20, 3) for _ in range(8)] for _ in range(n)]


def concatenated_json(n):
    records = (
        {"id": i, "peer": str(ipaddress.IPv4Address(random.getrandbits(32))), "tag": word(random)}
        for i in range(n)
    )
    return "".join(map(json.dumps, records))


def upload_manifest(n):
    """n file names, and a receipt for each in another order."""
    names = [f"part-{i:07d}.bin" for i in range(n)]
    receipts = [
        json.dumps({"name": name, "at": f"2024-03-{random.randint(1, 28):02d} 10:15:00 +0100"})
        for name in random.sample(names, n)
    ]
    return names, receipts


def product_titles(n):
    return [f"Café {word(random)} — {word(random)} crème № {i:07d}" for i in range(n)]


@case("n^2", crawled_urls)
def canonical_crawl_list(urls):
    """Every address is new, so `not in` scans the whole list."""
    kept = []
    for url in urls:
        parts = urlsplit(url)
        query = sorted(pair for pair in parse_qsl(parts.query) if not pair[0].startswith("utm_"))
        canonical = parts._replace(netloc=parts.netloc.lower(), query=urlencode(query)).geturl()
        if canonical not in kept:
            kept.append(canonical)
    return kept


@case("n^2", statement_lines)
def reverse_bank_statement(lines):
    """`insert(0)` shifts every earlier entry."""
    entries = []
    for line in lines:
        day, payee, amount = line.split(";")
        entry = {
            "date": datetime.strptime(day, "%d/%m/%Y").date(),
            "payee": " ".join(payee.split()).title(),
            "amount": Decimal(amount.replace(",", "")),
        }
        entries.insert(0, entry)
    return entries


@case("n^2", contact_lines)
def load_contacts_with_rollback(lines):
    """The whole book is copied before each change."""
    book = {}
    for line in lines:
        before = dict(book)
        name, address = parseaddr(line)
        local, _, domain = address.partition("@")
        key = f"{local}@{domain.encode('idna').decode()}"
        book[key] = name.title()
        if not local or not domain:
            book = before
    return book


@case("n^2", sensor_bursts)
def summarise_bursts(bursts):
    """`np.vstack` copies every earlier row."""
    table = np.empty((0, 4))
    for burst in bursts:
        values = np.asarray(burst)
        table = np.vstack([table, (values.mean(), values.std(), values.min(), values.max())])
    return table


@case("n^2", concatenated_json)
def split_json_documents(text):
    """The rest of the text is copied after each document."""
    decoder = json.JSONDecoder()
    records = []
    while text:
        record, end = decoder.raw_decode(text)
        peer = ipaddress.ip_address(record["peer"])
        record["private"] = peer.is_private
        record["reverse"] = peer.reverse_pointer
        records.append(record)
        text = text[end:]
    return records


@case("n^2", upload_manifest)
def tick_off_receipts(manifest):
    """`remove` scans half of what is outstanding, on average."""
    names, receipts = manifest
    outstanding = list(names)
    arrived = {}
    for text in receipts:
        receipt = json.loads(text)
        moment = datetime.strptime(receipt["at"], "%Y-%m-%d %H:%M:%S %z")
        arrived[receipt["name"]] = moment.isoformat()
        outstanding.remove(receipt["name"])
    return arrived, outstanding


@case("n^2", product_titles)
def number_product_handles(titles):
    """`count` compares each handle with all the earlier ones."""
    stems, handles = [], []
    for title in titles:
        letters = unicodedata.normalize("NFKD", title)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        stem = re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
        repeats = stems.count(stem)
        stems.append(stem)
        handles.append(f"{stem}-{repeats}" if repeats else stem)
    return handles


@case("n^2", log_lines)
def slower_requests_so_far(lines):
    """The slice copies about half of the sorted list, only to take its length."""
    durations, report = [], []
    for line in lines:
        stamp, level, *pairs = line.split()
        fields = dict(pair.split("=") for pair in pairs)
        moment = datetime.strptime(stamp, "%Y-%m-%dT%H:%M:%S")
        took = int(fields["took"].removesuffix("ms"))
        position = bisect.bisect(durations, took)
        report.append((moment.strftime("%d %b %H:%M"), level, len(durations[position:])))
        durations.insert(position, took)
    return report
