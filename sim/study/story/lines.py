"""A line of play: its usual steps and routes, and one of its games to watch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median_low

from sim.jit.bits import NONE
from sim.study.statistics import wilson
from sim.study.story.branching import Branch, Mark, is_progress
from sim.study.story.chances import Chance
from sim.study.story.deeds import ANY, Deed, Tale, Verb
from sim.study.story.interest import DECISIVE, NOTABLE, Interest
from sim.study.story.ledger import Ledger

USUAL = 2 / 3  # of a line's games, in which each of its steps is taken
TRODDEN = 0.25  # likewise, each stride of its routes
NEARLY_ALWAYS = 0.9

_MOST_STEPS = 6
_CHIEF_STEPS = 4
_MOST_ALIKE = 2  # steps with one verb, unless they are decisive
_LEAST_RANK = 0.6
_MOST_WALKERS = 5
_RUT_WINS = 50


@dataclass(frozen=True)
class Step:
    deed: Deed
    games: int
    round: int  # the median, as is the next, over the games that follow the line most fully
    times: int
    area: int  # where it is done in most of those games, or NONE
    chief: bool = False  # one of the few that sum the line up


@dataclass(frozen=True)
class Leg:
    who: int
    origin: int
    to: int
    games: int


@dataclass(frozen=True)
class Line:
    marks: list[Mark]  # true of all its games
    games: int
    steps: list[Step]  # in their usual order; the commonest ending is the last
    denied: list[Step]  # the other side's first missing step, with the games in which it is missing
    legs: list[Leg]
    game: int  # the most like the steps
    moves: list[int] = field(default_factory=list)
    curve: list[Chance] = field(default_factory=list)


@dataclass(frozen=True)
class Rut:
    """Deeds that nearly all of a side's wins have in common, down to who does them."""

    deeds: list[Deed]
    games: int


def line_of(branch: Branch, ledger: Ledger, interest: Interest, side: int) -> Line:
    tales = ledger.among(branch.games)
    shares, elsewhere = ledger.shares(branch.games), ledger.shares(~branch.games)
    usual = [deed for deed, share in shares.items() if share >= USUAL and deed.side == side]
    ranks = {
        deed: interest.of(deed) * (0.5 + max(0, shares[deed] - elsewhere[deed]))
        for deed in without_repeats(_in_most_detail(usual, shares))
    }
    chosen: list[Deed] = []
    for deed in sorted(ranks, key=lambda deed: (interest.of(deed) < DECISIVE, -ranks[deed])):
        alike = sum(other.verb == deed.verb for other in chosen) + (deed.verb == Verb.ENTERS)
        if ranks[deed] >= _LEAST_RANK and (alike < _MOST_ALIKE or interest.of(deed) >= DECISIVE):
            chosen.append(deed)
    ending = Counter(deed for tale in tales for deed in tale.deeds if deed.verb == Verb.ENDS).most_common(1)[0][0]
    chosen, denied = chosen[:_MOST_STEPS], list(_denied(branch, ledger, interest, side))[:1]
    typical = _most_fully([ending, *chosen], denied, tales)
    chosen = [deed for deed in chosen if deed in typical[0].deeds]
    chief = [deed for deed in chosen if interest.of(deed) >= NOTABLE]
    chief = ([deed for deed in chief if interest.of(deed) >= DECISIVE] + chief[:2])[:_CHIEF_STEPS]
    steps = [_step(deed, tales, typical, deed in chief) for deed in (*_in_order(chosen, typical), ending)]
    example = min(typical, key=lambda tale: _distance(tale, steps))
    marks = list(branch.marks) or [Mark(deed, True) for deed in (*chosen[:1], ending) if shares[deed] == 1][:1]
    legs = _legs(tales, {who for who, each in enumerate(interest.sides) if each == side})
    return Line(marks, len(tales), steps, denied, legs, example.game)


def _most_fully(deeds: Sequence[Deed], denied: Sequence[Step], tales: Sequence[Tale]) -> list[Tale]:
    """The games with all the deeds. If there are none, the last deeds are given up."""
    for deed, done in (*((deed, True) for deed in deeds), *((step.deed, False) for step in denied)):
        tales = [tale for tale in tales if (deed in tale.deeds) == done] or tales
    return list(tales)


