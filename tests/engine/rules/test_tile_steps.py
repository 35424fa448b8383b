"""Tiles as values: rules that pick, move, flip, tax and activate them."""

import pytest

from sim.engine.state.game import Decision
from tests.support.table import Table

STAGE = """
    counters.n = 0
    overlord.river = ["ogre", "rats", "event", "rats"]
    units = { ogre = { life = 3 }, rats.areas = ["d", "d"], wolf.stock = 1 }
"""


def after(steps, more=""):
    return Table(f"{STAGE}\n{more}\nactions.act = {{ price = 'free', do = {steps} }}").do("hero use act")


def test_a_side_swaps_two_tiles_of_its_choice():
    table = after("""[
        { choose_tile = "tiles", as = "one" },
        { choose_tile = { except = "one" }, as = "other" },
        { swap = ["one", "other"] },
    ]""")
    table.do("choose ogre")
    assert not table.can("choose ogre")
    assert table.do("choose event").river == ["event", "rats", "ogre", "rats"]


@pytest.mark.parametrize(
    ("selector", "left"),
    [
        ("{ slot = 3 }", ["ogre", "rats", "rats"]),
        ("{ is = 'rats', end = 'first' }", ["ogre", "event", "rats"]),
        ("{ is = 'rats', end = 'last' }", ["ogre", "rats", "event"]),
        ("{ of = { in = 'here' } }", ["rats", "event", "rats"]),
        ("{ except = ['rats', 'event'] }", ["rats", "event", "rats"]),
        ("{ face = 'down' }", ["ogre", "rats", "event", "rats"]),
        ("{ state = 'river', face = 'up' }", []),
    ],
)
def test_tiles_are_picked_by_tests(selector, left):
    assert after(f"{{ withdraw = {selector} }}").river == left


@pytest.mark.parametrize(
    ("quantity", "value"), [("count_tiles = 'rats'", 2), ("slot_of = 'event'", 3), ("slot_of = 'wolf'", 0)]
)
def test_tiles_are_counted_and_their_slots_read(quantity, value):
    assert after(f"{{ set = 'n', to = {{ {quantity} }} }}").counter("n") == value


def test_a_tile_that_waits_aside_replaces_one_that_is_face_down():
    table = after("""[
        { kill = "ogre" },
        { put = "wolf", in = "b" },
        { choose_tile = { is = ["wolf", "rats"], state = "aside" }, as = "new" },
        { replace = { face = "down" }, with = "new" },
    ]""")
    assert table.river == ["rats", "event", "rats", "wolf"]


def test_a_rule_names_the_tile_just_activated_and_its_models():
    rule = (
        "special.r = { when.activated = 'tiles', do = [{ insert = 'tile', slot = 2 }, { hurt = 'tile', damage = 1 }] }"
    )
    table = Table(STAGE + rule).activate("ogre")
    assert (table.river, table.life("ogre")) == (["rats", "ogre", "event", "rats"], 2)


def test_a_rule_runs_once_the_tile_has_acted():
    table = Table(STAGE + "special.r = { when.has_acted = 'ogre', do.increase = 'n' }").activate("ogre")
    assert table.counter("n") == 0
    assert table.do("pass").counter("n") == 1


def test_a_rule_names_the_tile_just_dredged():
    rule = "special.r = { when.dredged = 'tiles', do = { put = 'tile', in = 'c' } }"
    table = after("{ kill = 'ogre' }", rule).end_turn().do("dredge ogre")
    assert table.where("ogre") == "c"


def test_a_rule_dredges_at_no_cost():
    table = after("[{ dredge = 'rats' }, { set = 'n', to.count_tiles.state = 'dredged' }]")
    assert (table.river, table.counter("n"), table.reserve("overlord")) == (["ogre", "event"], 2, 10)


def test_a_flipped_tile_activates_nothing_and_stays_so_whatever_its_models():
    table = after("[{ flip = { is = 'rats', end = 'first' } }, { put = 'rats', in = 'c' }]")
    assert table.river == ["ogre", "(rats)", "event", "rats"]
    assert table.activate("rats").decision == Decision.TILE


def test_a_tile_flipped_face_up_stays_so_until_it_has_had_a_model():
    again = "actions.again = { price = 'free', do = [{ put = 'ogre', in = 'b' }, { kill = 'ogre' }] }"
    table = after("[{ remove = 'ogre' }, { flip = 'ogre', face = 'up' }]", again)
    assert table.river[-1] == "ogre"
    assert table.do("hero use again").river[-1] == "(ogre)"


@pytest.mark.parametrize(
    ("until", "prices"),
    [("end-of-turn", [1, 4]), ("end-of-overlord-turn", [3, 4]), ("activated", [3, 4]), ("end-of-game", [3, 6])],
)
def test_a_tax_raises_a_tiles_price_until_it_ends(until, prices):
    table = after(f"{{ tax = 'ogre', by = 2, until = '{until}' }}").activate("ogre")
    assert table.reserve("overlord") == 10 - prices[0]
    assert table.next_round().activate("ogre").reserve("overlord") == 10 - sum(prices)


def test_a_barred_tile_cannot_be_activated_for_a_turn_but_the_others_can():
    table = after("{ bar = 'ogre', until = 'end-of-overlord-turn' }").end_turn()
    assert (table.can("activate ogre"), table.can("activate rats")) == (False, True)
    assert table.next_round().end_turn().can("activate ogre")


def test_release_ends_taxes_and_bars():
    table = after("[{ bar = 'ogre' }, { tax = 'ogre' }, { release = 'tiles' }]")
    assert table.activate("ogre").reserve("overlord") == 9


@pytest.mark.parametrize(("moves", "first"), [("false", "ogre"), ("true", "rats")])
def test_a_rule_activates_a_tile_beyond_the_limit_and_at_no_cost(moves, first):
    table = after(f"{{ activate_tile = 'ogre', moves = {moves} }}")
    assert table.can("ogre move b")
    assert (table.river[0], table.reserve("overlord"), table.game.activations) == (first, 10, 0)


def test_a_rule_resolves_an_event():
    assert after("{ activate_tile = 'event' }", "event.do.increase = 'n'").counter("n") == 1


def test_a_scenarios_own_tile_or_tiles_keeps_its_meaning():
    table = Table("""
        units = { tile.life = 3, tiles.life = 3 }
        special.r = { when.activated = "tiles", do = { hurt = "tile", damage = 1 } }
    """)
    assert table.activate("tile").life("tile") == 3
    assert (table.activate("tiles").life("tile"), table.life("tiles")) == (2, 3)
