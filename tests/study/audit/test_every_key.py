"""Every step, test, condition, trigger and change, given every sort of thing: it works, or it draws a message."""

from typing import get_args

import pytest

from sim.engine.machine import new_game, position_hash, start
from sim.engine.state.game import Decision
from sim.scenario.language.effects import VERBS
from sim.scenario.language.phrases import Selector
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.text.tables import Table
from sim.study.checking.audit.keys import taken_by
from tests.study.audit.cast import SUBJECTS, each_subject, sift

MODELS = {"hero", "ally", "leader", "minions"}
THINGS = {"portable", "fragile", "fixture", "door", "chest"}
GONE_MODELS = {"in-stock", "dead-minion", "dead-hero", "fled-hero"}
GONE_THINGS = {"in-deck", "hidden", "discarded", "fled-thing"}


def holds_a_selector(annotation):
    return annotation is Selector or any(map(holds_a_selector, get_args(annotation)))


def kinds_of(table):
    return [kind for each in table.__subclasses__() for kind in (each, *kinds_of(each))]


def test_every_key_that_takes_a_selector_says_what_it_can_act_on():
    ScenarioFile.model_rebuild()
    keys = {
        (kind, field)
        for kind in (*kinds_of(Table), *VERBS)
        for field, info in kind.model_fields.items()
        if holds_a_selector(info.annotation) and not kind.__module__.endswith("terrain")
    }
    assert len(keys) > 200
    assert [f"{kind.__name__}.{field}" for kind, field in keys if taken_by(kind, field) is None] == []


def set_up(scenario, pick):
    """The position once the rules of set-up have run, or have asked something, with only one of the steps picked."""
    counter = [each.id for each in scenario.names.counters].index("pick")
    scenario.record.counters[counter] = pick
    game = new_game(scenario.record)
    start(game, 1, 0)
    game.counters[counter] = 0
    return position_hash(game), Decision(game.decision), [game.pieces[piece].dose for piece in scenario.record.things]


def played(text, more=""):
    """The subjects with which a step changes the game, and those with which it draws a message."""

    def layer(steps):
        picked = [{"if": {"counter": "pick", "equals": n}, "then": step} for n, step in enumerate(steps.values(), 1)]
        return {"special": {"probe": {"when": "setup", "do": picked}}}

    scenario, kept, told = sift(each_subject(text), layer, lambda position, _: f"special.probe.do.{position}", more)
    assert all(each.suggestion for each in told.values()), [str(each) for each in told.values() if not each.suggestion]
    idle = set_up(scenario, 0)
    return {name for n, name in enumerate(kept, 1) if set_up(scenario, n) != idle}, set(told)


