"""Joins a target to its inputs: the plan for building one call's arguments at any size."""

from __future__ import annotations

import inspect
import itertools
import random
import reprlib
from dataclasses import dataclass, field, replace
from types import GenericAlias
from typing import Any, Callable

from ..errors import ProbeError, did_you_mean
from .inference import guess_inputs
from .inputs import BUILT_IN
from .methods import provide_self
from .providers import Provider, fixed_provider, given_provider, guessed_provider
from .shapes import PRIME, SLOW_SHAPES
from .sizes import parse_sizes
from .spec import DECLARED_ATTRIBUTE, Args, Declared, Description, Workload, Written
from .targets import Target, find_function, find_target, is_counter, run_setup

Parameter = inspect.Parameter
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


@dataclass
class Binding:
    """A function, and a provider for each argument, by the name of its parameter."""

    workload: Workload  # with what its function declares
    function: Callable[..., Any]
    parameters: list[Parameter]
    providers: dict[str, Provider]
    description: Description
    counter: Callable[[], float] | None = None
    leading: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        positional = (each.name for each in self.parameters if each.kind in _POSITIONAL)
        self.leading = list(itertools.takewhile(self.providers.__contains__, positional))

    def arguments(self, values: dict[str, Any]) -> Args:
        """Lay out the providers' values for the call, spreading an `Args` among them."""
        spread = next((value for value in values.values() if isinstance(value, Args)), None)
        if spread is None:
            named = {name: value for name, value in values.items() if name not in self.leading}
            return Args(*[values[name] for name in self.leading], **named)
        filled = {each.name for each in self.parameters[: len(spread.positional)]}
        rest = {
            name: value
            for name, value in values.items()
            if value is not spread and name not in filled
        }
        return Args(*spread.positional, **{**rest, **spread.named})


def bind(workload: Workload) -> Binding:
    random.seed(workload.seed)
    namespace = run_setup(workload.setup)
    target = find_target(workload.target, namespace)
    declared: Declared = getattr(target.function, DECLARED_ATTRIBUTE, Declared())
    workload = _as_declared(workload, declared)
    given = dict(workload.inputs) or ({} if workload.input else dict(declared.inputs))
    whole = workload.input or (None if workload.inputs else declared.input)
    fixed = {**declared.arguments, **workload.arguments}

    function, parameters = target.function, _parameters(target)
    _check_names([*given, *fixed], parameters, target.id)
    providers = {name: fixed_provider(value, namespace) for name, value in fixed.items()}
    variables = _Variables(workload.variables, parameters)
    guessed = whole is None and not given
    if target.owner and parameters and parameters[0].name not in {*given, *fixed}:
        offered = given_provider(whole, variables.names[0], workload, namespace) if whole else None
        others = [each for each in parameters[1:] if each.name not in fixed]
        receiver, took_offer = provide_self(target, others, offered, workload)
        providers[parameters[0].name] = receiver
        variables.used.update(receiver.variables)
        whole = None if took_offer else whole
    free = [each for each in parameters if each.name not in providers]
    if whole is not None:
        first = next((each.name for each in free if each.name not in given), None)
        if first is None:
            raise _nothing_to_grow(target.id)
        given = {first: whole, **given}
    for name in sorted(given, key=[each.name for each in parameters].index):
        providers[name] = given_provider(given[name], variables.next(name), workload, namespace)
        variables.used.update(providers[name].variables)

    missing = [each for each in free if each.name not in providers and each.default is each.empty]
    if whole is not None and not (isinstance(whole, str) and whole in BUILT_IN):
        # The user's own input may return Args that fill these, so a failed guess is no error yet.
        missing = [each for each in missing if _can_guess(each, function)]
    elif not variables.used and not missing:
        missing = [each for each in free if each.name not in providers][:1]
    wanted = len(set(workload.variables) - variables.used)
    for name, guess in guess_inputs(missing, function, wanted, workload.amortised).items():
        providers[name] = guessed_provider(guess, variables.next(name), workload.shape)
        if guess.source and name == _many_values(function):
            providers[name] = _spread(providers[name])
        variables.used.update(providers[name].variables)
    if not variables.used:
        raise _nothing_to_grow(target.id)
    if variables.used != set(workload.variables):
        raise ProbeError(
            f"Two sizes were given, but the input of {target.id} has only one. Use an input "
            f"function of ({', '.join(workload.variables)}), or a parameter for each size."
        )

    order = [each.name for each in parameters if each.name in providers]
    providers = {name: providers[name] for name in (*order, *providers)}
    description = _describe(workload, target, providers, fixed, declared, guessed)
    counter = workload.counter
    counter = find_function(counter) if isinstance(counter, str) else counter
    return Binding(workload, function, parameters, providers, description, counter)


