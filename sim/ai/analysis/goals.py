"""A side's goals, as a table of steps with prerequisites."""

from typing import Annotated

from sim.ai.analysis.milestones import MAX_MILESTONES, MAX_WAYS, Milestone
from sim.engine.state.limits import MAX_COUNTERS
from sim.jit.bits import Bits
from sim.jit.records import Array, Code, Record

MAX_GOALS = 48
MAX_TESTS = 3


class Want(Code):
    KILL = 0  # pieces
    TAKE = 1  # things
    CARRY = 2  # things, to the goal's areas or, with none, off the board
    OPEN = 3  # locks
    SEARCH = 4  # hidden things
    REACH = 5  # areas, once
    HOLD = 6  # areas
    ACT = 7  # abilities, in the goal's areas if it has any
    EXIT = 8  # models
    EVENT = 9  # tiles
    PROTECT = 10  # pieces, or the goal's areas
    NOTHING = 11
    WOUND = 12  # heroes
    EQUIP = 13  # weapons, for those who have none


class Goal(Record):
    want: int
    targets: Bits
    areas: Bits
    near: Bits  # pieces whose areas count among `areas`
    afar: bool  # it may also be done from other areas, such as those in sight of these
    who: Bits
    together: bool  # it takes more than one of them
    needs: Bits  # things, one of which the model must hold. What is carried is then not put down
    aims: Bits  # what an ability should be aimed at
    step: int  # the one of its program that is wanted, or 0
    subjects: int  # expression, if given: what that step falls on
    tests: Annotated[Array[int], MAX_TESTS]  # expressions that hold if it is to run, or fail if negated
    enough: int  # if not 0, the count on a piece or an area from which that step is of no use
    shields: Bits  # if not empty, the goal lapses when the quarry bears none of these modifiers
    after: Bits  # goals to finish first
    unless: Bits  # if not empty, the goal lapses when none of these pieces is in `unless_place` any more
    unless_place: int
    optional: bool
    planned: bool  # the author has given the side a plan
    met_by: Bits  # milestones, any of which makes it needless
    serves: Bits  # milestones of victory that doing it brings a step nearer
    requires: Bits  # milestones that must be reached for it to do so


class Goals(Record):
    count: int
    steps: Annotated[Array[Goal], MAX_GOALS]
    quarry: Bits  # what must die
    cargo: Bits  # what must be fetched
    wards: Bits  # what must not die
    delicate: Bits  # quarry whose death loses the game, unless it is by one of the next
    finishers: Bits  # weapons; if empty, bare hands
    watched: Bits  # pieces whose fate changes what there is to do
    leaves: bool  # whether one of the goals is to get off the board
    actions: Bits
    events: Bits
    counters: Annotated[Array[int], MAX_COUNTERS]  # 1 if the side wants more of it, -1 if less
    milestone_count: int
    heeded: int  # how many of the milestones the goals refer to. The others only measure progress
    milestones: Annotated[Array[Milestone], MAX_MILESTONES]
    way_count: int
    ways: Annotated[Array[Bits], MAX_WAYS]  # the milestones of each way to win
