"""What things are worth to a side, in gems: a wound and a death."""

from sim.ai.mind import Mind, Worth, multiplier, our_goals, their_goals
from sim.ai.multipliers.heads import Multiplier
from sim.engine.queries.gems import life, reserve, spendable, tired
from sim.engine.queries.stats import beside, card_of, has, is_hero, on_board, side_of
from sim.engine.rules.turns import last_round, opener
from sim.engine.state.codes import Counter, Side, Skill, Space
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Task
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, first
from sim.jit.compile import kernel

DECISIVE = 60.0  # a loss that ends the game, or nearly
WINNING = 1000.0
LAST_GEMS = 0.02  # what is left of a worth when no turn remains to use it
_DEATH = 6.3  # a hero's, in wounds
_CARRIER = 0.9  # a wound on a carrier, to his side, against one on another hero
_VITAL = 0.79  # on a hero who must not die
_PREY_DEATH = 1.1
_CARRYING_PREY = 1.0  # how much more his `priority` counts for a carrier
_VITAL_PREY = 2.4  # and for a hero who must not die
_TIRED_PREY = 0.025  # and his `harm`, on a hero with few gems in Fatigue: wounds then take those that he could spend
_KILL = 2.4  # the death of the quarry, in wounds
_WARD_DEATH = 24.0
_LEADER_WOUND = 0.86  # a leader cannot come back
_LEADER_DEATH = 0.73
_WORN_DOWN = 0.25  # the wounds that kill a blocker, as a share of what his death frees
_HOLDING = 0.66  # keeping a blocker who stands by a hero, as a share of `blocking`
_HOLDING_CARRIER = 1.6  # or by a carrier
_WARD_FIRST = 0.87  # what is left of a minion's worth when a ward may need the gems
_BLOCKER = 0.51  # as wounds dealt in a turn
_INTRUDER = 7.6  # an enemy who stands with a thing that must be kept safe
_FULL_HORIZON = 3  # turns


@kernel
def turns_left(game: Game, side: int) -> int:
    """The turns that a side has yet to start."""
    waiting = side != game.active and game.active == opener(game) and game.round > 0
    return last_round(game) - game.round + int(waiting)


@kernel
def horizon(game: Game, side: int) -> float:
    """From 1 while a side has plenty of turns to come, to 0 when it has none."""
    return min(turns_left(game, side), _FULL_HORIZON) / _FULL_HORIZON


@kernel
def yet_to_strike(game: Game) -> int:
    """The models of the tile under way that stand with a hero and have not attacked."""
    count, acting = 0, EMPTY
    for depth in range(game.depth if game.active == Side.OVERLORD else 0):
        if game.stack[depth].task == Task.ACTIVATION:
            acting = game.stack[depth].members
            break
    for model in acting & on_board(game):
        count += is_hero(game, first(beside(game, model))) and not game.pieces[model].attacked
    return count


@kernel
def more_to_come(game: Game) -> bool:
    """Whether the side whose turn it is could attack again in it."""
    if game.active == Side.OVERLORD:
        activates = game.activations < game.counters[Counter.ACTIVATIONS] and reserve(game, OVERLORD_PURSE) > 0
        return activates or yet_to_strike(game) > 0
    for hero in game.scenario.heroes & on_board(game):
        if not game.heroes[hero].cautious and spendable(game, hero, Space.MELEE):
            return True
    return False


@kernel
def has_a_future(game: Game, side: int) -> bool:
    """Whether anything after this blow can matter to a side. One that must win by its own acts needs another turn."""
    if game.scenario.time_out == side:
        return turns_left(game, side) + turns_left(game, 1 - side) > 0 or (game.active != side and more_to_come(game))
    return turns_left(game, side) > 0


@kernel
def is_last_blow(game: Game, side: int) -> bool:
    """Whether a side will make no attack after the one under way."""
    return game.active == side and turns_left(game, side) == 0 and not more_to_come(game)


@kernel
def is_carrier(game: Game, mind: Mind, model: int) -> bool:
    return bool(game.pieces[model].things & mind.briefing.goals[Side.HEROES].cargo)


@kernel
def is_vital(game: Game, mind: Mind, hero: int) -> bool:
    """Whether his death would lose the game."""
    return hero in mind.briefing.goals[Side.HEROES].wards or len(game.scenario.heroes) == 1


@kernel
def is_undecided(game: Game, hero: int) -> bool:
    """Whether he has yet to take this turn's stance."""
    return game.decision == Decision.STANCE and hero in top(game).members


@kernel
def is_resting(game: Game, hero: int) -> bool:
    return game.heroes[hero].cautious and not is_undecided(game, hero)


@kernel
def main_quarry(game: Game, mind: Mind) -> int:
    """The model that the heroes must kill first, or NONE."""
    return first(mind.briefing.goals[Side.HEROES].quarry & on_board(game) & game.scenario.models)


@kernel
def heaviest_lying(game: Game, mind: Mind) -> int:
    """Of the cargo that is on the board, or NONE."""
    heaviest = NONE
    for thing in mind.briefing.goals[Side.HEROES].cargo & on_board(game):
        if heaviest == NONE or card_of(game, thing).encumbrance > card_of(game, heaviest).encumbrance:
            heaviest = thing
    return heaviest


