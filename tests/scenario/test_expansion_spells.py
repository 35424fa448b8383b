"""The spells of the other boxes do what their cards say. Every die shows 1, unless a test says otherwise."""

import pytest

from sim.ai.analysis.hazards import Hazards, read_hazards, toll
from sim.dice.notation import parse_pot
from sim.engine.machine import advance
from sim.engine.queries.board import crossing_cost
from sim.engine.queries.stats import upgraded_by
from sim.engine.queries.targets import ranged_pot
from sim.engine.rules.combat.defence import fixed_armor, guard_pot
from sim.engine.rules.movement import points_available
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Blow, Side, Skill
from sim.engine.state.game import Decision, Reroll
from sim.engine.state.pots import ORANGE, RED, pack
from sim.jit.bits import NONE
from sim.scenario.catalog import load_catalog
from sim.scenario.models.cards import is_blank
from tests.scenario.playing import BASE, load, mistakes, play
from tests.scenario.test_spells import facing, knowing, spent

WOLF = "allies.wolf={movement=2,armor=0,melee=1O,areas=gate}"
CHEST = ("chests.areas=road", "chests.contents=kris")
COLOURED = ("dice.orange=[2,2,2,2,2,2]", "dice.red=[3,3,3,3,3,3]")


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


def test_withering_has_a_free_reroll():
    game = knowing("withering", "dice.yellow=[0,0,0,1,1,2]", "units.mummies.skills=[]")
    game.game.secrets.forced_count = 1  # a blank
    advance.py_func(game.game, game.using("hadrathus", "withering", "thak"))
    assert action(Act.REROLL, NONE, 0, Reroll.ARROW) in game.legal()


def test_gullahs_strength_and_archer_of_acheron_raise_a_heros_die_but_not_his_weapons():
    settings = ("heroes.hadrathus.items=[dagger,javelin]", "heroes.hadrathus.fatigue=0", "units.thak.areas=road")
    dice = ("heroes.hadrathus.melee.die=Y", "heroes.hadrathus.ranged.die=O", "items.dagger.melee=1Y")
    game = knowing("gullahs-strength,archer-of-acheron", *COLOURED, *settings, *dice, "items.javelin.encumbrance=0")
    game.use("hadrathus", "gullahs-strength", "hadrathus").act(Act.MELEE, "hadrathus", "thak", "dagger", 2)
    assert game.piece("thak").life == 9 - (2 + 2 + 1)
    hero, thak = game.index("pieces", "hadrathus"), game.index("pieces", "thak")
    assert ranged_pot(game.game, hero, 0, thak, NONE, 2) == 2 * ORANGE
    game.use("hadrathus", "archer-of-acheron", "hadrathus")
    assert ranged_pot(game.game, hero, 0, thak, NONE, 2) == 2 * RED
    assert ranged_pot(next_turn(game, Side.OVERLORD).game, hero, 0, thak, NONE, 2) == 2 * ORANGE


def test_a_die_that_goes_up_keeps_its_free_reroll_and_red_stays_red():
    assert upgraded_by(pack(parse_pot("1Y~+2O+1R~")), 1) == pack(parse_pot("1O~+2R+1R~"))


def test_bels_hand_raises_the_manipulation_die():
    game = knowing("bels-hand", *COLOURED, "heroes.conan.manipulation.die=Y", *CHEST, "chests.difficulty=2")
    assert game.act(Act.OPEN, "conan", "chest", gems=1).where("chest") == "road"
    assert game.use("hadrathus", "bels-hand", "conan").act(Act.OPEN, "conan", "chest", gems=1).where("chest") == "dead"


def test_escape_route_raises_the_guard_die_in_the_enemys_turn():
    game = knowing("escape-route", "heroes.conan.guard=O").use("hadrathus", "escape-route", "conan")
    assert guard_pot(next_turn(game, Side.OVERLORD).game, 0, 2, NONE) == 2 * RED
    assert guard_pot(next_turn(game, Side.HEROES).game, 0, 2, NONE) == 2 * ORANGE


