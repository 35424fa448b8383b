"""Looking for a win on the engine itself, by Go-Explore: return to a position that showed something new, and play on.

A plan is a list of moves, each with the luck of the dice that follow it. The search keeps whatever luck took it
further, so its dice are kind. It returns more often to where it had made more progress.
It sees all secrets. It can show that a win exists, never that none does.
"""

from math import exp
from typing import Annotated

from sim.ai.evaluation.progress import Yardstick, measure_from, progress
from sim.ai.mind import Mind, wake
from sim.ai.search.luck import apply_with_luck, with_luck
from sim.ai.search.novelty import Novelty, is_novel, stage_of
from sim.engine.machine import apply, is_legal, legal_actions, start
from sim.engine.state.actions import PASS, Act, kind_of
from sim.engine.state.chance import below, open_stream
from sim.engine.state.game import Game, Stream
from sim.jit.compile import call, entry, kernel
from sim.jit.records import BY_ADDRESS, Array, Code, Long, Record, copy_into

LONGEST_PLAN = 4096
_NODES, _CELLS, _STAGES = 1 << 20, 1 << 16, 1 << 14
_RIVALS = 12  # cells drawn, of which the least tried is returned to
_STRIDE = 24  # moves from there
_A_TRIAL = 6  # actions' worth of work, for each that a policy tries on a copy of the game
_GREED = 6.0  # the logarithm of how many more tries all the progress earns
WON = 2.0  # the merit of a win; that of any other position is its progress


class Opposition(Code):
    RESISTS = 0  # as its mind's policy plays
    IDLES = 1
    HELPS = 2  # the search plays both sides


class Line(Record):
    count: int
    moves: Annotated[Array[Long], LONGEST_PLAN]


class Node(Record):
    move: Long
    parent: int


class Cell(Record):
    node: int
    stage: int
    tries: int
    lure: float


class Search(Record):
    game: Annotated[Game, BY_ADDRESS]
    ours: Annotated[Mind, BY_ADDRESS]  # its policy gives advice, which some of the tries follow
    theirs: Annotated[Mind, BY_ADDRESS]
    opposition: int
    seed: Long
    index: Long
    stream: Stream
    work: Long  # actions applied, or their worth
    line: Line  # the moves that the search chose
    trial: Line
    played: Line  # both sides' moves, from the start
    yardstick: Yardstick
    best: int  # the node of most merit
    merit: float
    node_count: int
    cell_count: int
    tries: Annotated[Array[int], _STAGES]
    cells: Annotated[Array[Cell], _CELLS]
    nodes: Annotated[Array[Node], _NODES]
    novelty: Novelty


@kernel
def _extend(line: Line, move: int) -> None:
    if line.count < LONGEST_PLAN:
        line.moves[line.count] = move
        line.count += 1


@kernel
def _has_ended(search: Search) -> bool:
    return search.game.over or search.played.count == LONGEST_PLAN


@kernel
def _merit(search: Search) -> float:
    if search.game.over:
        return WON if search.game.winner == search.ours.side else 0.0
    return progress(search.game, search.ours.briefing, search.yardstick)


@kernel
def _idle(game: Game, mind: Mind) -> int:
    if is_legal(game, PASS):
        return PASS
    legal_actions(game, mind.legal)
    return mind.legal.actions[mind.legal.count - 1]


@kernel
def _ask(search: Search, mind: Mind) -> int:
    trials = mind.atlas.trials
    move = call(mind.policy, search.game, mind)
    search.work += _A_TRIAL * (mind.atlas.trials - trials)
    return move


@kernel
def _await_turn(search: Search) -> None:
    game, theirs = search.game, search.theirs
    while not _has_ended(search) and game.decider == theirs.side and search.opposition != Opposition.HELPS:
        move = _ask(search, theirs) if search.opposition == Opposition.RESISTS else _idle(game, theirs)
        move = move if is_legal(game, move) else _idle(game, theirs)
        apply(game, move)
        _extend(search.played, move)
        search.work += 1


@kernel
def _play(search: Search, move: int) -> None:
    """One that is not legal is left out."""
    search.work += 1
    if not _has_ended(search) and apply_with_luck(search.game, move):
        _extend(search.played, move)
        _await_turn(search)


@kernel
def _follow(search: Search, line: Line) -> None:
    wake(search.ours, search.seed, search.index)
    wake(search.theirs, search.seed, search.index)
    start(search.game, search.seed, search.index)
    search.played.count, search.work = 0, search.work + 10
    _await_turn(search)
    for index in range(line.count):
        _play(search, line.moves[index])


@kernel
def _return_to(search: Search, node: int) -> None:
    line, length, walker = search.line, 0, node
    while walker:
        length, walker = length + 1, search.nodes[walker].parent
    line.count = length
    while node:
        length -= 1
        line.moves[length], node = search.nodes[node].move, search.nodes[node].parent
    _follow(search, line)


