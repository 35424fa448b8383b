"""A long benchmark keeps each result on disk, so that the same command goes on after a stop."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sim.report.formats.files import write_files


def kept(path: Path, measure: Callable[[], object]) -> Any:
    if not path.exists():
        write_files(path.parent, {path.name: json.dumps(measure())})
    return json.loads(path.read_bytes())
