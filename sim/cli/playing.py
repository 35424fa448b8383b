"""What the commands that play games share: their options, progress, and Ctrl-C."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from typer import Argument, Option

from sim.cli.options import FormatOption, OutOption
from sim.cli.output import show, tell, tell_written
from sim.errors import Interrupted, Unsaved
from sim.report.language import _, grouped
from sim.report.result import Format, Result

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A bundled name such as picts, a file, or a saved result.")
]
GamesOption = Annotated[int | None, Option("--games", metavar="N", help="Games to play; 10,000 by default.")]
PrecisionOption = Annotated[
    float | None, Option("--precision", metavar="POINTS", help="Play enough games for this many points either way.")
]
SeedOption = Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same games.")]
_POLICY = "policy: a bundled name, a .py file or a .toml file of weights; seasoned by default."
HeroesOption = Annotated[str | None, Option("--heroes", metavar="POLICY", help=f"The heroes' {_POLICY}")]
OverlordOption = Annotated[str | None, Option("--overlord", metavar="POLICY", help=f"The Overlord's {_POLICY}")]
VariantOption = Annotated[str | None, Option("--variant", metavar="NAME", help="One of the scenario's variants.")]
SetOption = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a key, as in overlord.recovery=7. Repeatable.")
]
JobsOption = Annotated[int | None, Option("--jobs", metavar="N", help="Threads; one for each core by default.")]
ClusterOption = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is there.")
]

INTERRUPTED = 130
_LOG_SECONDS = 10  # between two lines, where stderr is not a terminal
_BAR = 30


_SHARED = {
    "games": GamesOption,
    "precision": PrecisionOption,
    "seed": SeedOption,
    "heroes": HeroesOption,
    "overlord": OverlordOption,
    "variant": VariantOption,
    "settings": SetOption,
    "jobs": JobsOption,
    "cluster": ClusterOption,
    "out": OutOption,
    "format": FormatOption,
}


def study(function: Callable[..., Result]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Make a command of a declaration: its own parameters and its help. The shared options are added to them."""

    def make(declared: Callable[..., None]) -> Callable[..., None]:
        def command(**arguments: Any) -> None:
            play(function, arguments)

        shared = [
            Parameter(
                name, Parameter.KEYWORD_ONLY, default=Format.TABLE if name == "format" else None, annotation=option
            )
            for name, option in _SHARED.items()
        ]
        parameters = [*signature(declared).parameters.values(), *shared]
        vars(command)["__signature__"] = Signature(parameters)
        command.__doc__, command.__annotations__ = declared.__doc__, {each.name: each.annotation for each in parameters}
        return command

    return make


def play(function: Callable[..., Result], arguments: Mapping[str, Any]) -> None:
    """Call a function of the api with a command's arguments, and print its result."""
    given = {name: value for name, value in arguments.items() if value is not None and name != "format"}
    format: Format = arguments["format"]
    try:
        with progress():
            result = function(**given)
    except Unsaved as failure:
        show(failure.result, format)
        raise
    except KeyboardInterrupt as interruption:
        if isinstance(interruption, Interrupted):
            show(interruption.result, format)
        tell(_("Stopped. The same command goes on from here.") if "out" in given else _("Stopped."))
        if any(thread.name == "conan-sim" for thread in threading.enumerate()):
            os._exit(INTERRUPTED)  # it is still compiling or thinking, and a normal exit could pull LLVM from under it
        raise typer.Exit(INTERRUPTED) from None
    show(result, format)
    tell_written(getattr(result, "files", ()))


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
                else _("Compiling the rules. This takes about a minute, and happens once.")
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
