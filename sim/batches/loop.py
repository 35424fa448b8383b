"""The compiled loop that plays a chunk of games."""

from typing import Annotated

from sim.ai.mind import Mind, wake
from sim.batches.counts import Counts, Row
from sim.batches.tally import Ledger, count_aftermath, count_outcome, count_presence, open_ledger, read_journal
from sim.engine.machine import apply, start
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Game
from sim.jit.compile import call, entry
from sim.jit.records import BY_ADDRESS, Array, Code, Long, Record

MAX_CHUNK = 8192
_UNREAD_EVENTS = 512  # reading many at once is quicker, and this leaves the journal room for any action


class Halt(Code):
    DONE = 0
    STOPPED = 1
    ILLEGAL = 2
    RULE_FAULT = 3


class Signal(Record):
    """Shared by all threads, which read it between decisions."""

    stop: bool


class Bench(Record):
    """All that one thread plays with."""

    game: Annotated[Game, BY_ADDRESS]
    heroes: Annotated[Mind, BY_ADDRESS]
    overlord: Annotated[Mind, BY_ADDRESS]
    counts: Annotated[Counts, BY_ADDRESS]
    signal: Annotated[Signal, BY_ADDRESS]
    detailed: bool
    played: int
    deciding: bool  # so an exception is a policy's
    action: Long
    ledger: Ledger
    rows: Annotated[Array[Row], MAX_CHUNK]


@entry
def play_games(bench: Bench, seed: int, first: int, count: int) -> int:
    """A Halt. Unless it is DONE, the game is left as it stood and the counts are of no use."""
    game, counts, ledger = bench.game, bench.counts, bench.ledger
    for index in range(first, first + count):
        open_ledger(ledger, game)
        wake(bench.heroes, seed, index)
        wake(bench.overlord, seed, index)
        start(game, seed, index)
        while not game.over:
            if bench.signal.stop:
                return Halt.STOPPED
            if bench.detailed:
                count_presence(counts, ledger, game)
            mind = bench.heroes if game.decider == Side.HEROES else bench.overlord
            bench.deciding = True
            bench.action = call(mind.policy, game, mind)
            bench.deciding = False
            if not apply(game, bench.action):
                return Halt.ILLEGAL
            if game.journal.count > _UNREAD_EVENTS:
                read_journal(counts, ledger, game, bench.detailed)
        if game.ending == Ending.RULE_LOOP or game.ending == Ending.TOO_DEEP:
            return Halt.RULE_FAULT
        read_journal(counts, ledger, game, bench.detailed)
        count_outcome(counts, ledger, game, index, bench.rows[bench.played])
        if bench.detailed:
            count_aftermath(counts, ledger, game)
        bench.played += 1
    return Halt.DONE
