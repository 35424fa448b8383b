import logging
import shutil
from pathlib import Path

import polars as pl
import pytest

import sim
from sim.batches.batch import Batch
from sim.scenario.load import load_scenario
from sim.study.balancing.balance import Effect
from sim.study.balancing.knobs import Knob, choose_knobs
from sim.study.balancing.rewriting import original_of, rewritten
from sim.study.balancing.search import Dial, Search, size
from sim.study.core import Study
from sim.study.variants import Difference, Score
from tests.support.duel import AT_RANDOM, BRAWL, DUEL

QUICK = BRAWL | {"games": 2000}
SKEWED = QUICK | {"settings": ["units.ogre.life=24"], "levels": ["random"], "level_games": 50}


def by_name(result):
    return {row["variant"]: row for row in result.table.to_dicts()}


def test_variants_are_ranked_and_each_has_the_rate_of_its_own_run():
    rows = by_name(sim.compare(DUEL, "long", "units.ogre.life=20; rounds=2", **QUICK))
    assert list(rows) == ["long", "base", "units.ogre.life=20; rounds=2"]
    assert rows["long"]["hero_wins"] == sim.run(DUEL, variant="long", **QUICK).hero_wins
    assert rows["long"]["difference"] == pytest.approx(rows["long"]["hero_win_rate"] - rows["base"]["hero_win_rate"])
    assert [(row["clear"], row["behind_best"]) for row in rows.values()] == [(True, False), (False, True), (True, True)]


def test_a_loadout_against_itself_differs_by_exactly_nothing():
    result = sim.compare(DUEL, "heroes.conan.items=[sword]", DUEL, **QUICK)
    assert result.table.select("difference", "difference_low", "difference_high").rows() == [(0, 0, 0)] * 3
    assert "no clear difference" in str(result)


def test_a_search_tries_every_legal_loadout_and_drops_losers_early():
    pool = ["battle-axe", "halberd", "shield", "chain-mail", "dagger", "dagger"]
    result = sim.compare(DUEL, hero="conan", pool=pool, cards=2, settings=["heroes.conan.encumbrance.max=5"], **QUICK)
    rows = by_name(result)
    assert len(rows) == 1 + 11 - 3  # the base; ten pairs and two daggers; three that weigh 6
    assert "Dagger + Dagger" in rows
    assert "3 loadouts are too heavy" in str(result)
    rows = by_name(sim.compare(DUEL, hero="conan", pool=pool, cards=2, **QUICK))
    assert rows["Shield + Chain Mail"]["dropped"]
    assert rows["Shield + Chain Mail"]["games"] < next(iter(rows.values()))["games"] == 2000
    assert rows["Halberd + Chain Mail"]["skills_lost"] == ["Swimming"]


def test_a_card_that_another_hero_holds_is_left_out_unless_there_are_two():
    asked = AT_RANDOM | {"hero": "conan", "pool": "kris, sword", "cards": 1, "games": 10}
    assert set(by_name(result := sim.compare("picts", **asked))) == {"base", "Sword"}
    assert "held by Shevatas" in str(result)
    assert set(by_name(sim.compare("picts", settings=["items.kris.copies=2"], **asked))) == {"base", "Sword", "Kris"}


def test_a_price_is_the_rate_with_a_thing_less_the_rate_without():
    rows = by_name(sim.compare(DUEL, price=True, pool=["chain-mail"], **QUICK))
    base = rows["base"]["hero_win_rate"]
    unarmed = sim.run(DUEL, settings=["heroes.conan.items=[]"], **QUICK).hero_win_rate
    assert rows["Conan: Sword"]["difference"] == pytest.approx(base - unarmed)
    assert rows["Conan: +1"]["difference"] == pytest.approx(rows["Conan: +1"]["hero_win_rate"] - base)
    assert rows["Conan: +Chain Mail"]["added"]
    assert not rows["Conan: Swimming"]["clear"]


def test_an_item_that_would_overload_a_hero_is_not_priced():
    result = sim.compare(DUEL, price=True, pool=["chain-mail"], settings=["heroes.conan.encumbrance.max=4"], **QUICK)
    assert "Conan: +Chain Mail" not in by_name(result)
    assert "Conan: +Chain Mail" in " ".join(str(result).split()).partition("Not priced")[2]


def test_a_run_that_was_saved_is_saved_again_with_its_rows(tmp_path):
    result = sim.run(DUEL, out=tmp_path / "first", **QUICK)
    copy = result.save(tmp_path / "second")[-1]
    assert copy == tmp_path / "second" / "games.parquet"
    assert copy.read_bytes() == (tmp_path / "first" / "games.parquet").read_bytes()


def test_a_sweep_has_a_row_for_each_pair_of_values():
    table = sim.sweep(DUEL, "units.ogre.life=10..18/4", "rounds=2,3", **QUICK).table
    assert table.select("units.ogre.life", "rounds").rows() == [(life, n) for life in (10, 14, 18) for n in (2, 3)]
    last = sim.run(DUEL, settings=["units.ogre.life=18"], **QUICK)
    assert table["hero_wins"][-1] == last.hero_wins
    assert table.filter(pl.col("rounds") == 2)["hero_wins"].is_sorted(descending=True)


