"""Rules and shorthands, from the file to what happens in a game."""

import pytest

from sim.engine.state.actions import Act
from sim.engine.state.codes import Side, Skill
from sim.engine.state.game import Decision
from tests.scenario.playing import Play, load, play


def deed(do, more=""):
    """A free action with these steps, which Conan has just done."""
    return play(f'[counters]\nn = 0\n{more}\n[actions.deed]\nprice = "free"\ndo = {do}').use("conan", "deed")


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ('{ count = "units" }', 3),
        ('{ count = { in = "road" } }', 2),
        ('{ count = { is = "enemies", in_sight_of = "actor" } }', 2),
        ('{ count = { adjacent_to = "yard" } }', 1),
        ('{ count = { within = { areas = 2, of = "here" }, except = "friends" } }', 2),
        ('{ count = { is = "units", nearest_to = "actor" } }', 2),
        ('{ count = { skill = "Lanceur de sort" } }', 1),
        ('{ count = { holding = "sword" } }', 1),
        ('{ count = { held_by = "heroes" } }', 1),
        ('{ count = { is = "sword", in = "road" } }', 1),
        ('{ count = { is = "minions", also = "guards-1" } }', 1),
        ('{ count = { is = "units", state = "dead" } }', 0),
        ('{ count_areas = ["heroes", "edge", "captain"] }', 2),
        ('{ live_tiles = ["guards", "event"] }', 2),
        ('{ life = "units" }', 11),
        ('{ reserve = "heroes" }', 11 + 9),
        ('{ fatigue = "overlord" }', 4),
        ('{ encumbrance = "actor" }', 2),
        ('{ distance = ["actor", "captain"] }', 3),
        ('{ difference = [{ product = [4, { sum = [1, "round"] }] }, 1, { least = [5, 2] }] }', 5),
    ],
)
def test_a_number_is_what_it_says(number, expected):
    assert deed(f'{{ set = "n", to = {number} }}').counter("n") == expected


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ('{ who = "units", in = "tower" }', '{ every = "units", in = "tower" }'),
        ('{ every = "guards", in = "yard" }', '{ every = "allies", in = "yard" }'),
        ('{ nobody = "enemies", in = "here" }', '{ nobody = "friends", in = "here" }'),
        ('{ where = "here", is = "edge" }', '{ where = "here", adjacent_to = "yard" }'),
        ('{ alive = "captain" }', '{ dead = "captain" }'),
        ('{ round = 1, turn = "heroes" }', '{ from_round = 2, turn = "heroes" }'),
        ('{ count = "guards", at_least = 2, at_most = 2 }', '{ count = "guards", at_most = 1 }'),
        ("{ any = [{ round = 1 }, { round = 2 }] }", "{ all = [{ round = 1 }, { round = 2 }] }"),
        ('{ hold = "road" }', '{ hold = ["road", "gate"] }'),
        ('{ hold = "yard", by = "overlord" }', '{ not = { hold = "road" } }'),
    ],
)
def test_a_condition_holds_when_it_says(true, false):
    steps = (
        f'{{ if = {true}, increase = "n" }}, {{ if = {false}, then = {{ increase = "n", by = 10 }}, '
        f'else = {{ increase = "n", by = 100 }} }}'
    )
    assert deed(f"[{steps}]").counter("n") == 101


def test_loops_repeat_their_steps_and_name_each_member():
    game = deed(
        '[{ repeat = 3, do = { increase = "n" } }, { each = "guards", as = "one", do = { put = "one", in = "gate" } }]'
    )
    assert (game.counter("n"), game.where("guards-1"), game.where("guards-2")) == (3, "gate", "gate")


def test_a_skipped_choice_names_nobody():
    game = deed('[{ if = { round = 2 }, choose = "models", as = "one" }, { kill = "one" }]')
    assert game.where("conan") == "road"


def test_put_with_a_count_brings_in_only_so_many():
    game = deed('{ put = "coin", count = 2, in = "here" }', "[things.coin]\nstock = 3")
    assert [game.where(f"coin-{number}") for number in (1, 2, 3)] == ["road", "road", "stock"]


def test_tags_and_counters_on_models_follow_the_rules_that_change_them():
    game = deed(
        '[{ tag = "cursed", who = "guards" }, { untag = "cursed", who = "guards-1" }, '
        '{ increase = "doom", of = "cursed" },'
        ' { set = "n", to = { counter = "doom", of = "units" } }]',
        'doom = { of = "units", start = 2 }',
    )
    assert game.counter("n") == 3 * 2 + 1


def test_the_river_can_be_edited():
    game = deed(
        '[{ insert = "thak", slot = [1, 3] }, { withdraw = "guards" }, { swap = ["captain", "event"] }]',
        '[units.thak]\nareas = "tower"',
    )
    assert game.river() == ["thak", "thak", "event", "captain"]


