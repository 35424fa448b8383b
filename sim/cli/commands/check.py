"""`conan-sim check`."""

from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import playing
from sim.cli.options import FormatOption
from sim.report.formats.result import Format


def command(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario, a board file or a catalog file.")],
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games in the trial; 400 by default, 0 for none.")
    ] = None,
    seed: playing.SeedOption = None,
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    jobs: playing.JobsOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Report every mistake in a file, and warn of what is legal but surely wrong.

    \b
    conan-sim check my-scenario.toml
    conan-sim check my-scenario.toml --games 0
    """
    playing.play(sim.check, locals())
