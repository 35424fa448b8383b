"""A side's goals, as a table of steps with prerequisites."""

from typing import Annotated

from sim.ai.analysis.milestones import MAX_MILESTONES, MAX_WAYS, Milestone
from sim.engine.state.limits import MAX_COUNTERS
from sim.jit.bits import Bits
from sim.jit.records import Array, Code, Record

MAX_GOALS = 48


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
    PROTECT = 10  # pieces
    NOTHING = 11


class Goal(Record):
    want: int
    targets: Bits
    areas: Bits
    near: Bits  # pieces whose areas count among `areas`
    who: Bits
    needs: Bits  # things, one of which the model must hold
    after: Bits  # goals to finish first
    unless: Bits  # if not empty, the goal lapses when none of these pieces is in `unless_place` any more
    unless_place: int
    optional: bool
    met_by: Bits  # milestones, any of which makes it needless
    serves: Bits  # milestones of victory that doing it brings a step nearer
    requires: Bits  # milestones that must be reached for it to do so


class Goals(Record):
    count: int
    steps: Annotated[Array[Goal], MAX_GOALS]
    quarry: Bits  # what must die
    cargo: Bits  # what must be fetched
    wards: Bits  # what must not die
    watched: Bits  # pieces whose fate changes what there is to do
    actions: Bits
    events: Bits
    counters: Annotated[Array[int], MAX_COUNTERS]  # 1 if the side wants more of it, -1 if less
    milestone_count: int
    milestones: Annotated[Array[Milestone], MAX_MILESTONES]
    way_count: int
    ways: Annotated[Array[Bits], MAX_WAYS]  # the milestones of each way to win that has no other part
