"""What every study stands on: a scenario, two policies, a seed, and a way to play variants of them.

with Study("picts", seed=1) as study:
    base, harder = study.play([study.match(), study.match(["overlord.recovery=7"])], games=10_000)
    paired(harder.won, base.won)
"""

from __future__ import annotations

import hashlib
import logging
import os
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self, TypedDict

from joblib import cpu_count

from sim.batches import batch as batches
from sim.batches.checkpoint import Checkpoint
from sim.batches.cluster import Cluster, ClusterLost
from sim.batches.match import Match
from sim.batches.players_file import PlayersFile
from sim.batches.policies import DEFAULT, Policy, TrainedPolicy, bundled_policies, find_policy, lacks_players
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.errors import InputError, Unsaved
from sim.jit import cache
from sim.messages import Message
from sim.scenario.files import file_name, is_path
from sim.scenario.load import LoadedScenario, load_scenario, load_tables
from sim.study.checking.quick import as_results_say, quick_warnings
from sim.study.folder import claimed
from sim.study.saved import Setup, is_saved, read_setup, version
from sim.study.statistics import games_for
from sim.training.budget import Regimen
from sim.training.courses import ready, trained
from sim.training.school import all_trained
from sim.training.trainer import Course

log = logging.getLogger("sim.study")

DEFAULT_GAMES = 10_000
MAX_GAMES = 10**10
MAX_SEED = 2**64 - 1
MAX_JOBS = 1024
MAX_VARIANTS = 400
TRAINING_SEED = 1  # by default: with a random one, players would never be found in the cache
FRESH = 10**12  # games from this number on have played no part in a search, so they can judge what it found

_CHECKPOINT_SECONDS = 10

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """What every study takes."""

    games: int | None
    precision: float | None
    seed: int | None
    heroes: PathLike | None
    overlord: PathLike | None
    variant: str | None
    settings: Sequence[str]
    jobs: int | None
    cluster: str | None
    out: PathLike | None


