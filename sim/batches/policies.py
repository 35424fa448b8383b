"""Finding a policy: a bundled name, a Python file, or a file of weights or players. Weights may follow a colon."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tokenize import open as open_python
from typing import Any

from sim.ai.weights import WEIGHTS
from sim.batches.players_file import SUFFIXES, PlayersFile, looks_like_players, read_players
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.folders import POLICIES
from sim.library_messages import system_cause
from sim.messages import Message
from sim.scenario.files import file_name, find, is_path
from sim.scenario.load import LoadedScenario
from sim.scenario.settings import parse_key
from sim.scenario.text.document import Document, value_at
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError
from sim.scenario.text.reading import read_file
from sim.scenario.text.spelling import Index, find_key, fold, suggest
from sim.scenario.text.tables import describe

DEFAULT = "seasoned"
TRAINED, MASTER = "trained", "master"
LEARNED = (TRAINED, MASTER)  # the bundled policies that need players
BUDGET = "games"  # of training, which they take like a weight: `trained:games=5000`
LEAST_BUDGET, MOST_BUDGET = 100, 10**9
SIDE_KEYS = {Side.HEROES: "heroes", Side.OVERLORD: "overlord"}

_FILE_KEYS = ("format", "description", "policy", *SIDE_KEYS.values())

_TWICE = Message("this key is given twice, in two spellings"), Message("Keep one of the two.")

Place = Callable[[KeyPath, str, str], Mistake]


@dataclass(frozen=True)
class Policy:
    """How one side plays. It holds all that another machine needs, and finding it runs no code."""

    name: str  # as results show it
    file: str  # a bundled name, or the path of a user's file
    source: str | None = None  # the text of a user's file
    weights: dict[str, float] = field(default_factory=dict)


SEASONED = Policy(DEFAULT, DEFAULT)


@dataclass(frozen=True)
class TrainedPolicy(Policy):
    """A learned policy, with its players."""

    players: PlayersFile = field(kw_only=True)


def plain(policy: Policy) -> Policy:
    return Policy(policy.name, policy.file, policy.source, policy.weights)


def lacks_players(policy: Policy) -> bool:
    return policy.source is None and policy.file in LEARNED and not isinstance(policy, TrainedPolicy)


def bundled_policies() -> Index[Path]:
    paths = [*sorted(POLICIES.glob("[!_]*.toml")), *sorted(POLICIES.glob("[!_]*.py"))]
    return Index({path.stem: path for path in paths})


def summary_of(name: str) -> dict[str, Any]:
    """A bundled policy's `description`, with its `details` or its weights."""
    path = bundled_policies()[name]
    if path.suffix == ".toml":
        return read_file(path).tables
    summary, _blank, more = (ast.get_docstring(ast.parse(path.read_text("utf-8"))) or "").partition("\n\n")
    return {"description": " ".join(summary.split()), "details": " ".join(more.split())}


def coded_policies() -> list[str]:
    """The bundled policies that are programs, not files of weights."""
    return [name for name, path in bundled_policies().items() if path.suffix == ".py"]


def bundled_styles(side: Side) -> list[Policy]:
    """The bundled files of weights that have some for this side."""
    files = {name: path for name, path in bundled_policies().items() if path.suffix == ".toml"}
    return [find_policy(name, side) for name, path in files.items() if SIDE_KEYS[side] in read_file(path).tables]


def weights_of(side: Side) -> Index[str]:
    """The names of the weights that a side reads."""
    return Index({name: name for name, spec in WEIGHTS.items() if spec[3] in ("both", SIDE_KEYS[side])})


def find_policy(given: str | os.PathLike[str], side: Side) -> Policy:
    """A bundled name always means the bundled policy; `seasoned.py` is the user's own."""
    text = os.fspath(given)
    name, colon, inline = text.rpartition(":")
    if not colon or "=" not in inline or set(inline) & set("/\\"):  # not so in C:\policy.py
        name, inline = text, ""
    policy = _find(name, side)
    weights = _inline_weights(inline, side, text, lacks_players(policy)) if inline else {}
    return replace(policy, name=file_name(name) + (f":{inline}" if inline else ""), weights=policy.weights | weights)


def scenario_weights(scenario: LoadedScenario, side: Side) -> dict[str, float]:
    """The scenario's own `[weights]`. Those of a policy override them."""
    key = SIDE_KEYS[side]
    return _checked(getattr(scenario.model.weights, key, {}), side, scenario.warning, ("weights", key))


