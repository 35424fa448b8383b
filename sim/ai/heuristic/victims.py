"""Whom to strike next, with what is left of a Circular Strike, a blast or a dying blow."""

from sim.ai.evaluation.piece_values import is_ours, piece_value
from sim.ai.heuristic.attacks import harm_worth, next_in_sweep
from sim.ai.mind import Mind, odds_of
from sim.engine.rules.combat.attacks import may_spare
from sim.engine.rules.combat.death import BEYOND_DICE
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Blow
from sim.engine.state.game import Game, Task
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def choose_victim(game: Game, mind: Mind) -> int:
    frame, best, most = top(game), NONE, -1e9
    if frame.task == Task.ATTACK and may_spare(frame):
        best = next_in_sweep(game, mind, frame.actor, frame.members, frame.item, frame.amount)
        return PASS if best == NONE else action(Act.CHOOSE, NONE, best)
    for victim in frame.members:
        if frame.task == Task.DEATH:
            armor = fixed_armor(game, victim, Blow.FROM_BEYOND, NONE, frame.target)
            worth = harm_worth(game, mind, victim, odds_of(game, mind, BEYOND_DICE), armor)
        else:  # the least important enemy first, to draw his Guard; our own last
            wound, death = piece_value(game, mind, victim)
            worth = -1e6 if is_ours(game, mind, victim) else -wound - death
        if worth > most:
            best, most = victim, worth
    return action(Act.CHOOSE, NONE, best)
