"""Seeded rules that use every trigger, step, test and change, on the cast of a `generated` scenario."""

import random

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


class RuleAuthor(random.Random):
    """Needs `areas` and `catalog`."""

    def some(self, among, most):
        return self.sample(list(among), self.randint(0, min(most, len(among))))

    def chance(self, odds):
        return self.random() < odds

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
        measures += [{"room": "u0"}, {"max_encumbrance": "h0"}, {"exertion_limit": {"who": "h0", "on": "move"}}]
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
            {"put": "screen", "between": [where, {"adjacent_to": self.places(*known)}]},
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
