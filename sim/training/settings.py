"""All the settings of training."""

from dataclasses import dataclass
from typing import Annotated

from sim.ai.evaluation.progress import Yardstick
from sim.jit.records import Array, Long, Record

SHARDS = 8  # parts of a batch. Their gradients are summed in order, so the number of threads changes nothing
STAGES = 20  # of a training; it can be taken up again after any
PAIRINGS = 3  # each with its own handicap: by the Side that a fixed policy plays, or NEITHER
MAX_RIVALS = 4  # for each side: a fixed policy, and earlier selves


@dataclass(frozen=True)
class Settings:
    """A pair is the value at the start and at the end. A share of the budget says when a phase starts or ends."""

    shard_games: int = 3  # at least
    steps: int = 3000  # at most: a larger budget makes larger batches

    imitating: float = 0.05  # until then the networks only watch the games of `seasoned`
    masked: float = 0.5  # the share of those decisions at which the hint is hidden
    doubt: float = 0.1  # of an imitated choice, as label smoothing
    averaging: float = 0.8  # from then on the weights are averaged
    skipped: float = 0.5  # the share of every schedule that players skip when they start from earlier ones

    attention: float = 5.0  # the chance of deliberating a decision, over that of leaving the hint there
    least_attention: float = 0.06  # at 1 the gate learns nothing, so players deliberate every decision in play too
    watching: float = 0.35  # that chance while imitating

    imitation_rate: float = 0.003
    actor_rate: tuple[float, float] = (0.001, 0.00025)  # in a course of `steps`
    most_hurry: float = 2.5  # times that, in a shorter one
    warm_up: int = 40  # steps
    critic_rate: tuple[float, float] = (0.003, 0.0007)
    haste: tuple[float, float] = (3.5, 3.0)  # of the rows of position features: the actors', and the critic's
    actor_trace: float = 0.9  # lambda
    critic_trace: float = 0.98
    critic_share: float = 1.0  # of the steps
    antithetic: bool = False  # whether the luck of the dice is taken out of the returns
    flatness: float = 0.012  # added to the variance that advantages are scaled by

    entropy: tuple[float, float] = (0.036, 0.006)
    curiosity: tuple[float, float] = (0.0024, 0.0004)  # a pull towards all options alike, so that none is ruled out
    ceiling: tuple[float, float] = (
        0.34,
        0.06,
    )  # of the policy's entropy for each decision; above it, those two are cut
    thrift: float = 0.7  # for each gem of handicap that a side needs, its ceiling is divided by this much more
    secrecy: tuple[float, float] = (0.2, 0.12)  # the entropy of a hider; with much less, guessing games cycle
    pull: tuple[float, float] = (0.001, 0.0)  # towards the hint
    fallback: float = 0.002  # likewise, in a lost position
    anchor: tuple[float, float] = (0.003, 0.008)  # likewise, in self-play: what its opponent never punishes would drift
    exploratory: float = 0.005  # the chance of such a move in self-play, at a decision of an even game
    exploratory_if_pivotal: float = 0.12

    even: tuple[float, float] = (0.3, 0.06)  # the win rate that a handicap gives the weaker side; with less, it decays
    most_handicap: tuple[float, float] = (4.0, 2.0)  # gems a turn
    help_ends: float = 0.75  # by then those two have reached their ends, and plans are withdrawn
    hopeless: float = 0.02  # below this win rate, a side imitates its plan and is consoled
    consolation: float = 0.5  # the share of a win that all of its progress is then worth
    guided: float = 0.03  # the share of games that start along a side's plan
    guided_if_hopeless: float = 0.3
    restarts: float = 0.6  # the share that start from a kept position
    resign: float = 0.03  # most games end once the critic gives a side less

    against_seasoned: tuple[float, float] = (0.55, 0.45)  # the most games; a side that beats it has fewer
    against_past: float = 0.12
    past_every: int = 3  # stages


# Where decisions are few, each can afford to stray from the hint, and must: the better line is often several steps off
SHORT_GAME = 60  # decisions, on average
FOR_SHORT_GAMES = Settings(
    doubt=0.03,
    least_attention=1.0,
    antithetic=True,
    actor_rate=(0.0008, 0.0002),
    haste=(2.0, 3.0),
    critic_share=0.35,
    flatness=0.03,
    entropy=(0.05, 0.003),
    curiosity=(0.004, 0.0005),
    ceiling=(9.0, 9.0),
    fallback=0.0,
    anchor=(0.0, 0.0),
    exploratory=0.0,
    exploratory_if_pivotal=0.0,
    restarts=0.4,
    resign=0.01,
    against_seasoned=(0.4, 0.2),
)


class Lesson(Record):
    """The settings as they stand for one batch."""

    seed: Long
    adviser: Long  # the address of `seasoned`
    imitating: bool
    masked: float
    doubt: float
    attention: float
    least_attention: float
    watching: float
    actor_trace: float
    critic_trace: float
    critic_share: float
    antithetic: bool
    flatness: float
    entropy: float
    secrecy: float
    pull: float
    curiosity: float
    fallback: float
    anchor: float
    exploratory: float
    exploratory_if_pivotal: float
    handicaps: Annotated[Array[float], PAIRINGS]  # gems a turn in the heroes' favour, at most
    restarts: float
    resign: Annotated[Array[float], 2]  # by side, as are the rest of these arrays
    exploring: Annotated[Array[float], 2]  # the share of `entropy` and `curiosity` that applies
    guided: Annotated[Array[float], 2]
    recited: Annotated[Array[float], 2]  # the chance in each game that a step of a plan is imitated
    consolation: Annotated[Array[float], 2]
    yardsticks: Annotated[Array[Yardstick], 2]
    rivals: Annotated[Array[Annotated[Array[float], MAX_RIVALS]], 2]  # the share of games that each plays
    main_seating: int  # the one for which the critic has no feature