def test_barrier_of_the_winds_forbids_shots_but_not_blows():
    thak = ("units.thak.areas=road", "units.thak.ranged=1R", "overlord.river=thak")
    game = knowing("barrier-of-the-winds", *thak).use("hadrathus", "barrier-of-the-winds", "conan").activate("thak")
    attempts = [(Act.RANGED, "conan"), (Act.RANGED, "hadrathus"), (Act.MELEE, "conan")]
    assert [game.can(game.acting(kind, "thak", hero)) for kind, hero in attempts] == [False, True, True]


def test_bels_caress_opens_a_chest_and_a_door_with_no_roll():
    game = knowing("bels-caress", *CHEST, "chests.difficulty=9", "doors.oak={between=[road,gate],difficulty=9}")
    game.use("hadrathus", "bels-caress", "chest").use("hadrathus", "bels-caress", "oak")
    assert ([game.where(thing) for thing in ("chest", "kris", "oak")], spent(game)) == (["dead", "road", "dead"], 2)


def test_the_overlords_caster_opens_doors_but_no_chest():
    game = facing("bels-caress", "road", *CHEST, "doors.oak={between=[road,gate],difficulty=9}")
    assert not game.can(game.using("skuthus", "bels-caress", "chest"))
    assert game.use("skuthus", "bels-caress", "oak").where("oak") == "dead"


def test_changing_destiny_makes_a_hero_cautious_for_one_turn():
    game = facing("changing-destiny", "gate").use("skuthus", "changing-destiny", "conan")
    assert [hero.cautious for hero in next_turn(game, Side.HEROES).game.heroes[:2]] == [True, False]
    assert not next_turn(game, Side.HEROES).game.heroes[0].cautious


def test_changing_destiny_bars_a_tile_for_the_overlords_next_turn():
    game = knowing("changing-destiny").use("hadrathus", "changing-destiny", "guards-1")
    activating = action(Act.ACTIVATE, NONE, game.index("tiles", "guards"))
    assert not next_turn(game, Side.OVERLORD).can(activating)
    assert next_turn(game, Side.OVERLORD).can(activating)


def test_dagons_attack_moves_a_tentacle_three_areas_and_lets_it_strike():
    game = facing("dagons-attack", "yard", "units.tentacles={areas=tower}").use("skuthus", "dagons-attack", "tentacles")
    game.choose("areas", "yard").choose("areas", "gate").choose("areas", "road")
    assert not game.can(game.moving("tentacles", "gate"))
    assert game.act(Act.MELEE, "tentacles", "conan").gems("conan", "wounds") == 2
    assert game.can(game.using("skuthus", "dagons-attack", "tentacles"))


def test_deceleration_roots_a_unit_but_lets_a_hero_buy_movement():
    game = knowing("deceleration").use("hadrathus", "deceleration", "guards-1").activate("guards")
    assert [game.can(game.moving(guard, "tower")) for guard in ("guards-1", "guards-2")] == [False, True]
    assert next_turn(game, Side.HEROES).piece("guards-1").movement > 0
    game = next_turn(facing("deceleration", "yard").use("skuthus", "deceleration", "conan"), Side.HEROES)
    assert game.move("conan", "gate").gems("conan", "spent") == 1


def test_fleet_runner_adds_a_free_point_and_one_to_buy():
    game = knowing("fleet-runner", "heroes.conan.move={base=2,limit=2}")
    assert points_available(game.game, 0) == 4
    assert (points_available(game.use("hadrathus", "fleet-runner", "conan").game, 0), spent(game)) == (6, 3)


def cost_out_of(game, origin, to):
    return crossing_cost(game.game, 0, game.index("areas", origin), game.index("areas", to))


def test_tears_of_dagon_makes_an_area_dear_to_leave_until_the_next_turn():
    game = knowing("tears-of-dagon").use("hadrathus", "tears-of-dagon", area="gate")
    assert not game.can(game.using("hadrathus", "tears-of-dagon", area="gate"))
    assert (cost_out_of(next_turn(game, Side.OVERLORD), "gate", "yard"), cost_out_of(game, "yard", "gate")) == (2, 1)
    assert cost_out_of(next_turn(game, Side.HEROES), "gate", "yard") == 1


