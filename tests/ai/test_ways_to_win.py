"""`seasoned` works out how to win from the rules alone. Each scenario is one pattern of the published ones."""

import pytest

from benchmarks.testbed.small import small_scenario
from sim.ai.analysis.briefing import brief
from sim.ai.analysis.milestones import shortfall
from sim.engine.state.codes import Side
from tests.support.seasoned import hero_win_rate
from tests.support.table import Table

GAMES = 6
# The areas a, b, c and d lie in a row, everyone starts in a, and no die is left to chance.
SURE = """
    rounds = 6
    dice = { yellow = [1, 1, 1, 1, 1, 1], orange = [2, 2, 2, 2, 2, 2], red = [2, 2, 2, 2, 2, 2] }
"""
IDLE_OGRE = 'units.ogre = { life = 4, areas = ["d"], cannot = ["move", "attack", "use-benefits"] }\n'
HEROES = {
    "an action that uses up what he has fetched, twice": """
        things.keg = { areas = ["a", "b"], encumbrance = 1 }
        counters.hull = 2
        victory.heroes = { counter = "hull", at_most = 0 }
        [actions.throw]
        in = "d"
        price = "simple"
        target = { is = "keg", held_by = "actor" }
        do = [{ discard = "target" }, { decrease = "hull" }]
    """,
    "an action once in each area": """
        counters.fires = 0
        actions.light = { in = ["b", "d"], price = "simple", times = 1, per = "area", do.increase = "fires" }
        victory.heroes = { counter = "fires", at_least = 2 }
    """,
    "a tag on every thing": """
        things.brazier.areas = ["a", "b", "d"]
        actions.light.price = "simple"
        actions.light.target = { is = "brazier", in = "here" }
        actions.light.do = { tag = "lit", who = "target" }
        victory.heroes = { every = "brazier", also = "lit" }
    """,
    "a count on every thing": """
        things.winch.areas = ["b", "d"]
        counters.turns = { of = "winch", start = 0 }
        actions.turn.price = "simple"
        actions.turn.target = { is = "winch", in = "here" }
        actions.turn.do = { increase = "turns", of = "target" }
        victory.heroes = { every = "winch", having = { counter = "turns", at_least = 2 } }
    """,
    "a count on every area": """
        counters.depth = { in = ["b", "d"], start = 0 }
        actions.dig = { in = ["b", "d"], price = "simple", do = { increase = "depth", of = "here" } }
        victory.heroes.count_areas = { is = ["b", "d"], having = { counter = "depth", at_least = 2 } }
        victory.heroes.at_least = 2
    """,
    "things to be rid of": """
        things.egg.areas = ["b", "d"]
        actions.crush = { price = { complex = 2 }, target = { is = "egg", in = "here" }, do.discard = "target" }
        victory.heroes = { count = "egg", equals = 0 }
    """,
    "levers in an order, where a wrong one loses": """
        counters.pulled = 0
        actions.far.in = "d"
        actions.far.price = "simple"
        actions.far.do.if = { counter = "pulled", equals = 0 }
        actions.far.do.then.set = "pulled"
        actions.far.do.then.to = 1
        actions.far.do.else.win = "overlord"
        actions.near.in = "a"
        actions.near.price = "simple"
        actions.near.do = { if = { counter = "pulled", equals = 1 }, then.win = "heroes", else.win = "overlord" }
    """,
    "a chain of rules": """
        things = { bell = { area = "b", life = 1 }, crown.encumbrance = 0, altar.area = "d" }
        counters.omen = 0
        special.toll = { when.dies = "bell", do.increase = "omen" }
        special.gift = { when.becomes_true = { counter = "omen", at_least = 1 }, do = { put = "crown", in = "a" } }
        special.rite = { when.end_of_turn = "heroes", if = { who = "crown", in = "altar" }, do.win = "heroes" }
    """,
    "an action from afar": """
        board.no_sight = { d = ["a", "c"] }
        things.beacon.area = "d"
        board.borders = [{ between = ["c", "d"], kind = "wall" }]
        actions.signal = { price = "simple", target = { is = "beacon", in_sight_of = "actor" }, do.win = "heroes" }
    """,
    "an action by two at once": """
        heroes = { hero = {}, friend = {} }
        actions.heave.in = "d"
        actions.heave.price = "simple"
        actions.heave.if = { count = { is = "heroes", in = "here" }, at_least = 2 }
        actions.heave.do.win = "heroes"
    """,
    "everybody in one area": """
        rounds = 2
        heroes = { hero = {}, friend = {}, other.fatigue = 8 }
        victory.heroes = { every = "heroes", in = "d" }
    """,
    "an area held for some rounds": 'victory.heroes = { hold = "d", for_rounds = 3 }',
    "points for each turn in an area": """
        counters.score = 0
        special.tally = { when = "end_of_round", do = { increase = "score", by.count = { is = "heroes", in = "d" } } }
        victory.heroes = { counter = "score", at_least = 4 }
    """,
    "an area, with a thing in hand": """
        things.book = { area = "d", encumbrance = 1 }
        victory.heroes = { who = "heroes", in = "b", holding = "book" }
    """,
    "an area entered with a thing in hand": """
        things.book = { area = "d", encumbrance = 1 }
        special.home.when = { enters = "heroes", in = "b" }
        special.home.if = { who = "actor", holding = "book" }
        special.home.do.win = "heroes"
    """,
    "a guess, never the same twice": """
        rounds = 1
        heroes.hero = { fatigue = 9, area = "b" }
        things.suspect.areas = ["b", "b", "b"]
        face_down.guilt = { on = "suspect", values = [0, 0, 1] }
        actions.accuse.price = "simple"
        actions.accuse.target = { is = "suspect", in = "here" }
        actions.accuse.do = { guess = "target", value = 1 }
        victory.heroes = { who = "suspect", showing = 1 }
    """,
    "a search by an action, for what is never picked up": """
        things.spring = {}
        special.secret = { when = "setup", do = { hide = "spring", among = ["b", "c", "d"], by = "chance" } }
        [actions.dowse]
        in = ["b", "c", "d"]
        price = "simple"
        do = [
          { search = "spring", in = "here", as = "found" },
          { if = { counter = "found", at_least = 1 }, win = "heroes" },
        ]
    """,
    "a quarry that must first be made mortal": IDLE_OGRE
    + """
        things.idol = { area = "b", life = 1 }
        modifiers.charm = { who = "ogre", cannot = "be-hurt", while.alive = "idol" }
        victory.heroes.dead = "ogre"
    """,
    "a quarry that only a rule can wound": """
        units.ogre = { life = 4, armor = 20, areas = ["a"], cannot = ["move", "attack"] }
        actions.fire = { in = "d", price = "simple", do = { hurt = "ogre", damage = 2 } }
        victory.heroes.dead = "ogre"
    """,
    "a quarry that only one weapon can wound": """
        units.ogre.life = 2
        units.ogre.armor = 20
        units.ogre.areas = ["a"]
        units.ogre.cannot = ["move", "attack", "use-benefits"]
        units.ogre.weak_to = { item = "kris", armor = 0 }
        heroes.hero.items = "sword"
        things.kris.area = "d"
        victory.heroes.dead = "ogre"
    """,
    "a weapon to go back for": """
        units.ogre = { life = 2, armor = 9, areas = ["a"], cannot = ["move", "attack", "use-benefits"] }
        things.battle-axe.area = "c"
        victory.heroes.dead = "ogre"
    """,
    "a quarry to take alive": IDLE_OGRE
    + """
        heroes.hero.items = "battle-axe"
        victory.overlord.dead = "ogre"
        [special.knock-out]
        when = { hit = "ogre", how = "melee" }
        if.all = [{ count = "item", equals = 0 }, { life = "ogre", at_most = "amount" }]
        do.win = "heroes"
    """,
    "a hunt in which no hero may die": IDLE_OGRE
    + """
        heroes = { hero = {}, friend = {} }
        victory = { heroes.dead = "ogre", overlord.any = [{ dead = "hero" }, { dead = "friend" }] }
    """,
    "a fire that spreads": """
        victory.time_out = "heroes"
        special.step = { when = { enters = "heroes", in = "burning" }, do.kill = "actor" }
        [special.fire]
        when = "end_of_round"
        do = [
          { tag = "burning", where = "a" },
          { if.from_round = 3, tag = "burning", where = ["b", "c"] },
          { kill.in = "burning" },
        ]
    """,
    "loot to guard from a crowd": """
        rounds = 3
        heroes.hero.items = "sword"
        exits = { areas = "c", who = "units" }
        overlord = { reserve = 1, recovery = 1, activations = 1 }
        units.thieves = { areas = ["d", "d", "d"], cannot = ["attack", "use-benefits"], movement = 1 }
        things.bag = { area = "d", encumbrance = 1, picked_up_by = "thieves" }
        victory = { overlord.carried_out = "bag", time_out = "heroes" }
    """,
    "a ritual to stop": """
        units.priest = { areas = ["d"], cannot = ["move", "use-benefits"] }
        overlord = { reserve = 2, recovery = 2, activations = 1 }
        counters.doom = 0
        actions.chant = { who = "priest", price = "attack", do.increase = "doom" }
        victory = { overlord = { counter = "doom", at_least = 3 }, time_out = "heroes" }
    """,
}
# The heroes can do nothing, and win on time. They are too many to kill.
BYSTANDER = """
    heroes = { one = {}, two = {}, three = { area = "c", gems = 40 } }
    modifiers.spellbound = { who = "heroes", cannot = ["move", "attack"] }
    overlord.recovery = 4
    victory.time_out = "heroes"
"""
OVERLORD = {
    "an action on thing after thing": """
        units.ogre.life = 5
        things.pillar.areas = ["b", "d", "c"]
        actions.fell.who = "ogre"
        actions.fell.price = "attack"
        actions.fell.target = { is = "pillar", in = "here" }
        actions.fell.do.discard = "target"
        victory = { overlord = { count = "pillar", at_most = 0 }, heroes.dead = "ogre" }
    """,
    "a thing to fetch for an action": """
        units.ogre.life = 5
        things.skull = { area = "d", encumbrance = 1, picked_up_by = "ogre" }
        actions.offer.who = "ogre"
        actions.offer.in = "b"
        actions.offer.price = "free"
        actions.offer.target = { is = "skull", held_by = "actor" }
        actions.offer.do.win = "overlord"
    """,
    "loot of unknown value": """
        exits = { areas = "b", who = "units" }
        units.thieves.areas = ["a", "a", "a"]
        things.bag = { areas = ["d", "d", "c"], encumbrance = 1, picked_up_by = "thieves" }
        face_down.gold = { on = "bag", values = [1, 1, 2] }
        victory.overlord = { secret_value = { is = "bag", state = "fled" }, at_least = 4 }
    """,
    "a thing that is lost where his units stand": """
        units.ogre.life = 5
        things.relic.area = "d"
        special.sack = { when.start_of_turn = "overlord", do.discard = { is = "relic", in = "units" } }
        victory.overlord.dead = "relic"
    """,
    "an area held for some rounds": """
        units.ogre.life = 5
        victory.overlord = { hold = "d", for_rounds = 3 }
    """,
    "wounds that feed a monster which must not die": """
        units.ogre = { life = 30, areas = ["d"] }
        modifiers.no-guard = { who = "heroes", cannot = "buy-guard" }
        counters.energy = 0
        special.feed = { when = { attacked = "heroes", by = "ogre" }, do = { increase = "energy", by = "amount" } }
        victory = { overlord = { counter = "energy", at_least = 10 }, heroes.dead = "ogre" }
    """,
    "a tile to activate again and again": """
        units.priest = { areas = ["d"], cannot = ["move", "attack"] }
        counters.doom = 0
        special.chant = { when.activated = "priest", do.increase = "doom" }
        victory.overlord = { counter = "doom", at_least = 5 }
    """,
    "a monster to summon and bring home": """
        units = { priest.life = 3, demon.stock = 1 }
        overlord.river = ["priest", "event"]
        actions.summon.who = "priest"
        actions.summon.in = "d"
        actions.summon.price = "attack"
        actions.summon.times = 1
        actions.summon.do = [{ put = "demon", in = "here" }, { insert = "demon" }]
        exits = { areas = "b", who = "demon" }
        victory.overlord.fled = "demon"
    """,
    "an option of the event": """
        things.seal.areas = ["b", "c"]
        event.choices.rest.do = { gems = 1, of = "overlord", from = "fatigue", to = "reserve" }
        event.choices.crack.do = [{ choose = "seal", as = "weak" }, { discard = "weak" }]
        victory.overlord = { count = "seal", equals = 0 }
    """,
}


