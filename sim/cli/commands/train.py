"""`conan-sim train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import sim
from sim.cli import playing
from sim.cli.options import FormatOption, OutOption
from sim.report.formats.result import Format


def command(
    scenario: playing.ScenarioArgument,
    write: Annotated[
        Path | None, Option(metavar="FILE", help="A new file for the players, which --heroes and --overlord take.")
    ] = None,
    side: Annotated[str | None, Option("--side", metavar="SIDE", help="Train only heroes, or only overlord.")] = None,
    against: Annotated[
        str | None, Option(metavar="POLICY", help="With --side: the other side's policy; seasoned by default.")
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games of training, in place of those that the effort gives.")
    ] = None,
    effort: playing.EffortOption = None,
    seed: playing.TrainingSeedOption = None,
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    jobs: playing.JobsOption = None,
    cluster: playing.ClusterOption = None,
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Train players for one scenario, or one side to beat a given policy.

    \b
    conan-sim train picts --write picts.players
    conan-sim run picts --heroes picts.players --overlord picts.players
    conan-sim train picts --side heroes --against my-overlord.py --write answer.players
    """
    playing.play(sim.train, locals(), resumes=True)
