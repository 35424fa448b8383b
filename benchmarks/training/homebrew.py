"""Scenarios drawn by lot, of the kind that an author writes first: a small board, catalog cards and one plain goal."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from sim.ai.multipliers.heads import Genre
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.scenario.catalog import load_catalog
from sim.scenario.load import LoadedScenario, load_tables

Tables = dict[str, Any]

_MINIONS = (
    *("bossonian-archers", "bossonian-guards", "hyenas", "pict-hunters", "pirates"),
    *("mummies", "skeletons", "pict-archers", "pict-warriors"),
)
_LEADERS = ("captain", "zaporavo", "dark-demon", "giant-snake", "khosatral-khel", "thak", "giant-scorpion")
_WEAPONS = ("battle-axe", "sword", "sword", "halberd", "kris", "ornamental-spear", "tribal-mace", "dagger")
_SPARES = ("leather-armor", "leather-armor", "chain-mail", "buckler", "shield", "bossonian-bow", "throwing-knives")
_SPELLS = ("teleportation", "lightning-storm", "mitras-halo", "mitras-healing", "boris-rage")
_TRIAL_GAMES = 60
_LEAST_RATE = 0.1  # of either side, in a scenario that is worth playing


def _board(areas: list[str], chance: random.Random) -> Tables:
    """Each area joins one or two of the three before it, so the last are the farthest from the first."""
    borders, sight = [], {}
    for index, area in enumerate(areas[1:], 1):
        near = areas[max(0, index - 3) : index]
        sight[area] = chance.sample(near, min(len(near), chance.choice((1, 1, 2))))
        borders += [{"between": [area, other], "cost": int(chance.random() < 0.2)} for other in sight[area]]
    return {"areas": {area: {} for area in areas}, "borders": borders, "sight": sight}


def _hero(sheet: str, area: str, chance: random.Random) -> Tables:
    hero = {"area": area, "fatigue": chance.choice((0, 3, 5, 5))}
    if any(skill.name == "spell-caster" for skill in load_catalog().sheets[sheet].skills):
        return hero | {"items": ["dagger"], "spells": chance.sample(_SPELLS, 3)}
    return hero | {"items": [chance.choice(_WEAPONS), *chance.sample(_SPARES, chance.randint(0, 2))]}


def _goal(genre: Genre, tables: Tables, leaders: list[str], far: list[str], chance: random.Random) -> Tables:
    if genre == Genre.RAID:
        places = [{"area": chance.choice(far)}] * 3 + [{"hidden_among": far}, {"dropped_by": leaders[0]}]
        names = ("prize", "relic")[: chance.choice((1, 1, 2))]
        things = {name: {"encumbrance": chance.choice((1, 2, 2, 4, 6)), **chance.choice(places)} for name in names}
        return {"exits": [next(iter(tables["board"]["areas"]))], "things": things} | _until({"carried_out": [*names]})
    if chance.random() < 0.2:
        return {"victory": {"overlord": {"dead": next(iter(tables["heroes"]))}, "time_out": "heroes"}}
    return _until({"dead": leaders[: chance.randint(1, 2)]})


def _until(victory: Tables) -> Tables:
    return {"victory": {"heroes": victory, "time_out": "overlord"}}


def draft(genre: Genre, chance: random.Random) -> LoadedScenario:
    areas = [f"area-{index}" for index in range(chance.randint(4, 16))]
    far, party = areas[len(areas) // 2 :], chance.choice((1, 2, 2, 3, 3, 4))
    leaders, minions = (
        chance.sample(_LEADERS, chance.randint(1, 2)),
        chance.sample(_MINIONS, party + chance.randint(0, 2)),
    )
    if genre == Genre.DUEL:
        party, leaders, minions = 1, leaders[:1], []
    units = {name: {"life": chance.randint(3, 9), "areas": [chance.choice(far)]} for name in leaders}
    units |= {name: {"areas": chance.choices(areas[1:], k=chance.randint(2, 4))} for name in minions}
    tables = {
        "format": 1,
        "name": "Homebrew",
        "rounds": chance.randint(3, 8),
        "board": _board(areas, chance),
        "heroes": {name: _hero(name, areas[0], chance) for name in chance.sample(list(load_catalog().sheets), party)},
        "overlord": {
            "reserve": chance.randint(5, 12),
            "fatigue": chance.randint(0, 4),
            "recovery": party + chance.randint(1, 4),
            "river": [*chance.sample(list(units), len(units)), "event"],
        },
        "units": units,
        "event": {"reinforce": {"points": chance.randint(2, 5), "areas": [chance.choice(areas)]}},
    }
    return load_tables(tables | _goal(genre, tables, leaders, far, chance))


def close_matches(genre: Genre, chance: random.Random) -> Iterator[Match]:
    """Without end: drafts that either side can win, as `seasoned` now plays."""
    policies = [find_policy("seasoned", side) for side in (Side.HEROES, Side.OVERLORD)]
    while True:
        with suppress(InputError):  # such as an area too small for its models
            match = Match(draft(genre, chance), *policies)
            chunk = play_chunk(match, 0, 0, _TRIAL_GAMES, False, None)
            if chunk.error:
                raise RuntimeError(chunk.error)
            if _LEAST_RATE < np.mean(chunk.rows["winner"] == Side.HEROES) < 1 - _LEAST_RATE:
                yield match
