"""Rolling a pot, and the roller's rerolls: arrows, then Support, then paid ones (C-24)."""

from sim.engine.queries.gems import space_for, spendable
from sim.engine.queries.stats import beside, faces, friends_of, having, is_banned, side_of
from sim.engine.rules.spending import spend
from sim.engine.rules.triggers import fire, listening
from sim.engine.state.chance import cast_die
from sim.engine.state.codes import OVERSIZED_ROLL, Ban, Ending, Side, Skill, Space
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Game, Purpose, Reroll, Task
from sim.engine.state.limits import MAX_DICE
from sim.engine.state.pots import COLOURS, POT_BITS, POT_MASK
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, finish, note, pop, push
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def dice_in(pot: int, colour: int) -> int:
    return pot >> POT_BITS * colour & POT_MASK


@kernel
def arrows_in(pot: int, colour: int) -> int:
    return pot >> POT_BITS * (COLOURS + colour) & POT_MASK


@kernel
def has_arrows(pot: int) -> bool:
    return pot >> POT_BITS * COLOURS != 0


@kernel
def size_of(pot: int) -> int:
    return dice_in(pot, 0) + dice_in(pot, 1) + dice_in(pot, 2)


@kernel
def plain_mean(game: Game, pot: int) -> float:
    """With no rerolls."""
    means = game.scenario.means
    return dice_in(pot, 0) * means[0] + dice_in(pot, 1) * means[1] + dice_in(pot, 2) * means[2]


@kernel
def is_supported(game: Game, model: int) -> bool:
    return bool(having(game, beside(game, model) & friends_of(game, model), Skill.SUPPORT))


@kernel
def _rolling_side(game: Game) -> int:
    return Side.NEITHER if game.roll.roller == NONE else side_of(game, game.roll.roller)


@kernel
def roll_pot(game: Game, purpose: int, roller: int, payer: int, pot: int, need: int, rerolls: bool = True) -> None:
    """When the caller's frame resumes, `game.roll` is final. More than MAX_DICE dice end the game."""
    roll = game.roll
    roll.purpose, roll.roller, roll.payer, roll.need = purpose, roller, payer, need
    roll.count = roll.total = 0
    if size_of(pot) > MAX_DICE:
        game.culprit = OVERSIZED_ROLL
        finish(game, Side.NEITHER, Ending.TOO_DEEP)
        return
    side = _rolling_side(game)
    for colour in range(COLOURS - 1, -1, -1):
        roll.arrows[colour] = arrows_in(pot, colour)
        for _ in range(dice_in(pot, colour)):
            die = roll.dice[roll.count]
            die.colour, die.face, die.had_arrow = colour, cast_die(game, side, colour), False
            note(game, Happening.DIE, roller, roll.count, colour, die.face)
            roll.count += 1
            roll.total += die.face
    if roll.count:
        note(game, Happening.ROLLS, roller, item=purpose, amount=roll.total)
        if rerolls and roller != NONE and not faces(game, roller, Skill.JINX):
            roll.stage, roll.support = Reroll.ARROW, is_supported(game, roller)
            roll.awaits_rules = bool(game.scenario.rules_on[Trigger.ROLLS] and listening(game, Trigger.ROLLS, roller))
            push(game, Task.ROLL)
        elif rerolls and roller == NONE:
            _use_arrows(game)


@kernel
def _use_arrows(game: Game) -> None:
    """With nobody to choose, each goes to the worst die of its colour, if that is a gain or a free try (DICE-4)."""
    roll = game.roll
    sign = -1 if roll.purpose == Purpose.HARM else 1
    for colour in range(COLOURS):
        for _ in range(roll.arrows[colour]):
            worst = worst_die(game, colour, Reroll.ARROW, sign)
            gain = 0.0 if worst == NONE else sign * (game.scenario.means[colour] - roll.dice[worst].face)
            if worst != NONE and (gain > 0 or (gain == 0 and roll.total < roll.need)):
                reroll(game, worst, Reroll.ARROW)


@kernel
def worst_die(game: Game, colour: int, how: int, sign: int) -> int:
    """The lowest that could be rerolled so or, for a `sign` of -1, the highest. NONE if there is none."""
    roll, worst = game.roll, NONE
    for index in range(roll.count):
        die = roll.dice[index]
        eligible = die.colour == colour and not (how == Reroll.ARROW and die.had_arrow)
        if eligible and (worst == NONE or sign * die.face < sign * roll.dice[worst].face):
            worst = index
    return worst


@kernel
def paid_rerolls(game: Game) -> int:
    """How many more the roller can buy."""
    if game.roll.awaits_rules or is_banned(game, game.roll.roller, Ban.BUY_REROLLS):
        return 0
    return spendable(game, game.roll.payer, space_for(game, game.roll.roller, Space.REROLL))


@kernel
def may_reroll(game: Game, index: int, how: int) -> bool:
    roll = game.roll
    if index >= roll.count or how < roll.stage:
        return False
    if how == Reroll.ARROW:
        return not roll.dice[index].had_arrow and roll.arrows[roll.dice[index].colour] > 0
    if how == Reroll.SUPPORT:
        return roll.support
    return how == Reroll.PAID and paid_rerolls(game) > 0


@kernel
def keep_roll(game: Game) -> None:
    """The roller has no more use for the rerolls on offer."""
    roll = game.roll
    if roll.awaits_rules:
        roll.awaits_rules, roll.stage = False, Reroll.PAID
        fire(game, Trigger.ROLLS, roll.roller, NONE, NONE, game.pieces[roll.roller].area, NONE, roll.total)
    else:
        pop(game)


@kernel
def resume_roll(game: Game) -> None:
    roll = game.roll
    arrows_left = roll.stage == Reroll.ARROW and roll.arrows[0] + roll.arrows[1] + roll.arrows[2] > 0
    if arrows_left or may_reroll(game, 0, Reroll.SUPPORT) or may_reroll(game, 0, Reroll.PAID):
        ask(game, _rolling_side(game), Decision.REROLL)
    else:
        keep_roll(game)


@kernel
def reroll(game: Game, index: int, how: int) -> None:
    roll = game.roll
    die = roll.dice[index]
    roll.stage = how
    if how == Reroll.ARROW:
        roll.arrows[die.colour] -= 1
        die.had_arrow = True
    elif how == Reroll.SUPPORT:
        roll.support = False
    else:
        spend(game, roll.payer, space_for(game, roll.roller, Space.REROLL), 1)
    recast(game, index, how)


@kernel
def recast(game: Game, index: int, how: int) -> None:
    roll = game.roll
    die = roll.dice[index]
    face = cast_die(game, _rolling_side(game), die.colour)
    note(game, Happening.REROLLS, roll.roller, index, how, face, die.face)
    roll.total += face - die.face
    die.face = face
