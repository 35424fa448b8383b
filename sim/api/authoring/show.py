"""Showing one scenario, board, card or policy."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.ai.weights import WEIGHTS
from sim.api.authoring.catalog import CARDS, KINDS, Entry, kind_called, shelf, table_of
from sim.api.door import guarded
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Block, Document, Heading, Note, Paragraph, Table, bullets
from sim.report.formats.files import file_stem, write_files
from sim.report.formats.result import FORMAT, Result
from sim.report.language import _
from sim.report.words.boxes import box_name
from sim.report.words.glossary import translated
from sim.report.words.ground import board_sheet
from sim.report.words.provenance import warning_notes
from sim.report.words.sheet import scenario_sheet, scenario_title
from sim.report.words.skills import skill_effect
from sim.scenario.boards import load_board
from sim.scenario.files import find, kind_of_file
from sim.scenario.load import find_scenario, load_scenario
from sim.scenario.text.mistakes import shorten
from sim.scenario.text.reading import Tables, read_file
from sim.scenario.text.spelling import Index
from sim.study.checking.quick import as_results_say, quick_warnings

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart
    from sim.report.pages.page import Part


@dataclass(frozen=True)
class _Subject:
    kind: str
    id: str
    stated: Tables
    blocks: Callable[[], list[Block]]  # called when it is printed, in the language of that moment
    picture: Callable[[], Chart] | None = None
    caveats: Sequence[str] = ()
    warnings: Sequence[str] = ()


def show(
    name: str | os.PathLike[str],
    kind: str | None = None,
    *,
    variant: str | None = None,
    settings: Sequence[str] = (),
    out: str | os.PathLike[str] | None = None,
) -> Shown:
    """A scenario as a sheet to play from; or a board, a hero, a tile, an item, a spell, a skill or a policy.

    name: an id, an English or French name, or the file of a scenario or a board.
    kind: one of those of `list`, for a name that several things have.
    out: a folder in which to write it as a page to print, with its picture.
    """
    subjects = _look_up(name, None if kind is None else kind_called(kind), variant, settings)
    if (variant or settings) and subjects[0].kind != "scenarios":
        raise InputError(
            Message("only a scenario has variants and settings, and {name} is not one", name=os.fspath(name))
        )
    result = Shown(subjects)
    if out is not None:
        result.files += result.save(out)
    return result


def _look_up(
    name: str | os.PathLike[str], kind: str | None, variant: str | None, settings: Sequence[str]
) -> list[_Subject]:
    text, shelves = os.fspath(name), [shelf(each) for each in ([kind] if kind else KINDS)]
    is_path = not isinstance(name, str) or bool(set(text) & set("./\\:"))
    entries = sorted((each[text] for each in shelves if text in each), key=lambda entry: not entry.is_original)
    is_own_file = kind in (None, "scenarios", "boards") and (is_path or find(text, None, Path()))
    if not is_path and entries and (entries[0].is_original or not is_own_file):
        if entries[0].kind == "scenarios":
            return [_scenario(entries[0].id, variant, settings)]
        return [_board(entry.id) if entry.kind == "boards" else _entry(entry) for entry in entries]
    if is_own_file:
        path = find_scenario(name if isinstance(name, str) else Path(name))[0]
        match kind_of_file(read_file(path)):
            case "board":
                return [_board(str(path.absolute()))]
            case "catalog":
                raise InputError(
                    Message("{path} is a catalog. Show a scenario that uses it, to see its cards.", path=path)
                )
        return [_scenario(name if isinstance(name, str) else Path(name), variant, settings)]
    known: Index[None] = Index()
    for entry in (entry for each in shelves for entry in each.values()):
        known.add(entry.id, None, [entry.stated.get("french")])
    hint = known.suggest(text)
    hint = hint if kind or hint.startswith("Did") else Message("conan-sim list names all that there is.")
    raise InputError(Message('there is nothing called "{text}". {hint}', text=shorten(text), hint=hint))


def _scenario(given: str | Path, variant: str | None, settings: Sequence[str]) -> _Subject:
    scenario = load_scenario(given, variant=variant, settings=settings)
    warnings = as_results_say(quick_warnings(scenario))

    def sheet() -> list[Block]:
        title, description, *rest = scenario_sheet(scenario)
        return [title, description, *warning_notes(warnings), *rest]

    def picture() -> Chart:
        from sim.report.charts.boards.picture import setup_picture

        return setup_picture(scenario, scenario_title(scenario))

    key = "-".join(filter(None, (Path(scenario.label).stem, scenario.variant)))
    return _Subject("scenarios", key, scenario.resolved, sheet, picture, scenario.caveats, warnings)


def _board(given: str) -> _Subject:
    board = load_board(given)

    def picture() -> Chart:
        from sim.report.charts.boards.picture import board_picture

        return board_picture(board)

    stated = read_file(Path(given)).tables if os.path.isabs(given) else shelf("boards")[given].stated  # noqa: PTH117
    caveats = [board.estimated] if board.estimated else []
    return _Subject("boards", Path(given).stem, stated, lambda: board_sheet(board), picture, caveats)


def _entry(entry: Entry) -> _Subject:
    describe = _card if entry.kind in CARDS else _box if entry.kind == "boxes" else _policy
    return _Subject(entry.kind, entry.id, entry.stated, lambda: describe(entry))


def _card(entry: Entry) -> list[Block]:
    card, skills = entry.stated, shelf("skills")
    facts = [_("In a file: {id}.").format(id=entry.id)]
    facts += [_("In French: {name}.").format(name=card["french"])] if "french" in card else []
    facts += [_("Box: {box}.").format(box=", ".join(map(box_name, entry.boxes)))] if entry.boxes else []
    facts += [_("Source: {source}.").format(source=card["source"])] if "source" in card else []
    others = [each.id for each in shelf(entry.kind).values() if each != entry and _printed(each) == _printed(entry)]
    facts += [_("Other cards of this name: {ids}.").format(ids=", ".join(others))] * bool(others)
    its_skills = [skills[each if isinstance(each, str) else each["name"]] for each in card.get("skills", ())]
    effects = [f"{translated(skill.stated['name'])}: {skill_effect(skill.id)}" for skill in its_skills]
    doubts = [
        _("Unconfirmed: {key} ({why}).").format(key=translated(key), why=translated(why))
        for key, why in card.get("unconfirmed", {}).items()
    ]
    blocks: list[Block] = [
        Heading(translated(entry.row()["name"])),
        Paragraph(" ".join(facts)),
        table_of(entry.kind, [entry]),
    ]
    return [*blocks, *bullets(effects), *map(Note, doubts)]


def _printed(entry: Entry) -> str:
    """The name on the card, without what the catalog adds in brackets to tell it from another."""
    return str(entry.stated["name"]).partition(" (")[0]


def _box(entry: Entry) -> list[Block]:
    name = box_name(entry.id)
    hint = _("For its cards, try: conan-sim list --box {box}").format(box=entry.id)
    return [Heading(name), table_of(entry.kind, [entry]), Paragraph(hint)]


def _policy(entry: Entry) -> list[Block]:
    policy = entry.stated
    blocks: list[Block] = [Heading(entry.id)]
    blocks += [Paragraph(translated(text)) for key in ("description", "details") if (text := policy.get(key))]
    changed = policy.get("heroes", {}) | policy.get("overlord", {})
    names = changed or (WEIGHTS if entry.id == "seasoned" else ())
    rows = [
        (name, WEIGHTS[name].side, f"{changed.get(name, WEIGHTS[name].default):g}", _(WEIGHTS[name].meaning))
        for name in names
    ]
    return blocks + [Table([_("weight"), _("side"), _("value"), _("meaning")], rows)] * bool(rows)


class Shown(Result):
    """A name may stand for several things, such as a hero and an ally's tile."""

    def __init__(self, subjects: Sequence[_Subject]) -> None:
        self._subjects = subjects
        self.kind, self.caveats = subjects[0].kind, list(subjects[0].caveats)
        self.warnings = list(subjects[0].warnings)
        self.files: list[Path] = []  # written because of `out`

    @property
    def table(self) -> pl.DataFrame:
        """The first table that it prints, as a polars table."""
        import polars as pl

        table = next((block for block in self.document() if isinstance(block, Table)), Table([], []))
        return pl.DataFrame(table.rows, schema=table.columns, orient="row", infer_schema_length=None)

    def to_dict(self) -> dict[str, Any]:
        entries = [{"kind": each.kind, "id": each.id, "stated": each.stated} for each in self._subjects]
        return {"format": FORMAT, "entries": entries, "caveats": self.caveats, "warnings": self.warnings}

    def document(self) -> Document:
        return [block for subject in self._subjects for block in subject.blocks()]

    def chart(self) -> Chart:
        """The board or the set-up, as a matplotlib figure."""
        if (picture := self._subjects[0].picture) is None:
            raise InputError(Message("only a scenario or a board has a picture"))
        return picture()

    @guarded
    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write a page to print and any picture, in place of earlier files of the same names."""
        from sim.report.pages.page import page_files

        return write_files(folder, page_files(file_stem(self._subjects[0].id), self._page()))

    def _page(self) -> list[Part]:
        from sim.report.pages.page import Picture

        parts: list[Part] = list(self.document())
        if self._subjects[0].picture:
            parts.insert(2, Picture(file_stem(self._subjects[0].id), self.chart()))
        return parts
