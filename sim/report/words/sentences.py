"""The sentence for each thing that can happen in a game. `narration` fills in the placeholders."""

from __future__ import annotations

from typing import assert_never

from sim.batches.playthrough import Occurrence
from sim.engine.state.codes import Blow, Place, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Purpose, Reroll
from sim.jit.bits import NONE
from sim.report.language import _, ngettext


def sentence(event: Occurrence) -> str:
    kind, actor, target, item, amount, extra = event
    match kind:
        case Happening.ROUND:
            return _("Round {amount}")
        case Happening.TURN:
            return _("Heroes' turn") if amount == Side.HEROES else _("Overlord's turn")
        case Happening.RECOVERS:
            return ngettext("{purse} recovers {amount} gem.", "{purse} recovers {amount} gems.", amount)
        case Happening.STANCE:
            return _("{actor} is Cautious.") if amount else _("{actor} is Aggressive.")
        case Happening.SPENDS:
            return ngettext("{purse} spends {amount} gem: {space}.", "{purse} spends {amount} gems: {space}.", amount)
        case Happening.GEMS_MOVE if target != actor:
            return _("Gems that {purse} gives to {receiver}, from {source} to {destination}: {amount}.")
        case Happening.GEMS_MOVE:
            return _("Gems that {purse} moves from {source} to {destination}: {amount}.")
        case Happening.ENERGY if actor == OVERLORD_PURSE:
            return _("{purse}: Reserve {amount}, Fatigue {extra}.")
        case Happening.ENERGY:
            return _("{purse}: Reserve {amount}, Fatigue {extra}, Wounds {wounds}.")
        case Happening.TILE if extra:
            return _("The Overlord sends {tile} on patrol, at a price of {amount}.")
        case Happening.TILE:
            return _("The Overlord activates {tile}, at a price of {amount}.")
        case Happening.DREDGES:
            return _("The Overlord dredges {tile} from the River.")
        case Happening.FLIPS:
            return _("The tile {tile} is turned face down.") if amount else _("The tile {tile} is turned face up.")
        case Happening.COMMANDS:
            return _("{actor} commands {target}.")
        case Happening.MOVES:
            return _move(target, extra)
        case Happening.WRECKS:
            return _("{actor} breaks through from {origin} to {area}.")
        case Happening.LEAPS:
            return _("{actor} leaps to {area}.") if amount else _("{actor} fails to leap to {area}.")
        case Happening.ATTACKS:
            return _attack(actor, target, item, Blow(extra))
        case Happening.DIE | Happening.ROLLS:
            return _("The dice show {dice}: {amount}.") if actor == NONE else _roll(Purpose(item))
        case Happening.REROLLS if actor == NONE:
            return _("Die {die} is rerolled for free: {extra} becomes {amount}.")
        case Happening.REROLLS:
            return {
                Reroll.ARROW: _("{actor} rerolls die {die} for free: {extra} becomes {amount}."),
                Reroll.SUPPORT: _("{actor} rerolls die {die} with Support: {extra} becomes {amount}."),
                Reroll.PAID: _("{actor} rerolls die {die}: {extra} becomes {amount}."),
                Reroll.FORCED: _("{actor} must reroll die {die}: {extra} becomes {amount}."),
            }[Reroll(item)]
        case Happening.HINDERED:
            return _("Hindering takes {amount} off the roll.")
        case Happening.POWER:
            return _("The attack's power is {amount}.")
        case Happening.GUARDS:
            return _("{target} Guards, by a dodge.") if item == NONE else _("{target} Guards, by a parry with {item}.")
        case Happening.HOLDS_BACK:
            return _("{actor} does not counterattack {target}.")
        case Happening.SACRIFICES:
            return _("{actor} takes the blow for {target}.")
        case Happening.DAMAGE if amount:
            return _("{target} takes {amount} damage, after a defense of {extra}.")
        case Happening.DAMAGE:
            return _("{target} is unhurt, with a defense of {extra}.")
        case Happening.HEALS:
            return _("Life that {target} regains: {amount}.")
        case Happening.DIES:
            return _("{target} dies.") if actor == NONE else _("{actor} kills {target}.")
        case Happening.CAUGHT:
            return _("{actor} catches {target} in a web.") if amount else _("{actor} constricts {target}.")
        case Happening.BREAKS_FREE:
            return _("{actor} breaks free of the web.")
        case Happening.PLACED if extra != NONE:
            return _("{actor} is placed between {area} and {beyond}.")
        case Happening.PLACED:
            return _placing(Place(item))
        case Happening.TRIES:
            return _("{actor} attempts {ability}.") if target == NONE else _("{actor} tries to open {target}.")
        case Happening.OPENS:
            return _("{actor} opens {target}.")
        case Happening.FAILS:
            return _("{actor} fails, with {amount} against a difficulty of {extra}.")
        case Happening.THROWS:
            return _("{actor} throws {item} at {area}.")
        case Happening.USES:
            return _("{actor} uses {ability}.") if target == NONE else _("{actor} uses {ability} on {aim}.")
        case Happening.RULE:
            return _('The rule "{rule}" applies.')
        case Happening.CHOOSES:
            return (
                _("The heroes choose: {choice}."),
                _("The Overlord chooses: {choice}."),
                _("Chance picks: {choice}."),
            )[actor]
        case Happening.SEARCHES:
            return _("{actor} is found in {area}.") if amount else _("{actor} is not in {area}.")
        case Happening.COUNTS:
            return _("{counter} is now {amount}.")
        case Happening.MODIFIED:
            return _("{modifier} is laid on {target}.") if amount else _("{modifier} ends for {target}.")
        case Happening.HIDES:
            return ngettext("{actor} hides, with {amount} gem.", "{actor} hides, with {amount} gems.", amount)
        case Happening.SPOTTED:
            return _("{target} is spotted.")
        case Happening.CLEARS_BODY:
            return _("{actor} hides a body in {area}.")
        case Happening.ENDS:
            return (_("The heroes win: {ending}"), _("The Overlord wins: {ending}"), _("Nobody wins: {ending}"))[actor]
        case Happening.SECRET:
            return _("In secret, {actor} is hidden in {area}.")
        case Happening.DEALT:
            return _("In secret, {actor} is given the value {face}.")
        case Happening.TURNED_UP:
            return _("{actor} is turned up: {face}.")
        case Happening.RULED_OUT:
            return _("The value of {actor} is not {face}.")
        case Happening.TAXED if extra:
            return _("The tile {tile} is barred.") if extra > 0 else _("The tile {tile} is back at its usual price.")
        case Happening.TAXED:
            return _("The price of the tile {tile} changes by {amount}.")
        case Happening.BREACHED:
            return _("The wall between {origin} and {area} is opened.")
        case Happening.GROUND:
            return _("The ground of {area} is now unstable.") if amount else _("The ground of {area} is now stable.")
        case _:
            assert_never(kind)


