"""The decisions of one game, kept until its result is known, and the actor-critic's gradients from them."""

from math import sqrt
from typing import Annotated

from sim.ai.network.gate import Gate, foreseen
from sim.ai.network.layers import VALUE_HEAD, append, row
from sim.ai.network.policy import uniform
from sim.ai.players import CRITIC, GLIMPSES, MAX_FEATURES, Deliberation, Features, Hidden, Menu, Players, Span
from sim.engine.state.codes import Side
from sim.engine.state.game import Stream
from sim.jit.bits import NONE
from sim.jit.compile import kernel
from sim.jit.records import Array, Record, clear, copy_into, scratch
from sim.jit.simd import Vector, add_scaled
from sim.training.gradients import Gradient, back_from_score, backward, sum_for
from sim.training.settings import Lesson

MAX_STEPS = 1024  # of a longer game, each part is learned from the critic's value where the next begins
_MAX_SLOPES = 1 << 16
_ROOM = 1 << 13  # slopes, and eight times as many features, that one more step may need
_NEAR = 0.4  # times the hint's chance, at which an option disputes it
_NEGLIGIBLE = 0.02  # a smaller slope is kept only now and then, enlarged to match: most options are very unlikely
_EXPLORED = 0.25  # the weight of an exploratory move
_TEMPERATURE = 0.06  # the advantage that one unit of its logit stands for


class Slope(Record):
    """Of the objective, by one option's logit."""

    features: Span
    by_advantage: float
    fixed: float


class Step(Record):
    actor: Hidden
    critic: Hidden
    known: Span  # the actor's features
    seen: Span  # the critic's
    slopes: Span
    side: int
    public_end: int  # of the critic's features, before the secrets
    value: float  # the critic's, for the heroes
    luck: float  # the heroes', until the next step
    hiding: bool
    length: int  # decisions: this one, and those after it that were not deliberated
    explored: int  # the menu of an exploratory move, or NONE
    padding: Annotated[Array[int], 1]  # keeps the next step's vectors on cache lines


class Tape(Record):
    steps: Annotated[Array[Step], MAX_STEPS]
    count: int
    slope_count: int
    slopes: Annotated[Array[Slope], _MAX_SLOPES]
    features: Features


class Gradients(Record):
    of: Annotated[Array[Gradient], CRITIC + 1]


@kernel
def is_full(tape: Tape) -> bool:
    crowded = tape.slope_count > _MAX_SLOPES - _ROOM or tape.features.count > MAX_FEATURES - 8 * _ROOM
    return crowded or tape.count == MAX_STEPS


@kernel
def keep(tape: Tape, features: Features, span: Span, kept: Span) -> None:
    kept.start = tape.features.count
    for index in range(span.start, span.end):
        append(tape.features, features.at[index].bucket, features.at[index].value)
    kept.end = tape.features.count


@kernel
def _keep_slope(tape: Tape, features: Features, span: Span, by_advantage: float, fixed: float) -> None:
    if tape.slope_count < _MAX_SLOPES:
        slope = tape.slopes[tape.slope_count]
        tape.slope_count += 1
        slope.by_advantage, slope.fixed = by_advantage, fixed
        keep(tape, features, span, slope.features)


@kernel
def _stakes(step: Step, lesson: Lesson) -> float:
    variance = step.value * (1 - step.value)
    return variance / (variance + lesson.flatness)


@kernel
def _mean_logit(deliberation: Deliberation, menu: Menu) -> float:
    mean = 0.0
    for index in range(menu.options.start, menu.options.end):
        mean += deliberation.options[index].chance * deliberation.options[index].logit
    return mean


@kernel
def _keep_explored(tape: Tape, step: Step, deliberation: Deliberation, menu: Menu, lesson: Lesson) -> None:
    """The move's logit is fitted to its advantage, as in soft Q-learning, so it is raised however unlikely it is."""
    lead = deliberation.options[menu.chosen].logit - _mean_logit(deliberation, menu)
    expected = _TEMPERATURE * lead * sqrt(_stakes(step, lesson))
    for index in range(menu.options.start, menu.options.end):
        option = deliberation.options[index]
        way = (index == menu.chosen) - option.chance
        if abs(way) > _NEGLIGIBLE:
            _keep_slope(tape, deliberation.features, option.features, _EXPLORED * way, -expected * _EXPLORED * way)


