"""One request of one tab: what a command changes, and what a page is drawn from."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sim.api.editing.sketch import Sketch, Subject
from sim.app.desk import Desk
from sim.app.edits.draft import Draft
from sim.app.opened import MINE, Opened
from sim.app.store.history import Origin, digest_of
from sim.app.store.settings import Settings, load_settings
from sim.app.view import View
from sim.errors import InputError
from sim.report.language import _


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    offer: tuple[str, list[Any]] | None = None  # a button: its label and its command


class Visit:
    def __init__(self, desk: Desk, view: View, held: Collection[str] = ()) -> None:
        self.desk, self.view = desk, view
        self.held = held  # the keys of the large parts that the tab already has
        self.notice: Notice | None = None
        self._opened: tuple[tuple[str, str], Opened] | None = None

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.desk.folder)

    @property
    def opened(self) -> Opened:
        key = self.view.scenario, self.view.variant
        if self._opened is None or self._opened[0] != key:
            self._opened = key, Opened(self.desk, *key)
        return self._opened[1]

    @property
    def sketch(self) -> Sketch:
        if self.opened.shown is None:
            raise InputError(_("The file's text has a mistake. Mend it in the Text tab first."))
        return self.opened.shown

    def subject(self, study: str | None = None) -> Subject:
        """The scenario for a job, with a study's saved result if it has one."""
        saved = self.desk.results.saved(self.sketch.fingerprint, study) if study else None
        kept = saved if saved and saved.is_file() else None
        return Subject(self.sketch.tables, self.opened.file, self.sketch.variant, kept)

    def tell(self, text: str, offer: tuple[str, list[Any]] | None = None) -> None:
        self.notice = Notice(text, offer=offer)

    @contextmanager
    def editing(self) -> Iterator[Draft]:
        """All that is done to the draft is one version, and one step to undo."""
        opened = self.opened
        if opened.sketch is None:
            raise InputError(_("The file's text has a mistake. Mend it in the Text tab first."))
        draft = Draft(opened.text, opened.read)
        yield draft
        self.save(opened.encoded(draft.text))

    def save(self, data: bytes, origin: Origin = "edit") -> None:
        """The first change to a bundled scenario makes the user's own copy."""
        opened, folder, view = self.opened, self.desk.folder, self.view
        if data == opened.data:
            return
        self._opened, name = None, opened.name
        if opened.history is None:
            name = folder.create(opened.name, opened.data)
            view.scenario, view.version = f"{MINE}/{name}", opened.version
            self.tell(_("You are now changing your own copy, {file}.").format(file=f"{name}.toml"))
        folder.save(name, data, view.version, origin)
        view.version = digest_of(data)
