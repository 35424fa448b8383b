"""Seeded scenarios that mix every card, skill, terrain, option, trigger and effect. They need not make sense."""

import random

from sim.scenario.boards import load_board
from sim.scenario.catalog import load_catalog
from sim.scenario.files import BOARDS, bundled
from sim.scenario.load import load_tables
from sim.scenario.models.scenario import Options

BORDERS = ("open", "open", "open", "open", "flap", "wooden-wall", "wall", "cliff", "climb", "rubble", "drop", "leap")
BORDERS += ("window", "passage")
DEEDS = ("move", "attack", "melee", "shoot", "cast", "manipulate", "use-benefits", "flee", "cross-doors", "be-hurt")
DEEDS += ("hinder", "buy-movement", "buy-guard", "buy-rerolls", "jump-down", "be-attacked", "be-shot")
SIDES = ("heroes", "overlord")
ROLLS = ("melee", "ranged", "guard", "manipulation")
DURATIONS = ("end-of-game", "end-of-turn", "end-of-round", "end-of-activation", "end-of-enemy-turn", "roused")
DURATIONS += ("end-of-own-turn", "next-move")
ZONES = ("reserve", "spent", "fatigue", "aside")
POTS = ("1Y", "1O~", "1R", "2Y~", "1R+1O", "2R~")
THINGS = ("idol", "hostage", "altar", "barricade", "chair", "cloud", "token", "doors", "chests", "weapons")
UNITS = ("u0", "u1", "u2", "u3")


def generated_scenario(seed):
    return load_tables(_Author(seed).scenario(), label=f"generated-{seed}")


