"""Each trigger and effect of the rule language, as the engine plays it."""

import pytest

from sim.engine.machine import apply
from sim.engine.queries.observation import whereabouts
from sim.engine.state.actions import PASS
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Decision
from tests.support.table import Table

STAGE = """
    counters = { n = 0, marks = { of = "models" } }
    exits = "a"
    heroes.hero = { skills = ["wall-wrecker", "leap"], items = ["dagger", "explosive-orb", "life-potion"], fatigue = 4 }
    units.ogre = { life = 3, reinforcement = 1 }
    units.rats = { areas = ["d"], stock = 2, reinforcement = 1 }
    things = { key.area = "a", coin = { encumbrance = 0, stock = 3 } }
    chests = { areas = ["a"], contents = ["sword"] }
    doors.gate.between = ["c", "d"]
    board.borders = [
        { between = ["a", "d"], kind = "wooden-wall" },
        { between = ["a", "c"], kind = "leap", over = "b" },
    ]
    actions.call = { price = "free", do = { put = "coin-1", in = "b" } }
"""


@pytest.mark.parametrize(
    ("when", "knows", "deed", "faces"),
    [
        ("enters = 'hero', in = 'b', from = 'a'", "where = 'here', is = 'b'", "move b", ()),
        ("placed = 'coin', in = 'b'", "who = 'actor', is = 'coin'", "use call", ()),
        (
            "attacked = 'ogre', by = 'hero', with = 'dagger'",
            "counter = 'amount', equals = 0",
            "melee ogre dagger 1",
            (0, 0),
        ),
        ("hit = 'ogre'", "counter = 'amount', equals = 2", "melee ogre dagger 1", (1, 1)),
        ("dies = 'ogre', in = 'a'", "who = 'actor', is = 'hero'", "melee ogre dagger 1", (2, 1)),
        ("taken = 'key'", "who = 'item', held_by = 'actor'", "pick-up key", ()),
        ("dropped = 'dagger'", "who = 'item', in = 'here'", "drop dagger", ()),
        ("opened = 'chests'", "dead = 'target'", "open chest 2", (2, 2)),
        ("used = 'life-potion'", "who = 'item', is = 'life-potion'", "use life-potion", ()),
        ("explodes = 'explosive-orb'", "where = 'here', is = 'a'", "drop explosive-orb", (0, 0)),
        ("wrecks = 'hero'", "where = 'here', is = 'd'", "wreck d", ()),
        ("fails_leap = 'hero'", "where = 'here', is = 'b'", "leap c", (0,)),
        ("flees = 'hero'", "where = 'from', is = 'a'", "flee", ()),
        ("becomes_true = { who = 'hero', in = 'b' }", "round = 1", "move b", ()),
    ],
)
def test_a_trigger_fires_once_and_knows_its_occasion(when, knows, deed, faces):
    table = Table(STAGE + f"special.rule = {{ when = {{ {when} }}, if = {{ {knows} }}, do = {{ increase = 'n' }} }}")
    assert table.counter("n") == 0
    assert table.do(f"hero {deed}", *faces).counter("n") == 1


@pytest.mark.parametrize(
    ("when", "counts"),
    [
        ("'setup'", [1, 1, 1, 1]),
        ("'start_of_round'", [1, 1, 1, 2]),
        ("{ end_of_turn = 'heroes' }", [0, 1, 1, 1]),
        ("{ start_of_turn = 'overlord' }", [0, 1, 1, 1]),
        ("{ activated = 'ogre' }", [0, 0, 1, 1]),
        ("'end_of_round'", [0, 0, 0, 1]),
    ],
)
def test_timed_triggers(when, counts):
    table = Table(STAGE + f"special.rule = {{ when = {when}, do = {{ increase = 'n' }} }}")
    moments = (table.take_stances, table.end_turn, lambda: table.activate("ogre"), table.next_round)
    assert [moment().counter("n") for moment in moments] == counts


@pytest.mark.parametrize(
    ("limit", "count"), [("", 6), ("times = 1,", 1), ("times = 2, per = 'turn',", 4), ("times = 1, per = 'actor',", 2)]
)
def test_a_rule_fires_as_often_as_it_is_allowed(limit, count):
    table = Table(f"""
        heroes = {{ x = {{}}, y = {{}} }}
        counters.n = 0
        special.rule = {{ when.enters = 'heroes', {limit} do.increase = 'n' }}
    """)
    table.do("x move b").do("y move b").do("x move c").next_round().do("x move d").do("y move c").do("y move d")
    assert table.counter("n") == count


