"""Finds a `self` for a target that was named as `Class.method`."""

from __future__ import annotations

import inspect
import pickle
from collections import deque
from dataclasses import replace
from typing import Any

from ..errors import ProbeError
from .inference import guess_inputs, has_size
from .inputs import BUILT_IN
from .providers import Provider, Size, guessed_provider, source_provider
from .spec import Args, Workload
from .targets import Target

_CONTAINERS = {list: "ints", set: "set", dict: "dict", str: "text", bytes: "bytes", deque: "deque"}
# Large enough for any input function, small enough to cost nothing.
_TRIAL_SIZE = 16


def provide_self(
    target: Target, others: list[inspect.Parameter], offered: Provider | None, workload: Workload
) -> tuple[Provider, bool]:
    """The provider of `self`, and whether the user's `offered` input went into it.

    A method that takes something with a size gets a plain instance. Any other works on its
    instance, and then that is what grows.
    """
    owner: Any = target.owner
    trial = dict.fromkeys(workload.variables, _TRIAL_SIZE)
    if offered and (offered.staged or _builds_instance(offered, owner, trial)):
        return offered, True
    variable = workload.variables[0]
    if owner in _CONTAINERS and not offered:
        return source_provider(BUILT_IN[_CONTAINERS[owner]], variable, workload.shape), False

    needed = [each for each in others if each.default is each.empty]
    takes_data = not workload.amortised and any(has_size(each, target.function) for each in needed)
    creation = _creation_parameters(owner)
    required = [each for each in creation if each.default is each.empty]
    if takes_data and not required:
        return Provider(f"a new {owner.__name__}()", lambda size: owner()), False
    if offered and not takes_data:
        label = f"{owner.__name__} of {offered.description}"
        return replace(
            offered, description=label, build=lambda size: owner(offered.build(size))
        ), True
    contents = required or [each for each in creation if _holds_items(each, owner)][:1]
    if contents:
        return _constructed(owner, contents, variable, workload.shape), False
    return _filled(target, needed, variable), False


def _builds_instance(offered: Provider, owner: type, size: Size) -> bool:
    try:
        value = offered.build(size)
    except Exception:
        return True  # Measuring will show the error, with its size.
    return isinstance(next(iter(value.positional), None) if type(value) is Args else value, owner)


def _creation_parameters(owner: type) -> list[inspect.Parameter]:
    try:
        parameters = inspect.signature(owner).parameters.values()
    except (TypeError, ValueError):
        return []
    return [each for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]


def _holds_items(parameter: inspect.Parameter, owner: Any) -> bool:
    empty = parameter.default is None or parameter.default in ((), [])
    return empty and has_size(parameter, owner.__init__)


def _constructed(
    owner: Any, parameters: list[inspect.Parameter], variable: str, shape: str | None
) -> Provider:
    guesses = guess_inputs(parameters, owner.__init__, 1)
    parts = {name: guessed_provider(guess, variable, shape) for name, guess in guesses.items()}
    text = "; ".join(f"{name}: {part.description}" for name, part in parts.items())
    return Provider(
        f"{owner.__name__}({text})",
        lambda size: owner(**{name: part.build(size) for name, part in parts.items()}),
        (variable,),
        shaped=any(part.shaped for part in parts.values()),
    )


def _filled(target: Target, needed: list[inspect.Parameter], variable: str) -> Provider:
    """An instance brought to size n by n calls of the method itself, if that makes it grow."""
    owner: Any = target.owner
    guesses = list(guess_inputs(needed, target.function, 0, operation=True).values())

    def fill(n: int) -> Any:
        instance = owner()
        columns = [guess.values(n) if guess.values else [guess.value] * n for guess in guesses]
        for row in zip(*columns):
            target.function(instance, *row)
        return instance

    try:
        grows = len(pickle.dumps(fill(_TRIAL_SIZE))) > len(pickle.dumps(fill(1)))
    except Exception:
        grows = False
    if not grows:
        raise ProbeError(
            f"Cannot build a {owner.__name__} of size n for {target.id}. "
            "Pass --input module:function, a function of n that returns one."
        )
    label = f"a {owner.__name__} after {variable} such calls"
    return Provider(label, lambda size: fill(size[variable]), (variable,))
