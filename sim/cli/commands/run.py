"""`conan-sim run`."""

from typing import Annotated, Any

from typer import Option

import sim
from sim.cli import playing
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.result import Result


def _run(ladder: bool, **given: Any) -> Result:
    for flag in ("--expert-games", "--training-games"):
        if flag[2:].replace("-", "_") in given and not ladder:
            raise InputError(Message("{flag} goes with --ladder", flag=flag))
    return sim.ladder(**given) if ladder else sim.run(**given)


@playing.study(_run)
def command(
    scenario: playing.ScenarioArgument,
    ladder: Annotated[bool, Option("--ladder", help="Play each pair of levels of skill, and each style.")] = False,
    expert_games: Annotated[
        int | None, Option(metavar="N", help="For --ladder: games with an expert, which is slow; 0 for none.")
    ] = None,
    training_games: Annotated[
        int | None, Option(metavar="N", help="For --ladder: games that train the two top levels; 0 leaves them out.")
    ] = None,
) -> None:
    """A quick look: play a scenario many times, and see who wins, how and when.

    \b
    conan-sim run picts
    conan-sim run picts --variant four-heroes --precision 0.5
    conan-sim run picts --ladder
    conan-sim run my-scenario.toml --set overlord.recovery=7 --out results
    """
