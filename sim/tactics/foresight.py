"""Judging a scenario's own events, actions and choices, by trying each on a copy of the game."""

from sim.engine.actions import Act, action
from sim.engine.board import areas_of
from sim.engine.chance import below, draw, one_of
from sim.engine.codes import Counter, Place, Side
from sim.engine.expressions import distance
from sim.engine.game import OVERLORD_PURSE, Game, Task
from sim.engine.gems import life, reserve
from sim.engine.jit.bits import EMPTY, NONE, Bits, only
from sim.engine.jit.compile import entry, kernel
from sim.engine.jit.records import scratch
from sim.engine.limits import MAX_COUNTERS
from sim.engine.script import Choice
from sim.engine.stack import top
from sim.engine.stats import enemies_of, on_board
from sim.tactics.mind import Mind, our_goals
from sim.tactics.playout import Dream, imagine, play_on
from sim.tactics.routes import chart_for
from sim.tactics.stakes import WINNING, is_ours, stake

_TRIALS = 2  # for each option, against the luck of the dice
_DEEPEST = 2  # choices within choices
_MOST_OPTIONS = 8


@kernel
def _change(before: Game, after: Game, mind: Mind, piece: int) -> float:
    """What has happened to a piece is worth this much to its owner."""
    was, now = piece in on_board(before), piece in on_board(after)
    if not (was or now) or piece in after.placed[Place.FLED] | after.placed[Place.HELD]:
        return 0.0
    wound, death = stake(before if was else after, mind, piece)
    change = wound * (life(after, piece) * now - life(before, piece) * was) + death * (int(now) - int(was))
    if piece in before.scenario.models - before.scenario.heroes:
        change += 0.5 * (_pressure(after, mind, piece) - _pressure(before, mind, piece))
    return change


@kernel
def _pressure(game: Game, mind: Mind, model: int) -> float:
    """A model counts for more the nearer it is to an enemy."""
    if model not in on_board(game):
        return 0.0
    foes = EMPTY
    for foe in enemies_of(game, model) & on_board(game):
        foes |= areas_of(game, foe)
    return (
        2 * mind.briefing.menace[game.scenario.pieces[model].unit] / (1 + distance(game, areas_of(game, model), foes))
    )


@kernel
def _remoteness(game: Game, mind: Mind, hero: int) -> int:
    """From his errand, as the heroes know it; from the Overlord's wards, as he guesses it."""
    areas = mind.memory.intents[hero].errand.areas if mind.side == Side.HEROES else EMPTY
    for ward in mind.briefing.goals[Side.HEROES].quarry & on_board(game) if not areas else EMPTY:
        areas |= areas_of(game, ward)
    return min(12, distance(game, areas_of(game, hero), areas))


@kernel
def _appraise(before: Game, after: Game, mind: Mind) -> float:
    if after.over:
        return WINNING if after.winner == mind.side else -WINNING
    gain = 0.0
    for piece in before.scenario.models | before.scenario.fragile:
        gain += _change(before, after, mind, piece) * (1 if is_ours(before, mind, piece) else -1)
    heroes_gain = float(reserve(before, OVERLORD_PURSE) - reserve(after, OVERLORD_PURSE))
    heroes_gain += 2 * (before.counters[Counter.RECOVERY] - after.counters[Counter.RECOVERY])
    for hero in before.scenario.heroes & on_board(before) & on_board(after):
        heroes_gain += reserve(after, hero) - reserve(before, hero)
        heroes_gain += 2 * (len(after.pieces[hero].things) - len(before.pieces[hero].things))
        heroes_gain += _remoteness(before, mind, hero) - _remoteness(after, mind, hero)
    for counter in range(MAX_COUNTERS):
        gain += 3 * our_goals(mind).counters[counter] * (after.counters[counter] - before.counters[counter])
    return gain + (heroes_gain if mind.side == Side.HEROES else -heroes_gain)


@kernel
def _at_rest(game: Game) -> int:
    """The depth of the turn or activation that the pending work belongs to."""
    for depth in range(game.depth, 1, -1):
        if game.stack[depth - 1].task <= Task.ACTIVATION:
            return depth
    return 2


@entry
def _try(game: Game, mind: Mind, move: int, key: int) -> float:
    dream, gain, trials = scratch(Dream), 0.0, _TRIALS if mind.depth == 0 else 1
    for trial in range(trials):
        imagine(game, mind, key + trial, dream)
        play_on(dream, move, _at_rest(game))
        gain += _appraise(game, dream.game, mind)
    return gain / trials


@kernel
def foresee(game: Game, mind: Mind, move: int) -> float:
    """What an action gains, its gems counted, once all that it sets off has run."""
    return _try(game, mind, move, draw(mind.stream) >> 1) if mind.depth < _DEEPEST else 0.0


@kernel
def _choose_hiding_place(game: Game, mind: Mind, areas: Bits) -> int:
    """By lot, or the seekers would learn it; but far from them more often than near."""
    chosen, total = NONE, 0
    for area in areas:
        nearest = 20
        for foe in game.scenario.sides[1 - mind.side] & on_board(game):
            nearest = min(nearest, chart_for(game, mind, foe).cost[game.pieces[foe].area][area])
        total += 1 + nearest
        if below(mind.stream, total) <= nearest:
            chosen = area
    return chosen


@kernel
def _shortlist(game: Game, mind: Mind, options: Bits) -> Bits:
    """Of many areas, those with an enemy in them; then a few by lot."""
    kept = EMPTY
    if len(options) > _MOST_OPTIONS and top(game).kind == Choice.AREA:
        for area in options:
            kept |= only(area if game.areas[area].pieces & game.scenario.sides[1 - mind.side] else NONE)
    while options - kept and len(kept) < _MOST_OPTIONS:
        kept |= only(one_of(mind.stream, options - kept))
    return kept


@kernel
def choose_by_trying(game: Game, mind: Mind) -> int:
    options = top(game).members
    if top(game).task == Task.HIDING:
        return action(Act.CHOOSE, NONE, _choose_hiding_place(game, mind, options))
    best, most = one_of(mind.stream, options), -2 * WINNING
    key = draw(mind.stream) >> 1
    for option in _shortlist(game, mind, options) if mind.depth < _DEEPEST else EMPTY:
        gain = _try(game, mind, action(Act.CHOOSE, NONE, option), key)
        if gain > most:
            best, most = option, gain
    return action(Act.CHOOSE, NONE, best)
