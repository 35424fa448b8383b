"""Charts of studies. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.figure import Figure

from sim.report import provenance
from sim.report.document import Note
from sim.report.odds_charts import _frame
from sim.study.saved import Setup


def frame(figure: Figure, setup: Setup, sentences: Sequence[str]) -> None:
    """A picture travels alone, so it says who played and whether it is partial."""
    partial = [block.text for block in provenance.opening(setup) if isinstance(block, Note)]
    _frame(figure, [*partial, *sentences, provenance.players(setup).text], provenance.title(setup), 0.1)
