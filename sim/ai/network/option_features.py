"""An option as sparse features: what it is, and how it stands to the position.

Players' files depend on these codes and on their meanings. Add new ones at the end, and change none.
"""

from typing import Annotated

from sim.ai.analysis.routes import RouteTable, nearest
from sim.ai.heuristic.reachable_areas import Walks
from sim.ai.mind import Mind, routes_for
from sim.ai.network.landmarks import LANDMARKS, Landmarks
from sim.ai.network.layers import OPTION_BUCKETS, append, bucket_of, clipped
from sim.ai.network.position_features import excess, identity
from sim.ai.players import Features
from sim.engine.queries.board import areas_of_all, crossing_cost, sight, step_hindering
from sim.engine.queries.exertion import base_points
from sim.engine.queries.gems import life, purse_of, reserve
from sim.engine.queries.observation import known_faces
from sim.engine.queries.stats import is_hero, on_board
from sim.engine.queries.targets import melee_pot, ranged_pot
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.rules.combat.rolls import plain_mean
from sim.engine.rules.river import tile_price
from sim.engine.rules.turns import last_round
from sim.engine.state.actions import Act, actor_of, amount_of, extra_of, item_of, kind_of, target_of
from sim.engine.state.codes import Blow
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Task
from sim.engine.state.script import Aim, Choice
from sim.engine.state.stack import top
from sim.jit.bits import NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import BY_ADDRESS, Code, Long, Record

_NEAR = 3  # movement points, up to which a landmark's distance is told


class Trait(Code):
    KIND = 0
    ACTOR = 1
    HINT = 2
    HINTED_KIND = 3
    HINTED_DETAIL = 4
    ITEM = 5
    ACTORS_ITEM = 6
    TARGET = 7
    ACTORS_TARGET = 8
    TARGETS_LIFE = 9
    TARGETS_AREA = 10
    DESTINATION = 11
    BORDER = 12
    COMPANY = 13
    IN_SIGHT = 14
    APPROACH = 15
    COST = 16
    GEMS = 17
    GEMS_LEFT = 18
    MARGIN = 19
    EXTRA = 20
    DIE = 21
    SHORTFALL = 22
    EXCESS = 23
    TIME_LEFT = 24
    SLOT = 25
    IN_REACH = 26
    UNSPENT = 27
    FACE = 28
    PRICE = 29
    SETTING_OUT = 30
    THREAT = 31
    STRIDE = 32
    OFF_COURSE = 33
    RISK = 34
    GLIMPSE = 100  # and the next few: the gate's


class Bearing(Code):
    """What a model can approach, besides a Landmark."""

    FOE = LANDMARKS
    SUBGOAL = LANDMARKS + 1
    HERO = LANDMARKS + 2  # and his number


class Scene(Record):
    """What all the options of a decision share."""

    landmarks: Landmarks
    foe_areas: Bits
    hint: Long
    routed: int  # the model whose routes these are
    routes: Annotated[RouteTable, BY_ADDRESS]
    features: Annotated[Features, BY_ADDRESS]


@kernel
def _note(scene: Scene, trait: int, a: int, b: int = 0, c: int = 0, d: int = 0, value: float = 1.0) -> None:
    append(scene.features, OPTION_BUCKETS + bucket_of(trait, a, b, c, d), value)


@kernel
def item_label(game: Game, move: int) -> int:
    item = item_of(move)
    if item == NONE or kind_of(move) == Act.REROLL:
        return item
    return game.scenario.abilities[item].label if kind_of(move) == Act.USE else game.scenario.pieces[item].label


@kernel
def set_scene(game: Game, scene: Scene, features: Features, hint: int) -> None:
    scene.foe_areas = areas_of_all(game, game.sides[1 - game.decider] & on_board(game))
    scene.hint, scene.routed, scene.features = hint, NONE, features


@kernel
def _routes(game: Game, mind: Mind, scene: Scene, model: int) -> RouteTable:
    if scene.routed != model:
        scene.routed, scene.routes = model, routes_for(game, mind, model)
    return scene.routes


@kernel
def _note_approach(scene: Scene, who: int, bearing: int, here: int, to: int, areas: Bits) -> None:
    if areas:
        after = nearest(scene.routes, to, areas)
        change = clipped(after - nearest(scene.routes, here, areas), -2 * _NEAR, 2 * _NEAR) if here != NONE else 0
        way = clipped(change, -1, 1) if here != NONE else 2
        _note(scene, Trait.APPROACH, who, bearing, way, min(after, _NEAR if bearing == Bearing.FOE else 1))
        if change:
            _note(scene, Trait.STRIDE, who, bearing, 0, 0, change / _NEAR)


