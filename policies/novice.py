"""A beginner: goes for the objective, hits what is nearest, and spends gems as if they were free.

What a beginner would be told at the table (the way to the objective, what a spell is for) is left to `seasoned`.
"""

from sim.policy import (
    NONE,
    NOTHING_TO_DO,
    PASS,
    Act,
    Decision,
    Game,
    Mind,
    Purpose,
    Reroll,
    Space,
    action,
    actors,
    bundled,
    charge,
    hit_a_neighbour,
    is_legal,
    note_turn,
    reserve,
    spendable,
    top,
)

seasoned = bundled("seasoned")

_BOLD_ATTACK = 4  # gems
_HASTY_MOVE = 1


def _hero_action(game: Game, mind: Mind) -> int:
    for hero in actors(game):
        move = hit_a_neighbour(game, mind, hero, min(_BOLD_ATTACK, spendable(game, hero, Space.MELEE)))
        if move != NOTHING_TO_DO:
            return move
    return NOTHING_TO_DO


def _first_tile(game: Game) -> int:
    for slot in range(game.river_length):
        tile = game.river[slot]
        if tile not in game.dead_tiles and is_legal(game, action(Act.ACTIVATE, NONE, tile)):
            return action(Act.ACTIVATE, NONE, tile)
    return PASS


def _reroll_a_blank(game: Game) -> int:
    roll = game.roll
    if roll.purpose != Purpose.HARM and (roll.purpose == Purpose.ATTACK or roll.total < roll.need):
        for how in range(roll.stage, Reroll.PAID + 1):
            for die in range(roll.count):
                if roll.dice[die].face == 0 and is_legal(game, action(Act.REROLL, NONE, die, how)):
                    return action(Act.REROLL, NONE, die, how)
    return PASS


def _habit(game: Game, mind: Mind) -> int:
    decision = game.decision
    if decision == Decision.STANCE:
        return action(Act.AGGRESSIVE if reserve(game, top(game).actor) else Act.CAUTIOUS, top(game).actor)
    if decision == Decision.HERO_ACTION:
        return _hero_action(game, mind)
    if decision == Decision.TILE:
        return _first_tile(game)
    if decision == Decision.UNIT_ACTION and game.passing == NONE:
        return charge(game, mind, _HASTY_MOVE)
    return _reroll_a_blank(game) if decision == Decision.REROLL else NOTHING_TO_DO


def decide(game: Game, mind: Mind) -> int:
    note_turn(game, mind)
    move = _habit(game, mind)
    return seasoned(game, mind) if move == NOTHING_TO_DO else move
