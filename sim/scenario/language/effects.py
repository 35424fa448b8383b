"""What a rule does: one table for each step, known by its verb."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator
from typing_extensions import TypeAliasType

from sim.scenario.language.changes import Change, Deeds
from sim.scenario.language.phrases import Chooser, Condition, Number, Selector, SideName, Winner
from sim.scenario.text.spelling import fold, suggest
from sim.scenario.text.tables import Dice, Loosely, Name, Positive, Table, describe, key, listed, problem, short_for

ZoneName = Annotated[Literal["reserve", "spent", "fatigue", "wounds", "aside"], Loosely]
Duration = Annotated[
    Literal[
        "end-of-game", "end-of-turn", "end-of-round", "end-of-activation", "end-of-enemy-turn", "roused", "caster-acts"
    ],
    Loosely,
]
_NAMED = "A name for the result, for later steps."
_CHOOSER = "Who chooses; by default the side that uses the spell, the action or the event."


class Effect(Table):
    if_: Condition | None = key("The step is skipped unless this holds.", None, alias="if")


class Win(Effect):
    win: Winner = key("Ends the game with this winner.")
    reason: Name | None = key("The words that results give for this ending.", None)


class Tally(Effect):
    set: Name | None = key("Sets this counter.", None)
    increase: Name | None = key("Raises this counter.", None)
    decrease: Name | None = key("Lowers this counter.", None)
    to: Number | None = key("With set: the new value.", None)
    by: Number = key("With increase or decrease: by how much.", 1)
    of: Selector | None = key("For a counter kept on models or things: on which.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.stated("set", "to", "by") not in (["set", "to"], ["by"], []):
            raise problem("set goes with to; increase and decrease go with by", 'Write { set = "alarm", to = 1 }.')
        return self


class Mark(Effect):
    tag: Name | None = key("Gives this tag. Areas tagged `exits` can be left by.", None)
    untag: Name | None = key("Takes this tag away.", None)
    who: Selector | None = key("The models or things.", None)
    where: Selector | None = key("Or the areas.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.one_of("who", "where")
        return self


class Put(Effect):
    put: Selector = key("Puts these on the board, wherever they were.")
    in_: Selector = key("The first of these areas with room, or else one nearby.", alias="in")
    count: Number | None = key("Only this many, of those that are not in play.", None)


class Give(Effect):
    give: Selector = key("Hands over these things, wherever they were.")
    to: Selector = key("The model that receives them.")
    count: Number | None = key("Only this many, of those that are not in play.", None)


class Remove(Effect):
    kill: Selector | None = key("Kills these models.", None)
    discard: Selector | None = key("Discards or destroys these things.", None)
    open: Selector | None = key("Opens these doors.", None)
    remove: Selector | None = key("Sets these beside the board, from where they can return.", None)
    flee: Selector | None = key("These leave the board as if by an exit.", None)


class Hide(Effect):
    hide: Selector = key("Hides these things, each in a different area.")
    among: Selector = key("The areas where they may be.")
    by: Chooser = key("Who picks the areas, and so knows them.", "overlord")


class Search(Effect):
    search: Selector = key("Brings out those of these hidden things that are in the areas.")
    in_: Selector = key("The areas searched.", "here", alias="in")
    as_: Name | None = key("A name for the number found.", None, alias="as")


class Reveal(Effect):
    reveal: Selector = key("Tells both sides where these hidden things are.")


class Reinforce(Effect):
    reinforce: Number = key("Gives the Overlord this many reinforcement points.")
    in_: Selector = key("The reinforcement areas.", alias="in")
    who: Selector | None = key("The units that may come; by default all.", None)
    at_most: Positive | None = key("The most models that may come.", None)
    overflow: bool = key("Models may arrive next to a reinforcement area that is full.", True)


class Hurt(Effect):
    attack: Selector | None = key("Attacks these, who defend with armor, a dodge or a shield.", None)
    hurt: Selector | None = key("Damages these, with no defence.", None)
    poison: Selector | None = key("Poisons these: no defence, and the victim rolls.", None)
    fall: Selector | None = key("These fall: no defence, and the victim rolls.", None)
    dice: Dice | None = key("The dice rolled.", None)
    damage: Number | None = key("A number, added to the dice if there are any.", None)
    area: bool = key("With attack: it is an area attack, rolled once for all.", False)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.stated("dice", "damage"):
            raise problem("this step does no damage", 'Add dice = "2R" or damage = 2.')
        if self.area and self.attack is None:
            raise problem("area goes with attack")
        return self


class Heal(Effect):
    heal: Selector = key("Moves these heroes' gems from Wounds to Reserve, or gives a unit back its life.")
    by: Number = key("By how much.")


class Gems(Effect):
    gems: Number = key("Moves up to this many gems.")
    of: Selector = key("Whose: heroes, the Overlord's models, or `overlord`.")
    from_: ZoneName = key("The zone that they leave.", alias="from")
    to: ZoneName = key("The zone that they enter; `aside` is out of the game.")
    give_to: Selector | None = key("A hero who receives them, for good.", None)
    as_: Name | None = key("A name for the number moved.", None, alias="as")


class Activate(Effect):
    activate: Selector = key("Activates these models now, at no cost.")
    by: SideName | None = key("Who plays them; by default their own side.", None)
    movement: Number | None = key("Their base movement for this activation.", None)
    cannot: Deeds = key("What they may not do in it.", [])
    against: Selector | None = key("Their only allowed targets.", None)


class Insert(Effect):
    insert: Name = key("Puts this unit's tile into the River.")
    slot: Annotated[list[Positive], short_for(listed, written=int | list[int])] = key(
        "Its slot, by default the last. Two slots give the unit two tiles.", [], max_length=4
    )


class Withdraw(Effect):
    withdraw: Name = key("Takes this unit's tiles out of the River.")


class Replace(Effect):
    replace: Name = key("Takes this unit's tile out of the River.")
    with_: Name = key("The unit whose tile takes its slot.", alias="with")


class Swap(Effect):
    swap: list[Name] = key("Swaps the tiles of these two units in the River.", min_length=2, max_length=2)


class Modify(Effect, Change):
    modify: Selector = key("Lays the changes beside this key on these.")
    until: Duration = key("When it ends. `roused` is when a halo ends.", "end-of-game")
    delayed: bool = key("It starts at the bearer's next activation or aggressive turn.", False)
    name: Name | None = key("For lift and affected_by; by default that of the spell or rule.", None)


class Lift(Effect):
    lift: Name = key("Ends this modifier.")
    from_: Selector = key("On whom.", alias="from")


class Cancel(Effect):
    cancel: Literal[True] = key("In a rule on a hit: the damage does not land.")
    leaving: Number = key("The damage that lands all the same.", 0)


class Coat(Effect):
    coat: Selector = key("Puts a dose of poison on these weapons.")
    dice: Dice = key("The poison's virulence.")


class Roll(Effect):
    roll: Dice = key("Rolls these dice.")
    as_: Name = key(_NAMED, alias="as")
    by: Selector | None = key("The model that rolls and may reroll; by default nobody rerolls.", None)
    wants_little: bool = key("The roller hopes for a low total.", False)


class Choose(Effect):
    choose: Selector | None = key("A side picks one of these models or things.", None)
    choose_area: Selector | None = key("A side picks one of these areas.", None)
    choose_number: Number | None = key("A side picks a number from 0 to this.", None)
    as_: Name = key(_NAMED, alias="as")
    by: Chooser | None = key(_CHOOSER, None)


class Option(Table):
    name: Name | None = key("The name shown in replays.", None)
    if_: Condition | None = key("It can be picked only if this holds.", None, alias="if")
    do: Effects = key("What it does.")


class Menu(Effect):
    choices: dict[Name, Option] = key("A side picks one of these options.", min_length=1)
    by: Chooser | None = key(_CHOOSER, None)


class Each(Effect):
    each: Selector | None = key("Does the steps for each of these models or things.", None)
    each_area: Selector | None = key("Does the steps for each of these areas.", None)
    repeat: Number | None = key("Does the steps this many times.", None)
    as_: Name | None = key("A name for the current one.", None, alias="as")
    do: Effects = key("The steps.")


class Branch(Effect):
    then: Effects = key("The steps to do if the condition holds.")
    else_: Effects | None = key("The steps to do otherwise.", None, alias="else")


VERBS: dict[type[Effect], tuple[str, ...]] = {
    Win: ("win",),
    Tally: ("set", "increase", "decrease"),
    Mark: ("tag", "untag"),
    Put: ("put",),
    Give: ("give",),
    Remove: ("kill", "discard", "open", "remove", "flee"),
    Hide: ("hide",),
    Search: ("search",),
    Reveal: ("reveal",),
    Reinforce: ("reinforce",),
    Hurt: ("attack", "hurt", "poison", "fall"),
    Heal: ("heal",),
    Gems: ("gems",),
    Activate: ("activate",),
    Insert: ("insert",),
    Withdraw: ("withdraw",),
    Replace: ("replace",),
    Swap: ("swap",),
    Modify: ("modify",),
    Lift: ("lift",),
    Cancel: ("cancel",),
    Coat: ("coat",),
    Roll: ("roll",),
    Choose: ("choose", "choose_area", "choose_number"),
    Menu: ("choices",),
    Each: ("each", "each_area", "repeat"),
    Branch: ("then",),
}
_BY_VERB = {fold(verb): kind for kind, verbs in VERBS.items() for verb in verbs}


def verb_of(effect: Effect) -> str:
    return effect.stated(*VERBS[type(effect)])[0]


def _one_verb(given: Any) -> Any:
    if not isinstance(given, dict):
        raise problem(f"expected a step, not {describe(given)}", 'Write a table, such as { kill = "captain" }.')
    verbs = [word for word in given if fold(word) in _BY_VERB]
    if len(verbs) > 1:
        raise problem(" and ".join(verbs) + " are different steps", "Write a list: do = [{ ... }, { ... }].")
    if not verbs:
        word = next((word for word in given if fold(word) != "if"), "")
        known = [verb for verbs in VERBS.values() for verb in verbs]
        raise problem(f"{describe(word)} is not something that a rule can do", suggest(word, known))
    return given


def _kind(given: Any) -> str:
    if isinstance(given, Effect):
        return f"[{type(given).__name__}]"
    return next(f"[{_BY_VERB[fold(word)].__name__}]" for word in given if fold(word) in _BY_VERB)


class _AnyEffect:
    """Validates an `Effect` as the class that its verb names."""

    @staticmethod
    def __get_pydantic_core_schema__(_: Any, handler: Any) -> Any:
        union: Any = None
        for kind in VERBS:
            branch: Any = Annotated[kind, Tag(f"[{kind.__name__}]")]
            union = branch if union is None else union | branch
        return handler.generate_schema(Annotated[union, Discriminator(_kind), BeforeValidator(_one_verb)])


Step = TypeAliasType("Step", Annotated[Effect, _AnyEffect])
Effects = TypeAliasType(
    "Effects", Annotated[list[Step], Field(max_length=100), short_for(listed, written=Step | list[Step])]
)