def test_drying_earth_waives_all_that_a_marsh_costs():
    game = knowing("drying-earth", "board.areas.gate.unstable=true", "board.borders.2.cost=2")
    assert [cost_out_of(game, "gate", to) for to in ("road", "yard")] == [2, 3]
    assert not game.can(game.using("hadrathus", "drying-earth", area="road"))
    game.use("hadrathus", "drying-earth", area="gate")
    assert [cost_out_of(game, "gate", to) for to in ("road", "yard")] == [1, 1]
    assert cost_out_of(next_turn(game, Side.HEROES), "gate", "road") == 2


def test_the_later_of_two_spells_on_the_ground_holds_and_then_the_ground_is_as_it_was():
    settings = ("heroes.hadrathus.spells=drying-earth", "overlord.reserve=10")
    game = facing("tears-of-dagon", "gate", *settings).use("skuthus", "tears-of-dagon", area="gate")
    next_turn(game, Side.HEROES).use("hadrathus", "drying-earth", area="gate")
    assert [cost_out_of(next_turn(game, side), "gate", "road") for side in (Side.OVERLORD, Side.HEROES)] == [1, 1]


def test_inversion_swaps_with_friend_or_foe_for_a_gem_and_one_for_each_area():
    game = knowing("inversion", "board.areas.tower.capacity=1").use("hadrathus", "inversion", "captain")
    assert (game.where("hadrathus"), game.where("captain"), spent(game)) == ("tower", "road", 4)
    assert game.use("hadrathus", "inversion", "conan").where("conan") == "tower"


def test_inversion_needs_room_at_both_ends():
    game = knowing("inversion", "board.areas.road.capacity=3", "units.thak.size=2")
    assert [game.can(game.using("hadrathus", "inversion", model)) for model in ("thak", "guards-1")] == [False, True]


def test_lethal_cloud_strikes_whoever_is_there_or_comes_or_goes_until_the_next_turn():
    game = knowing("lethal-cloud", "units.thak.skills=[]", "units.guards.armor=1").use(
        "hadrathus", "lethal-cloud", area="gate"
    )
    assert game.piece("thak").life == 7
    assert game.move("conan", "gate").gems("conan", "wounds") == 2
    assert game.move("conan", "road").gems("conan", "wounds") == 4
    assert game.activate("guards").move("guards-1", "gate").where("guards-1") == "dead"
    assert next_turn(game, Side.HEROES).move("conan", "gate").gems("conan", "wounds") == 4


def test_light_as_a_feather_lets_a_hero_carry_three_more_until_the_turn_ends():
    load = ("things.idol={area=road,encumbrance=4}", "heroes.conan.encumbrance.max=4", "items.sword.encumbrance=2")
    game = knowing("light-as-a-feather", *load).use("hadrathus", "light-as-a-feather", "conan")
    assert game.act(Act.PICK_UP, "conan", item="idol").piece("conan").encumbrance == 3
    assert (game.where("sword"), game.where("idol")) == ("conan", "conan")
    assert "road" in (next_turn(game, Side.OVERLORD).where("sword"), game.where("idol"))


def test_mystic_barrier_keeps_everyone_else_out_until_the_caster_next_acts():
    game = knowing("mystic-barrier", "heroes.hadrathus.area=gate").use("hadrathus", "mystic-barrier")
    assert not game.can(game.moving("conan", "gate"))
    assert not game.activate("guards").can(game.moving("guards-1", "gate"))
    assert next_turn(game, Side.HEROES).can(game.moving("conan", "gate"))


