"""Counting a game, from its journal."""

from typing import Annotated

from sim.batches.counts import MOST_GEMS, MOST_LIFE, NOBODY, ROUNDS, Counts, Effort, Gauge, Handling, Row, TileFigure
from sim.engine.queries.gems import life, reserve
from sim.engine.state.codes import Ending, Place, Side
from sim.engine.state.events import Event, Happening
from sim.engine.state.game import OVERLORD_PURSE, PURSES, Game
from sim.engine.state.limits import MAX_PIECES
from sim.engine.state.script import Choice
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Byte, Record

_GAUGES = len(Gauge)


class Ledger(Record):
    """What must be remembered of a game until its winner is known."""

    round: int
    turn: int
    tile: int  # being activated, or NONE
    hidden: Bits
    hiding_places: Annotated[Array[Byte], MAX_PIECES]
    energy: Annotated[Array[Annotated[Array[Annotated[Array[Byte], _GAUGES]], PURSES]], ROUNDS]


@kernel
def _gauge(ledger: Ledger, purse: int, in_reserve: int, in_fatigue: int, in_wounds: int) -> None:
    gems = ledger.energy[ledger.round][purse]
    gems[Gauge.RESERVE] = min(in_reserve, MOST_GEMS)
    gems[Gauge.FATIGUE] = min(in_fatigue, MOST_GEMS)
    gems[Gauge.WOUNDS] = min(in_wounds, MOST_GEMS)


@kernel
def open_ledger(ledger: Ledger, game: Game) -> None:
    scenario = game.scenario
    ledger.round, ledger.turn, ledger.tile, ledger.hidden = 0, 0, NONE, EMPTY
    for hero in scenario.heroes:
        sheet = scenario.sheets[hero]
        _gauge(ledger, hero, sheet.gems - sheet.fatigue, sheet.fatigue, 0)
    _gauge(ledger, OVERLORD_PURSE, scenario.overlord_reserve, scenario.overlord_fatigue, 0)
    game.journal.count = 0


@kernel
def _count_blow(counts: Counts, ledger: Ledger, game: Game, event: Event) -> None:
    attacker, victim = min(event.actor, NOBODY), event.target
    if event.kind == Happening.DAMAGE:
        counts.damage[attacker][victim] += event.amount
        if ledger.tile != NONE and game.scenario.pieces[victim].side != Side.OVERLORD:
            counts.tiles[TileFigure.DAMAGE][ledger.tile] += event.amount
    else:
        counts.kills[attacker][victim] += 1
        if event.item != NONE and victim in game.scenario.models:
            counts.deaths[game.scenario.pieces[victim].side][event.item] += 1


@kernel
def _count_event(counts: Counts, ledger: Ledger, game: Game, event: Event) -> None:
    kind = event.kind
    if kind == Happening.MOVES:
        counts.hindering[Effort.MOVEMENT][event.actor] += event.amount
        counts.hindering[Effort.MOVEMENT_LOST][event.actor] += event.extra
    elif kind == Happening.SPENDS:
        counts.gems[event.actor][event.item] += event.amount
    elif kind == Happening.STANCE:
        counts.stances[event.actor][event.amount][ledger.round] += 1
    elif kind == Happening.TURN:
        ledger.tile = NONE
    elif kind == Happening.TILE:
        ledger.tile = event.target
        counts.tiles[TileFigure.ACTIVATIONS][event.target] += 1
        counts.tiles[TileFigure.GEMS][event.target] += event.amount
    elif kind == Happening.DAMAGE or kind == Happening.DIES:
        _count_blow(counts, ledger, game, event)
    elif kind == Happening.ATTACKS or kind == Happening.GUARDS or kind == Happening.THROWS:
        if event.item != NONE:
            counts.items[Handling.USED][event.item] += 1
    elif kind == Happening.PLACED:
        counts.items[Handling.TAKEN][event.actor] += int(event.item == Place.HELD)
    elif kind == Happening.USES:
        counts.abilities[event.item] += 1
    elif kind == Happening.RULE:
        counts.rules[event.item] += 1
    elif kind == Happening.CHOOSES and event.item == Choice.OPTION and event.target != NONE:
        counts.options[event.target] += 1
    elif kind == Happening.HINDERED and event.actor != NONE:
        counts.hindering[Effort.SUCCESSES_LOST][event.actor] += event.amount
    elif kind == Happening.DREDGES:
        counts.tiles[TileFigure.DREDGED][event.target] += 1
    elif kind == Happening.SECRET and event.actor not in ledger.hidden:
        ledger.hidden |= only(event.actor)
        ledger.hiding_places[event.actor] = event.target


@kernel
def read_journal(counts: Counts, ledger: Ledger, game: Game, detailed: bool) -> None:
    journal = game.journal
    for index in range(journal.count):
        event = journal.events[index]
        if event.kind == Happening.ENERGY:
            _gauge(ledger, event.actor, event.amount, event.extra, event.target)
        elif event.kind == Happening.ROUND:
            ledger.round = event.amount
        elif detailed:
            _count_event(counts, ledger, game, event)
    journal.count = 0


@kernel
def count_presence(counts: Counts, ledger: Ledger, game: Game) -> None:
    """Once in each turn, at its first decision."""
    if ledger.turn != game.turn:
        ledger.turn = game.turn
        for model in game.scenario.models & game.placed[Place.BOARD]:
            counts.presence[game.scenario.pieces[model].side][game.pieces[model].area] += 1


@kernel
def count_outcome(counts: Counts, ledger: Ledger, game: Game, index: int, row: Row) -> None:
    winner = game.winner
    counts.endings[winner][game.ending][game.round] += 1
    if not counts.examples[winner][game.ending][game.round]:
        counts.examples[winner][game.ending][game.round] = index + 1
    if game.ending == Ending.STALLED:
        counts.stalls[game.culprit] += 1
    for played in range(game.round + 1):
        for purse in game.scenario.heroes | only(OVERLORD_PURSE):
            for gauge in range(_GAUGES):
                counts.energy[winner][played][purse][gauge][ledger.energy[played][purse][gauge]] += 1
    row.winner, row.ending, row.round = winner, game.ending, game.round
    row.overlord_reserve = min(reserve(game, OVERLORD_PURSE), MOST_GEMS)
    for hero in game.scenario.heroes:
        row.life[hero] = min(life(game, hero), MOST_GEMS)


@kernel
def count_aftermath(counts: Counts, ledger: Ledger, game: Game) -> None:
    left = 0
    for hero in game.scenario.heroes:
        left += life(game, hero)
    counts.life_left[game.winner][min(left, MOST_LIFE)] += 1
    for piece in range(game.scenario.piece_count):
        place = game.pieces[piece].place
        counts.fates[game.winner][piece][Place.STOCK if place == Place.AWAY else place] += 1
    for thing in ledger.hidden:
        counts.secrets[game.winner][thing][ledger.hiding_places[thing]] += 1
