"""A death, and what follows it. The frame: `target` died in `area`, killed by `actor`."""

from sim.engine.queries.board import areas_of
from sim.engine.queries.gems import leaders_of, life
from sim.engine.queries.stats import has, is_banned, is_hero, on_board, side_of, unit_of
from sim.engine.queries.targets import may_target
from sim.engine.rules.combat.harm import push_attack
from sim.engine.rules.placing import put, remove_model
from sim.engine.rules.spending import forfeit
from sim.engine.rules.triggers import fire
from sim.engine.state.codes import Ban, Blow, Place, Role, Skill, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Task
from sim.engine.state.pots import RED
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import NONE, first, only
from sim.jit.compile import kernel

BEYOND_DICE = 3 * RED


@kernel
def _dismiss_allies(game: Game) -> None:
    """With the last leader dead, the allies leave (ALLY-8). An overloaded leader still counts (A-46)."""
    for hero in game.scenario.heroes - game.placed[Place.DEAD]:
        if (unit_of(game, hero).skills | game.pieces[hero].skills) & Skill.LEADERSHIP:
            return
    for ally in game.scenario.allies & game.allies & on_board(game):
        if not (is_banned(game, ally, Ban.BE_COMMANDED) or leaders_of(game, ally)):
            remove_model(game, ally, Place.STOCK)


@kernel
def kill(game: Game, piece: int, killer: int) -> None:
    area = first(areas_of(game, piece))
    if game.scenario.pieces[piece].parts:
        parts = push(game, Task.PUT, killer)
        parts.members, parts.kind = game.scenario.pieces[piece].parts - game.placed[Place.FLED], Place.DEAD
    frame = push(game, Task.DEATH, killer, piece)
    frame.area = area
    note(game, Happening.DIES, killer, piece, area)
    if piece in game.scenario.things:
        put(game, piece, Place.DEAD)
        return
    if area != NONE and has(game, piece, Skill.ATTACK_FROM_BEYOND):
        for other in game.areas[area].pieces:
            if may_target(game, piece, other, Blow.MELEE):
                frame.members |= only(other)
    if area != NONE and game.scenario.options.stealth and game.scenario.pieces[piece].role == Role.MINION:
        game.areas[area].bodies += 1
    remove_model(game, piece, Place.DEAD)
    if is_hero(game, piece):
        forfeit(game, piece, Zone.WOUNDS, life(game, piece))
        if (unit_of(game, piece).skills | game.pieces[piece].skills) & Skill.LEADERSHIP:
            _dismiss_allies(game)


@kernel
def strike_from_beyond(game: Game, frame: Frame, victim: int) -> None:
    if victim != NONE:
        push_attack(game, frame.target, only(victim), Blow.FROM_BEYOND, BEYOND_DICE, NONE)


@kernel
def resume_death(game: Game, frame: Frame) -> None:
    if frame.members and frame.stage == 0:
        frame.stage = 1
        ask(game, side_of(game, frame.target), Decision.VICTIM)
    else:
        killer, piece, area = frame.actor, frame.target, frame.area
        pop(game)
        fire(game, Trigger.DIES, killer, piece, NONE, area)
