"""Which parameters of a test get its input, and which of them, and of its helpers, get fixtures."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any

from ..errors import ProbeError
from ..probing.options import Options
from ..workload.inputs import BUILT_IN
from ..workload.targets import name_of

# Stands in for a parameter that is no fixture, and is left for an `Args` to fill.
LEFT_TO_INPUT = object()

_RECEIVERS = ("self", "cls")
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Parameters:
    def __init__(self, function: Callable[..., Any], options: Options) -> None:
        __tracebackhide__ = True
        self._function, self._options = function, options
        self._variables = options.plan().variables
        self._signature = inspect.signature(function)
        everything = list(self._signature.parameters.values())
        self._receiver = [each for each in everything[:1] if each.name in _RECEIVERS]
        self._own = everything[len(self._receiver) :]
        given, fixed = options.input, options.args or {}
        named = list(given) if isinstance(given, Mapping) else []
        built_in = given is None or (isinstance(given, str) and given in BUILT_IN)
        # Only an input of the user's own can return `Args`, or be built from two sizes.
        self.may_spread = not (built_in or named)
        free = [p.name for p in self._own if p.name not in fixed and p.kind not in _VARIADIC]
        self._leading = free[: len(self._variables) if built_in else 1]
        if not self._leading:
            raise ProbeError(
                f"{function.__name__} has no parameter to take the input. Give it one, before "
                f"any fixture: def {function.__name__}(items, ...)."
            )
        self.inputs = list(dict.fromkeys([*self._leading, *named]))
        self._others = [p for p in self._own if p.name not in {*self.inputs, *fixed}]
        for name in set(self.inputs).intersection(self.wanted_by_helpers):
            raise ProbeError(
                f"The parameter {name} of {function.__name__} gets the input of size n, but the "
                "input function or the counter asks for a fixture of that name. Rename one."
            )

    @property
    def for_runner(self) -> Signature:
        """The test's signature without its input, and with what its helpers ask for."""
        shown = {each.name: each for each in (*self._receiver, *self._others)}
        for name in self.wanted_by_helpers:
            shown.setdefault(name, Parameter(name, Parameter.KEYWORD_ONLY))
        return Signature(sorted(shown.values(), key=lambda each: each.kind))

    @property
    def wanted_by_helpers(self) -> list[str]:
        """The fixtures of the input functions and of the counter."""
        wanted: list[str] = []
        self._each_helper(lambda helper, count: wanted.extend(self._split(helper, count)[1]))
        return wanted

    def has_input(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
        """Whether this is a plain call, with an input of the caller's own."""
        try:
            given = self._signature.bind(*args, **kwargs).arguments
        except TypeError:
            return False
        # Before `*mocks` or a default, what `mock.patch` passes lands in the input's place.
        return self._leading[0] in given and not hasattr(given[self._leading[0]], "assert_called")

    def target(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Callable[..., Any]:
        """The test as a function of its input alone."""
        receiver, mocks = args[: len(self._receiver)], args[len(self._receiver) :]
        own = self._signature.parameters
        for_helpers = set(self.wanted_by_helpers) - own.keys()
        fixtures = {
            name: value
            for name, value in kwargs.items()
            if name not in for_helpers and value is not LEFT_TO_INPUT
        }
        target = (_WithMocks if mocks else functools.partial)(self._function, *receiver, **fixtures)
        # A parameter with a default is given no inferred input.
        last = list(own).index(self._leading[-1]) - len(self._receiver)
        rest = [p.replace(default=None) for p in self._own[last + 1 :] if p.kind not in _VARIADIC]
        vars(target).update(
            mocks=mocks,
            __signature__=Signature([*self._own[: last + 1], *rest]),
            __wrapped__=self._function,
            __module__=self._function.__module__,
        )
        return target

    def values(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """What the runner passed, by name."""
        names = (each.name for each in (*self._receiver, *self._others))
        values = {**dict(zip(names, args, strict=False)), **kwargs}
        return {name: value for name, value in values.items() if value is not LEFT_TO_INPUT}

    def supplied(self, values: dict[str, Any]) -> Options:
        """The options, with input functions that take only sizes and a counter that takes none."""

        def supply(helper: Any, count: int) -> Any:
            sizes, wanted = self._split(helper, count)
            for name in wanted:
                if name not in values:
                    raise ProbeError(
                        f"{name_of(helper)} asks for {name!r}, but this test was given no such "
                        "fixture. In a TestCase, ask for self."
                    )
            if not wanted:
                return helper
            supplied = _WithFixtures(helper, **{name: values[name] for name in wanted})
            plain = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in sizes]
            vars(supplied).update(sizes=sizes, __signature__=Signature(plain))
            return supplied

        return self._each_helper(supply)

    def _each_helper(self, change: Callable[[Any, int], Any]) -> Options:
        """Apply `change` to each input and the meter, with the most sizes that each may take."""
        given: Any = self._options.input
        if isinstance(given, Mapping):
            given = {name: change(each, 1) for name, each in given.items()}
        else:
            given = change(given, len(self._variables))
        return replace(self._options, input=given, meter=change(self._options.meter, 0))

    def _split(self, helper: Any, count: int) -> tuple[list[str], list[str]]:
        """A helper's sizes, which are named as such or else come first, and its fixtures."""
        try:
            parameters = inspect.signature(helper).parameters.values()
        except (TypeError, ValueError):
            return [], []  # A name, an expression, or a builtin without a signature.
        required = [p.name for p in parameters if p.default is p.empty and p.kind not in _VARIADIC]
        sizes = [p.name for p in parameters if count and p.name in self._variables]
        sizes = sizes or [name for name in required if name not in _RECEIVERS][:count]
        return sizes, [name for name in required if name not in sizes]


# Subclasses of partial, so that `inspect` still sees a generator or a coroutine function.
class _WithFixtures(functools.partial[Any]):
    sizes: list[str]

    def __call__(self, /, *sizes: Any, **_: Any) -> Any:
        return super().__call__(**dict(zip(self.sizes, sizes, strict=False)))


class _WithMocks(functools.partial[Any]):
    """`mock.patch` passes its mocks by position, after the other arguments."""

    mocks: tuple[Any, ...]

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        return super().__call__(*inputs, *self.mocks, **named)
