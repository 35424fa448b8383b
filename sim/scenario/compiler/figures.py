"""Heroes, allies and the Overlord's units, with what they carry."""

from __future__ import annotations

from collections import Counter

from sim.engine.state.codes import Place, Role, Side, Skill, Space
from sim.engine.state.limits import MAX_HEROES
from sim.jit.bits import NONE, Bits, only
from sim.messages import Message
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.build import SIDES, Build, Kit, bans
from sim.scenario.compiler.roster import Roster
from sim.scenario.models.cards import SkillEntry, is_blank
from sim.scenario.models.setup import Equipped, Hero, Unit
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import Index

_ROLE_GROUPS = {Role.ALLY: ["allies"], Role.MINION: ["units", "minions"], Role.LEADER: ["units", "leaders"]}

_MEANT_FOR = {
    "heroes": Message("{spell} is the heroes' alone, and may not work as printed for the Overlord"),
    "overlord": Message("{spell} is the Overlord's alone, and may not work as printed for the heroes"),
}
_ANYWAY = Message("Choose another spell, or change its side in [spells.{spell}].")


def compile_figures(build: Build, roster: Roster) -> None:
    model, record = build.model, build.record
    if len(model.heroes) > MAX_HEROES:
        build.too_many(("heroes",), MAX_HEROES, Message("heroes"))
    equipped: list[tuple[KeyPath, Equipped, Bits]] = []
    for written, hero in model.heroes.items():
        label = named(("heroes", written), written, hero.name, hero.french)
        equipped.append((label.key, hero, _add_hero(build, roster, label, hero)))
    for table, side in (("allies", Side.HEROES), ("units", Side.OVERLORD)):
        for written, unit in getattr(model, table).items():
            label = named((table, written), written, unit.name, unit.french)
            equipped.append(
                (label.key, unit, _add_unit(build, roster, label, unit, Side.NEITHER if unit.side else side))
            )
    record.hero_count, record.unit_count = len(model.heroes), len(build.names.units)
    for at, figure, models in equipped:  # after all the models, which so have the lowest numbers
        _equip(build, roster, at, figure, models)
    _check_room(build)


def _add_hero(build: Build, roster: Roster, label: Named, hero: Hero) -> Bits:
    roster.declare(label)
    build.note_doubts(hero, label)
    index = build.add("units", label)
    unit, sheet = build.record.units[index], build.record.sheets[index]
    unit.movement = hero.move.base
    unit.melee, unit.ranged = build.pot(hero.melee.die), build.pot(hero.ranged.die)
    unit.guard, unit.manipulation = build.pot(hero.guard.die), build.pot(hero.manipulation.die)
    for skill, entry in _skills(build, label.key, hero.skills):
        unit.skills |= skill
        sheet.lost_at[skill.bit_length() - 1] = entry.lost_at or NONE
    sheet.gems, sheet.fatigue, sheet.max_encumbrance = hero.gems, hero.fatigue, hero.encumbrance.max
    if hero.fatigue > hero.gems:
        build.refuse(
            (*label.key, "fatigue"),
            Message("{name} has only {gems} gems", name=label.name, gems=hero.gems),
            Message("Lower fatigue, or raise gems."),
        )
    for space in (Space.MELEE, Space.RANGED, Space.GUARD, Space.MANIPULATION, Space.MOVE, Space.REROLL):
        limit = getattr(getattr(hero, space.name.lower()), "limit", None)
        sheet.limits[space] = NONE if limit is None else limit
    for step, load in enumerate(sorted(hero.encumbrance.slowed_at)):
        sheet.slowed_at[step] = load

    piece = roster.add(label, Role.HERO, ["heroes", *roster.unreserved((*label.key, "tags"), hero.tags)], [hero.sheet])
    spec = build.record.pieces[piece]
    spec.side, spec.unit, spec.size, spec.bans = Side.HEROES, index, hero.size, bans(hero.cannot)
    roster.stand((*label.key, "area", 0), piece, hero.area[0])
    return only(piece)


