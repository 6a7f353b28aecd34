"""The module that the checks in pyproject.toml watch."""

import random
from collections import Counter


def make_invoices(n):
    return [
        {"number": random.randrange(n), "customer": random.randrange(50), "due": random.random()}
        for _ in range(n)
    ]


def drop_duplicates(invoices):
    seen = set()  # Make this a list, and `probe check` fails on the `if` below.
    kept = []
    for invoice in invoices:
        if invoice["number"] not in seen:
            seen.add(invoice["number"])
            kept.append(invoice)
    return kept


def most_overdue(invoices, count):
    return sorted(invoices, key=lambda invoice: invoice["due"])[:count]


def count_by_customer(invoices):
    return Counter(invoice["customer"] for invoice in invoices)
