"""A player who knows the game: goes for the objective, counts the odds and spends a gem when it is worth one.

It weighs each decision by itself, in gems, and does not look ahead. `sim.ai.heuristic.rules_of_thumb` leads to the rule
for each decision, and `sim.ai.weights` lists what can be tuned.
"""

from sim.policy import Game, Mind, rules_of_thumb


def decide(game: Game, mind: Mind) -> int:
    return rules_of_thumb(game, mind)
