"""A run's counts as rows. Columns hold ids, which `RunTables.names` turns into names; figures are per game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import cached_property
from typing import Any

import numpy as np

from sim.batches.counts import Effort, Handling, TileFigure, Totals
from sim.engine.state.codes import Place, Side, Space
from sim.report.formats.document import Percent
from sim.report.formats.shares import Shares
from sim.report.language import _
from sim.report.words.naming import called, ending_name
from sim.scenario.load import LoadedScenario
from sim.study.counters import Level, own_counters
from sim.study.energy import WINNERS, energy_rows
from sim.study.statistics import quantile, wilson

Rows = list[dict[str, Any]]

# Each table's columns, so that an empty one has them too.
COLUMNS = {
    "endings": "winner ending round games share",
    "heroes": "hero death_rate fled_rate cautious_rate",
    "energy": "round who games reserve fatigue wounds",
    "energy_spread": "winner round who zone games mean p10 p25 p50 p75 p90",
    "counters": "counter winner round games mean p25 p75",
    "closeness": "winner life_left games",
    "fates": "winner piece place games",
    "secrets": "thing area games hero_wins hero_win_rate low high",
    "stances": "hero round turns cautious_rate",
    "gems": "who action gems",
    "hindering": "side unit movement movement_lost successes_lost",
    "tiles": "tile activations mean_price damage dredged",
    "kills": "attacker victim damage kills",
    "items": "item used taken",
    "abilities": "ability spell used",
    "rules": "rule applied",
    "options": "rule option chosen",
    "areas": "area side presence deaths",
}


class RunTables:
    """One method for each of `COLUMNS`, which yields its rows."""

    def __init__(self, scenario: LoadedScenario, totals: Totals, levels: Sequence[Level] = ()) -> None:
        self.scenario, self.totals, self._levels = scenario, totals, levels
        self._record, self._names = scenario.record, scenario.names
        self.games = int(totals["endings"].sum())
        self.purses = [*(self._names.pieces[hero].id for hero in self._record.heroes), "overlord"]

    def rows(self, table: str) -> Rows:
        return [dict(zip(COLUMNS[table].split(), row, strict=True)) for row in getattr(self, f"_{table}")()]

    def names(self, kind: str) -> dict[str, str]:
        """By id, for one of the lists of `Names`, such as "pieces"."""
        if kind == "endings":
            return {each.id: ending_name(self._names, at) for at, each in enumerate(self._names.endings)}
        if kind == "counters":
            return {each.id: called(each) for each in own_counters(self.scenario).values()}
        return {each.id: called(each) for each in getattr(self._names, kind)}

    def group_names(self) -> dict[str, str]:
        """For the attackers and victims of `kills`."""
        return self.names("units") | self.names("pieces") | {"nobody": _("Falls and rules")}

    def secrets(self) -> dict[str, Rows]:
        """Each hidden thing's rows, the best place for the heroes first."""
        places: dict[str, Rows] = {}
        for row in self.rows("secrets"):
            places.setdefault(row["thing"], []).append(row)
        return {thing: sorted(rows, key=lambda row: -row["hero_win_rate"]) for thing, rows in places.items()}

    def wins(self, side: Side) -> int:
        return int(self.totals["endings"][side].sum())

    @cached_property
    def shares(self) -> dict[tuple[str, ...], Percent]:
        """Of all games: by winner, by (winner, ending) and by (winner, "round", round). Each set adds up."""
        endings, shares, found = self.totals["endings"], Shares(self.games), dict[tuple[str, ...], Percent]()
        heroes, others = shares.split([self.wins(Side.HEROES), self.games - self.wins(Side.HEROES)])
        sides = [heroes, *shares.split([self.wins(Side.OVERLORD), self.wins(Side.NEITHER)], others)]
        for winner, counts, whole in zip(WINNERS, endings, sides, strict=True):
            found[winner,] = whole
            ways = zip(self._names.endings, shares.split(counts.sum(axis=1).tolist(), whole), strict=True)
            found |= {(winner, ending.id): share for ending, share in ways}
            rounds = enumerate(shares.split(counts.sum(axis=0).tolist(), whole))
            found |= {(winner, "round", str(played)): share for played, share in rounds}
        return found

    def typical(self, side: Side) -> int | None:
        """The first game that this side won in its commonest way, in the median round of that way."""
        endings = self.totals["endings"][side]
        if not endings.any():
            return None
        ending = endings.sum(axis=1).argmax()
        return int(self.totals["examples"][side, ending, quantile(endings[ending], 0.5)]) - 1

    def _cells(self, name: str) -> Iterator[tuple[int, ...]]:
        """The indices and the count of every cell that is not 0."""
        array = self.totals[name]
        return ((*at, int(array[tuple(at)])) for at in np.argwhere(array).tolist())

    def _mean(self, count: Any) -> float:
        return int(count) / self.games

    def _group(self, piece: int) -> str:
        """A model's unit, or a thing itself."""
        if piece == self._record.piece_count:
            return "nobody"
        is_model = piece in self._record.models
        return (self._names.units[self._record.pieces[piece].unit] if is_model else self._names.pieces[piece]).id

    def _endings(self) -> Iterator[tuple[Any, ...]]:
        for winner, ending, played, games in self._cells("endings"):
            yield WINNERS[winner], self._names.endings[ending].id, played, games, self._mean(games)

    def _heroes(self) -> Iterator[tuple[Any, ...]]:
        for hero in self._record.heroes:
            fates, stances = self.totals["fates"][:, hero].sum(axis=0), self.totals["stances"][hero]
            cautious = float(stances[1].sum() / stances.sum()) if stances.any() else None
            yield self.purses[hero], self._mean(fates[Place.DEAD]), self._mean(fates[Place.FLED]), cautious

    def _energy(self) -> Iterator[tuple[Any, ...]]:
        return (tuple(row.values()) for row in energy_rows(self.purses[:-1], self.totals))

    def _energy_spread(self) -> Iterator[tuple[Any, ...]]:
        energy = self.totals["energy"]
        for winner, counts in [("any", energy.sum(axis=0)), *zip(WINNERS, energy, strict=True)]:
            for played, purse, gauge in np.argwhere(counts.any(axis=-1)).tolist():
                histogram = counts[played, purse, gauge]
                games, zone = int(histogram.sum()), ("reserve", "fatigue", "wounds")[gauge]
                mean = int(histogram @ np.arange(len(histogram))) / games
                spread = (quantile(histogram, share) for share in (0.1, 0.25, 0.5, 0.75, 0.9))
                yield winner, played, self.purses[purse], zone, games, mean, *spread

    def _counters(self) -> Iterator[tuple[Any, ...]]:
        return map(astuple, self._levels)

    def _closeness(self) -> Iterator[tuple[Any, ...]]:
        return ((WINNERS[winner], left, games) for winner, left, games in self._cells("life_left"))

    def _fates(self) -> Iterator[tuple[Any, ...]]:
        for winner, piece, place, games in self._cells("fates"):
            yield WINNERS[winner], self._names.pieces[piece].id, Place(place).name.lower(), games

    def _secrets(self) -> Iterator[tuple[Any, ...]]:
        secrets = self.totals["secrets"]
        for thing, area in np.argwhere(secrets.any(axis=0)).tolist():
            games, wins = int(secrets[:, thing, area].sum()), int(secrets[Side.HEROES, thing, area])
            yield (
                self._names.pieces[thing].id,
                self._names.areas[area].id,
                games,
                wins,
                wins / games,
                *wilson(wins, games),
            )

    def _stances(self) -> Iterator[tuple[Any, ...]]:
        stances = self.totals["stances"]
        for hero, played in np.argwhere(stances.any(axis=1)).tolist():
            turns = int(stances[hero, :, played].sum())
            yield self.purses[hero], played, turns, int(stances[hero, 1, played]) / turns

    def _gems(self) -> Iterator[tuple[Any, ...]]:
        for purse, space, gems in self._cells("gems"):
            yield self.purses[purse], Space(space).name.lower(), self._mean(gems)

    def _hindering(self) -> Iterator[tuple[Any, ...]]:
        for unit in range(self._record.unit_count):
            if models := list(self._record.units[unit].models):
                efforts = self.totals["hindering"][:, models].sum(axis=1)
                side = WINNERS[self._record.pieces[models[0]].side]
                yield side, self._names.units[unit].id, *(self._mean(efforts[effort]) for effort in Effort)

    def _tiles(self) -> Iterator[tuple[Any, ...]]:
        ids = [tile.id for tile in self._names.tiles]
        for name in dict.fromkeys(ids):  # twin tiles count as one
            figures = self.totals["tiles"][:, [each == name for each in ids]].sum(axis=1)
            activations, gems, damage, dredged = (int(figures[figure]) for figure in TileFigure)
            price = gems / activations if activations else None
            yield name, self._mean(activations), price, self._mean(damage), self._mean(dredged)

    def _kills(self) -> Iterator[tuple[Any, ...]]:
        sums: dict[str, Counter[tuple[str, str]]] = {"damage": Counter(), "kills": Counter()}
        for name, pairs in sums.items():
            for attacker, victim, count in self._cells(name):
                pairs[self._group(attacker), self._group(victim)] += count
        for pair in sums["damage"] | sums["kills"]:
            yield *pair, self._mean(sums["damage"][pair]), self._mean(sums["kills"][pair])

    def _items(self) -> Iterator[tuple[Any, ...]]:
        """`used` is null for what is neither wielded nor thrown: armor works unasked, and a potion is an ability."""
        items = self.totals["items"]
        for thing in self._record.things:
            card, used = self._record.pieces[thing].card, items[Handling.USED, thing]
            if card.portable:
                wielded = used or card.melee or card.ranged or card.guard or card.blast
                taken = self._mean(items[Handling.TAKEN, thing])
                yield self._names.pieces[thing].id, self._mean(used) if wielded else None, taken

    def _abilities(self) -> Iterator[tuple[Any, ...]]:
        for at, ability in enumerate(self._names.abilities):
            yield ability.id, self._record.abilities[at].spell, self._mean(self.totals["abilities"][at])

    def _rules(self) -> Iterator[tuple[Any, ...]]:
        return ((rule.id, self._mean(self.totals["rules"][at])) for at, rule in enumerate(self._names.rules))

    def _options(self) -> Iterator[tuple[Any, ...]]:
        """The choices of the menus, each with the event, action or rule that offers it."""
        for option, chosen in zip(self._names.options, self.totals["options"], strict=True):
            owners = (*self._names.rules, *self._names.abilities)
            owner = next((each.id for each in owners if each.key and option.key[: len(each.key)] == each.key), None)
            yield owner, option.id, self._mean(chosen)

    def _areas(self) -> Iterator[tuple[Any, ...]]:
        for at, area in enumerate(self._names.areas):
            for side in (Side.HEROES, Side.OVERLORD):
                yield (
                    area.id,
                    WINNERS[side],
                    *(self._mean(self.totals[name][side, at]) for name in ("presence", "deaths")),
                )
