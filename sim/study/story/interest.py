"""How much a deed is worth telling. It is read from the scenario's goals and from the kind of deed alone."""

from __future__ import annotations

from sim.ai.analysis.goals import Want
from sim.engine.state.codes import Role, Side
from sim.scenario.load import LoadedScenario
from sim.study.checking.objectives import goals_of
from sim.study.story.deeds import ANY, Deed, Teller, Verb

DECISIVE = 3.0  # a step of a victory condition
NOTABLE = 2.0

_USUAL = {
    **{Verb.ENDS: 4.0, Verb.FINDS: NOTABLE, Verb.THROWS: NOTABLE, Verb.WRECKS: NOTABLE, Verb.LOSES: NOTABLE},
    **dict.fromkeys((Verb.OPENS, Verb.CHOOSES, Verb.DREDGES, Verb.MASSES, Verb.LEAVES, Verb.USES), 1.5),
    **dict.fromkeys((Verb.STAYS, Verb.RESTS, Verb.LEADS, Verb.FAVOURS, Verb.HIDES, Verb.WOUNDS), 1.2),
    **dict.fromkeys((Verb.TAKES, Verb.CARRIES, Verb.KILLS, Verb.ENTERS), 0.8),
}
_SERVING = {
    Want.KILL: (Verb.KILLS,),
    Want.TAKE: (Verb.TAKES, Verb.FINDS),
    Want.CARRY: (Verb.CARRIES, Verb.TAKES, Verb.FINDS),
    Want.SEARCH: (Verb.FINDS,),
    Want.OPEN: (Verb.OPENS,),
    Want.ACT: (Verb.USES,),
    Want.REACH: (Verb.ENTERS,),
    Want.HOLD: (Verb.STAYS,),
}


class Interest:
    def __init__(self, scenario: LoadedScenario, teller: Teller) -> None:
        self._record, self._names, self._teller = scenario.record, scenario.names, teller
        self.sides = teller.sides  # by piece
        self._goals: dict[tuple[Verb, int, int], float] = {}
        for side in (Side.HEROES, Side.OVERLORD):
            for goal in sorted(goals_of(scenario, side), key=lambda goal: not goal.optional):
                firsts = teller.abilities if goal.want == Want.ACT else teller.kinds
                aims = [firsts[target] for target in goal.targets if target < len(firsts)]
                for verb in _SERVING.get(goal.want, ()):
                    for aim in goal.areas if goal.want in (Want.REACH, Want.HOLD) else aims:
                        self._goals[verb, side, aim] = NOTABLE if goal.optional else DECISIVE

    def of(self, deed: Deed) -> float:
        return max(self._goals.get((deed.verb, deed.side, deed.what), 0), self._of_itself(deed))

    def units(self, side: int) -> int:
        return len({self._teller.kinds[model] for model in self._record.sides[side]})

    def _of_itself(self, deed: Deed) -> float:
        if deed.verb == Verb.KILLS and self._teller.roles[deed.what] in (Role.HERO, Role.LEADER, Role.THING):
            return NOTABLE
        if deed.verb == Verb.USES and (
            self._record.abilities[deed.what].spell or self._names.abilities[deed.what].key[:1] == ("actions",)
        ):
            return NOTABLE
        if deed.verb == Verb.WOUNDS and deed.side == Side.OVERLORD and deed.who != ANY:
            return NOTABLE
        return _USUAL[deed.verb]
