"""The hand-written backward pass against autograd."""

import autograd.numpy as anp
import numpy as np
import pytest
from autograd import grad

from sim.ai.network.layers import (
    DENSE_BIAS,
    FIRST_BIAS,
    OPTION_BUCKETS,
    RESERVED,
    VALUE_HEAD,
    append,
    forward,
    score,
)
from sim.ai.network.value import predict
from sim.ai.players import CRITIC, Deliberation, Features, Hidden, Network, Players, Span
from sim.batches.players_file import fill_players
from sim.engine.state.game import Stream
from sim.jit.bits import NONE
from sim.jit.compile import entry
from sim.jit.records import sparse
from sim.jit.simd import LANES, Vector, as_array
from sim.training.gradients import Gradient, Moments, ascend, backward, initialise
from sim.training.settings import Lesson
from sim.training.tape import Gradients, Tape, keep, keep_choice, learn

FACTS = [(RESERVED, 1.0), (RESERVED + 1, 0.5), (RESERVED + 2, -2.0), (RESERVED, 0.25)]
OPTIONS = [[(OPTION_BUCKETS, 1.0), (OPTION_BUCKETS + at, 0.5 * at)] for at in (1, 2, 3)]
BUCKETS = [*range(RESERVED + 3), *range(OPTION_BUCKETS, OPTION_BUCKETS + 4)]
CHOSEN, HINTED, NEGLECT = 2, 0, 0.6


@entry
def one_step(
    players: Players, gradients: Gradients, tape: Tape, seen: Deliberation, lesson: Lesson, dice: Stream
) -> None:
    step, tape.count = tape.steps[0], 1
    keep(tape, seen.features, seen.known, step.seen)
    step.value = predict(players.networks[CRITIC], tape.features, step.seen, step.critic)
    keep_choice(tape, step, seen, lesson, False, dice)
    learn(players, gradients, tape, lesson, 1.0, dice)


def hidden(rows):
    first = anp.maximum(0, rows[FIRST_BIAS] + sum(value * rows[BUCKETS.index(bucket)] for bucket, value in FACTS))
    return first + anp.maximum(0, anp.dot(first, rows[:LANES]) + rows[DENSE_BIAS])


def log_chances(rows):
    logits = anp.array([sum(v * anp.dot(rows[BUCKETS.index(b)], hidden(rows)) for b, v in each) for each in OPTIONS])
    return logits - anp.log(anp.sum(anp.exp(logits)))


def value(rows):
    return 1 / (1 + anp.exp(-anp.dot(rows[VALUE_HEAD], hidden(rows))))


def deliberated(network):
    seen = sparse(Deliberation)
    for bucket, amount in FACTS:
        append(seen.features, bucket, amount)
    seen.known.end = seen.features.count
    forward(network, seen.features, seen.known, seen.hidden)
    for at, features in enumerate(OPTIONS):
        option = seen.options[at]
        option.features.start, option.hinted = seen.features.count, at == HINTED
        for bucket, amount in features:
            append(seen.features, bucket, amount)
        option.features.end = seen.features.count
        option.logit = score(network, seen.features, option.features, seen.hidden)
    for option in seen.options[:3]:
        option.chance = np.exp(option.logit) / sum(np.exp(each.logit) for each in seen.options[:3])
    for option in seen.options[:3]:
        option.tried = option.chance * (1 - NEGLECT * option.hinted) / (1 - NEGLECT * seen.options[HINTED].chance)
    seen.neglect = NEGLECT
    seen.menus[0].options.end, seen.menus[0].chosen = len(OPTIONS), CHOSEN
    return seen


def random_players():
    actor, critic = np.random.default_rng(1).normal(0, 0.12, (2, len(BUCKETS), LANES)).astype(np.float32)
    players, buckets = sparse(Players), np.array(BUCKETS, np.int32)
    fill_players(
        players, {"heroes.rows": actor, "heroes.buckets": buckets, "critic.rows": critic, "critic.buckets": buckets}
    )
    return players, actor, critic


def summed(gradient):
    return as_array(gradient.sums)[[gradient.place_of[bucket] for bucket in BUCKETS]]