def _move(to: int, hindering: int) -> str:
    if to == NONE and hindering:
        return _("{actor} flees from {origin} (movement: {amount}, of which {extra} for hindering).")
    if to == NONE:
        return _("{actor} flees from {origin} (movement: {amount}).")
    if hindering:
        return _("{actor} moves from {origin} to {area} (movement: {amount}, of which {extra} for hindering).")
    return _("{actor} moves from {origin} to {area} (movement: {amount}).")


def _attack(actor: int, target: int, weapon: int, blow: Blow) -> str:
    if blow in (Blow.FALL, Blow.POISON) and target != NONE:
        return _("{target} falls.") if blow == Blow.FALL else _("{target} is poisoned.")
    if actor == NONE:
        return _("Several are struck at once.") if target == NONE else _("{target} is struck.")
    if target == NONE:
        return _("{actor} strikes several at once.")
    if weapon != NONE and blow == Blow.MELEE:
        return _("{actor} attacks {target} with {item}.")
    if weapon != NONE and blow == Blow.RANGED:
        return _("{actor} attacks {target} at range with {item}.")
    return {
        Blow.MELEE: _("{actor} attacks {target}."),
        Blow.RANGED: _("{actor} attacks {target} at range."),
        Blow.WEB: _("{actor} throws a web at {target}."),
        Blow.COUNTERATTACK: _("{actor} counterattacks {target}."),
        Blow.FROM_BEYOND: _("{actor} attacks {target} from beyond."),
    }.get(blow) or _("{actor} strikes {target}.")


def _roll(purpose: Purpose) -> str:
    return {
        Purpose.DEFENCE: _("{actor} rolls {dice} in defense: {amount}."),
        Purpose.HARM: _("{actor} rolls {dice} for the harm taken: {amount}."),
        Purpose.PERCEPTION: _("{actor} rolls {dice} for perception: {amount}."),
        Purpose.STEALTH: _("{actor} rolls {dice} for stealth: {amount}."),
    }.get(purpose) or _("{actor} rolls {dice}: {amount}.")


def _placing(place: Place) -> str:
    return {
        Place.STOCK: _("{actor} is set beside the board."),
        Place.BOARD: _("{actor} is placed in {area}."),
        Place.HELD: _("{target} takes {actor}."),
        Place.DECK: _("{actor} goes into the asset deck."),
        Place.HIDDEN: _("{actor} is hidden."),
        Place.DEAD: _("{actor} is removed from play."),
        Place.FLED: _("{actor} is off the board."),
        Place.AWAY: _("{actor} vanishes."),
    }[place]
