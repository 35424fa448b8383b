"""The compiled loop that plays one game and writes it down: its main events, and a reading as each turn starts."""

from typing import Annotated

from sim.ai.mind import Mind, wake
from sim.ai.network.value import value_of
from sim.engine.machine import apply, is_legal, start
from sim.engine.state.actions import Act, action, actor_of
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Game
from sim.engine.state.limits import MAX_COUNTERS, MAX_HEROES, MAX_ROUNDS, MAX_TOKENS, MAX_TRACKS
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import call, entry, kernel
from sim.jit.records import BY_ADDRESS, Array, Byte, Long, Record

FIRST_TOKEN, FIRST_TRACK = MAX_COUNTERS, MAX_COUNTERS + MAX_TOKENS  # among the gauges

_MOST_MENTIONS, _MOST_READINGS = 1 << 14, 2 * MAX_ROUNDS + 4
_CERTAIN = 1 << 40  # a call by address can return only an integer
_H = Happening
_KEPT = sum(
    1 << kind
    for kind in (
        *(_H.STANCE, _H.TILE, _H.DREDGES, _H.MOVES, _H.WRECKS, _H.ATTACKS, _H.DAMAGE, _H.DIES, _H.PLACED),
        *(_H.OPENS, _H.THROWS, _H.USES, _H.CHOOSES, _H.SEARCHES, _H.SECRET),
    )
)


class Mention(Record):
    """An `Event`, with what the journal leaves to be understood."""

    kind: Byte
    actor: Byte
    target: Byte
    item: Byte
    round: Byte
    mover: Byte  # the last model that the active side acted with
    area: Byte  # where the actor stood after the action
    amount: int
    extra: int


class Reading(Record):
    """Taken at a turn's first decision, and at the end of the game."""

    value: float  # the critic's, if there is one
    turn: int
    round: int
    side: int
    crowd: int  # the area with the most of the Overlord's models
    crowded: int  # how many
    posts: Annotated[Array[Byte], MAX_HEROES]  # each hero's area
    gauges: Annotated[Array[int], FIRST_TRACK + MAX_TRACKS + 1]  # the counters; then tokens and tracks, summed


class Desk(Record):
    """All that one thread writes with."""

    game: Annotated[Game, BY_ADDRESS]
    heroes: Annotated[Mind, BY_ADDRESS]
    overlord: Annotated[Mind, BY_ADDRESS]
    judge: Annotated[Mind, BY_ADDRESS]  # holds the critic
    appraise: Long  # the address of that entry, or 0: a run then need not compile the critic
    idler: int  # a hero who is made Cautious in every turn, or NONE
    round: int
    mover: int
    mention_count: int
    reading_count: int
    mentions: Annotated[Array[Mention], _MOST_MENTIONS]
    readings: Annotated[Array[Reading], _MOST_READINGS]


@entry
def appraise(game: Game, mind: Mind) -> int:
    return int(value_of(game, mind) * _CERTAIN)


@kernel
def _copy_journal(desk: Desk, game: Game) -> None:
    journal = game.journal
    for index in range(journal.count):
        event = journal.events[index]
        if event.kind == Happening.ROUND:
            desk.round = event.amount
        elif event.kind == Happening.TURN:
            desk.mover = NONE
        elif _KEPT >> event.kind & 1 and desk.mention_count < _MOST_MENTIONS:
            kept = desk.mentions[desk.mention_count]
            desk.mention_count += 1
            kept.kind, kept.actor, kept.target, kept.item = event.kind, event.actor, event.target, event.item
            kept.amount, kept.extra, kept.round, kept.mover = event.amount, event.extra, desk.round, desk.mover
            kept.area = game.pieces[event.actor].area if event.actor < game.scenario.piece_count else NONE
    journal.count = 0


@kernel
def _read_gauges(reading: Reading, game: Game) -> None:
    scenario = game.scenario
    for counter in range(MAX_COUNTERS):
        reading.gauges[counter] = game.counters[counter]
    for token in range(MAX_TOKENS):
        reading.gauges[FIRST_TOKEN + token] = 0
        for piece in range(scenario.piece_count):
            reading.gauges[FIRST_TOKEN + token] += game.pieces[piece].tokens[token]
    for track in range(1, scenario.track_count + 1):
        reading.gauges[FIRST_TRACK + track] = 0
        for area in range(scenario.area_count):
            reading.gauges[FIRST_TRACK + track] += game.tracks[track][area]


@kernel
def _take_reading(desk: Desk, game: Game) -> None:
    reading = desk.readings[min(desk.reading_count, _MOST_READINGS - 1)]
    desk.reading_count = min(desk.reading_count + 1, _MOST_READINGS)
    reading.value = call(desk.appraise, game, desk.judge) / _CERTAIN if desk.appraise else 0.0
    reading.turn, reading.round, reading.side = game.turn, game.round, game.active
    reading.crowd, reading.crowded = NONE, 0
    for area in range(game.scenario.area_count):
        models = len(game.areas[area].pieces & game.sides[Side.OVERLORD])
        if models > reading.crowded:
            reading.crowd, reading.crowded = area, models
    for hero in game.scenario.heroes:
        reading.posts[hero] = game.pieces[hero].area
    _read_gauges(reading, game)


@kernel
def _next_move(desk: Desk, game: Game) -> int:
    if game.decision == Decision.STANCE and top(game).actor == desk.idler:
        rest = action(Act.CAUTIOUS, desk.idler)
        if is_legal(game, rest):
            return rest
    mind = desk.heroes if game.decider == Side.HEROES else desk.overlord
    return call(mind.policy, game, mind)


@entry
def write_down(desk: Desk, seed: int, index: int) -> bool:
    """False if a policy played an illegal action."""
    game, turn = desk.game, 0
    desk.round, desk.mover, desk.mention_count, desk.reading_count = 0, NONE, 0, 0
    game.journal.count = 0
    wake(desk.heroes, seed, index)
    wake(desk.overlord, seed, index)
    start(game, seed, index)
    _copy_journal(desk, game)
    while not game.over:
        if game.turn != turn:
            turn = game.turn
            _take_reading(desk, game)
        move = _next_move(desk, game)
        if game.decider == game.active and actor_of(move) != NONE:
            desk.mover = actor_of(move)
        if not apply(game, move):
            return False
        _copy_journal(desk, game)
    _take_reading(desk, game)
    return True
