"""Pending work, the questions that it asks, and the journal."""

from sim.engine.state.codes import Ending, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Frame, Game
from sim.engine.state.limits import MAX_EVENTS, MAX_FRAMES
from sim.jit.bits import NONE
from sim.jit.compile import kernel
from sim.jit.records import clear


@kernel
def note(
    game: Game, kind: int, actor: int = NONE, target: int = NONE, item: int = NONE, amount: int = 0, extra: int = 0
) -> None:
    if game.recording and game.journal.count < MAX_EVENTS:
        event = game.journal.events[game.journal.count]
        game.journal.count += 1
        event.kind, event.actor, event.target, event.item = kind, actor, target, item
        event.amount, event.extra = amount, extra


@kernel
def finish(game: Game, winner: int, ending: int) -> None:
    if not game.over:
        game.over, game.winner, game.ending = True, winner, ending


@kernel
def top(game: Game) -> Frame:
    return game.stack[game.depth - 1]


@kernel
def push(game: Game, task: int, actor: int = NONE, target: int = NONE, item: int = NONE) -> Frame:
    """Work that runs before all that is pending. So set the next stage of the current frame first."""
    if game.depth >= MAX_FRAMES:
        finish(game, Side.NEITHER, Ending.TOO_DEEP)
        game.depth = MAX_FRAMES
    game.depth += 1
    frame = top(game)
    clear(frame)
    frame.task, frame.actor, frame.target, frame.item = task, actor, target, item
    return frame


@kernel
def pop(game: Game) -> None:
    game.depth -= 1


@kernel
def ask(game: Game, side: int, decision: int) -> None:
    """Pause the frame on top until a side has answered. The Overlord answers for neutral models."""
    game.decider = min(side, Side.OVERLORD)
    game.decision = decision


@kernel
def note_choice(game: Game, frame: Frame, chosen: int) -> None:
    note(game, Happening.CHOOSES, frame.side, chosen, frame.kind, frame.step)