@kernel
def _least_tried(search: Search) -> Cell:
    """A stage shares its tries among its cells, and new cells are drawn more often than old ones."""
    best, least = search.cells[0], 1e30
    for _ in range(_RIVALS):
        cell = search.cells[search.cell_count - 1 - below(search.stream, 1 + below(search.stream, search.cell_count))]
        tried = (1.0 + cell.tries) * (4 + search.tries[cell.stage]) / cell.lure
        if tried < least:
            best, least = cell, tried
    return best


@kernel
def _random_action(search: Search) -> int:
    """Each kind of action is as likely as the next, but for those that seldom lead anywhere."""
    legal, chosen, kinds, kind, alike = search.ours.legal, PASS, 0, 0, 0
    legal_actions(search.game, legal)
    seen = 0
    for index in range(legal.count):
        other = kind_of(legal.actions[index])
        if not seen >> other & 1:
            weight = 8 if other == Act.MOVE else 1 if other in (Act.DROP, Act.THROW, Act.GIVE) else 4
            weight = 2 if other == Act.PASS or other == Act.CAUTIOUS else weight
            seen, kinds = seen | 1 << other, kinds + weight
            kind = other if below(search.stream, kinds) < weight else kind
    for index in range(legal.count):
        if kind_of(legal.actions[index]) == kind:
            alike += 1
            chosen = legal.actions[index] if below(search.stream, alike) == 0 else chosen
    return chosen


@kernel
def _next_move(search: Search, heed: int) -> int:
    """The advice is followed `heed` times in 8."""
    game, move = search.game, -1
    if game.decider == search.ours.side and below(search.stream, 8) < heed:
        move = _ask(search, search.ours)
    if move < 0 or not is_legal(game, move):
        move = _random_action(search)
        if heed:
            wake(search.ours, search.seed, search.work)  # its plans have been upset
    return with_luck(move, search.stream)


@kernel
def _explore_from(search: Search, node: int) -> None:
    _return_to(search, node)
    style, kept = below(search.stream, 8), search.node_count
    heed = 8 if style == 0 else 6 if style <= 2 else 0
    for _ in range(LONGEST_PLAN if style <= 1 else _STRIDE):
        if _has_ended(search) or search.node_count == _NODES:
            break
        move = _next_move(search, heed)
        _play(search, move)
        _extend(search.line, move)
        search.nodes[search.node_count].move, search.nodes[search.node_count].parent = move, node
        node, search.node_count = search.node_count, search.node_count + 1
        stage, merit = stage_of(search.game, search.novelty), _merit(search)
        if merit > search.merit:
            search.best, search.merit, kept = node, merit, search.node_count
        if not _has_ended(search) and search.cell_count < _CELLS and is_novel(search.game, search.novelty, stage):
            cell = search.cells[search.cell_count]
            cell.node, cell.stage, cell.tries, cell.lure = node, stage & _STAGES - 1, 0, exp(_GREED * merit)
            search.cell_count, kept = search.cell_count + 1, search.node_count
    search.node_count = kept


@kernel
def _does_as_well(search: Search, line: Line) -> bool:
    """Idling once it has run out, if that is needed."""
    _follow(search, line)
    while not _has_ended(search) and _merit(search) < search.merit:
        _play(search, _idle(search.game, search.ours))
    return _merit(search) >= search.merit


@kernel
def _shorten(search: Search, budget: int) -> None:
    """Leave out each run of moves that the plan does not need, long runs first."""
    line, trial, length = search.line, search.trial, search.line.count
    while length:
        end = line.count
        while end > 0 and search.work < budget:
            trial.count = 0
            for index in range(line.count):
                if not end - length <= index < end:
                    _extend(trial, line.moves[index])
            if _does_as_well(search, trial):
                copy_into(line, trial)
                end = min(end - length, line.count)
            else:
                end -= max(1, length // 2)
        length = length // 2 if length > 4 else length - 1
    _does_as_well(search, line)


@entry
def find_plan(search: Search, budget: int) -> float:
    """Within a budget of actions applied, on a new record. The merit of the best plan, which is in `search.played`."""
    open_stream(search.stream, search.seed, search.index, search.opposition)
    search.node_count = search.cell_count = 1
    _follow(search, search.line)
    measure_from(search.game, search.ours.briefing, search.ours.side, search.yardstick)
    search.merit = _merit(search)
    search.cells[0].lure = exp(_GREED * search.merit)
    while search.work < budget and search.merit < WON:
        cell = _least_tried(search)
        cell.tries += 1
        search.tries[cell.stage] += 1
        _explore_from(search, cell.node)
    _return_to(search, search.best)
    _shorten(search, search.work + budget // 2)
    return search.merit
