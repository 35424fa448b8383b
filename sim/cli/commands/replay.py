"""`conan-sim replay`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import sim
from sim.cli import playing
from sim.cli.options import FormatOption
from sim.report.formats.result import Format


def command(
    scenario: playing.ScenarioArgument,
    seed: playing.SeedOption = None,
    game: Annotated[int, Option("--game", metavar="N", help="The game's number in a run, from 0.")] = 0,
    win: Annotated[
        str | None, Option("--win", metavar="SIDE", help="Search for a win for heroes or overlord, and tell that game.")
    ] = None,
    heroes: playing.HeroesOption = None,
    overlord: playing.OverlordOption = None,
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Also write a page to watch in a browser into this folder.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Tell one game of a run, action by action, and write it as a page to watch.

    \b
    conan-sim replay picts --seed 1 --game 7
    conan-sim replay picts --seed 1 --game 7 --out results
    conan-sim replay my-scenario.toml --win heroes
    """
    playing.play(sim.replay, locals())
