"""What the commands that play games share: their options, and Ctrl-C."""

import os
import threading
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Annotated, Any

import typer
from typer import Argument, Option

from sim.cli.options import FormatOption, OutOption, declare
from sim.cli.output import show, tell, tell_written
from sim.cli.progress import progress
from sim.errors import Interrupted, Unsaved
from sim.report.formats.result import Format, Result
from sim.report.language import _

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A bundled name such as picts, a file, or a saved result.")
]
GamesOption = Annotated[int | None, Option("--games", metavar="N", help="Games to play; 10,000 by default.")]
PrecisionOption = Annotated[
    float | None, Option("--precision", metavar="POINTS", help="Play enough games for this many points either way.")
]
SeedOption = Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same games.")]
TrainingSeedOption = Annotated[
    int | None, Option("--seed", metavar="N", help="The same seed gives the same players; 1 by default.")
]
EffortOption = Annotated[
    str | None, Option("--effort", metavar="EFFORT", help="How long to train: quick, normal (the default) or thorough.")
]
StudyEffortOption = Annotated[
    str | None,
    Option(
        "--effort", metavar="EFFORT", help="Let players learn each variant: quick, normal or thorough. It is slower."
    ),
]
TrainingGamesOption = Annotated[
    int | None, Option(metavar="N", help="Games for each training, in place of those that the effort gives.")
]
HeroesOption = Annotated[
    str | None,
    Option(
        "--heroes",
        metavar="POLICY",
        help="The heroes' policy: a bundled name, a .py file, a .toml file of weights "
        "or a file from train; seasoned by default.",
    ),
]
OverlordOption = Annotated[
    str | None,
    Option(
        "--overlord",
        metavar="POLICY",
        help="The Overlord's policy: a bundled name, a .py file, a .toml file of weights "
        "or a file from train; seasoned by default.",
    ),
]
VariantOption = Annotated[str | None, Option("--variant", metavar="NAME", help="One of the scenario's variants.")]
SetOption = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a key, as in overlord.recovery=7. Repeatable.")
]
JobsOption = Annotated[int | None, Option("--jobs", metavar="N", help="Threads; one for each core by default.")]
ClusterOption = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is there.")
]

INTERRUPTED = 130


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
            play(function, arguments, resumes=bool(arguments.get("effort") or arguments.get("training_games")))

        shared = [
            Parameter(
                name, Parameter.KEYWORD_ONLY, default=Format.TABLE if name == "format" else None, annotation=option
            )
            for name, option in _SHARED.items()
        ]
        return declare(command, declared, shared)

    return make


def play(function: Callable[..., Result], arguments: Mapping[str, Any], resumes: bool = False) -> None:
    """Call a function of the api with a command's arguments, and print its result. It `resumes` even without --out."""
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
            tell_written(interruption.result.files)
        tell(_("Stopped. The same command goes on from here.") if resumes or "out" in given else _("Stopped."))
        if any(thread.name == "conan-sim" for thread in threading.enumerate()):
            os._exit(INTERRUPTED)  # it is still compiling or thinking, and a normal exit could pull LLVM from under it
        raise typer.Exit(INTERRUPTED) from None
    show(result, format)
    tell_written(getattr(result, "files", ()))
