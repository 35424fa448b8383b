"""A position as sparse features. They name no scenario: each is a kind and a few small numbers, hashed.

Players' files depend on these codes and on their meanings. Add new ones at the end, and change none.
"""

from sim.ai.analysis.milestones import shortfall
from sim.ai.analysis.routes import nearest
from sim.ai.mind import Mind, routes_for
from sim.ai.network.landmarks import LANDMARKS, Landmark, Landmarks, find_landmarks
from sim.ai.network.layers import append, bucket_of, clipped
from sim.ai.players import Features
from sim.engine.queries.board import hindering
from sim.engine.queries.exertion import base_points
from sim.engine.queries.gems import life, reserve
from sim.engine.queries.stats import can_change, on_board
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.rules.river import slot_price, tile_price
from sim.engine.rules.triggers import has_lapsed
from sim.engine.rules.turns import last_round
from sim.engine.state.codes import SHEET_SPACES, Place, Side, Stat, Zone
from sim.engine.state.game import OVERLORD_PURSE, Decision, Frame, Game, Task, Usage
from sim.engine.state.limits import MAX_COUNTERS, MAX_SLOTS, MAX_TAGS, MAX_TOKENS
from sim.engine.state.script import Allowance, Facet
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, first
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Code, scratch

FAR = 9  # movement points, beyond which distances are alike
_MANY = 8.0  # gems, life or movement points that give a feature the value 1
_RINGS = 4


class Fact(Code):
    DECISION = 0
    TURN = 1
    LATENESS = 2
    RESERVE = 3
    LIFE = 4
    COUNTER = 5
    AMOUNT = 6  # the last three, and distances, as a number
    AREA = 7
    PLACE = 8
    HOLDER = 9
    CAUTIOUS = 10
    EXERTED = 11
    MOVEMENT = 12
    HINDERED = 13
    FOES = 14
    DISTANCE = 15
    HAUL = 16
    RIVER = 17
    SURVIVORS = 18
    ACTIVATED = 19
    SUSPECT = 20
    SUSPECTS = 21
    SECRET = 22
    TOKEN = 23
    TAG = 24
    MODIFIER = 25
    CONDITION = 26
    USED = 27
    TERRAIN = 28
    BLOW = 29
    EXCESS = 30
    ROLL = 31
    SHORTFALL = 32
    SLOT = 33
    PENDING = 34
    RIVAL = 35  # for the critic in training, as is the next
    HANDICAP = 36
    FACE = 37
    CANDIDATE = 38
    TRACK = 39
    SIDE = 40
    TOLL = 41
    SCOPE = 42
    MILESTONE = 43
    STAGE = 44
    FORCE = 45


@kernel
def note_fact(features: Features, fact: int, a: int = 0, b: int = 0, c: int = 0, value: float = 1.0) -> None:
    append(features, bucket_of(fact, a, b, c, 0), value)


@kernel
def _note_amount(features: Features, fact: int, whose: int, amount: int) -> None:
    """Both ways: the exact number can be told apart, and near numbers learn from each other."""
    note_fact(features, fact, whose, clipped(amount, -40, 40))
    note_fact(features, Fact.AMOUNT, fact, whose, 0, clipped(amount, -24, 24) / _MANY)


@kernel
def identity(game: Game, piece: int) -> int:
    """The same for all the models of a unit."""
    if piece == NONE:
        return NONE
    unit = game.scenario.pieces[piece].unit
    return unit if unit != NONE else game.scenario.pieces[piece].label


@kernel
def excess(game: Game, frame: Frame) -> int:
    """Of a hit's power over the victim's fixed armor."""
    return frame.amount - max(0, fixed_armor(game, frame.target, frame.kind, frame.item, frame.actor) - frame.pierce)


