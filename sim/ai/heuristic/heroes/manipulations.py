"""A hero's manipulations: his subgoal's last step, chests, doors, things on the ground and the orb."""

from sim.ai.analysis.goals import Want
from sim.ai.analysis.routes import barrier
from sim.ai.candidates import Candidate, Means, consider, what_follows
from sim.ai.evaluation.action_sites import useful_aim
from sim.ai.evaluation.combat_strength import gear_of
from sim.ai.evaluation.goal_status import is_winning
from sim.ai.evaluation.hauling import dash
from sim.ai.evaluation.item_values import chest_worth, gain_from, is_heavy
from sim.ai.evaluation.piece_values import WINNING, horizon, turns_left
from sim.ai.evaluation.travel_time import is_kept, is_on_the_way, leaves_the_board
from sim.ai.heuristic.ability_values import gems_for
from sim.ai.heuristic.attacks import blast_worth, room_on
from sim.ai.heuristic.heroes.hand_over import consider_handing
from sim.ai.heuristic.manipulation_gems import consider_roll
from sim.ai.mind import Mind, Subgoal, multiplier, our_goals
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.board import sight
from sim.engine.queries.exertion import base_points
from sim.engine.queries.stats import card_of, enemies_of, has, is_banned, lock_difficulty
from sim.engine.rules.abilities import ability_targets, may_use
from sim.engine.rules.manipulation import is_throwable, lock_gems, may_drop
from sim.engine.rules.movement import ways_out
from sim.engine.state.actions import Act, action, kind_of
from sim.engine.state.codes import Ban, Blow, Place, Side, Skill, Space, Tag
from sim.engine.state.game import Game
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Aim, Price
from sim.jit.bits import EMPTY, NONE, first, only
from sim.jit.compile import kernel

_WORTH_LIFTING = 7.3  # the gems and movement points that it takes to set out with a load
_ORB = 3.6  # kept for a better crowd


@kernel
def _consider_lock(game: Game, mind: Mind, means: Means, lock: int, gain: float, candidate: Candidate) -> None:
    card = card_of(game, lock)
    key = first(card.keys & game.pieces[means.model].things)
    if key != NONE:
        consider(candidate, means, action(Act.OPEN, means.model, lock, key, 1), 1, gain)
    elif card.difficulty:
        consider_roll(game, mind, means, Act.OPEN, lock, NONE, lock_difficulty(game, lock), gain, candidate)


@kernel
def _consider_action(
    game: Game, mind: Mind, means: Means, subgoal: Subgoal, gain: float, in_earnest: bool, candidate: Candidate
) -> None:
    hero, index, target = means.model, subgoal.ability, NONE
    ability = game.scenario.abilities[index]
    rolls = ability.price == Price.COMPLEX
    if in_earnest and subgoal.want == Want.ACT:
        target = useful_aim(game, our_goals(mind).steps[subgoal.goal], hero, index)
        if target == NONE:
            return
    elif in_earnest:
        for other in ability_targets(game, hero, index):
            target = other if may_use(game, hero, index, other, int(rolls), NONE) else target
    target = NONE if ability.aim == Aim.NOTHING else target
    if in_earnest and not may_use(game, hero, index, target, int(rolls), NONE):
        return
    if rolls:
        consider_roll(game, mind, means, Act.USE, target, index, mind.briefing.profiles[index].price, gain, candidate)
    else:
        consider(candidate, means, action(Act.USE, hero, target, index), gems_for(game, mind, hero, index), gain)


@kernel
def subgoal_gain(game: Game, mind: Mind, means: Means) -> float:
    """Like the pace, it rises as time runs short."""
    return mind.weights.errand * multiplier(mind, Multiplier.SUBGOAL) * (0.5 + 0.5 * means.pace)


@kernel
def _can_wait(game: Game, mind: Mind, means: Means, load: int) -> bool:
    """A load that he cannot get far with this turn would only make him a slow target."""
    hero = means.model
    if turns_left(game, Side.HEROES) == 0 or not is_heavy(game, hero, load):
        return False
    if game.tags[Tag.EXITS]:
        spare = dash(game, mind, hero, load, means.gems)
        if spare >= 0:
            return False
        if spare == -NO_WAY and has(game, hero, Skill.EVASIVE):  # without it he can still slip away
            return True
    return (means.gems + base_points(game, hero)) * multiplier(mind, Multiplier.LIFTING) < _WORTH_LIFTING


