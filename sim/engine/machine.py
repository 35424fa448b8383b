"""The engine's whole interface:

    start(game, seed, index)
    while not game.over:
        apply(game, policy_of[game.decider](game))

A search also has `legal_actions`, `copy_game`, `observe`, `determinize` and `position_hash`. The last four are kernels;
the others compile once and are called by address.
"""

from sim.engine.legal_actions import SEVERAL, Legal, list_into, sole_answer
from sim.engine.legality import permits
from sim.engine.performing import perform
from sim.engine.queries.observation import observe
from sim.engine.queries.position_hash import position_hash
from sim.engine.rules.activation import resume_activation
from sim.engine.rules.combat.attacks import resume_attack
from sim.engine.rules.combat.death import resume_death
from sim.engine.rules.combat.defence import resume_hit
from sim.engine.rules.combat.rolls import resume_roll
from sim.engine.rules.effects import resume_choice, resume_each, resume_program, resume_put
from sim.engine.rules.face_down import resume_dealing
from sim.engine.rules.manipulation import resume_manipulation, resume_shedding
from sim.engine.rules.movement import resume_arrival, resume_leap
from sim.engine.rules.reinforcements import resume_reinforcement
from sim.engine.rules.secrets import determinize, resume_clue, resume_hiding
from sim.engine.rules.setup import lay_out
from sim.engine.rules.stealth import resume_perception
from sim.engine.rules.triggers import resume_trigger
from sim.engine.rules.turns import note_energy, resume_rounds, resume_turn
from sim.engine.state.codes import Ending, Side
from sim.engine.state.copying import copy_game
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import Decision, Frame, Game, Task
from sim.engine.state.limits import MAX_ACTIONS_IN_TURN, MAX_WORK
from sim.engine.state.scenario import Scenario
from sim.engine.state.stack import finish, note, top
from sim.jit.compile import entry, kernel

__all__ = [
    "advance",
    "apply",
    "copy_game",
    "determinize",
    "is_legal",
    "legal_actions",
    "new_game",
    "observe",
    "position_hash",
    "start",
]


def new_game(scenario: Scenario, journal: Journal | None = None) -> Game:
    """A game that `start` can begin, again and again. Keep the scenario and the journal alive as long as it is."""
    game = Game()
    game.scenario = scenario
    if journal is not None:
        game.journal, game.recording = journal, True
    return game


@kernel
def _resume(game: Game, frame: Frame) -> None:
    task = frame.task
    if task == Task.HIT:
        resume_hit(game, frame)
    elif task == Task.ATTACK:
        resume_attack(game, frame)
    elif task == Task.ROLL:
        resume_roll(game)
    elif task == Task.ACTIVATION:
        resume_activation(game, frame)
    elif task == Task.HERO_TURN or task == Task.OVERLORD_TURN:
        resume_turn(game, frame)
    elif task == Task.ROUNDS:
        resume_rounds(game, frame)
    elif task == Task.DEATH:
        resume_death(game, frame)
    elif task == Task.MANIPULATION:
        resume_manipulation(game, frame)
    elif task == Task.SHED:
        resume_shedding(game, frame)
    elif task == Task.LEAP:
        resume_leap(game, frame)
    elif task == Task.ARRIVAL:
        resume_arrival(game, frame)
    elif task == Task.PERCEPTION:
        resume_perception(game, frame)
    elif task == Task.TRIGGER:
        resume_trigger(game, frame)
    elif task == Task.PROGRAM:
        resume_program(game, frame)
    elif task == Task.EACH:
        resume_each(game, frame)
    elif task == Task.PUT:
        resume_put(game, frame)
    elif task == Task.CHOICE:
        resume_choice(game, frame)
    elif task == Task.HIDING:
        resume_hiding(game, frame)
    elif task == Task.DEALING:
        resume_dealing(game, frame)
    elif task == Task.CLUE:
        resume_clue(game, frame)
    else:
        resume_reinforcement(game, frame)


@entry
def is_legal(game: Game, move: int) -> bool:
    return permits(game, move)


@entry
def legal_actions(game: Game, legal: Legal) -> None:
    list_into(game, legal)


@entry
def advance(game: Game, move: int) -> None:
    """Carry out a legal action (or, for SEVERAL, none), then play on to the next decision with a real choice."""
    for _ in range(MAX_WORK):
        if move != SEVERAL:
            perform(game, move)
        if game.over:
            break
        if game.decision == Decision.NOTHING:
            move = SEVERAL
            _resume(game, top(game))
        else:
            move = sole_answer(game)
            if move == SEVERAL:
                return
    finish(game, Side.NEITHER, Ending.RULE_LOOP)
    game.decision = Decision.NOTHING
    note_energy(game)
    note(game, Happening.ENDS, game.winner, amount=game.ending)


@entry
def start(game: Game, seed: int, index: int) -> None:
    """Begin game number `index` of a seed (a signed 64-bit integer: see `jit.hashing.signed`)."""
    lay_out(game, seed, index)
    advance(game, SEVERAL)


@entry
def apply(game: Game, move: int) -> bool:
    """Play an action. If it is illegal, nothing changes and the result is False."""
    if not is_legal(game, move):
        return False
    game.actions += 1
    if game.actions > MAX_ACTIONS_IN_TURN:
        game.culprit = game.decider
        finish(game, Side.NEITHER, Ending.STALLED)
    advance(game, SEVERAL if game.over else move)
    return True
