"""The effects that spells, items and scenario rules are made of.

A program's frame has its next `step` and its `bindings`. After a roll `stage` is 1, and `amount` is added to it.
"""

from sim.engine.queries.board import areas_of, border, nearest_room, neighbours
from sim.engine.queries.expressions import holds, members, number
from sim.engine.queries.gems import benefactor, life
from sim.engine.queries.stats import is_hero, multiplied, on_board, side_of
from sim.engine.rules.activation import activate, play_tile
from sim.engine.rules.combat.death import kill
from sim.engine.rules.combat.harm import afflict, hurt
from sim.engine.rules.combat.rolls import roll_pot
from sim.engine.rules.face_down import deal_out, guess, peek, turn_up
from sim.engine.rules.manipulation import is_overloaded, take
from sim.engine.rules.modifiers import end_modifiers, lay_on
from sim.engine.rules.movement import carry_to, push_clear
from sim.engine.rules.placing import breach, put, refresh_terrain, remove_model, set_life
from sim.engine.rules.river import change_river, insert_tile, slot_of
from sim.engine.rules.secrets import disclose, hide_things, rule_out, search_for
from sim.engine.rules.sorcery import work_sorcery
from sim.engine.rules.spending import set_counter, shift
from sim.engine.rules.summons import force_reroll, outcome, roll_for, spend_on, strike_one_of
from sim.engine.rules.triggers import fire, run_program
from sim.engine.rules.turns import move_marker
from sim.engine.state.chance import one_of
from sim.engine.state.codes import Ban, Blow, Edge, Place, Side, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Decision, Frame, Game, Purpose, Task
from sim.engine.state.limits import MAX_GEMS, MAX_ON_TRACK, MAX_PIECES
from sim.engine.state.script import ABSENT, Effect, Slot, Step, Trigger
from sim.engine.state.stack import ask, finish, note, note_choice, pop, push
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel


@kernel
def _keep(frame: Frame, slot: int, value: int) -> None:
    if slot != NONE:
        frame.bindings.slots[slot] = value


@kernel
def _put_on_board(game: Game, piece: int, area: int) -> None:
    if area == NONE or (is_hero(game, piece) and life(game, piece) == 0):
        return
    if piece in game.scenario.models:
        carry_to(game, piece, area)
    else:
        put(game, piece, Place.BOARD, area)
    fire(game, Trigger.PLACED, piece, NONE, NONE, area)
    if is_hero(game, piece) and is_overloaded(game, piece):  # he could drop nothing while he was away (C-23)
        push(game, Task.SHED, piece).kind = 1


@kernel
def _is_mortal(game: Game, piece: int) -> bool:
    """Whether it dies, rather than being discarded: a hero anywhere, or what has life and is in play."""
    has_life = piece in game.scenario.models | game.scenario.fragile
    return is_hero(game, piece) or (has_life and bool(areas_of(game, piece)))


@kernel
def _put(game: Game, piece: int, place: int, where: Bits, actor: int) -> None:
    state, holder = game.pieces[piece], first(where & game.scenario.models)
    if place == Place.BOARD and game.scenario.pieces[piece].beyond != NONE:
        _put_on_board(game, piece, game.scenario.pieces[piece].area)
    elif place == Place.BOARD:
        _put_on_board(game, piece, nearest_room(game, piece, where))
    elif place == Place.HELD:
        if piece in game.scenario.things and holder in game.scenario.heroes & on_board(game):
            take(game, holder, piece)
        elif piece in game.scenario.things and holder != NONE:
            put(game, piece, place, holder)
    elif state.place == place or (is_hero(game, piece) and state.place == Place.DEAD):
        return
    elif place == Place.DEAD and _is_mortal(game, piece):
        kill(game, piece, actor)
    elif piece in game.scenario.models:
        area = state.area
        remove_model(game, piece, place)
        if place == Place.FLED and area != NONE:
            fire(game, Trigger.FLEES, piece, NONE, NONE, area, area)
    else:
        put(game, piece, place)


