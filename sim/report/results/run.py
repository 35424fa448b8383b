"""The words and tables of a run."""

from __future__ import annotations

from itertools import groupby

from sim.batches.policies import LEARNED
from sim.engine.state.codes import Side
from sim.report.formats.document import Block, Cell, Details, Note, Number, Paragraph, Percent, Table
from sim.report.language import _, grouped
from sim.report.results.run_tables import RunTables
from sim.report.results.standings import rate_cells
from sim.report.words import provenance
from sim.report.words.naming import side_name
from sim.study.energy import WINNERS
from sim.study.ladder import EVEN
from sim.study.progress import idle_sides
from sim.study.saved import Setup
from sim.study.statistics import wilson

MANY_UNFINISHED = 0.1


def run_document(setup: Setup, tables: RunTables) -> list[Block]:
    return [
        *provenance.opening(setup),
        Paragraph(verdict(tables)),
        provenance.players(setup),
        *pointer(setup),
        *findings(tables),
        *provenance.closing(setup),
    ]


def findings(tables: RunTables) -> list[Block]:
    return [
        _wins(tables),
        *unfinished_notes(tables),
        endings_table(tables),
        Details(
            [rounds_table(tables), heroes_table(tables), energy_table(tables), Note(energy_note()), *_typical(tables)],
            _("Rounds, heroes and gems"),
        ),
        *counters_figures(tables),
    ]


def pointer(setup: Setup) -> list[Note]:
    text = _("This is a quick look. For a verdict, let both sides learn the scenario: conan-sim assess.")
    return [] if {setup.heroes.file, setup.overlord.file} <= set(LEARNED) else [Note(text)]


def idle_notes(tables: RunTables) -> list[Note]:
    texts = (
        _("The heroes never made progress towards their goal, so this rate may say more of them than of the scenario."),
        _("The Overlord never made progress towards his goal, so this rate may say more of him than of the scenario."),
    )
    advice = _("conan-sim check looks for a win, and conan-sim assess lets the players learn one.")
    return [Note(f"{texts[side]} {advice}") for side in idle_sides(tables.scenario, tables.totals)]


def verdict(tables: RunTables) -> str:
    wins, games = tables.wins(Side.HEROES), tables.games
    figures = _("The heroes win {rate} of {games} games (95% interval: {interval}).").format(
        rate=Percent(wins / games, 1), games=grouped(games), interval=provenance.span(wilson(wins, games))
    )
    return f"{figures} {judgement(wins, tables.wins(Side.OVERLORD), games)}"


def judgement(hero_wins: int, overlord_wins: int, games: int) -> str:
    """It is firm only if the whole interval agrees."""
    (low, high), (least, most) = wilson(hero_wins, games), EVEN
    if low > most:
        return _("With these policies, the scenario favours the heroes.")
    if wilson(overlord_wins, games)[0] > most:
        return _("With these policies, the scenario favours the Overlord.")
    if hero_wins + overlord_wins < (1 - MANY_UNFINISHED) * games:
        return _("Too many games had no winner to say whether the scenario is even.")
    if least <= low and high <= most:
        return _("With these policies, the scenario is even.")
    if hero_wins / games > most or overlord_wins / games > most:
        text = (
            _("It seems to favour the heroes.") if hero_wins > overlord_wins else _("It seems to favour the Overlord.")
        )
    else:
        text = _("It seems to be even.")
    return f"{text} {_('More games would tell.')}"


def energy_note() -> str:
    return _(
        "Round 0 is the set-up. A game counts in each round that it reached, as it stood when that round or the game "
        "ended, and in no later round. A dead hero's gems are all Wounds."
    )


def unfinished_notes(tables: RunTables) -> list[Note]:
    notes = []
    if unfinished := tables.wins(Side.NEITHER):
        notes.append(
            _("Games that nobody won, which count for neither side: {count}.").format(count=grouped(unfinished))
        )
    stalls = (
        _("Games in which the heroes' policy never ended its turn: {count}."),
        _("Games in which the Overlord's policy never ended its turn: {count}."),
    )
    notes += [text.format(count=grouped(n)) for text, n in zip(stalls, tables.totals["stalls"], strict=False) if n]
    return [Note(text) for text in notes]


