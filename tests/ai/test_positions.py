"""A skill or a spell that `seasoned` never used would be reported as worthless."""

import pytest

import sim
from benchmarks.positions import Position, load_positions, play
from benchmarks.testbed.small import small_scenario
from sim.engine.state.codes import Side
from sim.scenario.catalog import load_catalog
from sim.study.checking.unused import unused_warnings

POSITIONS = load_positions()
CLEAR_GAIN = 0.2  # with 300 games a side, at least five standard errors


@pytest.mark.parametrize("position", POSITIONS, ids=str)
def test_seasoned_uses_it_and_wins_more_often(position):
    before, after = play(position, changed=False), play(position, changed=True)
    assert after.wins > before.wins + CLEAR_GAIN, position.idea
    assert position.sign is None or after.used > 0.5


def shown_for(side):
    return {position.name for position in POSITIONS if position.side == side}


def test_every_skill_has_a_position():
    skills = set(load_catalog().skills)
    assert len(skills) == 33
    assert skills <= shown_for(Side.HEROES) | shown_for(Side.OVERLORD)


@pytest.mark.parametrize(("side", "holder"), [(Side.HEROES, "heroes.hero"), (Side.OVERLORD, "units.ogre")])
def test_every_spell_has_a_position_or_else_check_says_that_seasoned_will_not_use_it(side, holder):
    catalog = load_catalog().spells
    spells = [name for name, spell in catalog.items() if spell.do and spell.side in (None, side.name.lower())]
    needed = "units = { tentacles = {}, mummies = {}, ogre = {} }\nallies.demon.stock = 1\nthings.well.area = 'a'"
    scenario = small_scenario(needed, f"{holder}.spells = {spells}")
    causes = [warning.cause for warning in unused_warnings(scenario)]
    unused = {name for name in spells if any(f"will not use {catalog[name].name}," in cause for cause in causes)}
    assert unused == set(spells) - shown_for(side)
    assert unused.isdisjoint(catalog.originals)


def test_check_says_who_can_use_a_spell_that_seasoned_will_not():
    caster = "heroes.hadrathus={area=road,spells=shapechanger}"
    (warning,) = sim.check("tutorial", settings=[caster], games=0).warnings
    assert warning.cause.startswith("the seasoned player will not use Shapechanger")
    assert "conan-sim assess" in warning.suggestion


def test_seasoned_ends_its_turn_though_a_spell_that_always_seems_to_gain_is_free():
    caster = """
    rounds = 1
    units.ogre = { skills = ["spell-caster"], spells = ["jolt"], cannot = ["attack"] }
    spells.jolt = { cost = 0, do = { modify = "actor", melee = "1R", until = "end-of-turn" } }
    """
    position = Position("jolt", Side.OVERLORD, "", [caster], {}, "jolt")
    assert play(position, changed=True, games=1).used == 1  # `play` raises if the game stalls
