"""`conan-sim compare`."""

from typing import Annotated, Any

from typer import Argument, Option

import sim
from sim.cli import playing
from sim.report.formats.result import Result


def _compare(scenario: str, variants: tuple[str, ...] = (), **given: Any) -> Result:
    if not variants and not given.keys() & {"hero", "pool", "cards"} and not given["price"]:
        variants = given.pop("settings", ())  # with nothing else to compare, each --set is a variant
    return sim.compare(scenario, *variants, **given)


@playing.study(_compare)
def command(
    scenario: playing.ScenarioArgument,
    variants: Annotated[
        list[str] | None,
        Argument(metavar="[VARIANT]...", help='A named variant, a file, or changes: "rounds=9; overlord.recovery=7".'),
    ] = None,
    hero: Annotated[str | None, Option(metavar="NAME", help="The hero whose loadouts to try, or to price.")] = None,
    pool: Annotated[list[str] | None, Option(metavar="ITEMS", help="The items to choose from, with commas.")] = None,
    cards: Annotated[int | None, Option(metavar="N", help="The number of items in a loadout.")] = None,
    price: Annotated[bool, Option("--price", help="Price each item, spell, skill and gem.")] = False,
    effort: playing.StudyEffortOption = None,
    training_games: playing.TrainingGamesOption = None,
) -> None:
    """Rank variants or loadouts, on the same games.

    \b
    conan-sim compare picts four-heroes overlord.recovery=7 my-picts.toml
    conan-sim compare picts --hero conan --pool battle-axe,sword,shield,chain-mail --cards 2
    conan-sim compare picts --price
    conan-sim compare picts overlord.recovery=4 rounds=9 --effort normal
    """
