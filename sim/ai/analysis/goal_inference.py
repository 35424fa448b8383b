"""Working back from a side's victory conditions to its goals, through the rules that bring them about. Plain Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from sim.ai.analysis.goals import MAX_GOALS, Goals, Want
from sim.ai.analysis.milestones import BY_RULE, MAX_MILESTONES, MAX_WAYS, POSITIONAL, Bound, bound_of, ways_to
from sim.ai.analysis.script_trees import ANYTHING, Node, conjuncts, guarded_steps, tree
from sim.engine.state.codes import Place, Side, Tag
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Aim, Effect, Op, Rule, Slot, Step, Trigger
from sim.jit.bits import EMPTY, Bits, only
from sim.scenario.plans import PlanStep

_DEEPEST = 6  # rules leading to rules
_SETTERS = {Op.COUNTER: Effect.SET_COUNTER, Op.TOKENS: Effect.SET_TOKENS, Op.WITH_TOKENS: Effect.SET_TOKENS}
_SETTERS |= {Op.TRACK: Effect.SET_TRACK, Op.WITH_TRACK: Effect.SET_TRACK}


@dataclass(frozen=True)
class Draft:
    """The fields of a `Goal`."""

    want: Want = Want.NOTHING
    targets: Bits = EMPTY
    areas: Bits = EMPTY
    near: Bits = EMPTY
    who: Bits = ANYTHING
    needs: Bits = EMPTY
    after: Bits = EMPTY
    unless: Bits = EMPTY
    unless_place: int = 0
    optional: bool = False
    met_by: Bits = field(default=EMPTY, compare=False)
    serves: Bits = field(default=EMPTY, compare=False)
    requires: Bits = field(default=EMPTY, compare=False)


@dataclass
class Occasion:
    """What a condition asks of the slots of the rule or the action that it belongs to."""

    slots: dict[int, Bits] = field(default_factory=dict)
    near: Bits = EMPTY
    needs: Bits = EMPTY

    def narrow(self, slot: int, members: Bits) -> None:
        self.slots[slot] = self.of(slot) & members

    def of(self, slot: int) -> Bits:
        return self.slots.get(slot, ANYTHING)

    @property
    def areas(self) -> Bits:
        return EMPTY if self.of(Slot.HERE) == ANYTHING else self.of(Slot.HERE)


class GoalInference:
    def __init__(self, scenario: Scenario, side: Side) -> None:
        self.scenario, self.side, self.ours = scenario, side, scenario.sides[side]
        self.drafts: list[Draft] = []
        self.counters: dict[int, int] = {}
        self.milestones: list[Bound] = []
        self.ways: list[Bits] = []
        self._within = Draft()  # gives new goals the fields from `unless` on
        self._pursued: list[tuple[str, int]] = []

    def derive(self) -> None:
        scenario = self.scenario
        for victory in (scenario.victories[index] for index in range(scenario.victory_count)):
            if victory.side == self.side:
                condition = tree(scenario, victory.condition)
                self._note_ways(ways_to(condition, True))
                self.make(condition, True, Occasion())
        if any(self._wins(step) for *_, step, _ in self._all_steps()):
            self._note_ways([[BY_RULE]])
            with self._giving(serves=self._numbered([BY_RULE])):
                self.cause(self._wins)
        if self.side == Side.HEROES and self.drafts:
            self._clear_the_way()

    def add(self, want: Want, targets: Bits, occasion: Occasion | None = None, **more: Bits) -> None:
        draft = replace(self._within, want=want, targets=targets, **more)  # type: ignore[arg-type]
        if occasion:
            who = occasion.of(Slot.ACTOR)
            draft = replace(draft, areas=occasion.areas, near=occasion.near, needs=occasion.needs, who=who)
        somewhere = want in (Want.REACH, Want.HOLD) and (draft.areas or draft.near)
        if not (targets or somewhere) or not draft.who & self.ours:
            return
        if draft in self.drafts:  # wanted for two reasons, so one of them cannot end it
            index = self.drafts.index(draft)
            known = self.drafts[index]
            serving = known if known.serves and known.requires != draft.requires else draft
            serves = serving.serves | (known.serves if known.requires == draft.requires else EMPTY)
            self.drafts[index] = replace(serving, met_by=known.met_by & draft.met_by, serves=serves)
            return
        self.drafts.append(draft)
        if want in (Want.TAKE, Want.CARRY):
            self._bring_in(targets)
        elif want == Want.KILL:
            self._bring_in(Bits.of(p for p in targets if self.scenario.pieces[p].place == Place.STOCK))

    @contextmanager
    def _giving(self, **fields: Any) -> Iterator[None]:
        """The goals that are added meanwhile get these fields."""
        outer, self._within = self._within, replace(self._within, **fields)
        yield
        self._within = outer

    def _wins(self, step: Step) -> bool:
        return step.effect == Effect.WIN and step.side == self.side

    # Milestones

    def _numbered(self, bounds: Iterable[Bound | None]) -> Bits:
        """Those that are milestones, for as long as there is room for them."""
        found = EMPTY
        for bound in filter(None, bounds):
            if bound not in self.milestones and len(self.milestones) < MAX_MILESTONES:
                self.milestones.append(bound)
            found |= only(self.milestones.index(bound)) if bound in self.milestones else EMPTY
        return found

    def _note_ways(self, ways: Iterable[Sequence[Bound | None]]) -> None:
        for way in ways:
            milestones = self._numbered(way)
            if len(milestones) == len(set(way)) and len(self.ways) < MAX_WAYS:
                self.ways.append(milestones)

    def _needed_by(self, conditions: Iterable[Node]) -> Bits:
        needed: list[Bound | None] = []
        for first, *others in (ways_to(condition, True) for condition in conditions):
            needed += [bound for bound in first if all(bound in way for way in others)]
        return self._numbered(needed)

    # Conditions

    def make(self, node: Node, truth: bool, occasion: Occasion) -> None:
        enough = [way[0] for way in ways_to(node, truth) if len(way) == 1 and way[0] and way[0].op not in POSITIONAL]
        serves = EMPTY if self._pursued else self._numbered([bound_of(node, truth)])
        with self._giving(met_by=self._within.met_by | self._numbered(enough), serves=serves):
            self._make(node, truth, occasion)

    def _make(self, node: Node, truth: bool, occasion: Occasion) -> None:
        if node.op == Op.NOT:
            self.make(node.operands[0], not truth, occasion)
        elif node.op in (Op.AND, Op.OR):
            for operand in node.operands:
                self.make(operand, truth, occasion)
        elif node.op == Op.AT_LEAST:
            self._push(node.operands[0], truth, occasion)
            self._push(node.operands[1], not truth, occasion)
        elif node.op == Op.EQUAL and truth and node.operands[1].op == Op.NUMBER:
            quantity, bound = node.operands[0], node.operands[1].value
            if quantity.op == Op.SLOT:
                occasion.narrow(quantity.value, only(bound) if bound >= 0 else EMPTY)
            start = self.scenario.counters[quantity.value] if quantity.op == Op.COUNTER else 0
            self._push(quantity, bound > start, occasion)
        elif node.op == Op.ALL_AMONG and truth:
            self._fill(Node(Op.BOTH, operands=node.operands), True, ANYTHING, occasion)
        else:
            self._push(node, truth, occasion)

    def _push(self, node: Node, up: bool, occasion: Occasion) -> None:
        """Make a number rise or fall."""
        if node.op in (Op.COUNT, Op.FACE, Op.SECRET_FACE):
            self._fill(node.operands[0], up, ANYTHING, occasion)
            if node.op == Op.FACE and up:
                self.cause(_turns_up)
        elif node.op == Op.LIFE and not up:
            self._place(Place.DEAD, node.operands[0].at_most())
        elif node.op in (Op.ADD, Op.MULTIPLY, Op.LESSER, Op.GREATER, Op.SUBTRACT, Op.DIVIDE):
            self._push(node.operands[0], up, occasion)
            self._push(node.operands[1], up != (node.op in (Op.SUBTRACT, Op.DIVIDE)), occasion)
        elif node.op in _SETTERS:
            effect = _SETTERS[node.op]
            if node.op == Op.COUNTER:
                self.counters.setdefault(node.value, 1 if up else -1)
            self.cause(lambda s: s.effect == effect and s.value == node.value and self._raises(s) == up)

    def _raises(self, step: Step) -> bool:
        amount = tree(self.scenario, step.amount)
        if amount.op == Op.NUMBER and step.effect == Effect.SET_COUNTER:
            return amount.value > self.scenario.counters[step.value]
        return amount.op != Op.SUBTRACT and amount.estimate() > (amount.op == Op.ADD)

    def _fill(self, node: Node, more: bool, among: Bits, occasion: Occasion) -> None:
        """Get some of `among` into a set, or out of it."""
        among &= node.at_most()
        if node.op == Op.BOTH and more and self._binds(node, among, occasion):
            return
        if node.op in (Op.BOTH, Op.EITHER, Op.EXCEPT):
            self._fill(node.operands[0], more, among, occasion)
            self._fill(node.operands[1], more != (node.op == Op.EXCEPT), among, occasion)
        elif node.op == Op.TAGGED:
            self.cause(lambda s: s.effect == (Effect.TAG if more else Effect.UNTAG) and s.value == node.value)
        elif node.op in (Op.WITH_TOKENS, Op.WITH_TRACK):
            self._fill(node.operands[0], more, among, occasion)
            self._push(node, more, occasion)
        elif node.op in (Op.FACE_UP, Op.SHOWING, Op.FACE_DOWN) and more != (node.op == Op.FACE_DOWN):
            self.cause(_turns_up)
        elif node.op == Op.PLACED and more:
            self._place(node.value, among)
        elif node.op == Op.PLACED and node.value in (Place.HIDDEN, Place.BOARD):
            if node.value == Place.HIDDEN:
                self.add(Want.SEARCH, among & self.scenario.things)
            elif among != ANYTHING and not occasion.slots:
                self._place(Place.DEAD, among)
        elif more and node.op in (Op.PIECES_IN, Op.AREAS_OF, Op.HELD_BY, Op.HOLDERS):
            self._relate(node, among, occasion)

    def _binds(self, node: Node, among: Bits, occasion: Occasion) -> bool:
        """Read `slot & set` as a demand on the slot."""
        parts = list(conjuncts(node))
        slot = next((part.value for part in parts if part.op == Op.IN_SLOT), None)
        if slot is None:
            return False
        occasion.narrow(slot, among)
        for part in parts:
            inner = part.operands[0] if part.operands else part
            if (part.op == Op.PIECES_IN and slot == Slot.ACTOR) or (part.op != Op.IN_SLOT and slot == Slot.HERE):
                self._locate(inner if slot == Slot.ACTOR else part, occasion)
            elif part.op == Op.HOLDERS and slot == Slot.ACTOR:
                self._require(inner.at_most(), occasion)
        return True

    def _locate(self, areas: Node, occasion: Occasion) -> None:
        if areas.op == Op.AREAS_OF and not areas.uses(Op.IN_SLOT):
            occasion.near |= areas.operands[0].at_most()
        elif areas.op in (Op.ADJACENT, Op.IN_SIGHT, Op.WITHIN):
            self._locate(areas.operands[0], occasion)
        else:
            occasion.narrow(Slot.HERE, areas.at_most())

    def _require(self, things: Bits, occasion: Occasion) -> None:
        if things != ANYTHING:
            occasion.needs |= things & self.scenario.things
            with self._giving(serves=EMPTY):
                self.add(Want.TAKE, things & self.scenario.things)

    def _relate(self, node: Node, among: Bits, occasion: Occasion) -> None:
        inner, things = node.operands[0], self.scenario.things
        by_actor = inner.uses(Op.IN_SLOT, Slot.ACTOR) or inner.uses(Op.IN_SLOT, Slot.HERE)
        if node.op == Op.HELD_BY and among != ANYTHING:
            self._require(among, occasion if by_actor else Occasion())
        elif node.op == Op.HOLDERS and among & self.ours:
            self._require(inner.at_most(), Occasion())
        elif by_actor and node.op == Op.PIECES_IN:
            occasion.near |= among - self.ours if among != ANYTHING else EMPTY
        elif by_actor and node.op == Op.AREAS_OF:
            occasion.narrow(Slot.HERE, among)
        elif node.op in (Op.PIECES_IN, Op.AREAS_OF):
            where = Occasion()
            pieces = among if node.op == Op.PIECES_IN else inner.at_most()
            self._locate(inner if node.op == Op.PIECES_IN else Node(Op.MEMBERS, members=among), where)
            if pieces & self.ours:
                self.add(Want.HOLD, EMPTY, areas=where.areas, near=where.near, who=pieces)
            elif where.areas or where.near:
                portable = Bits.of(thing for thing in pieces & things if self.scenario.pieces[thing].card.portable)
                self.add(Want.CARRY, portable, areas=where.areas, near=where.near)

    def _place(self, place: int, pieces: Bits) -> None:
        scenario = self.scenario
        if pieces == ANYTHING:
            return
        things = pieces & scenario.things
        if place == Place.DEAD:
            hostages = Bits.of(thing for thing in things if not self._may_smash(thing))
            self.add(Want.KILL, pieces & (scenario.models | scenario.fragile) - self.ours - hostages)
            self.add(Want.OPEN, Bits.of(thing for thing in things if _is_lock(scenario, thing)))
        elif place == Place.FLED:
            self.add(Want.CARRY, Bits.of(thing for thing in things if scenario.pieces[thing].card.portable))
            self.add(Want.EXIT, pieces & self.ours)
            self._lead(pieces & self.ours & scenario.allies)
            if not scenario.tags[Tag.EXITS]:
                with self._giving(serves=EMPTY):
                    self.cause(lambda step: step.effect == Effect.TAG and step.value == Tag.EXITS)
        elif place == Place.HELD:
            self.add(Want.TAKE, things)
        if place in (Place.DEAD, Place.FLED) and (others := pieces - (self.ours if place == Place.DEAD else EMPTY)):
            self.cause(lambda step: self._puts(step, others, (place,)))

    def _may_smash(self, thing: int) -> bool:
        return self.scenario.pieces[thing].smashable or self.scenario.pieces[thing].side == 1 - self.side

    # Causes

    def _puts(self, step: Step, pieces: Bits, places: Sequence[int]) -> bool:
        if step.effect != Effect.PUT or step.value not in places:
            return False
        who = tree(self.scenario, step.who).at_most()
        return who != ANYTHING and bool(who & pieces)

    def _while(self, pieces: Bits, place: int, matches: Callable[[Step], bool]) -> None:
        with self._giving(unless=pieces, unless_place=place, serves=EMPTY):
            self.cause(matches)

    def _lead(self, allies: Bits) -> None:
        """Allies have no turn of their own, so a rule that activates one is a way to move him."""

        def activates(step: Step) -> bool:
            who = tree(self.scenario, step.who).at_most()
            return step.effect == Effect.ACTIVATE and who != ANYTHING and bool(who & allies)

        if allies:
            self._while(allies, Place.BOARD, activates)

    def _bring_in(self, pieces: Bits) -> None:
        """Pieces that wait beside the board come by a rule."""
        if pieces:
            self._while(pieces, Place.STOCK, lambda step: self._puts(step, pieces, (Place.BOARD, Place.HELD)))

    def _clear_the_way(self) -> None:
        """Keys, levers and hidden equipment: worth having, though the game can end without them."""
        scenario = self.scenario
        for lock in scenario.things:
            card = scenario.pieces[lock].card
            wanted = card.blocks_movement or any(d.want == Want.OPEN and lock in d.targets for d in self.drafts)
            if wanted and not card.difficulty:
                self._within = Draft(unless=only(lock), unless_place=Place.BOARD, optional=True)
                self.add(Want.TAKE, card.keys)
                self.cause(lambda step, lock=lock: self._puts(step, only(lock), (Place.DEAD, Place.STOCK)))  # type: ignore[misc]
        self._within = Draft(optional=True)
        sought = Bits.of(t for d in self.drafts if d.want in (Want.TAKE, Want.CARRY, Want.SEARCH) for t in d.targets)
        for step in (step for *_, step, _ in self._all_steps() if step.effect == Effect.SEARCH):
            self.add(Want.SEARCH, tree(scenario, step.who).at_most() & scenario.things - sought)

    def _all_steps(self) -> Iterator[tuple[str, int, Step, list[Node]]]:
        scenario = self.scenario
        programs = [("rule", index, scenario.rules[index].program) for index in range(scenario.rule_count)]
        programs += [("ability", index, scenario.abilities[index].program) for index in range(scenario.ability_count)]
        for kind, index, program in programs:
            for step, guards in guarded_steps(scenario, program):
                yield kind, index, step, guards

    def cause(self, matches: Callable[[Step], bool]) -> None:
        """Set off every rule, and take every action, that has such a step."""
        for kind, index, step, guards in list(self._all_steps()):
            if (kind, index) in self._pursued or len(self._pursued) >= _DEEPEST or not matches(step):
                continue
            self._pursued.append((kind, index))
            before, occasion = len(self.drafts), Occasion()
            script = self.scenario.rules[index] if kind == "rule" else self.scenario.abilities[index]
            conditions = (tree(self.scenario, script.condition), *guards)
            for condition in conditions:
                self.make(condition, True, occasion)
            with self._giving(requires=self._within.requires | self._needed_by(conditions)):
                if kind == "rule":
                    self._trigger(self.scenario.rules[index], occasion)
                else:
                    self._act(index, occasion, before)
            self._pursued.pop()

    def _act(self, index: int, occasion: Occasion, before: int) -> None:
        scenario, ability = self.scenario, self.scenario.abilities[index]
        owners = Bits.of(piece for piece in range(scenario.piece_count) if index in scenario.pieces[piece].abilities)
        if ability.spell or not owners & (self.ours | scenario.things):
            return
        if owners & scenario.things:
            self._require(owners & scenario.things, occasion)
        if ability.aim == Aim.PIECE and (targets := tree(scenario, ability.targets).at_most()) != ANYTHING:
            occasion.near |= targets
        done_once = (Want.KILL, Want.TAKE, Want.OPEN, Want.SEARCH)
        first = Bits.of(n for n in range(before, min(len(self.drafts), MAX_GOALS)) if self.drafts[n].want in done_once)
        self.add(Want.ACT, only(index), occasion, after=EMPTY if occasion.needs else first)

    def _trigger(self, rule: Rule, occasion: Occasion) -> None:
        scenario, trigger = self.scenario, rule.trigger
        if rule.subjects:
            occasion.narrow(Slot.TARGET if trigger in (Trigger.HIT, Trigger.DIES) else Slot.ACTOR, rule.subjects)
        if trigger in (Trigger.DIES, Trigger.HIT, Trigger.ATTACKED):
            self._place(Place.DEAD, occasion.of(Slot.TARGET) & (scenario.models | scenario.fragile))
        elif trigger == Trigger.ENTERS:
            self.add(Want.REACH, EMPTY, occasion)
        elif trigger == Trigger.TAKES and occasion.of(Slot.ITEM) != ANYTHING:
            self.add(Want.TAKE, occasion.of(Slot.ITEM))
        elif trigger == Trigger.DROPS and occasion.of(Slot.ITEM) != ANYTHING:
            self.add(Want.CARRY, occasion.of(Slot.ITEM), areas=occasion.areas, near=occasion.near)
        elif trigger == Trigger.OPENS:
            self.add(Want.OPEN, Bits.of(t for t in occasion.of(Slot.TARGET) & scenario.things if _is_lock(scenario, t)))
        elif trigger == Trigger.PLACED and occasion.of(Slot.ACTOR) != ANYTHING:
            self.add(Want.SEARCH, occasion.of(Slot.ACTOR) & scenario.things)
        elif trigger == Trigger.FLEES:
            self._place(Place.FLED, occasion.of(Slot.ACTOR) & self.ours)
        elif trigger == Trigger.USES and occasion.of(Slot.AMOUNT) != ANYTHING:
            for index in occasion.of(Slot.AMOUNT):
                self._act(index, occasion, len(self.drafts))
        elif trigger in (Trigger.TILE, Trigger.HAS_ACTED) and self.side == Side.OVERLORD:
            self.add(Want.EVENT, occasion.of(Slot.AMOUNT) & Bits.of(range(scenario.tile_count)))


def _turns_up(step: Step) -> bool:
    return step.effect in (Effect.TURN_UP, Effect.GUESS)


def _is_lock(scenario: Scenario, thing: int) -> bool:
    return scenario.pieces[thing].card.difficulty > 0 or bool(scenario.pieces[thing].card.keys)


def occasion_for(scenario: Scenario, side: Side, condition: int) -> Occasion:
    """Where, and holding what, the actor of an ability or a rule meets its condition."""
    occasion = Occasion()
    GoalInference(scenario, side).make(tree(scenario, condition), True, occasion)
    return occasion


def _planned(scenario: Scenario, plan: Sequence[PlanStep]) -> list[Draft]:
    """Each step waits for the earlier ones that fall to the same models."""
    drafts: list[Draft] = []
    for step in plan:
        after = Bits.of(n for n, d in enumerate(drafts[:MAX_GOALS]) if d.who & step.who and d.want != Want.PROTECT)
        draft = Draft(Want[step.goal.upper()], step.targets, who=step.who, after=after)
        if draft.want == Want.REACH:
            draft = replace(draft, targets=EMPTY, areas=step.targets)
        elif draft.want == Want.EXIT and step.targets & scenario.things:
            draft = replace(draft, want=Want.CARRY, targets=step.targets & scenario.things)
        drafts.append(draft)
    return drafts


def _union(drafts: Sequence[Draft], *wants: Want) -> Bits:
    return Bits.of(target for draft in drafts if draft.want in wants for target in draft.targets)


def draft_goals(scenario: Scenario, side: Side, plan: Sequence[PlanStep]) -> tuple[list[Draft], GoalInference]:
    """A side's goals, and the inference that found them. A plan comes first; what it leaves out follows it."""
    inference = GoalInference(scenario, side)
    inference.derive()
    drafts = _planned(scenario, plan)
    planned = Bits.of(n for n, draft in enumerate(drafts[:MAX_GOALS]) if draft.want != Want.PROTECT)
    for number, draft in enumerate(drafts):
        if draft.want == Want.ACT:  # a plan does not say where
            for index in draft.targets:
                occasion = occasion_for(scenario, side, scenario.abilities[index].condition)
                drafts[number] = replace(draft, areas=occasion.areas, near=occasion.near, needs=occasion.needs)
    shift = len(drafts)
    for draft in inference.drafts:
        drafts.append(replace(draft, after=planned | Bits.of(n + shift for n in draft.after if n + shift < MAX_GOALS)))
    return drafts[:MAX_GOALS], inference


