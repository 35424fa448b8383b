"""The boxes, and which of them hold a card."""

from __future__ import annotations

from collections.abc import Iterable

from sim.report.formats.document import Table
from sim.report.language import Language, _, language
from sim.scenario.catalog import load_catalog


def box_name(box: str) -> str:
    card = load_catalog().boxes[box]
    return card.name if language() == Language.ENGLISH else card.french or card.name


def boxes_table(boxes: Iterable[str]) -> Table:
    rows = []
    for box in boxes:
        models = load_catalog().boxes[box].models
        said = (model if count == 1 else f"{model} \u00d7{count}" for model, count in models.items())
        rows.append((box, box_name(box), sum(models.values()), ", ".join(said)))
    return Table([_("box"), _("name"), _("count"), _("models")], rows, _("Boxes"))
