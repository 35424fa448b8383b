"""The kinds of rule in published scenarios that take several pieces of the language together."""

from tests.support.table import Table

KNOCK_OUT = """
heroes.hero.gems = 3
units.ogre = {}

[special.knocked-out]
when.hit = "heroes"
if = { life = "target", at_most = "amount" }
do = [
  { cancel = true },
  { gems = { difference = [{ life = "target" }, 1] }, of = "target", from = "reserve", to = "wounds" },
  { modify = "target", cannot = "be-aggressive", name = "out" },
  { remove = "target" },
]

[special.coming-to]
when.start_of_turn = "heroes"
do = { each = { is = "heroes", state = "stock" }, as = "one", do = { put = "one", in.where_fell = "one" } }

[special.back-on-his-feet]
when.takes_stance = { is = "heroes", affected_by = "out" }
do = [
  { gems = 40, of = "actor", from = "wounds", to = "fatigue" },
  { gems = 40, of = "actor", from = "reserve", to = "fatigue" },
  { lift = "out", from = "actor" },
]
"""
SHARED_LOAD = """
heroes = { hero.tags = "bearers", other = { tags = "bearers", move = { base = 1, limit = 0 } } }
things.coffin.area = "a"

[modifiers.load]
who = "bearers"
encumbrance.quotient = [12, { count = "bearers" }]
cannot = ["move", "attack", "hinder"]

[actions.carry]
who = "bearers"
price = "free"
target_area.adjacent_to = "here"
if.all = [
  { room = "target", at_least.count = "bearers" },
  { can_spend = { who = "hero", on = "movement" }, at_least.move_cost = ["hero", "target"] },
  { can_spend = { who = "other", on = "movement" }, at_least.move_cost = ["other", "target"] },
]
do = [
  { each = "bearers", as = "one", do = { spend.move_cost = ["one", "target"], on = "movement", of = "one" } },
  { put = ["bearers", "coffin"], in = "target" },
]
"""
DECOYS = """
units.assassins.areas = ["b", "b"]
face_down.who-is-who = { on = "assassins", values = ["real", "decoy"], by = "overlord" }
modifiers.unknown = { who.face_down = true, cannot = ["attack", "hinder", "be-targeted", "be-hurt"] }

[special.unmasked]
when.enters = "models"
if = { who = "heroes", in = "here" }
do = [{ turn_up = { is = "assassins", in = "here" } }, { remove = { is = "assassins", showing = "decoy" } }]
"""
SUBMERGED = """
overlord.river = ["serpent", "event"]
units.serpent = { life = 5, areas = ["c"], cannot = "move" }
modifiers.neck = { who = "serpent", can = "strike-adjacent" }

[special.dives]
when.end_of_turn = "heroes"
do = [{ flip = "serpent" }, { remove = "serpent" }, { flip = "serpent", face = "up" }]

[special.rises]
when.activated = "serpent"
do = [{ choose_area = ["b", "d"], by = "overlord", as = "spot" }, { put = "serpent", in = "spot" }]
"""
KEG = """
units.ape = { melee = "2R", areas = ["d"] }
things.keg = { area = "d", encumbrance = 6 }

[actions.hurl]
who = "ape"
in = "keg"
price = "attack"
target_area = { in_sight_of = "actor", except = "here" }
do = [
  { roll_for = "manipulation", by = "actor", as = "throw" },
  { put = "keg", in.landing = { from = "here", towards = "target", successes = "throw" } },
  { attack.in = "keg", dice = "2R", area = true },
  { discard = "keg" },
]
"""
ENIGMA = """
things.orb = { areas = ["a", "a"], encumbrance = 0 }
face_down.socket = { on = "orb", values = [1, 2], by = "overlord" }
special.first-socket = { when = { dropped = "orb", in = "a" }, do = { guess = "item", value = 1 } }
special.second-socket = { when = { dropped = "orb", in = "b" }, do = { guess = "item", value = 2 } }
victory.heroes = { nobody = "orb", face_down = true }
"""


def test_a_hero_is_knocked_out_and_comes_to():
    table = Table(KNOCK_OUT).activate("ogre").do("ogre melee hero", 3)
    assert (table.where("hero"), table.winner) == ("stock", None)
    table.end_turn()
    assert (table.where("hero"), table.gems("hero")) == ("a", (0, 0, 3, 0))


def test_heroes_carry_a_load_together_at_the_pace_of_the_slowest():
    table = Table(SHARED_LOAD).do("hero use carry b")
    assert [table.where(name) for name in ("hero", "other", "coffin")] == ["b"] * 3
    assert (table.piece("hero").encumbrance, table.can("hero use carry c")) == (6, False)


def test_decoys_move_as_models_until_a_hero_meets_them():
    table = Table(DECOYS, stances=False).do("choose 65").take_stances().activate("assassins")
    assert table.do("assassins-1 move a").where("assassins-1") == "stock"
    assert table.do("assassins-2 move a").can("assassins-2 melee hero")


def test_a_monster_leaves_the_board_and_its_tile_keeps_its_slot():
    table = Table(SUBMERGED).end_turn()
    assert (table.where("serpent"), table.river) == ("stock", ["serpent", "event"])
    assert table.activate("serpent").do("choose b").can("serpent melee hero")


def test_a_unit_throws_a_keg_that_falls_short_and_explodes():
    table = Table(KEG + "[heroes.hero]\narea = 'b'").activate("ape").do("ape use hurl a", 1, 1, 2, 1)
    assert (table.wounds("hero"), table.where("keg")) == (3, "dead")


def test_orbs_are_tried_in_their_sockets_until_all_are_right():
    table = Table(ENIGMA, stances=False).do("choose 2").take_stances()
    for deed in ("pick-up orb-1", "drop orb-1", "pick-up orb-2", "drop orb-2", "pick-up orb-1", "move b"):
        assert table.do(f"hero {deed}").winner is None
    assert table.do("hero drop orb-1").winner == "heroes"
