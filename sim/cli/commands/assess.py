"""`conan-sim assess`."""

from typing import Annotated

from typer import Option

import sim
from sim.cli import playing
from sim.cli.options import FormatOption, OutOption
from sim.report.formats.result import Format


def command(
    scenario: playing.ScenarioArgument,
    effort: playing.EffortOption = None,
    training_games: playing.TrainingGamesOption = None,
    afresh: Annotated[bool, Option("--afresh", help="Train from nothing, even after a small edit.")] = False,
    start: Annotated[
        str | None, Option(metavar="SCENARIO", help="Start from the players of this earlier version or saved result.")
    ] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", help="Games that judge the trained players; 10,000 by default.")
    ] = None,
    precision: playing.PrecisionOption = None,
    seed: playing.TrainingSeedOption = None,
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    jobs: playing.JobsOption = None,
    cluster: playing.ClusterOption = None,
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """The verdict: let both sides learn the scenario, play them, and say how far to trust the figure.

    \b
    conan-sim assess picts
    conan-sim assess my-scenario.toml --effort quick
    conan-sim assess my-scenario.toml --effort thorough --out results
    """
    playing.play(sim.assess, locals(), resumes=True)