@pytest.mark.parametrize("pattern", HEROES)
def test_the_heroes_find_their_way(pattern):
    assert hero_win_rate(small_scenario(SURE, HEROES[pattern]), GAMES) == 1


@pytest.mark.parametrize("pattern", OVERLORD)
def test_the_overlord_finds_his_way(pattern):
    assert hero_win_rate(small_scenario(SURE, BYSTANDER, OVERLORD[pattern]), GAMES) == 0


def steps_left(table, side):
    """For each way to win."""
    goals = brief(table.scenario.record, {}).goals[side]
    ways = (goals.ways[index] for index in range(goals.way_count))
    return [sum(shortfall(table.game, goals.milestones[index]) for index in way) for way in ways]


def test_a_win_that_a_rule_declares_is_as_far_off_as_its_condition_and_one_step_more():
    table = Table(
        small_scenario(
            SURE,
            HEROES["things to be rid of"].replace(
                "victory.heroes =",
                """special.done.when = "end_of_round"
        special.done.do.win = "heroes"
        special.done.if =""",
            ),
        )
    )
    assert steps_left(table, Side.HEROES) == [2 + 1]
    assert steps_left(table.do("hero move b").do("hero use crush egg-1 1"), Side.HEROES) == [1 + 1]


def test_time_and_the_heroes_deaths_are_ways_to_win():
    table = Table("heroes = { hero = {}, friend = {} }")
    assert (steps_left(table, Side.OVERLORD), steps_left(table.next_round(), Side.OVERLORD)) == ([2, 8], [2, 7])


def test_a_face_down_total_is_counted_as_if_the_lowest_values_came_first():
    table = Table(small_scenario(BYSTANDER, OVERLORD["loot of unknown value"].replace("at_least = 4", "at_least = 2")))
    assert steps_left(table, Side.OVERLORD)[0] == 2
