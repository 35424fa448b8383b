"""Objectives that a side cannot reach, and monsters that cannot get to the heroes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sim.ai.analysis.drafts import Draft
from sim.ai.analysis.goal_tables import draft_goals
from sim.ai.analysis.goals import Want
from sim.batches.policies import SIDE_KEYS
from sim.engine.state.codes import Place, Side, Tag
from sim.engine.state.script import Effect
from sim.jit.bits import EMPTY, Bits, first, only
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath, Mistake
from sim.study.checking.outlook import Outlook
from sim.study.checking.reach import Reach

_UNREACHABLE = {
    Side.HEROES: Message("an objective of the heroes is unreachable: {cause}"),
    Side.OVERLORD: Message("an objective of the Overlord is unreachable: {cause}"),
}

_LOOK_AT_THE_BOARD = Message("Look at the borders, doors and keys on the way: conan-sim show draws them.")
_MOST_NAMED = 4


def goals_of(scenario: LoadedScenario, side: Side) -> list[Draft]:
    """What the simulated players of a side will try to do."""
    return draft_goals(scenario.record, side, scenario.plans)


def victory_key(side: Side) -> KeyPath:
    return "victory", SIDE_KEYS[side]


class Objectives:
    def __init__(self, scenario: LoadedScenario) -> None:
        self._scenario, self._record, self._names = scenario, scenario.record, scenario.names
        self._outlook = Outlook(scenario.record)
        self._reach = Reach(self._outlook)

    def warnings(self) -> Iterator[Mistake]:
        for side, unreachable in _UNREACHABLE.items():
            for goal in goals_of(self._scenario, side):
                for cause, hint in () if goal.optional else self._obstacles(goal, goal.who & self._record.sides[side]):
                    yield self._scenario.warning(victory_key(side), unreachable.with_values(cause=cause), hint)
        yield from self._cramped_monsters()

    def _obstacles(self, goal: Draft, who: Bits) -> Iterator[tuple[str, str]]:
        reach = self._reach
        if goal.want == Want.KILL:
            lost = [p for p in goal.targets if not (reach.can_strike(who, p) or self._is_doomed(p))]
        elif goal.want in (Want.TAKE, Want.CARRY, Want.SEARCH, Want.OPEN):
            lost = [p for p in goal.targets if not (reach.can_get(who, p) or self._is_opened_by_rule(goal, p))]
        else:
            lost = []
        if lost:
            yield Message("there is no way to {names}", names=_listed(self._names.pieces, lost)), _LOOK_AT_THE_BOARD
        if goal.areas and not goal.near and not goal.areas & reach.areas_of(who):
            yield (
                Message("there is no way to {names}", names=_listed(self._names.areas, goal.areas)),
                _LOOK_AT_THE_BOARD,
            )
        if goal.want in (Want.TAKE, Want.CARRY):
            yield from self._weights(goal.targets, who & self._record.heroes)
        if goal.want == Want.EXIT:
            for model in goal.targets:
                yield from self._exits(only(model), self._names.pieces[model].name)
        elif goal.want == Want.CARRY and not (goal.areas or goal.near):
            yield from self._exits(who, Message("whoever carries it"))

    def _is_doomed(self, piece: int) -> bool:
        """Whether a rule singles it out. A spell's target could be anybody, but must be seen as for any attack."""
        deeds = [deed for deed in self._outlook.deeds(Effect.PUT, piece) if deed.step.value == Place.DEAD]
        return any(self._record.models - deed.who for deed in deeds + self._outlook.deeds(Effect.HURT, piece))

    def _is_opened_by_rule(self, goal: Draft, thing: int) -> bool:
        return goal.want == Want.OPEN and self._reach.is_removed_by_rule(thing)

    def _weights(self, things: Bits, heroes: Bits) -> Iterator[tuple[str, str]]:
        most = max((self._record.sheets[hero].max_encumbrance for hero in heroes), default=0)
        for thing in things if heroes else ():
            if (weight := self._record.pieces[thing].card.encumbrance) > most:
                cause = Message(
                    "{name} weighs {weight}, and no hero can carry more than {most}",
                    name=self._names.pieces[thing].name,
                    weight=weight,
                    most=most,
                )
                yield cause, Message("Lower its encumbrance.")

    def _exits(self, models: Bits, name: str) -> Iterator[tuple[str, str]]:
        outlook, exits = self._outlook, self._record.tags[Tag.EXITS]
        for deed in outlook.deeds(Effect.TAG):
            exits |= deed.who if deed.step.value == Tag.EXITS else EMPTY
        if any(deed.step.value == Place.FLED for deed in outlook.deeds(Effect.PUT)):
            return
        if not exits:
            yield (
                Message("the board has no exit"),
                Message('Add exits = "edge", or a list of areas, at the top of the file.'),
            )
        elif not exits & self._reach.areas_of(models):
            yield Message("{name} can get to no exit", name=name), _LOOK_AT_THE_BOARD

    def _cramped_monsters(self) -> Iterator[Mistake]:
        record, reach = self._record, self._reach
        starts = Bits.of(record.pieces[hero].area for hero in record.heroes)
        for unit, label in enumerate(self._names.units):
            model = first(record.units[unit].models)
            spec = record.pieces[model]
            if spec.side != Side.OVERLORD or spec.size == 1 or not record.units[unit].movement:
                continue
            stops, ways = reach.stops(model), reach.ways(model)
            beyond = Bits.of(to for area in stops for to in ways[area]) - stops
            narrow = [area for area in beyond if 0 < record.areas[area].capacity < spec.size]
            if narrow and starts & reach.areas_of(only(model)) and not starts & (stops | beyond):
                cause = Message(
                    "{name}, of size {size}, fits nowhere on its way to the heroes: there is no room for it in {names}",
                    name=label.name,
                    size=spec.size,
                    names=_listed(self._names.areas, narrow),
                )
                yield self._scenario.warning(
                    label.key, cause, Message("Lower its size, or raise the capacity of an area.")
                )


def _listed(labels: list[Named], members: Iterable[int]) -> str:
    names = [labels[member].name for member in members]
    return ", ".join(names[:_MOST_NAMED]) + (", ..." if len(names) > _MOST_NAMED else "")
