"""Settings that start from what the scenario has: `rounds+=2`, `heroes.conan.items-=shield`, `units.hyenas.models=4`.

Each is worked out into a plain setting, which a file could state.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.messages import Message
from sim.scenario.assembly import assemble, parse_settings
from sim.scenario.files import CARD_KINDS
from sim.scenario.filling import fill_in
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.settings import Setting, written
from sim.scenario.text.document import value_at
from sim.scenario.text.mistakes import ScenarioError, shorten
from sim.scenario.text.reading import Source
from sim.scenario.text.spelling import fold, suggest
from sim.scenario.text.tables import check, describe, listed

_WITH_MODELS = ("units", "allies", "things")
_MOST_MODELS = 999  # the board and the limit of pieces refuse far fewer, and say why
_DIGITS = 9  # so that 0.1 + 0.2 is 0.3


def plain_settings(source: Source, variant: str | None, settings: Sequence[str]) -> list[Setting]:
    """Each starts from the scenario as those before it leave it."""
    plain: list[Setting] = []
    for setting in parse_settings(settings):
        if _counts_models(setting):
            areas = replace(setting, keys=(*setting.keys[:2], "areas"))
            setting = _stating(areas, _placed(setting, _present(source, variant, plain, areas)))
        elif setting.sign:
            setting = _stating(setting, _shifted(setting, _present(source, variant, plain, setting)))
        plain.append(setting)
    return plain


def placed(areas: Sequence[str], models: int) -> list[str]:
    """The last models listed are the first to go. New ones join the others, from the last on."""
    return [*areas, *list(areas)[::-1] * models][:models]


def _counts_models(setting: Setting) -> bool:
    """A file has no such key, since it lists where each model starts."""
    return len(setting.keys) == 3 and fold(setting.keys[0]) in _WITH_MODELS and fold(setting.keys[2]) == "models"


def _stating(setting: Setting, value: Any) -> Setting:
    return replace(setting, text=written(".".join(setting.keys), value), value=value, sign=0)


def _refused(setting: Setting, cause: str, suggestion: str = "") -> ScenarioError:
    return ScenarioError([setting.refusal(cause, suggestion)])


def _present(source: Source, variant: str | None, earlier: list[Setting], setting: Setting) -> Any:
    """The key's value as the file states it, or else its card, its board or its default. None if it has none."""
    keys = setting.keys
    if fold(keys[0]) in CARD_KINDS and len(keys) > 1:  # a card is filled in only once it is named
        earlier = [*earlier, replace(setting, keys=keys[:2], value={})]
    document = assemble(source, variant, earlier).document
    fill_in(document)
    path = tuple(int(key) - 1 if key.isdecimal() and int(key[:9]) else key for key in keys)
    places = [keys, path, ("board", "base", *keys[1:])] if fold(keys[0]) == "board" else [keys, path]
    for place in places:
        if (value := value_at(document.tables, place)) is not None:
            return value
    if fold(keys[0]) == "weights":  # the policy has their defaults
        return None
    model = check(ScenarioFile, document)
    document.raise_mistakes()
    holder = model.model_dump(by_alias=True, warnings=False)
    for key in path:
        if isinstance(holder, dict) and fold(str(key)) not in map(fold, holder):
            raise _refused(
                setting, Message('there is no "{key}" here', key=shorten(str(key))), suggest(str(key), holder)
            )
        holder = value_at(holder, (key,))
    return holder


def _shifted(setting: Setting, present: Any) -> Any:
    change = setting.value
    if present is None:
        raise _refused(setting, Message("this key has no value to start from"), Message("Set it with = alone."))
    if type(present) in (int, float):
        if type(change) not in (int, float):
            raise _refused(setting, Message("expected a number, not {change}", change=describe(change)))
        return round(present + setting.sign * change, _DIGITS)
    if not isinstance(present, list):
        raise _refused(setting, Message("+= and -= change only numbers and lists"), Message("Set it with = alone."))
    if setting.sign > 0:
        return [*present, *listed(change)]
    left = list(present)
    for entry in listed(change):
        names = [str(value_at(each, ("name",)) or each) for each in left]
        if fold(str(entry)) not in (folded := list(map(fold, names))):
            raise _refused(
                setting, Message("the list has no {entry}", entry=describe(entry)), suggest(str(entry), names)
            )
        del left[folded.index(fold(str(entry)))]
    return left


def _placed(setting: Setting, present: Any) -> list[str]:
    if not present:
        raise _refused(
            setting, Message("this unit starts off the board"), Message("Say where its models go, with `areas`.")
        )
    areas, count = listed(present), setting.value
    if type(count) is int and setting.sign:
        count = len(areas) + setting.sign * count
    if type(count) is not int or not 1 <= count <= _MOST_MODELS:
        raise _refused(setting, Message("expected a number of models, 1 or more"))
    return placed(areas, count)
