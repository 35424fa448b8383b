"""The records of spells, scenario actions and scenario rules: expressions, steps, and what sets them off.

An *expression* is the index in `Scenario.instructions` of a postfix program that ends with Op.END. A *program* is the
index in `Scenario.steps` of a list of steps that ends with Effect.END. Index 0 of both holds END, and means "not
given": such a condition holds, such a number is 0 and such a set is empty.
"""

from typing import Annotated

from sim.engine.state.limits import MAX_SLOTS
from sim.jit.bits import WIDTH, Bits
from sim.jit.records import Array, Byte, Code, Long, Record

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
    NOT = 20
    # a b -> number
    ADD = 21
    SUBTRACT = 22
    MULTIPLY = 23
    AT_LEAST = 24  # a >= b
    EQUAL = 25
    AND = 26
    OR = 27
    LESSER = 28
    GREATER = 29
    DIVIDE = 30  # rounded down; 0 if b is
    # set -> number
    COUNT = 40
    SLOT_OF = 41  # tiles: the first one's slot, from 1; 0 if none is in the River
    LIFE = 42  # summed over the members, as are those that follow
    GEMS = 43  # value: a Zone; heroes only
    TOKENS = 44  # value: which of a piece's counters
    ENCUMBRANCE = 45  # what a model carries, or a thing weighs
    TRACK = 46  # value: which
    SPENDABLE = 47  # value: a Space, or MOVEMENT_POINTS
    FACE = 48  # the values that are face up
    SECRET_FACE = 49  # and those that are not. Only in expressions that no policy evaluates
    HINDERING = 50  # what it adds to a model's next border
    ROOM = 51  # areas: their free places
    EXERTION_LIMIT = 52  # heroes; value: a Space
    MAX_ENCUMBRANCE = 53  # heroes
    # set set -> number
    ALL_AMONG = 60  # every member of a is in b
    DISTANCE = 61  # areas, areas: the fewest borders between them, walls ignored; 99 if there is no way
    STEP_COST = 62  # models, areas: the most that one of them would pay to step into the cheapest; 99 if it cannot
    # -> set
    MEMBERS = 70  # members
    IN_SLOT = 71  # value: which
    TAGGED = 72  # value: which
    PLACED = 73  # value: a Place
    SKILLED = 74  # value: Skill flags, any of which will do
    MODIFIED = 75  # value: the modifier borne or awaited
    CAUTIOUS = 76
    UNSEEN = 77  # heroes hidden in the stealth variant
    LIVE_TILES = 78  # tiles face up in the River
    RIVER = 79  # the tiles in it
    DREDGED = 80
    ON_SIDE = 81  # value: a Side, whose models these now are
    FACE_DOWN = 82
    FACE_UP = 83
    BLOW = 84  # the Blow of the hit under way on TARGET, if any
    # number -> set
    UP_TO = 90  # the numbers from 0 to it
    # set -> set
    AREAS_OF = 91  # pieces on the board or held -> areas
    PIECES_IN = 92  # areas -> pieces on the board there
    ADJACENT = 93  # areas -> the other areas that share a border with them, even a wall
    IN_SIGHT = 94  # areas -> areas that they see, themselves included
    WITHIN = 95  # areas -> areas at most `value` borders away, walls ignored
    HELD_BY = 96  # models -> things
    HOLDERS = 97  # things -> models
    FRIENDS = 98  # pieces -> all the models of their sides
    ENEMIES = 99
    ROOM_FOR = 100  # models -> the areas where each could stand
    STEPS = 101  # models -> the areas that they could walk into without harm, hindering and Blocking aside
    TILES_OF = 102  # models -> tiles
    MODELS_OF = 103  # tiles -> models
    LEFT_AT = 104  # pieces that have left the board -> where from
    LEFT_FROM = 105  # areas -> pieces
    TARGETS = 106  # models -> the foes at which they may aim an attack spell, range aside
    PARTNERS = 107  # models -> the models that they could swap places with
    GLIMPSES = 108  # models -> the areas of which they have been lent sight
    UNSTABLE = 109  # areas -> those of them that are unstable
    # set, number -> set
    WHEN = 120  # the set if the number is not 0, else nothing
    NTH_TILE = 121  # of these tiles in the River, counted from 1, or from the end if below 0
    WITH_TOKENS = 122  # value: which; those that have at least so many
    WITH_TRACK = 123  # likewise
    SHOWING = 124  # those that are face up with this value
    # set set -> set
    BOTH = 130
    EITHER = 131
    EXCEPT = 132  # a without b
    NEAREST = 133  # pieces, areas -> those of the pieces that are nearest to the areas
    TOWARDS = 134  # models, areas -> the areas that start their shortest walks to the nearest of the areas
    # set set number -> set
    LANDING = 150  # areas, areas: where a throw of so many successes, from the first at the second, comes down


