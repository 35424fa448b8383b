"""What an attack is worth, and the best one that a hero can make."""

from sim.engine.actions import Act, action
from sim.engine.attacks import UNARMED_PENALTY, shooting_hindering
from sim.engine.board import move_hindering, sight
from sim.engine.codes import Ban, Blow, Side, Skill, Space
from sim.engine.defence import fixed_armor
from sim.engine.game import OVERLORD_PURSE, Game
from sim.engine.gems import exertion_limit, life, reserve
from sim.engine.harm import vulnerable
from sim.engine.jit.bits import EMPTY, NONE, Bits, only
from sim.engine.jit.compile import kernel
from sim.engine.stats import card_of, has, is_banned, is_banned_against, is_hero, unit_of
from sim.engine.targets import (
    foes_of,
    is_two_handed,
    may_target,
    melee_areas,
    melee_extras,
    melee_pot,
    melee_weapons,
    ranged_pot,
    sweeps,
)
from sim.tactics.deeds import Deed, Means, consider
from sim.tactics.mind import Mind, mean_of, odds_of, our_goals
from sim.tactics.odds import Chances, chance_of, mean_above, mean_past
from sim.tactics.stakes import horizon, is_ours, stake
from sim.tactics.threats import armor_dice_mean, best_weapon

_DISARMED = 6.0  # throwing away the only weapon
_FETCHING = 1.5  # or a spare


@kernel
def harm_worth(game: Game, mind: Mind, target: int, odds: Chances, floor: int, bonus: float = 0.0) -> float:
    """Of a roll whose first `floor` successes are stopped. `bonus` is added to the target's death."""
    wound, death = stake(game, mind, target)
    left = life(game, target)
    if is_hero(game, target):
        defence = max(0.0, floor + armor_dice_mean(game, mind, target))
        return wound * mean_past(odds, defence) + death * chance_of(odds, int(defence) + left + reserve(game, target))
    floor, drained = max(0, floor), 0.0
    if mind.side == Side.HEROES and target in our_goals(mind).quarry and not is_banned(game, target, Ban.BENEFITS):
        guarded = floor + reserve(game, OVERLORD_PURSE)
        drained, floor = mind.weights.drain * (mean_above(odds, floor) - mean_above(odds, guarded)), guarded
    wounds = mean_above(odds, floor) - mean_above(odds, floor + left)
    return drained + wound * wounds + (death + bonus) * chance_of(odds, floor + left)


@kernel
def blast_worth(game: Game, mind: Mind, actor: int, pieces: Bits, blow: int, pot: int, amount: int = 0) -> float:
    """Of one roll against all of these, friends counted as a loss."""
    odds, worth = odds_of(game, mind, pot), 0.0
    for victim in vulnerable(game, pieces, blow == Blow.AREA):
        gain = harm_worth(game, mind, victim, odds, fixed_armor(game, victim, blow, NONE, actor) - amount)
        worth += -gain if is_ours(game, mind, victim) else gain
    return worth


@kernel
def _release(game: Game, means: Means, target: int) -> float:
    """What a death is worth for letting the attacker leave."""
    if not means.leaving or game.pieces[target].area != means.area or has(game, means.model, Skill.EVASIVE):
        return 0.0
    if has(game, target, Skill.BLOCKING) or game.pieces[means.model].constrictor == target:
        return means.pace * (game.pieces[means.model].movement + 2)
    return means.price if move_hindering(game, means.model, means.area) else 0.0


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
        wound, death = stake(game, mind, victim)
        armor, left = fixed_armor(game, victim, Blow.MELEE, weapon, model), life(game, victim)
        gain = (wound * left + death) / (armor + left) if power >= armor + left else wound * (power - armor) / power
        if gain > most and not is_ours(game, mind, victim):
            best, most = victim, gain
    return best


@kernel
def _sweep_worth(game: Game, mind: Mind, means: Means, target: int, weapon: int, odds: Chances, floor: int) -> float:
    """Of the power left after the first kill."""
    others = game.areas[game.pieces[target].area].pieces & foes_of(game, means.model) - only(target)
    worth = 0.0
    for victim in others:
        if life(game, victim) == 1:
            floor += fixed_armor(game, victim, Blow.MELEE, weapon, means.model)
            worth += harm_worth(game, mind, victim, odds, floor, _release(game, means, victim))
            floor += 1
    return worth


@kernel
def room_on(game: Game, means: Means, space: int) -> int:
    hero = means.model
    return min(means.gems, exertion_limit(game, hero, space) - game.heroes[hero].exerted[space])


