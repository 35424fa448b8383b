"""The stealth variant: hiding, perception, shadow attacks, bodies, vigilance and patrols.

The perception frame: the models `members`, unit by unit, search `area` for the hero `actor` or, on a patrol, for all
who hide there. `amount` is the last perception roll, which `target` is answering and `others` have yet to.
"""

from sim.engine.queries.exertion import is_barred
from sim.engine.queries.gems import benefactor, reserve, spendable
from sim.engine.queries.stats import beside, bonus_dice, enemies_of, on_board, side_of, unit_of
from sim.engine.rules.combat.rolls import roll_pot
from sim.engine.rules.spending import interrupt, spend
from sim.engine.state.codes import Ban, Counter, Side, Space, Stat, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Frame, Game, Purpose, Task
from sim.engine.state.pots import ARROW, ORANGE, RED, YELLOW
from sim.engine.state.stack import ask, note, pop, push, top
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import Code

VIGILANCE_DICE = (0, YELLOW, YELLOW + YELLOW * ARROW, ORANGE, ORANGE + ORANGE * ARROW, RED, RED + RED * ARROW)
MAX_VIGILANCE = len(VIGILANCE_DICE) - 1


class Stage(Code):
    PERCEIVE = 0
    PERCEIVED = 1
    NEXT_HERO = 2
    SNEAK = 3
    COMPARE = 4


@kernel
def may_hide(game: Game, hero: int, gems: int) -> bool:
    if not game.scenario.options.stealth or hero in game.unseen or game.heroes[hero].spotted:
        return False
    alone = not beside(game, hero) & enemies_of(game, hero)
    return (
        alone and 1 <= gems <= spendable(game, hero, Space.MANIPULATION) and not is_barred(game, hero, Ban.MANIPULATE)
    )


@kernel
def hide(game: Game, hero: int, gems: int) -> None:
    """Start hiding, or add gems to answer a perception roll (STEALTH-10)."""
    if hero not in game.unseen:
        interrupt(game, hero)
    note(game, Happening.HIDES, hero, amount=gems)
    spend(game, hero, Space.MANIPULATION, gems)
    game.heroes[hero].stealth += gems
    game.unseen |= only(hero)


@kernel
def reveal(game: Game, hero: int) -> None:
    if hero in game.unseen:
        note(game, Happening.SPOTTED, target=hero)
        game.unseen -= only(hero)
        game.heroes[hero].spotted = True


@kernel
def strike_from_shadows(game: Game, model: int, target: int) -> int:
    """The defence that an attack ignores: 1 for a hidden hero's first in an area this turn (STEALTH-4, A-56)."""
    area = game.pieces[target].area
    if model not in game.unseen or area in game.heroes[model].ambushed:
        return 0
    game.heroes[model].ambushed |= only(area)
    return 1


@kernel
def reveal_if_witnessed(game: Game, hero: int) -> None:
    """On leaving or stopping, an ambush that left an enemy alive gives the hero away (STEALTH-14)."""
    if hero in game.unseen:
        for area in game.heroes[hero].ambushed:
            if game.areas[area].pieces & enemies_of(game, hero):
                reveal(game, hero)


@kernel
def may_clear_body(game: Game, hero: int) -> bool:
    return game.areas[game.pieces[hero].area].bodies > 0 and reserve(game, hero) > 0


@kernel
def clear_body(game: Game, hero: int) -> None:
    note(game, Happening.CLEARS_BODY, hero, game.pieces[hero].area)
    interrupt(game, hero)
    spend(game, hero, Space.OTHER, 1, Zone.FATIGUE)
    game.areas[game.pieces[hero].area].bodies -= 1


@kernel
def raise_vigilance(game: Game) -> None:
    game.counters[Counter.VIGILANCE] = min(MAX_VIGILANCE, game.counters[Counter.VIGILANCE] + 1)
    game.stirred = True
    note(game, Happening.COUNTS, item=Counter.VIGILANCE, amount=game.counters[Counter.VIGILANCE])


@kernel
def notice_visible_heroes(game: Game) -> None:
    for hero in game.scenario.heroes & on_board(game) - game.unseen:
        if beside(game, hero) & enemies_of(game, hero):
            raise_vigilance(game)  # STEALTH-19
            return


