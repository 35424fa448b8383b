"""The odds of an action that rolls dice. The engine declares it on a copy, and so says which dice those are."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from sim.dice.induction import TooLargeError
from sim.dice.odds import at_least
from sim.dice.pot import Faces, Pot
from sim.engine.performing import perform
from sim.engine.queries.board import dice_hindering, leap_difficulty
from sim.engine.queries.gems import life
from sim.engine.queries.stats import bonus, card_of, faces, is_banned
from sim.engine.rules.combat.defence import armor_against, best_armor_card, fixed_armor
from sim.engine.rules.combat.rolls import is_supported
from sim.engine.rules.movement import LEAP_DICE
from sim.engine.state.actions import Act, actor_of, kind_of, target_of
from sim.engine.state.codes import Ban, Blow, Skill, Stat
from sim.engine.state.game import Decision, Frame, Game, Task
from sim.engine.state.limits import FACES
from sim.engine.state.pots import COLOURS, unpack
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.records import copy_into
from sim.report.formats.document import Number, Percent
from sim.report.language import _

ATTACKS = (Act.MELEE, Act.PRECISION_STRIKE, Act.RANGED, Act.WEB)

_MANIPULATIONS = (Act.OPEN, Act.THROW, Act.USE)
_MOST_DICE = 12  # with free rerolls; more would take too long to solve, and are figured without them


@dataclass(frozen=True)
class Forecast:
    """With the free rerolls. An attack's leaves out the Guard that the other side may buy."""

    dice: str
    aim: Literal["kill", "success", "unhurt"]
    chance: float  # of that
    damage: float | None = None  # the mean that is dealt or taken, up to the victim's life

    def __str__(self) -> str:
        text = {
            "kill": _("{chance} to kill, {damage} damage on average"),
            "unhurt": _("{chance} to be unhurt, {damage} damage on average"),
            "success": _("{chance} to succeed"),
        }[self.aim]
        text = text.format(chance=Percent(self.chance, 0), damage=Number(self.damage or 0, 1))
        return _("{subject}: {text}").format(subject=self.dice, text=text) if self.dice else text


def forecast(game: Game, move: int) -> Forecast | None:
    kind, actor = kind_of(move), actor_of(move)
    if kind == Act.LEAP:
        need = leap_difficulty(game, actor, game.pieces[actor].area, target_of(move))
        return Forecast(str(unpack(LEAP_DICE)), "success", _reaching(_tail(game, actor, LEAP_DICE), need))
    guards = kind in (Act.GUARD, Act.BODYGUARD) or (kind == Act.PASS and game.decision == Decision.GUARD)
    if not guards and kind not in ATTACKS + _MANIPULATIONS:
        return None
    copy = Game()
    copy_into(copy, game)
    copy.recording = False
    perform(copy, move)
    frame = top(copy)
    if guards or kind in ATTACKS:
        return _defence(copy, frame) if guards else _attack(copy, frame)
    if frame.task != Task.MANIPULATION or not frame.pot or copy.depth == game.depth:
        return None
    need = (
        frame.amount
        + dice_hindering(copy, actor, copy.pieces[actor].area)
        - bonus(copy, actor, Stat.MANIPULATION_BONUS)
    )
    chance = _reaching(_tail(copy, actor, frame.pot), need) if frame.amount else 1.0
    return Forecast(str(unpack(frame.pot)), "success", chance)


def _attack(game: Game, frame: Frame) -> Forecast:
    victim, tail = frame.target, _tail(game, frame.actor, frame.pot)
    armor = fixed_armor(game, victim, frame.kind, frame.item, frame.actor) - frame.pierce
    worn = _tail(game, victim, _armor_dice(game, victim, NONE))
    rolled = list(enumerate(worn - np.append(worn[1:], 0)))

    def deals(damage: int) -> float:
        return sum(chance * _reaching(tail, max(0, armor + total) + damage - frame.amount) for total, chance in rolled)

    if frame.kind == Blow.WEB:
        return Forecast(str(unpack(frame.pot)), "success", deals(1))
    wounds = [0.0] if is_banned(game, victim, Ban.BE_HURT) else [deals(1 + each) for each in range(life(game, victim))]
    return Forecast(str(unpack(frame.pot)), "kill", wounds[-1], sum(wounds))


def _defence(game: Game, frame: Frame) -> Forecast:
    pot = frame.pot + _armor_dice(game, frame.target, frame.extra)
    tail, need = (
        _tail(game, frame.target if frame.step == NONE else frame.step, pot),
        frame.amount - armor_against(game, frame),
    )
    most = 0 if frame.kind == Blow.WEB else min(frame.amount, life(game, frame.target))
    damage = sum(1 - _reaching(tail, need - each) for each in range(most))
    return Forecast(str(unpack(pot)) * bool(pot), "unhurt", _reaching(tail, need), damage)


def _armor_dice(game: Game, model: int, chosen: int) -> int:
    card = best_armor_card(game, model) if chosen == NONE else chosen
    return 0 if card == NONE else card_of(game, card).armor


def _reaching(tail: NDArray[np.float64], total: int) -> float:
    return float(tail[max(0, total)]) if total < len(tail) else 0.0


def _tail(game: Game, roller: int, pot: int) -> NDArray[np.float64]:
    """The chance of each total or more."""
    sides = tuple(tuple(game.scenario.faces[colour][face] for face in range(FACES)) for colour in range(COLOURS))
    dice = unpack(pot)
    if not pot or dice.size > _MOST_DICE or faces(game, roller, Skill.JINX):
        return _solved(dice.without_arrows(), cast(Faces, sides), 0)
    return _solved(dice, cast(Faces, sides), int(is_supported(game, roller)))


@lru_cache(maxsize=1024)
def _solved(pot: Pot, sides: Faces, support: int) -> NDArray[np.float64]:
    try:
        return at_least(pot, sides, support=support)
    except TooLargeError:
        return at_least(pot.without_arrows(), sides)