@kernel
def _note_company(game: Game, scene: Scene, subject: int, area: int) -> None:
    present = game.areas[area].pieces
    foes, friends = present & game.sides[1 - game.decider], present & game.sides[game.decider]
    _note(scene, Trait.COMPANY, subject, min(4, len(foes)), min(2, len(friends)))


@kernel
def _note_destination(game: Game, mind: Mind, scene: Scene, model: int, to: int) -> None:
    """The Overlord's units share their approaches, since there are many and each moves seldom."""
    here, who = game.pieces[model].area, identity(game, model)
    walker = who if is_hero(game, model) or game.scenario.pieces[model].life > 1 else NONE
    _routes(game, mind, scene, model)
    _note(scene, Trait.DESTINATION, walker, to)
    _note_company(game, scene, who, to)
    _note(scene, Trait.IN_SIGHT, who, int(bool(sight(game, to) & scene.foe_areas)))
    for landmark in range(LANDMARKS):
        _note_approach(scene, walker, landmark, here, to, scene.landmarks.areas[landmark])
    _note_approach(scene, who, Bearing.FOE, here, to, scene.foe_areas)
    for hero in game.scenario.heroes & on_board(game) - only(model):
        _note_approach(scene, walker, Bearing.HERO + hero, here, to, only(game.pieces[hero].area))
    if is_hero(game, model):
        _note_approach(scene, NONE, Bearing.SUBGOAL, here, to, mind.memory.intents[model].subgoal.areas)
        _note(scene, Trait.THREAT, who, min(6, int(mind.memory.threat[to] / 2)), int(mind.memory.pinning[to] > 0.5))


@kernel
def _note_step(game: Game, mind: Mind, scene: Scene, model: int, to: int) -> None:
    here, who = game.pieces[model].area, identity(game, model)
    points = min(4, crossing_cost(game, model, here, to)) + step_hindering(game, model, here, to)
    _note(scene, Trait.BORDER, here, to)
    _note(scene, Trait.COST, who, clipped(points - base_points(game, model), -1, 4), int(here in scene.foe_areas))
    _note_destination(game, mind, scene, model, to)


@kernel
def _note_victim(game: Game, scene: Scene, subject: int, who: int, target: int) -> None:
    victim = identity(game, target)
    _note(scene, Trait.TARGET, subject, victim)
    _note(scene, Trait.ACTORS_TARGET, subject, who, victim)
    gems = min(4, reserve(game, target)) if is_hero(game, target) else NONE
    _note(scene, Trait.TARGETS_LIFE, subject, min(8, life(game, target)), gems)
    _note(scene, Trait.TARGETS_AREA, game.pieces[target].area)
    if target in game.face_down | game.face_up:
        known = target in known_faces(game, game.decider)
        _note(scene, Trait.FACE, subject, game.secrets.faces[target] if known else NONE)


@kernel
def _note_tile(game: Game, mind: Mind, scene: Scene, kind: int, tile: int) -> None:
    slot, unit = 0, game.scenario.tiles[tile]
    while slot < game.river_length and game.river[slot] != tile:
        slot += 1
    _note(scene, Trait.TARGET, kind, tile)
    _note(scene, Trait.SLOT, kind, slot)
    if game.scenario.tolls and slot < game.river_length:
        _note(scene, Trait.PRICE, kind, min(12, tile_price(game, slot)))
    _note(scene, Trait.GEMS_LEFT, kind, clipped(reserve(game, OVERLORD_PURSE) - slot - 1, 0, 12), game.activations)
    if unit != NONE:
        models, reaching = game.scenario.units[unit].models & on_board(game), 0
        for model in models:
            away = nearest(_routes(game, mind, scene, model), game.pieces[model].area, scene.foe_areas)
            reaching += away <= game.pieces[model].movement
        _note(scene, Trait.IN_REACH, kind, reaching, len(models))
        _note(scene, Trait.IN_REACH, kind, NONE, tile, 0, reaching / 2)


@kernel
def _note_reroll(game: Game, scene: Scene, move: int) -> None:
    roll, how = game.roll, item_of(move)
    die, shortfall = roll.dice[target_of(move)], clipped(roll.need - roll.total, 0, 6)
    _note(scene, Trait.DIE, how, die.colour, die.face, roll.purpose)
    _note(scene, Trait.SHORTFALL, how, shortfall, roll.purpose, 3 * die.face + die.colour)
    _note(scene, Trait.SHORTFALL, how, shortfall, NONE)
    _note(scene, Trait.GEMS_LEFT, Act.REROLL, how, NONE if roll.payer == NONE else min(8, reserve(game, roll.payer)))


