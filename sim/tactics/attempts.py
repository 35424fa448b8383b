"""How many gems to put into a complex manipulation."""

from sim.engine.actions import Act, action
from sim.engine.board import dice_hindering
from sim.engine.codes import Space
from sim.engine.game import Game
from sim.engine.jit.bits import first, only
from sim.engine.jit.compile import kernel
from sim.engine.manipulation import manipulation_pot, tools
from sim.tactics.deeds import Deed, Means, consider
from sim.tactics.mind import Mind, odds_of
from sim.tactics.odds import chance_of
from sim.tactics.strikes import room_on


@kernel
def consider_roll(
    game: Game, mind: Mind, means: Means, kind: int, target: int, item: int, difficulty: int, gain: float, deed: Deed
) -> None:
    """A complex manipulation. A small pot can be rerolled or tried again, so a failure does not lose all."""
    hero = means.model
    tool, need = first(tools(game, hero) - only(item)), difficulty + dice_hindering(game, hero, means.area)
    room = room_on(game, means, Space.MANIPULATION)
    for gems in range(1, room + 1):
        chance = chance_of(odds_of(game, mind, manipulation_pot(game, hero, gems, tool, kind == Act.OPEN)), need)
        retry = 0.0 if kind == Act.THROW or gems == means.gems else 0.6 * chance * max(0.0, gain - 2 * means.price)
        move = (
            action(kind, hero, target, tool, gems) if kind == Act.OPEN else action(kind, hero, target, item, gems, tool)
        )
        consider(deed, means, move, gems, chance * gain + (1 - chance) * retry)
