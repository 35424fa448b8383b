from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.dice.induction import Roll, TooLargeError
from sim.dice.notation import parse_pot
from sim.dice.odds import at_least, exactly
from sim.dice.pot import STANDARD_FACES, Pot, dice_of
from sim.dice.question import Question, answer
from tests.dice import brute_force

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=40)
YELLOW, ORANGE, RED = DICE = [icepool.Die(faces) for faces in STANDARD_FACES]

dice = st.builds(dice_of, st.integers(0, 2), arrows=st.booleans())
any_faces = st.tuples(*[st.tuples(*[st.integers(0, 4)] * 6)] * 3)


def pots(most):
    return st.lists(dice, max_size=most).map(lambda dice: sum(dice, Pot()))


def ask(pot, support=0, rerolls=0, lowest=False, **modifiers):
    return answer(Question(Roll(parse_pot(pot), STANDARD_FACES, support, rerolls, lowest), **modifiers))


def distribution(die):
    return [die.probability(k) for k in range(die.max_outcome() + 1)]


def test_every_plain_pot_of_up_to_8_dice_agrees_with_icepool():
    counts = [dice for dice in product(range(9), repeat=3) if 1 <= sum(dice) <= 8]
    assert len(counts) == 164
    for dice in counts:
        total = sum(count @ die for count, die in zip(dice, DICE, strict=True))
        assert answer(Question(Roll(Pot(dice)))).exactly == distribution(total)
        assert at_least(Pot(dice)) == pytest.approx([float(total.probability(">=", k)) for k in total.outcomes()])


def test_a_pot_too_big_for_64_bits_stays_exact():
    assert ask("30R").exactly == distribution(30 @ RED)
    assert at_least(parse_pot("30R"))[-1] == 6.0**-30
    assert ask("1Y", rerolls=30).at_least[2] == 1 - Fraction(5, 6) ** 31
    assert ask("26O", rerolls=1).at_least[1] == 1 - Fraction(1, 3) ** 27


def test_arrows_played_for_the_mean_reroll_faces_below_it():
    total = 2 @ RED.reroll([0, 1], depth=1) + ORANGE.reroll([0], depth=1) + 2 @ YELLOW.reroll([0], depth=1)
    assert ask("2R~+O~+2Y~").exactly == distribution(total)


def test_modifiers_and_repeats_agree_with_icepool():
    damage = (4 @ RED - 1 - 2 - 1 - ORANGE.reroll([0], depth=1) - YELLOW).map(lambda value: max(value, 0))
    asked = ask("4R", hindering=1, unarmed=True, armor=1, vs=parse_pot("O~+Y"), repeat=3)
    assert asked.exactly == distribution(3 @ damage)
    assert asked.mean == 3 * damage.mean()
    assert asked.at_least[4] == (3 @ damage).probability(">=", 4)


def test_choosing_each_reroll_beats_a_fixed_rule():
    fixed = RED.reroll_to_pool(5, [0, 1], max_rerolls=3, mode="low").sum().probability(">=", 10)
    assert round(float(fixed), 4) == 0.5154
    assert round(at_least(parse_pot("5R"), rerolls=3)[10], 4) == 0.6359


@pytest.mark.rules("DICE-3")
def test_the_best_reroll_depends_on_the_target():
    assert exactly(parse_pot("1Y~")).tolist() == [1 / 4, 1 / 2, 1 / 4]
    assert ask("1Y~").at_least[2] == Fraction(11, 36)
    assert ask("1Y~", need=2).exactly == [Fraction(5, 12), Fraction(5, 18), Fraction(11, 36)]


@pytest.mark.rules("DICE-4", "DICE-5")
def test_no_die_gets_two_arrows_but_support_and_gems_reroll_any_die_again():
    assert ask("2Y~").at_least[4] == Fraction(11, 36) ** 2
    assert ask("2Y", rerolls=2).at_least[4] > Fraction(11, 36) ** 2
    assert ask("1Y~", support=1, rerolls=1).at_least[2] == 1 - Fraction(5, 6) ** 4


@pytest.mark.parametrize(
    ("pot", "repeat", "percents"),
    [("2Y", 1, [97.22, 2.78]), ("2Y", 2, [94.52, 5.40, 0.08]), ("3Y", 1, [87.04, 9.72, 2.78, 0.46])],
)
def test_the_table_published_by_apiacoa_is_reproduced(pot, repeat, percents):
    assert [round(100 * float(chance), 2) for chance in ask(pot, armor=3, repeat=repeat).exactly] == percents


def test_eight_attacks_of_three_yellow_dice_match_the_published_chance():
    assert round(float(ask("3Y", armor=3, repeat=8).at_least[5]), 6) == 0.025794


