"""The records of spells, scenario actions and scenario rules: expressions, steps, and what sets them off.

An *expression* is the index in `Scenario.instructions` of a postfix program that ends with Op.END. A *program* is the
index in `Scenario.steps` of a list of steps that ends with Effect.END. Index 0 of both holds END, and means "not
given": such a condition holds, such a number is 0 and such a set is empty.
"""

from typing import Annotated

from sim.engine.state.limits import MAX_SLOTS
from sim.jit.bits import Bits
from sim.jit.records import Array, Code, Long, Record

ABSENT = 0


class Slot(Code):
    """What a program knows of its occasion. Unset slots hold NONE, but AMOUNT and a program's own hold 0."""

    ACTOR = 0
    TARGET = 1  # a piece or, for an ability aimed at one, an area
    ITEM = 2
    HERE = 3
    FROM = 4
    AMOUNT = 5
    OWN = 6  # a program's named results start here


class Bindings(Record):
    slots: Annotated[Array[int], MAX_SLOTS]


class Op(Code):
    """Numbers and sets are on separate stacks. In `a b -> c`, b is on top. A truth is 1 or 0."""

    END = 0
    # -> number
    NUMBER = 1  # value
    COUNTER = 2  # value: which
    SLOT = 3  # value: which
    ROUND = 4
    ACTIVE_SIDE = 5
    OVERLORD_GEMS = 6  # value: a Zone
    # number -> number
    NOT = 10
    # a b -> number
    ADD = 11
    SUBTRACT = 12
    MULTIPLY = 13
    AT_LEAST = 14  # a >= b
    EQUAL = 15
    AND = 16
    OR = 17
    LESSER = 18
    # set -> number
    COUNT = 20
    LIFE = 21  # summed over the pieces, as are the next three
    GEMS = 22  # value: a Zone; heroes only
    TOKENS = 23  # value: which of a piece's counters
    ENCUMBRANCE = 24  # what a model carries, or a thing weighs
    # set set -> number
    ALL_AMONG = 25  # every member of a is in b
    DISTANCE = 26  # areas, areas: the fewest borders between them, walls ignored; 99 if there is no way
    # -> set
    MEMBERS = 30  # members
    IN_SLOT = 31  # value: which
    TAGGED = 32  # value: which
    PLACED = 33  # value: a Place
    SKILLED = 34  # value: Skill flags, any of which will do
    MODIFIED = 35  # value: the modifier borne or awaited
    CAUTIOUS = 36
    UNSEEN = 37  # heroes hidden in the stealth variant
    LIVE_TILES = 38  # tiles face up in the River
    # number -> set
    UP_TO = 39  # the numbers from 0 to it
    # set -> set
    AREAS_OF = 40  # pieces on the board or held -> areas
    PIECES_IN = 41  # areas -> pieces on the board there
    ADJACENT = 42  # areas -> the other areas that share a border with them, even a wall
    IN_SIGHT = 43  # areas -> areas that they see, themselves included
    WITHIN = 44  # areas -> areas at most `value` borders away, walls ignored
    HELD_BY = 45  # models -> things
    HOLDERS = 46  # things -> models
    FRIENDS = 47  # pieces -> all the models of their sides
    ENEMIES = 48
    ROOM_FOR = 49  # models -> the areas where each could stand
    STEPS = 50  # models -> the areas that they could walk into without harm, hindering and Blocking aside
    # set, number -> set
    WHEN = 51  # the set if the number is not 0, else nothing
    # set set -> set
    BOTH = 60
    EITHER = 61
    EXCEPT = 62  # a without b
    NEAREST = 63  # pieces, areas -> those of the pieces that are nearest to the areas


class Instruction(Record):
    op: int
    value: Long
    members: Bits


class Effect(Code):
    """The comment names the fields of `Step` that each reads."""

    END = 0
    WIN = 1  # side; value: the Ending
    JUMP = 2  # jump
    IF = 3  # amount: the condition; jump: where to go on if it fails
    EACH = 4  # who; slot. The body follows, ends with END and has a copy of the slots; jump: the step after it
    CHOOSE = 5  # side; who: pieces, areas or numbers, as `value` (a Choice) says; slot: NONE if there was nothing
    ROLL = 6  # pot; slot; who: the model that rolls and may reroll, if any; value: 1 if it wants little
    SET_SLOT = 7  # slot; amount
    PICK = 8  # slot; who: its lowest member, or NONE
    SET_COUNTER = 9  # value: which; amount
    SET_TOKENS = 10  # who; value: which; amount, worked out once
    TAG = 11  # value: which; who: pieces or areas
    UNTAG = 12  # likewise
    PUT = 13  # who; value: a Place; where: areas (the first with room, else one nearby) or the holder
    HIDE = 14  # who: things, each in another of the areas `where` while any is left; side: who chooses, and knows
    SEARCH = 15  # who: hidden things; where: areas. What is there comes onto the board; slot: how many did
    REVEAL = 16  # who: hidden things, whose areas both sides now know
    REINFORCE = 17  # amount: points; who: the models that may come; where: areas; value: the most models, if not 0;
    # extra: 1 if none may arrive beside a full area
    HURT = (
        18  # who; pot, plus amount; value: a Blow from SPELL on. ACTOR deals it. Carried hostages share AREA and FALL
    )
    GEMS = 19  # amount, from Zone `value` to Zone `extra`; slot: how many moved. See `Step`
    ACTIVATE = 20  # who; side: the controller; value: Ban flags; amount: base movement, if given; where: the targets
    RIVER_INSERT = 21  # value: a tile; amount: the slot, from 1; 0 or past the end for the end
    RIVER_REMOVE = 22  # value: a tile
    RIVER_REPLACE = 23  # value: the tile that leaves; extra: the tile that takes its slot
    RIVER_SWAP = 24  # value and extra: two tiles
    MODIFY = 25  # who; value: the modifier
    UNMODIFY = 26  # likewise
    CANCEL = 27  # in a HIT rule: the damage becomes `amount`
    COAT = 28  # who: weapons; pot: the poison's virulence
    HEAL = 29  # who; amount: a hero's gems from Wounds to Reserve, or life up to the starting value


