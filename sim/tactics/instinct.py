"""Consulting an instinct. See `leanings` and `networks`."""

from math import sqrt

from sim.engine.chance import draw
from sim.engine.jit.compile import entry, kernel
from sim.engine.jit.records import scratch
from sim.engine.jit.vectors import ONE, apply_layer
from sim.tactics.leanings import BOUND, Lean
from sim.tactics.mind import Mind
from sim.tactics.networks import Cues, Instinct, Nodes, Outputs
from sim.tactics.tempers import lot
from sim.tactics.trials import MAX_TRIALS

_TEMPER = 1.0  # how far one moves each output
_FAR = 16 * ONE  # past any effect, with room left for noise


@kernel
def factor(output: float) -> float:
    """Much like e to this power, and the same on every machine."""
    output = max(-BOUND, min(output, BOUND))
    root = (4 + abs(output) + output) / (4 + abs(output) - output)  # without a branch, which would be a toss-up
    return root * root


@kernel
def _output_for(ratio: float) -> float:
    """The inverse of `factor`."""
    return 2 * (sqrt(ratio) - 1) if ratio > 1 else 2 * (1 - sqrt(1 / ratio))


@entry
def think(instinct: Instinct, cues: Cues, outputs: Outputs) -> None:
    nodes = scratch(Nodes)
    apply_layer(instinct.from_cues, instinct.node_bias, cues.of, nodes.of, 0)
    apply_layer(instinct.from_nodes, instinct.output_bias, nodes.of, outputs.of, -_FAR)


@kernel
def _shift(outputs: Outputs, index: int, amount: float) -> None:
    outputs.of[index] = min(outputs.of[index], _FAR) + int(ONE * amount)


@kernel
def _experiment(mind: Mind, moment: int, cues: Cues, threshold: float, outputs: Outputs) -> None:
    """In training: add noise of a bell shape, and note it."""
    lesson = mind.lesson
    trial = lesson.trials[min(lesson.count, MAX_TRIALS - 1)]
    lesson.count += 1
    trial.moment, trial.cues, trial.threshold, trial.outputs = moment, cues, threshold, outputs
    for index in range(mind.instincts.at[moment].count):
        word = draw(mind.stream)
        thrown = (word & 1023) + (word >> 10 & 1023) + (word >> 20 & 1023) + (word >> 30 & 1023)
        deviations = (thrown - 2046) / 591.2
        trial.noise.of[index] = int(ONE * deviations)
        _shift(outputs, index, mind.noise * deviations)


@kernel
def _consult(mind: Mind, moment: int, model: int, cues: Cues, threshold: float, outputs: Outputs) -> Outputs:
    instinct = mind.instincts.at[moment]
    think(instinct, cues, outputs)
    if mind.noise and not mind.depth:
        _experiment(mind, moment, cues, threshold, outputs)
    for index in range(instinct.count if mind.memory.temper else 0):
        _shift(outputs, index, _TEMPER * lot(mind, -1 - (moment << 16 | model << 8 | instinct.leanings[index])))
    return outputs


@kernel
def lean(mind: Mind, moment: int, model: int, cues: Cues) -> None:
    """Set the leanings of a moment. They hold until the next such moment, or the end of the turn."""
    instinct, outputs = mind.instincts.at[moment], _consult(mind, moment, model, cues, 0.0, scratch(Outputs))
    for index in range(instinct.count):
        mind.memory.leanings[instinct.leanings[index]] = factor(outputs.of[index] / ONE)


@kernel
def is_close(pro: float, con: float) -> bool:
    """Whether an instinct could tip the balance."""
    return 0 < con < pro * factor(BOUND) and pro < con * factor(BOUND)


@kernel
def tips_to_yes(mind: Mind, moment: int, model: int, cues: Cues, pro: float, con: float) -> bool:
    """For a question that `is_close`."""
    threshold = _output_for(con / pro)
    return _consult(mind, moment, model, cues, threshold, scratch(Outputs)).of[Lean.YES] > threshold * ONE
