"""The report of a run: the verdict, then why. Importing this loads matplotlib."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sim.engine.state.codes import Place, Role, Side
from sim.report.charts.run import RunCharts
from sim.report.formats.document import Bullets, Cell, Details, Heading, Note, Number, Paragraph, Percent, Table
from sim.report.language import _
from sim.report.pages.page import Part, Picture
from sim.report.pages.typical import typical_games
from sim.report.results import run
from sim.report.results import uses as counted
from sim.report.results.run_tables import RunTables
from sim.report.words import provenance
from sim.report.words.naming import side_name
from sim.study.energy import WINNERS
from sim.study.saved import Setup
from sim.study.statistics import quantile, wilson

_ENOUGH_TO_WIN_ONE = 100


def run_page(setup: Setup, tables: RunTables, moves: Mapping[int, Sequence[int]]) -> list[Part]:
    heading, *doubts = provenance.closing(setup)
    return [
        *provenance.opening(setup),
        Paragraph(run.verdict(tables)),
        provenance.players(setup),
        *run.pointer(setup),
        *run_sections(setup, tables, moves),
        heading,
        *run.unfinished_notes(tables),
        *(run.idle_notes(tables) or _shut_out(tables)),
        *doubts,
    ]


def run_sections(setup: Setup, tables: RunTables, moves: Mapping[int, Sequence[int]] | None) -> list[Part]:
    """`moves` are those of the typical games, by game, or None to leave those out."""
    page = _Page(setup, tables)
    sections: list[tuple[str, Iterable[Part]]] = [
        (_("How games end"), page.endings()),
        (_("How close it is"), page.closeness()),
        (_("Energy"), page.energy()),
        (_("Hindering"), page.hindering()),
        (_("Tiles and kills"), page.fighting()),
        (_("Items, spells and events"), page.cards()),
        (_("The board"), page.board()),
        (_("Secrets"), page.secrets()),
        (_("Typical games"), () if moves is None else typical_games(setup, tables, moves)),
    ]
    parts: list[Part] = []
    for title, section in sections:
        if content := list(section):
            parts += [Heading(title, 2), *content]
    return parts


def _shut_out(tables: RunTables) -> list[Note]:
    text = _(
        "One side never won. Its policy may not see how to: read a game, and see which goals conan-sim check finds."
    )
    return (
        [Note(text)]
        if tables.games >= _ENOUGH_TO_WIN_ONE and not all(map(tables.wins, (Side.HEROES, Side.OVERLORD)))
        else []
    )


def _times(mean: float) -> Number:
    """What happened at all never reads 0."""
    return Number(mean, max(2, -math.floor(math.log10(mean))))


class _Page:
    def __init__(self, setup: Setup, tables: RunTables) -> None:
        self._tables, self._charts = tables, RunCharts(setup, tables).drawers
        self._record, self._names = tables.scenario.record, tables.scenario.names
        self._winners = [side for side in (Side.HEROES, Side.OVERLORD) if tables.wins(side)]

    def _picture(self, name: str, folded: bool = False) -> list[Picture]:
        return [Picture(name, self._charts[name](), folded)] if name in self._charts else []

    def endings(self) -> Iterator[Part]:
        yield from self._picture("endings")
        yield from run.unfinished_notes(self._tables)
        yield Details([run.endings_table(self._tables), run.rounds_table(self._tables)], _("The figures"))

    def closeness(self) -> Iterator[Part]:
        tables, totals, said = self._tables, self._tables.totals, []
        texts = (
            _("The heroes' median win comes in round {round}, with {life} life left among them."),
            _("The Overlord's median win comes in round {round}, with {life} life left to the heroes."),
        )
        for side in self._winners:
            played, life = quantile(totals["endings"][side].sum(axis=0), 0.5), quantile(totals["life_left"][side], 0.5)
            said.append(texts[side].format(round=played, life=life))
        if (wins := tables.wins(Side.HEROES)) and self._record.rounds:
            late = int(totals["endings"][Side.HEROES, :, self._record.rounds].sum()) / wins
            said.append(_("{share} of the heroes' wins come in the last round.").format(share=Percent(late, 0)))
        yield from [Paragraph(" ".join(said))] * bool(said)
        yield from self._picture("closeness")
        if rows := list(self._fates()):
            columns = (_("when the heroes win"), _("when the Overlord wins"))
            yield Table(
                [_("at the end"), *(columns[side] for side in self._winners)], rows, _("How far each side gets")
            )

    def _fates(self) -> Iterator[list[Cell]]:
        """Of the heroes, the leaders and the scenario's own things."""
        fates, names = self._tables.totals["fates"], self._tables.names("pieces")
        for piece, label in enumerate(self._names.pieces):
            role = self._record.pieces[piece].role
            if role in (Role.HERO, Role.LEADER):
                texts = {Place.DEAD: _("{who}: dead"), Place.FLED: _("{who}: off the board")}
            elif label.key[:1] == ("things",):
                texts = {Place.HIDDEN: _("{who}: still hidden"), Place.FLED: _("{who}: carried out")}
            else:
                continue
            for place, text in texts.items():
                if fates[self._winners, piece, place].any():
                    shares = (int(fates[side, piece, place]) / self._tables.wins(side) for side in self._winners)
                    yield [text.format(who=names[label.id]), *(Percent(share, 0) for share in shares)]

    def energy(self) -> Iterator[Part]:
        for name in ("energy", "energy-won-lost", "counters", "rests", "gems"):
            yield from self._picture(name)
        yield Details([run.heroes_table(self._tables), run.energy_table(self._tables)], _("The figures"))
        yield from run.counters_figures(self._tables)

    def hindering(self) -> Iterator[Part]:
        rows, names = self._tables.rows("hindering"), self._tables.names("units")

        def cells(name: str, among: Sequence[Mapping[str, float]]) -> list[Cell]:
            points, lost, successes = (
                sum(row[key] for row in among) for key in ("movement", "movement_lost", "successes_lost")
            )
            return [name, Number(lost), Percent(lost / points, 1) if points else None, Number(successes)]

        columns = [_("movement points lost"), _("share of all movement"), _("successes lost")]
        sides = [
            cells(side_name(side), [row for row in rows if row["side"] == WINNERS[side]])
            for side in (Side.HEROES, Side.OVERLORD)
        ]
        yield Table([_("side"), *columns], sides, _("What hindering costs in a game, on average"))
        yield Note(_("This is what was paid. A move or a shot that was given up because of hindering is not counted."))
        units = [cells(names[row["unit"]], [row]) for row in rows]
        yield Details([Table([_("unit"), *columns], units)], _("For each hero and unit"))

    def fighting(self) -> Iterator[Part]:
        names = self._tables.names("tiles")
        yield from self._picture("tiles")
        if idle := [names[row["tile"]] for row in self._tables.rows("tiles") if not row["activations"]]:
            yield Paragraph(_("Never activated: {names}.").format(names=", ".join(idle)))
        tiles: list[list[Cell]] = [
            [names[tile], *(None if mean is None else Number(mean) for mean in means)]
            for tile, *means in (row.values() for row in self._tables.rows("tiles"))
        ]
        columns = [_("tile"), _("activations"), _("mean price"), _("damage dealt"), _("times dredged")]
        yield from [Details([Table(columns, tiles)], _("The figures"))] * bool(tiles)
        yield from self._picture("kills")
        names = self._tables.group_names()
        rows: list[list[Cell]] = [
            [names[row["attacker"]], names[row["victim"]], Number(row["damage"]), Number(row["kills"])]
            for row in sorted(self._tables.rows("kills"), key=lambda row: -row["damage"])
        ]
        if rows:
            table = Table([_("attacker"), _("victim"), _("damage"), _("kills")], rows)
            yield Details([table], _("Damage and kills in a game, on average"))

    def cards(self) -> Iterator[Part]:
        uses = counted.uses(self._tables)
        rows: list[list[Cell]] = [[name, kind, _times(times)] for (kind, name), times in uses.items() if times]
        if rows:
            yield Table([_("what"), _("kind"), _("uses in a game")], rows, _("What gets used"))
        if never := [name for (_kind, name), times in uses.items() if not times]:
            yield Paragraph(_("Never used: {names}.").format(names=", ".join(never)))
        elif rows:
            yield Paragraph(_("Each was used in at least one game."))
        taken: list[list[Cell]] = [
            [name, _times(times)] for name, times in counted.takings(self._tables).most_common() if times
        ]
        if taken:
            yield Details(
                [Table([_("item"), _("times in a game")], taken)], _("What is found, picked up or handed over")
            )
        if uses:
            text = _("A use of an item is an attack, a parry or a throw. Armor works unasked, and is not listed.")
            yield Note(f"{text} {_('A card that these policies never use may still serve a player.')}")

    def board(self) -> Iterator[Part]:
        for name in ("presence-heroes", "deaths-heroes", "presence-overlord", "deaths-overlord"):
            yield from self._picture(name, folded=name.endswith("overlord"))

    def secrets(self) -> Iterator[Part]:
        if not (secrets := self._tables.secrets()):
            return
        things, areas, said = self._tables.names("pieces"), self._tables.names("areas"), []
        for thing, places in secrets.items():
            best, worst = places[0], places[-1]
            # The two are picked after the games, so their intervals must allow for all the places.
            (low, _high), (_low, high) = (wilson(row["hero_wins"], row["games"], len(places)) for row in (best, worst))
            if len(places) == 1:
                text = _("{thing}: the hiding place was always the same, {best}.")
            elif low > high:
                text = _(
                    "{thing}: the best hiding place for the heroes is {best} ({most}), the worst {worst} ({least})."
                )
            else:
                text = _("{thing}: no clear difference shows between the hiding places.")
            rates = {"most": Percent(best["hero_win_rate"], 0), "least": Percent(worst["hero_win_rate"], 0)}
            said.append(text.format(thing=things[thing], best=areas[best["area"]], worst=areas[worst["area"]], **rates))
        yield Paragraph(said[0]) if len(said) == 1 else Bullets(said)
        yield from self._picture("secrets")
        rows: list[list[Cell]] = [
            [
                things[thing],
                areas[row["area"]],
                row["games"],
                *(Percent(row[key], 1) for key in ("hero_win_rate", "low", "high")),
            ]
            for thing, places in secrets.items()
            for row in places
        ]
        columns = [_("what"), _("hiding place"), _("games"), _("heroes win"), _("low"), _("high")]
        yield Details([Table(columns, rows)], _("The figures"))
