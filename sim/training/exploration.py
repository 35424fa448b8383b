"""Exploratory moves: now and then a learner tries an option that its policy has all but ruled out.

A policy gradient never comes back to such an option, however good it has become, and the other side never meets it.
"""

from math import exp

from sim.ai.mind import Mind
from sim.ai.network.menus import weigh_details, weigh_groups
from sim.ai.network.policy import draw_from, is_pivotal, keeps_a_secret, uniform
from sim.ai.players import Menu
from sim.jit.compile import kernel
from sim.training.shard import Shard

_BOLDNESS = 0.2  # the power of the policy's chances by which the move is drawn
_LEAST = 1e-9  # for an option that is alone


@kernel
def is_time_to_explore(shard: Shard) -> bool:
    """Most often in an even game, where the outcome tells most."""
    game, lesson, tape = shard.game, shard.lesson, shard.tape
    chance = lesson.exploratory_if_pivotal if is_pivotal(game) else lesson.exploratory
    if not chance or lesson.imitating or keeps_a_secret(game):
        return False
    value = tape.steps[tape.count - 1].value if tape.count else 0.5
    return uniform(shard.stream) < chance * 4 * value * (1 - value)


@kernel
def _draw_boldly(mind: Mind, menu: Menu) -> None:
    for index in range(menu.options.start, menu.options.end):
        option = mind.deliberation.options[index]
        option.tried = exp(_BOLDNESS * option.logit) * max(_LEAST, 1 - option.chance)
    draw_from(mind, menu, 0.0)


@kernel
def explore(shard: Shard, mind: Mind, hint: int) -> int:
    """Choose from both menus. The one in which the choice is exploratory."""
    game, menus = shard.game, mind.deliberation.menus
    mind.deliberation.neglect = 0.0
    weigh_groups(game, mind, hint, True)
    if not is_pivotal(game) and uniform(shard.stream) < 0.5:
        draw_from(mind, menus[0], 0.0)
        weigh_details(game, mind, True)
        if menus[1].options.end > menus[1].options.start + 1:
            _draw_boldly(mind, menus[1])
            return 1
    _draw_boldly(mind, menus[0])
    weigh_details(game, mind, True)
    draw_from(mind, menus[1], 0.0)
    return 0
