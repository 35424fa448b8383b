"""No bundled policy's choice depends on what its side cannot know."""

import random

import pytest

from benchmarks.testbed.small import small_scenario
from sim.ai.mind import wake
from sim.batches.match import Match
from sim.batches.policies import bundled_policies, find_policy
from sim.engine.machine import apply, legal_actions, new_game, start
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Game
from sim.jit.compile import call
from sim.jit.records import copy_into
from sim.scenario.load import load_scenario

SIDES = (Side.HEROES, Side.OVERLORD)
GAMES = {"random": 3, "novice": 5, "seasoned": 5, "expert:playouts=40": 1}

# Each side hides something, chance hides more, and both have abilities that are judged by trying them.
GAMBLES = """
rounds = 4
exits = "a"
heroes.hero = { items = ["sword"], skills = ["spell-caster"], spells = ["dowsing"] }
units.ogre = { life = 4, areas = ["d"], skills = ["spell-caster"], spells = ["hex"] }
overlord.recovery = 4
chests = { areas = ["a", "b"], contents = ["life-potion", "halberd", "empty-chest", "chain-mail"] }
things = { idol = { encumbrance = 1, hidden_among = ["b", "c", "d"] }, map.encumbrance = 0, charm.encumbrance = 0 }
secrets.map = { things = "map", among = ["a", "b", "c"], by = "chance", search = "simple" }
secrets.charm = { things = "charm", among = ["b", "c", "d"], by = "heroes", searchers = "units" }
event.choices.hunt.do = [
  { choose_area = ["b", "c", "d"], as = "spot" },
  { search = "charm", in = "spot", as = "finds" },
  { if = { counter = "finds", at_least = 1 }, hurt = "hero", damage = 3 },
]
event.choices.rocks.do = { hurt = "hero", dice = "1Y" }
victory.heroes.carried_out = "idol"

[spells.dowsing]
cost = 1
limit = 1
do = [{ roll = "1O", as = "luck" }, { if = { counter = "luck", at_least = 2 }, decrease = "recovery", by = 2 }]

[spells.hex]
cost = 1
limit = 1
do = [{ roll = "1O", as = "luck" }, { if = { counter = "luck", at_least = 2 }, put = "hero", in = "d" }]
"""


@pytest.fixture(scope="module", params=["picts", "trapped-like-rats", "gambles"])
def scenario(request):
    return small_scenario(GAMBLES) if request.param == "gambles" else load_scenario(request.param)


def with_other_secrets(game, lots):
    """The same game for all that the decider knows. Written apart from the policies' own way of drawing secrets."""
    twin = Game()
    copy_into(twin, game)
    secrets, things = twin.secrets, len(game.scenario.things)
    for stream in secrets.dice:
        stream.key = lots.getrandbits(63)
    secrets.deck[:things] = lots.sample(secrets.deck[:things], things)
    for thing in game.placed[Place.HIDDEN]:
        if game.pieces[thing].known_to != game.decider:
            secrets.hiding_places[thing] = lots.choice(list(game.pieces[thing].suspects))
    return twin


def by_its_policy(game, mind):
    return call(mind.policy, game, mind)


def leaks(scenario, policy, games, decide=by_its_policy):
    """The sides whose choice changed with the secrets.

    A second mind is shown other secrets at every decision, so a secret that is noted now and used later shows too.
    """
    match, lots = Match(scenario, *(find_policy(policy, side) for side in SIDES)), random.Random(1)
    minds, deceived = ([match.mind(side) for side in SIDES] for _ in range(2))
    game, found = new_game(scenario.record), set()
    for index in range(games):
        for mind in minds + deceived:
            wake(mind, 1, index)
        start(game, 1, index)
        while not game.over:
            move = decide(game, minds[game.decider])
            if decide(with_other_secrets(game, lots), deceived[game.decider]) != move:
                found.add(Side(game.decider))
            assert apply(game, move)
    return found


@pytest.mark.parametrize(("policy", "games"), GAMES.items())
def test_no_choice_changes_with_a_secret(scenario, policy, games):
    assert not leaks(scenario, policy, games)


def test_every_coded_policy_is_checked():
    coded = {name for name, path in bundled_policies().items() if path.suffix == ".py"}
    assert coded == {policy.partition(":")[0] for policy in GAMES}


@pytest.mark.parametrize(
    ("peek", "caught"),
    [
        (lambda game: game.secrets.dice[game.decider].key, set(SIDES)),
        (lambda game: game.secrets.deck[0], set(SIDES)),
        (lambda game: sum(game.secrets.hiding_places), {Side.HEROES}),  # the Overlord hid the princess himself
    ],
    ids=["dice", "deck", "hiding-place"],
)
def test_a_policy_that_peeks_is_caught(peek, caught):
    def cheat(game, mind):
        legal_actions(game, mind.legal)
        return mind.legal.actions[(peek(game) + game.actions) % mind.legal.count]

    assert leaks(load_scenario("picts"), "random", 2, cheat) == caught