@kernel
def resume_put(game: Game, frame: Frame) -> None:
    """One of `members` at a time goes to the Place `kind`, at `others`, so that each one's rules run in turn."""
    piece = first(frame.members)
    frame.members -= only(piece)
    if piece == NONE:
        pop(game)
    elif frame.kind == Place.HIDDEN:  # found
        _put_on_board(game, piece, game.secrets.hiding_places[piece])
    else:
        if frame.extra and frame.actor not in game.scenario.heroes:
            fire(game, Trigger.TAKES, frame.actor, NONE, piece, game.pieces[frame.actor].area)
        _put(game, piece, frame.kind, frame.others, frame.actor)


@kernel
def resume_each(game: Game, frame: Frame) -> None:
    """For each of `members`: the body that follows `step` or, if that step is a HURT, a fall or a poison."""
    member, step = first(frame.members), game.scenario.steps[frame.step]
    frame.members -= only(member)
    if member == NONE:
        pop(game)
    elif step.effect == Effect.HURT:
        afflict(game, frame.actor, member, step.value, frame.pot, frame.amount)
    else:
        _keep(frame, step.slot, member)
        run_program(game, frame.step + 1, frame.bindings)


@kernel
def choose(game: Game, frame: Frame, chosen: int) -> None:
    """End a choice, and hand the result to the program that asked."""
    note_choice(game, frame, chosen)
    pop(game)
    _keep(game.stack[game.depth - 1], game.scenario.steps[frame.step].slot, chosen)


@kernel
def resume_choice(game: Game, frame: Frame) -> None:
    if frame.side == Side.NEITHER or not frame.members:
        choose(game, frame, one_of(game.secrets.dice[Side.NEITHER], frame.members))
    else:
        ask(game, frame.side, Decision.CHOICE)


@kernel
def _move_gems(game: Game, step: Step, purse: int, receiver: int, amount: int) -> int:
    moved = shift(game, purse, step.value, step.extra, amount)
    if receiver != NONE:
        game.purses[purse].gems[step.extra] -= moved
        game.purses[receiver].gems[step.extra] += moved
    note(game, Happening.GEMS_MOVE, purse, purse if receiver == NONE else receiver, step.value, moved, step.extra)
    return moved


@kernel
def _gems(game: Game, frame: Frame, step: Step, who: Bits, where: Bits, amount: int) -> None:
    living = game.scenario.heroes - game.placed[Place.DEAD]
    receiver, moved = first(where & living), 0
    if step.where == ABSENT or receiver != NONE:
        if step.side == Side.OVERLORD or who & game.sides[Side.OVERLORD]:
            moved += _move_gems(game, step, OVERLORD_PURSE, receiver, amount)
        for hero in who & living:
            moved += _move_gems(game, step, hero, receiver, amount)
            if life(game, hero) == 0:
                kill(game, hero, frame.bindings.slots[Slot.ACTOR])
    _keep(frame, step.slot, moved)


@kernel
def _change_piece(game: Game, step: Step, piece: int, amount: int, actor: int) -> None:
    state = game.pieces[piece]
    if step.effect == Effect.SET_TOKENS:
        state.tokens[step.value] = amount
    elif step.effect == Effect.UNMODIFY:
        state.awaited -= only(step.value)
        end_modifiers(game, piece, only(step.value))
    elif step.effect == Effect.COAT:
        state.dose = step.pot
    elif state.place != Place.DEAD and is_hero(game, piece):
        note(game, Happening.HEALS, actor, piece, amount=shift(game, piece, Zone.WOUNDS, Zone.RESERVE, amount))
    elif state.place != Place.DEAD:
        healed = max(0, min(amount, game.scenario.pieces[piece].life - state.life))
        set_life(game, piece, state.life + healed)
        note(game, Happening.HEALS, actor, piece, amount=healed)


@kernel
def _change_secrets(game: Game, frame: Frame, step: Step, who: Bits, amount: int) -> None:
    if step.effect == Effect.DEAL:
        deal_out(game, step.value)
    elif step.effect == Effect.TURN_UP:
        turn_up(game, who)
    elif step.effect == Effect.PEEK:
        peek(game, who, step.side)
    elif step.effect == Effect.GUESS:
        _keep(frame, step.slot, guess(game, who, amount))
    else:
        rule_out(game, who, step.value, step.side)


