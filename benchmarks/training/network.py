"""A network with one hidden layer, and its training by Adam."""

import numpy as np
from numpy.typing import NDArray

from sim.ai.multipliers.network import Layers

Floats = NDArray[np.float32]

_DECAY = 0.02


class Network:
    """It trains on standardised inputs, by the mean and spread of `sample`. `layers` are for raw ones."""

    def __init__(self, sample: Floats, nodes: int, outputs: int, chance: np.random.Generator, floor: float) -> None:
        """`floor` is added to each spread, so that an input that seldom changes is not magnified."""
        self._mean, spread = sample.mean(axis=0), sample.std(axis=0)
        self._scale = 1 / (spread + floor)
        inputs = sample.shape[1]
        shapes = [(inputs, nodes), (nodes,), (nodes, outputs), (outputs,)]
        self._parts, self._drift, self._noise = ([np.zeros(shape, np.float32) for shape in shapes] for _ in range(3))
        self._parts[0][:] = chance.normal(0, 1.5 / np.sqrt(inputs), (inputs, nodes)) * (spread > 1e-4)[:, None]
        self._steps = 0

    @property
    def layers(self) -> Layers:
        into, bias, *rest = self._parts
        into = into * self._scale[:, None]
        return Layers(into, bias - self._mean @ into, *rest)

    def start_from(self, layers: Layers) -> None:
        into, bias, out, last = layers
        unscaled = into / self._scale[:, None]
        for part, values in zip(self._parts, (unscaled, bias + self._mean @ into, out, last), strict=True):
            part[:] = values

    def forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The nodes and the outputs."""
        into, bias, out, last = self.layers
        nodes = inputs @ into
        nodes += bias
        np.maximum(nodes, 0, out=nodes)
        return nodes, nodes @ out + last

    def climb(self, inputs: Floats, nodes: Floats, slopes: Floats, rate: float) -> None:
        """One step that moves the outputs along `slopes`."""
        back = slopes @ self._parts[2].T
        back *= nodes > 0
        summed = back.sum(axis=0)
        into = (inputs.T @ back - np.outer(self._mean, summed)) * self._scale[:, None]
        self._steps += 1
        for part, drift, noise, slope in zip(
            self._parts, self._drift, self._noise, (into, summed, nodes.T @ slopes, slopes.sum(axis=0)), strict=True
        ):
            drift += 0.1 * (slope - drift)
            noise += max(0.005, 1 / self._steps) * (slope * slope - noise)
            part += rate * (drift / (np.sqrt(noise) + 1e-6) - _DECAY * part)
