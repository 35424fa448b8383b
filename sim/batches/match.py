"""A scenario with a policy for each side: all that decides a game but its seed and its number."""

from __future__ import annotations

import functools
import hashlib
import json
from dataclasses import asdict
from typing import Any

from sim.ai.analysis.briefing import Briefing, brief
from sim.ai.mind import Mind, give_players, new_mind
from sim.batches.players_file import PlayersFile
from sim.batches.plugins import address_of
from sim.batches.policies import Policy, TrainedPolicy, lacks_players, plain, scenario_weights
from sim.engine.state.codes import Side
from sim.scenario.load import LoadedScenario, load_tables


class Match:
    def __init__(self, scenario: LoadedScenario, heroes: Policy, overlord: Policy) -> None:
        self._scenario: LoadedScenario | None = scenario
        self._label, self.policies = scenario.label, (heroes, overlord)
        self._weights = [
            scenario_weights(scenario, Side(side)) | each.weights for side, each in enumerate(self.policies)
        ]
        self._players = [each.players if isinstance(each, TrainedPolicy) else None for each in self.policies]
        for side, players in enumerate(self._players):
            if players:
                players.check(scenario, Side(side), self.policies[side].name)
        self._text = json.dumps([scenario.resolved, asdict(plain(heroes)), asdict(plain(overlord))])
        checksums = "".join(players.checksum for players in self._players if players)
        self.key = hashlib.sha256((self._text + checksums).encode()).hexdigest()[:24]

    @property
    def scenario(self) -> LoadedScenario:
        return self._scenario or self.loaded().scenario

    @property
    def is_light(self) -> bool:
        return self._scenario is None

    def lighten(self) -> None:
        """Let go of the scenario, of which a study may have hundreds. It is loaded again whenever it is needed."""
        self._scenario = None

    def loaded(self) -> Match:
        """The same match, holding its scenario. Games reach that by address, so keep this while they are played."""
        return _rebuilt(self._text, self._label, *self._players) if self.is_light else self

    @functools.cached_property
    def briefing(self) -> Briefing:
        return brief(self.scenario.record, self.scenario.plans)

    def played_by(self, side: Side, policy: Policy) -> Match:
        """With another policy for one side. The briefing is not worked out again."""
        heroes, overlord = self.policies
        match = Match(self.scenario, *((policy, overlord) if side == Side.HEROES else (heroes, policy)))
        match.briefing = self.briefing
        return match

    def mind(self, side: Side) -> Mind:
        """A mind for one thread. Compiles the policy if need be."""
        policy = self.policies[side]
        if lacks_players(policy):
            raise ValueError(f"{policy.name} has not been given its players")
        mind = new_mind(side, address_of(policy), self.briefing, self._weights[side])
        if players := self._players[side]:
            give_players(mind, players.record)
        return mind

    def __reduce__(self) -> tuple[Any, ...]:
        # Records hold addresses, so another process builds its own.
        return _rebuilt, (self._text, self._label, *self._players)


@functools.lru_cache(maxsize=32)
def _rebuilt(text: str, label: str, *files: PlayersFile | None) -> Match:
    tables, *stated = json.loads(text)
    heroes, overlord = (
        TrainedPolicy(**fields, players=players) if players else Policy(**fields)
        for fields, players in zip(stated, files, strict=True)
    )
    return Match(load_tables(tables, label=label), heroes, overlord)
