"""Opening a study whose players may learn each variant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from sim.batches.policies import BUDGET, LEAST_BUDGET, MOST_BUDGET, TRAINED, Policy, find_policy
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.study.core import Options, PathLike, Study, whole
from sim.training.budget import Effort, Regimen, budget, effort_of, further_budget

# Games that judge each variant. Beyond these the luck of training is the larger error, and trained players are slow.
GAMES = {Effort.QUICK: 2_400, Effort.NORMAL: 6_000, Effort.THOROUGH: 12_000}
SEEDS = {Effort.QUICK: 3, Effort.NORMAL: 5, Effort.THOROUGH: 7}  # five give intervals half as wide as three


def checked_budget(games: int | None) -> int | None:
    return None if games is None else whole(Message("training games"), games, LEAST_BUDGET, MOST_BUDGET)


def trained_policy(games: int | None) -> Policy:
    """With a budget, unless it is the usual one."""
    return find_policy(TRAINED if games is None else f"{TRAINED}:{BUDGET}={games}", Side.HEROES)


@contextmanager
def opened(
    scenario: PathLike, name: str, effort: str | None, training_games: int | None, options: Options
) -> Iterator[Study]:
    """With an effort or a budget, the study has a `regimen`."""
    if effort is None and training_games is None:
        with Study(scenario, name, **options) as study:
            yield study
        return
    chosen, games = Effort.NORMAL if effort is None else effort_of(effort), checked_budget(training_games)
    if options.get("heroes") is not None or options.get("overlord") is not None:
        raise InputError(Message("with an effort both sides are trained, so name no policy for either"))
    options = options | {"heroes": TRAINED, "overlord": TRAINED}
    with Study(scenario, name, usual_games=GAMES[chosen], **options) as study:
        games = games or budget(study.scenario, chosen)
        study.heroes = study.overlord = trained_policy(games)
        study.regimen = Regimen(chosen.value, games, further_budget(games), SEEDS[chosen])
        yield study
