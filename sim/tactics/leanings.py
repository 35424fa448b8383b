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
    INITIATIVE = 19  # acting before the other heroes
    # A hero's action
    PACE = 20
    ERRAND = 21
    FEAR = 22
    PINNED = 23
    HEMMED_IN = 24
    DRAIN = 25
    ASSAULT = 26
    FIGHTING = 27
    FREEDOM = 28
    SMALL_BLOWS = 29  # either way
    KEEPING = 30  # gems, after a move; either way
    COMPANY = 31  # either way
    STALKING = 32  # nearness to the quarry; either way
    LIFTING = 33  # a heavy load now
    LOOT = 34
    # The Overlord's tile
    ACTING = 35  # at all; either way
    CYCLING = 36
    HARM = 37
    KILLING = 38
    PRIORITY = 39
    BLOCKING = 40
    CROWDING = 41
    ADVANCE = 42
    EVASION = 43
    RECRUIT = 44
    DREDGING = 45
    HOARDING = 46
    MARCHING = 47  # the price of a bought movement point
    WATCH = 48  # standing by a ward, or by what the heroes must fetch; either way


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
    SUSPECTS = 21
    CARGO_LYING = 22
    CARGO_CARRIED = 23
    CARGO_WEIGHT = 24
    # The hero concerned
    RESERVE = 25
    TIRED = 26
    RESTING = 27
    MIGHT = 28
    DEFENCE = 29
    MELEE_LEFT = 30
    BASE_POINTS = 31
    CARRIER = 32
    VITAL = 33
    TELEPORTS = 34
    EVASIVE = 35
    FOES_HERE = 36
    FRIENDS_HERE = 37
    BLOCKED = 38
    TO_QUARRY = 39
    TO_EXIT = 40
    TO_CARGO = 41
    DASH = 42
    # And what only the heroes know of him
    THREAT = 43
    PINNING = 44
    PRESSURE = 45
    TO_ERRAND = 46
    SEARCHING = 47
    HUNTING = 48
    FETCHING = 49
    LEAVING = 50
    ESCORTING = 51
    IDLE = 52
    # The blow or the roll at hand
    DEFENDING = 53
    SHORT = 54
    VICTIM_LIFE = 55
    VICTIM_WORTH = 56
    DICE = 57
    TO_COME = 58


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
}
