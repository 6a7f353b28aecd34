"""Providers: each builds one argument from the sizes."""

from __future__ import annotations

import ast
import copy
import inspect
import random
import reprlib
from dataclasses import dataclass
from typing import Any, Callable

from ..errors import ProbeError, did_you_mean
from .inference import Guess
from .inputs import BUILT_IN, SIZE, Source, library
from .shapes import PRIME, arrange, prime_at_most
from .spec import InputSpec, Workload, Written
from .targets import compile_shown, find_function, is_reference, name_of

Size = dict[str, int]


@dataclass(frozen=True)
class Provider:
    description: str
    build: Callable[[Size], Any]
    variables: tuple[str, ...] = ()
    shaped: bool = False
    generated: bool = False  # a built-in collection
    users: bool = False  # built by the user's own code
    # `build` returns a generator or a coroutine that sets the value up, and not the value.
    staged: bool = False
    asynchronous: bool = False
    # For a run of operations: a different value for each.
    many: Callable[[int], list[Any]] | None = None


def source_provider(source: Source, variable: str, shape: str | None, why: str = "") -> Provider:
    if source is SIZE and shape == PRIME:
        text = ", ".join(filter(None, [f"the largest prime up to {variable}", why]))
        return Provider(text, lambda size: prime_at_most(size[variable]), (variable,), shaped=True)
    text = source.description.replace("{n}", variable)
    parts = [text, shape if source.shaped and shape != "random" else None, why]
    return Provider(
        ", ".join(filter(None, parts)),
        lambda size: source.build(size[variable], shape),
        (variable,),
        shaped=source.shaped,
        generated=source is not SIZE,
    )


def guessed_provider(guess: Guess, variable: str, shape: str | None) -> Provider:
    if guess.source:
        return source_provider(guess.source, variable, shape, guess.why)
    text = f"{reprlib.repr(guess.value)}, {guess.why}"
    return Provider(text, lambda size: guess.value, many=guess.values)


def fixed_provider(value: object, namespace: dict[str, Any]) -> Provider:
    if isinstance(value, Written):
        value = _evaluate_written(value.text, namespace)
    # A container that one call filled must not reach the next.
    plain_container = type(value) in (list, dict, set, bytearray)
    return Provider(
        reprlib.repr(value), lambda size: copy.copy(value) if plain_container else value
    )


def _evaluate_written(text: str, namespace: dict[str, Any]) -> object:
    try:
        tree = ast.parse(text, mode="eval")
    except SyntaxError:
        return text
    uses_size = any(getattr(node, "id", "") == "n" for node in ast.walk(tree))
    if uses_size and isinstance(tree.body, ast.BinOp):
        raise ProbeError(f"--arg fixes a value, so it cannot use n. Write --input NAME={text}.")
    if not any(isinstance(node, (ast.Call, ast.Lambda)) for node in ast.walk(tree)):
        try:
            return eval(text, namespace)
        except Exception:
            return text
    try:
        return eval(text, namespace)
    except Exception as error:
        raise ProbeError(
            f"Cannot evaluate the argument {text} ({type(error).__name__}: {error}). "
            "Import its names with --setup, or quote it to pass it as text."
        ) from None


def given_provider(
    spec: InputSpec, variable: str, workload: Workload, namespace: dict[str, Any]
) -> Provider:
    """The provider for an input that the user named. `variable` is its size, if it takes one."""
    if isinstance(spec, str) and spec in BUILT_IN and (spec != "n" or "n" in variable):
        return source_provider(BUILT_IN[spec], variable, workload.shape)
    if isinstance(spec, str) and not is_reference(spec):
        if not spec.lstrip().startswith("lambda"):
            return _expression(spec, workload, namespace)
        function, label = eval(_compile(spec), namespace), f"({spec})"
    elif isinstance(spec, str):
        function, label = find_function(spec), spec
    elif callable(spec):
        function, label = spec, name_of(spec)
    else:
        raise ProbeError(
            f"An input is a function of n or a built-in name; got {reprlib.repr(spec)}. "
            "Write input=lambda n: ..., so that it can be built at each size."
        )
    variables = _variables_of(function, variable, workload.variables)
    label = f"{label}({', '.join(variables)})"

    def build(size: Size) -> Any:
        return function(*[size[name] for name in variables])

    waits = inspect.isasyncgenfunction(function) or inspect.iscoroutinefunction(function)
    if waits or inspect.isgeneratorfunction(function):
        return Provider(label, build, variables, users=True, staged=True, asynchronous=waits)
    return _users_provider(label, build, variables, workload.shape)


def _users_provider(
    label: str, build: Callable[[Size], Any], variables: tuple[str, ...], shape: str | None
) -> Provider:
    if shape is None:
        return Provider(label, build, variables, users=True)

    def shaped(size: Size) -> Any:
        return _rearranged(build(size), shape)

    return Provider(f"{label}, {shape}", shaped, variables, shaped=True, users=True)


def _rearranged(value: Any, shape: str) -> Any:
    packs: dict[str, Callable[[Any], Any]] = {"str": "".join}
    packs["ndarray"] = lambda items: library("numpy").array(items)
    kind = type(value).__name__
    if kind not in ("list", "tuple", "deque", "bytes", *packs):
        raise ProbeError(
            f"Shapes rearrange a list, tuple, text or array, but the input is a {kind}."
        )
    items = random.sample(list(value), len(value))
    return packs.get(kind, type(value))(arrange(items, shape))


def _variables_of(function: Any, own: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The sizes that an input function takes, in its order."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return (own,)
    taken = [each.name for each in parameters if each.name in names or each.default is each.empty]
    if len(names) == 1 or len(taken) < len(names):
        return (own,)
    return tuple(taken) if set(taken) == set(names) else names


def _compile(text: str) -> Any:
    try:
        return compile_shown(text.strip(), "<input>", "eval")
    except SyntaxError as error:
        raise ProbeError(
            f"Cannot read the input {text!r} ({error.msg}). Give a name from `probe inputs`, "
            "module:function, or a Python expression in n."
        ) from None


def _expression(text: str, workload: Workload, namespace: dict[str, Any]) -> Provider:
    code = _compile(text)
    names = {node.id for node in ast.walk(ast.parse(text.strip())) if isinstance(node, ast.Name)}
    variables = tuple(name for name in workload.variables if name in names)
    if not variables:
        hint = did_you_mean(text, BUILT_IN) or " `probe inputs` lists the built-in ones."
        raise ProbeError(
            f"The input {text!r} is no built-in name, and no expression in "
            f"{' or '.join(workload.variables)}.{hint}"
        )
    return _users_provider(
        text, lambda size: eval(code, {**namespace, **size}), variables, workload.shape
    )
