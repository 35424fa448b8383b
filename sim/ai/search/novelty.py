"""Whether a position shows something new, as in width-based planning.

A position's stage is how far the scenario's own business has got. Within a stage, each fact counts as new the first
time that it holds, and whenever it holds sooner or with more gems in hand.
"""

from typing import Annotated

from sim.engine.queries.gems import reserve
from sim.engine.queries.stats import on_board
from sim.engine.state.codes import Place, Side, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.engine.state.limits import MAX_COUNTERS, MAX_TAGS, MAX_TOKENS
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Op, Per
from sim.jit.bits import EMPTY, NONE, Bits
from sim.jit.compile import kernel
from sim.jit.hashing import mix
from sim.jit.records import Array, Record

_FACTS = 1 << 20
_FEW = 4  # pieces that a rule names one by one; a larger set is a whole side, or areas
_TURN = 1000  # gems that a turn is worth


class Novelty(Record):
    side: int
    named: Bits  # the pieces whose fate makes a stage
    best: Annotated[Array[int], _FACTS]  # the most that was to spare when each fact held


def named_pieces(scenario: Scenario) -> Bits:
    named = EMPTY
    for instruction in scenario.instructions:  # type: ignore[attr-defined]
        if instruction.op == Op.MEMBERS and len(instruction.members) <= _FEW:
            named |= instruction.members
    for thing in scenario.things:
        named |= scenario.pieces[thing].card.keys
    return named & (scenario.things | scenario.models)


@kernel
def stage_of(game: Game, novelty: Novelty) -> int:
    scenario, stage = game.scenario, game.terrain
    for piece in novelty.named | game.placed[Place.FLED]:
        stage = mix(stage, piece << 8 | game.pieces[piece].place)
    for counter in range(MAX_COUNTERS):
        stage = mix(stage, counter << 24 ^ game.counters[counter]) if game.counters[counter] else stage
    for tag in range(MAX_TAGS):
        for member in game.tags[tag] - scenario.tags[tag]:
            stage = mix(stage, tag << 8 | member)
    for index in range(scenario.rule_count):
        allowance = scenario.rules[index].allowance
        stage = mix(stage, game.rule_usage[index].times) if allowance.times and allowance.per == Per.GAME else stage
    for piece in range(scenario.piece_count):
        for token in range(MAX_TOKENS):
            stage = (
                mix(stage, piece << 24 ^ game.pieces[piece].tokens[token])
                if game.pieces[piece].tokens[token]
                else stage
            )
    for piece in game.face_up:
        stage = mix(stage, piece)
    return stage


@kernel
def _beats(novelty: Novelty, fact: int, spare: int) -> bool:
    better = spare > novelty.best[fact & _FACTS - 1]
    if better:
        novelty.best[fact & _FACTS - 1] = spare
    return better


@kernel
def _gems_in_hand(game: Game, side: int) -> int:
    gems = reserve(game, OVERLORD_PURSE) if side == Side.OVERLORD else 0
    for hero in game.scenario.heroes & on_board(game) if side == Side.HEROES else EMPTY:
        gems += reserve(game, hero)
    return gems


@kernel
def is_novel(game: Game, novelty: Novelty, stage: int) -> bool:
    gems = _gems_in_hand(game, novelty.side)
    spare = _TURN * (_TURN - game.turn) + gems
    novel = _beats(novelty, mix(stage, -1 - game.turn), 1 + gems)  # some wins take only waiting
    for piece in range(game.scenario.piece_count):
        state = game.pieces[piece]
        where = state.area if state.holder == NONE else game.pieces[state.holder].area
        if game.scenario.pieces[piece].card.portable and piece not in novelty.named:
            where = NONE  # or else each place to leave a dagger would be new
        vigour = game.purses[piece].gems[Zone.WOUNDS] if piece < game.scenario.hero_count else state.life
        fact = (((piece << 8 | state.place) << 8 | where) << 8 | state.holder) << 8 | len(
            state.modifiers | state.suspects
        )
        novel |= _beats(novelty, mix(stage, fact << 8 | vigour & 255), spare)
    return novel