@kernel
def _note_hero(game: Game, mind: Mind, landmarks: Landmarks, hero: int, features: Features) -> None:
    state, here = game.heroes[hero], game.pieces[hero].area
    note_fact(features, Fact.AREA, hero, here)
    _note_amount(features, Fact.RESERVE, hero, reserve(game, hero))
    _note_amount(features, Fact.LIFE, hero, life(game, hero))
    if state.cautious:
        note_fact(features, Fact.CAUTIOUS, hero, game.active)
    elif game.active == Side.HEROES:
        note_fact(features, Fact.MOVEMENT, hero, base_points(game, hero))
    for space in range(SHEET_SPACES):
        if state.exerted[space]:
            note_fact(features, Fact.EXERTED, hero, space, 0, state.exerted[space] / 3)
    if hero in game.unseen:
        note_fact(features, Fact.CONDITION, hero, 2, state.stealth)
    note_fact(features, Fact.HINDERED, hero, min(4, hindering(game, hero, here)))
    routes, rings = routes_for(game, mind, hero), 0
    for foe in game.sides[Side.OVERLORD] & on_board(game):
        rings += 1 << 8 * min(_RINGS, routes.cost[here][game.pieces[foe].area])
    for ring in range(_RINGS):
        if rings >> 8 * ring & 255:
            note_fact(features, Fact.FOES, hero, ring, 0, (rings >> 8 * ring & 255) / 4)
    for landmark in range(LANDMARKS):
        if landmarks.areas[landmark] and landmark != Landmark.CHEST:
            away = min(FAR, nearest(routes, here, landmarks.areas[landmark]))
            note_fact(features, Fact.DISTANCE, hero, landmark, away)
    for thing in game.pieces[hero].things & landmarks.cargo:
        away = min(FAR, nearest(routes, here, landmarks.areas[Landmark.EXIT]))
        note_fact(features, Fact.HAUL, identity(game, thing), away, min(3, last_round(game) - game.round))
        note_fact(features, Fact.AMOUNT, Fact.HAUL, identity(game, thing), 0, away / 4)


@kernel
def _note_units(game: Game, features: Features) -> None:
    scenario = game.scenario
    for unit in range(scenario.hero_count, scenario.unit_count):
        models = scenario.units[unit].models & on_board(game)
        note_fact(features, Fact.SURVIVORS, unit, len(models))
        for model in models:
            note_fact(features, Fact.AREA, unit, game.pieces[model].area, 0, 1.0 if len(models) == 1 else 0.6)
            if scenario.pieces[model].life > 1:
                _note_amount(features, Fact.LIFE, unit, game.pieces[model].life)
    for slot in range(game.river_length):
        if game.river[slot] not in game.dead_tiles:
            note_fact(features, Fact.RIVER, game.river[slot], slot, 0, 0.6)
        if scenario.tolls and tile_price(game, slot) != slot_price(slot):
            note_fact(features, Fact.TOLL, game.river[slot], min(tile_price(game, slot), FAR))
    for model in scenario.models & on_board(game) if can_change(game, Stat.SIDE) else EMPTY:
        note_fact(features, Fact.SIDE, identity(game, model), game.pieces[model].side)


@kernel
def _note_thing(game: Game, thing: int, features: Features) -> None:
    """Only what differs from the set-up."""
    state, spec = game.pieces[thing], game.scenario.pieces[thing]
    if state.place != spec.place:
        note_fact(features, Fact.PLACE, spec.label, state.place)
    if state.place == Place.HELD and (spec.place != Place.HELD or state.holder != spec.holder):
        note_fact(features, Fact.HOLDER, spec.label, identity(game, state.holder))
    elif state.place == Place.BOARD and (spec.place != Place.BOARD or state.area != spec.area):
        note_fact(features, Fact.AREA, spec.label, state.area)
    elif state.place == Place.HIDDEN:
        note_fact(features, Fact.SUSPECTS, spec.label, len(state.suspects))
        for area in state.suspects:
            note_fact(features, Fact.SUSPECT, spec.label, area, 0, 0.6)
    if state.life != spec.life and state.life > 0:
        _note_amount(features, Fact.LIFE, spec.label, state.life)
    if state.dose:
        note_fact(features, Fact.CONDITION, spec.label, 3)


@kernel
def _note_pieces(game: Game, features: Features) -> None:
    scenario = game.scenario
    for thing in scenario.things:
        _note_thing(game, thing, features)
    for model in scenario.models & game.placed[Place.FLED] | scenario.heroes - on_board(game):
        note_fact(features, Fact.PLACE, game.scenario.pieces[model].label, game.pieces[model].place)
    for piece in game.marked:
        for modifier in game.pieces[piece].modifiers | game.pieces[piece].awaited:
            note_fact(features, Fact.MODIFIER, identity(game, piece), modifier)
    for piece in range(scenario.piece_count):
        state = game.pieces[piece]
        if state.webbed or state.constrictor != NONE:
            note_fact(features, Fact.CONDITION, game.scenario.pieces[piece].label, int(state.webbed))
        for token in range(MAX_TOKENS):
            if state.tokens[token]:
                note_fact(
                    features,
                    Fact.TOKEN,
                    game.scenario.pieces[piece].label,
                    token,
                    clipped(state.tokens[token], -20, 20),
                )


