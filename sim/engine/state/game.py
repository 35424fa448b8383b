"""`Game`: all that changes in a game. A copy of it can be played on from any decision."""

from typing import Annotated

from sim.engine.state.codes import SHEET_SPACES, SIDES, Place, Until, Zone
from sim.engine.state.events import Journal
from sim.engine.state.limits import (
    MAX_ABILITIES,
    MAX_AREAS,
    MAX_COUNTERS,
    MAX_DICE,
    MAX_FRAMES,
    MAX_HEROES,
    MAX_MODIFIERS,
    MAX_PIECES,
    MAX_RULES,
    MAX_TAGS,
    MAX_TILES,
    MAX_TOKENS,
    MAX_TRACKS,
)
from sim.engine.state.pots import COLOURS
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import FACETS, Bindings
from sim.jit.bits import WIDTH, Bits
from sim.jit.records import BY_ADDRESS, Array, Byte, Code, Long, Record, Short

OVERLORD_PURSE = MAX_HEROES  # a hero's purse has his own number
PURSES = MAX_HEROES + 1


class Decision(Code):
    """What the decider is asked. The frame on top of the stack has the details."""

    NOTHING = 0
    STANCE = 1  # for frame.actor
    HERO_ACTION = 2
    TILE = 3
    UNIT_ACTION = 4  # for the models frame.members: a tile's, or an ally
    REROLL = 5  # see game.roll
    VICTIM = 6  # the next of frame.members, for an area attack, a Circular Strike or an Attack from Beyond
    INTERCEPT = 7  # Sacrifice or Bodyguard for frame.target
    GUARD = 8  # for frame.target, against a power of frame.amount
    COUNTERATTACK = 9  # by frame.target on frame.actor
    LOOT = 10  # whether frame.actor takes frame.item
    SHED = 11  # what the overloaded frame.actor drops
    REACT = 12  # a reaction spell, as an enemy enters frame.area
    REINFORCE = 13  # frame.members may come to frame.others, for frame.amount points
    CHOICE = 14  # one of frame.members, for the step frame.step
    SNEAK = 15  # more stealth gems for frame.target, against a perception of frame.amount


class Task(Code):
    """The kinds of pending work."""

    ROUNDS = 0
    HERO_TURN = 1
    OVERLORD_TURN = 2
    ACTIVATION = 3
    ROLL = 4
    ATTACK = 5
    HIT = 6
    DEATH = 7
    MANIPULATION = 8
    SHED = 9
    LEAP = 10
    ARRIVAL = 11
    PERCEPTION = 12
    TRIGGER = 13
    PROGRAM = 14
    EACH = 15
    PUT = 16
    CHOICE = 17
    HIDING = 18
    REINFORCEMENT = 19
    DEALING = 20
    CLUE = 21


class Purpose(Code):
    """What a roll is for."""

    ATTACK = 0
    DEFENCE = 1
    MANIPULATION = 2
    LEAP = 3
    HARM = 4  # the roller wants little
    PERCEPTION = 5
    STEALTH = 6
    RULE = 7


class Reroll(Code):
    """In the order in which they must be used."""

    ARROW = 0
    SUPPORT = 1
    PAID = 2
    FORCED = 3  # by a rule, and so never an action


class Frame(Record):
    """One piece of pending work. The module that runs each Task says what the fields hold."""

    task: int
    stage: int
    actor: int
    target: int
    item: int
    extra: int
    area: int
    amount: int
    kind: int
    side: int
    payer: int
    bans: int
    step: int
    pierce: int  # points of defence ignored
    damage: int
    surplus: int
    unguarded: bool  # the target took the blow for another, and may not Guard
    sweeps: bool  # a Circular Strike
    pot: Long
    dose: Long
    members: Bits
    others: Bits
    bindings: Bindings


class Die(Record):
    colour: Byte
    face: Byte
    had_arrow: bool


class Roll(Record):
    """The dice on the table. Rolls never nest, so there is one."""

    purpose: int
    roller: int
    payer: int  # the purse that can buy rerolls, or NONE
    need: int  # the total that succeeds, or that stops all damage; 0 when there is no such number
    total: int
    stage: int  # the earliest Reroll still allowed
    support: bool
    awaits_rules: bool  # no reroll can be bought until the ROLLS rules have run
    arrows: Annotated[Array[int], COLOURS]
    count: int
    dice: Annotated[Array[Die], MAX_DICE]


class Purse(Record):
    gems: Annotated[Array[int], len(Zone)]


class Hero(Record):
    cautious: bool
    exerted: Annotated[Array[int], SHEET_SPACES]  # gems put on each space this turn; wounds free none (DMG-3)
    stealth: int  # gems committed to hiding
    spotted: bool
    ambushed: Bits  # areas of this turn's shadow attacks


