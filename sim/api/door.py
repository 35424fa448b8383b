"""The door of the public functions: an argument is read as its annotation says, or refused by name.

Behind it a function may trust the types of its arguments, and has only their ranges to check.
"""

from __future__ import annotations

import functools
import inspect
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from sim.errors import InputError
from sim.library_messages import recognised
from sim.messages import Message, either

P = ParamSpec("P")
T = TypeVar("T")

_WORDS = {
    bool: Message("True or False"),
    int: Message("a whole number"),
    float: Message("a number"),
    str: Message("a text"),
    os.PathLike: Message("a path"),
    Sequence: Message("a list of texts"),
    Mapping: Message("a dict of lists of whole numbers"),
}


def guarded(function: Callable[P, T]) -> Callable[P, T]:
    """None stands for a default, one text for a list of one, and a list for the several values of `*args`."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def door(*args: P.args, **keywords: P.kwargs) -> T:
        hints = _hints(function)
        for name in keywords:
            if name not in hints:
                known = ", ".join(hints)
                raise InputError(
                    Message(
                        "{name} has no argument called {other}: choose from {known}",
                        name=function.__name__,
                        other=name,
                        known=known,
                    )
                )
        try:
            call = signature.bind(*args, **keywords)
        except TypeError as error:
            raise InputError(
                Message("{name} cannot be called so: {cause}", name=function.__name__, cause=recognised(str(error)))
            ) from None
        for name, value in list(call.arguments.items()):
            parameter = signature.parameters[name]
            if parameter.kind == parameter.VAR_POSITIONAL:
                call.arguments[name] = [_read(name, hints[name], each) for each in _spread(value)]
            elif parameter.kind == parameter.VAR_KEYWORD:
                call.arguments[name] = {
                    key: _read(key, hints[key], each) for key, each in value.items() if each is not None
                }
            elif value is None and parameter.default is not parameter.empty:
                call.arguments[name] = parameter.default
            elif name in hints:  # `self` has none
                call.arguments[name] = _read(name, hints[name], value)
        return function(*call.args, **call.kwargs)

    return door


@functools.cache
def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    """By argument, with those behind `**options: Unpack[Options]`."""
    hints: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if (hint := parameter.annotation) is not parameter.empty:
            # One at a time: the result's type may be imported for type checkers alone.
            hint = eval(hint, inspect.unwrap(function).__globals__) if isinstance(hint, str) else hint
            hints |= get_type_hints(get_args(hint)[0]) if parameter.kind == parameter.VAR_KEYWORD else {name: hint}
    return hints


def _spread(values: Iterable[Any]) -> list[Any]:
    return [each for value in map(_plain, values) for each in (value if isinstance(value, list) else [value])]


def _read(name: str, hint: Any, given: Any) -> Any:
    value = _plain(given)
    kinds = {get_origin(each) or each for each in _alternatives(hint)}
    if name == "settings" and isinstance(value, dict):
        from sim.scenario.settings import settings_from

        with suppress(TypeError):  # it is then refused below
            value = settings_from(value)
    if isinstance(value, str) and "\0" in value:
        raise InputError(Message("{name} cannot hold a null character", name=name))
    if Sequence in kinds and isinstance(value, str):
        value = [value]
    # Most arguments are just what they should be, and a table of odds cannot afford to load pydantic for them.
    if type(value) in kinds or (isinstance(value, Path) and os.PathLike in kinds):
        return value
    from pydantic import ConfigDict, TypeAdapter, ValidationError

    try:
        if not isinstance(value, bool):  # pydantic would take True for 1
            return TypeAdapter(hint, config=ConfigDict(arbitrary_types_allowed=True)).validate_python(value)
    except ValidationError:
        pass
    raise InputError(
        Message(
            "{name} must be {expected}, not {given}", name=name, expected=_described(hint), given=reprlib.repr(given)
        )
    )


def _plain(value: Any) -> Any:
    """In Python's own types, whatever numpy, polars or pandas made of it."""
    if isinstance(value, os.PathLike):
        return Path(os.fsdecode(value))
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return list(map(_plain, sorted(value, key=str) if isinstance(value, set | frozenset) else value))
    return value


def _alternatives(hint: Any) -> list[Any]:
    return (
        [each for each in get_args(hint) if each is not NoneType] if get_origin(hint) in (Union, UnionType) else [hint]
    )


def _described(hint: Any) -> str:
    return either(_WORDS.get(get_origin(each) or each) or each.__name__ for each in _alternatives(hint))
