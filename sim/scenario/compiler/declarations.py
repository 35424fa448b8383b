"""What rules can name before they are compiled: counters, changing tags, tiles and modifiers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sim.engine.state import script
from sim.engine.state.codes import Ban, Counter, Tag
from sim.jit.bits import EMPTY, NONE, Bits
from sim.messages import Message, either, from_bundled_file
from sim.scenario.compiler.build import Build, Kit
from sim.scenario.compiler.modifiers import add_change
from sim.scenario.compiler.roster import OCCASION, RESERVED, Roster
from sim.scenario.compiler.scripts.algebra import members, number
from sim.scenario.compiler.scripts.emitting import Program, add_rule
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import fixed_areas, fixed_pieces
from sim.scenario.compiler.scripts.tiles import tile_names
from sim.scenario.language import effects
from sim.scenario.language.changes import Change
from sim.scenario.language.phrases import Selector, Tiles
from sim.scenario.language.river import Insert, Replace
from sim.scenario.language.rules import Event
from sim.scenario.language.step import Effect
from sim.scenario.models.cards import Spell
from sim.scenario.names import Named, named
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold
from sim.scenario.text.tables import Table, walk

_COUNTERS = {
    Counter.RECOVERY: Named("recovery", "Recovery", "Récupération"),
    Counter.ACTIVATIONS: Named("activations", "Activations", "Activations"),
    Counter.VIGILANCE: Named("vigilance", "Vigilance", "Vigilance"),
}


def events(build: Build) -> list[tuple[Named, Event]]:
    usual = [(Named("event", "Event", "Événement", ("event",)), build.model.event or Event())]
    return usual + [(named(("events", written), written), event) for written, event in build.model.events.items()]


def declare(build: Build, roster: Roster) -> None:
    steps = [(owner, at, node) for owner, root in _scripts(build) for at, node in walk(root, owner.key)]
    changes = [*build.model.modifiers.values(), *(step for *_, step in steps if isinstance(step, Change))]
    build.turncoats = any(change.side for change in changes)
    _declare_exits(build)
    _declare_counters(build)
    for _, at, step in steps:
        if isinstance(step, effects.Mark):
            _declare_tag(build, at, step)
        build.record.lends_sight |= isinstance(step, effects.LendSight)
        build.vanishes |= isinstance(step, effects.Vanish)
    for kit in build.kits:
        _declare_needs(build, kit)
    tiles = _Tiles(build, roster)
    for spell, (label, _) in roster.first_spells.items():
        build.modifiers.add(spell, [], (label.name, label.french))
    for owner, at, step in steps:
        if isinstance(step, effects.Modify):
            label = named(at, step.name) if step.name else replace(owner, key=at)
            build.laid_by[id(step)] = add_change(build, label, step)
        elif isinstance(step, Effect):
            for name in tile_names(_newcomers(step)):
                tiles.keep_ready(at, name, max(1, len(step.slot)) if isinstance(step, Insert) else 1)
    build.record.tile_count = len(build.names.tiles)


def _newcomers(step: Effect) -> Tiles | None:
    """The tiles that a step may bring into the game."""
    if isinstance(step, Replace):
        return step.with_
    keys = step.stated("insert", "choose_tile", "each_tile", "activate_tile")
    return getattr(step, keys[0]) if keys else None


def _scripts(build: Build) -> Iterator[tuple[Named, Table]]:
    yield from {kit.label.key: (kit.label, kit.card) for kit in build.kits}.values()
    yield from events(build)
    for table in ("actions", "special"):
        for written, rule in getattr(build.model, table).items():
            yield named((table, written), written, rule.name), rule


def _declare_needs(build: Build, kit: Kit) -> None:
    """What a spell needs and the scenario lacks stands for nothing."""
    if not (isinstance(kit.card, Spell) and (needs := kit.card.needs)):
        return
    if not any(build.groups.get(name) or name in build.piece_tags for name in needs.any):
        wanted = either(f'"{name}"' for name in needs.any)
        build.warn(
            kit.at,
            Message("{name} is of no use here, as the scenario has no {wanted}", name=kit.label.name, wanted=wanted),
            from_bundled_file(needs.hint),
        )
    for name in needs.any:
        if name not in build.groups:
            build.groups.add(name, EMPTY)


def _declare_exits(build: Build) -> None:
    exits, scope = build.model.exits, Scope(build, Named("exits", "Exits"))
    build.add("tags", scope.owner)
    leavers = build.groups["heroes"] | build.groups["allies"]
    if exits:
        build.record.tags[Tag.EXITS] = fixed_areas(scope, ("exits", "areas"), exits.areas)
        leavers = fixed_pieces(scope, ("exits", "who"), exits.who)
    build.area_tags.add("exits", Tag.EXITS)
    for piece in build.groups["models"] - leavers:
        build.record.pieces[piece].bans |= Ban.FLEE


def _declare_counters(build: Build) -> None:
    for label in _COUNTERS.values():
        build.counters.add(label.id, build.add("counters", label))
    for written, counter in build.model.counters.items():
        label = named(("counters", written), written, counter.name)
        if (
            any(written in each for each in (build.counters, build.tokens, build.area_counters))
            or fold(written) in OCCASION
        ):
            build.refuse(
                label.key,
                Message('"{written}" already means something', written=written),
                Message("Choose another name."),
            )
        if counter.in_ is not None:
            _declare_area_counter(build, label, counter.in_, counter.start)
            continue
        if counter.of is None:
            build.counters.add(label.id, build.add("counters", label))
            build.record.counters[build.counters[label.id]] = counter.start
            continue
        build.tokens.add(label.id, build.add("tokens", label))
        for piece in fixed_pieces(Scope(build, label), (*label.key, "of"), counter.of):
            build.record.pieces[piece].tokens[build.tokens[label.id]] = counter.start


def _declare_area_counter(build: Build, label: Named, keepers: Selector, start: int) -> None:
    build.area_counters.add(label.id, build.new_track(label))
    where = fixed_areas(Scope(build, label), (*label.key, "in"), keepers)
    if start:
        program = Program(build, label.key)
        program.add(
            script.Effect.SET_TRACK, who=members(where), value=build.area_counters[label.id], amount=number(start)
        )
        add_rule(build, label, script.Trigger.SETUP, program.finish())


def _declare_tag(build: Build, at: KeyPath, step: effects.Mark) -> None:
    word = step.tag or step.untag or ""
    tags, start = (build.area_tags, build.regions) if step.who is None else (build.piece_tags, build.groups)
    own_names = build.names.areas if step.who is None else [*build.names.units, *build.names.pieces]
    if word in RESERVED or any(fold(label.id) == fold(word) for label in own_names):
        build.refuse(at, Message('"{word}" is a name, not a tag', word=word), Message("Choose another word."))
    if word not in tags:
        label = named(at, word)
        tags.add(label.id, build.add("tags", label))
        build.record.tags[tags[word]] = start.get(word, EMPTY)
        deep = Bits.of(area for area in range(build.record.area_count) if build.record.areas[area].water)
        if step.who is None and fold(word) == "water" and start[word] == deep:  # else it is a tag of the board's own
            build.record.water_tag = tags[word]


class _Tiles:
    """The River as it starts, then the tiles that rules bring in."""

    def __init__(self, build: Build, roster: Roster) -> None:
        self.build = build
        self.owners = {
            label.id: (label, unit) for unit, label in enumerate(build.names.units) if label.key[0] == "units"
        }
        for label, _ in events(build):
            if label.key != ("event",):
                roster.declare(label)
            self.owners[label.id] = (label, NONE)
        for label, _ in self.owners.values():
            build.tiles.add(label.id, [], (label.name, label.french))
        for slot, name in enumerate(build.model.overlord.river):
            at = ("overlord", "river", slot)
            if (tiles := build.look_up(at, name, build.tiles, Message("unit or event"))) is not None:
                self.keep_ready(at, name, len(tiles) + 1)
        build.record.river_length = len(build.names.tiles)

    def keep_ready(self, at: KeyPath, name: str, count: int) -> None:
        build = self.build
        while name in build.tiles and len(build.tiles[name]) < count:
            label, unit = self.owners[str(build.tiles.id_of(name))]
            tile = build.add("tiles", replace(label, key=at))
            build.record.tiles[tile] = unit
            build.tiles[name].append(tile)