class Instruction(Record):
    op: int
    shortcut: int  # if this ends the left operand of an AND, an OR or a BOTH, where that is
    value: Long
    members: Bits


class Effect(Code):
    """The comment names the fields of `Step` that each reads."""

    END = 0
    WIN = 1  # side; value: the Ending
    JUMP = 2  # jump
    IF = 3  # amount: the condition; jump: where to go on if it fails
    EACH = 4  # who; slot. The body follows, ends with END and has a copy of the slots; jump: the step after it
    CHOOSE = 5  # side, or that of the model `where`; who: pieces, areas or numbers, as `value` (a Choice) says;
    # extra: 1 if it may be declined; slot: NONE if there was nothing
    ROLL = 6  # pot; slot; who: the model that rolls and may reroll, if any; value: 1 if it wants little;
    # extra: if not 0, the result is the number of dice that show at least this
    SET_SLOT = 7  # slot; amount
    PICK = 8  # slot; who: its lowest member, or NONE
    SET_COUNTER = 9  # value: which; amount
    SET_TOKENS = 10  # who; value: which; amount, worked out once
    TAG = 11  # value: which; who: pieces or areas
    UNTAG = 12  # likewise
    PUT = 13  # who; value: a Place; where: areas (the first with room, else one nearby) or the holder;
    # extra: 1 if a model that is no hero takes it, and is not just given it
    HIDE = 14  # who: things, each in another of the areas `where` while any is left; side: who chooses, and knows
    SEARCH = 15  # who: hidden things; where: areas. What is there comes onto the board; slot: how many did
    REVEAL = 16  # who: hidden things, whose areas both sides now know
    REINFORCE = 17  # amount: points; who: the models that may come; where: areas; value: the most models, if not 0;
    # extra: an Arrival; figure: if given, the most in one area, counted on the track `slot`
    HURT = (
        18  # who; pot, plus amount; value: a Blow from SPELL on. ACTOR deals it. Carried hostages share AREA and FALL
    )
    GEMS = 19  # amount, from Zone `value` to Zone `extra`; slot: how many moved. See `Step`
    ACTIVATE = 20  # who; side: the controller; value: Ban flags; amount: base movement, if given; where: the targets;
    # extra: 1 if they may be played by the other side
    RIVER_INSERT = 21  # who: tiles; amount: the slot, from 1; 0 or past the end for the end
    RIVER_REMOVE = 22  # who: tiles
    RIVER_REPLACE = 23  # who: the tile that leaves; where: the tile that takes its slot
    RIVER_SWAP = 24  # who and where: two tiles
    MODIFY = 25  # who; value: the modifier
    UNMODIFY = 26  # likewise
    CANCEL = 27  # in a HIT rule: the damage becomes `amount`
    COAT = 28  # who: weapons; pot: the poison's virulence
    HEAL = 29  # who; amount: a hero's gems from Wounds to Reserve, or life up to the starting value
    FLIP = 30  # who: tiles; value: 1 for face down
    TAX = 31  # who: tiles; amount: gems; value: an Until
    BAR = 32  # likewise
    RELEASE = 33  # who: tiles, whose taxes and bars end
    DREDGE = 34  # who: a tile
    ACTIVATE_TILE = 35  # who: a tile; value: 1 if it goes to the end of the River
    SET_ROUND = 36  # amount
    SET_TRACK = 37  # who; value: which; amount
    ROLL_FOR = 38  # who rolls for the Space `value`, with `amount` gems and the `pot`; slot and extra: as for ROLL
    SPEND = 39  # who; amount; value: a Space, or MOVEMENT_POINTS; slot: how many were spent
    STRIKE = 40  # who: a unit's model; where: its possible victims
    REROLL = 41  # in a ROLLS rule. value: the sign of the die to pick, 1 for the best; 0 for all
    BREACH = 42  # who and where: areas, with the walls between them
    PUT_BETWEEN = 43  # who: a thing; where: two areas
    DEAL = 44  # value: which Deal
    TURN_UP = 45  # who
    PEEK = 46  # who; side
    GUESS = 47  # who; amount; slot: how many have that value, and are turned up
    RULE_OUT = 48  # who: hidden or face-down pieces, as `value` (a Choice) says; side: who picks what they are not
    EXCHANGE = 49  # who and where: a model each, which swap places if both fit
    UNLOCK = 50  # who: chests and doors, which ACTOR opens without a roll
    LEND_SIGHT = 51  # who: models; where: an area, which they see for one shot, throw or spell in this turn
    GROUND = 52  # where: areas; value: 1 for unstable; extra: 1 if only until the active side's next turn


