"""What the app's child processes do with a game's file. They keep the last few games open, and save each change."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from sim.api.editing.sketch import Subject, digest
from sim.api.editing.tables import value_at
from sim.api.play import Playtest, take_over
from sim.api.playing import advice
from sim.api.playing.menus import Focus, Menus
from sim.api.playing.saved import Chore, SavedGame, Seat, dumps, read_game
from sim.api.playing.scenes import Scene
from sim.api.playing.seating import recalled
from sim.api.playing.session import COMPUTER, PERSON, Outdated, Session, new_heading
from sim.batches.sitting import Sitting
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.files import write_files
from sim.report.language import language, speaking
from sim.report.playing.casting import Cards
from sim.report.playing.frames import lines_for, seen_by
from sim.report.words.sheet import reminders
from sim.scenario.confinement import confined
from sim.scenario.load import load_tables

_OPEN_GAMES = 3
_LOGGED = 30  # steps


class _Host:
    """One file. A game that cannot be played on has only `saved`, and the reason."""

    def __init__(self, path: Path) -> None:
        self.path, self.stamp, self.saved = path, _stamp(path), read_game(path)
        self.frozen: str | None = None
        self._session: Session | None = None
        self._playtest: Playtest | None = None
        try:
            with confined(path.parent):
                self._session = Session.resumed(self.saved)
        except Outdated as error:
            self.frozen = error.message

    @property
    def session(self) -> Session:
        if self._session is None:
            raise InputError(self.frozen)
        return self._session

    @property
    def playtest(self) -> Playtest:
        """With its opponent ready, and the person's decision due."""
        if self._playtest is None:
            self._playtest = Playtest(self.session)
            if len(self.session.hands) != len(self.saved.hands) or self.session.heading != self.saved.heading:
                self.save()
        return self._playtest

    def save(self) -> None:
        self.saved = _write(self.path, self.session)
        self.stamp = _stamp(self.path)


_hosts: dict[Path, _Host] = {}


def begin(path: Path, subject: Subject, seat: Seat, opponent: str, delegated: tuple[Chore, ...]) -> None:
    scenario, policy = load_tables(subject.tables, label=subject.file), recalled(opponent, seat)
    heading = new_heading(replace(scenario, variant=subject.variant), subject.file, seat, policy)
    _write(path, Session(Sitting(scenario, secrets.randbelow(10**9)), replace(heading, delegated=delegated), policy))


def branch(path: Path, original: Path, step: int, seat: Seat, opponent: str) -> None:
    """A new game, from a step of one that is over."""
    old = _host(original).session
    if not old.is_over:
        raise InputError(Message("the game is not over yet"))
    new = take_over(
        old.sitting, old.heading.source, _decisions(old, step), seat, recalled(opponent, seat).name
    )._session
    new.heading = replace(new.heading, title=old.heading.title, delegated=old.heading.delegated)
    _write(path, new)


def branch_typical(path: Path, subject: Subject, winner: str, decision: int, seat: Seat, opponent: str) -> None:
    """A new game, from a decision of the typical win that the Report tab replays."""
    from sim.api.editing.pages import typical_game

    result, game = typical_game(subject, winner)
    scenario = replace(load_tables(subject.tables, label=subject.file), variant=subject.variant)
    played = Sitting(scenario, result.seed, game, result._findings.moves[game])
    decision = max(0, min(decision, len(played.decisions) - 1))
    _write(path, take_over(played, subject.file, decision, seat, recalled(opponent, seat).name)._session)


def move(path: Path, ticket: str, moves: tuple[int, ...]) -> None:
    with _changing(path) as game:
        action = next((each for each in game.actions if each._offer.moves == moves), None)
        if ticket != _ticket(_host(path).saved) or action is None:
            raise InputError(Message("The game has gone on since, so that move was not made."))
        game.apply(action)


def undo(path: Path) -> None:
    with _changing(path) as game:
        game._need_a_game()  # its result stands; it can be taken over instead
        game.undo()


def resign(path: Path) -> None:
    with _changing(path) as game:
        game.resign()


def delegate(path: Path, chores: tuple[Chore, ...]) -> None:
    with _changing(path) as game:
        game._delegate(chores)


def note_hint(path: Path) -> None:
    with _changing(path) as game:
        game._session.note_hint()


def hint(path: Path) -> advice.Advice:
    return advice.advise(_host(path).session)


def play_out(path: Path, step: int) -> advice.PlayOut:
    session = _host(path).session
    return advice.play_out(session, decisions=_decisions(session, step))


def review(path: Path) -> advice.Review:
    if not (session := _host(path).session).is_over:
        raise InputError(Message("the game is not over yet"))
    return advice.review(session)


def scene(path: Path, step: int | None, focus: Focus, lang: str) -> Scene:
    """At a step or, for None, the last."""
    host = _host(path)
    session, frozen = None, host.frozen
    try:
        session = host.playtest._session
    except InputError as error:
        frozen = error.message
    saved, last = host.saved, len(host.saved.frames) - 1
    step = last if step is None else max(0, min(step, last))
    viewer = session.viewer if session else None
    if session is None and saved.heading.outcome is None and saved.heading.side != "both":
        viewer = saved.heading.side
    first = max(0, step - _LOGGED)
    with speaking(lang):
        is_due = step == last and saved.heading.outcome is None
        return Scene(
            heading=saved.heading,
            board=value_at(saved.scenario, ("board",)),
            cast=saved.cast,
            reminders=_words(session, language())[1] if session else [],
            frame=seen_by(saved.frames[step], viewer),
            step=step,
            steps=last + 1,
            log=[(at, line) for at in range(first, step + 1) for line in lines_for(saved.frames[at], viewer)],
            ticket=_ticket(saved),
            can_undo=bool(session and not session.is_over and PERSON in session.hands),
            menu=_menus(session, _ticket(saved), language()).menu(focus) if session and is_due else None,
            frozen=frozen and str(frozen),
            marks=[(each.decisions, each.round) for each in saved.frames] if saved.heading.outcome else [],
        )


def _host(path: Path) -> _Host:
    host = _hosts.pop(path, None)
    _hosts[path] = host if host and host.stamp == _stamp(path) else _Host(path)
    for old in list(_hosts)[:-_OPEN_GAMES]:
        del _hosts[old]
    return _hosts[path]


@contextmanager
def _changing(path: Path) -> Iterator[Playtest]:
    """After a failure, the game is again what its file says."""
    host = _host(path)
    try:
        yield host.playtest
        host.save()
    except BaseException:
        _hosts.pop(path, None)
        raise


def _write(path: Path, session: Session) -> SavedGame:
    write_files(path.parent, {path.name: dumps(saved := session.saved())})
    return saved


def _stamp(path: Path) -> Any:
    return path.is_file() and (path.stat().st_mtime_ns, path.stat().st_size)


def _decisions(session: Session, step: int) -> int:
    return session.frames[max(0, min(step, len(session.frames) - 1))].decisions


def _ticket(saved: SavedGame) -> str:
    """From nothing that is secret, as the count of the computer's decisions may be."""
    return digest([saved.hands.replace(COMPUTER, ""), len(saved.frames), saved.heading.undos, saved.heading.delegated])


@lru_cache(maxsize=2 * _OPEN_GAMES)
def _words(session: Session, _language: str) -> tuple[Cards, list[str]]:
    return Cards(session.scenario), reminders(session.scenario)


@lru_cache(maxsize=2)
def _menus(session: Session, _ticket: str, lang: str) -> Menus:
    return Menus(session.scenario, _words(session, lang)[0], session.seen(), session.frames[-1].actor)
