"""`Scenario`: all that never changes in a game.

Fill a `blank_scenario()`, then `finalize` it. Pots are packed as in `pots`. A missing area, piece or unit is NONE.
Heroes are the first pieces, and the first units too.
"""

from typing import Annotated

from sim.engine.state.codes import SHEET_SPACES, SIDES, SKILLS
from sim.engine.state.limits import (
    FACES,
    MAX_ABILITIES,
    MAX_AREAS,
    MAX_BORDERS,
    MAX_COUNTERS,
    MAX_DEALS,
    MAX_HEROES,
    MAX_INSTRUCTIONS,
    MAX_LINE,
    MAX_MODIFIERS,
    MAX_PIECES,
    MAX_RULES,
    MAX_STEPS,
    MAX_TAGS,
    MAX_TILES,
    MAX_TOKENS,
    MAX_UNITS,
    MAX_VICTORIES,
)
from sim.engine.state.pots import COLOURS
from sim.engine.state.script import TRIGGERS, Ability, Deal, Instruction, Modifier, Rule, Step, Victory
from sim.jit.bits import Bits
from sim.jit.records import Array, Byte, Long, Record

LABELS = range(512, 3584)  # clear of the numbers of units and areas
NO_WAY = 99  # a distance or a cost that is never paid


class AreaSpec(Record):
    capacity: int
    elevation: int
    indoors: bool
    water: bool
    deadly: bool  # water that others than swimmers may enter, and die in
    slush: bool
    ramp: bool  # stairs or a rock slide: for Reach, on the level of its neighbours
    platform: bool  # a bar or a table: the elevation die counts in melee, which reaches to and from its neighbours
    sight: Bits  # the areas that it sees, with all doors open; one-way lines are allowed
    # Derived by `finalize`
    neighbours: Bits  # across any border, even a wall
    gaps: Bits
    passages: Bits


class Border(Record):
    """One direction of what lies between two areas. Give both directions; the way back up a drop is a CLIFF."""

    origin: int
    to: int
    edge: int
    cost: int  # extra movement points; for a GAP, all the points that the leap costs
    climbers_waive: bool  # the cost, as on a rock slide
    wreckable: bool  # wooden, or has wooden wall beside it
    covered: bool  # never flown over: a PASSAGE, or a WALL with a window, which sight crosses
    secret: bool  # shut while an enemy is at either end
    free_for: Bits  # models that heed neither its cost nor its doors
    fall: Long  # pot, for a DROP
    soft_fall: Long  # with Leap
    difficulty: int  # of a GAP
    over: int  # the area that a GAP crosses, or NONE


class Line(Record):
    """The areas on the way from one area to another, the far one included."""

    length: Byte
    areas: Annotated[Array[Byte], MAX_LINE]
    drawn: bool  # given by the board. `finalize` fills the other lines of sight with a shortest path


class Unit(Record):
    """A hero's sheet, or what a unit tile says. A unit may have two tiles in the River, or none."""

    movement: int
    armor: int
    melee: Long  # a tile's pot; a hero's die for each gem, as are the next three
    ranged: Long
    guard: Long  # one orange die for a tile
    manipulation: Long
    perception: Long
    skills: Long
    reinforcement_cost: int  # 0: cannot come back
    # Derived by `finalize`
    models: Bits
    tiles: Bits


class Sheet(Record):
    """The rest of a hero's sheet."""

    gems: int
    fatigue: int  # at the start
    limits: Annotated[Array[int], SHEET_SPACES]  # exertion limits by Space; NONE for no limit
    max_encumbrance: int
    slowed_at: Annotated[Array[int], 2]  # encumbrances from which base movement is one lower; NONE for never
    lost_at: Annotated[Array[int], SKILLS]  # by the bit of each Skill; NONE for never


class Card(Record):
    """What a thing does. For a model it is left blank."""

    portable: bool
    encumbrance: int
    melee: Long
    ranged: Long
    guard: Long
    armor: Long
    manipulation: Long  # bonus to a complex manipulation
    blast: Long  # explodes when thrown or dropped
    lock_gems: int  # gems of its own, for picking locks; `bought` counts those used this turn
    gifts: Bits  # the modifiers that its holder bears
    thrown: bool
    shield: bool
    improvised: bool  # a chair: a melee attacker in its area may use it up for its `melee` dice, on top of a weapon
    chest: bool
    difficulty: int  # above 0, it is a lock that a complex manipulation opens; opening removes the thing
    keys: Bits  # things that open it with a simple manipulation
    # Obstacles, on the border `area`-`beyond` or, without `beyond`, on every way into `area`
    blocks_movement: bool
    blocks_sight: bool
    move_cost: int  # of a locked door too, for those who walk through it
    door: bool  # removed once crossed; closed to a model with Ban.DOORS
    wreckable: bool


