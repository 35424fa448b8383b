import pytest

from sim.dice.budget import Purchase
from sim.dice.fights import Attack, Defence, plan_attacks, plan_guard
from sim.dice.induction import Roll, TooLargeError
from sim.dice.notation import parse_pot
from sim.dice.odds import at_least
from tests.dice import brute_force

ORANGE = parse_pot("O")


def attack(pots, support=0, **options):
    rolls = [Roll(parse_pot(pot), support=support) for pot in pots]
    return Attack([Purchase(gems, roll) for gems, roll in enumerate(rolls, 1)], **options)


def guard(gems, **options):
    return Defence([Purchase(dice, Roll(ORANGE * dice)) for dice in range(gems + 1)], gems, **options)


@pytest.mark.parametrize("worth", [[1, 0, 0, 0], [3, 2, 1, 0]], ids=["kill", "damage"])
@pytest.mark.parametrize(
    ("pots", "overlord_gems", "armor", "penalty", "pierced"),
    [(["O+Y~", "2O+Y~"], 0, 1, 0, 0), (["R+O~", "2R+O~"], 2, 0, 0, 1), (["R", "2R", "3R"], 1, 1, 1, 0)],
)
def test_a_turn_of_attacks_agrees_with_brute_force(pots, overlord_gems, armor, penalty, pierced, worth):
    plans = plan_attacks(attack(pots, penalty=penalty), guard(overlord_gems, armor=armor, pierced=pierced), 4, worth)
    for plan in plans[1::2]:
        slow = brute_force.fight(
            [parse_pot(pot) for pot in pots], ORANGE, worth,
            gems=plan.gems, overlord_gems=overlord_gems, armor=armor, penalty=penalty, pierced=pierced,
        )  # fmt: skip
        assert plan.value == pytest.approx(float(slow), abs=1e-9)


def test_one_attack_with_rerolls_is_the_exact_table_of_its_pot():
    plans = plan_attacks(attack(["2R+O~"], support=1), Defence(armor=2), 3, [1, 0, 0, 0, 0])
    exact = [at_least(parse_pot("2R+O~"), support=1, rerolls=paid)[6] for paid in range(3)]
    assert [plan.value for plan in plans] == pytest.approx(exact)


def test_a_strong_weapon_is_best_swung_twice_unless_it_is_thrown():
    pots, worth = ["Y+2R", "2Y+2R"], range(20, -1, -1)
    swung = plan_attacks(attack(pots), Defence(), 2, worth)[-1]
    thrown = plan_attacks(attack(pots, once=True), Defence(), 2, worth)[-1]
    assert (swung.first_dice, swung.attempts, swung.value) == (1, 2, pytest.approx(22 / 3))
    assert thrown.attempts == 1


def test_gems_are_spent_only_while_they_can_help():
    plan = plan_attacks(attack(["Y"]), Defence(), 3, [1, 0])[-1]
    assert (plan.value, plan.gems_on_dice, plan.gems_on_rerolls) == (7 / 8, 1, 1 / 2 + 1 / 4)
    hopeless = plan_attacks(attack(["Y"]), Defence(armor=2), 3, [1, 0])[-1]
    assert (hopeless.value, hopeless.first_dice, hopeless.gems_on_dice, hopeless.gems_on_rerolls) == (0, 0, 0, 0)


def test_precision_adds_nothing_against_no_defence():
    plain, precise = (plan_attacks(attack(["R"]), Defence(pierced=points), 1, [3, 2, 1, 0]) for points in (0, 1))
    assert plain == precise


def test_a_guard_agrees_with_brute_force():
    pots = [parse_pot(pot) for pot in ("Y", "O+O~+Y", "2O+O~+Y")]
    defence = Defence([Purchase(gems, Roll(pot)) for gems, pot in enumerate(pots)], gems=3, armor=1)
    best = plan_guard(defence, [0, 0, 0, 0.5, 0, 0.5])[-1]
    slow = [
        -max(
            brute_force.best_of(pot, lambda total, _, power=power: -max(0, power - 1 - total), 3 - gems)
            for gems, pot in enumerate(pots)
        )
        for power in (3, 5)
    ]
    assert best.wounds_by_power[3::2] == pytest.approx([float(wounds) for wounds in slow])
    assert best.wounds == pytest.approx(float(sum(slow) / 2))
    assert best.dice_by_power[:2] == [0, 0]  # the fixed armor is enough


def test_a_fight_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="states"):
        plan_attacks(attack(["R", "2R", "3R"]), guard(20), 11, [1] + [0] * 99)
