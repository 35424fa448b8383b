"""One game, action by action. It is the very game that a batch plays under that seed and number."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sim.ai.analysis.routes import Atlas
from sim.ai.mind import wake
from sim.batches.faults import RuleFault, illegal_action, policy_exception
from sim.batches.match import Match
from sim.batches.plugins import decide_of
from sim.batches.stalls import watched
from sim.engine.machine import apply, new_game, start
from sim.engine.state.codes import OVERSIZED_ROLL, Side
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import Game
from sim.jit.hashing import signed


class Occurrence(NamedTuple):
    """A copy of an `Event`."""

    kind: Happening
    actor: int
    target: int
    item: int
    amount: int
    extra: int


@dataclass(frozen=True)
class Moment:
    action: int | None  # None for the set-up
    events: list[Occurrence]  # from that action to the next decision
    game: Game  # after them. It is the live game: read it before asking for the next moment


def playthrough(match: Match, seed: int, index: int, atlas: Atlas | None = None) -> Iterator[Moment]:
    journal = Journal()  # the game holds only its address
    game = new_game(match.scenario.record, journal)
    minds = [match.mind(Side.HEROES), match.mind(Side.OVERLORD)]
    deciders = [decide_of(policy) for policy in match.policies]
    for mind in minds:
        if atlas is not None:
            mind.atlas = atlas
        wake(mind, signed(seed), index)
    start(game, signed(seed), index)
    yield Moment(None, take_events(game.journal), game)
    while not game.over:
        mind = minds[game.decider]
        try:
            move = watched(partial(deciders[game.decider], game, mind), match, game, seed, lambda: index)
        except Exception as error:
            raise policy_exception(match, game, mind, error, seed, index) from None
        if not apply(game, move):
            raise illegal_action(match, game, move, seed, index)
        yield Moment(move, take_events(game.journal), game)
    if game.culprit == OVERSIZED_ROLL:  # a rule that loops is worth watching, and this is not
        raise RuleFault.of(game, index).error(match, seed)


def take_events(journal: Journal) -> list[Occurrence]:
    events = [journal.events[index] for index in range(journal.count)]
    journal.count = 0
    return [Occurrence(Happening(e.kind), e.actor, e.target, e.item, e.amount, e.extra) for e in events]
