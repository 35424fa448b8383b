"""The sorts of piece that the language's keys are for, and the states that each piece can ever be in."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from sim.ai.analysis.script_trees import tree
from sim.engine.state.codes import Ban, Place, Side, Skill, Tag
from sim.engine.state.limits import MAX_INSTRUCTIONS
from sim.engine.state.scenario import PieceSpec
from sim.engine.state.script import Effect, Op
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.study.checking.outlook import Outlook


class Cast:
    """The pieces of a scenario."""

    def __init__(self, scenario: LoadedScenario, outlook: Outlook) -> None:
        self.record, self.outlook = scenario.record, outlook
        self.everything = self.record.models | self.record.things
        self.every_area = Bits.of(range(self.record.area_count))

    def things(self, test: Callable[[PieceSpec], object]) -> Bits:
        return Bits.of(thing for thing in self.record.things if test(self.record.pieces[thing]))

    def models(self, test: Callable[[int], object]) -> Bits:
        return Bits.of(filter(test, self.record.models))

    def with_dice(self, key: str) -> Bits:
        """The models that have melee or ranged dice, or that a change may give some."""
        printed = self.models(lambda model: getattr(self.record.units[self.record.pieces[model].unit], key))
        return printed | self.models(lambda model: any(m.replaces and m.pot for m in self.outlook.modifiers(model)))

    def skilled(self, skill: Skill) -> Bits:
        return self.models(lambda model: self.outlook.skills(model) & skill)

    def handled(self, effect: Effect, value: int | None = None) -> Bits:
        """All that some step of this kind could act on."""
        found = EMPTY
        for deed in self.outlook.deeds(effect):
            found |= deed.who if value in (None, deed.step.value) else EMPTY
        return found

    @cached_property
    def portable(self) -> Bits:
        return self.things(lambda spec: spec.card.portable)

    @cached_property
    def placeable(self) -> Bits:
        put = self.handled(Effect.PUT, Place.BOARD) | self.handled(Effect.PUT_BETWEEN) | self.handled(Effect.HIDE)
        return put | (self.record.models if self.outlook.deeds(Effect.EXCHANGE) else EMPTY)

    @cached_property
    def arriving(self) -> Bits:
        """All that is ever in play. A step that moves a chosen piece adds only what the choice could find elsewhere."""
        record = self.record
        found = Bits.of(piece for piece in self.everything if record.pieces[piece].place != Place.STOCK)
        for effect in (Effect.PUT, Effect.PUT_BETWEEN, Effect.HIDE, Effect.REINFORCE, Effect.PICK):
            for deed in self.outlook.deeds(effect):
                found |= EMPTY if tree(record, deed.step.who).uses(Op.IN_SLOT) else deed.who
        deeds = self.outlook.deeds(Effect.CHOOSE) + self.outlook.deeds(Effect.EACH)
        aims = [record.abilities[index].targets for index in range(record.ability_count)]
        for choice in (tree(record, expression) for expression in (*(deed.step.who for deed in deeds), *aims)):
            found |= EMPTY if choice.uses(Op.PLACED, Place.BOARD) else choice.at_most()
        return found

    @cached_property
    def has_exits(self) -> bool:
        return bool(self.record.tags[Tag.EXITS] or self.handled(Effect.TAG, Tag.EXITS))

    @cached_property
    def tags_read(self) -> set[int]:
        """By a selector, or by the engine."""
        instructions = (self.record.instructions[index] for index in range(MAX_INSTRUCTIONS))
        return {Tag.EXITS, self.record.water_tag, *(each.value for each in instructions if each.op == Op.TAGGED)}

    def ever(self, place: Place) -> Bits:
        """The pieces that could come to be there."""
        return self._places[place]

    @cached_property
    def _places(self) -> dict[Place, Bits]:
        record = self.record
        spent = self.things(lambda spec: spec.card.blast or spec.card.improvised or spec.card.wreckable)
        openable = self.things(lambda spec: spec.card.door or spec.card.difficulty or spec.card.keys)
        leavers = self._leavers() | self.handled(Effect.PUT, Place.FLED)
        return {
            Place.BOARD: self.everything,
            Place.HELD: self.portable,
            Place.STOCK: record.models
            | self.things(lambda spec: spec.place == Place.STOCK)
            | self.handled(Effect.PUT, Place.STOCK),
            Place.DECK: self.things(lambda spec: spec.place == Place.DECK),
            Place.HIDDEN: self.handled(Effect.HIDE) & record.things,
            Place.DEAD: record.models | record.fragile | spent | openable | self.handled(Effect.PUT, Place.DEAD),
            Place.AWAY: self.handled(Effect.PUT, Place.AWAY) & record.models,
            Place.FLED: leavers | (self.portable if leavers & record.models else EMPTY),
        }

    def _leavers(self) -> Bits:
        if not self.has_exits:
            return EMPTY
        return self.models(
            lambda model: (
                not self.record.pieces[model].bans & Ban.FLEE
                or any(modifier.lifts & Ban.FLEE for modifier in self.outlook.modifiers(model))
            )
        )


class Sort(NamedTuple):
    """`cause` has the blanks `key` and `who`."""

    members: Callable[[Cast], Bits]
    cause: Message
    remedy: str


ANYTHING = Sort(
    lambda cast: cast.everything, Message("{key} has nothing to act on in {who}"), Message("Name a model or a thing.")
)
MODELS = Sort(
    lambda cast: cast.record.models,
    Message("{key} is only for models, which leaves out {who}"),
    Message("Name a model. For the one who carries a thing, write { holding = ... }."),
)
HEROES = Sort(
    lambda cast: cast.record.heroes,
    Message("{key} is only for heroes, which leaves out {who}"),
    Message("Name a hero."),
)
ALLIES_AND_UNITS = Sort(
    lambda cast: cast.record.models - cast.record.heroes,
    Message("{key} is only for units and allies, which leaves out {who}"),
    Message("Name a unit or an ally. To move a hero, use choose_area and put."),
)
GEM_OWNERS = Sort(
    lambda cast: cast.record.models - cast.record.allies,
    Message("{key} is only for heroes and the Overlord's models, which leaves out {who}"),
    Message('An ally has no gems: name its leader, as in { is = "heroes", skill = "leadership" }.'),
)
RECRUITS = Sort(
    lambda cast: cast.models(lambda model: cast.record.units[cast.record.pieces[model].unit].reinforcement_cost),
    Message("{key} is only for units that have a reinforcement cost, which leaves out {who}"),
    Message("Give the unit reinforcement = 1, or bring it in with put."),
)
SIDED = Sort(
    lambda cast: cast.record.models | cast.things(lambda spec: spec.side != Side.NEITHER),
    Message("{key} is only for what is on a side, which leaves out {who}"),
    Message("Name a model."),
)
THINGS = Sort(
    lambda cast: cast.record.things,
    Message("{key} is only for things, which leaves out {who}"),
    Message("Name a thing."),
)
PORTABLE = Sort(
    lambda cast: cast.portable,
    Message("{key} is only for things that can be carried, which leaves out {who}"),
    Message("Name an item, or give the thing an encumbrance, even of 0."),
)
WEIGHTY = Sort(
    lambda cast: cast.record.models | cast.portable,
    Message("{key} is only for models and for things that can be carried, which leaves out {who}"),
    Message("Give the thing an encumbrance."),
)
MORTAL = Sort(
    lambda cast: cast.record.models | cast.record.fragile,
    Message("{key} is only for what has life, which leaves out {who}"),
    Message("Give the thing a life. One without can be discarded, and tested with { dead = ... }."),
)
WOUNDABLE = Sort(
    lambda cast: cast.record.heroes | Bits.of(p for p in cast.everything if cast.record.pieces[p].life > 1),
    Message("{key} is only for what can be wounded and live, which leaves out {who}"),
    Message("Give it a life of 2 or more. To bring back the dead, use put."),
)
WEAPONS = Sort(
    lambda cast: cast.things(lambda spec: spec.card.portable and (spec.card.melee or spec.card.ranged)),
    Message("{key} is only for weapons, which leaves out {who}"),
    Message('Name a weapon. For those of a model, write { is = "weapons", held_by = ... }.'),
)
ARMS = Sort(
    lambda cast: cast.things(lambda spec: spec.card.melee or spec.card.ranged or spec.card.blast or spec.abilities),
    Message("{key} is the attacker's weapon here, which leaves out {who}"),
    Message("Name a weapon. For the other side of the attack, write against."),
)
ORBS = Sort(
    lambda cast: cast.things(lambda spec: spec.card.blast),
    Message("{key} is only for items that have a blast, which leaves out {who}"),
    Message("Give the item a blast, or use the trigger dropped."),
)
DOORS = Sort(
    lambda cast: cast.things(lambda spec: not spec.card.chest),
    Message("{key} is for doors, and would only take {who} off the board"),
    Message("Use kill for a model. For a chest, give its contents and discard it."),
)
LOCKS = Sort(
    lambda cast: cast.things(lambda spec: spec.card.difficulty or spec.card.keys) | cast.handled(Effect.UNLOCK),
    Message("{key} is only for locks that a hero can open, which leaves out {who}"),
    Message("Give it a difficulty or a key. To catch a door opening in any way, use becomes_true = { opened = ... }."),
)
PLACEABLE = Sort(
    lambda cast: cast.placeable,
    Message("{key} waits for a put or a search, and none brings in {who}"),
    Message("For a model that walks in, use enters; for a reinforcement, reinforced."),
)
WRECKERS = Sort(
    lambda cast: cast.skilled(Skill.WALL_WRECKER),
    Message("{key} is only for models with Wall Wrecker, which leaves out {who}"),
    Message('Add "wall-wrecker" to its skills.'),
)
LEAPERS = Sort(
    lambda cast: cast.skilled(Skill.LEAP),
    Message("{key} is only for models with Leap, which leaves out {who}"),
    Message('Add "leap" to its skills.'),
)
FIGHTERS = Sort(
    lambda cast: cast.with_dice("melee"),
    Message("{key} is only for models that can attack in melee, which leaves out {who}"),
    Message("To give it such an attack, write melee_is."),
)
SHOOTERS = Sort(
    lambda cast: cast.with_dice("ranged") | cast.skilled(Skill.WEB_PROJECTION),
    Message("{key} is only for models that can shoot, which leaves out {who}"),
    Message("To give it such an attack, write ranged_is."),
)
CASTERS = Sort(
    lambda cast: cast.skilled(Skill.SPELL_CASTER),
    Message("{key} is only for models with Spell Caster, which leaves out {who}"),
    Message('Add "spell-caster" to its skills, and give it a spell.'),
)
SNEAKS = Sort(
    lambda cast: cast.record.heroes if cast.record.options.stealth else EMPTY,
    Message("{key} is only for heroes in the stealth variant, which leaves out {who}"),
    Message("Name a hero, and set stealth = true under [rules]."),
)
WATCHERS = Sort(
    lambda cast: cast.record.models - cast.record.heroes if cast.record.options.stealth else EMPTY,
    Message("{key} is only for units in the stealth variant, which leaves out {who}"),
    Message("Name a unit, and set stealth = true under [rules]."),
)

# Why a piece is never in a state, and the remedy
NEVER = {
    Place.HELD: (PORTABLE.cause, PORTABLE.remedy),
    Place.STOCK: (
        Message("{key} looks beside the board, where nothing ever sets {who}"),
        Message("Give it a stock, or use remove."),
    ),
    Place.AWAY: (
        Message("{key} is for what has vanished, and nothing does that to {who}"),
        Message("Add a vanish step."),
    ),
    Place.DECK: (Message("{key} looks in the chests, which never hold {who}"), Message("Add it to chests.contents.")),
    Place.HIDDEN: (
        Message("{key} is for what is hidden, and nothing hides {who}"),
        Message("Use hidden_among, [secrets] or hide."),
    ),
    Place.DEAD: (
        Message("{key} is for what is dead, destroyed or opened, and nothing does that to {who}"),
        Message("Give it a life, a difficulty or a key, or discard it by a rule."),
    ),
    Place.FLED: (
        Message("{key} is for what has left the board, and nothing lets {who} leave"),
        Message("Add a model to exits.who, or give a thing an encumbrance."),
    ),
}
NO_EXIT = (
    Message("{key} waits for {who} to leave, and the board has no exit"),
    Message('Add exits = "edge", or a list of areas, at the top of the file.'),
)
