"""An N+1 query bug, caught by counting the statements that a real sqlite database runs.

To see the failure, run `pytest examples/test_queries.py --runxfail`.
"""

import sqlite3

import pytest

from complexity_probe import ComplexityError, complexity


def titles_one_by_one(db):
    """One query for the authors, then one more for each of them."""
    return [
        (name, title)
        for author, name in db.execute("SELECT id, name FROM authors").fetchall()
        for (title,) in db.execute("SELECT title FROM books WHERE author = ?", [author])
    ]


def titles_by_join(db):
    return db.execute("SELECT name, title FROM authors JOIN books ON author = id").fetchall()


@pytest.fixture
def db():
    connection = sqlite3.connect(":memory:")
    connection.executescript(
        """
        CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE books (author INTEGER, title TEXT);
        CREATE INDEX books_by_author ON books (author);
        """
    )
    yield connection
    connection.close()


@pytest.fixture
def statements(db):
    """Every statement that the database has run."""
    log = []
    db.set_trace_callback(log.append)
    return log


def library(n, db):
    """Set-up, then the call, then teardown: one size at a time."""
    db.executemany("INSERT INTO authors VALUES (?, ?)", [(i, f"Author {i}") for i in range(n)])
    db.executemany("INSERT INTO books VALUES (?, ?)", [(i, f"Book {i}") for i in range(n)])
    yield n
    db.rollback()


def queries(statements):
    return len(statements)


@complexity("1", input=library, meter=queries, sizes="10..320")
def test_join_makes_one_query(authors, db):
    assert len(titles_by_join(db)) == authors


@pytest.mark.xfail(raises=ComplexityError, strict=True, reason="one query for each author")
@complexity("1", input=library, meter=queries, sizes="10..320")
def test_loop_makes_one_query(authors, db):
    assert len(titles_one_by_one(db)) == authors
