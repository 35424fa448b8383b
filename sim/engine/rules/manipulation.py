"""Picking up, giving, dropping, throwing and opening.

The frame of a complex manipulation: `actor` does the Act `kind` to `target` with `item`, against the difficulty
`amount`. Catching needs no rule of its own: a hero may pick up what has landed before anyone else acts.
"""

from sim.engine.queries.board import dice_hindering, landing, sight_of
from sim.engine.queries.exertion import is_barred
from sim.engine.queries.gems import benefactor, exertion_limit, spendable
from sim.engine.queries.stats import (
    beside,
    bonus,
    bonus_dice,
    card_of,
    has,
    is_banned_against,
    lock_difficulty,
    on_board,
    side_of,
    unit_of,
    upgraded,
)
from sim.engine.rules.combat.harm import hurt
from sim.engine.rules.combat.rolls import roll_pot
from sim.engine.rules.placing import put
from sim.engine.rules.spending import interrupt, spend
from sim.engine.rules.stealth import reveal
from sim.engine.rules.triggers import count_use, fire, run_program
from sim.engine.state.actions import Act
from sim.engine.state.codes import Ban, Blow, Place, Skill, Space, Stat
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Purpose, Task
from sim.engine.state.pots import RED
from sim.engine.state.script import Slot, Trigger
from sim.engine.state.stack import ask, note, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel

THROWABLE = 3  # the most encumbrance
LOCK_PICKING_DICE = RED


@kernel
def can_manipulate(game: Game, hero: int, gems: int) -> bool:
    return 1 <= gems <= spendable(game, hero, Space.MANIPULATION) and not is_barred(game, hero, Ban.MANIPULATE)


@kernel
def manipulate(game: Game, hero: int, gems: int) -> None:
    interrupt(game, hero)
    spend(game, hero, Space.MANIPULATION, gems)


@kernel
def is_overloaded(game: Game, hero: int, more: int = 0) -> bool:
    state = game.pieces[hero]  # a rule's weight is nothing that he could drop
    return (bool(state.things) or more > 0) and state.encumbrance + more > game.scenario.sheets[hero].max_encumbrance


@kernel
def can_lift(game: Game, hero: int, thing: int) -> bool:
    card = card_of(game, thing)
    if is_banned_against(game, hero, Ban.PICK_UP, thing, NONE):
        return False
    relief = min(0, bonus(game, hero, Stat.ENCUMBRANCE))
    return card.portable and card.encumbrance + relief <= game.scenario.sheets[hero].max_encumbrance


@kernel
def may_drop(game: Game, hero: int, thing: int) -> bool:
    return thing in game.pieces[hero].things and not is_banned_against(game, hero, Ban.DROP, thing, NONE)


@kernel
def within_grasp(game: Game, hero: int) -> Bits:
    """The things in his area, on the ground or with another hero."""
    things = beside(game, hero) & game.scenario.things
    for other in beside(game, hero) & game.scenario.heroes:
        things |= game.pieces[other].things
    return things


@kernel
def may_pick_up(game: Game, hero: int, thing: int) -> bool:
    if not (thing in within_grasp(game, hero) and can_lift(game, hero, thing) and can_manipulate(game, hero, 1)):
        return False
    return game.pieces[thing].holder == NONE or may_drop(game, game.pieces[thing].holder, thing)


@kernel
def take(game: Game, hero: int, thing: int, at_chest: bool = False) -> None:
    """An overloaded hero must drop something at once (C-23)."""
    put(game, thing, Place.HELD, hero)
    fire(game, Trigger.TAKES, hero, NONE, thing, game.pieces[hero].area)
    if is_overloaded(game, hero):
        push(game, Task.SHED, hero).kind = int(at_chest)


@kernel
def may_give(game: Game, hero: int, other: int, thing: int) -> bool:
    if other not in beside(game, hero) & game.scenario.heroes or not may_drop(game, hero, thing):
        return False
    if game.heroes[other].cautious and is_overloaded(game, other, card_of(game, thing).encumbrance):
        return False  # he could drop nothing to make room
    return can_lift(game, other, thing) and can_manipulate(game, hero, 1)


