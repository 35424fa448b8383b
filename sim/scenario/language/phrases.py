"""The phrases that rules are made of: selectors, numbers and conditions."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Discriminator, Field, Tag, model_validator
from typing_extensions import TypeAliasType

from sim.engine.state.limits import MAX_COUNT, MAX_GEMS, MAX_ROUNDS
from sim.messages import Message
from sim.scenario.text.tables import Count, Dice, Loosely, Name, Names, Positive, Table, key, problem

SideName = Annotated[Literal["heroes", "overlord"], Loosely]
Winner = Annotated[Literal["heroes", "overlord", "nobody"], Loosely]
Chooser = Annotated[Literal["heroes", "overlord", "chance"], Loosely]
Allegiance = Annotated[Literal["heroes", "overlord", "neutral"], Loosely]
Face = Annotated[Literal["up", "down"], Loosely]
Outlay = Annotated[Literal["melee", "ranged", "guard", "manipulation", "move", "reroll", "movement"], Loosely]
State = Annotated[Literal["on-board", "held", "stock", "deck", "hidden", "dead", "fled", "away", "any"], Loosely]
Round = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Whole = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
Shift = Annotated[int, Field(ge=-MAX_GEMS, le=MAX_GEMS)]


def _selector_shape(given: Any) -> str:
    return "[list]" if isinstance(given, list) else "[table]" if isinstance(given, dict | Table) else "[word]"


def _number_shape(given: Any) -> str:
    return "[word]" if isinstance(given, str) else "[table]" if isinstance(given, dict | Table) else "[number]"


_Bounded = TypeVar("_Bounded")
_Word = Annotated[Name, Tag("[word]")]
_Filter = Annotated["Filter", Tag("[table]")]
_Entry = Annotated[_Word | _Filter, Discriminator(lambda given: "[table]" if isinstance(given, dict) else "[word]")]
Selector = TypeAliasType(
    "Selector", Annotated[_Word | Annotated[list[_Entry], Tag("[list]")] | _Filter, Discriminator(_selector_shape)]
)
Number = TypeAliasType(
    "Number",
    Annotated[
        Annotated[Whole, Tag("[number]")] | Annotated[Name, Tag("[word]")] | Annotated["Measure", Tag("[table]")],
        Discriminator(_number_shape),
    ],
)


Plain = TypeAliasType(  # a number that needs no table
    "Plain",
    Annotated[
        Annotated[Whole, Tag("[number]")] | _Word,
        Discriminator(lambda given: "[word]" if isinstance(given, str) else "[number]"),
    ],
)
Tiles = TypeAliasType(
    "Tiles",
    Annotated[
        _Word | Annotated[list[Name], Tag("[list]")] | Annotated["TileFilter", Tag("[table]")],
        Discriminator(_selector_shape),
    ],
)
Rolled = TypeAliasType(
    "Rolled",
    Annotated[
        Annotated[Dice, Tag("[word]")] | Annotated["Multiple", Tag("[table]")],
        Discriminator(lambda given: "[table]" if isinstance(given, dict | Table) else "[word]"),
    ],
)
# A `Number` that, if it is written as a whole number, must be within these bounds
_Computed = Annotated[
    Annotated[_Bounded, Tag("[number]")] | _Word | Annotated["Measure", Tag("[table]")], Discriminator(_number_shape)
]
AnyShift = TypeAliasType("AnyShift", _Computed[Shift])
AnyCount = TypeAliasType("AnyCount", _Computed[Count])
AnyPositive = TypeAliasType("AnyPositive", _Computed[Positive])


class Multiple(Table):
    dice: Dice = key("The dice.")
    times: Number = key("How many times they are taken.")


class TileFilter(Table):
    """Tiles picked by tests. Every key given must hold."""

    is_: Tiles | None = key("It is one of these; by default, it is in the River.", None, alias="is")
    except_: Tiles | None = key("It is none of these.", None, alias="except")
    of: Selector | None = key("It is a tile of one of these models.", None)
    state: Annotated[Literal["river", "aside", "dredged"], Loosely] | None = key("Where it is in the game.", None)
    face: Face | None = key("It is in the River, on this face.", None)
    slot: Plain | None = key("It is in this slot.", None)
    end: Annotated[Literal["first", "last"], Loosely] | None = key(
        "Of those in the River that pass the other tests, the first or the last.", None
    )


class Having(Table):
    counter: Name = key("A counter kept on models, things or areas.")
    at_least: Plain | None = key("It is this or more.", None)
    at_most: Plain | None = key("It is this or less.", None)

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if not self.stated("at_least", "at_most"):
            raise problem(Message("half a comparison"), Message('Write { counter = "rage", at_least = 1 }.'))
        return self


class Landing(Table):
    from_: Selector = key("Where the throw starts.", alias="from")
    towards: Selector = key("The area aimed at, which must be in sight from there.")
    successes: Plain = key("How many areas it flies.")


class Spending(Table):
    who: Selector = key("The models, summed.")
    on: Outlay = key("An action space, or `movement` for movement points.")


class Within(Table):
    areas: Count = key("The most borders away, walls ignored.")
    of: Selector = key("From where.")


class Tests(Table):
    """What a model, a thing or an area must be. Every key given must hold."""

    is_: Selector | None = key("It is one of these.", None, alias="is")
    also: Selector | None = key("It is one of these as well.", None)
    except_: Selector | None = key("It is none of these.", None, alias="except")
    in_: Selector | None = key("It is in one of these areas.", None, alias="in")
    adjacent_to: Selector | None = key("It is in an area that shares a border with these, even a wall.", None)
    in_sight_of: Selector | None = key("It can be seen from these.", None)
    within: Within | None = key("It is at most so many areas from these.", None)
    with_room_for: Selector | None = key("It is an area where one of these models fits.", None)
    one_step_from: Selector | None = key("It is an area that these models could walk into unharmed.", None)
    unstable: bool | None = key("It is, or is not, an unstable area.", None)
    state: State | None = key("Where it is in the game.", None)
    holding: Selector | None = key("It carries one of these things.", None)
    held_by: Selector | None = key("One of these models carries it.", None)
    friend_of: Selector | None = key("It is a model on the side of these.", None)
    enemy_of: Selector | None = key("It is a model on the other side.", None)
    targetable_by: Selector | None = key("It is a foe whom nothing shields from these models' attack spells.", None)
    can_trade_with: Selector | None = key("It is a model that could swap places with one of these.", None)
    skill: Names | None = key("It has one of these skills now.", None)
    affected_by: Name | None = key("It bears this spell's or this rule's modifier.", None)
    cautious: bool | None = key("It is, or is not, a cautious hero.", None)
    unseen: bool | None = key("It is, or is not, a hero hiding in the stealth variant.", None)
    weighs_at_most: Count | None = key("It can be carried, and has this encumbrance or less.", None)
    side: Allegiance | None = key("It is a model that is now on this side.", None)
    having: Having | None = key("A counter kept on it is within these bounds.", None)
    face_down: bool | None = key("Its value is still face down, or has been turned up.", None)
    showing: Plain | None = key("It is face up, with this value.", None)
    fell_in: Selector | None = key("It is off the board, which it left from one of these areas.", None)
    where_fell: Selector | None = key("It is an area from which one of these has left the board.", None)
    towards: Selector | None = key("With one_step_from: it starts a shortest walk to the nearest of these.", None)
    landing: Landing | None = key("It is the area where a throw comes down.", None)
    nearest_to: Selector | None = key("Of the models and things that pass the other tests, the nearest.", None)


class Filter(Tests):
    """A selector written as a table."""

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.model_fields_set:
            raise problem(
                Message("an empty table picks nothing"),
                Message('Write a name, or tests such as { is = "heroes", in = "gate" }.'),
            )
        return self


class Quantities(Table):
    counter: Name | None = key("A counter, a named result, `round` or `amount`.", None)
    of: Selector | None = key("For a counter kept on models, things or areas: on which, summed.", None)
    count: Selector | None = key("How many of these are in play.", None)
    count_areas: Selector | None = key("How many areas these are.", None)
    live_tiles: Names | None = key("How many tiles of these units are face up in the River.", None)
    life: Selector | None = key("The life left to these, summed.", None)
    reserve: Selector | None = key("The Reserve of these heroes, or of `overlord`.", None)
    fatigue: Selector | None = key("The Fatigue of these heroes, or of `overlord`.", None)
    wounds: Selector | None = key("The wounds of these heroes.", None)
    encumbrance: Selector | None = key("What these models carry, or these things weigh.", None)
    reinforcement_cost: Selector | None = key("The points on these models' tiles to bring them back, summed.", None)
    distance: list[Selector] | None = key(
        "Borders between two places, walls ignored.", None, min_length=2, max_length=2
    )
    sum: list[Number] | None = key("These numbers added.", None, min_length=1)
    difference: list[Number] | None = key("The first number less the others.", None, min_length=2)
    product: list[Number] | None = key("These numbers multiplied.", None, min_length=1)
    least: list[Number] | None = key("The smallest of these numbers.", None, min_length=1)
    greatest: list[Number] | None = key("The largest of these numbers.", None, min_length=1)
    quotient: list[Number] | None = key(
        "The first number divided by the second, rounded down; 0 if that is 0.", None, min_length=2, max_length=2
    )
    count_tiles: Tiles | None = key("How many tiles these are.", None)
    slot_of: Tiles | None = key("The slot of the first of these tiles; 0 if none is in the River.", None)
    can_spend: Spending | None = key("The gems, or the movement points, that a model can still spend.", None)
    move_cost: list[Selector] | None = key(
        "What a model would pay, with hindering, to step into an area; 99 if it cannot.",
        None,
        min_length=2,
        max_length=2,
    )
    hindering: Selector | None = key("The movement points that hindering adds for these models, summed.", None)
    room: Selector | None = key("The free places in these areas, summed.", None)
    exertion_limit: Spending | None = key("A hero's exertion limit on a space, as it now stands; 99 if none.", None)
    max_encumbrance: Selector | None = key("The most that these heroes can carry, summed.", None)
    value: Selector | None = key("The values of these that are face up, summed.", None)
    secret_value: Selector | None = key("Their values, face down too. Only in steps and victory conditions.", None)

    @model_validator(mode="after")
    def _of_needs_a_counter(self) -> Self:
        if self.of is not None and self.counter is None:
            raise problem(Message("of goes with counter"), Message('Write { counter = "charges", of = "wand" }.'))
        return self


TESTS = tuple(Tests.model_fields)
QUANTITIES = tuple(field for field in Quantities.model_fields if field != "of")
SUBJECTS = ("who", "every", "nobody", "where")
COMPARISONS = ("at_least", "at_most", "equals")


class Measure(Quantities):
    """A number written as a table."""

    @model_validator(mode="after")
    def _one_quantity(self) -> Self:
        self.one_of(*QUANTITIES)
        return self


class Condition(Tests, Quantities):
    """Every key given must hold."""

    dead: Selector | None = key("All of these are dead or destroyed.", None)
    alive: Selector | None = key("At least one of these is in play.", None)
    opened: Selector | None = key("All of these doors or chests are open.", None)
    found: Selector | None = key("None of these things is still hidden.", None)
    carried_out: Selector | None = key("All of these things have left the board by an exit.", None)
    fled: Selector | None = key("All of these models have left the board by an exit.", None)
    escaped: Selector | None = key("Every survivor among these has left by an exit, and there is one.", None)
    hold: Selector | None = key("A side has a model in each of these areas, and the other side has none there.", None)
    by: SideName | None = key("With hold: which side; by default the one that wins by it, else the heroes.", None)
    for_rounds: Round | None = key("With hold: at the end of this many rounds in a row.", None)
    round: Round | None = key("It is this round.", None)
    from_round: Round | None = key("It is this round or a later one.", None)
    turn: SideName | None = key("It is this side's turn.", None)
    who: Selector | None = key("At least one of these passes the tests beside this key.", None)
    every: Selector | None = key("All of these that are in play pass the tests, and there is one.", None)
    nobody: Selector | None = key("None of these passes the tests.", None)
    where: Selector | None = key("At least one of these areas passes the tests.", None)
    at_least: Number | None = key("The quantity beside this key is this or more.", None)
    at_most: Number | None = key("The quantity is this or less.", None)
    equals: Number | None = key("The quantity is exactly this.", None)
    all: list[Condition] | None = key("All of these conditions hold.", None, min_length=1)
    any: list[Condition] | None = key("At least one of these conditions holds.", None, min_length=1)
    not_: Condition | None = key("This condition does not hold.", None, alias="not")
    reason: Name | None = key("In a victory condition: the words that results give for this ending.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for keys in (SUBJECTS, QUANTITIES):
            self.one_of(*keys, needed=False, hint=Message("Make two conditions of them: all = [{ ... }, { ... }]."))
        if not self.model_fields_set - {"reason"}:
            raise problem(Message("the condition is empty"), Message('Write one such as { dead = "captain" }.'))
        if (tests := self.stated(*TESTS)) and not self.stated(*SUBJECTS):
            raise problem(
                Message("{key} needs someone to test", key=self.spelling(tests[0])),
                Message("Add who, every or nobody = ..."),
            )
        if bool(self.stated(*QUANTITIES)) != bool(self.stated(*COMPARISONS)):
            raise problem(
                Message("half a comparison"),
                Message('Give a quantity and a bound: { counter = "alarm", at_least = 2 }.'),
            )
        if self.stated("by", "for_rounds") and self.hold is None:
            raise problem(
                Message("by and for_rounds go with hold"), Message('Write { hold = "gate", for_rounds = 2 }.')
            )
        return self
