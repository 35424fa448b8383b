"""What is idle in a rule as a whole, and what looks idle but is not."""

from pathlib import Path

import pytest

import sim
from benchmarks.testbed.small import small_scenario
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario
from sim.scenario.text.mistakes import ScenarioError
from sim.study.checking.audit.run import audit
from sim.study.checking.outlook import Outlook
from tests.study.audit.cast import CAST

CASES = Path(__file__).parent / "cases"
COUNT = '{ increase = "pick" }'


def rule(do, when='"setup"', more=""):
    return f"special.probe = {{ when = {when}, do = {do}{more} }}"


def only_if(condition):
    return rule(COUNT, more=f", if = {condition}")


def audited(scenario):
    return audit(scenario, Outlook(scenario.record))


DEATH = '{ dies = "captain" }'
DEMON = "\nunits.demon.stock = 1"
SUMMONS = '[{ choose = X, by = "overlord", as = "one" }, { put = "one", in = "d" }]'
IDLE = [
    ("victory.heroes.dead = []", "victory.heroes.dead", "empty list", "Fill it"),
    ('victory.heroes.dead = "things"', "dead", "nothing does that to", "Give it a life"),
    ('victory.heroes.dead = { is = "guards", in = "a" }', "dead.in", "state", "fell_in"),
    ('victory.heroes = { counter = "pick", at_least = 1 }', "counter", "nothing changes", "Add a rule"),
    ('victory.heroes = { where = { is = "a", in = "b" } }', "where", "no area could pass", "write a list"),
    ('victory.heroes = { who = "hero", except = "heroes" }', "heroes", "nothing could pass", "Remove one"),
    ('victory.heroes = { who = "hero", in = "water" }', "in", 'no area that is "water"', "Name the areas"),
    (only_if("{ round = 9 }"), "round", "ends before that", "raise rounds"),
    (only_if('{ dead = "captain", reason = "why" }'), "reason", "only for a victory", "win step"),
    (only_if('{ counter = "pick", at_least = 2, at_most = 1 }'), "at_least", "never holds", "Swap"),
    (only_if('{ wounds = "overlord", at_least = 1 }'), "wounds", "no Wounds zone", "use life"),
    (only_if('{ who = "hero", skill = [] }'), "skill", "empty list", "Fill it"),
    (only_if('{ who = "hero", affected_by = "mitras-halo" }'), "affected_by", "lays", "that spell"),
    (rule(COUNT, more=', times = 1, per = "actor"'), "per", "no actor", "per game"),
    (rule('{ modify = "hero", melee = "1R", with = "door" }'), "with", "weapon", "against"),
    (rule(SUMMONS.replace("X", '"demon"')) + DEMON, "choose", "only what is in play", 'state = "stock"'),
    ('actions.wait = { price = "free", do = [] }', "do", "no steps", "Give it one"),
    (rule("[]"), "do", "no steps", "Give it one"),
    (rule("{ repeat = 2, do = [] }"), "do.do", "empty list", "Fill it"),
    (rule(COUNT, "{ activated = [] }"), "activated", "empty list", "Fill it"),
    (rule(COUNT, '{ activated = "idle" }') + "\nunits.idle = {}", "activated", "never has a tile", "overlord.river"),
    (rule(COUNT, '{ dies = { is = "guards", in = "a" } }'), "dies.in", "state", "beside the trigger"),
    (rule(COUNT, '{ taken = { in = "a" } }'), "taken", "picks among models", 'is = "things"'),
    (rule(COUNT, DEATH, ', if = { who = "target", holding = "idol" }'), "holding", "dead model", "rule on hit"),
    (rule('{ discard = { held_by = "target" } }', DEATH), "held_by", "dead model", 'in = "here"'),
    (rule('{ put = "idol", in = "target" }', '{ opened = "chests" }'), "do.in", "state", '"here"'),
    (rule('{ heal = "target", by = 1 }', DEATH), "heal", "state", "use put first"),
    (rule('{ put = "target", in = "a" }', '{ dies = "heroes" }'), "put", "stays dead", "cancel"),
    (rule('{ give = "actor", to = "hero" }', '{ enters = "heroes" }'), "give", "can be carried", "encumbrance"),
    (rule('{ hurt = ["captain", "statue"], damage = 1 }'), "hurt.2", "what has life", "Give the thing a life"),
    (rule('{ hurt = "captain", damage = -1 }'), "damage", "below 0", "use heal"),
    (rule('{ heal = "captain", by = -1 }'), "by", "below 0", "use hurt"),
    (rule('{ gems = 1, of = "hero", from = "reserve", to = "reserve" }'), "to", "zone that they leave", "give_to"),
    (rule('{ tag = "flying", who = "hero" }'), "tag", "nothing reads", "gains"),
    (rule('{ tag = "indoors", where = "a" }'), "tag", "cannot change", "flying"),
    (rule('{ tag = "edge", where = "b" }'), "tag", "cannot change", '"exits"'),
    (rule('{ put = "door", in = "d" }'), "in", "only goes back", "another one"),
    (rule('{ increase = "vigilance" }'), "increase", "stealth variant", "stealth = true"),
    (rule('{ activate = "captain", cannot = "be-hurt" }'), "cannot", "by an activation", "modify"),
    (rule('{ modify = "hero", armor = 1, until = "caster-acts" }'), "until", "never end", "end-of-round"),
    (rule('{ modify = "altar", armor = 1, until = "roused" }'), "until", "only for models", "Name a model"),
    (rule('{ modify = "altar", armor = 1, delayed = true }'), "delayed", "only for models", "Name a model"),
    (rule('{ swap = ["captain", "captain"] }'), "swap", "with itself", "two different"),
    (rule('{ roll = "1R", as = "luck" }'), "as", "no later step", "Name it"),
    (rule('{ reinforce = 1, in = "d" }') + "\nunits.guards.reinforcement = 2", "reinforce", "costs 2", "more points"),
    ('actions.pray = { price = "simple", do = { heal = "actor", by = "amount" } }', "do", "always 0", "a number"),
    ("things.statue.armor = 2", "armor", "no life", "Give it a life"),
    ("things.statue.wreckable = true", "wreckable", "only an obstacle", "blocks_movement"),
    ("things.lost = {}", "things.lost", "nothing brings it in", "Give it an area"),
    ("doors.door.armor = 2", "armor", "no life", "Give it a life"),
    ('units.captain.weak_to = { item = "kris", armor = 0 }', "weak_to", 'no "kris"', "Give it to a hero"),
    ('plan.heroes = [{ take = "statue" }]', "take", "can be carried", "encumbrance"),
]


