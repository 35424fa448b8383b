"""What an attack is worth, and the best one that a hero can make."""

from typing import Annotated

from sim.ai.analysis.goals import Want
from sim.ai.analysis.odds import Chances, chance_of, mean_above, mean_past
from sim.ai.candidates import Candidate, Means, consider
from sim.ai.evaluation.combat_strength import best_weapon, gear_of
from sim.ai.evaluation.gem_prices import drain_worth
from sim.ai.evaluation.piece_values import WINNING, horizon, is_ours, piece_value, turns_left
from sim.ai.mind import Mind, mean_of, multiplier, odds_of, our_goals
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.board import neighbours, sight
from sim.engine.queries.gems import exertion_limit, life, reserve
from sim.engine.queries.stats import (
    bonus,
    card_of,
    enemies_of,
    has,
    is_banned,
    is_banned_against,
    is_hero,
    unarmed_penalty,
    unit_of,
)
from sim.engine.queries.targets import (
    foes_of,
    is_two_handed,
    is_within_range,
    may_target,
    melee_extras,
    melee_pot,
    melee_weapons,
    ranged_pot,
    reaches_across,
    strikes_adjacent,
    sweeps,
)
from sim.engine.rules.combat.attacks import shooting_hindering
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.rules.combat.harm import vulnerable
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Ban, Blow, Side, Skill, Space, Stat
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, scratch

_UNGUARDED = Ban.BENEFITS | Ban.BE_HURT
_DISARMED = 15.0  # throwing away the only weapon
_LONGEST_SWEEP = 6
_FETCHING = 1.1  # or a spare
_AGAIN = 0.44  # how much an attack counts that is yet to be repeated
_AGAIN_ON_HIM = 1.0  # and on the same target


class Prey(Record):
    """A target, as one attack sees it."""

    wound: float
    death: float
    life: int
    floor: int  # the successes that are stopped for sure
    armor: float  # the mean of his armor dice
    guard: int  # the successes that his side could stop with gems
    drain: float  # what making it spend one is worth
    delicate: bool  # whether killing it by this attack loses the game


@kernel
def size_up(game: Game, mind: Mind, target: int, floor: int, prey: Prey) -> Prey:
    prey.wound, prey.death = (0.0, 0.0) if is_banned(game, target, Ban.BE_HURT) else piece_value(game, mind, target)
    prey.life, prey.floor, prey.armor, prey.guard, prey.drain = life(game, target), max(0, floor), 0.0, 0, 0.0
    prey.delicate = target in our_goals(mind).delicate
    if is_hero(game, target):  # he guards when a gem is worth less than a wound, so either will do
        prey.armor, prey.guard, prey.drain = gear_of(game, mind, target).armor, reserve(game, target), prey.wound
    elif mind.side == Side.HEROES and target in our_goals(mind).quarry and not is_banned(game, target, _UNGUARDED):
        prey.guard, prey.drain = reserve(game, OVERLORD_PURSE), drain_worth(mind)
    return prey


@kernel
def worth_against(prey: Prey, odds: Chances) -> float:
    guarded = prey.floor + prey.guard
    if prey.armor or prey.drain == prey.wound > 0:
        wounds = mean_past(odds, prey.floor + prey.armor)
        return prey.wound * wounds + prey.death * chance_of(odds, guarded + int(prey.armor) + prey.life)
    if prey.delicate:  # nobody will Guard against that
        worth = -WINNING / 4 * chance_of(odds, prey.floor + prey.life)
    else:
        worth = prey.death * chance_of(odds, guarded + prey.life)
    if prey.wound:
        worth += prey.wound * (mean_above(odds, guarded) - mean_above(odds, guarded + prey.life))
        worth += prey.drain * (mean_above(odds, prey.floor) - mean_above(odds, guarded))
    return worth


@kernel
def _at_most(prey: Prey) -> float:
    return prey.death + prey.wound * prey.life + prey.drain * prey.guard


@kernel
def harm_worth(game: Game, mind: Mind, target: int, odds: Chances, floor: int) -> float:
    """Of a roll whose first `floor` successes are stopped."""
    return worth_against(size_up(game, mind, target, floor, scratch(Prey)), odds)


@kernel
def blast_worth(game: Game, mind: Mind, actor: int, pieces: Bits, blow: int, pot: int, amount: int = 0) -> float:
    """Of one roll against all of these, friends counted as a loss."""
    odds, worth = odds_of(game, mind, pot), 0.0
    for victim in vulnerable(game, pieces, blow == Blow.AREA):
        prey = size_up(game, mind, victim, fixed_armor(game, victim, blow, NONE, actor), scratch(Prey))
        prey.floor -= amount
        gain = worth_against(prey, odds)
        worth += -gain if is_ours(game, mind, victim) else gain
    return worth


@kernel
def _worth_a_gem(game: Game, mind: Mind, means: Means, targets: Bits) -> Bits:
    found = EMPTY
    for target in targets:
        wound, death = piece_value(game, mind, target)
        if wound * life(game, target) + death > means.price:
            found |= only(target)
    return found


