"""The activation of a tile, of an ally, or of the models that a rule names.

The frame: `side` plays the models `members` (for a tile, those of the unit `item`) under the `bans`. If given, `amount`
is their base movement and `others` their only targets. `kind` is 1 for a patrol.
"""

from sim.engine.queries.board import has_room
from sim.engine.queries.gems import leaders_of, reserve
from sim.engine.queries.stats import is_banned, on_board
from sim.engine.rules.modifiers import expire, expire_laid_by, start_awaited, update_standing
from sim.engine.rules.placing import put
from sim.engine.rules.river import insert_tile, lift_tolls, slot_of, tile_price
from sim.engine.rules.spending import spend
from sim.engine.rules.triggers import fire, settle
from sim.engine.state.codes import Ban, Counter, Place, Side, Space, Until, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Decision, Frame, Game, Task
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import Code

PATROL_BANS = Ban.MELEE | Ban.RANGED | Ban.CAST


class Stage(Code):
    START = 0
    ACTING = 1
    END = 2


@kernel
def activate(game: Game, side: int, models: Bits) -> Frame:
    frame = push(game, Task.ACTIVATION)
    frame.side, frame.members, frame.amount = side, models, NONE
    return frame


@kernel
def may_activate_tile(game: Game, tile: int) -> bool:
    slot = slot_of(game, tile)
    if slot == NONE or game.activations >= game.counters[Counter.ACTIVATIONS]:
        return False
    return tile_price(game, slot) <= reserve(game, OVERLORD_PURSE)


@kernel
def may_patrol(game: Game, tile: int) -> bool:
    if not (game.unseen and may_activate_tile(game, tile)):
        return False
    return game.scenario.tiles[tile] != NONE and tile not in game.dead_tiles


@kernel
def play_tile(game: Game, tile: int, patrol: bool) -> None:
    """What follows paying for a tile. Its models that have gone over to the heroes stay idle."""
    unit, live = game.scenario.tiles[tile], tile not in game.dead_tiles
    lift_tolls(game, only(tile), Until.ACTIVATION_ENDS)
    if live:
        fire(game, Trigger.HAS_ACTED, amount=tile)
    if unit != NONE:
        models = game.scenario.units[unit].models - game.sides[Side.HEROES]
        frame = activate(game, Side.OVERLORD, models if live else EMPTY)
        frame.item, frame.kind, frame.bans = unit, int(patrol), PATROL_BANS if patrol else 0
    if live:
        fire(game, Trigger.TILE, amount=tile)


@kernel
def activate_tile(game: Game, tile: int, patrol: bool) -> None:
    price = tile_price(game, slot_of(game, tile))
    note(game, Happening.TILE, target=tile, amount=price, extra=int(patrol))
    spend(game, OVERLORD_PURSE, Space.TILE, price, Zone.FATIGUE)
    insert_tile(game, tile, NONE)
    game.activations += 1
    play_tile(game, tile, patrol)


@kernel
def takes_orders(game: Game, ally: int, hero: int) -> bool:
    return not is_banned(game, ally, Ban.BE_COMMANDED | Ban.BE_ACTIVATED) and hero in leaders_of(game, ally)


@kernel
def may_command(game: Game, hero: int, ally: int) -> bool:
    idle = game.allies & on_board(game) - game.commanded
    return ally in idle and takes_orders(game, ally, hero) and reserve(game, hero) > 0


@kernel
def command(game: Game, hero: int, ally: int) -> None:
    note(game, Happening.COMMANDS, hero, ally)
    spend(game, hero, Space.ALLY, 1)
    game.commanded |= only(ally)
    game.commander = hero
    activate(game, Side.HEROES, only(ally))


@kernel
def ready(game: Game, models: Bits) -> None:
    """Give models their base movement and their attack."""
    start_awaited(game, models)
    game.underway = EMPTY
    for model in models:
        state = game.pieces[model]
        state.moved = state.bought = 0
        state.halted = state.attacked = state.searched = False


@kernel
def _begin(game: Game, frame: Frame) -> None:
    frame.stage = Stage.ACTING
    frame.members &= on_board(game) & game.scenario.models
    if game.scenario.bans_in_play & Ban.BE_ACTIVATED:
        update_standing(game, True)  # a rule on the tile may just have woken some
        for model in frame.members:
            frame.members -= only(model if is_banned(game, model, Ban.BE_ACTIVATED) else NONE)
    expire(game, frame.members - game.scenario.heroes, Until.ROUSED)
    expire_laid_by(game, frame.members)
    ready(game, frame.members)
    for model in frame.members:
        state = game.pieces[model]
        state.post = state.area if frame.kind else NONE
        if frame.amount != NONE:
            state.moved = state.movement - frame.amount


@kernel
def _end(game: Game, frame: Frame) -> None:
    for model in frame.members & on_board(game):
        state = game.pieces[model]
        if state.post != NONE and state.post != state.area and has_room(game, model, state.post):
            put(game, model, Place.BOARD, state.post)  # STEALTH-26
        state.post, state.halted = NONE, True
    expire(game, frame.members, Until.ACTIVATION_ENDS)
    if frame.members & game.commanded:
        game.commander = NONE
    pop(game)


@kernel
def resume_activation(game: Game, frame: Frame) -> None:
    if frame.stage == Stage.START:
        _begin(game, frame)
    if frame.stage == Stage.END:
        _end(game, frame)
    elif settle(game):
        ask(game, frame.side, Decision.UNIT_ACTION)
