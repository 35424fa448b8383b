"""The coach: a hint, the game played out, and the review of a game that is over."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

import htpy as h
from htpy import Node

from sim.api.playing.advice import Advice, PlayOut, Review, Suggestion, doubt
from sim.api.playing.scenes import Scene
from sim.app.commands.playing import advice_job, consult, make, show_step
from sim.app.commands.registry import do
from sim.app.commands.sitting import show_take_over
from sim.app.jobs.lane import Job
from sim.app.pages import figures
from sim.app.pages.parts import button, icon, percent, span
from sim.app.pages.play.waiting import under_way
from sim.app.visit import Visit
from sim.report.formats.document import Number
from sim.report.language import _, grouped

_WIDTH, _HEIGHT = 300, 90
_SLICES = 100  # of the curve, each a click
_HAS_PLAYERS = ("trained", "master")


def panel(visit: Visit, scene: Scene) -> Node:
    look, is_over = visit.view.look, scene.heading.outcome is not None
    if scene.frozen or (look.is_running and not is_over):
        return None
    has_ended = is_over and scene.is_latest
    cost = None if is_over else _("A game with a hint or an undo is left out of your record.")
    buttons = [
        button(_("Hint"), do(consult, "hint"), symbol="bulb", title=cost, aria_keyshortcuts="H")
        if scene.menu
        else None,
        button(_("Play it out 1,000 times"), do(consult, "play_out"), symbol="dice", title=cost),
        button(_("Play from here"), do(show_take_over, "game", scene.step), symbol="play") if is_over else None,
    ]
    job = advice_job(visit, scene, look.asked) if look.asked else None
    return h.section(".coach", aria_label=_("Coach"))[
        None if has_ended else h.div(".row")[buttons],
        _answer(visit, scene, job) if job else None,
        _review(visit, scene) if is_over and scene.steps > 1 else None,
    ]


def _answer(visit: Visit, scene: Scene, job: Job) -> Node:
    if job.state != "done":
        return _pending(visit, job, _("The coach is thinking…"))
    if isinstance(job.result, Advice):
        moves = [_suggestion(scene, each, is_first=not rank) for rank, each in enumerate(job.result.moves)]
        note = _("Points of your chance of winning, against the first move. Within the margin, they are as good.")
        secret = _("This choice is a secret. Any advice could be foreseen, so vary it.")
        return [_chance(job.result.chance), h.div(".answers")[moves], _seen(h.p(".faint")[note if moves else secret])]
    symbols = {"heroes": "shield", "overlord": "eye", None: "hourglass"}
    endings = [
        h.li(class_=winner)[icon(symbols[winner]), h.span[str(why)], h.b[percent(count / job.result.games)]]
        for winner, why, count in job.result.endings[:5]
    ]
    return [_chance(job.result), _seen(h.ul(".endings")[endings])]


def _seen(content: Node) -> Node:
    """The end of an answer takes the focus, and so comes into view."""
    return h.div(tabindex="-1", data_focus=True)[content]


def _pending(visit: Visit, job: Job, text: str) -> Node:
    halt = button(_("Stop"), do(consult, ""), symbol="stop") if job.progress.stage == "training" else None
    return [under_way(visit, job, text), halt if job.is_pending else None]


def _chance(played: PlayOut) -> Node:
    text = _("{games} games by the trained players, with the secrets drawn anew: {range}.")
    return h.div(".figure")[
        h.div(".row.apart")[h.span[_("Heroes win")], h.b[percent(played.hero_win_rate)]],
        figures.gauge(played.hero_win_rate, played.interval),
        h.p(".faint")[text.format(games=grouped(played.games), range=span(*played.interval))],
    ]


def _suggestion(scene: Scene, move: Suggestion, *, is_first: bool) -> Node:
    face = [h.span[str(move.text), h.small[str(move.sequel)]], h.b(".worth")[_("advised") if is_first else move.worth]]
    return button(face, do(make, scene.ticket, scene.step, [move._move]), "answer", data_once=True)


def _review(visit: Visit, scene: Scene) -> Node:
    """Unasked, if there is nothing to train for it."""
    job = advice_job(visit, scene, "review", asks=scene.heading.opponent.partition(":")[0] in _HAS_PLAYERS)
    if job is None:
        return button(_("Go over the game with the coach"), do(consult, "review"), "primary big", "bulb")
    if job.state != "done":
        return _pending(visit, job, _("The coach is going over the game…"))
    review: Review = job.result
    made, sign = [decisions for decisions, _round in scene.marks], -1 if scene.heading.side == "overlord" else 1
    lapses = [
        _moment(
            each.round,
            str(each.played),
            _("Better: {move}").format(move=each.better),
            f"{_points(-each.loss)} \u00b1 {Number(100 * each.margin, 0)}",
            bisect_right(made, each.decision) - 1,
        )
        for each in review.lapses
    ]
    swings = [
        _moment(each.round, str(each.played), "", _points(sign * each.gain), bisect_left(made, each.decision + 1))
        for each in review.swings
    ]
    total = (
        _("Luck for the Overlord, in all: {points} points")
        if sign < 0
        else _("Luck for the heroes, in all: {points} points")
    )
    return h.div(".review")[
        h.h3[_("The heroes' chance of winning")],
        _curve(scene, review, made),
        None if review.is_reliable else h.p(".remark.warning")[icon("warning"), h.span[doubt()]],
        h.h3[_("Your costliest decisions")],
        h.div(".answers")[lapses] if lapses else h.p(".faint")[_("No decision was clearly worse than the coach's.")],
        h.h3[total.format(points=_points(sign * review.luck))],
        h.div(".answers")[swings],
    ]


def _points(gain: float) -> str:
    return str(Number(100 * gain, 0, signed=True))


def _moment(in_round: int, text: str, note: str, points: str, step: int) -> Node:
    note = " \u00b7 ".join(filter(None, (_("Round {round}").format(round=in_round), note)))
    return button([h.span[text, h.small[note]], h.b(".worth")[points]], do(show_step, step), "answer")


def _curve(scene: Scene, review: Review, made: list[int]) -> Node:
    """A disc marks a costly decision, and a square a stroke of luck."""
    chances, last = [review.chances[each] for each in made], len(made) - 1

    def spot(step: int) -> tuple[float, float]:
        return _WIDTH * step / last, _HEIGHT * (1 - chances[step])

    def mark(step: int) -> str:
        return "translate({:.1f} {:.1f})".format(*spot(min(step, last)))

    points = " ".join("{:.1f},{:.1f}".format(*spot(step)) for step in range(last + 1))
    starts = [step for step in range(1, last + 1) if scene.marks[step][1] != scene.marks[step - 1][1]]
    rounds = [
        [
            h.path(".round", d=f"M{spot(at)[0]:.0f} 0V{_HEIGHT}"),
            h.text(x=f"{spot(at)[0] + 2:.0f}", y=str(_HEIGHT + 10))[str(scene.marks[at][1])],
        ]
        for at in starts
    ]
    slices = [
        h.rect(
            ".slice",
            x=f"{_WIDTH * at / _SLICES:.1f}",
            width=f"{_WIDTH / _SLICES}",
            height=str(_HEIGHT),
            data_do=do(show_step, round(last * at / (_SLICES - 1))),
        )
        for at in range(_SLICES)
    ]
    now = _("Heroes win {rate}").format(rate=percent(chances[scene.step]))
    return [
        h.svg(".chances", viewBox=f"-4 -4 {_WIDTH + 8} {_HEIGHT + 17}", role="img", aria_label=now)[
            h.rect(".lost", width=str(_WIDTH), height=str(_HEIGHT)),
            h.polygon(points=f"0,{_HEIGHT} {points} {_WIDTH},{_HEIGHT}"),
            h.path(".round", d=f"M0 {_HEIGHT / 2}H{_WIDTH}"),
            rounds,
            [
                h.rect(
                    ".luck", x="-3", y="-3", width="6", height="6", transform=mark(bisect_left(made, each.decision + 1))
                )
                for each in review.swings
            ],
            [
                h.circle(".lapse", r="3.6", transform=mark(bisect_right(made, each.decision) - 1))
                for each in review.lapses
            ],
            h.path(".now", d=f"M{spot(scene.step)[0]:.1f} -3V{_HEIGHT + 3}"),
            slices,
        ],
        h.p(".faint.row.apart")[h.span[_("\u25cf a costly decision \u25a0 luck")], h.b[now]],
    ]
