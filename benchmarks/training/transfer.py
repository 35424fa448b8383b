"""What the networks gain over the plain rules of thumb, in homebrews that training has not seen."""

import argparse
import random
from itertools import islice

import numpy as np
from scipy import stats

from benchmarks.training.homebrew import close_matches
from sim.ai.mind import Mind
from sim.ai.multipliers.heads import Genre
from sim.ai.multipliers.network import Networks, fitted_networks, read_networks
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.state.codes import Side
from sim.scenario.load import LoadedScenario

PLAIN = read_networks("{}")


class _MatchOfNetworks(Match):
    def __init__(self, scenario: LoadedScenario, heroes: Networks, overlord: Networks) -> None:
        super().__init__(scenario, find_policy("seasoned", Side.HEROES), find_policy("seasoned", Side.OVERLORD))
        self._networks = heroes, overlord

    def mind(self, side: Side) -> Mind:
        mind = super().mind(side)
        mind.networks = self._networks[side]
        return mind


def hero_win_rate(scenario: LoadedScenario, heroes: Networks, overlord: Networks, games: int) -> float:
    chunk = play_chunk(_MatchOfNetworks(scenario, heroes, overlord), 1, 0, games, False, None)
    if chunk.error:
        raise chunk.error
    return float(np.mean(chunk.rows["winner"] == Side.HEROES))


def gains(scenario: LoadedScenario, fitted: Networks, games: int) -> tuple[float, float]:
    """The heroes' and the Overlord's, each against an opponent who has the networks."""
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
        points = 100 * np.array([gains(match.scenario, fitted_networks(genre), options.games) for match in matches])
        margins = stats.sem(points) * stats.t.ppf(0.975, len(points) - 1)
        cells = (f"{mean:+.1f} ± {margin:.1f}" for mean, margin in zip(points.mean(axis=0), margins, strict=True))
        print(f"| {genre.name.lower()} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
