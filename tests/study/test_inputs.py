"""What people type or save for a study is read as they meant it, or refused with the cause."""

import pytest

import sim
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.study import variants
from tests.support.duel import BRAWL, DUEL, figures

FEW = BRAWL | {"games": 20}
WEIGHTS = "format = 1\n[heroes]\ncaution = 2\n"


@pytest.mark.parametrize(
    ("values", "said"),
    [
        *((f"weights.heroes.rest={each}", "decimal commas") for each in ("0,5,1,5", "0,5,1", "0,05", "0,5, 7")),
        ("weights.heroes.rest=0,5;1,5", "a decimal comma"),
        ("weights.heroes.rest=1,1.0", "1.0 is given twice"),
        ("rounds=2,3,2", "2 is given twice"),
        ("first=heroes,Heroes", "Heroes is given twice"),
        ("river=ogre,rats,event;ogre, rats, event", "is given twice"),
        ("rounds=2..4/0", "not a range"),
    ],
)
def test_a_sweep_drops_no_value_in_silence(values, said):
    with pytest.raises(sim.InputError, match=said):
        sim.sweep(DUEL, values, **FEW)


@pytest.mark.parametrize(("values", "read"), [("0,1,2", [0, 1, 2]), ("0;2;1", [0, 2, 1]), ("0.5, 1.5", ["0.5", "1.5"])])
def test_plain_lists_of_weights_are_swept(values, read):
    assert sim.sweep(DUEL, f"weights.heroes.rest={values}", **FEW).table["weights.heroes.rest"].to_list() == read


def test_a_variant_given_twice_is_told(caplog):
    assert len(sim.compare(DUEL, "long", "long", **FEW).table) == 2
    assert "long is given more than once" in caplog.text


def test_every_study_takes_a_setting_that_adds_or_counts_models(tmp_path):
    ally = 'allies.guards={tile="belits-guards", areas=[pit, ledge]}'
    asked = FEW | {"settings": [ally, "rounds+=1"]}
    swept = sim.sweep(DUEL, "allies.guards.models=1..3", "rounds+=1,2", **asked).table
    compared = sim.compare(DUEL, "allies.guards.models-=1; rounds+=2", **asked).table
    (row,) = compared.filter(compared["variant"] != "base").rows(named=True)
    assert row["settings"] == ['allies.guards.areas=["pit"]', "rounds=6"]
    assert row["hero_wins"] == swept["hero_wins"][1]
    knobs = sim.balance(DUEL, knobs=["allies.guards.models", "items.sword.encumbrance"], levels=[], **asked).knobs
    assert dict(knobs.select("knob", "value").rows()) == {"allies.guards.models": 2, "items.sword.encumbrance": 2}
    with pytest.raises(sim.InputError, match=r"KEY=LOW\.\.HIGH"):
        sim.balance(DUEL, knobs=["rounds+=1..5"], **FEW)


def test_variants_that_are_loaded_again_for_each_chunk_play_the_same_games(monkeypatch):
    held = sim.sweep(DUEL, "units.ogre.life=3..6", **FEW)
    monkeypatch.setattr(variants, "_HELD", 1)
    assert figures(sim.sweep(DUEL, "units.ogre.life=3..6", **FEW)) == figures(held)


@pytest.mark.parametrize(
    ("saved", "typed"),
    [("mine.toml.txt", "mine.toml"), ("mine.toml.txt", "mine.toml.txt"), ("mine.txt", "mine"), ("mine.toml", "mine")],
)
def test_weights_are_found_as_notepad_names_them(tmp_path, saved, typed):
    (tmp_path / saved).write_text(WEIGHTS, "utf-16")
    assert find_policy(tmp_path / typed, Side.HEROES).weights == {"caution": 2}


def test_a_policy_is_found_as_notepad_names_it(tmp_path):
    (tmp_path / "mine.py.txt").write_text("# mine")
    assert find_policy(tmp_path / "mine.py", Side.HEROES).source == "# mine"


@pytest.mark.parametrize("text", [WEIGHTS + "Caution = 3", WEIGHTS + "[Heroes]\ncaution = 3", "Format = 1\n" + WEIGHTS])
def test_a_key_in_two_spellings_is_named(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(sim.InputError, match=r"mine\.toml, line \d: .*given twice, in two spellings"):
        find_policy(tmp_path / "mine.toml", Side.HEROES)


@pytest.mark.parametrize(
    ("weights", "said"),
    [("rest=1,rest=2", "twice"), ("rest=1,Rest=2", "twice"), ("rest=0,5", "decimal comma"), ("rest+=1", "= alone")],
)
def test_weights_after_a_colon_are_not_misread(weights, said):
    with pytest.raises(sim.InputError, match=said):
        find_policy(f"seasoned:{weights}", Side.HEROES)


@pytest.mark.parametrize("play", [sim.run, sim.replay])
def test_a_roll_that_grows_too_large_stops_and_names_its_rules(play):
    rage = [f"modifiers.rage-{number}={{who=conan, melee=8R}}" for number in range(8)]
    with pytest.raises(sim.InputError, match=r'Conan grows past 64 dice, in game 0 of seed 1.*"Rage 0", "Rage 1"'):
        play(DUEL, settings=rage, **BRAWL)
