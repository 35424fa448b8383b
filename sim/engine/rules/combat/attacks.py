"""An attack, from its declaration to the last of its victims. `defence` resolves each hit.

The frame: `actor`, `target` (or `members`, for several), `item` the weapon, `kind` a Blow, `pot`, and `amount`: first
what is added to the roll, then the power. For a shot, `extra` is the part of that which is hindering.
"""

from sim.engine.queries.board import dice_hindering, has_room
from sim.engine.queries.exertion import payer_for
from sim.engine.queries.gems import life
from sim.engine.queries.stats import bonus, card_of, has, is_banned_against, is_hero, on_board, side_of, unarmed_penalty
from sim.engine.queries.targets import elevation_die, is_in_melee_range, may_target, melee_pot, ranged_pot, sweeps
from sim.engine.rules.combat.defence import fixed_armor, strike
from sim.engine.rules.combat.harm import push_attack
from sim.engine.rules.combat.rolls import has_arrows, roll_pot
from sim.engine.rules.movement import carry_to
from sim.engine.rules.placing import put
from sim.engine.rules.spending import spend, use_attack
from sim.engine.rules.stealth import strike_from_shadows
from sim.engine.state.codes import Ban, Blow, Place, Side, Skill, Space, Stat
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Purpose, Task
from sim.engine.state.pots import ORANGE
from sim.engine.state.stack import ask, note, pop
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Code

WEB_DICE = 3 * ORANGE
SEIZING_FACE = 2


class Stage(Code):
    DECLARED = 0
    ROLLING = 1
    ROLLED = 2
    VICTIMS = 3
    STRUCK = 4
    SWEEPING = 5


@kernel
def _declare(game: Game, model: int, target: int, weapon: int, gems: int, blow: int, pot: int) -> Frame:
    payer = payer_for(game, model)
    use_attack(game, model)
    spend(game, model, Space.MELEE if blow == Blow.MELEE else Space.RANGED, gems)
    frame = push_attack(game, model, only(target), blow, pot, payer, weapon, gems)
    frame.pierce = strike_from_shadows(game, model, target)
    frame.amount = bonus(game, model, Stat.MELEE_BONUS if blow == Blow.MELEE else Stat.RANGED_BONUS, weapon, target)
    if weapon != NONE:
        frame.dose, game.pieces[weapon].dose = game.pieces[weapon].dose, 0
    return frame


@kernel
def melee(game: Game, model: int, target: int, weapon: int, gems: int, extra: int, precise: bool) -> None:
    pot = melee_pot(game, model, game.pieces[model].area, target, weapon, gems, extra)
    frame = _declare(game, model, target, weapon, gems, Blow.MELEE, pot)
    frame.sweeps = sweeps(game, model, weapon) and not precise
    if has(game, model, Skill.PRECISION_STRIKE) and not frame.sweeps:
        frame.pierce += 1
    if is_hero(game, model):
        frame.amount -= unarmed_penalty(game, model, weapon)
    if extra != NONE and card_of(game, extra).improvised:
        put(game, extra, Place.DEAD)
    elif extra != NONE and not frame.dose:
        frame.dose, game.pieces[extra].dose = game.pieces[extra].dose, 0


@kernel
def shooting_hindering(game: Game, model: int, area: int) -> int:
    return 0 if has(game, model, Skill.ELITE_SHOOTER) else dice_hindering(game, model, area)


@kernel
def shoot(game: Game, model: int, target: int, weapon: int, gems: int, blow: int) -> None:
    origin = game.pieces[model].area
    if blow == Blow.WEB:
        pot = WEB_DICE + elevation_die(game, origin, game.pieces[target].area)
    else:
        pot = ranged_pot(game, model, origin, target, weapon, gems)
    frame = _declare(game, model, target, weapon, gems, blow, pot)
    frame.extra = shooting_hindering(game, model, origin)
    frame.amount -= frame.extra
    game.seers -= only(model)
    if has(game, model, Skill.PRECISION_SHOT):
        frame.pierce += 1


@kernel
def _roll(game: Game, frame: Frame) -> None:
    frame.stage = Stage.ROLLED
    if frame.kind == Blow.FALL or frame.kind == Blow.POISON:
        roll_pot(game, Purpose.HARM, frame.extra, frame.payer, frame.pot, 0)
        return
    need = 0
    if frame.target != NONE:
        armor = max(0, fixed_armor(game, frame.target, frame.kind, frame.item, frame.actor) - frame.pierce)
        need = armor + (1 if frame.kind == Blow.WEB else life(game, frame.target)) - frame.amount
    trapped = frame.actor == frame.target and frame.kind in (Blow.SPELL, Blow.DIRECT) and has_arrows(frame.pot)
    roller = NONE if trapped else frame.actor  # a trap's free rerolls are not its victim's
    roll_pot(game, Purpose.ATTACK, roller, frame.payer, frame.pot, need, frame.kind != Blow.FROM_BEYOND)