# Each step, with the subjects for which it does something else than it says, and those for which it is already so
STEPS = [
    ('{ increase = "marks", of = X }', (), ()),
    ('[{ tag = "seen", who = X }, { if = { count = "seen", equals = 0 }, untag = "seen", who = "hero" }]', (), ()),
    ('{ put = X, in = "d" }', (), ()),
    ('{ put = "other", in = X }', (), {"area", "held"} | MODELS | THINGS),
    ('{ give = X, to = "other" }', (), ()),
    ('{ give = "idol", to = X }', (), ()),
    ("{ kill = X }", (), ()),
    ("{ discard = X }", MODELS | {"in-stock", "fled-hero"}, ()),
    ("{ open = X }", MODELS | {"chest", "in-stock", "fled-hero"}, ()),
    ("{ remove = X }", (), ()),
    ("{ flee = X }", (), ()),
    ('{ hide = X, among = "d", by = "chance" }', (), ()),
    ('{ search = X, in = ["b", "c"] }', (), ()),
    ("{ reveal = X }", (), ()),
    ('{ reinforce = 1, in = "d", who = X }', (), ()),
    ("{ attack = X, damage = 9 }", (), ()),
    ("{ hurt = X, damage = 1 }", (), ()),
    ("{ poison = X, damage = 1 }", (), ()),
    ("{ fall = X, damage = 1 }", (), ()),
    ("{ heal = X, by = 1 }", (), ()),
    ('{ gems = 1, of = X, from = "reserve", to = "fatigue" }', (), ()),
    ('{ gems = 1, of = "other", from = "reserve", to = "reserve", give_to = X }', (), ()),
    ("{ activate = X }", (), ()),
    ('{ modify = X, cannot = "be-targeted" }', (), ()),
    ('{ coat = X, dice = "1R" }', (), ()),
    ('{ spend = 1, on = "reroll", of = X }', (), ()),
    ('{ strike = X, by = ["captain", "ally"] }', (), ()),
    ('{ strike = "other", by = X }', (), ()),
    ('[{ choose = X, by = "chance", as = "one" }, { increase = "marks", of = "one" }]', (), ()),
    ('{ each = X, as = "one", do = { increase = "marks", of = "one" } }', (), ()),
    ('{ each_area = X, do = { increase = "recovery" } }', (), ()),
    ("{ vanish = X }", (), ()),
    ('{ lend_sight = "d", to = X }', (), ()),
    ("{ destabilize = X }", (), ()),
    ("{ withdraw = X }", (), ()),
    ("{ flip = X }", (), ()),
    ("{ tax = X }", (), ()),
]


@pytest.mark.parametrize(("step", "misused", "already"), STEPS, ids=[step for step, *_ in STEPS])
def test_a_step_changes_the_game_or_draws_a_message_with_its_remedy(step, misused, already):
    acts, told = played(step)
    assert set(SUBJECTS) - acts - told <= set(already), "these load and do nothing"
    assert acts & told == set(misused), "these work, and need no warning"


# All of the cast passes these if it can
TESTS = [
    'in = "a"',
    'adjacent_to = "b"',
    'in_sight_of = "a"',
    'within = { areas = 1, of = "a" }',
    'with_room_for = "hero"',
    'nearest_to = "a"',
    'holding = "coins"',
    'held_by = "models"',
    'friend_of = "models"',
    'enemy_of = "models"',
    'skill = "climb"',
    "weighs_at_most = 9",
    "cautious = false",
    'fell_in = "a"',
]
COINS = """
special.ropes = { when = "setup", do = { modify = "models", gains = "climb" } }
things.coins = { stock = 5, encumbrance = 0 }
special.alms = { when = "setup", do = { each = "models", as = "one", do = { give = "coins", to = "one", count = 1 } } }
"""


@pytest.mark.parametrize("test", TESTS)
def test_a_test_that_draws_a_warning_picks_nothing(test):
    acts, told = played(f'{{ increase = "marks", of = {{ is = X, {test} }} }}', COINS)
    assert acts
    assert not acts & told


def accepted(text, layer, key):
    _, _, told = sift(each_subject(text), layer, lambda _, name: f"{key}.on-{name}", OPENINGS)
    assert all(each.suggestion for each in told.values()), [str(each) for each in told.values() if not each.suggestion]
    return set(SUBJECTS) - set(told)


