"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from sim.report.result import Format

FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="Also write the report, charts and tables into this folder.")
]