@kernel
def _repeats(game: Game, target: int, model: int, room: int, gems: int) -> int:
    if life(game, target) > 1:
        return 1
    return max(1, min(room // gems, len(game.areas[game.pieces[target].area].pieces & foes_of(game, model))))


@kernel
def _best_extra(game: Game, mind: Mind, hero: int, weapon: int) -> int:
    best, most = NONE, 0.0
    for extra in melee_extras(game, hero, weapon):
        if mean_of(game, mind, card_of(game, extra).melee) > most:
            best, most = extra, mean_of(game, mind, card_of(game, extra).melee)
    return best


@kernel
def _consider_melee(game: Game, mind: Mind, means: Means, target: int, weapon: int, deed: Deed) -> None:
    hero, room = means.model, room_on(game, means, Space.MELEE)
    if is_banned_against(game, hero, Ban.MELEE, weapon, target):
        return
    extra = _best_extra(game, mind, hero, weapon) if means.area == game.pieces[hero].area else NONE
    crowd = len(game.areas[game.pieces[target].area].pieces & foes_of(game, hero)) > 1
    sweeping, precise = sweeps(game, hero, weapon), has(game, hero, Skill.PRECISION_STRIKE)
    kind = Act.PRECISION_STRIKE if sweeping and precise and not crowd else Act.MELEE
    armor = fixed_armor(game, target, Blow.MELEE, weapon, hero)
    armor -= int(precise and (kind != Act.MELEE or not sweeping)) + int(hero in game.unseen)
    floor = max(0, armor) + (UNARMED_PENALTY if weapon == NONE else 0)
    pot, release = melee_pot(game, hero, means.area, target, weapon, 1, extra), _release(game, means, target)
    for gems in range(1, room + 1):
        odds = odds_of(game, mind, pot)
        gain, times = harm_worth(game, mind, target, odds, floor, release), 1
        if sweeping and crowd:
            gain += _sweep_worth(game, mind, means, target, weapon, odds, floor + life(game, target))
        else:
            times = _repeats(game, target, hero, room, gems)
        consider(deed, means, action(kind, hero, target, weapon, gems, extra), gems, gain, times)
        pot += unit_of(game, hero).melee


@kernel
def consider_melee(game: Game, mind: Mind, means: Means, deed: Deed) -> None:
    hero, pieces = means.model, EMPTY
    if room_on(game, means, Space.MELEE) <= 0:
        return
    for area in melee_areas(game, hero, means.area):
        pieces |= game.areas[area].pieces
    targets = _one_of_each(game, hero, pieces, Blow.MELEE)
    if not targets:
        return
    best = best_weapon(game, mind, hero)
    for target in targets:
        _consider_melee(game, mind, means, target, best, deed)
        special = bool(game.pieces[target].modifiers) or has(game, hero, Skill.AMBIDEXTROUS)
        for weapon in melee_weapons(game, hero) - only(best):
            if special or game.pieces[weapon].dose or (sweeps(game, hero, weapon) and not is_two_handed(game, best)):
                _consider_melee(game, mind, means, target, weapon, deed)


@kernel
def _shooting_floor(game: Game, model: int, area: int, target: int, weapon: int) -> int:
    pierce = int(has(game, model, Skill.PRECISION_SHOT)) + int(model in game.unseen)
    return max(0, fixed_armor(game, target, Blow.RANGED, weapon, model) - pierce) + shooting_hindering(
        game, model, area
    )


@kernel
def _consider_shots(game: Game, mind: Mind, means: Means, targets: Bits, weapon: int, deed: Deed) -> None:
    hero, room, loss = means.model, room_on(game, means, Space.RANGED), 0.0
    if card_of(game, weapon).thrown:
        vital = weapon == best_weapon(game, mind, hero)
        loss = (_DISARMED if vital else _FETCHING) * horizon(game, Side.HEROES) + (1.0 if vital else 0.0)
    for target in targets:
        if is_banned_against(game, hero, Ban.RANGED, weapon, target):
            continue
        floor, release = _shooting_floor(game, hero, means.area, target, weapon), _release(game, means, target)
        pot = ranged_pot(game, hero, means.area, target, weapon, 1)
        for gems in range(1, room + 1):
            gain = harm_worth(game, mind, target, odds_of(game, mind, pot), floor, release) - loss
            times = 1 if card_of(game, weapon).thrown else _repeats(game, target, hero, room, gems)
            consider(deed, means, action(Act.RANGED, hero, target, weapon, gems), gems, gain, times)
            pot += unit_of(game, hero).ranged


@kernel
def consider_ranged(game: Game, mind: Mind, means: Means, deed: Deed) -> None:
    """Thrown weapons are weighed only from where he stands: nobody walks somewhere to throw his axe away."""
    hero, weapons, pieces = means.model, EMPTY, EMPTY
    for thing in game.pieces[hero].things:
        card = card_of(game, thing)
        if card.ranged and not (card.thrown and card.melee and means.area != game.pieces[hero].area):
            weapons |= only(thing)
    if not weapons or room_on(game, means, Space.RANGED) <= 0 or not unit_of(game, hero).ranged:
        return
    for area in sight(game, means.area):
        pieces |= game.areas[area].pieces
    targets = _one_of_each(game, hero, pieces, Blow.RANGED)
    for weapon in weapons if targets else EMPTY:
        _consider_shots(game, mind, means, targets, weapon, deed)
