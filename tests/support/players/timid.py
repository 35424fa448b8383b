"""Replaces one decision and leaves the rest to `seasoned`: from a `caution` of 1, the hero only ever rests."""

from sim.policy import Act, Decision, action, bundled, is_legal

seasoned = bundled("seasoned")


def decide(game, mind):
    rest = action(Act.CAUTIOUS, 0)
    if game.decision == Decision.STANCE and mind.weights.caution >= 1 and is_legal(game, rest):
        return rest
    return seasoned(game, mind)
