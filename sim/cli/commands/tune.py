"""`conan-sim tune`."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sim
from sim.cli import playing
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.result import Result


def _tune(no_write: bool, **given: Any) -> Result:
    if no_write and "write" in given:
        raise InputError(Message("give --write or --no-write, not both"))
    if not no_write and "write" not in given:
        names = (f"tuned-{given['side'].lower()}{f'-{number}' * (number > 1)}.toml" for number in count(1))
        given["write"] = next(name for name in names if not os.path.lexists(name))
    return sim.tune(**given)


@playing.study(_tune)
def command(
    scenario: playing.ScenarioArgument,
    side: Annotated[str, Argument(metavar="SIDE", help="heroes or overlord.")],
    weights: Annotated[
        list[str] | None, Option("--weight", metavar="NAME", help="Fit only these weights. Repeatable.")
    ] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of the search, each of 20 sets of weights.")] = 30,
    trial_games: Annotated[int, Option(metavar="N", help="Games for each set of weights.")] = 300,
    write: Annotated[
        Path | None, Option(metavar="FILE", help="The new file of weights; tuned-SIDE.toml by default.")
    ] = None,
    no_write: Annotated[bool, Option("--no-write", help="Write no file of weights.")] = False,
) -> None:
    """Find the way of playing that serves one side best.

    \b
    conan-sim tune picts heroes
    conan-sim run picts --heroes tuned-heroes.toml
    conan-sim tune my-scenario.toml overlord --heroes novice --write cruel.toml
    """
