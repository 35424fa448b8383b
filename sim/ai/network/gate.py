"""Whether a decision is worth deliberating. Trained players follow the hint at nine decisions in ten, mostly routine.

A logistic model, over a few features of the hint alone, learns where the policy leaves it. Its weights are the first
lanes of rows in the side's network.
"""

from math import exp

from sim.ai.mind import Mind
from sim.ai.network.layers import OPTION_BUCKETS, bucket_of, clipped, row
from sim.ai.network.option_features import Trait, item_label
from sim.ai.network.position_features import excess, identity
from sim.ai.players import GLIMPSES, Glance
from sim.engine.queries.gems import purse_of, reserve
from sim.engine.queries.position_hash import mix_set
from sim.engine.state.actions import Act, actor_of, amount_of, kind_of, target_of
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Task
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first
from sim.jit.compile import kernel
from sim.jit.records import Code

GAIN = 3.0  # of the logits, so that a rare feature gets far enough at the policy's rate of learning


class Gate(Code):
    """What is predicted, by lane."""

    STRAYING = 0  # the policy's chance of leaving the hint
    DISPUTE = 1  # the chance that another option comes near the hint


@kernel
def _concerned(game: Game, hint: int) -> int:
    if actor_of(hint) != NONE:
        return actor_of(hint)
    if game.decision == Decision.REROLL:
        return game.roll.roller
    if game.decision == Decision.UNIT_ACTION:
        return first(top(game).members)
    return top(game).target if top(game).task == Task.HIT else NONE


@kernel
def _stakes(game: Game) -> int:
    if game.decision == Decision.REROLL:
        return clipped(game.roll.need - game.roll.total, -1, 6)
    if top(game).task == Task.HIT and top(game).target != NONE:
        return clipped(excess(game, top(game)), 0, 8)
    return top(game).step if top(game).task == Task.CHOICE else game.activations


@kernel
def _glimpse(glance: Glance, place: int, a: int, b: int, c: int, d: int = 0) -> None:
    glance.buckets[place] = OPTION_BUCKETS + bucket_of(Trait.GLIMPSE + place, a, b, c, d)


@kernel
def take_glance(game: Game, mind: Mind, hint: int) -> Glance:
    glance, memory, kind, model = mind.deliberation.glance, mind.memory, kind_of(hint), _concerned(game, hint)
    what, who = 64 * game.decision + kind, identity(game, model)
    here = NONE if model == NONE else game.pieces[model].area
    purse = OVERLORD_PURSE if model == NONE else purse_of(game, model)
    at_a_piece = kind in (Act.MELEE, Act.RANGED, Act.OPEN)
    stage = mix_set(mix_set(0, memory.reached), memory.undelivered) & 4095
    _glimpse(glance, 0, what, int(memory.strayed), 0)
    _glimpse(glance, 1, what, who, 0)
    _glimpse(glance, 2, what, who, identity(game, target_of(hint)) if at_a_piece else target_of(hint))
    _glimpse(glance, 3, what, who, item_label(game, hint), amount_of(hint))
    _glimpse(glance, 4, what, who, game.round)
    _glimpse(glance, 5, what, who, here)
    _glimpse(glance, 6, what, who, NONE if purse == NONE else reserve(game, purse))
    _glimpse(glance, 7, what, who, _stakes(game))
    _glimpse(glance, 8, game.decision, game.round, stage)
    _glimpse(glance, 9, game.decision, who, here, stage)
    glance.logits[Gate.STRAYING] = glance.logits[Gate.DISPUTE] = 0.0
    for place in range(GLIMPSES):
        weights = row(mind.players.networks[game.decider], glance.buckets[place])
        glance.logits[Gate.STRAYING] += GAIN * weights.at[Gate.STRAYING]
        glance.logits[Gate.DISPUTE] += GAIN * weights.at[Gate.DISPUTE]
    return glance


@kernel
def foreseen(glance: Glance, gate: int) -> float:
    return 1 / (1 + exp(min(30.0, -glance.logits[gate])))
