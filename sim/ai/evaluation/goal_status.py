"""Which of a side's goals are met already, and which would win the game with one more step."""

from sim.ai.analysis.goals import Goals, Want
from sim.ai.analysis.milestones import shortfall
from sim.ai.mind import Mind, Subgoal, our_goals
from sim.engine.queries.stats import on_board
from sim.engine.state.codes import Place
from sim.engine.state.game import Game
from sim.engine.state.script import Op
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel


@kernel
def _last_steps(goals: Goals, reached: Bits, near: Bits) -> Bits:
    """The milestones that are all that a way to win still lacks, and are one step away."""
    found = EMPTY
    for index in range(goals.way_count):
        lacking = goals.ways[index] - reached
        found |= lacking & near if len(lacking) == 1 else EMPTY
    return found


@kernel
def note_goal_status(game: Game, mind: Mind) -> None:
    goals, memory, reached, near = our_goals(mind), mind.memory, EMPTY, EMPTY
    for index in range(goals.heeded):
        steps = shortfall(game, goals.milestones[index])
        reached |= only(index if steps == 0 else NONE)
        near |= only(index if steps == 1 else NONE)
    if reached == memory.reached and near == memory.near:
        return
    memory.reached, memory.near, memory.met, memory.winning, memory.fatal = reached, near, EMPTY, EMPTY, EMPTY
    last_steps = _last_steps(goals, reached, near)
    for index in range(goals.count):
        goal = goals.steps[index]
        if goal.met_by & reached:
            memory.met |= only(index)
        elif goal.serves & last_steps and not goal.requires - reached:
            memory.winning |= only(index)
            memory.fatal |= goal.targets if goal.want == Want.KILL else EMPTY


@kernel
def has_lapsed(game: Game, mind: Mind, index: int) -> bool:
    """Whether a goal is met, or what it was for is gone."""
    goals = our_goals(mind)
    goal = goals.steps[index]
    if index in mind.memory.met or (goal.unless and not goal.unless & game.placed[goal.unless_place]):
        return True
    for piece in goals.quarry & on_board(game) if goal.shields else EMPTY:
        if game.pieces[piece].modifiers & goal.shields:
            return False
    return bool(goal.shields)


@kernel
def is_winning(mind: Mind, subgoal: Subgoal) -> bool:
    """Whether doing it wins the game. What only leads up to such a goal does not."""
    return subgoal.goal in mind.memory.winning and subgoal.want == our_goals(mind).steps[subgoal.goal].want


@kernel
def wins_by_leaving(game: Game, mind: Mind) -> bool:
    """Whether the heroes would win if they all left the board with what they hold."""
    goals, leaving, within_reach = our_goals(mind), game.scenario.heroes & on_board(game), mind.memory.reached
    for hero in game.scenario.heroes & on_board(game):
        leaving |= game.pieces[hero].things
    for index in range(goals.heeded):
        milestone = goals.milestones[index]
        if milestone.op == Op.PLACED and milestone.value == Place.FLED:
            gone = len(milestone.members & (leaving | game.placed[Place.FLED]))
            within_reach |= only(index if milestone.least <= gone <= milestone.most else NONE)
    for index in range(goals.way_count):  # noqa: SIM110, as compiled code has no `any`
        if not goals.ways[index] - within_reach:
            return True
    return False
