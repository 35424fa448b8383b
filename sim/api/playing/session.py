"""A game under way: the person's decisions, the computer's answers, and the frames that show them."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from sim.ai.network.policy import keeps_a_secret
from sim.ai.search.luck import action_in
from sim.api.editing.sketch import fingerprint_of
from sim.api.playing.saved import Chore, Heading, Outcome, SavedGame, Seat
from sim.api.playing.seating import coach_for, match_for, recalled
from sim.batches.policies import SEASONED, Policy
from sim.batches.sitting import Computer, Sitting
from sim.batches.walks import is_eventful
from sim.engine.state.actions import PASS, Act, actor_of, kind_of
from sim.engine.state.codes import Side
from sim.engine.state.game import Decision, Game
from sim.errors import InputError
from sim.messages import Message
from sim.report.language import _
from sim.report.playing.casting import cast_of
from sim.report.playing.chronicle import Chronicle
from sim.report.playing.frames import SIDE_NAMES, Frame, Said, SideName, said
from sim.report.playing.offers import Offer, Offers
from sim.report.playing.table import TableReader
from sim.report.words.naming import ending_name
from sim.report.words.sheet import scenario_title
from sim.scenario.load import LoadedScenario, load_tables
from sim.study.coaching import Coach
from sim.study.saved import version

PERSON, WALK, COMPUTER = "p", "w", "c"

_CHORES: dict[int, Chore] = {Decision.GUARD: "guard", Decision.REROLL: "rerolls"}


class Outdated(InputError):
    """A saved game that today's rules would not play as it was played."""


def new_heading(scenario: LoadedScenario, source: str, side: Seat, opponent: Policy) -> Heading:
    title, now = said(lambda: scenario_title(scenario)), datetime.now().isoformat(timespec="minutes")
    return Heading(title, source, fingerprint_of(scenario.resolved), now, side, opponent.name)


