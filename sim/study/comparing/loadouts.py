"""Every legal loadout of one hero, raced against the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.load import LoadedScenario
from sim.scenario.models.setup import Hero, Unit
from sim.scenario.names import named
from sim.scenario.settings import written
from sim.study.adapting import standings
from sim.study.comparing.compare import CompareFindings
from sim.study.comparing.equipment import Bearer, Gear, bearer, gear_of
from sim.study.core import FRESH, MAX_VARIANTS, Study
from sim.study.statistics import clear_losers
from sim.study.variants import BASE, Difference, Score, Standing, Variant, base_of, matches, varied

FEW = 8  # so few loadouts all play in full
_LOOKS = (32, 16, 8, 4)  # the race is judged after these fractions of the games
_MOST_TRIED = 50 * MAX_VARIANTS


def search(study: Study, hero: str, pool: Sequence[str], cards: int) -> tuple[CompareFindings, list[Variant]]:
    who = bearer(study.scenario, hero)
    offered = Counter(gear_of(study.scenario, pool))
    free, held, in_chests = free_copies(study.scenario, who, offered)
    hands = list(islice(_hands(list(free.items()), cards), _MOST_TRIED))
    legal = [hand for hand in hands if who.can_carry(hand)]
    if len(legal) > MAX_VARIANTS or len(hands) == _MOST_TRIED:
        raise InputError(Message("this pool makes more than {most} loadouts: give fewer items", most=MAX_VARIANTS))
    if not legal:
        if hands:
            raise InputError(
                Message(
                    "there is no legal loadout of {cards} cards: all are too heavy for {name}",
                    cards=cards,
                    name=who.name,
                )
            )
        cause = Message(
            "there is no legal loadout of {cards} cards: the pool has {count} free cards",
            cards=cards,
            count=free.total(),
        )
        raise InputError(
            Message("{cause} (others hold {names})", cause=cause, names=", ".join(held)) if held else cause
        )

    own = gear_of(study.scenario, who.sheet.items)
    loadouts = {" + ".join(gear.name for gear in hand): hand for hand in legal if sorted(hand) != sorted(own)}
    variants = [base_of(study)]
    for name, hand in loadouts.items():
        variants.append(varied(study, name, [written(f"{who.key}.items", [gear.id for gear in hand])]))
    # Players who have not learned a loadout would drop it for their own faults.
    races = len(loadouts) > FEW and study.regimen is None
    finalists, dropped = _race(study, variants) if races else (variants, [])
    # Those that did well in the race were partly lucky, so they are measured on other games.
    measured = standings(study, finalists, FRESH if races else 0, len(loadouts))
    findings = CompareFindings(
        [*measured, *dropped],
        hero=who.name,
        burdens={name: who.burden(hand) for name, hand in [(BASE, own), *loadouts.items()]},
        dropped=[each.name for each in dropped],
        too_heavy=len(hands) - len(legal),
        held=held,
        in_chests=in_chests,
    )
    return findings, variants


def free_copies(
    scenario: LoadedScenario, who: Bearer, offered: Counter[Gear]
) -> tuple[Counter[Gear], dict[str, list[str]], list[str]]:
    """Where the catalog does not know how many copies there are, there are as many as the scenario or the pool has."""
    model = scenario.model
    holders: dict[Gear, list[str]] = {gear: [] for gear in offered}
    figures: list[tuple[str, Hero | Unit]] = [*model.heroes.items(), *model.allies.items(), *model.units.items()]
    for stated, figure in figures:
        models = 1 if isinstance(figure, Hero) else len(figure.areas) + figure.stock
        for gear in gear_of(scenario, figure.items) if figure is not who.sheet else ():
            holders.setdefault(gear, []).extend([named((), stated, figure.name).name] * models)
    own, chests = (
        Counter(gear_of(scenario, each)) for each in (who.sheet.items, getattr(model.chests, "contents", []))
    )
    free, in_chests = Counter[Gear](), []
    for gear, wanted in offered.items():
        left = (gear.copies or max(wanted, own[gear] + chests[gear] + len(holders[gear]))) - len(holders[gear])
        free[gear] = min(wanted, left)
        if free[gear] > max(0, left - chests[gear]):
            in_chests.append(gear.name)
    held = {gear.name: list(dict.fromkeys(holders[gear])) for gear in offered if free[gear] <= 0}
    return +free, held, in_chests


def _hands(copies: Sequence[tuple[Gear, int]], cards: int) -> Iterator[list[Gear]]:
    if cards == 0:
        yield []
    elif sum(count for _, count in copies) >= cards:
        (gear, count), *rest = copies
        for taken in range(min(count, cards), -1, -1):
            yield from ([gear] * taken + hand for hand in _hands(rest, cards - taken))


def _race(study: Study, variants: Sequence[Variant]) -> tuple[list[Variant], list[Standing]]:
    """The variants that are not clearly beaten, and the standings of the others. The base runs to the end."""
    winners = {variant.name: bytearray() for variant in variants}
    running, dropped, played = list(variants), [], 0
    for games in sorted({max(1, study.games // fraction) for fraction in _LOOKS}):
        for variant, sample in zip(running, study.play(matches(study, running), games - played, played), strict=True):
            winners[variant.name] += sample.winners
        played = games
        won: list[NDArray[np.bool_]] = [np.array(winners[variant.name]) == Side.HEROES for variant in running]
        # The base is not one of the loadouts asked about, so it beats none of them.
        losers = {at + 1 for at in clear_losers(won[1:], looks=len(_LOOKS), entrants=len(variants) - 1)}
        for at in sorted(losers):
            loser, difference = running[at], Difference.between(won[at], won[0], len(variants) - 1)
            dropped.append(
                Standing(loser.name, loser.settings, Score.of(winners[loser.name]), difference, True, [], {})
            )
        running = [variant for at, variant in enumerate(running) if at not in losers]
    return running, dropped
