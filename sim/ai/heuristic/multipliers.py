"""Consulting a network. See `heads` and `network`."""

from math import sqrt

from sim.ai.mind import Mind
from sim.ai.multipliers.heads import BOUND, Multiplier
from sim.ai.multipliers.network import Features, Hidden, Network, Outputs
from sim.ai.search.perturbation import lot
from sim.jit.compile import entry, kernel
from sim.jit.records import scratch
from sim.jit.vectors import ONE, apply_layer

_PERTURBATION = 1.0  # how far one moves each output
_FAR = 16 * ONE  # past any effect, with room left for a perturbation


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
def forward(network: Network, features: Features, outputs: Outputs) -> None:
    nodes = scratch(Hidden)
    apply_layer(network.from_features, network.node_bias, features.of, nodes.of, 0)
    apply_layer(network.from_nodes, network.output_bias, nodes.of, outputs.of, -_FAR)


@kernel
def _shift(outputs: Outputs, index: int, amount: float) -> None:
    outputs.of[index] = min(outputs.of[index], _FAR) + int(ONE * amount)


@kernel
def _consult(mind: Mind, head: int, model: int, features: Features, outputs: Outputs) -> Outputs:
    network = mind.networks.at[head]
    forward(network, features, outputs)
    for index in range(network.count if mind.memory.perturbation else 0):
        _shift(outputs, index, _PERTURBATION * lot(mind, -1 - (head << 16 | model << 8 | network.multipliers[index])))
    return outputs


@kernel
def set_multipliers(mind: Mind, head: int, model: int, features: Features) -> None:
    """Set the multipliers of a head. They hold until the next such head, or the end of the turn."""
    network, outputs = mind.networks.at[head], _consult(mind, head, model, features, scratch(Outputs))
    for index in range(network.count):
        mind.memory.multipliers[network.multipliers[index]] = factor(outputs.of[index] / ONE)


@kernel
def is_close(pro: float, con: float) -> bool:
    """Whether a network could tip the balance."""
    return 0 < con < pro * factor(BOUND) and pro < con * factor(BOUND)


@kernel
def tips_to_yes(mind: Mind, head: int, model: int, features: Features, pro: float, con: float) -> bool:
    """For a question that `is_close`."""
    threshold = _output_for(con / pro)
    return _consult(mind, head, model, features, scratch(Outputs)).of[Multiplier.YES] > threshold * ONE