def test_mystic_barrier_holds_against_teleportation_and_against_the_risen_dead():
    rising = "special.rising={when={start_of_turn=overlord},do=[{kill=guards-1},{put=guards-1,in=yard}]}"
    settings = ("heroes.hadrathus.area=gate", "units.guards.skills=spell-caster", "units.guards.spells=teleportation")
    game = knowing("mystic-barrier", rising, *settings).use("hadrathus", "mystic-barrier").activate("guards")
    assert [game.can(game.moving("guards-1", area)) for area in ("gate", "tower")] == [False, True]
    assert [game.can(game.using("guards-2", "teleportation", area=to)) for to in ("gate", "tower")] == [False, True]


def test_putrescence_keeps_the_undead_from_attacking_the_caster():
    game = knowing("putrescence", "overlord.river=mummies,thak").use("hadrathus", "putrescence").activate("mummies")
    assert [game.can(game.acting(Act.MELEE, "mummies", hero)) for hero in ("hadrathus", "conan")] == [False, True]
    game.do(PASS).activate("thak").move("thak", "road")
    assert game.can(game.acting(Act.MELEE, "thak", "hadrathus"))


def test_putrescence_cast_against_a_blow_stops_it():
    game = knowing("putrescence", "overlord.river=mummies").activate("mummies")
    advance.py_func(game.game, game.acting(Act.MELEE, "mummies", "hadrathus"))
    while game.game.decision != Decision.GUARD:
        advance.py_func(game.game, PASS)
    advance.py_func(game.game, game.using("hadrathus", "putrescence"))
    assert (game.skip().gems("hadrathus", "wounds"), spent(game)) == (0, 2)


def raising(spell, *settings):
    fall = "special.fall={when=setup,do={kill=[guards-1,mummies,captain]}}"
    return facing(spell, "gate", fall, "units.mummies={areas=tower}", *settings)


@pytest.mark.parametrize(("spell", "guard"), [("return-of-the-brave", True), ("yajurs-awakening", False)])
def test_the_dead_return_beside_the_caster_for_their_reinforcement_cost(spell, guard):
    game = raising(spell, "overlord.river=skuthus,guards,mummies,captain")
    dead = ("guards-1", "guards-2", "captain")
    assert [game.can(game.using("skuthus", spell, model)) for model in dead] == [guard, False, False]
    game.use("skuthus", spell, "mummies")
    game.do(action(Act.REINFORCE, game.index("pieces", "mummies"), game.index("areas", "gate")))
    assert (game.where("mummies"), game.gems("overlord", "spent")) == ("gate", 2)


def test_the_dead_do_not_return_without_a_tile_in_the_river():
    game = raising("return-of-the-brave")
    assert not game.can(game.using("skuthus", "return-of-the-brave", "mummies"))


def test_a_hero_who_changes_shape_comes_back_at_his_next_turn():
    game = knowing("shapechanger", "units.thak.skills=[]").use("hadrathus", "shapechanger")
    assert next_turn(game, Side.OVERLORD).where("hadrathus") == "away"
    next_turn(game, Side.HEROES)
    assert not game.can(action(Act.CHOOSE, NONE, game.index("areas", "yard")))
    assert game.choose("areas", "gate").move("hadrathus", "road").where("hadrathus") == "road"


def test_a_unit_that_changes_shape_keeps_its_tile_and_comes_back_when_it_is_activated():
    game = facing("shapechanger", "gate", "victory.heroes={not={alive=skuthus}}").use("skuthus", "shapechanger")
    next_turn(game, Side.OVERLORD)
    assert (game.where("skuthus"), bool(game.game.dead_tiles), game.result()) == ("away", False, False)
    assert game.activate("skuthus").choose("areas", "yard").move("skuthus", "tower").where("skuthus") == "tower"


def test_ymirs_rage_adds_a_die_to_every_attack_and_takes_a_point_of_armor():
    settings = ("units.skuthus.spells=ymirs-rage,boris-rage", "units.guards.armor=2", "overlord.reserve=10")
    game = facing("ymirs-rage", "road", *settings, "units.skuthus.melee=1R").use("skuthus", "ymirs-rage")
    assert game.use("skuthus", "boris-rage", "conan").gems("conan", "wounds") == 3
    assert game.act(Act.MELEE, "skuthus", "hadrathus").gems("hadrathus", "wounds") == 2
    guard = game.index("pieces", "guards-1")
    armor = [
        fixed_armor(next_turn(game, side).game, guard, Blow.MELEE, NONE, NONE) for side in (Side.HEROES, Side.OVERLORD)
    ]
    assert armor == [1, 2]


