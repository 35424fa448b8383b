"""From a policy to its compiled `decide`. Bundled files and users' files take the same path."""

from __future__ import annotations

import hashlib
import inspect
import re
import sys
import threading
import traceback
from contextlib import suppress
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any

from sim.ai.mind import Mind
from sim.batches.policies import LEARNED, Policy, bundled_policies, coded_policies
from sim.engine.state.game import Game
from sim.errors import InputError
from sim.jit.compile import Entry, kernel
from sim.library_messages import recognised
from sim.messages import Message, rewritten
from sim.scenario.text.spelling import suggest

Decide = Entry[[Game, Mind], int]

_loading = threading.RLock()  # a policy's file may ask for a bundled one
_loaded: dict[str, Decide] = {}


class PolicyError(InputError):
    """A policy does not load, does not compile, raises an exception or plays an illegal action."""


def bundled(name: str) -> Decide:
    """The `decide` of a bundled policy, for your own to fall back on. Call this at the top of the policy's file."""
    coded = coded_policies()
    if name not in coded:
        raise PolicyError(
            Message("there is no bundled policy called {name}. {hint}", name=repr(name), hint=suggest(name, coded))
        )
    if name in LEARNED:
        raise PolicyError(
            Message(
                "a policy of your own cannot fall back on {name}, which needs players for the scenario", name=repr(name)
            )
        )
    return decide_of(Policy(name, name))


def file_of(policy: Policy) -> str:
    return policy.file if policy.source is not None else str(bundled_policies()[policy.file])


def decide_of(policy: Policy) -> Decide:
    """Run the policy's file, once in a process."""
    name = f"conan_policy_{policy.file}"
    if policy.source is not None:
        # numba names machine code after the module, so two files called policy.py need two module names.
        content = f"{policy.file}\0{policy.source}".encode(errors="replace")
        name = f"conan_policy_own_{hashlib.sha256(content).hexdigest()[:16]}"
    with _loading:
        if name not in _loaded:
            source = bundled_policies()[policy.file].read_text("utf-8") if policy.source is None else policy.source
            file = file_of(policy)
            _loaded[name] = _entry(_execute(name, file, source), file)
        return _loaded[name]


def address_of(policy: Policy) -> int:
    """Compile a policy, or read it from the cache."""
    decide = decide_of(policy)
    try:
        return decide.load()
    except Exception as error:  # numba raises many kinds
        file = file_of(policy)
        raise PolicyError(_unknown_member(file, policy, decide, error) or _compile_failure(file, error)) from None


def place_of(error: BaseException, file: str) -> str:
    """The file, with the last of its lines that an exception went through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return Message("{file}, line {line}", file=file, line=lines[-1]) if lines else file


def _execute(name: str, file: str, source: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)  # numba looks it up there when it reads cached code
    module.__file__ = file
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename == file:
            raise PolicyError(
                Message("{file}, line {lineno}: {cause}", file=file, lineno=error.lineno, cause=recognised(error.msg))
            ) from None
        raise PolicyError(
            Message(
                "{place}: {kind}: {cause}",
                place=place_of(error, file),
                kind=type(error).__name__,
                cause=recognised(str(error)),
            )
        ) from None
    return module


def _entry(module: ModuleType, file: str) -> Decide:
    decide: Any = vars(module).get("decide")
    function = getattr(decide, "py_func", decide)
    if not isinstance(function, FunctionType) or len(inspect.signature(function).parameters) != 2:
        raise PolicyError(
            Message("{file}: a policy needs a function `decide(game, mind)` that returns an action", file=file)
        )
    for helper in list(vars(module).values()):
        plain = isinstance(helper, FunctionType) and not hasattr(helper, "_numba_type_")
        if plain and helper.__module__ == module.__name__ and helper is not function:
            with suppress(TypeError, NameError):  # its annotations show that it is meant for Python alone
                kernel(helper)
    if not isinstance(decide, Entry):
        game, mind = inspect.signature(function).parameters
        function.__annotations__ = {game: Game, mind: Mind, "return": int}
        return Entry(function)
    if decide.py_func.declared != [int, Game, Mind]:
        raise PolicyError(Message("{file}: write `def decide(game: Game, mind: Mind) -> int`", file=file))
    return decide


def _unknown_member(file: str, policy: Policy, decide: Decide, error: Exception) -> str | None:
    """Of `Decision.STANSE` numba says only the last word."""
    member = getattr(error, "name", None) or str(error)  # Python 3.11 gives an enumeration's member as the message
    pattern = rf"(\w+)\.{re.escape(member)}\b"
    for number, line in enumerate((policy.source or "").splitlines() if isinstance(error, AttributeError) else (), 1):
        if (found := re.search(pattern, line)) and isinstance(
            kind := decide.py_func.__globals__.get(found[1]), EnumType
        ):
            hint = suggest(member, kind.__members__)
            return Message(
                "{file}, line {number}: the policy does not compile: there is no {found}. {hint}",
                file=file,
                number=number,
                found=found[0],
                hint=hint,
            )
    return None


def _compile_failure(file: str, error: Exception) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = re.findall(rf"{re.escape(file)}(?: \(|\", line )(\d+)", text)
    line = lines[0] if lines else getattr(getattr(error, "loc", None), "line", None)
    said = [each.strip() for each in text.splitlines() if each.strip() and not each.startswith("Failed in ")]
    cause = recognised(" ".join(said[:3] if said and said[0].endswith(":") else said[:1]) or type(error).__name__)
    if cause.startswith("No conversion from") and re.search("return_(value|const)", cause):
        cause = Message("every way through a function must return a value of one type; for `decide`, an action")
    elif cause.startswith("No implementation of function") and (tried := re.search(r">>> (.*)", text)):
        cause = Message("compiled code cannot do {call}", call=tried[1].strip())
    cause = rewritten(cause, lambda said: re.sub(r"\bsim\.[a-z_.]+\.(?=[A-Z])", "", said))
    place = Message("{file}, line {line}", file=file, line=line) if line else file
    return Message("{place}: the policy does not compile: {cause}", place=place, cause=cause)
