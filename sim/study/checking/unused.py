"""The spells and items that `seasoned` will leave unused, so that its games say nothing of their worth."""

from __future__ import annotations

from collections.abc import Iterator

from sim.ai.analysis.ability_profiles import AbilityProfile, Use, read_profile
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import Mistake


def unused_warnings(scenario: LoadedScenario) -> Iterator[Mistake]:
    for index, label in enumerate(scenario.names.abilities):
        profile = AbilityProfile()
        read_profile(profile, scenario.record, index)
        if profile.use == Use.BEYOND and label.key[0] != "actions":
            cause = Message(
                "the seasoned player will not use {name}, so its games take no account of that card", name=label.name
            )
            yield scenario.warning(label.key, cause, Message("Trained players can use it: run conan-sim assess."))