def rut_of(ledger: Ledger, interest: Interest, side: int) -> Rut | None:
    """The decisive deeds, or for a side that has none, who deals the wounds. With one unit there is no choice."""
    wins = ledger.winners == side
    shares = {deed: share for deed, share in ledger.shares(wins).items() if deed.side == side and deed.detail == ANY}
    families = {deed.family for deed, share in shares.items() if share > 0.5 and is_progress(deed, interest)}
    families = families or {Deed(Verb.WOUNDS, side).family}
    doers = [[deed for deed in shares if deed.family == family and deed.who != ANY] for family in sorted(families)]
    # An action that only one doer was ever seen to take may well be his alone.
    deeds = [
        max(each, key=shares.__getitem__) for each in doers if len(each) > 1 or (each and each[0].verb != Verb.USES)
    ]
    if wins.sum() < _RUT_WINS or interest.units(side) < 2 or not deeds:
        return None
    games = [tale for tale in ledger.among(wins) if all(deed in tale.deeds for deed in deeds)]
    if wilson(len(games), int(wins.sum()))[0] < NEARLY_ALWAYS:
        return None
    return Rut(_in_order(without_repeats(deeds), games), len(games))


def _in_most_detail(deeds: Sequence[Deed], shares: dict[Deed, float]) -> list[Deed]:
    best: dict[object, Deed] = {}
    for deed in sorted(deeds, key=lambda deed: (deed.who != ANY, deed.detail != ANY, shares[deed])):
        if deed.verb != Verb.ENDS:
            best[deed.family] = deed
    return list(best.values())


def without_repeats(deeds: Sequence[Deed]) -> list[Deed]:
    """Whoever carries a thing out has taken it and left; whoever stays in an area, or breaks in, has entered it."""
    implied: set[tuple[Verb, int, int]] = set()
    for deed in deeds:
        if deed.verb == Verb.CARRIES:
            implied |= {(Verb.TAKES, deed.what, deed.who), (Verb.TAKES, deed.what, ANY), (Verb.LEAVES, ANY, deed.who)}
        if deed.verb in (Verb.FINDS, Verb.THROWS):
            implied |= {(Verb.TAKES, deed.what, deed.who), (Verb.TAKES, deed.what, ANY)}
        if deed.verb != Verb.ENTERS:
            area = deed.what if deed.verb == Verb.STAYS else NONE if deed.verb == Verb.KILLS else deed.detail
            implied.add((Verb.ENTERS, area, deed.who))
    return [deed for deed in deeds if (deed.verb, deed.what, deed.who) not in implied]


def _in_order(deeds: Sequence[Deed], tales: Sequence[Tale]) -> list[Deed]:
    def when(deed: Deed) -> tuple[int, int]:
        occasions = [tale.deeds[deed] for tale in tales if deed in tale.deeds]
        return median_low(each.round for each in occasions), median_low(each.order for each in occasions)

    return sorted(deeds, key=when)


def _step(deed: Deed, tales: Sequence[Tale], typical: Sequence[Tale], chief: bool) -> Step:
    areas = Counter(tale.deeds[deed].area for tale in tales if deed in tale.deeds)
    ((area, there),) = areas.most_common(1)
    played, times = median_low(t.deeds[deed].round for t in typical), median_low(t.times[deed] for t in typical)
    return Step(deed, areas.total(), played, times, area if 2 * there > areas.total() else NONE, chief)


def _denied(branch: Branch, ledger: Ledger, interest: Interest, side: int) -> Iterator[Step]:
    theirs = [deed for deed in ledger.deeds if deed.side == 1 - side and is_progress(deed, interest)]
    lost = ledger.winners == 1 - side
    needed = ledger.shares(lost)
    for deed in _in_order([deed for deed in theirs if needed[deed] >= USUAL or not lost.any()], ledger.tales):
        missing = int((branch.games & ~ledger.games_with(deed)).sum())
        if missing >= USUAL * branch.games.sum():
            yield Step(deed, missing, 0, 0, NONE)


def _distance(tale: Tale, steps: Sequence[Step]) -> int:
    return sum(
        abs(tale.deeds[step.deed].round - step.round) + abs(tale.times[step.deed] - step.times) for step in steps
    )


def _legs(tales: Sequence[Tale], ours: set[int]) -> list[Leg]:
    strides = Counter(stride for tale in tales for stride in tale.strides if stride[0] in ours)
    legs = [Leg(*stride, games) for stride, games in sorted(strides.items()) if games >= TRODDEN * len(tales)]
    walked = Counter[int]()
    for leg in legs:
        walked[leg.who] += leg.games
    busiest = dict(walked.most_common(_MOST_WALKERS))
    return [leg for leg in legs if leg.who in busiest]
