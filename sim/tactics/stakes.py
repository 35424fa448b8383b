"""What things are worth to a side, in gems: a wound, a death, a gem itself."""

from sim.engine.codes import Counter, Side, Skill, Space
from sim.engine.game import OVERLORD_PURSE, Game
from sim.engine.gems import life, reserve, spendable, tired
from sim.engine.jit.bits import NONE, first
from sim.engine.jit.compile import kernel
from sim.engine.stats import beside, has, is_hero, on_board, side_of
from sim.engine.turns import AGGRESSIVE_RECOVERY, last_round, opener
from sim.tactics.goals import Want
from sim.tactics.mind import Mind, Worth, our_goals, their_goals

DECISIVE = 60.0  # a loss that ends the game, or nearly
WINNING = 1000.0
_LAST_GEMS = 0.02
_DEATH = 6.3  # a hero's, in wounds
_CARRIER = 0.9  # how much more a carrier's life is worth to his side
_VITAL = 0.79  # and that of a hero who must not die
_ALONE = 0.57  # and that of the only hero
_LAST_LEGS = 2.9  # how much more again, over the life that he has left
_LAST_DEATH = 26.0
_LONE_PREY = 1.6  # the same three, as the Overlord sees them
_FINISHING = 0.15
_LAST_KILL = 1.5
_MUST_KILL = 6.9  # a wound on him, if the Overlord cannot win by waiting
_PREY_DEATH = 1.1
_CARRYING_PREY = 1.0  # how much more his `priority` counts for a carrier
_VITAL_PREY = 2.4  # and for a hero who must not die
_TIRED_PREY = 0.025  # and his `harm`, on a hero with few gems in Fatigue: wounds then take those that he could spend
_KILL = 2.4  # the death of the quarry, in wounds
_WARD_DEATH = 24.0
_DUELLING_WARD = 1.3  # a wound on a ward who has only one hero to outlast, as a share of `ward`
_WORN_WARD = 0.44  # how much more, over the life that it has left
_LEADER_WOUND = 0.86  # a leader cannot come back
_LEADER_DEATH = 0.73
_WORN_DOWN = 0.25  # the wounds that kill a blocker, as a share of what his death frees
_HOLDING = 0.66  # keeping a blocker who stands by a hero, as a share of `blocking`
_HOLDING_CARRIER = 1.6  # or by a carrier
_WARD_FIRST = 0.87  # what is left of a minion's worth when a ward may need the gems
_BLOCKER = 0.51  # as wounds dealt in a turn
_INTRUDER = 7.6  # an enemy who stands with a thing that must be kept safe
_RESTED = 0.49  # a hero's gem that he will have back next turn
_UNEMPLOYED = 0.41  # and of one without an errand
_LADEN = 0.36  # or of a carrier
_ESCORT = 0.53  # or of his escort
_ON_GUARD = 5.0  # how much dearer they are to a hero who must not die, by the share of his life at risk
_OWN_GUARD = 4.2  # and to the only hero, by the share of his Reserve that Guard will need
_THRIFT = 0.2  # how much of a hero's hurry goes into the price of his gems
_IDLE_OVERLORD = 0.35  # a gem that he will have back next turn anyway
_DEEP_IN_GUARD = 0.065  # how much dearer each further gem is of those kept for Guard
_STILL_NEEDED = 0.2  # and such a gem, in the heroes' turn
_CAREFREE = 0.5  # any gem, if he never has a ward to Guard
_WARY = 0.069  # and any gem, while he has a ward
_DEFENDING_OVERLORD = 0.96  # one that he spends in the heroes' turn
_REFILLED = 1.7  # how much `drain` counts for a gem that he will have back
_FOLLOWED_UP = 0.35  # and how much more, if there is a breach to widen
_DUEL_GUARD = 1.1  # the Overlord's gem in a duel: in the hero's turn
_DUEL_MORE_TO_COME = 2.2  # while the hero can attack again
_DUEL_SCARCITY = 0.39  # how much dearer, over the gems that are left
_DUEL_IDLE = 0.56  # if he will have it back
_DUEL_HOARDING = 0.41  # as a share of `hoarding`
_DUEL_THRIFT = 0.3  # the hero's gem in a duel, with no threat
_DUEL_DRAIN = 1.7  # times `drain`
_DUEL_REFILLED = 0.22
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
def has_a_future(game: Game, side: int) -> bool:
    """Whether anything after this turn can matter to a side. One that must win by its own deeds needs another turn."""
    if game.scenario.time_out == side:
        return turns_left(game, side) + turns_left(game, 1 - side) > 0
    return turns_left(game, side) > 0