@kernel
def _one_of_each(game: Game, model: int, pieces: Bits, blow: int) -> Bits:
    """Minions of one unit in one area are all alike."""
    found = EMPTY
    for piece in pieces & foes_of(game, model):
        if piece in pieces and may_target(game, model, piece, blow):
            found |= only(piece)
            if piece in game.scenario.models and game.scenario.pieces[piece].life == 1:
                pieces -= unit_of(game, piece).models & game.areas[game.pieces[piece].area].pieces
    return found


@kernel
def next_in_sweep(game: Game, mind: Mind, model: int, victims: Bits, weapon: int, power: int) -> int:
    """The victim who gives most for the power that he takes."""
    best, most = NONE, 0.0
    for victim in victims:
        wound, death = piece_value(game, mind, victim)
        armor, left = fixed_armor(game, victim, Blow.MELEE, weapon, model), life(game, victim)
        gain = (wound * left + death) / (armor + left) if power >= armor + left else wound * (power - armor) / power
        if gain > most and not is_ours(game, mind, victim):
            best, most = victim, gain
    return best


class Sweep(Record):
    """The minions that a Circular Strike would go on to: the total that kills each, and his worth."""

    count: int
    totals: Annotated[Array[int], _LONGEST_SWEEP]
    worth: Annotated[Array[float], _LONGEST_SWEEP]


@kernel
def _line_up(game: Game, mind: Mind, means: Means, others: Bits, weapon: int, total: int, sweep: Sweep) -> None:
    for victim in others:
        if life(game, victim) == 1 and sweep.count < _LONGEST_SWEEP:
            total += fixed_armor(game, victim, Blow.MELEE, weapon, means.model) + 1
            sweep.totals[sweep.count] = total
            sweep.worth[sweep.count] = piece_value(game, mind, victim)[1]
            sweep.count += 1


@kernel
def room_on(game: Game, means: Means, space: int, lent: int = 0) -> int:
    """`lent` are the gems that a card adds to his own."""
    hero = means.model
    return min(means.gems + lent, exertion_limit(game, hero, space) - game.heroes[hero].exerted[space])


