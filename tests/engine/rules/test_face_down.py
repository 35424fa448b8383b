"""Face-down values and clues: what the steps do, and what each side knows of them."""

from collections import Counter

import pytest

from sim.engine.machine import apply, copy_game, determinize, observe, position_hash
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.scenario.names import FIRST_WORD
from tests.support.table import Table

ORBS = ("orb-1", "orb-2", "orb-3")


def stage(steps="{ increase = 'n' }", deal="by = 'overlord'", more=""):
    return f"""
        counters.n = 0
        things.orb = {{ areas = ["a", "b", "c"], encumbrance = 0 }}
        face_down.worth = {{ on = "orb", values = [1, 2, 3], {deal} }}
        actions.act = {{ price = "free", do = {steps} }}
        {more}
    """


def dealt(*parts, **named):
    """The Overlord has given the orbs the values 2, 3 and 1."""
    return Table(stage(*parts, **named), stances=False).do("choose 2").do("choose 3").take_stances()


def values(table, game):
    return tuple(game.secrets.faces[table.index(orb)] for orb in ORBS)


def seen(table, side):
    return values(table, observe(Game(), table.game, side))


def redrawn(game, side, key):
    copy = copy_game(Game(), game)
    determinize(copy, side, key)
    return copy


def draws(table, side, count=40):
    return {values(table, redrawn(table.game, side, key)) for key in range(count)}


def test_a_side_deals_each_value_once_and_alone_knows_them():
    table = Table(stage(), stances=False).do("choose 2")
    assert not table.can("choose 2")
    table.do("choose 3")
    assert (seen(table, Side.OVERLORD), seen(table, Side.HEROES)) == ((2, 3, 1), (0, 0, 0))
    assert (len(draws(table, Side.OVERLORD)), len(draws(table, Side.HEROES))) == (1, 6)


def test_chance_deals_each_copy_as_often_and_a_side_may_look():
    table = Table(stage(deal="known_to = 'heroes'"))
    assert (sorted(seen(table, Side.HEROES)), seen(table, Side.OVERLORD)) == ([1, 2, 3], (0, 0, 0))
    lopsided = Table("face_down.card.values = [1, 2, 2, 2]")
    firsts = Counter(
        redrawn(lopsided.game, Side.HEROES, key).secrets.faces[lopsided.index("card")] for key in range(400)
    )
    assert 70 < firsts[1] < 130


def test_a_value_counts_only_once_it_is_face_up_but_a_step_may_read_it():
    table = dealt(
        "[{ turn_up = { in = 'b' } }, { set = 'n', to.product = [{ value = 'orb' }, { secret_value = 'orb-1' }] }]"
    )
    table.do("hero use act")
    assert (table.counter("n"), seen(table, Side.HEROES)) == (6, (0, 3, 0))
    assert draws(table, Side.HEROES) == {(1, 3, 2), (2, 3, 1)}


@pytest.mark.parametrize(
    ("test", "gone"), [("showing = 3", ["orb-2"]), ("face_down = true", ["orb-3"]), ("showing = 1", [])]
)
def test_pieces_are_picked_by_their_faces(test, gone):
    table = dealt(f"[{{ turn_up = ['orb-1', 'orb-2'] }}, {{ discard = {{ {test} }} }}]").do("hero use act")
    assert [orb for orb in ORBS if table.where(orb) == "dead"] == gone


def test_a_peek_tells_one_side_only():
    table = Table(stage("{ peek = 'orb-1', by = 'heroes' }", deal="by = 'chance'")).do("hero use act")
    assert (seen(table, Side.HEROES), seen(table, Side.OVERLORD)) == ((values(table, table.game)[0], 0, 0), (0, 0, 0))


@pytest.mark.parametrize(("value", "right", "possible"), [(2, 1, {2}), (3, 0, {1, 2})])
def test_a_guess_turns_up_or_rules_out(value, right, possible):
    table = dealt(f"[{{ guess = 'orb-1', value = {value}, as = 'right' }}, {{ set = 'n', to = 'right' }}]")
    assert table.do("hero use act").counter("n") == right
    assert {draw[0] for draw in draws(table, Side.HEROES)} == possible


def test_clues_by_chance_are_true_and_end_by_leaving_only_the_truth():
    table = dealt("{ rule_out = 'orb' }")
    for _ in range(7):  # one more than there are
        table.do("hero use act")
    assert draws(table, Side.HEROES, 10) == {(2, 3, 1)}


def test_the_side_that_hid_a_thing_rules_out_an_area_of_its_choice():
    table = Table(
        """
        things.knife = { encumbrance = 0, hidden_among = ["b", "c", "d"] }
        actions.ask = { price = "free", do = { rule_out = "knife", by = "overlord" } }
        """,
        stances=False,
    )
    table.do("choose c").take_stances().do("hero use ask")
    assert not table.can("choose c")
    assert list(table.do("choose d").piece("knife").suspects) == [table.index(area, "areas") for area in "bc"]


@pytest.mark.parametrize("pending", ["the deal", "a clue"])
def test_the_options_of_a_secret_choice_give_nothing_away(pending):
    table = Table(stage("{ rule_out = 'orb-1', by = 'overlord' }"), stances=False)
    games = [copy_game(Game(), table.game) for _ in range(2)]
    for game, value in zip(games, (1, 2), strict=True):
        for deed in [f"choose {value}", *(["choose 3", "hero aggressive", "hero use act"] * (pending == "a clue"))]:
            assert apply(game, table.action(deed))
    assert position_hash(games[0]) != position_hash(games[1])
    assert len({bytes(observe(Game(), game, Side.HEROES)) for game in games}) == 1
    assert len({position_hash(redrawn(game, Side.HEROES, 7)) for game in games}) == 1


def test_a_secret_choice_among_words_is_made_when_a_rule_asks_and_can_win():
    table = Table("""
        face_down.plot = { values = ["feint", "raid"], by = "overlord", later = true }
        event.do.deal = "plot"
        victory.overlord = { secret_value = "plot", equals = "raid" }
    """)
    assert table.activate("event").do(f"choose {FIRST_WORD}").winner is None
    assert table.activate("event").do(f"choose {FIRST_WORD + 1}").winner == "overlord"
