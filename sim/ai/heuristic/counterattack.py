"""Whether to Counterattack. It is free, so only the attacker's death can be a reason not to."""

from sim.ai.analysis.odds import chance_of
from sim.ai.evaluation.piece_values import is_ours
from sim.ai.heuristic.attacks import harm_worth
from sim.ai.mind import Mind, odds_of, our_goals
from sim.engine.queries.gems import life
from sim.engine.queries.stats import has
from sim.engine.rules.combat.death import BEYOND_DICE
from sim.engine.rules.combat.defence import COUNTERATTACK_DICE, fixed_armor
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Blow, Skill
from sim.engine.state.game import Game
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def _backfires(game: Game, mind: Mind, model: int, attacker: int) -> bool:
    """Whether the attacker's dying blow would cost more than his death is worth."""
    if not has(game, attacker, Skill.ATTACK_FROM_BEYOND) or game.pieces[attacker].area != game.pieces[model].area:
        return False
    odds, armor = odds_of(game, mind, COUNTERATTACK_DICE), fixed_armor(game, attacker, Blow.COUNTERATTACK, NONE, model)
    own_armor = fixed_armor(game, model, Blow.FROM_BEYOND, NONE, attacker)
    revenge = harm_worth(game, mind, model, odds_of(game, mind, BEYOND_DICE), own_armor)
    return chance_of(odds, armor + life(game, attacker)) * revenge > harm_worth(game, mind, attacker, odds, armor)


@kernel
def choose_counterattack(game: Game, mind: Mind) -> int:
    model, attacker = top(game).target, top(game).actor
    must_die = attacker in our_goals(mind).quarry
    if is_ours(game, mind, attacker) or (not must_die and _backfires(game, mind, model, attacker)):
        return PASS
    return action(Act.COUNTERATTACK, model)
