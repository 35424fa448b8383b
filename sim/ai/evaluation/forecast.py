"""What a scenario's own clock will do to each area before a side's next turn: a fire that spreads, a tide, a gas."""

from sim.ai.mind import Mind, our_goals
from sim.engine.machine import apply, copy_game, determinize, is_legal
from sim.engine.queries.gems import life
from sim.engine.queries.stats import on_board
from sim.engine.rules.placing import put
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Place
from sim.engine.state.game import Decision, Game
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first
from sim.jit.compile import entry, kernel
from sim.jit.records import scratch

DEATH = 99.0  # wounds


@kernel
def _idle_move(game: Game) -> int:
    if is_legal(game, PASS):
        return PASS
    if game.decision == Decision.STANCE:
        return action(Act.CAUTIOUS, top(game).actor)
    return action(Act.CHOOSE, NONE, first(top(game).members))


@entry
def forecast(game: Game, mind: Mind) -> None:
    """By leaving one of its models in each area of a copy of the game, where everybody then passes."""
    present, imagined = game.sides[mind.side] & on_board(game), scratch(Game)
    model = first(present & (game.scenario.heroes | our_goals(mind).wards) or present)
    for area in range(game.scenario.area_count if model != NONE else 0):
        copy_game(imagined, game)
        determinize(imagined, mind.side, mind.memory.mood >> 1)
        put(imagined, model, Place.BOARD, area)
        while not imagined.over and imagined.turn < game.turn + 2 and apply(imagined, _idle_move(imagined)):
            pass
        dies = model in imagined.placed[Place.DEAD]
        mind.memory.doom[area] = DEATH if dies else max(0, life(game, model) - life(imagined, model))
