"""Hits as hard as it can, and does nothing else. Plain functions, as a user might write them."""

from sim.engine.machine import legal_actions
from sim.engine.state.actions import PASS, Act, amount_of, item_of, kind_of, target_of


def appeal(move):
    if kind_of(move) == Act.MELEE:
        return 10_000 + 1000 * amount_of(move) - item_of(move) - target_of(move)
    if kind_of(move) == Act.AGGRESSIVE or kind_of(move) == Act.ACTIVATE:
        return 2
    return int(move == PASS)


def decide(game, mind):
    legal_actions(game, mind.legal)
    best = mind.legal.actions[0]
    for at in range(mind.legal.count):
        if appeal(mind.legal.actions[at]) > appeal(best):
            best = mind.legal.actions[at]
    return best