def test_a_modifier_lasts_until_its_time_or_until_lifted():
    game = deed(
        '[{ modify = "heroes", gains = "flying", until = "end_of_turn", name = "wings" }, '
        '{ lift = "wings", from = "actor" }]'
    )
    assert [bool(game.piece(hero).skills & Skill.FLYING) for hero in ("conan", "hadrathus")] == [False, True]
    assert not game.pass_until(lambda state: state.active == Side.OVERLORD).piece("hadrathus").skills & Skill.FLYING


def test_a_standing_modifier_follows_its_condition():
    game = play('[modifiers.mud]\nwho = "conan"\nmovement = -1\nwhile = { who = "hadrathus", in = "road" }')
    assert game.piece("conan").movement == 1
    assert game.move("hadrathus", "gate").piece("conan").movement == 2


def test_a_rule_fires_only_on_its_occasion_and_so_many_times():
    game = play(
        '[counters]\nn = 0\n[special.bell]\nwhen = { enters = "heroes", in = "gate", from = "road" }\n'
        'times = 1\nper = "actor"\ndo = { increase = "n" }'
    )
    assert game.move("conan", "gate", "road", "gate").counter("n") == 1
    assert game.move("hadrathus", "gate").counter("n") == 2


@pytest.mark.parametrize("first", ["heroes", "overlord"])
def test_a_round_ends_after_both_turns(first):
    rule = '[counters]\nn = 0\n[special.toll]\nwhen = "end_of_round"\ndo = { increase = "n" }'
    game = play(rule, f"first={first}")
    assert game.pass_until(lambda state: state.active != Side[first.upper()]).counter("n") == 0
    assert game.pass_until(lambda state: state.round == 3).counter("n") == 2


def test_a_hit_can_be_cut_down():
    game = deed(
        '{ hurt = "captain", damage = 5 }', '[special.ward]\nwhen.hit = "captain"\ndo = { cancel = true, leaving = 1 }'
    )
    assert game.piece("captain").life == 8


def test_a_rule_that_sets_itself_off_ends_the_game_and_is_named():
    game = play(
        '[special.echo]\nwhen.hit = "conan"\ndo = { hurt = "conan", damage = 1 }\n[special.start]\n'
        'when = "setup"\ndo = { hurt = "conan", damage = 1 }'
    )
    assert game.result() == ("neither", "Rules set each other off too deeply")
    assert game.names.rules[game.game.culprit].id == "echo"


def test_an_action_is_open_only_to_its_models_in_its_areas_at_its_price():
    game = play(
        '[actions.lever]\nwho = "conan"\nin = "gate"\nprice = { complex = 2 }\n'
        'do = { win = "heroes", reason = "lever" }'
    )
    assert not game.can(game.using("conan", "lever", gems=2))
    game.move("conan", "gate").move("hadrathus", "gate")
    assert not game.can(game.using("hadrathus", "lever", gems=2))
    assert not game.use("conan", "lever", gems=1).result()
    assert game.use("conan", "lever", gems=2).result() == ("heroes", "Lever")


def test_a_charged_item_runs_out():
    game = play('[items.wand]\nuse = { times = 2, do = { hurt = "captain", damage = 1 } }', "heroes.conan.items=wand")
    game.use("conan", "wand").use("conan", "wand")
    assert (game.piece("captain").life, game.can(game.using("conan", "wand"))) == (7, False)


def test_an_event_menu_offers_only_what_is_available():
    game = play(
        '[event]\nreinforce = { points = 1, areas = "gate" }\n[event.choices.quake]\n'
        'do = { hurt = "heroes", dice = "2Y" }\n'
        "[event.choices.later]\nif = { from_round = 2 }\ndo = []"
    ).activate("event")
    assert [game.names.options[option].id for option in game.game.stack[game.game.depth - 1].members] == [
        "reinforce",
        "quake",
    ]
    assert game.choose("options", "quake").gems("conan", "wounds") == 2


def test_a_hidden_thing_appears_when_a_hero_enters_its_area_and_is_carried_out():
    game = play(
        '[things.gem]\nencumbrance = 1\nhidden_among = ["gate", "yard"]',
        "exits=edge",
        "victory.heroes={carried_out=gem}",
    )
    assert game.game.decider == Side.OVERLORD
    assert game.choose("areas", "gate").where("gem") == "hidden"
    assert game.move("conan", "gate").where("gem") == "gate"
    assert game.act(Act.PICK_UP, "conan", item="gem").move("conan", "road").act(Act.FLEE, "conan").result() == (
        "heroes",
        "Gem carried out",
    )


