"""Limits, the round marker, reinforcements, borders, and what a rule calls on a model to do."""

import pytest

from sim.engine.machine import apply
from sim.engine.state.actions import PASS
from sim.engine.state.codes import Ending
from sim.engine.state.game import Decision
from tests.support.table import Table


def acting(steps, stage=""):
    return Table(f"counters.n = 0\n{stage}\nactions.act = {{ price = 'free', do = {steps} }}")


@pytest.mark.parametrize(
    ("per", "left"),
    [
        ("'game'", [False, False, False, False]),
        ("'round'", [False, False, False, True]),
        ("'actor'", [True, False, False, False]),
        ("'target'", [False, True, False, False]),
        ("'area'", [False, False, True, False]),
        ("['turn', 'actor']", [True, False, False, True]),
    ],
)
def test_times_counts_for_each_period_and_subject(per, left):
    table = Table(f"""
        counters.n = 0
        heroes = {{ hero = {{}}, other = {{}} }}
        units = {{ ogre.areas = ["d"], wolf.areas = ["d"] }}
        actions.act = {{ price = "free", target = "units", times = 2, per = {per}, do.increase = "n" }}
    """)
    table.do("hero use act ogre").do("hero use act ogre")
    found = [
        table.can("other use act ogre"),
        table.can("hero use act wolf"),
        table.do("hero move b").can("hero use act ogre"),
    ]
    assert [*found, table.do("hero move a").next_round().can("hero use act ogre")] == left


def test_a_rule_applies_once_for_each_item():
    table = Table("""
        counters.n = 0
        things.crown = { areas = ["a", "a"], encumbrance = 0 }
        special.r = { when.taken = "crown", times = 1, per = "item", do.increase = "n" }
    """)
    for deed in ("pick-up crown-1", "drop crown-1", "pick-up crown-1", "pick-up crown-2"):
        table.do(f"hero {deed}")
    assert table.counter("n") == 2


def test_a_limit_per_round_spans_both_turns():
    when = "[{ start_of_turn = 'heroes' }, { start_of_turn = 'overlord' }]"
    table = Table(f"""
        counters = {{ n = 0, turns = 0 }}
        things.coin.encumbrance = 0
        special.tick = {{ when = {when}, do = {{ put = "coin", in = "d" }} }}
        special.r = {{ when.placed = "coin", times = 1, per = "round", do.increase = "n" }}
    """)
    assert [table.counter("n"), table.end_turn().counter("n"), table.end_turn().counter("n")] == [1, 1, 2]


@pytest.mark.parametrize(("by", "now", "over"), [(2, 3, False), (30, 8, True)])
def test_the_round_marker_moves_and_the_round_under_way_is_played_out(by, now, over):
    table = acting(f"{{ increase = 'round', by = {by} }}").do("hero use act")
    assert (table.game.round, table.end_turn().game.over, table.end_turn().game.over) == (now, False, over)


def test_a_marker_that_is_moved_at_set_up_stops_at_the_last_round():
    table = Table("special.r = { when = 'setup', do = [{ set = 'round', to = 30 }, { set = 'round', to = 30 }] }")
    assert table.game.round == 8


def test_a_game_whose_marker_keeps_going_back_is_unfinished():
    table = Table("special.r = { when = 'start_of_round', do = { set = 'round', to = 1 } }")
    while not table.game.over:
        table.next_round()
    assert table.game.ending == Ending.ROUND_CAP


def test_areas_keep_counts_and_are_picked_by_them():
    steps = """[
        { increase = "soot", of = { adjacent_to = "b" }, by = 2 },
        { set = "n", to = { counter = "soot", of = ["a", "b"] } },
        { put = "actor", in = { having = { counter = "soot", at_least = 3 }, except = "here" } },
    ]"""
    table = acting(steps, "counters.soot = { in = 'anywhere', start = 1 }").do("hero use act")
    assert (table.counter("n"), table.where("hero")) == (4, "c")


def test_models_are_picked_by_their_counts():
    steps = "[{ increase = 'marks', of = 'rats-1' }, { kill.having = { counter = 'marks', at_least = 1 } }]"
    table = acting(steps, "counters.marks.of = 'rats'\nunits.rats.areas = ['b', 'b']").do("hero use act")
    assert (table.where("rats-1"), table.where("rats-2")) == ("dead", "b")