class _Author(random.Random):
    def some(self, among, most):
        return self.sample(list(among), self.randint(0, min(most, len(among))))

    def chance(self, odds):
        return self.random() < odds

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

    def models(self, *known):
        named = ["heroes", "units", "minions", "allies", "models", *UNITS, "h0", {"in": self.choice(self.areas)}]
        named += [{"is": "units", "nearest_to": "h0"}, {"skill": "flying"}, {"state": "dead"}, {"holding": "weapons"}]
        named += [{"side": self.choice((*SIDES, "neutral"))}, {"having": {"counter": "marks", "at_least": 1}}]
        named += [{"is": "models", "fell_in": self.choice(self.areas)}]
        return self.choice(named + [word for word in known if word in ("actor", "target")] * 6)

    def places(self, *known):
        near = [{"adjacent_to": "h0"}, {"in_sight_of": "u1"}, {"one_step_from": "u0"}, {"with_room_for": "u2"}, "h0"]
        near += [{"one_step_from": "u0", "towards": "heroes"}, {"having": {"counter": "soot", "at_most": 1}}]
        near += [{"where_fell": "units"}, {"landing": {"from": "h0", "towards": "u1", "successes": 1}}]
        return self.choice([*self.areas, *near, *[word for word in known if word in ("here", "from")] * 4])

    def number(self):
        measures = [{"count": "heroes"}, {"life": "u0"}, {"distance": ["h0", "u1"]}, {"difference": [1, "round"]}]
        measures += [
            {"quotient": [5, "alarm"]},
            {"hindering": "models"},
            {"greatest": [2, {"value": "things"}]},
            {"slot_of": self.tiles()},
        ]
        measures += [{"can_spend": {"who": "h0", "on": self.choice(("move", "movement"))}}, {"move_cost": ["h0", "u1"]}]
        return self.choice([1, 2, 3, "alarm", {"counter": "marks", "of": "h0"}, *measures])

    def tiles(self, *known):
        tests = [{"face": "down"}, {"slot": 2}, {"of": "minions", "end": "last"}, {"state": "aside"}, "tiles", "event"]
        return self.choice([*UNITS, *tests, *["tile"] * 6 * ("tile" in known)])

    def dice(self):
        return self.choice((*POTS, {"dice": "1Y", "times": self.number()}))

    def condition(self):
        return self.choice(
            [
                {"counter": "alarm", "at_most": self.number()},
                {"who": self.models(), "in": self.places()},
                {"turn": "overlord"},
                {"not": {"dead": "u2"}},
                {"reserve": "h0", "at_least": 4},
                {"who": "plot", "state": "any", "showing": "raid"},
            ]
        )

    def change(self):
        figures = [{"movement": -1}, {"armor": 1}, {"melee": "1Y"}, {"move_cost": 1}, {"spell_tax": 1}]
        figures += [{"upgrade": ["melee", "guard"]}, {"passes_walls": True}]
        figures += [{"encumbrance": -3}, {"other_attacks": "1Y"}]
        skill = self.choice(list(self.catalog.skills))
        return self.choice([*figures, {"gains": skill}, {"loses": skill}, {"cannot": self.choice(DEEDS)}])

    def borne(self, key, *known):
        """A change, and under `key` those whom it can mean something to."""
        amount, where = self.number(), self.places(*known)
        numbers = ("armor_is", "movement", "melee_bonus", "ranged_bonus", "guard_bonus", "manipulation_bonus", "range")
        for_any = [
            {self.choice((*numbers, "encumbrance", "leap_difficulty")): amount},
            {self.choice(("melee", "melee_is", "ranged_is")): self.dice()},
            {"armor": 2, "how": "melee", "against": self.models(*known)},
            {"cannot": "move", self.choice(("into", "from")): where},
            {"move_cost": self.choice((-1, amount)), "into": where},
            {"can": self.choice(("attack-friends", "strike-adjacent", "open-doors", "ignore-obstacles"))},
            {"spell_gems": "alarm"},
            {"can": "hinder"},
        ]
        for_units = [{"side": side} for side in (*SIDES, "neutral")] + [{"reinforcement_cost": 1, "into": where}]
        for_units += [{"cannot": deed} for deed in ("be-commanded", "be-activated", "be-reinforced")]
        for_heroes = [{"cannot": deed, "with": "weapons"} for deed in ("pick-up", "drop", "throw")]
        for_heroes += [
            {"cannot": "be-aggressive"},
            {"cannot": self.choice(("command", "buy-guard")), "allies": "allies"},
        ]
        return self.choice(
            [
                *[
                    {key: self.models(*known), **change}
                    for change in (self.change(), self.change(), self.choice(for_any), self.choice(for_any))
                ],
                {key: self.choice((*UNITS, "models")), **self.choice(for_units)},
                {key: "heroes", **self.choice(for_heroes)},
                self.choice(({key: "altar", "can": "be-shielded"}, {key: "chests", "difficulty": amount})),
            ]
        )

    def steps(self, *known, depth=0):
        return [step for _ in range(self.randint(1, 2)) for step in self.step(known, depth)]

    def step(self, known, depth):
        who, where, amount = self.models(*known), self.places(*known), self.number()
        thing = self.choice([*THINGS, *(["item"] * 3 if "item" in known else [])])
        unit, other = self.sample(UNITS, 2)
        source, destination = self.sample(ZONES, 2)
        name = f"n{self.getrandbits(32)}"
        plain = [
            {"increase": "alarm", "by": amount},
            {"set": "marks", "of": who, "to": amount},
            {self.choice(("tag", "untag")): "exits", "where": where},
            {"put": who, "in": where},
            {"put": thing, "in": where},
            {"give": self.choice(("idol", "hostage", "token", "weapons")), "to": who},
            {self.choice(("kill", "remove", "flee", "discard")): self.choice((who, unit))},
            {self.choice(("discard", "remove")): thing},
            {"open": "doors"},
            {"hide": thing, "among": where, "by": self.choice(("heroes", "overlord", "chance"))},
            {"search": "things", "in": where},
            {"reveal": "things"},
            {"reinforce": amount, "in": where},
            {self.choice(("attack", "hurt", "poison", "fall")): who, "dice": self.dice()},
            {"attack": {"in": where}, "area": True, "damage": amount},
            {"heal": who, "by": amount},
            {"gems": amount, "of": self.choice((who, "overlord")), "from": source, "to": destination},
            {"gems": 1, "of": who, "from": "reserve", "to": "reserve", "give_to": "h0"},
            {"activate": unit, "by": self.choice(("heroes", "overlord")), "movement": amount, "against": who},
            {"activate": ["units", "allies"], "cannot": "attack"},
            self.choice(({"insert": unit, "slot": 1}, {"withdraw": unit}, {"replace": unit, "with": other})),
            {"swap": [unit, other]},
            *[{"until": self.choice(DURATIONS), "delayed": self.chance(0.3), **self.borne("modify", *known)}] * 3,
            {"coat": "weapons", "dice": "1O"},
            *[self.tile_step(known, amount)] * 3,
            *[self.secret_step(amount)] * 3,
            {self.choice(("increase", "decrease")): "round"},
            {"increase": "soot", "of": where},
            {"reinforce": 3, "in": "anywhere"} | self.choice(({"per_area": 1}, {"where_fallen": True})),
            {"put": "screen", "between": [where, self.places(*known)]},
            {"breach": [where, {"adjacent_to": "h0"}]},
            {"spend": amount, "of": who, "on": self.choice(("guard", "move", "movement"))},
            {"strike": who, "by": self.choice((unit, "beast"))},
            {"activate": "beast", "by": self.choice(SIDES)},
            self.choice(({"vanish": who}, {"exchange": [who, unit]}, {"lend_sight": where, "to": who})),
            {self.choice(("stabilize", "destabilize")): where, "until": self.choice(("end-of-game", "next-turn"))},
        ]
        if depth or self.chance(0.8):
            return [self.choice(plain)]
        inner = self.steps(*known, depth=1)
        return self.choice(
            [
                [{"roll": "1R~", "by": who, "as": name}, {"hurt": self.models(*known), "damage": name}],
                [{"choose": who, "as": name, "by": "heroes"}, {"put": name, "in": where}],
                [{"choose_number": amount, "as": name, "by": "chance"}, {"increase": "alarm", "by": name}],
                [{"each": who, "do": inner}],
                [{"roll_for": self.choice(ROLLS), "by": who, "as": name}, {"increase": "alarm", "by": name}],
                [{"roll": self.dice(), "counting": 2, "as": name}, {"increase": "alarm", "by": name}],
                [
                    {"choose_tile": "tiles", "as": name, "by": self.choice(SIDES), "optional": True},
                    {"insert": name, "slot": 1},
                ],
                [{"each_tile": self.tiles(*known), "as": name, "do": {"heal": name, "by": 1}}],
                [{"if": self.condition(), "then": inner, "else": self.steps(*known, depth=1)}],
            ]
        )

    def tile_step(self, known, amount):
        tiles, until = (
            self.tiles(*known),
            self.choice(("end-of-turn", "end-of-round", "end-of-overlord-turn", "activated")),
        )
        return self.choice(
            [
                {"flip": tiles, "face": self.choice(("up", "down"))},
                {"tax": tiles, "by": amount, "until": until},
                {"bar": tiles, "until": until},
                {self.choice(("release", "dredge", "insert")): tiles},
                {"swap": [tiles, self.tiles()]},
                {"replace": tiles, "with": self.tiles()},
                {"activate_tile": self.choice(UNITS), "moves": self.chance(0.5)},
            ]
        )

    def secret_step(self, amount):
        cards = self.choice(("token", "gold", "plot"))
        return self.choice(
            [
                {"deal": self.choice(("worth", "plot"))},
                {"turn_up": cards},
                {"peek": cards, "by": self.choice(SIDES)},
                {"guess": cards, "value": amount},
                {"rule_out": self.choice((cards, "idol")), "by": self.choice((*SIDES, "chance"))},
                {"increase": "alarm", "by": {"secret_value": "gold"}},
            ]
        )

    def action(self):
        price = self.choice(("free", "simple", "attack", {"complex": 2}, {"gems": 1}, {"movement": 1}))
        aim = self.choice(({}, {"target": {"in": "here"}}))
        doers = "heroes" if price in ("simple", {"complex": 2}) else "models"
        return {
            "who": doers,
            "price": price,
            "times": 1,
            "per": self.choice(("turn", "round", ["turn", "actor"], "area")),
            **aim,
            "do": self.steps("actor", "here", *aim),
        }

    def rule(self):
        blow = ("actor", "target", "item", "here")
        when, known = self.choice(
            [
                *((word, ()) for word in ("setup", "start_of_round", "end_of_round")),
                ({"end_of_turn": "heroes"}, ()),
                ({"activated": self.choice(UNITS)}, ("tile",)),
                ({self.choice(("has_acted", "dredged")): "tiles"}, ("tile",)),
                ({self.choice(("reinforced", "takes_stance")): "models"}, ("actor", "here")),
                ({"rolls": "models"}, ()),
                ({"dies": "models", "how": "melee"}, ("actor", "target", "here")),
                ({"becomes_true": self.condition()}, ()),
                *(
                    ({word: "models"}, ("actor", "here", "from"))
                    for word in ("enters", "enters", "wrecks", "fails_leap")
                ),
                *(({word: "models"}, blow) for word in ("attacked", "hit")),
                ({"dies": ["models", "things"]}, ("actor", "target", "here")),
                *(({word: "things"}, ("actor", "item", "here")) for word in ("taken", "dropped", "explodes")),
                ({"placed": "models"}, ("actor", "here")),
                ({"opened": ["chests", "doors"]}, ("actor", "here")),
                ({"used": "act0"}, ("actor", "here")),
                ({"flees": "models"}, ("actor", "from")),
            ]
        )
        steps = self.steps(*known) + ([{"cancel": True, "leaving": 1}] if when == {"hit": "models"} else [])
        steps = [{"reroll": self.choice(("all", "best", "worst"))}] if when == {"rolls": "models"} else steps
        return {"when": when, "do": steps} | ({"times": 3, "per": "turn"} if self.chance(0.85) else {})