def _find(name: str, side: Side) -> Policy:
    shelf = bundled_policies()
    if not is_path(name) and name in shelf:
        own = shelf[name]
        return Policy(name, own.stem) if own.suffix == ".py" else _from_weights(own, side)
    path = find(os.path.expanduser(name), None, Path())  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if path is None:
        hint = "" if Path(name).suffix else suggest(name, shelf)
        raise ScenarioError([Mistake(name[:300] or '""', None, Message("there is no such policy or file"), hint)])
    suffix = Path(path.name.lower().removesuffix(".txt")).suffix  # Notepad adds .txt
    if suffix in SUFFIXES or looks_like_players(path):
        return TrainedPolicy(name, TRAINED, players=read_players(path))
    if suffix != ".py" and (suffix == ".toml" or path.suffix.lower() == ".txt"):
        return _from_weights(path, side)
    if suffix != ".py":
        raise InputError(
            Message(
                "{name}: a policy file ends in .py, or in .toml for a file of weights, or comes from `train`", name=name
            )
        )
    try:
        with open_python(path) as file:
            return Policy(name, str(path), file.read())
    except (OSError, SyntaxError, UnicodeError) as error:
        cause = system_cause(error) if isinstance(error, OSError) else Message("save it as UTF-8")
        raise InputError(Message("{name}: cannot read the policy: {cause}", name=name, cause=cause)) from None


def _from_weights(path: Path, side: Side) -> Policy:
    document = Document.of(read_file(path))
    tables, key = document.tables, SIDE_KEYS[side]
    for stated in tables:
        if stated not in Index(dict.fromkeys(_FILE_KEYS)):
            document.refuse((stated,), Message("unknown key"), suggest(stated, _FILE_KEYS))
    for stated in _repeated(tables):
        document.refuse((stated,), *_TWICE)
    if value_at(tables, ("format",)) != 1:
        document.refuse(("format",), Message("a file of weights starts with format = 1"))
    # A data file must never run code that the user did not name.
    coded = Index({name: name for name in coded_policies()})
    base = document.look_up(
        ("policy",), str(value_at(tables, ("policy",)) or DEFAULT), coded, Message("bundled policy")
    )
    sides = {each: value_at(tables, (name,)) for each, name in SIDE_KEYS.items() if find_key(tables, name)}
    for each, table in sides.items():
        if not isinstance(table, dict):
            document.refuse(
                (SIDE_KEYS[each],), Message("expected a table of weights, not {table}", table=describe(table))
            )
    if sides and side not in sides:
        document.refuse((), Message("these weights are for the other side: there is no [{key}] table", key=key))
    document.raise_mistakes()
    weights = {each: _checked(table, each, document.place, (SIDE_KEYS[each],)) for each, table in sides.items()}
    return Policy(path.stem, str(base), None, weights.get(side, {}))


def _inline_weights(inline: str, side: Side, label: str, learns: bool) -> dict[str, float]:
    stated: dict[str, Any] = {}
    if re.search(r"\d,\d", inline):
        raise InputError(
            Message("{label}: this is a decimal comma. Write a decimal with a point, as in 0.5", label=label)
        )
    for part in inline.split(","):
        name, _, value = (word.strip() for word in part.partition("="))
        if parse_key(name)[1] != 0:
            raise InputError(Message("{label}: a policy's weight is set with = alone, as in rest=0.5", label=label))
        if name in stated:
            raise InputError(Message("{label}: {name} is given twice", label=label, name=name))
        try:
            stated[name] = float(value)
        except ValueError:
            stated[name] = value
    budget = {}
    if learns and BUDGET in stated:
        budget[BUDGET] = games = stated.pop(BUDGET)
        if not isinstance(games, float) or not LEAST_BUDGET <= games <= MOST_BUDGET or games % 1:
            raise InputError(
                Message(
                    "{label}: {budget} is a whole number from {least_budget} to {most:,}",
                    label=label,
                    budget=BUDGET,
                    least_budget=LEAST_BUDGET,
                    most=MOST_BUDGET,
                )
            )
    return budget | _checked(stated, side, lambda path, cause, hint: Mistake(label, None, cause, hint, str(path[0])))


def _repeated(table: Mapping[str, Any]) -> list[str]:
    """The keys that an earlier one already spells."""
    folded = list(map(fold, table))
    return [key for at, key in enumerate(table) if fold(key) in folded[:at]]


def _checked(stated: Mapping[str, Any], side: Side, place: Place, at: KeyPath = ()) -> dict[str, float]:
    known = weights_of(side)
    weights, mistakes = {}, [place((*at, name), *_TWICE) for name in _repeated(stated)]
    for name, value in stated.items():
        if name not in known:
            cause = (
                Message("only the other side has this weight")
                if find_key(WEIGHTS, name)
                else Message("there is no such weight")
            )
            mistakes.append(place((*at, name), cause, known.suggest(name)))
            continue
        _, least, most, *_ = WEIGHTS[known[name]]
        if type(value) in (int, float) and least <= value <= most:
            weights[known[name]] = float(value)
        else:
            mistakes.append(
                place(
                    (*at, name),
                    Message(
                        "expected a number from {least} to {most}, not {value}",
                        least=f"{least:g}",
                        most=f"{most:g}",
                        value=describe(value),
                    ),
                    "",
                )
            )
    if mistakes:
        raise ScenarioError(mistakes)
    return weights
