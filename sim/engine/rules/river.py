"""The River: the order of the Overlord's tiles, and their prices."""

from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import on_board
from sim.engine.rules.spending import forfeit
from sim.engine.rules.triggers import fire
from sim.engine.state.codes import Place, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, TOLLS, Game
from sim.engine.state.limits import MAX_GEMS, MAX_TILES
from sim.engine.state.scenario import Unit
from sim.engine.state.script import Effect, Step, Trigger
from sim.engine.state.stack import note
from sim.jit.bits import NONE, Bits, first, only
from sim.jit.compile import kernel

HIGHEST_PRICE = 8
DREDGING_PRICE = 2
BARRED = 1_000  # a price
ALL_TILES = Bits.of(range(MAX_TILES))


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
def tile_price(game: Game, slot: int) -> int:
    """With its taxes. No Reserve is enough for a tile that is barred."""
    price, tile = slot_price(slot), game.river[slot]
    for until in range(TOLLS if game.scenario.tolls else 0):
        if tile in game.tolls[until].barred:
            return BARRED
        price += game.tolls[until].gems[tile]
    return max(0, price)


@kernel
def lift_tolls(game: Game, tiles: Bits, until: int) -> None:
    if game.scenario.tolls:
        game.tolls[until].barred -= tiles
        for tile in tiles:
            game.tolls[until].gems[tile] = 0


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
    if unit.models & (on_board(game) | game.placed[Place.AWAY]):
        game.flipped -= unit.tiles - game.dead_tiles  # one that a rule kept face up has no more need of that
        rising = unit.tiles & game.dead_tiles - game.flipped
        for tile in rising:
            note(game, Happening.FLIPS, target=tile)
        game.dead_tiles -= rising
        return
    dying = unit.tiles - game.dead_tiles - game.flipped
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
def dredge(game: Game, tile: int, price: int = DREDGING_PRICE) -> None:
    note(game, Happening.DREDGES, target=tile)
    forfeit(game, OVERLORD_PURSE, Zone.ASIDE, price)
    remove_tile(game, tile)
    game.dredged |= only(tile)
    fire(game, Trigger.DREDGED, amount=tile)


@kernel
def _flip(game: Game, tile: int, down: bool) -> None:
    """It stays in its slot. Face down it stays so; face up, only until it has had a model again."""
    unit = game.scenario.tiles[tile]
    manned = unit == NONE or bool(game.scenario.units[unit].models & (on_board(game) | game.placed[Place.AWAY]))
    if down != (tile in game.dead_tiles):
        note(game, Happening.FLIPS, target=tile, amount=int(down))
    game.dead_tiles = game.dead_tiles - only(tile) | only(tile if down else NONE)
    game.flipped = game.flipped - only(tile) | only(tile if down or not manned else NONE)


@kernel
def _toll(game: Game, step: Step, tile: int, gems: int) -> None:
    toll = game.tolls[step.value]
    if step.effect == Effect.TAX:
        toll.gems[tile] = max(-MAX_GEMS, min(toll.gems[tile] + gems, MAX_GEMS))
        note(game, Happening.TAXED, target=tile, amount=gems)
    elif step.effect == Effect.BAR:
        toll.barred |= only(tile)
        note(game, Happening.TAXED, target=tile, extra=1)
    else:
        for until in range(TOLLS):
            lift_tolls(game, only(tile), until)
        note(game, Happening.TAXED, target=tile, extra=-1)


@kernel
def change_river(game: Game, step: Step, tiles: Bits, other: int, amount: int) -> None:
    effect = step.effect
    for tile in only(first(tiles)) if effect in (Effect.RIVER_REPLACE, Effect.RIVER_SWAP) else tiles:
        slot = slot_of(game, tile)
        if effect == Effect.RIVER_INSERT:
            insert_tile(game, tile, amount - 1 if amount > 0 else NONE)
        elif effect == Effect.RIVER_REMOVE:
            remove_tile(game, tile)
        elif effect == Effect.RIVER_SWAP:
            swap_tiles(game, tile, other)
        elif effect == Effect.RIVER_REPLACE and other != NONE:
            remove_tile(game, tile)
            insert_tile(game, other, slot)
        elif effect == Effect.FLIP:
            _flip(game, tile, step.value != 0)
        elif effect == Effect.DREDGE and slot != NONE:
            dredge(game, tile, 0)
        elif Effect.TAX <= effect <= Effect.RELEASE:
            _toll(game, step, tile, amount)