@kernel
def is_carrier(game: Game, mind: Mind, model: int) -> bool:
    return bool(game.pieces[model].things & mind.briefing.goals[Side.HEROES].cargo)


@kernel
def is_duel(game: Game) -> bool:
    """With one hero, no friend draws the blows or finishes the work, so both sides count their gems otherwise."""
    return len(game.scenario.heroes) == 1


@kernel
def is_vital(game: Game, mind: Mind, hero: int) -> bool:
    return hero in mind.briefing.goals[Side.HEROES].wards


@kernel
def _hero_stake(game: Game, mind: Mind, hero: int) -> tuple[float, float]:
    weights, left = mind.weights, max(1, life(game, hero))
    frail = 1 - min(1.0, left / game.scenario.sheets[hero].gems)
    vital, alone = is_vital(game, mind, hero), is_duel(game)
    if mind.side == Side.HEROES:
        wound = weights.wound * (1 + weights.frailty * frail) * (_CARRIER if is_carrier(game, mind, hero) else 1.0)
        if not has_a_future(game, Side.HEROES):
            wound *= _LAST_GEMS
        if alone:
            return wound * _ALONE * (1 + _LAST_LEGS / left), _LAST_DEATH
        return (_VITAL * wound, DECISIVE) if vital else (wound, _DEATH * wound)
    wound = weights.harm * (1 + weights.focus * frail + _TIRED_PREY * max(0, 3 - tired(game, hero)))
    if alone and game.scenario.time_out == Side.HEROES:
        return wound * _MUST_KILL, DECISIVE
    if alone:
        return wound * _LONE_PREY * (1 + _FINISHING / left), _LAST_KILL
    if vital or is_carrier(game, mind, hero) or hero in mind.memory.threats:
        wound *= 1 + weights.priority * (
            _VITAL_PREY if vital else _CARRYING_PREY if is_carrier(game, mind, hero) else 1.0
        )
    return wound, DECISIVE if vital else _PREY_DEATH * wound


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
            worth *= 1.0 if hopeful else _LAST_GEMS
        stakes.wound, stakes.death = 0.0, worth
        if spec.life > 1:
            stakes.wound, stakes.death = _LEADER_WOUND * worth / spec.life, _LEADER_DEATH * worth


@kernel
def _minion_stake(game: Game, mind: Mind, model: int, worth: Worth) -> tuple[float, float]:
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
    return bool(guarded) and model in game.scenario.sides[Side.OVERLORD] and bool(beside(game, model) & guarded)


@kernel
def stake(game: Game, mind: Mind, piece: int) -> tuple[float, float]:
    """What each wound on a piece is worth, and its death on top: a gain if it is theirs, a loss if it is ours."""
    if is_hero(game, piece):
        return _hero_stake(game, mind, piece)
    ours = mind.memory.assault if mind.side == Side.HEROES else mind.weights.ward
    if piece in our_goals(mind).quarry:
        return ours, _KILL * ours
    if piece in our_goals(mind).wards:
        if is_duel(game):
            return ours * _DUELLING_WARD * (1 + _WORN_WARD / max(1, life(game, piece))), _WARD_DEATH
        only_one = len(their_goals(mind).quarry) <= 3
        return (ours, _WARD_DEATH) if only_one else (ours / 2, ours)
    if piece in game.scenario.things:
        return (0.0, WINNING) if piece in mind.briefing.hostages else (0.3, 0.0)
    worth = mind.memory.worth[game.scenario.pieces[piece].unit]
    if mind.side == Side.OVERLORD:
        return _minion_stake(game, mind, piece, worth)
    if _intrudes(game, mind, piece):
        return worth.wound + _INTRUDER * _WORN_DOWN / game.pieces[piece].life, worth.death + _INTRUDER
    if piece in mind.memory.blockers:
        freedom = mind.memory.freedom[piece]
        return worth.wound + freedom * _WORN_DOWN / game.pieces[piece].life, worth.death + freedom
    return worth.wound, worth.death