class PieceSpec(Record):
    """A model or a thing, as it starts."""

    label: int  # follows from its name, so it outlasts an edit of the scenario, as its number may not
    role: int
    side: int  # a thing's enemies can attack it if it has life; NEITHER, and nobody can, unless it is `smashable`
    smashable: bool
    unit: int
    size: int  # 0 for a thing
    life: int  # 0 for a thing that cannot be hurt; not read for a hero
    armor: int  # a thing's
    bans: int  # Ban flags. Without Ban.FLEE a model can leave by Tag.EXITS
    place: int  # STOCK, BOARD, HELD, DECK or DEAD
    area: int
    beyond: int  # a thing on a border is in both areas
    holder: int
    tokens: Annotated[Array[int], MAX_TOKENS]
    abilities: Bits  # a model's own, or those that a thing gives its holder
    modifiers: Bits  # borne from the start
    parts: Bits  # the other pieces that share its life
    card: Card


class Options(Record):
    """The other readings of disputed rules, and the stealth variant."""

    melee_elevation: bool  # C-1
    dead_tile_stays: bool  # C-2
    overload_ends_halo: bool  # C-4
    overlord_opens_round: bool  # C-11
    no_upward_sight: bool  # C-17
    early_sacrifice: bool  # C-22
    occupied_blocks_sight: bool  # C-33
    spell_is_attack: bool  # C-35
    stealth: bool


class Scenario(Record):
    first: int  # Side
    rounds: int  # 0: no limit
    time_out: int  # the Side that wins then
    options: Options
    faces: Annotated[Array[Annotated[Array[int], FACES]], COLOURS]

    mired: Bits  # the heroes who pay a gem for each Move action in slush

    overlord_reserve: int
    overlord_fatigue: int
    overlord_aside: int  # gems that a rule may bring in
    tile_count: int
    tiles: Annotated[Array[int], MAX_TILES]  # each tile's unit; NONE for an event tile
    river_length: int  # the first tiles start in the River, in this order; the others wait beside it
    counters: Annotated[Array[int], MAX_COUNTERS]  # at the start
    tags: Annotated[Array[Bits], MAX_TAGS]  # at the start
    unstable: Bits  # areas, at the start
    lends_sight: bool  # some step does, so that a throw may go anywhere
    water_tag: int  # where rules flood or drain areas, the tag that says which are water; else NONE

    hero_count: int
    unit_count: int
    piece_count: int
    area_count: int
    border_count: int  # index 0 is taken: it stands for no border
    ability_count: int
    rule_count: int
    modifier_count: int
    victory_count: int
    scope_count: int
    track_count: int  # track 0 stands for none, and is not counted
    deal_count: int

    # Derived by `finalize`
    heroes: Bits
    allies: Bits  # as they start, as are `sides` and `foes`
    models: Bits
    things: Bits
    sides: Annotated[Array[Bits], SIDES]  # models by Side
    foes: Annotated[Array[Bits], SIDES]  # what each Side may attack: enemy models, and what can be smashed
    obstacles: Bits
    lockpicks: Bits  # things with gems of their own
    fragile: Bits  # things with life
    reactions: Bits  # abilities
    harmful: Bits  # abilities that deal damage
    ambushers: Bits  # models with a harmful reaction
    standing: Bits  # modifiers
    restless: Bits  # those of them that can change with any action
    rules_on: Annotated[Array[Bits], TRIGGERS]
    skills_in_play: Long  # that any model has or can gain, so that rules for the others are skipped
    bans_in_play: int  # likewise
    rights_in_play: int
    stats_in_play: Long  # a bit for each Stat
    wayward: Bits  # modifiers that change where a model can go, or at what price
    feuds: bool  # a model may come to attack its own side
    tolls: bool  # a rule taxes or bars tiles
    reorders: bool  # or does that, or lets a side pick a tile
    watchful: bool  # a victory or a WHENEVER rule can change with any action
    means: Annotated[Array[float], COLOURS]

    sheets: Annotated[Array[Sheet], MAX_HEROES]
    units: Annotated[Array[Unit], MAX_UNITS]
    pieces: Annotated[Array[PieceSpec], MAX_PIECES]
    areas: Annotated[Array[AreaSpec], MAX_AREAS]
    borders: Annotated[Array[Border], MAX_BORDERS]
    victories: Annotated[Array[Victory], MAX_VICTORIES]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    rules: Annotated[Array[Rule], MAX_RULES]
    modifiers: Annotated[Array[Modifier], MAX_MODIFIERS]
    deals: Annotated[Array[Deal], MAX_DEALS]
    steps: Annotated[Array[Step], MAX_STEPS]
    instructions: Annotated[Array[Instruction], MAX_INSTRUCTIONS]
    lines: Annotated[Array[Annotated[Array[Line], MAX_AREAS]], MAX_AREAS]

    # Derived by `finalize`
    cuts: Annotated[Array[Annotated[Array[Bits], MAX_AREAS]], MAX_PIECES]  # the sight that a door takes from an area
    border_between: Annotated[Array[Annotated[Array[int], MAX_AREAS]], MAX_AREAS]
    distance: Annotated[Array[Annotated[Array[Byte], MAX_AREAS]], MAX_AREAS]  # in borders, walls ignored