@pytest.mark.parametrize("compiled", [True, False])
def test_the_gradients_are_those_of_the_objective(compiled):
    (players, actor, critic), gradients = random_players(), sparse(Gradients)
    lesson = Lesson(entropy=0.6, pull=0.2, curiosity=0.2, fallback=0.4, flatness=0.05, critic_share=1.0)
    lesson.exploring[0] = 0.5
    step = one_step if compiled else one_step.py_func
    tape = sparse(Tape)
    tape.steps[0].explored = NONE
    step(players, gradients, tape, deliberated(players.networks[0]), lesson, Stream())

    assert value(critic) < 0.5
    variance = value(critic) * (1 - value(critic))
    advantage, stake = (1 - value(critic)) / np.sqrt(variance + 0.05), variance / (variance + 0.05)

    def objective(rows):
        logs = log_chances(rows)
        entropy = -anp.sum(anp.exp(logs) * logs)
        pulls = stake * (0.2 * logs[HINTED] + 0.1 * anp.mean(logs)) + 0.4 * (1 - stake) * logs[HINTED]
        drawn = logs[CHOSEN] - anp.log(1 - NEGLECT * anp.exp(logs[HINTED]))
        return advantage * drawn + (0.3 * np.sqrt(stake) * entropy + pulls) / (1 - NEGLECT)

    for which, wanted in (
        (0, grad(objective)(actor)),
        (CRITIC, grad(lambda rows: anp.log(value(rows)))(critic)),
    ):
        assert np.abs(wanted[:LANES]).max() > 0.01
        np.testing.assert_allclose(summed(gradients.of[which]), wanted, atol=2e-5)


def test_an_exploratory_move_has_its_logit_fitted_to_its_advantage_and_teaches_the_critic_nothing():
    (players, actor, critic), gradients, tape = random_players(), sparse(Gradients), sparse(Tape)
    tape.steps[0].explored = 0
    one_step(players, gradients, tape, deliberated(players.networks[0]), Lesson(critic_share=1.0), Stream())

    advantage, chances = np.sqrt((1 - value(critic)) / value(critic)), np.exp(log_chances(actor))

    def objective(rows):
        lead = log_chances(rows)[CHOSEN] - anp.dot(chances, log_chances(rows))
        return -0.25 * (advantage - 0.06 * lead) ** 2 / (2 * 0.06)

    wanted = grad(objective)(actor)
    assert np.abs(wanted[:LANES]).max() > 0.01
    np.testing.assert_allclose(summed(gradients.of[0]), wanted, atol=2e-5)
    assert gradients.of[CRITIC].count == 0


@pytest.mark.parametrize(("explored", "target"), [(NONE, 1.0), (0, 0.25)])
def test_what_follows_an_exploratory_move_is_not_put_down_to_the_moves_before(explored, target):
    players, gradients, tape = random_players()[0], sparse(Gradients), sparse(Tape)
    tape.count, (first, second) = 2, tape.steps[:2]
    first.explored, first.value, first.critic.output.at[0] = NONE, 0.5, 1.0
    second.explored, second.value = explored, 0.25
    learn(players, gradients, tape, Lesson(critic_share=1.0, critic_trace=1.0), 1.0, Stream())
    assert summed(gradients.of[CRITIC])[VALUE_HEAD, 0] == target - 0.5


def test_a_step_moves_the_mean_position_by_the_bias_alone_however_many_features_it_has():
    network, gradient, features, open_gates = sparse(Network), sparse(Gradient), sparse(Features), Hidden()
    initialise.py_func(network, 1)
    as_array(open_gates.first)[:] = 1
    buckets = np.arange(RESERVED, RESERVED + 40)
    rng, positions = np.random.default_rng(2), np.random.default_rng(3).random((6, len(buckets))) < 0.7

    def step():
        for position in positions:
            span, slope = Span(features.count), Vector()
            for bucket in buckets[position]:
                append(features, int(bucket), 1.0)
            span.end, as_array(slope)[:] = features.count, rng.normal(1, 1, LANES)
            backward(network, gradient, features, span, open_gates, slope)
        ascend(network, sparse(Moments), gradient, 0.01, 3.0, 1)
        rows = as_array(network.rows)
        return positions @ rows[[network.row_of[bucket] for bucket in buckets]] + rows[network.row_of[FIRST_BIAS]]

    moved = -step() + step()
    assert np.sqrt((moved.mean(axis=0) ** 2).mean()) == pytest.approx(0.01, rel=0.01)
    assert np.sqrt((moved**2).mean()) > 0.05
