"""Rounds, and the phases of each side's turn."""

from sim.dice.constants import AGGRESSIVE_RECOVERY, CAUTIOUS_RECOVERY
from sim.engine.queries.gems import reserve, tired
from sim.engine.queries.stats import bonus, modified, on_board
from sim.engine.rules.activation import ready
from sim.engine.rules.ground import restore_ground
from sim.engine.rules.modifiers import expire, expire_laid_by, work_out_borne
from sim.engine.rules.river import ALL_TILES, lift_tolls
from sim.engine.rules.spending import recover, shift
from sim.engine.rules.stealth import notice_visible_heroes, reveal_if_witnessed
from sim.engine.rules.triggers import fire, settle
from sim.engine.state.codes import SHEET_SPACES, Counter, Ending, Place, Side, Space, Stat, Until, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE, Decision, Frame, Game, Task
from sim.engine.state.limits import MAX_ROUNDS
from sim.engine.state.script import Trigger
from sim.engine.state.stack import ask, finish, note, pop, push
from sim.jit.bits import EMPTY, NONE, first, only
from sim.jit.compile import kernel
from sim.jit.records import Code

MOST_DEATHS_COUNTED = 2


class Part(Code):
    """Of a game."""

    SETUP = 0
    PROLOGUE = 1
    FIRST_TURN = 2
    SECOND_TURN = 3
    ROUND_ENDS = 4


class Phase(Code):
    """Of a turn."""

    START = 0
    RULES_DONE = 1
    STANCE = 2
    ACTION = 3
    END = 4
    OVER = 5


@kernel
def opener(game: Game) -> int:
    """The side that plays first in each numbered round."""
    return Side.OVERLORD if game.scenario.options.overlord_opens_round else game.scenario.first


@kernel
def last_round(game: Game) -> int:
    return game.scenario.rounds if game.scenario.rounds else MAX_ROUNDS


@kernel
def note_energy(game: Game) -> None:
    for purse in game.scenario.heroes | only(OVERLORD_PURSE):
        wounds = game.purses[purse].gems[Zone.WOUNDS]
        note(game, Happening.ENERGY, purse, min(wounds, NONE), NONE, reserve(game, purse), tired(game, purse))


@kernel
def _start_turn(game: Game, side: int) -> None:
    game.active, game.stirred = side, True
    game.turn += 1
    game.actions = game.activations = 0
    game.commanded = game.seers = EMPTY
    for hero in game.scenario.heroes:
        for space in range(SHEET_SPACES):
            game.heroes[hero].exerted[space] = 0
    for hero in game.unseen if side == Side.OVERLORD else EMPTY:  # his gems are still on the space (STEALTH-11)
        game.heroes[hero].exerted[Space.MANIPULATION] = game.heroes[hero].stealth
    note(game, Happening.TURN, amount=side)
    push(game, Task.HERO_TURN if side == Side.HEROES else Task.OVERLORD_TURN).side = side


@kernel
def _end_round(game: Game) -> None:
    expire(game, game.marked, Until.ROUND_ENDS)
    lift_tolls(game, ALL_TILES, Until.ROUND_ENDS)
    if game.round < last_round(game) and game.turn < 2 * MAX_ROUNDS:  # a rule may keep moving the marker back
        note_energy(game)
    elif game.round == game.scenario.rounds:
        finish(game, game.scenario.time_out, Ending.TIME_OUT)
    else:
        finish(game, Side.NEITHER, Ending.ROUND_CAP)


@kernel
def move_marker(game: Game, to: int) -> None:
    """The round under way is played out, even if it has become the last."""
    to = max(min(game.round, 1), min(to, last_round(game) - int(game.round == 0)))
    while game.round != to:
        note_energy(game)
        game.round = min(to, game.round + 1)
        note(game, Happening.ROUND, amount=game.round)


@kernel
def resume_rounds(game: Game, frame: Frame) -> None:
    part = frame.stage
    if part != Part.SETUP and not settle(game):
        return
    frame.stage = Part.FIRST_TURN if part == Part.ROUND_ENDS else part + 1
    if part == Part.SETUP:
        work_out_borne(game)
        fire(game, Trigger.SETUP)
    elif part == Part.PROLOGUE:
        if game.scenario.first != opener(game):  # the option of C-11: a turn before round 1
            _start_turn(game, game.scenario.first)
    elif part == Part.FIRST_TURN:
        game.round = min(game.round + 1, last_round(game))  # a rule may have moved the marker before round 1
        note(game, Happening.ROUND, amount=game.round)
        _start_turn(game, opener(game))
    elif part == Part.SECOND_TURN:
        _start_turn(game, 1 - opener(game))
    else:
        _end_round(game)


