"""What to say when a policy or a scenario's rule breaks a game."""

from __future__ import annotations

from sim.ai.mind import Mind
from sim.batches.match import Match
from sim.batches.plugins import PolicyError, decide_of, file_of, place_of
from sim.engine.state import actions
from sim.engine.state.actions import Act
from sim.engine.state.codes import Ending, Side
from sim.engine.state.game import Decision, Game
from sim.jit.bits import NONE
from sim.scenario.text.mistakes import ScenarioError

_FIELDS = {
    "actor": actions.actor_of,
    "target": actions.target_of,
    "item": actions.item_of,
    "amount": actions.amount_of,
    "extra": actions.extra_of,
}


def illegal_action(match: Match, game: Game, move: int, seed: int, index: int) -> PolicyError:
    file = file_of(match.policies[game.decider])
    return PolicyError(f"{file}: the policy chose {spelled(move)}, which is not legal {_occasion(game, seed, index)}")


def policy_exception(match: Match, game: Game, mind: Mind, error: Exception, seed: int, index: int) -> PolicyError:
    policy = match.policies[game.decider]
    place, cause = file_of(policy), f"raised {type(error).__name__}: {error}"
    # Machine code leaves no traceback. The same decision, made in Python, shows the line.
    try:
        decide_of(policy).py_func(game, mind)
    except Exception as again:
        place = place_of(again, place)
    return PolicyError(f"{place}: the policy {cause.removesuffix(': ')}, {_occasion(game, seed, index)}")


def rule_fault(match: Match, ending: int, rule: int, seed: int, index: int) -> ScenarioError:
    rules = match.scenario.names.rules
    culprit, key = (f'the rule "{rules[rule].name}"', rules[rule].key) if rule < len(rules) else ("an effect", ())
    fault = "never stops" if ending == Ending.RULE_LOOP else "sets off rules inside rules without end"
    hint = "Give it a condition, or limit how many times it applies."
    return ScenarioError([match.scenario.warning(key, f"{culprit} {fault}, in game {index} of seed {seed}", hint)])


def spelled(move: int) -> str:
    """An action as a policy would write it."""
    if move < 0 or not actions.is_well_formed(move):
        return f"the number {move} (build actions with `action`)"
    given = [
        f"{name}={read(move)}" for name, read in _FIELDS.items() if read(move) != (0 if name == "amount" else NONE)
    ]
    return f"action({', '.join([f'Act.{Act(actions.kind_of(move)).name}', *given])})"


def _occasion(game: Game, seed: int, index: int) -> str:
    side = "the heroes'" if game.decider == Side.HEROES else "the Overlord's"
    return f"at {side} decision {Decision(game.decision).name} in round {game.round} of game {index}, seed {seed}"
