"""What the other side can do next turn."""

from sim.engine.board import is_blocked, move_hindering
from sim.engine.codes import Blow, Counter, Side, Space
from sim.engine.defence import best_armor_card, fixed_armor
from sim.engine.game import OVERLORD_PURSE, Game
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, only
from sim.engine.jit.compile import kernel
from sim.engine.river import HIGHEST_PRICE, slot_price
from sim.engine.stats import card_of, on_board, unit_of
from sim.engine.targets import melee_weapons
from sim.engine.turns import recovery
from sim.tactics.mind import Mind, mean_of, odds_of, our_goals
from sim.tactics.odds import mean_above, mean_past
from sim.tactics.routes import around, toward
from sim.tactics.stakes import has_a_future, turns_left

_STRETCHED = 0.5  # a model that must buy movement counts for this much


@kernel
def armor_dice(game: Game, model: int) -> int:
    card = best_armor_card(game, model)
    return 0 if card == NONE else card_of(game, card).armor


@kernel
def armor_dice_mean(game: Game, mind: Mind, model: int) -> float:
    return mean_of(game, mind, armor_dice(game, model))


@kernel
def passive_defence(game: Game, mind: Mind, model: int) -> float:
    return fixed_armor(game, model, Blow.MELEE, NONE, NONE) + armor_dice_mean(game, mind, model)


@kernel
def watch_overlord(game: Game, mind: Mind) -> None:
    """Note which units he can afford next turn, and where their models can strike."""
    memory = mind.memory
    gems = reserve(game, OVERLORD_PURSE) + min(tired(game, OVERLORD_PURSE), game.counters[Counter.RECOVERY])
    for unit in range(game.scenario.unit_count):
        memory.likelihood[unit] = 0.0
    if turns_left(game, Side.OVERLORD) == 0 or not has_a_future(game, Side.HEROES):
        return
    for slot in range(game.river_length):
        unit = game.scenario.tiles[game.river[slot]]
        if unit != NONE and slot_price(slot) <= gems:
            memory.likelihood[unit] = max(memory.likelihood[unit], 1 - slot_price(slot) / (gems + HIGHEST_PRICE / 2))
    for model in game.scenario.sides[Side.OVERLORD] & on_board(game):
        field = around(game, mind, model)
        memory.reach[model], memory.stretch[model] = field.reach, field.stretch


@kernel
def expected_wounds(game: Game, mind: Mind, area: int, defence: float) -> float:
    """From the two tiles that can do most to a model of the heroes' in this area."""
    memory, worst, second = mind.memory, 0.0, 0.0
    for index in range(game.scenario.hero_count, game.scenario.unit_count):
        if memory.likelihood[index] == 0:
            continue
        unit, attackers = game.scenario.units[index], 0.0
        for model in unit.models & on_board(game):
            if area in memory.stretch[model]:
                attackers += 1.0 if area in memory.reach[model] else _STRETCHED
        if attackers:
            pot = unit.melee if unit.melee else unit.ranged
            wounds = attackers * memory.likelihood[index] * mean_past(odds_of(game, mind, pot), defence)
            worst, second = max(worst, wounds), max(second, min(worst, wounds))
    return worst + second


@kernel
def best_weapon(game: Game, mind: Mind, model: int) -> int:
    best, most = NONE, 0.0
    for weapon in melee_weapons(game, model):
        mean = mean_of(game, mind, card_of(game, weapon).melee)
        if mean > most:
            best, most = weapon, mean
    return best


@kernel
def blow_past_armor(game: Game, mind: Mind, hero: int, target: int, gems: int) -> float:
    """The mean damage of one melee attack with as many of these gems as the limit allows, Guard aside."""
    gems = min(gems, game.scenario.sheets[hero].limits[Space.MELEE])
    if gems <= 0:
        return 0.0
    weapon = best_weapon(game, mind, hero)
    pot = unit_of(game, hero).melee * gems + (0 if weapon == NONE else card_of(game, weapon).melee)
    armor = fixed_armor(game, target, Blow.MELEE, weapon, hero) + (2 if weapon == NONE else 0)
    return mean_above(odds_of(game, mind, pot), armor)


@kernel
def hero_threat(game: Game, mind: Mind, hero: int, model: int, area: int) -> float:
    """The damage that a hero could deal next turn to a model of the Overlord's in this area."""
    here, state = game.pieces[hero].area, game.pieces[hero]
    gems = reserve(game, hero) + min(tired(game, hero), recovery(game, hero, False))
    if here != area:
        points = toward(game, mind, hero, only(area)).cost[here] + move_hindering(game, hero, here) - state.movement
        if points > game.scenario.sheets[hero].limits[Space.MOVE]:
            return 0.0
        gems -= max(0, points) + (3 if is_blocked(game, hero, here) else 0)
    return blow_past_armor(game, mind, hero, model, gems)


@kernel
def threat_to(game: Game, mind: Mind, model: int, area: int) -> float:
    damage = 0.0
    for hero in game.scenario.heroes & on_board(game):
        damage += hero_threat(game, mind, hero, model, area)
    return damage


@kernel
def watch_heroes(game: Game, mind: Mind) -> None:
    """Note the gems that the wards' Guard will need next turn, and the hero who could hurt each most."""
    memory = mind.memory
    memory.keep, memory.threats = 0, EMPTY
    for ward in our_goals(mind).wards & on_board(game) & game.scenario.models:
        needed = threat_to(game, mind, ward, game.pieces[ward].area) * 1.3 - (life(game, ward) - 1) / 2
        memory.keep = max(memory.keep, int(needed + 0.5))
        strongest, most = NONE, 0.0
        for hero in game.scenario.heroes & on_board(game):
            damage = blow_past_armor(game, mind, hero, ward, life(game, hero))
            if damage > most:
                strongest, most = hero, damage
        memory.threats |= only(strongest)
