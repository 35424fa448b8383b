"""What the results of `conan-sim odds` share."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from sim.api.door import guarded
from sim.dice.pot import COLOUR_NAMES, Faces
from sim.report.formats.files import write_files
from sim.report.formats.result import Result
from sim.report.formats.sheets import frame

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure


FaceChanges = Mapping[str, Sequence[int]]


class OddsResult(Result):
    _stem: str = "odds"
    _images: ClassVar[tuple[Literal["png", "svg", "pdf"], ...]] = ("png", "svg")

    @abstractmethod
    def _rows(self) -> list[dict[str, Any]]: ...

    @abstractmethod
    def chart(self) -> Figure:
        """The result as a matplotlib figure."""

    @property
    def table(self) -> pl.DataFrame:
        """The main figures, as a polars table."""
        return frame(self._rows())

    @guarded
    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write the JSON, the CSV and the chart into a folder, in place of earlier files of the same names."""
        from sim.report.charts.style import image

        figure = self.chart()
        files: dict[str, str | bytes] = {f"{self._stem}.{kind}": self.render(kind) for kind in ("json", "csv")}
        return write_files(folder, files | {f"{self._stem}.{kind}": image(figure, kind) for kind in self._images})


def faces_dict(faces: Faces) -> dict[str, list[int]]:
    return {name: list(die) for name, die in zip(COLOUR_NAMES, faces, strict=True)}
