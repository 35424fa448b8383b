"""What must be true at every decision of every game, checked in compiled code."""

from sim.engine.legal_actions import Legal
from sim.engine.machine import apply, is_legal, legal_actions, start
from sim.engine.queries.gems import life
from sim.engine.queries.stats import bonus, card_of, has, is_banned, on_board
from sim.engine.rules.turns import last_round
from sim.engine.state.actions import Act, kind_of
from sim.engine.state.chance import below, one_of, open_stream
from sim.engine.state.codes import SHEET_SPACES, SIDES, Ban, Place, Side, Skill, Stat, Zone
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Stream, Task
from sim.engine.state.limits import MAX_OPTIONS
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import entry, kernel
from sim.jit.records import Code, Long, Record

ZONES, PLACES = len(Zone), len(Place)
AUDITOR_STREAM = 9
NEAR_MISSES = 6  # tried at each decision


class Fault(Code):
    NOTHING = 0
    GEMS_NOT_CONSERVED = 1
    EXERTION_LIMIT_PASSED = 2
    PLACES_DISAGREE = 3
    AREA_OVERFULL = 4
    ENCUMBRANCE_WRONG = 5
    HERO_OVERLOADED = 6
    LIFE_WRONG = 7
    RIVER_REPEATS_A_TILE = 8
    TILE_ON_THE_WRONG_FACE = 9
    NO_REAL_CHOICE = 10
    LISTED_BUT_REFUSED = 11
    ACCEPTED_BUT_UNLISTED = 12
    HELD_BY_NOTHING = 13
    BLOCKERS_DISAGREE = 14
    SIDES_DISAGREE = 15
    FACES_WRONG = 16
    PARTS_DISAGREE = 17
    ROUND_OUT_OF_BOUNDS = 18


class Auditor(Record):
    stream: Stream
    decisions: Long
    asked: Bits  # each Decision met, and each Act played, so that a test can tell what it has covered
    played: Bits
    legal: Legal


@kernel
def _highest_limit(game: Game, hero: int, space: int) -> int:
    """With every modifier that raises it, since one may have ended after the gems were spent."""
    limit = game.scenario.sheets[hero].limits[space]
    for index in range(game.scenario.modifier_count):
        modifier = game.scenario.modifiers[index]
        limit += max(0, modifier.amount) if modifier.stat == Stat.LIMIT and modifier.space == space else 0
    return limit


@kernel
def _gems_fault(game: Game) -> int:
    scenario = game.scenario
    missing = scenario.overlord_reserve + scenario.overlord_fatigue + scenario.overlord_aside
    for purse in scenario.heroes | only(OVERLORD_PURSE):
        for zone in range(ZONES):
            if game.purses[purse].gems[zone] < 0:
                return Fault.GEMS_NOT_CONSERVED
            missing -= game.purses[purse].gems[zone]
    for hero in scenario.heroes:
        missing += scenario.sheets[hero].gems
        for space in range(SHEET_SPACES):
            if not 0 <= game.heroes[hero].exerted[space] <= _highest_limit(game, hero, space):
                return Fault.EXERTION_LIMIT_PASSED
    return Fault.GEMS_NOT_CONSERVED if missing else Fault.NOTHING


@kernel
def _is_misplaced(game: Game, piece: int) -> bool:
    state = game.pieces[piece]
    for place in range(PLACES):
        if (piece in game.placed[place]) != (state.place == place):
            return True
    if (state.area != NONE) != (state.place == Place.BOARD) or (state.holder != NONE) != (state.place == Place.HELD):
        return True
    if state.area != NONE and piece not in game.areas[state.area].pieces:
        return True
    return state.holder != NONE and piece not in game.pieces[state.holder].things


@kernel
def _is_shedding(game: Game, hero: int) -> bool:
    for depth in range(game.depth):  # noqa: SIM110
        if game.stack[depth].task == Task.SHED and game.stack[depth].actor == hero:
            return True
    return False


@kernel
def _piece_fault(game: Game, piece: int) -> int:
    scenario, state = game.scenario, game.pieces[piece]
    if _is_misplaced(game, piece):
        return Fault.PLACES_DISAGREE
    weight = card_of(game, piece).encumbrance
    for thing in state.things:
        weight += card_of(game, thing).encumbrance
        if game.pieces[thing].holder != piece:
            return Fault.PLACES_DISAGREE
    burden = bonus(game, piece, Stat.ENCUMBRANCE) if piece in scenario.models else 0
    if max(0, weight + burden) != state.encumbrance:
        return Fault.ENCUMBRANCE_WRONG
    if piece in scenario.heroes & on_board(game):
        excused = game.over or piece in game.burdened or _is_shedding(game, piece)
        if weight + min(0, burden) > scenario.sheets[piece].max_encumbrance and not excused:
            return Fault.HERO_OVERLOADED
    elif piece not in scenario.heroes and not 0 <= state.life <= scenario.pieces[piece].life:
        return Fault.LIFE_WRONG
    if piece in scenario.models and (life(game, piece) == 0) != (state.place == Place.DEAD):
        return Fault.LIFE_WRONG
    if (piece in game.blockers) != has(game, piece, Skill.BLOCKING):
        return Fault.BLOCKERS_DISAGREE
    if state.side != Side.NEITHER and (piece in game.bystanders) != is_banned(game, piece, Ban.HINDER):
        return Fault.BLOCKERS_DISAGREE
    for side in range(SIDES if piece in scenario.models else 0):
        own = state.side == side
        if (piece in game.sides[side]) != own or (piece in game.foes[side]) == own:
            return Fault.SIDES_DISAGREE
    for part in scenario.pieces[piece].parts - game.placed[Place.DEAD]:
        if state.place != Place.DEAD and game.pieces[part].life != state.life:
            return Fault.PARTS_DISAGREE
    held_off_board = state.area == NONE and (state.webbed or state.constrictor != NONE or piece in game.unseen)
    if held_off_board or (state.constrictor != NONE and state.constrictor not in on_board(game)):
        return Fault.HELD_BY_NOTHING
    return Fault.NOTHING


