"""What the other side can do next turn."""

from sim.engine.attacks import UNARMED_PENALTY
from sim.engine.board import is_blocked, move_hindering, neighbours
from sim.engine.chance import draw
from sim.engine.codes import Blow, Counter, Side, Skill, Space
from sim.engine.defence import best_armor_card, fixed_armor
from sim.engine.game import OVERLORD_PURSE, Game
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import EMPTY, NONE, first, only
from sim.engine.jit.compile import kernel
from sim.engine.river import slot_price
from sim.engine.stats import card_of, has, is_hero, on_board, unit_of
from sim.engine.targets import melee_weapons
from sim.engine.turns import recovery
from sim.tactics.mind import Gear, Mind, mean_of, odds_of, our_goals, sober_up
from sim.tactics.odds import mean_above
from sim.tactics.routes import chart_for
from sim.tactics.stakes import has_a_future, is_duel, turns_left, weigh_units

_ARMOR_SHARE = 2.0  # how far a point of defence blunts the usual attack
_RELUCTANCE = 2.1  # the higher, the likelier a dear tile
_BREAKOUT = 2.1  # gems that a blocked hero is reckoned to lose
_HARDEST = 7  # gems, for a hero without a limit
_GUARD_MARGIN = 3.5  # gems kept for each wound that a ward may be dealt
_DUEL_MARGIN = 1.8  # the same, against one hero
_LIFE_SPARED = 0.23  # of the life of a ward, what is counted on to take a blow
_DEAREST_WOUND = 3.9  # gems
_ANY_WOUND = 0.64
_LATE_ASSAULT = 1.4
_DUEL_ASSAULT = 1.5
_SALLY = 3.4  # when the heroes can also win by waiting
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
def full_strength(game: Game, hero: int) -> int:
    """The gems of his hardest melee attack."""
    return min(game.scenario.sheets[hero].limits[Space.MELEE], _HARDEST)


@kernel
def _melee_dice(game: Game, hero: int, weapon: int, gems: int) -> int:
    return unit_of(game, hero).melee * gems + (0 if weapon == NONE else card_of(game, weapon).melee)


@kernel
def gear_of(game: Game, mind: Mind, hero: int) -> Gear:
    gear, things = mind.memory.intents[hero].gear, game.pieces[hero].things
    if gear.things != things | only(hero):  # with the hero, so that a blank memory never matches
        gear.things, gear.weapon = things | only(hero), _strongest_weapon(game, mind, hero)
        gear.armor, gear.shooters, gear.orbs = mean_of(game, mind, armor_dice(game, hero)), EMPTY, EMPTY
        gear.travels_light, gear.spares = False, things & mind.briefing.goals[Side.HEROES].cargo
        for thing in things:
            gear.shooters |= only(thing if card_of(game, thing).ranged else NONE)
            gear.orbs |= only(thing if card_of(game, thing).blast else NONE)
            usable = card_of(game, thing).melee != 0 or bool(game.scenario.pieces[thing].abilities)
            gear.spares |= only(thing if usable and thing != gear.weapon else NONE)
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
            memory.likelihood[unit] = max(memory.likelihood[unit], 1 - slot_price(slot) / (gems + _RELUCTANCE))


@kernel
def _count_attacker(game: Game, mind: Mind, model: int, sign: int) -> None:
    """Add a model to the threats, or take it away."""
    memory, unit = mind.memory, game.scenario.pieces[model].unit
    share, movement = sign * memory.likelihood[unit] / 2, game.pieces[model].movement
    row, wounds = chart_for(game, mind, model).cost[memory.posts[model]], share * mind.briefing.menace[unit]
    if unit_of(game, model).ranged or has(game, model, Skill.REACH | Skill.WEB_PROJECTION):
        struck = EMPTY
        for area in range(game.scenario.area_count):
            if row[area] <= movement:
                near = neighbours(game, area) | only(area)
                struck |= game.areas[area].sight & near if has(game, model, Skill.REACH) else game.areas[area].sight
        for area in struck:
            memory.threat[area] += 2 * wounds
        return
    stretched, pins = movement + min(movement, _STRETCH), share * has(game, model, Skill.BLOCKING)
    for area in range(game.scenario.area_count):
        halves = int(row[area] <= movement) + int(row[area] <= stretched)
        memory.threat[area] += halves * wounds
        memory.pinning[area] += halves * pins


@kernel
def watch_overlord(game: Game, mind: Mind) -> None:
    """Note where his models are and can strike. Set `memory.watched` to nothing if they may have moved."""
    memory, present = mind.memory, game.scenario.sides[Side.OVERLORD] & on_board(game)
    if present == memory.watched and present:
        return
    if not memory.watched:
        for area in range(game.scenario.area_count):
            memory.threat[area] = memory.pinning[area] = 0.0
    for model in present - memory.watched:
        memory.posts[model] = game.pieces[model].area
    for model in (present - memory.watched) | (memory.watched - present):
        if memory.likelihood[game.scenario.pieces[model].unit]:
            _count_attacker(game, mind, model, 1 if model in present else -1)
    memory.watched, memory.foe_areas = present, EMPTY
    for hero in game.scenario.heroes:
        memory.intents[hero].routed = False
    for piece in game.scenario.foes[Side.HEROES] & on_board(game):
        memory.foe_areas |= only(game.pieces[piece].area)


