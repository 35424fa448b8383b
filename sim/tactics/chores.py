"""A hero's manipulations: his errand's last step, chests, doors, things on the ground and the orb."""

from sim.engine.abilities import ability_targets, may_use
from sim.engine.actions import Act, action, kind_of
from sim.engine.board import sight
from sim.engine.codes import Ban, Blow, Place, Side, Skill, Space, Tag
from sim.engine.exertion import base_points
from sim.engine.game import Game
from sim.engine.jit.bits import EMPTY, NONE, first, only
from sim.engine.jit.compile import kernel
from sim.engine.movement import ways_out
from sim.engine.scenario import NO_WAY
from sim.engine.script import Aim, Price
from sim.engine.stats import card_of, enemies_of, has, is_banned
from sim.tactics.arms import gear_of
from sim.tactics.attempts import consider_roll
from sim.tactics.deeds import Deed, Means, consider, what_follows
from sim.tactics.goals import Want
from sim.tactics.handing import consider_handing
from sim.tactics.hauling import dash
from sim.tactics.kit import gain_from, is_heavy
from sim.tactics.leanings import Lean
from sim.tactics.mind import Errand, Mind, leaning, our_goals
from sim.tactics.routes import barrier, is_on_the_way
from sim.tactics.stakes import horizon, turns_left
from sim.tactics.strikes import blast_worth, room_on
from sim.tactics.uses import gems_for

_WORTH_LIFTING = 7.3  # the gems and movement points that it takes to set out with a load
_ORB = 3.6  # kept for a better crowd


@kernel
def _consider_lock(game: Game, mind: Mind, means: Means, lock: int, gain: float, deed: Deed) -> None:
    card = card_of(game, lock)
    key = first(card.keys & game.pieces[means.model].things)
    if key != NONE:
        consider(deed, means, action(Act.OPEN, means.model, lock, key, 1), 1, gain)
    elif card.difficulty:
        consider_roll(game, mind, means, Act.OPEN, lock, NONE, card.difficulty, gain, deed)


@kernel
def _consider_action(
    game: Game, mind: Mind, means: Means, index: int, gain: float, in_earnest: bool, deed: Deed
) -> None:
    hero, ability, target = means.model, game.scenario.abilities[index], NONE
    rolls = ability.price == Price.COMPLEX
    if in_earnest and ability.aim != Aim.NOTHING:
        for candidate in ability_targets(game, hero, index):
            target = candidate if may_use(game, hero, index, candidate, int(rolls), NONE) else target
    if in_earnest and not may_use(game, hero, index, target, int(rolls), NONE):
        return
    if rolls:
        consider_roll(game, mind, means, Act.USE, target, index, mind.briefing.tricks[index].price, gain, deed)
    else:
        consider(deed, means, action(Act.USE, hero, target, index), gems_for(game, mind, hero, index), gain)


@kernel
def errand_gain(game: Game, mind: Mind, means: Means) -> float:
    """Like the pace, it rises as time runs short."""
    return mind.weights.errand * leaning(mind, Lean.ERRAND) * (0.5 + 0.5 * means.pace)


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
    return (means.gems + base_points(game, hero)) * leaning(mind, Lean.LIFTING) < _WORTH_LIFTING


@kernel
def _consider_errand(game: Game, mind: Mind, means: Means, errand: Errand, in_earnest: bool, deed: Deed) -> None:
    hero, gain = means.model, errand_gain(game, mind, means) + 2 * means.price
    if errand.areas and means.area not in errand.areas:
        for to in ways_out(game, means.area) if game.scenario.obstacles else EMPTY:
            door = barrier(game, hero, means.area, to) if game.areas[to].pieces & game.scenario.obstacles else NONE
            if door != NONE and is_on_the_way(game, mind, hero, means.area, to, errand.areas):
                _consider_lock(game, mind, means, door, 2 * gain, deed)
    elif errand.ability != NONE:
        _consider_action(game, mind, means, errand.ability, 1.5 * gain, in_earnest, deed)
    elif errand.want == Want.OPEN:
        _consider_lock(game, mind, means, errand.target, 1.5 * gain, deed)
    elif (
        errand.want == Want.CARRY and our_goals(mind).steps[errand.goal].areas | our_goals(mind).steps[errand.goal].near
    ):
        consider(deed, means, action(Act.DROP, hero, item=errand.target), 0, gain)
    elif errand.want == Want.TAKE and room_on(game, means, Space.MANIPULATION) > 0:
        waits = in_earnest and _can_wait(game, mind, means, errand.target)
        consider(deed, means, action(Act.PICK_UP, hero, item=errand.target), 1, 0.0 if waits else 2 * gain)


@kernel
def _consider_orb(game: Game, mind: Mind, means: Means, orb: int, deed: Deed) -> None:
    hero, blast = means.model, card_of(game, orb).blast
    keep = _ORB * horizon(game, Side.HEROES)
    for area in sight(game, means.area) & mind.memory.foe_areas:
        pieces = game.areas[area].pieces - only(hero)
        if not pieces & enemies_of(game, hero):
            continue
        if area == means.area:
            gain = blast_worth(game, mind, hero, pieces | only(hero), Blow.AREA, blast) - keep
            consider(deed, means, action(Act.DROP, hero, item=orb), 0, gain)
        elif not game.pieces[hero].things & mind.briefing.hostages:  # it might fall at his feet
            gain = blast_worth(game, mind, hero, pieces, Blow.AREA, blast) - keep
            length = game.scenario.lines[means.area][area].length
            consider_roll(game, mind, means, Act.THROW, area, orb, length, gain, deed)


@kernel
def consider_chores(game: Game, mind: Mind, means: Means, in_earnest: bool, deed: Deed) -> None:
    hero = means.model
    if gear_of(game, mind, hero).orbs:
        _consider_orb(game, mind, means, first(gear_of(game, mind, hero).orbs), deed)
    if in_earnest and means.gems and gear_of(game, mind, hero).spares:
        consider_handing(game, mind, means, gear_of(game, mind, hero).spares, deed)
    errand = mind.memory.intents[hero].errand
    if errand.want != Want.NOTHING:
        _consider_errand(game, mind, means, errand, in_earnest, deed)
    things = game.areas[means.area].pieces & game.scenario.things
    if not things or room_on(game, means, Space.MANIPULATION) <= 0 or is_banned(game, hero, Ban.MANIPULATE):
        return
    blow = what_follows(deed, means.gems - 1) if kind_of(deed.move) == Act.MELEE else 0.0
    for thing in things - our_goals(mind).cargo:
        if thing in mind.briefing.chests and game.placed[Place.DECK] and turns_left(game, Side.HEROES) > 0:
            gain = mind.weights.loot * leaning(mind, Lean.LOOT) * (0.5 + 0.5 * horizon(game, Side.HEROES))
            _consider_lock(game, mind, means, thing, gain, deed)
        elif card_of(game, thing).portable and in_earnest:
            gain = gain_from(game, mind, hero, thing)
            gain += blow if gain > means.price and card_of(game, thing).melee else 0.0
            consider(deed, means, action(Act.PICK_UP, hero, item=thing), 1, gain)
