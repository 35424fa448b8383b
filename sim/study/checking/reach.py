"""Where each model could ever get to, given unlimited time and every door that its side could open."""

from __future__ import annotations

from itertools import product

from sim.ai.analysis.script_trees import tree
from sim.engine.machine import new_game
from sim.engine.queries.board import border, crossing_cost, water_cost
from sim.engine.rules.movement import WRECKING_COST, is_wreckable, ways_out
from sim.engine.rules.placing import set_down
from sim.engine.state.codes import Ban, Edge, Place, Right, Side, Skill, Stat
from sim.engine.state.scenario import NO_WAY
from sim.engine.state.script import Effect
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.study.checking.outlook import Outlook

Ways = dict[int, dict[int, int]]  # the movement points from each area to the next


class Reach:
    """The engine's own rules of movement, on an empty board where each model has every skill that it could gain."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._record = outlook, outlook.record
        self._everywhere = Bits.of(range(self._record.area_count))
        self._game = new_game(self._record)
        self._ways: dict[tuple[int, int, int], Ways] = {}
        borders = [self._record.borders[index] for index in range(self._record.border_count)]
        self._privileged = Bits.of(model for way in borders for model in way.free_for)
        self._areas: dict[int, Bits] = {}
        self._standing = Bits.of(t for t in self._record.obstacles if self._record.pieces[t].place == Place.BOARD)
        for thing in self._standing:
            set_down(self._game, thing, Place.BOARD, self._record.pieces[thing].area)
        for model in self._record.models:
            state, lifted = self._game.pieces[model], 0
            for modifier in outlook.modifiers(model):
                lifted |= modifier.lifts
            state.skills, state.bans = outlook.skills(model), self._record.pieces[model].bans & ~lifted
        if (tag := self._record.water_tag) != NONE:  # only what no rule drains
            drained = (deed.who for deed in outlook.deeds(Effect.UNTAG) if deed.step.value == tag)
            self._game.tags[tag] = self._record.tags[tag] - Bits.of(area for areas in drained for area in areas)
        for deed in outlook.deeds(Effect.BREACH):
            for area, other in product(
                deed.who & self._everywhere, tree(self._record, deed.step.where).at_most() & self._everywhere
            ):
                if border(self._game, area, other).edge == Edge.WALL:
                    self._game.areas[area].breached |= only(other)
                    self._game.areas[other].breached |= only(area)
        self._open_all_doors()

    def _open_all_doors(self) -> None:
        """A door opened can lead to the key of the next."""
        while True:
            self._ways.clear()
            self._areas = {model: self.spread(model, self.entries(model)) for model in self._record.models}
            gone = Bits.of(thing for thing in self._standing if self._can_be_cleared(thing))
            if not gone:
                return
            self._standing -= gone
            for area in self._everywhere:
                self._game.areas[area].pieces -= gone

    def _can_be_cleared(self, thing: int) -> bool:
        spec, heroes = self._record.pieces[thing], self._record.heroes
        passable = self._record.rights_in_play & (Right.OPEN_DOORS | Right.IGNORE_OBSTACLES)
        if spec.life or passable or self.is_removed_by_rule(thing):
            return True
        return bool(spec.card.difficulty) or any(self.can_get(heroes, key) for key in spec.card.keys)

    def is_removed_by_rule(self, piece: int) -> bool:
        return any(deed.step.value in (Place.DEAD, Place.STOCK) for deed in self._outlook.deeds(Effect.PUT, piece))

    def ways(self, model: int) -> Ways:
        state = self._game.pieces[model]
        key = state.skills, state.bans, model if model in self._privileged else NONE
        if key not in self._ways:
            self._ways[key] = {
                area: {to: cost for to in ways_out(self._game, area) if (cost := self._cost(model, area, to)) < NO_WAY}
                for area in self._everywhere
            }
        return self._ways[key]

    def _cost(self, model: int, origin: int, to: int) -> int:
        game = self._game
        skills, way = game.pieces[model].skills, border(game, origin, to)
        if game.pieces[model].bans & Ban.MOVE:
            return NO_WAY
        cost = crossing_cost(game, model, origin, to)
        if water_cost(game, model, origin, to) < NO_WAY:
            if way.edge == Edge.GAP and skills & Skill.LEAP:
                return way.cost
            if self._record.skills_in_play & Skill.WALL_WRECKER and is_wreckable(game, origin, to):
                return min(cost, WRECKING_COST)  # others can follow through the breach
        return cost

    def entries(self, piece: int) -> Bits:
        """Where it starts, and where a rule could put it."""
        spec, outlook = self._record.pieces[piece], self._outlook
        areas = only(spec.area) | only(spec.beyond) if spec.place == Place.BOARD else EMPTY
        deeds = [deed for deed in outlook.deeds(Effect.PUT, piece) if deed.step.value == Place.BOARD]
        deeds += outlook.deeds(Effect.HIDE, piece) + outlook.deeds(Effect.PUT_BETWEEN, piece)
        if spec.unit != NONE and self._record.units[spec.unit].reinforcement_cost:
            deeds += outlook.deeds(Effect.REINFORCE, piece)
        for deed in deeds:
            if not (deed.fallen and spec.unit == NONE and self._is_dropped(deed.step.where)):
                areas |= tree(self._record, deed.step.where).at_most()
        return areas & self._everywhere

    def _is_dropped(self, where: int) -> bool:
        return not self._everywhere - tree(self._record, where).at_most()

    def spread(self, model: int, areas: Bits) -> Bits:
        ways, queue = self.ways(model), list(areas)
        for area in queue:
            queue += [to for to in ways[area] if to not in queue and self._record.areas[to].capacity]
        return Bits.of(queue)

    def areas_of(self, models: Bits) -> Bits:
        return Bits.of(area for model in models & self._record.models for area in self._areas[model])

    def can_strike(self, models: Bits, piece: int) -> bool:
        """Whether they could ever share an area with it, or see it."""
        ours = self.areas_of(models)
        seen = ours | Bits.of(to for area in ours for to in self._record.areas[area].sight - self._screened(area))
        return bool(seen & (self._areas[piece] if piece in self._areas else self.entries(piece)))

    def _screened(self, area: int) -> Bits:
        shut = (door for door in self._standing if self._record.pieces[door].card.blocks_movement)
        return Bits.of(to for door in shut for to in self._record.cuts[door][area])

    def can_get(self, models: Bits, thing: int) -> bool:
        record, spec, ours = self._record, self._record.pieces[thing], self.areas_of(models)
        if spec.place == Place.HELD:
            return bool(self._areas[spec.holder] & ours)
        if spec.place == Place.DECK:
            return any(record.pieces[chest].card.chest and self.entries(chest) & ours for chest in record.things)
        for deed in self._outlook.deeds(Effect.PUT, thing):
            dropped = deed.step.value == Place.BOARD and deed.fallen and self._is_dropped(deed.step.where)
            if deed.step.value == Place.HELD or (
                dropped and (deed.fallen & record.things or self.areas_of(deed.fallen) & ours)
            ):
                return True
        return bool(self.entries(thing) & ours)

    def stops(self, model: int) -> Bits:
        """Where a large model could end an activation: it crosses an area too small for it, but cannot stay."""
        record, ways = self._record, self.ways(model)
        spec = record.pieces[model]
        faster = any(modifier.stat == Stat.MOVEMENT for modifier in self._outlook.modifiers(model))
        points = NO_WAY if faster or spec.side == Side.HEROES else 2 * record.units[spec.unit].movement  # OL-5
        left = dict.fromkeys(self.entries(model), points)
        queue = list(left)
        for area in queue:
            for to, cost in ways[area].items():
                rest = points if record.areas[to].capacity >= spec.size else left[area] - cost
                if cost <= left[area] and record.areas[to].capacity and rest > left.get(to, -1):
                    left[to] = rest
                    queue.append(to)
        return Bits.of(area for area in left if record.areas[area].capacity >= spec.size)