def test_a_secret_with_a_price_needs_a_search():
    game = play('[things.map]\n[secrets.cache]\nthings = "map"\namong = "gate"\nsearch = "simple"')
    assert game.move("conan", "gate").where("map") == "hidden"
    assert game.use("conan", "cache").where("map") == "gate"


def test_escape_needs_every_survivor_out():
    game = play("", "exits=road", "victory.heroes={escaped=heroes}")
    assert not game.act(Act.FLEE, "conan").result()
    assert game.act(Act.FLEE, "hadrathus").result() == ("heroes", "Heroes escaped")


def test_a_thing_drops_where_the_last_of_its_bearers_dies():
    game = play(
        '[things.key]\ndropped_by = "guards"\n[actions.smite]\nprice = "free"\ntarget = "guards"\n'
        'do = { kill = "target" }'
    )
    assert game.use("conan", "smite", "guards-1").where("key") == "stock"
    assert game.use("conan", "smite", "guards-2").where("key") == "yard"


def test_a_locked_door_opens_only_to_its_key():
    game = play('[doors.door]\nbetween = ["road", "gate"]\nkey = "key"\n[things.key]\nheld_by = "hadrathus"')
    assert not game.can(game.moving("conan", "gate"))
    assert not game.can(game.acting(Act.OPEN, "conan", "door", gems=3))
    assert game.act(Act.OPEN, "hadrathus", "door", "key", 1).move("conan", "gate").where("conan") == "gate"


def test_the_side_that_kills_the_hostage_loses():
    hostage = '[things.olivia]\nhostage = true\narea = "gate"\n[event]\ndo = { hurt = { in = "gate" }, damage = 1 }'
    assert deed('{ hurt = "olivia", damage = 1 }', hostage).result() == ("overlord", "The heroes killed Olivia")
    assert play(hostage).activate("event").result() == ("heroes", "The Overlord killed Olivia")


def test_survive_gives_the_heroes_the_time_out_and_the_overlord_the_death():
    survive = ("without=victory.time_out", "victory.survive=hadrathus")
    assert play("", *survive).pass_until(lambda _: False).result() == ("heroes", "Time ran out")
    game = play('[event]\ndo = { kill = "hadrathus" }', *survive).activate("event")
    assert game.result() == ("overlord", "Hadrathus dead")


def test_an_area_must_be_held_for_rounds_in_a_row():
    game = play("", "rounds=9", "victory.heroes={hold=gate,for_rounds=2}").move("conan", "gate")
    game.pass_until(lambda state: state.round == 2).move("conan", "road")
    game.pass_until(lambda state: state.round == 3).move("conan", "gate")
    assert not game.pass_until(lambda state: state.round == 4).result()
    assert game.pass_until(lambda state: state.round == 6).result() == ("heroes", "Gate held")


def test_a_poison_cloud_acts_on_entry_and_when_it_appears():
    game = deed('{ put = "fumes", count = 1, in = "tower" }', '[things.fumes]\ncloud = "2Y"\narea = "gate"\nstock = 1')
    assert (game.piece("captain").life, game.move("conan", "gate").gems("conan", "wounds")) == (7, 2)


def test_a_poisonous_unit_poisons_after_damage():
    game = play('[units.giant-scorpion]\nareas = "road"\npoison = "2Y"', "overlord.river=giant-scorpion")
    assert game.activate("giant-scorpion").act(Act.MELEE, "giant-scorpion", "conan").gems("conan", "wounds") == 3 + 2


@pytest.mark.rules("ITEM-yuetshi")
@pytest.mark.parametrize(("weapon", "damage"), [("yuetshi-knife", 3), ("sword", 0)])
def test_only_the_yuetshi_knife_gets_through_khosatral_khel(weapon, damage):
    game = play('[units.khosatral-khel]\nlife = 7\nareas = "road"', "heroes.conan.items=sword,yuetshi-knife")
    assert game.act(Act.MELEE, "conan", "khosatral-khel", weapon, 5).piece("khosatral-khel").life == 7 - damage


def test_the_heroes_choose_among_starting_areas():
    game = Play(load("", "heroes.conan.area=road,gate"))
    assert (game.game.decision, game.game.decider) == (Decision.CHOICE, Side.HEROES)
    assert game.choose("areas", "gate").where("conan") == "gate"


def test_a_plan_is_resolved_to_indices():
    plan = load('[plan]\nheroes = [{ kill = "guards", who = "conan" }, { reach = "tower" }]').plans
    assert [(step.goal, list(step.targets), list(step.who)) for step in plan[Side.HEROES]] == [
        ("kill", [2, 3], [0]),
        ("reach", [3], [0, 1]),
    ]
    assert plan[Side.OVERLORD] == ()
