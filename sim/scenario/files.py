"""Finding a scenario or a board by its bundled name or its path."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path, PureWindowsPath

from sim.folders import SCENARIOS
from sim.scenario.confinement import admit
from sim.scenario.text.reading import Source, read_file
from sim.scenario.text.spelling import Index, fold, suggest

BOARDS = SCENARIOS / "boards"
FIRST_BOARDS = ("abandoned-fort", "inn", "pict-village", "ships")
FIRST_SCENARIOS = (
    *("demon-at-the-inn", "final-ritual", "heart-of-darkness", "heist", "ophirs-gold"),
    *("picts", "tigress", "trapped-like-rats", "tutorial"),
)
CARD_KINDS = ("sheets", "tiles", "items", "spells")


def bundled(folder: Path) -> Index[Path]:
    return Index({path.stem: path for path in sorted(folder.glob("*.toml"))})


@cache
def _titled(folder: Path) -> Index[Path]:
    """The bundled files under their English and French titles too. It reads them all, so it is the last resort."""
    index: Index[Path] = Index()
    for name, path in bundled(folder).items():
        tables = read_file(path).tables
        index.add(name, path, (tables.get("name"), tables.get("french")))
    return index


def bundled_scenarios() -> list[str]:
    return list(bundled(SCENARIOS))


def bundled_boards() -> list[str]:
    return list(bundled(BOARDS))


def is_path(name: str) -> bool:
    """Whether it can only be a file's name, and not an id or a title."""
    return bool(set(name) & set("./\\"))


def file_name(path: str | os.PathLike[str]) -> str:
    """As results name a file. They get posted, and a folder would tell who made them."""
    return PureWindowsPath(path).name  # which knows the separators of both systems


def is_bundled(name: str, shelf: Path | None) -> bool:
    return shelf is not None and not is_path(name) and name in bundled(shelf)


def find(name: str, shelf: Path | None, beside: Path) -> Path | None:
    """A bundled name means the bundled file; `picts.toml` or `./picts` is the user's own.

    But authors typed in the later boards and scenarios before these were bundled, and such a file keeps its name.
    """
    # Notepad adds .txt, and Explorer hides it. os.path.isfile, unlike Path.is_file, survives any name.
    spellings = (name, name.replace("\\", "/"), f"{name}.toml", f"{name}.txt", f"{name}.toml.txt")
    own = next((beside / each for each in spellings if os.path.isfile(admit(beside, each))), None)  # noqa: PTH113
    if shelf and is_bundled(name, shelf):
        path = bundled(shelf)[name]
        kind, firsts = ("board", FIRST_BOARDS) if shelf == BOARDS else ("scenario", FIRST_SCENARIOS)
        return own if own and path.stem not in firsts and kind_of_file(read_file(own)) == kind else path
    return own or (_titled(shelf).get(name) if shelf and not is_path(name) else None)


def suggest_file(name: str, shelf: Path | None, beside: Path) -> str:
    names = list(bundled(shelf)) if shelf else []
    try:
        folder = Path(name).parent
        files = [str(folder / path.name) for path in sorted((beside / folder).glob("*.toml"))]
    except (OSError, ValueError):
        files = []
    titles = _titled(shelf).spellings if shelf else []
    return suggest(name, [*titles, *files], names or files)


def kind_of_file(source: Source) -> str:
    """`scenario`, `board` or `catalog`, as its keys suggest."""
    keys = set(map(fold, source.tables))
    if keys & {"areas", "boards"} and not keys & {"board", "extends", "heroes"}:
        return "board"
    return "catalog" if keys & set(CARD_KINDS) and keys <= {"format", "sources", *CARD_KINDS} else "scenario"
