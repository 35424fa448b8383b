"""A scenario that cannot be set up with all the boxes together. It changes no figure, so only `check` says it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from sim.messages import Message
from sim.scenario.boxes import models_held, models_needed, printed_card
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import Mistake
from sim.scenario.text.spelling import Index, slug


def component_warnings(scenario: LoadedScenario) -> list[Mistake]:
    return [*_too_many_models(scenario), *_too_many_tiles(scenario)]


def _too_many_models(scenario: LoadedScenario) -> Iterator[Mistake]:
    for model, users in models_needed(scenario.model).items():
        held = models_held(model)
        if users.total() > sum(held.values()):
            boxes = ", ".join(f"{box}: {count}" for box, count in held.items())
            cause = Message(
                "this scenario needs {count} models of {model}, and the boxes hold {other} ({boxes})",
                count=users.total(),
                model=model,
                other=sum(held.values()),
                boxes=boxes,
            )
            hint = Message('Use fewer, or name the model that stands in for some, as in model = "pirates".')
            yield scenario.warning([*users][-1], cause, hint)


def _too_many_tiles(scenario: LoadedScenario) -> Iterator[Mistake]:
    """Allies have a tile each, and the Overlord's units as many as the River and the rules give them."""
    model, needed = scenario.model, Counter[str]()
    in_play = Index({label.id: len(scenario.record.units[at].tiles) for at, label in enumerate(scenario.names.units)})
    for table, units in (("allies", model.allies), ("units", model.units)):
        for written, unit in units.items():
            if unit.copies and (tile := printed_card(unit, model.tiles)):
                before = needed[tile]
                needed[tile] += max(1, in_play[slug(written)])
                if before <= unit.copies < needed[tile]:
                    cause = Message(
                        "this scenario needs {needed} tiles of {tile} or more, and its box holds {copies}",
                        needed=needed[tile],
                        tile=tile,
                        copies=unit.copies,
                    )
                    yield scenario.warning(
                        (table, written), cause, Message("Use another tile, or say how many you have in copies.")
                    )
