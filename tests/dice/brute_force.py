"""The solvers' slow, obvious twins. They tell every die apart and try rerolling each."""

from fractions import Fraction
from functools import cache
from itertools import product

from sim.dice.pot import STANDARD_FACES


def average(values):
    """Of tuples, entry by entry."""
    values = list(values)
    return tuple(Fraction(sum(column), len(values)) for column in zip(*values, strict=True))


def play(pot, payoff, *, faces=STANDARD_FACES, support=0, gems=0, lowest=False):
    """The expectation of the tuple `payoff(total, gems left)`, under the best play for its first entry."""
    colours = [colour for colour, count in enumerate(pot.dice) for _ in range(count)]

    def best(stop, shown, dice, then):
        """On a tie the first stands: stopping, then the worst face, then the strongest colour."""
        order = sorted(dice, key=lambda die: (-shown[die] if lowest else shown[die], -colours[die]))
        rerolls = [
            average(then((*shown[:die], face, *shown[die + 1 :]), die) for face in faces[colours[die]]) for die in order
        ]
        return max([stop, *rerolls], key=lambda tally: tally[0])

    @cache
    def paid(shown, left):
        dice = range(len(shown) if left else 0)
        return best(payoff(sum(shown), left), shown, dice, lambda shown, _: paid(shown, left - 1))

    @cache
    def supported(shown):
        if not support:
            return paid(shown, gems)
        # A free reroll is never passed over for a paid one.
        return best(payoff(sum(shown), gems), shown, range(len(shown)), lambda shown, _: paid(shown, gems))

    @cache
    def arrows(shown, done):
        spent = [sum(colours[die] == colour for die in done) for colour in range(3)]
        dice = [die for die, colour in enumerate(colours) if die not in done and spent[colour] < pot.arrows[colour]]
        return best(supported(shown), shown, dice, lambda shown, die: arrows(shown, done | {die}))

    return average(arrows(shown, frozenset()) for shown in product(*(faces[colour] for colour in colours)))


def best_of(pot, payoff, gems):
    return play(pot, lambda total, left: (payoff(total, left),), gems=gems)[0]


def fight(pots, guard_die, worth, *, gems, overlord_gems, armor, penalty=0, pierced=0):
    """The attacker's score in a turn of attacks. `pots[n - 1]` is what n gems roll."""

    @cache
    def turn(gems, exertion, life, guards):
        attacks = [
            best_of(
                pots[dice - 1],
                lambda total, left, dice=dice: struck(max(0, total - penalty), left, exertion - dice, life, guards),
                gems=gems - dice,
            )
            for dice in range(1, min(gems, exertion) + 1)
        ]
        return max([worth[life], *attacks])

    @cache
    def struck(power, gems, exertion, life, guards):
        def harm(total, left):
            damage = max(0, power - max(0, armor + total - pierced))
            return -turn(gems, exertion, max(0, life - damage), left)

        return -max(best_of(guard_die * dice, harm, gems=guards - dice) for dice in range(guards + 1))

    return turn(gems, len(pots), len(worth) - 1, overlord_gems)