def test_pass_through_wall_opens_one_border_on_the_level():
    walls = ("board.borders.1.kind=wall", "board.borders.2.kind=wall")
    game = knowing("pass-through-wall", *walls).use("hadrathus", "pass-through-wall").move("hadrathus", "gate")
    assert (game.piece("hadrathus").moved, game.can(game.moving("hadrathus", "yard"))) == (1, False)
    game = knowing("pass-through-wall", *walls, "board.areas.gate.elevation=1").use("hadrathus", "pass-through-wall")
    assert not game.can(game.moving("hadrathus", "gate"))


def test_pass_through_wall_leaves_a_door_shut():
    game = knowing("pass-through-wall", "doors.oak={between=[road,gate],difficulty=9}")
    assert game.use("hadrathus", "pass-through-wall").move("hadrathus", "gate").where("oak") == "road"


def test_psychic_strike_empties_a_reserve_for_a_gem_an_area_once_a_turn():
    game = facing("psychic-strike", "tower", "overlord.reserve=10").use("skuthus", "psychic-strike", "conan")
    assert (game.gems("conan", "reserve"), game.gems("conan", "fatigue"), game.gems("overlord", "spent")) == (0, 11, 3)
    assert not game.can(game.using("skuthus", "psychic-strike", "hadrathus"))


def test_stone_rain_uses_up_a_well_and_ignores_armor():
    game = knowing("stone-rain", "things.well={area=tower}")
    assert not game.can(game.using("hadrathus", "stone-rain", area="gate"))
    game.use("hadrathus", "stone-rain", area="tower")
    assert (game.where("well"), game.piece("captain").life, spent(game)) == ("dead", 7, 3)


def test_mental_torture_rolls_a_die_for_each_gem_up_to_three_once_a_turn():
    game = knowing("mental-torture", "units.thak.areas=road", "units.thak.armor=5")
    offered = [game.using("hadrathus", "mental-torture", "thak", gems=more) in game.legal() for more in range(4)]
    assert offered == [True, True, True, False]
    assert (game.use("hadrathus", "mental-torture", "thak", gems=1).piece("thak").life, spent(game)) == (7, 2)
    assert not game.can(game.using("hadrathus", "mental-torture", "thak"))


def test_rending_the_veil_lends_a_friend_sight_for_one_shot():
    game = knowing("rending-the-veil", "heroes.conan.items=bossonian-bow")
    shot = game.acting(Act.RANGED, "conan", "captain", "bossonian-bow", 1)
    assert not game.can(shot)
    assert not game.can(game.using("hadrathus", "rending-the-veil", "thak"))
    assert not game.use("hadrathus", "rending-the-veil", "captain").choose("pieces", "conan").do(shot).can(shot)


def test_rending_the_veil_serves_a_spell_or_a_throw_in_that_turn_only():
    def lent(to):
        game = knowing("rending-the-veil,withering", "heroes.conan.items=dagger")
        return game.use("hadrathus", "rending-the-veil", "captain").choose("pieces", to)

    assert lent("hadrathus").use("hadrathus", "withering", "captain").piece("captain").life == 8
    game = lent("conan")
    throw = action(Act.THROW, 0, game.index("areas", "tower"), game.index("pieces", "dagger"), 3)
    assert game.do(throw).where("dagger") == "tower"
    assert not next_turn(lent("conan"), Side.HEROES).can(throw)


def test_whirlwind_shares_out_two_dice_and_one_for_each_unit():
    game = knowing("whirlwind", "units.mummies.areas=gate", "units.thak.armor=1").use(
        "hadrathus", "whirlwind", area="gate"
    )
    for victim in ("thak", "mummies", "thak"):
        assert game.choose("pieces", victim).where("mummies") == "gate"
    assert (game.choose("pieces", "thak").piece("thak").life, game.where("mummies")) == (9 - (3 - 1), "dead")


