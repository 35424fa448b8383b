"""`conan-sim run`."""

import sim
from sim.cli import playing


@playing.study(lambda **given: sim.run(**given))
def command(scenario: playing.ScenarioArgument) -> None:
    """Play a scenario many times: who wins, how and when.

    \b
    conan-sim run picts
    conan-sim run picts --variant four-heroes --precision 0.5
    conan-sim run my-scenario.toml --set overlord.recovery=7 --out results
    """
