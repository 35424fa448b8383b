"""What an author may want to change: a play that always serves, a hero who is not needed, a card that lies unused."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from sim.report.formats.document import Block, Cell, Details, Heading, Note, Paragraph, Percent, Table, bullets
from sim.report.language import _, contracted, grouped
from sim.report.results.run_tables import RunTables
from sim.report.results.uses import neglected
from sim.report.words.deeds import clause, piece_name
from sim.report.words.provenance import span
from sim.report.words.rules import both
from sim.scenario.load import LoadedScenario
from sim.study.story.telling import Story


class Flag(NamedTuple):
    kind: Literal["idle_hero", "one_play", "unused", "untaken"]
    text: str


def flags(story: Story, tables: RunTables) -> list[Flag]:
    return [*_idle_heroes(tables.scenario, story), *_ruts(tables.scenario, story), *_neglect(tables)]


def flags_section(story: Story, tables: RunTables) -> Iterator[Block]:
    found = flags(story, tables)
    yield Heading(_("What may need changing"), 2)
    yield from bullets(flag.text for flag in found) or [Paragraph(_("These games raise no flag."))]
    if any(flag.kind in ("unused", "untaken") for flag in found):
        yield Note(_("That these players left something alone is no proof that it is never worth using."))
    if story.idlers:
        note = _(
            "An idle hero is Cautious in every turn: he defends himself, and does nothing else. The others were not "
            "trained to do without him, so he may matter less than this says."
        )
        yield Details([_idlers_table(tables.scenario, story), Note(note)], _("What each hero is worth"))


def _idle_heroes(scenario: LoadedScenario, story: Story) -> Iterator[Flag]:
    slight = [idler for idler in story.idlers if idler.hardly_matters]
    if slight and len(slight) == len(story.idlers):
        least = Percent(min(idler.idle_wins / idler.games for idler in slight), 0)
        text = _("No single hero is needed: whichever of them idles, the heroes still win {rate} or more.")
        yield Flag("idle_hero", text.format(rate=least))
        return
    text = _("{hero} is hardly needed: the heroes win {idle} of {games} games with {hero} idle, and {rate} otherwise.")
    for idler in slight:
        rates = {"idle": Percent(idler.idle_wins / idler.games, 0), "rate": Percent(idler.wins / idler.games, 0)}
        yield Flag("idle_hero", text.format(hero=piece_name(scenario, idler.hero), games=grouped(idler.games), **rates))


def _ruts(scenario: LoadedScenario, story: Story) -> Iterator[Flag]:
    texts = (
        _("One play is in nearly all the heroes' wins ({share}): {deeds}."),
        _("One play is in nearly all the Overlord's wins ({share}): {deeds}."),
    )
    for ways, text in zip(story.sides, texts, strict=True):
        if ways.rut:
            said = contracted(both(clause(scenario, deed) for deed in ways.rut.deeds))
            yield Flag("one_play", text.format(share=Percent(ways.rut.games / ways.wins, 0), deeds=said))


def _neglect(tables: RunTables) -> Iterator[Flag]:
    unused, untaken = neglected(tables)
    kinds = [
        f"{', '.join(name for _kind, name in names)} ({kind})" for kind, names in groupby(unused, lambda each: each[0])
    ]
    if kinds:
        yield Flag("unused", _("Used less than once in 100 games: {names}.").format(names=_("; ").join(kinds)))
    if untaken:
        yield Flag("untaken", _("Picked up less than once in 100 games: {names}.").format(names=", ".join(untaken)))


def _idlers_table(scenario: LoadedScenario, story: Story) -> Table:
    rows: list[list[Cell]] = [
        [
            piece_name(scenario, idler.hero),
            idler.games,
            *(Percent(wins / idler.games, 1) for wins in (idler.wins, idler.idle_wins)),
            span(idler.loss, signed=True),
        ]
        for idler in story.idlers
    ]
    return Table([_("hero"), _("games"), _("heroes win"), _("with this hero idle"), _("points lost")], rows)
