"""Accidental quadratics in record and series processing, each behind a costly linear part."""

import json
import random
import sqlite3
import statistics
from collections import deque
from contextlib import closing
from datetime import datetime
from itertools import islice

import numpy as np

from ..case import case
from ..makers import measurements, word


def meter_readings(n):
    return [
        f"{random.randint(1, 28):02d}/{random.randint(1, 12):02d}/2023 "
        f"{random.randrange(24):02d}:{random.randrange(60):02d};{word(random)}{i};"
        f"{random.uniform(1, 99):.3f}"
        for i in range(n)
    ]


def _reading(line):
    stamp, meter, value = line.split(";")
    taken = datetime.strptime(stamp + "+0000", "%d/%m/%Y %H:%M%z")
    return {"taken": taken.isoformat(), "meter": meter, "value": float(value)}


@case("n^2", meter_readings)
def import_with_progress(lines, every=100):
    """Each progress report adds up all the rows again."""
    rows, reports = [], []
    for line in lines:
        rows.append(_reading(line))
        if len(rows) % every == 0:
            reports.append(f"{len(rows)} rows, {sum(row['value'] for row in rows):.1f} kWh")
    return rows, reports


@case("n^2", meter_readings)
def allocate_row_labels(lines):
    """The next label is found by masking the whole column and taking the maximum."""
    labels, rows = np.full(len(lines), -1), []
    for i, line in enumerate(lines):
        labels[i] = labels[labels >= 0].max(initial=-1) + 1
        rows.append(json.dumps(_reading(line)))
    return labels, rows


@case("n^2", meter_readings)
def export_in_pages(lines, per_page=20):
    """Each page restarts the generator and skips to its offset."""
    pages = []
    for offset in range(0, len(lines), per_page):
        filled = (line for line in lines if line)
        page = [_reading(line) for line in islice(filled, offset, offset + per_page)]
        pages.append(json.dumps(page, indent=2))
    return pages


@case("n^2", meter_readings)
def upsert_meters(lines):
    """The update filters on a column with no index."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("create table latest (meter text, taken text, value real)")
        update = "update latest set taken = :taken, value = :value where meter = :meter"
        for row in map(_reading, lines):
            if not database.execute(update, row).rowcount:
                database.execute("insert into latest values (:meter, :taken, :value)", row)
        return database.execute("select count(*) from latest").fetchone()[0]


@case("n^2", meter_readings)
def accumulate_feature_rows(lines):
    """`vstack` copies the matrix for each new row."""
    features = np.empty((0, 3))
    for row in map(_reading, lines):
        features = np.vstack([features, [row["value"], len(row["meter"]), int(row["taken"][5:7])]])
    return features


def sample_history(n):
    return deque(measurements(n))


@case("n^2", sample_history)
def median_filter_history(history, reach=7):
    """Indexing a deque walks its blocks from the nearer end."""
    size = len(history)
    return [
        statistics.median([history[j] for j in range(max(0, i - reach), min(size, i + reach + 1))])
        for i in range(size)
    ]
