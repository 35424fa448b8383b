"""Pots as the engine holds them: one integer, so that `+` joins two pots and `*` repeats one.

Each colour has ten bits for its dice and ten for its arrows.
"""

from sim.dice.pot import COLOUR_NAMES, Pot

COLOURS = len(COLOUR_NAMES)
POT_BITS = 10
POT_MASK = (1 << POT_BITS) - 1

NO_DICE = 0
YELLOW, ORANGE, RED = (1 << POT_BITS * colour for colour in range(COLOURS))
ARROW = 1 << POT_BITS * COLOURS  # `RED * ARROW` is one red arrow
# `pot & OVERFULL`: it has 128 dice of a colour, so it is past any roll, and more might spill into the next colour.
OVERFULL = (YELLOW + ORANGE + RED) * (POT_MASK - 127)


def pack(pot: Pot) -> int:
    return sum(count << POT_BITS * place for place, count in enumerate((*pot.dice, *pot.arrows)))


def unpack(pot: int) -> Pot:
    y, o, r, *arrows = (pot >> POT_BITS * place & POT_MASK for place in range(2 * COLOURS))
    return Pot((y, o, r), (arrows[0], arrows[1], arrows[2]))
