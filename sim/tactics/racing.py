"""Racing options against each other by playing games out, with the same dice for each."""

from math import sqrt
from typing import Annotated

from sim.engine.chance import draw
from sim.engine.game import Game
from sim.engine.jit.bits import EMPTY, Bits, first, only
from sim.engine.jit.compile import call, kernel
from sim.engine.jit.records import Array, Long, Record
from sim.tactics.deeds import NOTHING_TO_DO
from sim.tactics.mind import Mind
from sim.tactics.playout import TO_THE_END, Dream, imagine, play_on
from sim.tactics.standing import score
from sim.tactics.tempers import take_temper

MAX_RUNNERS = 24
_STAGES = 4  # after each, the worse options drop out
_SURE = 3.0  # standard errors that end a race early
_ALIKE = 50  # playouts after which an option that has never scored apart from the first is taken to be as good
_DOUBT = 0.7  # standard errors by which an option must beat the first


class Option(Record):
    move: Long  # or NOTHING_TO_DO, to leave it to the mind's model
    temper: Long  # to take first, or 0
    lead: float  # summed over playouts: its score less that of the first option
    squares: float


class Race(Record):
    """The first option is what the mind's model would do."""

    count: int
    options: Annotated[Array[Option], MAX_RUNNERS]


@kernel
def enter(race: Race, move: int, temper: int) -> None:
    for index in range(race.count):
        if race.options[index].move == move and race.options[index].temper == temper:
            return
    if race.count < MAX_RUNNERS:
        option = race.options[race.count]
        option.move, option.temper, option.lead, option.squares = move, temper, 0.0, 0.0
        race.count += 1


@kernel
def follow(game: Game, mind: Mind, option: Option) -> int:
    if option.temper:
        take_temper(mind, option.temper)
    return call(mind.model, game, mind) if option.move == NOTHING_TO_DO else option.move


@kernel
def try_option(game: Game, mind: Mind, option: Option, key: int, depth: int, dream: Dream) -> None:
    imagine(game, mind, key, dream)
    play_on(dream, follow(dream.game, dream.minds[mind.side], option), depth)


@kernel
def _is_ahead(option: Option, errors: float) -> bool:
    return option.lead > errors * sqrt(option.squares)


@kernel
def _weakest(race: Race, running: Bits) -> int:
    weakest = first(running)
    for index in running:
        if race.options[index].lead < race.options[weakest].lead:
            weakest = index
    return weakest


@kernel
def run_race(game: Game, mind: Mind, race: Race, playouts: int, dream: Dream) -> Option:
    """By successive halving. The first option runs to the end, and wins unless another is clearly ahead."""
    running, heats = EMPTY, 0
    share = min(1.0, mind.memory.rest_of_game / 100)  # the margin is only a guide, for when playouts are few
    for index in range(1, race.count):
        running |= only(index)
    for _ in range(_STAGES):
        for _ in range(max(2, playouts // _STAGES // (len(running) + 1))):
            key = draw(mind.stream) >> 1
            try_option(game, mind, race.options[0], key, TO_THE_END, dream)
            par, heats = score(dream.game, mind, share), heats + 1
            for index in running:
                option = race.options[index]
                try_option(game, mind, option, key, TO_THE_END, dream)
                lead = score(dream.game, mind, share) - par
                option.lead += lead
                option.squares += lead * lead
        for _ in range(len(running) * 3 // 5):
            running -= only(_weakest(race, running))
        for index in running:
            option = race.options[index]
            if option.lead < -_DOUBT * sqrt(option.squares) - 1e-9 or (heats >= _ALIKE and not option.squares):
                running -= only(index)
        if not running or (len(running) == 1 and _is_ahead(race.options[first(running)], _SURE)):
            break
    best = race.options[0]
    for index in running:
        option = race.options[index]
        if option.lead > best.lead and _is_ahead(option, _DOUBT):
            best = option
    return best
