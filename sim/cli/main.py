"""The `conan-sim` command.

A command is the function `command` of the module of its name in this folder. Such a module imports nothing heavy at
its top, as every one of them loads for `--help`.
"""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer
from typer._click.exceptions import ClickException

from sim.cli.options import LangOption, with_language
from sim.cli.output import tell
from sim.cli.playing import INTERRUPTED
from sim.cli.translating import Command, Group, language_asked, usage_error
from sim.errors import InputError
from sim.messages import Language, _, speaking

# In the order of `--help`.
COMMANDS: list[str] = [
    "app",
    "assess",
    "run",
    "compare",
    "sweep",
    "balance",
    "train",
    "tune",
    "report",
    "new",
    "check",
    "list",
    "show",
    "replay",
    "schema",
    "odds",
]

BAD_INPUT = 2
_ALLOCATIONS_BETWEEN_COLLECTIONS = 300_000


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"conan-sim {version('conan-sim')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
    lang: LangOption = Language.ENGLISH,
) -> None:
    """An unofficial balance simulator for the board game Conan."""


def build_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # plain help starts sooner, and leaves brackets alone
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in commands:
        app.command(name, cls=Command)(with_language(import_module(f"sim.cli.commands.{name}").command))
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 0 when done, 2 on bad input, 130 on Ctrl-C, 1 when the reader closed the pipe."""
    # Importing numba makes many objects and little garbage. Looking through them slows the start and the exit.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a pipe on Windows is cp1252
    words = list(sys.argv[1:] if arguments is None else arguments)
    with speaking(language_asked(words)):
        sys.exit(_exit_code(words))


def _exit_code(words: list[str]) -> int:
    try:
        app = build_app([word for word in words[:1] if word in COMMANDS] or COMMANDS)
        # Given no list, typer would expand the `*` and `~` of a pot as file names on Windows.
        return app(words, prog_name="conan-sim", standalone_mode=False) or 0
    except ClickException as error:
        tell(usage_error(error))
        return error.exit_code
    except InputError as error:
        tell(_("Error: {cause}").format(cause=error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
