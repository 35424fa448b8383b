"""What the other side can do next turn."""

from sim.engine.board import is_blocked, move_hindering, neighbours
from sim.engine.codes import Blow, Counter, Side, Skill, Space
from sim.engine.defence import best_armor_card, fixed_armor
from sim.engine.game import OVERLORD_PURSE, Game
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, only
from sim.engine.jit.compile import kernel
from sim.engine.jit.records import clear
from sim.engine.river import HIGHEST_PRICE, slot_price
from sim.engine.stats import card_of, has, is_hero, on_board, unit_of
from sim.engine.targets import melee_weapons
from sim.engine.turns import recovery
from sim.tactics.mind import Gear, Mind, mean_of, odds_of, our_goals, sober_up
from sim.tactics.odds import mean_above, mean_past
from sim.tactics.routes import chart_for
from sim.tactics.stakes import has_a_future, turns_left, weigh_units

_STRETCH = 2  # bought points that a threat is reckoned with; a model that needs them counts for half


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
def gear_of(game: Game, mind: Mind, hero: int) -> Gear:
    gear, things = mind.memory.intents[hero].gear, game.pieces[hero].things
    if gear.things != things | only(hero):  # with the hero, so that a blank memory never matches
        gear.things, gear.weapon = things | only(hero), _strongest_weapon(game, mind, hero)
        gear.armor, gear.shooters, gear.orbs = mean_of(game, mind, armor_dice(game, hero)), EMPTY, EMPTY
        for thing in things:
            gear.shooters |= only(thing if card_of(game, thing).ranged else NONE)
            gear.orbs |= only(thing if card_of(game, thing).blast else NONE)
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
def weigh_river(game: Game, mind: Mind) -> None:
    """Note how likely the Overlord is to activate each unit next turn: the cheaper, the likelier."""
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


@kernel
def _count_attackers(game: Game, mind: Mind, unit: int) -> None:
    attackers, count = mind.memory.attackers[unit], game.scenario.area_count
    clear(attackers)
    for model in game.scenario.units[unit].models & on_board(game):
        row, movement = chart_for(game, mind, model).cost[game.pieces[model].area], game.pieces[model].movement
        stretched = movement + min(movement, _STRETCH)
        if not (unit_of(game, model).ranged or has(game, model, Skill.REACH | Skill.WEB_PROJECTION)):
            for area in range(count):
                attackers[area] += int(row[area] <= movement) + int(row[area] <= stretched)
            continue
        struck = EMPTY
        for area in range(count):
            if row[area] <= movement:
                near = neighbours(game, area) | only(area)
                struck |= game.areas[area].sight & near if has(game, model, Skill.REACH) else game.areas[area].sight
        for area in struck:
            attackers[area] += 2


@kernel
def watch_overlord(game: Game, mind: Mind) -> None:
    """Note where his models are and can strike. Set `memory.watched` to nothing if they may have moved."""
    memory, present = mind.memory, game.scenario.sides[Side.OVERLORD] & on_board(game)
    changed = (present - memory.watched) | (memory.watched - present)
    if changed:
        for unit in range(game.scenario.hero_count, game.scenario.unit_count):
            if memory.likelihood[unit] and (game.scenario.units[unit].models & changed or not memory.watched):
                _count_attackers(game, mind, unit)
        memory.watched, memory.foe_areas = present, EMPTY
        for piece in present | (game.scenario.fragile | game.scenario.sides[Side.NEITHER]) & on_board(game):
            memory.foe_areas |= only(game.pieces[piece].area)


@kernel
def can_strike(game: Game, mind: Mind, model: int, area: int) -> bool:
    """Whether a model of the Overlord's, or another of its unit, could attack this area next turn."""
    unit = game.scenario.pieces[model].unit
    return mind.memory.likelihood[unit] > 0 and mind.memory.attackers[unit][area] > 0


@kernel
def expected_wounds(game: Game, mind: Mind, area: int, defence: float) -> float:
    """From the two tiles that can do most to a model of the heroes' in this area."""
    memory, worst, second = mind.memory, 0.0, 0.0
    for unit in range(game.scenario.hero_count, game.scenario.unit_count):
        attackers = memory.attackers[unit][area] * memory.likelihood[unit] / 2
        if attackers:
            wounds = attackers * mean_past(mind.briefing.odds.rows[mind.briefing.attack_rows[unit]], defence)
            worst, second = max(worst, wounds), max(second, min(worst, wounds))
    return worst + second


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
        points = chart_for(game, mind, hero).cost[here][area] + move_hindering(game, hero, here) - state.movement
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


@kernel
def note_turn(game: Game, mind: Mind) -> None:
    """Bring a mind up to date with a new turn. Call it before any other tactic."""
    memory = mind.memory
    if memory.turn == game.turn:
        return
    sober_up(mind)
    memory.turn, memory.refused, memory.watched = game.turn, EMPTY, EMPTY
    for hero in game.scenario.heroes:
        memory.intents[hero].steps = 0
    if mind.side == Side.HEROES:
        weigh_river(game, mind)
    weigh_units(game, mind)
