"""The critic: the heroes' chance of winning. It sees the hiding places, so only training and imagined games ask it."""

from math import exp

from sim.ai.mind import Mind
from sim.ai.network.layers import VALUE_HEAD, forward, row
from sim.ai.network.position_features import note_position, note_secrets
from sim.ai.players import CRITIC, Features, Hidden, Network, Span
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Game
from sim.jit.compile import entry, kernel
from sim.jit.records import scratch
from sim.jit.simd import dot


@kernel
def outcome(game: Game) -> float:
    """For the heroes, of a game that is over. A side that stalls loses."""
    if game.ending == Ending.STALLED:
        return 1.0 if game.culprit == Side.OVERLORD else 0.0
    return 0.5 if game.winner == Side.NEITHER else 1.0 if game.winner == Side.HEROES else 0.0


@kernel
def predict(critic: Network, features: Features, span: Span, hidden: Hidden) -> float:
    forward(critic, features, span, hidden)
    return 1 / (1 + exp(-max(-30.0, dot(row(critic, VALUE_HEAD), hidden.output))))


@kernel
def predict_with_secrets(game: Game, mind: Mind) -> float:
    """Once the mind has noted all the other features."""
    features, span = mind.deliberation.features, scratch(Span)
    note_secrets(game, Side.NEITHER, features)
    span.start, span.end = 0, features.count
    return predict(mind.players.networks[CRITIC], features, span, scratch(Hidden))


@entry
def value_of(game: Game, mind: Mind) -> float:
    if game.over:
        return outcome(game)
    mind.deliberation.features.count = 0
    note_position(game, mind, mind.deliberation.features)
    return predict_with_secrets(game, mind)