@kernel
def _area_fault(game: Game, index: int) -> int:
    area, load = game.areas[index], 0
    for piece in area.pieces:
        load += game.scenario.pieces[piece].size
        if piece not in on_board(game) or index not in (game.pieces[piece].area, game.pieces[piece].beyond):
            return Fault.PLACES_DISAGREE
    if load != area.load:
        return Fault.PLACES_DISAGREE
    if game.passing in area.pieces:
        load -= game.scenario.pieces[game.passing].size
    return Fault.AREA_OVERFULL if load > game.scenario.areas[index].capacity else Fault.NOTHING


@kernel
def _river_fault(game: Game) -> int:
    seen = game.dredged
    for slot in range(game.river_length):
        if game.river[slot] in seen or game.river[slot] >= game.scenario.tile_count:
            return Fault.RIVER_REPEATS_A_TILE
        seen |= only(game.river[slot])
    for tile in range(game.scenario.tile_count):
        unit = game.scenario.tiles[tile]
        living = on_board(game) | game.placed[Place.AWAY]
        unmanned = unit != NONE and not game.scenario.units[unit].models & living
        if tile not in game.flipped and (tile in game.dead_tiles) != unmanned:
            return Fault.TILE_ON_THE_WRONG_FACE
    return Fault.NOTHING if 0 <= game.round <= last_round(game) else Fault.ROUND_OUT_OF_BOUNDS


@kernel
def _faces_fault(game: Game) -> int:
    """No value is dealt more often than the deal has it, and no clue has ruled out a true one."""
    faces = game.secrets.faces
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        dealt = deal.pieces & (game.face_down | game.face_up)
        for piece in dealt:
            copies = 0
            for other in dealt:
                copies += int(faces[other] == faces[piece])
            belied = piece in game.face_down and (piece in game.face_up or faces[piece] not in game.candidates[piece])
            if belied or copies > deal.copies[faces[piece]]:
                return Fault.FACES_WRONG
    return Fault.NOTHING


@kernel
def _near_miss(auditor: Auditor) -> int:
    """A legal action with one field changed: to a small number, to any, or to that of another legal action."""
    legal, stream = auditor.legal, auditor.stream
    shift, how = 8 * below(stream, 6), below(stream, 3)
    field = legal.actions[below(stream, legal.count)] >> shift & 255 if how == 0 else below(stream, 16**how)
    return legal.actions[below(stream, legal.count)] & ~(255 << shift) | field << shift


@kernel
def _listing_fault(game: Game, auditor: Auditor) -> int:
    legal = auditor.legal
    legal_actions(game, legal)
    if game.over:
        return Fault.LISTED_BUT_REFUSED if legal.count else Fault.NOTHING
    if legal.count < 2 or game.decision == Decision.NOTHING:
        return Fault.NO_REAL_CHOICE
    for index in range(legal.count):
        if not is_legal(game, legal.actions[index]):
            return Fault.LISTED_BUT_REFUSED
    for _ in range(NEAR_MISSES):
        move, listed = _near_miss(auditor), legal.count == MAX_OPTIONS
        for index in range(legal.count):
            listed = listed or legal.actions[index] == move
        if not listed and apply(game, move):
            return Fault.ACCEPTED_BUT_UNLISTED
    return Fault.NOTHING


@entry
def audit(game: Game, auditor: Auditor) -> int:
    """The first Fault of a game as it stands. Leaves the legal actions in `auditor.legal`."""
    auditor.decisions += 1
    auditor.asked |= only(game.decision)
    fault = _gems_fault(game) or _river_fault(game) or _faces_fault(game)
    for piece in range(game.scenario.piece_count):
        fault = fault or _piece_fault(game, piece)
    for area in range(game.scenario.area_count):
        fault = fault or _area_fault(game, area)
    return fault or _listing_fault(game, auditor)


@kernel
def any_action(auditor: Auditor) -> int:
    """A kind of action first, then one of that kind. Otherwise throws and rerolls would crowd out the rare kinds."""
    legal, kinds = auditor.legal, EMPTY
    for index in range(legal.count):
        kinds |= only(kind_of(legal.actions[index]))
    kind = one_of(auditor.stream, kinds)
    if kind == Act.PASS or kind == Act.DROP:  # less often, so that turns go somewhere
        kind = one_of(auditor.stream, kinds)
    auditor.played |= only(kind)
    chosen = seen = 0
    for index in range(legal.count):
        if kind_of(legal.actions[index]) == kind:
            seen += 1
            chosen = legal.actions[index] if below(auditor.stream, seen) == 0 else chosen
    return chosen


@entry
def play_at_random(game: Game, auditor: Auditor, seed: int, index: int) -> int:
    """Play one game, audited at each step. The first Fault, with the game left where it showed."""
    open_stream(auditor.stream, seed, index, AUDITOR_STREAM)
    start(game, seed, index)
    fault = audit(game, auditor)
    while not (fault or game.over):
        fault = audit(game, auditor) if apply(game, any_action(auditor)) else Fault.LISTED_BUT_REFUSED
    return fault
