"""`conan-sim balance`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import sim
from sim.cli import playing


def _keys(flag: str, metavar: str, help: str) -> Any:
    return Option(flag, metavar=metavar, help=help)


@playing.study(lambda **given: sim.balance(**given))
def command(
    scenario: playing.ScenarioArgument,
    target: Annotated[float, Option(metavar="PERCENT", help="The heroes' win rate to aim at.")] = 50,
    tolerance: Annotated[
        float | None, Option(metavar="POINTS", help="How far from the target is near enough: 3, or 5 with --effort.")
    ] = None,
    knobs: Annotated[
        list[str] | None, _keys("--knob", "KEY", help="Change only these keys; KEY=3..7 bounds one. Repeatable.")
    ] = None,
    bounds: Annotated[
        list[str] | None, _keys("--bound", "KEY=LOW..HIGH", help="Keep a knob within bounds. Repeatable.")
    ] = None,
    lock: Annotated[
        list[str] | None, _keys("--lock", "KEY", help="Leave a key, or a whole table, alone. Repeatable.")
    ] = None,
    levels: Annotated[
        list[str] | None, _keys("--level", "POLICY", help="Try the fixes with it; novice by default. Repeatable.")
    ] = None,
    level_games: Annotated[int | None, Option(metavar="N", help="Games at each other level of play.")] = None,
    write: Annotated[Path | None, Option(metavar="FILE", help="Write the fixed scenario as this new file.")] = None,
    fix: Annotated[int, Option(metavar="N", help="The fix to write.")] = 1,
    effort: playing.StudyEffortOption = None,
    training_games: playing.TrainingGamesOption = None,
) -> None:
    """Find the smallest changes that make a scenario even.

    \b
    conan-sim balance picts
    conan-sim balance picts --effort normal
    conan-sim balance my-scenario.toml --target 60 --lock rounds --write my-scenario-2.toml
    """
