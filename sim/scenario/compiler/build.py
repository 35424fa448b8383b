"""The record being filled, with its names, and the one place where the engine's limits are checked."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn, TypeVar

from sim.dice.pot import Pot
from sim.engine.state import limits
from sim.engine.state.codes import MOVEMENT_POINTS, Ban, Blow, Side, Skill, Space
from sim.engine.state.finalize import blank_scenario, lay_shortcuts
from sim.engine.state.pots import pack
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import ABSENT
from sim.jit.bits import EMPTY, WIDTH, Bits
from sim.messages import Message
from sim.scenario.boards import Board
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.scripts.algebra import Expr
from sim.scenario.models.cards import Card, Item, Spell
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.names import FIRST_WORD, Named, Names
from sim.scenario.text.document import Document
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError
from sim.scenario.text.spelling import Index

T = TypeVar("T")

SIDES = {"heroes": Side.HEROES, "overlord": Side.OVERLORD, "nobody": Side.NEITHER, "chance": Side.NEITHER}
SIDES["neutral"] = Side.NEITHER
BANS = {
    "move": Ban.MOVE,
    "attack": Ban.MELEE | Ban.RANGED,
    "melee": Ban.MELEE,
    "shoot": Ban.RANGED,
    "cast": Ban.CAST,
    "manipulate": Ban.MANIPULATE,
    "use-benefits": Ban.BENEFITS,
    "flee": Ban.FLEE,
    "cross-doors": Ban.DOORS,
    "be-targeted": Ban.BE_TARGETED,
    "be-controlled": Ban.BE_CONTROLLED,
    "be-hurt": Ban.BE_HURT,
    "hinder": Ban.HINDER,
    "be-commanded": Ban.BE_COMMANDED,
    "be-activated": Ban.BE_ACTIVATED,
    "be-reinforced": Ban.BE_REINFORCED,
    "be-aggressive": Ban.BE_AGGRESSIVE,
    "command": Ban.COMMAND,
    "buy-movement": Ban.BUY_MOVEMENT,
    "buy-guard": Ban.BUY_GUARD,
    "buy-rerolls": Ban.BUY_REROLLS,
    "pick-up": Ban.PICK_UP,
    "drop": Ban.DROP,
    "throw": Ban.THROW,
    "jump-down": Ban.JUMP_DOWN,
    "be-attacked": Ban.BE_STRUCK | Ban.BE_SHOT,
    "be-shot": Ban.BE_SHOT,
}
BLOWS = {
    "melee": (Blow.MELEE, Blow.COUNTERATTACK, Blow.FROM_BEYOND),
    "ranged": (Blow.RANGED, Blow.WEB),
    "area": (Blow.AREA,),
    "spell": (Blow.SPELL, Blow.DIRECT),
    "fall": (Blow.FALL,),
    "poison": (Blow.POISON,),
}
ROOM = {
    "areas": (limits.MAX_AREAS, Message("areas")),
    "pieces": (limits.MAX_PIECES, Message("models, items, chests, doors and things together")),
    "units": (limits.MAX_UNITS, Message("heroes, allies and units together")),
    "tiles": (limits.MAX_TILES, Message("tiles")),
    "abilities": (limits.MAX_ABILITIES, Message("spells, uses of items and actions together")),
    "modifiers": (limits.MAX_MODIFIERS, Message("modifiers")),
    "counters": (limits.MAX_COUNTERS, Message("counters, with the game's own three")),
    "tokens": (limits.MAX_TOKENS, Message("counters kept on models or things")),
    "tags": (limits.MAX_TAGS, Message("tags that rules change, with `exits`")),
    "rules": (limits.MAX_RULES, Message("rules, with those that shorthands stand for")),
    "options": (WIDTH, Message("options in all menus together")),
    "endings": (limits.MAX_ENDINGS, Message("endings")),
    "faces": (WIDTH - FIRST_WORD, Message("words among its face-down values")),
    "tracks": (
        limits.MAX_TRACKS,
        Message("computed changes, counters on areas and limits per actor, target, item or area"),
    ),
}


@dataclass(frozen=True)
class Kit:
    """Who has which item or spell, for the abilities that are compiled once all pieces have names."""

    label: Named
    card: Item | Spell
    owners: Bits
    at: KeyPath
    cast: bool = False


@dataclass
class Build:
    document: Document
    model: ScenarioFile
    board: Board
    brief_endings: bool = False  # named by their fates alone, as they were in the first release's saved runs
    record: Scenario = field(default_factory=blank_scenario)
    names: Names = field(default_factory=Names)
    caveats: list[str] = field(default_factory=list)
    warnings: list[Mistake] = field(default_factory=list)

    # What names stand for
    groups: Index[Bits] = field(default_factory=Index)  # pieces
    regions: Index[Bits] = field(default_factory=Index)  # areas
    piece_tags: Index[int] = field(default_factory=Index)  # only those that rules change, as are the area tags
    area_tags: Index[int] = field(default_factory=Index)
    tiles: Index[list[int]] = field(default_factory=Index)  # by unit or event
    counters: Index[int] = field(default_factory=Index)
    tokens: Index[int] = field(default_factory=Index)
    area_counters: Index[int] = field(default_factory=Index)  # their tracks
    faces: Index[int] = field(default_factory=Index)
    deals: Index[int] = field(default_factory=Index)
    modifiers: Index[list[int]] = field(default_factory=Index)
    abilities: Index[list[int]] = field(default_factory=Index)

    kits: list[Kit] = field(default_factory=list)
    spares: Bits = EMPTY  # models in stock, of units that start on the board
    laid_by: dict[int, list[int]] = field(default_factory=dict)  # modifiers, by the `id` of their `modify` step
    rolls_red: bool = False
    turncoats: bool = False  # a rule can change a model's side
    vanishes: bool = False  # some step takes a model away for a while
    step_count: int = 1  # index 0 is ABSENT, here and for instructions
    _instruction_count: int = 1
    _emitted: dict[Expr, int] = field(default_factory=dict)

    def refuse(self, at: KeyPath, cause: str, suggestion: str = "") -> None:
        self.document.refuse(at, cause, suggestion)

    def warn(self, at: KeyPath, cause: str, suggestion: str = "") -> None:
        self.warnings.append(self.document.place(at, cause, suggestion))

    def look_up(self, at: KeyPath, name: str, known: Index[T], what: str) -> T | None:
        return self.document.look_up(at, name, known, what)

    def too_many(self, at: KeyPath, most: int, what: str) -> NoReturn:
        mistake = self.document.place(at, Message("a scenario can have at most {most} {what}", most=most, what=what))
        raise ScenarioError([*self.document.mistakes, mistake])

    def add(self, kind: str, label: Named) -> int:
        """Take the next index of one of the lists of `Names`."""
        taken: list[Named] = getattr(self.names, kind)
        most, what = ROOM[kind]
        if len(taken) == most:
            self.too_many(label.key, most, what)
        taken.append(label)
        return len(taken) - 1

    def new_track(self, label: Named) -> int:
        self.record.track_count = self.add("tracks", label) + 1
        return self.record.track_count

    def is_taken(self, word: str) -> bool:
        """Whether the scenario has this name for something of its own, which wins over a newer word of the language."""
        pieces, areas = (self.groups, self.piece_tags, self.tiles), (self.regions, self.area_tags)
        return any(word in names for names in (*pieces, *areas, self.counters, self.tokens, self.area_counters))

    def emit(self, at: KeyPath, expression: Expr | None) -> int:
        if expression is None:
            return ABSENT
        if expression not in self._emitted:
            start = self._instruction_count
            self._instruction_count += len(expression.code) + 1  # a blank instruction is an END
            if self._instruction_count > limits.MAX_INSTRUCTIONS:
                self.too_many(at, limits.MAX_INSTRUCTIONS, Message("terms in its conditions and selectors"))
            if expression.depth > limits.MAX_OPERANDS:
                self.too_many(at, limits.MAX_OPERANDS, Message("levels in one condition"))
            for index, (op, value, members) in enumerate(expression.code, start):
                instruction = self.record.instructions[index]
                instruction.op, instruction.value, instruction.members = op, value, members
            lay_shortcuts(self.record, start)
            self._emitted[expression] = start
        return self._emitted[expression]

    def pot(self, dice: Pot | None) -> int:
        self.rolls_red |= bool(dice and dice.dice[2])
        return pack(dice or Pot())

    def area(self, at: KeyPath, name: str) -> int | None:
        return self.look_up(at, name, self.board.numbers, Message("area"))

    def skill(self, at: KeyPath, name: str) -> int:
        skills = load_catalog().skills
        if self.look_up(at, name, skills, Message("skill")) is None:
            return 0
        return Skill[str(skills.id_of(name)).upper().replace("-", "_")]

    def skills(self, at: KeyPath, names: list[str]) -> int:
        return sum({self.skill((*at, index), name) for index, name in enumerate(names)})

    def note_doubts(self, card: Card, label: Named) -> None:
        self.caveats += [f"{label.name}: {key} is unconfirmed ({why})." for key, why in card.unconfirmed.items()]

    def side_of(self, pieces: Bits | None) -> Side | None:
        """The side that all these belong to, if there is one."""
        sides = {Side(self.record.pieces[piece].side) for piece in pieces or EMPTY}
        return sides.pop() if len(sides) == 1 and Side.NEITHER not in sides else None


def bans(deeds: Iterable[str]) -> int:
    flags = 0
    for deed in deeds:
        flags |= BANS[deed]
    return flags


def space_of(outlay: str) -> int:
    return MOVEMENT_POINTS if outlay == "movement" else Space[outlay.upper()]
