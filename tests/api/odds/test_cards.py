import pytest

import sim
from sim.scenario.catalog import load_catalog


def attack(hero, target, weapon=(), **options):
    return sim.attack_odds(hero, target, weapon=weapon, **{"gems": 3} | options).to_dict()


def skills(result, kind):
    return [each["skill"].lower() for each in result["skills"][kind]]


def chance(pot, k, **options):
    return pytest.approx(float(sim.odds(pot, **options).at_least[k]))


def test_one_attack_is_the_sheets_dice_plus_the_weapon_against_the_tiles_armor():
    result = attack("conan", "giant-snake", "battle-axe", life=8, gems=6)
    assert result["one_attack"][4]["kill"] == chance("5R+R~", 8, armor=3)
    assert result["for_kill"][5]["kill"] == chance("5R+R~", 8, armor=3, rerolls=1)
    assert len(result["one_attack"]) == 5  # the exertion limit


def test_names_may_be_french():
    assert attack("Conan", "Serpent géant", "Hache de bataille") == attack("conan", "giant-snake", "battle-axe")


def test_the_overlords_gems_lower_the_kill_chance():
    kills = [attack("conan", "captain", "sword", overlord_gems=gems)["for_kill"][-1]["kill"] for gems in range(3)]
    assert kills[0] > kills[1] > kills[2]
    assert attack("conan", "captain", "sword", overlord_gems=1)["one_attack"][1]["kill"] == chance(
        "2R+O~", 1, armor=3, vs="O"
    )


def test_without_a_weapon_a_hero_is_unarmed():
    assert attack("conan", "hyenas")["one_attack"][0]["kill"] == chance("R", 1, unarmed=True)


def test_jinx_takes_away_every_reroll():
    result = attack("conan", "mummies", "battle-axe", support=True, gems=7)
    assert result["one_attack"][0]["kill"] == chance("2R", 1, armor=2)
    assert {plan["gems_on_rerolls"] for plan in result["for_kill"] + result["next_attack"]["guard"]} == {0}
    assert skills(result, "counted") == ["jinx"]


def test_horror_caps_the_exertion_limit():
    assert len(attack("conan", "thog", "sword")["one_attack"]) == 2


def test_precision_strike_ignores_a_point_of_armor_until_it_is_lost():
    assert attack("taurus", "captain", "dagger")["one_attack"][1]["kill"] == chance("2O+Y", 1, armor=2)
    laden = attack("taurus", "captain", "dagger", items=["scale-mail", "shield"])
    assert laden["one_attack"][1]["kill"] == chance("2O+Y", 1, armor=3)
    assert skills(laden, "lost") == ["precision strike"]


def test_a_shot_meets_hindering_height_and_untouchable():
    result = attack("conan", "pict-archers", "crossbow", hindering=1, higher=True)
    assert result["one_attack"][0]["kill"] == chance("O+R+Y", 1, armor=2, hindering=1)
    assert attack("ngora", "hyenas", "crossbow", hindering=2)["penalty"] == 0  # an Elite Shooter


def test_a_thrown_weapon_attacks_once():
    assert attack("conan", "hyenas", "battle-axe", ranged=True, life=9)["for_damage"][-1]["attempts"] == 1


def test_ambidextrous_adds_two_weapons_and_a_doubtful_figure_is_flagged():
    result = attack("valeria", "pirates", ["sword", "dagger"])
    assert result["one_attack"][0]["pot"] == "2O~+1Y"
    assert [doubt["card"] for doubt in result["unconfirmed"]] == ["Valeria"]


def test_the_yuetshi_knife_finds_khosatral_khels_weak_spot():
    assert [attack("conan", "khosatral-khel", weapon)["armor"] for weapon in ("yuetshi-knife", "sword")] == [3, 12]


def test_a_skill_that_is_not_modelled_is_named():
    result = sim.attack_odds("amra-the-lion", "skuthus", weapon="sword", gems=2)
    assert skills(result.to_dict(), "not_counted") == ["counterattack", "spell caster", "protected"]
    assert "Protected (Skuthus)" in result.render("markdown")


