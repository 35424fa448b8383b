"""Results go to stdout; everything else to stderr."""

import errno
import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import typer

from sim.errors import InputError
from sim.library_messages import system_cause
from sim.messages import Message
from sim.report.formats.document import Note, unfolded
from sim.report.formats.result import Format, Result
from sim.report.language import _


def show(result: Result, format: Format) -> None:
    """Print a result. A CSV file has no place for its notes, so there they go to stderr."""
    if format != Format.TABLE and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)  # it is for a file, whatever the pipe's own
    write(result.render(format))
    if format == Format.CSV:
        for block in unfolded(result.document()):
            if isinstance(block, Note):
                tell(block.text)


def write(text: str) -> None:
    """Put text on stdout as it is."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        _give_up(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL
            raise typer.Exit(1) from None
        raise InputError(Message("cannot write the output: {cause}", cause=system_cause(error))) from None


def tell(message: str) -> None:
    """Work goes on even if nobody listens any more."""
    try:
        print(message, file=sys.stderr)
    except OSError:
        _give_up(sys.stderr)


def _give_up(stream: TextIO) -> None:
    """Python flushes again on leaving, and would complain a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell_written(paths: Iterable[Path]) -> None:
    """The charts and tables beside a report are too many to name."""
    paths = list(paths)
    page = next((path for path in paths if path.suffix == ".html"), None)
    beside = [path for path in paths if page and path.suffix in (".png", ".svg", ".csv", ".parquet")]
    for path in paths:
        if path not in beside and path != page:
            tell(_("Wrote {path}").format(path=path))
    if page:
        text = _("Wrote {path}, and beside it {count} files of charts and tables") if beside else _("Wrote {path}")
        tell(text.format(path=page, count=len(beside)))
