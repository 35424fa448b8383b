"""Rolling for real what the solver works out: the same play, die by die."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sim.dice.induction import Roll
from sim.dice.kernel import roll_dice
from sim.dice.question import Answer
from sim.dice.solver import STOP, Choices
from sim.dice.states import Colour, Indices

_BATCH = 1 << 18


def sample_results(answer: Answer, count: int, seed: int) -> Iterator[NDArray[np.int16]]:
    """Draws from `answer.exactly`, in batches."""
    question, random = answer.question, np.random.default_rng(seed)
    for start in range(0, count, _BATCH):
        results = np.zeros(min(_BATCH, count - start), np.int16)
        for _ in range(question.repeat):
            totals = sample_totals(question.roll, answer.play.choices, results.size, random)
            if question.vs is not None:
                totals -= sample_totals(question.defence, answer.defence.choices, results.size, random)
            results += np.maximum(totals - question.penalty, 0) if question.penalty or question.vs else totals
        yield results


def sample_totals(roll: Roll, choices: Choices, count: int, random: np.random.Generator) -> NDArray[np.int16]:
    if not roll.second_chances:
        dice = [die for die, number in zip(roll.faces, roll.pot.dice, strict=True) for _ in range(number)]
        return roll_dice(dice, count, random)
    rolls = _Rolls(roll, count, random)
    rolls.spend_arrows(choices)
    for left in range(roll.support + roll.rerolls, 0, -1):
        chosen = choices[left][tuple(rolls.states)]  # a roll that was kept is kept with fewer rerolls too
        for colour in range(3):
            rolls.reroll(np.flatnonzero(chosen == colour), colour)
    totals = [colour.totals[states] for colour, states in zip(rolls.colours, rolls.states, strict=True)]
    return np.asarray(np.sum(totals, axis=0), dtype=np.int16)


class _Rolls:
    """Many rolls of one pot. `states` and `arrows` (those left) are by colour and roll."""

    def __init__(self, roll: Roll, count: int, random: np.random.Generator) -> None:
        self.roll, self.random, self.colours = roll, random, roll.colours()
        self.arrows = np.repeat(np.array(roll.pot.arrows)[:, None], count, axis=1)
        self.states = np.zeros((3, count), np.int64)
        for at, (colour, dice) in enumerate(zip(self.colours, roll.pot.dice, strict=True)):
            if dice:
                self.states[at] = colour.state_of(np.array([self._faces(colour, count) for _ in range(dice)]))

    def spend_arrows(self, choices: Choices) -> None:
        for stage in reversed(self.roll.arrow_stages()):
            here = np.flatnonzero(np.equal(self.arrows.T, stage).all(axis=1))
            chosen = choices[stage][tuple(self.states[:, here])]
            done = here[chosen == STOP]
            for colour, left in enumerate(stage):
                self.reroll(here[chosen == colour], colour, left)
                self.arrows[colour, here[chosen == colour]] -= 1
                self.states[colour, done] = self.colours[colour].plain[left][self.states[colour, done]]
            self.arrows[:, done] = 0

    def reroll(self, rolls: Indices, colour: int, arrows_left: int = 0) -> None:
        if rolls.size:
            after = self.colours[colour].rerolls[arrows_left].after
            self.states[colour, rolls] = after[
                self._faces(self.colours[colour], rolls.size), self.states[colour, rolls]
            ]

    def _faces(self, colour: Colour, count: int) -> NDArray[np.int16]:
        """Rolls of one die, as indices into the colour's faces."""
        die = tuple(face for face, sides in enumerate(colour.sides) for _ in range(sides))
        return roll_dice([die], count, self.random)
