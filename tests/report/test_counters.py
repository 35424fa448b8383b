import json

import pytest

import sim
from tests.support.duel import AT_RANDOM, DUEL

SETTINGS = [
    'counters={dread={name="Dread", start=10}, marks={of="rats", start=2}, mud={in=["pit", "ledge"], start=3}}',
    'special.dusk={when="end_of_round", do={increase="dread"}}',
    "units.ogre.life=99",
    "units.ogre.melee=1Y",
]


@pytest.fixture(scope="module")
def counted():
    return sim.run(DUEL, games=600, settings=SETTINGS, **AT_RANDOM)


def test_a_run_gives_each_counter_by_round_and_at_the_end_and_says_from_how_many_games(counted):
    table = counted.tables["counters"].filter(winner="any")
    assert table.filter(counter="dread")["round"].to_list() == [1, 2, 3, None]
    assert table.filter(counter="dread")["mean"].to_list()[:3] == [10, 11, 12]
    assert table.filter(round=1).select("counter", "games", "mean").rows() == [
        ("dread", 60, 10),
        ("marks", 60, 4),
        ("mud", 60, 6),
    ]
    assert "Counted in the first 60 games" in " ".join(str(counted).split())
    assert json.loads(counted.render("json"))["counters"] == counted.tables["counters"].to_dicts()


def test_a_saved_run_keeps_them_and_one_saved_without_them_still_opens(counted, tmp_path):
    saved, path = json.loads(counted._saved()), tmp_path / "run.saved.json"
    path.write_text(json.dumps(saved))
    assert str(sim.load_result(path)) == str(counted) and "Mean counters" in str(counted)
    del saved["findings"]["counters"]
    path.write_text(json.dumps(saved))
    assert "Mean counters" not in str(sim.load_result(path))
