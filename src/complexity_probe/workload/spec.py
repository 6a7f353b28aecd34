"""The description of what to run, as the fronts give it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Callable, Union

# A built-in name, `module:function`, an expression in the sizes, or a function of the sizes.
InputSpec = Union[str, Callable[..., Any]]  # noqa: UP007 - evaluated, and the worker may be 3.9


class Args:
    """Returned by an input function to pass several arguments: `Args(items, k=10)`."""

    def __init__(self, /, *positional: object, **named: object) -> None:
        self.positional = positional
        self.named = named


@dataclass(frozen=True)
class Written:
    """An argument as typed on the command line: a Python expression, or else plain text."""

    text: str


@dataclass(frozen=True)
class Workload:
    """A function and the way to call it. Names in it are resolved where it runs."""

    target: str | Callable[..., Any]
    input: InputSpec | None = None
    inputs: dict[str, InputSpec] = field(default_factory=dict)  # by parameter
    arguments: dict[str, object] = field(default_factory=dict)  # fixed, by parameter
    setup: str = ""
    variables: tuple[str, ...] = ("n",)
    shape: str | None = None
    amortised: bool = False
    consume: bool = True
    counter: str | Callable[[], float] | None = None
    seed: int = 0
    name: str | None = None  # replaces the id that the target would give
    # Called in the worker before any name is resolved, to say where the code comes from.
    prepare: Callable[[Workload], Workload] | None = None


@dataclass(frozen=True)
class Declared:
    """What `@complexity` says about a function. It is kept under DECLARED_ATTRIBUTE."""

    bound: str | None = None
    memory: str | None = None
    sizes: Any = None
    input: InputSpec | None = None
    inputs: dict[str, InputSpec] = field(default_factory=dict)
    arguments: dict[str, object] = field(default_factory=dict)
    meter: str | Callable[[], float] = "auto"
    shapes: Any = None
    amortised: bool = False
    consume: bool = True


DECLARED_ATTRIBUTE = "__complexity__"


@dataclass(frozen=True)
class Description:
    """What became of a workload once its names were resolved."""

    id: str
    input: str
    guessed: bool  # no input was given, so an error may be ours to mend
    slow_shapes: tuple[str, ...]  # to try if it leaves early
    generated: bool  # a built-in collection, whose content may let the function leave early
    declared: Declared | None = None  # without its functions, which cannot leave a worker