class Session:
    """The computer plays only in `advance`, which is also when its players are trained."""

    def __init__(self, sitting: Sitting, heading: Heading, opponent: Policy | None) -> None:
        """From the start of a game. With no `opponent`, it is the one that the heading names."""
        self.sitting, self.scenario, self.heading, self._opponent = sitting, sitting.scenario, heading, opponent
        self.hands, self.cast, self._chronicle = "", cast_of(self.scenario), Chronicle(self.scenario)
        self._chronicle.add(sitting.opening, 0)
        self._note_the_end()

    @classmethod
    def resumed(cls, saved: SavedGame, opponent: Policy | None = None) -> Session:
        try:
            scenario = load_tables(saved.scenario, label=saved.heading.source)
        except InputError:
            raise _outdated(saved, saved.frames[0]) from None
        heading = replace(saved.heading, opponent=opponent.name) if opponent else saved.heading
        session = cls(Sitting(scenario, saved.seed, saved.game), heading, opponent)
        sitting, table = session.sitting, TableReader(scenario)
        for frame in saved.frames:
            is_legal = all(map(sitting.apply, saved.decisions[len(sitting.decisions) : frame.decisions]))
            if not is_legal or _essence(table.read(sitting.game, 0)) != _essence(frame):
                raise _outdated(saved, frame)
        session.hands, session._chronicle.frames = saved.hands, list(saved.frames)
        session._note_the_end()
        if sitting.game.over and _result(session.heading) != _result(saved.heading):
            raise _outdated(saved, saved.frames[-1])
        return session

    @classmethod
    def taken_over(cls, played: Sitting, heading: Heading, opponent: Policy | None) -> Session:
        """A new game that begins with the decisions of another."""
        session = cls(played.cut(0), replace(heading, is_taken_over=True), opponent)
        for move in played.decisions:
            session._make(move, COMPUTER)
        return session

    @property
    def frames(self) -> list[Frame]:
        return self._chronicle.frames

    @property
    def is_over(self) -> bool:
        return self.heading.outcome is not None

    @property
    def side(self) -> Side:
        """Whose knowledge the person has. One who plays both sides has that of the side that must decide."""
        return Side(self.sitting.game.decider if self.heading.side == "both" else SIDE_NAMES.index(self.heading.side))

    @property
    def viewer(self) -> SideName | None:
        """None once the game is over, and its secrets are out."""
        return None if self.is_over else SIDE_NAMES[self.side]

    @property
    def opponent(self) -> Policy:
        return self._opponent or recalled(self.heading.opponent, self.heading.side)

    @cached_property
    def coach(self) -> Coach:
        try:
            opponent = self.opponent
        except InputError:  # a file that the game does not hold, and that the coach can do without
            opponent = SEASONED
        return coach_for(self.scenario, opponent)

    def seen(self) -> Game:
        return self.sitting.known_to(self.side)

    def saved(self) -> SavedGame:
        sitting, scenario = self.sitting, self.scenario.resolved
        played = sitting.seed, sitting.index, list(sitting.decisions), self.hands
        return SavedGame(version(), self.heading, scenario, *played, self.cast, list(self.frames))

    def advance(self) -> None:
        """Until the person must decide."""
        game = self.sitting.game
        while not self.is_over:
            is_own = game.decider == self.side
            if is_own and _CHORES.get(game.decision) not in self.heading.delegated:
                return
            if is_own:
                self._computer.forget(game.decider, self.sitting)
            self._make(self._computer.decide(self.sitting), COMPUTER)

    def prepare(self) -> None:
        """Have the opponent ready, so that it never keeps the person waiting in mid-game."""
        if not self.is_over and self.heading.side != "both":
            self._computer.forget(1 - self.side, self.sitting)
        self.advance()

    def play(self, offer: Offer) -> None:
        """A walk stops where something happens."""
        for step, move in enumerate(offer.moves):
            untold = None
            if kind_of(move) != Act.MOVE:
                words = Offers(self.scenario, self.seen())
                untold = said(lambda: f"{words.text(words.of(move))}.")  # noqa: B023 (it is called at once)
            if not self._make(move, WALK if step else PERSON, untold):
                break
        self.advance()

    def undo(self) -> None:
        """The person's last move, and the computer's since. The same move would meet the same dice."""
        if (kept := self.hands.rfind(PERSON)) < 0:
            raise InputError(Message("there is nothing to undo"))
        self.sitting, self.hands = self.sitting.cut(kept), self.hands[:kept]
        self._chronicle.frames = [frame for frame in self.frames if frame.decisions <= kept]
        self.heading = replace(self.heading, undos=self.heading.undos + 1, outcome=None)
        if "_computer" in vars(self):
            self._computer.forget(1 - self.side, self.sitting)

    def resign(self) -> None:
        side = self.side
        ending = said(lambda: _("The heroes resign") if side == Side.HEROES else _("The Overlord resigns"))
        self.heading = replace(self.heading, outcome=Outcome(SIDE_NAMES[1 - side], ending, self.sitting.game.round))

    def note_hint(self) -> None:
        self.heading = replace(self.heading, hints=self.heading.hints + (not self.is_over))

    @cached_property
    def _computer(self) -> Computer:
        return Computer(match_for(self.scenario, self.opponent, self.heading.side), self.sitting)

    def _make(self, move: int, hand: str, untold: Said | None = None) -> bool:
        """Whether it was made, and nothing came of it."""
        joins = hand == WALK or (hand == COMPUTER and self._needs_no_step(action_in(move)))
        if (moment := self.sitting.apply(move)) is None:
            return False
        self.hands += hand
        self._chronicle.add(moment, len(self.hands), joins=joins, untold=untold)
        self._note_the_end()
        return not is_eventful(moment.events)

    def _needs_no_step(self, move: int) -> bool:
        """Of the computer's moves. The steps of a secret choice could be counted, and tell what was chosen."""
        game, last = self.sitting.game, action_in(self.sitting.decisions[-1]) if self.hands else PASS
        walks_on = kind_of(move) == kind_of(last) == Act.MOVE and actor_of(move) == actor_of(last)
        return keeps_a_secret(game) or walks_on or (move == PASS and game.decision in _CHORES)

    def _note_the_end(self) -> None:
        if (game := self.sitting.game).over:
            ending = said(lambda: ending_name(self.scenario.names, game.ending))
            winner = None if game.winner == Side.NEITHER else SIDE_NAMES[game.winner]
            self.heading = replace(self.heading, outcome=Outcome(winner, ending, game.round))


def _essence(frame: Frame) -> object:
    """What a correction of the rules would change, and a change of wording would not."""
    stands = [(each.area, each.holder, each.life) for each in frame.stands.values()]
    return frame.round, stands, [purse.gems for purse in frame.purses.values()], frame.river


def _result(heading: Heading) -> object:
    return heading.outcome and (heading.outcome.winner, heading.outcome.round)


def _outdated(saved: SavedGame, frame: Frame) -> Outdated:
    return Outdated(
        Message(
            "This game can be watched as a replay, but no longer played on. It was saved by conan-sim {version}, and "
            "today's rules or cards would play it otherwise from round {round}.",
            version=saved.version,
            round=max(1, frame.round),
        )
    )
