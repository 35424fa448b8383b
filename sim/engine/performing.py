"""Handing a legal action to the rule that carries it out."""

from sim.engine.queries.stats import is_hero
from sim.engine.queries.targets import net_of
from sim.engine.rules import activation, turns
from sim.engine.rules.abilities import use
from sim.engine.rules.combat.attacks import choose_victim, melee, shoot
from sim.engine.rules.combat.death import strike_from_beyond
from sim.engine.rules.combat.defence import counterattack, guard, guard_purse, sacrifice
from sim.engine.rules.combat.rolls import keep_roll, reroll
from sim.engine.rules.effects import choose
from sim.engine.rules.face_down import deal_face
from sim.engine.rules.manipulation import drop, manipulate, open_lock, take, throw
from sim.engine.rules.movement import break_web, flee, leap, move, push_clear, wreck
from sim.engine.rules.reinforcements import reinforce
from sim.engine.rules.river import dredge
from sim.engine.rules.secrets import give_clue, hide_in
from sim.engine.rules.stealth import clear_body, hide, search
from sim.engine.state.actions import Act, actor_of, amount_of, extra_of, item_of, kind_of, target_of
from sim.engine.state.codes import Blow
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Task
from sim.engine.state.stack import note, pop, top
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def _choose(game: Game, frame: Frame, chosen: int) -> None:
    if frame.task == Task.ATTACK:
        choose_victim(game, frame, chosen)
    elif frame.task == Task.DEATH:
        strike_from_beyond(game, frame, chosen)
    elif frame.task == Task.HIDING:
        hide_in(game, frame, chosen)
    elif frame.task == Task.DEALING:
        deal_face(game, frame, chosen)
    elif frame.task == Task.CLUE:
        give_clue(game, frame, chosen)
    else:
        choose(game, frame, chosen)


@kernel
def _pass(game: Game, frame: Frame) -> None:
    """Where nothing is done here, the frame has already moved on to its next stage."""
    decision = game.decision
    if decision == Decision.REROLL:
        keep_roll(game)
    elif decision == Decision.REINFORCE:
        pop(game)
    elif decision == Decision.GUARD:
        guard(game, frame, frame.target, NONE, NONE, 0, NONE)
    elif decision == Decision.VICTIM or decision == Decision.CHOICE:
        _choose(game, frame, NONE)
    elif decision == Decision.COUNTERATTACK:
        note(game, Happening.HOLDS_BACK, frame.target, frame.actor)
    elif game.passing != NONE and (decision == Decision.HERO_ACTION or decision == Decision.UNIT_ACTION):
        push_clear(game)
    elif decision == Decision.UNIT_ACTION:
        frame.stage = activation.Stage.END
    elif decision == Decision.HERO_ACTION or decision == Decision.TILE:
        frame.stage = turns.Phase.END


@kernel
def _handle(game: Game, frame: Frame, chosen: int) -> None:
    kind, hero, target, item = kind_of(chosen), actor_of(chosen), target_of(chosen), item_of(chosen)
    if kind == Act.DROP:
        drop(game, hero, item, game.decision == Decision.SHED and frame.kind == 1)
    elif kind == Act.OPEN:
        open_lock(game, hero, target, item, amount_of(chosen))
    elif kind == Act.THROW:
        throw(game, hero, target, item, amount_of(chosen), extra_of(chosen))
    elif game.decision == Decision.LOOT:
        take(game, hero, item, True)
    else:
        manipulate(game, hero, 1)
        take(game, target if kind == Act.GIVE else hero, item)


@kernel
def perform(game: Game, chosen: int) -> None:
    frame, kind, actor = top(game), kind_of(chosen), actor_of(chosen)
    target, item, amount, extra = target_of(chosen), item_of(chosen), amount_of(chosen), extra_of(chosen)
    if kind == Act.PASS:
        _pass(game, frame)
    elif kind == Act.MOVE:
        move(game, actor, target)
    elif kind == Act.REROLL:
        reroll(game, target, item)
    elif kind == Act.MELEE or kind == Act.PRECISION_STRIKE:
        melee(game, actor, target, item, amount, extra, kind == Act.PRECISION_STRIKE)
    elif kind == Act.RANGED:
        shoot(game, actor, target, item, amount, Blow.RANGED)
    elif kind == Act.WEB:
        shoot(game, actor, target, net_of(game, actor), int(is_hero(game, actor)), Blow.WEB)
    elif kind == Act.GUARD:
        guard(game, frame, frame.target, guard_purse(game, frame.target, actor), item, amount, extra)
    elif kind == Act.BODYGUARD:
        guard(game, frame, actor, actor, item, amount, NONE)
    elif kind == Act.SACRIFICE:
        sacrifice(game, frame, actor)
    elif kind == Act.COUNTERATTACK:
        counterattack(game, frame)
    elif kind == Act.AGGRESSIVE or kind == Act.CAUTIOUS:
        turns.take_stance(game, frame, kind == Act.CAUTIOUS)
    elif kind == Act.ACTIVATE or kind == Act.PATROL:
        activation.activate_tile(game, target, kind == Act.PATROL)
    elif kind == Act.DREDGE:
        dredge(game, target)
    elif kind == Act.COMMAND:
        activation.command(game, actor, target)
    elif kind == Act.USE:
        use(game, actor, item, target, amount, extra)
    elif kind == Act.CHOOSE:
        _choose(game, frame, target)
    elif kind == Act.REINFORCE:
        reinforce(game, frame, actor, target)
    elif kind == Act.WRECK:
        wreck(game, actor, target)
    elif kind == Act.LEAP:
        leap(game, actor, target)
    elif kind == Act.FLEE:
        flee(game, actor)
    elif kind == Act.BREAK_WEB:
        break_web(game, actor)
    elif kind == Act.HIDE:
        hide(game, actor, amount)
    elif kind == Act.CLEAR_BODY:
        clear_body(game, actor)
    elif kind == Act.SEARCH:
        search(game, actor)
    else:
        _handle(game, frame, chosen)
    game.decision = Decision.NOTHING
