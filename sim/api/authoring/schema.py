"""JSON Schemas, which give an editor completion."""

import os
from pathlib import Path

from sim.folders import SCHEMAS
from sim.report.formats.files import write_files


def schema(out: str | os.PathLike[str] = ".") -> list[Path]:
    """Write `scenario.schema.json` and `board.schema.json` into a folder, in place of earlier ones."""
    return write_files(out, {path.name: path.read_bytes() for path in sorted(SCHEMAS.glob("*.json"), reverse=True)})
