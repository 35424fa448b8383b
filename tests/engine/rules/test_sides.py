"""Neutral models, changing side, attacks on friends, allies' orders, and things that take part in a fight."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table

LEADER = "heroes.hero.skills = ['leadership']\n"
CHARM = """
    units = { ogre.life = 3, rats = { areas = ["a", "b"], reinforcement = 1 } }
    actions.charm.price = "free"
    actions.charm.target = "units"
    actions.charm.do = { modify = "target", side = "heroes", until = "end-of-round" }
    event.reinforce = { points = 1, areas = "d" }
"""


def test_both_sides_may_attack_a_neutral_model_and_it_hinders_neither():
    table = Table("units = { ogre.areas = ['b'], bear = { side = 'neutral', areas = ['a', 'b'] } }")
    assert table.can("hero melee bear-1 1")
    assert table.do("hero move b").points == 1
    assert table.activate("ogre").can("ogre melee bear-2")


def test_a_neutral_model_that_can_hinder_hinders_both_sides():
    table = Table("""
        units = { ogre.areas = ["c"], bear = { side = "neutral", areas = ["a", "c"] } }
        modifiers.m = { who = "bear", can = "hinder" }
    """)
    assert (table.do("hero move b").points, table.activate("ogre").do("ogre move d").points) == (2, 2)


def test_the_overlord_plays_a_neutral_tile_against_anyone_and_cannot_pay_for_it():
    table = Table("units = { ogre = {}, bear.side = 'neutral' }").activate("bear")
    assert table.can("bear melee hero") and table.can("bear melee ogre")
    assert not table.do("bear move b").do("bear move c").can("bear move d")


def test_a_neutral_model_comes_as_a_reinforcement_only_when_it_is_named():
    stage = (
        "units.bear = { side = 'neutral', stock = 1, reinforcement = 1 }\nevent.reinforce = { points = 1, areas = 'd'"
    )
    assert Table(stage + " }").activate("event").decision == Decision.TILE
    assert Table(stage + ", who = 'bear' }").activate("event").can("bear reinforce d")


def test_a_model_that_changes_side_is_an_ally_until_it_changes_back():
    table = Table(LEADER + CHARM).do("hero use charm rats-1")
    assert not table.can("hero melee rats-1 1")
    assert table.do("hero command rats-1").can("rats-1 melee ogre")
    table.do("pass").activate("rats")
    assert (table.can("rats-1 move b"), table.can("rats-2 move c")) == (False, True)
    assert table.activate("ogre").can("ogre melee rats-1")
    assert table.next_round().can("hero melee rats-1 1")


def test_a_turncoat_that_dies_comes_back_on_its_first_side():
    table = Table(LEADER + CHARM).do("hero use charm rats-1").activate("ogre").do("ogre melee rats-1", 3)
    table.activate("event").do("rats-1 reinforce d")
    assert table.piece("rats-1").side == table.piece("ogre").side


def test_conditions_read_the_side_that_a_model_is_on_now():
    victory = "victory.heroes = { hold = 'b', count.side = 'heroes', equals = 2 }"
    assert Table(CHARM + victory).do("hero use charm rats-2").winner == "heroes"


@pytest.mark.parametrize("how", ["by = 'heroes'", "against = 'wolf'"])
def test_an_activation_turns_a_model_on_its_own_side(how):
    table = Table(
        f"units = {{ ogre = {{}}, wolf = {{}} }}\nactions.a = {{ price = 'free', do = {{ activate = 'ogre', {how} }} }}"
    )
    assert table.do("hero use a").do("ogre melee wolf", 1).where("wolf") == "dead"


def test_a_change_allows_attacks_on_some_friends():
    table = Table("""
        allies = { sailor = {}, cook = {} }
        modifiers.m = { who = "hero", can = "attack-friends", against = "sailor" }
    """)
    assert (table.can("hero melee sailor 1"), table.can("hero melee cook 1")) == (True, False)


def test_an_ally_who_takes_no_orders_stays_when_the_leader_dies():
    table = Table("""
        heroes = { hero.skills = ["leadership"], other = {} }
        allies = { child.cannot = "be-commanded", dog = {} }
        actions.die = { price = "free", do.kill = "actor" }
    """)
    assert (table.can("hero command child"), table.can("hero command dog")) == (False, True)
    assert (table.do("hero use die").where("child"), table.where("dog")) == ("a", "stock")


@pytest.mark.parametrize(("ban", "commands"), [("command", False), ("buy-guard", True)])
def test_a_leader_is_kept_from_some_allies(ban, commands):
    table = Table(f"""
        heroes = {{ hero.skills = ["leadership"], other.skills = ["leadership"] }}
        allies = {{ dog = {{}}, cat = {{}} }}
        units.ogre = {{}}
        modifiers.m = {{ who = "hero", cannot = "{ban}", allies = "dog" }}
    """)
    assert (table.can("hero command dog"), table.can("hero command cat")) == (commands, True)
    table.activate("ogre").do("ogre melee dog", 2, until="guard")
    assert (table.can("hero guard 1"), table.can("other guard 1")) == (False, True)


def test_only_the_models_named_may_attack_a_thing():
    table = Table("units = { ogre = {}, wolf = {} }\nthings.pillar = { area = 'a', life = 1, attacked_by = 'ogre' }")
    assert not table.can("hero melee pillar 1")
    assert not table.activate("wolf").can("wolf melee pillar")
    assert table.activate("ogre").can("ogre melee pillar")


def test_neither_a_circular_strike_nor_a_rules_strike_reaches_a_thing_that_is_for_others():
    table = Table("""
        heroes.hero = { skills = ["circular-strike"], items = ["battle-axe"] }
        units = { rat = {}, ogre = { areas = ["b"] } }
        things.pillar = { areas = ["a", "b"], life = 1, attacked_by = "rat" }
        actions.act = { price = "free", do = { strike = "pillar", by = "ogre" } }
    """)
    table.do("hero melee rat battle-axe 1", 3, 2, until="hero_action").do("hero use act")
    assert [table.where(name) for name in ("rat", "pillar-1", "pillar-2")] == ["dead", "a", "b"]


def test_sacrifice_shields_a_thing_only_if_a_rule_says_so():
    stage = (
        "heroes.hero.items = ['dagger']\nunits.monk.skills = ['sacrifice']\nthings.idol = { area = 'a', life = 1 }\n"
    )
    assert Table(stage).do("hero melee idol dagger 1", 1, 1).where("idol") == "dead"
    table = Table(stage + "modifiers.m = { who = 'idol', can = 'be-shielded' }")
    table.do("hero melee idol dagger 1", 1, 1, until="intercept").do("monk sacrifice")
    assert (table.where("idol"), table.where("monk")) == ("a", "dead")


def test_the_parts_of_a_whole_lose_life_heal_and_die_together():
    table = Table("""
        heroes.hero.items = ["dagger"]
        units.arms = { areas = ["a", "b"], life = 4, shares_life_with = "head" }
        things.head = { area = "d", life = 4 }
        actions.mend = { price = "free", do = { heal = "head", by = 1 } }
    """)
    parts = ("arms-1", "arms-2", "head")
    table.do("hero melee arms-1 dagger 1", 2, 1).do("hero use mend")
    assert [table.life(part) for part in parts] == [2, 2, 2]
    table.do("hero melee arms-1 dagger 1", 1, 1)
    assert [table.where(part) for part in parts] == ["dead"] * 3


def test_a_unit_pays_to_pick_a_thing_up_and_flees_with_it():
    table = Table("""
        counters.n = 0
        exits = { areas = "d", who = "units" }
        units = { ogre.areas = ["d"], wolf.areas = ["d"] }
        things.gold = { area = "d", encumbrance = 2, picked_up_by = { who = "ogre", price.gems = 1 } }
        special.r = { when = { taken = "gold", by = "ogre" }, do.increase = "n" }
        victory.overlord.carried_out = "gold"
    """)
    assert not table.activate("wolf").can("wolf use gold-pick-up gold")
    table.activate("ogre").do("ogre use gold-pick-up gold")
    assert (table.where("gold"), table.counter("n"), table.reserve("overlord")) == ("ogre", 1, 6)
    assert table.decision == Decision.UNIT_ACTION and table.do("ogre flee").winner == "overlord"
