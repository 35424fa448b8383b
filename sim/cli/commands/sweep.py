"""`conan-sim sweep`."""

from typing import Annotated

from typer import Argument

import sim
from sim.cli import playing


@playing.study(lambda scenario, keys, **options: sim.sweep(scenario, *keys, **options))
def command(
    scenario: playing.ScenarioArgument,
    keys: Annotated[
        list[str], Argument(metavar="KEY=VALUES...", help="One or two of: KEY=3..8, KEY=a,b,c, river, river=TILE.")
    ],
    effort: playing.StudyEffortOption = None,
    training_games: playing.TrainingGamesOption = None,
) -> None:
    """Vary one key of a scenario, or two.

    \b
    conan-sim sweep picts overlord.recovery=3..8
    conan-sim sweep picts overlord.recovery=3..8 rounds=6..10 --out results
    conan-sim sweep picts river=giant-snake
    conan-sim sweep picts overlord.recovery=3..5 --effort quick
    """
