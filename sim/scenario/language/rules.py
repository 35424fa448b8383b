"""What sets steps off: triggers, actions that a player pays for, and the event tile."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sim.messages import Message
from sim.scenario.language.changes import Manner
from sim.scenario.language.effects import Arrivals, Effects, Option
from sim.scenario.language.phrases import Condition, Number, Selector, SideName
from sim.scenario.text.spelling import fold, slug, suggest
from sim.scenario.text.tables import (
    Count,
    Loosely,
    Name,
    Names,
    Positive,
    Table,
    Text,
    describe,
    key,
    listed,
    problem,
    short_for,
)

_PLAIN_PRICES = ("free", "simple", "attack")
_PLAIN_TRIGGERS = ("setup", "start_of_round", "end_of_round")
_PERIODS = ("game", "round", "turn")
_Per = Annotated[Literal["game", "round", "turn", "actor", "target", "item", "area"], Loosely]
_TURN_TRIGGERS = ("start_of_turn", "end_of_turn")


def _flag(given: Any, words: tuple[str, ...], example: str) -> Any:
    """A word stands for `{ word = true }`."""
    if not isinstance(given, str):
        return given
    if fold(given) in map(fold, _TURN_TRIGGERS):
        trigger = slug(given).replace("-", "_")
        raise problem(
            Message("{given} needs a side", given=describe(given)),
            Message('Write { {trigger} = "heroes" }, or "overlord".', trigger=trigger),
        )
    if fold(given) not in map(fold, words):
        raise problem(
            Message("{given} cannot stand alone here", given=describe(given)),
            Message("{hint} Or a table: {example}.", hint=suggest(given, words), example=example),
        )
    return {given: True}


class PriceTable(Table):
    free: Literal[True] | None = key("It costs nothing.", None)
    simple: Literal[True] | None = key("A simple manipulation.", None)
    attack: Literal[True] | None = key("A unit's attack; for a hero, one gem on Melee.", None)
    complex: Number | None = key("A complex manipulation of this difficulty; `amount` is then the successes.", None)
    gems: Number | None = key("This many gems.", None)
    movement: Number | None = key("This many movement points.", None)

    @model_validator(mode="after")
    def _one_price(self) -> Self:
        self.one_of(*type(self).model_fields)
        return self


Price = Annotated[
    PriceTable, short_for(lambda given: _flag(given, _PLAIN_PRICES, "{ complex = 2 }"), written=str | PriceTable)
]


class Limited(Table):
    times: Positive | None = key("How often it can happen; no limit by default.", None)
    per: Annotated[list[_Per], short_for(listed, written=_Per | list[_Per])] = key(
        "What `times` counts over: game, round or turn; actor, target, item or area; or one of each.", ["game"]
    )

    @property
    def period(self) -> str:
        return next((word for word in self.per if word in _PERIODS), "game")

    @property
    def subject(self) -> str | None:
        return next((word for word in self.per if word not in _PERIODS), None)

    @model_validator(mode="after")
    def _countable(self) -> Self:
        if self.stated("per") and self.times is None:
            raise problem(Message("per goes with times"), Message('Write times = 1, per = "turn".'))
        if len(self.per) > 2 or len({word in _PERIODS for word in self.per}) < max(1, len(self.per)):
            raise problem(
                Message("per takes one period, one subject, or one of each"), Message('Write per = ["turn", "actor"].')
            )
        return self


class Aimed(Table):
    """What spells, uses of items and scenario actions have in common."""

    target: Selector | None = key("The models or things that it may be aimed at.", None)
    target_area: Selector | None = key("Or the areas.", None)
    hostile: bool | None = key(
        "Protected, Fascination and stealth shield its target. By default, if it attacks, hurts or poisons.", None
    )
    if_: Condition | None = key("It can be used only if this holds.", None, alias="if")
    do: Effects = key("What it does.")

    @model_validator(mode="after")
    def _one_aim(self) -> Self:
        self.one_of("target", "target_area", needed=False)
        return self


class Use(Aimed, Limited):
    """What the holder of an item can do with it. `times` gives a charged item."""

    price: Price | None = key("What it costs; nothing by default.", None)
    single_use: bool = key("The item is then discarded.", False)


class Action(Aimed, Limited):
    """Something that the scenario lets a player do."""

    name: Name | None = key("The name shown in results.", None)
    description: Text = key("The rule in words, for the printed sheet.", "")
    who: Selector = key("The models that can do it.", "heroes")
    in_: Selector | None = key("The areas where it can be done.", None, alias="in")
    price: Price = key('What it costs: "free", "simple", "attack", { complex }, { gems } or { movement }.')


class When(Table):
    setup: Literal[True] | None = key("Before the first turn.", None)
    start_of_round: Literal[True] | None = key("A round starts.", None)
    end_of_round: Literal[True] | None = key("A round ends.", None)
    start_of_turn: SideName | None = key("This side's turn starts: for the Overlord, after his recovery.", None)
    end_of_turn: SideName | None = key("This side's turn ends.", None)
    activated: Names | None = key("A tile of these units or events is paid for, before its models act.", None)
    has_acted: Names | None = key("The activation of a tile of these units or events is over.", None)
    dredged: Names | None = key("A tile of these units or events is dredged.", None)
    reinforced: Selector | None = key("One of these models (`actor`) has come `here` as a reinforcement.", None)
    takes_stance: Selector | None = key(
        "One of these heroes (`actor`) has recovered `amount` gems by his stance.", None
    )
    rolls: Selector | None = key("One of these (`actor`) has rolled `amount`, and has yet to buy rerolls.", None)
    enters: Selector | None = key("One of these models (`actor`) arrives `here`, coming `from` an area.", None)
    placed: Selector | None = key("A rule puts one of these (`actor`) on the board, or a search finds it.", None)
    attacked: Selector | None = key("One of these (`target`) has been attacked, for `amount` damage.", None)
    hit: Selector | None = key("One of these (`target`) is about to take `amount` damage.", None)
    dies: Selector | None = key(
        "One of these (`target`) dies or, if it is a thing with life, is destroyed; `actor` is the killer.", None
    )
    taken: Selector | None = key("One of these things (`item`) is taken.", None)
    dropped: Selector | None = key("One of these things (`item`) is dropped.", None)
    opened: Selector | None = key("A hero opens one of these chests or locks (`target`).", None)
    used: Names | None = key("One of these spells, items or actions is used.", None)
    explodes: Selector | None = key("One of these items explodes `here`.", None)
    wrecks: Selector | None = key("One of these models (`actor`) uses Wall Wrecker.", None)
    fails_leap: Selector | None = key("One of these models (`actor`) fails a leap over `here`.", None)
    flees: Selector | None = key("One of these models (`actor`) leaves by an exit.", None)
    becomes_true: Condition | None = key("This condition turns true.", None)
    by: Selector | None = key("Only if `actor` is one of these.", None)
    with_: Selector | None = key("Only if `item` is one of these.", None, alias="with")
    in_: Selector | None = key("Only if `here` is one of these areas.", None, alias="in")
    from_: Selector | None = key("Only if `from` is one of these areas.", None, alias="from")
    how: Annotated[list[Manner], short_for(listed, written=Manner | list[Manner])] = key(
        "Only by these kinds of harm or, for enters, in this way.", []
    )

    @model_validator(mode="after")
    def _one_trigger(self) -> Self:
        self.one_of(*TRIGGERS)
        return self


TRIGGERS = tuple(field for field in When.model_fields if field not in ("by", "with_", "in_", "from_", "how"))
_WhenOrWord = Annotated[
    When, short_for(lambda given: _flag(given, _PLAIN_TRIGGERS, '{ dies = "captain" }'), written=str | When)
]


class Special(Limited):
    """A special rule: when, if, do."""

    name: Name | None = key("The name shown in results.", None)
    description: Text = key("The rule in words, for the printed sheet.", "")
    when: Annotated[
        list[_WhenOrWord], Field(min_length=1), short_for(listed, written=_WhenOrWord | list[_WhenOrWord])
    ] = key("What sets it off, or a list of such triggers.")
    if_: Condition | None = key("It applies only if this holds.", None, alias="if")
    do: Effects = key("What it does.")

    @model_validator(mode="after")
    def _limit_needs_one_trigger(self) -> Self:
        if self.times and len(self.when) > 1:
            raise problem(
                Message("times needs a single trigger"), Message("Count with a counter, and test it in the rule's if.")
            )
        return self


class Reinforcements(Arrivals):
    points: Count = key("Reinforcement points.")
    areas: Selector = key("The reinforcement areas.")


class Event(Table):
    """What an event tile does."""

    description: Text = key("The rule in words, for the printed sheet.", "")
    reinforce: Reinforcements | None = key("Brings minions back. With `choices`, it is one of the options.", None)
    choices: dict[Name, Option] = key("A menu, from which the Overlord picks one option.", {})
    do: Effects = key("Steps that always follow.", [])
