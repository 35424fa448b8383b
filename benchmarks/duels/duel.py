"""A duel's figures, its positions and its choices, in the solver's terms."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from sim.dice.pot import Faces, Pot

HERO, OVERLORD = 0, 1
NO_DICE = Pot()


class State(NamedTuple):
    """What lasts from turn to turn. The fields are integers, or arrays of them for many states at once."""

    life: Any  # the hero's gems that are not wounds
    reserve: Any  # the hero's
    monster: Any  # its life
    purse: Any  # the Overlord's Reserve
    slot: Any  # of the monster's tile, from 0


@dataclass(frozen=True)
class Card:
    name: str
    melee: Pot = NO_DICE
    guard: Pot = NO_DICE
    armor: Pot = NO_DICE


@dataclass(frozen=True)
class Duel:
    """One hero and one monster in one area. The River's other tiles do nothing, but can be activated."""

    faces: Faces
    rounds: int
    first: int  # side
    time_out: int  # the side that wins then
    start: State

    melee_die: Pot
    melee_limit: int
    guard_die: Pot
    cards: tuple[Card, ...]

    monster_melee: Pot
    monster_armor: int
    gems: int  # the Overlord's, in all
    recovery: int
    tiles: int
    activations: int

    def side_of(self, turn: int) -> int:
        return (self.first + turn) % 2


class Ask(Enum):
    STANCE = auto()
    HERO_ACTION = auto()
    TILE = auto()
    MONSTER_ACTION = auto()
    ATTACK_REROLL = auto()
    GUARD = auto()
    DEFENCE_REROLL = auto()


class Die(NamedTuple):
    colour: int
    face: int
    had_arrow: bool = False


class Roll(NamedTuple):
    """Dice on the table. `rerolls.roll_of` gives equal rolls one spelling."""

    dice: tuple[Die, ...]
    arrows: tuple[int, ...]  # left, by colour


class Position(NamedTuple):
    ask: Ask
    turn: int  # from 0, counting both sides' turns
    budget: int  # left this turn: room on the hero's Melee space, or the Overlord's activations
    state: State
    power: int = 0  # of the attack; while it is being rolled, what will be added to the dice
    pot: Pot = NO_DICE
    roll: Roll | None = None


class Do(Enum):
    PASS = auto()
    AGGRESSIVE = auto()
    CAUTIOUS = auto()
    ATTACK = auto()
    GUARD = auto()
    ACTIVATE = auto()
    REROLL = auto()
    DROP = auto()


class Choice(NamedTuple):
    do: Do
    gems: int = 0  # that it costs, which also tells a tile's slot, and a paid reroll from an arrow
    card: str | None = None
    die: Die | None = None


PASS = Choice(Do.PASS)
