"""Taking the luck of the dice out of a return."""

import numpy as np

from sim.engine.machine import apply, copy_game
from sim.engine.state.game import Game
from sim.training.courses import self_play
from sim.training.critic import luck_of
from sim.training.trainer import Trainer
from tests.support.table import Table

LAST_BLOW = """
heroes.hero = { fatigue = 9, recovery = 0 }
units.ogre = { life = 1 }
overlord.reserve = 0
victory.heroes = { dead = "ogre" }
"""


def test_luck_has_a_mean_of_nought_and_goes_with_the_result():
    scenario = Table(LAST_BLOW).scenario
    shard, lucks, kills = Trainer(self_play(scenario, 100, 1))._shards[0], [], []
    for index in range(300):
        table = Table(scenario, index=index)
        shard.action = table.action(f"hero melee ogre {table.game.purses[0].gems[0]}")
        before = copy_game(Game(), table.game)
        assert apply(copy_game(shard.game, table.game), shard.action)
        lucks.append(luck_of(shard, before))
        kills.append(shard.game.over)
    assert abs(np.mean(lucks)) < 3 * np.std(lucks) / np.sqrt(len(lucks))
    assert np.corrcoef(lucks, kills)[0, 1] > 0.7
