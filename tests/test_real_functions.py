"""Several arguments, shapes, two sizes and operations on structures."""

import pytest
from simulation import codes, measure, measure_all


def insertion_sort(values):
    for i in range(1, len(values)):
        value, j = values[i], i
        while j and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value


def quicksort(values):
    if len(values) < 2:
        return values
    pivot, *rest = values
    low = quicksort([x for x in rest if x < pivot])
    return [*low, pivot, *quicksort([x for x in rest if x >= pivot])]


@pytest.mark.parametrize(
    ("function", "shapes"),
    [
        (insertion_sort, {"sorted": "n", "reversed": "n^2", "all-equal": "n"}),
        (quicksort, {"random": "n log n", "sorted": "n^2"}),
    ],
)
def test_each_shape_has_its_class_and_the_worst_fails(function, shapes):
    results = measure_all([function], shapes=list(shapes), expect="n log n")
    assert {result.settings.shape: result.growth for result in results} == shapes
    assert [result.status == "fail" for result in results] == [g == "n^2" for g in shapes.values()]


def test_random_input_does_not_flatter_a_function_that_leaves_early():
    def is_sorted(xs):
        return all(xs[i] <= xs[i + 1] for i in range(len(xs) - 1))

    result = measure(is_sorted, expect="1")
    assert (result.growth, result.status, result.settings.shape) == ("n", "fail", "sorted")
    assert "early-exit" in codes(result)


def test_leaving_early_on_every_shape_is_said():
    def first_repeat(text):
        seen = set()
        for letter in text:
            if letter in seen:
                return letter
            seen.add(letter)

    assert "left a loop early" in str(measure(first_repeat))


def product(a, b):
    return sum(x == y for x in a for y in b)


def total(a, b):
    return sum(x for x in a) + sum(y for y in b)


def halvings(a, b):
    for _ in a:
        size = len(b)
        while size:
            size //= 2


@pytest.mark.parametrize(
    ("function", "growth"),
    [(product, "n*m"), (total, "n + m"), (halvings, "n log m"), (lambda a, b: total(a, []), "n")],
)
def test_two_sizes(function, growth):
    sizes = {"n": "16..512", "m": "16..512"}
    result = measure(function, sizes=sizes, meter="steps", expect="n + m")
    assert (result.growth, list(result.exponents), result.exponent) == (growth, ["n", "m"], None)
    assert result.status == ("pass" if growth in ("n", "n + m") else "fail")


def test_a_culprit_in_two_sizes():
    def join(a, b):
        for key in a:
            b.count(key)

    (culprit,) = measure(join, sizes={"n": "64..2048", "m": "64..2048"}).culprits
    assert (culprit.growth, culprit.runs, culprit.each) == ("n*m", "n", "m")


class Doubling:
    def __init__(self):
        self.slots, self.used = [None], 0

    def larger(self):
        return 2 * len(self.slots)

    def append(self, value):
        if self.used == len(self.slots):
            slots = [None] * self.larger()
            for i in range(self.used):
                slots[i] = self.slots[i]
            self.slots = slots
        self.slots[self.used] = value
        self.used += 1


class ByHundreds(Doubling):
    def larger(self):
        return len(self.slots) + 100


def filled(kind):
    def make(n):
        array = kind()
        for value in range(n):
            array.append(value)
        return array

    return make


@pytest.mark.parametrize(
    ("target", "given", "growth"),
    [
        (list.append, None, "1"),
        (Doubling.append, None, "1"),
        (ByHundreds.append, filled(ByHundreds), "n"),
    ],
)
def test_amortised_cost(target, given, growth):
    result = measure(target, input=given, amortised=True)
    # On a real clock, page faults now and then suggest a log factor.
    assert [each for each in result.plausible if each not in result.suggested] == [growth]


def test_a_one_off_resize_is_not_the_class():
    result = measure(Doubling.append)
    assert result.growth == "1"
    assert "resize" in codes(result)


def test_an_operation_that_is_always_linear_is_not_taken_for_a_resize():
    def add_if_new(xs):
        if not any(x == -1.5 for x in xs):
            xs.append(-1)

    assert measure(add_if_new).growth == "n"


def test_even_sizes_do_not_flatter_a_test_for_primes():
    def is_prime(n):
        return all(n % d for d in range(2, int(n**0.5) + 1))

    result = measure(is_prime, expect="1")
    assert (result.growth, result.status) == ("sqrt n", "fail")
    assert "prime" in result.input
