"""Hidden things and the order of the deck.

The frame of hiding: `side` picks one of the areas `members` for `item`, the first of the things `others`.
"""

from sim.engine.queries.observation import is_hiding_from
from sim.engine.rules.placing import put
from sim.engine.state.chance import below, one_of, open_stream
from sim.engine.state.codes import SIDES, Place, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Stream, Task
from sim.engine.state.script import Choice
from sim.engine.state.stack import ask, note, pop, push, top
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
def redraw_dice(game: Game, key: int) -> None:
    """The dice to come then depend only on the key and the turn."""
    game.secrets.forced_count = 0
    for side in range(SIDES):
        open_stream(game.secrets.dice[side], key, game.turn, side)


@kernel
def determinize(game: Game, side: int, key: int) -> None:
    """Draw anew, from `key` alone, all that a side cannot know: dice to come, the deck's order, hiding places."""
    secrets = game.secrets
    redraw_dice(game, key)
    shuffle_deck(game, secrets.dice[Side.NEITHER])
    taken = EMPTY
    for thing in game.placed[Place.HIDDEN]:
        if game.pieces[thing].known_to != side:
            suspects = game.pieces[thing].suspects
            area = one_of(secrets.dice[Side.NEITHER], suspects - taken if suspects - taken else suspects)
            secrets.hiding_places[thing] = area if area != NONE else 0
            taken |= only(area)
    if is_hiding_from(game, side):
        suspects = game.pieces[top(game).item].suspects
        top(game).members = suspects - taken if suspects - taken else suspects
