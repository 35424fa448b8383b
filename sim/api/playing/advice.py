"""What the coach finds, in every language, so that it can pass between processes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sim.api.playing.session import COMPUTER, Session
from sim.batches.imagining import imagine
from sim.batches.sitting import Sitting
from sim.engine.machine import apply
from sim.engine.state.actions import Act, actor_of, kind_of
from sim.engine.state.codes import Side
from sim.engine.state.game import Game
from sim.report.formats.document import Number, Percent
from sim.report.language import _, grouped
from sim.report.playing.frames import SIDE_NAMES, Said, SideName, said
from sim.report.playing.offers import Offers
from sim.report.words.naming import ending_name
from sim.report.words.provenance import span
from sim.study import reviewing
from sim.study.statistics import Interval, wilson

PLAY_OUTS = 1000

_GAMES, _ROLLOUTS = 400, 200  # of a hint: games for the chance, and rollouts of each move
_SHOWN = 4  # moves
_LONGEST_WALK = 8
_SWINGS, _LEAST_SWING = 4, 0.04


@dataclass(frozen=True)
class PlayOut:
    """Games that the trained players have finished from one position."""

    games: int
    hero_wins: int
    overlord_wins: int
    endings: list[tuple[SideName | None, Said, int]]  # the winner, why, and how often; the commonest first

    @property
    def hero_win_rate(self) -> float:
        return self.hero_wins / self.games

    @property
    def interval(self) -> Interval:
        return wilson(self.hero_wins, self.games)

    def __str__(self) -> str:
        return _("From here the trained heroes win {rate} of {games} games ({interval}).").format(
            rate=Percent(self.hero_win_rate, 0), games=grouped(self.games), interval=span(self.interval)
        )


@dataclass(frozen=True)
class Suggestion:
    """`loss` is the chance of winning that it gives up against the first, give or take `margin`."""

    text: Said
    sequel: Said  # where a step would lead, and what for
    loss: float
    margin: float
    _move: int

    @property
    def worth(self) -> str:
        """In points."""
        if not self.loss and not self.margin:
            return _("as good as any")
        return f"{Number(-100 * self.loss, 1, signed=True)} \u00b1 {Number(100 * self.margin, 1)}"

    def __str__(self) -> str:
        return " ".join(filter(None, map(str, (self.text, self.sequel))))


@dataclass(frozen=True)
class Advice:
    chance: PlayOut
    moves: list[Suggestion]  # the advised one first; none for a secret choice, where advice could be foreseen

    def __str__(self) -> str:
        lines = [f"{move} [{move.worth if rank else _('advised')}]" for rank, move in enumerate(self.moves)]
        return "\n".join([str(self.chance), *lines])


@dataclass(frozen=True)
class Lapse:
    """A decision that cost its side `loss` of its chance of winning, give or take `margin`."""

    decision: int  # how many came before it
    round: int
    played: Said
    better: Said
    loss: float
    margin: float


@dataclass(frozen=True)
class Swing:
    """An action whose dice, or whose find, changed the heroes' chance by `gain`."""

    decision: int
    round: int
    played: Said
    gain: float


@dataclass(frozen=True)
class Review:
    chances: list[float]  # the heroes': at the start, and after each decision
    luck: float  # all that chance gave the heroes
    lapses: list[Lapse]  # the person's, the costliest first
    swings: list[Swing]  # the largest first
    is_reliable: bool  # whether the critic's chances held up, in games of the trained players

    def __str__(self) -> str:
        lapse = _("Round {round}. {played} cost {loss} \u00b1 {margin} points. Better: {better}.")
        swing = _("Round {round}. {played}: luck gave the heroes {gain} points.")
        lines = [
            lapse.format_map(vars(each) | {"loss": Number(100 * each.loss, 0), "margin": Number(100 * each.margin, 0)})
            for each in self.lapses
        ] or [_("No decision was clearly worse than the coach's.")]
        lines += [swing.format_map(vars(each) | {"gain": Number(100 * each.gain, 0, True)}) for each in self.swings]
        total = _("In all, luck gave the heroes {gain} points.").format(gain=Number(100 * self.luck, 0, True))
        return "\n".join([*lines, total, *[doubt()] * (not self.is_reliable)])


def doubt() -> str:
    return _("In this scenario the coach's chances could not be confirmed. Take its figures as rough.")


def play_out(session: Session, games: int = PLAY_OUTS, decisions: int | None = None) -> PlayOut:
    game = (sitting := session.sitting.cut(len(session.hands) if decisions is None else decisions)).game
    side = game.decider if session.heading.side == "both" else session.side
    counts, names = session.coach.play_out(game, side, games), sitting.scenario.names
    endings: list[tuple[SideName | None, Said, int]] = [
        (None if winner == Side.NEITHER else SIDE_NAMES[winner], said(partial(ending_name, names, ending)), count)
        for (winner, ending), count in counts.most_common()
    ]
    heroes, overlord = (sum(count for winner, _why, count in endings if winner == side) for side in SIDE_NAMES)
    return PlayOut(games, heroes, overlord, endings)


def advise(session: Session) -> Advice:
    coach, game = session.coach, session.seen()
    moves = [
        Suggestion(
            _wording(session, game, each.move), _sequel(session, game, each.move), each.loss, each.margin, each.move
        )
        for each in coach.rank(game, coach.candidates(game), _ROLLOUTS)[:_SHOWN]
    ]
    return Advice(play_out(session, _GAMES), moves)


def review(session: Session) -> Review:
    side = Side.OVERLORD if session.heading.side == "overlord" else Side.HEROES
    judged = {at for at, hand in enumerate(session.hands) if hand != COMPUTER}
    found = reviewing.review(session.coach, session.sitting, side, judged)

    def told(at: int) -> tuple[Sitting, Callable[[int], Said]]:
        before = session.sitting.cut(at)
        return before, partial(_wording, session, before.game)

    lapses, swings, made = [], [], session.sitting.decisions
    for each in found.lapses:
        before, say = told(each.decision)
        played, better = say(made[each.decision]), say(each.better)
        lapses.append(Lapse(each.decision, before.game.round, played, better, each.loss, each.margin))
    for at, gain in sorted(found.luck.items(), key=lambda each: -abs(each[1]))[:_SWINGS]:
        before, say = told(at)
        swings += [Swing(at, before.game.round, say(made[at]), gain)] * (abs(gain) >= _LEAST_SWING)
    return Review(found.chances, sum(found.luck.values()), lapses, swings, session.coach.critic.check().holds)


def _wording(session: Session, game: Game, move: int) -> Said:
    words = Offers(session.scenario, game)
    return said(lambda: words.text(words.of(move)))


def _sequel(session: Session, game: Game, move: int) -> Said:
    """A single step says little. This is the rest of the walk that the trained player would make, and its purpose."""
    there, walker, rest = Game(), actor_of(move), list[int]()
    imagine(there, game, game.decider, 0)
    while kind_of(move) == Act.MOVE and len(rest) < _LONGEST_WALK:
        apply(there, move)
        if there.over or (there.turn, there.decision) != (game.turn, game.decision):
            break
        if actor_of(move := session.coach.candidates(there)[0]) != walker:
            break
        rest.append(move)
    steps = [each for each in rest if kind_of(each) == Act.MOVE]
    told, words = steps[-1:] + rest[len(steps) :], Offers(session.scenario, there)
    return said(lambda: " ".join(f"\u2192 {words.of(each).deed}" for each in told))
