"""One hit on one victim: interception, Guard, armor, damage and what follows.

The frame: `actor` the attacker, `target`, `item` the weapon, `kind` a Blow, `amount` the power, `pot` the Guard's dice,
`payer` who bought them, `step` who rolls them, and `extra` the chosen armor card.
"""

from sim.engine.queries.board import areas_of
from sim.engine.queries.gems import benefactor, leaders_of, life, purse_of, space_for, spendable
from sim.engine.queries.stats import (
    beside,
    bonus,
    bonus_dice,
    card_of,
    enemies_of,
    friends_of,
    has,
    has_right,
    having,
    is_banned,
    is_banned_against,
    is_hero,
    modified,
    on_board,
    side_of,
    unit_of,
    upgraded,
)
from sim.engine.queries.targets import is_in_melee_range, is_warded, may_target
from sim.engine.rules.combat.death import kill
from sim.engine.rules.combat.harm import afflict, push_attack
from sim.engine.rules.combat.rolls import plain_mean, roll_pot
from sim.engine.rules.placing import set_life
from sim.engine.rules.spending import forfeit, spend
from sim.engine.rules.stealth import reveal
from sim.engine.rules.triggers import fire
from sim.engine.state.codes import Ban, Blow, Right, Skill, Space, Stat, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Purpose, Task
from sim.engine.state.pots import RED
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Code

COUNTERATTACK_DICE = RED


class Stage(Code):
    INTERCEPT = 0
    GUARD = 1
    ROLL = 2
    ROLLED = 3
    LAND = 4
    AFTERMATH = 5
    RIPOSTE = 6
    DONE = 7


@kernel
def is_melee(blow: int) -> bool:
    return blow in (Blow.MELEE, Blow.COUNTERATTACK, Blow.FROM_BEYOND)


@kernel
def fixed_armor(game: Game, victim: int, blow: int, weapon: int, attacker: int) -> int:
    if blow >= Blow.DIRECT:
        return 0
    spec = game.scenario.pieces[victim]
    armor = spec.armor if spec.unit == NONE else unit_of(game, victim).armor
    armor = modified(game, victim, Stat.ARMOR, armor, weapon, attacker, blow)
    return armor + 1 if blow in (Blow.RANGED, Blow.WEB) and has(game, victim, Skill.UNTOUCHABLE) else armor


@kernel
def best_armor_card(game: Game, model: int) -> int:
    best, mean = NONE, 0.0
    for thing in game.pieces[model].things:
        if card_of(game, thing).armor and plain_mean(game, card_of(game, thing).armor) >= mean:
            best, mean = thing, plain_mean(game, card_of(game, thing).armor)
    return best


@kernel
def parrying_cards(game: Game, model: int, blow: int) -> Bits:
    """Only heroes parry, and only a shield serves outside melee (DEF-3, DEF-4)."""
    cards = EMPTY
    if is_hero(game, model):
        for thing in game.pieces[model].things:
            if card_of(game, thing).guard and (card_of(game, thing).shield or is_melee(blow)):
                cards |= only(thing)
    return cards


@kernel
def guard_pot(game: Game, model: int, gems: int, parry: int, weapon: int = NONE, attacker: int = NONE) -> int:
    if gems == 0:
        return 0
    pot = upgraded(game, model, Space.GUARD, unit_of(game, model).guard) * gems
    pot += bonus_dice(game, model, Stat.GUARD, weapon, attacker)
    return pot if parry == NONE else pot + card_of(game, parry).guard


@kernel
def strike(game: Game, attack: Frame, victim: int) -> None:
    frame = push(game, Task.HIT, attack.actor, victim, attack.item)
    frame.kind, frame.amount, frame.pierce, frame.dose = attack.kind, attack.amount, attack.pierce, attack.dose
    frame.unguarded, frame.extra, frame.step = attack.unguarded, NONE, NONE


@kernel
def armor_against(game: Game, frame: Frame) -> int:
    """What the fixed armor stops of this hit. Below 0, that much is taken off the defence's dice too."""
    return fixed_armor(game, frame.target, frame.kind, frame.item, frame.actor) - frame.pierce


@kernel
def _is_foiled(game: Game, frame: Frame) -> bool:
    """Whether a reaction has forbidden this attack since it was declared."""
    return not frame.unguarded and is_warded(game, frame.actor, frame.target, frame.kind)


