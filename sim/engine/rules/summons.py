"""What a rule calls on a model to do outside its own actions: roll, spend, strike or reroll."""

from sim.engine.queries.board import dice_hindering
from sim.engine.queries.exertion import can_spend
from sim.engine.queries.gems import benefactor, purse_of, space_for
from sim.engine.queries.stats import (
    bonus,
    bonus_dice,
    is_banned,
    is_banned_against,
    is_hero,
    on_board,
    own_dice,
    unit_of,
)
from sim.engine.queries.targets import is_in_melee_range, is_in_sight, is_out_of_bounds, is_protected, is_within_range
from sim.engine.rules.combat.attacks import melee, shoot, shooting_hindering
from sim.engine.rules.combat.defence import guard_pot
from sim.engine.rules.combat.harm import vulnerable
from sim.engine.rules.combat.rolls import recast, roll_pot
from sim.engine.rules.spending import interrupt, pay_points, spend
from sim.engine.state.codes import MOVEMENT_POINTS, Ban, Blow, Space, Stat
from sim.engine.state.game import Game, Purpose, Reroll
from sim.jit.bits import NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def spend_on(game: Game, model: int, space: int, most: int) -> int:
    """As much as it can, up to `most`. How much that was."""
    spent = max(0, min(most, can_spend(game, model, space)))
    if spent and space == MOVEMENT_POINTS:
        pay_points(game, model, spent)
    elif spent:
        spend(game, purse_of(game, model), space_for(game, model, space), spent)
        if space in (Space.MELEE, Space.RANGED, Space.MANIPULATION):
            interrupt(game, model)
    return spent


@kernel
def roll_for(game: Game, model: int, space: int, gems: int, more: int) -> int:
    """Roll as for an action, with no weapon. A unit manipulates with its melee dice. Gives what the total gains."""
    gems, area, unit = spend_on(game, model, space, gems), game.pieces[model].area, unit_of(game, model)
    times = gems if is_hero(game, model) or space == Space.GUARD else 1
    if space == Space.GUARD:
        pot, gain = guard_pot(game, model, gems, NONE), bonus(game, model, Stat.GUARD_BONUS)
    elif space == Space.MANIPULATION:
        dice = unit.manipulation if is_hero(game, model) else own_dice(game, model, Stat.MELEE)
        pot = dice * times + bonus_dice(game, model, Stat.MANIPULATION)
        gain = bonus(game, model, Stat.MANIPULATION_BONUS) - dice_hindering(game, model, area)
    elif space == Space.MELEE:
        pot = own_dice(game, model, Stat.MELEE) * times + bonus_dice(game, model, Stat.MELEE)
        gain = bonus(game, model, Stat.MELEE_BONUS)
    else:
        pot = own_dice(game, model, Stat.RANGED) * times + bonus_dice(game, model, Stat.RANGED)
        gain = bonus(game, model, Stat.RANGED_BONUS) - shooting_hindering(game, model, area)
    roll_pot(game, Purpose.RULE, model, benefactor(game, model), pot + more if times else 0, 0)
    return gain if times else 0


@kernel
def outcome(game: Game, gain: int, least_face: int) -> int:
    """Of the last roll: its total or, given a `least_face`, how many dice show that."""
    if not least_face:
        return max(0, game.roll.total + gain)
    count = 0
    for index in range(game.roll.count):
        count += int(game.roll.dice[index].face >= least_face)
    return count


@kernel
def _is_spared(game: Game, model: int, victim: int, ban: int) -> bool:
    """A ban on all its attacks spares nobody: that is how a rule keeps them for itself."""
    if is_out_of_bounds(game, model, victim) or is_protected(game, victim):
        return True
    return is_banned_against(game, model, ban, NONE, victim) and not is_banned(game, model, ban)


@kernel
def strike_one_of(game: Game, model: int, victims: Bits) -> None:
    """A unit's model attacks the first that it can: in melee, or else at range."""
    if model not in on_board(game):
        return
    victims = vulnerable(game, victims & on_board(game), False) - only(model)
    for victim in victims:
        armed = own_dice(game, model, Stat.MELEE, NONE, victim) != 0
        if armed and is_in_melee_range(game, model, victim) and not _is_spared(game, model, victim, Ban.MELEE):
            melee(game, model, victim, NONE, 0, NONE, False)
            return
    for victim in victims:
        in_range = is_in_sight(game, model, victim) and is_within_range(game, model, game.pieces[model].area, victim)
        armed = own_dice(game, model, Stat.RANGED, NONE, victim) != 0
        if armed and in_range and not _is_spared(game, model, victim, Ban.RANGED):
            shoot(game, model, victim, NONE, 0, Blow.RANGED)
            return


@kernel
def force_reroll(game: Game, sign: int) -> None:
    """The best die for 1, the worst for -1, and all for 0."""
    roll, picked = game.roll, 0
    for index in range(roll.count):
        if sign == 0:
            recast(game, index, Reroll.FORCED)
        elif sign * roll.dice[index].face > sign * roll.dice[picked].face:
            picked = index
    if sign:
        recast(game, picked, Reroll.FORCED)