class Study:
    """With `out`, what has been played is kept there, under `name`, until the study ends well.

    Without it, only the games of a lost cluster are kept, in the cache.
    """

    def __init__(
        self,
        scenario: PathLike,
        name: str = "study",
        *,
        games: int | None = None,
        precision: float | None = None,
        seed: int | None = None,
        heroes: PathLike | None = None,
        overlord: PathLike | None = None,
        variant: str | None = None,
        settings: Sequence[str] = (),
        jobs: int | None = None,
        cluster: str | None = None,
        out: PathLike | None = None,
        quiet: bool = False,  # the caller gives the scenario's warnings itself
        trains: bool = False,  # even if neither policy is a learned one
        usual_games: int = DEFAULT_GAMES,
    ) -> None:
        self.name = name
        self.jobs = cpu_count() if jobs is None else whole("jobs", jobs, 1, MAX_JOBS)
        self.given = scenario if isinstance(scenario, str) else Path(scenario)
        self.settings = [settings] if isinstance(settings, str) else list(settings)
        saved = read_setup(Path(scenario)) if is_saved(scenario) else None
        self.games = _games(games, precision) or (saved.games if saved else usual_games)
        self.saved_variants = saved.variants if saved else {}
        if saved:
            self.scenario = load_tables(saved.scenario, variant=variant, settings=self.settings, label=str(scenario))
        else:
            self.scenario = load_scenario(self.given, variant=variant, settings=self.settings)
        self.heroes, self.overlord = _policy(heroes, Side.HEROES, saved), _policy(overlord, Side.OVERLORD, saved)
        self._warnings = {(each.key, each.cause): each for each in quick_warnings(self.scenario)}
        for warning in () if quiet else self._warnings.values():
            log.warning("%s", warning)
        seed = saved.seed if saved and seed is None else seed
        seed = None if seed is None else whole("seed", seed, 0, MAX_SEED)
        with ExitStack() as held:
            self.out = None if out is None else held.enter_context(claimed(out, name))
            self.cluster = None if cluster is None else held.enter_context(closing(Cluster(cluster)))
            self._workers = self.cluster or batches.Threads(self.jobs)
            self._held = held.pop_all()
        kept = self.out / f"{name}.unfinished" if self.out else self._shelter(seed)
        self._checkpoint = Checkpoint(kept) if self.out or cluster or os.path.isfile(kept) else None  # noqa: PTH113
        if seed is None and self._checkpoint:
            seed = self._checkpoint.seed
        if seed is None and (trains or lacks_players(self.heroes) or lacks_players(self.overlord)):
            seed = TRAINING_SEED
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        self.seconds, self.played = 0.0, 0  # by this process
        self.stopped = False  # by Ctrl-C, or by the loss of the cluster
        self.loss: str | None = None  # how the cluster was lost
        self.regimen: Regimen | None = None  # if the players learn each variant
        self._caveats = dict.fromkeys(self.scenario.caveats)
        self._saved = time.monotonic()
        self._sizes: dict[tuple[str, ...], int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._held:
            if kind is not None and issubclass(kind, KeyboardInterrupt):
                self.stop()
                if self.loss:  # before there was any result to show
                    raise InputError(self.loss) from None
            elif kind is not None and issubclass(kind, Unsaved):
                self._keep()
            elif self._checkpoint and kind is None and not self.stopped:
                self._checkpoint.discard()

    def changed(self, settings: Sequence[str]) -> LoadedScenario:
        """The scenario with more settings."""
        return load_tables(self.scenario.resolved, settings=settings, label=self.scenario.label)

    def match(
        self, settings: Sequence[str] = (), heroes: Policy | None = None, overlord: Policy | None = None
    ) -> Match:
        return self.match_on(self.changed(settings) if settings else self.scenario, heroes, overlord)

    def match_on(self, scenario: LoadedScenario, heroes: Policy | None = None, overlord: Policy | None = None) -> Match:
        """A learned policy gets its players here, and is trained if need be."""
        policies = heroes or self.heroes, overlord or self.overlord
        return Match(scenario, *(ready(each, scenario, self.seed, self.trained) for each in policies))

    def seeds(self, count: int) -> list[int]:
        """For independent trainings: the study's own, and those after it."""
        return [(self.seed + later) % (MAX_SEED + 1) for later in range(count)]

    def trained(self, course: Course) -> PlayersFile:
        """In this process it shows its learning curve, and Ctrl-C gives the latest players."""
        return self.all_trained([course])[0] if self.cluster else trained(course, self.jobs)

    def all_trained(self, courses: Sequence[Course]) -> list[PlayersFile]:
        with self._stoppable():
            return all_trained(courses, self.jobs, self.cluster)

    def play(self, matches: Sequence[Match], games: int, first: int = 0) -> list[Sample]:
        """The same games of each match, counted leanly. Equal matches are played once."""
        samples = self.samples(matches, games, first)
        self.fill(samples)
        return samples

    def samples(self, matches: Sequence[Match], games: int, first: int = 0, *, detailed: bool = False) -> list[Sample]:
        """For `fill`: a caller who holds them still has their games after Ctrl-C."""
        distinct = {match.key: Sample(match, self.seed, first, games, detailed) for match in matches}
        for sample in distinct.values() if self._checkpoint else ():
            self._checkpoint.restore(sample)  # type: ignore[union-attr]
        return [distinct[match.key] for match in matches]

    def fill(self, samples: Sequence[Sample]) -> None:
        distinct = list({sample.key: sample for sample in samples}.values())
        before = sum(sample.games for sample in distinct)
        if before and not self.played:
            log.info(Message("Going on from {before:,} games played earlier.", before=before))
        if self.seconds > batches.QUIET_SECONDS:  # a search plays many short batches, and cannot tell how many
            batches.log.debug("%d games so far", self.played, extra={"games": self.played, "wanted": None})
        batch = batches.Batch(distinct, self._workers, checkpoint=self._save_if_due, sizes=self._sizes)
        try:
            with self._stoppable():
                batch.play()
        finally:
            self.seconds += batch.seconds
            self.played += sum(sample.games for sample in distinct) - before
        self._save_if_due()

    def stop(self) -> None:
        """On Ctrl-C or the loss of the cluster: keep what has been played."""
        if not self.stopped:
            self._keep()
        self.stopped = True

    def heed(self, variant: LoadedScenario) -> None:
        """Its caveats and its warnings count for the result too."""
        self._caveats |= dict.fromkeys(variant.caveats)
        for warning in quick_warnings(variant):
            if self._warnings.setdefault((warning.key, warning.cause), warning) is warning:
                log.warning("%s", warning)

    def setup(self) -> Setup:
        """What a result must carry. It names no folder."""
        scenario = self.scenario
        return Setup(
            version=version(),
            title=scenario.model.name,
            source=file_name(self.given),
            variant=scenario.variant,
            settings=scenario.settings,
            heroes=_recorded(self.heroes),
            overlord=_recorded(self.overlord),
            seed=self.seed,
            games=self.games,
            caveats=list(self._caveats),
            scenario=scenario.resolved,
            partial=self.stopped,
            seconds=self.seconds,
            played=self.played,
            warnings=as_results_say(self._warnings.values()),
            training=self.regimen,
        )

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt as interruption:
            self.loss = interruption.args[0] if isinstance(interruption, ClusterLost) else None
            self.stop()
            raise

    def _shelter(self, seed: int | None) -> Path:
        """Where the same command looks for its games, when it has no `out`."""
        asked = repr((self.scenario.resolved, self.heroes.name, self.overlord.name, self.games, seed))
        digest = hashlib.sha256(asked.encode(errors="replace")).hexdigest()[:16]
        return cache.folder() / f"{self.name}-{digest}.unfinished"

    def _save_if_due(self) -> None:
        if self._checkpoint and self.out and time.monotonic() - self._saved > _CHECKPOINT_SECONDS:
            self._checkpoint.save(self.seed)
            self._saved = time.monotonic()

    def _keep(self) -> None:
        """There is a result to show, so a failure here must not take its place."""
        try:
            if self._checkpoint and (self.out or self.loss):
                self._checkpoint.save(self.seed)
        except InputError as error:
            log.warning(Message("The latest games could not be kept: {cause}", cause=error.message))


def whole(name: str, value: int, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(
            Message(
                "{name} must be a whole number from {low} to {high:,}, not {value}",
                name=name,
                low=low,
                high=high,
                value=repr(value),
            )
        )
    return int(value)


def _games(games: int | None, precision: float | None) -> int | None:
    if precision is None:
        return None if games is None else whole("games", games, 1, MAX_GAMES)
    if games is not None:
        raise InputError(Message("give games or precision, not both: the precision sets the number of games"))
    if not isinstance(precision, int | float) or not 0.01 <= precision <= 50:
        raise InputError(
            Message("precision is in points of win rate, from 0.01 to 50, not {precision}", precision=repr(precision))
        )
    return games_for(precision)


def _recorded(policy: Policy) -> Policy:
    """A result names a file of players, and does not hold it."""
    if isinstance(policy, TrainedPolicy):
        return Policy(policy.name, policy.name, None, policy.weights)
    return replace(policy, file=file_name(policy.file))


def _policy(given: PathLike | None, side: Side, saved: Setup | None) -> Policy:
    if given is not None or saved is None:
        return find_policy(DEFAULT if given is None else given, side)
    policy = saved.heroes if side == Side.HEROES else saved.overlord
    if policy.source is not None:
        flag = f"--{side.name.lower()}"
        raise InputError(
            Message(
                "this result was played with {file}. A saved result runs no code: name it with {flag}",
                file=policy.file,
                flag=flag,
            )
        )
    weights = ",".join(f"{name}={value!r}" for name, value in policy.weights.items())
    known = bundled_policies()
    if policy.file not in known and is_path(policy.file) and not policy.file.lower().endswith(".py"):
        flag = f"--{side.name.lower()}"
        raise InputError(
            Message(
                "this result was played with {file}, which it does not hold: name it with {flag}",
                file=policy.file,
                flag=flag,
            )
        )
    if policy.file not in known:
        raise InputError(
            Message("this result was played with a policy that this version lacks: {file}", file=policy.file)
        )
    return replace(find_policy(f"{known.id_of(policy.file)}:{weights}".rstrip(":"), side), name=policy.name)