def cast(steps, *faces):
    return Table(STAGE + f"actions.go = {{ price = 'free', do = [{steps}] }}").do("hero use go", *faces)


EFFECTS = [
    ("{ win = 'heroes' }", lambda t: t.winner, "heroes"),
    ("{ set = 'n', to = 5 }, { decrease = 'n', by = 2 }", lambda t: t.counter("n"), 3),
    (
        "{ increase = 'marks', of = { in = 'a' }, by = 2 }, { set = 'n', to = { counter = 'marks', of = 'models' } }",
        lambda t: t.counter("n"),
        4,
    ),
    ("{ untag = 'exits', where = 'a' }", lambda t: t.can("hero flee"), False),
    ("{ tag = 'cursed', who = 'ogre' }, { kill = 'cursed' }", lambda t: t.where("ogre"), "dead"),
    ("{ put = 'rats', in = 'b', count = 1 }", lambda t: [t.where(f"rats-{n}") for n in (1, 2, 3)], ["d", "b", "stock"]),
    ("{ give = 'coin', to = 'hero', count = 2 }", lambda t: [t.where(f"coin-{n}") for n in (2, 3)], ["hero", "stock"]),
    ("{ discard = 'dagger' }, { open = 'gate' }", lambda t: [t.where("dagger"), t.where("gate")], ["dead", "dead"]),
    ("{ remove = 'ogre' }, { flee = 'rats' }", lambda t: [t.where("ogre"), t.where("rats-1")], ["stock", "fled"]),
    ("{ hide = 'key', among = 'c' }, { search = 'key', in = 'b' }", lambda t: t.where("key"), "hidden"),
    (
        "{ hide = 'key', among = 'c' }, { search = 'key', in = 'c', as = 'k' }, { set = 'n', to = 'k' }",
        lambda t: (t.where("key"), t.counter("n")),
        ("c", 1),
    ),
    ("{ reinforce = 5, in = 'b', at_most = 1 }", lambda t: t.do("rats-2 reinforce b").decision, Decision.HERO_ACTION),
    ("{ hurt = 'hero', damage = 3 }, { heal = 'hero', by = 2 }", lambda t: t.wounds("hero"), 1),
    ("{ gems = 3, of = 'overlord', from = 'reserve', to = 'aside' }", lambda t: t.gems("overlord"), (7, 0, 0, 0)),
    (
        "{ hurt = 'hero', damage = 2 }, { gems = 9, of = 'hero', from = 'reserve', to = 'aside' }",
        lambda t: t.where("hero"),
        "dead",
    ),
    ("{ withdraw = 'ogre' }", lambda t: t.river, ["rats", "event"]),
    ("{ insert = 'rats', slot = 1 }", lambda t: t.river, ["rats", "ogre", "event"]),
    ("{ withdraw = 'rats' }, { replace = 'ogre', with = 'rats' }", lambda t: t.river, ["rats", "event"]),
    ("{ swap = ['ogre', 'event'] }", lambda t: t.river, ["event", "rats", "ogre"]),
    ("{ modify = 'hero', melee = '1R', against = 'ogre' }", lambda t: t.do("hero melee ogre 1").pots, ["1R+1O"]),
    (
        "{ modify = 'hero', cannot = 'move', until = 'end-of-round' }",
        lambda t: (t.can("hero move b"), t.next_round().can("hero move b")),
        (False, True),
    ),
    (
        "{ modify = 'hero', cannot = 'move', name = 'root' }, { lift = 'root', from = 'hero' }",
        lambda t: t.can("hero move b"),
        True,
    ),
    ("{ modify = 'ogre', cannot = 'be-hurt' }, { hurt = 'ogre', damage = 9 }", lambda t: t.life("ogre"), 3),
    ("{ choose = 'models', as = 'c' }, { kill = 'c' }", lambda t: t.do("choose ogre").where("ogre"), "dead"),
    (
        "{ choose_number = 4, as = 'c' }, { set = 'n', to = 'c' }",
        lambda t: (t.can("choose 5"), t.do("choose 4").counter("n")),
        (False, 4),
    ),
    (
        "{ choices = { x.do = { win = 'heroes' }, y.do = { win = 'nobody' } } }",
        lambda t: t.do("choose y").winner,
        "neither",
    ),
    ("{ repeat = 3, do = { each_area = 'anywhere', do = { increase = 'n' } } }", lambda t: t.counter("n"), 12),
    (
        "{ if = { dead = 'ogre' }, then = { set = 'n', to = 1 }, else = { set = 'n', to = 2 } }",
        lambda t: t.counter("n"),
        2,
    ),
    ("{ set = 'n', to = { product = [1000000, 1000000] } }", lambda t: t.counter("n"), 1_000_000),
]