@pytest.mark.parametrize(("text", "key", "cause", "remedy"), IDLE, ids=[text for text, *_ in IDLE])
def test_what_is_idle_loads_and_draws_one_warning_with_its_remedy(text, key, cause, remedy):
    (warning,) = audited(small_scenario(CAST, text))
    assert warning.key.endswith(key)
    assert cause in warning.cause
    assert remedy in warning.suggestion


SOUND = [
    """
    heroes.hero = { spells = ["vigil"], skills = ["spell-caster"] }
    [spells.vigil]
    cost = 1
    target = "units"
    do = { roll = "1R", as = "sting" }
    lasts.until = "next-turn"
    lasts.rules = [{ when = { dies = "guards" }, do = { hurt = "aim", damage = "sting" } }]
    lasts.then = { heal = "caster", by = 1 }
    """,
    rule(SUMMONS.replace("X", '{ is = "demon", state = "stock" }')) + DEMON,
    rule('{ hurt = ["heroes", "undead"], damage = 1 }'),
    rule('{ hurt = { is = "things", except = [] }, damage = 1 }'),
    rule('[{ put = "target", in = "here" }, { heal = "target", by = 1 }]', DEATH),
    rule('{ modify = "guards", cannot = ["cast", "shoot", "manipulate"] }'),
    rule('{ choices = { wait.do = [], count.do = { increase = "pick" } }, by = "heroes" }'),
    rule('[{ roll = "1R", as = "luck" }, { increase = "pick", by = "luck" }]'),
    rule('{ tag = "water", where = "d" }'),
    'spells.putrescence = { spell = "putrescence", cost = 1 }\nheroes.hero.spells = ["putrescence"]',
]


@pytest.mark.parametrize("text", SOUND)
def test_what_works_draws_none(text):
    assert audited(small_scenario(CAST, text)) == []


@pytest.mark.parametrize("name", bundled_scenarios())
def test_no_bundled_scenario_draws_one(name):
    assert audited(load_scenario(name)) == []


def test_a_fled_hero_holds_nothing_and_the_remedy_wins():
    (warning,) = sim.show(CASES / "fled-holding.toml").warnings
    assert '{ carried_out = "map" }' in warning
    mended = sim.run(CASES / "fled-holding.toml", games=5, seed=1, settings=['victory.heroes={ carried_out = "map" }'])
    assert (mended.hero_wins, mended.warnings) == (5, [])


@pytest.mark.parametrize(("case", "low", "high"), [("flood", 0, 0), ("turncoat", 0.9, 1), ("dart", 0.84, 0.93)])
def test_a_case_gives_the_answer_of_its_first_line(case, low, high):
    result = sim.run(CASES / f"{case}.toml", games=400 if case == "dart" else 40, seed=1, jobs=1)
    assert low <= result.hero_win_rate <= high
    assert result.warnings == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('event.choices = [{ do = { kill = "hero" } }]', "Give each its own key: choices = { fight"),
        (rule('{ choices = ["a", "b"], by = "heroes" }'), "expected options by name, not a list"),
        ('heroes.hero.side = "overlord"', "To change it, use modify with side"),
        ('units.captain.side = "heroes"', "list it under [allies]"),
        ('secrets.token.among = ["b", "captain"]', '"captain" is a model or a thing. Name an area, such as "a"'),
        ('plan.heroes = [{ reach = "captain" }]', "this key takes areas"),
        (rule('{ coat = "hero", dice = "1R" }'), "Choose from: sword, dagger"),
    ],
)
def test_a_mistake_names_its_remedy(text, said):
    with pytest.raises(ScenarioError) as error:
        small_scenario(CAST, text)
    assert said in str(error.value)
