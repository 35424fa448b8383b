"""What a gem costs its owner now, against an ordinary one."""

from sim.ai.analysis.goals import Want
from sim.ai.evaluation.piece_values import LAST_GEMS, has_a_future, is_vital, more_to_come, turns_left
from sim.ai.mind import Mind, multiplier, our_goals
from sim.ai.multipliers.heads import Multiplier
from sim.dice.constants import AGGRESSIVE_RECOVERY
from sim.engine.queries.gems import life, reserve, spendable, tired
from sim.engine.queries.stats import on_board
from sim.engine.state.codes import Counter, Side, Space
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game
from sim.jit.bits import NONE
from sim.jit.compile import kernel

_RESTED = 0.49  # a hero's gem that he will have back next turn
_UNEMPLOYED = 0.41  # the gem of a hero without a subgoal
_LADEN = 0.36  # or of a carrier
_ESCORT = 0.53  # or of his escort
_ON_GUARD = 5.0  # how much dearer they are to a hero who must not die, by the share of his life at risk
_THRIFT = 0.2  # how much of a hero's hurry goes into the price of his gems
_IDLE_OVERLORD = 0.35  # a gem that he will have back next turn anyway
_DEEP_IN_GUARD = 0.065  # how much dearer each further gem is of those kept for Guard
_STILL_NEEDED = 0.2  # and such a gem, in the heroes' turn
_CAREFREE = 0.5  # any gem, if he never has a ward to Guard
_WARY = 0.069  # and any gem, while he has a ward
_DEFENDING_OVERLORD = 0.96  # one that he spends in the heroes' turn
_FOLLOWED_UP = 0.35  # how much more a gem drained by Guard is worth, if there is a breach to widen


@kernel
def _threat_at(game: Game, mind: Mind, hero: int) -> float:
    return max(0.0, mind.memory.threat[game.pieces[hero].area])


@kernel
def drain_worth(mind: Mind) -> float:
    """Of a gem that the Overlord spends on Guard."""
    return mind.weights.drain * multiplier(mind, Multiplier.DRAIN) * (1 + _FOLLOWED_UP * max(0.0, mind.memory.breach))


@kernel
def _is_last_turn(game: Game, purse: int) -> bool:
    """Whether gems that are kept past this turn would be of no use."""
    if purse != OVERLORD_PURSE:
        return not has_a_future(game, Side.HEROES)
    if game.active == Side.OVERLORD:
        return turns_left(game, Side.HEROES) == 0
    outlasts = turns_left(game, Side.HEROES) == 0 and game.scenario.time_out == Side.OVERLORD
    return outlasts or turns_left(game, Side.OVERLORD) == 0


@kernel
def _has_another_use(game: Game, mind: Mind, purse: int) -> bool:
    """Whether a Guard or a reroll would take gems from a later blow of this turn, or from getting out."""
    if purse == OVERLORD_PURSE:
        return (game.active == Side.HEROES or game.decision == Decision.REROLL) and more_to_come(game)
    if game.decision != Decision.REROLL or game.active != Side.HEROES:
        return False
    want = mind.memory.intents[purse].subgoal.want
    return want == Want.CARRY or want == Want.EXIT or spendable(game, purse, Space.MELEE) > 0


@kernel
def _hero_price(game: Game, mind: Mind, hero: int, gems: int) -> float:
    intent = mind.memory.intents[hero]
    # One who need only hold out would spend on wounds that win nothing, and be left without Guard.
    last_hunt = intent.subgoal.want == Want.KILL and game.active == Side.HEROES and turns_left(game, Side.HEROES) == 0
    if life(game, hero) - gems < AGGRESSIVE_RECOVERY and not last_hunt:  # it would be back next turn anyway
        return _RESTED
    price = (1 + mind.weights.scarcity * max(0, 4 - gems) / 3) * (1 + _THRIFT * mind.weights.urgency * intent.pressure)
    if game.active == Side.HEROES and is_vital(game, mind, hero):
        price *= 1 + _ON_GUARD * _threat_at(game, mind, hero) / max(1, life(game, hero))
    if intent.subgoal.want == Want.NOTHING:
        return price * _UNEMPLOYED
    if intent.subgoal.want == Want.CARRY:
        return price * _LADEN
    if intent.subgoal.want == Want.PROTECT:
        return price * _ESCORT
    return price * (1 + mind.weights.saving) if intent.subgoal.want == Want.KILL else price


@kernel
def _overlord_price(game: Game, mind: Mind, gems: int) -> float:
    defending = game.active == Side.HEROES
    if not defending and gems <= mind.memory.keep:
        hoarding = mind.weights.hoarding * multiplier(mind, Multiplier.HOARDING)
        return 1 + hoarding * (1 + _DEEP_IN_GUARD * (mind.memory.keep - gems))
    out = tired(game, OVERLORD_PURSE) + reserve(game, OVERLORD_PURSE) - gems
    if out < game.counters[Counter.RECOVERY]:
        return _IDLE_OVERLORD
    if defending:
        return _DEFENDING_OVERLORD * (1 + _STILL_NEEDED * (gems <= mind.memory.keep))
    if not our_goals(mind).wards:
        return _CAREFREE
    return 1 + _WARY * bool(our_goals(mind).wards & on_board(game))


@kernel
def price_of_gem(game: Game, mind: Mind, purse: int, gems: int) -> float:
    """Of the last of `gems` in a purse's Reserve."""
    if _is_last_turn(game, purse):
        price = 1.0 if _has_another_use(game, mind, purse) else LAST_GEMS
    elif purse == OVERLORD_PURSE:
        price = _overlord_price(game, mind, gems)
    else:
        price = _hero_price(game, mind, purse, gems)
    return price * multiplier(mind, Multiplier.GEMS)


@kernel
def cost_of(game: Game, mind: Mind, purse: int, count: int, spent: int = 0) -> float:
    """Of spending `count` gems, once `spent` have gone."""
    total = 0.0
    if purse != NONE:
        for gem in range(count):
            total += price_of_gem(game, mind, purse, reserve(game, purse) - spent - gem)
    return total
