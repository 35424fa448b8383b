"""The River: the order of the Overlord's tiles, and their prices."""

from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import on_board
from sim.engine.rules.spending import forfeit
from sim.engine.state.codes import Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.scenario import Unit
from sim.engine.state.stack import note
from sim.jit.bits import NONE, only
from sim.jit.compile import kernel

HIGHEST_PRICE = 8
DREDGING_PRICE = 2


@kernel
def slot_of(game: Game, tile: int) -> int:
    """From 0, or NONE if the tile is not in the River."""
    for slot in range(game.river_length):
        if game.river[slot] == tile:
            return slot
    return NONE


@kernel
def slot_price(slot: int) -> int:
    return min(slot + 1, HIGHEST_PRICE)


@kernel
def remove_tile(game: Game, tile: int) -> None:
    slot = slot_of(game, tile)
    if slot != NONE:
        game.river_length -= 1
        for later in range(slot, game.river_length):
            game.river[later] = game.river[later + 1]


@kernel
def insert_tile(game: Game, tile: int, slot: int) -> None:
    """Put a tile in a slot, or at the far end for NONE. It leaves the slot that it had."""
    remove_tile(game, tile)
    slot = min(slot, game.river_length)
    for later in range(game.river_length, slot, -1):
        game.river[later] = game.river[later - 1]
    game.river[slot] = tile
    game.river_length += 1
    game.dredged -= only(tile)


@kernel
def swap_tiles(game: Game, one: int, other: int) -> None:
    here, there = slot_of(game, one), slot_of(game, other)
    if here != NONE and there != NONE:
        game.river[here], game.river[there] = other, one


@kernel
def flip_tiles(game: Game, unit: Unit) -> None:
    """Keep a unit's tiles face up exactly while it has a model on the board (RIVER-6, REINF-4)."""
    if unit.models & on_board(game):
        for tile in unit.tiles & game.dead_tiles:
            note(game, Happening.FLIPS, target=tile)
        game.dead_tiles -= unit.tiles
        return
    dying = unit.tiles - game.dead_tiles
    game.dead_tiles |= dying
    slot = 0
    for _ in range(game.river_length):  # from the left, so that twin tiles keep their order
        tile = game.river[slot]
        if tile in dying:
            note(game, Happening.FLIPS, target=tile, amount=1)
        if tile in dying and not game.scenario.options.dead_tile_stays:
            insert_tile(game, tile, NONE)
        else:
            slot += 1


@kernel
def may_dredge(game: Game, tile: int) -> bool:
    gems = reserve(game, OVERLORD_PURSE) + tired(game, OVERLORD_PURSE)
    return tile in game.dead_tiles and slot_of(game, tile) != NONE and gems >= DREDGING_PRICE


@kernel
def dredge(game: Game, tile: int) -> None:
    note(game, Happening.DREDGES, target=tile)
    forfeit(game, OVERLORD_PURSE, Zone.ASIDE, DREDGING_PRICE)
    remove_tile(game, tile)
    game.dredged |= only(tile)