@kernel
def _note_usage(game: Game, which: int, allowance: Allowance, usage: Usage, features: Features) -> None:
    if allowance.times and usage.times and not has_lapsed(game, allowance, usage):
        note_fact(features, Fact.USED, which, min(usage.times, 9))


@kernel
def _note_rules(game: Game, features: Features) -> None:
    scenario = game.scenario
    for counter in range(MAX_COUNTERS):
        if game.counters[counter] != scenario.counters[counter]:
            _note_amount(features, Fact.COUNTER, counter, game.counters[counter] - scenario.counters[counter])
    for tag in range(MAX_TAGS):
        for member in (game.tags[tag] - scenario.tags[tag]) | (scenario.tags[tag] - game.tags[tag]):
            note_fact(features, Fact.TAG, tag, member)
    for index in range(scenario.ability_count):
        ability = scenario.abilities[index]
        _note_usage(game, ability.label, ability.allowance, game.ability_usage[index], features)
    for index in range(scenario.rule_count):
        _note_usage(game, index, scenario.rules[index].allowance, game.rule_usage[index], features)
    for area in range(scenario.area_count if game.terrain else 0):
        for other in game.areas[area].breached:
            note_fact(features, Fact.TERRAIN, area, other, 0, 0.5)


@kernel
def _note_tracks(game: Game, features: Features) -> None:
    scenario = game.scenario
    for track in range(1, scenario.track_count + 1):
        for member in range(max(scenario.piece_count, scenario.area_count)):
            if game.tracks[track][member]:
                note_fact(features, Fact.TRACK, track, member, clipped(game.tracks[track][member], -20, 20), 0.5)
    for index in scenario.wayward:
        modifier = scenario.modifiers[index]
        for area in game.scopes[modifier.scope].facets[Facet.INTO] if modifier.narrowed else EMPTY:
            note_fact(features, Fact.SCOPE, index, area, 0, 0.3)


@kernel
def _note_faces(game: Game, features: Features) -> None:
    """The values that are face up, and those that clues have ruled out."""
    for piece in game.face_up:
        note_fact(features, Fact.FACE, game.scenario.pieces[piece].label, game.secrets.faces[piece])
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        for piece in deal.pieces & game.face_down:
            for value in deal.values - game.candidates[piece]:
                note_fact(features, Fact.CANDIDATE, game.scenario.pieces[piece].label, value)


@kernel
def _note_progress(game: Game, mind: Mind, features: Features) -> None:
    """Against the clock, which a sum of features is slow to learn."""
    stage = 0
    for side in range(2):
        goals = mind.briefing.goals[side]
        for index in range(goals.milestone_count):
            lacking = min(24, shortfall(game, goals.milestones[index]))
            note_fact(features, Fact.MILESTONE, 2 * index + side, lacking, game.round)
            note_fact(features, Fact.AMOUNT, Fact.MILESTONE, index, side, min(lacking, 1) / 2 + lacking / 16)
            stage = mix(stage, int(lacking == 0))
        for piece in goals.cargo | goals.quarry - game.scenario.heroes:
            stage = mix(stage, game.pieces[piece].place)
    note_fact(features, Fact.STAGE, stage & 4095)
    note_fact(features, Fact.STAGE, stage & 4095, 1 + game.turn)