class Piece(Record):
    place: int
    area: int  # NONE unless on the board
    beyond: int  # the other area of a thing on a border, else NONE
    left_at: int  # the area from which it has left the board, else NONE
    holder: int
    life: int  # not kept for a hero
    # Kept up by `modifiers.refresh`
    side: int
    skills: Long
    bans: int
    movement: int
    encumbrance: int
    # This turn, or this activation
    moved: int  # base movement points used
    bought: int
    halted: bool  # base movement is over
    attacked: bool
    searched: bool
    post: int  # where a patrol goes back to
    glimpse: int  # the area that it has been lent sight of, while it is one of the game's `seers`
    webbed: bool
    constrictor: int
    things: Bits
    abilities: Bits  # its own and its things'
    modifiers: Bits
    awaited: Bits  # modifiers that have yet to start
    provoked: Bits  # models that it has attacked, for Fascination
    suspects: Bits  # a hidden thing: where it may be, as everyone knows
    known_to: int  # a hidden thing: the Side that knows its area
    dose: Long  # poison on a blade
    tokens: Annotated[Array[int], MAX_TOKENS]


class Area(Record):
    pieces: Bits
    sight: Bits
    breached: Bits  # neighbours behind a wrecked wall
    load: int
    bodies: int


class Stream(Record):
    """Random numbers, each a hash of the key and a count."""

    key: Long
    count: Long


class Secrets(Record):
    """What a side does not know. A fair policy reads only what `observe` leaves."""

    dice: Annotated[Array[Stream], SIDES]  # by Side; NEITHER for set-up and scenario rules
    deck: Annotated[Array[Byte], MAX_PIECES]  # pieces, in the order in which they would be drawn
    hiding_places: Annotated[Array[Byte], MAX_PIECES]
    faces: Annotated[Array[Byte], MAX_PIECES]  # the values dealt
    mirrored: bool  # each die falls on the face that is as far from its other end
    forced_count: int
    forced: Annotated[Array[Byte], MAX_DICE]  # faces for the next dice, last first


class Usage(Record):
    times: int
    turn: int  # of the last use
    gems: int


class Toll(Record):
    """What rules have laid on the tiles, until one moment."""

    barred: Bits
    gems: Annotated[Array[Short], MAX_TILES]


TOLLS = Until.ENEMY_TURN_ENDS + 1  # for a tile, the enemy's turn is the Overlord's


class Scope(Record):
    """What a modifier is now narrowed to."""

    facets: Annotated[Array[Bits], FACETS]


class Game(Record):
    scenario: Annotated[Scenario, BY_ADDRESS]
    journal: Annotated[Journal, BY_ADDRESS]
    recording: bool  # whether there is a journal

    over: bool
    winner: int  # Side
    ending: int
    culprit: int

    decider: int  # Side
    decision: int
    round: int
    turn: int  # counts both sides' turns
    active: int  # Side
    actions: int  # this turn
    activations: int  # this turn
    surplus: int  # of the last hit: the power left over if it killed, else -1
    passing: int  # a model in an area where it may not stop, or NONE
    underway: Bits  # the hero who has paid for slush in the Move action under way
    commander: int  # the leader whose ally is acting, or NONE
    stirred: bool  # something that victories and standing rules read has changed
    trodden: Bits  # the areas that a piece has entered or left since the standing modifiers were brought up to date
    depth: int

    river_length: int
    river: Annotated[Array[int], MAX_TILES]
    dead_tiles: Bits
    dredged: Bits
    flipped: Bits  # tiles whose face a rule has set, whatever their models
    tolls: Annotated[Array[Toll], TOLLS]  # by Until

    placed: Annotated[Array[Bits], len(Place)]
    sides: Annotated[Array[Bits], SIDES]  # models by Side
    foes: Annotated[Array[Bits], SIDES]  # what each Side may attack
    allies: Bits
    face_down: Bits
    face_up: Bits
    seen_by: Annotated[Array[Bits], SIDES]  # face-down pieces whose values each Side knows
    bystanders: Bits  # the models that do not hinder
    unseen: Bits  # heroes hidden in the stealth variant
    blockers: Bits  # the models with Blocking, which every move asks for
    commanded: Bits  # allies activated this turn
    marked: Bits  # pieces that may have modifiers
    burdened: Bits  # heroes whose loads have ceased to be lightened, and who may have to drop something
    seers: Bits  # models that have been lent sight
    unstable: Bits  # areas
    shifted: Annotated[Array[Bits], 2]  # by Side: areas that are stable or unstable only until its next turn
    terrain: Long  # a hash of the obstacles and the breaches, for caches of distances
    holding: Bits  # WHENEVER rules whose condition held when last seen

    roll: Roll
    purses: Annotated[Array[Purse], PURSES]
    heroes: Annotated[Array[Hero], MAX_HEROES]
    counters: Annotated[Array[int], MAX_COUNTERS]
    tags: Annotated[Array[Bits], MAX_TAGS]
    secrets: Secrets
    casters: Annotated[Array[Byte], MAX_MODIFIERS]
    # Of the rest, `copy_game` copies only what is in use
    ability_usage: Annotated[Array[Usage], MAX_ABILITIES]
    rule_usage: Annotated[Array[Usage], MAX_RULES]
    areas: Annotated[Array[Area], MAX_AREAS]
    pieces: Annotated[Array[Piece], MAX_PIECES]
    scopes: Annotated[Array[Scope], MAX_MODIFIERS]
    tracks: Annotated[Array[Annotated[Array[Short], WIDTH]], MAX_TRACKS + 1]  # a number for each piece, or each area
    candidates: Annotated[Array[Bits], MAX_PIECES]  # the values that a face-down piece may have, as everyone knows
    stack: Annotated[Array[Frame], MAX_FRAMES + 1]  # the spare takes the push that overflows
