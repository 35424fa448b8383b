"""Progress and warnings on stderr, while a command plays."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sim.cli.output import tell
from sim.report.language import _, grouped

_LOG_SECONDS = 10  # between two lines, where stderr is not a terminal
_BAR = 30


@contextmanager
def progress() -> Iterator[None]:
    """Show on stderr what the loggers under `sim` say."""
    logger, handler = logging.getLogger("sim"), _Progress()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        handler.wipe()


class _Progress(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._due = 0.0
        self._width = 0  # of the bar now on screen
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "sim.progress":
            self._advance(record.__dict__["games"], record.__dict__["wanted"])
        elif hasattr(record, "entry"):
            own = record.entry.__module__.startswith("conan_policy")
            self._say(
                _("Compiling a policy. This happens once for each version of it.")
                if own
                else _("Compiling the rules. This takes a minute or two, and happens once.")
            )
        elif record.levelno >= logging.WARNING:
            self._say(_("Warning: {text}").format(text=record.getMessage()))
        elif record.levelno >= logging.INFO:
            self._say(_(record.msg) % (record.args or ()))

    def wipe(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def _say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.wipe()
            tell(text)

    def _advance(self, games: int, wanted: int | None) -> None:
        if time.monotonic() < self._due:
            return
        text = _("{games} of {wanted} games") if wanted else _("{games} games so far")
        text = text.format(games=grouped(games), wanted=grouped(wanted or 0))
        if sys.stderr.isatty():
            line = f"[{'#' * (_BAR * games // wanted):.<{_BAR}}] {text}" if wanted else text
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = max(self._width, len(line))
        else:
            tell(text)
            self._due = time.monotonic() + _LOG_SECONDS
