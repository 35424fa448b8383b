"""A scenario in which every name tries to be markup. Each side wins some games of it, and it has a secret."""

import json

from tests.support.duel import BRAWL

PLAY = BRAWL | {"jobs": 1}
# A formula, HTML, BBCode, TeX, Markdown, and the placeholders of Python and of templates.
TRAP = r"=1 <img src=x> [b]$\no$ *a*|{0}%s{{x}} </script>--> \"é"
ROLES = ("Title", "Hero", "Foe", "Pit", "Blade", "Prize", "End", "Omen")
NAMES = {role: f"{TRAP} {role}" for role in ROLES}


def scenario_text():
    name = {role: json.dumps(text) for role, text in NAMES.items()}
    return f"""
format = 1
name = {name["Title"]}
estimated = {name["Title"]}
rounds = 3

[board]
areas = {{ pit = {{ name = {name["Pit"]}, capacity = 12 }}, ledge = {{}}, shelf = {{}} }}
borders = [{{ between = ["pit", "ledge"] }}, {{ between = ["ledge", "shelf"] }}]

[items.blade]
name = {name["Blade"]}
encumbrance = 1
melee = "1O"

[heroes.conan]
name = {name["Hero"]}
area = "pit"
fatigue = 5
items = ["blade", "crossbow"]

[overlord]
reserve = 4
recovery = 3
river = ["ogre", "event"]

[units.ogre]
name = {name["Foe"]}
movement = 2
armor = 1
melee = "2R"
life = 14
areas = ["pit"]

[counters.omens]

[event.choices.omen]
name = {name["Omen"]}
do = {{ increase = "omens" }}

[event.choices.eclipse]
if = {{ counter = "omens", at_least = 99 }}
do = {{ increase = "omens" }}

[things.prize]
name = {name["Prize"]}

[secrets.hiding]
things = "prize"
among = ["ledge", "shelf"]
by = "chance"

[victory]
heroes = {{ dead = "ogre", reason = {name["End"]} }}
"""
