"""Ordinary functions: number theory, counting and exhaustive search."""

import math
import random
from itertools import combinations, count

from ..case import case
from ..makers import distinct_ints, number

MODULUS = 1_000_000_007


@case("1", number)
def page_bounds(total, per_page=25):
    pages = -(-total // per_page)
    return {"pages": pages, "first_on_last": (pages - 1) * per_page, "last": total - 1}


@case("log n", number)
def integer_cube_root(n):
    low, high = 0, n
    while low < high:
        middle = (low + high + 1) // 2
        if middle * middle * middle <= n:
            low = middle
        else:
            high = middle - 1
    return low


@case("log n", number)
def josephus_survivor(n):
    if n == 1:
        return 1
    return 2 * josephus_survivor(n // 2) + (1 if n % 2 else -1)


def prime_from(n):
    return next(p for p in count(n) if all(p % d for d in range(2, math.isqrt(p) + 1)))


@case("sqrt n", prime_from)
def euler_totient(n):
    """On a prime, trial division runs all the way to the square root."""
    result, factor = n, 2
    while factor * factor <= n:
        if n % factor == 0:
            result -= result // factor
            while n % factor == 0:
                n //= factor
        factor += 1
    return result - result // n if n > 1 else result


def power_modulo_prime(n):
    prime = prime_from(n)
    base = random.randrange(2, prime)
    return base, pow(base, random.randrange(prime), prime), prime


@case("sqrt n", power_modulo_prime)
def discrete_logarithm(problem):
    """Baby-step giant-step."""
    base, target, prime = problem
    steps = math.isqrt(prime) + 1
    babies, value = {}, 1
    for exponent in range(steps):
        babies.setdefault(value, exponent)
        value = value * base % prime
    stride = pow(value, -1, prime)
    for giant in range(steps):
        if target in babies:
            return giant * steps + babies[target]
        target = target * stride % prime
    return None


@case("n^1.5", number)
def abundant_numbers(limit):
    found = []
    for value in range(2, limit + 1):
        total = 1
        for divisor in range(2, math.isqrt(value) + 1):
            if value % divisor == 0:
                total += sum({divisor, value // divisor})
        if total > value:
            found.append(value)
    return found


@case("n^2", number)
def bell_number_modulo_prime(n):
    row = [1]
    for _ in range(n):
        following = [row[-1]]
        for value in row:
            following.append((following[-1] + value) % MODULUS)
        row = following
    return row[0]


@case("n^3", distinct_ints)
def count_possible_triangles(lengths):
    return sum(a + b + c > 2 * max(a, b, c) for a, b, c in combinations(lengths, 3))


@case("exp", number)
def ways_to_climb(stairs):
    if stairs <= 0:
        return int(stairs == 0)
    return ways_to_climb(stairs - 1) + ways_to_climb(stairs - 2) + ways_to_climb(stairs - 3)


@case("exp", number)
def gray_codes(bits):
    codes = [0]
    for bit in range(bits):
        codes += [code | 1 << bit for code in reversed(codes)]
    return codes
