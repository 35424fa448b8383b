"""Values that are dealt face down: a token's number, a model's identity, a side's secret choice.

The frame of dealing: `side` picks one of the values `members`, of the Deal `extra`, for `item`, the first of `others`.
"""

from typing import Annotated

from sim.engine.queries.observation import known_faces
from sim.engine.state.chance import below, one_of
from sim.engine.state.codes import SIDES, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Stream, Task
from sim.engine.state.script import Choice, Deal
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import EMPTY, NONE, WIDTH, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Array, Byte, Record, copy_into, scratch

_MOST_DRAWS = 64  # of one deal, for one that agrees with every clue


class Pile(Record):
    copies: Annotated[Array[Byte], WIDTH]


@kernel
def _pile(game: Game, deal: Deal, drawn: Bits, pile: Pile) -> Pile:
    """What is left of a deal without the values of these pieces."""
    copy_into(pile.copies, deal.copies)
    for piece in drawn:
        pile.copies[game.secrets.faces[piece]] = max(0, pile.copies[game.secrets.faces[piece]] - 1)
    return pile


@kernel
def _draw(stream: Stream, pile: Pile, among: Bits) -> int:
    """Each copy is as likely as the next. NONE if there is none of these."""
    drawn, seen = NONE, 0
    for value in among:
        seen += pile.copies[value]
        if pile.copies[value] and below(stream, seen) < pile.copies[value]:
            drawn = value
    return drawn


@kernel
def values_left(game: Game, frame: Frame) -> Bits:
    deal = game.scenario.deals[frame.extra]
    pile, left = _pile(game, deal, deal.pieces - frame.others, scratch(Pile)), EMPTY
    for value in deal.values:
        left |= only(value if pile.copies[value] else NONE)
    return left


@kernel
def deal_out(game: Game, index: int) -> None:
    deal = game.scenario.deals[index]
    game.face_down -= deal.pieces
    game.face_up -= deal.pieces
    for side in range(SIDES):
        game.seen_by[side] -= deal.pieces
    frame = push(game, Task.DEALING)
    frame.others, frame.extra, frame.side, frame.kind = deal.pieces, index, deal.dealer, Choice.FACE


@kernel
def deal_face(game: Game, frame: Frame, value: int) -> None:
    piece = frame.item
    game.secrets.faces[piece], game.candidates[piece] = value, game.scenario.deals[frame.extra].values
    game.face_down |= only(piece)
    peek(game, only(piece), frame.side)
    game.stirred = True
    note(game, Happening.DEALT, piece, value)
    frame.others -= only(piece)


@kernel
def resume_dealing(game: Game, frame: Frame) -> None:
    frame.item, deal = first(frame.others), game.scenario.deals[frame.extra]
    if frame.item == NONE:
        pop(game)
    elif frame.side == Side.NEITHER:
        pile = _pile(game, deal, deal.pieces - frame.others, scratch(Pile))
        deal_face(game, frame, _draw(game.secrets.dice[Side.NEITHER], pile, deal.values))
    else:
        frame.members = values_left(game, frame)
        ask(game, frame.side, Decision.CHOICE)


@kernel
def peek(game: Game, pieces: Bits, side: int) -> None:
    if side != Side.NEITHER:
        game.seen_by[side] |= pieces & game.face_down


@kernel
def turn_up(game: Game, pieces: Bits) -> None:
    for piece in pieces & game.face_down:
        game.face_down -= only(piece)
        game.face_up |= only(piece)
        note(game, Happening.TURNED_UP, piece, game.secrets.faces[piece])


@kernel
def rule_out_face(game: Game, piece: int, value: int) -> None:
    if value in game.candidates[piece]:
        game.candidates[piece] -= only(value)
        note(game, Happening.RULED_OUT, piece, value)


@kernel
def guess(game: Game, pieces: Bits, value: int) -> int:
    """How many have this value. They are turned up, and everyone knows that the others have another."""
    right = 0
    for piece in pieces & (game.face_down | game.face_up) if 0 <= value < WIDTH else EMPTY:
        if game.secrets.faces[piece] == value:
            right += 1
            turn_up(game, only(piece))
        elif piece in game.face_down:
            rule_out_face(game, piece, value)
    return right


@kernel
def redraw_faces(game: Game, side: int, stream: Stream) -> None:
    """Deal again the values that a side does not know, in agreement with all that it does."""
    known, pile = known_faces(game, side), scratch(Pile)
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        for _ in range(_MOST_DRAWS):
            agrees = True
            _pile(game, deal, deal.pieces & known, pile)
            for piece in deal.pieces & game.face_down - known:
                value = _draw(stream, pile, game.candidates[piece])
                if value == NONE:
                    agrees, value = False, one_of(stream, game.candidates[piece])
                else:
                    pile.copies[value] -= 1
                game.secrets.faces[piece] = value
            if agrees:
                break
