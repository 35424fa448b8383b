"""What a policy has besides the game: its weights, its random stream and its memory."""

from collections.abc import Mapping
from typing import Annotated

from sim.ai.analysis.briefing import Briefing
from sim.ai.analysis.goals import Goals
from sim.ai.analysis.odds import Chances, chances
from sim.ai.analysis.routes import Atlas, RouteTable, look_up_routes
from sim.ai.multipliers.heads import MULTIPLIERS, Multiplier
from sim.ai.multipliers.network import Networks, fitted_networks
from sim.ai.players import Deliberation, Players
from sim.ai.weights import Weights, fill
from sim.engine.legal_actions import Legal
from sim.engine.state.chance import POLICY_STREAMS, open_stream
from sim.engine.state.game import Game, Stream
from sim.engine.state.limits import MAX_AREAS, MAX_HEROES, MAX_PIECES, MAX_TILES, MAX_UNITS
from sim.jit.bits import NONE, Bits
from sim.jit.compile import kernel
from sim.jit.records import BY_ADDRESS, Array, Byte, Long, Record, clear, sparse

NOTES = 64
LONGEST_PATH = 16
TRIALS = 32


class Gear(Record):
    """The best of what a hero carries."""

    sorted: bool
    things: Bits  # that this was worked out for
    weapon: int
    might: float  # the mean of his hardest melee attack
    armor: float  # the mean of his armor dice
    shooters: Bits  # ranged weapons
    orbs: Bits
    spares: Bits  # what another hero might have more use for
    travels_light: bool  # he has been found to carry nothing that he should drop


class Worth(Record):
    wound: float
    death: float


class HeroMultipliers(Record):
    """The Overlord's multipliers toward one hero, this turn."""

    hurting: float
    finishing: float
    holding: float
    hindering: float


class Subgoal(Record):
    """The step of a goal that a model is working on."""

    want: int
    goal: int
    target: int  # a piece, or NONE
    ability: int  # or NONE
    areas: Bits
    who: Bits
    worth: float
    together: bool  # it takes more than one of them


class Intent(Record):
    """What a hero means to do this turn."""

    subgoal: Subgoal
    pressure: float  # from 0, with turns to spare for his subgoal, to 1 with none
    part: float  # the share of the quarry's life that he could take this turn, Guard aside
    arrived: bool  # by the last of `path`
    initiative: float
    deck: Bits  # the things in the chests when the next was worked out
    find: float  # what one of them is worth to him, on average
    gear: Gear
    steps: int
    path: Annotated[Array[Long], LONGEST_PATH]  # actions, last first


class Trial(Record):
    """What an action gained when it was last tried on a copy of the game."""

    key: Long  # a hash of the turn, the action and where it is taken
    actions: int  # those of the turn so far
    gain: float


class Memory(Record):
    """All zeros when a game starts."""

    notes: Annotated[Array[Long], NOTES]  # for a user's policy; the bundled ones leave them alone
    walker: Bits  # the model that a trained player's last action moved, if any
    strayed: bool  # whether his last action was not the hint
    mood: Long  # drawn each turn
    perturbation: Long  # see `perturbation`; 0 for none
    multipliers: Annotated[Array[float], MULTIPLIERS]
    whole_game: float  # the decisions in a game, as `lookahead` has found them
    rest_of_game: float
    searched_turn: int
    turn: int  # when the rest was last brought up to date
    situation: Long
    undelivered: Bits  # cargo that no hero has yet
    achieved: Bits  # goals that are done by doing them once
    reached: Bits  # milestones
    near: Bits  # those that are one step away
    met: Bits  # goals that have nothing left to give, for now
    winning: Bits  # goals that would win the game with one more step
    fatal: Bits  # pieces whose death would
    homeward: bool  # whether the heroes need only leave with what they hold
    finished: Bits  # heroes who have nothing more to do this turn
    posted: Bits  # those who have been ordered to go no further
    held_back: Bits  # or to do nothing more
    offered: Bits  # heroes who have thought of handing their spares out before anyone acts
    moved: Bits  # models that have taken their place in this activation
    acted: Bits
    refused: Bits  # abilities found to be of no use this turn
    trials: Annotated[Array[Trial], TRIALS]
    activation: Long
    mover: int
    heading: Bits
    allowance: int  # gems that the mover may still spend
    threats: Bits  # the heroes whom the Overlord fears most
    hero_multipliers: Annotated[Array[HeroMultipliers], MAX_HEROES]
    sized_up: bool  # whether they are this turn's
    gateway: Bits  # the exit that he would bar, if any
    keep: int  # gems that the Overlord means to keep for Guard
    likelihood: Annotated[Array[float], MAX_UNITS]  # that a unit is activated next turn
    intents: Annotated[Array[Intent], MAX_HEROES]
    worth: Annotated[Array[Worth], MAX_UNITS]  # of one model of each unit, this turn
    watched: Bits  # the enemies that the next six were worked out for
    posts: Annotated[Array[Byte], MAX_PIECES]  # where each stood
    foe_areas: Bits
    packed: Bits  # those of them that are full
    threat: Annotated[Array[float], MAX_AREAS]  # the wounds that a model without armor would take there next turn
    pinning: Annotated[Array[float], MAX_AREAS]  # the blockers that would come
    trapping: Annotated[Array[float], MAX_AREAS]  # those of them that would take long to kill
    doom: Annotated[Array[float], MAX_AREAS]  # the wounds that the scenario's rules will deal there, by `forecast`
    routed: Bits  # the hero, if any, for whom the next is up to date
    to_go: Annotated[Array[float], MAX_AREAS]  # movement points from each area to his subgoal, enemies counted
    suspects: Bits  # areas that are searched by entering them
    assault: float  # what a wound on the quarry is worth this turn
    breach: float  # the share of its life that the heroes could take together; below 0 if Guard stops more
    blockers_noted: int  # the count of actions when the next three were
    captors: Bits  # enemies that keep a hero from his subgoal
    blockers: Bits  # those, and the ones that only hinder him
    freedom: Annotated[Array[float], MAX_PIECES]  # what the death of each is worth for that
    weighed: Bits  # the tiles for which the next is known, this turn
    tile_worth: Annotated[Array[float], MAX_TILES]
    sized: Annotated[Array[Bits], MAX_UNITS]  # the heroes for whom the next is known
    blows: Annotated[Array[Annotated[Array[float], MAX_HEROES]], MAX_UNITS]  # the worth of one model's melee attack