@kernel
def _keep_menu(
    tape: Tape, step: Step, deliberation: Deliberation, menu: Menu, lesson: Lesson, taught: bool, stream: Stream
) -> None:
    """A taught choice is imitated. Any other follows its advantage, held back by three regularisers.

    These shrink with the stakes, as the advantages do. Else in lost games they alone would turn the policy to noise.
    There it falls back on the hint. The anchor holds whatever the stakes.
    """
    stakes, mean_logit, pull = _stakes(step, lesson), _mean_logit(deliberation, menu), 0.0
    exploring, losing = lesson.exploring[step.side], (step.value < 0.5) == (step.side == Side.HEROES)
    entropy = (lesson.secrecy if step.hiding else exploring * lesson.entropy) * sqrt(stakes)
    curiosity = exploring * lesson.curiosity * stakes
    to_the_hint = lesson.anchor + lesson.pull * stakes + lesson.fallback * (1 - stakes) * losing
    options, size = deliberation.options, menu.options.end - menu.options.start
    for index in range(menu.options.start, menu.options.end):
        pull = to_the_hint if options[index].hinted else pull
    for index in range(menu.options.start, menu.options.end if size > 1 else 0):
        option = options[index]
        by_advantage = (index == menu.chosen) - option.tried
        fixed = pull * (option.hinted - option.chance) + curiosity * (1 / size - option.chance)
        fixed = (fixed - entropy * option.chance * (option.logit - mean_logit)) / (1 - deliberation.neglect)
        if taught:
            by_advantage, fixed = 0.0, by_advantage + lesson.doubt * (1 / size - (index == menu.chosen))
        weight = min(1.0, (abs(by_advantage) + 10 * abs(fixed)) / _NEGLIGIBLE)
        if weight == 1 or uniform(stream) < weight:
            _keep_slope(tape, deliberation.features, option.features, by_advantage / weight, fixed / weight)


@kernel
def keep_choice(
    tape: Tape, step: Step, deliberation: Deliberation, lesson: Lesson, taught: bool, stream: Stream
) -> None:
    step.slopes.start = tape.slope_count
    for stage in range(2):
        if stage == step.explored:
            _keep_explored(tape, step, deliberation, deliberation.menus[stage], lesson)
        elif step.explored == NONE or stage > step.explored:
            _keep_menu(tape, step, deliberation, deliberation.menus[stage], lesson, taught, stream)
    step.slopes.end = tape.slope_count
    if step.slopes.end > step.slopes.start:
        copy_into(step.actor, deliberation.hidden)
        keep(tape, deliberation.features, deliberation.known, step.known)


@kernel
def teach_actor(players: Players, gradients: Gradients, tape: Tape, step: Step, advantage: float) -> None:
    network, gradient, onward = players.networks[step.side], gradients.of[step.side], scratch(Vector)
    clear(onward)
    for index in range(step.slopes.start, step.slopes.end):
        kept = tape.slopes[index]
        slope = advantage * kept.by_advantage + kept.fixed
        back_from_score(network, gradient, tape.features, kept.features, step.actor, slope, onward)
    if step.slopes.end > step.slopes.start:
        backward(network, gradient, tape.features, step.known, step.actor, onward)


@kernel
def teach_gate(gradient: Gradient, deliberation: Deliberation) -> None:
    """By cross-entropy. The hint's details are known only if its group was chosen."""
    following, disputed, glance = 1.0, False, deliberation.glance
    for stage in range(2):
        menu, hinted, rival = deliberation.menus[stage], 0.0, 0.0
        for index in range(menu.options.start, menu.options.end):
            option = deliberation.options[index]
            hinted, rival = (option.chance, rival) if option.hinted else (hinted, max(rival, option.chance))
        following, disputed = following * hinted, disputed or rival > _NEAR * hinted
        if not deliberation.options[menu.chosen].hinted:
            break
    straying, dispute = 1 - following - foreseen(glance, Gate.STRAYING), disputed - foreseen(glance, Gate.DISPUTE)
    for place in range(GLIMPSES):
        slopes = sum_for(gradient, glance.buckets[place])
        slopes.at[Gate.STRAYING] += straying
        slopes.at[Gate.DISPUTE] += dispute


@kernel
def _teach_critic(players: Players, gradients: Gradients, tape: Tape, step: Step, target: float) -> None:
    """By cross-entropy."""
    network, gradient, onward = players.networks[CRITIC], gradients.of[CRITIC], scratch(Vector)
    clear(onward)
    add_scaled(onward, row(network, VALUE_HEAD), target - step.value)
    add_scaled(sum_for(gradient, VALUE_HEAD), step.critic.output, target - step.value)
    backward(network, gradient, tape.features, step.seen, step.critic, onward)


@kernel
def rewind(tape: Tape) -> None:
    tape.count = tape.slope_count = tape.features.count = 0


@kernel
def learn(players: Players, gradients: Gradients, tape: Tape, lesson: Lesson, result: float, stream: Stream) -> None:
    """From lambda-returns, last step first. An advantage counts for more where one side is far ahead."""
    for_actor = for_critic = result
    for index in range(tape.count - 1, -1, -1):
        step = tape.steps[index]
        for_actor, for_critic = for_actor - step.luck, for_critic - step.luck
        advantage = (for_actor - step.value) / sqrt(step.value * (1 - step.value) + lesson.flatness)
        teach_actor(players, gradients, tape, step, advantage if step.side == Side.HEROES else -advantage)
        if step.explored != NONE:  # what came of it says nothing of the policy, nor of the moves before
            for_actor = for_critic = step.value
        elif uniform(stream) < lesson.critic_share:
            _teach_critic(players, gradients, tape, step, for_critic)
        for_actor += (1 - lesson.actor_trace**step.length) * (step.value - for_actor)
        for_critic += (1 - lesson.critic_trace**step.length) * (step.value - for_critic)
    rewind(tape)
