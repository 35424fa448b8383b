"""The compiled loop that plays games of training, and the step that learns from a batch of them."""

from math import log

from sim.ai.evaluation.progress import progress
from sim.ai.mind import Mind, wake
from sim.ai.network.gate import Gate, foreseen, take_glance
from sim.ai.network.menus import group_of, weigh_details, weigh_groups
from sim.ai.network.policy import commit, is_foregone, is_pivotal, keeps_a_secret, sample, uniform
from sim.ai.network.value import outcome
from sim.ai.players import CRITIC
from sim.batches.loop import Halt
from sim.engine.machine import apply, copy_game
from sim.engine.queries.stats import on_board
from sim.engine.rules.spending import shift
from sim.engine.state.chance import below, open_stream
from sim.engine.state.codes import Ending, Side, Zone
from sim.engine.state.game import OVERLORD_PURSE, Game
from sim.jit.bits import NONE, only
from sim.jit.compile import call, entry, kernel
from sim.jit.records import scratch
from sim.training.critic import appraise, luck_of, suspense
from sim.training.exploration import explore, is_time_to_explore
from sim.training.gradients import ascend, pour
from sim.training.openings import begin, keep_position
from sim.training.settings import SHARDS
from sim.training.shard import Learner, Shard, is_rival, mind_of, pairing_of
from sim.training.tape import is_full, keep_choice, learn, rewind, teach_actor, teach_gate

_TRAINING_STREAM = 7
_RESIGNING = 0.7  # the share of games. The others go on, or a critic that despairs would never be shown wrong


@kernel
def _give_handicap(shard: Shard) -> None:
    """As a turn starts, the weaker side recovers more gems and the stronger tires."""
    game = shard.game
    favoured = (shard.handicap > 0) == (game.active == Side.HEROES)
    source, destination = (Zone.FATIGUE, Zone.RESERVE) if favoured else (Zone.RESERVE, Zone.FATIGUE)
    for purse in game.scenario.heroes & on_board(game) if game.active == Side.HEROES else only(OVERLORD_PURSE):
        shift(game, purse, source, destination, int(abs(shard.handicap) + uniform(shard.stream)))


@kernel
def _demonstrate(game: Game, mind: Mind, hint: int, shown: bool, move: int, area: int) -> None:
    """Deliberate, and choose a given action or, if one is offered, the walk to `area` that it starts."""
    options, menus = mind.deliberation.options, mind.deliberation.menus
    mind.deliberation.neglect = 0.0
    weigh_groups(game, mind, hint, shown)
    menus[0].chosen = 0
    for index in range(menus[0].options.end):
        menus[0].chosen = index if group_of(options[index].move) == group_of(move) else menus[0].chosen
    weigh_details(game, mind, shown)
    for index in range(menus[1].options.start, menus[1].options.end):
        menus[1].chosen = index if options[index].move == move else menus[1].chosen
    for index in range(menus[1].options.start, 0 if area == NONE else menus[1].options.end):
        menus[1].chosen = index if options[index].area == area else menus[1].chosen


@kernel
def _attention(shard: Shard, mind: Mind, hint: int) -> float:
    """The chance of deliberating. The hint is then that much less likely, so it is left about as often as ever."""
    lesson, straying = shard.lesson, foreseen(take_glance(shard.game, mind, hint), Gate.STRAYING)
    if keeps_a_secret(shard.game) or is_pivotal(shard.game):
        return 1.0
    return max(lesson.least_attention, lesson.watching if lesson.imitating else min(1.0, lesson.attention * straying))


@kernel
def _entropy(mind: Mind) -> float:
    """Of the choice of a group, and of the details within the one that was chosen."""
    total = 0.0
    for index in range(mind.deliberation.menus[1].options.end):
        chance = mind.deliberation.options[index].chance
        total -= chance * log(max(chance, 1e-9))
    return total


@kernel
def _deliberate(shard: Shard, mind: Mind, hint: int, attention: float, exploratory: bool) -> int:
    game, lesson, tape, move, explored = shard.game, shard.lesson, shard.tape, hint, NONE
    shown = not lesson.imitating or uniform(shard.stream) >= lesson.masked
    if lesson.imitating:
        _demonstrate(game, mind, hint, shown, hint, NONE)
    elif exploratory:
        explored = explore(shard, mind, hint)
        move = mind.deliberation.options[mind.deliberation.menus[1].chosen].move
    else:
        mind.deliberation.neglect = 1 - attention
        move = sample(game, mind, hint, 0.0)
        shard.tally.entropy[game.decider] += _entropy(mind) / attention
    if shown and lesson.least_attention < 1:
        teach_gate(shard.gradients.of[game.decider], mind.deliberation)
    if is_full(tape):
        learn(shard.players, shard.gradients, tape, lesson, tape.steps[tape.count - 1].value, shard.stream)
    step = tape.steps[tape.count]
    tape.count, step.side, step.hiding, step.length = tape.count + 1, game.decider, keeps_a_secret(game), 0
    step.explored = explored
    appraise(shard, mind, step)
    keep_choice(tape, step, mind.deliberation, lesson, lesson.imitating, shard.stream)
    return move


