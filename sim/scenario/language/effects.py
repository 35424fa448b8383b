"""What a rule does: one table for each step, known by its verb."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator
from typing_extensions import TypeAliasType

from sim.messages import Message, both
from sim.scenario.language.changes import Change, Deeds
from sim.scenario.language.phrases import Chooser, Condition, Number, Outlay, Rolled, Selector, SideName, Tiles, Winner
from sim.scenario.language.river import ActivateTile, Dredge, Flip, Insert, Release, Replace, Swap, Toll, Withdraw
from sim.scenario.language.secrets import Deal, Guess, Hide, Peek, Reveal, RuleOut, Search, TurnUp
from sim.scenario.language.step import Effect as Effect
from sim.scenario.text.spelling import fold, suggest
from sim.scenario.text.tables import Dice, Loosely, Name, Positive, Table, describe, key, listed, problem, short_for

ZoneName = Annotated[Literal["reserve", "spent", "fatigue", "wounds", "aside"], Loosely]
Duration = Annotated[
    Literal[
        "end-of-game",
        "end-of-turn",
        "end-of-round",
        "end-of-activation",
        "end-of-enemy-turn",
        "roused",
        "caster-acts",
        "end-of-own-turn",
        "next-move",
    ],
    Loosely,
]
_NAMED = "A name for the result, for later steps."
_COUNTING = "The result is the number of dice that show this or more."
_CHOOSER = "Who chooses; by default the side that uses the spell, the action or the event."


class Win(Effect):
    win: Winner = key("Ends the game with this winner.")
    reason: Name | None = key("The words that results give for this ending.", None)


class Tally(Effect):
    set: Name | None = key("Sets this counter.", None)
    increase: Name | None = key("Raises this counter.", None)
    decrease: Name | None = key("Lowers this counter.", None)
    to: Number | None = key("With set: the new value.", None)
    by: Number = key("With increase or decrease: by how much.", 1)
    of: Selector | None = key("For a counter kept on models, things or areas: on which.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.stated("set", "to", "by") not in (["set", "to"], ["by"], []):
            raise problem(
                Message("set goes with to; increase and decrease go with by"),
                Message('Write { set = "alarm", to = 1 }.'),
            )
        return self


class Mark(Effect):
    tag: Name | None = key(
        "Gives this tag. Areas tagged `exits` can be left by, and those tagged `water` are water.", None
    )
    untag: Name | None = key("Takes this tag away.", None)
    who: Selector | None = key("The models or things.", None)
    where: Selector | None = key("Or the areas.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.one_of("who", "where")
        return self


class Put(Effect):
    put: Selector = key("Puts these on the board, wherever they were.")
    in_: Selector | None = key("The first of these areas with room, or else one nearby.", None, alias="in")
    between: list[Selector] | None = key(
        "Or, for an obstacle, the border between these two areas.", None, min_length=2, max_length=2
    )
    count: Number | None = key("Only this many, of those that are not in play.", None)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.one_of("in_", "between")
        return self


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


class Arrivals(Table):
    """What the `reinforce` step and that of an event have in common."""

    who: Selector | None = key("The units that may come; by default all.", None)
    at_most: Positive | None = key("The most models that may come.", None)
    per_area: Positive | None = key("The most that may come to one area.", None)
    where_fallen: bool = key("A model comes back only to the area where it fell: it is stood up.", False)


class Reinforce(Arrivals, Effect):
    reinforce: Number = key("Gives the Overlord this many reinforcement points.")
    in_: Selector = key("The reinforcement areas.", alias="in")
    overflow: bool = key("Models may arrive next to a reinforcement area that is full.", True)


class Hurt(Effect):
    attack: Selector | None = key("Attacks these, who defend with armor, a dodge or a shield.", None)
    hurt: Selector | None = key("Damages these, with no defence.", None)
    poison: Selector | None = key("Poisons these: no defence, and the victim rolls.", None)
    fall: Selector | None = key("These fall: no defence, and the victim rolls.", None)
    dice: Rolled | None = key("The dice rolled.", None)
    damage: Number | None = key("A number, added to the dice if there are any.", None)
    area: bool = key("With attack: it is an area attack, rolled once for all.", False)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.stated("dice", "damage"):
            raise problem(Message("this step does no damage"), Message('Add dice = "2R" or damage = 2.'))
        if self.area and self.attack is None:
            raise problem(Message("area goes with attack"))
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


class Vanish(Effect):
    vanish: Selector = key("Takes these models off the board until a `put`. They count as alive, tiles and all.")


class Exchange(Effect):
    exchange: list[Selector] = key("These two models swap places, if both fit.", min_length=2, max_length=2)


class Unlock(Effect):
    unlock: Selector = key("The actor opens these chests or doors, with no roll. Only a hero opens a chest.")


class LendSight(Effect):
    lend_sight: Selector = key("Lends sight of this area, for one shot, throw or aimed spell in this turn.")
    to: Selector = key("The models that get it.")


class Ground(Effect):
    stabilize: Selector | None = key("Makes these areas stable.", None)
    destabilize: Selector | None = key("Makes these areas unstable.", None)
    until: Annotated[Literal["end-of-game", "next-turn"], Loosely] = key(
        "When it ends. `next-turn` is the next of the side whose turn it is.", "end-of-game"
    )


class Split(Effect):
    split: Number = key("Shares out an attack of this power. Each victim defends against its share.")
    among: Selector = key("The possible victims.")


class Roll(Effect):
    roll: Rolled = key("Rolls these dice.")
    as_: Name = key(_NAMED, alias="as")
    by: Selector | None = key("The model that rolls and may reroll; by default nobody buys rerolls.", None)
    plus: Dice | None = key("More dice in the same roll, which `times` does not multiply.", None)
    wants_little: bool = key("The roller hopes for a low total.", False)
    counting: Positive | None = key(_COUNTING, None)


class RollFor(Effect):
    roll_for: Annotated[Literal["melee", "ranged", "guard", "manipulation"], Loosely] = key(
        "A model rolls as for this action, with no weapon. Its side picks the gems."
    )
    by: Selector = key("The model.")
    as_: Name = key(_NAMED, alias="as")
    plus: Rolled | None = key("More dice, if any are rolled.", None)
    counting: Positive | None = key(_COUNTING, None)


class Spend(Effect):
    spend: Number = key("Spends up to this many gems or movement points, within the exertion limit.")
    on: Outlay = key("An action space, or `movement` for movement points.")
    of: Selector = key("The models that each spend them.")
    as_: Name | None = key("A name for the number spent.", None, alias="as")


class Strike(Effect):
    strike: Selector = key("Makes a unit's usual attack on the first of these in reach, friend or foe.")
    by: Selector = key("The models that each do so.")


class Reroll(Effect):
    reroll: Annotated[Literal["all", "best", "worst"], Loosely] = key("In a rule on a roll: these dice are rerolled.")


class Breach(Effect):
    breach: list[Selector] = key("Opens the wall between these two areas.", min_length=2, max_length=2)


class Choose(Effect):
    choose: Selector | None = key("A side picks one of these models or things.", None)
    choose_area: Selector | None = key("A side picks one of these areas.", None)
    choose_number: Number | None = key("A side picks a number from 0 to this.", None)
    choose_tile: Tiles | None = key("A side picks one of these tiles.", None)
    as_: Name = key(_NAMED, alias="as")
    by: Chooser | None = key(_CHOOSER, None)
    optional: bool = key("The side may pick none.", False)


class Option(Table):
    name: Name | None = key("The name shown in replays.", None)
    french: Name | None = key("That name in French.", None)
    if_: Condition | None = key("It can be picked only if this holds.", None, alias="if")
    do: Effects = key("What it does.")


class Menu(Effect):
    choices: dict[Name, Option] = key("A side picks one of these options.", min_length=1)
    by: Chooser | None = key(_CHOOSER, None)


class Each(Effect):
    each: Selector | None = key("Does the steps for each of these models or things.", None)
    each_area: Selector | None = key("Does the steps for each of these areas.", None)
    each_tile: Tiles | None = key("Does the steps for each of these tiles.", None)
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
    Deal: ("deal",),
    TurnUp: ("turn_up",),
    Peek: ("peek",),
    Guess: ("guess",),
    RuleOut: ("rule_out",),
    Reinforce: ("reinforce",),
    Hurt: ("attack", "hurt", "poison", "fall"),
    Heal: ("heal",),
    Gems: ("gems",),
    Activate: ("activate",),
    Insert: ("insert",),
    Withdraw: ("withdraw",),
    Replace: ("replace",),
    Swap: ("swap",),
    Flip: ("flip",),
    Toll: ("tax", "bar"),
    Release: ("release",),
    Dredge: ("dredge",),
    ActivateTile: ("activate_tile",),
    Modify: ("modify",),
    Lift: ("lift",),
    Cancel: ("cancel",),
    Coat: ("coat",),
    Vanish: ("vanish",),
    Exchange: ("exchange",),
    Unlock: ("unlock",),
    LendSight: ("lend_sight",),
    Ground: ("stabilize", "destabilize"),
    Split: ("split",),
    Roll: ("roll",),
    RollFor: ("roll_for",),
    Reroll: ("reroll",),
    Spend: ("spend",),
    Strike: ("strike",),
    Breach: ("breach",),
    Choose: ("choose", "choose_area", "choose_number", "choose_tile"),
    Menu: ("choices",),
    Each: ("each", "each_area", "each_tile", "repeat"),
    Branch: ("then",),
}
_BY_VERB = {fold(verb): kind for kind, verbs in VERBS.items() for verb in verbs}


def verb_of(effect: Effect) -> str:
    return effect.stated(*VERBS[type(effect)])[0]


def _one_verb(given: Any) -> Any:
    if not isinstance(given, dict):
        raise problem(
            Message("expected a step, not {given}", given=describe(given)),
            Message('Write a table, such as { kill = "captain" }.'),
        )
    verbs = [word for word in given if fold(word) in _BY_VERB]
    if len(verbs) > 1:
        raise problem(
            Message("{verbs} are different steps", verbs=both(verbs)), Message("Write a list: do = [{ ... }, { ... }].")
        )
    if not verbs:
        word = next((word for word in given if fold(word) != "if"), "")
        known = [verb for verbs in VERBS.values() for verb in verbs]
        raise problem(Message("{word} is not something that a rule can do", word=describe(word)), suggest(word, known))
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
