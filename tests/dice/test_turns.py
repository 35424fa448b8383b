"""Several turns of attacks, against a twin that tries every choice on every face of every die."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import sim
from sim.dice.budget import Purchase
from sim.dice.fights import Attack, Defence
from sim.dice.induction import Roll
from sim.dice.notation import parse_pot
from sim.dice.pot import STANDARD_FACES
from sim.dice.turns import plan_turns
from sim.report.language import speaking

YELLOW, ORANGE, RED = STANDARD_FACES
DAGGER = {"weapon": "dagger", "life": 5, "armor": 3}


def twin(gems, limit, armor, guard, thrown):
    """A yellow die a gem, and a red one for the weapon. The Overlord has one gem a turn for Guard, or none."""

    def mean(values):
        values = list(values)
        return sum(values, Fraction()) / len(values)

    @cache
    def turn(left, reserve, life):
        if not left or not life:
            return Fraction(not life)
        return max(turn(left - 1, min(gems, reserve + 5), life), acting(left, min(gems, reserve + 2), life, 0, guard))

    @cache
    def acting(left, reserve, life, exerted, purse):
        best = turn(left - 1, reserve, life)
        for paid in range(1, min(reserve, limit - exerted) + 1) if life else ():
            state = (left, reserve - paid, life, exerted + paid, purse)
            best = max(best, mean(rolled(faces, *state) for faces in product(RED, *[YELLOW] * paid)))
        return best

    @cache
    def rolled(faces, left, reserve, life, exerted, purse):
        def after(stopped, purse):
            rest = max(0, life - max(0, sum(faces) - armor - stopped))
            return Fraction(not rest) if thrown else acting(left, reserve, rest, exerted, purse)

        best = min([after(0, purse), *[mean(after(face, 0) for face in ORANGE)] * purse])
        for at in range(len(faces)) if reserve else ():
            again = ((*faces[:at], face, *faces[at + 1 :]) for face in (YELLOW if at else RED))
            best = max(best, mean(rolled(each, left, reserve - 1, life, exerted, purse) for each in again))
        return best

    return turn


@pytest.mark.parametrize(("guard", "thrown"), [(0, False), (1, False), (0, True)])
def test_every_position_has_the_chance_that_trying_everything_gives(guard, thrown):
    gems, limit, armor, life, turns = 6, 2, 2, 3, 3
    attack = Attack([Purchase(paid, Roll(parse_pot(f"R+{paid}Y"))) for paid in range(1, limit + 1)], once=thrown)
    defence = Defence([Purchase(dice, Roll(parse_pot("O") * dice)) for dice in range(guard + 1)], guard, armor)
    plan, slow = plan_turns(attack, defence, gems, life, turns), twin(gems, limit, armor, guard, thrown)
    for left, reserve, rest in product(range(1, turns + 1), range(gems + 1), range(1, life + 1)):
        assert plan[-left].chance[reserve, rest] == pytest.approx(float(slow(left, reserve, rest)), abs=1e-10)


def test_hadrathus_stabs_in_one_turn_from_a_full_reserve():
    assert round(sim.attack_odds("hadrathus", "zogar-sag", turns=1, **DAGGER).chance, 4) == 0.4075


def test_hadrathus_stabs_in_eight_turns_from_an_empty_reserve_and_rests_first():
    odds = sim.attack_odds("hadrathus", "zogar-sag", turns=8, gems=0, **DAGGER)
    assert round(odds.chance, 4) == 0.9694
    assert round(odds.table["kill"][2], 4) == 0.4075  # two rests fill the Reserve
    assert odds.plan[:3].select("stance", "recovered_to", "first_dice").rows() == [
        ("cautious", 5, 0),
        ("cautious", 10, 0),
        ("aggressive", 10, 5),
    ]
    assert "Turn 2: be Cautious, and recover to 10 gems." in str(odds)
    assert "Turn 4: be Cautious if your Reserve holds 0 to 5 gems against life 1 to 5." in str(odds)
    with speaking("fr"):
        assert "Tour 2\u00a0: passez en récupération" in str(odds)


def test_a_target_that_cannot_be_hurt_has_no_plan():
    assert "No play can kill it" in str(sim.attack_odds("hadrathus", "zogar-sag", turns=2, armor=20))


@pytest.mark.parametrize(
    ("asked", "said"),
    [({"turns": 0}, "from 1 to 40"), ({"turns": 41}, "from 1 to 40"), ({"turns": 40, "overlord_gems": 9}, "too large")],
)
def test_a_fight_past_the_limits_is_refused(asked, said):
    with pytest.raises(sim.InputError, match=said):
        sim.attack_odds("conan", "giant-snake", weapon="battle-axe", life=15, **asked)