@pytest.mark.parametrize(
    ("number", "value"),
    [
        ("quotient = [7, 2]", 3),
        ("quotient = [7, 0]", 0),
        ("greatest = [1, 5, 2]", 5),
        ("can_spend = { who = 'actor', on = 'move' }", 4),
        ("can_spend = { who = 'actor', on = 'movement' }", 6),
        ("hindering = 'actor'", 1),
        ("room = ['a', 'b']", 22),
        ("exertion_limit = { who = 'actor', on = 'move' }", 4),
        ("exertion_limit = { who = 'actor', on = 'guard' }", 99),
        ("max_encumbrance = 'actor'", 12),
        ("move_cost = ['actor', 'b']", 2),
        ("move_cost = ['actor', 'c']", 99),
    ],
)
def test_a_number(number, value):
    assert acting(f"{{ set = 'n', to = {{ {number} }} }}", "units.ogre = {}").do("hero use act").counter("n") == value


def test_the_overlord_gains_gems_that_were_set_aside():
    table = acting("{ gems = 3, of = 'overlord', from = 'aside', to = 'reserve' }", "overlord.aside = 2")
    assert table.do("hero use act").reserve("overlord") == 12


@pytest.mark.parametrize(("space", "total"), [("guard", 3), ("melee", 3), ("ranged", 2), ("manipulation", 2)])
def test_a_hero_rolls_for_an_action_with_the_gems_of_his_choice(space, total):
    steps = f"[{{ roll_for = '{space}', by = 'actor', as = 'got' }}, {{ set = 'n', to = 'got' }}]"
    table = acting(steps, "units.ogre = {}").do("hero use act").do("choose 2", 1, 2)
    assert (table.pots, table.counter("n"), table.reserve("hero")) == (["2O"], total, 8)


def test_a_guard_called_by_a_rule_is_paid_by_the_models_side_and_counts_faces():
    steps = "[{ roll_for = 'guard', by = 'ogre', counting = 2, as = 'got' }, { set = 'n', to = 'got' }]"
    table = acting(steps, "units.ogre = {}").do("hero use act")
    assert table.game.decider != table.game.active
    assert (table.do("choose 3", 2, 1, 2).counter("n"), table.reserve("overlord")) == (2, 7)


def test_a_unit_manipulates_with_its_melee_dice():
    steps = "[{ roll_for = 'manipulation', by = 'ogre', plus = '1Y', as = 'got' }, { set = 'n', to = 'got' }]"
    table = acting(steps, "units.ogre.areas = ['d']").do("hero use act", 3, 1)
    assert (table.pots, table.counter("n")) == (["1R+1Y"], 4)


@pytest.mark.parametrize(("on", "spent", "reserve"), [("move", 4, 6), ("movement", 5, 7)])
def test_a_rule_spends_within_the_exertion_limit(on, spent, reserve):
    table = acting(f"[{{ spend = 5, on = '{on}', of = 'actor', as = 'got' }}, {{ set = 'n', to = 'got' }}]")
    assert (table.do("hero use act").counter("n"), table.reserve("hero")) == (spent, reserve)


def test_a_unit_walks_towards_its_prey_and_must_strike_it():
    steps = """[
        { repeat = 3, do = { put = "ogre", in = { one_step_from = "ogre", towards = "hero" } } },
        { strike = "heroes", by = "ogre" },
    ]"""
    stage = (
        "units.ogre.areas = ['c']\nboard.borders = [{ between = ['b', 'c'], kind = 'wall' }, { between = ['a', 'd'] }]"
    )
    table = acting(steps, stage).do("hero use act", 2)
    assert (table.where("ogre"), table.wounds("hero")) == ("a", 2)


@pytest.mark.parametrize(("successes", "area"), [(0, "a"), (2, "c"), (9, "d")])
def test_a_throw_by_a_rule_lands_on_the_way(successes, area):
    steps = f"{{ put = 'keg', in.landing = {{ from = 'here', towards = 'd', successes = {successes} }} }}"
    assert acting(steps, "things.keg = {}").do("hero use act").where("keg") == area


def test_a_choice_may_be_declined():
    table = acting("[{ choose = 'units', as = 'one', optional = true }, { kill = 'one' }]", "units.ogre = {}")
    assert table.do("hero use act").do("pass").where("ogre") == "a"
    assert table.do("hero use act").do("choose ogre").where("ogre") == "dead"


def test_a_rule_opens_a_wall():
    table = acting("{ breach = ['here', 'b'] }", "board.borders = [{ between = ['a', 'b'], kind = 'wall' }]")
    assert not table.can("hero move b") and table.do("hero use act").can("hero move b")


@pytest.mark.parametrize(("place", "walks"), [("between = ['b', 'c']", False), ("in = 'b'", True)])
def test_an_obstacle_put_on_a_border_or_in_an_area_blocks_the_sight_across_it(place, walks):
    stage = f"""
        heroes.hero.items = ["bossonian-bow"]
        units.rats.areas = ["b", "c"]
        things.screen = {{ blocks_sight = true, blocks_movement = {str(not walks).lower()} }}
    """
    table = acting(f"{{ put = 'screen', {place} }}", stage).do("hero use act")
    assert [table.can(f"hero ranged rats-{number} bossonian-bow 1") for number in (1, 2)] == [True, False]
    assert table.do("hero move b").can("hero move c") == walks


