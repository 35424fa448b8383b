"""One document out of a file, what it extends, its variant, the settings, and its board and catalog files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sim.folders import SCENARIOS
from sim.messages import Message
from sim.scenario.files import BOARDS, CARD_KINDS, bundled, find, is_bundled
from sim.scenario.including import include_laid_boards, read_named
from sim.scenario.settings import Setting, parse_setting
from sim.scenario.starts import STARTS
from sim.scenario.text.document import Document, Layer, folded, merged, value_at
from sim.scenario.text.mistakes import KeyPath, Mistake, ScenarioError, shorten
from sim.scenario.text.reading import Source, Tables, read_file
from sim.scenario.text.spelling import Index, find_key, fold, slug, suggest
from sim.scenario.text.tables import describe, listed

MAX_FILES = 8
MAX_VARIANTS = 50
# A setting for an entry that is not there would add one that nothing uses, and hide the misspelling.
_NAMED_ENTRIES = (
    "heroes",
    "allies",
    "units",
    "things",
    "doors",
    "counters",
    "secrets",
    "actions",
    "special",
    "modifiers",
    "events",
)


@dataclass(frozen=True)
class Assembly:
    document: Document
    variant: str | None
    variants: dict[str, str]  # id: description


def assemble(source: Source, variant: str | None, parsed: Sequence[Setting]) -> Assembly:
    document = _extended(source, ())
    for setting in parsed:
        if fold(setting.keys[0]) in ("variant", "variants"):
            _apply(document, setting)
    chosen, variants = _choose_variant(document, variant)
    _include_catalogs(document)
    for setting in parsed:
        if fold(setting.keys[0]) not in ("variant", "variants"):
            _apply(document, setting)
            _remove_unwanted(document)
            _include_catalogs(document)
    _include_board(document)
    for key in ("extends", "variant", "variants"):
        if _take(document, key) is not None:
            cause = Message("{key} belongs at the top of the file itself", key=key)
            document.refuse((key,), cause)
    return Assembly(document, chosen, variants)


def parse_settings(settings: Sequence[str]) -> list[Setting]:
    parsed: list[Setting] = []
    mistakes: list[Mistake] = []
    for text in [settings] if isinstance(settings, str) else settings:
        try:
            parsed.append(parse_setting(text))
        except ScenarioError as error:
            mistakes += error.mistakes
    if mistakes:
        raise ScenarioError(mistakes)
    return parsed


def _take(document: Document, key: str) -> Any:
    return document.tables.pop(find_key(document.tables, key) or key, None)


def _extended(source: Source, children: tuple[Source, ...]) -> Document:
    document = Document.of(source)
    name = _take(document, "extends")
    if name is None:
        _remove_unwanted(document)
        return document
    if len(children) >= MAX_FILES:
        cause = Message("this file extends itself, or a chain of more than {most} files", most=MAX_FILES)
        raise ScenarioError([document.place(("extends",), cause)])
    base = _extended(read_named(document, ("extends",), name, SCENARIOS, Message("scenario")), (*children, source))
    _overlay(base, document.tables, document.layers)
    return base


def _overlay(document: Document, changes: Tables, layers: list[Layer]) -> None:
    if isinstance(value_at(changes, ("board",)), dict):
        _lengthen_board(document)
    document.tables = merged(document.tables, changes)
    document.layers += layers
    _remove_unwanted(document)


def _lengthen_board(document: Document) -> None:
    key = find_key(document.tables, "board")
    if key and isinstance(document.tables[key], str):
        document.tables[key] = {"base": document.tables[key]}


def _remove_unwanted(document: Document) -> None:
    unwanted = _take(document, "without")
    for number, dotted in enumerate([] if unwanted is None else listed(unwanted)):
        *around, last = str(dotted).split(".")
        table = value_at(document.tables, tuple(around))
        if isinstance(table, dict) and (key := find_key(table, last)):
            del table[key]
        else:
            hint = suggest(last, table) if isinstance(table, dict) else Message('Name a key, such as "heroes.conan".')
            document.refuse(
                ("without", number), Message("there is no key {dotted} to leave out", dotted=describe(dotted)), hint
            )


def _choose_variant(document: Document, asked: str | None) -> tuple[str | None, dict[str, str]]:
    stated, tables = _take(document, "variant"), _take(document, "variants") or {}
    if not isinstance(tables, dict) or not all(isinstance(each, dict) for each in tables.values()):
        raise ScenarioError([document.place(("variants",), Message("expected tables such as [variants.four-heroes]"))])
    if len(tables) > MAX_VARIANTS:
        raise ScenarioError(
            [document.place(("variants",), Message("a scenario can have at most {most} variants", most=MAX_VARIANTS))]
        )
    known = Index({slug(name): changes for name, changes in tables.items()})
    descriptions = {name: str(value_at(changes, ("description",)) or "") for name, changes in known.items()}
    name = stated if asked is None else asked
    if name is None:
        return None, descriptions
    chosen = known.id_of(str(name))
    if chosen is None:
        document.refuse(
            () if asked else ("variant",),
            Message("there is no variant {name}", name=describe(name)),
            known.suggest(str(name)),
        )
        raise ScenarioError(document.mistakes)
    layers = [Layer(layer.source, inside=("variants", chosen)) for layer in document.layers]
    changes = {key: value for key, value in known[chosen].items() if fold(key) != "description"}
    _overlay(document, changes, layers)
    return chosen, descriptions


def _apply(document: Document, setting: Setting) -> None:
    if fold(setting.keys[0]) == "board" and len(setting.keys) > 1:
        _lengthen_board(document)
        _include_board(document)
    holder: Any = document.tables
    path: KeyPath = ()
    for number, key in enumerate(setting.keys, 1):
        part = _part(document, setting, holder, path, key)
        if part is None:
            return
        path += (part,)
        old = holder[part] if isinstance(part, int) else holder.get(part)
        if number == len(setting.keys):
            _keep_start(path, old, is_new=False)
            holder[part] = merged(old, setting.value, *setting.keys)
        elif old is None or isinstance(old, dict | list):
            inner = {} if old is None else old
            _keep_start(path, inner, is_new=old is None)
            holder[part] = holder = inner  # left to right: the old holder gets the new one
        else:
            document.mistakes.append(
                setting.refusal(
                    Message("{key} has no keys inside it", key=key), Message("Set {key} as a whole.", key=key)
                )
            )
            return
    document.layers.append(Layer(setting.source(path)))


def _keep_start(path: KeyPath, entry: Any, *, is_new: bool) -> None:
    """A setting changes an expansion's card. It must not make the table whole, and so a card of the author's own."""
    start = STARTS.get(str(folded(path)[0])) if len(path) == 2 and isinstance(entry, dict) else None
    if start is None or find_key(entry, start.pointer) or (start.is_whole(entry) and not is_new):
        return
    if path[1] in start.shelf and path[1] not in start.shelf.originals:
        entry[start.pointer] = path[1]


def _part(document: Document, setting: Setting, holder: Any, path: KeyPath, key: str) -> str | int | None:
    """Where `key` is in the holder, or None after noting the mistake."""
    if isinstance(holder, list):
        if key.isdecimal() and len(key) < 6 and 1 <= int(key) <= len(holder):
            return int(key) - 1
        refusal = setting.refusal(
            Message("{key} is a list", key=path[-1]),
            Message("Set it whole, or one entry from 1 to {count}.", count=len(holder)),
        )
    elif (found := find_key(holder, key)) is not None:
        return found
    else:
        known = _entries_allowed(document, folded(path), holder)
        whole_table = isinstance(setting.value, dict) and len(path) + 1 == len(setting.keys)
        if known is None or whole_table:
            return key
        if known_id := known.id_of(key):
            return next((each for each in holder if known.id_of(each) == known_id), known_id)
        refusal = setting.refusal(
            Message('there is no "{key}" in {other}', key=shorten(key), other=path[-1]), known.suggest(key)
        )
    document.mistakes.append(refusal)
    return None


def _entries_allowed(document: Document, path: KeyPath, holder: Tables) -> Index[Any] | None:
    """The names that a setting may use in this table; None where the models check the keys."""
    known: Index[Any] = Index()
    if len(path) == 1 and path[0] in CARD_KINDS:
        shelf = STARTS[str(path[0])].shelf
        known = shelf.originals_as(str)
        for name in holder:
            if name not in known:
                known.add(name, name)
        return shelf.fill_up(known, str)
    if path == ("board", "areas"):
        board = value_at(document.tables, ("board",))
        known = Index(dict.fromkeys([*_area_ids(value_at(board, ("base",))), *_area_ids(board)]))
    elif not (len(path) == 1 and path[0] in _NAMED_ENTRIES) and path[-1:] != ("choices",):
        return None
    for name, entry in holder.items():
        if name not in known:
            known.add(name, entry)
    return known


def _area_ids(board: Any) -> list[str]:
    """Of a bundled board's name, or of a board's tables."""
    tables = read_file(bundled(BOARDS)[board]).tables if isinstance(board, str) else board
    areas, laid = (each if isinstance(each := value_at(tables, (key,)), dict) else {} for key in ("areas", "boards"))
    inner = [(key, name) for key, each in laid.items() for name in _area_ids(value_at(each, ("board",)) or each)]
    uses = Counter(name for _, name in inner)
    return [*areas, *(f"{key}-{name}" for key, name in inner), *(name for name in uses if uses[name] == 1)]


def _include_catalogs(document: Document) -> None:
    """An author's cards go under the scenario's own tables, which so override them, as a later file does."""
    names = _take(document, "catalog")
    for number, name in reversed(list(enumerate([] if names is None else listed(names)))):
        source = read_named(document, ("catalog", number), name, None, Message("catalog file"))
        file = Document.of(source)
        allowed = Index(dict.fromkeys(("format", "sources", *CARD_KINDS)))
        for key in source.tables:
            if key not in allowed:
                document.mistakes.append(file.place((key,), Message("unknown key"), allowed.suggest(key)))
        cards = {key: value for key, value in source.tables.items() if fold(key) in CARD_KINDS}
        document.tables = merged(cards, document.tables)
        document.layers.insert(0, Layer(source))


def _include_board(document: Document) -> None:
    """A bundled board stays a name; an author's board file is copied in."""
    board = value_at(document.tables, ("board",))
    name = board if isinstance(board, str) else value_at(board, ("base",))
    if isinstance(name, str) and not _means_bundled_board(name, document.origin(("board", "base"))[0]):
        try:
            source = read_named(document, ("board", "base"), name, BOARDS, Message("board"))
        except ScenarioError as error:  # the other keys can still be checked
            document.mistakes += error.mistakes
            document.drop(("board",))
            document.tables["board"] = {}
            return
        set_board_base(document, source)
    elif isinstance(name, dict):
        include_laid_boards(document, ("board", "base"))
    include_laid_boards(document, ("board",))


def _means_bundled_board(name: str, source: Source) -> bool:
    return is_bundled(name, BOARDS) and (source.stored or find(name, BOARDS, source.folder) == bundled(BOARDS)[name])


def set_board_base(document: Document, source: Source) -> None:
    _lengthen_board(document)
    board = value_at(document.tables, ("board",))
    board[find_key(board, "base")] = merged(None, source.tables)
    document.layers.append(Layer(source, at=("board", "base")))
    include_laid_boards(document, ("board", "base"))
