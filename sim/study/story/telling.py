"""Playing a sample of an assessment's games again, and gathering all that it tells."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sim.batches.chronicles import chronicles
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import SEASONED, SIDE_KEYS
from sim.batches.retracing import moves_of, retrace
from sim.jit.bits import NONE
from sim.scenario.load import LoadedScenario
from sim.study.story.branching import branches
from sim.study.story.calibration import Check
from sim.study.story.chances import Forecaster
from sim.study.story.contrasts import Habit, Idler, habits, idlers
from sim.study.story.deeds import Teller
from sim.study.story.interest import Interest
from sim.study.story.ledger import Ledger
from sim.study.story.lines import Line, Rut, line_of, rut_of
from sim.study.story.suspense import Suspense, suspense

SAMPLE = 1500  # the first of the judged games

_SEASONED_GAMES = 300


@dataclass(frozen=True)
class Ways:
    """How one side wins."""

    wins: int
    lines: list[Line]
    rut: Rut | None
    habits: list[Habit]


@dataclass(frozen=True)
class Story:
    games: int
    sides: tuple[Ways, Ways]
    idlers: list[Idler]
    check: Check
    suspense: Suspense | None  # only if the check holds, as for the curves of the lines' games


def check_fit(story: Story, scenario: LoadedScenario) -> None:
    """For a story that was read from a file: the parts that only pictures read."""
    record = scenario.record
    for line in (line for ways in story.sides for line in ways.lines):
        areas = {area for leg in line.legs for area in (leg.origin, leg.to)}
        areas |= {step.area for step in line.steps} - {NONE}
        walkers, sides = {leg.who for leg in line.legs}, {chance.side for chance in line.curve}
        fits = areas <= set(range(record.area_count)) and walkers <= set(record.models) and sides <= set(SIDE_KEYS)
        if not fits or line.games < 1:
            raise ValueError("a line of play does not fit the scenario")


def tell(match: Match, players: PlayersFile, seed: int, games: int, jobs: int) -> Story:
    """The match is the players' against themselves, of which `games` were judged."""
    scenario, teller = match.scenario, Teller(match.scenario)
    played = chronicles(match, seed, range(min(games, SAMPLE)), jobs, judged=True)
    forecaster = Forecaster(scenario, players, seed, jobs)
    check = forecaster.check(played)
    ledger, interest = Ledger([teller.tale(game) for game in played]), Interest(scenario, teller)

    def watchable(line: Line) -> Line:
        moves = moves_of(match, seed, line.game)
        curve = forecaster.curve(retrace(scenario, seed, line.game, moves)) if check.holds else []
        return replace(line, moves=moves, curve=curve)

    ways = []
    for side in SIDE_KEYS:
        lines = [watchable(line_of(branch, ledger, interest, side)) for branch in branches(ledger, interest, side)]
        untrained = chronicles(match.played_by(side, SEASONED), seed, range(min(games, _SEASONED_GAMES)), jobs)
        learned = habits(ledger.tales, [teller.tale(game) for game in untrained], interest, side)
        ways.append(Ways(int((ledger.winners == side).sum()), lines, rut_of(ledger, interest, side), learned))
    course = suspense(played, [forecaster.along(game) for game in played]) if check.holds else None
    return Story(len(played), (ways[0], ways[1]), idlers(match, seed, played, jobs), check, course)
