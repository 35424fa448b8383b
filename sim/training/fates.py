"""What became of the pieces that matter. The critic predicts these too, since a result alone is one bit a game."""

from typing import Annotated

from sim.ai.analysis.briefing import Briefing
from sim.ai.evaluation.terminal_score import fetched
from sim.ai.network.layers import FORECASTS
from sim.engine.queries.gems import life
from sim.engine.queries.stats import is_hero
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import Array, Record

_ALIVE = 0.3  # of a fate, whatever the life left


class Fates(Record):
    count: int
    of: Annotated[Array[float], FORECASTS]  # from 0 to 1


@kernel
def _survival(game: Game, piece: int) -> float:
    whole = game.scenario.sheets[piece].gems if is_hero(game, piece) else game.scenario.pieces[piece].life
    return (
        0.0 if piece in game.placed[Place.DEAD] else _ALIVE + (1 - _ALIVE) * min(1.0, life(game, piece) / max(1, whole))
    )


@kernel
def note_fates(game: Game, briefing: Briefing, fates: Fates) -> None:
    heroes, overlord = briefing.goals[Side.HEROES], briefing.goals[Side.OVERLORD]
    cargo = heroes.cargo | overlord.cargo
    for piece in heroes.quarry | overlord.quarry | cargo | game.scenario.heroes:
        if fates.count < FORECASTS:
            fates.of[fates.count] = fetched(game, piece) if piece in cargo else _survival(game, piece)
            fates.count += 1
