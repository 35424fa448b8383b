"""A decision as two menus: groups of legal actions, then the details within the chosen group.

Two steps keep the many ways to throw a sword from outweighing the one way to flee. What `seasoned` would play is a
feature like the others, with a head start. A model's steps are one group, whose details are all the areas that it can
walk to: chance would never string together the steps of another route.
"""

from math import exp

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.heuristic.overruling import end_of_walk, hold_back, walk_to, walks_of
from sim.ai.heuristic.reachable_areas import Walks
from sim.ai.mind import Mind
from sim.ai.network.landmarks import find_landmarks
from sim.ai.network.layers import forward, score
from sim.ai.network.option_features import Scene, note_details, note_group, note_walk, set_scene
from sim.ai.network.position_features import note_position, note_secrets
from sim.ai.players import Deliberation, Menu, Option
from sim.engine.legal_actions import Legal
from sim.engine.machine import legal_actions
from sim.engine.state.actions import Act, action, actor_of, item_of, kind_of, target_of
from sim.engine.state.game import Decision, Game
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import entry, kernel
from sim.jit.records import scratch

HEAD_START = 2.0  # of the hint, as a logit


@kernel
def group_of(move: int) -> int:
    """The engine lists the actions of a group together, but for steps."""
    kind = kind_of(move)
    if kind == Act.MOVE:
        return action(kind, actor_of(move))
    if kind == Act.THROW or kind == Act.USE:
        return action(kind, actor_of(move), NONE, item_of(move))
    if kind in (Act.MELEE, Act.PRECISION_STRIKE):
        return action(Act.MELEE, actor_of(move), target_of(move))
    if kind in (Act.RANGED, Act.OPEN, Act.GUARD, Act.BODYGUARD, Act.HIDE):
        return action(kind, actor_of(move), target_of(move))
    return move


@kernel
def _open_option(deliberation: Deliberation, menu: Menu, move: int, hinted: bool) -> Option:
    option = deliberation.options[menu.options.end]
    menu.options.end += 1
    option.move, option.hinted, option.features.start = move, hinted, deliberation.features.count
    return option


@kernel
def _weigh(game: Game, mind: Mind, menu: Menu, shown: bool) -> None:
    deliberation, network = mind.deliberation, mind.players.networks[game.decider]
    best, total, tried = -1e30, 0.0, 0.0
    for index in range(menu.options.start, menu.options.end):
        option = deliberation.options[index]
        option.logit = score(network, deliberation.features, option.features, deliberation.hidden)
        option.logit += HEAD_START if option.hinted and shown else 0.0
        best = max(best, option.logit)
    for index in range(menu.options.start, menu.options.end):
        option = deliberation.options[index]
        option.logit -= best
        option.chance = exp(option.logit)
        total += option.chance
        option.tried = option.chance * (1 - deliberation.neglect * option.hinted)  # it has had its share already
        tried += option.tried
    for index in range(menu.options.start, menu.options.end):
        deliberation.options[index].chance /= total
        deliberation.options[index].tried /= tried


@kernel
def _scene(game: Game, mind: Mind, shown: bool, scene: Scene) -> Scene:
    find_landmarks(game, mind, game.decider, scene.landmarks)
    set_scene(game, scene, mind.deliberation.features, mind.deliberation.hint if shown else NOTHING_TO_DO)
    return scene


@kernel
def _offer_groups(game: Game, mind: Mind, scene: Scene, shown: bool) -> None:
    deliberation, legal, walkers, end = mind.deliberation, mind.legal, EMPTY, 0
    menu, hint = deliberation.menus[0], deliberation.hint
    legal_actions(game, legal)
    while end < legal.count:
        start, group = end, group_of(legal.actions[end])
        while end < legal.count and group_of(legal.actions[end]) == group:
            end += 1
        if kind_of(group) != Act.MOVE or actor_of(group) not in walkers:
            walkers |= only(actor_of(group) if kind_of(group) == Act.MOVE else NONE)
            option = _open_option(deliberation, menu, legal.actions[start], group == group_of(hint))
            note_group(game, mind, scene, option.move, end == start + 1, option.hinted and shown)
            option.actions.start, option.actions.end, option.features.end = start, end, deliberation.features.count
    if shown and game.decision == Decision.HERO_ACTION and game.passing == NONE and actor_of(hint) != NONE:
        option = _open_option(deliberation, menu, hold_back(actor_of(hint)), False)
        note_group(game, mind, scene, option.move, True, False)
        option.actions.start, option.actions.end, option.features.end = end, end, deliberation.features.count


