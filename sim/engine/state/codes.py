"""The engine's named constants, other than those of actions, scripts and events."""

from sim.jit.records import Code


class Side(Code):
    HEROES = 0
    OVERLORD = 1
    NEITHER = 2  # as a chooser: chance


SIDES = len(Side)


class Role(Code):
    HERO = 0
    ALLY = 1
    MINION = 2  # leaves a body in the stealth variant
    LEADER = 3  # a lieutenant or a monster
    THING = 4


class Place(Code):
    """Where a piece is."""

    STOCK = 0  # beside the board
    BOARD = 1
    HELD = 2
    DECK = 3  # the asset deck
    HIDDEN = 4  # in an area that is a secret
    DEAD = 5  # also discarded, opened or destroyed
    FLED = 6
    AWAY = 7  # a model that has vanished for a while: its tile stays face up


class Space(Code):
    """What gems are spent on. Those up to REROLL are the action spaces of a hero's sheet."""

    MELEE = 0
    RANGED = 1
    GUARD = 2
    MANIPULATION = 3
    MOVE = 4
    REROLL = 5
    SPELL = 6
    ALLY = 7
    TILE = 8
    OTHER = 9


SHEET_SPACES = Space.REROLL + 1
MOVEMENT_POINTS = len(Space)  # where a script names a Space, it may name these instead


class Zone(Code):
    """Where a gem is."""

    RESERVE = 0
    SPENT = 1
    FATIGUE = 2
    WOUNDS = 3
    ASIDE = 4  # out of the game


class Skill(Code):
    """Flags."""

    REACH = 1 << 0
    AMBIDEXTROUS = 1 << 1
    CONSTRICTION = 1 << 2
    CIRCULAR_STRIKE = 1 << 3
    PRECISION_STRIKE = 1 << 4
    ATTACK_FROM_BEYOND = 1 << 5
    COUNTERATTACK = 1 << 6
    ELITE_SHOOTER = 1 << 7
    PRECISION_SHOT = 1 << 8
    BODYGUARD = 1 << 9
    UNTOUCHABLE = 1 << 10
    SACRIFICE = 1 << 11
    PROTECTED = 1 << 12
    ALCHEMY = 1 << 13
    LEADERSHIP = 1 << 14
    CONCENTRATION = 1 << 15
    LOCK_PICKING = 1 << 16
    FASCINATION = 1 << 17
    HORROR = 1 << 18
    JINX = 1 << 19
    POISON = 1 << 20
    SUPPORT = 1 << 21
    SPELL_CASTER = 1 << 22
    BLOCKING = 1 << 23
    WALL_WRECKER = 1 << 24
    CLIMB = 1 << 25
    EVASIVE = 1 << 26
    SWIMMING = 1 << 27
    WEB_PROJECTION = 1 << 28
    LEAP = 1 << 29
    FELINE_GRACE = 1 << 30
    INTANGIBLE = 1 << 31
    FLYING = 1 << 32


SKILLS = len(Skill)


class Ban(Code):
    """Flags: what a piece may not do, or have done to it."""

    MOVE = 1 << 0
    MELEE = 1 << 1
    RANGED = 1 << 2
    CAST = 1 << 3
    MANIPULATE = 1 << 4
    BENEFITS = 1 << 5  # no gems for its movement, Guard or rerolls
    FLEE = 1 << 6
    DOORS = 1 << 7
    BE_TARGETED = 1 << 8
    BE_CONTROLLED = 1 << 9  # Op.STEPS gives it nowhere to go
    BE_HURT = 1 << 10
    HINDER = 1 << 11  # it is left out of the count, on either side
    BE_COMMANDED = 1 << 12
    BE_ACTIVATED = 1 << 13
    BE_REINFORCED = 1 << 14
    BE_AGGRESSIVE = 1 << 15
    COMMAND = 1 << 16  # an ally, or pay for it
    BUY_MOVEMENT = 1 << 17
    BUY_GUARD = 1 << 18
    BUY_REROLLS = 1 << 19
    PICK_UP = 1 << 20
    DROP = 1 << 21  # or give, or throw
    THROW = 1 << 22
    JUMP_DOWN = 1 << 23
    BE_STRUCK = 1 << 24  # in melee
    BE_SHOT = 1 << 25


class Right(Code):
    """Flags: what only a modifier lets a piece do, or have done for it."""

    ATTACK_FRIENDS = 1 << 0
    STRIKE_ADJACENT = 1 << 1
    OPEN_DOORS = 1 << 2  # locked ones, by walking through
    IGNORE_OBSTACLES = 1 << 3
    BE_SHIELDED = 1 << 4  # a thing, by Sacrifice


