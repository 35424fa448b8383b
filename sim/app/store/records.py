"""The app's own files: JSON, each with the version of its format."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from sim.errors import InputError
from sim.report.formats.files import write_files
from sim.report.language import _

FORMAT = 1


class Record(BaseModel):
    format: int = FORMAT


R = TypeVar("R", bound=Record)


def read(kind: type[R], path: Path) -> R | None:
    """A damaged file is set aside, and one of a newer release is left alone."""
    try:
        data = path.read_bytes()
        if Record.model_validate_json(data).format > FORMAT:
            raise InputError(_("{file} was written by a newer conan-sim. Upgrade conan-sim.").format(file=path))
        return kind.model_validate_json(data)
    except FileNotFoundError:
        return None
    except ValidationError:
        path.replace(path.with_suffix(".damaged"))
        return None


def write(path: Path, content: Record | str | bytes) -> None:
    """Whole or not at all."""
    write_files(path.parent, {path.name: content.model_dump_json() if isinstance(content, Record) else content})
