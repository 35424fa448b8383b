"""Small scenarios, in a few lines of TOML.

The TOML states only what matters. Unless it says otherwise, the areas a, b, c and d lie in a row and see each other,
everyone stands in a, each unit has a tile in the River, and a hero or a unit that is not in the catalog is plain.
"""

import tomllib
from copy import deepcopy
from functools import reduce

from sim.scenario.catalog import load_catalog
from sim.scenario.load import load_tables

DEFAULTS = """
format = 1
name = "Test"
rounds = 8
victory = {}
overlord = { reserve = 10, recovery = 0 }
tiles.plain = { movement = 2, armor = 0, melee = "1R" }

[board]
areas = { a = {}, b = {}, c = {}, d = {} }
borders = [{ between = ["a", "b"] }, { between = ["b", "c"] }, { between = ["c", "d"] }]
sight = { a = ["b", "c", "d"], b = ["c", "d"], c = ["d"] }

[sheets.plain]
gems = 10
melee = { die = "O", limit = 5 }
ranged = { die = "O", limit = 5 }
guard = "O"
manipulation = { die = "O", limit = 5 }
move = { base = 2, limit = 4 }
encumbrance = { max = 12 }
"""


def _merged(base, changes):
    """Tables are joined, and so are the lists of borders, where the later one wins."""
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
        else:
            merged[key] = base[key] + value if key == "borders" and key in base else value
    return merged


def small_scenario(*layers):
    """Each layer is TOML or its tables, and changes those before it."""
    tables = [tomllib.loads(layer) if isinstance(layer, str) else deepcopy(layer) for layer in (DEFAULTS, *layers)]
    tables, catalog = reduce(_merged, tables), load_catalog()
    for name, hero in tables.setdefault("heroes", {"hero": {}}).items():
        hero.setdefault("area", "a")
        hero.setdefault("sheet", name if name in catalog.sheets.originals else "plain")
    for name, unit in (tables.get("units", {}) | tables.get("allies", {})).items():
        unit.setdefault("areas", [] if "stock" in unit else ["a"])
        unit.setdefault("tile", name if name in catalog.tiles.originals else "plain")
    tables["overlord"].setdefault("river", [*tables.get("units", {}), "event"])
    return load_tables(tables)
