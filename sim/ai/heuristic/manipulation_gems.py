"""How many gems to put into a complex manipulation."""

from sim.ai.analysis.odds import chance_of
from sim.ai.candidates import Candidate, Means, consider
from sim.ai.heuristic.attacks import room_on
from sim.ai.mind import Mind, odds_of
from sim.engine.queries.board import dice_hindering
from sim.engine.rules.manipulation import lock_gems, manipulation_pot, tools
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Space
from sim.engine.state.game import Game
from sim.jit.bits import first, only
from sim.jit.compile import kernel


@kernel
def consider_roll(
    game: Game,
    mind: Mind,
    means: Means,
    kind: int,
    target: int,
    item: int,
    difficulty: int,
    gain: float,
    candidate: Candidate,
) -> None:
    """A complex manipulation. A small pot can be rerolled or tried again, so a failure does not lose all."""
    hero = means.model
    tool, need = first(tools(game, hero) - only(item)), difficulty + dice_hindering(game, hero, means.area)
    lent = lock_gems(game, hero) if kind == Act.OPEN else 0
    room = room_on(game, means, Space.MANIPULATION, lent)
    for gems in range(1, room + 1):
        chance = chance_of(odds_of(game, mind, manipulation_pot(game, hero, gems, tool, kind == Act.OPEN)), need)
        retry = (
            0.0 if kind == Act.THROW or gems - lent == means.gems else 0.6 * chance * max(0.0, gain - 2 * means.price)
        )
        move = (
            action(kind, hero, target, tool, gems) if kind == Act.OPEN else action(kind, hero, target, item, gems, tool)
        )
        consider(candidate, means, move, max(0, gems - lent), chance * gain + (1 - chance) * retry)
