"""One measure of one scenario, at the default effort. Rates are the heroes' unless a key names a side."""

from collections.abc import Callable

import sim
from benchmarks.duels.measure import loss
from sim.batches.policies import SIDE_KEYS

Figures = dict[str, float | str | bool]

SEED = 1
_GAMES = 2000


def _own(side: str, hero_rate: float) -> float:
    return hero_rate if side == "heroes" else 1 - hero_rate


def assessment(scenario: str, slow_games: int) -> Figures:
    result = sim.assess(scenario, games=_GAMES, seed=SEED, afresh=True).to_dict()
    figures = {"seasoned": result["levels"]["seasoned"]["hero_win_rate"], "trained": result["hero_win_rate"]}
    for side in SIDE_KEYS.values():
        figures[f"{side} against seasoned"] = _own(side, result["against_seasoned"][side]["hero_win_rate"])
        challenged = _own(side, result["challengers"][side]["hero_win_rate"])
        figures[f"{side} challenger gains"] = challenged - _own(side, result["hero_win_rate"])
        figures[f"{side} can win"] = result["can_win"][side]["verdict"]
    return figures | {"settled": result["settled"]}


def responses(scenario: str, slow_games: int) -> Figures:
    """Each side trained against `seasoned`."""
    figures: Figures = {}
    for side in SIDE_KEYS.values():
        result = sim.train(scenario, side=side, seed=SEED).to_dict()
        figures[f"{side} seasoned"] = _own(side, result["before"]["hero_win_rate"])
        figures[f"{side} best response"] = _own(side, result["after"][side]["hero_win_rate"])
    return figures


def _gains(scenario: str, games: int, base: str, rung: str) -> Figures:
    """On the same games."""
    players, figures = {"heroes": base, "overlord": base}, Figures()
    par = sim.run(scenario, games=games, seed=SEED, **players).hero_win_rate
    for side in SIDE_KEYS.values():
        rate = sim.run(scenario, games=games, seed=SEED, **players | {side: rung}).hero_win_rate
        figures[f"{side} {rung}"], figures[f"{side} gains"] = _own(side, rate), _own(side, rate) - _own(side, par)
    return figures


def expert(scenario: str, slow_games: int) -> Figures:
    return _gains(scenario, slow_games, "seasoned", "expert")


def master(scenario: str, slow_games: int) -> Figures:
    return _gains(scenario, slow_games, "trained", "master")


def seeds(scenario: str, slow_games: int) -> Figures:
    rates = {
        f"seed {seed}": sim.run(scenario, games=_GAMES, seed=seed, heroes="trained", overlord="trained").hero_win_rate
        for seed in range(SEED, SEED + 3)
    }
    return {**rates, "spread": max(rates.values()) - min(rates.values())}


def duel(name: str, slow_games: int) -> Figures:
    """The chance of winning that is lost against perfect play."""
    return {
        f"{key} loses": loss("trained", side, seed=SEED, duels=[name]).points / 100 for side, key in SIDE_KEYS.items()
    }


OF_SCENARIOS: dict[str, Callable[[str, int], Figures]] = {
    measure.__name__: measure for measure in (assessment, responses, expert, master, seeds)
}
