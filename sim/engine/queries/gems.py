"""Gems as energy and as life."""

from sim.dice.constants import HORROR_LIMIT
from sim.engine.queries.stats import (
    change_on,
    faces,
    has,
    having,
    is_banned,
    is_banned_against,
    is_hero,
    on_board,
    side_of,
)
from sim.engine.state.codes import SHEET_SPACES, Ban, Side, Skill, Space, Stat, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def reserve(game: Game, purse: int) -> int:
    return game.purses[purse].gems[Zone.RESERVE]


@kernel
def tired(game: Game, purse: int) -> int:
    """Gems in Fatigue, or spent and on their way there."""
    return game.purses[purse].gems[Zone.FATIGUE] + game.purses[purse].gems[Zone.SPENT]


@kernel
def life(game: Game, piece: int) -> int:
    return reserve(game, piece) + tired(game, piece) if is_hero(game, piece) else game.pieces[piece].life


@kernel
def exertion_limit(game: Game, hero: int, space: int) -> int:
    limit = game.scenario.sheets[hero].limits[space]
    if game.pieces[hero].modifiers and limit != NONE:
        limit = max(0, limit + change_on(game, hero, Stat.LIMIT, space))
    if space != Space.GUARD and space != Space.REROLL and faces(game, hero, Skill.HORROR):
        return min(limit, HORROR_LIMIT)
    return limit


@kernel
def spendable(game: Game, purse: int, space: int) -> int:
    """How many gems can go on a space now."""
    if purse == NONE:
        return 0
    if purse == OVERLORD_PURSE or space >= SHEET_SPACES:
        return reserve(game, purse)
    return max(0, min(reserve(game, purse), exertion_limit(game, purse, space) - game.heroes[purse].exerted[space]))


@kernel
def leaders(game: Game) -> Bits:
    return having(game, game.scenario.heroes & on_board(game), Skill.LEADERSHIP)


@kernel
def followers(game: Game, hero: int) -> Bits:
    """The allies that he can command even without Leadership."""
    led = EMPTY
    for index in game.pieces[hero].modifiers:
        led |= game.scenario.modifiers[index].led
    return led


@kernel
def is_a_leader(game: Game, hero: int) -> bool:
    return has(game, hero, Skill.LEADERSHIP) or bool(followers(game, hero))


@kernel
def leaders_of(game: Game, ally: int) -> Bits:
    found = leaders(game)
    for hero in game.scenario.heroes & game.marked & on_board(game):
        found |= only(hero if ally in followers(game, hero) else NONE)
    for leader in found if game.scenario.bans_in_play & Ban.COMMAND else EMPTY:
        found -= only(leader if is_banned_against(game, leader, Ban.COMMAND, NONE, ally) else NONE)
    return found


@kernel
def purse_of(game: Game, model: int) -> int:
    """Whose gems a model spends, or NONE. Outside its activation, an ally draws on the richest leader."""
    if is_hero(game, model):
        return model
    if side_of(game, model) != Side.HEROES:
        return OVERLORD_PURSE if side_of(game, model) == Side.OVERLORD else NONE
    payers = leaders_of(game, model)
    if game.commander in payers:
        return game.commander
    richest = NONE
    for leader in payers:
        if richest == NONE or reserve(game, leader) > reserve(game, richest):
            richest = leader
    return richest


@kernel
def benefactor(game: Game, model: int) -> int:
    """The purse that can buy a model movement, Guard and rerolls, or NONE."""
    return NONE if is_banned(game, model, Ban.BENEFITS) else purse_of(game, model)


@kernel
def space_for(game: Game, model: int, space: int) -> int:
    """Gems spent for an ally go on its tile, outside the leader's limits."""
    return Space.ALLY if model in game.allies else space