def _set_milestones(goals: Goals, inference: GoalInference) -> None:
    goals.milestone_count, goals.way_count = len(inference.milestones), len(inference.ways)
    for index, bound in enumerate(inference.milestones):
        for name, value in bound._asdict().items():
            setattr(goals.milestones[index], name, value)
    for index, way in enumerate(inference.ways):
        goals.ways[index] = way
    counted = Bits.of(milestone for way in inference.ways for milestone in way)
    for index in range(goals.count):  # of a way with other parts, nobody can say how near it is
        goals.steps[index].serves &= counted


def set_goals(both: Sequence[Goals], scenario: Scenario, plans: Sequence[Sequence[PlanStep]]) -> None:
    sides = (Side.HEROES, Side.OVERLORD)
    derived = [draft_goals(scenario, side, plans[side]) for side in sides]
    for side, goals in zip(sides, both, strict=True):
        (drafts, inference), (theirs, their_inference) = derived[side], derived[1 - side]
        goals.count = len(drafts)
        for index, draft in enumerate(drafts):
            for name in vars(draft):
                setattr(goals.steps[index], name, getattr(draft, name))
            goals.watched |= draft.unless | draft.near | draft.needs
        goals.quarry, goals.cargo = _union(drafts, Want.KILL), _union(drafts, Want.TAKE, Want.CARRY)
        goals.actions, goals.events = _union(drafts, Want.ACT), _union(drafts, Want.EVENT)
        goals.watched |= goals.quarry | goals.cargo | _union(drafts, Want.OPEN, Want.SEARCH, Want.EXIT)
        goals.wards = _union(drafts, Want.PROTECT) | _union(theirs, Want.KILL) & scenario.sides[side]
        for counter, way in their_inference.counters.items():
            goals.counters[counter] = -way
        for counter, way in inference.counters.items():
            goals.counters[counter] = way
        _set_milestones(goals, inference)
