"""Aggressive or Cautious: what a hero could do this turn, against the gems that he would recover by resting."""

from sim.ai.analysis.goals import Want
from sim.ai.candidates import Candidate, Means
from sim.ai.evaluation.assault import weigh_assault
from sim.ai.evaluation.combat_strength import full_strength, passive_defence
from sim.ai.evaluation.piece_values import main_quarry, turns_left
from sim.ai.evaluation.threats import expected_wounds
from sim.ai.evaluation.travel_time import breakout, captors, journey, leaves_the_board, teleport_of
from sim.ai.heuristic.attacks import room_on
from sim.ai.heuristic.heroes.actions import best_command, take_bearings
from sim.ai.heuristic.heroes.turn_plan import arrival_gain, best_candidate, exit_gain, take_stock, worth_there
from sim.ai.heuristic.multiplier_features import read_features
from sim.ai.heuristic.multipliers import is_close, tips_to_yes
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import Head
from sim.ai.multipliers.network import Features
from sim.ai.search.perturbation import jitter
from sim.dice.constants import AGGRESSIVE_RECOVERY
from sim.engine.queries.gems import is_a_leader, life, reserve
from sim.engine.queries.stats import has
from sim.engine.rules.turns import recovery
from sim.engine.state.actions import Act, action, kind_of
from sim.engine.state.codes import Side, Skill, Space, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first
from sim.jit.compile import kernel
from sim.jit.records import scratch

_FREE_STEPS = 0.093  # how much base movement counts: it is lost if it is not used
_SOONER = 0.16  # how much a candidate counts, which could also be done later
_STRIKE_NOW = 0.32  # or an attack, whose target may be gone by then
_IN_A_HURRY = 2.6  # how much more both count when time is short
_ORDERS = 1.2  # times the best order to an ally
_SPENT = 0.23  # how much more a rest is worth for each gem that he would be short of a useful turn
_USEFUL_TURN = 2.4  # gems
_UNDER_THREAT = 0.038  # and for each wound that he expects
_READY = 4.6  # standing by the quarry at full strength: a turn of rest would let the Overlord recover too
_STORMING = 4.6  # taking part in a breach
_BIDING = 5.2  # waiting for one
_FAIR_BREACH = 0.55
_GUARD_UP = 0.033  # how much less striking now is worth for each gem that the Overlord could Guard with
_DEADLINE = 0.75  # each movement point that a hero would lack to get out in time
_HARASSED = 0.48  # gems that he will lose on the way, each turn
_MARGIN = 2.3  # movement points
_EVEN = 1.5  # added to both sides of the balance, which leaves small stakes to the network
_IDLE = 0.94  # a turn without a subgoal


@kernel
def _subgoal_now(game: Game, mind: Mind, means: Means) -> tuple[float, float, int]:
    """What base movement gains toward his subgoal, what the rest of it gains, and the gems that it takes."""
    hero, subgoal = means.model, mind.memory.intents[means.model].subgoal
    state, teleport, leaving = game.pieces[hero], teleport_of(game, mind, hero), leaves_the_board(mind, subgoal)
    points = journey(game, mind, hero, state.area, subgoal.areas) + int(leaving)
    if points == 0 or points >= NO_WAY:
        return 0.0, 0.0, 0
    delay = 0.0 if teleport != NONE else breakout(game, mind, hero, state.area)
    if delay > means.gems + (0 if captors(game, hero, state.area) else state.movement - 1):
        return 0.0, 0.0, 0
    walks = teleport == NONE or points <= state.movement
    free = min(points + int(delay), state.movement) if walks else 0
    needed = points + int(delay) - free
    gems = min(needed, means.gems if not walks else room_on(game, means, Space.MOVE) + int(delay))
    gain = gems * max(0.0, means.pace - means.price)
    if gems == needed and gems <= means.gems:
        area = first(subgoal.areas)
        gain += exit_gain(game, mind, means) if leaving else arrival_gain(game, mind, means, subgoal, area)
        if len(subgoal.areas) == 1 and area not in mind.memory.suspects:
            candidate = scratch(Candidate)
            gain += worth_there(game, mind, means, area, gems, candidate)
            gems += candidate.gems
    return free * means.pace, gain, gems


@kernel
def _should_muster(game: Game, mind: Mind, hero: int, gems: int) -> bool:
    """Whether he is within a move of a tough enemy, but short of the gems to get there and strike in full."""
    intent, state = mind.memory.intents[hero], game.pieces[hero]
    for captor in captors(game, hero, state.area) & mind.memory.captors:
        if life(game, captor) > 1:
            return gems < full_strength(game, hero)
    if intent.subgoal.want != Want.KILL:
        return False
    bought = max(0, journey(game, mind, hero, state.area, intent.subgoal.areas) - state.movement)
    return bought <= game.scenario.sheets[hero].limits[Space.MOVE] and gems < bought + full_strength(game, hero)


