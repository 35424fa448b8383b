"""What the results of played games share."""

from __future__ import annotations

import logging
import os
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from sim.api.door import guarded
from sim.errors import InputError, Interrupted, Unsaved
from sim.messages import Message
from sim.report.formats.files import write_files
from sim.report.formats.result import Result
from sim.report.formats.sheets import frame, sheets
from sim.report.language import _
from sim.report.words.provenance import setup_dict
from sim.study import saved
from sim.study.core import Study
from sim.study.folder import all_or_none
from sim.study.saved import Setup

if TYPE_CHECKING:
    import polars as pl

    from sim.report.charts.style import Chart
    from sim.report.pages.page import Part

log = logging.getLogger("sim.study")

F = TypeVar("F")


class StudyResult(Result, Generic[F]):
    """Made from plain data alone, so that a saved result shows just what a fresh one does."""

    _kind: ClassVar[str]
    _findings_type: ClassVar[type[Any]]

    def __init__(self, setup: Setup, findings: F) -> None:
        self._setup, self._findings = setup, findings
        self.seed, self.partial, self.caveats = setup.seed, setup.partial, setup.caveats
        self.warnings = setup.warnings
        self.files: list[Path] = []  # written because of `out`

    @abstractmethod
    def _figures(self) -> dict[str, Any]: ...

    @abstractmethod
    def _rows(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def chart(self) -> Chart:
        """The result as a matplotlib figure."""

    def _saved(self) -> str:
        return saved.dumps(self._kind, self._setup, self._to_save())

    def _to_save(self) -> F:
        return self._findings

    def _charts(self) -> dict[str, Chart]:
        return {self._kind: self.chart()}

    def _frames(self) -> dict[str, pl.DataFrame]:
        return {self._kind: self.table}

    def _report(self) -> list[Part]:
        from sim.report.pages.page import Picture, illustrated

        return illustrated(self.document(), [Picture(name, chart) for name, chart in self._charts().items()])

    @property
    def table(self) -> pl.DataFrame:
        """The main figures, as a polars table."""
        return frame(self._rows())

    def to_dict(self) -> dict[str, Any]:
        return setup_dict(self._setup, self._figures())

    @guarded
    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write the saved result, the report, its charts and its tables, in place of earlier files of those names."""
        from sim.report.pages.page import page_files

        log.info(Message("Drawing the report."))
        kind = self._kind
        files: dict[str, str | bytes] = {f"{kind}.saved.json": self._saved()}
        files |= {f"{kind}.{format}": self.render(format) for format in ("json", "csv")}
        files |= page_files(kind, self._report())
        for name, table in self._frames().items():
            files |= sheets(f"tables/{name}", table)
        return write_files(folder, files)

    def _delivered(self, study: Study) -> Self:
        """Call it inside the study, which keeps its games until they are saved."""
        if study.loss:
            raise Unsaved(study.loss, self)
        if study.stopped:
            raise Interrupted(self)  # at once: drawing would take seconds
        if study.out:
            try:
                self.files += all_or_none(study.out, self._kind, self.save)
            except InputError as error:
                raise Unsaved(error.message, self) from None
        return self

    def _also_write(self, path: str | os.PathLike[str] | None, write: Callable[[Path], Path]) -> Self:
        """A result is worth having even if its file cannot be written."""
        if path is not None:
            try:
                self.files.append(write(Path(path)))
            except InputError as error:
                log.warning("%s", _("{path} was not written: {cause}").format(path=os.fspath(path), cause=error))
        return self
