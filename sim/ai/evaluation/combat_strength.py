"""What a model fights with: a hero's best gear, and the blows that he can deal and take."""

from sim.ai.analysis.odds import mean_above
from sim.ai.mind import Gear, Mind, mean_of, odds_of
from sim.engine.queries.stats import card_of, is_hero, unarmed_penalty, unit_of
from sim.engine.queries.targets import melee_weapons
from sim.engine.rules.combat.defence import best_armor_card, fixed_armor
from sim.engine.state.codes import Blow, Side, Space
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel

HARDEST = 7  # gems, for a hero without a limit


@kernel
def armor_dice(game: Game, model: int) -> int:
    card = best_armor_card(game, model)
    return 0 if card == NONE else card_of(game, card).armor


@kernel
def _strongest_weapon(game: Game, mind: Mind, model: int) -> int:
    best, most = NONE, 0.0
    for weapon in melee_weapons(game, model):
        mean = mean_of(game, mind, card_of(game, weapon).melee)
        if mean > most:
            best, most = weapon, mean
    return best


@kernel
def full_strength(game: Game, hero: int) -> int:
    """The gems of his hardest melee attack."""
    return min(game.scenario.sheets[hero].limits[Space.MELEE], HARDEST)


@kernel
def _melee_dice(game: Game, hero: int, weapon: int, gems: int) -> int:
    return unit_of(game, hero).melee * gems + (0 if weapon == NONE else card_of(game, weapon).melee)


@kernel
def _sort_gear(game: Game, mind: Mind, hero: int, gear: Gear) -> None:
    things = game.pieces[hero].things
    gear.sorted, gear.things, gear.weapon = True, things, _strongest_weapon(game, mind, hero)
    gear.armor, gear.shooters, gear.orbs = mean_of(game, mind, armor_dice(game, hero)), EMPTY, EMPTY
    gear.might = mean_of(game, mind, _melee_dice(game, hero, gear.weapon, full_strength(game, hero)))
    gear.travels_light, gear.spares = False, things & mind.briefing.goals[Side.HEROES].cargo
    for thing in things:
        gear.shooters |= only(thing if card_of(game, thing).ranged else NONE)
        gear.orbs |= only(thing if card_of(game, thing).blast else NONE)
        usable = card_of(game, thing).melee != 0 or bool(game.scenario.pieces[thing].abilities)
        gear.spares |= only(thing if usable and thing != gear.weapon else NONE)


@kernel
def gear_of(game: Game, mind: Mind, hero: int) -> Gear:
    gear = mind.memory.intents[hero].gear
    if not gear.sorted or gear.things != game.pieces[hero].things:
        _sort_gear(game, mind, hero, gear)
    return gear


@kernel
def best_weapon(game: Game, mind: Mind, model: int) -> int:
    if is_hero(game, model):
        return gear_of(game, mind, model).weapon
    return _strongest_weapon(game, mind, model) if game.pieces[model].things else NONE


@kernel
def passive_defence(game: Game, mind: Mind, model: int) -> float:
    dice = gear_of(game, mind, model).armor if is_hero(game, model) else 0.0
    return fixed_armor(game, model, Blow.MELEE, NONE, NONE) + dice


@kernel
def blow_past_armor(game: Game, mind: Mind, hero: int, target: int, gems: int) -> float:
    """The mean damage of one melee attack with as many of these gems as the limit allows, Guard aside."""
    gems = min(gems, full_strength(game, hero))
    if gems <= 0:
        return 0.0
    weapon = gear_of(game, mind, hero).weapon
    armor = fixed_armor(game, target, Blow.MELEE, weapon, hero) + unarmed_penalty(game, hero, weapon)
    return mean_above(odds_of(game, mind, _melee_dice(game, hero, weapon, gems)), armor)
