"""Judging a scenario's own events, actions and choices, by trying each on a copy of the game."""

from sim.ai.evaluation.piece_values import WINNING
from sim.ai.evaluation.position_value import appraise
from sim.ai.mind import TRIALS, Mind, routes_for
from sim.ai.search.rollout import Rollout, imagine, roll_out, seat_minds
from sim.engine.machine import apply, copy_game, is_legal
from sim.engine.queries.stats import on_board, unit_of
from sim.engine.rules.placing import put
from sim.engine.state.actions import PASS, Act, action, actor_of, kind_of
from sim.engine.state.chance import below, draw, one_of
from sim.engine.state.codes import SIDES, Place
from sim.engine.state.game import Decision, Game, Piece, Task
from sim.engine.state.limits import MAX_TOKENS
from sim.engine.state.script import Choice
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import call, entry, kernel
from sim.jit.hashing import mix
from sim.jit.records import scratch

_HEATS = 2  # of a trial, against the luck of the dice. Tiles and choices that minds must play out get one
_DEEPEST = 2  # choices within choices
_MOST_TRIED_WITHIN = 2  # a trial's choices; later ones are by lot
_MOST_ACTIONS_WITHIN = 8  # that are tried in a trial, or reactions to reactions would take seconds a game
_MOST_OPTIONS, _MOST_WITHIN_A_TRIAL = 8, 3


@kernel
def _at_rest(game: Game) -> int:
    """The depth of the turn or activation that the pending work belongs to."""
    for depth in range(game.depth, 1, -1):
        if game.stack[depth - 1].task <= Task.ACTIVATION:
            return depth
    return 2


@kernel
def _draws(game: Game) -> int:
    """A count that any roll, drawing of lots or discovery changes."""
    count = -len(game.face_down | game.placed[Place.HIDDEN] | game.placed[Place.DECK])
    for side in range(SIDES):
        count += game.secrets.dice[side].count
    return count


@kernel
def _play_out(mind: Mind, rollout: Rollout, move: int) -> bool:
    """Whether anyone had a say. Most trials need no minds, which are slow to copy."""
    game, turn, depth = rollout.game, rollout.game.turn, _at_rest(rollout.game)
    series = top(game).step if top(game).task == Task.CHOICE else 0
    apply(game, move)
    if game.over or game.depth <= depth or game.turn != turn:
        return False
    seat_minds(mind, rollout)
    for side in range(2):
        rollout.minds[side].trying, rollout.minds[side].series = True, series
    roll_out(rollout, call(mind.model, game, rollout.minds[game.decider]), depth)
    return True


@kernel
def is_reacting(game: Game) -> bool:
    return game.decision == Decision.GUARD or game.decision == Decision.REACT


@entry
def _try(game: Game, mind: Mind, move: int, key: int, area: int) -> float:
    """Unless `area` is NONE, the actor is first set down there."""
    rollout, before, gain, heats = scratch(Rollout), game, 0.0, _HEATS if mind.depth == 0 else 1
    for heat in range(heats):
        imagine(game, mind, key + heat, rollout)
        mind.atlas.trials += 1
        if area != NONE:
            put(rollout.game, actor_of(move), Place.BOARD, area)
            before = copy_game(scratch(Game), rollout.game)
        if not is_legal(rollout.game, move):
            return -WINNING
        draws, disputed = _draws(rollout.game), _play_out(mind, rollout, move)
        gain += appraise(before, rollout.game, mind)
        certain = _draws(rollout.game) == draws and rollout.game.turn == game.turn
        if heat == 0 and (certain or (disputed and kind_of(move) != Act.USE and not is_reacting(game))):
            return gain
    return gain / heats


@kernel
def may_try(mind: Mind) -> bool:
    return mind.depth < _DEEPEST and mind.actions_tried < _MOST_ACTIONS_WITHIN


@kernel
def _instead_of_reacting(game: Game, mind: Mind) -> int:
    """The guard, if any. Set against a pass, a useless reaction would get the credit for the guard that follows it."""
    refused = mind.memory.refused
    mind.memory.refused |= game.scenario.reactions
    move = call(mind.model, game, mind)
    mind.memory.refused = refused
    return move


