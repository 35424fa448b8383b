"""What happened in a game, written down when asked for. Replays and statistics are both made from it."""

from typing import Annotated

from sim.engine.state.limits import MAX_EVENTS
from sim.jit.records import Array, Byte, Code, Record


class Happening(Code):
    """The comment names the fields of `Event` that each fills. A purse is a hero, or OVERLORD_PURSE."""

    ROUND = 0  # amount
    TURN = 1  # amount: the side
    RECOVERS = 2  # actor: a purse; amount
    STANCE = 3  # actor; amount: 1 for Cautious
    SPENDS = 4  # actor: a purse; item: a Space; amount
    GEMS_MOVE = 5  # actor: a purse; target: the purse that gets them; item and extra: Zones, from and to; amount
    ENERGY = (
        6  # at the end of each round and of the game. actor: a purse; target: Wounds; amount: Reserve; extra: the rest
    )
    TILE = 7  # target: the tile; amount: its price; extra: 1 for a patrol
    DREDGES = 8  # target: the tile
    FLIPS = 9  # target: the tile; amount: 1 if it is now dead
    COMMANDS = 10  # actor: the leader; target: the ally
    MOVES = 11  # actor; item and target: areas, from and to (NONE: off the board); amount: points; extra: for hindering
    WRECKS = 12  # actor; item and target: areas
    LEAPS = 13  # actor; target: the far area; amount: 1 if it got there
    ATTACKS = 14  # actor (or NONE); target (NONE for several); item: the weapon; amount: gems; extra: a Blow
    DIE = 15  # target: its place in the pot; item: its colour; amount: its face. Followed by ROLLS
    ROLLS = 16  # actor (or NONE); item: a Purpose; amount: the total
    REROLLS = 17  # actor; target: the die; item: a Reroll; amount: the new face; extra: the old one
    HINDERED = 18  # actor; amount: successes lost
    POWER = 19  # actor (or NONE); amount
    GUARDS = 20  # actor: who pays; target: the victim; item: the parrying card; amount: gems
    SACRIFICES = 21  # actor; target: whom it saves
    DAMAGE = 22  # actor (or NONE); target; item: a Blow; amount, perhaps 0; extra: the defence
    HEALS = 23  # target; amount
    DIES = 24  # actor: the killer, or NONE; target; item: the area
    CAUGHT = 25  # actor; target; amount: 1 in a web, 0 in coils
    BREAKS_FREE = 26  # actor
    PLACED = 27  # actor: the piece; item: a Place; target: the area or the holder, or NONE; extra: as `beyond` in `put`
    TRIES = 28  # a complex manipulation. actor; target: the lock, or NONE; item: the ability, or NONE; amount: gems
    OPENS = 29  # actor; target
    FAILS = 30  # actor; amount: successes; extra: the difficulty
    THROWS = 31  # actor; item; target: the area aimed at; amount: gems
    USES = 32  # actor; item: the ability; target: a piece or an area, as the ability aims
    RULE = 33  # item: the rule
    CHOOSES = 34  # actor: the side; item: a Choice; target; amount: the step
    SEARCHES = 35  # actor: the hidden thing; target: the area; amount: 1 if it was there
    COUNTS = 36  # item: the counter; amount: its new value
    MODIFIED = 37  # target; item: the modifier; amount: 1 laid, 0 ended
    HIDES = 38  # actor; amount: gems
    SPOTTED = 39  # target
    CLEARS_BODY = 40  # actor; target: the area
    ENDS = 41  # actor: the winning side; amount: the Ending
    SECRET = 42  # actor: the thing; target: the area where it is hidden
    HOLDS_BACK = 43  # actor: who could have counterattacked; target
    DEALT = 44  # actor: a piece; target: its face-down value
    TURNED_UP = 45  # likewise
    RULED_OUT = 46  # actor: a piece; target: a value that it does not have
    TAXED = 47  # target: the tile; amount: gems; extra: 1 if it is barred instead, -1 if all that ends
    BREACHED = 48  # item and target: areas
    GROUND = 49  # target: the area; amount: 1 if it is now unstable


class Event(Record):
    kind: Byte
    actor: Byte
    target: Byte
    item: Byte
    amount: int
    extra: int


class Journal(Record):
    """Its reader empties it between actions, by setting `count` to 0. Events past MAX_EVENTS are dropped."""

    count: int
    events: Annotated[Array[Event], MAX_EVENTS]