def _as_declared(workload: Workload, declared: Declared) -> Workload:
    variables = max(workload.variables, tuple(parse_sizes(declared.sizes)), key=len)
    return replace(
        workload,
        variables=variables,
        amortised=workload.amortised or declared.amortised,
        consume=workload.consume and declared.consume,
        counter=workload.counter or (declared.meter if is_counter(declared.meter) else None),
    )


class _Variables:
    """Hands the sizes out to parameters: by name where names match, else in order."""

    def __init__(self, names: tuple[str, ...], parameters: list[Parameter]) -> None:
        self.names = names
        self.reserved = {each.name for each in parameters} & set(names)
        self.used: set[str] = set()

    def next(self, parameter: str) -> str:
        if parameter in self.names:
            return parameter
        unclaimed = [name for name in self.names if name not in self.used | self.reserved]
        return (unclaimed or self.names)[0]


def _many_values(function: Any) -> str | None:
    """The name of a leading `*values` that is hinted as single items, so takes all n of them."""
    try:
        first = next(iter(inspect.signature(function).parameters.values()))
    except (TypeError, ValueError, StopIteration):
        return None
    return (
        first.name
        if first.kind is first.VAR_POSITIONAL and first.annotation is not first.empty
        else None
    )


def _spread(provider: Provider) -> Provider:
    return replace(provider, build=lambda size: Args(*provider.build(size)))


def _can_guess(parameter: Parameter, function: Any) -> bool:
    try:
        guess_inputs([parameter], function, 0)
    except ProbeError:
        return False
    return True


def _parameters(target: Target) -> list[Parameter]:
    try:
        everything = list(inspect.signature(target.function).parameters.values())
    except (TypeError, ValueError):
        # Many builtins have no signature.
        names = ["self", "value"] if target.owner else ["data"]
        return [Parameter(name, Parameter.POSITIONAL_ONLY) for name in names]
    named = [each for each in everything if each.kind in (*_POSITIONAL, each.KEYWORD_ONLY)]
    if everything and everything[0].kind is Parameter.VAR_POSITIONAL:
        first = everything[0]
        hint = (
            first.empty if first.annotation is first.empty else GenericAlias(list, first.annotation)
        )
        return [Parameter(first.name, Parameter.POSITIONAL_ONLY, annotation=hint), *named]
    return named


def _check_names(names: list[str], parameters: list[Parameter], label: str) -> None:
    known = [each.name for each in parameters]
    for name in names:
        if name not in known:
            hint = did_you_mean(name, known) or f" It has: {', '.join(known) or 'none'}."
            raise ProbeError(f"{label} has no parameter {name!r}.{hint}")


def _nothing_to_grow(label: str) -> ProbeError:
    return ProbeError(
        f"{label} has no parameter left to take an input of size n. Probe a function that has "
        'one, or wrap it: "lambda n: ...".'
    )


def _describe(
    workload: Workload,
    target: Target,
    providers: dict[str, Provider],
    fixed: dict[str, object],
    declared: Declared,
    guessed: bool,
) -> Description:
    shaped = any(provider.shaped for provider in providers.values())
    if workload.shape and not shaped:
        raise ProbeError(
            f"Shapes rearrange a list, tuple, text or array, and the input of {target.id} is "
            "none of these. Drop --shapes, or pass --input ints."
        )
    parts = [f"{name}: {provider.description}" for name, provider in providers.items()]
    text = "; ".join(parts) if len(parts) > 1 else parts[0].partition(": ")[2]
    labels = [
        f"{name}={value.text if isinstance(value, Written) else _stable_repr(value)}"
        for name, value in sorted(fixed.items())
    ]
    labels += [workload.shape] if workload.shape else []
    meter = "counter" if is_counter(declared.meter) else declared.meter
    growing = [provider for provider in providers.values() if provider.variables]
    users = any(provider.users for provider in growing)
    generated = any(provider.generated for provider in growing) and not users
    integer = not generated and target.owner is None
    slow_shapes = (PRIME,) if integer else SLOW_SHAPES * shaped
    identifier = workload.name or target.id
    return Description(
        id=f"{identifier}[{','.join(labels)}]" if labels else identifier,
        input=text,
        guessed=guessed,
        slow_shapes=() if users else slow_shapes,
        generated=generated,
        declared=replace(declared, input=None, inputs={}, arguments={}, meter=meter),
    )


def _stable_repr(value: object) -> str:
    """Without the address that would make an id differ from run to run."""
    text = reprlib.repr(value)
    return getattr(value, "__name__", type(value).__name__) if text.startswith("<") else text
