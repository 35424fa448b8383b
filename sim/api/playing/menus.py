"""The legal actions as a few controls at a time: a model, then a kind of action, a target, and the gems."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TypeVar

from sim.engine.state.actions import Act
from sim.engine.state.game import Decision, Game
from sim.report.language import _
from sim.report.playing.casting import Cards
from sim.report.playing.forecasts import Forecast, forecast
from sim.report.playing.offers import ACTING, Offer, Offers, Target
from sim.report.playing.questions import Question, question
from sim.report.playing.refusals import refusal
from sim.scenario.load import LoadedScenario

K = TypeVar("K", bound=Hashable)

_PONDERED = (Act.DREDGE, Act.PATROL, Act.FLEE)  # never made by one click
_ROLLED = (
    Act.MELEE,
    Act.PRECISION_STRIKE,
    Act.RANGED,
    Act.WEB,
    Act.OPEN,
    Act.THROW,
    Act.LEAP,
    Act.GUARD,
    Act.BODYGUARD,
)


@dataclass(frozen=True)
class Focus:
    """How far a choice has been narrowed. What no longer fits the position is ignored."""

    model: int | None = None
    group: str = ""
    target: Target | None = None


@dataclass(frozen=True)
class Control:
    """It makes its `moves` or, if it has none, leads to its `focus`."""

    label: str
    moves: tuple[int, ...] = ()
    focus: Focus = Focus()
    kind: str = ""
    target: Target | None = None
    note: str = ""
    gems: int = 0
    points: int | None = None  # of a walk
    odds: Forecast | None = None


@dataclass(frozen=True)
class Row:
    title: str
    controls: list[Control]
    is_scale: bool = False  # they differ only in their gems


@dataclass(frozen=True)
class Menu:
    question: Question
    model: int | None  # whose actions these are
    models: list[int]  # all that can act
    passing: Control | None
    title: str = ""  # of what has been chosen so far
    about: str = ""
    refusal: str = ""
    rows: list[Row] = field(default_factory=list)
    on_table: dict[Target, Control] = field(default_factory=dict)  # what a click there does
    back: Focus | None = None


class Menus:
    """For one decision, in one language. `game` holds no secret of the other side's, and `latest` acted last."""

    def __init__(self, scenario: LoadedScenario, cards: Cards, game: Game, latest: int | None = None) -> None:
        self._scenario, self._game, self._cards = scenario, game, cards
        self._words = Offers(self._scenario, self._game)
        self.offers = self._words.all()
        self._is_acting, self._latest = self._game.decision in ACTING, latest
        self._forecast = cache(partial(forecast, game))
        self._question = question(self._scenario, cards, self._game)

    def menu(self, focus: Focus) -> Menu:
        offers = [each for each in self.offers if each.kind != Act.PASS]
        models = list(dict.fromkeys(each.actor for each in offers if each.actor is not None and self._is_acting))
        model = next((each for each in (focus.model, self._latest, *sorted(models)) if each in models), None)
        groups = _sorted_by(self._group, (each for each in offers if not self._is_acting or each.actor == model))
        group = focus.group if focus.group in groups else ""
        if self._game.decision == Decision.REINFORCE:
            group = group or next(iter(groups), "")
        here = Focus(model, group)
        pool = groups[group] if group else [each for some in groups.values() for each in some if each.is_direct]
        targets = {at: some for at, some in _sorted_by(lambda each: each.target, pool).items() if at}
        on_table = {at: self._on_table(some, replace(here, target=at)) for at, some in targets.items()}
        passing = next((self._making(each, each.deed) for each in self.offers if each.kind == Act.PASS), None)
        menu = Menu(self._question, model, sorted(models), passing, on_table=on_table)
        if focus.target in targets:
            chosen = targets[focus.target]
            return replace(
                menu, title=self._title(chosen), about=self._about(chosen), rows=self._scales(chosen), back=here
            )
        if focus.target and not group:
            menu = replace(menu, refusal=refusal(self._scenario, self._game, model, focus.target))
        if group and self._game.decision != Decision.REINFORCE:
            rows = self._listing(groups[group], here)
            return replace(menu, title=group, about=self._about(groups[group]), rows=rows, back=Focus(model))
        return replace(menu, rows=self._approach(on_table, focus.target) + self._overview(groups, here))

    def _group(self, offer: Offer) -> str:
        """Where no model is selected, the name says whose it is."""
        if self._is_acting or offer.actor in (None, self._question.subject) or offer.kind == Act.REINFORCE:
            return offer.group
        return _("{subject}: {text}").format(subject=self._words.name(("piece", offer.actor or 0)), text=offer.group)

    def _overview(self, groups: dict[str, list[Offer]], here: Focus) -> list[Row]:
        """An answer is laid out in full. A model's actions, and spells, are one button for each kind."""
        rows, entries = list[Row](), list[Control]()
        for group, offers in groups.items():
            is_answer = not self._is_acting and offers[0].kind not in (Act.USE, Act.DREDGE, Act.PATROL)
            if len(offers) == 1 and offers[0].kind not in (*_ROLLED, Act.USE, Act.DROP, *_PONDERED):
                entries.append(self._making(offers[0], group if offers[0].deed == offers[0].group else offers[0].deed))
            elif is_answer:
                rows += [
                    replace(row, title=row.title or group) for row in self._listing(offers, replace(here, group=group))
                ]
            else:
                entries.append(Control(group, (), replace(here, group=group), offers[0].kind.name.lower()))
        if self._game.decision == Decision.REINFORCE and len(rows) + len(entries) > 1:
            choices = [Control(group, (), Focus(None, group), "chosen" * (group == here.group)) for group in groups]
            return [Row("", choices), *self._listing(groups[here.group], here)]
        return rows + [Row("", entries)] * bool(entries)

    def _listing(self, offers: list[Offer], here: Focus) -> list[Row]:
        targets = _sorted_by(lambda each: each.target, offers)
        if len(targets) == 1:
            return self._scales(offers)
        controls = [
            self._making(some[0], self._name(some[0]))
            if len(some) == 1 and some[0].kind not in _ROLLED
            else Control(self._name(some[0]), (), replace(here, target=at), some[0].kind.name.lower(), at)
            for at, some in targets.items()
        ]
        return [Row("", controls)]

    def _scales(self, offers: list[Offer]) -> list[Row]:
        """A row for each way, with a control for each number of gems."""
        rows, is_mixed = [], len({each.deed for each in offers}) > 1
        for (deed, way), some in _sorted_by(lambda each: (each.deed, each.way), offers).items():
            controls = [self._making(each, deed) for each in some]
            is_scale = len(some) > 1 or (controls[0].odds is not None and controls[0].gems > 0)
            title = ", ".join(filter(None, (deed * (is_mixed and is_scale), way)))
            rows.append(Row(title, controls, is_scale))
        # The best weapon comes first.
        return sorted(rows, key=lambda row: -_promise(row.controls[-1].odds))

    def _on_table(self, offers: list[Offer], there: Focus) -> Control:
        """Of a die's rerolls the cheapest comes last, and a walk has its best way first."""
        offer = offers[-1] if offers[0].kind == Act.REROLL else offers[0]
        is_plain = len(offers) == 1 or offer.kind in (Act.MOVE, Act.REROLL)
        if is_plain and offer.kind not in (*_ROLLED, *_PONDERED) and not self._forecast(offer.moves[0]):
            return self._making(offer, self._words.text(offer))
        return Control(offer.deed, (), there, offer.kind.name.lower(), there.target)

    def _approach(self, on_table: dict[Target, Control], target: Target | None) -> list[Row]:
        """Whoever clicks a piece that is out of reach may have meant its area."""
        walk = on_table.get(("area", self._game.pieces[target[1]].area)) if target and target[0] == "piece" else None
        if walk is None or walk.points is None:
            return []
        return [Row("", [replace(walk, label=self._words.of(walk.moves[-1]).deed)])]

    def _making(self, offer: Offer, label: str) -> Control:
        odds, points = self._forecast(offer.moves[0]), offer.walk.points if offer.walk else None
        note = ", ".join(filter(None, (offer.way * (offer.kind == Act.REROLL), offer.note)))
        return Control(
            label, offer.moves, Focus(), offer.kind.name.lower(), offer.target, note, offer.gems, points, odds
        )

    def _name(self, offer: Offer) -> str:
        return offer.deed if offer.target is None or offer.kind == Act.CHOOSE else self._words.name(offer.target)

    def _title(self, offers: list[Offer]) -> str:
        return offers[0].deed if len({each.deed for each in offers}) == 1 else self._name(offers[0])

    def _about(self, offers: list[Offer]) -> str:
        return "" if offers[0].ability is None else self._cards.of_ability(offers[0].ability)


def _promise(odds: Forecast | None) -> float:
    return 0.0 if odds is None else odds.chance + (odds.damage or 0) * (odds.aim == "kill")


def _sorted_by(key: Callable[[Offer], K], offers: Iterable[Offer]) -> dict[K, list[Offer]]:
    groups: dict[K, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(key(offer), []).append(offer)
    return groups
