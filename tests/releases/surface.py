"""The names that the `sim` on the path offers, read without playing. It uses only what every release has."""

import inspect
import json
import tempfile
from enum import EnumType
from typing import Unpack, get_args, get_origin

import typer

import sim
import sim.policy
from sim.cli.main import build_app

_SIDES = ("heroes", "overlord")


def names_in_sim():
    return {name: _declared(getattr(sim, name)) | {"in __all__": name in sim.__all__ or None} for name in _public(sim)}


def names_in_policy():
    return {name: _declared(getattr(sim.policy, name)) for name in sim.policy.__all__}


def _public(module):
    return [name for name in dir(module) if not name.startswith("_")]


def _declared(thing):
    if isinstance(thing, EnumType):
        return dict.fromkeys(thing.__members__)
    if inspect.isclass(thing):
        return {f"is a {base.__name__}": None for base in thing.__mro__ if base.__module__ == "builtins"}
    return arguments_of(thing) if callable(thing) else {}


def arguments_of(function):
    """Each way to pass each argument, so that a new way, or a new default, only adds a key."""
    arguments = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind == each.VAR_KEYWORD:
            arguments |= {name: {"by name": True, "optional": True} for name in _keywords(function, each.annotation)}
            continue
        ways = {
            f"in place {place}": each.kind != each.KEYWORD_ONLY,
            "by name": each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY),
            "optional": each.default is not each.empty,
        }
        arguments["*" if each.kind == each.VAR_POSITIONAL else each.name] = {way: True for way in ways if ways[way]}
    return arguments


def _keywords(function, annotation):
    """The keys behind `**options: Unpack[Options]`."""
    hint = eval(annotation, inspect.unwrap(function).__globals__) if isinstance(annotation, str) else annotation
    return list(get_args(hint)[0].__annotations__) if get_origin(hint) is Unpack else []


def flags():
    root = typer.main.get_command(build_app())
    return {name: _flags(command) for name, command in {"": root, **root.commands}.items()}


def _flags(command):
    found = {}
    for option in command.params:
        forms = [*getattr(option.type, "choices", ()), "alone" if getattr(option, "is_flag", False) else "with a value"]
        forms += ["repeated"] * option.multiple + ["optional"] * (not option.required)
        found |= {flag: dict.fromkeys(forms) for flag in (*option.opts, *option.secondary_opts) if flag[0] == "-"}
    return found


def weights():
    return dict.fromkeys(sim.show("seasoned").table["weight"])


def policies():
    """Each with the sides that it plays: a style plays the side that it has weights for."""
    stated = {
        name: sim.show(name, "policies").to_dict()["entries"][0]["stated"] for name in sim.list("policies").table["id"]
    }
    return {name: dict.fromkeys([side for side in _SIDES if side in each] or _SIDES) for name, each in stated.items()}


def keys_of_files():
    """Every key and fixed word of the schemas. Where each may stand is left to the stored files."""
    with tempfile.TemporaryDirectory() as folder:
        schemas = {path.name: json.loads(path.read_text("utf-8")) for path in sim.schema(folder)}
    return {name: dict.fromkeys(sorted(set(_words(schema)))) for name, schema in schemas.items()}


def _words(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from map(str, schema.get("enum", ()))
        schema = list(schema.values())
    if isinstance(schema, list):
        for each in schema:
            yield from _words(each)


READERS = {each.__name__: each for each in (names_in_sim, names_in_policy, flags, weights, policies, keys_of_files)}