class Choice(Code):
    PIECE = 0
    AREA = 1
    OPTION = 2
    NUMBER = 3


class Step(Record):
    """One effect. `who`, `where` and `amount` are expressions.

    GEMS works on the gems of each hero in `who`, and once on the Overlord's if `who` has a model of his or `side` is
    OVERLORD. With `where`, the gems go to that hero instead, for good.
    """

    effect: int
    who: int
    where: int
    amount: int
    pot: Long
    value: int
    extra: int
    side: int
    slot: int  # NONE if the result is not kept
    jump: int


class Trigger(Code):
    """The comment names the slots that each fills. HERE is the actor's area unless it says otherwise."""

    SETUP = 0
    TURN_STARTS = 1  # AMOUNT: the side. After recovery for the Overlord, before the stances for the heroes
    TURN_ENDS = 2  # AMOUNT: the side
    TILE = 3  # AMOUNT: the tile, paid for and moved; its models have yet to act. An event is such a rule
    ENTERS = 4  # ACTOR, HERE, FROM: a model arrives, in any way; AMOUNT: 1 if it was put there
    PLACED = 5  # ACTOR, HERE: an effect puts a piece on the board, or a search finds it
    ATTACKED = 6  # ACTOR, TARGET, ITEM: the weapon; AMOUNT: the damage dealt; HERE: the target's area
    TAKES = 7  # ACTOR, ITEM
    DROPS = 8  # ACTOR, ITEM
    OPENS = 9  # ACTOR, TARGET: the chest or door
    USES = 10  # ACTOR, TARGET, ITEM; AMOUNT: the ability
    WRECKS = 11  # ACTOR, HERE, FROM
    EXPLODES = 12  # ACTOR, ITEM, HERE: where
    FAILS_LEAP = 13  # ACTOR, FROM; HERE: the area leapt over, or NONE
    FLEES = 14  # ACTOR, FROM
    HIT = 15  # ACTOR (or NONE), TARGET, ITEM; AMOUNT: the damage about to land; HERE: the target's area
    DIES = 16  # TARGET; ACTOR: the killer, or NONE; HERE: where it died
    WHENEVER = 17  # the condition turns true, as seen after each action


TRIGGERS = len(Trigger)


class Per(Code):
    GAME = 0
    TURN = 1
    ACTOR = 2  # once for each actor in a game, whatever `times` says


class Allowance(Record):
    times: int  # 0: no limit
    per: int


class Rule(Record):
    trigger: int
    subjects: Bits  # if not empty, a quick filter on TARGET for HIT and DIES, and on ACTOR otherwise
    condition: int
    program: int
    allowance: Allowance


class Price(Code):
    FREE = 0
    GEMS = 1  # `amount` gems onto the card, within `limit`
    SIMPLE = 2  # a simple manipulation
    COMPLEX = 3  # a complex manipulation of difficulty `amount`; the program runs on success, AMOUNT = successes
    MOVEMENT = 4  # `amount` movement points
    ATTACK = 5  # a tile model's attack; for a hero, one gem on Melee


class Aim(Code):
    NOTHING = 0
    PIECE = 1
    AREA = 2


class Ability(Record):
    """One spell card, one use of one item, or one scenario action. `PieceSpec.abilities` says who has it.

    A hero uses it in his Action phase if Aggressive, a tile's model while activated. Its expressions see ACTOR, HERE
    and ITEM (the thing that gives it); all but `targets` see TARGET too.
    """

    spell: bool  # needs Spell Caster
    reaction: bool
    hostile: bool  # an attack or a curse, so that Protected, Fascination and stealth apply to a single target
    price: int
    amount: int  # expression
    limit: int  # gems on the card in one turn; 0: no limit
    aim: int
    targets: int  # expression
    condition: int  # expression
    program: int
    allowance: Allowance


class Modifier(Record):
    """A change to a piece, laid by Effect.MODIFY or, if `standing`, borne by `who` for as long as `condition` holds."""

    stat: int
    amount: int
    replaces: bool  # `amount` stands in for the printed number
    pot: Long
    gains: Long  # Skill flags
    loses: Long
    bans: int  # Ban flags
    lifts: int
    # If not empty, these narrow `stat` and the MELEE and RANGED bans to attacks with this weapon, or this opponent.
    weapons: Bits
    opponents: Bits
    until: int
    waits: bool  # it starts with the bearer's next activation or Aggressive turn
    standing: bool
    who: int  # expression
    condition: int  # expression


class Victory(Record):
    """Checked after each action. If both sides' conditions hold, the acting side wins."""

    side: int
    condition: int
    ending: int
