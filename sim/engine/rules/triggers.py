"""Setting off a scenario's rules, and checking for victory."""

from sim.engine.queries.expressions import bind, holds, members, unbound
from sim.engine.rules.modifiers import end_modifiers, lay_modifier
from sim.engine.state.codes import Ending, Place, Side
from sim.engine.state.events import Happening
from sim.engine.state.game import Frame, Game, Task, Usage
from sim.engine.state.script import Allowance, Bindings, Per, Slot, Trigger
from sim.engine.state.stack import finish, note, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import scratch


@kernel
def is_allowed(game: Game, allowance: Allowance, usage: Usage, actor: int) -> bool:
    if allowance.per == Per.ACTOR:
        return actor not in usage.actors
    lapsed = allowance.per == Per.TURN and usage.turn != game.turn
    return allowance.times == 0 or lapsed or usage.times < allowance.times


@kernel
def count_use(game: Game, allowance: Allowance, usage: Usage, actor: int, gems: int) -> None:
    if usage.turn != game.turn:
        usage.turn, usage.gems = game.turn, 0
        if allowance.per == Per.TURN:
            usage.times = 0
    usage.times += 1
    usage.gems += gems
    usage.actors |= only(actor)


@kernel
def run_program(game: Game, program: int, bindings: Bindings) -> None:
    frame = push(game, Task.PROGRAM)
    frame.step, frame.bindings = program, bindings


@kernel
def _listening(game: Game, trigger: int, subject: int) -> Bits:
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
        rules = _listening(game, trigger, target if trigger in (Trigger.HIT, Trigger.DIES) else actor)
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
    rule, usage, actor = game.scenario.rules[index], game.rule_usage[index], frame.bindings.slots[Slot.ACTOR]
    if is_allowed(game, rule.allowance, usage, actor) and holds(game, rule.condition, frame.bindings):
        count_use(game, rule.allowance, usage, actor, 0)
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
def _update_standing(game: Game, bindings: Bindings) -> None:
    for index in game.scenario.standing:
        modifier = game.scenario.modifiers[index]
        bearers = members(game, modifier.who, bindings) if holds(game, modifier.condition, bindings) else EMPTY
        for piece in bearers | game.marked:
            bears = index in game.pieces[piece].modifiers | game.pieces[piece].awaited
            if piece in bearers and not bears:
                lay_modifier(game, piece, index, NONE)
            elif bears and piece not in bearers:
                end_modifiers(game, piece, only(index))


@kernel
def settle(game: Game) -> bool:
    """Between actions: whether play can go on, with no victory and no WHENEVER rule to run first (A-2)."""
    if not (game.stirred or game.scenario.watchful):
        return True
    bindings = unbound(scratch(Bindings))
    _update_standing(game, bindings)
    _check_victory(game, bindings)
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
        return False
    game.stirred = False
    return not game.over