def _add_unit(build: Build, roster: Roster, label: Named, tile: Unit, side: Side) -> Bits:
    roster.declare(label)
    build.note_doubts(tile, label)
    index = build.add("units", label)
    unit = build.record.units[index]
    unit.movement, unit.armor, unit.reinforcement_cost = tile.movement, tile.armor, tile.reinforcement or 0
    unit.melee, unit.ranged = build.pot(tile.melee), build.pot(tile.ranged)
    if tile.perception is not None:
        unit.perception = build.pot(tile.perception)
    unit.skills = Skill.REACH | Skill.EVASIVE if tile.oversized else 0
    for skill, entry in _skills(build, label.key, tile.skills):
        unit.skills |= skill
        if entry.lost_at:
            build.refuse(
                (*label.key, "skills"), Message("only a hero loses a skill to encumbrance"), Message("Remove lost_at.")
            )
    count = len(tile.areas) + tile.stock
    if not count:
        build.refuse(
            label.key,
            Message("{name} has no model", name=label.name),
            Message('Add areas = ["..."], or stock = 1 for one that comes later.'),
        )

    is_minion = tile.role == "minion" if tile.role else tile.life == 1 and (count > 1 or bool(tile.reinforcement))
    role = Role.ALLY if side == Side.HEROES else Role.MINION if is_minion else Role.LEADER
    catalog, own = load_catalog().tiles, Index(build.model.tiles).get(tile.tile or "")
    is_homebrew = own is not None and own.tile != tile.tile and tile.tile not in catalog.originals
    card = None if is_homebrew else catalog.get(tile.tile or "")
    aliases = [tile.tile, card.name, card.french] if card else [tile.tile]
    words = [*([] if tile.side else _ROLE_GROUPS[role]), *roster.unreserved((*label.key, "tags"), tile.tags)]
    models = [roster.add(label, role, words, aliases) for _ in range(count)]
    for number, piece in enumerate(models):
        spec = build.record.pieces[piece]
        spec.side, spec.unit, spec.size, spec.life, spec.bans = side, index, tile.size, tile.life, bans(tile.cannot)
        spec.smashable = side == Side.NEITHER
        if number < len(tile.areas):
            roster.stand((*label.key, "areas", number), piece, tile.areas[number])
        elif tile.areas:
            build.spares |= only(piece)
    return Bits.of(models)


def _skills(build: Build, at: KeyPath, entries: list[SkillEntry]) -> list[tuple[int, SkillEntry]]:
    flags = [build.skill((*at, "skills", number, "name"), entry.name) for number, entry in enumerate(entries)]
    return [(flag, entry) for flag, entry in zip(flags, entries, strict=True) if flag]


def _equip(build: Build, roster: Roster, at: KeyPath, figure: Equipped, models: Bits) -> None:
    for holder in models:
        for number, name in enumerate(figure.items):
            if (item := roster.add_item((*at, "items", number), name)) is not None:
                roster.hand(item, holder)
    for number, entry in enumerate(figure.spells):
        path = (*at, "spells", number, "name")
        if found := build.look_up(path, entry.name, roster.spells, Message("spell")):
            label, take = found
            spell = take()
            if is_blank(spell):
                hint = Message("Say what it does in [spells.{id}], with cost and do.", id=label.id)
                build.refuse(
                    path,
                    Message("the card {name} shows only a name, and this scenario does not define it", name=label.name),
                    hint,
                )
            if spell.side and SIDES[spell.side] != build.side_of(models):
                build.warn(
                    path, _MEANT_FOR[spell.side].with_values(spell=label.name), _ANYWAY.with_values(spell=label.id)
                )
            build.kits.append(Kit(label, spell, models, path, entry.cast))
            build.note_doubts(spell, label)


def _check_room(build: Build) -> None:
    load = Counter[int]()
    for piece, label in enumerate(build.names.pieces):
        spec = build.record.pieces[piece]
        if spec.place == Place.BOARD:
            load[spec.area] += spec.size
            area, capacity = build.names.areas[spec.area].id, build.record.areas[spec.area].capacity
            if load[spec.area] - spec.size <= capacity < load[spec.area]:
                cause = (
                    Message(
                        "{name} does not fit in {area}, which holds {capacity}",
                        name=label.name,
                        area=area,
                        capacity=capacity,
                    )
                    if capacity
                    else Message("{name} does not fit in {area}, which is closed", name=label.name, area=area)
                )
                key = "area" if spec.role == Role.HERO else "areas"
                build.refuse((*label.key, key), cause, Message("Start a model elsewhere, or change the area."))
