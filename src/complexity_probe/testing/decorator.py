"""`@complexity`: declares a bound, and makes a test check it."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, Unpack

from ..errors import ProbeError, did_you_mean
from ..probing.keywords import SharedOptions
from ..probing.options import Options
from ..workload.spec import DECLARED_ATTRIBUTE, Declared
from . import CHECK_ATTRIBUTE
from .check import Check
from .failures import as_arguments, users_frames

F = TypeVar("F", bound=Callable[..., Any])


class ComplexityOptions(SharedOptions, total=False):
    memory: str | None
    meter: str | Callable[..., float]


def complexity(bound: str | None = None, **options: Unpack[ComplexityOptions]) -> Callable[[F], F]:
    """Declare that a function's cost grows no faster than `bound`, and its memory than `memory`.

        @complexity("n log n", input=make_orders)
        def test_dedupe(orders, tmp_path):
            dedupe(orders)

    A test is called at many sizes, with the input as its first parameter, and fails with
    ComplexityError unless the bounds are shown to hold. Any other function is left as it is, and
    `probe` holds it to the bounds. The other options are those of `probe()`.
    """
    __tracebackhide__ = True
    try:
        checked = _validated(bound, dict(options))
    except ProbeError as error:
        raise ProbeError(as_arguments(str(error))) from None

    def decorate(function: Any) -> Any:
        __tracebackhide__ = True
        if isinstance(function, staticmethod | classmethod):
            return type(function)(decorate(function.__func__))
        check = Check(function, checked)
        _refuse_undecoratable(function)
        if _looks_like_test(function):
            return as_test(check)
        setattr(function, DECLARED_ATTRIBUTE, _declared(checked))
        # pytest may yet collect it, under a naming rule of the project's own.
        setattr(function, CHECK_ATTRIBUTE, check)
        return function

    return decorate


def as_test(check: Check) -> Callable[..., Any]:
    """A function that runs the check, and whose signature asks only for fixtures."""
    __tracebackhide__ = True
    function, parameters = check.function, check.lay_out()

    # A bare `raise` adds no frame, so none of ours is left in what the user sees.
    def test(*args: Any, **kwargs: Any) -> Any:
        try:
            if parameters.has_input(args, kwargs):
                return function(*args, **kwargs)
            from .trial import Trial

            return Trial(check, parameters, args, kwargs).run()
        except BaseException as error:
            error.__traceback__ = users_frames(error, function)
            raise

    async def async_test(*args: Any, **kwargs: Any) -> Any:
        try:
            if parameters.has_input(args, kwargs):
                return await function(*args, **kwargs)
            from .trial import Trial

            return await Trial(check, parameters, args, kwargs).run_async()
        except BaseException as error:
            error.__traceback__ = users_frames(error, function)
            raise

    wrapper = async_test if inspect.iscoroutinefunction(function) else test
    functools.update_wrapper(wrapper, function)
    vars(wrapper).update({"__signature__": parameters.for_runner, CHECK_ATTRIBUTE: check})
    return wrapper


def _validated(bound: object, given: dict[str, Any]) -> Options:
    if callable(bound):
        raise ProbeError('@complexity needs its parentheses: @complexity("n log n").')
    known = list(ComplexityOptions.__annotations__)
    for name in given.keys() - set(known):
        hint = did_you_mean(name, known) or f" It takes a bound, and: {', '.join(known)}."
        raise ProbeError(f"@complexity has no option {name!r}.{hint}")
    memory = given.pop("memory", None)
    for each in (bound, memory):
        if not isinstance(each, str | None):
            raise ProbeError(f'A bound is text, such as "1" or "n log n"; got {each!r}.')
    options = Options(expect=bound, expect_memory=memory, **given)  # type: ignore[arg-type]
    options.plan()
    return options


def _refuse_undecoratable(function: Any) -> None:
    __tracebackhide__ = True
    if not (callable(function) and hasattr(function, "__dict__")) or inspect.ismethod(function):
        raise ProbeError(
            f"@complexity goes on a function that is written in Python; got {function!r}. "
            "Put it directly above a def."
        )
    if CHECK_ATTRIBUTE in vars(function):
        raise ProbeError(
            "@complexity is applied twice. One holds both a bound and memory=; for another meter "
            "or input, write another test."
        )


def _looks_like_test(function: Any) -> bool:
    """By the naming rules of pytest and unittest, so that a `test_connection` elsewhere is none."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or not function.__name__.startswith("test"):
        return False
    file = Path(code.co_filename).stem
    may_be_test_case = code.co_varnames[:1] == ("self",) and "unittest" in sys.modules
    return file.startswith("test") or file.endswith("_test") or may_be_test_case


def _declared(options: Options) -> Declared:
    workload = options.workload("", options.plan())
    known = {
        **vars(options),
        "bound": options.expect,
        "memory": options.expect_memory,
        "input": workload.input,
        "inputs": workload.inputs,
        "arguments": workload.arguments,
    }
    return Declared(**{field.name: known[field.name] for field in fields(Declared)})
