"""The one check of whether an action is legal. Listing and `apply` both use it."""

from sim.engine.queries.gems import spendable
from sim.engine.queries.stats import has, is_banned, on_board
from sim.engine.queries.targets import may_melee, may_shoot, may_web, sweeps
from sim.engine.rules.abilities import may_use
from sim.engine.rules.activation import may_activate_tile, may_command, may_patrol
from sim.engine.rules.combat.attacks import may_spare
from sim.engine.rules.combat.defence import may_bodyguard, may_guard, may_sacrifice
from sim.engine.rules.combat.rolls import may_reroll
from sim.engine.rules.manipulation import can_lift, may_drop, may_give, may_open, may_pick_up, may_throw
from sim.engine.rules.movement import is_stranded, may_break_web, may_flee, may_leap, may_move, may_wreck
from sim.engine.rules.reinforcements import may_reinforce
from sim.engine.rules.river import may_dredge
from sim.engine.rules.stealth import may_clear_body, may_hide, may_search
from sim.engine.state.actions import Act, actor_of, amount_of, extra_of, is_well_formed, item_of, kind_of, target_of
from sim.engine.state.codes import Ban, Skill, Space
from sim.engine.state.game import Decision, Frame, Game, Task
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def actors(game: Game) -> Bits:
    """The models that can move and attack at this decision."""
    found = EMPTY
    if game.decision == Decision.UNIT_ACTION:
        found = top(game).members
    elif game.decision == Decision.HERO_ACTION:
        for hero in game.scenario.heroes:
            found |= EMPTY if game.heroes[hero].cautious else only(hero)
    return found & on_board(game)


@kernel
def users(game: Game) -> Bits:
    """The models that can use an ability at this decision, if only a reaction."""
    decision = game.decision
    if decision == Decision.UNIT_ACTION or decision == Decision.REACT:
        return top(game).members & on_board(game)
    if decision in (Decision.HERO_ACTION, Decision.TILE, Decision.GUARD):
        return game.sides[game.decider] & on_board(game)
    return EMPTY


@kernel
def _may_pass(game: Game, frame: Frame) -> bool:
    decision = game.decision
    if decision == Decision.HERO_ACTION or decision == Decision.UNIT_ACTION:
        return game.passing == NONE or is_stranded(game)
    if decision == Decision.VICTIM:
        return may_spare(frame)
    if decision == Decision.CHOICE:
        return frame.task == Task.CHOICE and frame.extra != 0
    return decision not in (Decision.STANCE, Decision.SHED)


@kernel
def may_act(game: Game, move: int) -> bool:
    """For one of the `actors`, while no model is passing through an area."""
    kind, model, target, item = kind_of(move), actor_of(move), target_of(move), item_of(move)
    if kind == Act.MOVE:
        return may_move(game, model, target)
    if kind == Act.MELEE or kind == Act.PRECISION_STRIKE:
        if not may_melee(game, model, target, item, amount_of(move), extra_of(move)):
            return False
        return kind == Act.MELEE or (has(game, model, Skill.PRECISION_STRIKE) and sweeps(game, model, item))
    if kind == Act.RANGED:
        return may_shoot(game, model, target, item, amount_of(move))
    if kind == Act.WEB:
        return may_web(game, model, target)
    if kind == Act.WRECK:
        return may_wreck(game, model, target)
    if kind == Act.LEAP:
        return may_leap(game, model, target)
    if kind == Act.FLEE:
        return may_flee(game, model)
    if kind == Act.BREAK_WEB:
        return may_break_web(game, model)
    if game.decision == Decision.UNIT_ACTION:
        return kind == Act.SEARCH and may_search(game, model)
    return _may_hero(game, move)


@kernel
def _may_hero(game: Game, move: int) -> bool:
    kind, hero, target, item = kind_of(move), actor_of(move), target_of(move), item_of(move)
    if kind == Act.PICK_UP:
        return may_pick_up(game, hero, item)
    if kind == Act.GIVE:
        return may_give(game, hero, target, item)
    if kind == Act.DROP:
        return may_drop(game, hero, item)
    if kind == Act.OPEN:
        return may_open(game, hero, target, item, amount_of(move))
    if kind == Act.THROW:
        return may_throw(game, hero, target, item, amount_of(move), extra_of(move))
    if kind == Act.COMMAND:
        return may_command(game, hero, target)
    if kind == Act.HIDE:
        return may_hide(game, hero, amount_of(move))
    return kind == Act.CLEAR_BODY and may_clear_body(game, hero)


@kernel
def _may_answer(game: Game, frame: Frame, move: int) -> bool:
    """The decisions other than a model's actions."""
    decision, kind = game.decision, kind_of(move)
    actor, target, item, amount = actor_of(move), target_of(move), item_of(move), amount_of(move)
    if decision == Decision.REROLL:
        return kind == Act.REROLL and may_reroll(game, target, item)
    if decision == Decision.GUARD:
        return kind == Act.GUARD and may_guard(game, frame, actor, item, amount, extra_of(move))
    if decision == Decision.STANCE:
        bold = kind == Act.AGGRESSIVE and not is_banned(game, frame.actor, Ban.BE_AGGRESSIVE)
        return (bold or kind == Act.CAUTIOUS) and actor == frame.actor
    if decision == Decision.TILE:
        if kind == Act.DREDGE:
            return may_dredge(game, target)
        return (
            may_activate_tile(game, target) if kind == Act.ACTIVATE else kind == Act.PATROL and may_patrol(game, target)
        )
    if decision == Decision.VICTIM or decision == Decision.CHOICE:
        return kind == Act.CHOOSE and target in frame.members
    if decision == Decision.INTERCEPT:
        if kind == Act.SACRIFICE:
            return may_sacrifice(game, frame, actor)
        return kind == Act.BODYGUARD and may_bodyguard(game, frame, actor, item, amount)
    if decision == Decision.COUNTERATTACK:
        return kind == Act.COUNTERATTACK and actor == frame.target
    if decision == Decision.LOOT:
        return kind == Act.PICK_UP and actor == frame.actor and item == frame.item and can_lift(game, actor, item)
    if decision == Decision.SHED:
        return kind == Act.DROP and actor == frame.actor and item in game.pieces[actor].things
    if decision == Decision.REINFORCE:
        return kind == Act.REINFORCE and may_reinforce(game, frame, actor, target)
    if decision == Decision.SNEAK and kind == Act.HIDE and actor == frame.target:
        return 1 <= amount <= spendable(game, actor, Space.MANIPULATION)
    return False


@kernel
def permits(game: Game, move: int) -> bool:
    if game.over or not is_well_formed(move):
        return False
    kind, actor = kind_of(move), actor_of(move)
    if kind == Act.PASS:
        return _may_pass(game, top(game))
    acting = game.decision == Decision.HERO_ACTION or game.decision == Decision.UNIT_ACTION
    if acting and game.passing != NONE and (kind != Act.MOVE or actor != game.passing):
        return False
    if kind == Act.USE:
        return actor in users(game) and may_use(
            game, actor, item_of(move), target_of(move), amount_of(move), extra_of(move)
        )
    if acting:
        return actor in actors(game) and may_act(game, move)
    return _may_answer(game, top(game), move)
