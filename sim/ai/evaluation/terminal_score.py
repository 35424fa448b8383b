"""How well a finished game went for a side. Among games that are all lost, or all won, it still tells better play."""

from sim.ai.analysis.goals import Goals
from sim.ai.mind import Mind, our_goals, their_goals
from sim.engine.queries.gems import life
from sim.engine.queries.stats import is_hero, on_board
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game
from sim.jit.compile import kernel

_MARGIN = 0.3  # of a win


@kernel
def _fetched(game: Game, thing: int) -> float:
    state = game.pieces[thing]
    if state.place == Place.HIDDEN:
        return 0.4 / len(state.suspects) if state.suspects else 0.0
    if state.place == Place.HELD and is_hero(game, state.holder):
        return 1.0 if state.holder in game.placed[Place.FLED] else 0.7
    return 1.0 if state.place == Place.FLED else 0.5 if state.place == Place.BOARD else 0.0


@kernel
def spoils(game: Game, goals: Goals) -> float:
    """The quarry wounded and the cargo fetched, from 0 to 1."""
    done = 0.0
    for piece in goals.quarry:
        if piece in game.placed[Place.DEAD]:
            done += 1.0
        elif piece in on_board(game):
            whole = game.scenario.sheets[piece].gems if is_hero(game, piece) else game.scenario.pieces[piece].life
            done += 0.7 * (1 - life(game, piece) / max(1, whole))
    for thing in goals.cargo:
        done += _fetched(game, thing)
    return done / max(1, len(goals.quarry) + len(goals.cargo))


@kernel
def score(game: Game, mind: Mind, share: float) -> float:
    """1 for a win and 0 for a loss, and this share of the margin."""
    health = 0.0
    for hero in game.scenario.heroes - game.placed[Place.DEAD]:
        health += life(game, hero) / game.scenario.sheets[hero].gems / len(game.scenario.heroes)
    margin = spoils(game, our_goals(mind)) - spoils(game, their_goals(mind))
    margin += 0.2 * (health if mind.side == Side.HEROES else -health)
    return int(game.winner == mind.side) + _MARGIN * share * margin
