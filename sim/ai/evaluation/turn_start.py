"""What a mind works out once a turn."""

from sim.ai.evaluation.combat_strength import blow_past_armor, full_strength
from sim.ai.evaluation.forecast import forecast
from sim.ai.evaluation.piece_values import turns_left, weigh_units
from sim.ai.evaluation.threats import weigh_river
from sim.ai.mind import Mind, our_goals, reset_multipliers
from sim.engine.queries.gems import life
from sim.engine.queries.stats import on_board
from sim.engine.state.chance import draw
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, NONE, first
from sim.jit.compile import kernel

_DEAREST_WOUND = 3.9  # gems
_ANY_WOUND = 0.64
_LATE_ASSAULT = 1.4
_SALLY = 3.4  # when the heroes can also win by waiting


@kernel
def _price_assault(game: Game, mind: Mind) -> None:
    """A wound on the quarry is worth what it would cost the hardest hitter, and more as time runs short."""
    quarry, cost = first(our_goals(mind).quarry & on_board(game)), _DEAREST_WOUND
    for hero in game.scenario.heroes & on_board(game) if quarry != NONE else EMPTY:
        gems = min(life(game, hero), full_strength(game, hero))
        cost = min(cost, gems / max(0.01, blow_past_armor(game, mind, hero, quarry, gems)))
    lateness = _LATE_ASSAULT / (1 + turns_left(game, Side.HEROES))
    mind.memory.assault = mind.weights.assault * (cost + _ANY_WOUND) / (1 + _ANY_WOUND) * (1 + lateness)
    mind.memory.assault *= _SALLY if game.scenario.time_out == Side.HEROES else 1.0


@kernel
def note_turn(game: Game, mind: Mind) -> None:
    """Bring a mind up to date with a new turn. Call it before any other rule of thumb."""
    memory = mind.memory
    if memory.turn == game.turn:
        return
    reset_multipliers(mind, game.scenario.heroes)
    memory.mood, memory.perturbation = draw(mind.stream), 0
    memory.turn, memory.refused, memory.watched, memory.weighed = game.turn, EMPTY, EMPTY, EMPTY
    memory.offered, memory.posted, memory.held_back, memory.blockers_noted = EMPTY, EMPTY, EMPTY, -1
    for hero in game.scenario.heroes:
        memory.intents[hero].steps = 0
    if mind.side == Side.HEROES:
        weigh_river(game, mind)
        _price_assault(game, mind)
    weigh_units(game, mind)
    if mind.briefing.ominous and game.active == mind.side:
        forecast(game, mind)
