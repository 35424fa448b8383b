"""A scenario with a policy for each side: all that decides a game but its seed and its number."""

from __future__ import annotations

import functools
import hashlib
import json
from dataclasses import asdict
from typing import Any

from sim.ai.analysis.briefing import Briefing, brief
from sim.ai.mind import Mind, new_mind
from sim.batches.plugins import address_of
from sim.batches.policies import Policy, scenario_weights
from sim.engine.state.codes import Side
from sim.scenario.load import LoadedScenario, load_tables


class Match:
    def __init__(self, scenario: LoadedScenario, heroes: Policy, overlord: Policy) -> None:
        self.scenario, self.policies = scenario, (heroes, overlord)
        self._weights = [
            scenario_weights(scenario, Side(side)) | each.weights for side, each in enumerate(self.policies)
        ]
        self._text = json.dumps([scenario.resolved, asdict(heroes), asdict(overlord)])
        self.key = hashlib.sha256(self._text.encode()).hexdigest()[:24]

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
        return new_mind(side, address_of(self.policies[side]), self.briefing, self._weights[side])

    def __reduce__(self) -> tuple[Any, ...]:
        # Records hold addresses, so another process builds its own.
        return _rebuilt, (self._text, self.scenario.label)


@functools.lru_cache(maxsize=64)
def _rebuilt(text: str, label: str) -> Match:
    tables, heroes, overlord = json.loads(text)
    return Match(load_tables(tables, label=label), Policy(**heroes), Policy(**overlord))