class Mind(Record):
    side: int
    policy: Long  # the address of its `decide`, in this process
    model: Long  # the address of the `decide` that plays the games that it imagines
    depth: int  # 0 in a real game, more in an imagined one
    trying: bool  # whether it is imagined only to judge one action
    choices_tried: int  # within that trial
    actions_tried: int  # likewise
    series: int  # the step of the choice that is on trial, or 0
    briefing: Annotated[Briefing, BY_ADDRESS]
    legal: Annotated[Legal, BY_ADDRESS]  # room for `legal_actions`
    atlas: Annotated[Atlas, BY_ADDRESS]
    trained: bool  # whether there are the next two
    players: Annotated[Players, BY_ADDRESS]
    deliberation: Annotated[Deliberation, BY_ADDRESS]
    networks: Annotated[Networks, BY_ADDRESS]
    weights: Weights
    stream: Stream
    memory: Memory


def new_mind(side: int, policy: int, briefing: Briefing, weights: Mapping[str, float]) -> Mind:
    """One for each side in each thread, for one scenario. The briefing can be shared."""
    mind = Mind()
    mind.side, mind.policy, mind.briefing = side, policy, briefing
    mind.legal, mind.atlas, mind.networks = sparse(Legal), sparse(Atlas), fitted_networks()
    fill(mind.weights, weights)
    return mind


def give_players(mind: Mind, players: Players) -> None:
    mind.trained, mind.players, mind.deliberation = True, players, sparse(Deliberation)


@kernel
def wake(mind: Mind, seed: int, index: int) -> None:
    """Make a mind ready for a new game."""
    open_stream(mind.stream, seed, index, POLICY_STREAMS + mind.side)
    clear(mind.memory)
    mind.memory.turn = -1
    mind.memory.mover = NONE


@kernel
def multiplier(mind: Mind, which: int) -> float:
    return mind.memory.multipliers[which]


@kernel
def keep_multipliers(mind: Mind, hero: int) -> None:
    """Keep the present multipliers for one hero."""
    kept = mind.memory.hero_multipliers[hero]
    kept.hurting, kept.finishing = multiplier(mind, Multiplier.HURTING), multiplier(mind, Multiplier.FINISHING)
    kept.holding, kept.hindering = multiplier(mind, Multiplier.HOLDING), multiplier(mind, Multiplier.HINDERING)


@kernel
def reset_multipliers(mind: Mind, heroes: Bits) -> None:
    for which in range(MULTIPLIERS):
        mind.memory.multipliers[which] = 1.0
    for hero in heroes:
        keep_multipliers(mind, hero)
    mind.memory.sized_up = False


@kernel
def our_goals(mind: Mind) -> Goals:
    return mind.briefing.goals[mind.side]


@kernel
def their_goals(mind: Mind) -> Goals:
    return mind.briefing.goals[1 - mind.side]


@kernel
def odds_of(game: Game, mind: Mind, pot: int) -> Chances:
    return chances(game, mind.briefing.odds, pot)


@kernel
def mean_of(game: Game, mind: Mind, pot: int) -> float:
    return odds_of(game, mind, pot).beyond[0] if pot else 0.0


@kernel
def routes_for(game: Game, mind: Mind, model: int) -> RouteTable:
    """The next call may reuse it."""
    return look_up_routes(game, mind.briefing, mind.atlas, model)
