"""What to say when a policy or a scenario's rule breaks a game."""

from __future__ import annotations

from dataclasses import dataclass

from sim.ai.mind import Mind
from sim.batches.match import Match
from sim.batches.plugins import PolicyError, decide_of, file_of, place_of
from sim.engine.state import actions
from sim.engine.state.actions import Act
from sim.engine.state.codes import OVERSIZED_ROLL, Ending, Side
from sim.engine.state.game import Decision, Game
from sim.engine.state.limits import MAX_DICE
from sim.jit.bits import NONE
from sim.scenario.text.mistakes import ScenarioError, shorten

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


def stall(match: Match, game: Game, seconds: float, seed: int, index: int) -> str:
    file, occasion = file_of(match.policies[game.decider]), _occasion(game, seed, index)
    return f"{file}: the policy has not answered for {seconds:g} s, {occasion}. It may loop for ever: Ctrl-C ends it."


@dataclass(frozen=True)
class RuleFault:
    """How a scenario's rules broke game number `index`."""

    ending: int
    culprit: int
    index: int
    roller: int
    modifiers: list[int]  # the roller's, where they add dice

    @classmethod
    def of(cls, game: Game, index: int) -> RuleFault:
        roller = game.roll.roller if game.culprit == OVERSIZED_ROLL else NONE
        borne = () if roller == NONE else game.pieces[roller].modifiers
        return cls(game.ending, game.culprit, index, roller, [at for at in borne if game.scenario.modifiers[at].pot])

    def error(self, match: Match, seed: int) -> ScenarioError:
        if self.culprit == OVERSIZED_ROLL:
            return self._oversized_roll(match, seed)
        rules, rule = match.scenario.names.rules, self.culprit
        culprit, key = (f'the rule "{rules[rule].name}"', rules[rule].key) if rule < len(rules) else ("an effect", ())
        fault = "never stops" if self.ending == Ending.RULE_LOOP else "sets off rules inside rules without end"
        cause = f"{culprit} {fault}, in game {self.index} of seed {seed}"
        hint = "Give it a condition, or limit how many times it applies."
        return ScenarioError([match.scenario.warning(key, cause, hint)])

    def _oversized_roll(self, match: Match, seed: int) -> ScenarioError:
        names = match.scenario.names
        rules = [names.modifiers[at] for at in self.modifiers]
        roller = names.pieces[self.roller] if self.roller != NONE else None
        cause = f"a roll of {roller.name if roller else 'a rule'} grows past {MAX_DICE} dice"
        listed = shorten(", ".join(dict.fromkeys(f'"{rule.name}"' for rule in rules)))
        hint = f"These rules add dice to it: {listed}." if rules else "Give it fewer dice."
        key = rules[-1].key if rules else roller.key if roller else ()
        return ScenarioError([match.scenario.warning(key, f"{cause}, in game {self.index} of seed {seed}", hint)])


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
