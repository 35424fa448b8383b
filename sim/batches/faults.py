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
from sim.messages import Message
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
    return PolicyError(
        Message(
            "{file}: the policy chose {move}, which is not legal {occasion}",
            file=file,
            move=spelled(move),
            occasion=_occasion(game, seed, index),
        )
    )


def policy_exception(match: Match, game: Game, mind: Mind, error: Exception, seed: int, index: int) -> PolicyError:
    policy = match.policies[game.decider]
    place, exception = file_of(policy), f"{type(error).__name__}: {error}".removesuffix(": ")
    # Machine code leaves no traceback. The same decision, made in Python, shows the line.
    try:
        decide_of(policy).py_func(game, mind)
    except Exception as again:
        place = place_of(again, place)
    return PolicyError(
        Message(
            "{place}: the policy raised {exception}, {occasion}",
            place=place,
            exception=exception,
            occasion=_occasion(game, seed, index),
        )
    )


def stall(match: Match, game: Game, seconds: float, seed: int, index: int) -> str:
    file, occasion = file_of(match.policies[game.decider]), _occasion(game, seed, index)
    return Message(
        "{file}: the policy has not answered for {seconds} s, {occasion}. It may loop for ever: Ctrl-C ends it.",
        file=file,
        seconds=f"{seconds:g}",
        occasion=occasion,
    )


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
        culprit, key = (
            (Message('the rule "{name}"', name=rules[rule].name), rules[rule].key)
            if rule < len(rules)
            else (Message("an effect"), ())
        )
        cause = (
            Message(
                "{culprit} never stops, in game {index} of seed {seed}", culprit=culprit, index=self.index, seed=seed
            )
            if self.ending == Ending.RULE_LOOP
            else Message(
                "{culprit} sets off rules inside rules without end, in game {index} of seed {seed}",
                culprit=culprit,
                index=self.index,
                seed=seed,
            )
        )
        hint = Message("Give it a condition, or limit how many times it applies.")
        return ScenarioError([match.scenario.warning(key, cause, hint)])

    def _oversized_roll(self, match: Match, seed: int) -> ScenarioError:
        names = match.scenario.names
        rules = [names.modifiers[at] for at in self.modifiers]
        roller = names.pieces[self.roller] if self.roller != NONE else None
        cause = (
            Message("a roll of {name} grows past {most} dice", name=roller.name, most=MAX_DICE)
            if roller
            else Message("a roll of a rule grows past {most} dice", most=MAX_DICE)
        )
        listed = shorten(", ".join(dict.fromkeys(f'"{rule.name}"' for rule in rules)))
        hint = (
            Message("These rules add dice to it: {listed}.", listed=listed) if rules else Message("Give it fewer dice.")
        )
        key = rules[-1].key if rules else roller.key if roller else ()
        return ScenarioError(
            [
                match.scenario.warning(
                    key,
                    Message("{cause}, in game {index} of seed {seed}", cause=cause, index=self.index, seed=seed),
                    hint,
                )
            ]
        )


def spelled(move: int) -> str:
    """An action as a policy would write it."""
    if move < 0 or not actions.is_well_formed(move):
        return Message("the number {move} (build actions with `action`)", move=move)
    given = [
        f"{name}={read(move)}" for name, read in _FIELDS.items() if read(move) != (0 if name == "amount" else NONE)
    ]
    return f"action({', '.join([f'Act.{Act(actions.kind_of(move)).name}', *given])})"


def _occasion(game: Game, seed: int, index: int) -> str:
    occasion = (
        Message("at the heroes' decision {decision} in round {round} of game {index}, seed {seed}")
        if game.decider == Side.HEROES
        else Message("at the Overlord's decision {decision} in round {round} of game {index}, seed {seed}")
    )
    return occasion.with_values(decision=Decision(game.decision).name, round=game.round, index=index, seed=seed)
