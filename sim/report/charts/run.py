"""The charts of a run. Importing this loads matplotlib."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from sim.engine.state.codes import Side, Space
from sim.report.charts.boards.picture import heat_picture
from sim.report.charts.plots import WIDTH, by_round, frame, in_percent, label, shaded_table, win_rates
from sim.report.charts.style import HATCHES, HEROES, LINES, MARKERS, NEUTRAL, OVERLORD, PALETTE, Chart, chart
from sim.report.formats.document import Number, Percent
from sim.report.language import _
from sim.report.results import run
from sim.report.results.run_tables import Rows, RunTables
from sim.report.words.naming import side_name, space_name
from sim.study.energy import WINNERS
from sim.study.saved import Setup
from sim.study.variants import Score

_INKS = {"heroes": HEROES, "overlord": OVERLORD}
_GROUNDS = {"heroes": HEROES, "overlord": "#F0A868", "nobody": "#E0E0E0"}  # dark, mid and light in grey too
_MOST_SECRETS = 40


class RunCharts:
    """`drawers` has the charts that this run has anything to show in, by the names of their files."""

    def __init__(self, setup: Setup, tables: RunTables) -> None:
        self._setup, self._tables = setup, tables
        self._purses = {
            who: (tables.names("pieces") | {"overlord": side_name(Side.OVERLORD)})[who] for who in tables.purses
        }
        self._zones = {"reserve": _("Reserve"), "fatigue": _("Fatigue"), "wounds": _("Wounds")}
        totals = tables.totals
        charts: list[tuple[str, Callable[[], Chart], Any]] = [
            ("endings", self._endings, True),
            ("closeness", self._closeness, True),
            ("energy", self._energy, True),
            ("energy-won-lost", self._won_lost, tables.wins(Side.HEROES) and tables.wins(Side.OVERLORD)),
            ("counters", self._counters, tables.rows("counters")),
            ("rests", self._rests, totals["stances"].any()),
            ("gems", self._gems, totals["gems"].any()),
            ("tiles", self._tiles, totals["tiles"].any()),
            ("kills", self._kills, totals["kills"].any()),
            ("secrets", self._secrets, totals["secrets"].any()),
        ]
        for count in ("presence", "deaths"):
            for side in (Side.HEROES, Side.OVERLORD):
                charts.append((f"{count}-{WINNERS[side]}", partial(self._map, count, side), totals[count][side].any()))
        self.drawers = {name: draw for name, draw, wanted in charts if wanted}

    def _endings(self) -> Chart:
        with chart(WIDTH, 4.7 + 0.2 * len(self._ways())) as figure:
            above, below = figure.subplots(2, height_ratios=(1, 7))
            self._draw_wins(above)
            self._draw_endings(below)
            frame(figure, self._setup, [run.verdict(self._tables)], _("Who wins, how and when"))
        return figure

    def _ways(self) -> list[tuple[str, str]]:
        """Each winner and ending: the heroes' first, and the commonest first."""
        games = Counter[tuple[str, str]]()
        for row in self._tables.rows("endings"):
            games[row["winner"], row["ending"]] += row["games"]
        return sorted(games, key=lambda way: (WINNERS.index(way[0]), -games[way]))

    def _draw_wins(self, axes: Axes) -> None:
        shares = [self._tables.wins(side) / self._tables.games for side in Side]
        for side, start in ((Side.HEROES, 0), (Side.NEITHER, shares[0]), (Side.OVERLORD, shares[0] + shares[2])):
            axes.barh(0, shares[side], left=start, color=_GROUNDS[WINNERS[side]], edgecolor="white")
        for side, place in ((Side.HEROES, "left"), (Side.OVERLORD, "right")):
            axes.set_title(f"{side_name(side)} {self._tables.shares[WINNERS[side],]}", loc=cast(Any, place), size=12)
        axes.axvline(0.5, color="black", linewidth=1, linestyle=":")
        axes.set_xlim(0, 1)
        axes.set_axis_off()

    def _draw_endings(self, axes: Axes) -> None:
        rows, names, ways = self._tables.rows("endings"), self._tables.names("endings"), self._ways()
        rounds = np.arange(min(1, *(row["round"] for row in rows)), max(row["round"] for row in rows) + 1)
        below, seen = np.zeros(len(rounds)), Counter[str]()
        for winner, ending in ways:
            shares = {row["round"]: row["share"] for row in rows if (row["winner"], row["ending"]) == (winner, ending)}
            heights = [shares.get(played, 0) for played in rounds]
            text = _("{side}: {ending} ({share})").format(
                side=side_name(WINNERS.index(winner)), ending=names[ending], share=self._tables.shares[winner, ending]
            )
            ink = "white" if winner == "heroes" else "#4A2A0A"
            look: dict[str, Any] = {"color": _GROUNDS[winner], "hatch": 2 * HATCHES[seen[winner] % len(HATCHES)]}
            axes.bar(rounds, heights, bottom=below, label=label(text, 75), edgecolor=ink, linewidth=0, **look)
            below += heights
            seen[winner] += 1
        axes.set(ylabel=_("share of games"), ylim=(0, 1.06 * below.max()))
        in_percent(axes.yaxis)
        axes.grid(False, axis="x")
        by_round(axes)
        axes.legend(loc="upper left", bbox_to_anchor=(0, -0.2), fontsize=9, handleheight=1.2, borderaxespad=0)

    def _closeness(self) -> Chart:
        rows, tables = self._tables.rows("closeness"), self._tables
        full = sum(tables.scenario.record.sheets[hero].gems for hero in tables.scenario.record.heroes)
        with chart(WIDTH, 4) as figure:
            axes, left = figure.subplots(), np.arange(max(full, *(row["life_left"] for row in rows)) + 1)
            below = np.zeros(len(left))
            for winner, name in _outcomes().items():
                if games := {row["life_left"]: row["games"] for row in rows if row["winner"] == winner}:
                    heights = [games.get(life, 0) / tables.games for life in left]
                    axes.bar(left, heights, bottom=below, color=_GROUNDS[winner], label=name)
                    below += heights
            axes.set(xlabel=_("gems not in Wounds, all heroes together"), ylabel=_("share of games"))
            axes.set_ylim(0, 1.2 * below.max())
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            in_percent(axes.yaxis)
            axes.grid(False, axis="x")
            axes.legend(ncols=3, loc="upper right", fontsize=9)
            start = _("The heroes start with {gems} gems.").format(gems=full)
            frame(figure, self._setup, [start], _("The life that the heroes have left at the end"))
        return figure

    def _energy(self) -> Chart:
        spread, lines = self._tables.rows("energy_spread"), -(-len(self._purses) // 2)
        with chart(WIDTH, 1.8 + 2.1 * lines) as figure:
            grid = list(figure.subplots(lines, 2, sharey=True, squeeze=False).flat)
            for axes, (who, name) in zip(grid, self._purses.items(), strict=False):
                for colour, (zone, zone_name) in zip(PALETTE, self._zones.items(), strict=False):
                    if who != "overlord" or zone != "wounds":
                        _curve(axes, _only(spread, winner="any", who=who, zone=zone), zone_name, colour)
                axes.set_title(label(name, 28))
            for unused in grid[len(self._purses) :]:
                unused.remove()
            _finish_curves(figure, grid[: len(self._purses)])
            frame(figure, self._setup, [_bands(), run.energy_note()], _("Gems at the end of each round"))
        return figure

    def _won_lost(self) -> Chart:
        spread = self._tables.rows("energy_spread")
        with chart(WIDTH, 1.9 + 1.6 * len(self._purses)) as figure:
            grid = figure.subplots(len(self._purses), 2, sharey="row", sharex=True, squeeze=False)
            for panels, (who, name) in zip(grid, self._purses.items(), strict=True):
                for axes, zone in zip(panels, ("reserve", "fatigue" if who == "overlord" else "wounds"), strict=True):
                    for winner in WINNERS[:2]:
                        _curve(
                            axes, _only(spread, winner=winner, who=who, zone=zone), _outcomes()[winner], _INKS[winner]
                        )
                    axes.set_title(_("{who}: {zone}").format(who=label(name, 18), zone=self._zones[zone]))
            _finish_curves(figure, list(grid.flat))
            late = _("A late round holds only the games that lasted so long.")
            frame(figure, self._setup, [_bands(), late], _("Gems in won games and in lost ones"))
        return figure

    def _counters(self) -> Chart:
        rows, names = self._tables.rows("counters"), self._tables.names("counters")
        end = 1 + max(row["round"] or 0 for row in rows)
        columns, lines = min(2, len(names)), -(-len(names) // 2)
        with chart(WIDTH, 2.2 + 2.1 * lines) as figure:
            grid = list(figure.subplots(lines, columns, squeeze=False).flat)
            for axes, (counter, name) in zip(grid, names.items(), strict=False):
                for winner, outcome in _outcomes().items():
                    if points := _only(rows, counter=counter, winner=winner):
                        *rounds, last = points
                        ink, marker = _INKS.get(winner, NEUTRAL), MARKERS[WINNERS.index(winner)]
                        look = {"color": ink, "marker": marker, "linestyle": LINES[WINNERS.index(winner)]}
                        _curve(axes, rounds, outcome, ink, **look)
                        axes.plot(end, last["mean"], **look)
                        axes.vlines(end, last["p25"], last["p75"], color=ink, alpha=0.2, linewidth=8)
                ticks = range(1, end - end // 12, 1 + end // 12)
                axes.set_xticks([*ticks, end], [*map(str, ticks), _("end")])
                axes.set(title=label(name, 28), xlabel=_("round"))
            for unused in grid[len(names) :]:
                unused.remove()
            figure.key_from(grid[0])
            frame(figure, self._setup, [_bands(), run.counters_note(self._tables)], _("The scenario's counters"))
        return figure

    def _rests(self) -> Chart:
        rows = self._tables.rows("stances")
        cells = {(row["hero"], str(row["round"])): row["cautious_rate"] for row in rows}
        rounds = {str(played): str(played) for played in sorted({row["round"] for row in rows})}
        heroes = dict(list(self._purses.items())[:-1])
        with chart(max(WIDTH, 0.36 * len(rounds)), 1.6 + 0.36 * len(heroes)) as figure:
            axes = figure.subplots()
            shaded_table(axes, cells, heroes, rounds, partial(Percent, digits=0))
            axes.set_xlabel(_("round"))
            key = _("The share of turns in which a hero is Cautious: more gems come back, for no action but defense.")
            frame(figure, self._setup, [key], _("How often each hero rests"))
        return figure

    def _gems(self) -> Chart:
        cells = {(row["action"], row["who"]): row["gems"] for row in self._tables.rows("gems")}
        used = {action for action, _who in cells}
        actions = {space.name.lower(): space_name(space) for space in Space if space.name.lower() in used}
        with chart(WIDTH, 1.7 + 0.3 * len(actions)) as figure:
            shaded_table(figure.subplots(), cells, actions, self._purses, partial(Number, digits=1))
            frame(figure, self._setup, [_("Gems spent in a game, on average.")], _("Where the gems go"))
        return figure

    def _tiles(self) -> Chart:
        rows, names = self._tables.rows("tiles"), self._tables.names("tiles")
        titles = {"activations": _("activations"), "mean_price": _("mean price"), "damage": _("damage dealt")}
        with chart(WIDTH, 1.6 + 0.32 * len(rows)) as figure:
            panels = figure.subplots(1, len(titles), sharey=True)
            for axes, (key, title) in zip(panels, titles.items(), strict=True):
                bars = axes.barh(range(len(rows)), [row[key] or 0 for row in rows], color=_GROUNDS["overlord"])
                texts = ["" if row[key] is None else str(Number(row[key], 1)) for row in rows]
                axes.bar_label(bars, texts, padding=3, size=9)
                axes.set(title=title, xticks=[], xlim=(0, 1.3 * max(row[key] or 0.1 for row in rows)))
                axes.spines["bottom"].set_visible(False)
                axes.tick_params(length=0)
                axes.grid(False)
            panels[0].set_yticks(range(len(rows)), [label(names[row["tile"]], 22) for row in rows], fontsize=9)
            panels[0].invert_yaxis()
            key = _("Activations and damage are means for a game. A price is in gems, for one activation.")
            frame(figure, self._setup, [key], _("What each tile does"))
        return figure

    def _kills(self) -> Chart:
        names = self._tables.group_names()
        theirs = {row["unit"] for row in self._tables.rows("hindering") if row["side"] == "overlord"}
        cells = {(row["victim"], row["attacker"]): row["kills"] for row in self._tables.rows("kills")}
        least = min(0.005, max(cells.values()))  # rarer kills would read 0.00
        cells = {pair: kills for pair, kills in cells.items() if kills >= least}
        halves = [
            (half, colour)
            for colour, of_overlord in ((HEROES, True), (OVERLORD, False))
            if (half := {pair: kills for pair, kills in cells.items() if (pair[0] in theirs) == of_overlord})
        ]
        heights = [len({victim for victim, _killer in half}) for half, _colour in halves]
        with chart(WIDTH, 1.1 + 0.75 * len(halves) + 0.3 * sum(heights)) as figure:
            grid = figure.subplots(len(halves), height_ratios=heights, squeeze=False)
            for axes, (half, colour) in zip(grid.flat, halves, strict=True):
                victims, killers = (
                    {who: names[who] for who in names if who in axis} for axis in zip(*half, strict=True)
                )
                shaded_table(axes, half, victims, killers, Number, colour)
                axes.set(xlabel=_("killer"), ylabel=_("victim"))
            frame(figure, self._setup, [_("Models killed in a game, on average.")], _("Who kills whom"))
        return figure

    def _secrets(self) -> Chart:
        tables = self._tables
        things, areas = tables.names("pieces"), tables.names("areas")
        secrets = tables.secrets()
        rows = [row for places in secrets.values() for row in places][:_MOST_SECRETS]
        text = _("{thing}: {area}") if len(secrets) > 1 else "{area}"
        points = [
            (
                text.format(thing=things[row["thing"]], area=areas[row["area"]]),
                Score(row["games"], row["hero_wins"], 0),
            )
            for row in rows
        ]
        with chart(WIDTH, 1.9 + 0.36 * len(rows)) as figure:
            axes = figure.subplots()
            win_rates(axes, points, tables.wins(Side.HEROES) / tables.games)
            subject = _("The win rate by hiding place: {things}").format(
                things=", ".join(map(things.__getitem__, secrets))
            )
            key = [_("Bars are 95% intervals."), _("The line is the win rate over all games.")]
            if len(rows) < sum(map(len, secrets.values())):
                key.append(_("Only the first {count} are drawn.").format(count=len(rows)))
            frame(figure, self._setup, key, subject)
        return figure

    def _map(self, count: str, side: Side) -> Chart:
        values = [row[count] for row in _only(self._tables.rows("areas"), side=WINNERS[side])]
        subject = {
            "presence": (_("Where the heroes and their allies stand"), _("Where the Overlord's models stand")),
            "deaths": (_("Where the heroes and their allies die"), _("Where the Overlord's models die")),
        }[count][side]
        key = {
            "presence": _("The share of this side's models in each area, counted as each turn starts."),
            "deaths": _("The share of this side's deaths in each area. Deaths in a game, on average: {deaths}."),
        }[count].format(deaths=Number(sum(values)))
        shares = [value / sum(values) for value in values]
        figure = heat_picture(self._tables.scenario.board, shares, lambda share: str(Percent(share, 0)))
        figure.drop_halos()
        frame(figure, self._setup, [key], subject)
        return figure


def _outcomes() -> dict[str, str]:
    return {"heroes": _("the heroes won"), "overlord": _("the Overlord won"), "nobody": _("nobody won")}


def _bands() -> str:
    return _("Lines are means; bands hold the middle half of the games.")


def _only(rows: Rows, **wanted: str) -> Rows:
    return [row for row in rows if wanted.items() <= row.items()]


def _curve(axes: Axes, rows: Rows, name: str, colour: str, **look: Any) -> None:
    rounds, mean, low, high = ([row[key] for row in rows] for key in ("round", "mean", "p25", "p75"))
    axes.plot(rounds, mean, label=name, **look)
    axes.fill_between(rounds, low, high, color=colour, alpha=0.13, linewidth=0)


def _finish_curves(figure: Chart, panels: Sequence[Axes]) -> None:
    """For panels in two columns."""
    for at, axes in enumerate(panels):
        by_round(axes)
        axes.set(xlabel=_("round") if at >= len(panels) - 2 else "", ylabel="" if at % 2 else _("gems"))
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True, nbins=5))
    figure.key_from(panels[0])
