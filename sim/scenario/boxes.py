"""What the boxes hold, and how much of it a scenario puts on the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from sim.errors import InputError
from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.models.cards import Sheet, Tile
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.text.mistakes import KeyPath, shorten
from sim.scenario.text.reading import Tables
from sim.scenario.text.spelling import Index, slug


def box_called(name: str) -> str:
    """The id of the box of this English or French name."""
    boxes = load_catalog().boxes
    if (box := boxes.id_of(name)) is None:
        raise InputError(
            Message('there is no box called "{name}". {hint}', name=shorten(name), hint=boxes.suggest(name))
        )
    return box


def boxes_of(card: Tables) -> list[str]:
    """The ids of the boxes that hold a bundled card."""
    return [box_called(name) for name in (card.get("box"), *card.get("also_in", ())) if name]


def models_held(model: str) -> dict[str, int]:
    """How many each box has, by the box's name. Empty for a model that nobody has counted."""
    return {box.name: box.models[model] for box in load_catalog().boxes.values() if model in box.models}


def printed_card(figure: Sheet | Tile, own: Mapping[str, Sheet] | Mapping[str, Tile]) -> str | None:
    """The id of the catalog's card that it descends from, through the scenario's `own`. None for homebrew."""
    cards, start = Index[Sheet | Tile](own), _start(figure)
    for _ in own:
        if start in cards:
            start = _start(cards[str(start)])
    return start


def _start(card: Sheet | Tile) -> str | None:
    return card.sheet if isinstance(card, Sheet) else card.tile


def models_needed(scenario: ScenarioFile) -> dict[str, Counter[KeyPath]]:
    """For each model that a box holds, how many each hero, ally and unit takes, those in stock included."""
    figures: list[tuple[KeyPath, str | None, int]] = []
    for written, hero in scenario.heroes.items():
        sheet = printed_card(hero, scenario.sheets)
        if sheet and hero.name == load_catalog().sheets[sheet].name:  # under another name, any model will do
            figures.append((("heroes", written), hero.model or sheet, 1))
    for table, units in (("allies", scenario.allies), ("units", scenario.units)):
        for written, unit in units.items():
            model = unit.model or printed_card(unit, scenario.tiles)
            figures.append(((table, written), model, len(unit.areas) + unit.stock))
    needed: dict[str, Counter[KeyPath]] = {}
    for key, model, count in figures:
        if model and models_held(slug(model)):
            needed.setdefault(slug(model), Counter())[key] = count
    return needed


def spare_models(scenario: ScenarioFile) -> dict[str, int]:
    """For each model in use, how many more all the boxes hold. Below 0 if they hold too few."""
    return {model: sum(models_held(model).values()) - users.total() for model, users in models_needed(scenario).items()}
