"""What a few games show: rules that never fire, games that never end, sides that do not know how to win."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np

from sim.ai.analysis.goal_tables import wins_by_a_death_of_its_own
from sim.ai.analysis.goals import Want
from sim.batches.counts import Totals
from sim.batches.policies import SIDE_KEYS, find_policy
from sim.engine.state.codes import Ending, Side
from sim.engine.state.limits import MAX_ROUNDS
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.names import Named
from sim.scenario.text.mistakes import KeyPath, Mistake
from sim.study.checking.objectives import goals_of, victory_key
from sim.study.core import Study
from sim.study.winnable import Win, find_win

_WRITTEN_RULES = ("special", "event", "events")  # the others stand for shorthands
_FEW_ENDLESS = 0.05  # a share of games, which a scenario with no round limit can live with


def play_trial(study: Study) -> tuple[Totals, dict[Side, Win]]:
    """Half of the games are played at random, which stumbles on rules that good players keep clear of."""
    at_random = study.match(heroes=find_policy("random", Side.HEROES), overlord=find_policy("random", Side.OVERLORD))
    shares = [(study.match(), (study.games + 1) // 2), (at_random, study.games // 2)]
    samples = [study.samples([match], games, detailed=True)[0] for match, games in shares if games]
    study.fill(samples)
    wins = {side: find_win(study.match(), side, study.seed, samples[:1], samples[1:]) for side in SIDE_KEYS}
    counted = ("endings", "rules", "abilities")
    totals = {name: np.sum([each.totals[name] for each in samples], axis=0) for name in counted}
    return totals | {"seasoned_endings": samples[0].totals["endings"]}, wins


def trial_warnings(scenario: LoadedScenario, totals: Totals) -> Iterator[Mistake]:
    games, names, endings = totals["endings"].sum(), scenario.names, totals["endings"]
    for label in _never(names.rules, totals["rules"].tolist(), _WRITTEN_RULES):
        if label.key[0] == "special":
            cause = Message('the rule "{name}" never fired in {games} trial games', name=label.name, games=games)
            hint = Message("Look at its when and its if, or at a replay: the players may never get there.")
        else:
            cause = Message('the tile "{name}" never fired in {games} trial games', name=label.name, games=games)
            hint = Message("Is it too dear, or of no use?")
        yield scenario.warning(label.key, cause, hint)
    for label in _never(names.abilities, totals["abilities"].tolist(), ("actions",)):
        cause = Message('the action "{name}" was never taken in {games} trial games', name=label.name, games=games)
        yield scenario.warning(
            label.key, cause, Message("Look at its in, its if and its price, or name it in a [plan].")
        )
    earnest = totals["seasoned_endings"]  # players at random may well never finish
    if (endless := earnest[:, Ending.ROUND_CAP].sum()) > _FEW_ENDLESS * earnest.sum():
        cause = Message(
            "{endless} of {count} trial games of seasoned were still going after {most} rounds",
            endless=endless,
            count=earnest.sum(),
            most=MAX_ROUNDS,
        )
        hint = Message(
            "If it has no round limit on purpose, see in a replay where play stalls: a side may need a [plan], "
            "or conan-sim assess to learn the way. Otherwise add rounds = ... at the top of the file."
        )
        yield scenario.warning(("rounds",), cause, hint)
    if endings[:, :, 0].sum() == games:
        cause = Message("every trial game was over before its first turn")
        yield scenario.warning(("victory",), cause, Message("A victory condition already holds at the start."))


def _never(labels: list[Named], counts: list[int], tables: tuple[str, ...]) -> list[Named]:
    """A rule with several triggers is several rules to the engine."""
    written = Counter[KeyPath]()
    for label, count in zip(labels, counts, strict=True):
        written[label.key] += count
    idle = (label for label in labels if label.key and label.key[0] in tables and not written[label.key])
    return list(dict.fromkeys(idle))


def aimless_sides(scenario: LoadedScenario, totals: Totals | None) -> Iterator[Mistake]:
    """A victory that comes by itself, as at a certain round, needs no goal: the trial shows those."""
    record = scenario.record
    for side in SIDE_KEYS:
        has_goals = any(not goal.optional and goal.want != Want.PROTECT for goal in goals_of(scenario, side))
        if has_goals or scenario.plans[side] or (totals is not None and totals["endings"][side, Ending.OWN :].any()):
            continue
        stated = any(record.victories[index].side == side for index in range(record.victory_count))
        by_time = bool(record.rounds) and record.time_out == side
        if stated and not (by_time and wins_by_a_death_of_its_own(record, side)):
            cause = (
                Message("there is no known way to win by this, so in simulation the heroes will not try to")
                if side == Side.HEROES
                else Message("there is no known way to win by this, so in simulation the Overlord will not try to")
            )
            hint = Message(
                "Let them learn it with conan-sim assess, or give the steps in a [plan], under {key}.",
                key=victory_key(side)[1],
            )
            yield scenario.warning(victory_key(side), cause, hint)
        elif side == Side.HEROES and not by_time:
            hint = Message('Add heroes = { dead = "..." } or survive = "heroes" to [victory].')
            yield scenario.warning(("victory",), Message("the heroes have no known way to win"), hint)
