"""Hidden things, clues, and the order of the deck.

The frame of hiding: `side` picks one of the areas `members` for `item`, the first of the things `others`.
The frame of a clue: `side` picks one of `members`, an area that hides none of `others` or a value that `item` lacks.
"""

from sim.engine.queries.observation import is_hiding_from, open_options
from sim.engine.rules.face_down import redraw_faces, rule_out_face, values_left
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
def _false_leads(game: Game, frame: Frame) -> Bits:
    leads = open_options(game, frame)
    if frame.kind == Choice.FACE:
        return leads - only(game.secrets.faces[frame.item])
    for thing in frame.others:
        leads -= only(game.secrets.hiding_places[thing])
    return leads


@kernel
def _piece_for_a_clue(game: Game, pieces: Bits) -> int:
    """By lot, so that each false lead is as likely as the next."""
    chosen, seen = NONE, 0
    for piece in pieces:
        leads = len(game.candidates[piece]) - 1
        seen += leads
        if leads and below(game.secrets.dice[Side.NEITHER], seen) < leads:
            chosen = piece
    return chosen


@kernel
def rule_out(game: Game, pieces: Bits, kind: int, side: int) -> None:
    """Chance picks for a side that does not know the secret, as the options would tell it."""
    if kind == Choice.FACE:
        pieces = only(_piece_for_a_clue(game, pieces & game.face_down))
        side = side if pieces & game.seen_by[side] else Side.NEITHER
    else:
        pieces &= game.placed[Place.HIDDEN]
        for thing in pieces:
            side = side if game.pieces[thing].known_to == side else Side.NEITHER
    if pieces:
        frame = push(game, Task.CLUE, NONE, NONE, first(pieces))
        frame.others, frame.kind, frame.side = pieces, kind, side


@kernel
def give_clue(game: Game, frame: Frame, lead: int) -> None:
    pop(game)
    if frame.kind == Choice.FACE:
        rule_out_face(game, frame.item, lead)
    else:
        search_for(game, frame.others, only(lead))


@kernel
def resume_clue(game: Game, frame: Frame) -> None:
    frame.members = _false_leads(game, frame)
    if frame.side == Side.NEITHER or not frame.members:
        give_clue(game, frame, one_of(game.secrets.dice[Side.NEITHER], frame.members))
    else:
        ask(game, frame.side, Decision.CHOICE)


@kernel
def redraw_dice(game: Game, key: int) -> None:
    """The dice to come then depend only on the key and the turn."""
    game.secrets.forced_count = 0
    for side in range(SIDES):
        open_stream(game.secrets.dice[side], key, game.turn, side)


@kernel
def determinize(game: Game, side: int, key: int) -> None:
    """Draw anew, from `key` alone, all that a side cannot know: dice to come, the deck's order, every secret."""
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
    redraw_faces(game, side, secrets.dice[Side.NEITHER])
    if is_hiding_from(game, side):
        frame = top(game)
        options = open_options(game, frame)
        if frame.task == Task.HIDING:
            left = options - taken
        else:
            left = values_left(game, frame) if frame.task == Task.DEALING else _false_leads(game, frame)
        frame.members = left if left else options
