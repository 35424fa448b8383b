"""The changes other than numbers that `balance` may offer."""

from collections import Counter

from sim.scenario.load import load_scenario, load_tables
from sim.study.balancing.swaps import swaps_of
from sim.study.edits import changes


def test_each_is_legal_and_changes_its_own_key_alone():
    scenario = load_scenario("tutorial")
    swaps = swaps_of(scenario)
    assert Counter(swap.kind for swap in swaps).keys() == {"first", "last", "gains", "loses", "area"}
    assert len({swap.setting for swap in swaps}) == len(swaps)
    for swap in swaps:
        changed = load_tables(scenario.resolved, settings=[swap.setting])
        assert [change.key for change in changes(scenario, changed)] == [swap.key]


def test_no_hero_is_moved_among_foes_or_given_a_card_that_is_taken():
    swaps = swaps_of(load_scenario("tutorial", settings=["heroes.shevatas.items=[battle-axe]"]))
    assert {swap.what for swap in swaps if swap.kind == "area"} == {"Ford"}
    assert "Battle Axe" not in {swap.what for swap in swaps if swap.kind == "gains"}