@pytest.mark.parametrize(("steps", "read", "expected"), EFFECTS, ids=[steps for steps, *_ in EFFECTS])
def test_an_effect_does_what_it_says(steps, read, expected):
    assert read(cast(steps)) == expected


@pytest.mark.parametrize(("verb", "defended"), [("attack", True), ("hurt", False), ("poison", False), ("fall", False)])
def test_only_an_attack_meets_a_defence(verb, defended):
    table = cast(f"{{ modify = 'hero', armor = 1 }}, {{ {verb} = 'hero', dice = '1R', damage = 1 }}", 2)
    assert table.wounds("hero") == 3 - defended


def test_a_hero_discarded_from_beside_the_board_is_dead_for_good():
    table = Table("""
        heroes = { hero = {}, other = {} }
        special.doom.when = "setup"
        special.doom.do = [{ remove = "other" }, { discard = "other" }, { put = "other", in = "b" }]
    """)
    assert (table.where("other"), table.wounds("other")) == ("dead", 10)


@pytest.mark.parametrize(
    ("number", "value"),
    [
        ("{ encumbrance = 'hero' }", 2),
        ("{ life = ['ogre', 'hero'] }", 13),
        ("{ fatigue = 'hero' }", 2),
        ("{ reserve = 'overlord' }", 10),
        ("{ distance = ['hero', 'c'] }", 2),
        ("{ least = [4, 'round'] }", 1),
        ("{ live_tiles = ['ogre', 'rats'] }", 2),
        ("{ life = { is = 'units', nearest_to = 'c' } }", 1),
        ("{ count = { holding = 'dagger', cautious = false } }", 1),
        ("{ count = { cautious = true } }", 0),
        ("{ count_areas = { within = { areas = 1, of = 'b' } } }", 3),
    ],
)
def test_a_number_reads_the_game(number, value):
    assert cast(f"{{ set = 'n', to = {number} }}").counter("n") == value


@pytest.mark.parametrize(
    "steps",
    [
        "{ choose_area = ['b', 'c', 'd'], by = 'chance', as = 'spot' }, { put = 'key', in = 'spot' }",
        "{ hide = 'key', among = ['b', 'c', 'd'], by = 'chance' }, { search = 'key', in = 'anywhere' }",
    ],
)
def test_chance_chooses_evenly(steps):
    scenario = Table(STAGE + f"special.luck = {{ when = 'setup', do = [{steps}] }}").scenario
    places = [Table(scenario, index=index).where("key") for index in range(150)]
    assert all(27 <= places.count(area) <= 73 for area in "bcd")  # 50, give or take four deviations


def test_a_door_that_is_put_back_closes_its_own_border():
    table = cast("{ open = 'gate' }, { put = 'gate', in = 'a' }").do("hero move b").do("hero move c")
    assert table.do("hero move d").points == 2


def test_a_ban_can_be_for_one_weapon():
    table = cast("{ modify = 'hero', cannot = 'melee', with = 'dagger' }")
    assert (table.can("hero melee ogre dagger 1"), table.can("hero melee ogre 1")) == (False, True)


def test_a_roll_names_its_total():
    assert cast("{ roll = '2R', as = 'sum' }, { set = 'n', to = 'sum' }", 3, 2).counter("n") == 5


@pytest.mark.rules("A-52")
def test_only_the_side_that_hid_a_thing_knows_where_until_it_is_revealed():
    table = Table(
        STAGE
        + """
        actions.stash = { price = "free", do = { hide = "key", among = ["b", "c", "d"] } }
        actions.peek = { price = "free", do = { search = "key", in = "b" } }
        actions.tell = { price = "free", do = { reveal = "key" } }
    """
    ).do("hero use stash")
    assert table.game.decider == Side.OVERLORD

    def suspects(side):
        return list(whereabouts(table.game, table.index("key"), side))

    table.do("choose c")
    assert (suspects(Side.HEROES), suspects(Side.OVERLORD)) == ([1, 2, 3], [2])
    table.do("hero use peek")
    assert suspects(Side.HEROES) == [2, 3]
    table.do("hero use tell")
    assert suspects(Side.HEROES) == [2]


def test_a_rule_activates_models_on_its_own_terms():
    table = cast("{ activate = 'ogre', movement = 4, cannot = ['attack', 'use-benefits'] }")
    assert (table.game.decider, table.can("ogre melee hero")) == (Side.OVERLORD, False)
    table.do("ogre move b").do("ogre move c").do("ogre move b")
    assert (table.decision, table.reserve("overlord")) == (Decision.HERO_ACTION, 10)


