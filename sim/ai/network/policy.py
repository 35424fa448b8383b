"""The learned policy: a softmax over groups of legal actions, then one over the details within the chosen group.

Two steps keep the many ways to throw a sword from outweighing the one way to flee. What `seasoned` would play is a
feature like the others, with a head start.
"""

from math import exp

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.heuristic.overruling import overrule
from sim.ai.mind import Mind
from sim.ai.network.gate import Gate, foreseen, take_glance
from sim.ai.network.landmarks import find_landmarks
from sim.ai.network.layers import forward, score
from sim.ai.network.option_features import Scene, note_details, note_group, retraces, set_scene
from sim.ai.network.position_features import note_position, note_secrets
from sim.ai.players import Deliberation, Menu, Option
from sim.engine.machine import legal_actions
from sim.engine.state.actions import Act, action, actor_of, item_of, kind_of, target_of
from sim.engine.state.chance import draw
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game, Stream, Task
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import call, entry, kernel
from sim.jit.hashing import mix
from sim.jit.records import scratch

HEAD_START = 2.0  # of the hint, as a logit
RETRACING = -3.0  # likewise, of a step back that is not the hint: in a strange position, habits go round in circles
LONGEST_TURN = 400  # actions, after which the hint is played: an action that is free could be repeated for ever

_HIDING, _GUESSING, _OPEN_PLAY = 0.02, 0.15, 0.6  # thresholds for `sample`
_UNDISPUTED = 0.08  # below this chance of a dispute, the hint is played at a glance


@kernel
def uniform(stream: Stream) -> float:
    return (draw(stream) & (1 << 53) - 1) / (1 << 53)


@kernel
def group_of(move: int) -> int:
    """The engine lists the actions of a group together."""
    kind = kind_of(move)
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
def _liking(deliberation: Deliberation, option: Option) -> float:
    """A whim leans the same way at every decision, so it leads further afield than chance does."""
    total = 0.0
    for index in range(option.features.start, option.features.end):
        total += (mix(deliberation.whim, deliberation.features.at[index].bucket) & 1023) / 511.5 - 1
    return deliberation.wildness * total


@kernel
def _weigh(game: Game, mind: Mind, menu: Menu, shown: bool) -> None:
    deliberation, network = mind.deliberation, mind.players.networks[game.decider]
    best, total, tried = -1e30, 0.0, 0.0
    for index in range(menu.options.start, menu.options.end):
        option = deliberation.options[index]
        option.logit = score(network, deliberation.features, option.features, deliberation.hidden)
        option.logit += HEAD_START if option.hinted and shown else 0.0
        option.logit += RETRACING if retraces(mind, option.move) and not option.hinted else 0.0
        option.logit += _liking(deliberation, option) if deliberation.wildness else 0.0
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


@entry
def weigh_groups(game: Game, mind: Mind, hint: int, shown: bool) -> None:
    """Fill the first menu. Unless the hint is `shown`, the network does not see it."""
    deliberation, legal = mind.deliberation, mind.legal
    features, menu = deliberation.features, deliberation.menus[0]
    deliberation.hint, features.count = hint, 0
    note_position(game, mind, features)
    deliberation.public.end = features.count
    note_secrets(game, game.decider, features)
    deliberation.known.end = features.count
    forward(mind.players.networks[game.decider], features, deliberation.known, deliberation.hidden)
    legal_actions(game, legal)
    scene, hinted_group, end = _scene(game, mind, shown, scratch(Scene)), group_of(hint), 0
    menu.options.end = 0
    while end < legal.count:
        start, group = end, group_of(legal.actions[end])
        while end < legal.count and group_of(legal.actions[end]) == group:
            end += 1
        option = _open_option(deliberation, menu, legal.actions[start], group == hinted_group)
        note_group(game, mind, scene, option.move, end == start + 1, option.hinted and shown)
        option.actions.start, option.actions.end, option.features.end = start, end, features.count
    _weigh(game, mind, menu, shown)


