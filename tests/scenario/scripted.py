"""A whole game of a bundled scenario, scripted in a few words, by legal actions and with no policy.

    game = Script("mad-shaman").play("ngora walk great-hut, kill zogar-sag", "zelata walk south-hut, open chest-3 1")
    assert game.finish() == ("heroes", "Zogar Sag dead")

Each string is one model's errand, and the errands run side by side. An order waits until it is legal, over as many
turns as it takes; tiles are activated and allies commanded as needed. Whoever has no errand declines all that he can.

| order | does |
|---|---|
| `walk X`, `run X` | goes to an area or a piece, saving its gems or not. It fights only those who block it |
| `kill X [GEMS]` | runs to it and strikes until it is off the board, with at most so many gems a blow |
| `carry X Y` | runs to the thing X, and with it to Y or `out` of the board, picking it up as often as it has to |
| `rest` | is Cautious for the next turn |
| `wait N` | waits for round N |
| any other | an action as `Table` writes it, less the actor: `pick-up head`, `use devour guards-1`, `choose yard` |

The errand of `overlord` or `heroes` holds actions that have no actor: "overlord activate event, choose volley".
Every die shows `face`, by default 2, which all three colours have.
"""

import heapq
from collections import deque

from sim.engine.legality import actors
from sim.engine.machine import apply, is_legal
from sim.engine.queries.board import areas_of, crossing_cost, has_room, is_blocked, move_hindering
from sim.engine.queries.exertion import base_points
from sim.engine.queries.stats import enemies_of
from sim.engine.state.actions import PASS, Act, action, actor_of, amount_of, item_of, kind_of, target_of
from sim.engine.state.codes import Place, Tag
from sim.engine.state.game import Decision
from sim.engine.state.limits import MAX_DICE
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first
from sim.scenario.load import load_scenario
from tests.support.table import Table

_SIDES = ("heroes", "overlord")
_TURNS = (Decision.HERO_ACTION, Decision.TILE, Decision.UNIT_ACTION)


