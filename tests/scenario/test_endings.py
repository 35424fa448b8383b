"""What results call a way to win."""

import json

import pytest

import sim
from benchmarks.testbed.small import small_scenario
from sim.engine.state.codes import Ending
from sim.report.language import speaking
from sim.report.words.naming import ending_name
from sim.study.saved import dumps
from tests.support.duel import AT_RANDOM, DUEL

CAST = """
heroes.conan = {}
units.captain = {}
things.idol = { area = "b", encumbrance = 1, french = "Idole" }
counters.alarm = 0
exits = "a"
"""


def endings(way):
    return small_scenario(f"{CAST}\nvictory.heroes = {way}").names


@pytest.mark.parametrize(
    ("way", "name"),
    [
        ('{ dead = "captain" }', "Captain dead"),
        ('{ who = "conan", in = "b" }', "The heroes' objective"),
        ('{ dead = "captain", carried_out = "idol" }', "Captain dead, Idol carried out"),
        ('{ dead = "captain", who = "conan", in = "b", holding = "idol" }', "Captain dead, Conan in B holding Idol"),
        ('{ dead = "captain", counter = "alarm", at_most = 2 }', "Captain dead, Alarm at most 2"),
        ('{ dead = "captain", alive = "conan", from_round = 3 }', "Captain dead, Conan alive, from round 3"),
        ('{ dead = "captain", nobody = "units", in = "a" }', "Captain dead, not units in A"),
        ('{ dead = "captain", count = "heroes", at_least = 1 }', "Captain dead, count heroes at least 1"),
        ('{ all = [{ dead = "captain" }, { round = 2, reason = "at dusk" }] }', "Captain dead, at dusk"),
        ('{ dead = "captain", any = [{ fled = "conan" }, { round = 2 }] }', "Captain dead, Conan fled or round 2"),
        ('{ dead = "captain", not = { fled = "conan" } }', "Captain dead, not Conan fled"),
    ],
)
def test_an_ending_is_named_by_all_its_conditions(way, name):
    assert endings(way).endings[Ending.OWN].name == name


def test_it_is_named_so_in_french_too():
    names = endings('{ dead = "captain", who = "conan", holding = "idol", from_round = 3 }')
    with speaking("fr"):
        assert ending_name(names, Ending.OWN) == "Mort du capitaine, Conan portant Idole, à partir du tour 3"


def test_a_saved_run_that_counted_two_such_endings_together_still_opens(tmp_path):
    ways = "victory.heroes={{ any = [{{ dead = 'ogre', round = 1{0} }}, {{ dead = 'ogre', from_round = 2{0} }}] }}"
    together = sim.run(DUEL, games=4, settings=[ways.format(", reason = 'Ogre dead'")], **AT_RANDOM)
    path = tmp_path / "run.saved.json"
    saved = json.loads(dumps("run", together._setup, together._findings))
    for way in saved["setup"]["scenario"]["victory"]["heroes"]["any"]:
        del way["reason"]
    path.write_text(json.dumps(saved), "utf-8")
    assert sim.load_result(path).to_dict() == together.to_dict()
