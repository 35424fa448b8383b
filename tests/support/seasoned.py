"""Games of `seasoned` against itself."""

import numpy as np

from sim.ai.mind import wake
from sim.batches.chunks import play_chunk
from sim.batches.loop import MAX_CHUNK
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.machine import apply
from sim.engine.state.actions import PASS
from sim.engine.state.codes import Side
from sim.jit.compile import call


class SeasonedMatch(Match):
    """`networks` replaces the fitted ones, by side."""

    def __init__(self, scenario, networks=None):
        super().__init__(scenario, find_policy("seasoned", Side.HEROES), find_policy("seasoned", Side.OVERLORD))
        self._networks = networks or {}

    def mind(self, side):
        mind = super().mind(side)
        if side in self._networks:
            mind.networks = self._networks[side]
        return mind


def hero_win_rate(scenario, games, networks=None):
    match, wins = SeasonedMatch(scenario, networks), 0
    for first in range(0, games, MAX_CHUNK):
        chunk = play_chunk(match, 1, first, min(MAX_CHUNK, games - first), False, None)
        if chunk.error:
            raise chunk.error
        wins += np.count_nonzero(chunk.rows["winner"] == Side.HEROES)
    return wins / games


def heroes_mind(table):
    mind = SeasonedMatch(table.scenario).mind(Side.HEROES)
    wake(mind, 1, 0)
    return mind


def heroes_turn(table):
    mind = heroes_mind(table)
    while table.game.active == Side.HEROES and not table.game.over:
        move = call(mind.policy, table.game, mind) if table.game.decider == Side.HEROES else PASS
        assert apply(table.game, move)
    return table
