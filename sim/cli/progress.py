"""Progress and warnings on stderr, while a command plays."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sim.cli.output import tell
from sim.library_messages import recognised
from sim.report.formats.document import Percent
from sim.report.language import _, grouped

if TYPE_CHECKING:
    from sim.batches.players_file import Origin

_LOG_SECONDS = 10  # between two lines, where stderr is not a terminal
_BAR, _CURVE = 30, 20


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


def _learning(origin: Origin) -> str:
    """One point of a learning curve. Line after line, the marks draw it."""
    point = origin.curve[-1]
    seat, rate = list(point.rates.items())[-1]
    texts = {
        "heroes": _("Training heroes against {policy}: {games} of {wanted} games, heroes win about {rate}"),
        "overlord": _("Training an Overlord against {policy}: {games} of {wanted} games, heroes win about {rate}"),
        "both": _("Training both sides: {games} of {wanted} games, heroes win about {rate}"),
    }
    figures = {"games": grouped(point.games), "wanted": grouped(origin.games), "rate": Percent(rate, 0)}
    return f"|{' ' * round(rate * _CURVE) + '*':{_CURVE + 1}}| {texts[seat].format(policy=origin.against, **figures)}"


class _Progress(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._due = 0.0
        self._width = 0  # of the bar now on screen
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "sim.progress":
            self._advance(record.__dict__["games"], record.__dict__["wanted"])
        elif hasattr(record, "origin"):
            self.wipe()
            tell(_learning(record.origin))
        elif hasattr(record, "entry"):
            own = record.entry.__module__.startswith("conan_policy")
            self._say(
                _("Compiling a policy. This happens once for each version of it.")
                if own
                else _("Compiling the rules. This takes about a minute, and happens once.")
            )
        elif record.levelno >= logging.WARNING:
            text = recognised(record.getMessage()) if record.name == "sim.compile" else record.getMessage()
            self._say(_("Warning: {text}").format(text=text))
        elif record.levelno >= logging.INFO:
            self._say(record.getMessage())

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
