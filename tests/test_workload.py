"""Finding targets, and building their arguments."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Optional

import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray

from complexity_probe import Args, ProbeError
from complexity_probe.workload.binding import bind
from complexity_probe.workload.inputs import BUILT_IN, scratch
from complexity_probe.workload.shapes import SHAPES, arrange
from complexity_probe.workload.spec import Workload, Written

N = 40


def arguments(target, size=None, **given):
    size = size or {"n": N}
    binding = bind(Workload(target, variables=tuple(size), **given))
    built = binding.arguments({name: each.build(size) for name, each in binding.providers.items()})
    return [*built.positional, *([built.named] if built.named else [])]


def hinted(hint):
    def function(argument): ...

    function.__annotations__["argument"] = hint
    return function


@dataclass
class Order:
    number: int
    tags: list[str]
    note: str = "none"


class Point(NamedTuple):
    x: float
    y: float


@pytest.mark.parametrize(
    ("hint", "kind", "item"),
    [
        (list[str], list, str),
        (dict[str, int], dict, str),
        (set, set, int),
        (tuple[float, ...], tuple, float),
        (Sequence[int], list, int),
        (Iterable[Point], list, Point),
        (bytes, bytes, int),
        (str, str, str),
        (deque[int], deque, int),
        (np.ndarray, np.ndarray, np.float64),
        (NDArray[np.int64], np.ndarray, np.int64),
        (pd.DataFrame, pd.DataFrame, str),
        (list[Order], list, Order),
        (list[tuple[int, str]], list, tuple),
        (Optional[list[int]], list, int),  # noqa: UP045
        ("list[Order] | None", list, Order),
        ("Mapping[str, list[int]]", dict, str),
    ],
)
def test_inputs_from_hints(hint, kind, item):
    (value,) = arguments(hinted(hint))
    assert (type(value), len(value), type(next(iter(value)))) == (kind, N, item)


def test_nested_inputs():
    (matrix,) = arguments(hinted(list[list[float]]))
    assert np.shape(matrix) == (N, N)
    (order,) = arguments(hinted(Order))
    assert (len(order.tags), order.note) == (N, "none")


def test_inputs_from_names():
    assert arguments(lambda n: 0) == [N]
    assert arguments(hinted(int)) == [N]
    assert [type(arguments(function)[0]) for function in (lambda text: 0, lambda x: 0)] == [
        str,
        list,
    ]
    (default,) = arguments(lambda things: 0)
    assert len(set(default)) == N
    assert default != sorted(default)


@pytest.mark.parametrize(
    "function",
    [lambda path: 0, lambda base_url: 0, lambda cmd: 0, hinted(Path), lambda xs, outFile: 0],
)
def test_a_path_url_or_command_is_never_guessed(function):
    with pytest.raises(ProbeError, match="never guessed"):
        arguments(function)


def test_an_unknown_hint_is_not_papered_over():
    with pytest.raises(ProbeError, match="--input argument="):
        arguments(hinted("Unheard"))


def test_further_parameters():
    items, target = arguments(lambda items, target, reverse=False: 0)
    assert target not in items
    assert arguments(lambda items, k: 0)[1] == 10
    assert arguments(lambda items, k: 0, arguments={"k": Written("2 + 1")})[1] == 3
    assert arguments(lambda text, sep: 0, arguments={"sep": Written("a-b")})[1] == "a-b"
    assert arguments(lambda a, *, b: 0, inputs={"a": "n", "b": "'x' * n"}) == [N, {"b": "x" * N}]


def test_a_tuple_is_one_argument_and_args_are_several():
    assert arguments(lambda pair: 0, input=lambda n: (n, 1)) == [(N, 1)]
    assert arguments(lambda a, b, c=0: 0, input=lambda n: Args(n, 1, c=2)) == [N, 1, {"c": 2}]


def test_two_sizes_reach_a_function_or_a_parameter_each():
    size = {"n": 3, "m": 5}
    assert arguments(lambda pair: 0, size, input=lambda m, n: (n, m)) == [(3, 5)]
    assert list(map(len, arguments(lambda a, b: 0, size))) == [3, 5]
    with pytest.raises(ProbeError, match="has only one"):
        arguments(lambda a: 0, size)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_input_has_size_n(name, tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "folder", str(tmp_path))
    (value,) = arguments(lambda data: 0, input=name)
    sizes = {"n": int, "file": lambda path: len(Path(path).read_text().splitlines())}
    sizes["edges"] = lambda edges: len({vertex for edge in edges for vertex in edge})
    assert sizes.get(name, len)(value) == N


def test_shapes():
    values = BUILT_IN["ints"].build(200)
    shaped = {shape: arrange(values, shape) for shape in SHAPES}
    assert shaped["sorted"] == shaped["reversed"][::-1] == sorted(shaped["nearly-sorted"])
    assert shaped["nearly-sorted"] != shaped["sorted"]
    assert [len(set(shaped[shape])) for shape in ("all-equal", "few-distinct")] == [1, 4]
    assert {len(each) for each in shaped.values()} == {200}


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "__init__.py").write_text("RATE = 2")
    (tmp_path / "shop" / "cart.py").write_text(
        "from . import RATE\n"
        "class Cart:\n"
        "    def total(self, prices: list[float]): ...\n"
        "    @staticmethod\n"
        "    def rate(n): ...\n"
        "def checkout(n): ...\n"
    )
    (tmp_path / "broken.py").write_text("1 / 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("shop", "shop.cart"):
        sys.modules.pop(name, None)


@pytest.mark.usefixtures("project")
def test_targets():
    by_path = os.path.join("shop", "cart.py:checkout")
    for target in ("shop.cart:checkout", by_path, "shop.cart:Cart.rate", "lambda n: n"):
        assert arguments(target) == [N]
    cart, prices = arguments("shop.cart:Cart.total")
    assert (type(cart).__name__, len(prices)) == ("Cart", N)
    assert len(arguments("builtins:sorted")[0]) == N


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize(
    ("target", "given", "message"),
    [
        ("shop.cart:chekout", {}, "Did you mean checkout"),
        ("shop.kart:checkout", {}, "Did you mean shop.cart"),
        ("shop/kart.py:checkout", {}, "no file"),
        ("shop:RATE", {}, "not a function"),
        ("broken:f", {}, "ZeroDivisionError"),
        ("shop", {}, "module:name"),
        ("lambda: 0", {}, "no parameter"),
        ("lambda n: n", {"input": "flaots"}, "Did you mean floats"),
        ("lambda n: n", {"input": [1, 2]}, "function of n"),
        ("lambda n: n", {"setup": "import nowhere"}, "--setup failed"),
        ("lambda items: 0", {"arguments": {"item": 1}}, "Did you mean items"),
        ("lambda n: n", {"shape": "sorted"}, "Shapes rearrange"),
    ],
)
def test_errors_name_the_remedy(target, given, message):
    with pytest.raises(ProbeError, match=message) as caught:
        arguments(target, **given)
    assert "complexity_probe" not in str(caught.value)


def test_hinted_star_arguments_take_n_values():
    def total(*values: float): ...

    assert [type(value) for value in arguments(total)] == [float] * N
