"""Multipliers: factors by which `seasoned` bends its rules of thumb to the moment, and the features they follow."""

from sim.jit.records import Code

BOUND = 3.0  # of an output, which `factor` turns into 6.25


class Head(Code):
    STANCE = 0
    SUBGOAL = 1
    HERO_ACTION = 2
    HERO_GUARD = 3
    HERO_REROLL = 4
    TILE = 5
    OVERLORD_GUARD = 6
    OVERLORD_REROLL = 7
    PREY = 8  # the Overlord sizes up each hero, once a turn


class Multiplier(Code):
    """Each multiplies a worth or a price. Those marked *either way* add a term that is 0 at a factor of 1."""

    YES = 0  # to a question with two answers: rest, or pay for a reroll
    GEMS = 1  # their price, on a side's own turn
    GUARD = 2  # and for Guard
    SURVIVAL = 3  # of the model that is hit
    # The appeal of a hero's subgoals
    SEARCH = 4
    HUNT = 5
    RESCUE = 6
    FETCH = 7
    HAUL = 8  # fetching what would slow him
    RELAY = 9
    DELIVER = 10
    ESCORT = 11
    OTHER_SUBGOAL = 12
    OPTIONAL = 13
    PATIENCE = 14
    HABIT = 15
    WAY_BACK = 16
    WAY_OUT = 17
    DANGER = 18  # either way
    AT_ONCE = 19  # one that he can get to this turn
    BY_THE_QUARRY = 20  # one near it; either way
    STAND_IN = 21  # taking over the subgoal of one who rests
    INITIATIVE = 22  # acting before the other heroes
    # A hero's action
    PACE = 23
    SUBGOAL = 24
    FEAR = 25
    PINNED = 26
    HEMMED_IN = 27
    DRAIN = 28
    ASSAULT = 29
    FIGHTING = 30
    FREEDOM = 31
    SMALL_BLOWS = 32  # either way
    KEEPING = 33  # gems, after a move; either way
    COMPANY = 34  # either way
    STALKING = 35  # nearness to the quarry; either way
    CLOSING = 36  # standing with it; either way
    LURKING = 37  # nearness to cargo that lies on the board; either way
    TRAPPED = 38  # a place that a tough blocker can reach; either way
    MINGLING = 39  # each enemy in the place; either way
    STAYING = 40  # where he is
    STRIDING = 41  # the price of a gem spent on the way
    SHOOTING = 42
    BLASTING = 43  # with a spell
    LIFTING = 44  # a heavy load now
    LOOT = 45
    # The Overlord's tile
    ACTING = 46  # at all; either way
    CYCLING = 47
    HARM = 48
    KILLING = 49
    PRIORITY = 50
    BLOCKING = 51
    CROWDING = 52
    ADVANCE = 53
    EVASION = 54
    RECRUIT = 55
    DREDGING = 56
    HOARDING = 57
    MARCHING = 58  # the price of a bought movement point
    BLOCKERS = 59  # their tile; either way
    WARDS = 60  # likewise
    LEADERS = 61  # likewise, for any other model of more than one life
    NUMBERS = 62  # each model of a tile; either way
    BARRING = 63  # standing by the exit that the cargo is nearest to; either way
    BACKING = 64  # a blocker as a reinforcement
    WATCH = 65  # standing by a ward, or by what the heroes must fetch; either way
    # One hero, as the Overlord's prey
    HURTING = 66
    FINISHING = 67
    HOLDING = 68
    HINDERING = 69  # standing with him; either way


class Feature(Code):
    """What a network sees: only what both sides know, and its own side's plans. See `multiplier_features`."""

    LAST_TURN = 0
    LAST_BUT_ONE = 1
    TURNS = 2
    HOLDING_OUT = 3
    HEROES_TURN = 4
    ALONE = 5
    HEROES = 6
    TEAM_RESERVE = 7
    TEAM_LIFE = 8
    TEAM_READY = 9
    OVERLORD_RESERVE = 10
    OVERLORD_TIRED = 11
    RECOVERY = 12
    ACTIVATIONS = 13
    ENEMIES = 14
    NEXT_MODELS = 15  # of the first three tiles
    BLOCKER_SLOT = 16
    EVENT_SLOT = 17
    FALLEN = 18
    QUARRY = 19
    QUARRY_LIFE = 20
    QUARRY_ARMOR = 21
    QUARRY_SLOT = 22
    QUARRY_MENACE = 23
    STAKE = 24  # the breach, or the gems that the Overlord means to keep
    HUNTERS = 25  # in its area
    ESCORT = 26
    SUSPECTS = 27
    CARGO_LYING = 28
    CARGO_CARRIED = 29
    CARGO_WEIGHT = 30
    # The hero concerned
    RESERVE = 31
    TIRED = 32
    RESTING = 33
    MIGHT = 34
    DEFENCE = 35
    MELEE_LEFT = 36
    BASE_POINTS = 37
    CARRIER = 38
    VITAL = 39
    TELEPORTS = 40
    EVASIVE = 41
    FOES_HERE = 42
    FRIENDS_HERE = 43
    BLOCKED = 44
    CAPTORS = 45  # the life of those who block him
    TO_QUARRY = 46
    TO_EXIT = 47
    TO_CARGO = 48
    CARGO_AWAY = 49  # from an exit
    DASH = 50
    FETCH_AND_DASH = 51
    # And what only the heroes know of him
    THREAT = 52
    PINNING = 53
    TRAPPING = 54
    PRESSURE = 55
    PART = 56
    TO_SUBGOAL = 57
    SEARCHING = 58
    HUNTING = 59
    FETCHING = 60
    LEAVING = 61
    ESCORTING = 62
    IDLE = 63
    # The blow or the roll at hand
    DEFENDING = 64
    SHORT = 65
    VICTIM_LIFE = 66
    VICTIM_WORTH = 67
    DICE = 68
    TO_COME = 69


def _from(first: Multiplier, last: Multiplier) -> tuple[Multiplier, ...]:
    return tuple(multiplier for multiplier in Multiplier if first <= multiplier <= last)


FEATURES, MULTIPLIERS = len(Feature), len(Multiplier)
MULTIPLIERS_OF = {
    Head.STANCE: (Multiplier.YES,),
    Head.SUBGOAL: _from(Multiplier.SEARCH, Multiplier.INITIATIVE),
    Head.HERO_ACTION: (Multiplier.GEMS, *_from(Multiplier.PACE, Multiplier.LOOT)),
    Head.HERO_GUARD: (Multiplier.GUARD, Multiplier.SURVIVAL),
    Head.HERO_REROLL: (Multiplier.YES,),
    Head.TILE: (Multiplier.GEMS, *_from(Multiplier.ACTING, Multiplier.WATCH)),
    Head.OVERLORD_GUARD: (Multiplier.GUARD, Multiplier.SURVIVAL),
    Head.OVERLORD_REROLL: (Multiplier.YES,),
    Head.PREY: _from(Multiplier.HURTING, Multiplier.HINDERING),
}
