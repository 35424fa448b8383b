"""Working back from a side's victory conditions to its goals, through the rules that bring them about. Plain Python.

`make` reads a condition down to single wishes: that a number rise, that pieces be somewhere. Where the game's own
actions grant one, it is a goal. Where a step of a rule or an action does, `cause` makes that step's conditions in turn.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sim.ai.analysis.causes import READERS, Cause, owners_of
from sim.ai.analysis.drafts import Draft, Occasion
from sim.ai.analysis.goals import MAX_GOALS, MAX_TESTS, Want
from sim.ai.analysis.milestones import BY_RULE, Ways, bound_of
from sim.ai.analysis.script_trees import ANYTHING, Node, conjuncts, some, tree
from sim.engine.state.codes import Place, Side, Tag
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Aim, Effect, Op, Rule, Slot, Trigger
from sim.jit.bits import EMPTY, Bits, only

_DEEPEST = 8  # rules leading to rules
_MOST_PURSUITS = 2000  # however a scenario's rules lead to each other, reading it must not take long
_SETTERS = {op: effect for effect, ops in READERS.items() for op in ops if op != Op.TAGGED}
_TRUTHS = (Op.NOT, Op.AND, Op.OR, Op.AT_LEAST, Op.EQUAL, Op.ALL_AMONG)
_DONE_ONCE = (Want.KILL, Want.TAKE, Want.OPEN, Want.SEARCH)
_IN_PLAY, _OUT_OF_PLAY = (Place.BOARD, Place.HELD), (Place.DEAD, Place.STOCK, Place.FLED)


class GoalInference:
    def __init__(self, scenario: Scenario, side: Side, causes: Sequence[Cause] = ()) -> None:
        self.scenario, self.side, self.ours, self.causes = scenario, side, scenario.sides[side], causes
        self.drafts: list[Draft] = []
        self.counters: dict[int, int] = {}
        self.ways = Ways(scenario)
        self.martyrs = EMPTY  # its own models whose death it wins by
        self.finishers = EMPTY  # the weapons that a rule asks a blow to be dealt with
        self._within = Draft()  # gives new goals the fields that they do not state
        self._pursued: list[Hashable] = []
        self._pursuits = 0
        self._acts: list[int] = []  # the ability of each ACT goal as it was found

    def derive(self) -> None:
        scenario = self.scenario
        for victory in (scenario.victories[index] for index in range(scenario.victory_count)):
            if victory.side == self.side:
                condition = tree(scenario, victory.condition)
                self.ways.add_condition([condition])
                self.make(condition, True, Occasion())
        for cause in filter(self._wins, self.causes):
            self.ways.add_condition(cause.conditions, BY_RULE)
            with self.giving(serves=self.ways.numbered([BY_RULE])):
                self.cause(("win", cause.at), lambda other, cause=cause: other is cause)  # type: ignore[misc]

    def _wins(self, cause: Cause) -> bool:
        return cause.step.effect == Effect.WIN and cause.step.side == self.side

    def add(self, want: Want, targets: Bits, **more: Any) -> None:
        """A goal, and those that bring in what it needs from beside the board."""
        if not self.note(want, targets, **more):
            return
        if want in (Want.TAKE, Want.CARRY):
            self._bring_in(targets)
        elif want in (Want.KILL, Want.EXIT):
            self._bring_in(self._starting(targets, Place.STOCK))
        if (doers := more.get("who", ANYTHING) & self.ours) == self._starting(doers, Place.STOCK):
            self._bring_in(doers)

    def note(self, want: Want, targets: Bits, **more: Any) -> bool:
        """A goal alone. Whether it is a new one."""
        draft = replace(self._within, want=want, targets=targets, **more)
        somewhere = want in (Want.REACH, Want.HOLD, Want.PROTECT) and (draft.areas or draft.near)
        if not (targets or somewhere) or not draft.who & self.ours:
            return False
        if draft in self.drafts:  # wanted for two reasons, so one of them cannot end it
            index = self.drafts.index(draft)
            known = self.drafts[index]
            serving = known if known.serves and known.requires != draft.requires else draft
            serves = serving.serves | (known.serves if known.requires == draft.requires else EMPTY)
            together = known.together or draft.together
            self.drafts[index] = replace(serving, met_by=known.met_by & draft.met_by, serves=serves, together=together)
            return False
        self.drafts.append(draft)
        return True

    @contextmanager
    def giving(self, **fields: Any) -> Iterator[None]:
        """The goals that are added meanwhile get these fields."""
        outer, self._within = self._within, replace(self._within, **fields)
        yield
        self._within = outer

    def _starting(self, pieces: Bits, *places: int) -> Bits:
        specs = self.scenario.pieces
        return Bits.of(piece for piece in pieces if piece < self.scenario.piece_count and specs[piece].place in places)

    def _portable(self, pieces: Bits) -> Bits:
        return Bits.of(thing for thing in pieces & self.scenario.things if self.scenario.pieces[thing].card.portable)

    # Conditions

    def make(self, node: Node, truth: bool, occasion: Occasion) -> None:
        serves = EMPTY if self._pursued else self.ways.numbered([bound_of(self.scenario, node, truth)])
        with self.giving(met_by=self._within.met_by | self.ways.enough_for(node, truth), serves=serves):
            self._make(node, truth, occasion)

    def _make(self, node: Node, truth: bool, occasion: Occasion) -> None:
        if node.op == Op.NOT:
            self.make(node.operands[0], not truth, occasion)
        elif node.op in (Op.AND, Op.OR):
            for operand in node.operands:
                self.make(operand, truth, occasion)
        elif node.op == Op.AT_LEAST:
            self._reach(node.operands[0], truth, node.operands[1].estimate(), occasion)
            self._reach(node.operands[1], not truth, node.operands[0].estimate(), occasion)
        elif node.op == Op.EQUAL and node.operands[1].op == Op.NUMBER:
            quantity, bound = node.operands[0], node.operands[1].value
            if quantity.op == Op.SLOT and truth:
                occasion.narrow(quantity.value, only(bound) if bound >= 0 else EMPTY)
            start = self.scenario.counters[quantity.value] if quantity.op == Op.COUNTER else 0
            self._reach(quantity, bound > start if truth else bound <= start, bound, occasion)
        elif node.op == Op.ALL_AMONG and truth:
            with self.giving(together=len(node.operands[0].at_most() & self.ours) > 1):
                self.fill(Node(Op.BOTH, operands=node.operands), True, ANYTHING, occasion)
        elif node.op not in _TRUTHS:
            self._push(node, truth, occasion)

    def _reach(self, quantity: Node, up: bool, bound: int, occasion: Occasion) -> None:
        crowd = up and bound > 1 and quantity.op == Op.COUNT and quantity.uses(Op.PIECES_IN)
        crowd = crowd and bool(quantity.operands[0].at_most() & self.ours)
        occasion.together |= crowd
        with self.giving(together=crowd):
            self._push(quantity, up, occasion)

    def _push(self, node: Node, up: bool, occasion: Occasion) -> None:
        """Make a number rise or fall."""
        if node.op in _TRUTHS:
            self.make(node, up, occasion)
        elif node.op in (Op.COUNT, Op.FACE, Op.SECRET_FACE):
            self.fill(node.operands[0], up, ANYTHING, occasion)
            if node.op == Op.FACE and up:
                self._turn_up(node.operands[0].at_most())
        elif node.op == Op.LIFE and not up:
            self._place(Place.DEAD, node.operands[0].at_most())
        elif node.op == Op.GEMS and self.side == Side.OVERLORD:
            self.add(Want.WOUND, node.operands[0].at_most() & self.scenario.heroes)
        elif node.op in (Op.ADD, Op.MULTIPLY, Op.LESSER, Op.GREATER, Op.SUBTRACT, Op.DIVIDE):
            self._push(node.operands[0], up, occasion)
            self._push(node.operands[1], up != (node.op in (Op.SUBTRACT, Op.DIVIDE)), occasion)
        elif node.op in _SETTERS:
            if node.op == Op.COUNTER:
                self.counters.setdefault(node.value, 1 if up else -1)
            bearers = node.operands[0].at_most() if node.operands else ANYTHING
            wish = (_SETTERS[node.op], node.value)
            self.cause(wish, lambda c: (c.step.effect, c.step.value) == wish and self._raises(c) == up, bearers, up)

    def _raises(self, cause: Cause) -> bool:
        amount = tree(self.scenario, cause.step.amount)
        if amount.op == Op.NUMBER and cause.step.effect == Effect.SET_COUNTER:
            return amount.value > self.scenario.counters[cause.step.value]
        return amount.op != Op.SUBTRACT and amount.estimate() > (amount.op == Op.ADD)

    def fill(self, node: Node, more: bool, among: Bits, occasion: Occasion) -> None:
        """Get some of `among` into a set, or out of it."""
        node, among = node.without_the_carried(), among & node.at_most()
        if node.op in (Op.BOTH, Op.IN_SLOT):
            self._fill_all([part.without_the_carried() for part in conjuncts(node)], more, among, occasion)
        elif node.op in (Op.EITHER, Op.EXCEPT):
            self.fill(node.operands[0], more, among, occasion)
            self.fill(node.operands[1], more != (node.op == Op.EXCEPT), among, occasion)
        elif node.op == Op.UP_TO:
            self._push(node.operands[0], more, occasion)
        elif node.op == Op.TAGGED:
            wish = (Effect.TAG if more else Effect.UNTAG, node.value)
            self.cause(wish, lambda cause: (cause.step.effect, cause.step.value) == wish, among)
        elif node.op == Op.MODIFIED:
            wish = (Effect.MODIFY if more else Effect.UNMODIFY, node.value)
            self.cause(wish, lambda cause: (cause.step.effect, cause.step.value) == wish, among)
        elif node.op in (Op.WITH_TOKENS, Op.WITH_TRACK):
            self.fill(node.operands[0], more, among, occasion)
            with self.giving(enough=node.operands[1].value if more and node.operands[1].op == Op.NUMBER else 0):
                self._push(node, more, occasion)
        elif node.op in (Op.FACE_UP, Op.SHOWING, Op.FACE_DOWN) and more != (node.op == Op.FACE_DOWN):
            self._turn_up(among)
        elif node.op == Op.PLACED and among != ANYTHING:
            (self._place if more else self._displace)(node.value, among)
        elif more and node.op in (Op.PIECES_IN, Op.AREAS_OF, Op.HELD_BY, Op.HOLDERS):
            self._relate(node, among, occasion)

    def _fill_all(self, parts: list[Node], more: bool, among: Bits, occasion: Occasion) -> None:
        """Of a set that is the members common to these."""
        slot = next((part.value for part in parts if part.op == Op.IN_SLOT), None)
        tests = {part.op: part for part in parts}
        if slot is not None and more:
            self._bind(slot, parts, among, occasion)
        elif slot == Slot.ITEM and among == ANYTHING:
            occasion.narrow(slot, EMPTY)
        elif more and among & self.ours and Op.PIECES_IN in tests and Op.HOLDERS in tests:
            where, things = Occasion(), self._portable(tests[Op.HOLDERS].operands[0].at_most())
            where.locate(self.scenario, tests[Op.PIECES_IN].operands[0])
            self.add(Want.CARRY, things, areas=where.areas, near=where.near, who=among, needs=things)
        else:  # it is not worth killing them all to have none of them here
            local = not more and any(part.needs_an_occasion for part in parts)
            for part in parts:
                if part.op != Op.IN_SLOT and not (local and part.op == Op.PLACED):
                    self.fill(part, more, among, occasion)

    def _bind(self, slot: int, parts: list[Node], among: Bits, occasion: Occasion) -> None:
        """Read `slot & set` as a demand on the slot."""
        occasion.narrow(slot, among)
        for part in (part for part in parts if part.op != Op.IN_SLOT):
            if slot == Slot.HERE or (slot == Slot.ACTOR and part.op == Op.PIECES_IN):
                occasion.locate(self.scenario, part if slot == Slot.HERE else part.operands[0])
            if slot == Slot.ACTOR and part.op == Op.HOLDERS:
                self._require(part.operands[0].at_most(), occasion)
            elif part.op not in (Op.PLACED, Op.PIECES_IN, Op.AREAS_OF, Op.HELD_BY, Op.HOLDERS):
                self.fill(part, True, occasion.of(slot), occasion)

    def _require(self, things: Bits, occasion: Occasion) -> None:
        if things != ANYTHING:
            occasion.needs |= things & self.scenario.things
            with self.giving(serves=EMPTY):
                self.add(Want.TAKE, things & self.scenario.things)

    def _relate(self, node: Node, among: Bits, occasion: Occasion) -> None:
        inner = node.operands[0]
        by_actor = inner.uses(Op.IN_SLOT, Slot.ACTOR) or inner.uses(Op.IN_SLOT, Slot.HERE)
        if node.op == Op.HELD_BY and among != ANYTHING:
            self._require(among, occasion if by_actor else Occasion())
        elif node.op == Op.HOLDERS and among & self.ours:
            self._require(inner.at_most(), Occasion())
        elif by_actor and node.op == Op.PIECES_IN:
            self._meet(among, inner, occasion)
        elif by_actor and node.op == Op.AREAS_OF:
            occasion.narrow(Slot.HERE, among)
        elif node.op in (Op.PIECES_IN, Op.AREAS_OF):
            where = Occasion()
            pieces = among if node.op == Op.PIECES_IN else inner.at_most()
            where.locate(self.scenario, inner if node.op == Op.PIECES_IN else Node(Op.MEMBERS, members=among))
            if pieces & self.ours:
                self.add(Want.HOLD, EMPTY, areas=where.areas, near=where.near, who=pieces)
            elif where.near & self.ours and not self._portable(pieces):  # they will not come, so we go to them
                self.add(Want.HOLD, EMPTY, near=pieces & self.scenario.things, who=where.near)
            elif where.areas or where.near:
                self.add(Want.CARRY, self._portable(pieces), areas=where.areas, near=where.near)

    def _meet(self, pieces: Bits, areas: Node, occasion: Occasion) -> None:
        """They are to be where the actor is, or in reach of him. If he has his place, they must be brought there."""
        if pieces == ANYTHING:
            return
        afar = any(map(areas.uses, (Op.ADJACENT, Op.IN_SIGHT, Op.WITHIN)))
        if (occasion.areas or occasion.near) and not afar and self._portable(pieces) == pieces:
            self.add(Want.CARRY, pieces, areas=occasion.areas, near=occasion.near, serves=EMPTY)
        elif not occasion.areas:
            is_company = not pieces - occasion.of(Slot.ACTOR) and not pieces - self.ours
            occasion.near |= EMPTY if is_company else pieces
            occasion.afar |= afar

    def _place(self, place: int, pieces: Bits) -> None:
        scenario = self.scenario
        if pieces == ANYTHING:
            return
        things = pieces & scenario.things
        if place == Place.DEAD:
            self._destroy(pieces, (Place.DEAD,))
        elif place == Place.FLED:
            self.add(Want.CARRY, self._portable(things))
            self.add(Want.EXIT, pieces & self.ours)
            self._lead(pieces & self.ours & scenario.allies)
            if not scenario.tags[Tag.EXITS]:
                with self.giving(serves=EMPTY):
                    self.fill(Node(Op.TAGGED, Tag.EXITS), True, ANYTHING, Occasion())
            self.put(pieces, Place.FLED)
        elif place == Place.HELD:
            self.add(Want.TAKE, things)
        elif place == Place.STOCK:
            self.put(pieces - self._starting(pieces, Place.STOCK), Place.STOCK)
        elif place == Place.BOARD and not self._starting(pieces, *_IN_PLAY, Place.DECK):
            self._bring_in(pieces)

    def _displace(self, place: int, pieces: Bits) -> None:
        if place == Place.HIDDEN:
            self.add(Want.SEARCH, pieces & self.scenario.things)
        elif place == Place.BOARD:
            self._destroy(pieces, _OUT_OF_PLAY)
        elif place == Place.STOCK:
            self.put(self._starting(pieces, Place.STOCK), *_IN_PLAY)

    def _destroy(self, pieces: Bits, places: Sequence[int]) -> None:
        scenario, others = self.scenario, pieces - self.ours
        hostages = Bits.of(thing for thing in pieces & scenario.things if not self._may_smash(thing))
        self.add(Want.KILL, others & (scenario.models | scenario.fragile) - hostages)
        self.add(Want.OPEN, locks_among(scenario, pieces))
        self.put(others, *places)
        if len(pieces) == 1 and not self._pursued:
            self.martyrs |= pieces & self.ours

    def _may_smash(self, thing: int) -> bool:
        return self.scenario.pieces[thing].smashable or self.scenario.pieces[thing].side == 1 - self.side

    # Causes

    def put(self, pieces: Bits, *places: int) -> None:
        def puts(cause: Cause) -> bool:
            return cause.step.effect == Effect.PUT and cause.step.value in places and cause.falls_on(pieces)

        if pieces:
            self.cause((pieces, places), puts, pieces)

    def _turn_up(self, pieces: Bits) -> None:
        self.cause(Effect.TURN_UP, lambda cause: cause.step.effect in (Effect.TURN_UP, Effect.GUESS), pieces)

    def _lead(self, allies: Bits) -> None:
        """Allies have no turn of their own, so a rule that activates one is a way to move him."""
        with self.giving(unless=allies, unless_place=Place.BOARD, serves=EMPTY):
            self.cause(Effect.ACTIVATE, lambda cause: cause.step.effect == Effect.ACTIVATE and cause.falls_on(allies))

    def _bring_in(self, pieces: Bits) -> None:
        """Pieces that wait beside the board come by a rule."""
        waiting = pieces - self._starting(pieces, *_IN_PLAY, Place.DECK)
        with self.giving(unless=pieces, unless_place=Place.STOCK, serves=EMPTY):
            self.put(waiting, *_IN_PLAY)

    def cause(
        self, wish: Hashable, grants: Callable[[Cause], bool], subjects: Bits = ANYTHING, up: bool | None = None
    ) -> None:
        """Set off every rule, and take every action, that has a step which grants a wish.

        The step is to fall on one of `subjects`. With `up`, its amount is to be high, or low.
        """
        if wish in self._pursued or len(self._pursued) >= _DEEPEST:
            return
        self._pursued.append(wish)
        for cause in self.causes:
            on_them = not cause.step.who or cause.subjects & subjects
            if on_them and grants(cause) and self._pursuits < _MOST_PURSUITS:
                self._pursuits += 1
                self._pursue(cause, subjects, up)
        self._pursued.pop()

    def _pursue(self, cause: Cause, subjects: Bits, up: bool | None) -> None:
        before, acts, occasion = len(self.drafts), len(self._acts), Occasion(dict(cause.slots))
        for slot in (part.value for part in conjuncts(cause.who) if part.op == Op.IN_SLOT):
            occasion.narrow(slot, subjects)
        if not self._is_ours_to_do(cause, occasion):
            return
        with self.giving(enough=0, together=False):
            for condition in cause.conditions:
                self.make(condition, True, occasion)
            if cause.who.uses(Op.PIECES_IN) or cause.who.uses(Op.HELD_BY):
                self.make(some(Node(Op.BOTH, operands=(cause.who, Node(Op.MEMBERS, members=subjects)))), True, occasion)
            if up is not None:
                self._push(tree(self.scenario, cause.step.amount), up, occasion)
        with self.giving(requires=self._within.requires | self.ways.needed_by(cause.conditions)):
            if isinstance(cause.script, Rule):
                self._trigger(cause.script.trigger, occasion)
            elif cause.index not in self._acts[acts:]:  # or else an earlier step of it leads to this one
                wanted = next(other for other in self.causes if other.at == (cause.probe or cause.at))
                details = {"step": wanted.at, "subjects": wanted.foreseen_subjects, "tests": cause.tests[:MAX_TESTS]}
                self._act(cause.index, occasion, before, **details)

    def _is_ours_to_do(self, cause: Cause, occasion: Occasion) -> bool:
        if not isinstance(cause.script, Rule):
            return bool(occasion.of(Slot.ACTOR) & self.ours)
        is_passive = cause.script.trigger in (Trigger.PLACED, Trigger.DIES, Trigger.REINFORCED)
        return cause.script.trigger != Trigger.SETUP and (is_passive or bool(occasion.of(Slot.ACTOR) & self.ours))

    def _act(self, index: int, occasion: Occasion, before: int, **wanted: Any) -> None:
        scenario, owners = self.scenario, owners_of(self.scenario, index)
        if scenario.abilities[index].spell or not owners & (self.ours | scenario.things):
            return
        with self.giving(enough=0):
            if owners & scenario.things:
                self._require(owners & scenario.things, occasion)
            self.aim(index, occasion)
        first = Bits.of(n for n in range(before, min(len(self.drafts), MAX_GOALS)) if self.drafts[n].want in _DONE_ONCE)
        after, aims = EMPTY if occasion.needs else first, occasion.of(Slot.TARGET)
        self._acts.append(index)
        self.add(Want.ACT, only(index), **occasion.fields(), after=after, aims=aims, **wanted)

    def aim(self, index: int, occasion: Occasion) -> None:
        """Bring an ability's target and its user together."""
        ability = self.scenario.abilities[index]
        targets = tree(self.scenario, ability.targets)
        if ability.aim == Aim.PIECE:
            with self.giving(serves=EMPTY):
                self.fill(targets, True, occasion.of(Slot.TARGET), occasion)
        occasion.afar |= ability.aim == Aim.AREA and targets.needs_an_occasion

    def _trigger(self, trigger: int, occasion: Occasion) -> None:
        scenario, actor, item = self.scenario, occasion.of(Slot.ACTOR), occasion.of(Slot.ITEM)
        if trigger in (Trigger.DIES, Trigger.HIT, Trigger.ATTACKED):
            self._strike(trigger, occasion)
        elif trigger in (Trigger.ENTERS, Trigger.STANCE, Trigger.WRECKS):
            self.add(Want.REACH if trigger == Trigger.ENTERS else Want.HOLD, EMPTY, **occasion.fields())
        elif trigger == Trigger.TAKES and item != ANYTHING:
            self.add(Want.TAKE, item, who=actor)
        elif trigger in (Trigger.DROPS, Trigger.EXPLODES) and item != ANYTHING and (occasion.areas or occasion.near):
            self.add(Want.CARRY, item, areas=occasion.areas, near=occasion.near, who=actor)
        elif trigger == Trigger.OPENS:
            self.add(Want.OPEN, locks_among(scenario, occasion.of(Slot.TARGET)), who=actor)
        elif trigger == Trigger.PLACED and actor != ANYTHING:
            self.add(Want.SEARCH, actor & scenario.things)
        elif trigger == Trigger.FLEES:
            self._place(Place.FLED, occasion.needs or actor & self.ours)
        elif trigger == Trigger.USES and occasion.of(Slot.AMOUNT) != ANYTHING:
            for index in occasion.of(Slot.AMOUNT):
                self._act(index, occasion, len(self.drafts))
        elif trigger in (Trigger.TILE, Trigger.HAS_ACTED) and self.side == Side.OVERLORD:
            self.add(Want.EVENT, occasion.of(Slot.AMOUNT) & Bits.of(range(scenario.tile_count)))

    def _strike(self, trigger: int, occasion: Occasion) -> None:
        scenario, weapons = self.scenario, occasion.of(Slot.ITEM)
        victims = occasion.of(Slot.TARGET) & (scenario.models | scenario.fragile)
        if trigger != Trigger.DIES and self.side == Side.OVERLORD and victims & scenario.heroes:
            self.add(Want.WOUND, victims & scenario.heroes, who=occasion.of(Slot.ACTOR))
            return
        if trigger != Trigger.DIES:
            self.finishers |= weapons
            self._require(weapons, occasion)
        self._place(Place.DEAD, victims)


def locks_among(scenario: Scenario, pieces: Bits) -> Bits:
    cards = ((thing, scenario.pieces[thing].card) for thing in pieces & scenario.things)
    return Bits.of(thing for thing, card in cards if card.difficulty > 0 or card.keys)


def occasion_for(scenario: Scenario, side: Side, condition: int) -> Occasion:
    """Where, and holding what, the actor of an ability or a rule meets its condition."""
    occasion = Occasion()
    GoalInference(scenario, side).make(tree(scenario, condition), True, occasion)
    return occasion
