"""Copying a game. Its record has room for the largest scenario, and most use a small part."""

from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import copy_before, copy_into


@kernel
def copy_game(copy: Game, game: Game) -> Game:
    """The copy has no journal."""
    scenario = game.scenario
    copy_before(copy, game, game.ability_usage)
    copy.recording = False
    for index in range(scenario.ability_count):
        copy_into(copy.ability_usage[index], game.ability_usage[index])
    for index in range(scenario.rule_count):
        copy_into(copy.rule_usage[index], game.rule_usage[index])
    for area in range(scenario.area_count):
        copy_into(copy.areas[area], game.areas[area])
    for piece in range(scenario.piece_count):
        copy_into(copy.pieces[piece], game.pieces[piece])
    for depth in range(game.depth):
        copy_into(copy.stack[depth], game.stack[depth])
    return copy
