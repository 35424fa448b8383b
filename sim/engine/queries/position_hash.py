"""A hash of the position, for transposition tables.

So that two ways to one position meet, it leaves out the count of actions and what a finished roll has left behind. It
also leaves out the dice to come, and what is worked out from other fields.
"""

from sim.engine.state.codes import SHEET_SPACES, Place, Side, Zone
from sim.engine.state.game import OVERLORD_PURSE, TOLLS, Frame, Game, Hero, Piece, Purse, Roll, Task, Usage
from sim.engine.state.limits import MAX_COUNTERS, MAX_SLOTS, MAX_TAGS, MAX_TOKENS
from sim.engine.state.pots import COLOURS
from sim.engine.state.script import FACETS
from sim.engine.state.stack import top
from sim.jit.bits import NONE, WIDTH, Bits
from sim.jit.compile import kernel
from sim.jit.hashing import mix

_ZONES = len(Zone)


@kernel
def mix_set(key: int, members: Bits) -> int:
    for member in members:
        key = mix(key, member)
    return mix(key, NONE)


@kernel
def _mix_piece(key: int, piece: Piece) -> int:
    for number in (piece.place, piece.area, piece.holder, piece.life, piece.moved, piece.bought, piece.post):
        key = mix(key, number)
    for number in (piece.constrictor, piece.known_to, piece.dose, piece.beyond, piece.left_at, piece.glimpse):
        key = mix(key, number)
    for flag in (piece.halted, piece.attacked, piece.searched, piece.webbed):
        key = mix(key, int(flag))
    for members in (piece.modifiers, piece.awaited, piece.provoked, piece.suspects):
        key = mix_set(key, members)
    for token in range(MAX_TOKENS):
        key = mix(key, piece.tokens[token])
    return key


@kernel
def _mix_purse(key: int, purse: Purse) -> int:
    for zone in range(_ZONES):
        key = mix(key, purse.gems[zone])
    return key


@kernel
def _mix_hero(key: int, hero: Hero) -> int:
    for number in (int(hero.cautious), hero.stealth, int(hero.spotted)):
        key = mix(key, number)
    for space in range(SHEET_SPACES):
        key = mix(key, hero.exerted[space])
    return mix_set(key, hero.ambushed)


@kernel
def _mix_usage(key: int, usage: Usage) -> int:
    for number in (usage.times, usage.turn, usage.gems):
        key = mix(key, number)
    return key


@kernel
def _mix_frame(key: int, frame: Frame) -> int:
    for number in (frame.task, frame.stage, frame.actor, frame.target, frame.item, frame.extra, frame.area):
        key = mix(key, number)
    for number in (frame.amount, frame.kind, frame.side, frame.payer, frame.bans, frame.step, frame.pierce):
        key = mix(key, number)
    for number in (frame.damage, frame.surplus, int(frame.unguarded), int(frame.sweeps), frame.pot, frame.dose):
        key = mix(key, number)
    for slot in range(MAX_SLOTS):
        key = mix(key, frame.bindings.slots[slot])
    return mix_set(mix_set(key, frame.members), frame.others)


@kernel
def _mix_roll(key: int, roll: Roll) -> int:
    for number in (roll.purpose, roll.roller, roll.payer, roll.need, roll.total, roll.stage, int(roll.support)):
        key = mix(key, number)
    key = mix(key, int(roll.awaits_rules))
    for colour in range(COLOURS):
        key = mix(key, roll.arrows[colour])
    for index in range(roll.count):
        die = roll.dice[index]
        key = mix(mix(mix(key, die.colour), die.face), int(die.had_arrow))
    return key


@kernel
def _mix_progress(key: int, game: Game) -> int:
    for number in (int(game.over), game.winner, game.ending, game.decider, game.decision, game.round, game.turn):
        key = mix(key, number)
    for number in (game.active, game.activations, game.passing, game.commander, int(game.stirred)):
        key = mix(key, number)
    for depth in range(game.depth):
        key = _mix_frame(key, game.stack[depth])
    if game.depth > 0 and top(game).task > Task.ACTIVATION:  # in the middle of an action
        key = _mix_roll(mix(key, game.surplus), game.roll)
    return key


@kernel
def _mix_table(key: int, game: Game) -> int:
    scenario = game.scenario
    for piece in range(scenario.piece_count):
        key = _mix_piece(key, game.pieces[piece])
    for area in range(scenario.area_count):
        key = mix_set(mix(key, game.areas[area].bodies), game.areas[area].breached)
    for hero in scenario.heroes:
        key = _mix_purse(_mix_hero(key, game.heroes[hero]), game.purses[hero])
    for slot in range(game.river_length):
        key = mix(key, game.river[slot])
    for members in (game.dead_tiles, game.dredged, game.flipped, game.unseen, game.commanded, game.underway):
        key = mix_set(key, members)
    for until in range(TOLLS if scenario.tolls else 0):
        key = mix_set(key, game.tolls[until].barred)
        for tile in range(scenario.tile_count):
            key = mix(key, game.tolls[until].gems[tile])
    for members in (game.burdened, game.seers, game.unstable, game.shifted[0], game.shifted[1]):
        key = mix_set(key, members)
    return _mix_purse(key, game.purses[OVERLORD_PURSE])


@kernel
def _mix_scenario_rules(key: int, game: Game) -> int:
    for counter in range(MAX_COUNTERS):
        key = mix(key, game.counters[counter])
    for tag in range(MAX_TAGS):
        key = mix_set(key, game.tags[tag])
    for ability in range(game.scenario.ability_count):
        key = _mix_usage(key, game.ability_usage[ability])
    for rule in range(game.scenario.rule_count):
        key = _mix_usage(key, game.rule_usage[rule])
    for modifier in range(game.scenario.modifier_count):
        key = mix(key, game.casters[modifier])
    for scope in range(game.scenario.scope_count):
        for facet in range(FACETS):
            key = mix_set(key, game.scopes[scope].facets[facet])
    for track in range(1, game.scenario.track_count + 1):
        for member in range(WIDTH):
            key = mix(key, game.tracks[track][member])
    return mix_set(key, game.holding)


@kernel
def _mix_secrets(key: int, game: Game) -> int:
    for members in (game.face_down, game.face_up, game.seen_by[Side.HEROES], game.seen_by[Side.OVERLORD]):
        key = mix_set(key, members)
    for piece in game.face_down | game.face_up:
        key = mix(key, game.secrets.faces[piece])
    for piece in game.face_down:
        key = mix_set(key, game.candidates[piece])
    for thing in game.placed[Place.HIDDEN]:
        key = mix(key, game.secrets.hiding_places[thing])
    for index in range(len(game.scenario.things)):
        if game.secrets.deck[index] in game.placed[Place.DECK]:
            key = mix(key, game.secrets.deck[index])
    return key


@kernel
def position_hash(game: Game) -> int:
    """A signed 64-bit integer. Secrets and the deck's order count, so a fair policy hashes what it observes."""
    return _mix_secrets(_mix_scenario_rules(_mix_table(_mix_progress(0, game), game), game), game)