@kernel
def can_strike(game: Game, mind: Mind, model: int, area: int) -> bool:
    """Whether a model of the Overlord's is likely to attack this area next turn."""
    state = game.pieces[model]
    if not mind.memory.likelihood[game.scenario.pieces[model].unit] or state.area == NONE:
        return False
    in_sight = unit_of(game, model).ranged != 0 and area in game.areas[state.area].sight
    return in_sight or chart_for(game, mind, model).cost[state.area][area] <= state.movement + _STRETCH


@kernel
def blunted(defence: float) -> float:
    """The share of the usual wounds that gets through."""
    return 1 / (1 + _ARMOR_SHARE * defence * (1 + defence / 2))


@kernel
def expected_wounds(game: Game, mind: Mind, area: int, defence: float) -> float:
    """To a model of the heroes' in this area, next turn."""
    return max(0.0, mind.memory.threat[area]) * blunted(defence)


@kernel
def blow_past_armor(game: Game, mind: Mind, hero: int, target: int, gems: int) -> float:
    """The mean damage of one melee attack with as many of these gems as the limit allows, Guard aside."""
    gems = min(gems, full_strength(game, hero))
    if gems <= 0:
        return 0.0
    weapon = gear_of(game, mind, hero).weapon
    armor = fixed_armor(game, target, Blow.MELEE, weapon, hero) + (UNARMED_PENALTY if weapon == NONE else 0)
    return mean_above(odds_of(game, mind, _melee_dice(game, hero, weapon, gems)), armor)


@kernel
def hero_threat(game: Game, mind: Mind, hero: int, model: int, area: int) -> float:
    """The damage that a hero could deal next turn to a model of the Overlord's in this area."""
    here, state = game.pieces[hero].area, game.pieces[hero]
    gems = reserve(game, hero) + min(tired(game, hero), recovery(game, hero, False))
    if here != area:
        points = chart_for(game, mind, hero).cost[here][area] + move_hindering(game, hero, here) - state.movement
        if points > game.scenario.sheets[hero].limits[Space.MOVE]:
            return 0.0
        gems -= max(0, points) + int(_BREAKOUT * is_blocked(game, hero, here))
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
        needed = threat_to(game, mind, ward, game.pieces[ward].area) * (
            _DUEL_MARGIN if is_duel(game) else _GUARD_MARGIN
        )
        needed -= (life(game, ward) - 1) * _LIFE_SPARED
        memory.keep = max(memory.keep, int(needed + 0.5))
        strongest, most = NONE, 0.0
        for hero in game.scenario.heroes & on_board(game):
            damage = blow_past_armor(game, mind, hero, ward, life(game, hero))
            if damage > most:
                strongest, most = hero, damage
        memory.threats |= only(strongest)


@kernel
def _weigh_assault(game: Game, mind: Mind) -> None:
    """A wound on the quarry is worth what it would cost the hardest hitter, and more as time runs short."""
    quarry, cost = first(our_goals(mind).quarry & on_board(game)), _DEAREST_WOUND
    for hero in game.scenario.heroes & on_board(game) if quarry != NONE else EMPTY:
        gems = min(life(game, hero), full_strength(game, hero))
        cost = min(cost, gems / max(0.01, blow_past_armor(game, mind, hero, quarry, gems)))
    lateness = _LATE_ASSAULT / (1 + turns_left(game, Side.HEROES))
    mind.memory.assault = mind.weights.assault * (cost + _ANY_WOUND) / (1 + _ANY_WOUND) * (1 + lateness)
    mind.memory.assault *= _DUEL_ASSAULT if is_duel(game) else 1.0
    mind.memory.assault *= _SALLY if game.scenario.time_out == Side.HEROES else 1.0


@kernel
def weigh_stakes(game: Game, mind: Mind) -> None:
    if mind.side == Side.HEROES:
        _weigh_assault(game, mind)
    weigh_units(game, mind)


@kernel
def note_turn(game: Game, mind: Mind) -> None:
    """Bring a mind up to date with a new turn. Call it before any other tactic."""
    memory = mind.memory
    if memory.turn == game.turn:
        return
    sober_up(mind)
    memory.mood = draw(mind.stream)
    memory.turn, memory.refused, memory.watched, memory.weighed = game.turn, EMPTY, EMPTY, EMPTY
    memory.offered = EMPTY
    for hero in game.scenario.heroes:
        memory.intents[hero].steps = 0
    if mind.side == Side.HEROES:
        weigh_river(game, mind)
    weigh_stakes(game, mind)