class Choice(Code):
    PIECE = 0
    AREA = 1
    OPTION = 2
    NUMBER = 3
    TILE = 4
    FACE = 5


class Arrival(Code):
    """Where reinforcements may come."""

    OR_BESIDE = 0  # a reinforcement area that is full
    ONLY_THERE = 1
    WHERE_FALLEN = 2


class Step(Record):
    """One effect. `who`, `where`, `amount` and `figure` are expressions; with a `pot`, `figure` multiplies it.

    GEMS works on the gems of each hero in `who`, and once on the Overlord's if `who` has a model of his or `side` is
    OVERLORD. With `where`, the gems go to that hero instead, for good.
    """

    effect: int
    who: int
    where: int
    amount: int
    figure: int
    pot: Long
    plus: Long  # for ROLL: more dice, which `figure` leaves alone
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
    HAS_ACTED = 18  # AMOUNT: the tile, whose activation is over
    DREDGED = 19  # AMOUNT: the tile
    REINFORCED = 20  # ACTOR, HERE
    STANCE = 21  # ACTOR, HERE; AMOUNT: the gems that he has recovered
    ROLLS = 22  # ACTOR, HERE; AMOUNT: the total, between the free rerolls and the paid ones


TRIGGERS = len(Trigger)


class Per(Code):
    GAME = 0
    TURN = 1
    ROUND = 2


class Allowance(Record):
    times: int  # 0: no limit
    per: int
    track: int  # if not 0, `times` counts there for each value of the Slot `subject`
    subject: int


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

    label: int  # as a piece's
    spell: bool  # needs Spell Caster
    reaction: bool
    hostile: bool  # an attack or a curse, so that Protected, Fascination and stealth apply to a single target
    price: int
    amount: int  # expression
    limit: int  # gems on the card in one turn; 0: no limit
    or_more: bool  # the action's amount is more gems, paid on top; AMOUNT = all that was paid
    aim: int
    targets: int  # expression
    condition: int  # expression
    program: int
    allowance: Allowance


class Facet(Code):
    """What a modifier can be narrowed to."""

    THING = 0  # a weapon, an obstacle, or what is handled
    OTHER = 1  # an opponent
    ALLY = 2
    INTO = 3  # areas, as are the next two
    FROM = 4
    OVER = 5


FACETS = len(Facet)


class Modifier(Record):
    """A change to a piece, laid by Effect.MODIFY or, if `standing`, borne by `who` for as long as `condition` holds."""

    stat: int
    space: int  # for Stat.UPGRADE and Stat.LIMIT
    led: Bits  # allies for whom the bearer has Leadership
    amount: int
    replaces: bool  # `amount` or `pot` stands in for what is printed
    figure: int  # expression: `amount`, or a multiple of `pot`, worked out for each bearer and kept on `track`
    track: int
    pot: Long
    gains: Long  # Skill flags
    loses: Long
    bans: int  # Ban flags
    lifts: int
    rights: int  # Right flags
    narrowing: Annotated[Array[int], FACETS]  # expressions, for all but skills. Their values are in `Game.scopes`
    narrowed: bool
    shifting: bool  # what it is narrowed to can change. Derived by `finalize`
    scope: int
    blows: int  # if not 0, armor changes only against these: a bit for each Blow
    until: int
    waits: bool  # it starts with the bearer's next activation or Aggressive turn
    standing: bool
    who: int  # expression
    condition: int  # expression. As in `figure`, ACTOR is the bearer
    personal: bool  # whether `condition` reads the bearer
    local: bool  # whether it reads no more of him than his area. Derived by `finalize`
    by_company: bool  # all that it reads is steady, but for the bearer's area and what is there. Likewise


class Deal(Record):
    """Values that are dealt face down, one to each of `pieces`."""

    pieces: Bits
    values: Bits
    copies: Annotated[Array[Byte], WIDTH]  # of each value
    dealer: int  # Side: it picks them, and so knows them


class Victory(Record):
    """Checked after each action. If both sides' conditions hold, the acting side wins."""

    side: int
    condition: int
    ending: int
