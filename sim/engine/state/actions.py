"""An action is one integer: a kind and up to five small fields."""

from sim.jit.bits import NONE
from sim.jit.compile import kernel
from sim.jit.records import Code


class Act(Code):
    """The comment names the fields that each uses. Gems go in `amount`, which is 0 for a tile's model."""

    PASS = 0  # end the phase or the activation, keep the roll, decline
    AGGRESSIVE = 1  # actor
    CAUTIOUS = 2  # actor
    MOVE = 3  # actor; target: an adjacent area. Climbs, swims, flies or drops, as the border needs
    WRECK = 4  # actor; target: an adjacent area
    LEAP = 5  # actor; target: an area across a gap
    FLEE = 6  # actor
    BREAK_WEB = 7  # actor
    MELEE = 8  # actor, target, amount; item: a weapon or NONE; extra: a second, later weapon, or a chair
    PRECISION_STRIKE = 9  # as MELEE, when it would be a Circular Strike and the attacker has both skills
    RANGED = 10  # actor, target, item, amount
    WEB = 11  # actor, target
    PICK_UP = 12  # actor, item: from the ground, another hero or a chest just opened
    GIVE = 13  # actor, target, item
    DROP = 14  # actor, item
    OPEN = 15  # actor, target, amount; item: a tool or NONE or, with an amount of 1, a key
    THROW = 16  # actor, item, amount; target: an area; extra: a tool
    USE = 17  # actor; item: an ability; target: as it aims. For a complex manipulation, amount, and extra: a tool
    COMMAND = 18  # actor: a leader; target: an ally
    HIDE = 19  # actor, amount
    CLEAR_BODY = 20  # actor
    ACTIVATE = 21  # target: a tile
    PATROL = 22  # target: a tile
    DREDGE = 23  # target: a tile
    SEARCH = 24  # actor: the first of the patrol's models in an area that have yet to search it
    REROLL = 25  # target: a die; item: a Reroll
    GUARD = 26  # actor: the victim, or an ally's leader; amount; item: a parry; extra: an armor card but the best
    BODYGUARD = 27  # actor, item, amount
    SACRIFICE = 28  # actor
    COUNTERATTACK = 29  # actor
    REINFORCE = 30  # actor: the first waiting model of a unit; target: an area
    CHOOSE = 31  # target


@kernel
def action(
    kind: int, actor: int = NONE, target: int = NONE, item: int = NONE, amount: int = 0, extra: int = NONE
) -> int:
    return kind | actor << 8 | target << 16 | item << 24 | amount << 32 | extra << 40


PASS = action(Act.PASS)


@kernel
def kind_of(move: int) -> int:
    return move & 255


@kernel
def actor_of(move: int) -> int:
    return move >> 8 & 255


@kernel
def target_of(move: int) -> int:
    return move >> 16 & 255


@kernel
def item_of(move: int) -> int:
    return move >> 24 & 255


@kernel
def amount_of(move: int) -> int:
    return move >> 32 & 255


@kernel
def extra_of(move: int) -> int:
    return move >> 40 & 255


_ACTOR, _TARGET, _ITEM, _AMOUNT, _EXTRA = (255 << shift for shift in range(8, 48, 8))
_SHAPES = {
    0: (Act.PASS,),
    _ACTOR: (
        *(Act.AGGRESSIVE, Act.CAUTIOUS, Act.FLEE, Act.BREAK_WEB),
        *(Act.CLEAR_BODY, Act.SEARCH, Act.SACRIFICE, Act.COUNTERATTACK),
    ),
    _TARGET: (Act.ACTIVATE, Act.PATROL, Act.DREDGE, Act.CHOOSE),
    _ACTOR | _TARGET: (Act.MOVE, Act.WRECK, Act.LEAP, Act.WEB, Act.COMMAND, Act.REINFORCE),
    _ACTOR | _ITEM: (Act.PICK_UP, Act.DROP),
    _ACTOR | _AMOUNT: (Act.HIDE,),
    _TARGET | _ITEM: (Act.REROLL,),
    _ACTOR | _TARGET | _ITEM: (Act.GIVE,),
    _ACTOR | _ITEM | _AMOUNT: (Act.BODYGUARD,),
    _ACTOR | _ITEM | _AMOUNT | _EXTRA: (Act.GUARD,),
    _ACTOR | _TARGET | _ITEM | _AMOUNT: (Act.RANGED, Act.OPEN),
    _ACTOR | _TARGET | _ITEM | _AMOUNT | _EXTRA: (Act.MELEE, Act.PRECISION_STRIKE, Act.THROW, Act.USE),
}
_FIELDS = tuple(next(255 | fields for fields, kinds in _SHAPES.items() if kind in kinds) for kind in Act)
_KINDS = len(Act)


@kernel
def is_well_formed(move: int) -> bool:
    """Whether the fields that its kind does not use are blank, so that each action has one spelling."""
    return kind_of(move) < _KINDS and (move ^ PASS) & ~_FIELDS[kind_of(move)] == 0
