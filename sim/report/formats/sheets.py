"""Polars tables, and the files of them that spreadsheets and notebooks open."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

from sim.report.formats.document import Cell, Number, Table
from sim.report.formats.markup import to_csv

if TYPE_CHECKING:
    import polars as pl


def frame(rows: list[dict[str, Any]], columns: list[str] | None = None) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(rows, infer_schema_length=None) if rows else pl.DataFrame(schema=columns)


def sheets(stem: str, table: pl.DataFrame) -> dict[str, str | bytes]:
    parquet = io.BytesIO()
    table.write_parquet(parquet)
    cells = Table(table.columns, [list(map(_cell, row)) for row in table.iter_rows()])
    return {f"{stem}.csv": to_csv([cells]), f"{stem}.parquet": parquet.getvalue()}


def _cell(value: Any) -> Cell:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    cell: Cell = Number(value) if isinstance(value, float) else value
    return cell
