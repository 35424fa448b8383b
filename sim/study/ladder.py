"""How a win rate moves with the skill of each side, and with its style of play."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from sim.batches.policies import BUDGET, LEARNED, MASTER, SIDE_KEYS, TRAINED, Policy, bundled_styles, find_policy
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.messages import Message
from sim.study.core import Study
from sim.study.variants import Difference, Score

log = logging.getLogger("sim.study")

LEVELS = ("random", "novice", "seasoned", "expert", TRAINED, MASTER)
SLOW = ("expert", MASTER)
EVEN = (0.4, 0.6)  # outside these rates of the heroes, a scenario favours a side
DECISIVE = 0.1  # a smaller change of the win rate raises no flag, however sure it is

_SLOW_SHARE = 100  # by default, a pair with an expert plays one game for this many of the others
_LEAST_SLOW_GAMES = 20


@dataclass(frozen=True)
class Pair:
    heroes: str
    overlord: str
    score: Score
    difference: Difference  # from the study's own pair, on the games that both played
    style_of: str | None = None  # the side that plays a style; None for two levels


@dataclass(frozen=True)
class LadderFindings:
    base: Pair  # the study's own policies
    pairs: list[Pair]  # with the base among them

    def levels(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.style_of is None]

    def styles(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.style_of is not None]

    def matched(self) -> list[Pair]:
        """Tables whose players are of one level. Nobody plays at random."""
        return [pair for pair in self.levels() if pair.heroes == pair.overlord != LEVELS[0] and pair != self.base]

    def dissenting(self) -> list[Pair]:
        """Matched tables that would judge the scenario otherwise than the base does."""
        return [
            pair for pair in self.matched() if _decisive(pair) and favoured(pair.score) != favoured(self.base.score)
        ]

    def breaking(self) -> list[Pair]:
        """Styles that gain much for their side, and leave it the favourite."""
        return [
            pair
            for pair in self.styles()
            if _decisive(pair)
            and favoured(pair.score) == pair.style_of
            and (pair.difference.value > 0) == (pair.style_of == SIDE_KEYS[Side.HEROES])
        ]


def favoured(score: Score) -> str | None:
    """`heroes`, `overlord`, or None for an even game."""
    if EVEN[0] <= score.rate <= EVEN[1]:
        return None
    return SIDE_KEYS[Side.HEROES if score.rate > EVEN[1] else Side.OVERLORD]


def _decisive(pair: Pair) -> bool:
    return pair.difference.clear and abs(pair.difference.value) >= DECISIVE


def climb(study: Study, expert_games: int | None, training_games: int | None) -> LadderFindings:
    """The slow pairs play last, so that Ctrl-C leaves all the others whole."""
    if expert_games is None:
        expert_games = max(_LEAST_SLOW_GAMES, study.games // _SLOW_SHARE)
    own = (study.heroes, study.overlord)
    rungs = [_rungs(policy, Side(side), expert_games > 0, training_games) for side, policy in enumerate(own)]
    seats: list[tuple[Policy, Policy, str | None]] = [
        (*pair, None) for pair in product(rungs[0], rungs[1]) if pair == own or _is_worth_playing(*pair)
    ]
    seats += [(style, study.overlord, SIDE_KEYS[Side.HEROES]) for style in bundled_styles(Side.HEROES)]
    seats += [(study.heroes, style, SIDE_KEYS[Side.OVERLORD]) for style in bundled_styles(Side.OVERLORD)]

    made: dict[str, Sample] = {}  # a style that is the study's own policy seats the base pair again

    def sample_of(heroes: Policy, overlord: Policy) -> Sample:
        slow = expert_games and {heroes.file, overlord.file} & set(SLOW)
        games = min(expert_games, study.games) if slow else study.games
        match = study.match((), heroes, overlord)
        if match.key not in made:
            (made[match.key],) = study.samples([match], games)
        return made[match.key]

    samples = [sample_of(heroes, overlord) for heroes, overlord, _ in seats]
    at_base = seats.index((*own, None))
    _fill(study, samples, samples[at_base])

    def pair(at: int) -> Pair:
        (heroes, overlord, style_of), won, base = seats[at], samples[at].won, samples[at_base].won
        both = min(len(won), len(base))
        difference = Difference() if at == at_base else Difference.between(won[:both], base[:both], len(seats) - 1)
        return Pair(heroes.name, overlord.name, Score.of(samples[at].winners), difference, style_of)

    return LadderFindings(pair(at_base), [pair(at) for at, sample in enumerate(samples) if sample.games])


def _is_worth_playing(heroes: Policy, overlord: Policy) -> bool:
    """The top rung is the slowest, and meets only the players that it is built on."""
    files = {heroes.file, overlord.file}
    return MASTER not in files or files <= set(LEARNED)


def _rungs(own: Policy, side: Side, with_slow: bool, training_games: int | None) -> list[Policy]:
    """A policy that is not one of the levels comes after them."""
    levels = [
        level for level in LEVELS if (with_slow or level not in SLOW) and (training_games != 0 or level not in LEARNED)
    ]
    rungs = [find_policy(level, side) for level in levels]
    if training_games:
        rungs = [replace(rung, weights={BUDGET: training_games}) if rung.file in LEARNED else rung for rung in rungs]
    return rungs if own in rungs else [*rungs, own]


def _fill(study: Study, samples: Sequence[Sample], base: Sample) -> None:
    quick = [each for each in samples if each is base or all(policy.file not in SLOW for policy in each.match.policies)]
    try:
        study.fill(quick)
        if slow := [each for each in samples if each.games < each.wanted]:
            log.info(Message("Now the pairs with an expert, which thinks long. Ctrl-C shows what is known so far."))
            study.fill(slow)
    except KeyboardInterrupt:
        if not base.games:
            raise
        study.stop()