@kernel
def _hero_value(game: Game, mind: Mind, hero: int) -> tuple[float, float]:
    weights, left = mind.weights, max(1, life(game, hero))
    frail = 1 - min(1.0, left / game.scenario.sheets[hero].gems)
    vital, carrier = is_vital(game, mind, hero), is_carrier(game, mind, hero)
    if mind.side == Side.HEROES:
        wound = weights.wound * (1 + weights.frailty * frail) * (_CARRIER if carrier else 1.0)
        if not has_a_future(game, Side.HEROES):
            wound *= LAST_GEMS
        return (_VITAL * wound, DECISIVE) if vital else (wound, _DEATH * wound)
    wound = weights.harm * (1 + weights.focus * frail + _TIRED_PREY * max(0, 3 - tired(game, hero)))
    wound *= multiplier(mind, Multiplier.HARM) * mind.memory.hero_multipliers[hero].hurting
    if vital or carrier or hero in mind.memory.threats:
        pressing = _VITAL_PREY if vital else _CARRYING_PREY if carrier else 1.0
        wound *= 1 + weights.priority * multiplier(mind, Multiplier.PRIORITY) * pressing
    killing = multiplier(mind, Multiplier.KILLING) * mind.memory.hero_multipliers[hero].finishing
    return wound, killing * (DECISIVE if vital else _PREY_DEATH * wound)


@kernel
def weigh_units(game: Game, mind: Mind) -> None:
    """Once a turn: what one model of each unit is worth, by the harm that it may yet do."""
    weights, hopeful = mind.weights, has_a_future(game, Side.HEROES)
    for index in range(game.scenario.hero_count, game.scenario.unit_count):
        unit = game.scenario.units[index]
        if not unit.models:
            continue
        spec, stakes = game.scenario.pieces[first(unit.models)], mind.memory.worth[index]
        worth = mind.briefing.menace[index] + (_BLOCKER if unit.skills & Skill.BLOCKING else 0.0)
        future = horizon(game, spec.side) if spec.side != Side.NEITHER else 1.0
        if mind.side == Side.OVERLORD:
            worth *= future * (weights.minion if spec.side == Side.OVERLORD else weights.harm)
        elif spec.side == Side.HEROES:
            worth *= future * weights.wound
        else:
            worth *= weights.fighting * future + weights.caution * weights.wound * mind.memory.likelihood[index]
            worth *= 1.0 if hopeful else LAST_GEMS
        stakes.wound, stakes.death = 0.0, worth
        if spec.life > 1:
            stakes.wound, stakes.death = _LEADER_WOUND * worth / spec.life, _LEADER_DEATH * worth


@kernel
def _minion_value(game: Game, mind: Mind, model: int, worth: Worth) -> tuple[float, float]:
    wound, death, held = worth.wound, worth.death, beside(game, model) & game.scenario.heroes
    if held and has(game, model, Skill.BLOCKING):
        holding = mind.weights.blocking * (_HOLDING_CARRIER if is_carrier(game, mind, first(held)) else _HOLDING)
        wound, death = wound + holding * _WORN_DOWN / max(1, game.pieces[model].life), death + holding
    if game.active == Side.HEROES and reserve(game, OVERLORD_PURSE) <= mind.memory.keep:
        return wound * _WARD_FIRST, death * _WARD_FIRST
    return wound, death


@kernel
def _intrudes(game: Game, mind: Mind, model: int) -> bool:
    guarded = our_goals(mind).wards & game.scenario.things
    return bool(guarded) and model in game.sides[Side.OVERLORD] and bool(beside(game, model) & guarded)


@kernel
def piece_value(game: Game, mind: Mind, piece: int) -> tuple[float, float]:
    """What each wound on a piece is worth, and its death on top: a gain if it is theirs, a loss if it is ours."""
    if is_hero(game, piece):
        return _hero_value(game, mind, piece)
    ours = mind.memory.assault * multiplier(mind, Multiplier.ASSAULT) if mind.side == Side.HEROES else mind.weights.ward
    if piece in our_goals(mind).quarry:
        # While the heroes have turns to come, they do better to wear it down than to stake their gems on one blow.
        wins = piece in mind.memory.fatal and (mind.side == Side.OVERLORD or turns_left(game, Side.HEROES) == 0)
        return ours, max(_KILL * ours, DECISIVE * wins)
    if piece in our_goals(mind).wards:
        only_one = len(their_goals(mind).quarry) <= 3
        return (ours, _WARD_DEATH) if only_one else (ours / 2, ours)
    if piece in game.scenario.things:
        return (0.0, WINNING) if piece in mind.briefing.hostages else (0.3, 0.0)
    worth = mind.memory.worth[game.scenario.pieces[piece].unit]
    if mind.side == Side.OVERLORD:
        return _minion_value(game, mind, piece, worth)
    wound, death = (
        worth.wound * multiplier(mind, Multiplier.FIGHTING),
        worth.death * multiplier(mind, Multiplier.FIGHTING),
    )
    freed = _INTRUDER if _intrudes(game, mind, piece) else mind.memory.freedom[piece] * (piece in mind.memory.blockers)
    freed *= multiplier(mind, Multiplier.FREEDOM)
    return wound + freed * _WORN_DOWN / max(1, game.pieces[piece].life), death + freed


@kernel
def is_ours(game: Game, mind: Mind, piece: int) -> bool:
    """Whether harm to it is a loss."""
    return side_of(game, piece) == mind.side or piece in mind.briefing.hostages or piece in our_goals(mind).wards
