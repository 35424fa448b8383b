"""Commands on whole files, and on the settings."""

from __future__ import annotations

from pathlib import PureWindowsPath
from typing import Literal

from sim.api.editing import shelf
from sim.api.editing.cards import boxes
from sim.api.editing.sketch import Sketch, digest
from sim.api.editing.tables import as_text, fold, lengthened, value_at
from sim.app import shortcut
from sim.app.commands.registry import command, order
from sim.app.edits.draft import Draft
from sim.app.opened import MINE, Opened, text_of
from sim.app.store import photos
from sim.app.store.settings import Photo, save_settings
from sim.app.visit import Visit
from sim.errors import InputError
from sim.report.formats.files import file_stem
from sim.report.language import Language, _

_LONGEST_TITLE = 80


@command
def create(visit: Visit, typed: dict[str, str]) -> None:
    title = _title(typed["name"] or _("My scenario"))
    if typed["board"] not in shelf.bundled_boards():
        raise InputError(_("Choose a board."))
    name = visit.desk.folder.create(file_stem(title), shelf.blank_scenario(title, typed["board"]).encode())
    visit.view.go("scenario", f"{MINE}/{name}")


@command
def duplicate(visit: Visit, ref: str) -> None:
    opened = Opened(visit.desk, ref)
    title = _title(_("{title} (copy)").format(title=opened.title))
    name = visit.desk.folder.create(file_stem(title), _retitled(opened, title))
    visit.tell(_("{file} was added to your scenarios.").format(file=f"{name}.toml"))


@command
def rename(visit: Visit, name: str, typed: dict[str, str]) -> None:
    """The file follows the title, unless another file names it."""
    desk, title = visit.desk, _title(typed["name"])
    opened = Opened(desk, f"{MINE}/{name}")
    desk.folder.save(name, _retitled(opened, title), opened.version)
    if not any(desk.folder.path(name) in each.files for each in _sketches(visit)):
        desk.folder.rename(name, file_stem(title))
    visit.view.dialog = ()


@command
def delete(visit: Visit, name: str) -> None:
    entry = visit.desk.folder.trash(name)
    offer = (_("Bring it back"), order(bring_back, entry))
    visit.tell(_("{file} is in the trash.").format(file=f"{name}.toml"), offer)


@command
def bring_back(visit: Visit, entry: str) -> None:
    name = visit.desk.folder.bring_back(entry)
    visit.tell(_("{file} was added to your scenarios.").format(file=f"{name}.toml"))


def import_file(visit: Visit, file: str, data: bytes) -> None:
    """A scenario, or a board or a catalog that scenarios name. One with mistakes is taken, to be mended."""
    if not file.lower().endswith((".toml", ".txt")) or not text_of(data).strip():
        raise InputError(_("This is not a scenario. Choose a .toml file."))
    name = visit.desk.folder.create(PureWindowsPath(file).stem.removesuffix(".toml"), data)
    visit.tell(_("{file} was added to your scenarios.").format(file=f"{name}.toml"))
    sketch = Opened(visit.desk, f"{MINE}/{name}").sketch
    if sketch is None or sketch.is_scenario:
        visit.view.go("scenario", f"{MINE}/{name}")


@command
def speak(visit: Visit, language: Language) -> None:
    visit.view.language = visit.settings.language = language
    save_settings(visit.desk.folder, visit.settings)


@command
def own_box(visit: Visit, box: str, is_owned: bool) -> None:
    settings = visit.settings
    settings.missing_boxes = [each for each in settings.missing_boxes if each != box] + [box] * (not is_owned)
    save_settings(visit.desk.folder, settings)


@command
def own_only(visit: Visit, owned: list[str]) -> None:
    visit.settings.missing_boxes = [box for box in boxes() if box not in owned]
    save_settings(visit.desk.folder, visit.settings)


@command
def add_shortcut(visit: Visit) -> None:
    path = shortcut.add_shortcut(visit.desk.folder.root)
    visit.tell(_("{file} is on your desktop. Open it to start the app.").format(file=path.name))


def photo_key(sketch: Sketch) -> str:
    """A photo serves every scenario on its board."""
    base = value_at(lengthened(("board",), sketch.at("board")), ("base",))
    return fold(base) if as_text(base) else digest(sketch.terrain and sketch.terrain.ids)


def lay_photo(visit: Visit, _file: str, data: bytes, quarter_turns: int = 0) -> None:
    _change_photo(visit, Photo(digest=photos.keep_photo(visit.desk.folder, data, quarter_turns)))


@command
def turn_photo(visit: Visit) -> None:
    if photo := visit.settings.photos.get(photo_key(visit.sketch)):
        lay_photo(visit, "", photos.photo_path(visit.desk.folder, photo.digest).read_bytes(), 1)


@command
def fit_photo(visit: Visit, edge: Literal["left", "top", "right", "bottom"], reach: float) -> None:
    if photo := visit.settings.photos.get(photo_key(visit.sketch)):
        setattr(photo, edge, reach)
        save_settings(visit.desk.folder, visit.settings)


@command
def remove_photo(visit: Visit) -> None:
    _change_photo(visit, None)


def _change_photo(visit: Visit, photo: Photo | None) -> None:
    laid, key = visit.settings.photos, photo_key(visit.sketch)
    old = laid.pop(key, None)
    laid |= {key: photo} if photo else {}
    save_settings(visit.desk.folder, visit.settings)
    if old and all(each.digest != old.digest for each in laid.values()):
        photos.photo_path(visit.desk.folder, old.digest).unlink(missing_ok=True)


def _title(typed: str) -> str:
    if not fold(typed):
        raise InputError(_("Give it a name."))
    return typed.strip()[:_LONGEST_TITLE]


def _retitled(opened: Opened, title: str) -> bytes:
    if opened.sketch is None:
        return opened.data
    draft = Draft(opened.text, opened.read)
    draft.set(("name",), title)
    draft.set(("french",), None)
    if draft.get(("french",)):  # from the file that it extends
        draft.set(("french",), title)
    return opened.encoded(draft.text)


def _sketches(visit: Visit) -> list[Sketch]:
    sketches = []
    for name in visit.desk.folder.names():
        try:
            sketches.append(visit.desk.sketch(text_of(visit.desk.folder.read(name))))
        except InputError:
            continue
    return sketches
