"""What the critic makes of a game of training. It sees the secrets, the opponent and the handicap too."""

from sim.ai.mind import Mind
from sim.ai.network.position_features import Fact, note_fact, note_position, note_secrets
from sim.ai.network.value import outcome, predict, predict_with_secrets
from sim.ai.players import CRITIC, Features, Hidden, Span
from sim.engine.machine import apply
from sim.engine.state.codes import SIDES, Side
from sim.engine.state.game import Game
from sim.jit.compile import kernel
from sim.jit.records import scratch
from sim.training.shard import Shard
from sim.training.tape import Step, keep


@kernel
def _note_terms(shard: Shard, game: Game, features: Features) -> None:
    if shard.seating != shard.lesson.main_seating and not shard.lesson.imitating:
        note_fact(features, Fact.RIVAL, shard.seating)
    if shard.handicap:
        note_fact(features, Fact.HANDICAP, 0, 0, 0, shard.handicap)
        note_fact(features, Fact.HANDICAP, 1, game.round, 0, shard.handicap)


@kernel
def appraise(shard: Shard, mind: Mind, step: Step) -> None:
    """The position that a mind has just deliberated."""
    tape, deliberation = shard.tape, mind.deliberation
    keep(tape, deliberation.features, deliberation.public, step.seen)
    _note_terms(shard, shard.game, tape.features)
    step.public_end = tape.features.count
    note_secrets(shard.game, Side.NEITHER, tape.features)
    step.seen.end, step.luck = tape.features.count, 0.0
    step.value = predict(shard.players.networks[CRITIC], tape.features, step.seen, step.critic)


@kernel
def suspense(shard: Shard) -> float:
    """The variance of the result. It ignores the secrets, or the positions kept would give them away."""
    step, public = shard.tape.steps[shard.tape.count - 1], scratch(Span)
    public.start, public.end = step.seen.start, step.public_end
    value = predict(shard.players.networks[CRITIC], shard.tape.features, public, scratch(Hidden))
    return value * (1 - value)


@kernel
def _value(shard: Shard, game: Game) -> float:
    if game.over:
        return outcome(game)
    mind = shard.learners[Side.HEROES].mind
    features = mind.deliberation.features
    features.count = 0
    note_position(game, mind, features)
    _note_terms(shard, game, features)
    return predict_with_secrets(game, mind)


@kernel
def luck_of(shard: Shard, before: Game) -> float:
    """What the dice of the last action gave the heroes: half their lead over the opposite throw, an antithetic variate.

    Either throw is as likely, so its mean is 0 however wrong the critic is. `before` is played on.
    """
    thrown = False
    for side in range(SIDES):
        thrown |= before.secrets.dice[side].count != shard.game.secrets.dice[side].count
    if not thrown:
        return 0.0
    before.secrets.mirrored = True
    apply(before, shard.action)
    return (_value(shard, shard.game) - _value(shard, before)) / 2