RATS = "units.rats = { areas = ['b', 'c'], stock = 2, reinforcement = 1 }\n"


def test_reinforcements_are_limited_in_each_area_and_set_off_a_rule():
    rule = "special.r = { when = { reinforced = 'rats', in = 'a' }, do.increase = 'n' }"
    table = acting("{ reinforce = 4, in = ['a', 'b'], per_area = 1 }", RATS + rule).do("hero use act")
    table.do("rats-3 reinforce a")
    assert (table.can("rats-4 reinforce a"), table.can("rats-4 reinforce b"), table.counter("n")) == (False, True, 1)


def test_a_reinforcement_closes_its_area_to_the_next():
    table = acting(
        "{ reinforce = 4, in = ['a', 'd'] }", RATS + "modifiers.m = { who = 'rats', cannot = 'move', into = 'rats' }"
    )
    table.do("hero use act").do("rats-3 reinforce a")
    assert (table.can("rats-4 reinforce a"), table.can("rats-4 reinforce d")) == (False, True)


def test_fallen_models_are_stood_up_where_they_lie():
    table = acting("[{ kill = 'rats' }, { reinforce = 4, in = 'anywhere', where_fallen = true }]", RATS)
    assert set(table.do("hero use act").legal()) == {
        PASS,
        *map(table.action, ("rats-1 reinforce b", "rats-2 reinforce c")),
    }


def test_the_place_where_a_model_fell_is_remembered():
    steps = "[{ kill = 'rats' }, { put = 'actor', in.where_fell = 'rats-2' }, { put.fell_in = 'b', in = 'd' }]"
    table = acting(steps, RATS).do("hero use act")
    assert [table.where(name) for name in ("hero", "rats-1", "rats-2")] == ["c", "d", "dead"]


@pytest.mark.parametrize("change", ["reinforcement_cost = 1", "cannot = 'be-reinforced'", "cannot = 'move'"])
def test_an_area_is_dearer_or_closed_to_some_reinforcements(change):
    table = acting(
        "{ reinforce = 1, in = ['a', 'b'] }", RATS + f"modifiers.m = {{ who = 'rats', {change}, into = 'a' }}"
    )
    assert (table.do("hero use act").can("rats-3 reinforce a"), table.can("rats-3 reinforce b")) == (False, True)


@pytest.mark.parametrize(("deed", "count"), [("melee ogre dagger 1", 1), ("ranged ogre bossonian-bow 1", 0)])
def test_a_trigger_tells_how_a_model_died(deed, count):
    table = Table("""
        counters.n = 0
        heroes.hero.items = ["dagger", "bossonian-bow"]
        units.ogre = {}
        special.r = { when = { dies = "ogre", how = "melee" }, do.increase = "n" }
    """)
    assert (table.do(f"hero {deed}", 2, 2).where("ogre"), table.counter("n")) == ("dead", count)


def test_a_trigger_tells_walking_from_being_put():
    rule = "special.r = { when = { enters = 'hero', how = 'walking' }, do.increase = 'n' }"
    table = acting("{ put = 'actor', in = 'c' }", rule)
    assert (table.do("hero use act").counter("n"), table.do("hero move b").counter("n")) == (0, 1)


def test_a_stance_sets_off_a_rule_with_the_gems_recovered():
    stage = """
        counters.n = 0
        heroes.hero.fatigue = 4
        special.r = { when.takes_stance = "hero", do = { set = "n", to = "amount" } }
    """
    assert (Table(stage).counter("n"), Table(stage, cautious=["hero"]).counter("n")) == (2, 4)


@pytest.mark.parametrize(("dice", "faces", "total"), [("best", [0], 1), ("worst", [0], 2), ("all", [0, 0], 0)])
def test_a_rule_forces_a_reroll_between_the_free_rerolls_and_the_paid_ones(dice, faces, total):
    table = acting(
        "{ roll = '2O~', by = 'actor', as = 'got' }", f"special.r = {{ when.rolls = 'hero', do.reroll = '{dice}' }}"
    )
    table.do("hero use act", 2, 1, until="reroll")
    assert (table.can("reroll 0 arrow"), table.can("reroll 0 paid")) == (True, False)
    table.force(*faces)
    apply(table.game, PASS)
    assert (table.decision, table.game.roll.total) == (Decision.REROLL, total)
    assert (table.can("reroll 0 arrow"), table.can("reroll 0 paid")) == (False, True)
