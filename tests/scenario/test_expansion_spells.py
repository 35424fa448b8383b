"""The spells of the other boxes do what their cards say. Every die shows 1, unless a test says otherwise."""

import pytest

from sim.engine.state.actions import Act
from sim.engine.state.codes import Side, Skill
from tests.scenario.playing import play
from tests.scenario.test_spells import facing, knowing, spent

WOLF = "allies.wolf={movement=2,armor=0,melee=1O,areas=gate}"


def next_turn(game, side):
    turn = game.game.turn
    return game.pass_until(lambda state: state.turn > turn and state.active == side)


def has(game, model, skill):
    return bool(game.piece(model).skills & skill)


@pytest.mark.parametrize(
    ("spell", "cost", "skill", "outlasts_the_turn"),
    [
        ("bad-luck", 3, Skill.JINX, True),
        ("blessing-of-ibis", 2, Skill.UNTOUCHABLE, True),
        ("divine-charisma", 3, Skill.SUPPORT, True),
        ("eagle-eye", 2, Skill.PRECISION_SHOT, False),
        ("eel-skin", 2, Skill.EVASIVE, False),
        ("ishtars-gaze", 3, Skill.PROTECTED, True),
        ("magic-block", 2, Skill.BLOCKING, True),
        ("sets-illusion", 4, Skill.HORROR, True),
    ],
)
def test_a_spell_lends_a_skill_to_a_friend_of_either_side(spell, cost, skill, outlasts_the_turn):
    game = knowing(spell).use("hadrathus", spell, "conan")
    assert (has(game, "conan", skill), spent(game)) == (True, cost)
    assert has(next_turn(game, Side.OVERLORD), "conan", skill) == outlasts_the_turn
    assert not has(next_turn(game, Side.HEROES), "conan", skill)

    game = facing(spell, "gate", "units.guards.skills=[]").use("skuthus", spell, "guards-1")
    assert has(next_turn(game, Side.HEROES), "guards-1", skill) == outlasts_the_turn
    assert not has(next_turn(game, Side.OVERLORD), "guards-1", skill)


def test_stone_skin_stops_two_damage_in_the_enemys_turn():
    game = knowing("stone-skin", "units.thak.areas=road", "units.thak.melee=3R", "overlord.river=thak")
    game.use("hadrathus", "stone-skin", "conan").activate("thak").act(Act.MELEE, "thak", "conan")
    assert game.gems("conan", "wounds") == 1


@pytest.mark.parametrize(("spell", "damage"), [("withering", 1), ("yogs-hunger", 1), ("ymirs-retribution", 0)])
def test_only_an_attack_is_stopped_by_armor(spell, damage):
    assert knowing(spell, "units.thak.armor=2").use("hadrathus", spell, "thak").piece("thak").life == 9 - damage


def test_ymirs_retribution_strikes_one_target_with_two_dice():
    game = knowing("ymirs-retribution", "units.mummies.areas=gate").use("hadrathus", "ymirs-retribution", "thak")
    assert (game.piece("thak").life, game.where("mummies")) == (7, "gate")


def test_blaze_strikes_everyone_in_an_area():
    game = knowing("blaze", "units.mummies.areas=gate").use("hadrathus", "blaze", area="gate")
    assert (game.piece("thak").life, game.where("mummies")) == (8, "dead")


def test_hand_of_death_is_for_the_casters_area_and_wounds_him():
    game = knowing("hand-of-death")
    assert not game.can(game.using("hadrathus", "hand-of-death", "thak"))
    game.move("hadrathus", "gate").use("hadrathus", "hand-of-death", "thak")
    assert (game.piece("thak").life, game.gems("hadrathus", "wounds")) == (7, 1)


def test_weight_of_the_years_wounds_every_hero_even_out_of_sight():
    game = facing("weight-of-the-years", "tower").use("skuthus", "weight-of-the-years")
    assert (game.gems("conan", "wounds"), game.gems("hadrathus", "wounds")) == (1, 1)


def test_life_transfer_trades_an_ally_for_two_wounds():
    graze = '[special.graze]\nwhen = "setup"\ndo = { hurt = "conan", damage = 3 }'
    alone = play(graze, "heroes.hadrathus.spells=life-transfer")
    assert not alone.can(alone.using("hadrathus", "life-transfer", "conan"))
    game = play(graze, "heroes.hadrathus.spells=life-transfer", WOLF).use("hadrathus", "life-transfer", "conan")
    assert (game.where("wolf"), game.gems("conan", "wounds"), game.gems("conan", "fatigue")) == ("dead", 1, 2)


def test_push_back_moves_an_enemy_out_of_the_casters_area():
    game = knowing("push-back")
    assert not game.can(game.using("hadrathus", "push-back", "thak"))
    assert (game.use("hadrathus", "push-back", "mummies").where("mummies"), spent(game)) == ("gate", 1)


@pytest.mark.parametrize(("room", "wolf"), [(12, "road"), (3, "gate")])
def test_recall_brings_the_friends_in_an_area_as_far_as_there_is_room(room, wolf):
    game = knowing("recall", WOLF, "heroes.conan.area=gate", f"board.areas.road.capacity={room}")
    game.use("hadrathus", "recall", area="gate")
    assert [game.where(model) for model in ("conan", "wolf", "thak")] == ["road", wolf, "gate"]
