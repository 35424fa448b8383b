"""Hidden things and the order of the deck.

The frame of hiding: `side` picks one of the areas `members` for `item`, the first of the things `others`.
"""

from sim.engine.rules.placing import put
from sim.engine.state.chance import below, one_of
from sim.engine.state.codes import Place, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Stream, Task
from sim.engine.state.script import Choice
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def shuffle_deck(game: Game, stream: Stream) -> None:
    """What a rule puts in the deck later goes to the bottom."""
    deck, count = game.secrets.deck, 0
    for card in game.placed[Place.DECK]:
        other = below(stream, count + 1)
        deck[count] = deck[other]
        deck[other] = card
        count += 1
    for thing in game.scenario.things - game.placed[Place.DECK]:
        deck[count] = thing
        count += 1


@kernel
def hide_things(game: Game, things: Bits, areas: Bits, side: int) -> None:
    if areas:
        frame = push(game, Task.HIDING)
        frame.others, frame.members, frame.side, frame.kind = things, areas, side, Choice.AREA
        for thing in things:
            game.pieces[thing].suspects, game.pieces[thing].known_to = areas, side


@kernel
def hide_in(game: Game, frame: Frame, area: int) -> None:
    put(game, frame.item, Place.HIDDEN)
    game.secrets.hiding_places[frame.item] = area
    note(game, Happening.SECRET, frame.item, area)
    frame.others -= only(frame.item)
    frame.members -= only(area)


@kernel
def resume_hiding(game: Game, frame: Frame) -> None:
    frame.item = first(frame.others)
    if frame.item == NONE:
        pop(game)
        return
    if not frame.members:
        frame.members = game.pieces[frame.item].suspects
    if frame.side == Side.NEITHER:
        hide_in(game, frame, one_of(game.secrets.dice[Side.NEITHER], frame.members))
    else:
        ask(game, frame.side, Decision.CHOICE)


@kernel
def search_for(game: Game, things: Bits, areas: Bits) -> Bits:
    """Look for hidden things. Those that are there, still to be put on the board."""
    found = EMPTY
    for thing in things & game.placed[Place.HIDDEN]:
        for area in areas & game.pieces[thing].suspects:
            there = game.secrets.hiding_places[thing] == area
            note(game, Happening.SEARCHES, thing, area, amount=int(there))
            if there:
                found |= only(thing)
            else:
                game.pieces[thing].suspects -= only(area)
    return found


@kernel
def disclose(game: Game, things: Bits) -> None:
    for thing in things & game.placed[Place.HIDDEN]:
        game.pieces[thing].suspects = only(game.secrets.hiding_places[thing])


@kernel
def whereabouts(game: Game, thing: int, side: int) -> Bits:
    """Where a hidden thing may be, as far as a side knows."""
    known = game.pieces[thing].known_to == side
    return only(game.secrets.hiding_places[thing]) if known else game.pieces[thing].suspects