@kernel
def _land(game: Game, hero: int, thing: int, area: int, gently: bool) -> None:
    blast = card_of(game, thing).blast
    if gently or not blast:
        put(game, thing, Place.BOARD, area)
        fire(game, Trigger.DROPS, hero, NONE, thing, area)
        return
    put(game, thing, Place.DEAD)
    reveal(game, hero)
    fire(game, Trigger.EXPLODES, hero, NONE, thing, area)
    hurt(game, hero, game.areas[area].pieces, Blow.AREA, blast, 0, thing)


@kernel
def drop(game: Game, hero: int, thing: int, at_chest: bool = False) -> None:
    _land(game, hero, thing, game.pieces[hero].area, at_chest)


@kernel
def resume_shedding(game: Game, frame: Frame) -> None:
    """`kind` is 1 at a chest, where an orb can be left in peace (A-38)."""
    if frame.actor in on_board(game) and is_overloaded(game, frame.actor):
        ask(game, side_of(game, frame.actor), Decision.SHED)
    else:
        pop(game)


@kernel
def tools(game: Game, hero: int) -> Bits:
    found = EMPTY
    for thing in game.pieces[hero].things:
        found |= only(thing) if card_of(game, thing).manipulation else EMPTY
    return found


@kernel
def may_attempt(game: Game, hero: int, gems: int, tool: int) -> bool:
    return can_manipulate(game, hero, gems) and (tool == NONE or tool in tools(game, hero))


@kernel
def manipulation_pot(game: Game, hero: int, gems: int, tool: int, at_lock: bool) -> int:
    pot = upgraded(game, hero, Space.MANIPULATION, unit_of(game, hero).manipulation) * gems
    pot += bonus_dice(game, hero, Stat.MANIPULATION)
    if tool != NONE:
        pot += card_of(game, tool).manipulation
    return pot + LOCK_PICKING_DICE if at_lock and has(game, hero, Skill.LOCK_PICKING) else pot


@kernel
def lock_gems(game: Game, hero: int) -> int:
    """Those still on the cards that he carries."""
    count = 0
    for thing in game.pieces[hero].things & game.scenario.lockpicks:
        count += card_of(game, thing).lock_gems - game.pieces[thing].bought
    return count


@kernel
def gems_for_lock(game: Game, hero: int) -> int:
    """A card's gems go on the Manipulation space with his own, and so within its limit."""
    room = exertion_limit(game, hero, Space.MANIPULATION) - game.heroes[hero].exerted[Space.MANIPULATION]
    return max(0, min(room, spendable(game, hero, Space.MANIPULATION) + lock_gems(game, hero)))


@kernel
def _draw_lock_gems(game: Game, hero: int, most: int) -> int:
    drawn = 0
    for thing in game.pieces[hero].things & game.scenario.lockpicks:
        count = min(most - drawn, card_of(game, thing).lock_gems - game.pieces[thing].bought)
        game.pieces[thing].bought += count
        drawn += count
    game.heroes[hero].exerted[Space.MANIPULATION] += drawn
    return drawn


@kernel
def attempt(game: Game, kind: int, hero: int, target: int, item: int, gems: int, tool: int, difficulty: int) -> Frame:
    """Start a complex manipulation."""
    picks = kind == Act.OPEN and difficulty > 0
    manipulate(game, hero, gems - (_draw_lock_gems(game, hero, gems) if picks else 0))
    frame = push(game, Task.MANIPULATION, hero, target, item)
    frame.kind, frame.amount = kind, difficulty
    frame.pot = manipulation_pot(game, hero, gems, tool, kind == Act.OPEN)
    return frame


@kernel
def is_key(game: Game, hero: int, lock: int, thing: int) -> bool:
    return thing in card_of(game, lock).keys & game.pieces[hero].things


@kernel
def may_open(game: Game, hero: int, lock: int, item: int, gems: int) -> bool:
    if lock not in within_grasp(game, hero) | game.pieces[hero].things:
        return False
    if is_key(game, hero, lock, item):
        return gems == 1 and can_manipulate(game, hero, 1)
    if not card_of(game, lock).difficulty or is_barred(game, hero, Ban.MANIPULATE):
        return False
    return 1 <= gems <= gems_for_lock(game, hero) and (item == NONE or item in tools(game, hero))