def test_a_number_of_models_can_be_swept():
    table = sim.sweep(DUEL, "units.rats.models=1,3", **QUICK).table
    runs = [sim.run(DUEL, settings=[f"units.rats.areas={['pit'] * count}"], **QUICK) for count in (1, 3)]
    assert table["hero_wins"].to_list() == [run.hero_wins for run in runs]
    assert runs[0].hero_wins != runs[1].hero_wins


@pytest.mark.parametrize(
    ("key", "orders"),
    [
        ("river", ["ogre, rats, event", "rats, ogre, event", "event, ogre, rats"]),
        ("river=ogre", ["ogre, rats, event", "rats, ogre, event", "rats, event, ogre"]),
        ("overlord.river=rats,ogre,event;event,rats,ogre", ["rats,ogre,event", "event,rats,ogre"]),
    ],
)
def test_a_sweep_of_the_river(key, orders):
    assert sim.sweep(DUEL, key, games=5, **BRAWL).table["overlord.river"].to_list() == orders


def test_a_number_of_river_orders_stops_at_all_of_them():
    assert sim.sweep(DUEL, "river=100", games=5, **BRAWL).table["overlord.river"].n_unique() == 6


@pytest.mark.parametrize(
    ("study", "words", "options", "said"),
    [
        (sim.compare, ["rounds=4", "overlord.recovry=7"], {}, 'Did you mean "recovery"'),
        (sim.compare, ["lung"], {}, 'Did you mean "long"'),
        (sim.compare, [], {"hero": "conen", "pool": ["sword"], "cards": 1}, 'Did you mean "conan"'),
        (sim.compare, [], {"hero": "conan", "pool": ["swrod"], "cards": 1}, 'Did you mean "sword"'),
        (sim.compare, [], {"hero": "conan", "pool": ["sword"], "cards": 2}, "no legal loadout"),
        (sim.compare, [], {"hero": "conan"}, "needs a hero, a pool"),
        (sim.sweep, ["rounds=39..41"], {}, "rounds=41"),
        (sim.sweep, ["rounds=8..3"], {}, "lower number first"),
        (sim.sweep, ["rounds=1..999999"], {}, "at most 400"),
        (sim.sweep, ["rounds=1..2", "rounds=3..4"], {}, "given twice"),
        (sim.sweep, ["units.rast.models=1..2"], {}, 'Did you mean "rats"'),
        (sim.sweep, ["units.rats.models=0..2"], {}, "1 or more"),
        (sim.sweep, ["river=orge"], {}, 'Did you mean "ogre"'),
        (sim.balance, [], {"knobs": ["overlord.recovry"]}, 'Did you mean "overlord.recovery"'),
        (sim.balance, [], {"bounds": ["rounds=5..9"]}, "present value, 3"),
        (sim.balance, [], {"bounds": ["units.rats.models=1..30"]}, "does not fit"),
        (sim.balance, [], {"lock": ["unit.ogre"]}, "no knob"),
        (sim.balance, [], {"target": 0.5}, "in percent"),
        (sim.balance, [], {"write": DUEL}, "exists already"),
        (sim.run, [], {"games": 10, "precision": 1}, "not both"),
        (sim.run, [], {"games": 0}, "games must be"),
        (sim.run, [], {"seed": 2**64}, "seed must be"),
        (sim.run, [], {"out": DUEL}, "it is a file"),
    ],
)
def test_bad_input_is_refused_before_any_game(monkeypatch, study, words, options, said):
    monkeypatch.setattr(Batch, "play", lambda self: pytest.fail("games were played"))
    with pytest.raises(sim.InputError, match=said):
        study(DUEL, *words, **BRAWL | options)


def test_no_variant_compiles_anything(caplog):
    sim.run(DUEL, games=1, **BRAWL)
    caplog.clear()
    with caplog.at_level(logging.INFO, "sim.compile"):
        sim.compare(DUEL, "long", "tutorial", "heroes.conan.items=[kris]", games=5, **BRAWL)
    assert not caplog.records


@pytest.fixture(scope="module")
def balanced():
    return sim.balance(DUEL, **SKEWED)


def test_balance_mends_a_scenario_skewed_on_purpose(balanced):
    base, *fixes = balanced.table.to_dicts()
    assert base["hero_win_rate"] < 0.1
    assert fixes[0]["settings"] == ["units.ogre.life=18"]
    assert fixes[0]["changes"] == "Ogre has 18 life instead of 24."
    reached = [fix for fix in fixes if fix["on_target"]]
    assert len(reached) > 1
    for fix in reached:
        again = sim.run(DUEL, settings=["units.ogre.life=24", *fix["settings"]], games=4000, **BRAWL | {"seed": 9})
        assert again.hero_win_rate == pytest.approx(0.5, abs=0.05)
    assert set(balanced.knobs["knob"][:2]) == {"rounds", "units.ogre.life"}
    assert len(balanced.levels) == 3 * len(balanced.table)


