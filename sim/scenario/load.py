"""Loading a scenario: from a name, a path, a text or plain tables, to the engine's record."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.engine.state.scenario import Scenario
from sim.folders import SCENARIOS
from sim.messages import Message
from sim.scenario.assembly import assemble
from sim.scenario.boards import Board
from sim.scenario.compiler.run import compile_scenario
from sim.scenario.files import find, suggest_file
from sim.scenario.filling import fill_in
from sim.scenario.models.cards import Item, Spell
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.names import Named, Names
from sim.scenario.plans import Plans
from sim.scenario.shifts import plain_settings
from sim.scenario.text.document import Document, value_at
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError
from sim.scenario.text.reading import Source, Tables, check_format, check_nesting, read_file, read_text
from sim.scenario.text.tables import check
from sim.scenario.vocabulary import Vocabulary


@dataclass(frozen=True)
class LoadedScenario:
    record: Scenario = field(repr=False)
    names: Names = field(repr=False)
    vocabulary: Vocabulary = field(repr=False)
    model: ScenarioFile = field(repr=False)  # every hero, unit and card complete, filled in from the catalog
    resolved: Tables = field(repr=False)  # needs no other file; `load_tables` gives the same record from it
    board: Board = field(repr=False)
    plans: Plans = field(repr=False)
    cards: dict[Named, Item | Spell] = field(repr=False)  # those in play
    label: str  # the file, as messages name it
    variant: str | None  # the one played
    variants: dict[str, str]  # all of them, with their descriptions
    settings: list[str]  # as results show them: worked out where they add or count models, and with no folder
    caveats: tuple[str, ...]  # sentences for every result: estimates and unconfirmed figures in use
    warnings: tuple[Mistake, ...]  # what loading noticed: legal, but unlikely to be meant
    _document: Document = field(repr=False)

    def warning(self, key: KeyPath, cause: str, suggestion: str = "") -> Mistake:
        """A remark placed at a key's file and line: a `Named.key`, or a path like `("heroes", "conan", "items")`."""
        return self._document.place(key, cause, suggestion)

    def states(self, key: KeyPath) -> bool:
        """Whether the author wrote this key, and it was not filled in from the catalog."""
        return value_at(self.resolved, key) is not None


def load_scenario(
    name_or_path: str | Path, *, variant: str | None = None, settings: Sequence[str] = ()
) -> LoadedScenario:
    """A bundled scenario or a file, perhaps with a variant after a colon: `picts:four-heroes`."""
    path, suffix = find_scenario(name_or_path)
    return load_source(read_file(path), variant or suffix, settings)


def load_text(
    text: str, *, variant: str | None = None, settings: Sequence[str] = (), folder: Path = Path()
) -> LoadedScenario:
    """`folder` is where the files that the text names are looked for."""
    return load_source(read_text(text, "scenario.toml", folder), variant, settings)


def load_tables(
    tables: Tables,
    *,
    variant: str | None = None,
    settings: Sequence[str] = (),
    label: str = "scenario",
    brief_endings: bool = False,
) -> LoadedScenario:
    """From what a TOML or JSON parser gives, such as a stored `LoadedScenario.resolved`."""
    check_nesting(tables, label)
    source = Source(label, tables, stored=True)
    check_format(source)
    return load_source(source, variant, settings, brief_endings=brief_endings)


def find_scenario(name_or_path: str | Path) -> tuple[Path, str | None]:
    """The file, and the variant named after a colon."""
    name, shelf = str(name_or_path), None if isinstance(name_or_path, Path) else SCENARIOS
    if name.lower().endswith(".py"):
        raise ScenarioError(
            [Mistake(name[:300], None, Message("this is a policy"), Message("Give it to --heroes or --overlord."))]
        )
    if path := find(name, shelf, Path()):
        return path, None
    stem, _, variant = name.rpartition(":")
    has_variant = len(stem) > 1 and not set(variant) & set("/\\")  # not so in C:\scenario.toml
    if has_variant and (path := find(stem, shelf, Path())):
        return path, variant or None
    missing = stem if has_variant else name
    hint = suggest_file(missing, SCENARIOS, Path())
    raise ScenarioError([Mistake(missing[:300], None, Message("there is no such scenario or file"), hint)])


def load_source(
    source: Source, variant: str | None, settings: Sequence[str], *, brief_endings: bool = False
) -> LoadedScenario:
    plain = plain_settings(source, variant, settings)
    assembly = assemble(source, variant, plain)
    document = assembly.document
    resolved = copy.deepcopy(document.tables)
    fill_in(document)
    model = check(ScenarioFile, document)
    if document.was_dropped(("board",)):  # every area named would be one more mistake
        document.raise_mistakes()
    build, plans = compile_scenario(document, model, brief_endings)
    return LoadedScenario(
        record=build.record,
        names=build.names,
        vocabulary=Vocabulary(
            build.groups, build.regions, build.piece_tags, build.area_tags, build.tiles, build.counters, build.modifiers
        ),
        model=model,
        resolved=resolved,
        board=build.board,
        plans=plans,
        cards={kit.label: kit.card for kit in build.kits},
        label=source.label,
        variant=assembly.variant,
        variants=assembly.variants,
        settings=[each.text for each in plain],
        caveats=tuple(build.caveats),
        warnings=tuple(dict.fromkeys(build.warnings)),
        _document=document,
    )