def test_whirlwind_gives_no_share_to_the_protected():
    game = knowing("whirlwind", "units.mummies.areas=gate", "units.thak.skills=protected")
    assert (game.use("hadrathus", "whirlwind", area="gate").piece("thak").life, game.where("mummies")) == (9, "dead")


def summoning(*settings):
    demon = "allies.demon={tile=dark-demon,stock=1,life=4}"
    return knowing("summon-demon", demon, WOLF, *settings).use("hadrathus", "summon-demon")


def test_the_summoner_commands_his_demon_and_no_other_ally():
    game = summoning()
    orders = [("hadrathus", "demon"), ("hadrathus", "wolf"), ("conan", "demon")]
    assert [game.can(game.acting(Act.COMMAND, *order)) for order in orders] == [True, False, False]
    assert game.act(Act.COMMAND, "hadrathus", "demon").move("demon", "gate").where("demon") == "gate"


@pytest.mark.parametrize(("choice", "place", "reserve"), [("keep", "road", 7), ("dismiss", "stock", 9)])
def test_the_demon_stays_only_while_the_gems_stay_on_the_card(choice, place, reserve):
    game = next_turn(summoning("heroes.hadrathus.gems=9", "heroes.hadrathus.fatigue=0"), Side.HEROES)
    game.choose("options", f"{choice}-the-demon")
    assert (game.where("demon"), game.gems("hadrathus", "reserve")) == (place, reserve)


def test_a_dead_demon_is_summoned_again_and_leaves_with_its_summoner():
    slay = "actions.slay={price=free,target=models,do={kill=target}}"
    game = next_turn(summoning(slay).use("conan", "slay", "demon"), Side.HEROES).use("hadrathus", "summon-demon")
    assert (game.where("demon"), game.piece("demon").life) == ("road", 4)
    assert game.use("conan", "slay", "hadrathus").where("demon") == "stock"


@pytest.mark.parametrize(
    ("holder", "spell", "missing"),
    [
        ("heroes.hadrathus", "summon-demon", '"demon"'),
        ("heroes.hadrathus", "stone-rain", '"well" or "secret-passage"'),
        ("heroes.hadrathus", "putrescence", '"undead"'),
        ("units.captain", "yajurs-awakening", '"undead"'),
        ("units.captain", "dagons-attack", '"tentacles"'),
    ],
)
def test_a_spell_loads_without_what_it_needs_and_names_it(holder, spell, missing):
    (warning,) = load("", f"{holder}.spells={spell}").warnings
    assert warning.cause == f"{load_catalog().spells[spell].name} is of no use here, as the scenario has no {missing}"


def test_a_card_that_is_only_a_name_is_refused_until_the_scenario_defines_it():
    assert sum(map(is_blank, load_catalog().spells.values())) == 6
    (mistake,) = mistakes(BASE, "heroes.hadrathus.spells=Sang de Set")
    assert "Set's Blood shows only a name" in mistake.cause
    card = '[spells.sets-blood]\ncost = 1\ndo = { hurt = "captain", damage = 1 }'
    game = play(card, "heroes.hadrathus.spells=Sang de Set").use("hadrathus", "sets-blood")
    assert (game.piece("captain").life, game.names.abilities[0].french) == (8, "Sang de Set")
    assert "cost" in str(mistakes(BASE + card.replace("cost = 1", ""))[0])


def test_seasoned_takes_a_lasting_cloud_for_a_hazard():
    game, hazards = knowing("lethal-cloud"), Hazards()
    read_hazards(hazards, game.scenario.record)

    def tolls():
        return [toll(game.game, hazards, 0, game.index("areas", area)) > 0 for area in ("gate", "yard")]

    assert tolls() == [False, False]
    game.use("hadrathus", "lethal-cloud", area="gate")
    assert tolls() == [True, False]
    next_turn(game, Side.HEROES)
    assert tolls() == [False, False]
