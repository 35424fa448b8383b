"""`conan-sim run`."""

import sim
from sim.cli import playing
from sim.cli.options import FormatOption, OutOption
from sim.report.result import Format


def command(
    scenario: playing.ScenarioArgument,
    games: playing.GamesOption = None,
    precision: playing.PrecisionOption = None,
    seed: playing.SeedOption = None,
    heroes: playing.HeroesOption = None,
    overlord: playing.OverlordOption = None,
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    jobs: playing.JobsOption = None,
    cluster: playing.ClusterOption = None,
    format: FormatOption = Format.TABLE,
    out: OutOption = None,
) -> None:
    """Play a scenario many times: who wins, how and when.

    \b
    conan-sim run picts
    conan-sim run picts --variant four-heroes --precision 0.5
    conan-sim run my-scenario.toml --set overlord.recovery=7 --out results
    """
    playing.play(sim.run, locals())