@kernel
def _note_frame(game: Game, frame: Frame, features: Features) -> None:
    """The work that is pending, so that paying for an attack does not look like a loss until its dice are final."""
    if frame.task == Task.ACTIVATION:
        waiting = points = 0
        for model in frame.members & on_board(game):
            waiting += not game.pieces[model].attacked
            points += base_points(game, model)
        note_fact(features, Fact.ACTIVATED, identity(game, first(frame.members)), waiting)
        note_fact(features, Fact.AMOUNT, Fact.ACTIVATED, 0, 0, points / _MANY)
    elif frame.task == Task.HIT and frame.target != NONE:
        victim, over = identity(game, frame.target), excess(game, frame)
        note_fact(features, Fact.BLOW, victim)
        note_fact(features, Fact.EXCESS, victim, clipped(over, 0, 9))
        note_fact(features, Fact.AMOUNT, Fact.EXCESS, victim, 0, clipped(over, 0, 12) / 4)
        note_fact(features, Fact.EXCESS, NONE, clipped(over - life(game, frame.target), -3, 3))
    elif frame.task == Task.ROLL:
        roll, below = game.roll, game.stack[max(0, game.depth - 2)]
        aim = identity(game, below.target) if below.task == Task.ATTACK else NONE
        lacking = clipped(roll.need - roll.total, -1, 9)
        note_fact(features, Fact.ROLL, roll.purpose, identity(game, roll.roller))
        note_fact(features, Fact.SHORTFALL, roll.purpose, aim, lacking)
        note_fact(features, Fact.AMOUNT, Fact.ROLL, roll.purpose, aim, roll.total / 4)
    elif frame.task == Task.CHOICE:
        note_fact(features, Fact.PENDING, frame.task, frame.step)
        for slot in range(MAX_SLOTS):
            if frame.bindings.slots[slot] != 0 and frame.bindings.slots[slot] != NONE:
                note_fact(features, Fact.SLOT, frame.step, slot, clipped(frame.bindings.slots[slot], -9, NONE))
    elif frame.task == Task.DEALING or frame.task == Task.CLUE:
        note_fact(features, Fact.PENDING, frame.task, frame.item)
    elif frame.task == Task.REINFORCEMENT:
        note_fact(features, Fact.PENDING, frame.task, min(frame.amount, 12))


@kernel
def _note_forces(game: Game, features: Features) -> None:
    """Each side's strength in all, which matters in nearly every scenario."""
    gems = wounds = models = spare_life = 0
    for hero in game.scenario.heroes:
        gems += reserve(game, hero) if hero in on_board(game) else 0
        wounds += game.purses[hero].gems[Zone.WOUNDS] + 2 * (hero in game.placed[Place.DEAD])
    for model in game.sides[Side.OVERLORD] & on_board(game):
        models, spare_life = models + 1, spare_life + game.pieces[model].life - 1
    note_fact(features, Fact.FORCE, 0, 0, 0, gems / _MANY)
    note_fact(features, Fact.FORCE, 1, 0, 0, wounds / _MANY)
    note_fact(features, Fact.FORCE, 2, 0, 0, models / _MANY - 1)
    note_fact(features, Fact.FORCE, 3, 0, 0, min(3.0, spare_life / _MANY - 1))


@kernel
def note_position(game: Game, mind: Mind, features: Features) -> None:
    """All that both sides know."""
    landmarks = find_landmarks(game, mind, Side.NEITHER, scratch(Landmarks))
    note_fact(features, Fact.DECISION, game.decision, game.decider, game.activations)
    note_fact(features, Fact.TURN, game.round, game.active)
    note_fact(features, Fact.LATENESS, 0, 0, 0, game.turn / last_round(game))
    if game.decision == Decision.STANCE:
        note_fact(features, Fact.PENDING, Task.HERO_TURN, top(game).actor)
    _note_amount(features, Fact.RESERVE, OVERLORD_PURSE, reserve(game, OVERLORD_PURSE))
    for hero in game.scenario.heroes & on_board(game):
        _note_hero(game, mind, landmarks, hero, features)
    _note_forces(game, features)
    _note_units(game, features)
    _note_pieces(game, features)
    _note_rules(game, features)
    _note_tracks(game, features)
    _note_faces(game, features)
    _note_progress(game, mind, features)
    for depth in range(game.depth):
        _note_frame(game, game.stack[depth], features)


@kernel
def note_secrets(game: Game, side: int, features: Features) -> None:
    """The hiding places and the face-down values that a side knows. For Side.NEITHER, all of them."""
    for thing in game.placed[Place.HIDDEN]:
        if side == Side.NEITHER or game.pieces[thing].known_to == side:
            note_fact(features, Fact.SECRET, identity(game, thing), game.secrets.hiding_places[thing])
    for piece in game.face_down if side == Side.NEITHER else game.face_down & game.seen_by[side]:
        note_fact(features, Fact.SECRET, game.scenario.pieces[piece].label, game.secrets.faces[piece], 1)
