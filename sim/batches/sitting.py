"""One game that is fed its decisions from outside, by a person or by a policy."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from sim.ai.mind import Mind, wake
from sim.ai.search.luck import apply_with_luck
from sim.batches.faults import illegal_action, policy_exception
from sim.batches.imagining import imagine
from sim.batches.match import Match
from sim.batches.playthrough import Moment, take_events
from sim.batches.plugins import decide_of
from sim.batches.stalls import watched
from sim.engine.legal_actions import Legal
from sim.engine.machine import is_legal, legal_actions, new_game, start
from sim.engine.state.codes import Side
from sim.engine.state.events import Journal
from sim.engine.state.game import Game
from sim.jit.hashing import mix, signed
from sim.jit.records import sparse
from sim.scenario.load import LoadedScenario

_BLINDFOLD = 0x5EC2E7  # the stream of the keys from which a copy's secrets are drawn


class Sitting:
    """Game number `index` of a seed. With a batch's decisions it is the batch's game."""

    def __init__(self, scenario: LoadedScenario, seed: int, index: int = 0, decisions: Iterable[int] = ()) -> None:
        self.scenario, self.seed, self.index = scenario, seed, index
        self._journal = sparse(Journal)  # the game holds only its address
        self.game = new_game(scenario.record, self._journal)
        self.decisions: list[int] = []
        start(self.game, signed(seed), index)
        self.opening = Moment(None, take_events(self._journal), self.game)
        for move in decisions:
            self.apply(move)

    def apply(self, move: int) -> Moment | None:
        """None, and nothing changes, if it is not legal."""
        if not 0 <= move < 2**63 or not apply_with_luck(self.game, move):
            return None
        self.decisions.append(move)
        return Moment(move, take_events(self._journal), self.game)

    def cut(self, decisions: int) -> Sitting:
        """The game as it stood after so many."""
        return Sitting(self.scenario, self.seed, self.index, self.decisions[:decisions])

    def known_to(self, side: int) -> Game:
        """A copy from which that side can learn nothing that it does not know."""
        copy = Game()
        imagine(copy, self.game, side, mix(_BLINDFOLD, self.game.turn))
        return copy


def legal_in(game: Game) -> list[int]:
    legal = sparse(Legal)
    legal_actions(game, legal)
    return [legal.actions[at] for at in range(legal.count)]


class Computer:
    """A match's policies. Each is shown a copy of the game without the secrets, so none can cheat."""

    def __init__(self, match: Match, sitting: Sitting) -> None:
        self.match = match
        self._minds: list[Mind] = [match.mind(Side.HEROES), match.mind(Side.OVERLORD)]
        for side in range(len(self._minds)):
            self.forget(side, sitting)

    def forget(self, side: int, sitting: Sitting) -> None:
        """Drop a side's plans, which decisions made by others have outdated."""
        played = len(sitting.decisions)
        wake(self._minds[side], mix(signed(sitting.seed), played) if played else signed(sitting.seed), sitting.index)

    def decide(self, sitting: Sitting) -> int:
        side, match, seed, index = sitting.game.decider, self.match, sitting.seed, sitting.index
        seen, mind = sitting.known_to(side), self._minds[side]
        try:
            move = watched(partial(decide_of(match.policies[side]), seen, mind), match, seen, seed, lambda: index)
        except Exception as error:
            raise policy_exception(match, seen, mind, error, seed, index) from None
        if not is_legal(sitting.game, move):
            raise illegal_action(match, sitting.game, move, seed, index)
        return move
