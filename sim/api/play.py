"""A game to play yourself, one decision at a time."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from sim.api.door import guarded
from sim.api.playing import advice
from sim.api.playing.advice import PLAY_OUTS, Advice, PlayOut, Review
from sim.api.playing.saved import SUFFIX, Chore, Seat, dumps, is_game_file, read_game
from sim.api.playing.seating import opponent_for
from sim.api.playing.session import Session, new_heading
from sim.batches.policies import TRAINED
from sim.batches.sitting import Sitting
from sim.engine.state.game import Game
from sim.errors import InputError
from sim.messages import Message, either
from sim.report.formats.files import write_files
from sim.report.playing.casting import Cards
from sim.report.playing.forecasts import Forecast, forecast
from sim.report.playing.frames import lines_for, seen_by
from sim.report.playing.offers import Offer, Offers
from sim.report.playing.position import position_lines
from sim.report.playing.questions import question
from sim.scenario.files import file_name
from sim.scenario.load import load_scenario
from sim.study.core import MAX_SEED, PathLike, whole

_MOST_PLAY_OUTS = 10**6


def play(
    scenario: PathLike,
    *,
    side: str | None = None,
    opponent: PathLike | None = None,
    delegate: Sequence[str] = (),
    seed: int | None = None,
    variant: str | None = None,
    settings: Sequence[str] = (),
) -> Playtest:
    """Sit down at a scenario, or go on with a game that was saved.

    `side` is `"heroes"` (by default), `"overlord"` or `"both"`. `opponent` is a policy, by default `"trained"`.
    `delegate` leaves `"guard"`, `"rerolls"` or both to the computer.
    """
    chores = tuple(dict.fromkeys(_one_of("delegate", each, Chore) for each in delegate))
    if is_game_file(scenario):
        if side or variant or settings or seed is not None:
            raise InputError(Message("a saved game keeps its side, its seed and its scenario"))
        saved = read_game(Path(scenario))
        session = Session.resumed(saved, None if opponent is None else opponent_for(opponent, saved.heading.side))
    else:
        seat = _one_of("side", side or "heroes", Seat)
        given = scenario if isinstance(scenario, str) else Path(scenario)
        loaded = load_scenario(given, variant=variant, settings=settings)
        policy = opponent_for(opponent or TRAINED, seat)
        sitting = Sitting(loaded, secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, MAX_SEED))
        session = Session(sitting, new_heading(loaded, file_name(given), seat, policy), policy)
    session.heading = replace(session.heading, delegated=chores or session.heading.delegated)
    return Playtest(session)


def take_over(played: Sitting, source: str, decision: int, side: str, opponent: PathLike) -> Playtest:
    seat = _one_of("side", side, Seat)
    policy, start = opponent_for(opponent, seat), played.cut(whole("decision", decision, 0, len(played.decisions)))
    return Playtest(Session.taken_over(start, new_heading(played.scenario, source, seat, policy), policy))


def _one_of(name: str, given: str, kind: Any) -> Any:
    if given not in get_args(kind):
        known = either(map(repr, get_args(kind)))
        raise InputError(
            Message("{name} must be {expected}, not {given}", name=name, expected=known, given=repr(given))
        )
    return given


@dataclass(frozen=True, repr=False)
class Action:
    """A legal answer to a decision. A walk over several areas is one."""

    text: str
    kind: str  # "move", "melee", "guard", "pass" and so on
    gems: int
    _offer: Offer
    _game: Game = field(compare=False)

    @property
    def odds(self) -> Forecast | None:
        """None unless it rolls dice."""
        return forecast(self._game, self._offer.moves[0])

    def __repr__(self) -> str:
        return self.text


class Playtest:
    """It shows only what your side knows. The computer answers each of your actions until you must decide again."""

    def __init__(self, session: Session) -> None:
        self._session = session
        session.prepare()

    @property
    def over(self) -> bool:
        return self._session.is_over

    @property
    def winner(self) -> str | None:
        return outcome.winner if (outcome := self._session.heading.outcome) else None

    @property
    def question(self) -> str:
        """The decision in words or, when the game is over, how it ended."""
        if outcome := self._session.heading.outcome:
            return str(outcome.ending)
        asked = question(self._session.scenario, Cards(self._session.scenario), self._session.seen())
        return f"{asked.text} {asked.detail}".strip()

    @cached_property
    def actions(self) -> list[Action]:
        """Passing, where it is allowed, is the last."""
        words = Offers(self._session.scenario, game := self._session.seen())
        offers = [] if self.over else words.all()
        return [Action(words.text(each), each.kind.name.lower(), each.gems, each, game) for each in offers]

    @property
    def log(self) -> list[str]:
        """All that has happened."""
        return self._told(0)

    def apply(self, action: Action | str) -> list[str]:
        """Play one of `actions`, or the one with this text. It gives what happened, up to your next decision."""
        self._need_a_game()
        chosen = next((each for each in self.actions if action in (each, each.text)), None)
        if chosen is None:
            raise InputError(Message("{action} is not one of the legal actions", action=repr(action)))
        told = len(self._session.frames)
        del self.actions
        self._session.play(chosen._offer)
        return self._told(told)

    def undo(self) -> None:
        """Take back your last action, and the computer's since."""
        self._session.undo()
        vars(self).pop("actions", None)

    def resign(self) -> None:
        self._need_a_game()
        self._session.resign()
        vars(self).pop("actions", None)

    def coach(self) -> Advice:
        """The chance of winning, and the best few moves with what each is worth."""
        self._need_a_game()
        self._session.note_hint()
        return advice.advise(self._session)

    @guarded
    def play_out(self, games: int = PLAY_OUTS) -> PlayOut:
        """Have the trained players finish the game so many times."""
        games = whole("games", games, 1, _MOST_PLAY_OUTS)
        self._session.note_hint()
        return advice.play_out(self._session, games)

    def review(self) -> Review:
        """Once the game is over: the chance of winning after each decision, your costliest ones, and the luck."""
        self._need_the_end()
        return advice.review(self._session)

    @guarded
    def save(self, path: PathLike) -> Path:
        """Write a file that `sim.play` resumes and `sim.replay` tells. Its name ends in `.game.json`."""
        file = Path(path)
        name = file.name if file.name.lower().endswith(SUFFIX) else file.name.removesuffix(".json") + SUFFIX
        return write_files(file.parent, {name: dumps(self._session.saved())})[0]

    def __str__(self) -> str:
        session = self._session
        return "\n".join([*position_lines(session.cast, seen_by(session.frames[-1], session.viewer)), self.question])

    __repr__ = __str__

    def _delegate(self, chores: tuple[Chore, ...]) -> None:
        self._session.heading = replace(self._session.heading, delegated=chores)
        self._session.advance()
        vars(self).pop("actions", None)

    def _told(self, start: int) -> list[str]:
        frames, viewer = self._session.frames[start:], self._session.viewer
        return [str(line.text) for frame in frames for line in lines_for(frame, viewer)]

    def _need_a_game(self) -> None:
        if self.over:
            raise InputError(Message("the game is over"))

    def _need_the_end(self) -> None:
        if not self.over:
            raise InputError(Message("the game is not over yet"))
