"""A scenario file, checked. Each card has been filled in from the catalog."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sim.engine.state.limits import FACES, MAX_FACE
from sim.scenario.language.changes import Standing
from sim.scenario.language.phrases import Condition, Round, Selector, SideName, Whole, Winner
from sim.scenario.language.rules import Action, Event, Special
from sim.scenario.models.cards import Item, Sheet, Spell, Tile
from sim.scenario.models.setup import Chests, Door, Exits, FaceDown, Hero, Secret, Thing, Unit
from sim.scenario.models.terrain import BoardOrName
from sim.scenario.text.tables import Count, Name, Names, Table, Text, key, short_for

Faces = Annotated[list[Annotated[int, Field(ge=0, le=MAX_FACE)]], Field(min_length=FACES, max_length=FACES)]


class DiceFaces(Table):
    yellow: Faces | None = key("The six faces of the yellow die.", None)
    orange: Faces | None = key("The six faces of the orange die.", None)
    red: Faces | None = key("The six faces of the red die.", None)


class Options(Table):
    """The other reading of each disputed rule, and the stealth variant."""

    melee_elevation: bool = key("The elevation die counts in melee too.", False)
    dead_tile_stays: bool = key("A tile that dies is flipped in its slot, not sent to the end of the River.", False)
    overload_ends_halo: bool = key("A halo ends when encumbrance takes Spell Caster away.", False)
    overlord_opens_round: bool = key("Rounds start with the Overlord, so heroes who go first get a turn more.", False)
    no_upward_sight: bool = key("A lower area never sees a higher one.", False)
    upward_sight: bool = key("A lower area sees each higher one that sees it, as the French books have it.", False)
    early_sacrifice: bool = key("Sacrifice is declared before the attack is rolled.", False)
    occupied_blocks_sight: bool = key("A full area blocks the `sight_lines` that cross it.", False)
    spell_is_attack: bool = key("A spell takes the place of a unit's attack.", False)
    cheap_teleportation: bool = key("The gem that casts Teleportation also pays for the first area.", False)
    stealth: bool = key("Play the stealth variant.", False)


class Overlord(Table):
    reserve: Count = key("Gems that start in Reserve.")
    fatigue: Count = key("Gems that start in Fatigue.", 0)
    recovery: Count = key("Gems recovered each turn.")
    river: Names = key("The tiles from the cheapest slot on: units, and `event`. A name given twice has two tiles.")
    activations: Count = key("The most tiles activated in a turn.", 2)
    aside: Count = key("Gems that start out of the game, for a rule to bring in.", 0)


class Counter(Table):
    name: Name | None = key("The name shown in results.", None)
    start: Whole = key("Its first value.", 0)
    of: Selector | None = key("The models or things that each keep their own count.", None)
    in_: Selector | None = key("Or the areas that do.", None, alias="in")

    @model_validator(mode="after")
    def _one_keeper(self) -> Self:
        self.one_of("of", "in_", needed=False)
        return self


class Victory(Table):
    heroes: Condition | None = key("The heroes win as soon as this holds.", None)
    overlord: Condition | None = key("The Overlord wins as soon as this holds, or when all heroes are dead.", None)
    time_out: Winner = key("Who wins after the last round.", "overlord")
    survive: Selector | None = key("The heroes win after the last round, and lose once these are all dead.", None)

    @model_validator(mode="after")
    def _one_time_out(self) -> Self:
        self.one_of("time_out", "survive", needed=False)
        return self


class Goal(Table):
    kill: Selector | None = key("Kill or destroy these.", None)
    take: Selector | None = key("Pick up these things.", None)
    open: Selector | None = key("Open these doors or chests.", None)
    search: Selector | None = key("Find these hidden things.", None)
    reach: Selector | None = key("Get to one of these areas.", None)
    act: Name | None = key("Do this scenario action.", None)
    exit: Selector | None = key("Get these models or things off the board.", None)
    protect: Selector | None = key("Keep these alive, or out of the other side's hands.", None)
    who: Selector | None = key("The models that should do it; by default any.", None)

    @model_validator(mode="after")
    def _one_goal(self) -> Self:
        self.one_of(*GOALS)
        return self


GOALS = tuple(field for field in Goal.model_fields if field != "who")


class Plan(Table):
    """Hints for the simulated players, where the victory conditions do not show the way."""

    heroes: list[Goal] = key("The heroes' goals, in order.", [], max_length=16)
    overlord: list[Goal] = key("The Overlord's goals, in order.", [], max_length=16)


class SideWeights(Table):
    """The names are checked when a policy is loaded."""

    heroes: dict[Name, float] = key("Named weights for the heroes' policy.", {})
    overlord: dict[Name, float] = key("Named weights for the Overlord's policy.", {})


def _counter(given: Any) -> Any:
    return given if isinstance(given, dict) else {"start": given}


def _exits(given: Any) -> Any:
    return given if isinstance(given, dict) else {"areas": given}


class ScenarioFile(Table):
    format: Literal[1] = key("The version of this file format.")
    name: Name = key("The scenario's title.")
    french: Name | None = key("The French title.", None)
    description: Text = key("A few words on the scenario.", "")
    sources: list[Text] = key("Where it comes from.", [])
    estimated: Text | None = key("What in it is a guess. Every result repeats this.", None)
    # These five are acted on, and taken out, before the rest is checked.
    extends: Name | None = key("A bundled scenario or a file, of which this file states only the changes.", None)
    catalog: Names = key("Files of your own cards.", [])
    variant: Name | None = key("The variant to play unless another is asked for.", None)
    variants: dict[Name, dict[str, Any]] = key("Named sets of changes, each written like the file itself.", {})
    without: Names = key('Keys to leave out, in a variant or a file that extends another: "heroes.conan".', [])

    first: SideName = key("The side that plays first.", "heroes")
    rounds: Round | None = key("The number of rounds. With none, a game still going after 40 is unfinished.", None)
    board: BoardOrName = key("A bundled board, a board file, or a table.")
    exits: Annotated[Exits, short_for(_exits, written=str | list[str] | Exits)] | None = key(
        "The areas from which the heroes can leave the board.", None
    )
    dice: DiceFaces | None = key("Other faces for the dice.", None)
    rules: Options | None = key("Other readings of disputed rules.", None)
    heroes: dict[Name, Hero] = key("The heroes, by id.", min_length=1)
    allies: dict[Name, Unit] = key("The heroes' allies, by id.", {})
    overlord: Overlord = key("The Overlord's gems and River.")
    units: dict[Name, Unit] = key("The Overlord's units, by id.", {})
    event: Event | None = key("What the tile `event` does.", None)
    events: dict[Name, Event] = key("More event tiles, by the id that the River gives them.", {})
    chests: Chests | None = key("The chests and what they hold.", None)
    doors: dict[Name, Door] = key("Doors, by id.", {})
    things: dict[Name, Thing] = key("Tokens, hostages, obstacles and loose items, by id.", {})
    secrets: dict[Name, Secret] = key("Things hidden at the start.", {})
    face_down: dict[Name, FaceDown] = key("Secret numbers, identities and choices, by id.", {})
    counters: dict[Name, Annotated[Counter, short_for(_counter, written=int | Counter)]] = key(
        "Named numbers, with their first values.", {}
    )
    actions: dict[Name, Action] = key("What the scenario lets a player do, by id.", {})
    special: dict[Name, Special] = key("Special rules, by id. Those with one trigger apply in this order.", {})
    modifiers: dict[Name, Standing] = key("Changes that last while a condition holds, by id.", {})
    victory: Victory = key("How the game is won.")
    plan: Plan | None = key("Goals for the simulated players.", None)
    weights: SideWeights | None = key("How the simulated players weigh their choices in this scenario.", None)
    sheets: dict[Name, Sheet] = key("Hero sheets of your own, or changes to the catalog's.", {})
    tiles: dict[Name, Tile] = key("Tiles of your own, or changes to the catalog's.", {})
    items: dict[Name, Item] = key("Items of your own, or changes to the catalog's.", {})
    spells: dict[Name, Spell] = key("Spells of your own, or changes to the catalog's.", {})
