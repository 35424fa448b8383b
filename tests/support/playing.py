"""Small scenarios to play by hand, and a Play tab whose jobs are done on the spot."""

import pickle
import random
from pkgutil import resolve_name

import tomlkit

from benchmarks.testbed.small import small_scenario
from sim.errors import InputError
from tests.support.secrets import BLUFFS, GAMBLES

QUICKLY = "trained:games=1500"
SECRETS = {"gambles": GAMBLES, "bluffs": BLUFFS}
# The decisions that few scenarios ask.
RARITIES = """
rounds = 4
heroes.hero = { items = ["battle-axe", "chain-mail", "halberd"], skills = ["circular-strike", "counterattack"] }
heroes.mage = { skills = ["spell-caster", "sacrifice"], spells = ["snare"], items = ["explosive-orb"] }
units.rats = { areas = ["a", "a", "b", "b"], reinforcement = 1 }
overlord.recovery = 5
event.reinforce = { points = 2, areas = ["b", "c"] }
chests = { areas = ["a", "a"], contents = ["chain-mail", "crossbow"], difficulty = 1 }
things.anvil = { areas = ["a", "a"], encumbrance = 11 }

[spells.snare]
cost = 1
reaction = true
target = { is = "units", in = "here" }
do = { hurt = "target", damage = 1 }
"""


def small_file(folder, *layers):
    path = folder / "small.toml"
    path.write_text(tomlkit.dumps(small_scenario(*layers).resolved), "utf-8")
    return path


def act(game, words):
    """Play the first action whose text holds these words."""
    return game.apply(next(each for each in game.actions if words in each.text))


def wander(game, seed, decisions=10_000):
    """A kind of action at random, and then one of that kind."""
    chance = random.Random(seed)
    for _ in range(decisions):
        if game.over:
            break
        kind = chance.choice(sorted({each.kind for each in game.actions}))
        game.apply(chance.choice([each for each in game.actions if each.kind == kind]))
    return game


class InstantLane:
    running = None

    def __init__(self, _changed):
        pass

    def submit(self, job):
        try:
            job.result, job.state = pickle.loads(pickle.dumps(resolve_name(job.function)(*job.arguments))), "done"
        except InputError as error:
            job.error, job.state = error.message, "failed"
        return job

    def wait(self, *_):
        pass

    stop = close = wait
