"""The learned policy: it plays the hint at a glance, or draws from the menus."""

from sim.ai.heuristic.overruling import is_order, overrule
from sim.ai.mind import Mind
from sim.ai.network.gate import Gate, foreseen, take_glance
from sim.ai.network.menus import weigh_details, weigh_groups
from sim.ai.players import Menu
from sim.engine.state.actions import Act, actor_of, kind_of
from sim.engine.state.chance import draw
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Decision, Game, Stream, Task
from sim.engine.state.stack import top
from sim.jit.bits import NONE, only
from sim.jit.compile import call, entry, kernel

_LONGEST_TURN = 400  # actions, after which the hint is played: an action that is free could be repeated for ever
_HIDING, _GUESSING, _OPEN_PLAY = 0.02, 0.15, 0.6  # thresholds for `sample`
_UNDISPUTED = 0.08  # below this chance of a dispute, the hint is played at a glance


@kernel
def uniform(stream: Stream) -> float:
    return (draw(stream) & (1 << 53) - 1) / (1 << 53)


@kernel
def is_foregone(game: Game, mind: Mind, hint: int) -> bool:
    """Whether the hint is played without a thought, as is the rest of a walk."""
    return game.actions > _LONGEST_TURN or (kind_of(hint) == Act.MOVE and actor_of(hint) in mind.memory.walker)


@kernel
def is_pivotal(game: Game) -> bool:
    """Such decisions are few, and each shapes a whole turn."""
    return game.decision in (Decision.TILE, Decision.STANCE)


@kernel
def draw_from(mind: Mind, menu: Menu, threshold: float) -> None:
    options, least, total = mind.deliberation.options, 0.0, 0.0
    for index in range(menu.options.start, menu.options.end):
        least = max(least, options[index].tried * threshold)
    for index in range(menu.options.start, menu.options.end):
        total += options[index].tried if options[index].tried >= least else 0.0
    left, menu.chosen = uniform(mind.stream) * total, menu.options.start
    for index in range(menu.options.start, menu.options.end):
        if options[index].tried >= least and left >= 0:
            menu.chosen = index
            left -= options[index].tried


@kernel
def sample(game: Game, mind: Mind, hint: int, threshold: float) -> int:
    """An option, drawn among those that are at least `threshold` times as likely as the likeliest."""
    menus = mind.deliberation.menus
    weigh_groups(game, mind, hint, True)
    draw_from(mind, menus[0], threshold)
    weigh_details(game, mind, True)
    draw_from(mind, menus[1], threshold)
    return mind.deliberation.options[menus[1].chosen].move


@kernel
def commit(game: Game, mind: Mind, adviser: int, hint: int, move: int) -> int:
    """Remember an option that is taken. The action that starts it."""
    mind.memory.strayed = move != hint
    overrule(game, mind, hint, move)
    move = call(adviser, game, mind) if is_order(move) else move
    mind.memory.walker = only(actor_of(move) if kind_of(move) == Act.MOVE else NONE)
    return move


@kernel
def keeps_a_secret(game: Game) -> bool:
    """Whether the other side must not foresee this choice."""
    return top(game).task in (Task.HIDING, Task.DEALING, Task.CLUE)


@kernel
def threshold_in_play(game: Game) -> float:
    """Unlikely options are there for training's sake, but a guessing game is lost by whoever can be foreseen."""
    if keeps_a_secret(game):
        return _HIDING
    for index in range(game.scenario.deal_count):
        deal = game.scenario.deals[index]
        if deal.pieces & game.face_down & (game.seen_by[Side.HEROES] | game.seen_by[Side.OVERLORD]):
            return _GUESSING
    for thing in game.placed[Place.HIDDEN]:
        if game.pieces[thing].known_to != Side.NEITHER and len(game.pieces[thing].suspects) > 1:
            return _GUESSING
    return _OPEN_PLAY


@kernel
def _is_routine(game: Game, mind: Mind, hint: int) -> bool:
    if is_foregone(game, mind, hint):
        return True
    return not is_pivotal(game) and foreseen(take_glance(game, mind, hint), Gate.DISPUTE) < _UNDISPUTED


@kernel
def need_players(mind: Mind) -> None:
    if not mind.trained:
        raise ValueError("only `trained` and `master` are given players")


@entry
def play_trained(game: Game, mind: Mind, adviser: int) -> int:
    """`adviser` is the address of the `decide` that gives the hint."""
    need_players(mind)
    hint = call(adviser, game, mind)
    move = hint if _is_routine(game, mind, hint) else sample(game, mind, hint, threshold_in_play(game))
    return commit(game, mind, adviser, hint, move)