def test_the_next_attack_is_met_with_the_gems_that_are_left():
    table = sim.attack_odds("conan", "thak", weapon="sword", items="chain-mail", gems=4, life=9).table
    guard = sim.guard_odds("conan", "thak", items=["sword", "chain-mail"], gems=4).table
    assert table["wounds"].to_list() == guard["wounds"].to_list()[3::-1]


def test_armor_is_free_and_a_parry_takes_a_gem():
    guards = sim.guard_odds("conan", "captain", items=["leather-armor", "shield", "sword"], gems=1).to_dict()["guard"]
    assert guards[0]["wounds"] == pytest.approx(float(sim.odds("R+O", vs="Y").mean))
    assert guards[1]["wounds"] <= float(sim.odds("R+O", vs="2O+Y").mean) + 1e-9 < guards[0]["wounds"]


def test_only_a_shield_parries_a_shot():
    bare, sword, shield = (
        sim.guard_odds("conan", "bossonian-archers", items=items, gems=1).table["wounds"][1]
        for items in ([], ["sword"], ["shield"])
    )
    assert bare == sword > shield


def test_a_lock_takes_lock_picking_and_hindering_unless_the_hero_concentrates():
    assert sim.lock_odds("shevatas", 3, hindering=1).table["chance"][0] == chance("2R", 3, hindering=1)
    assert sim.lock_odds("hadrathus", 2, hindering=3).table["chance"][0] == chance("O", 2)


def test_every_hero_and_every_tile_gives_a_table():
    catalog = load_catalog()
    heroes = list(catalog.sheets)
    for at, tile in enumerate(catalog.tiles):
        result = sim.attack_odds(heroes[at % len(heroes)], tile, weapon="sword", gems=2)
        assert catalog.tiles[tile].name in str(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weapon": "batle-axe"}, 'Did you mean "battle-axe"'),
        ({"weapon": "shield"}, "not a weapon"),
        ({"weapon": "sword", "ranged": True}, "not a ranged weapon"),
        ({"ranged": True}, "one weapon"),
        ({"weapon": ["sword", "dagger"]}, "Ambidextrous"),
        ({"hindering": 1}, "never hindered"),
        ({"items": ["scale-mail"] * 3}, "can carry 12"),
        ({"gems": 12}, "from 0 to 11"),
        ({"gems": 0}, "at least 1 gem"),
        ({"life": 0}, "life must be"),
    ],
)
def test_what_the_rules_forbid_is_refused(options, message):
    with pytest.raises(sim.InputError, match=message):
        sim.attack_odds("conan", "thak", **options)


def test_a_lockpicks_gem_is_one_more_in_each_budget():
    plain, picked = (sim.lock_odds("conan", 3, items=items, gems=3).table for items in ([], ["lockpick"]))
    by_budget = dict(picked["gems", "chance"].rows())
    assert [by_budget[gems - 1] for gems in plain["gems"]] == list(plain["chance"])


def test_a_caestus_and_a_circlet_count():
    assert sim.attack_odds("conan", "pirates", items="caestus", gems=1).to_dict()["penalty"] == 0
    load = ["scale-mail"]
    assert sim.lock_odds("hadrathus", items=load, hindering=1, gems=1).to_dict()["skills"]["counted"] == []
    assert sim.lock_odds("hadrathus", items=[*load, "dagons-circlet"], hindering=1).to_dict()["skills"]["counted"]


def test_a_hero_who_cannot_shoot_is_told_so():
    with pytest.raises(sim.InputError, match="exertion limit is 0"):
        sim.attack_odds("nameless-horror", "pirates", weapon="crossbow")


def test_a_cloaks_gem_counts_over_turns():
    def chance(gems, *items):
        return sim.attack_odds("conan", "thak", weapon="sword", items=items, gems=gems, life=3, turns=1).table["kill"][
            0
        ]

    assert chance(1, "stygian-cloak") == chance(2) > chance(1)