@kernel
def open_lock(game: Game, hero: int, lock: int, item: int, gems: int) -> None:
    if is_key(game, hero, lock, item):
        attempt(game, Act.OPEN, hero, lock, NONE, 1, NONE, 0).pot = 0
    else:
        note(game, Happening.TRIES, hero, lock, NONE, gems)
        attempt(game, Act.OPEN, hero, lock, NONE, gems, item, lock_difficulty(game, lock))


@kernel
def is_throwable(game: Game, hero: int, thing: int) -> bool:
    light = may_drop(game, hero, thing) and card_of(game, thing).encumbrance <= THROWABLE
    return light and not is_banned_against(game, hero, Ban.THROW, thing, NONE)


@kernel
def may_throw(game: Game, hero: int, to: int, thing: int, gems: int, tool: int) -> bool:
    origin = game.pieces[hero].area
    if not is_throwable(game, hero, thing):
        return False
    return to != origin and to in sight_of(game, hero) and tool != thing and may_attempt(game, hero, gems, tool)


@kernel
def throw(game: Game, hero: int, to: int, thing: int, gems: int, tool: int) -> None:
    note(game, Happening.THROWS, hero, to, thing, gems)
    game.seers -= only(hero)
    attempt(game, Act.THROW, hero, to, thing, gems, tool, game.scenario.lines[game.pieces[hero].area][to].length)


@kernel
def _top_card(game: Game) -> int:
    for index in range(len(game.scenario.things)):
        if game.secrets.deck[index] in game.placed[Place.DECK]:
            return game.secrets.deck[index]
    return NONE


@kernel
def _unlock(game: Game, frame: Frame) -> None:
    hero, lock = frame.actor, frame.target
    note(game, Happening.OPENS, hero, lock)
    put(game, lock, Place.DEAD)
    frame.item = _top_card(game) if card_of(game, lock).chest else NONE
    if frame.item != NONE:
        put(game, frame.item, Place.BOARD, game.pieces[hero].area)
        ask(game, side_of(game, hero), Decision.LOOT)


@kernel
def _conclude(game: Game, frame: Frame, successes: int) -> None:
    hero, origin = frame.actor, game.pieces[frame.actor].area
    if frame.kind == Act.THROW:
        _land(game, hero, frame.item, landing(game, origin, frame.target, successes), False)
    elif successes < frame.amount:
        note(game, Happening.FAILS, hero, amount=successes, extra=frame.amount)
        frame.kind = Act.PASS
    elif frame.kind == Act.OPEN:
        _unlock(game, frame)
    else:
        ability, slots = game.scenario.abilities[frame.item], frame.bindings.slots
        slots[Slot.AMOUNT] = successes
        count_use(game, ability.allowance, game.ability_usage[frame.item], frame.bindings, 0)  # a failure is not
        fire(game, Trigger.USES, hero, frame.target, slots[Slot.ITEM], origin, NONE, frame.item)
        run_program(game, ability.program, frame.bindings)


@kernel
def resume_manipulation(game: Game, frame: Frame) -> None:
    hero, area = frame.actor, game.pieces[frame.actor].area
    frame.stage += 1
    more = bonus(game, hero, Stat.MANIPULATION_BONUS) if frame.pot else 0
    if frame.stage == 1:
        frame.extra = dice_hindering(game, hero, area) if frame.pot else 0
        roll_pot(game, Purpose.MANIPULATION, hero, benefactor(game, hero), frame.pot, frame.amount + frame.extra - more)
    elif frame.stage == 2:
        if frame.extra:
            note(game, Happening.HINDERED, hero, amount=min(frame.extra, game.roll.total))
        _conclude(game, frame, max(0, game.roll.total + more - frame.extra))
    else:
        opened = frame.target if frame.kind == Act.OPEN else NONE
        pop(game)
        if opened != NONE:
            fire(game, Trigger.OPENS, hero, opened, NONE, area)