@kernel
def arrive_by_stealth(game: Game, model: int) -> None:
    """A hidden hero is looked for where he arrives; the Overlord's models find bodies."""
    area = game.pieces[model].area
    if model in game.unseen:
        frame = push(game, Task.PERCEPTION, model)
        frame.area, frame.members = area, beside(game, model) & enemies_of(game, model)
    elif side_of(game, model) == Side.OVERLORD == game.active and game.areas[area].bodies:
        game.areas[area].bodies = 0
        raise_vigilance(game)


@kernel
def searchers(game: Game, area: int) -> Bits:
    """The models of the patrol under way that are in an area and have yet to search it."""
    found = EMPTY
    for model in top(game).members & game.areas[area].pieces:
        if game.pieces[model].post != NONE and not game.pieces[model].searched:
            found |= only(model)
    return found


@kernel
def may_search(game: Game, model: int) -> bool:
    area = game.pieces[model].area
    return bool(game.areas[area].pieces & game.unseen) and model == first(searchers(game, area))


@kernel
def search(game: Game, model: int) -> None:
    """Models that search together pool their dice; the Overlord scatters them by searching between their moves."""
    area = game.pieces[model].area
    group = searchers(game, area)
    for searcher in group:
        game.pieces[searcher].searched = True
    frame = push(game, Task.PERCEPTION)
    frame.area, frame.members = area, group


@kernel
def perception_pot(game: Game, group: Bits) -> int:
    pot = VIGILANCE_DICE[max(0, min(MAX_VIGILANCE, game.counters[Counter.VIGILANCE]))]
    for model in group:
        pot += unit_of(game, model).perception + bonus_dice(game, model, Stat.PERCEPTION)
    return pot


@kernel
def stealth_pot(game: Game, hero: int, gems: int) -> int:
    return unit_of(game, hero).manipulation * gems + bonus_dice(game, hero, Stat.STEALTH)


@kernel
def _sought(game: Game, frame: Frame) -> Bits:
    return game.unseen & (game.areas[frame.area].pieces if frame.actor == NONE else only(frame.actor))


@kernel
def _group(game: Game, frame: Frame) -> Bits:
    return frame.members & unit_of(game, first(frame.members)).models


@kernel
def _raise_alert(game: Game, frame: Frame) -> None:
    reveal(game, frame.target)
    if frame.actor == NONE:  # STEALTH-27, STEALTH-28
        raise_vigilance(game)
        for finder in frame.members:
            game.pieces[finder].post = NONE


@kernel
def resume_perception(game: Game, frame: Frame) -> None:
    if frame.stage == Stage.PERCEIVE:
        if not frame.members or not _sought(game, frame):
            pop(game)
            return
        frame.stage = Stage.PERCEIVED
        lookout = first(frame.members)
        pot = perception_pot(game, _group(game, frame))
        roll_pot(game, Purpose.PERCEPTION, lookout, benefactor(game, lookout), pot, 0)
    elif frame.stage == Stage.PERCEIVED:
        frame.stage, frame.amount = Stage.NEXT_HERO, game.roll.total
        frame.others = _sought(game, frame) if frame.amount else EMPTY
    elif frame.stage == Stage.NEXT_HERO and frame.others:
        frame.stage, frame.target = Stage.SNEAK, first(frame.others)
        frame.others -= only(frame.target)
        ask(game, Side.HEROES, Decision.SNEAK)
    elif frame.stage == Stage.NEXT_HERO:
        frame.stage = Stage.PERCEIVE
        frame.members -= _group(game, frame)
    elif frame.stage == Stage.SNEAK:
        frame.stage = Stage.COMPARE
        unwounded = min(game.heroes[frame.target].stealth, game.purses[frame.target].gems[Zone.SPENT])
        pot = stealth_pot(game, frame.target, unwounded)
        roll_pot(game, Purpose.STEALTH, frame.target, benefactor(game, frame.target), pot, frame.amount)
    else:
        frame.stage = Stage.NEXT_HERO
        if frame.amount > game.roll.total:
            _raise_alert(game, frame)
