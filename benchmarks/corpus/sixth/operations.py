"""Single operations on a structure of size n. None changes the size of its input."""

import random
from collections import deque

from ..case import case
from ..makers import distinct_ints, words


def roles_and_members(n):
    members = words(n)
    return {"guest", "admin", members[0]}, set(members)


@case("1", roles_and_members)
def reserved_names_in_use(sets):
    """Intersection walks the smaller set."""
    reserved, members = sets
    return members & reserved


def playlist(n):
    return deque(words(n))


@case("1", playlist)
def skip_three_tracks(tracks):
    tracks.rotate(-3)
    return tracks[0]


def fenwick_tree(n):
    tree = [0, *(random.randrange(100) for _ in range(n))]
    for i in range(1, n + 1):
        if (parent := i + (i & -i)) <= n:
            tree[parent] += tree[i]
    return tree


@case("log n", fenwick_tree)
def credit_first_bucket(tree):
    i = 1
    while i < len(tree):
        tree[i] += 1
        i += i & -i


@case("n", distinct_ints)
def promote_last_to_front(ranking):
    ranking.insert(0, ranking.pop())


def owners_by_ticket(n):
    return dict(enumerate(words(n)))


@case("n", owners_by_ticket)
def has_unassigned_ticket(owners):
    return "" in owners.values()


def allocation_bitmap(n):
    return random.getrandbits(64 * n) | 1 << (64 * n - 1)


@case("n", allocation_bitmap)
def allocated_blocks(bitmap):
    return bitmap.bit_count()
