"""What `seasoned` gains by each skill and spell, in the small positions of positions.toml.

`python benchmarks/positions.py [WORD ...]` prints the table, or its rows whose name has one of the words.
"""

import argparse
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.measuring import header, row
from benchmarks.playing import play_game
from benchmarks.testbed.small import small_scenario
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.machine import new_game
from sim.engine.state.codes import Blow, Side, Space
from sim.engine.state.events import Event, Happening, Journal
from sim.engine.state.game import Reroll
from sim.scenario.catalog import load_catalog
from sim.scenario.load import LoadedScenario

GAMES = 300
Tables = dict[str, Any]

_HOLDERS = {Side.HEROES: "heroes.hero", Side.OVERLORD: "units.ogre"}
_SIGNS = {  # those that a kind of event alone does not tell
    "bodyguard": lambda event: event.kind == Happening.GUARDS and event.actor != event.target,
    "counterattack": lambda event: event.kind == Happening.ATTACKS and event.extra == Blow.COUNTERATTACK,
    "handed": lambda event: event.kind == Happening.SPENDS and event.item == Space.MANIPULATION,
    "support": lambda event: event.kind == Happening.REROLLS and event.item == Reroll.SUPPORT,
}


@dataclass(frozen=True)
class Position:
    name: str
    side: Side
    idea: str
    layers: list[Tables]
    change: Tables
    sign: str | None  # how the journal shows the choice; None where there is nothing to choose

    def __str__(self) -> str:
        return f"{self.side.name.lower()}:{self.name}"

    def is_shown_by(self, event: Event, scenario: LoadedScenario) -> bool:
        if self.sign in _SIGNS:
            return _SIGNS[self.sign](event)
        if self.sign and self.sign.isupper():
            return event.kind == Happening[self.sign]
        return event.kind == Happening.USES and scenario.names.abilities[event.item].id == self.sign


@dataclass(frozen=True)
class Outcome:
    """Shares of the games."""

    wins: float
    used: float


def _position(name: str, side: Side, stated: Tables, stages: Tables) -> Position:
    tables, catalog = dict(stated), load_catalog()
    stage = {key: value for key, value in stages[tables.pop("stage")].items() if key != "victory" or key not in tables}
    layers, idea, sign = [stage, tables], tables.pop("idea"), tables.pop("sign", None)
    group, holder = tables.pop("holder", _HOLDERS[side]).split(".")
    if "with" in tables:
        change = tables.pop("with")
    elif name in catalog.skills:
        change = {group: {holder: {"skills": [name]}}}
    else:
        layers.insert(1, {group: {holder: {"skills": ["spell-caster"]}}})
        change, sign = {group: {holder: {"spells": [name]}}}, name
    return Position(name, side, idea, layers, change, sign)


def load_positions() -> list[Position]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [
        _position(name, side, stated, tables["stages"])
        for side in _HOLDERS
        for name, stated in tables[f"for-{side.name.lower()}"].items()
    ]


def play(position: Position, changed: bool, games: int = GAMES) -> Outcome:
    """`seasoned` against itself, on the same dice with the change and without."""
    scenario, journal = small_scenario(*position.layers, position.change if changed else {}), Journal()
    match = Match(scenario, *(find_policy("seasoned", side) for side in _HOLDERS))
    game, minds, wins, used = new_game(scenario.record, journal), [match.mind(side) for side in _HOLDERS], 0, 0
    for index in range(games):
        journal.count = 0
        play_game(game, *minds, 1, index)
        if game.winner == Side.NEITHER:
            raise RuntimeError(f"{position}: game {index} was not played to its end")
        wins += game.winner == position.side
        if changed and position.sign:
            used += any(position.is_shown_by(event, scenario) for event in journal.events[: journal.count])
    return Outcome(wins / games, used / games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD", help="such as overlord, or halo")
    parser.add_argument("--games", type=int, default=GAMES, help="for each figure (default: %(default)s)")
    options = parser.parse_args()
    header("position", "wins without", "wins with", "used in", "idea")
    for position in load_positions():
        if not options.words or any(word in str(position) for word in options.words):
            before, after = (play(position, changed, options.games) for changed in (False, True))
            used = f"{after.used:.0%}" if position.sign else ""
            row(position, f"{before.wins:.0%}", f"{after.wins:.0%}", used, position.idea)


if __name__ == "__main__":
    main()