@kernel
def _decide(shard: Shard, mind: Mind) -> int:
    game, tape = shard.game, shard.tape
    move = hint = call(shard.lesson.adviser, game, mind)
    shard.tally.decisions[game.decider] += 1
    if not is_foregone(game, mind, hint):
        attention, exploratory = _attention(shard, mind, hint), is_time_to_explore(shard)
        if exploratory or uniform(shard.stream) < attention:
            move = _deliberate(shard, mind, hint, attention, exploratory)
    tape.steps[max(0, tape.count - 1)].length += 1
    return commit(game, mind, shard.lesson.adviser, hint, move)


@kernel
def _recite(shard: Shard, side: int) -> None:
    """Imitate one step of a plan."""
    guide, mind, step = shard.guides.of[side], shard.learners[side].mind, shard.tape.steps[0]
    which = below(shard.stream, guide.count)
    game, step.side, step.explored = copy_game(shard.game, guide.games[which]), side, NONE
    wake(mind, shard.lesson.seed, shard.index)
    hint = call(shard.lesson.adviser, game, mind)
    take_glance(game, mind, hint)
    _demonstrate(game, mind, hint, True, guide.moves[which], guide.areas[which])
    if shard.lesson.least_attention < 1:
        teach_gate(shard.gradients.of[side], mind.deliberation)
    keep_choice(shard.tape, step, mind.deliberation, shard.lesson, True, shard.stream)
    teach_actor(shard.players, shard.gradients, shard.tape, step, 0.0)
    rewind(shard.tape)


@kernel
def _reward(shard: Shard) -> float:
    """For the heroes, of a game that is over. A side that hardly ever wins gets something for a near miss."""
    game, lesson, result = shard.game, shard.lesson, outcome(shard.game)
    if game.winner == Side.NEITHER:
        return result
    loser = 1 - game.winner
    solace = lesson.consolation[loser] * progress(game, mind_of(shard, loser).briefing, lesson.yardsticks[loser])
    return solace if loser == Side.HEROES else 1 - solace


@kernel
def _play_game(shard: Shard) -> int:
    game, tape, lesson = shard.game, shard.tape, shard.lesson
    fresh, result = begin(shard), -1.0
    turn, before = -1 if fresh else game.turn, scratch(Game)
    may_resign = uniform(shard.stream) < _RESIGNING
    while not game.over and result < 0:
        if game.turn != turn:
            turn = game.turn
            _give_handicap(shard)
            value = tape.steps[tape.count - 1].value if tape.count else 0.5
            if tape.count and uniform(shard.stream) < suspense(shard):
                keep_position(shard)
            if may_resign and (value < lesson.resign[Side.HEROES] or 1 - value < lesson.resign[Side.OVERLORD]):
                result = value
        mind = mind_of(shard, game.decider)
        shard.action = call(mind.policy, game, mind) if is_rival(shard, game.decider) else _decide(shard, mind)
        if lesson.antithetic:
            copy_game(before, game)
        if not apply(game, shard.action):
            return Halt.ILLEGAL
        if lesson.antithetic and tape.count:
            tape.steps[tape.count - 1].luck += luck_of(shard, before)
    if game.over and (game.ending == Ending.RULE_LOOP or game.ending == Ending.TOO_DEEP):
        return Halt.RULE_FAULT
    learn(shard.players, shard.gradients, tape, lesson, _reward(shard) if game.over else result, shard.stream)
    if fresh:
        shard.tally.games[pairing_of(shard)] += 1
        shard.tally.hero_wins[pairing_of(shard)] += outcome(game) if game.over else result
    return Halt.DONE


@entry
def play_episodes(shard: Shard, first: int, count: int) -> int:
    """A Halt. Unless it is DONE, the game is left as it stood."""
    for index in range(first, first + count):
        shard.index = index
        open_stream(shard.stream, shard.lesson.seed, index, _TRAINING_STREAM)
        for side in range(2):
            if shard.guides.of[side].count and uniform(shard.stream) < shard.lesson.recited[side]:
                _recite(shard, side)
        halt = _play_game(shard)
        if halt != Halt.DONE:
            return halt
    return Halt.DONE


@kernel
def _sum_up(learner: Learner, which: int, shards: int) -> None:
    for index in range(shards):
        pour(learner.total.of[which], learner.shards[index].shard.gradients.of[which])


@entry
def gather(learner: Learner, shards: int) -> None:
    """Sum the gradients of the first shards. `update` goes on from there, to the same total."""
    for which in range(CRITIC + 1):
        _sum_up(learner, which, shards)


@entry
def update(learner: Learner, which: int, rate: float, haste: float, seed: int) -> None:
    """Step one network by the sum of the shards' gradients."""
    _sum_up(learner, which, SHARDS)
    ascend(learner.players.networks[which], learner.moments[which], learner.total.of[which], rate, haste, seed + which)
