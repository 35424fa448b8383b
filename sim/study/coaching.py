"""A coach: what a position and each move are worth, if the trained players go on from there.

It is told which side it advises, and looks only at copies whose secrets are drawn anew for that side. Moves that are
compared meet the same secrets and the same dice.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sim.ai.mind import wake
from sim.ai.network.menus import weigh_details, weigh_groups
from sim.ai.network.policy import commit, keeps_a_secret
from sim.ai.players import Menu
from sim.batches.imagining import NO_MOVE, TO_THE_END, imagine, play_on, settle
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.plugins import address_of, decide_of
from sim.batches.policies import SEASONED, TRAINED, TrainedPolicy
from sim.engine.machine import apply, is_legal
from sim.engine.state.actions import Act, kind_of
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.jit.hashing import mix
from sim.scenario.load import LoadedScenario
from sim.study.statistics import z_score
from sim.study.story.chances import Forecaster

_GROUPS, _DETAILS = 5, 3  # the policy's likeliest that are tried; more than one detail only for the likeliest group
_FIDGETS, _UNLIKELY = (Act.DROP, Act.THROW, Act.GIVE, Act.PICK_UP), 0.01  # always legal, and seldom worth a try
_TURNS, _DECISIONS = 2, 40  # the least that a usual rollout plays before the critic judges
_SEED = 0xC0AC4
_GLANCES = 32  # sets of secrets and dice that the critic is shown

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Worth:
    """How much of its chance of winning a side gives up by a move, against another. `margin` is for 95%."""

    move: int
    loss: float
    margin: float


class Coach:
    def __init__(self, scenario: LoadedScenario, players: PlayersFile) -> None:
        policy = TrainedPolicy(TRAINED, TRAINED, players=players)
        self._match, self._players = Match(scenario, policy, policy), players  # they hold what the minds point to
        self._minds = self._match.mind(Side.HEROES), self._match.mind(Side.OVERLORD)
        self._copy = Game()

    @cached_property
    def critic(self) -> Forecaster:
        """It sees the secrets, so it is shown nothing but imagined games."""
        return Forecaster(self._match.scenario, self._players, _SEED)

    def play_out(self, game: Game, side: int, games: int) -> Counter[tuple[int, int]]:
        """How many games end with each winner and ending."""
        endings = Counter[tuple[int, int]]()
        for key in _keys(0, games):
            imagine(self._copy, game, side, key)
            play_on(self._copy, *self._minds, NO_MOVE, key, TO_THE_END, 0)
            endings[self._copy.winner, self._copy.ending] += 1
        return endings

    def glance(self, game: Game, side: int, move: int = NO_MOVE) -> float:
        """The heroes' chance when the action under way is over. The critic misjudges dice that are still in play."""
        total = 0.0
        for key in _keys(1, _GLANCES):
            imagine(self._copy, game, side, key)
            settle(self._copy, *self._minds, move, key)
            total += self.critic.chance(self._copy)
        return total / _GLANCES

    def candidates(self, game: Game) -> list[int]:
        """The decider's likeliest moves. None for a secret, where any advice could be foreseen."""
        if keeps_a_secret(game):
            return []
        mind, seen, moves = self._minds[game.decider], self._copy, list[int]()
        imagine(seen, game, game.decider, 0)
        wake(mind, 0, 0)
        weigh_groups(seen, mind, decide_of(SEASONED)(seen, mind), True)
        menus, options = mind.deliberation.menus, mind.deliberation.options

        def likeliest(menu: Menu) -> list[int]:
            return sorted(range(menu.options.start, menu.options.end), key=lambda at: -options[at].chance)

        def is_idle(at: int) -> bool:
            return options[at].chance < _UNLIKELY and kind_of(options[at].move) in _FIDGETS

        for group in [at for at in likeliest(menus[0]) if not is_idle(at)][:_GROUPS]:
            menus[0].chosen = group
            weigh_details(seen, mind, True)
            moves += [options[at].move for at in likeliest(menus[1])[: 1 if moves else _DETAILS]]
        return list(dict.fromkeys(self._first_action(seen, move) for move in moves))

    def _first_action(self, game: Game, move: int) -> int:
        mind = self._minds[game.decider]
        wake(mind, 0, 0)
        return commit(game, mind, address_of(SEASONED), decide_of(SEASONED)(game, mind), move)

    def rank(self, game: Game, moves: Sequence[int], rollouts: int) -> list[Worth]:
        """Each against the one that is advised, which comes first. Those clearly worse than it come last.

        The first of `moves` is advised unless another is clearly better: else noise would pick among equals.
        """
        values = {move: self.values(game, [move], rollouts, stream=2) for move in moves}
        if not values:
            return []

        def against(par: int) -> list[Worth]:
            return [compared(move, values[par], each, len(moves) - 1) for move, each in values.items()]

        rivals = [each for each in against(moves[0]) if -each.loss > each.margin]
        advised = min(rivals, key=lambda each: each.loss).move if rivals else moves[0]
        return sorted(against(advised), key=lambda each: (each.move != advised, each.loss * (each.loss > each.margin)))

    def values(self, game: Game, line: Sequence[int], rollouts: int, stream: int) -> Values:
        """The decider's chance of winning after each rollout of these moves. Another `stream` has other dice."""
        values, turns = np.empty(rollouts), self._horizon(game)
        for at, key in enumerate(_keys(stream, rollouts)):
            imagine(self._copy, game, game.decider, key)
            is_kept = all(apply(self._copy, move) for move in line[:-1]) and is_legal(self._copy, line[-1])
            play_on(self._copy, *self._minds, line[-1] if is_kept else NO_MOVE, key, turns, 0)
            values[at] = self.critic.chance(self._copy)
        return values if game.decider == Side.HEROES else 1 - values

    def _horizon(self, game: Game) -> int:
        """In turns. It is the same for every move, as the critic's errors differ from one turn to the next."""
        imagine(self._copy, game, game.decider, 0)
        play_on(self._copy, *self._minds, NO_MOVE, 0, _TURNS, _DECISIONS)
        return TO_THE_END if self._copy.over else self._copy.turn - game.turn


def compared(move: int, better: Values, values: Values, comparisons: int = 1) -> Worth:
    gaps = better - values
    return Worth(move, float(gaps.mean()), z_score(comparisons) * float(gaps.std(ddof=1) / np.sqrt(len(gaps))))


def _keys(stream: int, count: int) -> list[int]:
    """They owe nothing to the game's seed, from which its real dice come."""
    return [mix(mix(_SEED, stream), at) for at in range(count)]
