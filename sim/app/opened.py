"""One scenario, as it stands at the time of one request."""

from __future__ import annotations

from functools import cached_property, lru_cache

from sim.api.editing import shelf
from sim.api.editing.findings import Remark, Verdict, Words, mistakes_of
from sim.api.editing.sketch import Sketch
from sim.api.editing.tables import KeyPath, decode, folded
from sim.app.desk import Desk
from sim.app.jobs.lane import Job
from sim.app.store.history import History, digest_of
from sim.errors import InputError
from sim.report.language import _

MINE, BUNDLED = "mine", "bundled"

_LOOK_BACK = 30  # versions, for one that can be read


class Opened:
    """`ref` is `mine/NAME` or `bundled/NAME`. A bundled scenario has no history."""

    def __init__(self, desk: Desk, ref: str, variant: str = "") -> None:
        self._desk, self.ref, self._variant = desk, ref, variant or None
        home, _slash, self.name = ref.partition("/")
        self.history: History | None = None
        if home == MINE:
            self.data, self.history = desk.folder.open(self.name)
        elif self.name in shelf.bundled_scenarios():
            self.data = shelf.bundled_scenarios()[self.name].read_bytes()
        else:
            raise InputError(_("There is no such scenario."))
        self.version, self.text = digest_of(self.data), text_of(self.data)
        self.sketch: Sketch | None = None
        self.unreadable: list[Remark] = []
        try:
            self.sketch = self.read(self.text)
        except InputError as error:
            self.unreadable = mistakes_of(error)

    def read(self, text: str) -> Sketch:
        plain = self._desk.sketch(text)
        return self._desk.sketch(text, self._variant) if self._variant in plain.variants else plain

    def encoded(self, text: str) -> bytes:
        """With the file's own line endings. A text that is unchanged keeps its very bytes."""
        if text == self.text:
            return self.data
        return (text.replace("\n", "\r\n") if "\r\n" in decode(self.data or b" ", "") else text).encode(
            errors="replace"
        )

    def earlier(self, digest: str | None) -> Sketch | None:
        try:
            return self.read(text_of(self.history.content(digest))) if self.history and digest else None
        except (InputError, OSError):
            return None

    @cached_property
    def shown(self) -> Sketch | None:
        """While the text cannot be read, the board shows the last that could."""
        versions = reversed(self.history.log.versions[-_LOOK_BACK:]) if self.history else ()
        return self.sketch or next(filter(None, (self.earlier(each.digest) for each in versions)), None)

    @property
    def file(self) -> str:
        return f"{self.name}.toml"

    @property
    def title(self) -> str:
        return self.shown.title if self.shown else self.name

    @cached_property
    def review(self) -> Job | None:
        workshop, root = self._desk.workshop, self._desk.folder.root
        return workshop.review(self.ref, self.text, root, self.sketch) if self.sketch else None

    @cached_property
    def remarks(self) -> list[Remark]:
        """Mistakes first. A blank, and a scenario with no hero yet, are told more kindly than the loader does."""
        if self.sketch is None or self.review is None:
            return self.unreadable
        rough = self._desk.results.verdict(self.sketch.fingerprint, "rough")
        found = [*self._desk.workshop.remarks.get(self.ref, ()), *(rough.remarks if rough else ())]
        if not self.sketch.entries("heroes"):
            found = [each for each in found if folded(each.path) not in ((), ("heroes",))]
        blank = Words.of(lambda: _("Choose what goes here."))
        return [
            each.model_copy(update={"text": blank}) if each.is_mistake and self.sketch.at(*each.path) == "" else each
            for each in found
        ]

    def remarks_in(self, path: KeyPath) -> list[Remark]:
        return [each for each in self.remarks if each.concerns(path)]

    @property
    def is_playable(self) -> bool:
        """As far as is known: its review may be under way."""
        mistakes = [each for each in self.remarks if each.is_mistake]
        return bool(self.sketch and self.sketch.entries("heroes") and not mistakes)

    def verdict(self, kind: str) -> Verdict | None:
        return self._desk.results.verdict(self.sketch.fingerprint, kind) if self.sketch else None

    def last_verdict(self) -> tuple[Verdict | None, bool]:
        """The best one of this version, or else the latest that it had; and whether it is this version's."""
        results = self._desk.results
        if self.sketch and (verdict := results.best(self.sketch.fingerprint)):
            return verdict, True
        earlier = self.history.log.studied.get("rough") if self.history else None
        return results.best(earlier) if earlier else None, False


@lru_cache(maxsize=256)
def text_of(data: bytes) -> str:
    """As a text area holds it."""
    return decode(data, "").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n") if data else ""
