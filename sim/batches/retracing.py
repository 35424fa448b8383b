"""A game kept as its moves, so that a saved result can show it with no policy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sim.ai.search.luck import apply_with_luck
from sim.batches.match import Match
from sim.batches.playthrough import Moment, playthrough, take_events
from sim.engine.machine import new_game, start
from sim.engine.state.events import Journal
from sim.jit.hashing import signed
from sim.scenario.load import LoadedScenario


def moves_of(match: Match, seed: int, index: int) -> list[int]:
    return [moment.action for moment in playthrough(match, seed, index) if moment.action is not None]


def retrace(scenario: LoadedScenario, seed: int, index: int, moves: Sequence[int]) -> Iterator[Moment]:
    """The moves may be a plan's. It stops at a move that is not legal, and the game is then not over."""
    journal = Journal()  # the game holds only its address
    game = new_game(scenario.record, journal)
    start(game, signed(seed), index)
    yield Moment(None, take_events(game.journal), game)
    for move in moves:
        if not 0 <= move < 2**63 or not apply_with_luck(game, move):
            return
        yield Moment(move, take_events(game.journal), game)
