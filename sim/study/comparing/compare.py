"""Comparing named variants, files and settings with a base."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.errors import InputError
from sim.scenario.files import is_path
from sim.scenario.load import find_scenario, load_scenario, load_tables
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.spelling import Index
from sim.study.core import PathLike, Study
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
        raise InputError("there is nothing to compare: name variants, files or changes such as overlord.recovery=7")
    check_count(len(given), "variants")
    return [_alternative(study, each) for each in dict.fromkeys(given or others)]


def _alternative(study: Study, given: PathLike) -> Variant:
    text, named = os.fspath(given), Index(study.scenario.variants)
    if text in study.saved_variants:
        return Variant(text, load_tables(study.saved_variants[text], settings=study.settings, label=text))
    if isinstance(given, str) and "=" in text and not os.path.isfile(text):  # noqa: PTH113 (any text is a name to it)
        return varied(study, text, [part.strip() for part in _SETTING.findall(text) if part.strip()])
    if isinstance(given, str) and not is_path(text) and text in named:
        return Variant(text, load_scenario(study.given, variant=text, settings=study.settings))
    if is_saved(text):
        return Variant(text, load_tables(read_setup(Path(text)).scenario, settings=study.settings, label=text))
    file = given if isinstance(given, str) else Path(given)
    try:
        find_scenario(file)
    except ScenarioError as error:
        hint = named.suggest(text) if named and not set(text) & set("./\\:") else error.mistakes[0].suggestion
        raise InputError(f"{text}: this is not a variant, a scenario, a file or KEY=VALUE. {hint}") from None
    return Variant(text, load_scenario(file, settings=study.settings))