def _wins(tables: RunTables) -> Table:
    rows: list[list[Cell]] = [
        [side_name(side), wins, tables.shares[WINNERS[side],], *rate_cells(wins, tables.games)[1:]]
        for side in Side
        if (wins := tables.wins(side)) or side != Side.NEITHER
    ]
    return Table([_("winner"), _("games"), _("share"), _("low"), _("high")], rows, _("Who wins"))


def endings_table(tables: RunTables) -> Table:
    names, found = tables.names("endings"), []
    for (winner, ending), group in groupby(tables.rows("endings"), lambda row: (row["winner"], row["ending"])):
        by_round = {row["round"]: row["games"] for row in group}
        games = sum(by_round.values())
        found.append((games, winner, ending, sum(at * count for at, count in by_round.items()) / games))
    rows: list[list[Cell]] = [
        [names[ending], side_name(WINNERS.index(winner)), games, tables.shares[winner, ending], Number(mean, 1)]
        for games, winner, ending, mean in sorted(found, reverse=True)
    ]
    return Table([_("ending"), _("winner"), _("games"), _("share"), _("mean round")], rows, _("How games end"))


def rounds_table(tables: RunTables) -> Table:
    by_round = tables.totals["endings"].sum(axis=1)
    sides = [side for side in Side if side != Side.NEITHER or by_round[side].any()]
    rows: list[list[Cell]] = [
        [played, *(tables.shares[WINNERS[side], "round", str(played)] for side in sides)]
        for played, counts in enumerate(by_round.T)
        if counts.any()
    ]
    return Table([_("round"), *map(side_name, sides)], rows, _("When games end, by winner"))


def heroes_table(tables: RunTables) -> Table:
    names = tables.names("pieces")
    rows: list[list[Cell]] = [
        [names[hero], *(None if rate is None else Percent(rate, 1) for rate in (dies, cautious))]
        for hero, dies, _fled, cautious in (row.values() for row in tables.rows("heroes"))
    ]
    return Table([_("hero"), _("dies"), _("turns Cautious")], rows, _("The heroes"))


def energy_table(tables: RunTables) -> Table:
    names, rows = tables.names("pieces"), []
    zones = {"reserve": _("{who} Reserve"), "fatigue": _("{who} Fatigue"), "wounds": _("{who} Wounds")}
    for played, group in groupby(tables.rows("energy"), lambda row: row["round"]):
        *heroes, overlord = group
        gems = [*(hero[zone] for hero in heroes for zone in zones), overlord["reserve"]]
        rows.append([played, overlord["games"], *(Number(mean, 1) for mean in gems)])
    columns = [text.format(who=names[hero]) for hero in tables.purses[:-1] for text in zones.values()]
    last = zones["reserve"].format(who=side_name(Side.OVERLORD))
    return Table([_("round"), _("games"), *columns, last], rows, _("Mean gems at the end of each round"))


def counters_note(tables: RunTables) -> str:
    rows = tables.rows("counters")
    games = next(row["games"] for row in rows if row["winner"] == "any" and row["round"] is None)
    return _(
        "Counted in the first {games} games, at each round's first decision and at the end of the game. A round holds "
        "only the games that reached it. A counter kept on models or on areas is summed over them."
    ).format(games=grouped(games))


def counters_figures(tables: RunTables) -> list[Details]:
    names, by_round = tables.names("counters"), dict[int | None, list[Cell]]()
    for row in (row for row in tables.rows("counters") if row["winner"] == "any"):
        start: list[Cell] = [_("end") if row["round"] is None else str(row["round"]), row["games"]]
        by_round.setdefault(row["round"], start).append(Number(row["mean"], 1))
    if not by_round:
        return []
    table = Table([_("round"), _("games"), *names.values()], list(by_round.values()), _("Mean counters, by round"))
    return [Details([table, Note(counters_note(tables))], _("Counters"))]


def _typical(tables: RunTables) -> list[Paragraph]:
    texts = {
        Side.HEROES: _("A typical win for the heroes is game {game}."),
        Side.OVERLORD: _("A typical win for the Overlord is game {game}."),
    }
    said = [text.format(game=game) for side, text in texts.items() if (game := tables.typical(side)) is not None]
    return [Paragraph(" ".join([*said, _("To read one, give replay the same seed and options.")]))] if said else []
