"""The training loop: play a batch of games, step the networks, adjust the curriculum.

With one side to train, it learns a best response to the match's other policy. With both, they play each other,
`seasoned` and their own earlier selves.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from itertools import takewhile

import numpy as np

from sim.ai.analysis.routes import Atlas
from sim.ai.evaluation.progress import measure_from
from sim.ai.mind import Mind, give_players
from sim.ai.players import CRITIC, Players
from sim.ai.search.luck import action_in, apply_with_luck
from sim.batches.faults import RuleFault, illegal_action, policy_exception
from sim.batches.loop import Halt
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile, Tensors, fill_players, tensors_of
from sim.batches.plugins import address_of
from sim.batches.policies import SEASONED, TRAINED, Policy
from sim.batches.stalls import watched
from sim.engine.machine import copy_game, new_game, start
from sim.engine.state.codes import Side
from sim.jit.hashing import mix, signed
from sim.jit.records import sparse
from sim.jit.simd import LANES, as_array
from sim.training.curriculum import Curriculum, Standing
from sim.training.episodes import gather, play_episodes, update
from sim.training.gradients import initialise
from sim.training.planning import Map, Plan, best_plans, ends_of_walks
from sim.training.settings import MAX_RIVALS, SHARDS, STAGES, Lesson, Settings
from sim.training.shard import GUIDE_STEPS, Guide, Guides, Learner, Shard, is_rival, mind_of
from sim.training.tape import Tape

_OWN_GAMES = 0x7EAC  # hashed into the seed, so that no game of training is one that a study plays


@dataclass(frozen=True)
class Course:
    """All that decides which players come out, besides the program."""

    match: Match  # the policy of a side that is trained is not read
    sides: tuple[Side, ...]
    games: int
    seed: int
    settings: Settings
    start: PlayersFile | None = None  # players to go on from, which may be for another version of the scenario


class Trainer:
    def __init__(self, course: Course, parallel: Map = map) -> None:
        self.course, self.stage = course, 0
        self.seed = mix(signed(course.seed), _OWN_GAMES + sum(1 << side for side in course.sides)) >> 2
        self._batch = SHARDS * max(course.settings.shard_games, course.games // SHARDS // course.settings.steps)
        steps = None if course.start else max(STAGES, course.games // self._batch)
        self.curriculum = Curriculum(course.settings, course.sides, steps)
        self.players, self.pasts = sparse(Players), [sparse(Players) for _ in range(1, MAX_RIVALS)]
        for which in range(CRITIC + 1):
            initialise(self.players.networks[which], self.seed + which)
        if course.start:
            fill_players(self.players, course.start.tensors)
        self._means, self._averaged = [np.empty((0, LANES), np.float32) for _ in range(CRITIC + 1)], 0.0
        self._advised = course.match.played_by(Side.HEROES, SEASONED).played_by(Side.OVERLORD, SEASONED)
        self._lesson, self._guides = Lesson(), sparse(Guides)
        self._lesson.seed, self._lesson.adviser = self.seed, address_of(SEASONED)
        self._learner = sparse(Learner)
        self._learner.players = self.players
        self._shards = [self._new_shard() for _ in range(SHARDS)]
        for index, shard in enumerate(self._shards):
            self._learner.shards[index].shard = shard
        set_up = new_game(course.match.scenario.record)
        start(set_up, self.seed, 0)
        for side in course.sides:
            measure_from(set_up, course.match.briefing, side, self._lesson.yardsticks[side])
            self._follow(self._guides.of[side], side, best_plans(self._advised, side, self.seed, parallel))

    def train_stage(self, parallel: Map) -> None:
        """Between stages, all of a trainer's state is in `state()`."""
        course, settings = self.course, self.course.settings
        first, last = (course.games * stage // STAGES for stage in (self.stage, self.stage + 1))
        skipped = settings.skipped if course.start else 0.0
        for shard in self._shards:
            shard.kept = 0
        for begun in range(first, last, self._batch):
            progress, count = skipped + (1 - skipped) * begun / course.games, min(self._batch, last - begun)
            self.curriculum.set_lesson(self._lesson, progress, min(len(self.pasts), self.stage // settings.past_every))
            self._play_batch(begun, count, parallel)
            self._learn(progress, parallel)
        self.stage += 1
        if len(course.sides) > 1 and self.stage % settings.past_every == 0:
            past = self.pasts[(self.stage // settings.past_every - 1) % len(self.pasts)]
            fill_players(past, tensors_of(self.players, course.sides))

    def result(self) -> Players:
        """Late in training, the mean of the recent weights. It is less noisy, and sits at the centre of any cycle."""
        tensors, players = tensors_of(self.players, range(CRITIC + 1)), sparse(Players)
        fill_players(players, tensors)
        for which in range(CRITIC + 1):
            mean = self._means[which]
            as_array(players.networks[which].rows)[: len(mean)] = mean
        return players

    def state(self) -> Tensors:
        state = tensors_of(self.players, range(CRITIC + 1))
        for index, past in enumerate(self.pasts):
            state |= {f"past{index}/{name}": array for name, array in tensors_of(past, self.course.sides).items()}
        state |= asdict(self.curriculum.standing) | {"progress": np.array([self.stage, self._averaged])}
        state |= {f"mean{which}": mean for which, mean in enumerate(self._means)}
        return state | {"moments": np.frombuffer(self._learner.moments, np.uint8).copy()}  # type: ignore[call-overload]

    def restore(self, state: Tensors) -> None:
        fill_players(self.players, state)
        for index, past in enumerate(self.pasts):
            fill_players(past, {name.removeprefix(f"past{index}/"): a for name, a in state.items() if "/" in name})
        np.frombuffer(self._learner.moments, np.uint8)[:] = state["moments"]  # type: ignore[call-overload]
        self.curriculum.standing = Standing(*(state[each.name] for each in fields(Standing)))
        stage, self._averaged = map(float, state["progress"])
        self.stage, self._means = int(stage), [state[f"mean{which}"].copy() for which in range(CRITIC + 1)]

    def _play_batch(self, begun: int, count: int, parallel: Map) -> None:
        """The first thread that runs out of shards starts on the sum of their gradients, while it would be waiting."""
        bounds, played = [begun + count * part // SHARDS for part in range(SHARDS + 1)], [False] * SHARDS

        def play(part: int) -> None:
            self._play(self._shards[part], bounds[part], bounds[part + 1])
            played[part] = True

        def start_the_sum() -> None:
            gather(self._learner, sum(takewhile(bool, played)))

        list(parallel(operator.call, [*(partial(play, part) for part in range(SHARDS)), start_the_sum]))

    def _learn(self, progress: float, parallel: Map) -> None:
        self._averaged += progress >= self.course.settings.averaging
        steps = [partial(self._update, which, progress) for which in (*self.course.sides, CRITIC)]
        review = partial(self.curriculum.review, [shard.tally for shard in self._shards], progress)
        list(parallel(operator.call, [*steps, review]))

    def _update(self, which: int, progress: float) -> None:
        rate, haste = self.curriculum.rate(which, progress), self.course.settings.haste[which == CRITIC]
        update(self._learner, which, rate, haste, self.seed)
        if self._averaged:
            self._average(which)

    def _average(self, which: int) -> None:
        network, mean = self.players.networks[which], self._means[which]
        rows = as_array(network.rows)[: network.count + 1]
        mean += (rows[: len(mean)] - mean) / np.float32(self._averaged)
        if len(rows) > len(mean):
            self._means[which] = np.concatenate([mean, rows[len(mean) :]])

    def _new_shard(self) -> Shard:
        shard, match = sparse(Shard), self.course.match
        shard.tape, shard.players, shard.lesson, shard.guides = sparse(Tape), self.players, self._lesson, self._guides
        shard.game.scenario = match.scenario.record
        minds, atlas = [], sparse(Atlas)
        for side in (Side.HEROES, Side.OVERLORD):
            rivals = [(self._advised if side in self.course.sides else match).mind(side)]
            rivals += [self._trained_mind(side, past) for past in self.pasts if len(self.course.sides) > 1]
            for index, rival in enumerate(rivals):
                shard.rivals[side * MAX_RIVALS + index].mind = rival
            shard.learners[side].mind = learner = self._trained_mind(side, self.players)
            minds += [learner, *rivals]
        for mind in minds:
            mind.atlas = atlas
        return shard

    def _trained_mind(self, side: Side, players: Players) -> Mind:
        mind = self._advised.mind(side)
        mind.policy = address_of(Policy(TRAINED, TRAINED))
        give_players(mind, players)
        return mind

    def _follow(self, guide: Guide, side: Side, found: Sequence[Plan]) -> None:
        """Keep a side's decisions along its plans; the last of them, if there are too many."""
        game = new_game(self.course.match.scenario.record)
        for plan in found:
            start(game, self.seed, plan.index)
            for move, area in zip(plan.moves, ends_of_walks(plan), strict=True):
                if game.decider == side:
                    copy_game(guide.games[guide.count % GUIDE_STEPS], game)
                    guide.moves[guide.count % GUIDE_STEPS] = action_in(move)
                    guide.areas[guide.count % GUIDE_STEPS] = area
                    guide.count += 1
                apply_with_luck(game, move)
        guide.count = min(guide.count, GUIDE_STEPS)

    def _play(self, shard: Shard, first: int, last: int) -> None:
        match, game = self.course.match, shard.game
        play_episodes.load()
        try:
            halt = watched(
                lambda: play_episodes(shard, first, last - first), match, game, self.seed, lambda: shard.index
            )
        except Exception as error:
            if not is_rival(shard, game.decider):
                raise
            raise policy_exception(match, game, mind_of(shard, game.decider), error, self.seed, shard.index) from None
        if halt == Halt.ILLEGAL:
            raise illegal_action(match, game, shard.action, self.seed, shard.index)
        if halt == Halt.RULE_FAULT:
            raise RuleFault.of(game, shard.index).error(match, self.seed)
