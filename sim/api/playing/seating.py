"""Who plays for the computer, and who coaches."""

from __future__ import annotations

from typing import cast

from joblib import cpu_count

from sim.api.playing.saved import Seat
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import (
    SEASONED,
    TRAINED,
    Policy,
    TrainedPolicy,
    bundled_policies,
    find_policy,
    lacks_players,
)
from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.study.coaching import Coach
from sim.study.core import TRAINING_SEED, PathLike
from sim.training.courses import ready, trained


def other_side(seat: Seat) -> Side:
    return Side.HEROES if seat == "overlord" else Side.OVERLORD


def opponent_for(given: PathLike, seat: Seat) -> Policy:
    return find_policy(given, other_side(seat))


def recalled(name: str, seat: Seat) -> Policy:
    """The opponent that a saved game names. A file must never run code, or read another, that the user did not name."""
    if name.partition(":")[0] not in list(bundled_policies()) or set(name) & set("/\\"):
        raise InputError(
            Message("this game was played against {file}, which it does not hold: name it as `opponent`", file=name)
        )
    return opponent_for(name, seat)


def match_for(scenario: LoadedScenario, opponent: Policy, seat: Seat) -> Match:
    """The person's side has a policy too, for the Guards and rerolls that are left to the computer."""
    opponent = _ready(opponent, scenario)
    players = _self_played(opponent)
    helper = TrainedPolicy(TRAINED, TRAINED, players=players) if players else SEASONED
    return Match(scenario, *((opponent, helper) if other_side(seat) == Side.HEROES else (helper, opponent)))


def coach_for(scenario: LoadedScenario, opponent: Policy) -> Coach:
    """It has the opponent's players, or else those of `trained`."""
    policy = opponent if lacks_players(opponent) or _self_played(opponent) else Policy(TRAINED, TRAINED)
    return Coach(scenario, cast(TrainedPolicy, _ready(policy, scenario)).players)


def _ready(policy: Policy, scenario: LoadedScenario) -> Policy:
    """Under the seed that `run` and `assess` train with, so that their players are found in the cache."""
    return ready(policy, scenario, TRAINING_SEED, lambda course: trained(course, cpu_count()))


def _self_played(policy: Policy) -> PlayersFile | None:
    return policy.players if isinstance(policy, TrainedPolicy) and policy.players.origin.against is None else None