class Stat(Code):
    """What a modifier can change: a number by its `amount`, or a roll by its `pot`."""

    NOTHING = 0
    MOVEMENT = 1  # number
    ARMOR = 2  # number
    RECOVERY = 3  # number: a hero's
    MOVE_COST = 4  # number: extra points for each border
    SPELL_TAX = 5  # number: gems from Reserve to Fatigue for each spell
    MELEE = 6  # pot
    RANGED = 7  # pot
    GUARD = 8  # pot: joins a Guard of one gem or more
    MANIPULATION = 9  # pot
    STEALTH = 10  # pot
    PERCEPTION = 11  # pot
    MELEE_BONUS = 12  # number, added to the roll, as are the next three
    RANGED_BONUS = 13
    GUARD_BONUS = 14
    MANIPULATION_BONUS = 15
    RANGE = 16  # number: the most borders that a ranged attack crosses
    LEAP_DIFFICULTY = 17  # number
    DIFFICULTY = 18  # number: a lock's
    ENCUMBRANCE = 19  # number: a model's
    REINFORCEMENT_COST = 20  # number
    SPELL_GEMS = 21  # `amount` is the counter that pays first for its spells
    SIDE = 22  # `amount` is a Side
    CAUTIOUS_RECOVERY = 23  # number, on top of RECOVERY, as is the next
    AGGRESSIVE_RECOVERY = 24
    UNARMED_PENALTY = 25  # number
    SKILLS_LOST_LATER = 26  # number: added to the encumbrance at which each skill is lost
    UPGRADE = 27  # number: the colours by which the dice of the modifier's `space` go up
    LIMIT = 28  # number: the exertion limit of the modifier's `space`
    OTHER_ATTACKS = 29  # pot: joins the attacks that MELEE and RANGED do not
    PASSES_WALLS = 30  # number: above 0, any border to an area of the same elevation is open
    BOUGHT_MOVEMENT = 31  # number: the most points that can be bought for a model that is no hero


class Until(Code):
    """When a modifier ends."""

    FOREVER = 0
    TURN_ENDS = 1
    ROUND_ENDS = 2
    ACTIVATION_ENDS = 3  # the bearer's activation, or his Aggressive turn
    ENEMY_TURN_ENDS = 4
    ROUSED = 5  # the bearer goes from Cautious to Aggressive, or its tile is activated: a halo
    CASTER_ACTS = 6  # the next turn or activation of whoever laid it starts
    OWN_TURN_ENDS = 7  # that of the bearer's side
    MOVED = 8  # the bearer crosses a border, or the turn ends


class Edge(Code):
    """What lies between two areas, in one direction."""

    NOTHING = 0  # not adjacent
    OPEN = 1
    FLAP = 2  # stops Reach
    WALL = 3  # impassable; flown over only outdoors
    CLIFF = 4  # impassable, but can always be flown over: the way back up a drop, a hatch's rim
    CLIMB = 5
    DROP = 6
    GAP = 7  # not adjacent, but can be leapt
    PASSAGE = 8  # not adjacent, but can be walked: a well, a tunnel


class Blow(Code):
    """How damage is dealt, and so which defences apply."""

    MELEE = 0
    RANGED = 1
    WEB = 2
    COUNTERATTACK = 3
    FROM_BEYOND = 4
    SPELL = 5  # armor, a dodge or a shield
    AREA = 6  # likewise; one roll for all, in the attacker's order
    DIRECT = 7  # no defence; the actor rolls once for all
    FALL = 8  # no defence; the victim rolls, and wants little
    POISON = 9  # likewise


class Counter(Code):
    """The counters that the engine reads. A scenario's own start at OWN."""

    RECOVERY = 0  # the Overlord's
    ACTIVATIONS = 1  # tiles in a turn
    VIGILANCE = 2
    OWN = 3


class Tag(Code):
    """The tags that the engine reads. A scenario's own start at OWN."""

    EXITS = 0  # areas from which a model can flee
    OWN = 1


class Ending(Code):
    """Why a game ended. A scenario's own reasons start at OWN."""

    TIME_OUT = 0
    HEROES_DEAD = 1
    ROUND_CAP = 2  # unfinished
    STALLED = 3  # unfinished: `game.culprit` is the side that would not end its turn
    RULE_LOOP = 4  # a fault of the scenario: `game.culprit` is the last rule that fired
    TOO_DEEP = 5  # likewise: pending work overflowed; or else the dice did, and the culprit is OVERSIZED_ROLL
    OWN = 6


OVERSIZED_ROLL = 1000  # past every rule's number. An ending of its own would renumber those of saved results
