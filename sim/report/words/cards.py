"""Hero sheets, tiles, items, spells and skills as tables. Each row starts with the label that its card is given."""

from __future__ import annotations

from collections.abc import Iterable

from sim.dice.pot import Pot
from sim.report.formats.document import Table
from sim.report.language import _
from sim.report.words.rules import Reader, as_sentence
from sim.report.words.skills import skill_effect
from sim.scenario.models.cards import GuardSpace, Item, Sheet, Skill, SkillEntry, Space, Spell, Tile, is_blank
from sim.scenario.text.spelling import slug


def sheets_table(reader: Reader, sheets: Iterable[tuple[str, Sheet]]) -> Table:
    columns = [_("hero"), _("gems"), _("melee"), _("ranged"), _("Guard"), _("manipulation"), _("move"), _("carries")]
    rows = [
        (
            *(label, sheet.gems),
            *(_space(sheet.melee), _space(sheet.ranged), _space(sheet.guard), _space(sheet.manipulation)),
            f"{sheet.move.base} ({sheet.move.limit})",
            _load(sheet),
            ", ".join(_skills(reader, sheet.skills) + _sheet_notes(sheet)),
        )
        for label, sheet in sheets
    ]
    title = _("Hero sheets. In brackets: an exertion limit, or the encumbrance that slows a hero or takes a skill away")
    return Table([*columns, _("skills")], rows, title)


def tiles_table(reader: Reader, tiles: Iterable[tuple[str, Tile]]) -> Table:
    columns = [_("tile"), _("move"), _("armor"), _("melee"), _("ranged"), _("reinforcement"), _("skills")]
    rows = [
        (
            *(label, tile.movement, tile.armor, _dice(tile.melee), _dice(tile.ranged), tile.reinforcement),
            ", ".join(_skills(reader, tile.skills) + _tile_notes(reader, tile)),
        )
        for label, tile in tiles
    ]
    return Table(columns, rows, _("Tiles"))


def items_table(reader: Reader, items: Iterable[tuple[str, Item]]) -> Table:
    book = {
        "melee": _("melee +{value}"),
        "ranged": _("ranged +{value}"),
        "thrown": _("thrown"),
        "guard": _("parry +{value}"),
        "shield": _("shield"),
        "armor": _("armor {value}"),
        "manipulation": _("manipulation +{value}"),
        "lock_gems": _("gems for locks, each turn: {value}"),
        "blast": _("explodes for {value}"),
        "gives": "{value}",
        "use": _("use ({value})"),
    }
    rows = [(label, item.encumbrance, ", ".join(reader.phrases(item, book))) for label, item in items]
    return Table([_("item"), _("encumbrance"), _("effect")], rows, _("Items"))


def spells_table(reader: Reader, spells: Iterable[tuple[str, Spell]]) -> Table:
    book = {
        "cost_per_area": _("{value} more for each border"),
        "or_more": _("more gems may be paid, and the amount is all of them"),
        "reaction": _("a reaction"),
        "side": _("only for {value}"),
    }
    rows: list[tuple[str, int | None, int | None, str]] = []
    for label, spell in spells:
        if is_blank(spell):
            rows.append((label, None, None, _("The card shows only its name: the scenario says what it does.")))
            continue
        said = [*reader.phrases(spell, book), reader.rule(spell), *reader.phrases(spell, {"lasts": "{value}"})]
        rows.append((label, spell.cost, spell.limit, " ".join(map(as_sentence, said))))
    return Table([_("spell"), _("cost"), _("limit"), _("effect")], rows, _("Spells"))


def skills_table(_reader: Reader, skills: Iterable[tuple[str, Skill]]) -> Table:
    rows = [(label, skill_effect(slug(skill.name or ""))) for label, skill in skills]
    return Table([_("skill"), _("effect")], rows, _("Skills"))


def _dice(pot: Pot | None) -> str | None:
    return str(pot) if pot else None


def _space(space: Space | GuardSpace) -> str:
    die = str(space.die).removeprefix("1")
    return die if space.limit is None else f"{die} ({space.limit})"


def _load(sheet: Sheet) -> str:
    slowed = ", ".join(map(str, sheet.encumbrance.slowed_at))
    return f"{sheet.encumbrance.max} ({slowed})" if slowed else str(sheet.encumbrance.max)


def _skills(reader: Reader, skills: list[SkillEntry]) -> list[str]:
    return [reader.say(skill.name) + (f" ({skill.lost_at})" if skill.lost_at else "") for skill in skills]


def _size(size: int) -> list[str]:
    return [_("size {size}").format(size=size)] * (size > 1)


def _sheet_notes(sheet: Sheet) -> list[str]:
    limit = sheet.reroll.limit if sheet.reroll else None
    return _size(sheet.size) + [_("at most {limit} rerolls").format(limit=limit)] * (limit is not None)


def _tile_notes(reader: Reader, tile: Tile) -> list[str]:
    notes = reader.phrases(tile, {"poison": _("poison of {value}"), "perception": _("perception {value}")})
    if weakness := tile.weak_to:
        notes.append(_("armor {armor} against {item}").format(armor=weakness.armor, item=reader.say(weakness.item)))
    return notes + _size(tile.size)
