import pytest

from complexity_probe import ProbeError
from complexity_probe.growth import big_o
from complexity_probe.growth_parser import parse_growth, parse_joint
from complexity_probe.units import format_value, parse_bytes, parse_seconds
from complexity_probe.workload.sizes import parse_sizes

ASCENDING = [
    "1",
    "log n",
    "sqrt n",
    "n",
    "n log n",
    "n^1.5",
    "n^1.58",
    "n^2",
    "n^2 log n",
    "n^3",
    "exp",
]


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "n log n": ["O(n log n)", "nlogn", "n*log(n)", "N lg N", "linearithmic", "Θ(n·log2 n)"],
        "n^2": ["n**2", "n²", "O(n^2)", "quadratic", "n*n", "3n^2 + n"],
        "n": ["linear", "O(n)", " n "],
        "1": ["constant", "O(1)"],
        "sqrt n": ["√n", "n^0.5", "sqrt(n)", "n^(1/2)"],
        "n^1.5": ["n sqrt n"],
        "log^2 n": ["(log n)^2", "log² n"],
        "exp": ["2^n", "O(2ⁿ)", "n!", "exponential"],
    }.items(),
)
def test_spellings(name, spellings):
    assert {str(parse_growth(text)) for text in [name, *spellings]} == {name}


@pytest.mark.parametrize("text", ["", "fast", "n^", "m", "n log log n", "(n", "n^-1", "n^(1/0)"])
def test_unreadable_class_shows_examples(text):
    with pytest.raises(ProbeError, match="n log n, n"):
        parse_growth(text)


def test_each_class_is_within_exactly_those_above_it():
    classes = list(map(parse_growth, ASCENDING))
    for low, growth in enumerate(classes):
        assert [growth.within(bound) for bound in classes] == [
            high >= low for high in range(len(classes))
        ]


def test_fractional_powers_compare_with_a_tolerance():
    assert parse_growth("n^1.6").within(parse_growth("n^1.585"))


@pytest.mark.parametrize(
    ("found", "bound", "within"),
    [
        ("n + m", "n*m", True),
        ("n*m", "n + m", False),
        ("n log m", "(n + m) log m", True),
        ("n log m", "n + m", False),
        ("n", "m", False),
    ],
)
def test_bounds_in_two_sizes(found, bound, within):
    names = ("n", "m")
    assert parse_joint(found, names).within(parse_joint(bound, names)) is within


def test_classes_as_people_see_them():
    shown = [big_o(text) for text in ("n^2", "n^2.81", "n*m", "sqrt n", "n^2 log n")]
    assert shown == ["O(n²)", "O(n^2.81)", "O(n·m)", "O(√n)", "O(n² log n)"]


@pytest.mark.parametrize("text", ["1e3..1e6", "1k..1M", "1_000..1_000_000"])
def test_a_range_is_geometric_and_includes_both_ends(text):
    sizes = parse_sizes(text)["n"].sizes
    assert (sizes[0], sizes[-1]) == (1000, 10**6)
    assert all(1.8 < high / low < 2.2 for low, high in zip(sizes, sizes[1:]))  # noqa: B905, RUF007


@pytest.mark.parametrize(
    "given", ["100,200,400", [400, 100, 200], (100, 200.0, "4e2"), "n=100,200,400"]
)
def test_a_list_is_exact(given):
    assert parse_sizes(given)["n"].sizes == (100, 200, 400)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("1e6..1e3", "must rise"),
        ("100,200", "from 3"),
        ("0..10", "above zero"),
        ("1.5,2,3", "whole number"),
        ("ten..20", "Cannot read"),
        ("1..1e30", "limit"),
        (1000, "a range like"),
        (["1..9", "n=1..9"], "twice"),
        (["a=1..9", "b=1..9", "c=1..9"], "At most 2"),
    ],
)
def test_bad_sizes(given, message):
    with pytest.raises(ProbeError, match=message):
        parse_sizes(given)


def test_quantities():
    assert [parse_seconds(text) for text in ("200ms", "1.5", "2min")] == [0.2, 1.5, 120]
    assert [parse_bytes(text) for text in ("500MB", "2GiB")] == [5 * 10**8, 2**31]
    shown = [format_value(value, "s") for value in (83e-6, 0.9996, 60, 3120)]
    assert shown == ["83 µs", "1 s", "1 minute", "52 minutes"]