@kernel
def _change_borders(game: Game, step: Step, who: Bits, where: Bits) -> None:
    if step.effect == Effect.BREACH:
        for area in who:
            for other in where & neighbours(game, area) - game.areas[area].breached:
                if border(game, area, other).edge == Edge.WALL:
                    note(game, Happening.BREACHED, NONE, other, area)
                    breach(game, area, other)
        return
    area = first(where)
    beyond = NONE if area == NONE else first(where & neighbours(game, area))
    for thing in EMPTY if beyond == NONE else who:
        put(game, thing, Place.BOARD, area, beyond)
        fire(game, Trigger.PLACED, thing, NONE, NONE, area)


@kernel
def _cancel(game: Game, damage: int) -> None:
    for depth in range(game.depth - 1, -1, -1):
        if game.stack[depth].task == Task.HIT:
            game.stack[depth].damage = max(0, damage)
            game.stack[depth + 1].bindings.slots[Slot.AMOUNT] = max(0, damage)  # for the next rule on this hit
            return


@kernel
def _spawn(game: Game, frame: Frame, task: int, who: Bits, where: Bits) -> Frame:
    """Pending work for the step that the program has just read."""
    child = push(game, task, frame.bindings.slots[Slot.ACTOR])
    child.step, child.members, child.others, child.bindings = frame.step - 1, who, where, frame.bindings
    return child


@kernel
def _activate(game: Game, step: Step, models: Bits, targets: Bits, movement: int) -> None:
    if not models:
        return
    frame = activate(game, step.side, models)
    frame.bans, frame.others = step.value, targets
    frame.amount = NONE if step.amount == ABSENT else max(0, min(movement, MAX_GEMS))
    if step.where != ABSENT and not targets:
        frame.bans |= Ban.MELEE | Ban.RANGED
    if models - game.sides[step.side]:  # nobody spends the other side's gems
        frame.bans |= Ban.BENEFITS | Ban.CAST
    if game.passing != NONE:  # others cannot act around a model in mid-air
        push_clear(game)


@kernel
def _activate_tile(game: Game, tile: int, moves: bool) -> None:
    if tile != NONE:
        note(game, Happening.TILE, target=tile)
        if moves and slot_of(game, tile) != NONE:
            insert_tile(game, tile, NONE)
        play_tile(game, tile, False)
        if game.passing != NONE:
            push_clear(game)


@kernel
def _reinforce(game: Game, frame: Frame, step: Step, who: Bits, where: Bits, points: int) -> None:
    child = _spawn(game, frame, Task.REINFORCEMENT, who, where)
    child.amount, child.step, child.extra = points, step.value if step.value else MAX_PIECES, step.extra
    child.item, most = step.slot, min(number(game, step.figure, frame.bindings), MAX_PIECES)
    for area in range(0 if step.slot == NONE else game.scenario.area_count):
        game.tracks[step.slot][area] = max(0, most)


@kernel
def _pot(game: Game, frame: Frame, step: Step) -> int:
    return step.pot if step.figure == ABSENT else multiplied(step.pot, number(game, step.figure, frame.bindings))


@kernel
def _roll(game: Game, frame: Frame, step: Step, roller: int, gems: int) -> None:
    frame.stage, frame.amount, pot = 1, 0, _pot(game, frame, step)
    if step.effect == Effect.ROLL:
        payer = NONE if roller == NONE else benefactor(game, roller)
        roll_pot(game, Purpose.HARM if step.value else Purpose.RULE, roller, payer, pot + step.plus, 0)
    elif roller == NONE:
        roll_pot(game, Purpose.RULE, NONE, NONE, 0, 0)
    else:
        frame.amount = roll_for(game, roller, step.value, gems, pot)