@kernel
def _repeats(prey: Prey, targets: int, room: int, gems: int, gain: float) -> float:
    """How often an attack could be made over. Each gets the weapon's dice, so small ones may beat a large."""
    if prey.life == 1 and not prey.guard:
        return 1 + _AGAIN * (max(1.0, min(3.0, float(targets), room / gems)) - 1)
    return 1 + _AGAIN_ON_HIM * (max(1.0, min(_at_most(prey) / max(gain, 0.01), float(room // gems))) - 1)


@kernel
def is_finisher(mind: Mind, weapon: int) -> bool:
    finishers = our_goals(mind).finishers
    return weapon in finishers if finishers else weapon == NONE


@kernel
def _best_extra(game: Game, mind: Mind, hero: int, weapon: int) -> int:
    best, most = NONE, 0.0
    for extra in melee_extras(game, hero, weapon):
        if mean_of(game, mind, card_of(game, extra).melee) > most:
            best, most = extra, mean_of(game, mind, card_of(game, extra).melee)
    return best


@kernel
def _consider_melee(
    game: Game, mind: Mind, means: Means, target: int, weapon: int, room: int, candidate: Candidate
) -> None:
    hero = means.model
    if is_banned_against(game, hero, Ban.MELEE, weapon, target):
        return
    extra = _best_extra(game, mind, hero, weapon) if means.area == game.pieces[hero].area else NONE
    others = game.areas[game.pieces[target].area].pieces & enemies_of(game, hero) - only(target)
    sweeping, precise = sweeps(game, hero, weapon), has(game, hero, Skill.PRECISION_STRIKE)
    kind = Act.PRECISION_STRIKE if sweeping and precise and not others else Act.MELEE
    armor = fixed_armor(game, target, Blow.MELEE, weapon, hero)
    armor -= int(precise and (kind != Act.MELEE or not sweeping)) + int(hero in game.unseen)
    floor = max(0, armor) + unarmed_penalty(game, hero, weapon)
    floor -= bonus(game, hero, Stat.MELEE_BONUS, weapon, target)
    prey = size_up(game, mind, target, max(0, floor), scratch(Prey))
    prey.delicate &= not is_finisher(mind, weapon)
    sweep, alike = scratch(Sweep), 1 if sweeping else 1 + len(others)
    sweep.count = 0
    if sweeping:
        _line_up(game, mind, means, others, weapon, prey.floor + prey.guard + prey.life, sweep)
    pot, most = melee_pot(game, hero, means.area, target, weapon, 1, extra), _at_most(prey)
    strain = multiplier(mind, Multiplier.SMALL_BLOWS) - 1
    for victim in range(sweep.count):
        most += sweep.worth[victim]
    for gems in range(1, room + 1):
        odds = odds_of(game, mind, pot)
        gain = worth_against(prey, odds)
        for victim in range(sweep.count):
            gain += sweep.worth[victim] * chance_of(odds, sweep.totals[victim])
        times = _repeats(prey, alike, room, gems, gain) * (1 + strain * (room - gems) / room)
        consider(candidate, means, action(kind, hero, target, weapon, gems, extra), gems, gain, times)
        if most - gain <= means.price:  # another die could not pay for itself
            break
        pot += unit_of(game, hero).melee


@kernel
def consider_melee(game: Game, mind: Mind, means: Means, candidate: Candidate) -> None:
    hero, pieces = means.model, game.areas[means.area].pieces
    for area in neighbours(game, means.area) & mind.memory.foe_areas:
        if reaches_across(game, hero, means.area, area):
            pieces |= game.areas[area].pieces
        for piece in game.areas[area].pieces if game.scenario.rights_in_play else EMPTY:
            pieces |= only(piece if strikes_adjacent(game, hero, means.area, piece) else NONE)
    if not pieces & foes_of(game, hero):
        return
    targets = _one_of_each(game, hero, pieces, Blow.MELEE)
    targets = targets if has(game, hero, Skill.CIRCULAR_STRIKE) else _worth_a_gem(game, mind, means, targets)
    if not targets:
        return
    best, room = best_weapon(game, mind, hero), room_on(game, means, Space.MELEE)
    for target in targets if room > 0 else EMPTY:
        _consider_melee(game, mind, means, target, best, room, candidate)
        is_delicate = target in our_goals(mind).delicate
        if is_delicate and best != NONE:
            _consider_melee(game, mind, means, target, NONE, room, candidate)
        special = is_delicate or bool(game.pieces[target].modifiers) or has(game, hero, Skill.AMBIDEXTROUS)
        if special or (has(game, hero, Skill.CIRCULAR_STRIKE) and not is_two_handed(game, best)):
            for weapon in melee_weapons(game, hero) - only(best):
                _consider_melee(game, mind, means, target, weapon, room, candidate)


@kernel
def _shooting_floor(game: Game, model: int, area: int, target: int, weapon: int) -> int:
    pierce = int(has(game, model, Skill.PRECISION_SHOT)) + int(model in game.unseen)
    floor = max(0, fixed_armor(game, target, Blow.RANGED, weapon, model) - pierce)
    return max(0, floor + shooting_hindering(game, model, area) - bonus(game, model, Stat.RANGED_BONUS, weapon, target))


@kernel
def _consider_shots(game: Game, mind: Mind, means: Means, targets: Bits, weapon: int, candidate: Candidate) -> None:
    hero, room, loss = means.model, room_on(game, means, Space.RANGED), 0.0
    if card_of(game, weapon).thrown:
        vital = weapon == best_weapon(game, mind, hero)
        loss = (_DISARMED if vital else _FETCHING) * horizon(game, Side.HEROES) + (1.0 if vital else 0.0)
    for target in targets:
        in_range = is_within_range(game, hero, means.area, target, weapon)
        if is_banned_against(game, hero, Ban.RANGED, weapon, target) or not in_range:
            continue
        prey = size_up(game, mind, target, _shooting_floor(game, hero, means.area, target, weapon), scratch(Prey))
        alike = len(game.areas[game.pieces[target].area].pieces & enemies_of(game, hero))
        pot = ranged_pot(game, hero, means.area, target, weapon, 1)
        for gems in range(1, room + 1):
            gain = multiplier(mind, Multiplier.SHOOTING) * worth_against(prey, odds_of(game, mind, pot)) - loss
            times = 1.0 if card_of(game, weapon).thrown else _repeats(prey, alike, room, gems, gain)
            consider(candidate, means, action(Act.RANGED, hero, target, weapon, gems), gems, gain, times)
            if multiplier(mind, Multiplier.SHOOTING) * _at_most(prey) - loss - gain <= means.price:
                break
            pot += unit_of(game, hero).ranged


@kernel
def consider_ranged(game: Game, mind: Mind, means: Means, in_earnest: bool, candidate: Candidate) -> None:
    """Nobody walks somewhere to throw his best weapon away, and from where he stands only to finish the quarry."""
    hero, pieces, gear = means.model, EMPTY, gear_of(game, mind, means.model)
    precious = only(gear.weapon if gear.weapon != NONE and card_of(game, gear.weapon).thrown else NONE)
    weapons = gear.shooters if in_earnest else gear.shooters - precious
    early = turns_left(game, mind.side) > 1 and reserve(game, OVERLORD_PURSE) > 1
    if not weapons or not unit_of(game, hero).ranged or (weapons == precious and early):
        return
    for area in sight(game, means.area) & mind.memory.foe_areas:
        pieces |= game.areas[area].pieces
    if mind.memory.intents[hero].subgoal.want == Want.CARRY:  # his gems are for getting out
        pieces &= game.areas[means.area].pieces | our_goals(mind).quarry
    if not weapons - precious:
        pieces &= our_goals(mind).quarry
    targets = _worth_a_gem(game, mind, means, _one_of_each(game, hero, pieces, Blow.RANGED))
    for weapon in weapons if targets and room_on(game, means, Space.RANGED) > 0 else EMPTY:
        _consider_shots(
            game, mind, means, targets & our_goals(mind).quarry if weapon in precious else targets, weapon, candidate
        )
