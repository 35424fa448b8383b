"""A small scenario to add rules to, and the engine run as plain Python, where every index is checked."""

import random

import pytest

from sim.engine.legal_actions import SEVERAL, Legal, list_into
from sim.engine.legality import permits
from sim.engine.machine import advance, new_game
from sim.engine.rules.setup import lay_out
from sim.engine.state.actions import PASS, Act, action, kind_of
from sim.engine.state.codes import Place, Side, Zone
from sim.engine.state.game import OVERLORD_PURSE, Decision
from sim.jit.bits import NONE
from sim.scenario.load import load_text
from sim.scenario.text.mistakes import ScenarioError

# Every die shows 1, so that a pot's total is its size.
BASE = """format = 1
name = "Test"
rounds = 4
dice = { yellow = [1, 1, 1, 1, 1, 1], orange = [1, 1, 1, 1, 1, 1], red = [1, 1, 1, 1, 1, 1] }

[board]
areas = { road = { edge = true }, gate = {}, yard = {}, tower = {} }
borders = [{ between = ["road", "gate"] }, { between = ["gate", "yard"] }, { between = ["yard", "tower"] }]
sight = { road = ["gate", "yard"], gate = ["yard"], yard = ["tower"] }

[heroes.conan]
area = "road"
items = ["sword"]

[heroes.hadrathus]
area = "road"
fatigue = 3

[overlord]
reserve = 6
fatigue = 4
recovery = 0
river = ["guards", "captain", "event"]

[units.guards]
tile = "bossonian-guards"
areas = ["yard", "yard"]

[units.captain]
life = 9
areas = ["tower"]

[victory]
time_out = "overlord"
"""


def load(more="", *settings):
    return load_text(BASE + more, settings=settings)


def mistakes(text, *settings):
    with pytest.raises(ScenarioError) as refusal:
        load_text(text, settings=settings)
    return refusal.value.mistakes


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


class Play:
    """One game, driven by names. Rerolls, Guards and reactions are declined, and heroes are aggressive."""

    _ASKED = (Decision.HERO_ACTION, Decision.TILE, Decision.UNIT_ACTION, Decision.CHOICE, Decision.REINFORCE)

    def __init__(self, scenario, seed=1):
        self.scenario, self.names = scenario, scenario.names
        self.game = new_game(scenario.record)
        self._legal = Legal()
        lay_out(self.game, seed, 0)
        advance.py_func(self.game, SEVERAL)

    def index(self, kind, name):
        return NONE if name is None else [label.id for label in getattr(self.names, kind)].index(name)

    def legal(self):
        list_into(self.game, self._legal)
        return self._legal.actions[: self._legal.count]

    def skip(self):
        while not self.game.over and self.game.decision not in self._ASKED:
            advance.py_func(self.game, self.legal()[0])
        return self

    def can(self, move):
        return permits(self.skip().game, move)

    def do(self, move):
        assert self.can(move)
        advance.py_func(self.game, move)
        return self.skip()

    def moving(self, who, to):
        return action(Act.MOVE, self.index("pieces", who), self.index("areas", to))

    def move(self, who, *path):
        for area in path:
            self.do(self.moving(who, area))
        return self

    def using(self, who, ability, at=None, *, area=None, gems=0):
        target = self.index("areas", area) if area else self.index("pieces", at)
        return action(Act.USE, self.index("pieces", who), target, self.index("abilities", ability), gems)

    def use(self, *args, **keywords):
        return self.do(self.using(*args, **keywords))

    def acting(self, kind, who, target=None, item=None, gems=0):
        return action(kind, *(self.index("pieces", name) for name in (who, target, item)), gems)

    def act(self, *args, **keywords):
        return self.do(self.acting(*args, **keywords))

    def choose(self, kind, name):
        return self.do(action(Act.CHOOSE, NONE, self.index(kind, name)))

    def activate(self, tile):
        self.pass_until(lambda game: game.active == Side.OVERLORD)
        return self.do(action(Act.ACTIVATE, NONE, self.index("tiles", tile)))

    def pass_until(self, reached):
        while not (self.skip().game.over or reached(self.game)):
            self.do(PASS)
        return self

    def at_random(self, most, seed=1):
        """Each kind of action is as likely as the next, or play would be all throws."""
        chance = random.Random(seed)
        for _ in range(most):
            if self.game.over:
                break
            legal = self.legal()
            kind = chance.choice(sorted({kind_of(move) for move in legal}))
            advance.py_func(self.game, chance.choice([move for move in legal if kind_of(move) == kind]))
        return self

    def piece(self, name):
        return self.game.pieces[self.index("pieces", name)]

    def where(self, name):
        """An area, a holder, or a place such as `dead`."""
        piece = self.piece(name)
        if piece.place == Place.BOARD:
            return self.names.areas[piece.area].id
        return self.names.pieces[piece.holder].id if piece.place == Place.HELD else Place(piece.place).name.lower()

    def gems(self, name, zone):
        purse = OVERLORD_PURSE if name == "overlord" else self.index("pieces", name)
        return self.game.purses[purse].gems[Zone[zone.upper()]]

    def counter(self, name):
        return self.game.counters[self.index("counters", name)]

    def river(self):
        return [self.names.tiles[tile].id for tile in self.game.river[: self.game.river_length]]

    def result(self):
        return self.game.over and (Side(self.game.winner).name.lower(), self.names.endings[self.game.ending].name)


def play(more="", *settings):
    return Play(load(more, *settings)).skip()
