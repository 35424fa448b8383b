"""Senseless rules, as long as they load, never take the engine out of its arrays."""

import random

from sim.scenario.load import load_text
from sim.scenario.text.mistakes import ScenarioError
from tests.scenario.playing import BASE, Play

STAGE = """
[allies.belits-guards]
areas = "road"
[heroes.belit]
area = "gate"
items = ["explosive-orb", "life-potion"]
[doors.door]
between = ["yard", "tower"]
life = 2
[chests]
areas = "road"
contents = "kris"
[things]
idol = { encumbrance = 1, life = 2, area = "road", tags = "odd" }
coin = { encumbrance = 0, stock = 2 }
[counters]
n = 0
mark = { of = "models" }
"""
GRAMMAR = {
    "WHEN": [
        *('"setup"', '"end_of_round"', '{ start_of_turn = "overlord" }', '{ activated = "guards" }'),
        *(f'{{ {verb} = ["models", "things"] }}' for verb in ("enters", "placed", "attacked", "hit", "dies", "taken")),
        *(f'{{ {verb} = ["models", "things"] }}' for verb in ("dropped", "opened", "explodes", "flees")),
        '{ becomes_true = { count = "units", at_most = 2 } }',
    ],
    "STEP": [
        *(f"{{ {verb} = WHO }}" for verb in ("kill", "discard", "remove", "flee", "reveal")),
        *(f'{{ {verb} = WHO, dice = "2R" }}' for verb in ("attack", "hurt", "poison", "fall", "coat")),
        *("{ put = WHO, in = WHERE }", "{ give = WHO, to = WHO }", "{ hide = WHO, among = WHERE }"),
        *("{ search = WHO, in = WHERE }", "{ reinforce = NUMBER, in = WHERE }", "{ heal = WHO, by = NUMBER }"),
        *("{ activate = WHO, movement = NUMBER }", '{ activate = WHO, by = "heroes" }', '{ tag = "odd", who = WHO }'),
        *("{ attack = WHO, damage = NUMBER, area = true }", '{ roll = "1R~", by = WHO, as = "roll" }'),
        *('{ gems = NUMBER, of = WHO, from = "reserve", to = "aside" }', '{ set = "recovery", to = NUMBER }'),
        *('{ gems = NUMBER, of = WHO, from = "reserve", to = "wounds", give_to = WHO }', "{ cancel = true }"),
        *('{ increase = "mark", of = WHO }', '{ set = "vigilance", to = NUMBER }', '{ withdraw = "guards" }'),
        *('{ insert = "event", slot = 1 }', '{ replace = "captain", with = "guards" }'),
        *('{ modify = WHO, gains = ["flying", "leadership"], movement = 40 }', "{ each = WHO, do = STEP }"),
        '{ choose = WHO, by = "heroes", as = "one" }',
    ],
    "WHO": [
        *('"actor"', '"target"', '"item"', '"heroes"', '"conan"', '"units"', '"guards"', '"allies"', '"things"'),
        *('"door"', '"odd"', '"coin"', '["models", "things"]', "{ in = WHERE }", "{ held_by = WHO }"),
        *("{ enemy_of = WHO }", "{ nearest_to = WHERE }", '{ state = "dead" }'),
    ],
    "WHERE": ['"here"', '"gate"', '"anywhere"', "[]", "WHO", "{ one_step_from = WHO }", "{ with_room_for = WHO }"],
    "NUMBER": ["0", "2", "-5", "1000000", "{ life = WHO }", "{ distance = [WHERE, WHERE] }", "{ reserve = WHO }"],
}


def expand(chance, text):
    while symbol := next((symbol for symbol in GRAMMAR if symbol in text), None):
        text = text.replace(symbol, chance.choice(GRAMMAR[symbol]), 1)
    return text


def random_scenario(chance):
    """Rules are added one at a time, and kept if they load."""
    text, loaded = BASE + STAGE, None
    settings = ["exits=edge", f"rules.stealth={chance.random() < 0.3}"]
    for number in range(8):
        more = expand(chance, f'[special.r{number}]\nwhen = WHEN\ntimes = 2\nper = "turn"\ndo = [STEP, STEP]\n')
        try:
            loaded = load_text(text + more, settings=settings)
        except ScenarioError:
            continue
        text += more
    return text, loaded


def test_random_rules_play_without_a_fault():
    chance = random.Random(3)
    scenarios = [loaded for _ in range(20) if (loaded := random_scenario(chance)[1])]
    turns = sum(Play(loaded).at_random(40).game.turn for loaded in scenarios)
    assert turns > 2 * len(scenarios) > 30