@kernel
def _note_choice(game: Game, mind: Mind, scene: Scene, target: int) -> None:
    frame = top(game)
    secret = frame.task in (Task.HIDING, Task.DEALING, Task.CLUE)
    step = frame.item if secret else frame.step if frame.task == Task.CHOICE else 0
    _note(scene, Trait.ITEM, Act.CHOOSE, frame.task, step, target)
    if game.decision == Decision.VICTIM or (frame.task == Task.CHOICE and frame.kind == Choice.PIECE):
        _note_victim(game, scene, NONE + step, NONE, target)
    elif frame.task == Task.CHOICE and frame.kind == Choice.AREA:
        _note_company(game, scene, 2 * NONE + step, target)
    elif frame.task == Task.CHOICE and frame.kind == Choice.TILE:
        _note_tile(game, mind, scene, NONE + step, target)


@kernel
def _note_aim(game: Game, mind: Mind, scene: Scene, move: int) -> None:
    """Where a throw or an ability goes."""
    kind, model, target, item = kind_of(move), actor_of(move), target_of(move), item_of(move)
    subject = item_label(game, move) + int(kind == Act.THROW)
    if kind == Act.THROW or game.scenario.abilities[item].aim == Aim.AREA:
        _note(scene, Trait.TARGET, kind, subject, target)
        _note_company(game, scene, subject, target)
        _routes(game, mind, scene, model)
        for landmark in range(LANDMARKS):
            _note_approach(scene, subject, landmark, game.pieces[model].area, target, scene.landmarks.areas[landmark])
        for hero in game.areas[target].pieces & game.scenario.heroes:
            _note(scene, Trait.ACTORS_TARGET, subject, NONE, hero)
    elif target != NONE:
        _note_victim(game, scene, subject, identity(game, model), target)


@kernel
def note_group(game: Game, mind: Mind, scene: Scene, move: int, alone: bool, hinted: bool) -> None:
    """What the actions of a group share. `move` is its first, and `alone` if it has no other."""
    kind, model, target, item = kind_of(move), actor_of(move), target_of(move), item_label(game, move)
    who, hint = identity(game, model), scene.hint
    _note(scene, Trait.KIND, game.decision, kind)
    if model != NONE:
        _note(scene, Trait.ACTOR, kind, who)
    if hinted:
        _note(scene, Trait.HINT, game.decision, kind, who)
        _note(scene, Trait.HINT, game.decision, NONE)
    elif hint >= 0:
        _note(scene, Trait.HINTED_KIND, game.decision, kind, kind_of(hint), int(model == actor_of(hint)))
    if kind == Act.MOVE:
        _note_company(game, scene, 3 * NONE + who, game.pieces[model].area)
        _note(scene, Trait.SETTING_OUT, who, NONE, base_points(game, model))
        _note(scene, Trait.SETTING_OUT, who, game.pieces[model].area)
    elif kind == Act.WRECK or kind == Act.LEAP:
        _note_step(game, mind, scene, model, target)
    elif kind == Act.PASS and model != NONE:
        _note(scene, Trait.GEMS_LEFT, kind, who, reserve(game, model))
    elif kind == Act.MELEE or kind == Act.RANGED or kind == Act.WEB:
        _note_victim(game, scene, kind, who, target)
    elif kind == Act.COUNTERATTACK:
        _note_victim(game, scene, kind, who, top(game).actor)
    elif kind == Act.REROLL:
        _note_reroll(game, scene, move)
    elif kind == Act.ACTIVATE or kind == Act.PATROL or kind == Act.DREDGE:
        _note_tile(game, mind, scene, kind, target)
    elif kind == Act.GUARD or kind == Act.BODYGUARD or kind == Act.SACRIFICE:
        over = excess(game, top(game)) if top(game).task == Task.HIT else 0
        _note(scene, Trait.EXCESS, kind, who, clipped(over, 0, 8))
        _note(scene, Trait.MARGIN, kind, clipped(over - life(game, top(game).target), -4, 4))
    elif kind == Act.AGGRESSIVE or kind == Act.CAUTIOUS:
        _note(scene, Trait.GEMS_LEFT, kind, who, reserve(game, model))
        _note(scene, Trait.TIME_LEFT, kind, who, last_round(game) - game.round)
    elif kind == Act.REINFORCE:
        _note_destination(game, mind, scene, model, target)
    elif kind == Act.PASS and game.decision == Decision.CHOICE:
        _note(scene, Trait.ITEM, kind, top(game).step)
    elif kind == Act.CHOOSE:
        _note_choice(game, mind, scene, target)
    elif kind == Act.OPEN or kind == Act.COMMAND:
        _note(scene, Trait.TARGET, kind, game.scenario.pieces[target].label)
    elif item != NONE:
        _note(scene, Trait.ITEM, kind, item)
        _note(scene, Trait.ACTORS_ITEM, kind, who, item, target if kind == Act.GIVE else NONE)
        if alone and (kind == Act.USE or kind == Act.THROW):
            _note_aim(game, mind, scene, move)
    if kind == Act.FLEE or kind == Act.USE:
        _note(scene, Trait.TIME_LEFT, kind, item, last_round(game) - game.round)


