"""An author's own card or thing under an expansion's name, where he more likely meant the expansion's card."""

from __future__ import annotations

from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.build import Build
from sim.scenario.compiler.roster import Roster
from sim.scenario.models.cards import Card, Item, Tile

_ITEM_EFFECTS = set(Item.model_fields) - {*Card.model_fields, "item", "encumbrance"}
_PLACING = {"name", "french", "tags", "area", "areas", "held_by", "stock", "dropped_by", "hidden_among"}


def warn_of_namesakes(build: Build, roster: Roster) -> None:
    model, catalog = build.model, load_catalog()
    for written, thing in model.things.items():
        is_card = written in roster.items and written not in roster.first_items
        if is_card and thing.model_fields_set <= _PLACING:
            cause = Message(
                "{written} is a plain thing that nobody can pick up, and not the catalog's item", written=written
            )
            hint = Message(
                'For the item, add item = "{id}". For a marker, choose another id.', id=roster.items.id_of(written)
            )
            build.warn(("things", written), cause, hint)
    for written, item in model.items.items():
        if item.item is None and written in catalog.items and _is_bare(item, catalog.items[written]):
            cause = Message("{written} is a card of your own, and takes no figure from the catalog's", written=written)
            hint = Message(
                'To change the catalog\'s, add item = "{id}". Or choose another id.', id=catalog.items.id_of(written)
            )
            build.warn(("items", written), cause, hint)
    for table in ("tiles", "allies", "units"):
        tiles: dict[str, Tile] = getattr(model, table)
        for written, tile in tiles.items():
            if tile.tile is None and written in catalog.tiles and not (tile.melee or tile.ranged):
                cause = Message(
                    "{written} is a tile of your own, with no attack, and takes no figure from the catalog's",
                    written=written,
                )
                hint = Message(
                    'To change the catalog\'s, add tile = "{id}". Or choose another id.',
                    id=catalog.tiles.id_of(written),
                )
                build.warn((table, written), cause, hint)


def _is_bare(own: Item, printed: Item) -> bool:
    """Whether it leaves out the weight, or every effect, that the printed card has."""
    weightless = printed.encumbrance > 0 and not own.stated("encumbrance")
    return weightless or bool(printed.stated(*_ITEM_EFFECTS) and not own.stated(*_ITEM_EFFECTS))