OPENINGS = 'heroes.hero.skills = ["leadership", "wall-wrecker", "spell-caster"]'
CARRIED = {"portable", "held"}
CONDITIONS = {
    "{ dead = X }": MODELS | {"fragile", "door", "chest", "dead-minion", "dead-hero", "discarded"},
    "{ alive = X }": MODELS | THINGS | {"held"},
    "{ opened = X }": {"fragile", "door", "chest", "discarded"},
    "{ found = X }": {"hidden"},
    "{ fled = X }": {"hero", "ally", "portable", "fled-hero", "fled-thing"},
    "{ carried_out = X }": {"hero", "ally", "portable", "fled-hero", "fled-thing"},
    "{ escaped = X }": {"hero", "ally", "portable", "fled-hero", "fled-thing"},
    "{ hold = X }": MODELS | THINGS | {"area", "held"},
    '{ who = X, in = "a" }': MODELS | THINGS | {"held"},
    '{ every = X, holding = "sword" }': MODELS | {"in-stock"},
    '{ nobody = X, held_by = "hero" }': CARRIED,
    '{ who = "heroes", holding = X }': CARRIED,
    '{ who = "things", held_by = X }': MODELS | {"in-stock"},
    '{ who = X, skill = "climb" }': MODELS | GONE_MODELS,
    "{ who = X, cautious = true }": {"hero", "dead-hero", "fled-hero"},
    "{ who = X, unseen = true }": set(),
    "{ who = X, weighs_at_most = 9 }": CARRIED | GONE_THINGS,
    "{ life = X, at_least = 1 }": MODELS | GONE_MODELS | {"fragile"},
    "{ reserve = X, at_least = 1 }": {"hero", "dead-hero", "fled-hero"},
    "{ encumbrance = X, at_least = 1 }": MODELS | GONE_MODELS | CARRIED | GONE_THINGS,
    "{ count = X, at_least = 2 }": {"minions", "dead-minion", "in-stock", "dead-hero", "fled-hero"},
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_loads_in_silence_only_if_it_can_tell_something(condition):
    def layer(conditions):
        rule = {"when": "setup", "do": {"increase": "pick"}}
        return {"special": {f"on-{name}": rule | {"if": each} for name, each in conditions.items()}}

    assert accepted(condition, layer, "special") == CONDITIONS[condition]


TRIGGERS = {
    "{ enters = X }": MODELS,
    "{ placed = X }": set(),
    "{ reinforced = X }": {"minions"},
    "{ takes_stance = X }": {"hero"},
    "{ rolls = X }": MODELS,
    "{ attacked = X }": MODELS | GONE_MODELS | {"fragile"},
    "{ hit = X }": MODELS | {"fragile"},
    "{ dies = X }": MODELS | {"fragile", "dead-minion", "dead-hero"},
    "{ taken = X }": CARRIED,
    "{ dropped = X }": {"portable"},
    "{ opened = X }": {"chest"},
    "{ explodes = X }": set(),
    "{ wrecks = X }": {"hero"},
    "{ fails_leap = X }": set(),
    "{ flees = X }": {"hero", "ally", "fled-hero"},
    '{ attacked = "heroes", with = X }': CARRIED | GONE_THINGS,
    '{ enters = "heroes", in = X }': MODELS | THINGS | {"area", "held"},
}


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_a_trigger_loads_in_silence_only_if_it_can_fire(trigger):
    def layer(triggers):
        return {
            "special": {f"on-{name}": {"when": each, "do": {"increase": "pick"}} for name, each in triggers.items()}
        }

    assert accepted(trigger, layer, "special") == TRIGGERS[trigger]


HEROES, ANY_MODEL = {"hero", "dead-hero", "fled-hero"}, MODELS | GONE_MODELS
CHANGES = {
    "movement = 1": ANY_MODEL,
    "armor = 1": ANY_MODEL | {"fragile"},
    "recovery = 1": HEROES,
    "spell_tax = 1": HEROES,
    'melee = "1R"': ANY_MODEL,
    'ranged = "1R"': HEROES,
    'guard = "1R"': ANY_MODEL,
    'manipulation = "1R"': HEROES,
    'stealth = "1R"': set(),
    'perception = "1R"': set(),
    "leap_difficulty = 1": set(),
    'gains = "climb"': ANY_MODEL,
    'cannot = "move"': ANY_MODEL,
    'cannot = "be-hurt"': ANY_MODEL | {"fragile"},
    "reinforcement_cost = 1": {"minions", "in-stock", "dead-minion"},
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_loads_in_silence_only_if_its_bearer_can_feel_it(change):
    def layer(changes):
        return {"modifiers": {f"on-{name}": each for name, each in changes.items()}}

    assert accepted(f"{{ who = X, {change} }}", layer, "modifiers") == CHANGES[change]
