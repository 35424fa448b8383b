"""The syntax tree of a function."""

import ast
import functools
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any


class Unsupported(Exception):
    """Left to numba's pipeline, which also has the better messages."""


def _codes(code: CodeType) -> Iterator[CodeType]:
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


@functools.cache
def _definitions(file: str) -> dict[CodeType, ast.FunctionDef]:
    """By their code, since the file may have been edited since it was imported."""
    try:
        tree = ast.parse(Path(file).read_bytes())
    except (OSError, SyntaxError):
        return {}
    named = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    module = compile(tree, file, "exec", dont_inherit=True)
    return {code: named[code.co_name] for code in _codes(module) if code.co_name in named}


def definition(function: Any) -> ast.FunctionDef:
    if found := _definitions(function.__code__.co_filename).get(function.__code__):
        return found
    raise Unsupported("no source")