class Script(Table):
    """`settings` are those of --set, for a test of one rule; a whole game starts from the real set-up."""

    def __init__(self, name, *settings, face=2, seed=1):
        super().__init__(load_scenario(name, settings=settings), stances=False, seed=seed)
        self.game.recording = False  # a whole game would fill the journal
        self.face = face

    def play(self, *errands):
        """Until all are done and play is back in a turn, or the game is over."""
        todo = {who: deque(orders.split(", ")) for who, orders in (errand.split(" ", 1) for errand in errands)}
        while not self.game.over:
            move = next(filter(None, (self._next_move(who, orders) for who, orders in todo.items())), None)
            busy = [who for who, orders in todo.items() if orders]
            if not (move or busy) and self.decision in _TURNS:
                return self
            self._apply(move or self._call_on(busy) or self._idle_move())
        left = {who: list(orders) for who, orders in todo.items() if len(orders) > 1}
        assert not left, f"the game ended in round {self.game.round}, {self.result()}, before {left}"
        return self

    def do(self, text):
        """One action now, written as for `Table`. Rerolls and Guards are declined."""
        assert self.can(text), f"illegal at {self.decision.name}: {text}"
        self._apply(self.action(text))
        while self.decision not in (*_TURNS, Decision.CHOICE, Decision.REINFORCE, Decision.NOTHING):
            self._apply(self._idle_move())
        return self

    def finish(self):
        """Everyone idles to the end. Gives the winner and the reason."""
        while not self.game.over:
            self._apply(self._idle_move())
        return self.result()

    def result(self):
        return self.game.over and (self.winner, self.names.endings[self.game.ending].name)

    def _apply(self, move):
        secrets = self.game.secrets
        secrets.forced_count, secrets.forced[:] = MAX_DICE, [self.face] * MAX_DICE
        assert apply(self.game, move)

    def _idle_move(self):
        if self.decision == Decision.LOOT:
            return self.legal()[-1]
        return PASS if is_legal(self.game, PASS) else self.legal()[0]

    def _call_on(self, busy):
        """The tile or the command that lets one of these act."""
        for model in (self.index(who) for who in busy if who not in _SIDES):
            tiles = self.game.scenario.units[self.game.scenario.pieces[model].unit].tiles
            calls = [action(Act.ACTIVATE, NONE, tile) for tile in sorted(tiles, key=self._slot)]
            calls += [action(Act.COMMAND, hero, model) for hero in self.game.scenario.heroes]
            if move := next(filter(self._legal_or_none, calls), None):
                return move
        return None

    def _slot(self, tile):
        return [*self.game.river[: self.game.river_length], tile].index(tile)

    def _legal_or_none(self, move):
        return move if is_legal(self.game, move) else None

    def _next_move(self, who, orders):
        """It drops the orders that are done, and one that this move does."""
        while orders:
            verb, *words = orders[0].split()
            if verb not in ("walk", "run", "kill", "carry", "wait"):
                move = self._plain(who, orders[0].replace("rest", "cautious") if verb == "rest" else orders[0])
                if move:
                    orders.popleft()
                return move
            if verb == "wait":
                if self.game.round < int(words[0]):
                    return None
            elif verb == "kill":
                if self.piece(words[0]).place == Place.BOARD:
                    return self._attack(self.index(who), *words)
            elif verb == "carry":
                if not self._has_brought(who, *words):
                    return self._carry(who, *words)
            elif self.piece(who).area not in self._areas(words[0]):
                return self._step(self.index(who), words[0], hurry=verb == "run")
            orders.popleft()
        return None

    def _plain(self, who, order):
        if order.startswith("choose"):
            if self.decision != Decision.CHOICE or not self._is_offered(order.split()[1]):
                return None
        elif who not in _SIDES:
            order = f"{who} {order}"
        return self._legal_or_none(self.action(order))

    def _is_offered(self, word):
        if word.isdigit():
            return True
        return any(getattr(self.names, self._choosing())[member].id == word for member in top(self.game).members)

    def _areas(self, name):
        if name == "out":
            return list(self.game.tags[Tag.EXITS])
        areas = [area.id for area in self.names.areas]
        return [areas.index(name)] if name in areas else list(areas_of(self.game, self.index(name)))

    def _has_brought(self, who, thing, goal):
        if goal == "out":
            return self.where(thing) == "fled"
        return self.where(thing) == who and self.piece(who).area in self._areas(goal)

    def _carry(self, who, thing, goal):
        model, is_held = self.index(who), self.where(thing) == who
        if is_held and self.piece(who).area in self._areas(goal):
            return self._plain(who, "flee")
        if is_held or self.piece(who).area not in self._areas(thing):
            return self._step(model, goal if is_held else thing, hurry=True)
        if model in self.game.scenario.heroes:
            return self._plain(who, f"pick-up {thing}")
        return self._plain(who, f"use {thing.rstrip('-0123456789')}-pick-up {thing}")

    def _attack(self, model, prey, gems=MAX_DICE):
        is_there = self.game.pieces[model].area in self._areas(prey)
        return self._blow(model, self.index(prey), int(gems)) if is_there else self._step(model, prey, hurry=True)

    def _blow(self, model, prey, gems):
        blows = {
            (kind_of(move) == Act.MELEE, item_of(move) != NONE, amount_of(move)): move
            for move in (self.legal() if self.decision in _TURNS else ())
            if kind_of(move) in (Act.MELEE, Act.RANGED) and (actor_of(move), target_of(move)) == (model, prey)
            if amount_of(move) <= gems
        }
        return blows[max(blows)] if blows else None

    def _step(self, model, goal, hurry):
        game, here = self.game, self.game.pieces[model].area
        may_act = self.decision in _TURNS and model in actors(game)
        if not may_act or (to := self._first_step(model, self._areas(goal))) is None:
            return None
        if is_blocked(game, model, here):
            return self._blow(model, first(game.areas[here].pieces & game.blockers & enemies_of(game, model)), 2)
        cost = crossing_cost(game, model, here, to) + move_hindering(game, model, here)
        can_wait = not hurry and cost > base_points(game, model) and cost <= game.pieces[model].movement
        return None if can_wait else self._legal_or_none(action(Act.MOVE, model, to))

    def _first_step(self, model, goals):
        """Of the cheapest way, which leaps no gap and wrecks no wall."""
        game = self.game
        frontier, seen = [(0, game.pieces[model].area, None)], set()
        while frontier:
            spent, area, step = heapq.heappop(frontier)
            if area in goals:
                return step
            if area not in seen:
                seen.add(area)
                for to in set(game.scenario.areas[area].neighbours) - seen:
                    if (cost := crossing_cost(game, model, area, to)) < NO_WAY and has_room(game, model, to):
                        heapq.heappush(frontier, (spent + cost, to, to if step is None else step))
        return None
