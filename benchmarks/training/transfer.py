"""What the instincts gain over the plain rules of thumb, in homebrews that training has not seen."""

import argparse
import random
from itertools import islice

import numpy as np
from scipy import stats

from benchmarks.training.homebrew import close_matches
from sim.engine.codes import Side
from sim.scenario.load import LoadedScenario
from sim.study.chunks import play_chunk
from sim.study.match import Match
from sim.study.policies import find_policy
from sim.tactics.leanings import Genre
from sim.tactics.mind import Mind
from sim.tactics.networks import Instincts, fitted_instincts, read_instincts

PLAIN = read_instincts("{}")


class _MatchOfInstincts(Match):
    def __init__(self, scenario: LoadedScenario, heroes: Instincts, overlord: Instincts) -> None:
        super().__init__(scenario, find_policy("seasoned", Side.HEROES), find_policy("seasoned", Side.OVERLORD))
        self._instincts = heroes, overlord

    def mind(self, side: Side) -> Mind:
        mind = super().mind(side)
        mind.instincts = self._instincts[side]
        return mind


def hero_win_rate(scenario: LoadedScenario, heroes: Instincts, overlord: Instincts, games: int) -> float:
    chunk = play_chunk(_MatchOfInstincts(scenario, heroes, overlord), 1, 0, games, False, None)
    if chunk.error:
        raise chunk.error
    return float(np.mean(chunk.rows["winner"] == Side.HEROES))


def gains(scenario: LoadedScenario, fitted: Instincts, games: int) -> tuple[float, float]:
    """The heroes' and the Overlord's, each against an opponent who has the instincts."""
    both = hero_win_rate(scenario, fitted, fitted, games)
    return both - hero_win_rate(scenario, PLAIN, fitted, games), hero_win_rate(scenario, fitted, PLAIN, games) - both


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", type=int, default=40, help="of each genre (default: %(default)s)")
    parser.add_argument("--games", type=int, default=300, help="of each pairing (default: %(default)s)")
    options = parser.parse_args()
    print("| genre | heroes gain | Overlord gains |\n|---|---|---|")
    for genre in Genre:
        matches = islice(close_matches(genre, random.Random("unseen")), options.scenarios)
        points = 100 * np.array([gains(match.scenario, fitted_instincts(genre), options.games) for match in matches])
        margins = stats.sem(points) * stats.t.ppf(0.975, len(points) - 1)
        cells = (f"{mean:+.1f} ± {margin:.1f}" for mean, margin in zip(points.mean(axis=0), margins, strict=True))
        print(f"| {genre.name.lower()} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