@kernel
def _can_defend(game: Game, frame: Frame) -> bool:
    """Whether there is a defence, and anything for it to stop."""
    defends = frame.kind < Blow.DIRECT and frame.target in game.scenario.models & on_board(game)
    return defends and frame.amount > max(0, armor_against(game, frame)) and not _is_foiled(game, frame)


@kernel
def protectors(game: Game, frame: Frame, skills: int) -> Bits:
    """A thing may be shielded from beside it, or from beside whoever strikes it in melee."""
    target = frame.target
    if frame.unguarded:  # no chains
        return EMPTY
    if target in game.scenario.models:
        return having(game, beside(game, target) & friends_of(game, target), skills)
    if frame.actor not in game.scenario.models or not has_right(game, target, Right.BE_SHIELDED):
        return EMPTY
    near = beside(game, target) | (beside(game, frame.actor) if is_melee(frame.kind) else EMPTY)
    return having(game, near & enemies_of(game, frame.actor), skills & Skill.SACRIFICE)


@kernel
def _interceptors(game: Game, frame: Frame) -> Bits:
    if frame.kind >= Blow.DIRECT or not game.scenario.skills_in_play & (Skill.SACRIFICE | Skill.BODYGUARD):
        return EMPTY
    in_danger = frame.target in on_board(game) and frame.amount > max(0, armor_against(game, frame))
    return protectors(game, frame, Skill.SACRIFICE | Skill.BODYGUARD) if in_danger else EMPTY


@kernel
def may_sacrifice(game: Game, frame: Frame, model: int) -> bool:
    early = game.scenario.options.early_sacrifice and frame.kind != Blow.AREA and frame.target in game.scenario.models
    return model in protectors(game, frame, Skill.SACRIFICE) and early == (frame.task == Task.ATTACK)


@kernel
def sacrifice(game: Game, frame: Frame, model: int) -> None:
    note(game, Happening.SACRIFICES, model, frame.target)
    frame.target, frame.unguarded, frame.members = model, True, only(model)


@kernel
def may_bodyguard(game: Game, frame: Frame, hero: int, parry: int, gems: int) -> bool:
    if frame.task != Task.HIT or hero not in protectors(game, frame, Skill.BODYGUARD):
        return False
    if is_banned(game, hero, Ban.BUY_GUARD) or frame.target in game.scenario.things:
        return False
    return parry in parrying_cards(game, hero, frame.kind) and 1 <= gems <= spendable(game, hero, Space.GUARD)


@kernel
def guard_purse(game: Game, victim: int, actor: int) -> int:
    """The purse that pays when `actor` orders a Guard for the victim, or NONE."""
    if is_banned(game, victim, Ban.BENEFITS | Ban.BUY_GUARD):
        return NONE
    if victim not in game.allies:
        return purse_of(game, victim) if actor == victim else NONE
    pays = actor in leaders_of(game, victim) and not is_banned_against(game, actor, Ban.BUY_GUARD, NONE, victim)
    return actor if pays else NONE


@kernel
def may_guard(game: Game, frame: Frame, actor: int, parry: int, gems: int, armor: int) -> bool:
    victim = frame.target
    if armor != NONE and not (armor in game.pieces[victim].things and card_of(game, armor).armor):
        return False
    if armor != NONE and armor == best_armor_card(game, victim):
        return False
    if gems == 0:
        return actor == victim and parry == NONE and armor != NONE
    if frame.unguarded or (parry != NONE and parry not in parrying_cards(game, victim, frame.kind)):
        return False
    return gems <= spendable(game, guard_purse(game, victim, actor), space_for(game, victim, Space.GUARD))


@kernel
def guard(game: Game, frame: Frame, guardian: int, purse: int, parry: int, gems: int, armor: int) -> None:
    """The guardian is the victim or his Bodyguard."""
    frame.stage, frame.extra = Stage.ROLL, armor
    if gems:
        note(game, Happening.GUARDS, purse if purse < game.scenario.hero_count else guardian, frame.target, parry, gems)
        spend(game, purse, space_for(game, guardian, Space.GUARD), gems)
        frame.pot = guard_pot(game, guardian, gems, parry, frame.item, frame.actor)
        frame.payer, frame.step = purse, guardian
        frame.pierce -= bonus(game, guardian, Stat.GUARD_BONUS, frame.item, frame.actor)


