"""A scenario with every sort of thing that a rule can be given, in every state."""

import tomllib

from benchmarks.testbed.small import small_scenario
from sim.scenario.text.mistakes import ScenarioError
from sim.study.checking.quick import quick_warnings

CAST = """
exits = "a"
counters = { pick = 0, marks = { of = ["models", "things"] } }
board.areas.a.capacity = 30
board.areas.b.capacity = 30
overlord.river = ["captain", "guards", "event"]
chests = { areas = ["a"], contents = ["dagger"] }
doors.door = { between = ["a", "b"] }

[heroes]
hero = { items = ["sword"], skills = ["leadership"] }
other = {}
fallen = {}
gone = {}

[allies]
ally = { life = 3 }

[units]
captain = { life = 3 }
guards = { areas = ["a", "a"], stock = 1, reinforcement = 1 }

[things]
idol = { area = "a", encumbrance = 1 }
altar = { area = "a", life = 5 }
statue = { area = "a" }
map = { held_by = "gone", encumbrance = 0 }
vase = { area = "a", encumbrance = 1 }
token = { encumbrance = 0 }

[secrets.token]
things = "token"
among = ["b", "c"]
by = "chance"

[special.cast]
when = "setup"
do = [
  { hurt = ["hero", "ally", "captain", "altar"], damage = 1 },
  { kill = ["fallen", "guards-2"] },
  { discard = "vase" },
  { flee = "gone" },
]
"""

SUBJECTS = {
    "hero": '"hero"',
    "ally": '"ally"',
    "leader": '"captain"',
    "minions": '"guards"',
    "portable": '"idol"',
    "fragile": '"altar"',
    "fixture": '"statue"',
    "door": '"door"',
    "chest": '"chests"',
    "area": '"a"',
    "event": '"event"',
    "none": "[]",
    "absent": '"undead"',
    "held": '{ is = "sword", state = "held" }',
    "in-deck": '{ is = "dagger", state = "deck" }',
    "hidden": '{ is = "token", state = "hidden" }',
    "in-stock": '{ is = "guards", state = "stock" }',
    "dead-minion": '{ is = "guards", state = "dead" }',
    "dead-hero": '{ is = "heroes", state = "dead" }',
    "discarded": '{ is = "vase", state = "dead" }',
    "fled-hero": '{ is = "heroes", state = "fled" }',
    "fled-thing": '{ is = "map", state = "fled" }',
}


def each_subject(text):
    """`text` is an inline table, with an X where the subject goes."""
    return {name: tomllib.loads(f"it = {text.replace('X', subject)}")["it"] for name, subject in SUBJECTS.items()}


def sift(tables, layer, key_of, more=""):
    """Load them all at once. Gives the scenario, the subjects that it holds, and those that drew a message.

    `layer` makes the file's tables of a dict of them, and `key_of(position, subject)` is the key of each.
    """
    told = {}
    while True:
        kept = {name: table for name, table in tables.items() if name not in told}
        try:
            scenario = small_scenario(CAST, more, layer(kept))
            messages = quick_warnings(scenario)
        except ScenarioError as error:
            scenario, messages = None, error.mistakes
        keys = {name: f"{key_of(position, name)}." for position, name in enumerate(kept, 1)}
        found = {name: each for each in messages for name, key in keys.items() if f"{each.key}.".startswith(key)}
        told |= found
        if scenario:
            return scenario, list(kept), told
        assert found, messages
