"""What is played in training: the bundled scenarios and the duels, each with variations, and homebrews drawn by lot."""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, product
from pathlib import Path

import numpy as np

from benchmarks.duels.arena import FOLDER, NAMES
from benchmarks.positions import load_positions
from benchmarks.testbed.small import small_scenario
from benchmarks.training.homebrew import close_matches
from sim.ai.multipliers.heads import Genre
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.scenario.catalog import load_catalog
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import LoadedScenario, load_scenario

_SHARES = {"picts": 8.0, "picts:four-heroes": 1.0}  # of the episodes; the others have 1
_POSITION_SHARE = 0.03
_HOMEBREWS = 150
_HOMEBREW_SHARES = {Genre.DUEL: 0.4, Genre.RAID: 0.8, Genre.BATTLE: 1.0}  # of them all, against the bundled scenarios
_VARIATIONS = 20
_ANY_MATCH = 0.01
_NEAR = 5
_AS_WRITTEN = 20  # their chances, against one for any other variation


@dataclass
class Course:
    """The matches of one scenario, first that of the scenario as it is written."""

    name: str
    share: float
    matches: list[Match]
    rates: dict[Match, float] = field(default_factory=lambda: defaultdict(lambda: 0.5))  # the heroes', of late

    def draw(self, chance: np.random.Generator) -> Match:
        """A close match more often, as it teaches more."""
        odds = np.array([_ANY_MATCH + self.rates[match] * (1 - self.rates[match]) for match in self.matches])
        odds[0] *= _AS_WRITTEN
        return self.matches[chance.choice(len(odds), p=odds / odds.sum())]

    def note(self, match: Match, rate: float) -> None:
        self.rates[match] += 0.15 * (rate - self.rates[match])


def _changes(scenario: LoadedScenario, chance: random.Random) -> Iterator[str]:
    model = scenario.model
    yield f"overlord.recovery={max(1, model.overlord.recovery + chance.randint(-2, 2))}"
    yield f"overlord.fatigue={max(0, model.overlord.fatigue + chance.randint(-3, 2))}"
    yield f"rounds={max(2, model.rounds + chance.randint(-2, 2))}"
    for name, unit in model.units.items():
        if unit.life > 1:
            yield f"units.{name}.life={max(2, unit.life + chance.randint(-3, 3))}"
    for name, hero in model.heroes.items():
        yield f"heroes.{name}.fatigue={chance.randint(0, 6)}"
        if not hero.spells and chance.random() < 0.3:
            yield f"heroes.{name}.sheet={chance.choice(list(load_catalog().sheets))}"


def _match(scenario: LoadedScenario, heroes: str = "seasoned", overlord: str = "seasoned") -> Match:
    return Match(scenario, find_policy(heroes, Side.HEROES), find_policy(overlord, Side.OVERLORD))


def _course(source: str, chance: random.Random) -> Course:
    scenario = load_scenario(source)
    matches = [_match(scenario)]
    while len(matches) <= _VARIATIONS:
        with suppress(InputError):  # such as a sheet that cannot carry the hero's items
            changes = [change for change in _changes(scenario, chance) if chance.random() < 0.45]
            matches.append(_match(load_scenario(source, settings=changes)))
    recovery, rounds = scenario.model.overlord.recovery, scenario.model.rounds
    for ease, more in product((-1, 0, 1), repeat=2):  # near ones: in a lopsided scenario, they teach what it cannot
        if ease or more:
            changes = [f"overlord.recovery={max(1, recovery - ease)}", f"rounds={rounds + more}"]
            matches += [_match(load_scenario(source, settings=changes))] * _NEAR
    # Weaker opponents bring about positions that self-play never would.
    weaker = [_match(scenario, overlord="random"), _match(scenario, overlord="novice"), _match(scenario, "novice")]
    return Course(Path(source).stem, _SHARES.get(source, 1.0), matches + weaker)


def _positions() -> Iterator[Course]:
    """Without them, most skills and spells would never come up."""
    for position in load_positions():
        yield Course(str(position), _POSITION_SHARE, [_match(small_scenario(*position.layers, position.change))])


def curriculum(genre: Genre, chance: random.Random) -> list[Course]:
    sources = [*dict.fromkeys([*bundled_scenarios(), *_SHARES]), *(str(FOLDER / f"{name}.toml") for name in NAMES)]
    courses = [_course(source, chance) for source in sources if _match(load_scenario(source)).briefing.genre == genre]
    share = _HOMEBREW_SHARES[genre] * sum(course.share for course in courses) / _HOMEBREWS
    courses += [course for course in _positions() if course.matches[0].briefing.genre == genre]
    homebrews = islice(close_matches(genre, chance), _HOMEBREWS)
    return courses + [Course(f"homebrew {index}", share, [match]) for index, match in enumerate(homebrews)]
