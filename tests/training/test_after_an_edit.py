"""`assess` after a small edit starts from earlier players, says so, and can be made again without the cache."""

import shutil

import pytest

import sim
from sim.scenario.load import load_scenario
from sim.study.core import Study
from sim.study.earlier import start_for
from sim.study.edits import Change, changes, is_small
from sim.training.budget import Effort
from tests.support.duel import DUEL, figures

pytestmark = pytest.mark.usefixtures("hasty")

BRIEFLY = {"training_games": 100, "games": 100, "jobs": 1}
WEAK = ["units.ogre.life=1"]


def test_it_starts_from_the_last_players_and_says_what_the_edit_did(begun):
    assert sim.assess(DUEL, settings=["units.ogre.life=40"], **BRIEFLY).to_dict()["started_from"] is None
    before = [*begun]
    result = sim.assess(DUEL, settings=WEAK, **BRIEFLY)
    further = [course for course in begun[len(before) :] if course.start]
    assert [(course.games, course.start.origin.sides) for course in further] == [
        (50, sides) for sides in (["heroes", "overlord"], ["heroes", "overlord"], ["heroes"], ["overlord"])
    ]
    told = result.to_dict()
    assert told["started_from"]["players"] == further[0].start.checksum
    assert told["edit"]["changes"] == [{"key": "units.ogre.life", "before": 40, "after": 1}]
    said = result.render("markdown")
    assert all(words in said for words in ("life: 1 instead of 40", "The edit helps the heroes", "--afresh"))
    assert figures(sim.assess(DUEL, settings=WEAK, **BRIEFLY)) == figures(result)


def test_a_second_edit_is_told_against_the_first_and_is_made_again_without_the_cache(players_cache, tmp_path):
    sim.assess(DUEL, **BRIEFLY)
    sim.assess(DUEL, settings=WEAK, **BRIEFLY)
    result = sim.assess(DUEL, settings=[*WEAK, "rounds=4"], **BRIEFLY)
    told = figures(result)
    assert [change["key"] for change in told["edit"]["changes"]] == ["rounds"]
    assert [change["key"] for change in told["started_from"]["changes"]] == ["rounds", "units.ogre.life"]
    (saved := tmp_path / "assess.saved.json").write_text(result._saved())
    assert sim.load_result(saved).render("table") == result.render("table")
    shutil.rmtree(players_cache)
    assert figures(sim.assess(saved, **BRIEFLY)) | {"settings": told["settings"]} == told
    named = figures(sim.assess(DUEL, settings=[*WEAK, "rounds=4"], start=DUEL, **BRIEFLY))
    assert named | {"edit": told["edit"]} == told


def test_it_starts_from_nothing_when_asked_or_for_another_seed_or_game(begun):
    sim.assess(DUEL, **BRIEFLY)
    for asked, starts in (({}, True), ({"seed": 2}, False), ({"settings": ["victory.heroes={dead=rats}"]}, False)):
        with Study(DUEL, **{"seed": 1, "settings": WEAK} | asked) as study:
            assert bool(start_for(study, Effort.NORMAL, 100, None)) == starts
    assert sim.assess(DUEL, settings=WEAK, afresh=True, **BRIEFLY).to_dict()["started_from"] is None
    assert [course.start for course in begun] == [None] * 6


def test_a_change_is_set_against_the_card_and_a_title_is_none():
    old = load_scenario(DUEL)
    new = load_scenario(DUEL, settings=["Heroes.Conan.gems=12", "name=Other", "heroes.conan.recovery=0"])
    assert changes(old, new) == [Change("heroes.conan.gems", 11, 12)]
    assert is_small(old, new)
    assert not is_small(old, load_scenario(DUEL, settings=["heroes.shevatas={area=pit}"]))