@kernel
def _start_work(game: Game, frame: Frame, step: Step, who: Bits, where: Bits, amount: int) -> None:
    """The effects that may pause for a decision."""
    effect, slots = step.effect, frame.bindings.slots
    if effect == Effect.EACH:
        _spawn(game, frame, Task.EACH, who, where)
        frame.step = step.jump
    elif effect == Effect.CHOOSE:
        child = _spawn(game, frame, Task.CHOICE, who, where)
        child.side = min(side_of(game, first(where)), Side.OVERLORD) if where else step.side
        child.kind, child.extra = step.value, step.extra
    elif effect == Effect.ROLL or effect == Effect.ROLL_FOR:
        _roll(game, frame, step, first(who & game.scenario.models & on_board(game)), amount)
    elif effect == Effect.STRIKE:
        strike_one_of(game, first(who), where)
    elif effect == Effect.ACTIVATE_TILE:
        _activate_tile(game, first(who), step.value != 0)
    elif effect == Effect.PUT:
        child = _spawn(game, frame, Task.PUT, who, where)
        child.kind, child.extra = step.value, step.extra
    elif effect == Effect.HIDE:
        hide_things(game, who & game.scenario.things, where, step.side)
    elif effect == Effect.SEARCH:
        found = search_for(game, who, where)
        _keep(frame, step.slot, len(found))
        _spawn(game, frame, Task.PUT, found, where).kind = Place.HIDDEN
    elif effect == Effect.REINFORCE:
        _reinforce(game, frame, step, who, where, amount)
    elif effect == Effect.ACTIVATE:
        _activate(game, step, who, where, amount)
    elif step.value >= Blow.FALL:
        child = _spawn(game, frame, Task.EACH, who, where)
        child.amount, child.pot = amount, _pot(game, frame, step)
    elif who:
        hurt(game, slots[Slot.ACTOR], who, step.value, _pot(game, frame, step), amount, slots[Slot.ITEM])


@kernel
def _run(game: Game, frame: Frame, step: Step) -> None:
    effect, bindings = step.effect, frame.bindings
    who, where = members(game, step.who, bindings), members(game, step.where, bindings)
    amount = number(game, step.amount, bindings)
    game.stirred = True
    if effect == Effect.WIN:
        finish(game, step.side, step.value)
    elif effect == Effect.SET_SLOT or effect == Effect.PICK:
        _keep(frame, step.slot, amount if effect == Effect.SET_SLOT else first(who))
    elif effect == Effect.SET_COUNTER:
        set_counter(game, step.value, amount)
    elif effect == Effect.SET_ROUND:
        move_marker(game, amount)
    elif effect == Effect.SET_TRACK:
        for member in who:
            game.tracks[step.value][member] = max(-MAX_ON_TRACK, min(amount, MAX_ON_TRACK))
    elif effect == Effect.TAG or effect == Effect.UNTAG:
        game.tags[step.value] = game.tags[step.value] | who if effect == Effect.TAG else game.tags[step.value] - who
        if step.value == game.scenario.water_tag:
            refresh_terrain(game)
    elif effect == Effect.REVEAL:
        disclose(game, who)
    elif effect == Effect.GEMS:
        _gems(game, frame, step, who, where, amount)
    elif effect == Effect.CANCEL:
        _cancel(game, amount)
    elif Effect.RIVER_INSERT <= effect <= Effect.RIVER_SWAP or Effect.FLIP <= effect <= Effect.DREDGE:
        change_river(game, step, who, first(where), amount)
    elif Effect.DEAL <= effect <= Effect.RULE_OUT:
        _change_secrets(game, frame, step, who, amount)
    elif effect == Effect.BREACH or effect == Effect.PUT_BETWEEN:
        _change_borders(game, step, who, where)
    elif effect == Effect.SPEND:
        spent = 0
        for model in who:
            spent += spend_on(game, model, step.value, amount)
        _keep(frame, step.slot, spent)
    elif effect == Effect.REROLL:
        force_reroll(game, step.value)
    elif effect == Effect.MODIFY:
        lay_on(game, who, step.value, bindings)
    elif effect in (Effect.SET_TOKENS, Effect.UNMODIFY, Effect.COAT, Effect.HEAL):
        for piece in who:
            _change_piece(game, step, piece, amount, bindings.slots[Slot.ACTOR])
    elif Effect.EXCHANGE <= effect <= Effect.GROUND:
        work_sorcery(game, step, who, where, bindings.slots[Slot.ACTOR])
    else:
        _start_work(game, frame, step, who, where, amount)


@kernel
def resume_program(game: Game, frame: Frame) -> None:
    if frame.stage:  # back from a roll
        frame.stage, rolled = 0, game.scenario.steps[frame.step - 1]
        _keep(frame, rolled.slot, outcome(game, frame.amount, rolled.extra))
    step = game.scenario.steps[frame.step]
    frame.step += 1
    if step.effect == Effect.END:
        pop(game)
    elif step.effect == Effect.JUMP:
        frame.step = step.jump
    elif step.effect == Effect.IF:
        if not holds(game, step.amount, frame.bindings):
            frame.step = step.jump
    else:
        _run(game, frame, step)