@kernel
def is_ours(game: Game, mind: Mind, piece: int) -> bool:
    """Whether harm to it is a loss."""
    return side_of(game, piece) == mind.side or piece in mind.briefing.hostages or piece in our_goals(mind).wards


@kernel
def _threat_at(game: Game, mind: Mind, hero: int) -> float:
    return max(0.0, mind.memory.threat[game.pieces[hero].area])


@kernel
def drain_worth(game: Game, mind: Mind) -> float:
    """Of a gem that the Overlord spends on Guard. It is little if he will have it back next turn."""
    refilled = tired(game, OVERLORD_PURSE) < game.counters[Counter.RECOVERY]
    if is_duel(game):
        return mind.weights.drain * _DUEL_DRAIN * (_DUEL_REFILLED if refilled else 1.0)
    return mind.weights.drain * (_REFILLED if refilled else 1.0) * (1 + _FOLLOWED_UP * max(0.0, mind.memory.breach))


@kernel
def hero_price(game: Game, mind: Mind, hero: int, gems: int) -> float:
    """Of one of the last `gems` in a hero's Reserve."""
    if turns_left(game, Side.HEROES) == 0 and (game.active == Side.OVERLORD or not has_a_future(game, Side.HEROES)):
        return _LAST_GEMS
    if life(game, hero) - gems < AGGRESSIVE_RECOVERY:  # it would be back next turn anyway
        return _RESTED
    intent = mind.memory.intents[hero]
    price = (1 + mind.weights.scarcity * max(0, 4 - gems) / 3) * (1 + _THRIFT * mind.weights.urgency * intent.pressure)
    if game.active == Side.HEROES and is_duel(game):
        price *= _DUEL_THRIFT + _OWN_GUARD * min(1.0, _threat_at(game, mind, hero) / max(1, gems))
    elif game.active == Side.HEROES and is_vital(game, mind, hero):
        price *= 1 + _ON_GUARD * _threat_at(game, mind, hero) / max(1, life(game, hero))
    if intent.errand.want == Want.NOTHING:
        return price * _UNEMPLOYED
    if intent.errand.want == Want.CARRY:
        return price * _LADEN
    if intent.errand.want == Want.PROTECT:
        return price * _ESCORT
    return price * (1 + mind.weights.saving) if intent.errand.want == Want.KILL else price


@kernel
def overlord_price(game: Game, mind: Mind, gems: int) -> float:
    """Of the last of `gems` in his Reserve."""
    if game.active == Side.HEROES and is_duel(game) and spendable(game, first(game.scenario.heroes), Space.MELEE):
        return _DUEL_MORE_TO_COME
    if game.active == Side.HEROES:
        if turns_left(game, Side.OVERLORD) == 0 or (turns_left(game, Side.HEROES) == 0 and game.scenario.time_out):
            return _LAST_GEMS
    elif turns_left(game, Side.HEROES) == 0:
        return _LAST_GEMS
    elif gems <= mind.memory.keep:
        return 1 + mind.weights.hoarding * (_DUEL_HOARDING if is_duel(game) else 1.0) * (
            1 + _DEEP_IN_GUARD * (mind.memory.keep - gems)
        )
    out = tired(game, OVERLORD_PURSE) + reserve(game, OVERLORD_PURSE) - gems
    if out < game.counters[Counter.RECOVERY]:
        return _DUEL_IDLE if is_duel(game) else _IDLE_OVERLORD
    if game.active == Side.HEROES and is_duel(game):
        return _DUEL_GUARD * (1 + _DUEL_SCARCITY / max(1, gems))
    if game.active == Side.HEROES:
        return _DEFENDING_OVERLORD * (1 + _STILL_NEEDED * (gems <= mind.memory.keep))
    if not our_goals(mind).wards:
        return _CAREFREE
    return 1 + _WARY * bool(our_goals(mind).wards & on_board(game))


@kernel
def price_of_gem(game: Game, mind: Mind, purse: int, gems: int) -> float:
    return overlord_price(game, mind, gems) if purse == OVERLORD_PURSE else hero_price(game, mind, purse, gems)


@kernel
def cost_of(game: Game, mind: Mind, purse: int, count: int, spent: int = 0) -> float:
    """Of spending `count` gems, once `spent` have gone."""
    total = 0.0
    if purse != NONE:
        for gem in range(count):
            total += price_of_gem(game, mind, purse, reserve(game, purse) - spent - gem)
    return total
