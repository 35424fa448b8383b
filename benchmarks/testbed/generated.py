"""Seeded scenarios that mix every card, skill, terrain, option, trigger and effect. They need not make sense."""

from benchmarks.testbed.random_rules import POTS, SIDES, UNITS, RuleAuthor
from sim.scenario.boards import load_board
from sim.scenario.catalog import load_catalog
from sim.scenario.files import BOARDS, bundled
from sim.scenario.load import load_tables
from sim.scenario.models.scenario import Options

BORDERS = ("open", "open", "open", "open", "flap", "wooden-wall", "wall", "cliff", "climb", "rubble", "drop", "leap")
BORDERS += ("window", "passage")


def generated_scenario(seed):
    return load_tables(_Author(seed).scenario(), label=f"generated-{seed}")


class _Author(RuleAuthor):
    def scenario(self):
        self.catalog = load_catalog()
        board = self.bundled_board() if self.chance(0.3) else self.board()
        crossed = ("open", "flap", "climb", "passage")
        passages = [border["between"] for border in board["borders"] if border["kind"] in crossed]
        return {
            "format": 1,
            "name": "Generated",
            "first": self.choice(("heroes", "overlord")),
            "rounds": self.randint(2, 6),
            "rules": {option: self.chance(0.3) for option in Options.model_fields},
            "board": board,
            "exits": {"areas": self.areas[-1], "who": "models" if self.chance(0.2) else "heroes"},
            "heroes": {f"h{number}": self.hero() for number in range(self.randint(1, 3))},
            "allies": {f"a{number}": self.ally() for number in range(self.randint(0, 2))},
            "units": {name: self.unit("overlord") for name in UNITS} | self.oddities(),
            "overlord": {"reserve": 12, "aside": 3, "recovery": self.randint(2, 8), "river": [*UNITS, "u0", "event"]},
            "event": {"reinforce": {"points": 4, "areas": self.areas[:2]}, "choices": {"x": {"do": self.steps()}}},
            "chests": {"areas": self.choices(self.areas, k=3), "contents": [*self.items(2), "key", "explosive-orb"]},
            "doors": {f"d{number}": self.door(way) for number, way in enumerate(self.some(passages, 2))},
            "things": self.things(),
            "items": {
                "picks": {"manipulation": "1Y", "gives": {"movement": 1}},
                "wand": {"use": {"times": 2, "do": self.steps("actor", "here", "item")}},
            },
            "spells": {
                "hex": {"cost": 1, "limit": 1, "reaction": True, "do": self.steps("actor", "here")}
                | self.choice(({}, {"extra_cost": self.number()}))
            },
            "counters": {"alarm": 0, "marks": {"of": "models"}, "soot": {"in": "anywhere", "start": 1}},
            "face_down": self.face_down(),
            "actions": {f"act{number}": self.action() for number in range(2)},
            "special": {f"rule{number}": self.rule() for number in range(self.randint(0, 6))},
            "modifiers": {
                f"aura{number}": {"while": self.choice((self.condition(), {"who": "actor", "in": self.places()}))}
                | self.borne("who")
                for number in range(2)
            },
            "victory": {"heroes": {"dead": ["u0", "u1"]}, "overlord": {"counter": "alarm", "at_least": 30}},
        }

    def bundled_board(self):
        """Play starts in a few areas that lie together, so that the sides meet. A passage leads somewhere far."""
        name, path = self.choice(list(bundled(BOARDS).items()))
        board = load_board(path)
        usable = [number for number, area in enumerate(board.areas) if not area.closed]
        near = [self.choice(usable)]
        for _ in range(self.randint(2, 6)):
            beside = {area for way in board.borders if set(way) & set(near) for area in way if area in usable}
            near.append(self.choice(sorted(beside - set(near))))
        self.areas = [board.names[area].id for area in near]
        self.room = {board.names[area].id: board.areas[area].capacity for area in near}
        self.board_areas = {name: {"capacity": room} for name, room in self.room.items()}
        far = board.names[self.choice([area for area in usable if area not in near])].id
        passage = self.border("passage", self.areas[0], far)
        return {"base": name, "areas": self.board_areas, "borders": [passage]}

    def border(self, kind, origin, to):
        ends = {"from": origin, "to": to, "fall": "2O"} if kind == "drop" else {"between": [origin, to]}
        more = {"secret": self.chance(0.5), "free_for": self.some(("h0", *UNITS), 2)} if kind == "passage" else {}
        return {"kind": kind, **ends, **more}

    def board(self):
        self.areas = [f"z{number}" for number in range(self.randint(3, 7))]
        areas = {
            name: {"capacity": self.randint(2, 6), "elevation": self.choice((0, 0, 1))}
            | {flag: self.chance(0.12) for flag in ("indoors", "water", "stairs", "furniture", "unstable", "slush")}
            for name in self.areas
        }
        for area in areas.values():
            area["deadly"] = area["water"] and self.chance(0.5)
        self.room = {name: area["capacity"] for name, area in areas.items()}
        self.board_areas = areas
        pairs = {(self.choice(self.areas[:number]), name) for number, name in enumerate(self.areas) if number}
        pairs |= {tuple(sorted(self.sample(self.areas, 2))) for _ in self.areas}
        borders = [self.border(self.choice(BORDERS), origin, to) for origin, to in sorted(pairs)]
        sight = {name: self.some([other for other in self.areas if other != name], 3) for name in self.areas}
        line = {"between": [self.areas[0], self.areas[2]], "through": [self.areas[1]]}
        return {"areas": areas, "borders": borders, "sight": sight, "sight_lines": [line]}

    def stand(self, size=1):
        """An area with room for a model, made larger if need be."""
        area = self.choice(self.areas)
        self.board_areas[area]["capacity"] += max(0, size - self.room[area])
        self.room[area] = max(0, self.room[area] - size)
        return area

    def items(self, most):
        """Most cards only weigh or add dice, so those with a rule get a second chance."""
        ruled = [name for name, item in self.catalog.items.items() if item.gives or item.use or item.lock_gems]
        return self.some([*self.catalog.items, *ruled, *["picks", "wand"] * 4], most)

    def spells(self, side):
        allowed = [name for name, spell in self.catalog.spells.items() if spell.do and spell.side in (None, side)]
        return self.some(allowed, 4) + self.some(["hex"], 1)

    def hero(self):
        sheet = self.choice(list(self.catalog.sheets))
        printed = {
            "sheet": sheet,
            "area": self.stand(self.catalog.sheets[sheet].size),
            "fatigue": self.randint(0, 2),
            "items": self.items(3),
            "spells": self.spells("heroes"),
        }
        if self.chance(0.3):
            return printed
        skills = {*self.some(self.catalog.skills, 9), "spell-caster", *(["leadership"] if self.chance(0.6) else [])}
        return printed | {
            "skills": [{"name": skill, "lost_at": self.randint(5, 14)} for skill in sorted(skills)],
            "encumbrance": {"max": self.randint(6, 12), "slowed_at": [8, 11]},
        }

    def printed_unit(self, side):
        tile = self.choice(list(self.catalog.tiles))
        size = self.catalog.tiles[tile].size
        return {
            "tile": tile,
            "life": self.choice((1, 1, 3)),
            "stock": self.randint(0, 1),
            "areas": [self.stand(size) for _ in range(self.randint(1, 3 if size == 1 else 1))],
            "items": self.items(1),
            "spells": self.spells(side),
        }

    def unit(self, side):
        if self.chance(0.3):
            return self.printed_unit(side)
        size = self.choice((1, 1, 1, 2, 4))
        return {
            "movement": self.randint(1, 4),
            "armor": self.randint(0, 2),
            "melee": self.choice(POTS),
            **({"ranged": self.choice(POTS)} if self.chance(0.4) else {}),
            **({"poison": "1Y"} if self.chance(0.15) else {}),
            "life": self.choice((1, 1, 3)),
            "size": size,
            "reinforcement": self.randint(1, 2),
            "stock": self.randint(0, 1),
            "areas": [self.stand(size) for _ in range(self.randint(1, 3 if size == 1 else 1))],
            "skills": sorted({*self.some(self.catalog.skills, 7), *self.some(["spell-caster"], 1)}),
            "items": self.items(1),
            "spells": self.spells(side),
            "tags": self.some(["undead", "tentacles"], 2),
        }

    def ally(self):
        return self.unit("heroes") | {"tags": self.some(["demon"], 1)}

    def oddities(self):
        """A neutral beast in two parts."""
        beast = {"movement": 2, "armor": 0, "melee": "1R", "life": 3, "side": "neutral"}
        return {
            "beast": beast | {"areas": [self.stand()], "stock": 1, "shares_life_with": self.choice(("beast", "altar"))}
        }

    def face_down(self):
        def dealt(**keys):
            return {"by": self.choice((*SIDES, "chance")), **keys} | self.choice(({}, {"known_to": self.choice(SIDES)}))

        return {
            "worth": dealt(on=["token", "gold"], values=[1, 1, 2, 3]),
            "plot": dealt(values=["feint", "raid", "wait"]),
        }

    def door(self, between):
        return {"between": between} | self.choice(({}, {"difficulty": 2}, {"key": "key"}, {"life": 2, "locked": True}))

    def things(self):
        def somewhere(**keys):
            return {"area": self.choice(self.areas), **keys}

        return {
            "idol": {"encumbrance": 3, "hidden_among": self.areas[:3]},
            "hostage": somewhere(hostage=True) if self.chance(0.2) else somewhere(encumbrance=6, life=2),
            "altar": somewhere(life=3, armor=1),
            "barricade": somewhere(
                wreckable=True, **self.choice(({"move_cost": 1}, {"blocks_movement": True, "life": 1}))
            ),
            "chair": somewhere(improvised="1Y"),
            "cloud": somewhere(cloud="1Y") if self.chance(0.3) else {"cloud": "1Y"},
            "token": {"stock": 2, "encumbrance": 1},
            "well": somewhere(),
            "dagger": somewhere(),
            "gold": somewhere(
                encumbrance=2, picked_up_by={"who": "units", "price": self.choice(("free", {"gems": 1}))}
            ),
            "screen": {"blocks_sight": True, "blocks_movement": True, "life": 1, "attacked_by": "heroes"},
        }
