"""Corners that `seasoned` must find its way out of."""

from sim.ai.evaluation.gem_prices import price_of_gem
from sim.ai.mind import multiplier
from sim.ai.multipliers.heads import Multiplier
from sim.engine.machine import apply
from sim.engine.queries.gems import reserve
from sim.engine.state.codes import Side
from sim.jit.compile import call
from tests.support.seasoned import heroes_mind, heroes_turn
from tests.support.table import Table


def test_a_flying_hero_who_finds_an_area_full_flies_on():
    table = Table("""
        heroes.hero.skills = ["flying"]
        units.ogre.areas = ["b"]
        board.areas.b.capacity = 1
    """).do("hero move b")
    mind = heroes_mind(table)
    assert apply(table.game, call(mind.policy, table.game, mind))
    assert table.where("hero") in ("a", "c")


PACKED = """
    rounds = 1
    exits = "c"
    dice.orange = [2, 2, 2, 2, 2, 2]
    heroes.hero.items = ["sword"]
    units.ogre = { areas = ["b"], armor = ARMOR }
    overlord.reserve = 0
    board.areas.b.capacity = 1
    victory.heroes.escaped = "heroes"
"""


def test_a_hero_goes_round_a_full_area():
    detour = """
        heroes.hero.move.limit = 0
        board.areas.e = {}
        board.borders = [{ between = ["a", "e"] }, { between = ["e", "d"] }]
    """
    table = Table(PACKED.replace("ARMOR", "20").replace("rounds = 1", "rounds = 3") + detour)
    assert heroes_turn(table).game.winner == Side.HEROES


def test_a_hero_makes_room_in_a_full_area_that_he_must_cross():
    assert heroes_turn(Table(PACKED.replace("ARMOR", "0"))).game.winner == Side.HEROES


def test_an_evasive_hero_leaves_a_load_that_would_get_him_blocked():
    tables = """
        exits = "b"
        heroes.shevatas = {}
        heroes.friend.area = "d"
        units.ogre = { life = 20, armor = 9, skills = SKILLS }
        things.idol = { area = "a", encumbrance = 7 }
        victory.heroes.carried_out = "idol"
    """
    assert heroes_turn(Table(tables.replace("SKILLS", "[]"))).game.winner == Side.HEROES
    blocked = heroes_turn(Table(tables.replace("SKILLS", '["blocking"]')))
    assert not blocked.game.pieces[0].things


def test_a_hunter_who_holds_out_does_not_count_on_recovering_after_his_last_turn():
    def price_of_first_gem(rounds):
        table = Table(f"""
            rounds = {rounds}
            units.ogre = {{ life = 9 }}
            victory = {{ heroes.dead = "ogre", time_out = "heroes" }}
        """)
        mind = heroes_mind(table)
        call(mind.policy, table.game, mind)  # he takes up the hunt
        return price_of_gem(table.game, mind, 0, reserve(table.game, 0)) / multiplier(mind, Multiplier.GEMS)

    assert price_of_first_gem(rounds=1) > price_of_first_gem(rounds=2)
