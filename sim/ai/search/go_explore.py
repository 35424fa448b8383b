"""Looking for a win on the engine itself, by Go-Explore: return to a position that showed something new, and play on.

A plan is a list of moves, each with the luck of the dice that follow it. The search keeps whatever luck took it
further, so its dice are kind. It sees all secrets. It can show that a win exists, never that none does.
"""

from typing import Annotated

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
_RIVALS = 6  # cells drawn, of which the least tried is returned to
_STRIDE = 24  # moves from there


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


class Search(Record):
    game: Annotated[Game, BY_ADDRESS]
    ours: Annotated[Mind, BY_ADDRESS]  # its policy gives advice, which some of the tries follow
    theirs: Annotated[Mind, BY_ADDRESS]
    opposition: int
    seed: Long
    index: Long
    stream: Stream
    work: Long  # actions applied
    line: Line  # the moves that the search chose
    trial: Line
    played: Line  # both sides' moves, from the start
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
def _has_won(search: Search) -> bool:
    return search.game.over and search.game.winner == search.ours.side


@kernel
def _idle(game: Game, mind: Mind) -> int:
    if is_legal(game, PASS):
        return PASS
    legal_actions(game, mind.legal)
    return mind.legal.actions[mind.legal.count - 1]


@kernel
def _await_turn(search: Search) -> None:
    game, theirs = search.game, search.theirs
    while not _has_ended(search) and game.decider == theirs.side and search.opposition != Opposition.HELPS:
        move = call(theirs.policy, game, theirs) if search.opposition == Opposition.RESISTS else _idle(game, theirs)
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
        tried = (1.0 + cell.tries) * (4 + search.tries[cell.stage])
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
        move = call(search.ours.policy, game, search.ours)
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
        stage = stage_of(search.game, search.novelty)
        if not _has_ended(search) and search.cell_count < _CELLS and is_novel(search.game, search.novelty, stage):
            cell = search.cells[search.cell_count]
            cell.node, cell.stage, cell.tries = node, stage & _STAGES - 1, 0
            search.cell_count, kept = search.cell_count + 1, search.node_count
    search.node_count = kept


@kernel
def _wins_by(search: Search, line: Line) -> bool:
    """Idling once it has run out."""
    _follow(search, line)
    while not _has_ended(search):
        _play(search, _idle(search.game, search.ours))
    return _has_won(search)


@kernel
def _shorten(search: Search, budget: int) -> None:
    """Leave out each run of moves that the win does not need, long runs first."""
    line, trial, length = search.line, search.trial, search.line.count
    while length:
        end = line.count
        while end > 0 and search.work < budget:
            trial.count = 0
            for index in range(line.count):
                if not end - length <= index < end:
                    _extend(trial, line.moves[index])
            if _wins_by(search, trial):
                copy_into(line, trial)
                end = min(end - length, line.count)
            else:
                end -= max(1, length // 2)
        length = length // 2 if length > 4 else length - 1
    _wins_by(search, line)


@entry
def find_win(search: Search, budget: int) -> bool:
    """Within a budget of actions applied, on a new record. The win is then in `search.played`."""
    open_stream(search.stream, search.seed, search.index, search.opposition)
    search.node_count = search.cell_count = 1
    while search.work < budget:
        cell = _least_tried(search)
        cell.tries += 1
        search.tries[cell.stage] += 1
        _explore_from(search, cell.node)
        if _has_won(search):
            _shorten(search, search.work + budget // 2)
            return True
    return False
