"""Copying a game. Its record has room for the largest scenario, and most use a small part."""

from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import copy_before, copy_into


@kernel
def copy_game(target: Game, source: Game) -> Game:
    """Make `target` the same game as `source`, but with no journal, and return it."""
    scenario = source.scenario
    copy_before(target, source, source.ability_usage)
    target.recording = False
    for index in range(scenario.ability_count):
        copy_into(target.ability_usage[index], source.ability_usage[index])
    for index in range(scenario.rule_count):
        copy_into(target.rule_usage[index], source.rule_usage[index])
    for area in range(scenario.area_count):
        copy_into(target.areas[area], source.areas[area])
    for piece in range(scenario.piece_count):
        copy_into(target.pieces[piece], source.pieces[piece])
    for scope in range(scenario.scope_count):
        copy_into(target.scopes[scope], source.scopes[scope])
    for track in range(1, scenario.track_count + 1):
        copy_into(target.tracks[track], source.tracks[track])
    for piece in source.face_down:
        target.candidates[piece] = source.candidates[piece]
    for depth in range(source.depth):
        copy_into(target.stack[depth], source.stack[depth])
    return target
