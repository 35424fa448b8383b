"""Laying out a game as its scenario says."""

from sim.engine.queries.stats import on_board
from sim.engine.rules.manipulation import is_overloaded
from sim.engine.rules.modifiers import refresh
from sim.engine.rules.placing import refresh_terrain, set_down
from sim.engine.rules.secrets import shuffle_deck
from sim.engine.state.chance import open_stream
from sim.engine.state.codes import SIDES, Place, Side, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game, Task
from sim.engine.state.stack import push
from sim.jit.bits import EMPTY, NONE, only
from sim.jit.compile import kernel
from sim.jit.records import clear, copy_into


@kernel
def _lay_out_pieces(game: Game) -> None:
    scenario = game.scenario
    game.allies = scenario.allies
    copy_into(game.sides, scenario.sides)
    copy_into(game.foes, scenario.foes)
    for piece in range(scenario.piece_count):
        state, spec = game.pieces[piece], scenario.pieces[piece]
        state.area = state.holder = state.constrictor = state.post = state.beyond = state.left_at = NONE
        state.life, state.modifiers, state.side = spec.life, spec.modifiers, spec.side
        copy_into(state.tokens, spec.tokens)
        game.marked |= only(piece) if spec.modifiers else EMPTY
        set_down(game, piece, spec.place, spec.holder if spec.place == Place.HELD else spec.area)
    for piece in range(scenario.piece_count):
        refresh(game, piece)
    for hero in scenario.heroes:
        sheet = scenario.sheets[hero]
        game.purses[hero].gems[Zone.RESERVE] = sheet.gems - sheet.fatigue
        game.purses[hero].gems[Zone.FATIGUE] = sheet.fatigue


@kernel
def _lay_out_river(game: Game) -> None:
    scenario = game.scenario
    game.purses[OVERLORD_PURSE].gems[Zone.RESERVE] = scenario.overlord_reserve
    game.purses[OVERLORD_PURSE].gems[Zone.FATIGUE] = scenario.overlord_fatigue
    game.purses[OVERLORD_PURSE].gems[Zone.ASIDE] = scenario.overlord_aside
    game.river_length = scenario.river_length
    for tile in range(scenario.tile_count):
        game.river[tile] = tile
        if scenario.tiles[tile] != NONE and not scenario.units[scenario.tiles[tile]].models & on_board(game):
            game.dead_tiles |= only(tile)


@kernel
def lay_out(game: Game, seed: int, index: int) -> None:
    """Wipe a game and set it up. Only its scenario and its journal are kept."""
    scenario, recording = game.scenario, game.recording
    if recording:
        journal = game.journal
        clear(game)
        game.journal, game.recording = journal, True
    else:
        clear(game)
    game.scenario = scenario
    game.winner, game.active, game.stirred = Side.NEITHER, scenario.first, True
    game.passing = game.commander = game.culprit = NONE
    game.unstable = scenario.unstable
    copy_into(game.counters, scenario.counters)
    copy_into(game.tags, scenario.tags)
    for side in range(SIDES):
        open_stream(game.secrets.dice[side], seed, index, side)
    _lay_out_pieces(game)
    _lay_out_river(game)
    refresh_terrain(game)
    shuffle_deck(game, game.secrets.dice[Side.NEITHER])
    push(game, Task.ROUNDS)
    for hero in scenario.heroes:
        if is_overloaded(game, hero):  # he leaves the excess where he starts (C-23)
            push(game, Task.SHED, hero).kind = 1