def test_a_fix_is_written_as_a_new_file_with_its_comments(balanced, tmp_path):
    path = balanced.write(tmp_path / "even.toml")
    assert path.read_text() == Path(DUEL).read_text().replace("life = 14", "life = 18")
    with pytest.raises(sim.InputError, match="exists already"):
        balanced.write(path)


def test_balance_says_when_nothing_reaches_the_target(tmp_path):
    result = sim.balance(DUEL, lock=["units", "heroes"], bounds=["rounds=2..4"], write=tmp_path / "x.toml", **SKEWED)
    assert "No change that was tried reaches the target" in " ".join(str(result).split())
    assert not result.table["on_target"].any()
    assert result.knobs.filter(knob="rounds").select("lowest", "highest").rows() == [(2, 4)]
    assert not result.knobs["knob"].str.contains("units|heroes").any()
    assert not (tmp_path / "x.toml").exists()


def test_balance_says_so_when_its_knobs_turn_only_the_wrong_way():
    result = sim.balance(DUEL, knobs=["units.ogre.life=24..26"], **SKEWED | {"games": 200})
    assert "No change that was tried reaches the target" in " ".join(str(result).split())
    assert len(result.table) == 1


def test_fatigue_is_fewer_gems_at_hand_for_a_hero_and_more_gems_in_all_for_the_overlord():
    study = Study(DUEL, **BRAWL)
    knobs = choose_knobs(study, ["heroes.conan.gems", "heroes.conan.fatigue", "overlord.fatigue"], [], [])
    assert [knob.favours(study.scenario) for knob in knobs] == [1, -1, -1]


def test_a_scenario_on_target_needs_no_change():
    result = sim.balance(DUEL, knobs=["units.ogre.armor"], **SKEWED | {"settings": ["units.ogre.life=18"]})
    assert len(result.table) == 1
    assert "needs no change" in " ".join(str(result).split())


def test_balance_warns_of_too_few_games_for_its_tolerance(balanced):
    few = sim.balance(DUEL, knobs=["rounds"], **SKEWED | {"games": 100, "levels": []})
    assert ["Play at least 1,068" in " ".join(str(each).split()) for each in (few, balanced)] == [True, False]


def search(rate, dials):
    return Search(dials, rate, rate, target=0.5, tolerance=0.02, noise=0).fixes(3)


def test_the_search_trims_a_coarse_knob_with_a_fine_one():
    def rate(point):
        return 0.2 + 0.22 * point[0] - 0.04 * point[1]

    assert search(rate, [Dial(3, 3, 0.22), Dial(4, 4, -0.04)]) == [(1, -2)]


def test_the_search_crosses_ground_where_no_single_knob_shows_an_effect():
    def rate(point):
        return min(1, max(0, 0.1 * (sum(point) - 4)))

    found = search(rate, [Dial(4, 4, 1e-9)] * 4)
    assert found
    assert all(rate(point) == pytest.approx(0.5) for point in found)
    assert size(found[0]) == 9 + 3


def test_a_fix_keeps_a_variant_and_the_files_that_a_scenario_names(tmp_path, caplog):
    home = tmp_path / "home"
    home.mkdir()
    shutil.copy(DUEL, home)
    (home / "mine.toml").write_text('format = 1\nextends = "duel.toml"  # mine\n')
    settings = ["units.rats.areas=[pit]", "overlord.recovery=2"]
    for given in (f"{home / 'mine.toml'}:long", "picts:four-heroes"):
        study, changes = Study(given, **AT_RANDOM), settings[given.startswith("picts") :]
        text = rewritten(study.setup(), original_of(study), changes, tmp_path)
        (tmp_path / "new.toml").write_text(text, "utf-8")
        assert load_scenario(tmp_path / "new.toml").model == study.changed(changes).model
        assert "# mine" in text or "[variants.three-heroes]" in text
    assert not caplog.records


def test_a_fix_keeps_the_files_that_a_scenario_names_without_their_suffix(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    shutil.copy(DUEL, home)
    (home / "cards.toml").write_text('format = 1\n[items.club]\nmelee = "1O"\n')
    (home / "mine.toml").write_text('extends = "duel"  # mine\ncatalog = ["cards"]\nrounds = 3\n')
    study = Study(home / "mine.toml", **AT_RANDOM)
    text = rewritten(study.setup(), original_of(study), ["rounds=4"], tmp_path)
    assert text == 'extends = "home/duel.toml"  # mine\ncatalog = ["home/cards.toml"]\nrounds = 4\n'


@pytest.mark.parametrize(("kind", "swing", "turns"), [("life", -0.3, True), ("life", 0.3, False), ("other", 0.3, True)])
def test_a_usual_knob_that_works_backwards_is_no_fix(kind, swing, turns):
    knob, score = Knob("units.zogar-sag.life", kind, "", 5, 2, 8), Score(100, 50, 0)
    dial = Effect(knob, score, score, Difference(swing, swing - 0.1, swing + 0.1)).dial(load_scenario("picts"))
    assert dial == (Dial(3, 3, swing / 6) if turns else Dial(0, 0, 0.0))