@kernel
def _seizes(game: Game, frame: Frame) -> bool:
    if frame.kind != Blow.MELEE or not has(game, frame.actor, Skill.CONSTRICTION):
        return False
    if frame.target not in game.scenario.models or has(game, frame.target, Skill.EVASIVE):
        return False
    highest = 0
    for index in range(game.roll.count):
        highest = max(highest, game.roll.dice[index].face)
    return highest >= SEIZING_FACE


@kernel
def _fix_power(game: Game, frame: Frame) -> None:
    frame.stage = Stage.VICTIMS
    if frame.extra and (frame.kind == Blow.RANGED or frame.kind == Blow.WEB):
        note(game, Happening.HINDERED, frame.actor, amount=min(frame.extra, game.roll.total))
    frame.amount = max(0, frame.amount + game.roll.total)
    note(game, Happening.POWER, frame.actor, amount=frame.amount)
    if frame.kind in (Blow.RANGED, Blow.WEB) and frame.item != NONE and card_of(game, frame.item).thrown:
        put(game, frame.item, Place.BOARD, game.pieces[frame.target].area)
    if _seizes(game, frame):
        lair = game.pieces[frame.actor].area
        if game.pieces[frame.target].area != lair and has_room(game, frame.target, lair):
            carry_to(game, frame.target, lair)
        game.pieces[frame.target].constrictor = frame.actor
        note(game, Happening.CAUGHT, frame.actor, frame.target)


@kernel
def hit_victim(game: Game, frame: Frame, victim: int) -> None:
    frame.stage = Stage.STRUCK
    frame.members -= only(victim)
    frame.area = game.pieces[victim].area
    strike(game, frame, victim)
    frame.dose, frame.unguarded = 0, False


@kernel
def _next_victim(game: Game, frame: Frame) -> None:
    frame.members &= on_board(game) | game.placed[Place.HELD]
    if not frame.members:
        pop(game)
    elif len(frame.members) > 1 and frame.kind == Blow.AREA and frame.actor != NONE:
        ask(game, side_of(game, frame.actor), Decision.VICTIM)  # AOE-2
    else:
        hit_victim(game, frame, first(frame.members))


@kernel
def _sweepable(game: Game, frame: Frame) -> Bits:
    victims = EMPTY
    if frame.actor in on_board(game):
        for piece in game.areas[frame.area].pieces:
            fair = may_target(game, frame.actor, piece, Blow.MELEE) and is_in_melee_range(game, frame.actor, piece)
            if fair and not is_banned_against(game, frame.actor, Ban.MELEE, frame.item, piece):
                victims |= only(piece)
    return victims


@kernel
def may_spare(frame: Frame) -> bool:
    """Whether a choice of victim may be declined: a Circular Strike's or a dying blow's, not an area attack's."""
    return frame.task == Task.DEATH or frame.stage == Stage.SWEEPING


@kernel
def resume_attack(game: Game, frame: Frame) -> None:
    if frame.stage == Stage.DECLARED:
        frame.stage = Stage.ROLLING
        single = frame.kind <= Blow.SPELL and frame.target in game.scenario.models
        if game.scenario.options.early_sacrifice and single and side_of(game, frame.target) != Side.NEITHER:
            ask(game, side_of(game, frame.target), Decision.INTERCEPT)
        else:
            _roll(game, frame)
    elif frame.stage == Stage.ROLLING:
        _roll(game, frame)
    elif frame.stage == Stage.ROLLED:
        _fix_power(game, frame)
    elif frame.stage == Stage.STRUCK and frame.sweeps and game.surplus > 0:
        frame.stage, frame.amount, frame.pierce = Stage.SWEEPING, game.surplus, 0
        frame.members = _sweepable(game, frame)
        ask(game, side_of(game, frame.actor), Decision.VICTIM)
    else:
        _next_victim(game, frame)


@kernel
def choose_victim(game: Game, frame: Frame, victim: int) -> None:
    if frame.stage == Stage.SWEEPING:
        frame.members = EMPTY
    if victim != NONE:
        hit_victim(game, frame, victim)
