"""Leanings: factors by which `seasoned` bends its rules of thumb to the moment, and the cues that they follow."""

from sim.engine.jit.records import Code

BOUND = 3.0  # of an output, which `factor` turns into 6.25


class Genre(Code):
    """Scenarios that ask for such different play that each has instincts of its own."""

    LONE = 0  # one hero
    RAID = 1  # something must be carried off
    BATTLE = 2  # any other


class Moment(Code):
    STANCE = 0
    ERRAND = 1
    HERO_ACTION = 2
    HERO_GUARD = 3
    HERO_REROLL = 4
    TILE = 5
    OVERLORD_GUARD = 6
    OVERLORD_REROLL = 7
    PREY = 8  # the Overlord sizes up each hero, once a turn


class Lean(Code):
    """Each multiplies a worth or a price. Those marked *either way* add a term that is 0 at a factor of 1."""

    YES = 0  # to a question with two answers: rest, or pay for a reroll
    GEMS = 1  # their price, on a side's own turn
    GUARD = 2  # and for Guard
    SURVIVAL = 3  # of the model that is hit
    # The appeal of a hero's errands
    SEARCH = 4
    HUNT = 5
    RESCUE = 6
    FETCH = 7
    HAUL = 8  # fetching what would slow him
    RELAY = 9
    DELIVER = 10
    ESCORT = 11
    OTHER_ERRAND = 12
    OPTIONAL = 13
    PATIENCE = 14
    HABIT = 15
    WAY_BACK = 16
    WAY_OUT = 17
    DANGER = 18  # either way
    STAND_IN = 19  # taking over the errand of one who rests
    INITIATIVE = 20  # acting before the other heroes
    # A hero's action
    PACE = 21
    ERRAND = 22
    FEAR = 23
    PINNED = 24
    HEMMED_IN = 25
    DRAIN = 26
    ASSAULT = 27
    FIGHTING = 28
    FREEDOM = 29
    SMALL_BLOWS = 30  # either way
    KEEPING = 31  # gems, after a move; either way
    COMPANY = 32  # either way
    STALKING = 33  # nearness to the quarry; either way
    CLOSING = 34  # standing with it; either way
    LURKING = 35  # nearness to cargo that lies on the board; either way
    TRAPPED = 36  # a place that a tough blocker can reach; either way
    MINGLING = 37  # each enemy in the place; either way
    STAYING = 38  # where he is
    STRIDING = 39  # the price of a gem spent on the way
    SHOOTING = 40
    BLASTING = 41  # with a spell
    LIFTING = 42  # a heavy load now
    LOOT = 43
    # The Overlord's tile
    ACTING = 44  # at all; either way
    CYCLING = 45
    HARM = 46
    KILLING = 47
    PRIORITY = 48
    BLOCKING = 49
    CROWDING = 50
    ADVANCE = 51
    EVASION = 52
    RECRUIT = 53
    DREDGING = 54
    HOARDING = 55
    MARCHING = 56  # the price of a bought movement point
    BLOCKERS = 57  # their tile; either way
    WARDS = 58  # likewise
    LEADERS = 59  # likewise, for any other model of more than one life
    NUMBERS = 60  # each model of a tile; either way
    WATCH = 61  # standing by a ward, or by what the heroes must fetch; either way
    # One hero, as the Overlord's prey
    HURTING = 62
    FINISHING = 63
    HOLDING = 64
    HINDERING = 65  # standing with him; either way


class Cue(Code):
    """What an instinct sees: only what both sides know, and its own side's plans. `cues` says how each is measured."""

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
    QUARRY = 15
    QUARRY_LIFE = 16
    QUARRY_ARMOR = 17
    QUARRY_SLOT = 18
    QUARRY_MENACE = 19
    STAKE = 20  # the breach, or the gems that the Overlord means to keep
    HUNTERS = 21  # in its area
    ESCORT = 22
    SUSPECTS = 23
    CARGO_LYING = 24
    CARGO_CARRIED = 25
    CARGO_WEIGHT = 26
    # The hero concerned
    RESERVE = 27
    TIRED = 28
    RESTING = 29
    MIGHT = 30
    DEFENCE = 31
    MELEE_LEFT = 32
    BASE_POINTS = 33
    CARRIER = 34
    VITAL = 35
    TELEPORTS = 36
    EVASIVE = 37
    FOES_HERE = 38
    FRIENDS_HERE = 39
    BLOCKED = 40
    CAPTORS = 41  # the life of those who block him
    TO_QUARRY = 42
    TO_EXIT = 43
    TO_CARGO = 44
    CARGO_AWAY = 45  # from an exit
    DASH = 46
    FETCH_AND_DASH = 47
    # And what only the heroes know of him
    THREAT = 48
    PINNING = 49
    TRAPPING = 50
    PRESSURE = 51
    PART = 52
    TO_ERRAND = 53
    SEARCHING = 54
    HUNTING = 55
    FETCHING = 56
    LEAVING = 57
    ESCORTING = 58
    IDLE = 59
    # The blow or the roll at hand
    DEFENDING = 60
    SHORT = 61
    VICTIM_LIFE = 62
    VICTIM_WORTH = 63
    DICE = 64
    TO_COME = 65


def _from(first: Lean, last: Lean) -> tuple[Lean, ...]:
    return tuple(lean for lean in Lean if first <= lean <= last)


CUES, LEANINGS = len(Cue), len(Lean)
LEANINGS_OF = {
    Moment.STANCE: (Lean.YES,),
    Moment.ERRAND: _from(Lean.SEARCH, Lean.INITIATIVE),
    Moment.HERO_ACTION: (Lean.GEMS, *_from(Lean.PACE, Lean.LOOT)),
    Moment.HERO_GUARD: (Lean.GUARD, Lean.SURVIVAL),
    Moment.HERO_REROLL: (Lean.YES,),
    Moment.TILE: (Lean.GEMS, *_from(Lean.ACTING, Lean.WATCH)),
    Moment.OVERLORD_GUARD: (Lean.GUARD, Lean.SURVIVAL),
    Moment.OVERLORD_REROLL: (Lean.YES,),
    Moment.PREY: _from(Lean.HURTING, Lean.HINDERING),
}
