"""Starting an attack or other harm. Apart from `attacks`, because a hit, a death or a fall can start one in turn."""

from sim.engine.queries.gems import benefactor
from sim.engine.queries.stats import bonus_dice
from sim.engine.state.codes import Blow, Stat
from sim.engine.state.events import Happening
from sim.engine.state.game import Frame, Game, Task
from sim.engine.state.stack import note, push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def push_attack(
    game: Game, actor: int, victims: Bits, blow: int, pot: int, payer: int, weapon: int = NONE, gems: int = 0
) -> Frame:
    target = first(victims) if len(victims) == 1 else NONE
    note(game, Happening.ATTACKS, actor, target, weapon, gems, blow)
    if pot and actor != NONE and Blow.WEB <= blow <= Blow.AREA:
        pot += bonus_dice(game, actor, Stat.OTHER_ATTACKS)
    frame = push(game, Task.ATTACK, actor, target, weapon)
    frame.kind, frame.pot, frame.payer, frame.members = blow, pot, payer, victims
    return frame


@kernel
def vulnerable(game: Game, pieces: Bits, with_carried: bool) -> Bits:
    """Those of these pieces that can take damage and, if asked, the hostages that they carry."""
    carried = EMPTY
    if with_carried:
        for piece in pieces:
            carried |= game.pieces[piece].things
    return (pieces | carried) & (game.scenario.models | game.scenario.fragile)


@kernel
def hurt(game: Game, actor: int, victims: Bits, blow: int, pot: int, amount: int = 0, item: int = NONE) -> None:
    """One roll that strikes them all."""
    payer = benefactor(game, actor) if actor in game.scenario.models else NONE
    attacker = actor if actor in game.scenario.models else NONE
    victims = vulnerable(game, victims, blow == Blow.AREA)
    if victims:
        push_attack(game, attacker, victims, blow, pot, payer, item).amount = amount


@kernel
def afflict(game: Game, cause: int, victim: int, blow: int, pot: int, amount: int = 0) -> None:
    """A fall or a poison: the victim rolls. Whoever he carries shares a fall (FALL-3)."""
    roller = victim if victim in game.scenario.models else NONE
    payer = NONE if roller == NONE else benefactor(game, roller)
    frame = push_attack(game, cause, vulnerable(game, only(victim), blow == Blow.FALL), blow, pot, payer)
    frame.extra, frame.amount = roller, amount