def test_the_empty_pot_rolls_zero_and_buys_nothing():
    asked = ask("0", support=1, rerolls=2, need=1)
    assert (asked.mean, asked.at_least, asked.exactly, asked.gems, asked.chance(1)) == (0, [1], [1], 0, 0)


@SEEDED
@given(
    st.builds(Roll, pots(3), st.just(STANDARD_FACES) | any_faces, st.integers(0, 1), st.integers(0, 2), st.booleans()),
    st.integers(0, 2),
    st.none() | pots(1),
    st.none() | st.integers(0, 5),
)
def test_rerolls_agree_with_brute_force(roll, armor, vs, need):
    asked = answer(Question(roll, armor=armor, vs=vs, need=need))
    ks = range(len(asked.exactly))
    guards = brute_force.play(vs or Pot(), lambda total, _: (total, *(total == k for k in range(5))), faces=roll.faces)

    def played_for(worth):
        def payoff(total, left):
            results = [(max(0, total - armor - guard), chance) for guard, chance in enumerate(guards[1:])]
            chances = [sum(chance for result, chance in results if result == k) for k in ks]
            return sum(worth(k) * chances[k] for k in ks), roll.rerolls - left, *chances

        return brute_force.play(
            roll.pot, payoff, faces=roll.faces, support=roll.support, gems=roll.rerolls, lowest=roll.lowest
        )

    def meets(target):
        return lambda k: k <= target if roll.lowest else k >= target

    for_mean = played_for(lambda k: -k if roll.lowest else k)
    assert asked.mean == abs(for_mean[0])
    assert asked.chances == [played_for(meets(k))[0] for k in ks]
    assert (asked.gems, *asked.exactly) == (for_mean if need is None else played_for(meets(need)))[1:]


def test_four_dice_with_spare_arrows_agree_with_brute_force():
    pot = parse_pot("R+2R~+Y~")
    chance = brute_force.play(pot, lambda total, _: (total >= 8,), gems=1)[0]
    assert answer(Question(Roll(pot, rerolls=1))).at_least[8] == chance


@SEEDED
@given(pots(6), dice, st.integers(0, 2))
def test_more_dice_and_more_rerolls_never_hurt(pot, die, rerolls):
    base = at_least(pot, rerolls=rerolls)
    assert (at_least(pot + die, rerolls=rerolls)[: len(base)] >= base - 1e-12).all()
    assert (at_least(pot, rerolls=rerolls + 1) >= base - 1e-12).all()
    assert (exactly(pot, rerolls=rerolls)[::-1].cumsum()[::-1] <= base + 1e-12).all()
    assert exactly(pot, rerolls=rerolls).sum() == pytest.approx(1)


def test_on_a_tie_the_roller_stops():
    assert ask("1O", rerolls=1).gems == Fraction(1, 3)  # a 1 is as good as a reroll
    assert ask("2Y", rerolls=3, need=5).gems == 0  # out of reach
    assert ask("2Y", rerolls=3, need=0).gems == 0


def test_among_equal_dice_the_lowest_face_goes_first_then_the_strongest_colour():
    coins = ((0, 0, 0, 1, 1, 1), (0, 0, 0, 1, 1, 1), (1, 1, 1, 2, 2, 2))
    advice = answer(Question(Roll(parse_pot("R+O+Y"), coins, rerolls=1), need=2)).advice()
    assert [(each.shown, each.colour, each.face, each.worth) for each in advice] == [
        (((0,), (0,), (1,)), 1, 0, Fraction(1, 2))
    ]


def test_advice_tells_free_rerolls_from_paid_ones():
    advice = {each.shown: (each.colour, each.paid) for each in ask("R+Y~", rerolls=1, need=5).advice()}
    assert advice[(0,), (), (3,)] == (0, False)
    assert advice[(2,), (), (1,)] == (2, True)
    assert ((2,), (), (3,)) not in advice


@pytest.mark.rules("FALL-2")
def test_lowest_plays_for_k_or_fewer():
    asked = ask("1R", rerolls=1, lowest=True)
    assert asked.at_most == [Fraction(11, 36), Fraction(3, 4), Fraction(35, 36), 1]
    assert asked.mean == Fraction(13, 12)


@pytest.mark.parametrize(
    ("pot", "options"), [("33R~+33O~+33Y~", {}), ("9R+9O+9Y", {"rerolls": 9}), ("99R", {"repeat": 99})]
)
def test_a_pot_past_the_limit_is_refused(pot, options):
    with pytest.raises(TooLargeError):
        ask(pot, **options)


def test_twelve_dice_with_three_arrows_and_four_rerolls_are_within_the_limit():
    asked = ask("3R+R~+3O+O~+3Y+Y~", rerolls=4, need=18)
    assert sum(asked.exactly) == 1
    assert sum(asked.exactly[18:]) == asked.at_least[18]