@kernel
def recovery(game: Game, hero: int, cautious: bool) -> int:
    dead = min(MOST_DEATHS_COUNTED, len(game.scenario.heroes & game.placed[Place.DEAD]))
    gems = modified(game, hero, Stat.RECOVERY, AGGRESSIVE_RECOVERY + dead)
    if cautious:
        return max(0, gems + CAUTIOUS_RECOVERY - AGGRESSIVE_RECOVERY + bonus(game, hero, Stat.CAUTIOUS_RECOVERY))
    return max(0, gems + bonus(game, hero, Stat.AGGRESSIVE_RECOVERY))


@kernel
def take_stance(game: Game, frame: Frame, cautious: bool) -> None:
    hero = frame.actor
    frame.members -= only(hero)
    note(game, Happening.STANCE, hero, amount=int(cautious))
    if not cautious:
        if game.heroes[hero].cautious:
            expire(game, only(hero), Until.ROUSED)
        ready(game, only(hero))
    game.heroes[hero].cautious = cautious
    before = reserve(game, hero)
    recover(game, hero, recovery(game, hero, cautious))
    fire(game, Trigger.STANCE, hero, NONE, NONE, game.pieces[hero].area, NONE, reserve(game, hero) - before)


@kernel
def _clear_spent(game: Game, purse: int, kept: int = 0) -> None:
    shift(game, purse, Zone.SPENT, Zone.FATIGUE, game.purses[purse].gems[Zone.SPENT] - kept)


@kernel
def _start_phase(game: Game, side: int) -> None:
    absent = game.sides[side] - on_board(game)  # they will not act again, so their curses end now
    expire_laid_by(game, absent | game.scenario.heroes if side == Side.HEROES else absent)
    restore_ground(game, side)
    if side == Side.OVERLORD:
        _clear_spent(game, OVERLORD_PURSE)
        recover(game, OVERLORD_PURSE, game.counters[Counter.RECOVERY])
        if game.scenario.options.stealth:
            notice_visible_heroes(game)
        return
    game.unseen = EMPTY
    for thing in game.scenario.lockpicks:
        game.pieces[thing].bought = 0
    for hero in game.scenario.heroes:
        _clear_spent(game, hero)
        game.heroes[hero].stealth, game.heroes[hero].spotted, game.heroes[hero].ambushed = 0, False, EMPTY


@kernel
def _end_phase(game: Game, side: int) -> None:
    if side == Side.OVERLORD:
        _clear_spent(game, OVERLORD_PURSE)
    else:
        for hero in game.scenario.heroes:
            _clear_spent(game, hero, game.heroes[hero].stealth if hero in game.unseen else 0)  # STEALTH-11
            if not game.heroes[hero].cautious:
                expire(game, only(hero), Until.ACTIVATION_ENDS)
    expire(game, game.marked, Until.TURN_ENDS)
    lift_tolls(game, ALL_TILES, Until.TURN_ENDS)
    lift_tolls(game, ALL_TILES if side == Side.OVERLORD else EMPTY, Until.ENEMY_TURN_ENDS)
    expire(game, game.sides[1 - side], Until.ENEMY_TURN_ENDS)
    expire(game, game.sides[side], Until.OWN_TURN_ENDS)
    expire(game, game.marked, Until.MOVED)


@kernel
def resume_turn(game: Game, frame: Frame) -> None:
    """`members`: the heroes who have yet to take a stance."""
    side, phase = frame.side, frame.stage
    if phase == Phase.START:
        frame.stage = Phase.RULES_DONE
        _start_phase(game, side)
        fire(game, Trigger.TURN_STARTS, amount=side)
    elif not settle(game):
        return
    elif phase == Phase.RULES_DONE:
        frame.stage = Phase.STANCE
        frame.members = game.scenario.heroes & on_board(game) if side == Side.HEROES else EMPTY
    elif phase == Phase.STANCE and frame.members & on_board(game):
        frame.actor = first(frame.members & on_board(game))
        ask(game, side, Decision.STANCE)
    elif phase <= Phase.ACTION:
        frame.stage = Phase.ACTION
        ask(game, side, Decision.HERO_ACTION if side == Side.HEROES else Decision.TILE)
    elif phase == Phase.END:
        frame.stage = Phase.OVER
        for hero in game.unseen if side == Side.HEROES else EMPTY:
            reveal_if_witnessed(game, hero)
        fire(game, Trigger.TURN_ENDS, amount=side)
    else:
        _end_phase(game, side)
        pop(game)