@kernel
def _roll_defence(game: Game, frame: Frame) -> None:
    frame.stage, game.roll.total = Stage.ROLLED, 0
    if not _can_defend(game, frame):
        return
    armor = best_armor_card(game, frame.target) if frame.extra == NONE else frame.extra
    if armor != NONE:
        frame.pot += card_of(game, armor).armor
    if frame.step == NONE:
        frame.step, frame.payer = frame.target, benefactor(game, frame.target)
    if frame.pot:
        roll_pot(game, Purpose.DEFENCE, frame.step, frame.payer, frame.pot, frame.amount - armor_against(game, frame))


@kernel
def _work_out_damage(game: Game, frame: Frame) -> None:
    frame.stage, frame.area = Stage.LAND, first(areas_of(game, frame.target))
    frame.extra = max(0, armor_against(game, frame) + game.roll.total)
    missed = frame.area == NONE or _is_foiled(game, frame)  # a reaction may have killed it
    frame.damage = 0 if missed else max(0, frame.amount - frame.extra)
    if frame.kind == Blow.WEB and frame.damage:
        game.pieces[frame.target].webbed = True
        note(game, Happening.CAUGHT, frame.actor, frame.target, amount=1)
    if frame.kind == Blow.WEB or is_banned(game, frame.target, Ban.BE_HURT):
        frame.damage = 0
    if frame.damage:
        fire(game, Trigger.HIT, frame.actor, frame.target, frame.item, frame.area, NONE, frame.damage)


@kernel
def _land(game: Game, frame: Frame) -> None:
    victim = frame.target
    frame.stage, frame.surplus = Stage.AFTERMATH, -1
    if not areas_of(game, victim):  # a rule has taken it away
        return
    left = life(game, victim)
    note(game, Happening.DAMAGE, frame.actor, victim, frame.kind, min(frame.damage, left), frame.extra)
    if frame.actor != NONE and frame.kind <= Blow.DIRECT:
        game.pieces[frame.actor].provoked |= only(victim)
    if is_hero(game, victim):
        forfeit(game, victim, Zone.WOUNDS, frame.damage)
    else:
        set_life(game, victim, max(0, left - frame.damage))
    if frame.damage >= left:
        frame.surplus = frame.damage - left
        kill(game, victim, frame.actor)
    elif frame.actor in game.unseen and frame.kind <= Blow.WEB:
        reveal(game, frame.actor)  # STEALTH-13


@kernel
def _can_riposte(game: Game, frame: Frame) -> bool:
    victim, attacker = frame.target, frame.actor
    if frame.kind != Blow.MELEE or not has(game, victim, Skill.COUNTERATTACK) or victim not in on_board(game):
        return False
    if is_banned(game, victim, Ban.MELEE) or not may_target(game, victim, attacker, Blow.MELEE):
        return False
    return is_in_melee_range(game, victim, attacker)


@kernel
def counterattack(game: Game, frame: Frame) -> None:
    payer = benefactor(game, frame.target)
    push_attack(game, frame.target, only(frame.actor), Blow.COUNTERATTACK, COUNTERATTACK_DICE, payer)


@kernel
def resume_hit(game: Game, frame: Frame) -> None:
    stage = frame.stage
    if stage == Stage.INTERCEPT:
        frame.stage = Stage.GUARD
        interceptor = first(_interceptors(game, frame))
        if interceptor != NONE:
            ask(game, side_of(game, interceptor), Decision.INTERCEPT)
    elif stage == Stage.GUARD and _can_defend(game, frame):
        ask(game, side_of(game, frame.target), Decision.GUARD)
    elif stage <= Stage.ROLL:
        _roll_defence(game, frame)
    elif stage == Stage.ROLLED:
        _work_out_damage(game, frame)
    elif stage == Stage.LAND:
        _land(game, frame)
    elif stage == Stage.AFTERMATH:
        frame.stage = Stage.RIPOSTE
        if frame.kind <= Blow.DIRECT:
            fire(game, Trigger.ATTACKED, frame.actor, frame.target, frame.item, frame.area, NONE, frame.damage)
        if frame.dose and frame.damage and frame.target in on_board(game):
            afflict(game, frame.actor, frame.target, Blow.POISON, frame.dose)
    elif stage == Stage.RIPOSTE and _can_riposte(game, frame):
        frame.stage = Stage.DONE
        ask(game, side_of(game, frame.target), Decision.COUNTERATTACK)
    else:
        game.surplus = frame.surplus
        pop(game)