@kernel
def _note_blow(game: Game, scene: Scene, move: int) -> None:
    kind, model, target, weapon = kind_of(move), actor_of(move), target_of(move), item_of(move)
    here, gems = game.pieces[model].area, amount_of(move)
    if kind == Act.RANGED:
        blow, pot = Blow.RANGED, ranged_pot(game, model, here, target, weapon, gems)
    else:
        blow, pot = Blow.MELEE, melee_pot(game, model, here, target, weapon, gems, extra_of(move))
    margin = plain_mean(game, pot) - fixed_armor(game, target, blow, weapon, model) - life(game, target)
    _note(scene, Trait.MARGIN, kind, clipped(int(2 * margin + 20), 8, 32), int(weapon == NONE))
    _note(scene, Trait.GEMS, kind, identity(game, target), gems, 2)


@kernel
def note_details(game: Game, mind: Mind, scene: Scene, move: int, hinted: bool, near_hint: bool) -> None:
    """What tells an action from the others of its group. `near_hint`: the hint is in this group."""
    kind, model, item, gems = kind_of(move), actor_of(move), item_label(game, move), amount_of(move)
    who, purse = identity(game, model), purse_of(game, model)
    _note(scene, Trait.ACTORS_ITEM, kind, who, item, NONE + 1)
    _note(scene, Trait.GEMS, kind, who, gems)
    _note(scene, Trait.UNSPENT, kind, 0, 0, 0, gems / 2)
    if purse != NONE:
        _note(scene, Trait.GEMS_LEFT, kind, who, min(8, reserve(game, purse) - gems), 1)
    if extra_of(move) != NONE:
        _note(scene, Trait.EXTRA, kind, identity(game, extra_of(move)))
    if near_hint:
        more = clipped(gems - amount_of(scene.hint), -2, 2)
        _note(scene, Trait.HINTED_DETAIL, kind, more, int(item_of(move) == item_of(scene.hint)), int(hinted))
    if kind == Act.MELEE or kind == Act.PRECISION_STRIKE or kind == Act.RANGED:
        _note_blow(game, scene, move)
    elif kind == Act.USE or kind == Act.THROW:
        _note(scene, Trait.GEMS, kind, item, gems, 1)
        _note_aim(game, mind, scene, move)
    elif (kind == Act.GUARD or kind == Act.BODYGUARD) and top(game).task == Task.HIT:
        _note(scene, Trait.EXCESS, kind, who, clipped(excess(game, top(game)), 0, 8), 1 + gems)
    elif kind == Act.OPEN:
        _note(scene, Trait.MARGIN, kind, who, gems - game.scenario.pieces[target_of(move)].card.difficulty)


@kernel
def note_walk(game: Game, mind: Mind, scene: Scene, model: int, walks: Walks, to: int, advised: int) -> None:
    """`advised` is where the hint leads this model, or NONE. An area that `walks` lacks is a perilous step away."""
    points, risk = (walks.points[to], walks.risk[to]) if to in walks.reached else (1, NONE)
    who, purse, lacking = identity(game, model), purse_of(game, model), points - base_points(game, model)
    _note(scene, Trait.COST, who, clipped(lacking, -2, 6), 2 + int(points == 0))
    if lacking > 0:
        _note(scene, Trait.UNSPENT, Act.MOVE, 0, 0, 0, lacking / 2)
    if purse != NONE:
        _note(scene, Trait.GEMS_LEFT, Act.MOVE, who, clipped(reserve(game, purse) - max(0, lacking), 0, 8), 1)
    if risk:
        _note(scene, Trait.RISK, min(risk, 4))
    if advised != NONE:
        _note(scene, Trait.OFF_COURSE, game.decision, min(_NEAR, game.scenario.distance[advised][to]), int(points == 0))
    _note_destination(game, mind, scene, model, to)