@kernel
def one_ply_gain(game: Game, mind: Mind, move: int, area: int = NONE) -> float:
    """What an action gains, its gems counted, once all that it sets off has run. A reaction is set against none."""
    if not may_try(mind):
        return 0.0
    mind.actions_tried += mind.trying
    key = draw(mind.stream) >> 1
    gain = _try(game, mind, move, key, area)
    return gain - _try(game, mind, _instead_of_reacting(game, mind), key, NONE) if is_reacting(game) else gain


@kernel
def recalled_gain(game: Game, mind: Mind, move: int, area: int, fresh: bool) -> float:
    """As `one_ply_gain`. Unless it must be `fresh`, a gain that was found earlier in the turn is taken to stand."""
    key = mix(mix(move, game.turn), game.pieces[actor_of(move)].area if area == NONE else area)
    trial = mind.memory.trials[key & TRIALS - 1]
    if trial.key != key or (trial.actions != game.actions and (fresh or trial.gain <= 0)):
        trial.key, trial.actions, trial.gain = key, game.actions, one_ply_gain(game, mind, move, area)
    return trial.gain


@kernel
def _choose_hiding_place(game: Game, mind: Mind, areas: Bits) -> int:
    """By lot, or the seekers would learn it; but far from them more often than near."""
    chosen, total = NONE, 0
    for area in areas:
        nearest = 20
        for foe in game.sides[1 - mind.side] & on_board(game):
            nearest = min(nearest, routes_for(game, mind, foe).cost[game.pieces[foe].area][area])
        total += 1 + nearest
        if below(mind.stream, total) <= nearest:
            chosen = area
    return chosen


@kernel
def _are_alike(one: Piece, other: Piece) -> bool:
    for token in range(MAX_TOKENS):
        if one.tokens[token] != other.tokens[token]:
            return False
    return one.modifiers == other.modifiers and not one.things | other.things


@kernel
def one_of_each_kind(game: Game, pieces: Bits) -> Bits:
    """The plain minions of one unit in one area are all alike."""
    plain = pieces & game.scenario.models & on_board(game) - game.scenario.heroes - game.face_down - game.face_up
    for model in plain:
        if model in pieces and game.scenario.pieces[model].life == 1:
            state = game.pieces[model]
            for other in plain & unit_of(game, model).models & game.areas[state.area].pieces - only(model):
                pieces -= only(other if _are_alike(state, game.pieces[other]) else NONE)
    return pieces


@kernel
def shortlist(game: Game, mind: Mind, options: Bits, are_areas: bool) -> Bits:
    """Of many areas, those with an enemy in them; then a few by lot."""
    kept, most = EMPTY, _MOST_WITHIN_A_TRIAL if mind.trying else _MOST_OPTIONS
    if len(options) > most and are_areas:
        for area in options:
            kept |= only(area if game.areas[area].pieces & game.sides[1 - mind.side] else NONE)
    while options - kept and len(kept) < most:
        kept |= only(one_of(mind.stream, options - kept))
    return kept


@kernel
def choose_by_trying(game: Game, mind: Mind) -> int:
    options = top(game).members
    if top(game).task == Task.HIDING:
        return action(Act.CHOOSE, NONE, _choose_hiding_place(game, mind, options))
    if top(game).task == Task.DEALING or top(game).task == Task.CLUE:  # by lot, or the other side would learn from it
        return action(Act.CHOOSE, NONE, one_of(mind.stream, options))
    options = one_of_each_kind(game, options) if top(game).kind == Choice.PIECE else options
    best, most = one_of(mind.stream, options), -2 * WINNING
    if mind.trying and mind.series == top(game).step:  # it will be tried in its turn
        return PASS if top(game).extra else action(Act.CHOOSE, NONE, best)
    key = draw(mind.stream) >> 1
    for option in shortlist(game, mind, options, top(game).kind == Choice.AREA) if mind.depth < _DEEPEST else EMPTY:
        gain = _try(game, mind, action(Act.CHOOSE, NONE, option), key, NONE)
        if gain > most:
            best, most = option, gain
    declines = top(game).extra and mind.depth < _DEEPEST and _try(game, mind, PASS, key, NONE) > most
    mind.choices_tried += mind.trying
    if mind.choices_tried == _MOST_TRIED_WITHIN:  # or a long series would take the square of its length
        mind.depth = _DEEPEST
    return PASS if declines else action(Act.CHOOSE, NONE, best)