@kernel
def _consider_subgoal(
    game: Game, mind: Mind, means: Means, subgoal: Subgoal, in_earnest: bool, candidate: Candidate
) -> None:
    hero, gain = means.model, subgoal_gain(game, mind, means) + 2 * means.price
    away = bool(subgoal.areas) and means.area not in subgoal.areas
    gain = WINNING if is_winning(mind, subgoal) and not away else gain
    if away:
        for to in ways_out(game, means.area) if game.scenario.obstacles else EMPTY:
            door = barrier(game, hero, means.area, to) if game.areas[to].pieces & game.scenario.obstacles else NONE
            if door != NONE and is_on_the_way(game, mind, hero, means.area, to, subgoal.areas):
                _consider_lock(game, mind, means, door, 2 * gain, candidate)
    elif subgoal.ability != NONE:
        _consider_action(game, mind, means, subgoal, 1.5 * gain, in_earnest, candidate)
    elif subgoal.want == Want.OPEN:
        _consider_lock(game, mind, means, subgoal.target, 1.5 * gain, candidate)
    elif subgoal.want == Want.CARRY and not (leaves_the_board(mind, subgoal) or is_kept(mind, subgoal)):
        consider(candidate, means, action(Act.DROP, hero, item=subgoal.target), 0, gain)
    elif subgoal.want == Want.TAKE and room_on(game, means, Space.MANIPULATION) > 0:
        waits = in_earnest and _can_wait(game, mind, means, subgoal.target)
        consider(candidate, means, action(Act.PICK_UP, hero, item=subgoal.target), 1, 0.0 if waits else 2 * gain)


@kernel
def _consider_orb(game: Game, mind: Mind, means: Means, orb: int, candidate: Candidate) -> None:
    hero, blast = means.model, card_of(game, orb).blast
    keep = _ORB * horizon(game, Side.HEROES)
    for area in sight(game, means.area) & mind.memory.foe_areas:
        pieces = game.areas[area].pieces - only(hero)
        if not pieces & enemies_of(game, hero) or not may_drop(game, hero, orb):
            continue
        if area == means.area:
            gain = blast_worth(game, mind, hero, pieces | only(hero), Blow.AREA, blast) - keep
            consider(candidate, means, action(Act.DROP, hero, item=orb), 0, gain)
        elif (
            is_throwable(game, hero, orb) and not game.pieces[hero].things & mind.briefing.hostages
        ):  # it might fall short
            gain = blast_worth(game, mind, hero, pieces, Blow.AREA, blast) - keep
            length = game.scenario.lines[means.area][area].length
            consider_roll(game, mind, means, Act.THROW, area, orb, length, gain, candidate)


@kernel
def consider_manipulations(game: Game, mind: Mind, means: Means, in_earnest: bool, candidate: Candidate) -> None:
    hero = means.model
    if gear_of(game, mind, hero).orbs:
        _consider_orb(game, mind, means, first(gear_of(game, mind, hero).orbs), candidate)
    if in_earnest and means.gems and gear_of(game, mind, hero).spares:
        consider_handing(game, mind, means, gear_of(game, mind, hero).spares, candidate)
    subgoal = mind.memory.intents[hero].subgoal
    if subgoal.want != Want.NOTHING:
        _consider_subgoal(game, mind, means, subgoal, in_earnest, candidate)
    things = game.areas[means.area].pieces & game.scenario.things
    if not things or is_banned(game, hero, Ban.MANIPULATE):
        return
    if room_on(game, means, Space.MANIPULATION, lock_gems(game, hero)) <= 0:
        return
    blow = what_follows(candidate, means.gems - 1) if kind_of(candidate.move) == Act.MELEE else 0.0
    for thing in things - our_goals(mind).cargo:
        if thing in mind.briefing.chests and game.placed[Place.DECK] and turns_left(game, Side.HEROES) > 0:
            gain = chest_worth(game, mind, hero) * (0.5 + 0.5 * horizon(game, Side.HEROES))
            _consider_lock(game, mind, means, thing, gain, candidate)
        elif card_of(game, thing).portable and in_earnest:
            gain = gain_from(game, mind, hero, thing)
            arms = card_of(game, thing).melee != 0 or bool(card_of(game, thing).gifts)  # so it comes before the blow
            gain += blow if gain > means.price and arms else 0.0
            consider(candidate, means, action(Act.PICK_UP, hero, item=thing), 1, gain)
