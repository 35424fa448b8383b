"""Comparing named variants, files and settings with a base."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.errors import InputError
from sim.messages import Message
from sim.scenario.files import file_name, is_path
from sim.scenario.load import find_scenario, load_scenario, load_tables
from sim.scenario.settings import without_folders
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.spelling import Index
from sim.study.core import PathLike, Study, log
from sim.study.saved import is_saved, read_setup
from sim.study.variants import Standing, Variant, check_count, varied

# A semicolon parts two settings, unless it is between quotes.
_SETTING = re.compile(r"""(?:"[^"]*"|[^;])+""")


@dataclass(frozen=True)
class Burden:
    """What a loadout's weight costs its hero."""

    encumbrance: int
    movement_lost: int
    skills_lost: list[str]


@dataclass(frozen=True)
class Price:
    kind: str  # item, spell, skill or gem
    added: bool  # otherwise it was taken away


@dataclass(frozen=True)
class CompareFindings:
    standings: list[Standing]  # the base first
    # Of a search for loadouts, by the name of the standing
    hero: str | None = None
    burdens: dict[str, Burden] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    too_heavy: int = 0
    held: dict[str, list[str]] = field(default_factory=dict)  # cards left out, and who holds them
    in_chests: list[str] = field(default_factory=list)
    # Of pricing
    prices: dict[str, Price] = field(default_factory=dict)
    unpriced: list[str] = field(default_factory=list)


def alternatives(study: Study, given: Sequence[PathLike]) -> list[Variant]:
    """With none given, the scenario's named variants."""
    others = [*study.saved_variants] or [name for name in study.scenario.variants if name != study.scenario.variant]
    if not given and not others:
        raise InputError(
            Message("there is nothing to compare: name variants, files or changes such as overlord.recovery=7")
        )
    check_count(len(given), Message("variants"))
    for text, count in Counter(given).items():
        if count > 1:
            log.warning(Message("{text} is given more than once, and is played once.", text=os.fspath(text)))
    variants, seen = [], Counter[str]()
    for each in dict.fromkeys(given or others):
        name = _name(each)
        seen[name] += 1  # files of two folders may have one name
        variants.append(_alternative(study, each, f"{name} ({seen[name]})" if seen[name] > 1 else name))
    return variants


def _is_change(given: PathLike) -> bool:
    return isinstance(given, str) and "=" in given and not os.path.isfile(given)  # noqa: PTH113 (it takes any text)


def _name(given: PathLike) -> str:
    text = os.fspath(given)
    return _SETTING.sub(lambda part: without_folders(part[0]), text) if _is_change(given) else file_name(text)


def _alternative(study: Study, given: PathLike, name: str) -> Variant:
    text, named = os.fspath(given), Index(study.scenario.variants)
    saved = study.saved_variants.get(text) or (not os.path.lexists(text) and study.saved_variants.get(name))
    if saved:
        return Variant(name, load_tables(saved, settings=study.settings, label=text))
    if _is_change(given):
        return varied(study, name, [part.strip() for part in _SETTING.findall(text) if part.strip()])
    if isinstance(given, str) and not is_path(text) and text in named:
        return Variant(name, load_scenario(study.given, variant=text, settings=study.settings))
    if is_saved(text):
        return Variant(name, load_tables(read_setup(Path(text)).scenario, settings=study.settings, label=text))
    file = given if isinstance(given, str) else Path(given)
    try:
        find_scenario(file)
    except ScenarioError as error:
        hint = named.suggest(text) if named and not set(text) & set("./\\:") else error.mistakes[0].suggestion
        raise InputError(
            Message("{text}: this is not a variant, a scenario, a file or KEY=VALUE. {hint}", text=text, hint=hint)
        ) from None
    return Variant(name, load_scenario(file, settings=study.settings))
