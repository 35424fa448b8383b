"""What a policy loses against perfect play, in games of the real engine.

A decision's regret is the chance of winning that it gives away. Against a perfect opponent, the mean sum of a game's
regrets is exactly the duel's value less the policy's win rate, and it varies far less than wins do.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from joblib import cpu_count

from benchmarks.duels.arena import NAMES, Arena, arena_of
from benchmarks.duels.duel import HERO, Choice, Do, Position
from benchmarks.duels.solver import Solution, solve
from sim.ai.mind import wake
from sim.batches.faults import illegal_action
from sim.batches.match import Match
from sim.batches.plugins import decide_of
from sim.batches.policies import find_policy
from sim.engine.machine import apply, is_legal, new_game, start
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.errors import InputError
from sim.jit.hashing import signed
from sim.study.statistics import z_score
from sim.training.courses import ready, trained

TIE = 1e-9  # rounding, in a chance of winning


class Slip(NamedTuple):
    """A choice that is worse than the best."""

    duel: str
    position: Position
    chosen: Choice
    best: Choice
    regret: float


@dataclass
class Trial:
    """One side's games in one duel. Rates are that side's, from 0 to 1."""

    duel: str
    value: float
    wins: int = 0
    regrets: list[float] = field(default_factory=list)  # each game's sum
    slips: Counter[Slip] = field(default_factory=Counter)


@dataclass(frozen=True)
class Loss:
    """In points of win rate. Each duel counts as much as the next."""

    trials: Sequence[Trial]

    @property
    def points(self) -> float:
        return 100 * float(np.mean([np.mean(trial.regrets) for trial in self.trials]))

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        variance = sum(np.var(trial.regrets, ddof=1) / len(trial.regrets) for trial in self.trials)
        return 100 * z_score() * float(np.sqrt(variance)) / len(self.trials)

    def costs(self) -> Iterator[tuple[Slip, float]]:
        """Each slip, with its share of the points."""
        for trial in self.trials:
            for slip, times in trial.slips.items():
                yield slip, 100 * slip.regret * times / len(trial.regrets) / len(self.trials)


def loss(
    policy: str,
    side: Side,
    weights: Mapping[str, float] | None = None,
    games: int = 200,
    *,
    seed: int = 0,
    duels: Sequence[str] = NAMES,
) -> Loss:
    """`policy` is anything that `--heroes` takes, and `weights` override its own. `games` is for each duel."""
    if games < 2:
        raise InputError("an interval needs at least 2 games")
    found = find_policy(policy, side)
    if weights:
        stated = ",".join(f"{name}={float(value)!r}" for name, value in weights.items())
        found = replace(found, weights=found.weights | find_policy(f"seasoned:{stated}", side).weights)
    arenas = [arena_of(name) for name in duels]
    seats = [ready(found, arena.scenario, seed, partial(trained, jobs=cpu_count())) for arena in arenas]
    matches = [Match(arena.scenario, seat, seat) for arena, seat in zip(arenas, seats, strict=True)]
    return Loss([_trial(arena, match, side, games, seed) for arena, match in zip(arenas, matches, strict=True)])


def perfect_wins(arena: Arena, games: int, seed: int = 0) -> int:
    """The hero's wins when the solver plays both sides in the engine."""
    game, wins = new_game(arena.scenario.record), 0
    for index in _indices(arena, games):
        start(game, signed(seed), index)
        while not game.over:
            _play_perfectly(arena, game)
        wins += game.winner == HERO
    return wins


def _indices(arena: Arena, games: int) -> range:
    """Each duel has games of its own, or their luck would be shared and the intervals too narrow."""
    first = NAMES.index(arena.name) << 32
    return range(first, first + games)


def _trial(arena: Arena, match: Match, side: Side, games: int, seed: int) -> Trial:
    value = solve(arena.duel).value
    trial = Trial(arena.name, value if side == HERO else 1 - value)
    game, mind, decide = new_game(arena.scenario.record), match.mind(side), decide_of(match.policies[side])
    for index in _indices(arena, games):
        wake(mind, signed(seed), index)
        start(game, signed(seed), index)
        regret = 0.0
        while not game.over:
            if game.decider != side:
                _play_perfectly(arena, game)
                continue
            move = decide(game, mind)
            if not is_legal(game, move):
                raise illegal_action(match, game, move, seed, index)
            if slip := judge(arena, game, move):
                trial.slips[slip] += 1
                regret += slip.regret
            apply(game, move)
        trial.wins += game.winner == side
        trial.regrets.append(regret)
    return trial


def judge(arena: Arena, game: Game, move: int) -> Slip | None:
    """None if no action is better than this one."""
    position, chosen = arena.position(game), arena.choice(game, move)
    best, chances = _weigh(arena.solution(game), position)
    if chosen.do == Do.DROP:
        chance = max(_weigh(arena.solution(game, dropping=chosen.card), position)[1].values())
    else:
        chance = chances[chosen]
    regret = chances[best] - chance
    return Slip(arena.name, position, chosen, best, regret) if regret > TIE else None


def _play_perfectly(arena: Arena, game: Game) -> None:
    position = arena.position(game)
    best, _ = _weigh(arena.solution(game), position)
    if not apply(game, arena.move(game, best)):
        raise AssertionError(f"{arena.name}: the engine refuses {best} in {position}")


@lru_cache(maxsize=200_000)
def _weigh(solution: Solution, position: Position) -> tuple[Choice, dict[Choice, float]]:
    """The first of the best choices, and the decider's chance of winning after each choice."""
    chances = solution.choices(position)
    if solution.decider(position) != HERO:
        chances = {choice: 1 - chance for choice, chance in chances.items()}
    most = max(chances.values())
    return next(choice for choice, chance in chances.items() if chance >= most - TIE / 2), chances
