"""Racing options against each other by playing games out, with the same dice for each."""

from math import sqrt
from typing import Annotated

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.terminal_score import score
from sim.ai.mind import Mind
from sim.ai.search.perturbation import take_perturbation
from sim.ai.search.rollout import TO_THE_END, Rollout, roll_out, start_rollout
from sim.engine.state.chance import draw
from sim.engine.state.game import Game
from sim.jit.bits import EMPTY, Bits, first, only
from sim.jit.compile import call, kernel
from sim.jit.records import Array, Long, Record

MAX_RUNNERS = 24
_STAGES = 4  # after each, the worse options drop out
_SURE = 3.0  # standard errors that end a contest early
_ALIKE = 50  # playouts after which an option that has never scored apart from the first is taken to be as good
_DOUBT = 0.7  # standard errors by which an option must beat the first


class Option(Record):
    move: Long  # or NOTHING_TO_DO, to leave it to the mind's model
    perturbation: Long  # to take first, or 0
    lead: float  # summed over playouts: its score less that of the first option
    squares: float


class Contest(Record):
    """The first option is what the mind's model would do."""

    count: int
    options: Annotated[Array[Option], MAX_RUNNERS]


@kernel
def enter(contest: Contest, move: int, perturbation: int) -> None:
    for index in range(contest.count):
        if contest.options[index].move == move and contest.options[index].perturbation == perturbation:
            return
    if contest.count < MAX_RUNNERS:
        option = contest.options[contest.count]
        option.move, option.perturbation, option.lead, option.squares = move, perturbation, 0.0, 0.0
        contest.count += 1


@kernel
def follow(game: Game, mind: Mind, option: Option) -> int:
    if option.perturbation:
        take_perturbation(mind, option.perturbation)
    return call(mind.model, game, mind) if option.move == NOTHING_TO_DO else option.move


@kernel
def try_option(game: Game, mind: Mind, option: Option, key: int, depth: int, rollout: Rollout) -> None:
    start_rollout(game, mind, key, rollout)
    roll_out(rollout, follow(rollout.game, rollout.minds[mind.side], option), depth)


@kernel
def _is_ahead(option: Option, errors: float) -> bool:
    return option.lead > errors * sqrt(option.squares)


@kernel
def _weakest(contest: Contest, running: Bits) -> int:
    weakest = first(running)
    for index in running:
        if contest.options[index].lead < contest.options[weakest].lead:
            weakest = index
    return weakest


@kernel
def successive_halving(game: Game, mind: Mind, contest: Contest, playouts: int, rollout: Rollout) -> Option:
    """By successive halving. The first option runs to the end, and wins unless another is clearly ahead."""
    running, heats = EMPTY, 0
    share = min(1.0, mind.memory.rest_of_game / 100)  # the margin is only a guide, for when playouts are few
    for index in range(1, contest.count):
        running |= only(index)
    for _ in range(_STAGES):
        for _ in range(max(2, playouts // _STAGES // (len(running) + 1))):
            key = draw(mind.stream) >> 1
            try_option(game, mind, contest.options[0], key, TO_THE_END, rollout)
            par, heats = score(rollout.game, mind, share), heats + 1
            for index in running:
                option = contest.options[index]
                try_option(game, mind, option, key, TO_THE_END, rollout)
                lead = score(rollout.game, mind, share) - par
                option.lead += lead
                option.squares += lead * lead
        for _ in range(len(running) * 3 // 5):
            running -= only(_weakest(contest, running))
        for index in running:
            option = contest.options[index]
            if option.lead < -_DOUBT * sqrt(option.squares) - 1e-9 or (heats >= _ALIKE and not option.squares):
                running -= only(index)
        if not running or (len(running) == 1 and _is_ahead(contest.options[first(running)], _SURE)):
            break
    best = contest.options[0]
    for index in running:
        option = contest.options[index]
        if option.lead > best.lead and _is_ahead(option, _DOUBT):
            best = option
    return best