@entry
def weigh_details(game: Game, mind: Mind, shown: bool) -> None:
    """Fill the second menu, for the group chosen in the first."""
    deliberation = mind.deliberation
    group, menu = deliberation.options[deliberation.menus[0].chosen], deliberation.menus[1]
    menu.options.start = menu.options.end = menu.chosen = deliberation.menus[0].options.end
    if group.actions.end == group.actions.start + 1:
        option = _open_option(deliberation, menu, group.move, group.hinted)
        option.features.end, option.logit, option.chance, option.tried = option.features.start, 0.0, 1.0, 1.0
        return
    scene = _scene(game, mind, shown, scratch(Scene))
    for index in range(group.actions.start, group.actions.end):
        move = mind.legal.actions[index]
        option = _open_option(deliberation, menu, move, move == deliberation.hint)
        note_details(game, mind, scene, move, option.hinted and shown, group.hinted and shown)
        option.features.end = deliberation.features.count
    _weigh(game, mind, menu, shown)


@kernel
def _draw_from(mind: Mind, menu: Menu, threshold: float) -> None:
    options, least, total = mind.deliberation.options, 0.0, 0.0
    for index in range(menu.options.start, menu.options.end):
        least = max(least, options[index].tried * threshold)
    for index in range(menu.options.start, menu.options.end):
        total += options[index].tried if options[index].tried >= least else 0.0
    left, menu.chosen = uniform(mind.stream) * total, menu.options.start
    for index in range(menu.options.start, menu.options.end):
        if options[index].tried >= least and left >= 0:
            menu.chosen = index
            left -= options[index].tried


@kernel
def sample(game: Game, mind: Mind, hint: int, threshold: float) -> int:
    """An action, drawn among the options that are at least `threshold` times as likely as the likeliest."""
    menus = mind.deliberation.menus
    weigh_groups(game, mind, hint, True)
    _draw_from(mind, menus[0], threshold)
    weigh_details(game, mind, True)
    _draw_from(mind, menus[1], threshold)
    return mind.deliberation.options[menus[1].chosen].move


@kernel
def commit(game: Game, mind: Mind, hint: int, move: int) -> None:
    """Remember what is about to be played."""
    memory, walker = mind.memory, actor_of(move) if kind_of(move) == Act.MOVE else NONE
    trodden = memory.trodden if walker == memory.walker else EMPTY
    memory.walker, memory.trodden = walker, EMPTY if walker == NONE else trodden | only(game.pieces[walker].area)
    memory.strayed = move != hint
    overrule(game, mind, hint, move)


@kernel
def keeps_a_secret(game: Game) -> bool:
    """Whether the other side must not foresee this choice."""
    return top(game).task in (Task.HIDING, Task.DEALING, Task.CLUE)


@kernel
def threshold_in_play(game: Game) -> float:
    """Unlikely options are there for training's sake, but a guessing game is lost by whoever can be foreseen."""
    if keeps_a_secret(game):
        return _HIDING
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        if deal.pieces & game.face_down & (game.seen_by[Side.HEROES] | game.seen_by[Side.OVERLORD]):
            return _GUESSING
    for thing in game.placed[Place.HIDDEN]:
        if game.pieces[thing].known_to != Side.NEITHER and len(game.pieces[thing].suspects) > 1:
            return _GUESSING
    return _OPEN_PLAY


@kernel
def need_players(mind: Mind) -> None:
    if not mind.trained:
        raise ValueError("only `trained` and `master` are given players")


@entry
def play_trained(game: Game, mind: Mind, adviser: int) -> int:
    """`adviser` is the address of the `decide` that gives the hint."""
    need_players(mind)
    hint = call(adviser, game, mind)
    routine = game.actions > LONGEST_TURN or foreseen(take_glance(game, mind, hint), Gate.DISPUTE) < _UNDISPUTED
    move = hint if routine else sample(game, mind, hint, threshold_in_play(game))
    commit(game, mind, hint, move)
    return move