@kernel
def _shortfall(game: Game, mind: Mind, hero: int, gems: int, turns: int) -> float:
    """The movement points that a hero on his way out would lack, with these gems and turns, all Aggressive."""
    area = game.pieces[hero].area
    fighting = 0.0 if has(game, hero, Skill.EVASIVE) else breakout(game, mind, hero, area)
    points = journey(game, mind, hero, area, mind.memory.intents[hero].subgoal.areas) + 1
    bought = min(gems - fighting - _HARASSED * turns, turns * game.scenario.sheets[hero].limits[Space.MOVE])
    return max(0.0, points + _MARGIN - turns * game.pieces[hero].movement - bought)


@kernel
def _gain_by_resting(game: Game, mind: Mind, hero: int, active: int, resting: int) -> float:
    """Toward getting out in time. Below 0 if he needs this turn's movement more than the gems."""
    turns = turns_left(game, mind.side)
    gems = reserve(game, hero) + AGGRESSIVE_RECOVERY * turns
    return _shortfall(game, mind, hero, gems + active, turns + 1) - _shortfall(game, mind, hero, gems + resting, turns)


@kernel
def choose_stance(game: Game, mind: Mind) -> int:
    hero = top(game).actor
    fatigue = game.purses[hero].gems[Zone.FATIGUE]
    active, resting = min(fatigue, recovery(game, hero, False)), min(fatigue, recovery(game, hero, True))
    last_chance = turns_left(game, mind.side) == 0 and game.scenario.time_out != mind.side
    if resting == active or last_chance or mind.memory.doom[game.pieces[hero].area] > resting - active:
        return action(Act.AGGRESSIVE, hero)
    take_bearings(game, mind)
    intent, means = (
        mind.memory.intents[hero],
        take_stock(game, mind, hero, reserve(game, hero) + active, scratch(Means)),
    )
    steps, subgoal, gems = _subgoal_now(game, mind, means)
    candidate = best_candidate(game, mind, means, False, scratch(Candidate))
    subgoal *= _STRIKE_NOW if intent.subgoal.want == Want.KILL else _SOONER
    here = candidate.worth * (_STRIKE_NOW if kind_of(candidate.move) in (Act.MELEE, Act.RANGED) else _SOONER)
    doing = (subgoal + here if gems + candidate.gems <= means.gems else max(subgoal, here)) * (
        1 + _IN_A_HURRY * intent.pressure
    )
    if intent.subgoal.want == Want.KILL:
        doing /= 1 + _GUARD_UP * reserve(game, OVERLORD_PURSE) * (1 - intent.pressure)
    doing += _FREE_STEPS * steps + (_IDLE if intent.subgoal.want == Want.NOTHING else 0.0)
    if intent.subgoal.want == Want.KILL and kind_of(candidate.move) == Act.MELEE:
        ready = min(1.0, means.gems / full_strength(game, hero)) ** 3 * (game.scenario.time_out != Side.HEROES)
        doing += _READY * ready * (1 + intent.pressure)
    if is_a_leader(game, hero):
        doing += _ORDERS * best_command(game, mind, hero, means.price)[1]
    wounds = expected_wounds(game, mind, means.area, passive_defence(game, mind, hero))
    need = 1 + _SPENT * max(0.0, _USEFUL_TURN - means.gems) + _UNDER_THREAT * wounds
    rest = (resting - active) * mind.weights.rest * need * means.price
    if leaves_the_board(mind, intent.subgoal) and teleport_of(game, mind, hero) == NONE:
        rest += _DEADLINE * _gain_by_resting(game, mind, hero, active, resting)
    if intent.subgoal.want == Want.KILL and intent.subgoal.target == main_quarry(game, mind):
        weigh_assault(game, mind)
        doing += _STORMING * max(0.0, mind.memory.breach) ** 2 * intent.part
        rest += _BIDING * max(0.0, _FAIR_BREACH - mind.memory.breach) * (1 - intent.pressure)
    if _should_muster(game, mind, hero, means.gems):
        rest += mind.weights.muster * (1 - intent.pressure)
    rest, doing = (max(0.0, rest) + _EVEN) * jitter(mind, NONE * NONE + hero), doing + _EVEN
    rests = rest > doing
    if is_close(rest, doing):
        rests = tips_to_yes(mind, Head.STANCE, hero, read_features(game, mind, hero, scratch(Features)), rest, doing)
    return action(Act.CAUTIOUS if rests else Act.AGGRESSIVE, hero)