@kernel
def _legal_steps(legal: Legal, group: Option) -> Bits:
    areas = EMPTY
    for index in range(group.actions.start, legal.count):
        move = legal.actions[index]
        areas |= only(target_of(move) if group_of(move) == group_of(group.move) else NONE)
    return areas


@kernel
def _offer_walks(game: Game, mind: Mind, scene: Scene, group: Option, shown: bool) -> None:
    """Each legal step, and the order to walk to each area beyond. A model that is told to move may also stay."""
    deliberation, model, steps = mind.deliberation, actor_of(group.move), _legal_steps(mind.legal, group)
    walks, here, hint = walks_of(game, mind, model, scratch(Walks)), game.pieces[model].area, deliberation.hint
    advised = end_of_walk(game, mind, hint, walks) if group.hinted else NONE
    for area in steps & walks.reached:
        walks.reached -= only(area if walks.previous[area] != here and area != advised else NONE)  # a way round
    may_stay = group.hinted and game.passing == NONE
    for area in (walks.reached | steps | only(advised)) - only(NONE if may_stay else here):
        move = hint if area == advised else action(Act.MOVE, model, area) if area in steps else walk_to(model, area)
        move = walk_to(model, area) if move == hint and area != advised else move  # to stop after the hint's step
        option = _open_option(deliberation, deliberation.menus[1], move, area == advised)
        note_walk(game, mind, scene, model, walks, area, advised if shown else NONE)
        option.area, option.features.end = area, deliberation.features.count


@kernel
def _offer_actions(game: Game, mind: Mind, scene: Scene, group: Option, shown: bool) -> None:
    deliberation = mind.deliberation
    for index in range(group.actions.start, group.actions.end):
        move = mind.legal.actions[index]
        option = _open_option(deliberation, deliberation.menus[1], move, move == deliberation.hint)
        note_details(game, mind, scene, move, option.hinted and shown, group.hinted and shown)
        option.features.end = deliberation.features.count


@entry
def weigh_groups(game: Game, mind: Mind, hint: int, shown: bool) -> None:
    """Fill the first menu. Unless the hint is `shown`, the network does not see it."""
    deliberation = mind.deliberation
    features, menu = deliberation.features, deliberation.menus[0]
    deliberation.hint, features.count = hint, 0
    note_position(game, mind, features)
    deliberation.public.end = features.count
    note_secrets(game, game.decider, features)
    deliberation.known.end = features.count
    forward(mind.players.networks[game.decider], features, deliberation.known, deliberation.hidden)
    menu.options.end = 0
    _offer_groups(game, mind, _scene(game, mind, shown, scratch(Scene)), shown)
    _weigh(game, mind, menu, shown)


@entry
def weigh_details(game: Game, mind: Mind, shown: bool) -> None:
    """Fill the second menu, for the group chosen in the first."""
    deliberation = mind.deliberation
    group, menu = deliberation.options[deliberation.menus[0].chosen], deliberation.menus[1]
    menu.options.start = menu.options.end = menu.chosen = deliberation.menus[0].options.end
    walking = kind_of(group.move) == Act.MOVE
    if group.actions.end <= group.actions.start + 1 and not walking:
        option = _open_option(deliberation, menu, group.move, group.hinted)
        option.features.end, option.logit, option.chance, option.tried = option.features.start, 0.0, 1.0, 1.0
        return
    scene = _scene(game, mind, shown, scratch(Scene))
    if walking:
        _offer_walks(game, mind, scene, group, shown)
    else:
        _offer_actions(game, mind, scene, group, shown)
    _weigh(game, mind, menu, shown)
