"""Setting off a scenario's rules, and checking for victory."""

from sim.engine.queries.expressions import bind, holds, unbound
from sim.engine.rules.modifiers import update_standing
from sim.engine.state.codes import Ending, Place, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Frame, Game, Task, Usage
from sim.engine.state.script import Allowance, Bindings, Per, Slot, Trigger
from sim.engine.state.stack import finish, note, pop, push
from sim.jit.bits import NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import clear, scratch


@kernel
def has_lapsed(game: Game, allowance: Allowance, usage: Usage) -> bool:
    """Whether the last use was in an earlier period. Rounds are told by turns, as a rule may move the marker."""
    if allowance.per == Per.ROUND:
        prologue = game.scenario.options.overlord_opens_round and game.scenario.first == Side.HEROES
        return (usage.turn + 1 - int(prologue)) // 2 != (game.turn + 1 - int(prologue)) // 2
    return allowance.per == Per.TURN and usage.turn != game.turn


@kernel
def _has_uses_left(game: Game, allowance: Allowance, usage: Usage, subject: int) -> bool:
    if allowance.times == 0 or has_lapsed(game, allowance, usage):
        return True
    if allowance.track:
        return subject == NONE or game.tracks[allowance.track][subject] < allowance.times
    return usage.times < allowance.times


@kernel
def is_allowed(game: Game, allowance: Allowance, usage: Usage, actor: int) -> bool:
    """As far as the actor alone can tell."""
    return _has_uses_left(game, allowance, usage, actor if allowance.subject == Slot.ACTOR else NONE)


@kernel
def is_allowed_on(game: Game, allowance: Allowance, usage: Usage, occasion: Bindings) -> bool:
    return _has_uses_left(game, allowance, usage, occasion.slots[allowance.subject])


@kernel
def count_use(game: Game, allowance: Allowance, usage: Usage, occasion: Bindings, gems: int) -> None:
    if has_lapsed(game, allowance, usage):
        usage.times = 0
        if allowance.track:
            clear(game.tracks[allowance.track])
    if usage.turn != game.turn:
        usage.turn, usage.gems = game.turn, 0
    usage.times += 1
    usage.gems += gems
    if allowance.track and occasion.slots[allowance.subject] != NONE:
        game.tracks[allowance.track][occasion.slots[allowance.subject]] += 1


@kernel
def run_program(game: Game, program: int, bindings: Bindings) -> None:
    frame = push(game, Task.PROGRAM)
    frame.step, frame.bindings = program, bindings


@kernel
def listening(game: Game, trigger: int, subject: int) -> Bits:
    rules = game.scenario.rules_on[trigger]
    for index in rules:
        subjects = game.scenario.rules[index].subjects
        if subjects and subject not in subjects:
            rules -= only(index)
    return rules


@kernel
def fire(
    game: Game,
    trigger: int,
    actor: int = NONE,
    target: int = NONE,
    item: int = NONE,
    here: int = NONE,
    origin: int = NONE,
    amount: int = 0,
) -> None:
    if game.scenario.rules_on[trigger]:
        rules = listening(game, trigger, target if trigger in (Trigger.HIT, Trigger.DIES) else actor)
        if rules:
            frame = push(game, Task.TRIGGER)
            frame.members = rules
            bind(frame.bindings, actor, target, item, here, origin, amount)


@kernel
def resume_trigger(game: Game, frame: Frame) -> None:
    """`members`: the rules still to try, in the order written. Each sees what the last has done."""
    index = first(frame.members)
    if index == NONE:
        pop(game)
        return
    frame.members -= only(index)
    rule, usage = game.scenario.rules[index], game.rule_usage[index]
    if is_allowed_on(game, rule.allowance, usage, frame.bindings) and holds(game, rule.condition, frame.bindings):
        count_use(game, rule.allowance, usage, frame.bindings, 0)
        game.culprit = index
        note(game, Happening.RULE, item=index)
        run_program(game, rule.program, frame.bindings)


@kernel
def _check_victory(game: Game, bindings: Bindings) -> None:
    winner = ending = NONE
    for index in range(game.scenario.victory_count):
        victory = game.scenario.victories[index]
        prevails = ending == NONE or (victory.side == game.active and winner != game.active)
        if prevails and holds(game, victory.condition, bindings):
            winner, ending = victory.side, victory.ending
    wiped_out = not game.scenario.heroes - game.placed[Place.DEAD]
    if wiped_out and (ending == NONE or (winner == Side.HEROES and game.active == Side.OVERLORD)):
        winner, ending = Side.OVERLORD, Ending.HEROES_DEAD
    if ending != NONE:
        finish(game, winner, ending)


@kernel
def _may_have_changed(game: Game) -> bool:
    """Bring the standing modifiers up to date. One that changes what an earlier one reads leaves the game stirred."""
    scenario, stirred, game.stirred = game.scenario, game.stirred, False
    if stirred or scenario.restless:
        update_standing(game, stirred)
    return stirred or game.stirred or scenario.watchful or bool(scenario.restless)


@kernel
def _push_what_is_due(game: Game, bindings: Bindings) -> bool:
    """A load to shed, or else the first WHENEVER rule that has come to hold."""
    if game.burdened:
        push(game, Task.SHED, first(game.burdened)).kind = 1
        game.burdened -= only(first(game.burdened))
        return True
    due = NONE
    for index in game.scenario.rules_on[Trigger.WHENEVER]:  # all of them, so that none misses its turning false
        if not holds(game, game.scenario.rules[index].condition, bindings):
            game.holding -= only(index)
        elif index not in game.holding:
            due = min(due, index)
    if due != NONE:
        game.holding |= only(due)
        frame = push(game, Task.TRIGGER)
        frame.members, frame.bindings = only(due), bindings
    return due != NONE


@kernel
def settle(game: Game) -> bool:
    """Between actions: whether play can go on, with no victory and no WHENEVER rule to run first (A-2)."""
    if not _may_have_changed(game):
        return True
    bindings = unbound(scratch(Bindings))
    _check_victory(game, bindings)
    if _push_what_is_due(game, bindings):
        game.stirred = True  # more may be due after it
        return False
    return not game.over