def test_an_activation_whose_only_targets_are_gone_attacks_nobody():
    assert cast("{ activate = 'ogre', against = { is = 'heroes', in = 'a' } }").can("ogre melee hero")
    assert not cast("{ activate = 'ogre', against = { is = 'heroes', in = 'b' } }").can("ogre melee hero")


def test_a_side_that_plays_an_enemy_model_cannot_spend_the_enemys_gems():
    table = cast("{ activate = 'ogre', by = 'heroes' }")
    assert table.game.decider == Side.HEROES
    assert table.do("ogre move b").decision == Decision.HERO_ACTION


def test_a_flier_is_set_down_before_a_rule_activates_others():
    table = Table("""
        board.areas.b.capacity = 1
        heroes.hero.skills = ["flying"]
        units.ogre.areas = ["b"]
        special.ambush = { when = { enters = "hero", in = "b" }, do.activate = "ogre" }
    """).do("hero move b")
    assert (table.where("hero"), table.can("ogre move c")) == ("a", True)


def test_each_rule_on_a_hit_sees_what_the_last_has_left():
    less = "{ when.hit = 'ogre', do = { cancel = true, leaving = { difference = ['amount', 1] } } }"
    table = Table(STAGE + f"special = {{ first = {less}, second = {less} }}")
    assert table.do("hero melee ogre dagger 1", 2, 2).life("ogre") == 1


@pytest.mark.rules("A-37")
def test_a_failed_try_does_not_use_up_an_action():
    table = Table("""
        counters.n = 0
        actions.pray = { price.complex = 2, times = 1, do = { set = "n", to = "amount" } }
    """)
    assert table.do("hero use pray 1", 1).do("hero use pray 2", 2, 1).counter("n") == 3
    assert not table.can("hero use pray 1")


@pytest.mark.parametrize(
    ("price", "spent"), [("'simple'", 1), ("'attack'", 1), ("{ gems = 3 }", 3), ("{ movement = 3 }", 1)]
)
def test_an_action_takes_its_price(price, spent):
    table = Table(f"counters.n = 0\nactions.go = {{ price = {price}, do.increase = 'n' }}").do("hero use go")
    assert (table.counter("n"), table.reserve("hero")) == (1, 10 - spent)


def test_a_standing_modifier_follows_its_condition():
    table = Table("modifiers.mud = { who = 'hero', while = { who = 'hero', in = 'b' }, move_cost = 1 }")
    assert [table.do(f"hero move {area}").points for area in "bcd"] == [1, 2, 1]


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ("special.echo = { when.enters = 'hero', do = { put = 'hero', in = 'b' } }", Ending.TOO_DEEP),
        (
            "special.on = { when.becomes_true = { counter = 'n', equals = 1 }, do = { set = 'n', to = 2 } }\n"
            "special.echo.when = [{ enters = 'hero' }, { becomes_true = { counter = 'n', equals = 2 } }]\n"
            "special.echo.do = { set = 'n', to = 1 }",
            Ending.RULE_LOOP,
        ),
    ],
)
def test_a_rule_that_sets_itself_off_ends_the_game_and_is_named(rules, ending):
    table = Table("counters.n = 0\n" + rules).do("hero move b")
    assert (table.winner, table.game.ending) == ("neither", ending)
    assert table.names.rules[table.game.culprit].id in ("on", "echo")
    assert table.legal() == []


def test_a_side_that_repeats_a_free_action_for_ever_is_stopped_and_named():
    table = Table("counters.n = 0\nactions.hum = { price = 'free', do.increase = 'n' }")
    hum = table.action("hero use hum")
    while not table.game.over:
        assert apply(table.game, hum)
    assert (table.winner, table.game.ending, table.game.culprit) == ("neither", Ending.STALLED, Side.HEROES)
    assert not apply(table.game, PASS)


@pytest.mark.rules("C-23")
def test_a_hero_who_returns_to_the_board_overloaded_must_drop_something():
    table = Table("""
        heroes.hero.items = ["dagger"]
        things.anvil.encumbrance = 20
        special.gift = { when = { enters = "hero", in = "b" }, do = { give = "anvil", to = "hero" } }
        special.away = { when = { dropped = "dagger" }, do = { remove = "hero" } }
        special.back = { when = { end_of_turn = "heroes" }, do = { put = "hero", in = "c" }, times = 1 }
    """).do("hero move b", until="shed")
    table.do("hero drop dagger").next_round()
    assert (table.where("hero"), table.where("anvil")) == ("c", "c")
